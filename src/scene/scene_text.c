/* Adds to a scene's text, and remembers if memory ran out. */
#include "scene/scene_text.h"

#include "syntax/quantity.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void scene_text_add(SceneText *text, const char *bytes, size_t size)
{
    if (text->failed || size == 0) {
        return;
    }
    char *room = memory_reserve(text->allocator, text->bytes, &text->capacity, text->size + size, 1);
    if (!room) {
        text->failed = true;
        return;
    }
    text->bytes = room;
    memcpy(room + text->size, bytes, size);
    text->size += size;
}

void scene_text_add_string(SceneText *text, const char *string)
{
    scene_text_add(text, string, strlen(string));
}

void scene_text_add_whole(SceneText *text, uint64_t number)
{
    char digits[NUMBER_TEXT_SIZE];
    (void)snprintf(digits, sizeof digits, "%" PRIu64, number);
    scene_text_add_string(text, digits);
}

void scene_text_free(SceneText *text)
{
    memory_free(text->allocator, text->bytes);
    *text = (SceneText){.allocator = text->allocator};
}

void scene_text_add_heading(SceneText *text, const char *comment, uint64_t seed, uint32_t rate)
{
    scene_text_add_string(text, "# ");
    scene_text_add_string(text, comment);
    scene_text_add_string(text, "\nseed ");
    scene_text_add_whole(text, seed);
    scene_text_add_string(text, "\nrate ");
    scene_text_add_whole(text, rate);
    scene_text_add_string(text, "\n\n");
}

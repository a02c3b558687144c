/* Loop points in the comments of Vorbis, Opus and FLAC files. */
#include "asset/codecs/loop_tags.h"

#include "base/name.h"

#include <math.h>
#include <string.h>

/* Far past the end of any file, and small enough to add to. */
#define MOST_FRAMES 1e15

/* Returns -1 for anything but digits, with colons or a point if it is a time. */
static int64_t parse_position(const char *text, const char *end, int64_t rate)
{
    double earlier_fields = 0;
    double field = 0;
    double decimal_place = 0;
    bool is_time = false;
    bool has_digits = false;
    for (; text < end; text++) {
        if (*text >= '0' && *text <= '9') {
            field = decimal_place > 0 ? field + (*text - '0') * decimal_place : field * 10 + (*text - '0');
            decimal_place /= 10;
            has_digits = true;
        } else if (*text == ':' && decimal_place == 0) {
            earlier_fields = (earlier_fields + field) * 60;
            field = 0;
            is_time = true;
        } else if (*text == '.' && decimal_place == 0) {
            decimal_place = 0.1;
            is_time = true;
        } else if (strchr(" \t\r\n", *text) == NULL) {
            return -1;
        }
    }
    double frames = is_time ? (earlier_fields + field) * (double)rate : field;
    return has_digits && frames >= 0 && frames < MOST_FRAMES ? llround(frames) : -1;
}

void loop_tags_read(LoopTags *tags, const char *comment, size_t size, int64_t rate)
{
    const char *equals = size > 0 ? memchr(comment, '=', size) : NULL;
    if (equals == NULL) {
        return;
    }
    NameId key = name_id_of(comment, (size_t)(equals - comment));
    int64_t *tag = NULL;
    if (key == name_id("LOOPSTART")) {
        tag = &tags->start;
    } else if (key == name_id("LOOPLENGTH")) {
        tag = &tags->length;
    } else if (key == name_id("LOOPEND")) {
        tag = &tags->end;
    }
    int64_t frames = tag == NULL ? -1 : parse_position(equals + 1, comment + size, rate);
    if (frames >= 0) {
        *tag = frames;
        tags->found = true;
    }
}

void loop_tags_apply(const LoopTags *tags, ClipInfo *info)
{
    if (!tags->found) {
        return;
    }
    info->loop_start = tags->start;
    info->loop_end = tags->end > 0 ? tags->end : info->frames;
    if (tags->length > 0) {
        info->loop_end = tags->start + tags->length;
    }
}

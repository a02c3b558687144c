/* Writes the page, so that nothing in the data can be read as markup. */
#include "report/page.h"

#include <b64/cencode.h>
#include <string.h>

/* Bytes in one element, since browsers limit the length of a string. */
#define PIECE_SIZE ((size_t)3 << 20U)
#define BATCH_SIZE 4096U

/* In JSON a '<' can only be in a string, where its escape means the same. */
static int put_json(const char *text, size_t size, void *stream)
{
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '<') {
            fputs("\\u003c", stream);
        } else {
            fputc(text[i], stream);
        }
    }
    return 0;
}

static void put_base64(const unsigned char *bytes, size_t size, FILE *stream)
{
    char text[2 * BATCH_SIZE];
    base64_encodestate state;
    base64_init_encodestate(&state);
    for (size_t at = 0; at < size; at += BATCH_SIZE) {
        const int count = (int)(size - at < BATCH_SIZE ? size - at : BATCH_SIZE);
        fwrite(text, 1, (size_t)base64_encode_block((const char *)bytes + at, count, text, &state), stream);
    }
    fwrite(text, 1, (size_t)base64_encode_blockend(text, &state), stream);
}

static void put_bytes(const char *class_name, const unsigned char *bytes, size_t size, FILE *stream)
{
    for (size_t at = 0; at < size; at += PIECE_SIZE) {
        fprintf(stream, "<script type=\"application/octet-stream\" class=\"%s\">", class_name);
        put_base64(bytes + at, size - at < PIECE_SIZE ? size - at : PIECE_SIZE, stream);
        fputs("</script>\n", stream);
    }
}

bool page_write(const PageContents *contents, FILE *stream)
{
    bool whole = true;
    for (const char *const *line = page_lines; *line; line++) {
        if (strcmp(*line, "<!-- data -->") == 0) {
            fputs("<script type=\"application/json\" id=\"data\">", stream);
            whole = json_dump_callback(contents->data, put_json, stream, JSON_COMPACT | JSON_REAL_PRECISION(5)) == 0;
            fputs("</script>\n", stream);
            put_bytes("wave", contents->wave, contents->wave_size, stream);
        } else if (strcmp(*line, "<!-- audio -->") == 0) {
            put_bytes("audio", contents->audio, contents->audio_size, stream);
        } else {
            fprintf(stream, "%s\n", *line);
        }
    }
    return whole;
}

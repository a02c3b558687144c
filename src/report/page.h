/* The timeline's page: the files in page/, with a run's data put into them. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

typedef struct {
    const json_t *data;
    const unsigned char *wave;
    size_t wave_size;
    const unsigned char *audio;
    size_t audio_size;
} PageContents;

/* False if memory ran out. Errors in writing are left in the stream. */
bool page_write(const PageContents *contents, FILE *stream);

/* Made by the build. It ends with null. */
extern const char *const page_lines[];

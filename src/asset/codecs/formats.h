/* The formats that a file may turn out to have, and the codec for each. */
#pragma once

#include "asset/codecs/codec.h"

typedef struct {
    const char *name;                        /* as in "is a WAV file" */
    OpenResult (*inspect)(Opening *opening); /* or null */
    const Codec *codec;                      /* null if this build cannot play it */
    const char *refusal;                     /* for what no build plays: words that follow the file's name */
} Format;

/* From its first bytes. Null if it is nothing known. */
const Format *format_of(const Opening *opening);

/* Once the format's inspection has passed. */
const Codec *format_codec(const Format *format, const Opening *opening);

/* "WAV, Ogg Vorbis, Opus": what this build plays. */
const char *format_names(void);

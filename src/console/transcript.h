/* What has been played, as a scene that a person can read and edit. */
#pragma once

#include "scene/line_write.h"
#include "scene/scene.h"

typedef struct {
    SceneText text;
    Ticks time; /* of the last line */
} Transcript;

void transcript_init(Transcript *transcript, uint64_t seed, uint32_t rate);
void transcript_free(Transcript *transcript);

void transcript_add_line(Transcript *transcript, const SceneLine *line, Ticks time);
void transcript_add_reload(Transcript *transcript, Ticks time);

/* Failures set errno, which is EEXIST if the file is there and is not to be replaced. */
bool transcript_save(const Transcript *transcript, Ticks end, const char *path, bool replace);

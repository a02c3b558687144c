/* Everything that is wrong with some configs, and all that is likely to be. */
#pragma once

#include "base/file.h"

typedef struct {
    const char *const *configs; /* audio counts as used if any of them uses it */
    uint32_t config_count;
    const char *audio_folder; /* optional */
    bool skip_audio;
    void (*receive)(void *user, const segue_diagnostic *diagnostic);
    void *user;
} CheckRequest;

/* Returns false if memory ran out, and so some of it was not checked. */
bool check_configs(const CheckRequest *request);

/* Compiles a config without opening its audio. It stands apart since the model and bench.h each have a Clip. */
#pragma once

#include <stdint.h>

/* Returns how many errors it has. */
uint32_t load_config(const char *path);

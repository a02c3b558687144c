/* Spreads independent jobs over every core. */
#pragma once

#include <stdint.h>

/* Returns when `run` has been called once for each index below `count`. They are started in order. */
void run_in_parallel(uint32_t count, void (*run)(void *context, uint32_t index), void *context);

/* The values that each input of a condition can take. */
#pragma once

#include "model/bank.h"

/* A transition's From and To, as inputs. Each reads as a playable's index, or for `none` as one past the last. */
#define INPUT_FROM ((Input){INPUT_NONE, 0})
#define INPUT_TO   ((Input){INPUT_NONE, 1})

typedef struct {
    float low, high;
    bool whole, is_choice;
    bool is_split; /* for whoever narrows it */
} Range;

/* One for each input that the bank has, with the parameters first. */
Range *input_ranges(const Bank *bank, Arena *arena);
uint32_t range_index(const Bank *bank, Input input);

/* The part that a comparison accepts. If there is none, its ends are crossed. */
Range range_accepted(const Range *range, const Condition *comparison);

/* The nearest other value that the input can take, upwards for a direction of 1 and downwards for -1. */
float range_step(const Range *range, float value, float direction);

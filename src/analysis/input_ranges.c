/* The values that each input of a condition can take. */
#include "analysis/input_ranges.h"

#include <math.h>

#define BUILT_IN_KINDS    (INPUT_LISTENER_SPEED - INPUT_DISTANCE + 1)
#define READ_OUT_KINDS    (INPUT_FIELD_FACING - INPUT_FIELD_DISTANCE + 1)
#define TRANSITION_INPUTS 2

uint32_t range_index(const Bank *bank, Input input)
{
    const uint32_t built_ins = bank->parameter_count + TRANSITION_INPUTS;
    if (input.kind == INPUT_PARAMETER) {
        return input.index;
    }
    if (input.kind == INPUT_NONE) {
        return bank->parameter_count + input.index;
    }
    if (input.kind < INPUT_FIELD_DISTANCE) {
        return built_ins + input.kind - INPUT_DISTANCE;
    }
    return built_ins + BUILT_IN_KINDS + input.index * READ_OUT_KINDS + input.kind - INPUT_FIELD_DISTANCE;
}

static Range parameter_range(const Parameter *parameter)
{
    if (parameter->kind == PARAMETER_CHOICE) {
        return (Range){0, (float)parameter->choice_count - 1, .whole = true, .is_choice = true};
    }
    const bool glides = parameter->rise > 0 || parameter->fall > 0 || parameter_is_computed(parameter);
    return (Range){parameter->least, parameter->most, .whole = parameter->kind == PARAMETER_FLAG && !glides};
}

static Range built_in_range(InputKind kind)
{
    switch (kind) {
    case INPUT_BEARING:
    case INPUT_FIELD_BEARING:
        return (Range){.high = 360};
    case INPUT_FACING:
    case INPUT_FIELD_FACING:
        return (Range){.high = 180};
    case INPUT_OWN:
    case INPUT_ROLL:
    case INPUT_EMITTER_ROLL:
    case INPUT_FIELD_DENSITY:
        return (Range){.high = 1, .whole = kind == INPUT_OWN};
    default:
        return (Range){.high = INFINITY, .whole = kind == INPUT_FIELD_COUNT};
    }
}

Range *input_ranges(const Bank *bank, Arena *arena)
{
    Range *ranges = ARENA_ARRAY(arena, Range, range_index(bank, (Input){INPUT_FIELD_DISTANCE, bank->field_count}));
    for (uint32_t i = 0; i < bank->parameter_count; i++) {
        ranges[i] = parameter_range(&bank->parameters[i]);
    }
    ranges[range_index(bank, INPUT_FROM)] = (Range){.high = (float)bank->playable_count, .whole = true};
    ranges[range_index(bank, INPUT_TO)] = (Range){.high = (float)bank->playable_count, .whole = true};
    for (InputKind kind = INPUT_DISTANCE; kind <= INPUT_FIELD_FACING; kind++) {
        for (uint32_t i = 0; i < (kind < INPUT_FIELD_DISTANCE ? 1 : bank->field_count); i++) {
            ranges[range_index(bank, (Input){kind, i})] = built_in_range(kind);
        }
    }
    return ranges;
}

Range range_accepted(const Range *range, const Condition *comparison)
{
    const float low = range->whole ? ceilf(comparison->low) : comparison->low;
    const float high = range->whole ? floorf(comparison->high) : comparison->high;
    return (Range){.low = low > range->low ? low : range->low, .high = high < range->high ? high : range->high};
}

float range_step(const Range *range, float value, float direction)
{
    const float neighbour = nextafterf(value, direction * INFINITY);
    if (!range->whole) {
        return neighbour;
    }
    return direction > 0 ? ceilf(neighbour) : floorf(neighbour);
}

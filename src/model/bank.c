/* Looks things up in a bank. */
#include "model/bank.h"

static const char *const input_names[] = {
    [INPUT_NONE] = "",
    [INPUT_PARAMETER] = "",
    [INPUT_DISTANCE] = "distance",
    [INPUT_BEARING] = "bearing",
    [INPUT_FACING] = "facing",
    [INPUT_SPEED] = "speed",
    [INPUT_AGE] = "age",
    [INPUT_OWN] = "own",
    [INPUT_ROLL] = "roll",
    [INPUT_EMITTER_ROLL] = "emitter.roll",
    [INPUT_LISTENER_SPEED] = "listener.speed",
    [INPUT_FIELD_DISTANCE] = "distance",
    [INPUT_FIELD_COUNT] = "count",
    [INPUT_FIELD_DENSITY] = "density",
    [INPUT_FIELD_BEARING] = "bearing",
    [INPUT_FIELD_FACING] = "facing",
};

const char *input_kind_name(InputKind kind)
{
    return input_names[kind];
}

const Playable *bank_playable(const Bank *bank, NameId id)
{
    const uint32_t index = map_get(&bank->playable_names, id);
    return index == MAP_ABSENT ? NULL : bank->playables[index];
}

uint32_t parameter_choice(const Parameter *parameter, NameId choice)
{
    for (uint32_t index = 0; index < parameter->choice_count; index++) {
        if (parameter->choice_ids[index] == choice) {
            return index;
        }
    }
    return MAP_ABSENT;
}

static InputKind input_kind_named(NameId id, InputKind first, InputKind last)
{
    for (InputKind kind = first; kind <= last; kind++) {
        if (name_id(input_names[kind]) == id) {
            return kind;
        }
    }
    return INPUT_NONE;
}

Input bank_input(const Bank *bank, const char *name, size_t length)
{
    const NameId id = name_id_of(name, length);
    const uint32_t parameter = map_get(&bank->parameter_names, id);
    if (parameter != MAP_ABSENT) {
        return (Input){INPUT_PARAMETER, parameter};
    }
    const InputKind built_in = input_kind_named(id, INPUT_DISTANCE, INPUT_LISTENER_SPEED);
    size_t after_dot = length;
    while (after_dot > 0 && name[after_dot - 1] != '.') {
        after_dot--;
    }
    if (built_in != INPUT_NONE || after_dot == 0) {
        return (Input){built_in, 0};
    }
    const uint32_t field = map_get(&bank->field_names, name_id_of(name, after_dot - 1));
    if (field == MAP_ABSENT) {
        return (Input){INPUT_NONE, 0};
    }
    const NameId read_out = name_id_of(name + after_dot, length - after_dot);
    return (Input){input_kind_named(read_out, INPUT_FIELD_DISTANCE, INPUT_FIELD_FACING), field};
}

bool bus_is_within(const Bank *bank, BusIndex bus, BusIndex ancestor)
{
    while (bus > ancestor) {
        bus = bank->buses[bus].parent;
    }
    return bus == ancestor;
}

NameId parameter_choice_id(const Parameter *parameter, float value)
{
    const bool names_one = parameter->kind == PARAMETER_CHOICE && value >= 0 && value < (float)parameter->choice_count;
    return names_one ? parameter->choice_ids[(uint32_t)value] : 0;
}

bool parameter_is_computed(const Parameter *parameter)
{
    return parameter->noise > 0 || parameter->value != NULL || parameter->scale != NULL;
}

bool playable_list_has(const PlayableList *list, const Playable *playable)
{
    for (uint32_t index = 0; index < list->count; index++) {
        if (list->items[index] == playable) {
            return true;
        }
    }
    return false;
}

bool playable_is_endless(const Playable *playable)
{
    return (playable->kind == PLAY_SOUND && ((const Sound *)playable)->endless) ||
           (playable->kind == PLAY_ROUTE && ((const Route *)playable)->endless);
}

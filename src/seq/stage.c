/* Makes stages, and answers the game's queries from them. */
#include "seq/stage.h"

#include "seq/buses/buses.h"

#include <math.h>

static void set_defaults(Stage *stage)
{
    const Bank *bank = stage->bank;
    for (uint32_t index = 0; index < bank->parameter_count; index++) {
        const float initial = bank->parameters[index].initial;
        stage->parameters[index].slew = (Slew){initial, initial, 0};
        stage->parameters[index].value = initial;
        show(&stage->parameters[index].shown, initial);
    }
    for (uint32_t index = 0; index <= bank->bus_count; index++) {
        BusState *bus = &stage->buses[index];
        /* The level of a new bus is not known until it is first worked out, and then it is there at once. */
        bus->memory = (BusMemory){.own = fade_steady(-1),
                                  .pause = fade_steady(1),
                                  .voices_pause = fade_steady(1),
                                  .duck = fade_steady(0),
                                  .user = fade_steady(1),
                                  .user_volume = 1};
        bus->tone = TONE_NEUTRAL;
        bus->gain = bus->pitch = bus->reach = 1;
        bus->mix_pause = bus->mix_resume = DEFAULT_FADE;
        show(&bus->shown_user_volume, 1);
    }
    for (uint32_t index = 0; index < bank->rule_count; index++) {
        stage->playables[bank->rules[index]->playable.index].rule = index;
    }
    for (uint32_t index = 0; index < bank->mix_count; index++) {
        stage->mixes[index].presence = fade_steady(0);
        stage->mixes[index].amount = fade_steady(0);
    }
    for (uint32_t index = 0; index < bank->field_count; index++) {
        stage->fields[index].memory.reading.distance = INFINITY;
        show(&stage->fields[index].shown[0], INFINITY);
    }
}

Stage *stage_create(const Allocator *allocator, const Bank *bank)
{
    Stage *stage = memory_zeroed(allocator, 1, sizeof(Stage));
    if (stage == NULL) {
        return NULL;
    }
    /* One spare of each, so that a bank with none of a kind is not taken for a failure. */
    *stage = (Stage){
        .bank = bank,
        .playables = memory_zeroed(allocator, bank->playable_count + 1, sizeof(PlayableState)),
        .parameters = memory_zeroed(allocator, bank->parameter_count + 1, sizeof(ParameterState)),
        .buses = memory_zeroed(allocator, bank->bus_count + 1, sizeof(BusState)),
        .mixes = memory_zeroed(allocator, bank->mix_count + 1, sizeof(MixState)),
        .rules = memory_zeroed(allocator, bank->rule_count + 1, sizeof(RuleState)),
        .fields = memory_zeroed(allocator, bank->field_count + 1, sizeof(FieldState)),
    };
    if (stage->playables == NULL || stage->parameters == NULL || stage->buses == NULL || stage->mixes == NULL ||
        stage->rules == NULL || stage->fields == NULL) {
        stage_destroy(stage, allocator);
        return NULL;
    }
    set_defaults(stage);
    returns_mark(stage);
    return stage;
}

void stage_destroy(Stage *stage, const Allocator *allocator)
{
    if (stage == NULL) {
        return;
    }
    memory_free(allocator, stage->playables);
    memory_free(allocator, stage->parameters);
    memory_free(allocator, stage->buses);
    memory_free(allocator, stage->mixes);
    memory_free(allocator, stage->rules);
    memory_free(allocator, stage->fields);
    memory_free(allocator, stage);
}

const Bank *stage_bank(const Stage *stage)
{
    return stage->bank;
}

void stage_set_graph(Stage *stage, MixGraph *graph)
{
    stage->graph = graph;
}

uint32_t stage_playing(const Stage *stage, uint32_t playable)
{
    return stage->playables[playable].shown_count;
}

float stage_input(const Stage *stage, Input input)
{
    if (input.kind == INPUT_PARAMETER) {
        return stage->parameters[input.index].shown;
    }
    return stage->fields[input.index].shown[input.kind - INPUT_FIELD_DISTANCE];
}

float stage_mix_amount(const Stage *stage, uint32_t mix)
{
    return stage->mixes[mix].shown;
}

segue_bus_status stage_bus(const Stage *stage, BusIndex bus)
{
    const BusState *state = &stage->buses[bus];
    return (segue_bus_status){.rms = state->shown_rms,
                              .peak = state->shown_peak,
                              .user_volume = state->shown_user_volume,
                              .muted = state->shown_muted,
                              .paused = state->shown_paused};
}

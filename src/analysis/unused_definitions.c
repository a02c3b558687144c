/* Parameters that nothing reads, and buses that nothing reaches. The game may use any other definition by name. */
#include "analysis/checker.h"

typedef struct {
    bool *parameters, *buses;
} Usage;

static void use_input(const Usage *usage, Input input)
{
    if (input.kind == INPUT_PARAMETER) {
        usage->parameters[input.index] = true;
    }
}

static void use_bus(const Usage *usage, BusIndex bus)
{
    if (bus != NO_BUS) {
        usage->buses[bus] = true;
    }
}

static void use_condition(const Usage *usage, const Condition *condition)
{
    if (condition == NULL) {
        return;
    }
    use_input(usage, condition->input);
    for (uint32_t i = 0; i < condition->count; i++) {
        use_condition(usage, &condition->parts[i]);
    }
}

static void use_values(const Usage *usage, const Value *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (const Value *term = values[i]; term != NULL; term = term->next) {
            use_input(usage, term->input);
        }
    }
}

#define USE_VALUES(usage, ...)                                                                                         \
    use_values(usage, (const Value *[]){__VA_ARGS__}, sizeof((const void *[]){__VA_ARGS__}) / sizeof(void *))

static void use_treatment(const Usage *usage, const Treatment *treatment)
{
    USE_VALUES(usage, treatment->volume, treatment->pitch, treatment->pan, treatment->low_pass, treatment->high_pass,
               treatment->delay, treatment->chance, treatment->reverse);
    for (uint32_t i = 0; i < treatment->send_count; i++) {
        USE_VALUES(usage, treatment->sends[i].volume);
        use_bus(usage, treatment->sends[i].bus);
    }
}

static void use_sound(const Usage *usage, const Sound *sound)
{
    use_treatment(usage, &sound->treatment);
    use_bus(usage, sound->bus);
    use_input(usage, sound->pick.input);
    use_input(usage, sound->blend.input);
    use_condition(usage, sound->follow);
    use_condition(usage, sound->when);
    USE_VALUES(usage, sound->fade_in, sound->fade_out, sound->length, sound->near, sound->far, sound->scatter,
               sound->arc, sound->height, sound->cooldown, sound->every, sound->times, sound->copies, sound->per_letter,
               sound->glide);
}

static void use_route(const Usage *usage, const Route *route)
{
    use_treatment(usage, &route->treatment);
    USE_VALUES(usage, route->fade_time);
    for (uint32_t i = 0; i < route->row_count; i++) {
        use_condition(usage, route->rows[i].when);
        use_bus(usage, route->rows[i].bus);
        use_treatment(usage, &route->rows[i].treatment);
    }
}

static void use_piece(const Usage *usage, const Piece *piece)
{
    use_bus(usage, piece->bus);
    use_treatment(usage, &piece->treatment);
    USE_VALUES(usage, piece->fade_time, piece->fade_in, piece->fade_out);
}

static void use_options(const Usage *usage, const NextOption *options, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        USE_VALUES(usage, options[i].weight);
        use_condition(usage, options[i].when);
    }
}

static void use_song(const Usage *usage, const Song *song)
{
    use_piece(usage, &song->piece);
    for (uint32_t i = 0; i < song->stem_count; i++) {
        use_treatment(usage, &song->stems[i].treatment);
    }
    for (uint32_t i = 0; i < song->event_count; i++) {
        use_values(usage, song->events[i].volumes, song->stem_count);
        USE_VALUES(usage, song->events[i].fade_time);
        use_treatment(usage, &song->events[i].treatment);
    }
    use_options(usage, song->next, song->next_count);
}

static void use_phrasing(const Usage *usage, const Phrasing *phrasing)
{
    USE_VALUES(usage, phrasing->gap, phrasing->layers);
    use_treatment(usage, &phrasing->each_phrase);
    use_treatment(usage, &phrasing->each_layer);
}

static void use_vibe(const Usage *usage, const Vibe *vibe)
{
    use_piece(usage, &vibe->piece);
    use_phrasing(usage, &vibe->phrasing);
    use_condition(usage, vibe->wait_while);
    USE_VALUES(usage, vibe->near, vibe->far, vibe->length);
}

static void use_rule(const Usage *usage, const Rule *rule)
{
    use_condition(usage, rule->when);
    USE_VALUES(usage, rule->after, rule->linger, rule->fade_time);
}

static void use_playable(const Usage *usage, const Playable *playable)
{
    switch (playable->kind) {
    case PLAY_SOUND:
        use_sound(usage, (const Sound *)playable);
        break;
    case PLAY_ROUTE:
        use_route(usage, (const Route *)playable);
        break;
    case PLAY_SONG:
        use_song(usage, (const Song *)playable);
        break;
    case PLAY_VIBE:
        use_vibe(usage, (const Vibe *)playable);
        break;
    case PLAY_PLAYLIST:
        USE_VALUES(usage, ((const Playlist *)playable)->gap);
        use_options(usage, ((const Playlist *)playable)->options, ((const Playlist *)playable)->option_count);
        break;
    case PLAY_RULE:
        use_rule(usage, (const Rule *)playable);
        break;
    }
}

static void use_mix(const Usage *usage, const Mix *mix)
{
    use_condition(usage, mix->when);
    USE_VALUES(usage, mix->amount, mix->fade_time);
    for (uint32_t i = 0; i < mix->part_count; i++) {
        use_treatment(usage, &mix->parts[i].treatment);
    }
}

static void use_bank(const Usage *usage, const Bank *bank)
{
    for (uint32_t i = 0; i < bank->playable_count; i++) {
        use_playable(usage, bank->playables[i]);
    }
    for (uint32_t i = 0; i < bank->parameter_count; i++) {
        USE_VALUES(usage, bank->parameters[i].value, bank->parameters[i].scale);
    }
    for (uint32_t i = 0; i < bank->mix_count; i++) {
        use_mix(usage, &bank->mixes[i]);
    }
    for (uint32_t i = 0; i < bank->transition_count; i++) {
        use_condition(usage, bank->transitions[i].when);
        USE_VALUES(usage, bank->transitions[i].fade_out, bank->transitions[i].fade_in);
    }
    for (uint32_t i = 0; i < bank->loadout_count; i++) {
        use_condition(usage, bank->loadouts[i].when);
        use_phrasing(usage, &bank->loadouts[i].phrasing);
    }
    /* Children come after their parents. */
    for (uint32_t i = bank->bus_count; i-- > 0;) {
        use_treatment(usage, &bank->buses[i].treatment);
        if (i != MASTER_BUS && usage->buses[i]) {
            use_bus(usage, bank->buses[i].parent);
        }
    }
}

static bool is_standard_bus(const Bus *bus)
{
    static const char *const names[] = {"master", "music", "sfx", "ambience", "voice", "ui"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (bus->named.id == name_id(names[i])) {
            return true;
        }
    }
    return false;
}

void check_unused_definitions(const Checker *checker)
{
    const Bank *bank = checker->bank;
    const Usage usage = {ARENA_ARRAY(checker->arena, bool, bank->parameter_count),
                         ARENA_ARRAY(checker->arena, bool, bank->bus_count)};
    use_bank(&usage, bank);
    for (uint32_t i = 0; i < bank->parameter_count; i++) {
        const Parameter *parameter = &bank->parameters[i];
        /* The game may read one that Segue works out. */
        const bool is_computed = parameter->value != NULL || parameter->scale != NULL || parameter->noise > 0;
        if (!usage.parameters[i] && !is_computed) {
            diagnose_warning(checker->diagnostics, parameter->named.place, "unused-parameter",
                             "nothing reads %s, so setting it does nothing; use it in a condition or a curve, or "
                             "remove it",
                             parameter->named.name);
        }
    }
    for (uint32_t i = 0; i < bank->bus_count; i++) {
        const Named *bus = &bank->buses[i].named;
        if (!usage.buses[i] && !is_standard_bus(&bank->buses[i])) {
            diagnose_warning(checker->diagnostics, bus->place, "unused-bus",
                             "nothing reaches the bus %s; give something `Bus = %s` or `Send[%s]`, or remove it",
                             bus->name, bus->name, bus->name);
        }
    }
}

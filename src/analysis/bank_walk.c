/* Visits everything in a bank that reads an input or reaches a bus. */
#include "analysis/bank_walk.h"

static void walk_input(const BankVisitor *visitor, Input input)
{
    if (visitor->input != NULL && input.kind != INPUT_NONE) {
        visitor->input(visitor->context, input);
    }
}

static void walk_bus(const BankVisitor *visitor, BusIndex bus)
{
    if (visitor->bus != NULL && bus != NO_BUS) {
        visitor->bus(visitor->context, bus);
    }
}

/* A part that has no place of its own takes that of what holds it. */
static void walk_part(const BankVisitor *visitor, const Condition *part, Place around)
{
    const Place place = part->place.source != NULL ? part->place : around;
    if (part->kind == CONDITION_BETWEEN) {
        walk_input(visitor, part->input);
        if (visitor->comparison != NULL) {
            visitor->comparison(visitor->context, part, place);
        }
    }
    for (uint32_t i = 0; i < part->count; i++) {
        walk_part(visitor, &part->parts[i], place);
    }
}

static void walk_condition(const BankVisitor *visitor, const Condition *condition)
{
    if (condition != NULL) {
        walk_part(visitor, condition, condition->place);
    }
}

static void walk_values(const BankVisitor *visitor, const Value *const *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (const Value *term = values[i]; term != NULL; term = term->next) {
            walk_input(visitor, term->input);
            if (visitor->curve != NULL && term->form == FORM_CURVE) {
                visitor->curve(visitor->context, term);
            }
        }
    }
}

#define WALK_VALUES(visitor, ...)                                                                                      \
    walk_values(visitor, (const Value *[]){__VA_ARGS__}, sizeof((const void *[]){__VA_ARGS__}) / sizeof(void *))

static void walk_treatment(const BankVisitor *visitor, const Treatment *treatment)
{
    WALK_VALUES(visitor, treatment->volume, treatment->pitch, treatment->pan, treatment->low_pass, treatment->high_pass,
                treatment->delay, treatment->chance, treatment->reverse);
    for (uint32_t i = 0; i < treatment->send_count; i++) {
        WALK_VALUES(visitor, treatment->sends[i].volume);
        walk_bus(visitor, treatment->sends[i].bus);
    }
}

static void walk_sound(const BankVisitor *visitor, const Sound *sound)
{
    walk_treatment(visitor, &sound->treatment);
    walk_bus(visitor, sound->bus);
    walk_input(visitor, sound->pick.input);
    walk_input(visitor, sound->blend.input);
    walk_condition(visitor, sound->follow);
    walk_condition(visitor, sound->when);
    WALK_VALUES(visitor, sound->fade_in, sound->fade_out, sound->length, sound->near, sound->far, sound->scatter,
                sound->arc, sound->height, sound->cooldown, sound->every, sound->times, sound->copies,
                sound->per_letter, sound->glide);
}

static void walk_route(const BankVisitor *visitor, const Route *route)
{
    walk_treatment(visitor, &route->treatment);
    WALK_VALUES(visitor, route->fade_time);
    for (uint32_t i = 0; i < route->row_count; i++) {
        walk_condition(visitor, route->rows[i].when);
        walk_bus(visitor, route->rows[i].bus);
        walk_treatment(visitor, &route->rows[i].treatment);
    }
}

static void walk_piece(const BankVisitor *visitor, const Piece *piece)
{
    walk_bus(visitor, piece->bus);
    walk_treatment(visitor, &piece->treatment);
    WALK_VALUES(visitor, piece->fade_time, piece->fade_in, piece->fade_out);
}

static void walk_options(const BankVisitor *visitor, const NextOption *options, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        WALK_VALUES(visitor, options[i].weight);
        walk_condition(visitor, options[i].when);
    }
}

static void walk_song(const BankVisitor *visitor, const Song *song)
{
    walk_piece(visitor, &song->piece);
    for (uint32_t i = 0; i < song->stem_count; i++) {
        walk_treatment(visitor, &song->stems[i].treatment);
    }
    for (uint32_t i = 0; i < song->event_count; i++) {
        walk_values(visitor, song->events[i].volumes, song->stem_count);
        WALK_VALUES(visitor, song->events[i].fade_time);
        walk_treatment(visitor, &song->events[i].treatment);
    }
    walk_options(visitor, song->next, song->next_count);
}

static void walk_phrasing(const BankVisitor *visitor, const Phrasing *phrasing)
{
    WALK_VALUES(visitor, phrasing->gap, phrasing->layers);
    walk_treatment(visitor, &phrasing->each_phrase);
    walk_treatment(visitor, &phrasing->each_layer);
}

static void walk_vibe(const BankVisitor *visitor, const Vibe *vibe)
{
    walk_piece(visitor, &vibe->piece);
    walk_phrasing(visitor, &vibe->phrasing);
    walk_condition(visitor, vibe->wait_while);
    WALK_VALUES(visitor, vibe->near, vibe->far, vibe->length);
}

static void walk_rule(const BankVisitor *visitor, const Rule *rule)
{
    walk_condition(visitor, rule->when);
    WALK_VALUES(visitor, rule->after, rule->linger, rule->fade_time);
}

static void walk_playable(const BankVisitor *visitor, const Playable *playable)
{
    switch (playable->kind) {
    case PLAY_SOUND:
        walk_sound(visitor, (const Sound *)playable);
        break;
    case PLAY_ROUTE:
        walk_route(visitor, (const Route *)playable);
        break;
    case PLAY_SONG:
        walk_song(visitor, (const Song *)playable);
        break;
    case PLAY_VIBE:
        walk_vibe(visitor, (const Vibe *)playable);
        break;
    case PLAY_PLAYLIST:
        WALK_VALUES(visitor, ((const Playlist *)playable)->gap);
        walk_options(visitor, ((const Playlist *)playable)->options, ((const Playlist *)playable)->option_count);
        break;
    case PLAY_RULE:
        walk_rule(visitor, (const Rule *)playable);
        break;
    }
}

static void walk_mix(const BankVisitor *visitor, const Mix *mix)
{
    walk_condition(visitor, mix->when);
    WALK_VALUES(visitor, mix->amount, mix->fade_time);
    for (uint32_t i = 0; i < mix->part_count; i++) {
        walk_treatment(visitor, &mix->parts[i].treatment);
    }
}

void bank_walk(const Bank *bank, const BankVisitor *visitor)
{
    for (uint32_t i = 0; i < bank->playable_count; i++) {
        walk_playable(visitor, bank->playables[i]);
    }
    for (uint32_t i = 0; i < bank->parameter_count; i++) {
        WALK_VALUES(visitor, bank->parameters[i].value, bank->parameters[i].scale);
    }
    for (uint32_t i = 0; i < bank->mix_count; i++) {
        walk_mix(visitor, &bank->mixes[i]);
    }
    for (uint32_t i = 0; i < bank->transition_count; i++) {
        walk_condition(visitor, bank->transitions[i].when);
        WALK_VALUES(visitor, bank->transitions[i].fade_out, bank->transitions[i].fade_in);
    }
    for (uint32_t i = 0; i < bank->loadout_count; i++) {
        walk_condition(visitor, bank->loadouts[i].when);
        walk_phrasing(visitor, &bank->loadouts[i].phrasing);
    }
    for (uint32_t i = 0; i < bank->bus_count; i++) {
        walk_treatment(visitor, &bank->buses[i].treatment);
    }
}

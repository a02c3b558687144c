/* Routes: finding the row that matches, and following it while a loop plays. */
#include "seq/inspect/input_text.h"
#include "seq/state.h"

/* More than this add little, since the rows that pass are tested in full anyway. */
#define MOST_SIEVES 16
#define WORD_BITS   64U

static uint32_t first_match(const Seq *seq, const Route *route, Reader *reader)
{
    const uint32_t words = (route->row_count + WORD_BITS - 1) / WORD_BITS;
    const uint64_t *sieves[MOST_SIEVES];
    uint32_t sieve_count = 0;
    for (uint32_t index = 0; index < route->sieve_count && sieve_count < MOST_SIEVES; index++) {
        const RouteSieve *sieve = &route->sieves[index];
        const float value = reader->scope.read(&reader->scope, (Input){INPUT_PARAMETER, sieve->parameter});
        const Parameter *parameter = &seq->bank->parameters[sieve->parameter];
        if (value >= 0 && value <= parameter->most && value == (float)(uint32_t)value) {
            sieves[sieve_count++] = sieve->rows + (size_t)value * words;
        }
    }
    for (uint32_t word = 0; word < words; word++) {
        uint64_t candidates = UINT64_MAX;
        for (uint32_t index = 0; index < sieve_count; index++) {
            candidates &= sieves[index][word];
        }
        for (; candidates != 0; candidates &= candidates - 1) {
            const uint32_t row = word * WORD_BITS + (uint32_t)__builtin_ctzll(candidates);
            if (row < route->row_count && condition_holds(route->rows[row].when, &reader->scope)) {
                return row;
            }
        }
    }
    return NO_INDEX;
}

static const RouteRow *row_at(const Instance *instance, uint32_t index)
{
    return index == NO_INDEX ? NULL : &((const Route *)instance->playable)->rows[index];
}

static NameId id_played(const RouteRow *row)
{
    return row == NULL || row->plays == NULL ? 0 : row->plays->named.id;
}

static void trace_row(Seq *seq, Instance *instance, const RouteRow *row)
{
    if (!seq->trace) {
        return;
    }
    const bool plays = id_played(row) != 0;
    char emitter[EMITTER_LABEL_SIZE];
    segue_notice notice = instance_label(seq, instance, plays ? SEGUE_NOTICE_ROUTE : SEGUE_NOTICE_DROP, emitter);
    const char *why_not = row == NULL ? "no row matches" : "the row that matches says none";
    InputText inputs;
    notice.text = plays ? row->plays->named.name : why_not;
    notice.inputs = inputs_of_route(&inputs, instance_reader(seq, instance), (const Route *)instance->playable, row);
    notice_decided_at(&notice, row == NULL ? (Place){0} : row->place);
    notify(seq, &notice);
}

/* The row nearest to the sound has the last word. */
static Heritage heritage_under(Heritage heritage, const RouteRow *row)
{
    heritage.space = row->space != SPACE_UNSET ? row->space : heritage.space;
    heritage.bus = row->bus != NO_BUS ? row->bus : heritage.bus;
    return heritage;
}

static Instance *start_row(Seq *seq, Instance *instance, const RouteRow *row, Cue cue)
{
    cue.parent = instance;
    cue.heritage = heritage_under(instance->heritage, row);
    cue.delay = instance->start - bus_clock(seq, instance->bus);
    Instance *taken = instance_create(seq, &cue, INSTANCE_ROW, instance->playable, routes_clock(seq->bank),
                                      draw_with(instance->draw, 0));
    if (taken == NULL) {
        return NULL;
    }
    taken->route.index = instance->route.index;
    taken->fades_whole = true;
    taken->file_frame = playable_file_frame(row->plays, taken->file_frame);
    Reader reader = instance_reader(seq, taken);
    if (!instance_set_out(seq, taken, &cue, onset_of(&row->treatment, &reader.scope))) {
        return NULL;
    }
    cue.parent = taken;
    cue.heritage = taken->heritage;
    cue.delay = taken->start - bus_clock(seq, taken->bus);
    if (instance_start(seq, &cue, row->plays) == NULL) {
        instance_free(seq, taken, 0);
        return NULL;
    }
    return taken;
}

Instance *route_start(Seq *seq, const Cue *cue, const Route *route)
{
    Instance *instance = instance_create(seq, cue, INSTANCE_ROUTE, &route->playable, routes_clock(seq->bank),
                                         next_draw(seq, cue, &route->playable));
    if (instance == NULL) {
        return NULL;
    }
    Reader reader = instance_reader(seq, instance);
    if (!instance_set_out(seq, instance, cue, onset_of(&route->treatment, &reader.scope))) {
        return NULL;
    }
    instance->route.index = first_match(seq, route, &reader);
    const RouteRow *row = row_at(instance, instance->route.index);
    instance->route.plays = id_played(row);
    trace_row(seq, instance, row);
    const bool silent = instance->route.plays == 0;
    instance->route.current = silent ? NULL : start_row(seq, instance, row, *cue);
    instance->route.follows =
        silent ? route->endless : instance->route.current != NULL && playable_is_endless(row->plays);
    if (instance->route.current == NULL &&
        (!instance->route.follows || (!cue->joining && limits_is_double(seq, instance)))) {
        instance_free(seq, instance, 0);
        return NULL;
    }
    limits_list(seq, instance);
    return instance;
}

static void crossfade_to(Seq *seq, Instance *instance, const RouteRow *row, Ticks length)
{
    RouteState *state = &instance->route;
    const Ticks clock = bus_clock(seq, instance->bus);
    /* The same sound on both sides is the same signal, whose levels add and not its power. */
    const FadeShape shape = id_played(row) == state->plays ? FADE_LINEAR : FADE_EQUAL_POWER;
    Instance *leaving = state->current;
    state->current = NULL;
    state->plays = id_played(row);
    trace_row(seq, instance, row);
    Cue cue = instance_cue(seq, instance);
    cue.joining = true;
    if (leaving != NULL) {
        instance_fade_away(seq, leaving, (Fade){fade_level(&leaving->fade, clock), 0, clock, length, shape});
    }
    if (state->plays != 0 && playable_is_endless(row->plays)) {
        state->current = start_row(seq, instance, row, cue);
    }
    if (state->current != NULL) {
        state->current->fade = (Fade){0, 1, clock, length, shape};
        instance_take_over(seq, state->current, shape == FADE_LINEAR ? leaving : NULL);
    }
}

/* After a reload the rows have new numbers. One that plays the same thing in the same way carries on. */
static bool carries_on(Instance *instance, const RouteRow *row)
{
    Instance *current = instance->route.current;
    if (id_played(row) != instance->route.plays || current == NULL) {
        return id_played(row) == 0 && current == NULL;
    }
    const Heritage heritage = heritage_under(instance->heritage, row);
    const bool outranked = !current->set && current->route.index != instance->route.index;
    if (outranked || heritage.space != current->heritage.space || heritage.bus != current->heritage.bus) {
        return false;
    }
    current->route.index = instance->route.index;
    current->set = false;
    return true;
}

static void evaluate(Seq *seq, Instance *instance, Reader *reader)
{
    const Route *route = (const Route *)instance->playable;
    RouteState *state = &instance->route;
    instance->tone = tone_of(&route->treatment, &reader->scope);
    if (!state->follows || instance->stopping) {
        return;
    }
    const uint32_t was = state->index;
    state->index = first_match(seq, route, reader);
    const RouteRow *row = row_at(instance, state->index);
    if (state->reloaded ? !carries_on(instance, row) : state->index != was) {
        crossfade_to(seq, instance, row, ticks_max(value_time(route->fade_time, &reader->scope, 0), QUICK_FADE));
    }
    state->reloaded = false;
}

static bool persists(const Instance *instance)
{
    return instance->route.follows;
}

static void rebind(Seq *seq, Instance *instance, const Playable *old)
{
    (void)seq;
    (void)old;
    instance->route.reloaded = true;
    instance->route.follows &= ((const Route *)instance->playable)->endless;
}

const Behaviour route_behaviour = {.evaluate = evaluate, .persists = persists, .rebind = rebind};

static void evaluate_row(Seq *seq, Instance *instance, Reader *reader)
{
    (void)seq;
    instance->tone = tone_of(&row_at(instance, instance->route.index)->treatment, &reader->scope);
}

/* One that is gone keeps the tone that it had. */
static void rebind_row(Seq *seq, Instance *instance, const Playable *old)
{
    if (instance->set) {
        return;
    }
    const Route *route = (const Route *)instance->playable;
    const Draw identity = ((const Route *)old)->rows[instance->route.index].identity;
    for (uint32_t index = 0; index < route->row_count; index++) {
        if (route->rows[index].identity == identity) {
            instance->route.index = index;
            return;
        }
    }
    instance_keep_tone(seq, instance, old);
}

const Behaviour row_behaviour = {.evaluate = evaluate_row, .rebind = rebind_row};

/* Takes up a save's records, as far as what they name still exists. No number in them is trusted. */
#include "seq/saves/format.h"
#include "seq/state.h"

#include <math.h>

#define HARMONY_BITS 0xFFFU

static void forget_everything(Seq *seq)
{
    Music *music = &seq->music;
    music->interruption_count = 0;
    for (Deck *deck = music->decks; deck < music->decks + MAX_DECKS; deck++) {
        if (deck->piece != NULL) {
            deck_free(seq, deck, SMOOTHING_STEPS);
        }
    }
    music->playlist = NULL;
    music->plan.active = false;
    music->has_had_tempo = false;
    music_assume_tempo(seq);
    seq->restored = (Restored){.waiting = true};
    for (uint32_t index = 0; index < seq->bank->playable_count; index++) {
        seq->stage->playables[index].history = (History){0};
    }
    for (uint32_t index = 0; index < seq->bank->parameter_count; index++) {
        if (!seq->bank->parameters[index].player) {
            seq->stage->parameters[index].set_by_game = false;
            parameter_jump(seq, index, seq->bank->parameters[index].initial);
        }
    }
    memset(seq->stage->rules, 0, seq->bank->rule_count * sizeof(RuleState));
    for (uint32_t index = 0; index < seq->fader_count; index++) {
        fade_retarget(&seq->faders[index].fade, seq->now, 1, QUICK_FADE);
    }
}

static void restore_engine(Seq *seq, const SaveRecord *record)
{
    const uint32_t event = record->name != 0 ? map_get(&seq->bank->event_names, record->name) : MAP_ABSENT;
    seq->seed = (uint64_t)record->numbers[0];
    seq->noise_origin = seq->now - saved_time(record->numbers[1]);
    music_set_harmony(seq, (Harmony)((uint64_t)record->numbers[2] & HARMONY_BITS));
    seq->restored.harmony_overruled = record->numbers[3] != 0;
    music_set_event(seq, &seq->bank->events[event != MAP_ABSENT ? event : 0]);
}

static void restore_tempo(Seq *seq, const SaveRecord *record)
{
    const Ticks longest = 3600 * TICKS_PER_SECOND;
    seq->music.beat_ticks = (double)ticks_min(ticks_max(record->numbers[0], 1), longest);
    seq->music.bar_ticks = (double)ticks_min(ticks_max(record->numbers[1], 1), longest);
    seq->music.has_had_tempo = true;
}

static void restore_parameter(Seq *seq, const SaveRecord *record)
{
    Override now = {.value = unpack_float(record->numbers[0], 0)};
    Override goal = {.value = unpack_float(record->numbers[0], 1)};
    const NameId choice = (NameId)record->numbers[1];
    if (parameter_adopt(seq, record->name, choice, &now) && parameter_adopt(seq, record->name, choice, &goal) &&
        !seq->bank->parameters[now.parameter].player) {
        parameter_jump(seq, now.parameter, now.value);
        if (!parameter_is_computed(&seq->bank->parameters[now.parameter])) {
            parameter_set(seq, goal.parameter, NO_EMITTER, goal.value);
        }
    }
}

static void restore_history(Seq *seq, const SaveRecord *record)
{
    const Playable *playable = bank_playable(seq->bank, record->name);
    if (playable == NULL) {
        return;
    }
    History *history = history_of(seq, playable);
    const int64_t *numbers = record->numbers;
    const Vec3 place = {unpack_float(numbers[2], 0), unpack_float(numbers[2], 1), unpack_float(numbers[3], 0)};
    if (record->kind == SAVED_TURNS) {
        history->plays = (uint64_t)numbers[0];
        history->turn = (uint64_t)numbers[1];
        history->side_turn = (uint64_t)numbers[2];
        history->tuned_to = (Harmony)numbers[3];
    } else if (record->kind == SAVED_SPOT && playable->kind == PLAY_SONG) {
        history->has_spot = true;
        history->spot = (SongSpot){saved_time(numbers[0]), numbers[1]};
        history->left_at = bus_clock(seq, ((const Piece *)playable)->bus) - saved_time(numbers[2]);
        history->left_pitch = unpack_float(numbers[3], 0) > 0 ? unpack_float(numbers[3], 0) : 1;
    } else if (record->kind == SAVED_PLACE && vec3_is_usable(place)) {
        history->handful = (uint64_t)numbers[0];
        history->visits = unpack_half(numbers[1], 0);
        history->last_phrase = unpack_half(numbers[1], 1);
        history->place = place;
    } else if (record->kind == SAVED_LAST_ITEM) {
        history->last_item = (NameId)numbers[0];
    }
}

static void restore_rule(Seq *seq, const SaveRecord *record)
{
    RuleState *state = rule_state(seq, record->name);
    if (state != NULL) {
        *state = (RuleState){.holds = record->numbers[0] != 0,
                             .condition = record->numbers[1] != 0,
                             .changes_at = seq->now + saved_time(record->numbers[2])};
    }
}

static void restore_fader(Seq *seq, const SaveRecord *record)
{
    const uint32_t bus = map_get(&seq->bank->bus_names, record->name);
    const NameId id = (NameId)record->numbers[0];
    const float now = fminf(fmaxf(unpack_float(record->numbers[1], 0), 0), LOUDEST_FADER);
    const float goal = fminf(fmaxf(unpack_float(record->numbers[1], 1), 0), LOUDEST_FADER);
    const Ticks left = saved_time(record->numbers[2]);
    if (bus == MAP_ABSENT) {
        return;
    }
    if (left > QUICK_FADE) {
        bus_set_fader(seq, (BusIndex)bus, id, "restored", now, 0);
    }
    bus_set_fader(seq, (BusIndex)bus, id, "restored", goal, left > QUICK_FADE ? left : DEFAULT_FADE);
}

static void restore_music(Seq *seq, const SaveRecord *record)
{
    Restored *restored = &seq->restored;
    SaveRecord *const places[] = {
        [SAVED_MUSIC] = &restored->music,     [SAVED_DELAY] = &restored->delay,
        [SAVED_VIBE] = &restored->vibe,       [SAVED_PHRASE] = &restored->phrase,
        [SAVED_REQUEST] = &restored->request, [SAVED_PHRASE_NAME] = &restored->phrase_name,
        [SAVED_MANNER] = &restored->manner,
    };
    *places[record->kind] = *record;
}

static void restore_layer(Seq *seq, const SaveRecord *record)
{
    if ((uint64_t)record->numbers[0] < MAX_PHRASE_LAYERS) {
        seq->restored.layers[record->numbers[0]] = *record;
    }
}

static void restore_loadout(Seq *seq, const SaveRecord *record)
{
    if (seq->restored.loadout_count < MAX_LOADOUTS) {
        seq->restored.loadouts[seq->restored.loadout_count++] = record->name;
    }
}

static void restore_interruption(Seq *seq, const SaveRecord *record)
{
    Music *music = &seq->music;
    if (music->interruption_count < MAX_INTERRUPTIONS) {
        music->interruptions[music->interruption_count++] =
            (Interruption){saved_selection(seq, record->name, record->numbers[0]), (NameId)record->numbers[1]};
    }
}

/* A song that was fading is saved as left at a time still to come, by which it may have ended. */
static void skip_what_was_ending(Seq *seq)
{
    for (uint32_t level = seq->music.interruption_count; level-- > 0;) {
        const Piece *piece = seq->music.interruptions[level].interrupted.piece;
        const History *history = piece != NULL ? history_of(seq, &piece->playable) : NULL;
        if (history != NULL && history->has_spot && history->left_at > bus_clock(seq, piece->bus) &&
            spot_is_past_loop((const Song *)piece, history->spot)) {
            interruptions_skip(seq, (const Song *)piece);
        }
    }
}

void seq_restore(Seq *seq, const SaveBuffer *buffer)
{
    static void (*const readers[])(Seq * seq, const SaveRecord *record) = {
        [SAVED_ENGINE] = restore_engine,
        [SAVED_PARAMETER] = restore_parameter,
        [SAVED_TURNS] = restore_history,
        [SAVED_SPOT] = restore_history,
        [SAVED_PLACE] = restore_history,
        [SAVED_LAST_ITEM] = restore_history,
        [SAVED_RULE] = restore_rule,
        [SAVED_FADER] = restore_fader,
        [SAVED_MUSIC] = restore_music,
        [SAVED_VIBE] = restore_music,
        [SAVED_PHRASE] = restore_music,
        [SAVED_REQUEST] = restore_music,
        [SAVED_INTERRUPTION] = restore_interruption,
        [SAVED_LAYER] = restore_layer,
        [SAVED_PHRASE_NAME] = restore_music,
        [SAVED_LOADOUT] = restore_loadout,
        [SAVED_MANNER] = restore_music,
        [SAVED_DELAY] = restore_music,
        [SAVED_TEMPO] = restore_tempo,
    };
    forget_everything(seq);
    for (const SaveRecord *record = buffer->records; record < buffer->records + buffer->count; record++) {
        const bool may_be_nameless = record->kind == SAVED_REQUEST || record->kind == SAVED_INTERRUPTION ||
                                     record->kind == SAVED_MANNER || record->kind == SAVED_TEMPO;
        if (record->kind > 0 && record->kind < COUNT_OF(readers) && (record->name != 0 || may_be_nameless)) {
            readers[record->kind](seq, record);
        }
    }
    skip_what_was_ending(seq);
    rules_accept(seq);
    fields_forget_stops(seq);
    seq->changed = CHANGED_ALL;
}

/* Takes up a save's records, as far as what they name still exists. No number in them is trusted. */
#include "seq/saves/format.h"
#include "seq/state.h"

#include <math.h>

#define HARMONY_BITS  0xFFFU
#define LOUDEST_FADER 16.0F

static Ticks saved_time(int64_t number)
{
    return ticks_min(ticks_max(number, -TICKS_NEVER / 8), TICKS_NEVER / 8);
}

static const Playable *named_kind(const Seq *seq, NameId id, PlayableKind first, PlayableKind last)
{
    const Playable *playable = id != 0 ? bank_playable(seq->bank, id) : NULL;
    return playable != NULL && playable->kind >= first && playable->kind <= last ? playable : NULL;
}

static Selection saved_selection(const Seq *seq, NameId piece, NameId playlist)
{
    return (Selection){(const Piece *)named_kind(seq, piece, PLAY_SONG, PLAY_VIBE),
                       (const Playlist *)named_kind(seq, playlist, PLAY_PLAYLIST, PLAY_PLAYLIST)};
}

static void forget_everything(Seq *seq)
{
    Music *music = &seq->music;
    for (Deck *deck = music->decks; deck < music->decks + MAX_DECKS; deck++) {
        if (deck->piece != NULL) {
            deck_free(seq, deck, SMOOTHING_STEPS);
        }
    }
    music->playlist = NULL;
    music->plan.active = false;
    music->interruption_count = 0;
    music->restored = (Restored){.waiting = true};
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
    music_set_event(seq, &seq->bank->events[event != MAP_ABSENT ? event : 0]);
}

static void restore_parameter(Seq *seq, const SaveRecord *record)
{
    Override now = {.value = unpack_float(record->numbers[0], 0)};
    Override goal = {.value = unpack_float(record->numbers[0], 1)};
    const NameId choice = (NameId)record->numbers[1];
    if (parameter_adopt(seq, record->name, choice, &now) && parameter_adopt(seq, record->name, choice, &goal) &&
        !seq->bank->parameters[now.parameter].player) {
        parameter_jump(seq, now.parameter, now.value);
        parameter_set(seq, goal.parameter, NO_EMITTER, goal.value);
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
    Music *music = &seq->music;
    Restored *restored = &music->restored;
    const int64_t *numbers = record->numbers;
    if (record->kind == SAVED_MUSIC) {
        restored->piece = record->name;
        restored->spot = (SongSpot){saved_time(numbers[0]), numbers[1]};
        restored->draw = (Draw)numbers[2];
        restored->playlist = (NameId)numbers[3];
    } else if (record->kind == SAVED_VIBE) {
        restored->to_phrase_end = saved_time(numbers[0]);
        restored->gap = saved_time(numbers[1]);
        restored->to_last_start = saved_time(numbers[2]);
    } else if (record->kind == SAVED_PHRASE) {
        restored->has_phrase = true;
        restored->phrase =
            (PhraseState){unpack_half(numbers[0], 0), unpack_half(numbers[0], 1) != 0, (uint64_t)numbers[3], 0};
        restored->phrase_draw = (Draw)numbers[1];
        restored->phrase_age = saved_time(numbers[2]);
    } else if (record->kind == SAVED_REQUEST) {
        restored->has_request = true;
        restored->request_piece = record->name;
        restored->request_playlist = (NameId)numbers[0];
        restored->request_follows_on = numbers[1] != 0;
        restored->request_due = saved_time(numbers[2]);
    } else if (music->interruption_count < MAX_INTERRUPTIONS) {
        music->interruptions[music->interruption_count++] =
            (Interruption){saved_selection(seq, record->name, (NameId)numbers[0]), (NameId)numbers[1]};
    }
}

static void restore_layer(Seq *seq, const SaveRecord *record)
{
    const uint64_t layer = (uint64_t)record->numbers[0];
    if (layer < MAX_PHRASE_LAYERS) {
        seq->music.restored.has_layer[layer] = true;
        seq->music.restored.layer_positions[layer] = saved_time(record->numbers[1]);
    }
}

void seq_restore(Seq *seq, const SaveBuffer *buffer)
{
    static void (*const readers[])(Seq * seq, const SaveRecord *record) = {
        [SAVED_ENGINE] = restore_engine,      [SAVED_PARAMETER] = restore_parameter,
        [SAVED_TURNS] = restore_history,      [SAVED_SPOT] = restore_history,
        [SAVED_PLACE] = restore_history,      [SAVED_LAST_ITEM] = restore_history,
        [SAVED_RULE] = restore_rule,          [SAVED_FADER] = restore_fader,
        [SAVED_MUSIC] = restore_music,        [SAVED_VIBE] = restore_music,
        [SAVED_PHRASE] = restore_music,       [SAVED_REQUEST] = restore_music,
        [SAVED_INTERRUPTION] = restore_music, [SAVED_LAYER] = restore_layer,
    };
    forget_everything(seq);
    for (const SaveRecord *record = buffer->records; record < buffer->records + buffer->count; record++) {
        const bool may_be_nameless = record->kind == SAVED_REQUEST || record->kind == SAVED_INTERRUPTION;
        if (record->kind > 0 && record->kind < COUNT_OF(readers) && (record->name != 0 || may_be_nameless)) {
            readers[record->kind](seq, record);
        }
    }
    rules_accept(seq);
    fields_forget_stops(seq);
    seq->changed = CHANGED_ALL;
}

/* How far a layer had got depends on every pitch that it has had, so its age cannot say. */
static void resume_layer(Seq *seq, Instance *layer, const Restored *restored)
{
    const Ticks position = restored->layer_positions[layer->layer];
    if (!restored->has_layer[layer->layer]) {
        voices_release(seq, &layer->voices, 0);
    } else if (layer->voices != NULL && position > 0) {
        layer->voices->playhead = (Playhead){bus_clock(seq, layer->bus), position, seq->frame_ticks};
    }
}

static void resume_vibe(Seq *seq, Instance *vibe, const Restored *restored)
{
    const Vibe *keys = (const Vibe *)vibe->playable;
    const Ticks clock = bus_clock(seq, vibe->bus);
    const uint32_t count = (restored->phrase.empty ? keys->empty_phrases : keys->phrases).count;
    if (restored->has_phrase && restored->phrase.index < count) {
        phrase_start(seq, vibe, restored->phrase, restored->phrase_draw, -restored->phrase_age);
    }
    const Instance *phrase = vibe->vibe.phrase;
    for (Instance *layer = phrase != NULL ? phrase->children : NULL; layer != NULL; layer = layer->next) {
        resume_layer(seq, layer, restored);
    }
    vibe->vibe.phrase_end = clock + restored->to_phrase_end;
    vibe->vibe.gap = restored->gap;
    if (seq->music.playlist != NULL) {
        vibe->vibe.last_start = clock + restored->to_last_start;
    }
}

static void renew_request(Seq *seq, const Restored *restored)
{
    Music *music = &seq->music;
    const Selection to = saved_selection(seq, restored->request_piece, restored->request_playlist);
    if (restored->request_piece != 0 && to.piece == NULL) {
        return;
    }
    music->plan = plan_for(seq, to, BY_RESTORE, (Place){0});
    music->plan.follows_on = restored->request_follows_on;
    if (!restored->request_follows_on) {
        plan_find_row(seq, &music->plan);
    } else if (music->current != NULL) {
        music->plan.bridged = true;
        music->plan.at.kind = AT_END;
        deck_play_once(seq, music->current, true);
    } else {
        music->playlist = to.playlist;
        music->plan.due = bus_clock(seq, music->bus) + restored->request_due;
    }
}

void restore_decide(Seq *seq)
{
    Restored *restored = &seq->music.restored;
    if (!restored->waiting) {
        return;
    }
    const Selection selection = saved_selection(seq, restored->piece, restored->playlist);
    const Piece *piece = selection.piece;
    const Ticks position = piece != NULL && piece->playable.kind == PLAY_SONG
                               ? song_spot_position((const Song *)piece, restored->spot)
                               : 0;
    if (piece != NULL && !audio_ready(seq, &piece->playable.named, piece_prefetch(seq, piece, position)) &&
        ++restored->steps_waited < LONGEST_WAIT_STEPS) {
        return;
    }
    restored->waiting = false;
    Deck *deck = piece != NULL
                     ? deck_start(seq, piece, (DeckStart){.position = position, .eased = true, .draw = restored->draw})
                     : NULL;
    join_arrive(seq, deck, selection.playlist, 0);
    join_notify(seq, piece, BY_RESTORE, (Place){0}, 0);
    if (deck != NULL && deck_vibe(deck) != NULL) {
        resume_vibe(seq, deck_vibe(deck), restored);
    }
    if (restored->has_request) {
        renew_request(seq, restored);
    } else if (deck == NULL && selection.playlist != NULL) {
        seq->music.plan = plan_for(seq, (Selection){NULL, selection.playlist}, BY_RESTORE, (Place){0});
    }
}

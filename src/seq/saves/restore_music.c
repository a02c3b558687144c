/* Starts the music that a save holds, at its saved place. No number in the records is trusted. */
#include "seq/saves/format.h"
#include "seq/state.h"

static const Playable *named_kind(const Seq *seq, NameId id, PlayableKind first, PlayableKind last)
{
    const Playable *playable = id != 0 ? bank_playable(seq->bank, id) : NULL;
    return playable != NULL && playable->kind >= first && playable->kind <= last ? playable : NULL;
}

Selection saved_selection(const Seq *seq, NameId piece, int64_t playlist)
{
    return (Selection){(const Piece *)named_kind(seq, piece, PLAY_SONG, PLAY_VIBE),
                       (const Playlist *)named_kind(seq, (NameId)playlist, PLAY_PLAYLIST, PLAY_PLAYLIST)};
}

/* How far a layer had got depends on every pitch that it has had, so its age cannot say. */
static void resume_layer(Seq *seq, Instance *layer, Ticks position)
{
    if (layer->voices != NULL && position > 0) {
        layer->voices->playhead = (Playhead){bus_clock(seq, layer->bus), position, seq->frame_ticks};
    }
}

/* A save that has no names for them goes by their indices. */
static PhraseState saved_phrase(const Seq *seq, const Vibe *vibe, const Restored *restored)
{
    const int64_t *numbers = restored->phrase.numbers;
    PhraseState choice = {.index = unpack_half(numbers[0], 0),
                          .empty = unpack_half(numbers[0], 1) != 0,
                          .loadouts = (uint64_t)numbers[3]};
    if (restored->phrase_name.kind != 0) {
        choice.index = phrase_named(vibe, choice, (NameId)restored->phrase_name.numbers[0]);
        choice.loadouts = 0;
        for (uint32_t index = 0; index < restored->loadout_count; index++) {
            choice.loadouts |= loadout_bit(seq->bank, restored->loadouts[index]);
        }
    }
    return choice;
}

static void resume_phrase(Seq *seq, Instance *vibe, const Restored *restored)
{
    PhraseState choice = saved_phrase(seq, (const Vibe *)vibe->playable, restored);
    const Phrase *keys = phrase_chosen((const Vibe *)vibe->playable, choice);
    if (restored->phrase.kind == 0 || keys == NULL) {
        return;
    }
    Ticks positions[MAX_PHRASE_LAYERS] = {0};
    for (uint32_t was = 0; was < MAX_PHRASE_LAYERS; was++) {
        const SaveRecord *record = &restored->layers[was];
        const uint32_t index = record->numbers[2] != 0 ? phrase_layer_named(keys, (NameId)record->numbers[2]) : was;
        if (record->kind != 0 && index < keys->layer_count) {
            choice.restored_layers |= 1U << index;
            positions[index] = saved_time(record->numbers[1]);
        }
    }
    choice.restored = true;
    phrase_start(seq, vibe, choice, (Draw)restored->phrase.numbers[1], -saved_time(restored->phrase.numbers[2]));
    const Instance *phrase = vibe->vibe.phrase;
    for (Instance *layer = phrase != NULL ? phrase->children : NULL; layer != NULL; layer = layer->next) {
        resume_layer(seq, layer, positions[layer->layer]);
    }
}

static void resume_vibe(Seq *seq, Instance *vibe, const Restored *restored)
{
    const int64_t *numbers = restored->vibe.numbers;
    const Ticks clock = bus_clock(seq, vibe->bus);
    vibe->start -= ticks_max(saved_time(restored->music.numbers[0]), 0);
    resume_phrase(seq, vibe, restored);
    vibe->vibe.phrase_end = clock + saved_time(numbers[0]);
    vibe->vibe.gap = saved_time(numbers[1]);
    if (seq->music.playlist != NULL) {
        vibe->vibe.last_start = clock + saved_time(numbers[2]);
    }
}

static void renew_manner(Plan *plan, const SaveRecord *record)
{
    const int64_t *numbers = record->numbers;
    if (record->kind != 0 && (uint64_t)numbers[0] <= BY_ENDING && (uint64_t)numbers[1] <= ENTER_MARKER) {
        plan->reason = (Reason)numbers[0];
        plan->enter = (Enter){(EnterKind)numbers[1], record->name};
        plan->same_time = numbers[2] >= TICKS_NEVER / 2 ? TICKS_NEVER : saved_time(numbers[2]);
        plan->fade = numbers[3] < 0 ? DEFAULT_FADE : saved_time(numbers[3]);
    }
}

static void renew_request(Seq *seq, const SaveRecord *record)
{
    Music *music = &seq->music;
    Plan *plan = &music->plan;
    const Selection to = saved_selection(seq, record->name, record->numbers[0]);
    if (record->name != 0 && to.piece == NULL) {
        return;
    }
    *plan = plan_for(seq, to, BY_RESTORE, (Place){0});
    plan->follows_on = record->numbers[1] != 0;
    plan->resumes = (record->numbers[3] & REQUEST_RESUMES) != 0;
    plan->fresh = (record->numbers[3] & REQUEST_IS_FRESH) != 0;
    plan->bridged = plan->follows_on && (record->numbers[3] & REQUEST_IS_BRIDGED) != 0;
    renew_manner(plan, &seq->restored.manner);
    if (plan->takes_turn) {
        plan->to.piece = playlist_peek(seq, to.playlist, plan->fresh);
    }
    if (!plan->follows_on) {
        plan_find_row(seq, plan);
    } else if (music->current != NULL) {
        plan->bridged = true;
        plan->at.kind = AT_END;
        deck_play_once(seq, music->current, true);
    } else {
        music->playlist = to.playlist;
        plan->due = bus_clock(seq, music->bus) + saved_time(record->numbers[2]);
    }
}

typedef struct {
    Selection selection;
    Ticks position;
    int64_t passes; /* 0 unless it is playing out */
} SavedPlace;

static SavedPlace saved_place(const Seq *seq)
{
    const SaveRecord *record = &seq->restored.music;
    SavedPlace place = {.selection = saved_selection(seq, record->name, record->numbers[3])};
    if (place.selection.piece == NULL || place.selection.piece->playable.kind != PLAY_SONG) {
        place.position = ticks_max(saved_time(record->numbers[0]), 0);
        return place;
    }
    const Song *song = (const Song *)place.selection.piece;
    const SongSpot spot = {saved_time(record->numbers[0]), record->numbers[1]};
    place.position = song_spot_position(song, spot);
    /* In a playlist, a looping song plays on past its loop to the end of its files. */
    if (place.selection.playlist != NULL && song->loop && spot_is_past_loop(song, spot) &&
        spot.in_file < song->length) {
        place.position = spot.in_file;
        place.passes = 1;
    }
    return place;
}

static Deck *start_deck(Seq *seq, const SavedPlace *place)
{
    const Restored *restored = &seq->restored;
    const Piece *piece = place->selection.piece;
    const Ticks delay = ticks_max(saved_time(restored->delay.numbers[0]), 0);
    const DeckStart start = {.position = place->position,
                             .delay = delay,
                             .fade_in = delay > 0 && place->position > 0 ? QUICK_FADE : 0,
                             .eased = delay == 0,
                             .draw = (Draw)restored->music.numbers[2]};
    Deck *deck = deck_start(seq, piece, start);
    join_arrive(seq, deck, place->selection.playlist, 0);
    if (place->passes > 0) {
        deck_set_ending(seq, deck, place->passes, TICKS_NEVER);
    }
    if (restored->harmony_overruled) {
        deck->harmony = piece_harmony(piece, deck_spot(seq, deck).in_file);
    }
    return deck;
}

void restore_finish(Seq *seq)
{
    Restored *restored = &seq->restored;
    if (!restored->waiting) {
        return;
    }
    restored->waiting = false;
    const SavedPlace place = saved_place(seq);
    const Deck *deck = place.selection.piece != NULL ? start_deck(seq, &place) : NULL;
    if (deck == NULL) {
        join_arrive(seq, NULL, place.selection.playlist, 0);
    }
    join_notify(seq, place.selection.piece, BY_RESTORE, (Place){0}, 0);
    if (deck != NULL && deck_vibe(deck) != NULL) {
        resume_vibe(seq, deck_vibe(deck), restored);
    }
    if (restored->request.kind != 0) {
        renew_request(seq, &restored->request);
    }
}

void restore_decide(Seq *seq)
{
    if (!seq->restored.waiting) {
        return;
    }
    const SavedPlace place = saved_place(seq);
    const Piece *piece = place.selection.piece;
    if (piece == NULL || audio_ready(seq, &piece->playable.named, piece_prefetch(seq, piece, place.position)) ||
        ++seq->restored.steps_waited >= LONGEST_WAIT_STEPS) {
        restore_finish(seq);
    }
}

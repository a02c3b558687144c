/* Starts, moves and frees decks. */
#include "seq/state.h"

Ticks deck_clock(const Seq *seq, const Deck *deck)
{
    return bus_clock(seq, deck->piece->bus);
}

Ticks deck_position_after(const Seq *seq, const Deck *deck, Ticks delay)
{
    return playhead_at(&deck->playhead, deck_clock(seq, deck) + delay, seq->frame_ticks);
}

Ticks deck_position(const Seq *seq, const Deck *deck)
{
    return deck_position_after(seq, deck, 0);
}

Ticks deck_time_to(const Seq *seq, const Deck *deck, Ticks position)
{
    return playhead_reaches(&deck->playhead, position, seq->frame_ticks) - deck_clock(seq, deck);
}

SongSpot deck_spot(const Seq *seq, const Deck *deck)
{
    const Ticks position = ticks_max(deck_position(seq, deck), deck->entry);
    return deck->song != NULL ? song_spot(deck->song, deck->passes, position) : (SongSpot){position, 0};
}

bool deck_has_begun(const Seq *seq, const Deck *deck, Ticks delay)
{
    return deck_position_after(seq, deck, delay) > deck->entry;
}

Instance *deck_vibe(const Deck *deck)
{
    return deck->phrases != NULL ? deck->phrases->tree : NULL;
}

Reader piece_reader(const Seq *seq, const Piece *piece, Ticks in_file, Draw draw)
{
    Reader reader = reader_for(seq, draw);
    reader.roll = draw_share(draw);
    const Song *song = piece->playable.kind == PLAY_SONG ? (const Song *)piece : NULL;
    reader.scope.file_frame = song != NULL ? song->frame : playable_file_frame(&piece->playable, seq->frame_ticks);
    if (song != NULL && song->tempo.count > 0) {
        const TempoSpan *span = tempo_span_at(&song->tempo, in_file);
        reader.scope.beat_ticks = span->beat_ticks;
        reader.scope.bar_ticks = span->beat_ticks * span->beats_per_bar;
    }
    return reader;
}

Ticks song_time_to_play(const Seq *seq, const Song *song, Ticks length)
{
    const Piece *piece = &song->piece;
    const Draw draw = draw_with(draw_for(seq, piece->playable.named.id), history_of(seq, &piece->playable)->plays);
    Reader reader = piece_reader(seq, piece, 0, draw);
    const float pitch = value_number(piece->treatment.pitch, &reader.scope, 1) * seq->stage->buses[piece->bus].pitch;
    return playhead_reaches(&(Playhead){.speed = speed_for_pitch(pitch, seq->frame_ticks)}, length, seq->frame_ticks);
}

Harmony piece_harmony(const Piece *piece, Ticks in_file)
{
    Harmony harmony = 0;
    for (uint32_t index = 0; index < piece->harmony_count && piece->harmonies[index].position <= ticks_max(in_file, 0);
         index++) {
        harmony = piece->harmonies[index].harmony;
    }
    return harmony;
}

Reader deck_reader(const Seq *seq, const Deck *deck)
{
    Reader reader = piece_reader(seq, deck->piece, deck_spot(seq, deck).in_file, deck->draw);
    reader.age = deck_position(seq, deck) - deck->entry;
    return reader;
}

/* A free one, or else the faintest of those on their way out. */
static Deck *take_deck(Seq *seq)
{
    Deck *faintest = NULL;
    float least = 0;
    for (Deck *deck = seq->music.decks; deck < seq->music.decks + MAX_DECKS; deck++) {
        if (deck->piece == NULL) {
            return deck;
        }
        const float level = deck->leaving ? fade_level(&deck->fade, deck_clock(seq, deck)) : INFINITY;
        if (faintest == NULL || level < least) {
            faintest = deck;
            least = level;
        }
    }
    deck_free(seq, faintest, SMOOTHING_STEPS);
    return faintest;
}

static void evaluate(Seq *seq, Deck *deck, Reader *reader)
{
    deck->tone = tone_of(&deck->piece->treatment, &reader->scope);
    const Tone event = blend_update(seq, deck, reader);
    tone_stack(&deck->tone, &event);
    deck->tone.pitch *= seq->stage->buses[deck->piece->bus].pitch;
    deck->tone.pan += seq->stage->buses[deck->piece->bus].pan;
    playhead_set_speed(&deck->playhead, deck_clock(seq, deck), seq->frame_ticks,
                       speed_for_pitch(deck->tone.pitch, seq->frame_ticks));
}

Ticks cut_ramp_delay(const Seq *seq, Ticks time_to_point)
{
    return (ticks_floor(time_to_point, seq->step_ticks) - 1) * seq->step_ticks;
}

static void cut_in(Seq *seq, Deck *deck, Ticks delay)
{
    const Ticks ramp_delay = cut_ramp_delay(seq, delay);
    const Ticks frame = deck->song->frame;
    deck_fade(seq, deck, 1, ramp_delay < 0 ? delay : ramp_delay, seq->step_ticks);
    deck->fade.from = 0;
    if (ramp_delay >= 0) {
        deck->told_up_to = deck->entry - frame;
        deck->entry = ticks_max(-ticks_floor(-deck_position_after(seq, deck, ramp_delay), frame) * frame,
                                -deck->song->intro_length);
    }
}

/* A join between frames is kept, as a fraction of a position; unless that would resample a song for no other reason. */
static void start_song(Seq *seq, Deck *deck, const DeckStart *start, Ticks late_by)
{
    blend_begin(seq, deck);
    Reader reader = deck_reader(seq, deck);
    evaluate(seq, deck, &reader);
    Playhead *playhead = &deck->playhead;
    playhead->position += ticks_rounded((double)late_by * (double)playhead->speed / (double)seq->frame_ticks);
    if (playhead->speed == deck->song->frame) {
        playhead->position = ticks_nearest(playhead->position, deck->song->frame) * deck->song->frame;
    }
    if (start->cuts_in) {
        cut_in(seq, deck, start->delay);
    }
    stems_load(seq, deck);
}

static void share_fade(Seq *seq, const Deck *deck)
{
    Instance *vibe = deck_vibe(deck);
    if (vibe != NULL) {
        vibe->fade = deck->fade;
        instance_wake(seq, vibe);
    }
}

static void start_vibe(Seq *seq, Deck *deck, Ticks delay)
{
    deck->phrases = play_create(seq, &deck->piece->playable, NO_EMITTER, PLAYED_BY_MUSIC);
    if (deck->phrases != NULL) {
        deck->phrases->holder = &deck->phrases;
        Cue cue = play_cue(seq, deck->phrases);
        cue.delay = delay;
        cue.script = deck->draw;
        vibe_start(seq, &cue, (const Vibe *)deck->piece, true);
        share_fade(seq, deck);
    }
}

Deck *deck_start(Seq *seq, const Piece *piece, DeckStart start)
{
    Deck *deck = take_deck(seq);
    const Song *song = piece->playable.kind == PLAY_SONG ? (const Song *)piece : NULL;
    const Ticks clock = bus_clock(seq, piece->bus);
    const Ticks delay = -ticks_floor(-ticks_max(start.delay, 0), seq->frame_ticks) * seq->frame_ticks;
    const Cue unscripted = {0};
    *deck = (Deck){
        .piece = piece,
        .song = song,
        .draw = start.draw != 0 ? start.draw : next_draw(seq, &unscripted, &piece->playable),
        .playhead = {clock + delay, start.position, seq->frame_ticks},
        .entry = start.eased ? (song != NULL ? -song->intro_length : 0) : start.position,
        .passes = song != NULL && song->loop ? 0 : 1,
        .until = TICKS_NEVER,
        .leads_until = TICKS_NEVER,
        .told_up_to = start.position,
        .next_to_tell = -TICKS_NEVER,
        .decided_pass = -1,
        .next_pick_up = -1,
        .wake = -TICKS_NEVER,
        .fade = start.fade_in > 0 ? (Fade){0, 1, clock + ticks_max(start.delay, 0), start.fade_in, FADE_EQUAL_POWER}
                                  : fade_steady(1),
        .inputs = CHANGED_UNREAD,
        .tone = TONE_NEUTRAL,
    };
    if (song != NULL) {
        start_song(seq, deck, &start, delay - start.delay);
    } else {
        start_vibe(seq, deck, delay);
    }
    return deck;
}

Ticks deck_last_position(const Seq *seq, const Deck *deck)
{
    if (deck->fade.to > 0) {
        return deck->until;
    }
    const Ticks delay = fade_end(&deck->fade) - deck_clock(seq, deck);
    /* A cut counts from its point, which is within a step of the end of its ramp. */
    const bool is_cut = deck_position_after(seq, deck, delay + seq->step_ticks) > deck->until;
    return is_cut ? deck->until : deck_position_after(seq, deck, delay);
}

static void leave_spot(Seq *seq, const Deck *deck)
{
    const bool is_early = deck->fade.to > 0 || fade_end(&deck->fade) > deck_clock(seq, deck);
    const Ticks position = is_early ? ticks_min(deck_position(seq, deck), deck->until) : deck_last_position(seq, deck);
    History *history = history_of(seq, &deck->piece->playable);
    history->has_spot = !deck->ran_out;
    history->spot = song_spot(deck->song, deck->passes, position);
    history->left_at = deck_clock(seq, deck) + deck_time_to(seq, deck, position);
    history->left_pitch = deck->tone.pitch;
    if (deck->ran_out || spot_is_past_loop(deck->song, history->spot)) {
        interruptions_skip(seq, deck->song);
    }
}

static bool has_younger_twin(const Seq *seq, const Deck *deck)
{
    for (const Deck *other = seq->music.decks; other < seq->music.decks + MAX_DECKS; other++) {
        if (other != deck && other->piece == deck->piece && !other->ran_out) {
            return deck->ran_out;
        }
    }
    return false;
}

void deck_free(Seq *seq, Deck *deck, uint32_t steps)
{
    Music *music = &seq->music;
    if (deck->song != NULL && deck_has_begun(seq, deck, 0) && !has_younger_twin(seq, deck)) {
        leave_spot(seq, deck);
    }
    voices_release(seq, &deck->voices, steps);
    if (deck_vibe(deck) != NULL) {
        instance_wake(seq, deck_vibe(deck));
        instance_free(seq, deck_vibe(deck), steps);
    }
    if (deck->phrases != NULL) {
        deck->phrases->holder = NULL;
    }
    music->current = music->current == deck ? NULL : music->current;
    music->previous = music->previous == deck ? NULL : music->previous;
    deck->piece = NULL;
}

Deck *deck_fading(Seq *seq, const Piece *piece)
{
    for (Deck *deck = seq->music.decks; deck < seq->music.decks + MAX_DECKS && piece != NULL; deck++) {
        if (deck->piece != piece || !deck->leaving || deck->ran_out) {
            continue;
        }
        const bool silent = deck->fade.to == 0 && fade_end(&deck->fade) <= deck_clock(seq, deck);
        if (!silent && deck_position(seq, deck) < deck->until && (deck->voices != NULL || deck_vibe(deck) != NULL)) {
            return deck;
        }
        /* It was about to be freed, and must leave its place for Resume first. */
        deck_free(seq, deck, SMOOTHING_STEPS);
    }
    return NULL;
}

void deck_fade(Seq *seq, Deck *deck, float to, Ticks delay, Ticks length)
{
    const Ticks clock = deck_clock(seq, deck);
    deck->fade = (Fade){fade_level(&deck->fade, clock), to, clock + ticks_max(delay, 0), length, FADE_EQUAL_POWER};
    share_fade(seq, deck);
}

void deck_set_ending(Seq *seq, Deck *deck, int64_t passes, Ticks until)
{
    deck->passes = passes;
    deck->until = until;
    deck->wake = deck->next_to_tell = -TICKS_NEVER;
    for (Voice *voice = deck->voices; voice != NULL; voice = voice->next) {
        voice_set_ending(seq, voice, passes, until == TICKS_NEVER ? until : until - voice->offset);
    }
}

/* A song that goes on after all may have played on past its loop, or lost its shorter stems. */
static void set_passes(Seq *seq, Deck *deck, int64_t passes)
{
    const bool goes_further = deck->until != TICKS_NEVER || (passes == 0 && deck->passes > 0);
    const bool jumps = passes == 0 && spot_is_past_loop(deck->song, deck_spot(seq, deck));
    for (Voice *voice = deck->voices; voice != NULL && jumps; voice = voice->next) {
        voice_fall_silent(seq, voice, SMOOTHING_STEPS);
    }
    deck_set_ending(seq, deck, passes, TICKS_NEVER);
    if (goes_further) {
        stems_load(seq, deck);
    }
}

void deck_play_once(Seq *seq, Deck *deck, bool once)
{
    Instance *vibe = deck_vibe(deck);
    if (deck->song != NULL) {
        set_passes(seq, deck, once || !deck->song->loop ? deck_spot(seq, deck).pass + 1 : 0);
    } else if (vibe != NULL) {
        Reader reader = deck_reader(seq, deck);
        const Ticks start = ticks_max(vibe->start, deck_clock(seq, deck));
        vibe->vibe.last_start =
            once ? start + value_time(((const Vibe *)deck->piece)->length, &reader.scope, 0) : TICKS_NEVER;
        instance_wake(seq, vibe);
    }
}

Ticks deck_next_point(const Seq *seq, const Deck *deck, At at, Ticks delay)
{
    const Ticks now = deck_position(seq, deck);
    const Song *song = deck->song;
    if (song == NULL) {
        const Instance *vibe = deck_vibe(deck);
        const bool waits = at.kind == AT_END && vibe != NULL;
        return now + (waits ? ticks_max(vibe->vibe.phrase_end - deck_clock(seq, deck), 0) : 0);
    }
    const bool on_grid = at.kind == AT_BEATS || at.kind == AT_BARS;
    if (at.kind == AT_UNSET || at.kind == AT_NOW || (on_grid && song->tempo.count == 0)) {
        return now;
    }
    const Ticks end =
        song_pass_end(song, song->loop && song->next_count > 0 ? 0 : deck->passes, ticks_max(now, deck->entry));
    const Ticks from = ticks_max(deck_position_after(seq, deck, delay), deck->entry) - song->frame / 2;
    const Ticks point = at.kind == AT_END ? TICKS_NEVER : song_next_point(song, deck->passes, at, from);
    /* The song may not go on past this pass, so nothing waits for a point beyond it. */
    const bool may_end = point == TICKS_NEVER || song->next_count > 0;
    return may_end ? ticks_min(point, end) : point;
}

static bool is_over(const Seq *seq, const Deck *deck)
{
    if (!deck->leaving) {
        return false;
    }
    if (deck->stopped && bus_is_frozen(seq, deck->piece->bus)) {
        return true;
    }
    if (deck->fade.to == 0 && fade_end(&deck->fade) < deck_clock(seq, deck)) {
        return true;
    }
    if (deck->song != NULL) {
        return deck->voices == NULL && deck_position(seq, deck) >= deck->leads_until;
    }
    const Instance *vibe = deck_vibe(deck);
    return vibe == NULL || (deck->ran_out && vibe->children == NULL);
}

void deck_update(Seq *seq, Deck *deck)
{
    if (is_over(seq, deck)) {
        deck_free(seq, deck, 0);
        return;
    }
    const bool stale = ((seq->changed | CHANGED_UNREAD) & (deck->inputs | CHANGED_BUSES)) != 0;
    if (deck->song == NULL) {
        if (stale) {
            Reader reader = deck_reader(seq, deck);
            deck->tone.pitch = value_number(deck->piece->treatment.pitch, &reader.scope, 1) *
                               seq->stage->buses[deck->piece->bus].pitch;
            deck->inputs = reader.inputs;
        }
        return;
    }
    if (stale || blend_is_busy(seq, deck)) {
        Reader reader = deck_reader(seq, deck);
        evaluate(seq, deck, &reader);
        stems_update(seq, deck, &reader);
        deck->inputs = reader.inputs;
    } else {
        stems_update(seq, deck, NULL);
    }
    beats_tell(seq, deck);
}

/* A song's voices: one for each stem, and those of its intro. */
#include "seq/state.h"

enum { CHANCE_SALT = 112, REVERSE_SALT };

/* An intro of one file belongs to no stem. */
#define WHOLE_SONG MAX_STEMS

/* Stems share one speed, and music is always converted at full quality. */
static Tape music_tape(const Clip *clip)
{
    Tape tape = tape_of(clip);
    tape.pitched = false;
    return tape;
}

static Tape stem_tape(const Song *song, const Clip *clip)
{
    Tape tape = music_tape(clip);
    if (song->loop) {
        tape.loop_start = song->loop_start;
        tape.loop_end = song->loop_end;
        tape.overlap = song->overlap;
        tape.tail = song->tail;
    }
    return tape;
}

bool piece_prefetch(Seq *seq, const Piece *piece, Ticks position)
{
    if (piece == NULL || piece->playable.kind == PLAY_VIBE) {
        return piece == NULL || vibe_prefetch(seq, (const Vibe *)piece);
    }
    const Song *song = (const Song *)piece;
    bool ready = true;
    for (uint32_t index = 0; index < song->intro.count && position < 0; index++) {
        const Tape tape = music_tape(song->intro.items[index]);
        ready &= mixer_prefetch(seq->mixer, &tape, ticks_max(position + song->intro_length, 0), seq->frame_ticks);
    }
    for (uint32_t index = 0; index < song->stem_count && position > -PREFETCH_AHEAD; index++) {
        const Tape tape = stem_tape(song, song->stems[index].clip);
        ready &= mixer_prefetch(seq->mixer, &tape, ticks_max(position, 0), seq->frame_ticks);
    }
    return ready;
}

/* What a deck wants of one voice. */
typedef struct {
    const Clip *clip; /* null if it is left out */
    Tape tape;
    Ticks offset;
    uint32_t stem;
    VoiceRole role;
} Part;

static Part bounded(const Deck *deck, Part part)
{
    part.tape.from = ticks_max(deck->entry - part.offset, 0);
    part.tape.until = deck->until == TICKS_NEVER ? TICKS_NEVER : deck->until - part.offset;
    part.tape.passes = deck->passes;
    return part;
}

static Part stem_part(const Seq *seq, const Deck *deck, uint32_t index)
{
    const Song *song = deck->song;
    const Stem *stem = &song->stems[index];
    Reader reader = deck_reader(seq, deck);
    const Onset whole = onset_of(&song->piece.treatment, &reader.scope);
    const Onset own = onset_of(&stem->treatment, &reader.scope);
    const Draw draw = draw_with(deck->draw, stem->named.id);
    const bool plays = draw_share(draw_with(draw, CHANCE_SALT)) < own.chance &&
                       draw_share(draw_with(deck->draw, CHANCE_SALT)) < whole.chance;
    Part part = {plays ? stem->clip : NULL, stem_tape(song, stem->clip), 0, index, ROLE_BODY};
    part.offset = ticks_nearest(ticks_max(whole.delay + own.delay, 0), song->frame) * song->frame;
    part.tape.reverse = draw_share(draw_with(draw, REVERSE_SALT)) < own.reverse ||
                        draw_share(draw_with(deck->draw, REVERSE_SALT)) < whole.reverse;
    return bounded(deck, part);
}

static Part intro_part(const Seq *seq, const Deck *deck, uint32_t index)
{
    const Song *song = deck->song;
    const Clip *clip = song->intro.items[index];
    const uint32_t stem = song->intro.count == song->stem_count ? index : WHOLE_SONG;
    const bool plays = deck_position(seq, deck) < 0 && deck->entry < 0;
    return bounded(deck, (Part){plays ? clip : NULL, music_tape(clip), -song->intro_length, stem, ROLE_EXTRA});
}

static Part part_at(const Seq *seq, const Deck *deck, uint32_t index)
{
    const uint32_t intros = deck->song->intro.count;
    return index < intros ? intro_part(seq, deck, index) : stem_part(seq, deck, index - intros);
}

static void add_voice(Seq *seq, Deck *deck, const Part *part)
{
    Playhead playhead = deck->playhead;
    playhead.position -= part->offset;
    Voice *voice = voice_create(seq, &deck->voices, part->clip, &part->tape, deck->piece->bus, playhead, true);
    if (voice != NULL) {
        voice->deck = deck;
        voice->stem = part->stem;
        voice->role = part->role;
        voice->offset = part->offset;
    }
}

static bool has_voice(const Deck *deck, const Part *part)
{
    const Voice *voice = deck->voices;
    while (voice != NULL && (voice->stem != part->stem || voice->role != part->role)) {
        voice = voice->next;
    }
    return voice != NULL;
}

void stems_load(Seq *seq, Deck *deck)
{
    for (uint32_t index = 0; index < deck->song->intro.count + deck->song->stem_count; index++) {
        const Part part = part_at(seq, deck, index);
        if (part.clip != NULL && !has_voice(deck, &part)) {
            add_voice(seq, deck, &part);
            deck->inputs |= CHANGED_UNREAD;
        }
    }
}

static Voice *take_voice(Voice **list, const Part *part, const Song *song, const Song *was)
{
    for (; *list != NULL; list = &(*list)->next) {
        Voice *voice = *list;
        const bool whole = voice->stem == WHOLE_SONG || part->stem == WHOLE_SONG;
        const bool same =
            whole ? voice->stem == part->stem : was->stems[voice->stem].named.id == song->stems[part->stem].named.id;
        if (same && voice->role == part->role) {
            *list = voice->next;
            voice->next = NULL;
            return voice;
        }
    }
    return NULL;
}

void stems_rebind(Seq *seq, Deck *deck, const Stage *old, const Song *was, Ticks shift)
{
    Voice *spare = deck->voices;
    deck->voices = NULL;
    for (Voice *voice = spare; voice != NULL; voice = voice->next) {
        voice_rebind(seq, voice, old, deck->piece->bus, shift);
    }
    for (uint32_t index = deck->song->intro.count + deck->song->stem_count; index-- > 0;) {
        const Part part = part_at(seq, deck, index);
        Voice *voice = part.clip != NULL ? take_voice(&spare, &part, deck->song, was) : NULL;
        if (voice == NULL) {
            if (part.clip != NULL) {
                add_voice(seq, deck, &part);
            }
            continue;
        }
        const Ticks position = deck_position(seq, deck) - part.offset;
        if (!tape_same_sound(&voice->tape, &part.tape) || position != voice_position(seq, voice)) {
            voice_replace(seq, voice, part.clip, &part.tape, position);
            voice->playhead =
                (Playhead){deck->playhead.time, deck->playhead.position - part.offset, deck->playhead.speed};
        }
        voice->stem = part.stem;
        voice->offset = part.offset;
        voice->next = deck->voices;
        deck->voices = voice;
    }
    voices_release(seq, &spare, REMOVAL_STEPS);
}

static Envelope stem_envelope(const Deck *deck, const Voice *voice, const Envelope *whole, const Envelope *share)
{
    return (Envelope){.start = whole->start * blend_volume(deck, voice, share->start),
                      .end = whole->end * blend_volume(deck, voice, share->end),
                      .hold = ticks_min(whole->hold, share->hold)};
}

void stems_update(Seq *seq, Deck *deck, Reader *reader)
{
    const Ticks clock = deck_clock(seq, deck);
    Envelope whole = ENVELOPE_FULL;
    Envelope share = ENVELOPE_FULL;
    envelope_apply(&whole, &deck->fade, clock, seq->step_ticks);
    envelope_apply_pause(&whole, seq, deck->piece->bus);
    envelope_apply(&share, &deck->blend.share, clock, seq->step_ticks);
    if (reader == NULL && deck->wake >= seq->now + seq->step_ticks) {
        const bool moves = !seq->settling && ticks_min(whole.rest, share.rest) < seq->step_ticks;
        for (Voice *voice = deck->voices; voice != NULL && moves; voice = voice->next) {
            const Envelope envelope = stem_envelope(deck, voice, &whole, &share);
            voice_set_envelope(seq, voice, &envelope);
        }
        return;
    }
    deck->wake = TICKS_NEVER;
    for (Voice *voice = deck->voices; voice != NULL; voice = voice->next) {
        Sounding sounding = {reader != NULL ? deck->tone : voice->sounding.tone, PLACEMENT_FLAT,
                             stem_envelope(deck, voice, &whole, &share), blend_volume(deck, voice, share.start), false};
        if (reader != NULL && voice->stem != WHOLE_SONG) {
            const Tone own = tone_of(&deck->song->stems[voice->stem].treatment, &reader->scope);
            tone_stack(&sounding.tone, &own);
            sounding.tone.pitch = deck->tone.pitch;
        }
        deck->wake = ticks_min(deck->wake, seq->now + voice_update(seq, voice, &sounding));
    }
    voices_sweep(seq, &deck->voices);
}

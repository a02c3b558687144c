/* Moves sounds to notes of the harmony. */
#include "seq/state.h"

#include <math.h>

enum { NOTE_SALT = 96 };

#define OCTAVE 12

void tune_begin(Seq *seq, Instance *instance)
{
    const Sound *sound = (const Sound *)instance->playable;
    SoundState *state = &instance->sound;
    state->tuned = sound->tune != TUNE_NO;
    state->harmony = seq->music.harmony;
    state->note = fade_steady(NAN);
    if (sound->tune == TUNE_SHUFFLE && instance->voices != NULL && !instance->heritage.scripted) {
        History *history = history_of(seq, instance->playable);
        if (history->tuned_to != state->harmony) {
            /* A multiple of every size that a harmony can have, so that the new one begins a round. */
            const uint64_t whole_rounds = 27720;
            history->side_turn += whole_rounds - history->side_turn % whole_rounds;
            history->tuned_to = state->harmony;
        }
        state->note_turn = history->side_turn++;
    }
}

static float nearest_of_class(float note, int32_t pitch_class)
{
    return (float)pitch_class + OCTAVE * roundf((note - (float)pitch_class) / OCTAVE);
}

static float chosen_note(const Seq *seq, const Instance *instance, float wanted)
{
    const Sound *sound = (const Sound *)instance->playable;
    const Harmony harmony = instance->sound.harmony;
    const uint32_t count = (uint32_t)__builtin_popcount(harmony);
    uint32_t degree = draw_below(draw_with(instance->draw, NOTE_SALT), count);
    if (sound->tune == TUNE_SHUFFLE && !instance->heritage.scripted) {
        const Draw draw = draw_with(draw_for(seq, sound->playable.named.id), NOTE_SALT);
        degree = selection_at(ORDER_SHUFFLE, draw, instance->sound.note_turn, count);
    }
    float best = INFINITY;
    for (int32_t pitch_class = 0; pitch_class < OCTAVE; pitch_class++) {
        if (((harmony >> (uint32_t)pitch_class) & 1U) == 0) {
            continue;
        }
        const float note = nearest_of_class(wanted, pitch_class);
        if (sound->tune == TUNE_NEAREST ? fabsf(note - wanted) < fabsf(best - wanted) : degree-- == 0) {
            best = note;
        }
    }
    return best;
}

/* Of the buses that it shares with the music, whose pitch it takes with the music's and must not take twice. */
static float shared_pitch(const Seq *seq, BusIndex bus)
{
    while (!bus_is_within(seq->bank, seq->music.bus, bus)) {
        bus = seq->bank->buses[bus].parent;
    }
    return seq->stage->buses[bus].pitch;
}

static void head_for_note(const Seq *seq, Instance *instance, float note)
{
    Fade *glide = &instance->sound.note;
    if (!instance->voices->announced || !isfinite(glide->to)) {
        *glide = fade_steady(note);
    } else if (note != glide->to) {
        Reader reader = instance_reader(seq, instance);
        fade_retarget(glide, bus_clock(seq, instance->bus), note,
                      value_time(((const Sound *)instance->playable)->glide, &reader.scope, 0));
    }
}

/* The note is chosen as if the music were at its own pitch, and then moves with it, so a drift never changes the note.
 */
float tune_pitch(Seq *seq, Instance *instance, float pitch, Ticks *rest)
{
    const Sound *sound = (const Sound *)instance->playable;
    SoundState *state = &instance->sound;
    const Ticks clock = bus_clock(seq, instance->bus);
    if ((sound->loop || clock <= instance->start) && state->harmony != seq->music.harmony) {
        state->harmony = seq->music.harmony;
        state->noted_at = 0;
    }
    if (state->harmony == 0) {
        return pitch;
    }
    const float own_pitch = pitch / shared_pitch(seq, instance->bus);
    if (own_pitch != state->noted_at || state->noted_at == 0) {
        state->noted_at = own_pitch;
        head_for_note(seq, instance, chosen_note(seq, instance, sound->root + OCTAVE * log2f(own_pitch)));
    }
    *rest = fade_end(&state->note) > clock ? 0 : *rest;
    const float music_pitch = seq->music.pitch * seq->stage->buses[seq->music.bus].pitch;
    return exp2f((fade_level(&state->note, clock) - sound->root) / OCTAVE) * music_pitch;
}

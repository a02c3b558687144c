/* Performs music. */
#include "piece.h"

#include "loudness.h"
#include "notation.h"

enum { MAX_STROKES = 1024, DRUM_TAKES = 3 };

static double seconds_at(const Piece *piece, double beat)
{
    return (beat + piece->pickup_beats) * 60 / piece->tempo;
}

/* A player leans on the beat, and never strikes twice alike. Timing stays exact, for the sake of joins. */
static double touch(const Stroke *stroke, Dice *dice)
{
    const bool on_beat = fabs(remainder(stroke->beat, 1)) < 1e-6;
    return stroke->gain * (on_beat ? 1 : 0.82) * dice_between(dice, 0.85, 1);
}

static void play_notes(const Piece *piece, const Part *part, const Stroke *strokes, size_t count, Clip *clip)
{
    Dice dice = dice_named(part->notes);
    for (const Stroke *stroke = strokes; stroke < strokes + count; stroke++) {
        const Note note = {.start = seconds_at(piece, stroke->beat),
                           .length = stroke->beats * 0.92 * 60 / piece->tempo,
                           .pitch = stroke->pitch + 12 * part->octaves,
                           .gain = touch(stroke, &dice),
                           .pan = part->pan};
        instrument_play(part->instrument, note, clip, &dice);
    }
}

static void play_drum(const Piece *piece, const Part *part, const Stroke *strokes, size_t count, Clip *clip)
{
    Dice dice = dice_named(part->notes);
    for (size_t take = 0; take < DRUM_TAKES; take++) {
        Clip hit = clip_new(2.5, clip->rate);
        gestures_play(part->drum, exp2(part->shift / 12.0), &hit, &dice);
        for (size_t i = take; i < count; i += DRUM_TAKES) {
            const double gain = touch(&strokes[i], &dice);
            const Frame pan = pan_gains(part->pan);
            clip_mix(clip, &hit, seconds_at(piece, strokes[i].beat), (Frame){{gain * pan.side[0], gain * pan.side[1]}});
        }
        clip_free(&hit);
    }
}

static void add_part(const Piece *piece, const Part *part, Clip *mix)
{
    const Passage passage = {.notes = part->notes,
                             .chords = piece->chords,
                             .lowest = part->lowest,
                             .shift = part->shift,
                             .beats_per_bar = piece->beats_per_bar,
                             .first_beat = part->from_beat,
                             .last_beat = piece->bars * piece->beats_per_bar};
    Stroke strokes[MAX_STROKES];
    const size_t count = notation_read(&passage, strokes, MAX_STROKES);
    Clip clip = clip_new(clip_seconds(mix), mix->rate);
    (part->drum ? play_drum : play_notes)(piece, part, strokes, count, &clip);
    const double gain = db_to_gain(part->db - 24 - loudness_lufs(&clip));
    clip_mix(mix, &clip, 0, (Frame){{gain, gain}});
    clip_free(&clip);
}

Clip piece_perform(const Piece *piece, const Part *parts)
{
    const double end = seconds_at(piece, piece->bars * piece->beats_per_bar);
    Clip mix = clip_new(end + piece->tail, piece->rate ? piece->rate : FULL_RATE);
    for (int i = 0; i < MAX_PARTS && parts[i].notes; i++) {
        add_part(piece, &parts[i], &mix);
    }
    room_apply(&mix, piece->room);
    if (piece->low_pass > 0) {
        clip_low_pass(&mix, piece->low_pass);
    }
    clip_high_pass(&mix, 28);
    clip_fade(&mix, 0, fmax(piece->tail * 0.6, 0.02));
    if (piece->loop) {
        clip_fold(&mix, end);
    }
    return mix;
}

/* A reverb: all-pass diffusers into a feedback delay network. Nothing is modulated, so pitches stay exact. */
#include "room.h"

#include "dsp.h"

#include <stdlib.h>

enum { DIFFUSERS = 4, LINES = 12 };

static const double diffuser_ms[DIFFUSERS] = {3.7, 5.9, 9.7, 14.9};
static const double line_ms[LINES] = {29.3, 34.7, 38.9, 43.1, 47.9, 53.3, 59.9, 66.1, 73.7, 81.1, 89.3, 97.7};

typedef struct {
    double *samples;
    size_t length, at;
    double feedback, dulled;
} Delay;

static Delay delay_new(const Clip *clip, double ms, double decay)
{
    const size_t length = clip_frames(clip, ms / 1000) | 1U;
    return (Delay){
        .samples = allocate(length, sizeof(double)), .length = length, .feedback = db_to_gain(-0.06 * ms / decay)};
}

static void delay_push(Delay *delay, double sample)
{
    delay->samples[delay->at] = sample;
    delay->at = delay->at + 1 < delay->length ? delay->at + 1 : 0;
}

static double diffuse(Delay *diffusers, double sample)
{
    for (int i = 0; i < DIFFUSERS; i++) {
        const double delayed = diffusers[i].samples[diffusers[i].at];
        const double fed = sample + 0.65 * delayed;
        delay_push(&diffusers[i], fed);
        sample = delayed - 0.65 * fed;
    }
    return sample;
}

/* Each line feeds the next through a Householder reflection, which mixes them all and loses no energy. */
static Frame circulate(Delay *lines, double input, double brightness)
{
    Frame out = {{0, 0}};
    double sum = 0;
    for (int i = 0; i < LINES; i++) {
        Delay *line = &lines[i];
        line->dulled += brightness * (line->samples[line->at] * line->feedback - line->dulled);
        sum += line->dulled;
        out.side[i % 2] += i % 4 < 2 ? line->dulled : -line->dulled;
    }
    for (int i = 0; i < LINES; i++) {
        delay_push(&lines[(i + 5) % LINES], lines[i].dulled - sum * 2 / LINES + (i % 3 ? input : -input));
    }
    return out;
}

void room_apply(Clip *clip, Room room)
{
    if (room.wet <= 0) {
        return;
    }
    Delay delays[DIFFUSERS + LINES];
    for (int i = 0; i < DIFFUSERS + LINES; i++) {
        delays[i] = delay_new(clip, i < DIFFUSERS ? diffuser_ms[i] : line_ms[i - DIFFUSERS], room.decay);
    }
    Filter mud = {0};
    filter_tune(&mud, 180, 0.6, clip->rate);
    const double brightness = 1 - exp(-TURN * 7000 / clip->rate);
    const double wet = room.wet * 0.4 / sqrt(room.decay);

    for (size_t i = 0; i < clip->length; i++) {
        double *sides = clip->frames[i].side;
        const double input = diffuse(delays, filter_run(&mud, (sides[0] + sides[1]) / 2).high);
        const Frame echoes = circulate(delays + DIFFUSERS, input, brightness);
        for (int side = 0; side < 2; side++) {
            sides[side] = sides[side] * (1 - room.wet) + echoes.side[side] * wet;
        }
    }
    for (int i = 0; i < DIFFUSERS + LINES; i++) {
        free(delays[i].samples);
    }
}

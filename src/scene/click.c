/* Finds two faults in a wave: a jump with nothing like it nearby, and sound that stops dead. */
#include "scene/click.h"

#include <math.h>

#define SMALLEST_CLICK 0.01F
#define CONTEXT_MS     40U
/* How much sharper than its surroundings a jump must be, and how many like it they may hold: a drop-out has two edges.
 */
#define PROMINENCE  2.5F
#define MOST_RIVALS 1U
/* How far a cut falls. */
#define CUT_DEPTH 20.0F

typedef struct {
    const History *history;
    unsigned side;
} Wave;

static float sample(Wave wave, uint64_t frame)
{
    return history_at(wave.history, wave.side, frame);
}

static float slope(Wave wave, uint64_t frame)
{
    return sample(wave, frame) - sample(wave, frame - 1);
}

/* The third difference, which tones and their harmonics hardly reach. */
static float sharpness(Wave wave, uint64_t frame)
{
    return fabsf(slope(wave, frame + 1) - 2 * slope(wave, frame) + slope(wave, frame - 1));
}

static uint32_t frames_in(Wave wave, uint32_t milliseconds)
{
    return wave.history->rate * milliseconds / 1000;
}

/* How far the slope here lies outside those on either side of it. A corner, where a note begins, gives 0. */
static float jump_size(Wave wave, uint64_t frame)
{
    const float here = slope(wave, frame);
    const float over_earlier = here - slope(wave, frame - 2);
    const float over_later = here - slope(wave, frame + 2);
    if (over_earlier * over_later <= 0) {
        return 0;
    }
    return fabsf(over_earlier) < fabsf(over_later) ? fabsf(over_earlier) : fabsf(over_later);
}

/* Looks outwards, so that noise is dismissed within a few frames. */
static bool stands_alone(Wave wave, uint64_t frame)
{
    const float rival = sharpness(wave, frame) / PROMINENCE;
    unsigned rivals = 0;
    for (uint32_t distance = CLICK_SMEAR / 2; distance < frames_in(wave, CONTEXT_MS); distance++) {
        const unsigned found = (unsigned)(sharpness(wave, frame - distance) >= rival) +
                               (unsigned)(sharpness(wave, frame + distance) >= rival);
        rivals += found;
        if (rivals > MOST_RIVALS) {
            return false;
        }
        distance += found ? CLICK_SMEAR / 2 : 0;
    }
    return true;
}

/* A knock or a drip swings to and fro for a while, where a jump is over at once. */
static bool rings_on(Wave wave, uint64_t frame, float jump)
{
    float before = 0;
    float after = 0;
    for (uint32_t distance = 4; distance <= 2 * CLICK_SMEAR; distance++) {
        before = fmaxf(before, jump_size(wave, frame - distance));
        after = fmaxf(after, jump_size(wave, frame + distance));
    }
    return after * PROMINENCE > jump && after > 1.5F * before;
}

static float steepest(Wave wave, uint64_t first, uint32_t count)
{
    float most = 0;
    for (uint32_t i = 0; i < count; i++) {
        most = fmaxf(most, fabsf(slope(wave, first + i)));
    }
    return most;
}

/* An attack is a change that the sound keeps up: it goes on moving about as fast, where before it did not. */
static bool is_attack(Wave wave, uint64_t frame)
{
    const uint32_t span = frames_in(wave, 1);
    const float after = steepest(wave, frame + CLICK_SMEAR / 2, span);
    return after > 1.5F * steepest(wave, frame - CLICK_SMEAR / 2 - span, span) &&
           2 * after > fabsf(slope(wave, frame)) && 2 * steepest(wave, frame + CLICK_SMEAR / 2 + span, span) > after;
}

static float rms(Wave wave, uint64_t first, uint32_t count)
{
    float sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += sample(wave, first + i) * sample(wave, first + i);
    }
    return sqrtf(sum / (float)count);
}

/* The level that was cut off here, or 0. A fade, however short, is already lower at its end than just before. */
static float cut_size(Wave wave, uint64_t frame)
{
    const float last = fabsf(sample(wave, frame - 1));
    if (last < SMALLEST_CLICK) {
        return 0;
    }
    for (uint32_t distance = CLICK_SMEAR; distance < frames_in(wave, CONTEXT_MS); distance++) {
        if (fabsf(sample(wave, frame + distance)) * CUT_DEPTH > last) {
            return 0;
        }
    }
    const uint32_t ending = frames_in(wave, 1) / 2;
    const uint32_t body = frames_in(wave, 5);
    const float level = rms(wave, frame - ending, ending);
    const float earlier = rms(wave, frame - ending - body, body);
    /* A tick that is over in a millisecond was never a level. */
    return level > 0.7F * earlier && earlier > level / 2 && earlier > SMALLEST_CLICK ? level : 0;
}

uint32_t click_reach(uint32_t rate)
{
    return rate * CONTEXT_MS / 1000 + CLICK_SMEAR;
}

Click click_at(const History *history, unsigned side, uint64_t frame)
{
    const Wave wave = {history, side};
    /* Whatever the output starts with is an attack. */
    if (frame < CLICK_SMEAR) {
        return (Click){0};
    }
    const float jump = jump_size(wave, frame);
    if (jump > SMALLEST_CLICK && stands_alone(wave, frame) && !rings_on(wave, frame, jump) && !is_attack(wave, frame)) {
        return (Click){frame, jump, sharpness(wave, frame), false};
    }
    return (Click){frame, cut_size(wave, frame), 0, true};
}

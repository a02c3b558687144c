/* Plays gestures. */
#include "gesture.h"

enum { MODES = 7 };

static const double metal_ratios[MODES] = {1, 1.59, 2.31, 3.37, 4.83, 7.11, 10.3};

typedef struct {
    double phase, hz, gain;
} Mode;

typedef struct {
    const Gesture *gesture;
    int rate;
    Dice dice;
    Filter filter, roof;
    double phase, burst;
    Mode modes[MODES];
} Player;

static bool happens(Player *player)
{
    return dice_between(&player->dice, 0, player->rate) < player->gesture->density;
}

static double next_noise(Player *player, double hz, double gain)
{
    filter_tune(&player->filter, hz, or_default(player->gesture->q, 0.7), player->rate);
    filter_tune(&player->roof, hz * 3, 0.6, player->rate);
    return filter_run(&player->roof, filter_run(&player->filter, gain * dice_noise(&player->dice)).band).low;
}

static double next_crackle(Player *player, double hz)
{
    player->burst *= 1 - 500.0 / player->rate;
    if (happens(player)) {
        player->burst = pow(dice_between(&player->dice, 0.4, 1), 2);
    }
    return next_noise(player, hz, player->burst);
}

static double next_bubbles(Player *player, double hz)
{
    if (happens(player)) {
        Mode *quietest = player->modes;
        for (int i = 1; i < MODES; i++) {
            quietest = player->modes[i].gain < quietest->gain ? &player->modes[i] : quietest;
        }
        quietest->phase = 0;
        quietest->hz = hz * exp2(dice_noise(&player->dice));
        quietest->gain = pow(dice_between(&player->dice, 0.3, 1), 2);
    }
    double sum = 0;
    for (Mode *bubble = player->modes; bubble < player->modes + MODES; bubble++) {
        if (bubble->gain < 1e-4) {
            continue;
        }
        sum += bubble->gain * oscillate(SHAPE_SINE, &bubble->phase, bubble->hz / player->rate);
        bubble->gain *= 1 - bubble->hz * 0.12 / player->rate;
        bubble->hz *= 1 + bubble->hz * 0.01 / player->rate;
    }
    return sum;
}

static double next_metal(Player *player, double hz, double progress)
{
    double sum = 0;
    for (int i = 0; i < MODES && hz * metal_ratios[i] < player->rate * 0.42; i++) {
        const double step = hz * metal_ratios[i] / player->rate;
        sum += oscillate(SHAPE_SINE, &player->modes[i].phase, step) * exp(-progress * i * 1.5) / (2 + i);
    }
    return sum;
}

static double next_sample(Player *player, double hz, double progress)
{
    switch (player->gesture->source) {
    case TONE:
        return oscillate(SHAPE_SINE, &player->phase, hz / player->rate);
    case BUZZ:
        filter_tune(&player->filter, hz * or_default(player->gesture->q, 8), 1, player->rate);
        return filter_run(&player->filter, oscillate(SHAPE_SAW, &player->phase, hz / player->rate)).low;
    case CRACKLE:
        return next_crackle(player, hz);
    case BUBBLES:
        return next_bubbles(player, hz);
    case METAL:
        return next_metal(player, hz, progress);
    default:
        return next_noise(player, hz, 1);
    }
}

static double envelope(const Gesture *gesture, double time)
{
    if (gesture->length <= 0) {
        return 1;
    }
    const double attack = or_default(gesture->attack, 0.001);
    return time < attack ? ease(time / attack) : pow(1 - (time - attack) / (gesture->length - attack), 3);
}

/* Whole turns of three slow waves, so that it ends where it began. */
static double wander(double progress, double offset)
{
    return 0.55 * sin(TURN * (progress + offset)) + 0.3 * sin(TURN * (2 * progress + 5 * offset)) +
           0.15 * sin(TURN * (5 * progress + 11 * offset));
}

/* A steady gesture runs twice on the same dice, and in whole cycles: the second pass starts as it will end. */
static void play_side(const Gesture *gesture, double tuning, Clip *clip, int side, Dice dice, double gust_offset)
{
    const bool steady = gesture->length <= 0;
    const double seconds = clip_seconds(clip);
    const double hz = steady ? round(gesture->hz * tuning * seconds) / seconds : gesture->hz * tuning;
    const double flutter_hz = steady ? round(gesture->flutter_hz * seconds) / seconds : gesture->flutter_hz;
    const double octaves = log2(or_default(gesture->to_hz, gesture->hz) / gesture->hz);
    Player player = {.gesture = gesture, .rate = clip->rate};

    for (int pass = 0; pass < (steady ? 2 : 1); pass++) {
        player.dice = dice;
        for (size_t i = 0; i < clip->length; i++) {
            const double time = (double)i / clip->rate;
            const double progress = time / seconds;
            const double swing = cos(TURN * flutter_hz * time);
            const double gust = gesture->gust > 0 ? gesture->gust * wander(progress, gust_offset) : 0;
            const double bend = exp2(octaves * (1 - pow(1 - progress, 3)) + gust * 0.7) * (1 + gesture->warble * swing);
            const double gain =
                envelope(gesture, time) * pow(1 - gesture->flutter * (1 + swing) / 2, 2) * exp2(gust * 1.5);
            clip->frames[i].side[side] = gain * next_sample(&player, hz * bend, progress);
        }
    }
}

static double root_mean_square(const Clip *clip)
{
    double sum = 0;
    for (size_t i = 0; i < clip->length; i++) {
        sum += pow(clip->frames[i].side[0], 2) + pow(clip->frames[i].side[1], 2);
    }
    return sqrt(sum / (2 * (double)clip->length));
}

/* The sides roll different dice, so noise is wide and tones are central. */
static void play_once(const Gesture *gesture, double at, double tuning, Clip *clip, Dice *dice)
{
    Clip sound = clip_new(or_default(gesture->length, clip_seconds(clip)), clip->rate);
    const double gust_offset = dice_between(dice, 0, 1);
    for (int side = 0; side < 2; side++) {
        const Dice own = {(uint64_t)dice_between(dice, 0, 1e15)};
        play_side(gesture, tuning, &sound, side, own, gust_offset);
    }
    const double gain = 0.1 * db_to_gain(gesture->db) / fmax(root_mean_square(&sound), 1e-9);
    clip_mix(clip, &sound, at, (Frame){{gain, gain}});
    clip_free(&sound);
}

void gestures_play(const Gesture *gestures, double tuning, Clip *clip, Dice *dice)
{
    for (int i = 0; i < MAX_GESTURES && gestures[i].source != NO_SOURCE; i++) {
        for (int repeat = 0; repeat == 0 || repeat < gestures[i].times; repeat++) {
            play_once(&gestures[i], gestures[i].at + repeat * gestures[i].every, tuning, clip, dice);
        }
    }
}

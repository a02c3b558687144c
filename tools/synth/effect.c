/* Turns a recipe for a sound effect into its files. */
#include "effect.h"

#include "loudness.h"
#include "save.h"

#include <stdio.h>

enum { FILTER_TAIL_SECONDS = 1 };

static const Gesture switch_clunk[MAX_GESTURES] = {
    {.source = METAL, .db = -6, .hz = 420, .length = 0.18},
    {.source = NOISE, .db = -8, .hz = 6000, .length = 0.12},
};

typedef struct {
    const char *folder;
    const Effect *effect;
    bool mono;
    int take; /* 0 if there is only one */
} Version;

static void save_stage(const Version *version, const char *stage, Clip clip)
{
    const Effect *effect = version->effect;
    const char *space = version->mono ? "_3d" : "_2d";
    char take[16] = "";
    if (version->take > 0) {
        (void)snprintf(take, sizeof take, "_%d", version->take);
    }
    char name[LONGEST_PATH];
    (void)snprintf(name, sizeof name, "%s%s%s%s%s", effect->name, effect->layout == BOTH ? space : "", stage, take,
                   effect->ending ? effect->ending : ".ogg");
    save_as_is(version->folder, name, clip, FIDELITY_NOISE);
}

static Frame read_loop(const Clip *loop, double position)
{
    const double wrapped = position - floor(position / (double)loop->length) * (double)loop->length;
    const Frame *before = &loop->frames[(size_t)wrapped % loop->length];
    const Frame *after = &loop->frames[((size_t)wrapped + 1) % loop->length];
    const double share = wrapped - floor(wrapped);
    return (Frame){{before->side[0] + share * (after->side[0] - before->side[0]),
                    before->side[1] + share * (after->side[1] - before->side[1])}};
}

/* Plays the loop ever slower, away from its seam. A start is that backwards, so it runs straight into the loop. */
static Clip wind(const Clip *loop, bool starting, double lufs)
{
    Clip clip = clip_new(starting ? 0.4 : 0.7, loop->rate);
    double position = starting ? -1 : 0;
    for (size_t i = 0; i < clip.length; i++) {
        const double slowed = ease((double)i / (double)clip.length);
        clip_add(&clip, starting ? clip.length - 1 - i : i, 1 - slowed, read_loop(loop, position));
        position += (starting ? -1 : 1) * (1 - 0.6 * slowed);
    }
    Clip clunk = clip_new(0.2, loop->rate);
    Dice dice = dice_named("clunk");
    gestures_play(switch_clunk, starting ? 1 : 0.8, &clunk, &dice);
    const double gain = loudness_gain(&clunk, lufs - 7);
    clip_mix(&clip, &clunk, 0, (Frame){{gain, gain}});
    clip_free(&clunk);
    clip_fade(&clip, starting ? 0 : 0.005, 0);
    if (loop->mono) {
        clip_make_mono(&clip);
    }
    return clip;
}

static Clip perform(const Effect *effect, int take)
{
    static const double take_semitones[] = {0, 0, 1.3, -1.1, 2.2};
    Dice dice = dice_named(effect->name);
    dice.state += (uint64_t)take;
    Clip dry = clip_new(effect->seconds, FULL_RATE);
    gestures_play(effect->gestures, exp2(take_semitones[(size_t)take % COUNT_OF(take_semitones)] / 12), &dry, &dice);

    Clip clip = clip_new(effect->seconds + (effect->form == ONCE ? 0 : FILTER_TAIL_SECONDS), FULL_RATE);
    clip_mix(&clip, &dry, 0, (Frame){{1, 1}});
    clip_free(&dry);
    room_apply(&clip, effect->room);
    clip_high_pass(&clip, 25);
    if (effect->form == ONCE) {
        clip_fade(&clip, 0, effect->seconds / 5);
    } else {
        clip_fold(&clip, effect->seconds);
    }
    return clip;
}

static void save_version(const Version *version)
{
    const Effect *effect = version->effect;
    Clip clip = perform(effect, version->take);
    if (version->mono) {
        clip_make_mono(&clip);
    }
    clip_scale(&clip, db_to_gain(effect->lufs - loudness_lufs(&clip)));
    clip_round_peaks(&clip);
    if (effect->form == MACHINE) {
        save_stage(version, "_start", wind(&clip, true, effect->lufs));
        save_stage(version, "_end", wind(&clip, false, effect->lufs));
    }
    save_stage(version, effect->form == MACHINE ? "_loop" : "", clip);
}

void effects_save(const char *folder, const Effect *effects, size_t count)
{
    for (const Effect *effect = effects; effect < effects + count; effect++) {
        for (int take = effect->takes > 0; take <= effect->takes; take++) {
            if (effect->layout != STEREO) {
                save_version(&(Version){folder, effect, true, take});
            }
            if (effect->layout != MONO) {
                save_version(&(Version){folder, effect, false, take});
            }
        }
    }
}

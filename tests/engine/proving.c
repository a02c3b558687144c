/* Plays scenes on known files, with and without reloads. */
#include "proving.h"

#include <math.h>
#include <string.h>

#define ODD_BLOCK 333
/* A parameter that is on its way is worked out from a new starting point. */
#define ROUNDING 1e-7F

static const char bystanders[] = "Parameters { bystander { Default = no } }\n"
                                 "Buses { aside { }; below_aside { Parent = aside } }\n"
                                 "Sounds { unplayed { Files = tick.wav; Bus = below_aside } }\n"
                                 "Mixes { unheard { When = bystander; aside { Volume = 50% } } }\n"
                                 "Rules { idle { When = bystander; Sound = unplayed } }\n";

void write_palette(void)
{
    write_tone("a.wav", 400, 1);
    write_tone("b.wav", 1000, 1);
    write_tone("c.wav", 2000, 1);
    write_tone("d.wav", 3000, 1);
    write_tone("blip.wav", 5000, 0.1);
    write_constant("half.wav", 0.5F, 1);
    write_impulse("tick.wav", 0, 0.5F, 100, RATE);
    write_counter("count.wav", RATE);
    const Audio mono = audio_sine(1000, 0.2F, RATE, 1, RATE);
    const Audio wide = audio_sine(400, 0.2F, RATE, 2, RATE);
    for (size_t frame = 0; frame < RATE; frame++) {
        wide.samples[2 * frame + 1] = mono.samples[frame];
    }
    write_audio("mono.wav", mono);
    write_audio("wide.wav", wide);
}

static const char *with_reloads(const char *scene)
{
    const char *result = "";
    size_t count = 0;
    for (const char *end = strchr(scene, '\n'); end != NULL; end = strchr(scene, '\n')) {
        const char *file = count++ % 3 == 2 ? "game.segue" : "renumbered.segue";
        result = format_text("%s%.*s\nreload %s\n", result, (int)(end - scene), scene, file);
        scene = end + 1;
    }
    return format_text("%s%s", result, scene);
}

static void assert_same_samples(Audio plain, Audio reloaded)
{
    ck_assert_uint_eq(plain.frames, reloaded.frames);
    for (size_t sample = 0; sample < 2 * plain.frames; sample++) {
        if (!(fabsf(plain.samples[sample] - reloaded.samples[sample]) <= ROUNDING)) {
            ck_abort_msg("reloads change the samples from %.4f s, by up to %g", (double)sample / (2 * RATE),
                         audio_largest_difference(plain, reloaded));
        }
    }
}

const Heard *prove(const char *config, const char *scene)
{
    write_palette();
    const Heard *plain = hear(config, scene);
    write_text("renumbered.segue", format_text("%s%s", bystanders, config));
    const Heard *reloaded = hear_with(NULL, with_reloads(scene), (HearOptions){.block = ODD_BLOCK});
    assert_same_samples(plain->audio, reloaded->audio);
    ck_assert_uint_eq(count_notices(reloaded, SEGUE_NOTICE_ENDED, NULL),
                      count_notices(plain, SEGUE_NOTICE_ENDED, NULL));
    ck_assert_uint_eq(count_notices(reloaded, SEGUE_NOTICE_CAPTION, NULL),
                      count_notices(plain, SEGUE_NOTICE_CAPTION, NULL));
    return plain;
}

const Heard *hear_edit(const char *config, const char *edited, const char *scene)
{
    write_palette();
    write_text("edited.segue", edited);
    return hear(config, scene);
}

static void note_hold(void *user, const segue_hold *hold)
{
    double *longest = user;
    *longest = fmax(*longest, hold->seconds);
}

double longest_hold(segue *engine)
{
    double longest = 0;
    assert_ok(segue_each_hold(engine, note_hold, &longest));
    return longest;
}

double level_at(Audio audio, double seconds)
{
    return audio_at(audio, AT(seconds), 0);
}

double step_between(Audio audio, double from, double to)
{
    return audio_largest_step(audio_part(audio, AT(from), AT(to) - AT(from)));
}

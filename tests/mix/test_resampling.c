/* How clean a tape is at another rate or pitch. Each tone loops, so that its seams are measured too. */
#include "rig.h"

#include "asset/pages.h"
#include "base/number.h"

#include <math.h>

#define AMPLITUDE 0.5F
#define STEPS     100

/* A tenth of a second holds whole cycles of any multiple of 10 Hz. */
static VoiceStart retuned_tone(Rig *rig, double hertz, uint32_t rate, double pitch, bool pitched)
{
    Tape tape = tape_looping(rig_audio(rig, audio_sine(hertz, AMPLITUDE, rate / 10, 1, rate)));
    tape.pitched = pitched;
    VoiceStart start = plain_voice(rig, tape);
    start.speed = (Ticks)llround((double)start.speed * pitch);
    start.position = tape.loop_end;
    return start;
}

static double pitch_of(const Rig *rig, const VoiceStart *start)
{
    return (double)start->speed / (double)ticks_per_frame(rig->spec.rate);
}

static const uint32_t rate_pairs[][2] = {{44100, 48000}, {48000, 44100}, {22050, 48000}, {32000, 44100},
                                         {96000, 48000}, {44100, 96000}, {8000, 48000},  {192000, 44100},
                                         {48000, 22050}, {192000, 8000}, {47990, 48000}, {88200, 48000}};

START_TEST(music_converts_between_rates_cleanly_with_no_delay)
{
    uint32_t rate = rate_pairs[_i][0];
    Rig rig = rig_open((RigSpec){.rate = rate_pairs[_i][1]});
    double highest = fmin(16000, 0.37 * fmin(rate, rig.spec.rate));
    for (int part = 1; part <= 4; part++) {
        double hertz = 10 * floor(highest * part / 40);
        VoiceStart start = retuned_tone(&rig, hertz, rate, 1, false);
        Audio heard = rig_play(&rig, start, STEPS);
        Audio ideal = audio_sine(hertz, AMPLITUDE, heard.frames, 2, heard.rate);
        if (TICKS_PER_SECOND % rate == 0) {
            ck_assert_double_lt(audio_largest_difference(heard, ideal), 2e-4);
        }
        double sinad =
            audio_sinad(heard, 0, hertz * (double)start.speed * heard.rate / (double)frames_of(start.tape.asset, rate));
        ck_assert_msg(sinad > 85, "%g Hz has a SINAD of %g dB", hertz, sinad);
    }
    rig_close(&rig);
}

START_TEST(music_at_another_speed_is_still_clean)
{
    Rig rig = rig_open((RigSpec){0});
    VoiceStart start = retuned_tone(&rig, 2000, 44100, 0.25 * pow(2, _i * 0.5), false);
    ck_assert_double_gt(audio_sinad(rig_play(&rig, start, STEPS), 0, 2000 * pitch_of(&rig, &start)), 85);
    rig_close(&rig);
}

START_TEST(music_from_44100_keeps_its_top_and_gains_nothing_audible)
{
    static const double tones[] = {17000, 18000, 19000, 20000, 21000};
    static const double least_levels[] = {-0.01, -0.01, -0.1, -1, -3};
    Rig rig = rig_open((RigSpec){0});
    Audio heard = rig_play(&rig, retuned_tone(&rig, tones[_i], 44100, 1, false), 75);
    double level = audio_tone_level(heard, 0, tones[_i]);
    ck_assert_double_gt(decibels(level / AMPLITUDE), least_levels[_i]);
    /* The first image lies above 20 kHz, where it is or folded. These are the next two. */
    ck_assert_double_lt(decibels(audio_tone_level(heard, 0, tones[_i] - 3900) / AMPLITUDE), -85);
    ck_assert_double_lt(decibels(audio_tone_level(heard, 0, 2 * 44100 - tones[_i] - RATE) / AMPLITUDE), -85);
    rig_close(&rig);
}

START_TEST(music_from_44100_stays_clean_from_page_to_page)
{
    const char *path = _i % 2 ? "tone.flac" : "tone.wav";
    write_audio(path, audio_sine(15000, AMPLITUDE, 3 * (size_t)PAGE_FRAMES, 1 + (uint32_t)_i / 2, 44100));
    Rig rig = rig_open((RigSpec){0});
    Tape tape = tape_once(rig_asset(&rig, path));
    tape.pitched = false;
    Audio heard = rig_play(&rig, plain_voice(&rig, tape), 3 * PAGE_FRAMES / STEP_FRAMES);
    Audio ideal = audio_sine(15000, AMPLITUDE, heard.frames, 2, RATE);
    size_t rest = heard.frames - STEP_FRAMES;
    ck_assert_double_lt(
        audio_largest_difference(audio_part(heard, STEP_FRAMES, rest), audio_part(ideal, STEP_FRAMES, rest)), 1e-4);
    rig_close(&rig);
}

/* Voices with one phase and speed share their weights, and in stereo their conversion if they go to one place. So these
 * differ in each of those or in none, and in more ways than there are conversions. */
START_TEST(music_sounds_the_same_in_any_company)
{
    Rig rig = rig_open((RigSpec){0});
    BusControls halved = open_bus();
    halved.gain = 0.5F;
    mixer_set_bus(rig.mixer, STEMS, &halved);
    VoiceStart starts[48];
    Audio sum = audio_silence((size_t)10 * STEP_FRAMES, 2, RATE);
    for (uint32_t index = 0; index < COUNT_OF(starts); index++) {
        Audio noise = audio_noise(index + 1, 0.02F, 900, 1 + (uint32_t)_i, 44100);
        VoiceStart *start = &starts[index];
        *start = plain_voice(&rig, tape_looping(rig_audio(&rig, noise)));
        start->speed += index / 2 % 2 * 9000;
        start->position = index / 4 % 2 * 77;
        start->bus = index / 8 % 2 ? STEMS : MUSIC;
        start->controls.sends[0] = (Send){RETURN, 0.25F};
        start->controls.sends[1] = (Send){MASTER, 0.125F};
        start->controls.send_count = (uint8_t)(index / 16);
        Audio alone = rig_play(&rig, *start, 10);
        for (size_t sample = 0; sample < 2 * sum.frames; sample++) {
            sum.samples[sample] += alone.samples[sample];
        }
    }
    for (size_t index = 1; index < COUNT_OF(starts); index++) {
        mixer_start(rig.mixer, &starts[index]);
    }
    ck_assert_double_lt(audio_largest_difference(rig_play(&rig, starts[0], 10), sum), 1e-6);
    rig_close(&rig);
}

/* Its gain comes before its conversion. No ramp is steeper than these, which cross the whole range in a step. */
START_TEST(a_converted_stem_follows_its_level_to_the_frame)
{
    const double hertz = _i % 2 ? 16000 : 1000;
    Rig rig = rig_open((RigSpec){.rate = _i / 2 ? 96000 : RATE});
    VoiceStart start = plain_voice(&rig, tape_looping(rig_audio(&rig, audio_sine(hertz, AMPLITUDE, 4410, 2, 44100))));
    start.position = start.tape.loop_end;
    MixVoice voice = mixer_start(rig.mixer, &start);
    Audio ideal = audio_sine(hertz, AMPLITUDE, (size_t)STEPS * STEP_FRAMES, 2, rig.spec.rate);
    for (size_t sample = 0; sample < 2 * ideal.frames; sample++) {
        ideal.samples[sample] *= fabsf(1 - (float)(sample / 2 % (2 * STEP_FRAMES)) / STEP_FRAMES);
    }
    double worst = 0;
    for (size_t step = 0; step < STEPS; step++) {
        mixer_set_level(rig.mixer, voice, (float)(step % 2), 0);
        Audio heard = rig_run(&rig, 1);
        if (step > 0) {
            worst =
                fmax(worst, audio_largest_difference(heard, audio_part(ideal, (step - 1) * STEP_FRAMES, STEP_FRAMES)));
        }
    }
    ck_assert_double_lt(worst, 5e-5);
    rig_close(&rig);
}

static const uint32_t pitched_pairs[][2] = {{44100, 48000}, {48000, 48000}, {48000, 44100},
                                            {22050, 48000}, {32000, 48000}, {96000, 48000}};

START_TEST(pitched_tapes_hold_seventy_decibels_across_two_octaves)
{
    static const double tones[] = {1000, 5000, 8000, 10000};
    uint32_t rate = pitched_pairs[_i][0];
    Rig rig = rig_open((RigSpec){.rate = pitched_pairs[_i][1]});
    for (size_t tone = 0; tone < COUNT_OF(tones); tone++) {
        VoiceStart start = retuned_tone(&rig, tones[tone], rate, 1, true);
        for (int semitones = -12; semitones <= 12; semitones++) {
            start.speed = (Ticks)((double)ticks_per_frame(rig.spec.rate) * pow(2, semitones / 12.0));
            start.tape.reverse = semitones % 2;
            double hertz = tones[tone] * pitch_of(&rig, &start);
            Audio heard = rig_play(&rig, start, STEPS);
            double sinad = audio_sinad(heard, 0, hertz);
            double level = decibels(audio_tone_level(heard, 0, hertz) / AMPLITUDE);
            ck_assert_msg(sinad > 70, "%g Hz at %+d has a SINAD of %g dB", tones[tone], semitones, sinad);
            ck_assert_msg(fabs(level) < (hertz < 14000 && tones[tone] < 0.43 * rate ? 0.05 : 3),
                          "%g Hz at %+d is at %g dB", tones[tone], semitones, level);
        }
    }
    rig_close(&rig);
}

START_TEST(what_would_fold_into_hearing_is_removed)
{
    static const double pitches[] = {1.35, 1.5, 1.6, 1.75, 2, 2.3, 2.6, 3, 4, 5.5, 8};
    Rig rig = rig_open((RigSpec){0});
    for (int hertz = 10 * (int)ceil(2800 / pitches[_i]); hertz < 22000; hertz += 1930) {
        Audio heard = rig_play(&rig, retuned_tone(&rig, hertz, 44100, pitches[_i], true), 40);
        double level = decibels(audio_rms(heard, 0) * sqrt(2) / AMPLITUDE);
        ck_assert_msg(level < -65, "%d Hz leaves %g dB", hertz, level);
    }
    VoiceStart start = retuned_tone(&rig, 1500, 44100, pitches[_i], true);
    ck_assert_double_gt(audio_sinad(rig_play(&rig, start, STEPS), 0, 1500 * pitch_of(&rig, &start)), 75);
    rig_close(&rig);
}

/* The sweep starts bypassed, and passes through every band and into the sinc. */
START_TEST(a_sweep_of_speed_follows_the_ideal_tone)
{
    Rig rig = rig_open((RigSpec){0});
    VoiceStart start = retuned_tone(&rig, 1000, RATE, 1, _i);
    MixVoice voice = mixer_start(rig.mixer, &start);
    Ticks position = 0;
    Audio ideal = audio_silence(STEP_FRAMES, 2, RATE);
    double worst = 0;
    for (int step = 0; step < 400; step++) {
        Ticks speed = (Ticks)((double)start.speed * pow(2, 2.9 * sin(step * 2 * PI / 400)));
        mixer_set_speed(rig.mixer, voice, speed);
        worst = fmax(worst, audio_largest_difference(rig_run(&rig, 1), ideal));
        for (size_t frame = 0; frame < STEP_FRAMES; frame++, position += speed) {
            ideal.samples[2 * frame] = ideal.samples[2 * frame + 1] =
                AMPLITUDE * (float)sin(2 * PI * 1000 * ticks_to_seconds(position));
        }
    }
    ck_assert_double_lt(worst, 2e-4);
    rig_close(&rig);
}

START_TEST(a_note_that_a_darker_band_removes_fades_out)
{
    Rig rig = rig_open((RigSpec){0});
    VoiceStart start = retuned_tone(&rig, 18000, 44100, 1.25, true);
    MixVoice voice = mixer_start(rig.mixer, &start);
    rig_run(&rig, 4);
    mixer_set_speed(rig.mixer, voice, start.speed * 21 / 20);
    Audio heard = rig_hear(&rig, 2);
    ck_assert_double_eq_tol(audio_rms(audio_part(heard, 0, STEP_FRAMES), 0), AMPLITUDE / sqrt(6), 0.1);
    ck_assert_double_lt(audio_peak(audio_part(heard, STEP_FRAMES - 4, STEP_FRAMES)), 0.02);
    rig_close(&rig);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("resampling");
    TCase *tests = add_case(suite, "resampling");
    tcase_add_loop_test(tests, music_converts_between_rates_cleanly_with_no_delay, 0, COUNT_OF(rate_pairs));
    tcase_add_loop_test(tests, music_at_another_speed_is_still_clean, 0, 11);
    tcase_add_loop_test(tests, music_from_44100_keeps_its_top_and_gains_nothing_audible, 0, 5);
    tcase_add_loop_test(tests, music_from_44100_stays_clean_from_page_to_page, 0, 4);
    tcase_add_loop_test(tests, music_sounds_the_same_in_any_company, 0, 2);
    tcase_add_loop_test(tests, a_converted_stem_follows_its_level_to_the_frame, 0, 4);
    tcase_add_loop_test(tests, pitched_tapes_hold_seventy_decibels_across_two_octaves, 0, COUNT_OF(pitched_pairs));
    tcase_add_loop_test(tests, what_would_fold_into_hearing_is_removed, 0, 11);
    tcase_add_loop_test(tests, a_sweep_of_speed_follows_the_ideal_tone, 0, 2);
    tcase_add_test(tests, a_note_that_a_darker_band_removes_fades_out);
    return suite;
}

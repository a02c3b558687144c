/* Tapes: loops, overlaps, tails and cuts, against a plain reading of tape.h. */
#include "base/draw.h"
#include "base/number.h"
#include "rig.h"

#include <math.h>

static double file_sample(Audio file, const Tape *tape, int64_t frame, uint32_t side)
{
    if (frame < 0 || frame >= (int64_t)file.frames) {
        return 0;
    }
    uint32_t channel = tape->side == SIDE_BOTH ? side % file.channels : (tape->side == SIDE_RIGHT) % file.channels;
    return audio_at(file, tape->reverse ? file.frames - 1 - (size_t)frame : (size_t)frame, channel);
}

static double expected_sample(Audio file, const Tape *tape, int64_t frame, uint32_t side)
{
    Ticks unit = ticks_per_frame(file.rate);
    if (frame < ticks_nearest(tape->from, unit) || frame >= ticks_nearest(tape->until, unit)) {
        return 0;
    }
    if (tape->loop_end == 0) {
        return file_sample(file, tape, frame, side);
    }
    frame += tape->spread && side == 1 ? ticks_nearest(tape_period(tape) / 2, unit) : 0;
    double overlap = (double)ticks_nearest(tape->overlap, unit);
    double sum = 0;
    for (int64_t pass = 0; tape->passes == 0 || pass < tape->passes; pass++) {
        int64_t begins = ticks_nearest(tape->loop_start + pass * tape_period(tape), unit);
        int64_t next = ticks_nearest(tape->loop_start + (pass + 1) * tape_period(tape), unit);
        if (pass > 0 && frame < begins) {
            break;
        }
        double gain = 1;
        if (pass > 0 && overlap > 0) {
            gain = sin(PI / 2 * fmin(1, (double)(frame - begins) / overlap));
        }
        if (!tape->tail && pass + 1 != tape->passes && frame >= next) {
            gain = (double)(frame - next) < overlap ? cos(PI / 2 * (double)(frame - next) / overlap) : 0;
        }
        sum += gain * file_sample(file, tape, frame - begins + ticks_nearest(tape->loop_start, unit), side);
    }
    return sum;
}

static uint32_t pick(Draw *draw, uint32_t count)
{
    *draw = draw_with(*draw, 1);
    return draw_below(*draw, count);
}

/* Places are in quarters of a frame, so that periods fall between frames. */
static Tape random_tape(Draw *draw, Asset *asset)
{
    uint32_t quarters = 4 * (uint32_t)asset_info(asset)->frames;
    Ticks quarter = frames_of(asset, 1) / 4;
    Tape tape = tape_once(asset);
    tape.reverse = pick(draw, 3) == 0;
    tape.side = asset_info(asset)->channels == 2 ? (FileSide)pick(draw, 3) : SIDE_BOTH;
    tape.from = pick(draw, 3) ? 0 : pick(draw, quarters) * quarter;
    tape.until = pick(draw, 3) ? TICKS_NEVER : pick(draw, 3 * quarters) * quarter;
    if (pick(draw, 5) > 0) {
        tape.tail = pick(draw, 3) == 0;
        uint32_t period = tape.tail ? quarters / 6 + pick(draw, quarters) : 128 + pick(draw, quarters >> pick(draw, 6));
        tape.overlap = tape.tail || pick(draw, 2) ? 0 : pick(draw, period - 4) * quarter;
        tape.loop_start = pick(draw, quarters / 2) * quarter;
        tape.loop_end = tape.loop_start + period * quarter + tape.overlap;
        tape.passes = pick(draw, 5);
        tape.spread = asset_info(asset)->channels == 1 && pick(draw, 3) == 0;
    }
    return tape;
}

START_TEST(any_tape_is_what_its_description_says)
{
    Draw draw = (Draw)_i;
    Rig rig = rig_open((RigSpec){.live = _i % 2});
    Audio file = audio_noise(draw + 1, 0.1F, 600 + pick(&draw, _i % 3 ? 3000 : 18000), 1 + pick(&draw, 2), RATE);
    Asset *asset = rig_audio(&rig, file);
    for (int round = 0; round < 12; round++) {
        VoiceStart start = plain_voice(&rig, random_tape(&draw, asset));
        int64_t first = (int64_t)pick(&draw, 2 * (uint32_t)file.frames) - 500;
        start.position = frames_of(asset, first);
        Audio heard = rig_play(&rig, start, 60);
        double worst = 0;
        for (size_t index = 0; index < 2 * heard.frames; index++) {
            double expected = expected_sample(file, &start.tape, first + (int64_t)(index / 2), index % 2);
            worst = fmax(worst, fabs(heard.samples[index] - expected));
        }
        ck_assert_msg(worst < 2e-7, "round %d is out by %g", round, worst);
    }
    ck_assert_uint_eq(mixer_stats(rig.mixer).underruns, 0);
    rig_close(&rig);
}

static const char *const paths[] = {
    "noise.wav", "noise.flac", "noise.ogg", "noise.opus",
#ifdef SEGUE_WITH_LGPL
    "noise.mp3",
#endif
};

START_TEST(a_tape_at_the_outputs_rate_comes_out_sample_for_sample)
{
    write_audio(paths[_i], audio_noise(1, 0.2F, (size_t)200 * STEP_FRAMES, 2, RATE));
    Rig rig = rig_open((RigSpec){0});
    Tape tape = tape_once(rig_asset(&rig, paths[_i]));
    tape.pitched = _i % 2;
    Audio heard = rig_play(&rig, plain_voice(&rig, tape), 200);
    ck_assert_double_le(audio_largest_difference(heard, audio_part(read_audio(paths[_i]), 0, heard.frames)),
                        asset_info(tape.asset)->lossy ? 1e-5 : 0);
    rig_close(&rig);
}

static void place_and_speed(VoiceStart *start, Draw *draw)
{
    static const double pitches[] = {0.3, 0.8, 1, 1.2, 1.5, 1.9, 2.4, 5};
    start->tape.pitched = pick(draw, 3) > 0;
    start->speed = (Ticks)((double)start->speed * pitches[pick(draw, COUNT_OF(pitches))]);
    start->position = -start->speed * STEP_FRAMES;
}

START_TEST(entering_later_gives_the_same_samples)
{
    Draw draw = (Draw)_i + 100;
    Rig rig = rig_open((RigSpec){0});
    Asset *asset = rig_audio(&rig, audio_noise(3, 0.1F, 9000, 1 + pick(&draw, 2), _i % 2 ? 44100 : 22050));
    for (int round = 0; round < 10; round++) {
        VoiceStart start = plain_voice(&rig, random_tape(&draw, asset));
        place_and_speed(&start, &draw);
        Audio whole = rig_play(&rig, start, 80);
        size_t late = round % 2 ? pick(&draw, 40) * STEP_FRAMES : pick(&draw, 5000);
        start.position += start.speed * (Ticks)late;
        Audio entered = rig_play(&rig, start, 40);
        ck_assert_double_le(audio_largest_difference(entered, audio_part(whole, late, entered.frames)),
                            round % 2 ? 0 : 1e-6);
    }
    rig_close(&rig);
}

START_TEST(tapes_that_meet_add_up_to_an_unbroken_signal)
{
    Draw draw = (Draw)_i + 200;
    Rig rig = rig_open((RigSpec){0});
    Asset *asset = rig_audio(&rig, audio_noise(4, 0.1F, 9000, 2, 44100));
    VoiceStart start = plain_voice(&rig, tape_looping(asset));
    place_and_speed(&start, &draw);
    Audio whole = rig_play(&rig, start, 60);
    VoiceStart after = start;
    start.tape.until = after.tape.from = start.speed * (1000 + pick(&draw, 5000));
    mixer_start(rig.mixer, &after);
    ck_assert_double_lt(audio_largest_difference(rig_play(&rig, start, 60), whole), 1e-6);
    rig_close(&rig);
}

START_TEST(neither_the_budget_nor_the_cache_changes_a_sample)
{
    Draw draw = (Draw)_i + 300;
    write_audio("noise.flac", audio_noise(5, 0.1F, 30000, 1 + pick(&draw, 2), _i % 2 ? 44100 : 32000));
    Rig rigs[] = {rig_open((RigSpec){0}), rig_open((RigSpec){.budget = 1}), rig_open((RigSpec){.live = true}),
                  rig_open((RigSpec){.live = true, .budget = 1})};
    Audio heard[COUNT_OF(rigs)];
    for (size_t index = 0; index < COUNT_OF(rigs); index++) {
        Draw same = draw;
        Rig *rig = &rigs[index];
        Asset *asset = rig_asset(rig, "noise.flac");
        if (index == 0) {
            asset_keep_ready(asset);
        }
        for (int voice = 0; voice < 8; voice++) {
            VoiceStart start = plain_voice(rig, random_tape(&same, asset));
            place_and_speed(&start, &same);
            mixer_start(rig->mixer, &start);
        }
        heard[index] = rig_run(rig, 400);
        ck_assert_uint_eq(mixer_stats(rig->mixer).underruns, 0);
        ck_assert_double_eq(audio_largest_difference(heard[0], heard[index]), 0);
        rig_close(rig);
    }
    ck_assert_double_gt(audio_peak(heard[0]), 0.1);
}

START_TEST(loops_coincide_past_four_billion_frames)
{
    Rig rig = rig_open((RigSpec){0});
    for (size_t length = 1000; length <= 4000; length *= 4) {
        Audio impulse = audio_silence(length, 1, RATE);
        impulse.samples[0] = 0.25F;
        VoiceStart start = plain_voice(&rig, tape_looping(rig_audio(&rig, impulse)));
        start.position = frames_of(start.tape.asset, INT64_C(4294968000) - 900);
        mixer_start(rig.mixer, &start);
    }
    Audio heard = rig_hear(&rig, 16);
    ck_assert_float_eq(audio_at(heard, 900, 0), 0.5F);
    ck_assert_float_eq(audio_at(heard, 1900, 0), 0.25F);
    rig_close(&rig);
}

START_TEST(only_so_many_tails_ring_at_once)
{
    Rig rig = rig_open((RigSpec){0});
    Tape tape = tape_once(rig_audio(&rig, audio_constant(0.0625F, 20000, 1, RATE)));
    tape.loop_end = frames_of(tape.asset, 500);
    tape.tail = true;
    ck_assert_double_eq_tol(audio_peak(rig_play(&rig, plain_voice(&rig, tape), 100)), MAX_RINGING_PASSES * 0.0625,
                            1e-6);
    rig_close(&rig);
}

START_TEST(an_ending_can_be_set_while_it_plays)
{
    Rig rig = rig_open((RigSpec){0});
    VoiceStart start = plain_voice(&rig, tape_looping(rig_audio(&rig, audio_constant(0.5F, 1000, 1, RATE))));
    MixVoice voice = mixer_start(rig.mixer, &start);
    rig_run(&rig, 10);
    mixer_set_ending(rig.mixer, voice, _i ? 3 : 0, _i ? TICKS_NEVER : frames_of(start.tape.asset, 1500));
    Audio heard = rig_hear(&rig, 30);
    size_t end = (_i ? 3000U : 1500U) - 10 * STEP_FRAMES;
    ck_assert_float_eq(audio_at(heard, end - 1, 0), 0.5F);
    ck_assert_double_eq(audio_peak(audio_part(heard, end, heard.frames - end)), 0);
    rig_close(&rig);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("tapes");
    TCase *tests = add_case(suite, "tapes");
    tcase_add_loop_test(tests, any_tape_is_what_its_description_says, 0, 24);
    tcase_add_loop_test(tests, a_tape_at_the_outputs_rate_comes_out_sample_for_sample, 0, COUNT_OF(paths));
    tcase_add_loop_test(tests, entering_later_gives_the_same_samples, 0, 8);
    tcase_add_loop_test(tests, tapes_that_meet_add_up_to_an_unbroken_signal, 0, 12);
    tcase_add_loop_test(tests, neither_the_budget_nor_the_cache_changes_a_sample, 0, 6);
    tcase_add_test(tests, loops_coincide_past_four_billion_frames);
    tcase_add_test(tests, only_so_many_tails_ring_at_once);
    tcase_add_loop_test(tests, an_ending_can_be_set_while_it_plays, 0, 2);
    return suite;
}

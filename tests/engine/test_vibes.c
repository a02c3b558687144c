/* Vibes and loadouts: which phrases play, when, and how. */
#include "vibes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const Heard *hear_seeded(const char *config, const char *scene, int index)
{
    return hear_with(config, scene, (HearOptions){.seed = (uint64_t)index + 1, .drop_audio = true});
}

static int phrase_number(const Heard *heard, size_t nth)
{
    return (int)strtol(nth_notice(heard, PHRASE, "v", nth)->phrase, NULL, 10);
}

/* A bit for each phrase that began between two times. */
static uint32_t phrases_between(const Heard *heard, double from, double to)
{
    uint32_t seen = 0;
    for (size_t nth = 0; nth < count_notices(heard, PHRASE, "v"); nth++) {
        seen |= phrase_time(heard, nth) >= from && phrase_time(heard, nth) < to ? 1U << phrase_number(heard, nth) : 0;
    }
    return seen;
}

static void assert_none_twice_running(const Heard *heard)
{
    for (size_t nth = 1; nth < count_notices(heard, PHRASE, "v"); nth++) {
        ck_assert_int_ne(phrase_number(heard, nth), phrase_number(heard, nth - 1));
    }
}

START_TEST(each_phrase_plays_once_a_round_and_none_comes_back_early)
{
    write_phrases(12, 1, 0.05);
    const Heard *heard = hear_seeded(vibe_with("Gap = 50ms", ""), "music v\n11.99 end", _i);
    for (int round = 0; round < 10; round++) {
        ck_assert_int_eq(__builtin_popcount(phrases_between(heard, 1.2 * round - 0.01, 1.2 * round + 1.19)), 12);
    }
    for (int nth = 0; nth < 116; nth++) {
        ck_assert_int_eq(__builtin_popcount(phrases_between(heard, 0.1 * nth - 0.01, 0.1 * nth + 0.39)), 4);
    }
}
END_TEST

START_TEST(the_gap_runs_from_the_end_of_the_last_layer_at_its_pitch)
{
    write_constant("v/1_1.wav", 0.5F, 1);
    const Audio audio =
        hear(vibe_with("Gap = 0.5s; Each Phrase { Pitch = 2x }; Each Layer { Delay = 0.25s }", ""), "music v\n3 end")
            ->audio;
    for (int nth = 0; nth < 2; nth++) {
        assert_near(audio_peak(audio_part(audio, AT(1.25 * nth), AT(0.249))), 0, 1e-3);
        assert_near(audio_at(audio, AT(1.25 * nth + 0.252), 0), 0.5, 0.01);
        assert_near(audio_at(audio, AT(1.25 * nth + 0.748), 0), 0.5, 0.01);
        assert_near(audio_peak(audio_part(audio, AT(1.25 * nth + 0.751), AT(0.498))), 0, 1e-3);
    }
}
END_TEST

START_TEST(a_place_keeps_a_handful_and_moving_on_brings_others)
{
    write_phrases(20, 1, 0.05);
    const Heard *heard = hear_seeded(vibe_with("Gap = 50ms; Same Within = 10", ""),
                                     "music v\nlistener 9 0 0 over 3s\n3.05 listener 11 0 0\n6 end", _i);
    const uint32_t here = phrases_between(heard, 0, 3.05);
    const uint32_t there = phrases_between(heard, 3.05, 6);
    ck_assert_int_eq(__builtin_popcount(here), 4);
    ck_assert_int_eq(__builtin_popcount(there), 4);
    ck_assert_uint_eq(here & there, 0);
    assert_none_twice_running(heard);
}
END_TEST

START_TEST(every_place_has_a_whole_handful_however_few_the_phrases)
{
    const int phrases = 3 + _i % 5;
    const int handful = 2 + _i % 3;
    write_phrases(phrases, 1, 0.05);
    const char *scene = "music v\n";
    for (int place = 1; place <= 8; place++) {
        scene = format_text("%s%g listener %d 0 0\n", scene, place - 0.05, 20 * place);
    }
    const char *keys = format_text("Gap = 50ms; Same Within = 10; Same Count = %d", handful);
    const Heard *heard = hear_seeded(vibe_with(keys, ""), scene, _i);
    for (int place = 0; place < 8; place++) {
        ck_assert_int_eq(__builtin_popcount(phrases_between(heard, place - 0.05, place + 0.95)),
                         handful < phrases ? handful : phrases);
    }
    assert_none_twice_running(heard);
}
END_TEST

START_TEST(a_listener_who_never_stays_still_hears_every_phrase)
{
    write_phrases(20, 1, 0.05);
    const Heard *heard =
        hear_seeded(vibe_with("Gap = 50ms; Same Within = 1", ""), "music v\nlistener 400 0 0 over 4s\n3.99 end", _i);
    ck_assert_int_eq(__builtin_popcount(phrases_between(heard, 0, 4)), 20);
    assert_none_twice_running(heard);
}
END_TEST

static const char two_loadouts[] = "Parameters { a { Default = no }; b { Default = no } }\n"
                                   "Loadouts { one { When = a; Each Phrase { Volume = 80%; Pitch += +12st } }\n"
                                   "  two { When = b; Each Phrase { Volume += 50%; Pitch = 1.5x } }\n"
                                   "  elsewhere { For = w; Each Phrase { Volume = 0% } } }\n"
                                   "Vibes { w { Phrases = v/1_1.wav } }";

START_TEST(loadouts_stack_in_order_from_the_next_phrase)
{
    write_phrases(1, 1, 1);
    const Heard *heard = hear(vibe_with("Gap = 0.5s; Each Phrase { Volume = 50%; Pitch = 1.25x }", two_loadouts),
                              "music v\n0.2 set a yes\n1.4 set b yes\n2.3 set a no\n4.5 end");
    assert_near(tone_at(heard->audio, 500, 0.6), 0.2 * 0.5, 0.002);
    assert_near(tone_at(heard->audio, 1000, 1.6), 0.2 * 0.8, 0.002);
    assert_near(tone_at(heard->audio, 600, 2.7), 0.2 * 0.8 * 0.5, 0.002);
    assert_near(tone_at(heard->audio, 600, 3.7), 0.2 * 0.5 * 0.5, 0.002);
}
END_TEST

START_TEST(a_loadout_changes_the_gap_and_the_count_of_layers)
{
    write_phrases(1, 3, 0.5);
    const Heard *heard =
        hear(vibe_with("Gap = 0.5s; Layers = 1", "Parameters { a { Default = no } }\n"
                                                 "Loadouts { x { When = a; Gap += 1s; Layers += 1 } }"),
             "music v\n0.2 expect voices is 1\nset a yes\n1.2 expect voices is 2\n3.5 end");
    assert_near(phrase_time(heard, 1), 1, 1e-4);
    assert_near(phrase_time(heard, 2), 3, 1e-4);
}
END_TEST

START_TEST(a_layer_follows_its_creature_and_finishes_where_it_went)
{
    write_audio("v/1_1.wav", audio_sine(400, 0.2F, AT(2), 1, RATE));
    static const char *const partings[] = {"remove frog", "leave singers frog", "remove frog\nmove toad 3 0 0"};
    const Audio audio =
        hear(vibe_with("From = singers; Near = 3", "Fields { singers { Far = 30 } }"),
             format_text("move frog 3 0 0\njoin singers frog\nmusic v\n0.4 move frog -3 0 0 over 0.3s\n1 %s\n"
                         "1.9 expect no click\n3 expect starts is 1\nend",
                         partings[_i]))
            ->audio;
    assert_near(audio_tone_level(audio_part(audio, AT(0.1), AT(0.2)), 1, 400), 0.2, 0.002);
    assert_near(tone_at(audio, 400, 0.2), 0, 0.002);
    assert_near(tone_at(audio, 400, 0.9), 0.2, 0.002);
    assert_near(tone_at(audio, 400, 1.95), 0.2, 0.002);
}
END_TEST

START_TEST(with_nobody_near_empty_phrases_play_one_at_a_time)
{
    write_phrases(2, 3, 0.5);
    write_tone("e1.wav", 100, 0.5);
    write_tone("e2.wav", 160, 0.5);
    hear(vibe_with("From = singers; Empty Phrases = e*.wav; Gap = 0.5s", "Fields { singers { Far = 30 } }"),
         "music v\n0.2 expect voices is 1\n1.2 expect voices is 1\nexpect starts file e1.wav is 1\n"
         "expect starts file e2.wav is 1\npoint singers 1 0 0, 2 0 0\n2.2 expect voices is 2\nend");
}
END_TEST

START_TEST(a_streamed_phrase_plays_backwards_sample_for_sample)
{
    static const char *const files[] = {"long.wav", "long.flac", "long.ogg"};
    write_audio(files[_i], audio_noise(5, 0.3F, AT(12), 2, RATE));
    const Audio forwards = read_audio(files[_i]);
    segue *engine = open_game(format_text("Vibes { v { Phrases = %s; Each Layer { Reverse = yes } } }", files[_i]),
                              (segue_desc){.no_threads = true, .cache_bytes = 2 << 20}, NULL);
    assert_ok(segue_music(engine, "v"));
    const Audio audio = run_game(engine, AT(25));
    size_t first = 0;
    while (audio_at(audio, first, 0) == 0) {
        first++;
    }
    float worst = 0;
    for (size_t frame = 0; frame < 2 * forwards.frames; frame++) {
        const float wanted = audio_at(forwards, forwards.frames - 1 - frame % forwards.frames, 0);
        worst = fmaxf(worst, fabsf(audio_at(audio, first + frame, 0) - wanted));
    }
    ck_assert_float_lt(worst, 1e-4F);
    segue_stats stats;
    assert_ok(segue_get_stats(engine, &stats));
    ck_assert_uint_eq(stats.underruns, 0);
    segue_close(engine);
}
END_TEST

START_TEST(layer_counts_chances_and_ranges_hold_their_statistics)
{
    write_phrases(5, 3, 0.01);
    const Heard *heard = hear_seeded(
        vibe_with("Layers = 1..3; Gap = 10ms; Each Layer { Volume = -12dB..0dB; Pan = -0.5..0.5; Reverse = 20% }\n"
                  "Each Phrase { Pitch = +7st or +12st; Chance = 75% }",
                  ""),
        "music v\n20 end", _i);
    double phrases = 0;
    double starts = 0;
    double reversed = 0;
    double octaves = 0;
    double level = 0;
    double pan = 0;
    double of_size[4] = {0};
    double of_layer[4] = {0};
    int size = 0;
    for (const segue_notice *notice = heard->notices; notice < heard->notices + heard->notice_count; notice++) {
        if (notice->kind == PHRASE) {
            phrases++;
            of_size[size]++;
            size = 0;
        } else if (notice->kind == START) {
            ck_assert(++size <= 3 && notice->volume >= 0.251F && notice->volume <= 1 && fabsf(notice->pan) <= 0.5F);
            ck_assert(fabsf(notice->pitch - 2) < 1e-4F || fabsf(notice->pitch - 1.49831F) < 1e-4F);
            starts++;
            of_layer[notice->layer[0] - '0']++;
            reversed += notice->reverse;
            octaves += notice->pitch > 1.9F;
            level += decibels(notice->volume);
            pan += notice->pan;
        }
    }
    ck_assert_double_gt(phrases, 750);
    assert_near(phrases / (phrases + (double)count_notices(heard, SEGUE_NOTICE_DROP, "v")), 0.75, 0.05);
    for (int each = 1; each <= 3; each++) {
        assert_near(of_size[each] / phrases, 1.0 / 3, 0.06);
        assert_near(of_layer[each] / starts, 1.0 / 3, 0.04);
    }
    assert_near(reversed / starts, 0.2, 0.04);
    assert_near(octaves / starts, 0.5, 0.06);
    assert_near(level / starts, -6, 0.35);
    assert_near(pan / starts, 0, 0.03);
}
END_TEST

START_TEST(wait_while_holds_back_the_next_phrase_and_not_the_present_one)
{
    write_phrases(1, 1, 1);
    const Heard *heard = hear(vibe_with("Wait While = busy", "Parameters { busy { Default = no } }"),
                              "music v\n0.2 set busy yes\n3 set busy no\n3.5 end");
    assert_near(tone_at(heard->audio, 400, 0.95), 0.2, 0.002);
    assert_near(phrase_time(heard, 1), 3, 0.01);
}
END_TEST

START_TEST(one_phrase_with_no_gap_runs_on_without_a_seam)
{
    write_counter("v/1_1.wav", 1000);
    const Audio audio = hear(vibe_with(_i == 0 ? "Gap = 0" : "Same Within = 3", ""), "music v\n0.5 end")->audio;
    for (size_t frame = 0; frame < audio.frames; frame += 7) {
        ck_assert_int_eq(counter_at(audio, frame), (int64_t)(frame % 1000));
    }
}
END_TEST

START_TEST(a_vibe_with_next_to_nothing_to_play_never_hangs)
{
    static const char *const keys[] = {"", "Each Phrase { Chance = 0% }", "Each Layer { Chance = 0% }", "From = nobody",
                                       "Pitch = +36st; Each Layer { Pitch = +36st }"};
    write_counter("v/1_1.wav", 1);
    const Heard *heard = hear(vibe_with(keys[_i], "Fields { nobody { Far = 1 } }"),
                              "music v\nplay v\n0.5 expect music is v\nmusic none\n2 expect not playing v\nend");
    ck_assert_uint_le(count_notices(heard, PHRASE, "v"), 2 * RATE / SEGUE_STEP_FRAMES);
}
END_TEST

START_TEST(a_pattern_that_matches_nothing_is_named)
{
    write_text("game.segue", vibe_with("", ""));
    const CommandResult result = run_segue("check game.segue");
    ck_assert_int_ne(result.status, 0);
    ck_assert_ptr_nonnull(strstr(format_text("%s%s", result.output, result.errors), "game.segue:1:23"));
}
END_TEST

START_TEST(libconfig_spells_the_same_vibe)
{
    write_phrases(3, 2, 0.2);
    write_text("game.cfg",
               "vibes = { v = { phrases = \"v/<phrase>_<layer>.wav\"; gap = \"0.1s..0.2s\"; layers = \"1..2\";\n"
               "  same_within = 5; each_layer = { volume = \"-6dB..0dB\"; reverse = 0.3; }; }; };\n"
               "loadouts = { high = { each_phrase = { pitch_add = [ \"+7st or +12st\" ]; }; }; };");
    const char *config = vibe_with("Gap = 0.1s..0.2s; Layers = 1..2; Same Within = 5\n"
                                   "Each Layer { Volume = -6dB..0dB; Reverse = 30% }",
                                   "Loadouts { high { Each Phrase { Pitch += +7st or +12st } } }");
    const Audio plain = hear(config, "music v\n3 end")->audio;
    ck_assert_double_gt(audio_rms(plain, 0), 0.03);
    const Audio other = hear_with(NULL, "music v\n3 end", (HearOptions){.config_path = "game.cfg"})->audio;
    ck_assert(audio_largest_difference(plain, other) == 0);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("vibes");
    TCase *vibes = add_case(suite, "vibes");
    tcase_add_loop_test(vibes, each_phrase_plays_once_a_round_and_none_comes_back_early, 0, SEEDS);
    tcase_add_test(vibes, the_gap_runs_from_the_end_of_the_last_layer_at_its_pitch);
    tcase_add_loop_test(vibes, a_place_keeps_a_handful_and_moving_on_brings_others, 0, SEEDS);
    tcase_add_loop_test(vibes, every_place_has_a_whole_handful_however_few_the_phrases, 0, 15);
    tcase_add_loop_test(vibes, a_listener_who_never_stays_still_hears_every_phrase, 0, SEEDS);
    tcase_add_test(vibes, loadouts_stack_in_order_from_the_next_phrase);
    tcase_add_test(vibes, a_loadout_changes_the_gap_and_the_count_of_layers);
    tcase_add_loop_test(vibes, a_layer_follows_its_creature_and_finishes_where_it_went, 0, 3);
    tcase_add_test(vibes, with_nobody_near_empty_phrases_play_one_at_a_time);
    tcase_add_loop_test(vibes, a_streamed_phrase_plays_backwards_sample_for_sample, 0, 3);
    tcase_add_loop_test(vibes, layer_counts_chances_and_ranges_hold_their_statistics, 0, SEEDS);
    tcase_add_test(vibes, wait_while_holds_back_the_next_phrase_and_not_the_present_one);
    tcase_add_loop_test(vibes, one_phrase_with_no_gap_runs_on_without_a_seam, 0, 2);
    tcase_add_loop_test(vibes, a_vibe_with_next_to_nothing_to_play_never_hangs, 0, 5);
    tcase_add_test(vibes, a_pattern_that_matches_nothing_is_named);
    tcase_add_test(add_case_if(HAS_LGPL, suite, "other spellings"), libconfig_spells_the_same_vibe);
    return suite;
}

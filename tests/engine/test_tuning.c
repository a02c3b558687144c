/* Sounds tuned to the music, and speech, judged on the samples. */
#include "hearing.h"

#include <math.h>

#define START   SEGUE_NOTICE_START
#define A4      69
#define LYDIAN  0x56BU /* on F#: a bit for each pitch, from C */
#define C_TRIAD 0x091U

/* As a MIDI note, in the tenth of a second from a time. */
static double note_at(Audio audio, double seconds)
{
    return A4 + 12 * log2(audio_frequency(audio_part(audio, AT(seconds), AT(0.1)), 0, 100, 1800) / 440);
}

static int pitch_class(double note)
{
    return (int)lround(note) % 12;
}

static void assert_in_harmony(double note, uint32_t harmony)
{
    assert_near(note, round(note), 0.05);
    ck_assert_msg(((harmony >> pitch_class(note)) & 1U) != 0, "%g is not in the harmony", note);
}

static const char *repeated(const char *scene, const char *lines, int times)
{
    for (int time = 0; time < times; time++) {
        scene = format_text("%s%s", scene, lines);
    }
    return scene;
}

/* The music is one high tone, so that the samples themselves say how far it has drifted. */
START_TEST(a_tuned_sound_lands_on_a_note_while_the_music_drifts_by_day_and_night)
{
    static const char *const ways[] = {"nearest", "random", "shuffle"};
    const bool night = _i >= 3;
    write_tone("phrase.wav", 3000, 12);
    write_tone("call.wav", 440, 0.5);
    const char *config = format_text(
        "Parameters { drift { Noise = 0.2Hz }; night { Default = %s } }\n"
        "Vibes { v { Phrases = phrase.wav; Harmony = F# Lydian; Pitch = by drift: 0 -> -150ct, 1 -> +150ct } }\n"
        "Loadouts { n { When = night; Each Phrase { Pitch += +7st } } }\n"
        "Sounds { call { Files = call.wav; Root = A4; Tune = %s; Pitch = -5st..+5st } }",
        night ? "yes" : "no", ways[_i % 3]);
    const Audio audio =
        hear_with(config, repeated("music v\n", "+0.8 play call\n", 8), (HearOptions){.seed = (uint64_t)_i + 1})->audio;
    double least = INFINITY;
    double most = -INFINITY;
    for (int call = 1; call <= 8; call++) {
        const double time = 0.8 * call + 0.05;
        const double music = audio_frequency(audio_part(audio, AT(time), AT(0.1)), 0, 2500, 5200);
        const double drift = 12 * log2(music / 3000) - (night ? 7 : 0);
        assert_in_harmony(note_at(audio, time) - drift, LYDIAN);
        least = fmin(least, drift);
        most = fmax(most, drift);
    }
    ck_assert(most - least > 0.2 && least >= -1.51 && most <= 1.51);
}
END_TEST

START_TEST(a_pitch_on_a_bus_counts_once)
{
    static const struct {
        const char *buses;
        double note;
    } cases[] = {{"master { Pitch = -12st }", 55}, {"music { Pitch = +50ct }", 67.5}, {"sfx { Pitch = +3st }", 72}};
    write_constant("silence.wav", 0, 2);
    write_tone("call.wav", 440, 1);
    const char *config = format_text("BGM { s { channel[0] = silence.wav; Harmony = C E G } }; Buses { %s }\n"
                                     "Sounds { call { Files = call.wav; Root = A4; Tune = nearest } }",
                                     cases[_i].buses);
    assert_near(note_at(hear(config, "music s\n0.1 play call\n1 end")->audio, 0.3), cases[_i].note, 0.05);
}
END_TEST

static const char two_chords[] = "BGM { s { channel[0] = silence.wav; Harmony { 0 = C E G; 2s = D F A B } } }\n";

START_TEST(a_shuffle_runs_through_every_note_and_starts_anew_with_the_harmony)
{
    write_constant("silence.wav", 0, 5);
    write_tone("call.wav", 440, 0.25);
    const char *config = format_text("%sSounds { call { Files = call.wav; Root = A4; Tune = shuffle } }", two_chords);
    const char *scene = repeated(repeated("music s\n", "+0.4 play call\n", 4), "+0.5 play call\n", 4);
    const Audio audio = hear_with(config, scene, (HearOptions){.seed = (uint64_t)_i + 1})->audio;
    uint32_t first = 0;
    uint32_t second = 0;
    for (int call = 1; call <= 4; call++) {
        first |= call <= 3 ? 1U << pitch_class(note_at(audio, 0.4 * call + 0.02)) : 0;
        second |= 1U << pitch_class(note_at(audio, 1.6 + 0.5 * call + 0.02));
    }
    ck_assert_uint_eq(first, C_TRIAD);
    ck_assert_uint_eq(second, 0xA24U);
}
END_TEST

START_TEST(a_loop_glides_to_the_new_harmony_and_a_one_shot_keeps_its_note)
{
    const bool loops = _i == 1;
    write_constant("silence.wav", 0, 5);
    write_tone("drone.wav", 440, 4);
    const char *config =
        format_text("%sSounds { drone { Files = drone.wav; Loop = %s; Root = A4; Tune = nearest; Glide = 1s } }",
                    two_chords, loops ? "yes" : "no");
    const Audio audio = hear(config, "music s\nplay drone\n3.5 expect no click\nend")->audio;
    assert_near(note_at(audio, 0.05), 67, 0.05);
    assert_near(note_at(audio, 1.85), 67, 0.05);
    assert_near(note_at(audio, 2.45), loops ? 68 : 67, 0.05);
    assert_near(note_at(audio, 3.1), loops ? 69 : 67, 0.05);
}
END_TEST

START_TEST(the_last_harmony_outlasts_the_music_and_before_any_a_sound_is_left_alone)
{
    write_constant("silence.wav", 0, 5);
    write_tone("call.wav", 440, 0.25);
    const char *config =
        format_text("%sSounds { call { Files = call.wav; Root = A4; Tune = nearest; Pitch = +30ct } }", two_chords);
    const Audio audio = hear(config, "play call\n0.5 music s\n0.6 music none\n3 play call\n3.5 end")->audio;
    assert_near(note_at(audio, 0.05), 69.3, 0.05);
    assert_near(note_at(audio, 3.05), 67, 0.05);
}
END_TEST

START_TEST(a_layer_with_its_own_pitch_is_tuned_too)
{
    write_constant("silence.wav", 0, 5);
    write_tone("call.wav", 440, 0.5);
    const char *config = format_text("%sSounds { call { Files = call.wav; Root = A4; Tune = nearest; Pitch = +1st\n"
                                     "  Layers { late { Delay = 0.5s; Pitch = +5st } } } }",
                                     two_chords);
    assert_near(note_at(hear(config, "music s\nplay call\n1 end")->audio, 0.6), 76, 0.05);
}
END_TEST

static const char speaker[] = "Parameters { terse { Default = 0 } }\n"
                              "Sounds { talk { Files = bite*.wav; Every = 40ms..60ms; Pitch = -4st..+4st\n"
                              "  Per Letter = by terse: 0 -> 1, 1 -> 0.25; Layers { a { Volume = -6dB..0dB } } } }";

static void write_bites(void)
{
    for (int bite = 1; bite <= 4; bite++) {
        write_tone(format_text("bite%d.wav", bite), 300.0 * bite, 0.03);
    }
}

START_TEST(speech_counts_letters_and_not_bytes)
{
    static const struct {
        const char *line;
        size_t bites;
    } cases[] = {{"\"Hello\"", 5},
                 {"\"H\xC3\xA9llo, \xC3\xA9t\xC3\xA9!\"", 8},
                 {"\"He\xCC\x81llo\"", 5},
                 {"\"\xE3\x81\x8B\xE3\x81\x88\xE3\x82\x8B\"", 3},
                 {"\"Hello you\" with terse=1", 2},
                 {"\"I\" with terse=1", 1},
                 {"\"\"", 0},
                 {"\" ... \"", 0}};
    write_bites();
    const Heard *heard =
        hear(speaker, format_text("say talk %s as line\n1 expect not playing line\nend", cases[_i].line));
    ck_assert_uint_eq(count_notices(heard, START, "talk"), cases[_i].bites);
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, "talk"), 1);
    ck_assert((audio_peak(heard->audio) > 0) == (cases[_i].bites > 0));
}
END_TEST

/* A game shows its subtitles from captions, so a line with nothing to sound must not go missing. */
START_TEST(a_line_is_captioned_once_even_with_no_letters)
{
    static const char *const lines[] = {"Hello there", "..."};
    write_bites();
    hear(speaker, format_text("say talk \"%s\"\n1 expect caption \"%s\" is 1\nend", lines[_i], lines[_i]));
}
END_TEST

START_TEST(the_same_line_by_the_same_speaker_is_the_same_samples)
{
    static const char scene[] = "say talk \"Good morning\" on frog\n0.8 say talk \"Good evening\" on frog\n"
                                "1.6 say talk \"Good morning\" on toad\n2.4 say talk \"Good morning\" on frog\n3.2 end";
    write_bites();
    const Audio audio = hear(speaker, scene)->audio;
    const Audio line = audio_part(audio, 0, AT(0.8));
    ck_assert_double_gt(audio_largest_difference(line, audio_part(audio, AT(0.8), AT(0.8))), 0.05);
    ck_assert_double_gt(audio_largest_difference(line, audio_part(audio, AT(1.6), AT(0.8))), 0.05);
    ck_assert(audio_largest_difference(line, audio_part(audio, AT(2.4), AT(0.8))) == 0);
    ck_assert(audio_largest_difference(audio, hear_with(speaker, scene, (HearOptions){.seed = 9})->audio) == 0);
}
END_TEST

START_TEST(a_song_that_turns_round_brings_its_harmony_back)
{
    write_constant("silence.wav", 0, 5);
    write_tone("call.wav", 440, 0.5);
    const char *config = format_text("%sBGM { other { channel[0] = silence.wav; Harmony = D F B } }\n"
                                     "Sounds { call { Files = call.wav; Root = A4; Tune = nearest } }",
                                     two_chords);
    const Audio audio = hear(config, "music s\n0.2 music other\n0.4 music s\n0.6 play call\n1 end")->audio;
    assert_near(note_at(audio, 0.7), 67, 0.05);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("tuning");
    TCase *tuning = add_case(suite, "tuning");
    tcase_add_loop_test(tuning, a_tuned_sound_lands_on_a_note_while_the_music_drifts_by_day_and_night, 0, 6);
    tcase_add_loop_test(tuning, a_pitch_on_a_bus_counts_once, 0, 3);
    tcase_add_loop_test(tuning, a_shuffle_runs_through_every_note_and_starts_anew_with_the_harmony, 0, 4);
    tcase_add_loop_test(tuning, a_loop_glides_to_the_new_harmony_and_a_one_shot_keeps_its_note, 0, 2);
    tcase_add_test(tuning, the_last_harmony_outlasts_the_music_and_before_any_a_sound_is_left_alone);
    tcase_add_test(tuning, a_layer_with_its_own_pitch_is_tuned_too);
    tcase_add_loop_test(tuning, speech_counts_letters_and_not_bytes, 0, 8);
    tcase_add_loop_test(tuning, a_line_is_captioned_once_even_with_no_letters, 0, 2);
    tcase_add_test(tuning, the_same_line_by_the_same_speaker_is_the_same_samples);
    tcase_add_test(tuning, a_song_that_turns_round_brings_its_harmony_back);
    return suite;
}

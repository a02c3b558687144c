/* What the checks find in audio, and what they let be. */
#include "findings.h"

#include <math.h>

#define RATE 48000
/* Its waves are 100 frames long. */
#define TONE(level, frames, channels) audio_sine(480, level, frames, channels, RATE)
#define SONG(keys)                    "BGM { day { " keys " } }\n"

static void silence(Audio audio, size_t first, size_t frames)
{
    memset(audio.samples + first * audio.channels, 0, frames * audio.channels * sizeof(float));
}

START_TEST(stems_must_agree_in_length_up_to_the_loops_end)
{
    write_audio("a.wav", TONE(0.2F, RATE, 1));
    write_audio("b.wav", TONE(0.2F, RATE - 4800, 1));
    assert_findings(SONG("channel[0] = a.wav\nchannel[1] = b.wav"), "stem-length:2");
    assert_said("b.wav ends 0.1 s (4800 frames) before");
    assert_findings(SONG("channel = a.wav, b.wav; Loop End = 0.5s; Tail = yes"), "");
}
END_TEST

START_TEST(stems_must_agree_in_rate)
{
    write_audio("a.wav", TONE(0.2F, RATE, 1));
    write_audio("b.wav", audio_sine(441, 0.2F, 44100, 1, 44100));
    assert_findings(SONG("channel[0] = a.wav\nchannel[1] = b.wav"), "stem-rate:2");
}
END_TEST

START_TEST(a_silent_or_unheard_stem_is_named)
{
    write_audio("a.wav", TONE(0.2F, RATE, 1));
    write_audio("b.wav", audio_noise(1, 0.0001F, RATE, 1, RATE));
    assert_findings(SONG("channel[0] = a.wav\nchannel[1] = b.wav"), "silent-audio:2");
    write_audio("b.wav", TONE(0.2F, RATE, 1));
    assert_findings(SONG("channel[0] = a.wav\nchannel[1] = b.wav; Default Volume = 50%, 0%"), "unheard-stem:2");
}
END_TEST

START_TEST(a_seam_clicks_only_where_it_is_bare)
{
    const char *path = _i == 0 ? "a.wav" : "a.ogg";
    write_audio(path, TONE(0.4F, RATE + 25, 2));
    assert_findings(SONG("channel[0] = a.*"), "loop-click:1");
    assert_findings("Sounds { hum { Files = a.*; Loop = yes } }", "loop-click:1");
    assert_findings("Sounds { hum { Files = a.*; Loop = yes; Overlap = 20ms } }", "");
    assert_findings("Sounds { hum { Files = a.*; Loop = yes; Loop Start = 525 frames } }", "");
    assert_findings("Sounds { hum { Files = a.* } }", "");
    assert_findings(SONG("channel[0] = a.*; Loop End = 1s"), "");
    assert_findings(SONG("channel[0] = a.*; Overlap = 0.1s"), "");
    assert_findings(SONG("channel[0] = a.*; Loop End = 24025 frames; Tail = yes"), "");
    assert_findings(SONG("channel[0] = a.*; Loop = no"), "");
    assert_findings(SONG("channel[0] = a.*; Next = none"), "");
    assert_findings(SONG("channel[0] = a.*; Allow = loop-click"), "");
}
END_TEST

START_TEST(a_faint_click_is_heard_against_a_smooth_sound_but_not_a_rough_one)
{
    write_audio("a.wav", TONE(0.01F, RATE + 25, 1));
    assert_findings("Sounds { hum { Files = a.wav; Loop = yes } }", "loop-click:1");
    assert_said("clicks at -39 dB");
    write_audio("a.wav", audio_sine(4800, 0.01F, RATE + 3, 1, RATE));
    assert_findings("Sounds { hum { Files = a.wav; Loop = yes } }", "");
}
END_TEST

#define NEXT(keys)                                                                                                     \
    "BGM { day { channel = a.wav; Loop = no; " keys "\nNext = night }\nnight { channel = b.wav; Loop = no } }"

static const char *const joins[] = {
    SONG("channel = b.wav; Loop = no\nIntro = a.wav"),
    SONG("channel = b.wav, b.wav; Default Volume = 50%, 0%; Loop = no; Allow = unheard-stem\nIntro = a.wav"),
    NEXT(""),
    "BGM { day { channel = a.wav\nNext = night }\nnight { Intro = b.wav; channel = a.wav; Loop = no } }",
    "Sounds { motor { Files = b.wav\nStart = a.wav } }",
    "Sounds { motor { Files = a.wav\nEnd = b.wav } }",
};

/* One tone, cut in two at the top of a wave. */
static void write_halves(size_t frames_lost)
{
    const Audio tone = TONE(0.4F, RATE, 2);
    write_audio("a.wav", audio_part(tone, 0, 24025 - frames_lost));
    write_audio("b.wav", audio_part(tone, 24025, RATE - 24025));
}

START_TEST(a_join_between_files_clicks_only_if_they_do_not_meet)
{
    write_halves(0);
    assert_findings(joins[_i], "");
    write_halves(50);
    assert_findings(joins[_i], "join-click:2");
}
END_TEST

START_TEST(a_join_is_judged_as_it_is_heard)
{
    write_halves(0);
    assert_findings(NEXT("Volume = 50%"), "join-click:2");
    assert_said("click at -14 dB where day runs into night");
    write_halves(50);
    assert_findings(NEXT("Loop End = 12000 frames; Tail = yes"), "");
}
END_TEST

/* With rests that hide it from the search for gaps. */
static Audio as_if_from_mp3(size_t frames, size_t delay)
{
    const Audio audio = TONE(0.4F, frames, 1);
    silence(audio, 0, delay);
    silence(audio, 20000, 4000);
    silence(audio, frames - 500, 500);
    return audio;
}

START_TEST(a_file_converted_from_an_mp3_is_known_by_its_length_and_its_delay)
{
    write_audio("b.wav", TONE(0.4F, RATE, 1));
    write_audio("a.wav", as_if_from_mp3(40 * 1152 - 529, 576));
    assert_findings(SONG("channel = a.wav; Next = b }; b { channel = b.wav"), "mp3-gap:1");
    write_audio("a.wav", as_if_from_mp3(40 * 1152, 1105));
    assert_findings(SONG("channel = b.wav; Intro = a.wav"), "mp3-gap:1");
    assert_findings("Allow = unused-audio\n" SONG("channel = a.wav"), "mp3-gap:2");
    assert_said("a.wav seems to be converted from an MP3");
    assert_findings("Allow = unused-audio\n" SONG("channel = a.wav; Next = none"), "");
    assert_findings("Allow = unused-audio\n" SONG("channel = a.wav; Loop Start = 1105 frames"), "");
    write_audio("a.wav", as_if_from_mp3(40 * 1152 + 20, 1105));
    assert_findings("Allow = unused-audio\n" SONG("channel = a.wav"), "");
    write_audio("a.wav", as_if_from_mp3(40 * 1152, 2400));
    assert_findings("Allow = unused-audio\n" SONG("channel = a.wav"), "");
}
END_TEST

START_TEST(a_drum_on_the_downbeat_is_not_a_click)
{
    Audio audio = TONE(0.1F, RATE, 1);
    const Audio noise = audio_noise(2, 0.6F, 4000, 1, RATE);
    for (size_t frame = 0; frame < noise.frames; frame++) {
        audio.samples[frame] += noise.samples[frame] * expf(-(float)frame / 500);
    }
    write_audio("a.wav", audio);
    assert_findings(SONG("channel[0] = a.wav"), "");
}
END_TEST

START_TEST(padding_at_the_seam_is_a_gap_and_its_advice_closes_it)
{
    Audio audio = TONE(0.4F, RATE, 1);
    silence(audio, 0, 1100);
    silence(audio, RATE - 500, 500);
    write_audio("a.wav", audio);
    assert_findings(SONG("channel[0] = a.wav"), "loop-gap:1");
    assert_said("33 ms each time it loops; trim the silence, or set Loop Start = 1101 frames and Loop End = 47500");
    assert_findings(SONG("channel[0] = a.wav; Loop Start = 1101 frames; Loop End = 47500 frames"), "");
}
END_TEST

START_TEST(music_that_rests_at_its_seam_is_no_gap)
{
    Audio staccato = TONE(0.4F, RATE, 1);
    silence(staccato, 20000, 4000);
    silence(staccato, RATE - 4000, 4000);
    write_audio("a.wav", staccato);
    assert_findings(SONG("channel[0] = a.wav"), "");

    Audio dying = TONE(0.4F, RATE, 1);
    for (size_t frame = 0; frame < dying.frames; frame++) {
        dying.samples[frame] *= expf(-(float)frame / 8000);
    }
    write_audio("a.wav", dying);
    assert_findings(SONG("channel[0] = a.wav"), "");
}
END_TEST

START_TEST(a_loop_must_be_whole_bars)
{
    write_audio("a.wav", TONE(0.2F, 4 * RATE + 4800, 1));
    assert_findings(SONG("channel[0] = a.wav; Tempo = 120"), "loop-bars:1");
    assert_said("every 2.050 bars");
    assert_said("Loop End = 192000 frames");
    assert_findings(SONG("channel[0] = a.wav; Tempo = 120; Loop End = 192000 frames"), "");
    assert_findings(SONG("channel[0] = a.wav; Tempo = 120; Overlap = 0.1s"), "");
}
END_TEST

START_TEST(only_the_event_that_overloads_hits_the_limiter)
{
    write_audio("a.wav", TONE(0.7F, RATE, 2));
    write_audio("b.wav", TONE(0.7F, RATE, 2));
#define LOUD SONG("channel = a.wav, b.wav; Default Volume = 70%, 70%\nEvents { fight = 100%, 100% }")
    assert_findings(LOUD, "hits-limiter:2");
    assert_said("2.9 dB over full scale");
    assert_said("to 71% of");
    assert_findings(LOUD "Buses { music { Volume = 71% } }", "");
    write_audio("b.wav", TONE(-0.7F, RATE, 2));
    assert_findings(LOUD, "");
}
END_TEST

START_TEST(the_pan_of_a_bus_counts_towards_the_limiter)
{
    write_audio("a.wav", TONE(0.6F, RATE, 1));
    assert_findings(SONG("channel = a.wav, a.wav"), "");
    assert_findings(SONG("channel = a.wav, a.wav") "Buses { music { Pan = -1 } }", "hits-limiter:1");
    assert_said("1.6 dB over full scale");
}
END_TEST

START_TEST(the_song_whose_loudness_stands_out_is_named)
{
    write_audio("a.wav", audio_sine(400, 0.4F, 48000, 1, 8000));
#define THREE(keys)                                                                                                    \
    "BGM { a { channel = a.wav }; b { channel = a.wav; Volume = -4dB }\nc { channel = a.wav; " keys " } }"
    assert_findings(THREE("Volume = -20dB"), "loudness:2");
    assert_said("c is 16 dB quieter than songs such as b");
    assert_findings(THREE("Volume = -9dB"), "");
    assert_findings(THREE("Volume = -20dB; Bus = ambience"), "");
}
END_TEST

START_TEST(an_event_that_most_songs_have_is_missed)
{
    write_audio("a.wav", TONE(0.2F, RATE, 1));
    assert_findings("BGM { a { channel = a.wav; Events { fight = 50%; dive = 20% } }\n"
                    "b { channel = a.wav; Events { Fight = 50%; Dive = 20%; duel = 10% } }\n"
                    "c { channel = a.wav; Events { fight = 50% } }\n"
                    "title { channel = a.wav } }",
                    "missing-event:3");
    assert_said("c lacks the event dive");
}
END_TEST

START_TEST(stems_that_nothing_mixes_are_missing_their_events)
{
    write_audio("a.wav", TONE(0.2F, RATE, 1));
#define BESIDE_EVENTS(keys) "BGM { a { channel = a.wav, a.wav; Events { fight = 50%, 0% } }\nb { " keys " } }\n"
    assert_findings(BESIDE_EVENTS("channel = a.wav, a.wav"), "missing-event:2");
    assert_said("b has several stems but no Events, so it will not answer to fight");
    assert_findings(BESIDE_EVENTS("channel = a.wav"), "");
    assert_findings(
        BESIDE_EVENTS("channel[0] = a.wav; channel[1] { File = a.wav; Volume = by age: 0 -> 0%, 9 -> 50% }"), "");
    assert_findings(BESIDE_EVENTS("channel = a.wav, a.wav") "BGM { c { channel = a.wav, a.wav } }", "");
}
END_TEST

START_TEST(a_phrase_that_lacks_a_layer_is_named)
{
    static const char *const files[] = {"1_low.wav", "1_high.wav", "2_low.wav", "3_low.wav", "3_high.wav"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_audio(files[i], TONE(0.2F, 4800, 1));
    }
    assert_findings("Vibes { drift { Phrases = <phrase>_<layer>.wav } }", "missing-layer:1");
    assert_said("phrase 2 lacks layer high");
}
END_TEST

START_TEST(stereo_is_wasted_in_3d)
{
    write_audio("a.wav", audio_noise(1, 0.2F, 4800, 2, RATE));
    assert_findings("Sounds { hit { Files = a.wav; Far = 30 } }", "stereo-in-3d:1");
    assert_findings("Sounds { hit { Files = a.wav } }\nRoutes { any {\n| Sound | Space |\n| hit | 3D |\n} }",
                    "stereo-in-3d:1");
    assert_findings("Fields { frogs { Far = 9 } }\nVibes { song { Phrases = a.wav; From = frogs } }", "stereo-in-3d:2");
    assert_findings("Sounds { hit { Files = a.wav } }", "");
    assert_findings("Sounds { hit { Files = a.wav; Far = 30; File Channel = left } }", "");
    write_audio("a.wav", TONE(0.2F, 4800, 2));
    assert_findings("Sounds { hit { Files = a.wav; Far = 30 } }", "");
}
END_TEST

START_TEST(audio_that_no_config_plays_is_listed_by_folder)
{
    static const char *const files[] = {"audio/a.wav", "audio/b.wav", "audio/old/c.wav", "audio/._a.wav", "art/d.wav"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_audio(files[i], TONE(0.2F, 4800, 1));
    }
    write_text("audio/notes.txt", "");
    assert_findings("Sounds { hit { Files = audio/a.wav } }", "unused-audio:1");
    assert_findings("Allow = unused-audio\nSounds { hit { Files = audio/a.wav } }", "");
    assert_findings("Audio Folder = audio\nSounds { hit { Files = a.wav } }", "unused-audio:2 unused-audio:2");
    assert_said("nothing plays b.wav in audio/;");
    assert_said("nothing plays c.wav in audio/old/;");
    write_text("more/other.segue", "Sounds { hit { Files = ../audio/b.wav, ../audio/old/c.wav } }");
    const char *both[] = {"game.segue", "more/other.segue"};
    ck_assert_str_eq(findings_of((CheckRequest){.configs = both, .config_count = 2})->codes, "");
}
END_TEST

START_TEST(damage_part_way_is_an_error_even_beside_others)
{
    write_audio("a.ogg", audio_noise(1, 0.2F, 4 * RATE, 1, RATE));
    size_t size = 0;
    char *bytes = read_file("a.ogg", &size);
    memset(bytes + size / 2, 0, 100);
    write_bytes("a.ogg", bytes, size);
    assert_findings(SONG("channel = a.ogg"), "error audio-damaged:1");
    ck_assert_ptr_nonnull(strstr(findings_in(SONG("channel = a.ogg; Lop = no"))->codes, "error audio-damaged:1"));
    write_text("game.segue", SONG("channel = a.ogg"));
    const CheckRequest text_only = {.configs = (const char *[]){"game.segue"}, .config_count = 1, .skip_audio = true};
    ck_assert_str_eq(findings_of(text_only)->codes, "");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("audio checks");
    TCase *tests = add_case(suite, "audio");
    tcase_add_test(tests, stems_must_agree_in_length_up_to_the_loops_end);
    tcase_add_test(tests, stems_must_agree_in_rate);
    tcase_add_test(tests, a_silent_or_unheard_stem_is_named);
    tcase_add_loop_test(tests, a_seam_clicks_only_where_it_is_bare, 0, 2);
    tcase_add_test(tests, a_faint_click_is_heard_against_a_smooth_sound_but_not_a_rough_one);
    tcase_add_loop_test(tests, a_join_between_files_clicks_only_if_they_do_not_meet, 0, COUNT_OF(joins));
    tcase_add_test(tests, a_join_is_judged_as_it_is_heard);
    tcase_add_test(tests, a_file_converted_from_an_mp3_is_known_by_its_length_and_its_delay);
    tcase_add_test(tests, a_drum_on_the_downbeat_is_not_a_click);
    tcase_add_test(tests, padding_at_the_seam_is_a_gap_and_its_advice_closes_it);
    tcase_add_test(tests, music_that_rests_at_its_seam_is_no_gap);
    tcase_add_test(tests, a_loop_must_be_whole_bars);
    tcase_add_test(tests, only_the_event_that_overloads_hits_the_limiter);
    tcase_add_test(tests, the_pan_of_a_bus_counts_towards_the_limiter);
    tcase_add_test(tests, the_song_whose_loudness_stands_out_is_named);
    tcase_add_test(tests, an_event_that_most_songs_have_is_missed);
    tcase_add_test(tests, stems_that_nothing_mixes_are_missing_their_events);
    tcase_add_test(tests, a_phrase_that_lacks_a_layer_is_named);
    tcase_add_test(tests, stereo_is_wasted_in_3d);
    tcase_add_test(tests, audio_that_no_config_plays_is_listed_by_folder);
    tcase_add_test(tests, damage_part_way_is_an_error_even_beside_others);
    return suite;
}

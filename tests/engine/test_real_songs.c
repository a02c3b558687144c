/* Songs on other people's configs and audio. */
#include "hearing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STEMS = 4, EVENTS = 4 };

/* The facts of the Lestoria config. Each song fades over two seconds. */
static const char *const events[EVENTS] = {"LowHealth", "InCombat", "Underwater", "Default Volume"};
static const struct {
    const char *name;
    const char *files[MOST_STEMS];
    double volumes[EVENTS][MOST_STEMS];
} songs[] = {
    {"foresty1_1",
     {"foresty1_1_1.mp3", "foresty1_1_2.mp3", "foresty1_1_alt1.mp3", "foresty1_1_alt2.mp3"},
     {{0.5, 1, 0.2, 0.2}, {0.9, 1, 0, 0}, {0, 0, 1, 1}, {0.7, 0.5, 0, 0}}},
    {"foresty0", {"foresty0.mp3", "foresty0_alt.mp3"}, {{0.5, 0.2}, {1, 0}, {0, 1}, {0.7, 0}}},
};

#define EVENT_PERIOD 2.25
#define FIRST_EVENT  0.25

static double stem_hertz(size_t stem)
{
    return 500.0 + 700.0 * (double)stem;
}

static const char *write_stand_ins(size_t song)
{
    for (size_t each = 0; each < COUNT_OF(songs); each++) {
        for (size_t stem = 0; stem < MOST_STEMS && songs[each].files[stem] != NULL; stem++) {
            write_audio(songs[each].files[stem], audio_sine(stem_hertz(stem), 0.2F, (size_t)44100 * 4, 2, 44100));
        }
    }
    const char *scene = format_text("0 music %s\n", songs[song].name);
    for (size_t event = 0; event < EVENTS; event++) {
        scene = format_text("%s%g event %s\n", scene, FIRST_EVENT + EVENT_PERIOD * (double)event, events[event]);
    }
    return format_text("%s%g end\n", scene, FIRST_EVENT + EVENT_PERIOD * EVENTS);
}

static void assert_events(Audio audio, size_t song, double halfway_tolerance)
{
    for (size_t stem = 0; stem < MOST_STEMS && songs[song].files[stem] != NULL; stem++) {
        const double hertz = stem_hertz(stem);
        const double full = tone_at(read_audio(songs[song].files[stem]), hertz, 2);
        double before = songs[song].volumes[EVENTS - 1][stem];
        assert_near(tone_at(audio, hertz, 0.15) / full, before, 0.01);
        for (size_t event = 0; event < EVENTS; event++) {
            const double began = FIRST_EVENT + EVENT_PERIOD * (double)event;
            const double after = songs[song].volumes[event][stem];
            assert_near(tone_at(audio, hertz, began + 1) / full, (before + after) / 2, halfway_tolerance);
            assert_near(tone_at(audio, hertz, began + 2.1) / full, after, 0.01);
            before = after;
        }
    }
}

START_TEST(each_lestoria_event_is_halfway_at_half_its_fade_and_then_reaches_its_volumes)
{
    const char *scene = write_stand_ins((size_t)_i);
    const HearOptions options = {.config_path = real_path("lestoria/bgm.txt"), .audio_folder = "."};
    assert_events(hear_with(NULL, scene, options)->audio, (size_t)_i, 0.01);
}
END_TEST

#ifdef WITH_DEVICE
START_TEST(so_it_is_in_what_the_sound_device_is_given)
{
    write_text("live.scene", write_stand_ins((size_t)_i));
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "heard.raw", 1);
    const CommandResult result =
        run_segue(format_text("play \"%s\" live.scene --audio .", real_path("lestoria/bgm.txt")));
    ck_assert_msg(result.status == 0, "%s", result.errors);
    size_t size = 0;
    const char *bytes = read_file("heard.raw", &size);
    const Audio audio = audio_silence(size / (2 * sizeof(float)), 2, RATE);
    memcpy(audio.samples, bytes, audio.frames * 2 * sizeof(float));
    size_t first = 0;
    while (first < audio.frames && audio.samples[2 * first] == 0) {
        first++;
    }
    assert_events(audio_part(audio, first, audio.frames - first), (size_t)_i, 0.02);
}
END_TEST
#endif

START_TEST(five_vorbis_stems_match_a_straight_decode_over_three_passes)
{
    static const char *const stems[] = {"arp", "bass", "drums", "lead", "pad"};
    const size_t loop_start = 470400;
    const size_t length = 940800;
    const Audio wanted = audio_silence(length + 2 * (length - loop_start), 2, 44100);
    const char *config = "BGM { song { Loop Start = 470400 frames; Default Volume = 50%, 50%, 50%, 50%, 50%\n";
    for (size_t stem = 0; stem < COUNT_OF(stems); stem++) {
        const Audio file = read_audio(real_path(format_text("kira/dynamic/%s.ogg", stems[stem])));
        config = format_text("%schannel[%s] = %s.ogg\n", config, stems[stem], stems[stem]);
        for (size_t sample = 0; sample < 2 * wanted.frames; sample++) {
            const size_t in_file =
                sample < 2 * length ? sample : 2 * loop_start + (sample - 2 * length) % (2 * (length - loop_start));
            wanted.samples[sample] += 0.5F * file.samples[in_file];
        }
    }
    const HearOptions options = {.rate = 44100, .audio_folder = real_path("kira/dynamic")};
    const Heard *heard = hear_with(format_text("%s} }", config),
                                   format_text("music song\n%u frames end", (unsigned)wanted.frames), options);
    ck_assert_double_gt(audio_peak(wanted), 0.2);
    ck_assert_double_le(audio_largest_difference(heard->audio, wanted), 1e-5);
}
END_TEST

static const struct {
    const char *file;
    uint32_t rate;
    size_t start, period;
} loops[] = {
    {"formats/same_sound/item_spawn.mp3", 44100, 0, 99229},
    {"formats/wav_smpl/f5_long_clean.wav", 44100, 16174, 99358},
    {"formats/wav_smpl_edge/wavetable_with_loop_at_endings.wav", 48000, 0, 4096},
    {"formats/derived/drums_loopend.ogg", 44100, 158760, 105840},
};

START_TEST(a_real_loop_has_its_exact_period_as_a_song_and_as_a_sound)
{
    const size_t index = (size_t)_i / 2;
    const char *file = loops[index].file;
    const char *config = _i % 2 == 0 ? format_text("BGM { a { channel[0] = %s; Default Volume = 50%% } }", file)
                                     : format_text("Sounds { a { Files = %s; Loop = yes; Volume = 50%% } }", file);
    const size_t start = loops[index].start;
    const size_t period = loops[index].period;
    const char *scene =
        format_text("%s a\n%u frames end", _i % 2 == 0 ? "music" : "play", (unsigned)(start + 3 * period));
    const Audio audio =
        hear_with(config, scene, (HearOptions){.rate = loops[index].rate, .audio_folder = real_path(".")})->audio;
    ck_assert_double_gt(audio_peak(audio_part(audio, start, period)), 0.01);
    ck_assert(
        audio_largest_difference(audio_part(audio, start, period), audio_part(audio, start + 2 * period, period)) == 0);
}
END_TEST

START_TEST(a_looped_mp3_keeps_in_step_with_its_wav)
{
    const HearOptions options = {.rate = 44100, .audio_folder = real_path("formats/same_sound")};
    const Audio mp3 = hear_with("BGM { a { channel[0] = item_spawn.mp3 } }", "music a\n12 end", options)->audio;
    const Audio wav = hear_with("BGM { a { channel[0] = item_spawn.wav } }", "music a\n12 end", options)->audio;
    const size_t fifth_pass = (size_t)4 * 99229;
    const double in_step =
        audio_largest_difference(audio_part(mp3, fifth_pass, 99229), audio_part(wav, fifth_pass, 99229));
    ck_assert_double_lt(
        in_step,
        audio_largest_difference(audio_part(mp3, fifth_pass + 1, 99229), audio_part(wav, fifth_pass, 99229)) / 2);
}
END_TEST

START_TEST(a_tagged_file_that_does_not_loop_plays_through_once)
{
    const HearOptions options = {.rate = 44100, .audio_folder = real_path("formats/derived")};
    const Heard *heard = hear_with("BGM { a { channel[0] = drums_loopend.ogg; Loop = no; Default Volume = 50% } }",
                                   "music a\n9 expect silence since 7.1\nend", options);
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, "a"), 1);
    ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_ENDED, "a", 0)->frame, 312834);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("real songs");
    TCase *real = add_real_data_case(suite, "real songs");
    TCase *mp3 = HAS_LGPL ? real : add_case_if(false, suite, "mp3");
    tcase_add_loop_test(mp3, each_lestoria_event_is_halfway_at_half_its_fade_and_then_reaches_its_volumes, 0,
                        COUNT_OF(songs));
#ifdef WITH_DEVICE
    tcase_add_loop_test(mp3, so_it_is_in_what_the_sound_device_is_given, 0, COUNT_OF(songs));
#endif
    tcase_add_test(real, five_vorbis_stems_match_a_straight_decode_over_three_passes);
    tcase_add_loop_test(mp3, a_real_loop_has_its_exact_period_as_a_song_and_as_a_sound, 0, 2);
    tcase_add_loop_test(real, a_real_loop_has_its_exact_period_as_a_song_and_as_a_sound, 2, 2 * COUNT_OF(loops));
    tcase_add_test(mp3, a_looped_mp3_keeps_in_step_with_its_wav);
    tcase_add_test(real, a_tagged_file_that_does_not_loop_plays_through_once);
    return suite;
}

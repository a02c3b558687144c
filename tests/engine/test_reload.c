/* Reloading: what carries on, what changes, and what a bad edit cannot do. */
#include "base/thread.h"
#include "hearing.h"

#include <stdio.h>
#include <string.h>

static const Heard *hear_edit(const char *before, const char *after, const char *scene)
{
    write_text("edited.segue", after);
    return hear(before, scene);
}

START_TEST(a_reload_that_changes_nothing_changes_no_sample)
{
    write_audio("a.wav", audio_noise(1, 0.2F, 30000, 2, 44100));
    const char *config =
        "Parameters { wind { Noise = 1Hz }; wet { Default = yes } }\n"
        "Buses { hall { Effect = reverb } }\nMixes { m { When = wet; music { Volume = -3dB } } }\n"
        "BGM { Default Fade Time = 2; a { channel[0] = a.wav; Tempo = 133; Events { soft = 10% } }; b { Like = a } }\n"
        "Sounds { hum { Files = a.wav; Loop = yes; Send[hall] = 20%; Pitch = -2st..2st; Volume = by wind: 0 -> 10%, 1 "
        "-> 40% }\n"
        "  tick { Files = a.wav; Every = 0.1..0.2; Volume = 10% } }\n"
        "Routes { engine { row { Sound = hum; Low Pass = 2kHz } } }\nRules { r { When = wet; Sound = tick } }";
    const char *opening = "music b\nplay engine on car\n0.1 music a\n0.2 event soft\nfader sfx f -6dB over 2s\n";
    const Audio untouched = hear(config, format_text("%s2 end", opening))->audio;
    const Heard *reloaded = hear_edit(config, config, format_text("%s0.512 reload edited.segue\n2 end", opening));
    ck_assert_uint_eq(count_notices(reloaded, SEGUE_NOTICE_RELOADED, NULL), 1);
    ck_assert_double_lt(audio_largest_difference(reloaded->audio, untouched), 1e-6);
}
END_TEST

START_TEST(the_playhead_the_event_and_a_running_fade_carry_on)
{
    write_counter("a.wav", AT(6));
    const Audio audio =
        hear_edit("BGM { a { channel[0] = a.wav; Default Volume = 0%; Fade Time = 2; Events { up = 50% } } }",
                  "BGM { z { channel[0] = a.wav }; a { channel[0] = a.wav; Default Volume = 0%; Fade Time = 9; Events "
                  "{ x = 1%; up = 100% } } }",
                  "music a\n1 event up\n2 reload edited.segue\n4 expect event is up\nend")
            ->audio;
    ck_assert_int_eq(counter_at(audio, AT(3.01)), AT(3.01));
    ck_assert_double_lt(audio_largest_step(audio), 1e-6);
}
END_TEST

static const struct {
    const char *after, *expect;
} edits[] = {
    {"BGM { a { channel[0] = b.wav } }\nSounds { s { Files = c.wav; Loop = yes } }",
     "tone 400Hz < 0.1%\nexpect tone 1000Hz is 20%\nexpect no gap"},
    {"BGM { a { channel[0] = a.wav; channel[1] = b.wav } }\nSounds { s { Files = c.wav; Loop = yes } }",
     "tone 400Hz is 20%\nexpect tone 1000Hz is 20%"},
    {"BGM { a { channel[0] = a.wav; Loop End = 0.25; Bus = ui } }\nSounds { s { Files = c.wav; Loop = yes } }",
     "position < 0.25\nexpect level ui > 10%"},
    {"BGM { a { channel[0] = a.wav } }\nSounds { s { Files = b.wav; Loop = yes; Volume = 50% } }",
     "tone 2000Hz < 0.1%\nexpect tone 1000Hz is 10%"},
    {"BGM { a { channel[0] = a.wav } }\nSounds { s { Loop = yes; Layers { x { Files = b.wav }; y { Files = c.wav } } } "
     "}",
     "tone 1000Hz is 20%\nexpect playing s is 1"},
    {"BGM { a { channel[0] = a.wav } }\nSounds { s { Files = c.wav; Loop = yes; Pitch = +12st } }",
     "tone 4000Hz is 20%\nexpect level sfx > 10%"},
    {"BGM { z { channel[0] = a.wav } }", "silence since 1.5\nexpect music is none\nexpect voices is 0"},
};

START_TEST(an_edit_is_heard_with_no_click)
{
    write_tone("a.wav", 400, 2);
    write_tone("b.wav", 1000, 2);
    write_tone("c.wav", 2000, 2);
    hear_edit("BGM { a { channel[0] = a.wav } }\nBuses { old { Parent = sfx } }\nSounds { s { Files = c.wav; Loop = "
              "yes; Bus = old } }",
              edits[_i].after,
              format_text("music a\nplay s\n1.0003 reload edited.segue\n1.7 expect %s\nexpect no click\nend",
                          edits[_i].expect));
}
END_TEST

START_TEST(parameters_keep_their_choices_by_name_and_the_unset_take_new_defaults)
{
    hear_edit(
        "Parameters { biome { Choices = marsh, snow, sand }; health { Default = 5 } }",
        "Parameters { health { Default = 7 }; biome { Choices = lava, sand, marsh, snow } }",
        "set biome snow\n1 reload edited.segue\nexpect parameter biome is snow\nexpect parameter health is 7\n2 end");
}
END_TEST

START_TEST(a_transition_that_is_waiting_follows_the_new_table)
{
    write_tone("a.wav", 400, 8);
    const char *songs =
        "BGM { a { channel[0] = a.wav; Tempo = 120 }; b { Like = a } }\nTransitions { row { From = a; At = ";
    const Heard *heard = hear_edit(format_text("%s4 bars } }", songs), format_text("%sbar } }", songs),
                                   "music a\n0.5 music b\n1 reload edited.segue\n3 end");
    ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_START, "b", 0)->frame, AT(2));
}
END_TEST

START_TEST(unchanged_audio_is_not_decoded_again)
{
    write_tone("a.ogg", 400, 1);
    write_tone("s.ogg", 900, 0.2);
    const char *config = "BGM { a { channel[0] = a.ogg } }\nSounds { s { Files = s.ogg } }";
    segue *engine = open_game(config, (segue_desc){.offline = true}, NULL);
    segue_music(engine, "a");
    run_game(engine, AT(1.5));
    const uint64_t decoded = stats_of(engine).decoded_frames;
    ck_assert_uint_ge(decoded, AT(1.2));
    write_text("game.segue", format_text("%s\nBuses { music { Volume = 50%% } }", config));
    assert_ok(segue_reload(engine, NULL));
    assert_near(tone_at(run_game(engine, AT(1.5)), 400, 1.2), 0.1, 0.005);
    ck_assert_uint_eq(stats_of(engine).decoded_frames, decoded);
    segue_close(engine);
}
END_TEST

/* Plays on until the game has been told something. It returns all that was heard meanwhile, up to ten seconds. */
static Audio play_until_told(segue *engine, Heard *heard)
{
    const size_t reloads = count_notices(heard, SEGUE_NOTICE_RELOADED, NULL);
    Audio audio = audio_silence(AT(10), 2, RATE);
    heard->reported[0] = '\0';
    size_t done = 0;
    for (; count_notices(heard, SEGUE_NOTICE_RELOADED, NULL) == reloads && heard->reported[0] == '\0';
         done += AT(0.005)) {
        ck_assert_uint_lt(done, audio.frames);
        segue_render(engine, audio.samples + 2 * done, AT(0.005));
        thread_sleep(5000);
        segue_update(engine);
    }
    return audio_part(audio, 0, done);
}

/* Live, the worker is given time to keep up. */
static double settled_level(segue *engine)
{
    Audio audio = {0};
    for (int block = 0; block < 30; block++) {
        thread_sleep(3000);
        audio = run_game(engine, 512);
    }
    return audio_at(audio, 511, 0);
}

START_TEST(saving_any_file_is_heard_and_a_broken_one_leaves_the_last_good_config)
{
    write_constant("a.wav", 0.1F, 1);
    write_text("parts/song.segue", "BGM { a { channel[0] = ../a.wav } }");
    Heard *heard = NULL;
    segue *engine = open_game("Include = parts/*.segue", (segue_desc){.watch = true, .no_threads = _i == 1}, &heard);
    segue_music(engine, "a");
    assert_near(settled_level(engine), 0.1, 1e-6);

    write_text("parts/song.segue", "BGM { a { channel[0] = ../a.wav; Default Volume = 50% } }");
    play_until_told(engine, heard);
    assert_near(settled_level(engine), 0.05, 1e-6);

    write_constant("a.wav", 0.4F, 0.5);
    play_until_told(engine, heard);
    assert_near(settled_level(engine), 0.2, 1e-6);

    write_text("parts/new.segue", "Buses { music { Volume = 50% } }");
    play_until_told(engine, heard);
    assert_near(settled_level(engine), 0.1, 1e-6);

    static const char *const broken[] = {"Include = parts/*.segue\nBGM { b { chann", "", NULL};
    for (size_t index = 0; index < COUNT_OF(broken); index++) {
        if (broken[index] != NULL) {
            write_text("game.segue", broken[index]);
        } else {
            ck_assert_int_eq(remove("game.segue"), 0);
        }
        ck_assert(audio_largest_step(play_until_told(engine, heard)) == 0);
        ck_assert_ptr_nonnull(strstr(heard->reported, "game.segue"));
        assert_near(settled_level(engine), 0.1, 1e-6);
    }
    write_text("game.segue", "Include = parts/song.segue");
    play_until_told(engine, heard);
    assert_near(settled_level(engine), 0.2, 1e-6);
    segue_close(engine);
}
END_TEST

START_TEST(replacing_a_playing_file_with_a_shorter_one_makes_no_noise)
{
    write_constant("a.wav", 0.25F, 10);
    Heard *heard = NULL;
    segue *engine =
        open_game("Sounds { s { Files = a.wav } }", (segue_desc){.offline = true, .cache_bytes = 1 << 20}, &heard);
    segue_play(engine, "s", NULL, NULL);
    run_game(engine, AT(5));
    write_audio("a.wav", audio_noise(1, 0.9F, AT(1), 2, RATE));
    assert_ok(segue_reload(engine, NULL));
    const Audio rest = run_game(engine, AT(6));
    ck_assert_double_le(audio_peak(rest), 0.25);
    ck_assert_double_lt(audio_largest_step(rest), 0.01);
    const uint64_t played_at = stats_of(engine).frame + SEGUE_STEP_FRAMES;
    segue_play(engine, "s", NULL, NULL);
    run_game(engine, AT(2));
    ck_assert_uint_eq(nth_notice(heard, SEGUE_NOTICE_ENDED, "s", 1)->frame, played_at + AT(1));
    segue_close(engine);
}
END_TEST

typedef struct {
    segue *engine;
    _Atomic bool stopping;
    float loudest;
} Device;

static void run_device(void *context)
{
    Device *device = context;
    float block[2 * 256];
    while (!device->stopping) {
        segue_render(device->engine, block, 256);
        for (size_t index = 0; index < COUNT_OF(block); index++) {
            device->loudest = !(block[index] <= device->loudest) ? block[index] : device->loudest;
        }
        thread_sleep(200);
    }
}

static const char *varied_config(uint32_t edit)
{
    const char *bus = edit % 3 == 0 ? "sfx" : "extra";
    return format_text("Parameters { mood { Choices = %s } }\nBuses { %s { Volume = -%udB }; %s }\n"
                       "BGM { a { channel[0] = %c.wav; Tempo = 240; %s }; b { channel[0] = b.wav; Next = a } }\n"
                       "Sounds { hum { Files = %c.wav; Loop = yes; Bus = %s; Volume = 10%%; %s }; hit { Files = a.wav; "
                       "Limit = 3; Volume = 10%% } }\n"
                       "Routes { motor { x { When = mood is calm; Sound = hum }; y { Sound = %s } } }\n"
                       "Vibes { v { phrase[1] = a.wav; phrase[2] = b.wav; Each Layer { Volume = 10%% } } }\n"
                       "Fields { %s { Sound = hum; Far = %u } }\nRules { r { When = mood is wild; Sound = hum } }",
                       edit % 2 ? "calm, wild" : "wild, calm", bus, edit % 5,
                       edit % 4 ? "hall { Effect = reverb }" : "", "ab"[edit % 2], edit % 7 ? "" : "Overlap = 20ms",
                       "ab"[edit / 2 % 2], bus, edit % 4 > 1 ? "Send[hall] = 50%; Copies = 2" : "",
                       edit % 5 ? "none" : "hum", edit % 11 ? "river" : "lake", 10 + edit % 3);
}

START_TEST(a_thousand_reloads_under_load_keep_memory_flat)
{
    write_tone("a.wav", 400, 0.1);
    write_tone("b.wav", 700, 0.15);
    CountingAllocator counting;
    counting_allocator_init(&counting);
    Device device = {
        .engine = open_game(varied_config(1), (segue_desc){.allocator = &counting.allocator, .trace = true}, NULL)};
    segue *engine = device.engine;
    Thread thread = {0};
    ck_assert(thread_start(&thread, run_device, &device));
    segue_add_points(engine, "river", &(segue_vec3){1, 0, 0}, 1, NULL);
    size_t early = 0;
    for (uint32_t edit = 0; edit < 1000; edit++) {
        write_text("game.segue", varied_config(edit % 500));
        assert_ok(segue_reload(engine, NULL));
        segue_music(engine, (const char *[]){"a", "b", "v"}[edit / 7 % 3]);
        segue_set_choice(engine, "mood", NULL, edit % 6 < 3 ? "calm" : "wild");
        segue_stop(engine, "motor", edit % 9 == 0 ? NULL : "nobody", SEGUE_DEFAULT_FADE);
        segue_play(engine, edit % 2 ? "hit" : "motor", "bob", NULL);
        for (const uint64_t frame = stats_of(engine).frame; stats_of(engine).frame < frame + 512; thread_sleep(100)) {
            segue_update(engine);
        }
        segue_update(engine);
        early = edit == 499 ? counting.live_bytes : early;
    }
    ck_assert_uint_le(counting.live_bytes, early + 65536);
    device.stopping = true;
    thread_join(&thread);
    ck_assert(device.loudest > 0.1F && device.loudest <= 1);
    segue_close(engine);
    ck_assert_uint_eq(counting.live_blocks, 0);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("reload");
    TCase *reload = add_case(suite, "reload");
    tcase_add_test(reload, a_reload_that_changes_nothing_changes_no_sample);
    tcase_add_test(reload, the_playhead_the_event_and_a_running_fade_carry_on);
    tcase_add_loop_test(reload, an_edit_is_heard_with_no_click, 0, COUNT_OF(edits));
    tcase_add_test(reload, parameters_keep_their_choices_by_name_and_the_unset_take_new_defaults);
    tcase_add_test(reload, a_transition_that_is_waiting_follows_the_new_table);
    tcase_add_test(reload, unchanged_audio_is_not_decoded_again);
    tcase_add_loop_test(reload, saving_any_file_is_heard_and_a_broken_one_leaves_the_last_good_config, 0, 2);
    tcase_add_test(reload, replacing_a_playing_file_with_a_shorter_one_makes_no_noise);
    tcase_add_test(reload, a_thousand_reloads_under_load_keep_memory_flat);
    return suite;
}

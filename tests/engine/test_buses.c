/* Buses and mixes: faders, ceilings, ducking, sends, pauses and the limiter. */
#include "proving.h"

static const char steady[] = "Sounds { s { Files = half.wav; Loop = yes } }";

static const char cave[] = "Buses { cave { Effect = echo; Time = 0.25; Feedback = 50%; Damping = 0% } }\n"
                           "Sounds { s { Files = blip.wav; Send[cave] = 50% } }";

START_TEST(the_six_buses_always_exist_and_a_sound_defaults_to_sfx)
{
    prove("Sounds { s { Files = a.wav }; t { Files = b.wav; Bus = ambience } }",
          "play s\nplay t\n"
          "0.2 expect level sfx is 14.1%\nexpect level ambience is 14.1%\nexpect level master is 20%\n"
          "expect level music is 0\nexpect level voice is 0\nexpect level ui is 0\nend");
}
END_TEST

START_TEST(volume_mixes_and_faders_add_in_decibels_under_the_ceiling)
{
    prove("Parameters { x { Default = no } }\n"
          "Buses { sfx { Volume = -6dB; Ceiling = 0dB } }\n"
          "Mixes { m { When = x; Fade Time = 0; sfx { Volume = -4dB } } }\n"
          "Sounds { s { Files = a.wav; Loop = yes } }",
          "play s\nfader sfx one -10dB\nfader sfx two +3dB\nset x yes\n"
          "0.2 expect tone 400Hz is -31dB within 0.1dB\nfader sfx one +12dB\n"
          "0.4 expect tone 400Hz is 20% within 0.1%\nuser sfx 50%\n"
          "0.6 expect tone 400Hz is 10% within 0.1%\nfader sfx one 0dB\n"
          "0.8 expect tone 400Hz is -27dB within 0.1dB\nexpect no click\nend");
}
END_TEST

START_TEST(the_ceiling_is_twelve_decibels_unless_set)
{
    prove("Buses { sfx { Volume = +20dB } }\n"
          "Sounds { s { Files = a.wav } }",
          "play s\n"
          "0.2 expect tone 400Hz is -2dB within 0.1dB\nend");
}
END_TEST

START_TEST(an_interrupted_fade_starts_from_where_it_is)
{
    const Audio audio = prove(steady, "play s\nfader sfx f 0% over 1s\n"
                                      "0.504 fader sfx f 100% over 1s\n"
                                      "2 end")
                            ->audio;
    assert_near(level_at(audio, 0.504), 0.25, 0.003);
    assert_near(level_at(audio, 1.004), 0.375, 0.003);
    assert_near(level_at(audio, 1.51), 0.5, 1e-6);
    ck_assert_double_lt(step_between(audio, 0, 2), 1e-4);
}
END_TEST

START_TEST(a_mix_comes_and_goes_over_its_fade_time)
{
    prove("Parameters { depth { } }\n"
          "Mixes { under { When = depth > 0; Fade Time = 0.4; sfx { Volume = -12dB; Low Pass = 1kHz } } }\n"
          "Sounds { s { Files = b.wav; Loop = yes } }",
          "play s\n"
          "0.2 set depth 1\n"
          "0.4 expect mix under is 50% within 2%\n"
          "0.8 expect tone 1kHz is -29dB\nset depth 0\n"
          "1.4 expect tone 1kHz is 20%\nexpect not mix under\nexpect no click\nend");
}
END_TEST

START_TEST(amount_scales_decibels_and_octaves)
{
    prove("Parameters { x { Default = 0.5 } }\n"
          "Mixes { m { Amount = by x: 0 -> 0%, 1 -> 100%; sfx { Volume = -40dB; Low Pass = 200Hz; Pitch = +24st } } }\n"
          "Sounds { s { Files = b.wav; Loop = yes } }",
          "play s\n"
          "0.3 expect tone 2kHz is -37dB within 0.2dB\nset x 0\n"
          "0.6 expect tone 1kHz is 20%\nend");
}
END_TEST

START_TEST(a_bus_ducks_while_anything_plays_below_the_other)
{
    const Audio audio =
        prove("Buses { music { Duck Under = voice; Duck = -20dB; Duck Time = 0.1s, 0.6s }; radio { Parent = voice } }\n"
              "Sounds { bed { Files = half.wav; Loop = yes; Bus = music }; line { Files = a.wav; Bus = radio; Pan = 1 "
              "} }",
              "play bed\n"
              "0.2 play line\n"
              "0.8 expect heard line\n"
              "1.5 expect not heard line\n"
              "2 end")
            ->audio;
    assert_near(level_at(audio, 0.19), 0.5, 1e-6);
    assert_near(decibels(level_at(audio, 0.25) / 0.5), -10, 1);
    assert_near(level_at(audio, 1.15), 0.05, 1e-5);
    assert_near(decibels(level_at(audio, 1.5) / 0.5), -10, 0.5);
    assert_near(level_at(audio, 1.85), 0.5, 1e-6);
}
END_TEST

START_TEST(a_bus_does_not_duck_under_what_is_paused_or_stopped)
{
    prove("Buses { music { Duck Under = voice } }\n"
          "Sounds { bed { Files = a.wav; Loop = yes; Bus = music }; line { Files = b.wav; Loop = yes; Bus = voice } }",
          "play bed\nplay line\n"
          "0.3 expect tone 400Hz is -23dB\npause voice\n"
          "1 expect tone 400Hz is 20%\nresume voice\n"
          "1.3 expect tone 400Hz is -23dB\nstop line\n"
          "2 expect tone 400Hz is 20%\nend");
}
END_TEST

START_TEST(a_send_obeys_the_players_volume_for_its_source)
{
    const Audio audio = prove(cave, "play s\n"
                                    "0.35 expect tone 5kHz > 4%\n"
                                    "3 user sfx 50%\n"
                                    "3.2 play s\n"
                                    "3.6 user sfx 0%\n"
                                    "6.4 play s\n"
                                    "7 expect silence over 0.6\nend")
                            ->audio;
    assert_near(tone_at(audio, 5000, 3.5) / tone_at(audio, 5000, 0.3), 0.5, 0.01);
}
END_TEST

START_TEST(a_pause_holds_the_place_and_spares_ui)
{
    const Audio audio =
        prove("Sounds { s { Files = count.wav; Pan = -1 }; menu { Files = a.wav; Bus = ui; Pan = 1; Loop = yes } }",
              "play s\nplay menu\n"
              "0.2 pause\n"
              "2 expect level left is 0\nexpect tone 400Hz is 20%\nexpect playing s\nresume\n"
              "2.4 end")
            ->audio;
    assert_near(counter_at(audio, AT(2.2)), AT(0.42), SEGUE_STEP_FRAMES);
}
END_TEST

START_TEST(a_pause_and_a_resume_take_twenty_milliseconds_and_do_not_click)
{
    const Audio audio = prove(steady, "play s\n"
                                      "0.2 pause sfx\n"
                                      "0.4 resume sfx\n"
                                      "0.6 end")
                            ->audio;
    assert_near(level_at(audio, 0.21), 0.25, 0.02);
    assert_near(level_at(audio, 0.225), 0, 1e-9);
    assert_near(level_at(audio, 0.41), 0.25, 0.02);
    ck_assert_double_lt(audio_largest_step(audio), 0.01);
}
END_TEST

START_TEST(a_pause_holds_delays_repeats_and_lengths)
{
    prove("Sounds { late { Files = a.wav; Delay = 0.4; Length = 0.4 }; often { Files = tick.wav; Every = 0.15 } }",
          "play late\nplay often\n"
          "0.2 pause\n"
          "1.2 expect starts is 2\nresume\n"
          "1.35 expect starts late is 0\n"
          "1.7 expect tone 400Hz is 20%\nexpect starts often is 5\n"
          "1.9 expect not playing late\nend");
}
END_TEST

START_TEST(a_mix_pauses_apart_from_the_game)
{
    prove("Parameters { in_menu { Default = no } }\n"
          "Mixes { menu { When = in_menu; Fade Time = 0.1; sfx { Pause = yes } } }\n"
          "Sounds { s { Files = a.wav } }",
          "play s\n"
          "0.2 set in_menu yes\n"
          "0.5 pause sfx\n"
          "0.6 resume sfx\n"
          "1 expect silence over 0.65\npause sfx\nset in_menu no\n"
          "1.4 expect silence over 1\nresume sfx\n"
          "1.7 expect tone 400Hz is 20%\nexpect no click\nend");
}
END_TEST

START_TEST(the_limiter_keeps_full_scale_and_lets_go)
{
    const Audio audio =
        prove("Sounds { s { Files = a.wav; Volume = +24dB; Length = 0.3 }; bed { Files = half.wav; Loop = yes } }",
              "play bed\n"
              "0.2 expect no limiting\nplay s\n"
              "0.5 expect not no limiting\n"
              "4 end")
            ->audio;
    ck_assert(audio_peak(audio) <= 1 && audio_peak(audio) > 0.9);
    assert_near(level_at(audio, 3.9), 0.5, 1e-9);
}
END_TEST

START_TEST(an_edit_to_a_bus_is_ramped_and_keeps_faders_and_pauses)
{
    const Audio audio = hear_edit("Sounds { s { Files = half.wav; Loop = yes }; t { Files = a.wav; Bus = voice } }",
                                  "Buses { group { Volume = 50% }; sfx { Parent = group; Volume = 50% } }\n"
                                  "Sounds { s { Files = half.wav; Loop = yes }; t { Files = a.wav; Bus = voice } }",
                                  "pause voice\nplay t\nplay s\nfader sfx f 50%\n"
                                  "0.2 reload edited.segue\n"
                                  "0.5 end")
                            ->audio;
    assert_near(level_at(audio, 0.4), 0.0625, 1e-6);
    ck_assert_double_lt(audio_largest_step(audio), 0.01);
}
END_TEST

START_TEST(removing_a_bus_ramps_what_played_there)
{
    const Audio audio =
        hear_edit("Buses { soft { Parent = sfx; Volume = 10% } }\nSounds { s { Files = half.wav; Bus = soft } }",
                  "Sounds { s { Files = half.wav } }", "play s\n0.2 reload edited.segue\n0.5 end")
            ->audio;
    assert_near(level_at(audio, 0.4), 0.5, 1e-6);
    ck_assert_double_lt(audio_largest_step(audio), 0.01);
}
END_TEST

START_TEST(a_libconfig_twin_renders_the_same_bytes)
{
    write_text(
        "twin.cfg",
        "voices = 8;\n"
        "parameters = { x = { range = [0, 1]; rise = \"0.2s\"; }; floor = { choices = [\"rock\", \"metal\"]; }; };\n"
        "buses = { cave = { effect = \"reverb\"; decay = 0.5; }; music = { duck_under = \"sfx\"; ceiling = \"-3dB\"; "
        "}; };\n"
        "sounds = { step = { files = [\"blip.wav\", \"tick.wav\"]; pitch = \"-1st..+1st\"; pitch_add = [\"+7st or "
        "+12st\"];\n"
        "  send = { cave = \"-6dB\"; }; limit = 2; when_full = \"steal quietest\"; far = 40; };\n"
        "  bed = { loop = true; bus = \"music\"; blend = \"x\"; layers = { a = { files = \"a.wav\"; }; b = { files = "
        "\"b.wav\"; }; }; }; };\n"
        "routes = { walk = { rows = ( { floor = \"metal\"; sound = \"step\"; low_pass = \"4kHz\"; }, { sound = "
        "\"step\"; } ); }; };\n"
        "mixes = { dim = { amount = \"by x: 0 -> 0%, 1 -> 100%\"; sfx = { volume = \"-6dB\"; }; }; };\n"
        "rules = { calm = { when = \"floor is rock\"; linger = 0.3; sound = \"bed\"; }; };\n");
    const char *scene = "move e 2 0 -1\n0.1 play walk on e\nset x 1\n0.3 set floor metal\nplay walk on e\n0.4 play "
                        "walk\n1 expect starts step is 3\nend";
    const Audio audio =
        prove("Voices = 8\n"
              "Parameters { x { Range = 0, 1; Rise = 0.2s }; floor { Choices = rock, metal } }\n"
              "Buses { cave { Effect = reverb; Decay = 0.5 }; music { Duck Under = sfx; Ceiling = -3dB } }\n"
              "Sounds { step { Files = blip.wav, tick.wav; Pitch = -1st..+1st; Pitch += +7st or +12st\n"
              "  Send[cave] = -6dB; Limit = 2; When Full = steal quietest; Far = 40 }\n"
              "  bed { Loop = yes; Bus = music; Blend = x; Layers { a { Files = a.wav }; b { Files = b.wav } } } }\n"
              "Routes { walk {\n| floor | Sound | Low Pass |\n| metal | step | 4kHz |\n| | step | |\n} }\n"
              "Mixes { dim { Amount = by x: 0 -> 0%, 1 -> 100%; sfx { Volume = -6dB } } }\n"
              "Rules { calm { When = floor is rock; Linger = 0.3; Sound = bed } }",
              scene)
            ->audio;
    ck_assert(
        audio_largest_difference(audio, hear_with(NULL, scene, (HearOptions){.config_path = "twin.cfg"})->audio) == 0);
}
END_TEST

START_TEST(a_pause_on_one_bus_does_not_hold_back_a_sound_that_has_played_on_another)
{
    prove("Parameters { in_menu { Default = no } }\nSounds { s { Files = blip.wav } }\n"
          "Routes { r { menu { When = in_menu; Sound = s; Bus = ui }; world { Sound = s } } }",
          "pause\n1 play r with in_menu=yes\n1.2 resume\n1.4 play r\n1.6 expect starts s is 2\nend");
}
END_TEST

START_TEST(the_pan_of_a_bus_or_a_mix_adds_to_that_of_its_sounds_and_songs)
{
    prove("Parameters { x { Default = no } }\nBuses { sfx { Pan = 1 }; inner { Parent = sfx } }\n"
          "Mixes { m { When = x; Fade Time = 0; master { Pan = -1 } } }\nBGM { song { channel[0] = mono.wav; Bus = "
          "inner } }\n"
          "Sounds { s { Files = mono.wav; Loop = yes; Pan = -1; Bus = inner } }",
          "play s\n0.2 expect pan is 0\nexpect pan of s is 0\nexpect tone 1kHz is 14.1%\nset x yes\n"
          "0.4 expect pan is -1\nexpect tone 1kHz is 20%\nexpect no click\nstop s\nset x no\n"
          "0.5 music song\n0.7 expect pan is 1\nexpect tone 1kHz is 20%\nend");
}
END_TEST

START_TEST(what_is_sent_to_a_bus_follows_its_pan)
{
    prove("Buses { side { Pan = 1 }; radio { Parent = side } }\nSounds { s { Files = a.wav; Send[radio] = 50% } }",
          "play s\n0.2 expect tone 400Hz left is 20%\nexpect tone 400Hz right is 30%\nend");
}
END_TEST

START_TEST(a_pause_of_everything_holds_what_plays_on_the_buses_above_ui)
{
    static const char *const parts[][2] = {
        {"Sounds { s { Files = count.wav; Pan = -1; Bus = master } }", "play s"},
        {"Sounds { s { Files = count.wav; Pan = -1 } }\nBuses { ui { Parent = sfx } }", "play s"},
        {"BGM { s { channel[0] = count.wav; Pan = -1; Bus = master } }", "music s"}};
    const char *config = format_text("%s\nSounds { beep { Files = a.wav; Bus = ui; Pan = 1; Loop = yes } }\n"
                                     "Routes { menu { row { Sound = beep } } }",
                                     parts[_i][0]);
    const Audio audio = prove(config, format_text("%s\n0.2 pause\n1 play menu\n2 expect level left is 0\n"
                                                  "expect tone 400Hz is 20%%\nresume\n2.4 end",
                                                  parts[_i][1]))
                            ->audio;
    assert_near(counter_at(audio, AT(0.21)), AT(0.21) / 2.0, AT(0.21) / 20.0);
    assert_near(counter_at(audio, AT(2.2)), AT(0.42), SEGUE_STEP_FRAMES);
}
END_TEST

START_TEST(a_pause_of_everything_takes_in_the_buses_that_a_reload_adds_or_moves)
{
    static const char sounds[] = "Sounds { s { Files = count.wav; Bus = %s } }\nBuses { %s }";
    write_text("edited.segue", format_text(sounds, _i == 0 ? "added" : "steps", "added { }; steps { }"));
    const Audio audio = prove(format_text(sounds, "steps", "steps { Parent = sfx }"),
                              "play s\n0.2 pause\n1 reload edited.segue\n2 resume\n2.4 end")
                            ->audio;
    ck_assert(audio_peak(audio_part(audio, AT(0.3), AT(1.7))) == 0);
    assert_near(counter_at(audio, AT(2.2)), AT(0.42), SEGUE_STEP_FRAMES);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("buses");
    TCase *tests = add_case(suite, "buses");
    tcase_add_test(tests, the_six_buses_always_exist_and_a_sound_defaults_to_sfx);
    tcase_add_test(tests, volume_mixes_and_faders_add_in_decibels_under_the_ceiling);
    tcase_add_test(tests, the_ceiling_is_twelve_decibels_unless_set);
    tcase_add_test(tests, an_interrupted_fade_starts_from_where_it_is);
    tcase_add_test(tests, a_mix_comes_and_goes_over_its_fade_time);
    tcase_add_test(tests, amount_scales_decibels_and_octaves);
    tcase_add_test(tests, a_bus_ducks_while_anything_plays_below_the_other);
    tcase_add_test(tests, a_bus_does_not_duck_under_what_is_paused_or_stopped);
    tcase_add_test(tests, a_send_obeys_the_players_volume_for_its_source);
    tcase_add_test(tests, a_pause_holds_the_place_and_spares_ui);
    tcase_add_test(tests, a_pause_and_a_resume_take_twenty_milliseconds_and_do_not_click);
    tcase_add_test(tests, a_pause_holds_delays_repeats_and_lengths);
    tcase_add_test(tests, a_mix_pauses_apart_from_the_game);
    tcase_add_test(tests, the_limiter_keeps_full_scale_and_lets_go);
    tcase_add_test(tests, an_edit_to_a_bus_is_ramped_and_keeps_faders_and_pauses);
    tcase_add_test(tests, removing_a_bus_ramps_what_played_there);
    tcase_add_test(add_case_if(HAS_LGPL, suite, "other spellings"), a_libconfig_twin_renders_the_same_bytes);
    tcase_add_test(tests, a_pause_on_one_bus_does_not_hold_back_a_sound_that_has_played_on_another);
    tcase_add_test(tests, the_pan_of_a_bus_or_a_mix_adds_to_that_of_its_sounds_and_songs);
    tcase_add_test(tests, what_is_sent_to_a_bus_follows_its_pan);
    tcase_add_loop_test(tests, a_pause_of_everything_holds_what_plays_on_the_buses_above_ui, 0, 3);
    tcase_add_loop_test(tests, a_pause_of_everything_takes_in_the_buses_that_a_reload_adds_or_moves, 0, 2);
    return suite;
}

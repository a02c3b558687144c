/* The player's settings, from their file to the samples and back. */
#include "proving.h"

#include <string.h>

static const char game[] =
    "Parameters { mode { Choices = calm, busy; Player = yes }; cheat { Default = no } }\n"
    "Buses { sfx { Volume = +6.02dB; Ceiling = 0dB } }\n"
    "Sounds { a { Files = a.wav; Loop = yes }; b { Like = a; Files = b.wav }; c { Like = a; Files = c.wav }\n"
    "  d { Like = a; Files = d.wav; Bus = ambience } }\n"
    "Routes { r { row { Sound = b } } }\n"
    "Rules { busy { When = mode is busy; Sound = c }; cheating { When = cheat; Sound = d } }";

static const Heard *hear_as_player(const char *settings, const char *scene)
{
    write_palette();
    write_text("player.ini", settings);
    return hear_with(game, scene, (HearOptions){.settings = "player.ini"});
}

START_TEST(the_players_volumes_multiply_from_the_first_frame_and_outlast_a_reload)
{
    const Audio audio =
        hear_as_player("[volume]\nmaster = 80%\nsfx = 50%\n",
                       "play a\n0.2 reload game.segue\nfader sfx f +6dB\n0.5 expect tone 400Hz is 8%\nend")
            ->audio;
    assert_near(audio_peak(audio), 0.08, 1e-4);
}
END_TEST

START_TEST(mute_names_a_sound_a_route_or_a_bus)
{
    hear_as_player("[mute]\na = yes\nr = 1\nambience = yes\nc = 0\n",
                   "play a\nplay r\nplay d\n0.2 reload game.segue\n0.3 expect silence\n"
                   "play b\nplay c\n0.5 expect tone 1kHz is 20%\nexpect tone 2kHz is 20%\nend");
}
END_TEST

START_TEST(muting_a_playing_loop_does_not_click_and_it_keeps_its_place)
{
    const Audio audio =
        prove("Sounds { s { Files = half.wav; Loop = yes; Pan = 1 }; n { Files = count.wav; Loop = yes; Pan = -1 } }",
              "play s\nplay n\n"
              "0.2 mute s\nmute n\n"
              "0.4 expect silence over 0.1\nunmute s\nunmute n\n"
              "0.6 mute sfx\n"
              "0.7 unmute sfx\n"
              "0.9 end")
            ->audio;
    ck_assert_double_lt(audio_largest_step(audio), 0.01);
    ck_assert_int_eq(counter_at(audio, AT(0.8)), AT(0.8));
}
END_TEST

START_TEST(only_parameters_marked_player_can_be_set)
{
    const Heard *heard = hear_as_player("[parameters]\nmode = busy\ncheat = yes\n",
                                        "0.2 expect tone 2kHz is 20%\nexpect tone 3kHz is 0\nend");
    ck_assert_msg(strstr(heard->reported, "player.ini:3") != NULL && strstr(heard->reported, "Player = yes") != NULL,
                  "%s", heard->reported);
}
END_TEST

START_TEST(a_setting_for_something_that_a_reload_brings_holds_from_its_first_frame)
{
    write_text("more.segue", format_text("%s\nBuses { extra { } }\nSounds { e { Like = a; Bus = extra } }\nRules { "
                                         "always { When = not cheat; Sound = e } }",
                                         game));
    const Audio audio =
        hear_as_player("[volume]\nextra = 25%\n", "0.2 reload more.segue\n0.5 expect tone 400Hz is 5%\nend")->audio;
    assert_near(audio_peak(audio), 0.05, 1e-4);
}
END_TEST

START_TEST(what_the_player_chose_is_heard_after_a_restart)
{
    write_palette();
    const segue_desc desc = {.offline = true, .settings = "player.ini"};
    segue *engine = open_game(game, desc, NULL);
    assert_ok(segue_user_volume(engine, "sfx", 0.25F));
    assert_ok(segue_mute(engine, "a", true));
    assert_ok(segue_set_choice(engine, "mode", NULL, "busy"));
    assert_ok(segue_set_choice(engine, "cheat", NULL, "yes"));
    assert_ok(segue_write_settings(engine, false));
    segue_close(engine);

    engine = open_game(game, desc, NULL);
    assert_ok(segue_play(engine, "a", NULL, NULL));
    const Audio audio = run_game(engine, AT(0.2));
    segue_close(engine);
    assert_near(tone_at(audio, 2000, 0.1), 0.05, 1e-3);
    assert_near(tone_at(audio, 400, 0.1) + tone_at(audio, 3000, 0.1), 0, 1e-4);
}
END_TEST

START_TEST(a_players_number_that_changes_only_its_sign_outlasts_a_reload_and_a_restart)
{
    const char *config = "Parameters { balance { Range = -5, 5; Default = 0; Player = yes } }";
    write_text("player.ini", "[parameters]\nbalance = 2\n");
    for (int run = 0; run < 2; run++) {
        segue *engine = open_game(config, (segue_desc){.offline = true, .settings = "player.ini"}, NULL);
        if (run == 0) {
            assert_ok(segue_set(engine, "balance", NULL, -2));
            assert_ok(segue_write_settings(engine, false));
            assert_ok(segue_reload(engine, NULL));
        }
        run_game(engine, AT(0.1));
        segue_parameter_status status;
        assert_ok(segue_get_parameter(engine, "balance", &status));
        ck_assert_float_eq(status.value, -2);
        segue_close(engine);
    }
}
END_TEST

START_TEST(a_misspelt_mute_suggests_a_bus_as_well_as_a_sound)
{
    const Heard *heard = hear_as_player("[mute]\nambiance = yes\n", "0.1 end");
    ck_assert_msg(strstr(heard->reported, "no sound, route or bus named ambiance; did you mean ambience?"), "%s",
                  heard->reported);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("settings");
    TCase *tests = add_case(suite, "settings");
    tcase_add_test(tests, the_players_volumes_multiply_from_the_first_frame_and_outlast_a_reload);
    tcase_add_test(tests, mute_names_a_sound_a_route_or_a_bus);
    tcase_add_test(tests, muting_a_playing_loop_does_not_click_and_it_keeps_its_place);
    tcase_add_test(tests, only_parameters_marked_player_can_be_set);
    tcase_add_test(tests, a_setting_for_something_that_a_reload_brings_holds_from_its_first_frame);
    tcase_add_test(tests, what_the_player_chose_is_heard_after_a_restart);
    tcase_add_test(tests, a_players_number_that_changes_only_its_sign_outlasts_a_reload_and_a_restart);
    tcase_add_test(tests, a_misspelt_mute_suggests_a_bus_as_well_as_a_sound);
    return suite;
}

/* Emitters and the listener: distance, pan, attachment and what follows from them. */
#include "proving.h"

#include <math.h>

static const char hum[] = "Sounds { s { Files = mono.wav; Loop = yes; Near = 2; Far = 40 } }";

START_TEST(a_sound_is_3d_on_an_emitter_unless_it_says_otherwise)
{
    prove("Sounds { s { Files = mono.wav; Length = 0.25 }; flat { Like = s; Space = 2D } }",
          "move e 4 0 0\nplay s on e\n"
          "0.2 expect pan > 0.9\nexpect tone 1kHz is 5%\n"
          "0.3 play flat on e\n"
          "0.5 expect pan is 0\nexpect tone 1kHz is 14.1%\n"
          "0.6 play s\n"
          "0.8 expect pan is 0\nexpect tone 1kHz is 14.1%\nend");
}
END_TEST

START_TEST(level_is_full_up_to_near_and_falls_smoothly_to_silence_at_far)
{
    write_audio("steady.wav", audio_constant(0.5F, RATE, 1, RATE));
    const Audio audio = prove("Sounds { s { Files = steady.wav; Loop = yes; Near = 5; Far = 20 } }",
                              "play s on e\nmove e 0 0 -25 over 2.5\n1 expect heard s\n2.5 expect playing s\nend")
                            ->audio;
    assert_near(level_at(audio, 0), 0.5 * sqrt(0.5), 1e-6);
    assert_near(level_at(audio, 0.48), 0.5 * sqrt(0.5), 1e-6);
    for (size_t frame = AT(0.55); frame < AT(1.9); frame += AT(0.05)) {
        ck_assert_float_lt(audio_at(audio, frame + AT(0.05), 0), audio_at(audio, frame, 0));
    }
    ck_assert(audio_peak(audio_part(audio, AT(2.05), AT(0.4))) == 0);
    ck_assert_double_lt(audio_largest_step(audio), 1e-4);
}
END_TEST

START_TEST(with_no_far_a_sound_never_falls_silent)
{
    prove("Sounds { s { Files = mono.wav } }", "move e 0 0 -100\nplay s on e\n"
                                               "0.2 expect tone 1kHz is -57dB\nend");
}
END_TEST

START_TEST(space_is_right_handed_and_turns_with_the_listener)
{
    prove(hum, "move e 10 0 0\nplay s on e\n"
               "0.2 expect pan > 0.9\nlistener 0 0 0 facing 0 0 1\n"
               "0.4 expect pan < -0.9\nlistener 0 0 0 facing 1 0 0\n"
               "0.6 expect pan is 0\nlistener 0 0 0 facing 0 0 -1 up 0 -1 0\n"
               "0.8 expect pan < -0.9\nlistener 20 0 0 facing 0 0 -1 up 0 1 0\n"
               "1 expect pan < -0.9\nexpect no click\nend");
}
END_TEST

START_TEST(pan_eases_to_the_centre_inside_near)
{
    prove(hum, "play s on e\n"
               "0.2 expect pan is 0\nexpect tone 1kHz is 14.1%\nmove e 0.2 0 0\n"
               "0.4 expect pan is 0.01..0.15\nmove e 1 0 0\n"
               "0.6 expect pan is 0.3..0.7\nmove e -1 0 0 over 0.2\n"
               "1 expect pan is -0.7..-0.3\nexpect no click\nend");
}
END_TEST

START_TEST(a_2d_game_can_give_pixels_in_x_and_y)
{
    prove("Sounds { s { Files = mono.wav; Loop = yes; Near = 200; Far = 1200 } }",
          "listener 640 360 0\nmove e 640 60 0\nplay s on e\n"
          "0.2 expect pan is 0\nexpect volume of s is 65%\nmove e 640 660 0\n"
          "0.4 expect pan is 0\nexpect volume of s is 65%\nmove e 650 660 0\n"
          "0.6 expect pan is 0.01..0.06\nmove e 340 60 0\n"
          "0.8 expect pan is -0.8..-0.4\nmove e 1240 360 0\n"
          "1 expect pan > 0.9\nmove e 2000 360 0\n"
          "1.2 expect silence over 0.1\nend");
}
END_TEST

START_TEST(a_loop_out_of_range_takes_no_voice_and_comes_back_at_the_right_place)
{
    const Audio audio = prove("Sounds { s { Files = count.wav; Loop = yes; Pitch = 2x; Space = 2D; Volume = by "
                              "distance: 1 -> 100%, 10 -> 0% } }",
                              "play s on e\n"
                              "0.2 move e 99 0 0\n"
                              "0.6 expect voices is 0\nexpect playing s\n"
                              "1.1 move e 0 0 0\n"
                              "1.4 end")
                            ->audio;
    assert_near(counter_at(audio, AT(1.3)), AT(0.6), 3);
}
END_TEST

START_TEST(a_loop_entered_in_the_middle_does_not_click)
{
    const Audio audio = prove("Sounds { s { Files = half.wav; Loop = yes; Far = 10 } }", "move e 99 0 0\nplay s on e\n"
                                                                                         "0.3 move e 0 0 0\n"
                                                                                         "0.6 move e 99 0 0\n"
                                                                                         "0.8 end")
                            ->audio;
    ck_assert_double_gt(level_at(audio, 0.5), 0.4);
    ck_assert_double_lt(audio_largest_step(audio), 0.01);
}
END_TEST

START_TEST(an_attached_emitter_follows_its_parent_until_let_go)
{
    prove(hum, "move ship 10 0 0\nattach gun to ship\nplay s on gun\n"
               "0.2 expect pan > 0.9\nmove ship -10 0 0\n"
               "0.4 expect pan < -0.9\nmove gun 20 0 0\n"
               "0.6 expect pan > 0.9\ndetach gun\nmove ship -99 0 0\n"
               "0.8 expect pan > 0.9\nend");
}
END_TEST

START_TEST(an_attached_emitter_takes_its_parents_parameters)
{
    prove("Parameters { load { } }\n"
          "Sounds { s { Files = a.wav; Loop = yes; Space = 2D; Volume = by load: 0 -> 0%, 1 -> 100% } }",
          "set load 0.5 on ship\nplay s on gun\n"
          "0.2 expect silence\nattach gun to ship\n"
          "0.4 expect tone 400Hz is 10%\nset load 1 on gun\n"
          "0.6 expect tone 400Hz is 20%\nend");
}
END_TEST

START_TEST(own_is_what_the_listener_is_on_and_all_that_is_attached_to_it)
{
    prove("Sounds { s { Files = a.wav; Loop = yes; Space = 2D; Volume = by own: 0 -> 0%, 1 -> 100% } }",
          "attach gun to turret\nplay s on gun\nlistener on ship\n"
          "0.2 expect silence\nattach turret to ship\n"
          "0.4 expect tone 400Hz is 20%\nlistener on none\n"
          "0.6 expect silence over 0.1\nlistener on gun\n"
          "0.8 expect tone 400Hz is 20%\nlistener on ship\ndetach turret\n"
          "1 expect silence over 0.1\nend");
}
END_TEST

START_TEST(the_listener_moves_and_turns_with_the_emitter_that_it_is_on)
{
    prove(hum, "listener on me\nplay s on e\nmove me -10 0 0\n"
               "0.2 expect pan > 0.9\nmove me -10 0 0 facing 0 0 1\n"
               "0.4 expect pan < -0.9\nend");
}
END_TEST

START_TEST(blend_around_bearing_runs_clockwise_and_closes_the_circle)
{
    prove("Sounds { s { Loop = yes; Space = 2D; Blend Around = bearing\n"
          " Layers { a { Files = a.wav }; b { Files = b.wav }; c { Files = c.wav }; d { Files = d.wav } } } }",
          "move e 0 0 0 facing 0 0 -1\nlistener 0 0 -5\nplay s on e\n"
          "0.2 expect tone 400Hz is 20%\nlistener 5 0 0\n"
          "0.4 expect tone 1kHz is 20%\nlistener -5 0 -5\n"
          "0.6 expect tone 3kHz is 14.1%\nexpect tone 400Hz is 14.1%\nexpect tone 1kHz is 0\nend");
}
END_TEST

START_TEST(facing_is_the_angle_from_the_listeners_gaze)
{
    prove("Sounds { s { Files = a.wav; Space = 2D; Volume = by facing: 0 -> 100%, 180 -> 0% } }",
          "move e 0 0 -5\nplay s on e\n"
          "0.2 expect tone 400Hz is 20%\nmove e -5 0 0\n"
          "0.4 expect tone 400Hz is 10%\nmove e 0 0 5\n"
          "0.6 expect silence over 0.1\nend");
}
END_TEST

START_TEST(speed_comes_from_moves_and_dies_away)
{
    prove("Sounds { s { Files = a.wav; Loop = yes; Space = 2D; Volume = by speed: 0 -> 0%, 10 -> 100% }\n"
          " rush { Files = b.wav; Loop = yes; Volume = by listener.speed: 0 -> 0%, 10 -> 100% } }",
          "play s on e\nplay rush\nmove e 5 0 0 over 1\nlistener 0 0 2.5 over 1\n"
          "0.9 expect tone 400Hz is 10%\nexpect tone 1kHz is 5%\n"
          "2 expect silence over 0.1\nend");
}
END_TEST

START_TEST(scatter_places_each_play_at_its_distance_within_its_arc)
{
    const Heard *heard = prove("Sounds { s { Files = tick.wav; Every = 20ms; Scatter = 3; Height = 4; Arc = 90 } }",
                               "listener 100 0 0\nplay s\n"
                               "1 expect starts s > 45\nend");
    float least = 0;
    float most = 0;
    for (size_t play = 0; play < 45; play++) {
        const segue_notice *start = nth_notice(heard, SEGUE_NOTICE_START, "s", play);
        const size_t frame = play * AT(0.02);
        assert_near(hypotf(audio_at(heard->audio, frame, 0), audio_at(heard->audio, frame, 1)), sqrt(0.5) / 5, 1e-4);
        least = fminf(least, start->pan);
        most = fmaxf(most, start->pan);
    }
    ck_assert(least < -0.2F && least > -0.43F && most > 0.2F && most < 0.43F);
}
END_TEST

START_TEST(removing_an_emitter_stops_its_loops_and_lets_the_rest_finish_there)
{
    const Heard *heard =
        prove("Sounds { loop { Files = a.wav; Loop = yes; Near = 10 }; once { Files = mono.wav; Near = 10 } }",
              "move e -10 0 0\nplay loop on e\nplay once on e\n"
              "0.2 remove e\nmove f 10 0 0\n"
              "0.5 expect tone 400Hz is 0\nexpect pan < -0.9\n"
              "1.2 end");
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_ENDED, NULL), 2);
}
END_TEST

START_TEST(a_one_shot_keeps_the_parameters_of_an_emitter_that_is_removed)
{
    static const char *const holders[] = {"e", "ship"};
    write_palette();
    hear("Parameters { force { } }\nSounds { s { Files = a.wav; Space = 2D; Volume = by force: 0 -> 0%, 1 -> 100% } }",
         format_text("attach e to ship\nset force 0.5 on %s\nplay s on e\nremove e\n"
                     "0.2 expect tone 400Hz is 10%%\nset force 0.1\n0.5 expect tone 400Hz is 10%%\nend",
                     holders[_i]));
}
END_TEST

START_TEST(a_one_shot_on_a_shape_stays_where_it_was_heard_when_its_emitter_goes)
{
    const Audio audio =
        prove(
            "Sounds { s { Files = half.wav; Far = 100 } }",
            "move lake 20 0 0\nshape lake sphere 18\nplay s on lake\n0.1 remove lake\n0.2 listener 0 0 0.001\n0.4 end")
            ->audio;
    ck_assert_double_gt(audio_at(audio, AT(0.05), 1), 0.2);
    assert_near(audio_at(audio, AT(0.35), 1), audio_at(audio, AT(0.05), 1), 1e-3);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("space");
    TCase *tests = add_case(suite, "space");
    tcase_add_test(tests, a_sound_is_3d_on_an_emitter_unless_it_says_otherwise);
    tcase_add_test(tests, level_is_full_up_to_near_and_falls_smoothly_to_silence_at_far);
    tcase_add_test(tests, with_no_far_a_sound_never_falls_silent);
    tcase_add_test(tests, space_is_right_handed_and_turns_with_the_listener);
    tcase_add_test(tests, pan_eases_to_the_centre_inside_near);
    tcase_add_test(tests, a_2d_game_can_give_pixels_in_x_and_y);
    tcase_add_test(tests, a_loop_out_of_range_takes_no_voice_and_comes_back_at_the_right_place);
    tcase_add_test(tests, a_loop_entered_in_the_middle_does_not_click);
    tcase_add_test(tests, an_attached_emitter_follows_its_parent_until_let_go);
    tcase_add_test(tests, an_attached_emitter_takes_its_parents_parameters);
    tcase_add_test(tests, own_is_what_the_listener_is_on_and_all_that_is_attached_to_it);
    tcase_add_test(tests, the_listener_moves_and_turns_with_the_emitter_that_it_is_on);
    tcase_add_test(tests, blend_around_bearing_runs_clockwise_and_closes_the_circle);
    tcase_add_test(tests, facing_is_the_angle_from_the_listeners_gaze);
    tcase_add_test(tests, speed_comes_from_moves_and_dies_away);
    tcase_add_test(tests, scatter_places_each_play_at_its_distance_within_its_arc);
    tcase_add_test(tests, removing_an_emitter_stops_its_loops_and_lets_the_rest_finish_there);
    tcase_add_loop_test(tests, a_one_shot_keeps_the_parameters_of_an_emitter_that_is_removed, 0, 2);
    tcase_add_test(tests, a_one_shot_on_a_shape_stays_where_it_was_heard_when_its_emitter_goes);
    return suite;
}

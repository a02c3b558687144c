/* What happens when the sequencer's room runs out. */
#include "hearing.h"

START_TEST(sounds_that_take_all_the_room_leave_some_for_the_music)
{
    write_constant("quiet.wav", 0, 2);
    write_constant("half.wav", 0.5F, 1);
    const char *config = format_text("BGM { song { channel[0] = half.wav } }\nVibes { vibe { Phrases = half.wav } }\n"
                                     "Sounds { swarm { Files = quiet.wav; Volume = 0%%; Copies = 8000; %s } }",
                                     _i / 2 == 0 ? "" : "Start = quiet.wav; End = quiet.wav");
    segue *engine = open_game(config, (segue_desc){.offline = true, .max_instances = 8}, NULL);
    assert_ok(segue_play(engine, "swarm", NULL, NULL));
    run_game(engine, AT(0.05));
    ck_assert_uint_gt(stats_of(engine).dropped_plays, 0);
    assert_ok(segue_music(engine, _i % 2 == 0 ? "song" : "vibe"));
    assert_near(audio_at(run_game(engine, AT(0.2)), AT(0.1), 0), 0.5, 1e-6);
    segue_close(engine);
}
END_TEST

static void hold_faders(segue *engine)
{
    for (int fader = 0; fader < 513; fader++) {
        assert_ok(segue_fader(engine, "sfx", format_text("f%d", fader), 0.5F, 0));
    }
    assert_ok(segue_fader(engine, "sfx", "never held", 1, 0));
}

static void set_parameters(segue *engine)
{
    for (int parameter = 0; parameter < 9; parameter++) {
        assert_ok(segue_set(engine, format_text("%c", 'a' + parameter), "bob", 1));
    }
}

static void nest_interruptions(segue *engine)
{
    for (int nth = 0; nth < 9; nth++) {
        assert_ok(segue_interrupt(engine, nth % 2 == 0 ? "one" : "two"));
    }
}

START_TEST(what_finds_no_room_is_counted_and_told_without_a_trace)
{
    static const struct {
        void (*overfill)(segue *engine);
        const char *lost;
    } cases[] = {{hold_faders, "sfx"}, {set_parameters, "i"}, {nest_interruptions, "one"}};
    write_constant("quiet.wav", 0, 1);
    Heard *heard = NULL;
    segue *engine = open_game("Parameters { a { }; b { }; c { }; d { }; e { }; f { }; g { }; h { }; i { } }\n"
                              "BGM { one { channel[0] = quiet.wav }; two { Like = one } }",
                              (segue_desc){.offline = true, .max_emitters = 1}, &heard);
    cases[_i].overfill(engine);
    run_game(engine, AT(0.05));
    ck_assert_uint_eq(count_notices(heard, SEGUE_NOTICE_DROP, cases[_i].lost), 1);
    ck_assert_uint_eq(stats_of(engine).overflows, 1);
    segue_close(engine);
}
END_TEST

START_TEST(a_one_shot_that_fades_in_is_ranked_by_the_level_that_it_will_reach)
{
    write_tone("a.wav", 400, 1);
    write_tone("b.wav", 1000, 1);
    hear("Voices = 1\nSounds { faint { Files = a.wav; Volume = 20% }; swell { Files = b.wav; Fade In = 0.5 } }",
         "play faint\n0.1 play swell\n0.12 play faint\n0.8 expect tone 1kHz is 20%\nend");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("exhaustion");
    TCase *tests = add_case(suite, "exhaustion");
    tcase_add_loop_test(tests, sounds_that_take_all_the_room_leave_some_for_the_music, 0, 4);
    tcase_add_loop_test(tests, what_finds_no_room_is_counted_and_told_without_a_trace, 0, 3);
    tcase_add_test(tests, a_one_shot_that_fades_in_is_ranked_by_the_level_that_it_will_reach);
    return suite;
}

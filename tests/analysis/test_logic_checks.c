/* What the checks find in rows, conditions and definitions. */
#include "findings.h"

#include <stdio.h>

/* Four lines. The rule reads every parameter, so that none is unused. */
#define GAME                                                                                                           \
    "Parameters { ground { Choices = mud, ice, sand }; mode { Choices = calm, wild }; hp { Range = 0, 100 } }\n"       \
    "Sounds { step { Files = tone.wav } }\n"                                                                           \
    "BGM { day { channel[0] = tone.wav }; night { channel[0] = tone.wav } }\n"                                         \
    "Rules { all_three { When = ground is ice and mode is wild and hp > 1; Sound = step } }\n"

/* Its first row is on line 7. */
#define ROUTE(rows)       GAME "Routes { walk {\n| ground | mode | hp | Sound |\n" rows "} }\n"
#define TRANSITIONS(rows) GAME "Transitions {\n| From | To | When | Fade In |\n" rows "}\n"
#define FIELD             GAME "Fields { frogs { Far = 10 } }\n"
#define VIBE(keys)        GAME "Vibes { drift { Phrases = tone.wav; " keys " } }\n"

static const struct {
    const char *config, *codes, *words;
} cases[] = {
    {ROUTE("| mud | | | step |\n| ice, sand | | | none |\n"), "", ""},
    {ROUTE("| mud | | | step |\n| mud | wild | | step |\n| | | | none |\n"), "hidden-row:8 note:7", "move it up"},
    {ROUTE("| | | < 50 | step |\n| | | >= 50 | step |\n| ice | | | step |\n"), "hidden-row:9 note:8", ""},
    {ROUTE("| | | < 50 | step |\n| | | > 50 | step |\n| | | | step |\n"), "", ""},
    {ROUTE("| | calm | | step |\n| | wild | | step |\n| | | | none |\n"), "", ""},
    {ROUTE("| not sand | | | step |\n| | calm | | step |\n"), "uncovered-choice:5", "ground is sand and mode is wild"},
    {ROUTE("| | | > 20 | step |\n"), "", ""},
    {GAME "Routes { walk {\n| When | Sound |\n| hp > 60 and hp < 40 | step |\n| | none |\n} }", "never-matches:7", ""},
    {ROUTE("| mud | | | none |\n| | | | slide |\n") "Routes { slide {\n| ground | Sound |\n| ice, sand | step |\n} }",
     "", ""},
    {ROUTE("| mud | | | none |\n| | | | slide |\n") "Routes { slide {\n| ground | Sound |\n| ice | step |\n} }",
     "uncovered-choice:10", "when ground is sand;"},

    {TRANSITIONS("| day | night | | 1s |\n| day | | | 2s |\n| | | | 3s |\n| none | day | | 1s |\n"), "", ""},
    {TRANSITIONS("| day | | | 1s |\n| day | night | hp > 5 | 2s |\n"), "hidden-row:8 note:7", ""},
    {TRANSITIONS("| day | | hp > 5 | 1s |\n| day | night | | 2s |\n"), "", ""},
    {TRANSITIONS("| day | day | | 1s |\n"), "never-matches:7", "already plays"},
    {TRANSITIONS("| day | night | mode is calm and mode is wild | 1s |\n"), "never-matches:7", ""},

    {GAME "Rules { low { When = hp < 10 and not hp < 20; Sound = step } }", "never-holds:5", "low never acts"},
    {GAME "Rules { low { When = hp < 10 or (hp > 9 and hp < 8); Sound = step } }", "never-holds:5", "side of the"},
    {GAME "Rules { off { When = no; Sound = step } }", "", ""},
    {GAME "Mixes { dim { When = not mode is calm and not mode is wild; sfx { Volume = 50% } } }", "never-holds:5", ""},
    {GAME "Sounds { far { Layers { a { Files = tone.wav; When = distance < 0 } } } }", "never-holds:5", "never plays"},
    {GAME "BGM { dusk { channel[0] = tone.wav; Next { day { When = hp > 3 and hp < 2 } } } }", "never-holds:5", ""},
    {GAME "Playlists { all { Items { day = 1; night { When = hp > 3 and hp < 2 } } } }", "never-holds:5", "draws"},
    {VIBE("Wait While = hp > 40 or hp < 60"), "always-holds:5", ""},
    {VIBE("") "Loadouts { cold { When = ground is ice and ground is mud; Gap = 1s } }", "never-holds:6", ""},
    {VIBE("Wait While = hp < 50") "Loadouts { hurt { When = hp < 20; Gap = 1s } }", "never-applies:6", "Wait While"},
    {VIBE("Wait While = hp < 50") "Loadouts { hurt { When = hp < 70; Gap = 1s } }", "", ""},
    {GAME "Loadouts { hurt { When = hp < 20; Gap = 1s } }", "never-applies:5", "no vibes"},

    {FIELD "Rules { near { When = hp > 1 and frogs.distance < 20; Sound = step } }", "beyond-far:6", "as far as 10"},
    {FIELD "Rules { near { When = frogs.distance > 10 or frogs.distance < 5; Sound = step } }", "", ""},
    {FIELD "Buses { ui { Volume = by frogs.distance: 5 -> 100%, 30 -> 0% } }", "beyond-far:6", "not at 30"},
    {FIELD "Buses { ui { Volume = by frogs.distance: 5 -> 100%, 10 -> 0%, 30 -> 0% } }", "", ""},

    {GAME "Parameters { luck { Range = 0, 1 }; wind { Noise = 1Hz } }", "unused-parameter:5", "nothing reads luck"},
    {GAME "Parameters { luck { Range = 0, 1; Allow = unused-parameter } }", "", ""},
    {GAME "Parameters { luck { Range = 0, 1 } }\nBuses { ui { Volume = by luck: 0 -> 0%, 1 -> 100% } }", "", ""},
    {GAME "Buses { hall { Effect = reverb } }", "unused-bus:5", ""},
    {GAME "Buses { rooms { }; hall { Parent = rooms; Effect = reverb }; sfx { Send[hall] = 20% } }", "", ""},
};

static void write_tone(void)
{
    write_audio("tone.wav", audio_sine(480, 0.2F, 9600, 1, 48000));
}

START_TEST(each_case_gives_its_findings_and_no_others)
{
    write_tone();
    assert_findings(cases[_i].config, cases[_i].codes);
    assert_said(cases[_i].words);
}
END_TEST

static FILE *begin_config(void)
{
    write_tone();
    FILE *file = fopen("big.segue", "w");
    ck_assert_ptr_nonnull(file);
    fputs("Sounds { step { Files = tone.wav } }\n", file);
    return file;
}

static const Findings *finish_config(FILE *file)
{
    ck_assert_int_eq(fclose(file), 0);
    return findings_of((CheckRequest){.configs = (const char *[]){"big.segue"}, .config_count = 1});
}

/* The survey gives up, and says so, if its work outgrows the table. */
START_TEST(one_hidden_row_is_found_among_twenty_thousand)
{
    enum { ROWS = 20000 };
    const int widths[] = {1, 141, ROWS};
    const int width = widths[_i];
    FILE *file = begin_config();
    fputs("Parameters { x { Range = 0, 1000000 }; y { Range = 0, 1000000 } }\n", file);
    fputs("Routes { big {\n| x | y | Sound |\n", file);
    for (int row = 0; row <= ROWS; row++) {
        const int cell = (row % ROWS) * 7919 % ROWS;
        fprintf(file, "| %d..%d | %d..%d | step |\n", cell % width * 10, cell % width * 10 + 5, cell / width * 10,
                cell / width * 10 + 5);
    }
    fputs("} }\n", file);
    ck_assert_str_eq(finish_config(file)->codes, "hidden-row:20005 note:5");
}
END_TEST

/* Twelve pigeons in eleven holes, which no search by cases can refute quickly. */
START_TEST(a_condition_too_hard_to_decide_is_given_up_and_said_to_be)
{
    enum { PIGEONS = 12 };
    FILE *file = begin_config();
    for (int pigeon = 0; pigeon < PIGEONS; pigeon++) {
        fprintf(file, "Parameters { p%d { Choices = a, b, c, d, e, f, g, h, i, j, k } }; ", pigeon);
    }
    fputs("\nRules { roost { Sound = step; When = listener.speed >= 0", file);
    for (int pair = 0; pair < PIGEONS * PIGEONS; pair++) {
        for (char hole = 'a'; pair / PIGEONS < pair % PIGEONS && hole < 'a' + PIGEONS - 1; hole++) {
            fprintf(file, " and not (p%d is %c and p%d is %c)", pair / PIGEONS, hole, pair % PIGEONS, hole);
        }
    }
    fputs(" } }\n", file);
    ck_assert_str_eq(finish_config(file)->codes, "too-intricate:3");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("logic checks");
    TCase *tests = add_case(suite, "logic");
    tcase_add_loop_test(tests, each_case_gives_its_findings_and_no_others, 0, COUNT_OF(cases));
    tcase_add_loop_test(tests, one_hidden_row_is_found_among_twenty_thousand, 0, 3);
    tcase_add_test(tests, a_condition_too_hard_to_decide_is_given_up_and_said_to_be);
    return suite;
}

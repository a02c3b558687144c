/* Each mistake gets one diagnostic, at its place, with its cause and the likely fix. */
#include "compiling.h"

#define SOUND(keys) "Sounds { s { Files = a.wav; " keys " } }"
#define SONG(keys)  "BGM { s { channel = a.wav, b.wav; " keys " } }"
#define INPUTS      "Parameters { n { }; c { Choices = snow, mud }; f { Default = no } }; "
#define WHEN(text)  INPUTS "Rules { r { Stop = all; When = " text " } }"
#define ROUTE(keys) INPUTS "Routes { r { " keys " } }"

/* A config with a ^ where the diagnostic points, and how the diagnostic ends. */
static const char *const mistakes[][2] = {
    {SONG("^Fade Tme = 2"), "\"Fade Time\"? [unknown-key]"},
    {SONG("Default Volume = ^70, 50%"), "70%? [needs-unit]"},
    {SONG("Fade Time = ^2,5"), "2.5? [decimal-comma]"},
    {SONG("Loop Start = ^48,000 frames"), "48000 frames or 48.000 frames? [decimal-comma]"},
    {SONG("Fade Time = ^0,125"), "did you mean 0.125? [decimal-comma]"},
    {SOUND("Pan = ^by speed: 0,5 -> 0, 2 -> 1"), "by speed: 0.5 -> 0, 2 -> 1? [decimal-comma]"},
    {WHEN("^n > 0,5"), "did you mean n > 0.5? [decimal-comma]"},
    {ROUTE("row { n = ^> 0,5; Sound = none }"), "\"> 0.5\" or \"> 0, 5\" [decimal-comma]"},
    {ROUTE("row { n = ^0,5..1; Sound = none }"), "\"0.5..1\" or \"0, 5..1\" [decimal-comma]"},
    {ROUTE("row { n = ^2,5; Sound = none }"), "\"2.5\" or \"2, 5\" [decimal-comma]"},
    {ROUTE("row { n = ^1,2,3; Sound = none }"), "a space after each comma [decimal-comma]"},
    {WHEN("^n in (2,5)"), "\"n in (2.5)\" or \"n in (2, 5)\" [decimal-comma]"},
    {WHEN("n > 0% and n < ^30%"), "either 30 or 0.3; write the number [wrong-unit]"},
    {"Parameters { x { Value = by y: ^50% -> 0 }; y { Range = 0, 100 } }", "[wrong-unit]"},
    {SOUND("Delay = ^1s or 2 beats"), "no song has a Tempo; add one, or use seconds [no-tempo]"},
    {SONG("Fade In = ^1 bar") "; BGM { t { channel = a.wav; Tempo = 90 } }",
     "s has no Tempo; add one, or use seconds [no-tempo]"},
    {SONG("Events { E { Fade Time = ^1 bar } }"), "[no-tempo]"},
    {SONG("") "; BGM { Default Fade Time = ^1 bar }", "[no-tempo]"},
    {SONG("Tempo = 90") "; Vibes { v { Phrases = a.wav; Gap = ^1 bar } }",
     "a vibe has no tempo; use seconds [no-tempo]"},
    {SONG("") "; BGM { t { channel = a.wav; Tempo = 90 } }; Transitions { x { From = s; Fade Out = ^1 bar } }",
     "[no-tempo]"},
    {SONG("") "; Transitions { x { From = none; To = s; Fade In = ^1 bar } }", "[no-tempo]"},
    {SONG("^BPM = 90"), "\"Tempo\"? [unknown-key]"},
    {SOUND("^Reverb = 50%"), "\"Send[that bus] = 50%\" [unknown-key]"},
    {"Mixes { m { ^Volume = 50% } }", "\"sfx { Volume = ... }\" [misplaced-key]"},
    {"Loadouts { l { ^Pitch = 2x } }", "\"Each Phrase { Pitch = ... }\" [misplaced-key]"},
    {ROUTE("row { ^surface = ice; Sound = none }"), "declare it under Parameters [unknown-key]"},
    {ROUTE("row { n = 1; ^N = 2; Sound = none }"), "[duplicate-key]\n1:"},
    {ROUTE("row { n = ^1,000; Sound = none }"), "1000 or 1.000? [decimal-comma]"},
    {"Buses { music { Duck Under = voice; Duck Time = ^0,5s } }", "\"0.5s\" or \"0, 5s\" [decimal-comma]"},
    {SONG("Events { InCombat = ^1, 1, 1 }"), "InCombat gives 3 volumes, but s has 2 channels [volume-count]"},
    {SONG("^Cooldown = 1"), "but in a sound or a layer [misplaced-key]"},
    {SONG("Loop = yes; ^Loop = no"), "[duplicate-key]\n1:"},
    {SONG("^Sounds { }"), "[misplaced-key]"},
    {SONG("Loop = ^yess"), "\"yes\"? [bad-word]"},
    {SONG("Resume = ^sometimes"), "[bad-word]"},
    {SONG("^Loop += yes"), "[cannot-stack]"},
    {SONG("^Loop { }"), "[needs-value]"},
    {SONG("^Events = 1"), "[needs-block]"},
    {SONG("Default = 1, 1; Events { ^Default Volume = 0, 0 }"), "[duplicate-key]\n1:"},
    {SONG("Events { E = 1, 1; ^e = 0, 0 }"), "[duplicate-name]"},
    {SONG("Events { E { Volume[^2] = 1 } }"), "[unknown-name]"},
    {SONG("Events { E { ^Fade Tim = 1 } }"), "\"Fade Time\"? [unknown-key]"},
    {SONG("Events { E { At = ^bar } }"), "[at-without-tempo]"},
    {SONG("^Tempoo = 90; Loop End = 4 bars; Events { E { At = bar } }"), "\"Tempo\"? [unknown-key]"},
    {SONG("Tempo = ^0; Markers { m = 4 bars }"), "[out-of-range]"},
    {SONG("Loop End = ^4 bars"), "[no-tempo]"},
    {SONG("Loop End = ^61s"), "[loop-outside-file]"},
    {SONG("Loop Start = ^2879990 frames"), "[loop-too-short]"},
    {SONG("Overlap = ^31s"), "[overlap-too-long]"},
    {SONG("Overlap = ^1..2"), "[must-be-fixed]"},
    {SONG("Markers { m = ^2min }"), "[outside-song]"},
    {SONG("^Tempo { 4 bars = 90 }"), "[missing-key]"},
    {SONG("Tempo { 0 = 90; 4 beats = 80; ^1 bar = 70 }"), "[duplicate-key]\n1:"},
    {SONG("Tempo = 90; Meter = ^3/5"), "[bad-value]"},
    {SONG("Harmony = C ^lidian"), "\"lydian\"? [unknown-scale]"},
    {SONG("Harmony = ^H minor"), "[bad-harmony]"},
    {SONG("Harmony = set ^12x"), "[bad-harmony]"},
    {SONG("Intro = ^a.wav, b.wav, c.wav"), "[intro-count]"},
    {SONG("Next = s or ^t"), "[unknown-name]"},
    {SONG("^Meter = 3/4"), "[no-effect]"},
    {"BGM { ^s { } }", "[missing-key]"},
    {"BGM { s { ^chanel = a.wav; Default = 1, 1 } }", "\"Channel\"? [unknown-key]"},
    {"BGM { s { channel = a.wav, ^e.wav; Default = 1, 1; Loop End = 99s } }", "[missing-file]"},
    {"BGM { s { channel = ^x*.wav; Default = 1, 1 } }", "[missing-file]"},
    {"BGM { s { channel[0] = ^*.wav } }", "[limit]"},
    {"BGM { s { channel = ^game.segue; Loop End = 99s } }", "[not-audio]"},
    {"BGM { s { channel[0] { File = a.wav; ^Pitch = 2x } } }", "[misplaced-key]"},
    {"BGM { ^Fade Time = 1; s { channel = a.wav } }", "\"Default Fade Time\"? [misplaced-key]"},
    {"BGM { ^Default Fade Tme = 1; s { channel = a.wav } }", "\"Default Fade Time\"? [unknown-key]"},
    {SOUND("Volume = ^-6"), "-6dB? [needs-unit]"},
    {SOUND("Volume = ^1.5"), "150%? [needs-unit]"},
    {SOUND("Volume = ^+25dB"), "[out-of-range]"},
    {SOUND("Volume = 0%..^-6dB"), "[mixed-units]"},
    {SOUND("Volume = 50% or ^-6dB"), "[mixed-units]"},
    {SOUND("Volume = ^2s"), "[wrong-unit]"},
    {SOUND("Volume = ^loud"), "[bad-value]"},
    {SOUND("Volume = ^speed"), "[bad-value]"},
    {SOUND("Volume = ^50%, 60%"), "[bad-value]"},
    {SOUND("Pitch = ^7"), "7st? [needs-unit]"},
    {SOUND("Pitch = ^9x"), "[out-of-range]"},
    {SOUND("Pitch = 4x; Pitch += ^4x"), "[out-of-range]"},
    {SOUND("Delay = ^1-2s"), "1..2s? [bad-value]"},
    {SOUND("Delay = ^2 sekonds"), "[wrong-unit]"},
    {SOUND("Every = ^4ms"), "[out-of-range]"},
    {SOUND("Copies = ^1.5"), "[bad-value]"},
    {SOUND("Chance = ^25"), "25%? [needs-unit]"},
    {SOUND("Pan = 1 per ^sound"), "[bad-value]"},
    {SOUND("Pan = by ^sped: 0 -> 0"), "\"speed\"? [unknown-name]"},
    {SOUND("Pan = by ^speed 0 -> 0"), "[bad-curve]"},
    {SOUND("Pan = by speed: 0 ^=> 0"), "[bad-curve]"},
    {SOUND("Pan = by speed: 0 -> 0, 0 -> ^1"), "[bad-curve]"},
    {SOUND("Volume = by speed: 0 -> 0, 1 -> ^-6dB"), "[mixed-units]"},
    {INPUTS SOUND("Pan = ^by c: snow -> 1"), "[unnamed-choice]"},
    {SOUND("Bus = ^sffx"), "\"sfx\"? [unknown-name]"},
    {SOUND("^Send = 50%"), "[needs-block]"},
    {SOUND("Send[ui] = 1; Send[sfx] = 1; Send[music] = 1; Send[voice] = 1; Send[^master] = 1"), "[limit]"},
    {SOUND("Tune = ^nearest"), "[tune-without-root]"},
    {SOUND("Tune = nearest; Root = ^C"), "[bad-value]"},
    {SOUND("Pick = ^speed"), "[missing-key]"},
    {SOUND("Loop = yes; Every = ^1"), "[conflicting-keys]"},
    {SOUND("Near = 5; Far = ^5"), "[out-of-range]"},
    {SOUND("At = ^beat"), "[at-without-tempo]"},
    {SOUND("^Times = 2"), "[no-effect]"},
    {SOUND("^Loop End = 1"), "[no-effect]"},
    {SOUND("Loop = yes; Loop End = ^61"), "[loop-outside-file]"},
    {SOUND("^When = yes"), "[misplaced-key]"},
    {SOUND("Copies = ^100; Layers { l { Copies = 100 } }"), "[limit]"},
    {SOUND("Layers { l { Like = ^s } }"), "[cycle]"},
    {SOUND("Allow = ^no-efect"), "\"no-effect\"? [unknown-code]"},
    {SOUND("^File = b.wav"), "[duplicate-key]\n1:"},
    {"Sounds { ^s { } }", "[missing-key]"},
    {"Sounds { s { Layers { ^l { } } } }", "[missing-key]"},
    {"Sounds { ^s = a.wav }; Rules { r { Sound = s } }", "\"s { Files = a.wav }\"? [needs-block]"},
    {"^Sonds { s { Files = a.wav } }; Rules { r { Sound = s } }", "\"Sounds\"? [unknown-section]"},
    {"^forest { channel = a.wav }", "[unknown-section]"},
    {"Sounds { ^none { Files = a.wav } }", "[reserved-name]"},
    {SOUND("") "; BGM { ^S { channel = a.wav } }", "[duplicate-name]"},
    {"Sounds { s { Like = ^t } }", "[unknown-name]"},
    {"Sounds { s { Like = t }; t { Like = ^s } }", "s is like t, which is like s; break this cycle [cycle]"},
    {SONG("") "; Sounds { t { Like = ^s } }", "[wrong-kind]"},
    {"Sounds { s { Files = a.wav; Pitch = ^7 }; t { Like = s }; u { Like = s } }", "7st? [needs-unit]"},
    {WHEN("^n"), "\"n > 0\"? [bad-condition]"},
    {WHEN("^c"), "\"c is snow\"? [bad-condition]"},
    {WHEN("c is ^snaw"), "\"snow\"? [unknown-choice]"},
    {WHEN("c is snow or ^mud"), "\"c in (..., mud)\"? [bad-condition]"},
    {WHEN("^c > snow"), "[bad-condition]"},
    {WHEN("n is ^high"), "[bad-value]"},
    {WHEN("f ^&& f"), "[bad-condition]"},
    {WHEN("^(f"), "[bad-condition]"},
    {WHEN("^distance < 5"), "[nothing-playing]"},
    {"Parameters { c { ^Choises = x, y } }; Rules { r { Stop = all; When = c is x } }", "\"Choices\"? [unknown-key]"},
    {"Parameters { c { Choices = x, ^X } }", "[duplicate-name]"},
    {"Parameters { n { Range = ^5, 1 } }", "[bad-value]"},
    {"Parameters { n { Range = 0, 1; Default = ^2 } }", "[out-of-range]"},
    {"Parameters { ^n { Rise = 1 } }", "[missing-key]"},
    {"Parameters { f { Default = no; ^Rise = 1 } }", "[conflicting-keys]"},
    {"Parameters { x { Value = by y: 0 -> 0 }; y { Value = ^by x: 0 -> 0 } }",
     "x follows y, which follows x; break this cycle [cycle]"},
    {"Rules { ^r { When = yes } }", "[missing-key]"},
    {SOUND("") "; Rules { r { Music = ^s } }", "[wrong-kind]"},
    {SONG("Events { Tense = 1, 1 }") "; Rules { r { Event = ^Tens } }", "\"Tense\"? [unknown-name]"},
    {"Rules { r { Stop = all; Fade Time = ^9 frames } }", "[wrong-unit]"},
    {ROUTE("row { ^cc = snow; Sound = none }"), "\"c\"? [unknown-key]"},
    {ROUTE("row { c = ^ice; Sound = none }"), "[unknown-choice]"},
    {ROUTE("^row { c = mud }"), "[missing-key]"},
    {INPUTS "Routes { ^r { } }", "[missing-key]"},
    {ROUTE("Either Order = ^c, n; row { Sound = none }"), "[wrong-kind]"},
    {"Routes { r { x { Sound = q } }; q { ^x { Sound = r } } }", "r plays q, which plays r; break this cycle [cycle]"},
    {"Buses { x { Parent = y }; y { Parent = ^x } }", "x is inside y, which is inside x; break this cycle [cycle]"},
    {"Buses { x { Parent = ^sfx }; sfx { Send[x] = 1 } }",
     "sfx sends to x, which is inside sfx; break this cycle [cycle]"},
    {"Buses { x { } }; Mixes { m { master { Send[x] = ^1 } } }",
     "master sends to x, which is inside master; break this cycle [cycle]"},
    {"Buses { music { Duck Under = voice }; voice { Duck Under = ^music } }", "[cycle]"},
    {"Buses { music { Duck Under = ^master } }", "[cycle]"},
    {"Buses { master { ^Parent = ui } }", "[misplaced-key]"},
    {"Buses { x { Effect = echo; Decay = 1; ^Feedback = 50% } }", "[conflicting-keys]"},
    {"Buses { x { Effect = reverb; ^Time = 1 } }", "[no-effect]"},
    {"Mixes { m { ^sfx = -6dB } }", "\"sfx { Volume = -6dB }\"? [needs-block]"},
    {"Mixes { m { ^sfz { Pause = yes } } }", "\"sfx\"? [unknown-name]"},
    {"Fields { ^f { } }", "[missing-key]"},
    {"Fields { f { Far = 9 } }; Mixes { m { When = ^f < 2 } }", "\"f.distance\"? [unknown-name]"},
    {"Vibes { ^v { } }", "[missing-key]"},
    {"Vibes { v { Phrases = ^<take>.wav } }", "[bad-value]"},
    {SONG("") "; Transitions { t { From = s; At = ^bar } }", "[at-without-tempo]"},
    {SONG("Markers { verse = 1 }") "; Transitions { t { To = s; Enter = ^vers } }", "\"verse\"? [no-marker]"},
    {"Playlists { p { Items = ^x } }", "[unknown-name]"},
    {"Voices = ^0; Buses { x { } }", "[out-of-range]"},
    {"Parameters { reverse { Default = no } }; Routes { r { x { ^reverse = yes; Sound = none } } }",
     "[shadowed-column]"},
};

START_TEST(a_mistake_is_reported_once_where_it_is)
{
    const char *marked = mistakes[_i][0];
    const int column = (int)(strchr(marked, '^') - marked);
    Text config = {0};
    add_text(&config, "%.*s%s", column, marked, marked + column + 1);
    Compiled *compiled = compile_text(config.text);
    const char *found = diagnostics_text(compiled);
    Text place = {0};
    add_text(&place, "1:%d: ", column + 1);
    ck_assert_msg(compiled->diagnostics.errors + compiled->diagnostics.warnings == 1 &&
                      strncmp(found, place.text, place.length) == 0 && strstr(found, mistakes[_i][1]),
                  "%s\n%s", marked, found);
    ck_assert_int_eq(compiled->bank == NULL, compiled->diagnostics.errors == 1);
    ck_assert_ptr_nonnull(describe_bank(compiled->partial));
}
END_TEST

START_TEST(all_mistakes_are_reported_in_one_run)
{
    Compiled *compiled = compile_text("Sounds { s { Files = a.wav; Pitch = 7 } }\nBGM { t { channel = a.wav; Loop End "
                                      "= 99s } }\nRules { r { Sound = s, u; Music = t } }\nSounds {\n s { } }");
    ck_assert_str_eq(
        diagnostics_text(compiled),
        "1:37: a pitch needs a unit: st, ct or x; did you mean 7st? [needs-unit]\n"
        "2:39: the loop ends at 99s (4752000 frames), but t is only 60s (2880000 frames) long [loop-outside-file]\n"
        "3:24: there is no sound or route named \"u\" [unknown-name]\n"
        "5:2: \"s\" is already the name of a sound; rename one [duplicate-name]\n"
        "1:10: \"s\" is first defined here [note]\n");
}
END_TEST

START_TEST(a_misspelt_heading_is_reported_once_for_all_its_rows)
{
    Compiled *compiled = compile_text(
        "Parameters { ground { Choices = x, y } }; Routes { r {\n| grond | Sond |\n| x | none |\n| y | none |\n} }");
    ck_assert_str_eq(diagnostics_text(compiled),
                     "2:3: \"grond\" is not a key of a route's row; did you mean \"ground\"? [unknown-key]\n"
                     "2:11: \"Sond\" is not a key of a route's row; did you mean \"Sound\"? [unknown-key]\n");
}
END_TEST

START_TEST(what_a_syntax_error_hides_is_not_reported_as_missing)
{
    Compiled *compiled = compile_text("Include = lost.segue\nRules { r { When = raining; Sound = rain } }\nRoutes { q "
                                      "{ row { raining = yes; Sound = rain } } }");
    ck_assert_uint_eq(compiled->diagnostics.errors, 1);
    ck_assert_ptr_null(compiled->bank);
}
END_TEST

static const char *const empty_configs[] = {"", "# soon\n", "BGM\n{\n}\n", "Voices = 8"};

START_TEST(a_config_that_defines_nothing_is_an_error)
{
    Compiled *compiled = compile_text(empty_configs[_i]);
    ck_assert(!compiled->bank && compiled->diagnostics.errors == 1 &&
              strstr(diagnostics_text(compiled), "[empty-config]"));
}
END_TEST

START_TEST(allow_silences_its_own_block_or_everything)
{
    Compiled *compiled = compile_text("Sounds {\ns { Files = a.wav\nTimes = 2\nAllow = no-effect }\nt { Files = a.wav; "
                                      "Times = 2; Notes = loud, I think }\nu { Like = s; Arc = 9 }\n}");
    ck_assert_str_eq(diagnostics_text(compiled),
                     "5:20: Times does nothing without Every; add that, or remove this [no-effect]\n");
    bank_of(SOUND("Times = 2") "\nAllow = loop-tag, No Effect");
}
END_TEST

START_TEST(a_flag_may_be_one_or_zero)
{
    const Bank *bank = bank_of("Parameters { n { Player = 1 }; m { Player = 0 } }");
    ck_assert(bank->parameters[0].player);
    ck_assert(!bank->parameters[1].player);
}
END_TEST

void add_mistake_tests(Suite *suite)
{
    TCase *cases = add_compiling_case(suite, "mistakes");
    tcase_add_loop_test(cases, a_mistake_is_reported_once_where_it_is, 0, COUNT_OF(mistakes));
    tcase_add_test(cases, all_mistakes_are_reported_in_one_run);
    tcase_add_test(cases, a_misspelt_heading_is_reported_once_for_all_its_rows);
    tcase_add_test(cases, what_a_syntax_error_hides_is_not_reported_as_missing);
    tcase_add_loop_test(cases, a_config_that_defines_nothing_is_an_error, 0, COUNT_OF(empty_configs));
    tcase_add_test(cases, a_flag_may_be_one_or_zero);
    tcase_add_test(cases, allow_silences_its_own_block_or_everything);
}

/* segue import oaml, judged by what the config that it writes plays. */
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define RATE        48000U
#define CLIP_FRAMES 24000U /* one bar of one beat, at 120 */

#define TIMED                "<bpm>120</bpm><beatsPerBar>1</beatsPerBar><bars>1</bars>"
#define CLIP(letter, extra)  "<audio><filename>music/" letter ".wav</filename>" TIMED extra "</audio>\n"
#define TRACK(name, members) "<track><name>" name "</name>\n" members "</track>\n"
#define MAIN_LOOP(value)     "<condId>2</condId><condValue>" value "</condValue>"
#define ON_TEN               "<type>4</type><condId>10</condId><condValue>1</condValue>"

/* At oaml's master volume, clip a is heard at a level of 0.05, b at 0.1, and so on. */
static CommandResult import(const char *definitions)
{
    for (int i = 0; i < 4; i++) {
        char path[32];
        (void)snprintf(path, sizeof path, "old/music/%c.wav", 'a' + i);
        write_audio(path, audio_constant(0.1F * (float)(i + 1), CLIP_FRAMES, 2, RATE));
    }
    write_text("old/oaml.defs", definitions);
    write_text("new/keep", "");
    return run_segue("import oaml old/oaml.defs -o new/game.segue");
}

static Audio render(const char *scene, const char *options)
{
    char arguments[128];
    write_text("a.scene", scene);
    (void)snprintf(arguments, sizeof arguments, "render new/game.segue a.scene -o out.wav %s", options);
    const CommandResult result = run_segue(arguments);
    ck_assert_msg(result.status == 0, "%s", result.errors);
    return read_audio("out.wav");
}

/* The letter that is heard in the middle of each half second, or '-' for silence. */
static const char *heard(const char *definitions, const char *scene)
{
    const CommandResult result = import(definitions);
    ck_assert_msg(result.status == 0, "%s", result.errors);
    const Audio audio = render(scene, "");
    char *letters = scratch_alloc(audio.frames / CLIP_FRAMES + 1, 1);
    for (size_t i = 0; i < audio.frames / CLIP_FRAMES; i++) {
        const double steps = audio_at(audio, i * CLIP_FRAMES + CLIP_FRAMES / 2, 0) / 0.05;
        letters[i] = (char)(fabs(steps - round(steps)) < 1e-3 && steps < 4.5 ? "-abcd"[lround(steps)] : '?');
    }
    return letters;
}

static const struct {
    const char *definitions, *scene, *letters;
} sequences[] = {
    {TRACK("T", CLIP("b", "") CLIP("a", "<type>1</type>")), "0 music T\n2 end", "abbb"},
    {"<project><bpm>90</bpm>" TRACK("T", CLIP("c", "<playOrder>04</playOrder>") CLIP("a", "<playOrder>1</playOrder>")
                                             CLIP("b", "<playOrder>0x2</playOrder>")) "</project>",
     "0 music T\n3 end", "abcabc"},
    {TRACK("T", CLIP("a", MAIN_LOOP("0")) CLIP("b", MAIN_LOOP("1")) CLIP("c", MAIN_LOOP("1") "<condType>1</condType>")),
     "0 music T\n0.6 set main_loop 1\n1.6 set main_loop 7\n3 end", "aabbcc"},
    {TRACK("T", CLIP("a", MAIN_LOOP("1")) CLIP("b", MAIN_LOOP("2"))), "0 music T\n0.6 set main_loop 2\n1.5 end", "-bb"},
    {TRACK("T", CLIP("a", "<type>1</type>") CLIP("b", MAIN_LOOP("0")) CLIP("c", MAIN_LOOP("1"))),
     "0 music T\n1.1 set main_loop 1\n2.5 end", "abbcc"},
    {TRACK("T", CLIP("a", "<type>1</type>") CLIP("a", "<type>1</type>") CLIP("b", "")), "0 music T\n2 end", "abbb"},
    {TRACK("T", CLIP("a", "") CLIP("b", "<randomChance>100</randomChance>")), "0 music T\n2 end", "abab"},
    {TRACK("T", CLIP("a", "") CLIP("b", ON_TEN)), "0 music T\n0.6 set condition_10 1\n1.6 set condition_10 0\n2.5 end",
     "abbaa"},
    {TRACK("T", CLIP("a", "<minMovementBars>1</minMovementBars>") CLIP("b", ON_TEN)),
     "0 music T\n0.6 set condition_10 1\n2 end", "aabb"},
    {TRACK("T", CLIP("a", "") CLIP("b", ON_TEN)) TRACK("U", CLIP("c", "")),
     "0 music T\n0.6 set condition_10 1\n1.5 music U\n2.5 end", "aabcc"},
    {TRACK("T", "<volume>0.5</volume><audio><filename layer=\"Low Strings\">music\\d.wav</filename></audio>"),
     "0 music T\n0.5 set \"Low Strings\" 0.5\n1 end", "ba"},
    {TRACK("A { \"b\" = c; #d", CLIP("a", "")), "0 music \"A { \"\"b\"\" = c; #d\"\n0.5 end", "a"},
    {TRACK("T", "<audio><filename randomChance=\"1\">music/a.wav</filename></audio>"), "0 music T\n0.5 end", "a"},
    {"<track type=\"sfx\"><volume>0.1</volume>" CLIP("c", "") "</track>", "0 play c\n1 end", "c-"},
};

START_TEST(clips_follow_each_other_as_in_oaml)
{
    ck_assert_str_eq(heard(sequences[_i].definitions, sequences[_i].scene), sequences[_i].letters);
}
END_TEST

START_TEST(random_loops_never_repeat_at_once)
{
    const char *letters = heard(TRACK("T", CLIP("a", "") CLIP("b", "") CLIP("c", "")), "0 music T\n20 end");
    ck_assert_uint_eq(strspn(letters, "abc"), 40);
    ck_assert(strchr(letters, 'a') && strchr(letters, 'b') && strchr(letters, 'c'));
    ck_assert(!strstr(letters, "aa") && !strstr(letters, "bb") && !strstr(letters, "cc"));
}
END_TEST

START_TEST(a_track_fades_in_from_silence)
{
    ck_assert_int_eq(import(TRACK("T", "<fadeIn>400</fadeIn>" CLIP("d", "") CLIP("d", ""))).status, 0);
    const Audio audio = render("0 music T\n1 end", "");
    ck_assert_double_lt(audio_at(audio, RATE / 20, 0), 0.05);
    ck_assert_double_eq_tol(audio_at(audio, RATE * 9 / 20, 0), 0.2, 1e-4);
    ck_assert_double_eq_tol(audio_at(audio, RATE * 11 / 20, 0), 0.2, 1e-4);
}
END_TEST

#define CALM "<group>calm</group>"

START_TEST(a_group_picks_one_of_its_tracks_which_then_keeps_playing)
{
    static const char definitions[] = TRACK("T", CALM "<subgroup>night</subgroup>" CLIP("a", ""))
        TRACK("U", CALM "<fadeIn>100</fadeIn>" CLIP("b", "") CLIP("c", "")) TRACK("V", CLIP("d", ""));
    bool picked[2] = {false, false};
    for (int seed = 1; seed <= 8; seed++) {
        const char *letters = heard(definitions, format_text("0 seed %d\nmusic calm\n3 end", seed));
        const bool is_second = letters[0] != 'a';
        ck_assert_msg(strspn(letters, is_second ? "bc" : "a") == 6, "%s", letters);
        ck_assert_int_eq(audio_at(read_audio("out.wav"), RATE / 100, 0) < 0.04, is_second);
        picked[is_second] = true;
    }
    ck_assert(picked[0] && picked[1]);
    ck_assert_str_eq(heard(definitions, "0 music calm_night\n1.5 end"), "aaa");
}
END_TEST

#define XFADE_IN "<xfadeIn>200</xfadeIn>"

/* The level 70 ms into each half second: a quarter of the clip's own if it fades, since volumes are smoothed over 20.
 */
static const struct {
    const char *definitions, *warning;
    double levels[4];
} follow_ons[] = {
    {TRACK("T", XFADE_IN CLIP("a", "<type>1</type>") CLIP("d", "")), "", {0.05, 0.05, 0.2, 0.2}},
    {TRACK("T",
           "<volume>0.5</volume>" CLIP("b", "<playOrder>1</playOrder>") CLIP("d", "<playOrder>2</playOrder>" XFADE_IN)),
     "oaml lends this fade",
     {0.05, 0.025, 0.05, 0.025}},
    {TRACK("T", XFADE_IN CLIP("d", "") CLIP("d", "")), "", {0.05, 0.05, 0.05, 0.05}},
    {TRACK("T", XFADE_IN CLIP("d", MAIN_LOOP("0")) CLIP("a", MAIN_LOOP("1"))),
     "each time it repeats",
     {0.2, 0.2, 0.2, 0.2}},
    {TRACK("T", XFADE_IN CLIP("d", "")), "", {0.2, 0.2, 0.2, 0.2}},
};

START_TEST(a_clip_fades_in_after_another_but_never_after_itself)
{
    const CommandResult result = import(follow_ons[_i].definitions);
    const char *warning = follow_ons[_i].warning;
    ck_assert_msg(*warning ? strstr(result.errors, warning) != NULL : !*result.errors, "%s", result.errors);
    const Audio audio = render("0 music T\n2 end", "");
    for (size_t i = 0; i < 4; i++) {
        ck_assert_double_eq_tol(audio_at(audio, i * CLIP_FRAMES + RATE * 7 / 100, 0), follow_ons[_i].levels[i], 0.005);
    }
}
END_TEST

START_TEST(what_is_left_out_is_said_by_line)
{
    const CommandResult result =
        import(TRACK("T", "<subgroup>calm</subgroup>\n" CLIP("a", "<bar>2</bar>")) TRACK("t", CLIP("b", "")));
    ck_assert_int_eq(result.status, 0);
    ck_assert_ptr_nonnull(strstr(result.errors, "oaml.defs:2:1: warning: a subgroup with no <group>"));
    ck_assert_ptr_nonnull(strstr(result.errors, "did you mean <bars>?"));
    ck_assert_ptr_nonnull(strstr(result.errors, "oaml.defs:5:1: warning: the name \"t\" is taken"));
}
END_TEST

static const char *const refusals[][2] = {
    {"<!DOCTYPE project>\n<track/>", "a <!DOCTYPE> is not read; remove it"},
    {"<track>\n<audio>\n</track>", "oaml.defs:2:1: error: this <audio> is never closed"},
    {TRACK("T", CLIP("a", "<volume>0,5</volume>")), "decimals take a \".\""},
    {"<html></html>", "is it an oaml.defs file?"},
    {"", "is it an oaml.defs file?"},
};

START_TEST(a_faulty_file_is_refused_and_the_old_config_is_kept)
{
    write_text("new/game.segue", "# mine");
    const CommandResult result = import(refusals[_i][0]);
    ck_assert_int_eq(result.status, 1);
    ck_assert_msg(strstr(result.errors, refusals[_i][1]), "%s", result.errors);
    ck_assert_str_eq(read_file("new/game.segue", NULL), "# mine");
}
END_TEST

START_TEST(the_definitions_are_never_overwritten)
{
    ck_assert_int_eq(import(TRACK("T", CLIP("a", ""))).status, 0);
    ck_assert_int_eq(run_segue("import oaml old/oaml.defs -o new/../old/oaml.defs").status, 1);
    ck_assert_str_eq(read_file("old/oaml.defs", NULL), TRACK("T", CLIP("a", "")));
}
END_TEST

static void import_real(const char *definitions)
{
    char arguments[1024];
    write_text("new/keep", "");
    (void)snprintf(arguments, sizeof arguments, "import oaml \"%s\" -o new/game.segue", real_path(definitions));
    ck_assert_int_eq(run_segue(arguments).status, 0);
}

/* A whole clip of the theme, tail and all, at the master's volume. */
static Audio theme_clip(const char *melody)
{
    const Audio clip = read_audio(real_path(melody));
    const Audio arpeggio = read_audio(real_path("oaml_godot/music/Theme_AB_Arp.ogg"));
    const Audio chords = read_audio(real_path("oaml_godot/music/Theme_AB_Comp.ogg"));
    for (size_t i = 0; i < clip.frames * 2; i++) {
        clip.samples[i] = (clip.samples[i] + arpeggio.samples[i] + chords.samples[i]) / 2;
    }
    return clip;
}

START_TEST(a_real_project_plays_each_clip_on_its_frame_with_the_tail_before_it)
{
    const size_t period = 330750;
    import_real("oaml_godot/oaml.defs");
    ck_assert_int_eq(run_segue("check --strict new/game.segue").status, 0);
    const Audio audio = render("0 music Theme\n3min end", "--rate 44100");
    const Audio clips[] = {theme_clip("oaml_godot/music/Theme_A1_Melody.ogg"),
                           theme_clip("oaml_godot/music/Theme_A2_Melody.ogg")};
    const size_t first = audio_largest_difference(audio_part(audio, period / 2, period / 2),
                                                  audio_part(clips[0], period / 2, period / 2)) > 1e-3;
    double worst = 0;
    for (size_t frame = period; frame < audio.frames; frame++) {
        const size_t turn = first + frame / period;
        const size_t at = frame % period;
        const float tail = at + period < clips[0].frames ? audio_at(clips[(turn + 1) % 2], at + period, 0) : 0;
        worst = fmax(worst, fabsf(audio_at(audio, frame, 0) - audio_at(clips[turn % 2], at, 0) - tail));
    }
    ck_assert_double_lt(worst, 1e-4);
}
END_TEST

static int count_of(const char *text, const char *word)
{
    int count = 0;
    for (text = strstr(text, word); text; text = strstr(text + 1, word)) {
        count++;
    }
    return count;
}

START_TEST(checking_a_real_project_names_just_its_absent_clips)
{
    import_real("oaml_msnake/oaml.defs");
    const char *errors = run_segue("check new/game.segue").errors;
    ck_assert_int_eq(count_of(errors, "[missing-file]"), 26);
    ck_assert_int_eq(count_of(errors, ": error: "), 26);
    ck_assert_int_eq(count_of(errors, ": warning: "), 0);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("import");
    TCase *tests = add_case(suite, "oaml");
    tcase_add_loop_test(tests, clips_follow_each_other_as_in_oaml, 0, (int)(sizeof sequences / sizeof sequences[0]));
    tcase_add_test(tests, random_loops_never_repeat_at_once);
    tcase_add_test(tests, a_track_fades_in_from_silence);
    tcase_add_test(tests, a_group_picks_one_of_its_tracks_which_then_keeps_playing);
    tcase_add_loop_test(tests, a_clip_fades_in_after_another_but_never_after_itself, 0,
                        (int)(sizeof follow_ons / sizeof follow_ons[0]));
    tcase_add_test(tests, what_is_left_out_is_said_by_line);
    tcase_add_loop_test(tests, a_faulty_file_is_refused_and_the_old_config_is_kept, 0,
                        (int)(sizeof refusals / sizeof refusals[0]));
    tcase_add_test(tests, the_definitions_are_never_overwritten);
    TCase *real = add_real_data_case(suite, "real oaml");
    tcase_add_test(real, a_real_project_plays_each_clip_on_its_frame_with_the_tail_before_it);
    tcase_add_test(real, checking_a_real_project_names_just_its_absent_clips);
    return suite;
}

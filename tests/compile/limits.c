/* Each limit on a config holds just inside, and past it the refusal is clear and takes bounded memory. */
#include "compiling.h"

#define MEBIBYTE ((size_t)1 << 20)
#define SOUND    "Sounds { s0 { Files = a.wav } }\n"
#define OPEN     "Sounds { s0 { Files = a.wav\n"
#define SONG     "BGM { s0 { channel = a.wav\n"

/* Text that is written `count` times, with its turn's number for $ and the one before for @. A count of 0 is once. */
typedef struct {
    const char *text;
    int count;
} Run;

#define RUNS 6

static void add_run(Text *text, Run run)
{
    for (int number = 1; run.text && (number == 1 || number <= run.count); number++) {
        const char *rest = run.text;
        for (size_t plain = 0; rest[plain = strcspn(rest, "$@")]; rest += plain + 1) {
            add_text(text, "%.*s%d", (int)plain, rest, rest[plain] == '$' ? number : number - 1);
        }
        add_text(text, "%s", rest);
    }
}

static void write_runs(const char *path, const Run *runs, size_t count)
{
    Text text = {0};
    for (size_t index = 0; index < count; index++) {
        add_run(&text, runs[index]);
    }
    write_text(path, text.text);
}

/* Null words are a config that loads. */
static void check_outcome(const char *path, const char *words, size_t mebibytes)
{
    CountingAllocator counting;
    counting_allocator_init(&counting);
    Compiled *compiled = compile_with(&counting.allocator, path);
    const bool loaded = compiled->bank != NULL;
    const char *said = diagnostics_text(compiled);
    compiled_free(compiled);
    ck_assert_msg(words ? !loaded && strstr(said, words) : loaded, "%.500s", said);
    ck_assert_uint_le(counting.peak_bytes, mebibytes * MEBIBYTE);
    ck_assert_uint_eq(counting.live_blocks, 0);
}

/* The second run has the count that is just inside. */
static const struct {
    Run runs[3];
    const char *words;
} edges[] = {
    {{{SOUND, 0}, {"Sounds { s$ { Like = s@ } }\n", 32}}, "32 Likes"},
    {{{SOUND, 0}, {"Sounds { s$ { Layers { x { Like = s@ } } } }\n", 15}}, "16 deep"},
    {{{SOUND, 0}, {"Routes { s$ { row { Sound = s@ } } }\n", 15}}, "16 deep"},
    {{{"", 0}, {"Buses { b$ { } }\n", 1018}}, "the most there may be is 1024"},
    {{{"", 0}, {"Loadouts { l$ { } }\n", 64}}, "the most there may be is 64"},
    {{{"", 0}, {"Fields { f$ { Far = 1 } }\n", 2048}}, "the most there may be is 2048"},
    {{{OPEN, 0}, {"Layers[$] { }\n", 64}, {"} }", 0}}, "the most there may be is 64"},
    {{{OPEN "Copies = 128\n", 0}, {"Layers[$] { }\n", 63}, {"} }", 0}}, "the most there may be is 8192"},
    {{{"BGM { s {\n", 0}, {"channel[$] = a.wav\n", 64}, {"} }", 0}}, "the most there may be is 64"},
    {{{"Vibes { v { phrase[p] = ", 0}, {"a.wav,", 8}, {"} }", 0}}, "more than 8 layers"},
    {{{OPEN, 0}, {"Pan += 0\n", 64}, {"} }", 0}}, "64 times"},
    {{{OPEN "Pan = by age: ", 0}, {"$ -> 0,", 4096}, {"} }", 0}}, "4096 points"},
    {{{OPEN "Follow = ", 0}, {"not ", 32}, {"own } }", 0}}, "32 deep"},
    {{{SONG, 0}, {"Tempo[@ frames] = 90\n", 1024}, {"} }", 0}}, "1024 times"},
    {{{"Parameters { p { Choices = ", 0}, {"c$,", 65536}, {"} }", 0}}, "65536 names"},
    {{{"Parameters { p { Choices = ", 0}, {"c", 255}, {"} }", 0}}, "255 bytes"},
    {{{"Parameters { ", 0}, {"p", 255}, {" { } }", 0}}, "255 bytes"},
    {{{"Parameters {\n| Name |", 0}, {" Notes += |", 255}, {"\n| p |\n}", 0}}, "256 columns"},
};

START_TEST(a_limit_is_where_the_manual_says)
{
    Run runs[COUNT_OF(edges[_i].runs)];
    memcpy(runs, edges[_i].runs, sizeof runs);
    write_runs("game.segue", runs, COUNT_OF(runs));
    check_outcome("game.segue", NULL, 32);
    runs[1].count++;
    write_runs("game.segue", runs, COUNT_OF(runs));
    check_outcome("game.segue", edges[_i].words, 32);
}
END_TEST

#define FAN_OUT                                                                                                        \
    {                                                                                                                  \
        "Sounds { s$ { Layers { w { Like = s@ }; x { Like = w }; y { Like = w }; z { Like = w } } } }\n", 15           \
    }
#define LIKES(in)                                                                                                      \
    {                                                                                                                  \
        in " { s$ { Like = s0 } }\n", 2000                                                                             \
    }
#define TOO_LARGE "[too-large]"

static const struct {
    Run runs[RUNS];
    const char *words;
    size_t mebibytes;
} runaways[] = {
    {{{SOUND, 0}, FAN_OUT}, TOO_LARGE, 130},
    {{{OPEN, 0}, {"Notes = x\n", 2000}, {"} }\n", 0}, LIKES("Sounds")}, TOO_LARGE, 150},
    {{{OPEN "Layers[l] {\n", 0}, {"Notes = x\n", 2000}, {"} } }\n", 0}, LIKES("Sounds")}, TOO_LARGE, 16},
    {{{OPEN "Pan = ", 0}, {"0 or ", 5000}, {"0 } }\n", 0}, LIKES("Sounds")}, TOO_LARGE, 150},
    {{{SONG "Events[e] = ", 0}, {"0 or ", 5000}, {"0 } }\n", 0}, LIKES("BGM")}, TOO_LARGE, 150},
    {{{OPEN "Allow = ", 0}, {"loudness,", 5000}, {"} }\n", 0}, LIKES("Sounds")}, TOO_LARGE, 16},
    {{{OPEN "Start = ", 0}, {"*.wav,", 2000}, {"} }\n", 0}, LIKES("Sounds")}, TOO_LARGE, 150},
    {{{"Routes { s0 {\n| age | Sound |\n", 0}, {"| $ | none |\n", 2000}, {"} }\n", 0}, LIKES("Routes")},
     TOO_LARGE,
     150},
    {{{SONG, 0}, {"Tempo[@ frames] = 90\n", 1024}, {"} }\n", 0}, LIKES("BGM")}, TOO_LARGE, 100},
    {{{OPEN "Copies = 8192; Layers[a] { Files = a.wav; Copies = 8192; Layers[b] { Copies = 8192 } } } }", 0}},
     "the most there may be is 8192",
     1},
    {{{"Routes { s0 { row { Sound = s20000 } } }\n", 0}, {"Routes { s$ { row { Sound = s@ } } }\n", 20000}},
     "which leads on to s0; break this cycle",
     64},
    {{{SOUND, 0}, {"Parameters {\n| Name |\n", 0}, {"| p$ |\n", 250000}, {"}", 0}}, "250000 definitions", 256},
    {{{"Audio Folder = ", 0}, {"q", 500000}, {"\n" OPEN "Start = ", 0}, {"a,", 100000}, {"} }", 0}}, "2048 bytes", 4},
    {{{OPEN, 0}, {"Key $ = 1\n", 100000}, {"} }", 0}}, "9001 more errors are not listed", 40},
    {{{"}\n", 100000}}, "9001 more errors are not listed", 16},
};

START_TEST(what_multiplies_is_refused_in_bounded_memory)
{
    write_runs("game.segue", runaways[_i].runs, RUNS);
    check_outcome("game.segue", runaways[_i].words, runaways[_i].mebibytes);
}
END_TEST

/* Files 1 to `depth`, in which all but the last say `text` of the next. */
static void write_chain(int depth, const char *text)
{
    write_text("game.segue", SOUND "Include = 1.segue");
    for (int number = 1; number <= depth; number++) {
        Text next = {0};
        for (const char *at = text; *at && number < depth; at++) {
            add_text(&next, "%s", *at == '$' ? format_text("%d.segue", number + 1) : (char[]){*at, '\0'});
        }
        write_text(format_text("%d.segue", number), next.text ? next.text : "");
    }
}

START_TEST(a_diamond_of_includes_is_read_once_and_a_fan_is_refused)
{
    write_chain(16, "Include = $, ./$, $*\nInclude = $");
    check_outcome("game.segue", NULL, 1);
    write_chain(17, "Include = $");
    check_outcome("game.segue", "16 deep", 1);
    write_chain(12, "a { Include = $ }; b { Include = $ }; c { Include = $ }");
    check_outcome("game.segue", "20000 files", 32);
}
END_TEST

START_TEST(patterns_that_multiply_are_refused)
{
    for (int number = 0; number < 100; number++) {
        write_text(format_text("parts/%d.segue", number), "");
    }
    write_runs("game.segue", (Run[]){{SOUND "Include = ", 0}, {"parts/*,", 100000}}, 2);
    check_outcome("game.segue", "1000000 look-ups", 140);
}
END_TEST

#ifdef SEGUE_WITH_LGPL
START_TEST(a_table_that_is_read_again_and_again_is_refused)
{
    write_runs("t.csv", (Run[]){{"age,Sound\n", 0}, {"$,none\n", 5000}}, 2);
    write_runs("game.segue", &(Run){"Routes { r$ { Table = t.csv } }\n", 10000}, 1);
    check_outcome("game.segue", "2000000 entries", 1024);
}
END_TEST

/* Each would take the square of its length if any part were scanned again for each token. */
static const struct {
    Run runs[RUNS];
    const char *words;
    size_t mebibytes;
} libconfig_runaways[] = {
    {{{"a:1 ", 250000}}, "would take too long", 64},
    {{{"a = (", 0}, {"1 ", 500000}}, "[missing-comma]", 64},
    {{{" ", 500000}, {"voices = (", 0}, {"(),", 150000}, {");", 0}}, "[needs-value]", 100},
    {{{"================================================================\n", 200000}}, "4000000 names", 256},
    {{{"rules = { r = { stop = \"all\"; when =\n", 0}, {"\"no or \"\n", 200000}, {"\"no\"; }; };", 0}}, NULL, 100},
};

START_TEST(a_runaway_libconfig_file_takes_linear_time_and_bounded_memory)
{
    write_runs("game.cfg", libconfig_runaways[_i].runs, RUNS);
    check_outcome("game.cfg", libconfig_runaways[_i].words, libconfig_runaways[_i].mebibytes);
}
END_TEST

START_TEST(large_libconfig_groups_count_together_across_files)
{
    write_runs("1.cfg", (Run[]){{"parameters = {", 0}, {"p$ = {};\n", 1000}, {"};", 0}}, 3);
    write_runs("2.cfg", (Run[]){{"parameters = {", 0}, {"q$ = {};\n", 19990}, {"};", 0}}, 3);
    write_text("game.segue", "Include = *.cfg");
    check_outcome("game.segue", "would take too long", 16);
}
END_TEST
#endif

void add_limit_tests(Suite *suite)
{
    TCase *cases = add_compiling_case(suite, "limits");
    tcase_add_loop_test(cases, a_limit_is_where_the_manual_says, 0, COUNT_OF(edges));
    tcase_add_loop_test(cases, what_multiplies_is_refused_in_bounded_memory, 0, COUNT_OF(runaways));
    tcase_add_test(cases, a_diamond_of_includes_is_read_once_and_a_fan_is_refused);
    tcase_add_test(cases, patterns_that_multiply_are_refused);
#ifdef SEGUE_WITH_LGPL
    tcase_add_test(cases, a_table_that_is_read_again_and_again_is_refused);
    tcase_add_loop_test(cases, a_runaway_libconfig_file_takes_linear_time_and_bounded_memory, 0,
                        COUNT_OF(libconfig_runaways));
    tcase_add_test(cases, large_libconfig_groups_count_together_across_files);
#endif
}

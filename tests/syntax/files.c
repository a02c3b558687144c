/* Finding the files that a name or a pattern stands for. */
#include "reading.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define COMPOSED   "\xC3\xA9"
#define DECOMPOSED "e\xCC\x81"

typedef struct {
    Loaded *loaded;
    const char *folder, *pattern;
} Job;

/* The paths go where the tree would. A missing folder is asked twice, since it must be reported only once. */
static void find_files(void *context)
{
    static const Source source = {.path = "a.segue", .folder = "."};
    const Job *job = context;
    PathFinder finder = {0};
    const PathList list =
        syntax_find_files(&job->loaded->context, &finder, job->folder, job->pattern, (Place){&source, 1, 0, 0});
    for (uint32_t i = 0; i < list.count; i++) {
        const size_t used = strlen(job->loaded->tree);
        (void)snprintf(job->loaded->tree + used, REPORT_SIZE - used, "%s;", list.paths[i]);
    }
    if (strcmp(job->folder, "Sfx") == 0) {
        syntax_find_files(&job->loaded->context, &finder, job->folder, "other.wav", (Place){&source, 2, 0, 0});
    }
}

static Loaded *find(const char *folder, const char *pattern, const char *confine_to)
{
    static const char *const files[] = {
        "sfx/step10.wav",
        "sfx/step2.wav",
        "sfx/Door.wav",
        "sfx/hit1.wav",
        "sfx/hit2.WAV",
        "sfx/a/x.ogg",
        "sfx/b/x.ogg",
        "sfx/step3.wav/keep",
        "secret.wav",
        "sfx2/x.wav",
        ("sfx/" DECOMPOSED "t" DECOMPOSED "/caf" DECOMPOSED ".wav"),
        ("sfx/n" COMPOSED ".wav"),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_text(files[i], "");
    }
    Loaded *loaded = loaded_new();
    loaded->context.confine_to = confine_to;
    ck_assert(guard_run(&loaded->guard, find_files, &(Job){loaded, folder, pattern}));
    gather_diagnostics(loaded);
    return loaded;
}

static const Example patterns[] = {
    {.text = "step*.wav", .tree = "sfx/step2.wav;sfx/step10.wav;"},
    {.text = "*\\x.ogg", .tree = "sfx/a/x.ogg;sfx/b/x.ogg;"},
    {.text = "../secret.wav", .tree = "secret.wav;"},
    {.text = COMPOSED "t" COMPOSED "/caf" COMPOSED ".wav",
     .tree = "sfx/" DECOMPOSED "t" DECOMPOSED "/caf" DECOMPOSED ".wav;"},
    {.text = "n" DECOMPOSED "*", .tree = "sfx/n" COMPOSED ".wav;"},
    {"hit*.wav", "sfx/hit1.wav;", "file-case@1:0", "leaves out \"hit2.WAV\""},
    {"dor.wav", "", "missing-file@1:0", "did you mean \"Door.wav\"?"},
    {"hit1.flac", "", "missing-file@1:0", "did you mean \"hit1.wav\"?"},
    {"zap*.wav", "", "missing-file@1:0", "matches no file (looked for \"sfx/zap*.wav\")"},
    {"a", "", "missing-file@1:0", "\"a/*\""},
    {"", "", "missing-value@1:0", NULL},
#ifndef _WIN32
    {"door.wav", "", "file-case@1:0", "\"Door.wav\""},
    {"A/X.ogg", "", "file-case@1:0", "\"a/x.ogg\""},
#endif
};

START_TEST(a_pattern_gives_its_files_or_the_likely_fix)
{
    check_loaded(find("sfx", patterns[_i].text, NULL), &patterns[_i]);
}
END_TEST

START_TEST(confinement_refuses_whatever_lies_outside_whether_or_not_it_exists)
{
    static const char *const outside[] = {"../secret.wav", "../absent.wav", "../sfx2/x.wav", "..\\*.wav", "../*/x.wav"};
    const Loaded *loaded = find("sfx", outside[_i], "sfx");
    check_loaded(loaded, &(Example){.tree = "", .problems = "outside-folder@1:0"});
    check_loaded(find("sfx", "a/../*/x.ogg", "./sfx/"), &(Example){.tree = "sfx/a/x.ogg;sfx/b/x.ogg;"});
}
END_TEST

#ifndef _WIN32
START_TEST(a_missing_audio_folder_is_reported_once)
{
    check_loaded(find("Sfx", "hit1.wav", NULL),
                 &(Example){.problems = "missing-folder@1:0", .words = "did you mean \"sfx\"?"});
}
END_TEST

START_TEST(confinement_follows_symbolic_links)
{
    write_text("sfx/keep", "");
    ck_assert_int_eq(symlink("../secret.wav", "sfx/link.wav"), 0);
    ck_assert_int_eq(symlink("../sfx2", "sfx/linked"), 0);
    ck_assert_int_eq(symlink("hit1.wav", "sfx/alias.wav"), 0);
    check_loaded(find("sfx", "link.wav", "sfx"), &(Example){.tree = "", .problems = "outside-folder@1:0"});
    check_loaded(find("sfx", "linked/*", "sfx"), &(Example){.tree = "", .problems = "outside-folder@1:0"});
    check_loaded(find("sfx", "alias.wav", "sfx"), &(Example){.tree = "sfx/alias.wav;"});
}
END_TEST
#endif

START_TEST(includes_and_tables_are_confined_too)
{
    write_text("b.segue", "b = 1");
    write_text("t.csv", "Sound\na\n");
    write_text("mod/a.segue", "Include = ../b.segue\nTable = ../t.csv");
    Loaded *loaded = loaded_new();
    loaded->context.confine_to = "mod";
    check_loaded(load_with(loaded, "mod/a.segue"),
                 &(Example){.tree = "", .problems = "outside-folder@1:11 outside-folder@2:9"});
}
END_TEST

void add_file_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "files");
    tcase_add_loop_test(tests, a_pattern_gives_its_files_or_the_likely_fix, 0, COUNT(patterns));
    tcase_add_loop_test(tests, confinement_refuses_whatever_lies_outside_whether_or_not_it_exists, 0, 5);
    tcase_add_test(tests, includes_and_tables_are_confined_too);
#ifndef _WIN32
    tcase_add_test(tests, a_missing_audio_folder_is_reported_once);
    tcase_add_test(tests, confinement_follows_symbolic_links);
#endif
}

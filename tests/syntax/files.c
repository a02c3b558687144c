/* Finding the files that a name or a pattern stands for. */
#include "base/ascii.h"
#include "reading.h"
#include "syntax/find.h"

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
    {"hit1.wav Volume = 1", "", "missing-file@1:0", "between two entries"},
    {"hit1.wav or Door.wav", "", "missing-file@1:0", "commas between files"},
    {"sfx/hit1.wav", "", "missing-file@1:0", "so write \"hit1.wav\""},
    {"secret.wav", "", "missing-file@1:0", "move it into \"sfx\""},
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

START_TEST(confinement_does_not_tell_whether_an_audio_folder_outside_exists)
{
    check_loaded(find(_i == 0 ? "sfx2" : "absent", "../sfx/nothing.wav", "sfx"),
                 &(Example){.problems = "missing-file@1:0"});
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

/* Files on a system that ignores letter case. Those on the disk are all in lower case. */
static const char *lowered(const char *path)
{
    char *lower = scratch_alloc(strlen(path) + 1, 1);
    for (size_t i = 0; path[i]; i++) {
        lower[i] = ascii_lower(path[i]);
    }
    return lower;
}

static bool stat_any_case(void *user, const char *path, segue_file_info *info)
{
    return system_files()->stat(user, lowered(path), info);
}

static bool list_any_case(void *user, const char *folder, void (*found)(void *, const char *), void *context)
{
    return system_files()->list(user, lowered(folder), found, context);
}

static const Example other_cases[] = {
    {.text = "steps/rock.wav", .tree = "steps/rock.wav;"},
    {"steps/Rock.wav", "steps/Rock.wav;", "file-case@1:0", "\"Rock.wav\" is spelt \"rock.wav\""},
    {"Steps/*.wav", "Steps/rock.wav;Steps/sand.wav;", "file-case@1:0", "\"Steps\" is spelt \"steps\""},
};

START_TEST(letter_case_that_only_this_system_forgives_gets_a_warning)
{
    write_text("steps/rock.wav", "");
    write_text("steps/sand.wav", "");
    Files files = *system_files();
    files.stat = stat_any_case;
    files.list = list_any_case;
    Loaded *loaded = loaded_new();
    loaded->context.files = &files;
    loaded->context.check_case = true;
    ck_assert(guard_run(&loaded->guard, find_files, &(Job){loaded, ".", other_cases[_i].text}));
    gather_diagnostics(loaded);
    check_loaded(loaded, &other_cases[_i]);
}
END_TEST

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
    tcase_add_loop_test(tests, letter_case_that_only_this_system_forgives_gets_a_warning, 0, COUNT(other_cases));
    tcase_add_loop_test(tests, confinement_does_not_tell_whether_an_audio_folder_outside_exists, 0, 2);
    tcase_add_test(tests, includes_and_tables_are_confined_too);
#ifndef _WIN32
    tcase_add_test(tests, a_missing_audio_folder_is_reported_once);
    tcase_add_test(tests, confinement_follows_symbolic_links);
#endif
}

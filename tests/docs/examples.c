/* The manual's examples work: configs pass `segue check`, scenes pass `segue test`, and C compiles.
 *
 * The examples under one heading make a project, unless their page has the comment ONE_PROJECT. A page of the same name
 * in this folder adds to them, under the same headings: definitions that they take for granted, and further scenes. */
#include "page.h"

#include "support/system.h"

#include <string.h>

#define ONE_PROJECT "<!-- The examples on this page make one project. -->"

/* A stand-in .wav lasts a second, and any other file 16 bars at 120. Both loop cleanly. */
enum { STAND_IN_RATE = 2000, STAND_IN_HERTZ = 250, LONG_SECONDS = 32, PATTERN_MATCHES = 3 };

static void write_stand_ins(const char *pattern)
{
    const char *wild = strpbrk(pattern, "*<");
    if (wild) {
        const char *rest = *wild == '*' ? wild + 1 : strchr(wild, '>') + 1;
        for (int number = 1; number <= PATTERN_MATCHES; number++) {
            write_stand_ins(format_text("%.*s%d%s", (int)(wild - pattern), pattern, number, rest));
        }
    } else if (!file_exists(pattern)) {
        /* A file's format comes from its contents, and WAV is the quickest to write. */
        const size_t seconds = strstr(pattern, ".wav") ? 1 : LONG_SECONDS;
        write_audio("stand-in", audio_sine(STAND_IN_HERTZ, 0.2F, seconds * STAND_IN_RATE, 1, STAND_IN_RATE));
        size_t size = 0;
        const char *bytes = read_file("stand-in", &size);
        write_bytes(pattern, bytes, size);
    }
}

static void write_audio_named_in(const char *config)
{
    static const char separators[] = " \t\n,;{}|=\"";
    while (*(config += strspn(config, separators))) {
        const size_t length = strcspn(config, separators);
        const char *word = format_text("%.*s", (int)length, config);
        if (strstr(word, ".wav") || strstr(word, ".ogg")) {
            write_stand_ins(word);
        }
        config += length;
    }
}

static void expect_success(const char *what, const char *arguments)
{
    const CommandResult result = run_segue(arguments);
    ck_assert_msg(result.status == 0, "%s: segue %s\n%.1500s%.1500s", what, arguments, result.output, result.errors);
}

/* A null section stands for the whole page. */
static bool belongs(const Part *part, const char *section, const char *language)
{
    return is_example(part, language) && (!section || strcmp(part->section, section) == 0);
}

static const char *joined(Page page, const char *section, const char *language)
{
    const char *text = "";
    for (const Part *part = page.parts; part; part = part->next) {
        text = belongs(part, section, language) ? format_text("%s%s", text, part->text) : text;
    }
    return text;
}

static unsigned run_scenes(Page page, const char *section)
{
    unsigned count = 0;
    for (const Part *part = page.parts; part; part = part->next) {
        if (belongs(part, section, "scene")) {
            write_text("example.scene", part->text);
            expect_success(format_text("%s:%u", page.path, part->line), "test game.segue example.scene");
            count++;
        }
    }
    return count;
}

/* Returns how many scenes of the companion it ran. */
static unsigned check_project(Page page, Page companion, const char *section)
{
    const char *config = format_text("%s%s", joined(page, section, "segue"), joined(companion, section, "segue"));
    if (!*config && !*joined(page, section, "scene")) {
        return 0;
    }
    const char *name = format_text("%s#%s", page.path, section ? section : "");
    const char *folder = strrchr(format_text("/%s", name), '/') + 1;
    ck_assert_msg(make_folder(folder) && enter_folder(folder), "%s: two headings have this name", name);
    write_audio_named_in(config);
    if (strstr(joined(page, section, "sh"), "segue init")) {
        expect_success(name, "init .");
        config = format_text("%s%s", read_file("game.segue", NULL), config);
    }
    write_text("game.segue", config);
    /* Warnings about the stand-ins' sound would say nothing of the example. */
    expect_success(name, "check game.segue");
    expect_success(name, "check --strict --no-audio game.segue");
    run_scenes(page, section);
    const unsigned count = run_scenes(companion, section);
    ck_assert(enter_folder(".."));
    return count;
}

static void check_projects(Page page)
{
    const char *companion_path = format_text("tests/%s", page.path);
    const Page companion = file_exists(project_path(companion_path)) ? read_page(companion_path) : (Page){0};
    const bool is_one = strstr(page.text, ONE_PROJECT) != NULL;
    unsigned scenes_run = is_one ? check_project(page, companion, NULL) : 0;
    for (const Part *part = page.parts; part && !is_one; part = part->next) {
        scenes_run += part->kind == PART_HEADING ? check_project(page, companion, part->section) : 0;
    }
    unsigned scenes = 0;
    for (const Part *part = companion.parts; part; part = part->next) {
        scenes += is_example(part, "scene");
    }
    ck_assert_msg(scenes_run == scenes, "%s has a scene under a heading with no example", companion_path);
}

START_TEST(every_config_is_clean_and_every_scene_passes)
{
    for (const char **path = manual_paths(); *path; path++) {
        check_projects(read_page(*path));
    }
}
END_TEST

/* An example that includes nothing is a run of statements. */
static const char *as_c_file(Page page, const Part *example)
{
    const char *text = format_text("#line %u \"%s\"\n%s", example->line + 1, page.path, example->text);
    return strstr(text, "#include") ? text : format_text("#include <segue_sdl.h>\nvoid example(void)\n{\n%s}\n", text);
}

START_TEST(every_c_example_compiles_with_no_warning)
{
    unsigned count = 0;
    for (const char **path = manual_paths(); *path; path++) {
        const Page page = read_page(*path);
        for (const Part *part = page.parts; part; part = part->next) {
            if (is_example(part, "c")) {
                write_text(format_text("example_%u.c", ++count), as_c_file(page, part));
            }
        }
    }
    const char *command = format_text("%s -std=c11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -I'%s' -isystem '%s'",
                                      C_COMPILER, project_path("src/include"), SDL_HEADERS);
    const int status = run_in_shell("env", format_text("%s example_*.c 2>errors", command));
    ck_assert_msg(status == 0, "%.3000s", read_file("errors", NULL));
}
END_TEST

/* Or a config could slip past unchecked. */
START_TEST(every_example_names_its_language)
{
    for (const char **path = manual_paths(); *path; path++) {
        for (const Part *part = read_page(*path).parts; part; part = part->next) {
            ck_assert_msg(part->kind != PART_EXAMPLE ||
                              strstr(" segue scene c sh text ini yaml json ", format_text(" %s ", part->language)),
                          "%s:%u: say what this example is: segue, scene, c, sh or text", *path, part->line);
        }
    }
}
END_TEST

void add_example_tests(Suite *suite)
{
    TCase *examples = add_case(suite, "examples");
    tcase_add_test(examples, every_config_is_clean_and_every_scene_passes);
    tcase_add_test(examples, every_c_example_compiles_with_no_warning);
    tcase_add_test(examples, every_example_names_its_language);
}

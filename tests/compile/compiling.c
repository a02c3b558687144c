/* Compiles configs for tests. */
#include "compiling.h"

#include <stdio.h>
#include <stdlib.h>

#define KEPT 4

static Compiled results[KEPT];
static size_t result_count;

void add_text(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (text->length + length >= text->capacity) {
        text->capacity = 2 * (text->length + length + 1);
        char *larger = scratch_alloc(text->capacity, 1);
        text->text = text->text ? memcpy(larger, text->text, text->length) : larger;
    }
    va_start(arguments, format);
    text->length += (size_t)vsnprintf(text->text + text->length, length + 1, format, arguments);
    va_end(arguments);
}

static void open_described(void *user, Clip *const *clips, ClipProblem *problems, uint32_t count)
{
    (void)user;
    for (uint32_t index = 0; index < count; index++) {
        char *next = read_file(clips[index]->path, NULL);
        ClipInfo *info = &clips[index]->info;
        info->frames = strtol(next, &next, 10);
        info->rate = (uint32_t)strtol(next, &next, 10);
        info->loop_start = strtol(next, &next, 10);
        info->loop_end = strtol(next, &next, 10);
        if (info->frames == 0) {
            problems[index] = (ClipProblem){"not-audio", "is not audio"};
        }
    }
}

static void write_clips(void)
{
    const char *const names[] = {"a.wav", "b.wav", "c.wav", "d.wav"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        write_text(names[index], "2880000 48000");
    }
}

static void free_results(void)
{
    for (size_t index = 0; index < KEPT; index++) {
        compiled_free(&results[index]);
    }
}

void with_compiling(TCase *cases)
{
    tcase_add_checked_fixture(cases, write_clips, free_results);
}

TCase *add_compiling_case(Suite *suite, const char *name)
{
    TCase *cases = add_case(suite, name);
    with_compiling(cases);
    return cases;
}

Compiled *compile_with(const Allocator *allocator, const char *path)
{
    Compiled *compiled = &results[result_count++ % KEPT];
    compiled_free(compiled);
    compile_config(
        compiled, &(CompileRequest){
                      .path = path, .allocator = allocator, .files = system_files(), .opener = {NULL, open_described}});
    return compiled;
}

Compiled *compile_file(const char *path)
{
    return compile_with(system_allocator(), path);
}

Compiled *compile_text(const char *text)
{
    write_text("game.segue", text);
    return compile_file("game.segue");
}

static void add_diagnostic(void *user, const segue_diagnostic *diagnostic)
{
    add_text(user, "%u:%u: %s [%s]\n", diagnostic->line, diagnostic->column, diagnostic->message,
             diagnostic->severity == SEGUE_SEVERITY_NOTE ? "note" : diagnostic->code);
}

const char *diagnostics_text(Compiled *compiled)
{
    Text text = {0};
    diagnostics_deliver(&compiled->diagnostics, add_diagnostic, &text);
    return text.text ? text.text : "";
}

const Bank *bank_of_file(const char *path)
{
    Compiled *compiled = compile_file(path);
    ck_assert_str_eq(diagnostics_text(compiled), "");
    return compiled->bank;
}

const Bank *bank_of(const char *text)
{
    write_text("game.segue", text);
    return bank_of_file("game.segue");
}

const void *playable_named(const Bank *bank, const char *name)
{
    const Playable *playable = bank_playable(bank, name_id(name));
    ck_assert_msg(playable, "there is no %s", name);
    return playable;
}

const Bus *bus_named(const Bank *bank, const char *name)
{
    const uint32_t index = map_get(&bank->bus_names, name_id(name));
    ck_assert_msg(index != MAP_ABSENT, "there is no %s", name);
    return &bank->buses[index];
}

typedef struct {
    Scope scope;
    const float *inputs;
} TestScope;

static float read_input(Scope *scope, Input input)
{
    return ((TestScope *)scope)->inputs[input.kind == INPUT_PARAMETER ? input.index : 0];
}

Scope *scope_with(const float *inputs, Draw draw)
{
    static TestScope test;
    test = (TestScope){{read_input, draw, 0, (double)SECOND / 2, (double)SECOND * 2, FRAME}, inputs};
    return &test.scope;
}

float number_at(const Value *value, float input)
{
    const float inputs[] = {input, input, input, input};
    return value_number(value, scope_with(inputs, 1), NAN);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("compile");
    add_value_tests(suite);
    add_music_tests(suite);
    add_sound_tests(suite);
    add_like_tests(suite);
    add_limit_tests(suite);
    add_mistake_tests(suite);
    add_whole_config_tests(suite);
    return suite;
}

/* What the syntax tests share, and their suite. */
#include "reading.h"

#include "compile/schema.h"

#include <stdio.h>
#include <string.h>

static void *scratch_allocate(void *user, size_t size)
{
    (void)user;
    return scratch_alloc(1, size);
}

static void scratch_release(void *user, void *block)
{
    (void)user;
    (void)block;
}

Loaded *loaded_new(void)
{
    static const Allocator allocator = {NULL, scratch_allocate, scratch_release};
    Loaded *loaded = scratch_alloc(1, sizeof(Loaded));
    *loaded = (Loaded){.arena = {.allocator = &allocator, .guard = &loaded->guard},
                       .diagnostics = {.arena = &loaded->arena},
                       .context = {.files = system_files(),
                                   .tree_arena = &loaded->arena,
                                   .source_arena = &loaded->arena,
                                   .diagnostics = &loaded->diagnostics,
                                   .vocabulary = {names_section, names_key}}};
    return loaded;
}

PRINTF_LIKE(2, 3) static void append(char *report, const char *format, ...)
{
    const size_t used = strlen(report);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(report + used, REPORT_SIZE - used, format, arguments);
    va_end(arguments);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree
static void describe(char *report, const Node *node)
{
    for (; node && strlen(report) < REPORT_SIZE - 1; node = node->next) {
        if (node->value) {
            append(report, "%s%s%s;", node->key, node->stacks ? "+=" : "=", node->value);
        } else {
            append(report, "%s%s{", node->is_row ? "|" : "", node->key);
            describe(report, node->first);
            append(report, "}");
        }
    }
}

static void receive(void *user, const segue_diagnostic *diagnostic)
{
    Loaded *loaded = user;
    append(loaded->problems, "%s%s@%u:%u", loaded->problems[0] ? " " : "",
           diagnostic->severity == SEGUE_SEVERITY_NOTE ? "note" : diagnostic->code, diagnostic->line,
           diagnostic->column);
    append(loaded->messages, "%s: %s\n%s\n", diagnostic->file, diagnostic->message,
           diagnostic->source_line ? diagnostic->source_line : "");
}

void gather_diagnostics(Loaded *loaded)
{
    diagnostics_deliver(&loaded->diagnostics, receive, loaded);
}

typedef struct {
    Loaded *loaded;
    const char *path;
} Job;

static void read_config(void *context)
{
    const Job *job = context;
    job->loaded->root = syntax_read(&job->loaded->context, job->path);
}

Loaded *load_with(Loaded *loaded, const char *path)
{
    if (guard_run(&loaded->guard, read_config, &(Job){loaded, path})) {
        describe(loaded->tree, loaded->root->first);
        gather_diagnostics(loaded);
    }
    return loaded;
}

Loaded *load(const char *path)
{
    return load_with(loaded_new(), path);
}

Loaded *load_text(const char *path, const char *text)
{
    write_text(path, text);
    return load(path);
}

void check_loaded(const Loaded *loaded, const Example *example)
{
    ck_assert_msg(strcmp(loaded->problems, example->problems ? example->problems : "") == 0, "got '%s':\n%.900s",
                  loaded->problems, loaded->messages);
    if (example->tree) {
        ck_assert_str_eq(loaded->tree, example->tree);
    }
    ck_assert_msg(!example->words || strstr(loaded->messages, example->words), "no '%s' in: %.900s", example->words,
                  loaded->messages);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("syntax");
    add_quantity_tests(suite);
    add_brace_tests(suite);
    add_include_tests(suite);
    add_stranger_tests(suite);
    add_file_tests(suite);
    add_other_spelling_tests(suite);
    add_settings_tests(suite);
    return suite;
}

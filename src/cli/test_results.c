/* Keeps the diagnostics of test runs, and writes them as JUnit XML. */
#include "cli/test_results.h"

#include "base/excerpt.h"
#include "base/file_writer.h"
#include "base/path.h"
#include "cli/diagnostic_output.h"

#include <inttypes.h>
#include <string.h>

static const char *copy_of(Arena *arena, const char *text)
{
    return text ? arena_text(arena, text, strlen(text)) : NULL;
}

void test_result_keep(void *result, const segue_diagnostic *diagnostic)
{
    TestResult *keeper = result;
    segue_diagnostic copy = *diagnostic;
    copy.code = copy_of(&keeper->arena, diagnostic->code);
    copy.message = copy_of(&keeper->arena, diagnostic->message);
    copy.file = copy_of(&keeper->arena, diagnostic->file);
    copy.source_line = copy_of(&keeper->arena, diagnostic->source_line);
    KeptDiagnostic *kept = ARENA_NEW(&keeper->arena, KeptDiagnostic);
    if (!kept || !copy.code || !copy.message || !copy.file) {
        print_diagnostic(NULL, diagnostic);
        return;
    }
    kept->diagnostic = copy;
    *(keeper->last_diagnostic ? &keeper->last_diagnostic->next : &keeper->diagnostics) = kept;
    keeper->last_diagnostic = kept;
}

/* Markup is escaped. Control characters cannot be in XML at all. */
static void put_text(FILE *xml, const char *text)
{
    static const char markup[] = "<>&\"";
    static const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;"};
    char harmless[EXCERPT_SIZE];
    copy_harmless(harmless, sizeof harmless, text, strlen(text));
    for (const char *letter = harmless; *letter; letter++) {
        const char *special = strchr(markup, *letter);
        if (special) {
            fputs(entities[special - markup], xml);
        } else {
            fputc(*letter, xml);
        }
    }
}

static void put_attribute(FILE *xml, const char *name, const char *text)
{
    fprintf(xml, " %s=\"", name);
    put_text(xml, text);
    fputc('"', xml);
}

static void put_totals(FILE *xml, const TestResult *results, size_t count)
{
    unsigned failures = 0;
    unsigned errors = 0;
    double seconds = 0;
    for (const TestResult *result = results; result < results + count; result++) {
        errors += !result->outcome.finished;
        failures += result->outcome.finished && !run_succeeded(result->outcome);
        seconds += result->seconds;
    }
    fprintf(xml, " tests=\"%u\" failures=\"%u\" errors=\"%u\" time=\"%.3f\">\n", (unsigned)count, failures, errors,
            seconds);
}

/* A broken reload's errors come before the expectation that failed, and are not the cause. */
static const char *headline(const TestResult *result)
{
    const char *first = NULL;
    for (const KeptDiagnostic *kept = result->diagnostics; kept; kept = kept->next) {
        if (strcmp(kept->diagnostic.code, "expectation") == 0) {
            return kept->diagnostic.message;
        }
        first = !first && kept->diagnostic.severity == SEGUE_SEVERITY_ERROR ? kept->diagnostic.message : first;
    }
    return first ? first : "the config has errors";
}

static void put_failure(FILE *xml, const TestResult *result)
{
    const char *element = result->outcome.finished ? "failure" : "error";
    fprintf(xml, "\n      <%s", element);
    put_attribute(xml, "message", headline(result));
    fputc('>', xml);
    for (const KeptDiagnostic *kept = result->diagnostics; kept; kept = kept->next) {
        const segue_diagnostic *each = &kept->diagnostic;
        put_text(xml, each->file);
        fprintf(xml, ":%u:%u: %s: ", (unsigned)each->line, (unsigned)each->column, severity_name(each->severity));
        put_text(xml, each->message);
        fputs("\n    ", xml);
        put_text(xml, each->source_line ? each->source_line : "");
        fputc('\n', xml);
    }
    fprintf(xml, "</%s>\n    ", element);
}

static void put_suite(FILE *xml, const TestResult *results, size_t count)
{
    fputs("  <testsuite", xml);
    put_attribute(xml, "name", results->path);
    put_totals(xml, results, count);
    for (const TestResult *result = results; result < results + count; result++) {
        char name[EXCERPT_SIZE];
        (void)snprintf(name, sizeof name, "%s, seed %" PRIu64, path_name(result->path), result->seed);
        fputs("    <testcase", xml);
        put_attribute(xml, "name", result->scene ? name : path_name(result->path));
        put_attribute(xml, "classname", result->path);
        put_attribute(xml, "file", result->path);
        fprintf(xml, " time=\"%.3f\">", result->seconds);
        if (!run_succeeded(result->outcome)) {
            put_failure(xml, result);
        }
        fputs("</testcase>\n", xml);
    }
    fputs("  </testsuite>\n", xml);
}

bool junit_write(const char *path, const TestResult *results, size_t count)
{
    FileWriter *file = file_writer_open(system_allocator(), path);
    if (!file) {
        return false;
    }
    FILE *xml = file_writer_stream(file);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", xml);
    put_totals(xml, results, count);
    for (size_t first = 0, next = 0; first < count; first = next) {
        while (next < count && results[next].path == results[first].path) {
            next++;
        }
        put_suite(xml, results + first, next - first);
    }
    fputs("</testsuites>\n", xml);
    return file_writer_commit(file);
}

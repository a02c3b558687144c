/* All the diagnostics of a run, in the format that was asked for. */
#include "cli/diagnostic_report.h"

#include "base/memory.h"
#include "cli/diagnostic_output.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static const char *const format_names[] = {
    [DIAGNOSTICS_TEXT] = "text",
    [DIAGNOSTICS_JSON] = "json",
    [DIAGNOSTICS_GITHUB] = "github",
    [DIAGNOSTICS_SARIF] = "sarif",
};

bool diagnostic_format_named(const char *name, DiagnosticFormat *format)
{
    for (size_t i = 0; i < COUNT_OF(format_names); i++) {
        if (strcmp(name, format_names[i]) == 0) {
            *format = (DiagnosticFormat)i;
            return true;
        }
    }
    return false;
}

static bool has_file(const segue_diagnostic *diagnostic)
{
    return diagnostic->file != NULL && diagnostic->file[0] != '\0';
}

static uint32_t end_column(const segue_diagnostic *diagnostic)
{
    return diagnostic->column + (diagnostic->length > 0 ? diagnostic->length : 1);
}

/* ---- GitHub ---- */

static void print_escaped(const char *text, const char *reserved)
{
    for (; *text != '\0'; text++) {
        (void)printf(strchr(reserved, *text) != NULL ? "%%%02X" : "%c", *text);
    }
}

static void print_annotation(const segue_diagnostic *diagnostic)
{
    bool is_note = diagnostic->severity == SEGUE_SEVERITY_NOTE;
    (void)printf("::%s ", is_note ? "notice" : severity_name(diagnostic->severity));
    if (has_file(diagnostic)) {
        (void)printf("file=");
        print_escaped(diagnostic->file, "%\r\n:,");
        (void)printf(",");
    }
    if (diagnostic->line > 0) {
        (void)printf("line=%u,", diagnostic->line);
    }
    if (diagnostic->line > 0 && diagnostic->column > 0) {
        (void)printf("col=%u,endColumn=%u,", diagnostic->column, end_column(diagnostic) - 1);
    }
    (void)printf("title=%s::", is_note || diagnostic->code == NULL ? "note" : diagnostic->code);
    print_escaped(diagnostic->message, "%\r\n");
    (void)printf("\n");
}

/* ---- JSON and SARIF ---- */

static json_t *json_uri(const char *path)
{
    static const char unreserved[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
    char *uri = malloc(strlen(path) * 3 + 1);
    if (uri == NULL) {
        return NULL;
    }
    size_t size = 0;
    for (const char *at = path; *at != '\0'; at++) {
        size += (size_t)snprintf(uri + size, 4, strchr(unreserved, *at) != NULL ? "%c" : "%%%02X", (uint8_t)*at);
    }
    json_t *string = json_sprintf("%s%s", path[0] == '/' ? "file://" : "", uri);
    free(uri);
    return string;
}

static json_t *json_number_or_null(uint32_t number)
{
    return number > 0 ? json_integer(number) : json_null();
}

static json_t *plain_entry(const segue_diagnostic *diagnostic)
{
    bool is_note = diagnostic->severity == SEGUE_SEVERITY_NOTE;
    return json_pack("{ss ss* so so? so so so so*}", "severity", severity_name(diagnostic->severity), "code",
                     is_note ? NULL : diagnostic->code, "message", json_string(diagnostic->message), "file",
                     has_file(diagnostic) ? json_string(diagnostic->file) : NULL, "line",
                     json_number_or_null(diagnostic->line), "column", json_number_or_null(diagnostic->column), "length",
                     json_number_or_null(diagnostic->length), "notes", is_note ? NULL : json_array());
}

static json_t *sarif_physical_location(const segue_diagnostic *diagnostic)
{
    if (!has_file(diagnostic)) {
        return NULL;
    }
    /* Code scanning wants a line even for what concerns a whole file. */
    json_t *region = json_pack("{sI}", "startLine", (json_int_t)(diagnostic->line > 0 ? diagnostic->line : 1));
    if (diagnostic->line > 0 && diagnostic->column > 0) {
        json_object_set_new(region, "startColumn", json_integer(diagnostic->column));
        json_object_set_new(region, "endColumn", json_integer(end_column(diagnostic)));
    }
    return json_pack("{s{so} so}", "artifactLocation", "uri", json_uri(diagnostic->file), "region", region);
}

static json_t *sarif_entry(const segue_diagnostic *diagnostic)
{
    json_t *message = json_pack("{so}", "text", json_string(diagnostic->message));
    json_t *place = sarif_physical_location(diagnostic);
    if (diagnostic->severity == SEGUE_SEVERITY_NOTE) {
        return json_pack("{so so*}", "message", message, "physicalLocation", place);
    }
    return json_pack("{ss* ss so s[o*] s[]}", "ruleId", diagnostic->code, "level", severity_name(diagnostic->severity),
                     "message", message, "locations",
                     place == NULL ? NULL : json_pack("{so}", "physicalLocation", place), "relatedLocations");
}

static json_t *sarif_log(json_t *results)
{
    json_t *rules = json_array();
    json_t *seen = json_object();
    for (size_t i = 0; i < json_array_size(results); i++) {
        const char *code = json_string_value(json_object_get(json_array_get(results, i), "ruleId"));
        if (code != NULL && json_object_get(seen, code) == NULL) {
            json_object_set_new(seen, code, json_true());
            json_array_append_new(rules, json_pack("{ss}", "id", code));
        }
    }
    json_decref(seen);
    return json_pack("{ss ss s[{s{s{ss ss so}} ss so}]}", "$schema", "https://json.schemastore.org/sarif-2.1.0.json",
                     "version", "2.1.0", "runs", "tool", "driver", "name", "segue", "version", SEGUE_VERSION, "rules",
                     rules, "columnKind", "unicodeCodePoints", "results", results);
}

static void keep(DiagnosticReport *report, const segue_diagnostic *diagnostic)
{
    bool is_sarif = report->format == DIAGNOSTICS_SARIF;
    if (report->items == NULL) {
        report->items = json_array();
    }
    json_t *list = report->items;
    if (diagnostic->severity == SEGUE_SEVERITY_NOTE) {
        json_t *last = json_array_get(list, json_array_size(list) - 1);
        if (last == NULL) {
            return;
        }
        list = json_object_get(last, is_sarif ? "relatedLocations" : "notes");
    }
    report->incomplete |=
        json_array_append_new(list, is_sarif ? sarif_entry(diagnostic) : plain_entry(diagnostic)) != 0;
}

void diagnostic_report_add(void *report, const segue_diagnostic *diagnostic)
{
    DiagnosticReport *self = report;
    if (diagnostic->code != NULL && strcmp(diagnostic->code, "too-many") == 0) {
        self->has_unlisted = true;
    } else {
        self->errors += diagnostic->severity == SEGUE_SEVERITY_ERROR;
        self->warnings += diagnostic->severity == SEGUE_SEVERITY_WARNING;
    }
    if (self->format == DIAGNOSTICS_TEXT) {
        print_diagnostic(NULL, diagnostic);
    } else if (self->format == DIAGNOSTICS_GITHUB) {
        print_annotation(diagnostic);
    } else {
        keep(self, diagnostic);
    }
}

bool diagnostic_report_finish(DiagnosticReport *report)
{
    if (report->format == DIAGNOSTICS_JSON || report->format == DIAGNOSTICS_SARIF) {
        json_t *items = report->items != NULL ? report->items : json_array();
        json_t *document = report->format == DIAGNOSTICS_SARIF
                               ? sarif_log(items)
                               : json_pack("{sI sI so}", "errors", (json_int_t)report->errors, "warnings",
                                           (json_int_t)report->warnings, "diagnostics", items);
        report->incomplete |= json_dumpf(document, stdout, JSON_INDENT(2)) != 0 && !ferror(stdout);
        putchar('\n');
        json_decref(document);
        report->items = NULL;
    }
    return !report->incomplete;
}

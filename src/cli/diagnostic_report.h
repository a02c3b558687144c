/* All the diagnostics of a run, in the format that was asked for. */
#pragma once

#include <segue.h>

typedef enum { DIAGNOSTICS_TEXT, DIAGNOSTICS_JSON, DIAGNOSTICS_GITHUB, DIAGNOSTICS_SARIF } DiagnosticFormat;

/* Ready to use once `format` is set. Text goes to standard error, and the other formats to standard output. */
typedef struct {
    DiagnosticFormat format;
    uint32_t errors, warnings;
    bool has_unlisted; /* there were too many to list, or to count here */
    struct json_t *items;
    bool incomplete;
} DiagnosticReport;

/* False if `name` is not text, json, github or sarif. */
bool diagnostic_format_named(const char *name, DiagnosticFormat *format);

/* Takes a DiagnosticReport. */
void diagnostic_report_add(void *report, const segue_diagnostic *diagnostic);

/* Writes what is left, and frees it. Returns false if memory ran out. */
bool diagnostic_report_finish(DiagnosticReport *report);

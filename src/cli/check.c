/* segue check: validates configs and their audio, with no sound device. */
#include "analysis/check.h"
#include "base/excerpt.h"
#include "base/path.h"
#include "cli/diagnostic_report.h"
#include "cli/subcommands.h"

#include <string.h>

typedef struct {
    const char *path;
    DiagnosticReport *report;
} SettingsCheck;

static void keep_if_about_settings(void *user, const segue_diagnostic *diagnostic)
{
    const SettingsCheck *check = user;
    if (diagnostic->file != NULL && strcmp(path_name(diagnostic->file), path_name(check->path)) == 0) {
        diagnostic_report_add(check->report, diagnostic);
    }
}

/* Only an engine can say what a game would make of them. A game needs no such file yet, but here one was asked for. */
static void check_settings(const Options *options, DiagnosticReport *report)
{
    if (!file_exists(options->settings)) {
        char path[EXCERPT_SIZE];
        copy_harmless(path, sizeof path, options->settings, strlen(options->settings));
        diagnostic_report_add(report, &(segue_diagnostic){.severity = SEGUE_SEVERITY_ERROR,
                                                          .code = "missing-file",
                                                          .message = "this settings file does not exist",
                                                          .file = path});
        return;
    }
    for (int i = 0; i < options->operand_count; i++) {
        segue_close(segue_open(&(segue_desc){.config = options->operands[i],
                                             .audio_folder = options->audio,
                                             .settings = options->settings,
                                             .offline = true,
                                             .user = &(SettingsCheck){options->settings, report},
                                             .on_diagnostic = keep_if_about_settings}));
    }
}

static void print_summary(const Options *options, const DiagnosticReport *report)
{
    if (report->errors + report->warnings == 0) {
        printf("No problems found%s.\n", options->no_audio ? " in the text" : "");
        return;
    }
    printf("%u error%s, %u warning%s%s%s.\n", report->errors, report->errors == 1 ? "" : "s", report->warnings,
           report->warnings == 1 ? "" : "s", report->has_unlisted ? " and more" : "",
           options->strict && report->errors == 0 ? ", which --strict fails on" : "");
}

static int run_check(const Options *options)
{
    DiagnosticReport report = {.format = DIAGNOSTICS_TEXT};
    if (options->format != NULL && !diagnostic_format_named(options->format, &report.format)) {
        return usage_error(options->subcommand, "--format takes text, json, github or sarif, not '%s'",
                           options->format);
    }
    const bool finished = check_configs(&(CheckRequest){.configs = (const char *const *)options->operands,
                                                        .config_count = (uint32_t)options->operand_count,
                                                        .audio_folder = options->audio,
                                                        .skip_audio = options->no_audio,
                                                        .receive = diagnostic_report_add,
                                                        .user = &report});
    if (options->settings != NULL) {
        check_settings(options, &report);
    }
    if (finished && report.format == DIAGNOSTICS_TEXT) {
        print_summary(options, &report);
    }
    if (!diagnostic_report_finish(&report) || !finished) {
        return fault("memory ran out before everything was checked");
    }
    return report.errors > 0 || (options->strict && report.warnings > 0) ? EXIT_FAULT : EXIT_OK;
}

const Subcommand check_subcommand = {
    .name = "check",
    .operands = "CONFIG...",
    .summary = "Finds mistakes in configs and their audio",
    .example = "segue check --strict audio/game.segue",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .accepted = OPTION(STRICT) | OPTION(FORMAT) | OPTION(NO_AUDIO) | OPTION(AUDIO) | OPTION(SETTINGS),
    .run = run_check,
};

/* Runs the checks, and sums up what they found. */
#include "findings.h"

#include <stdio.h>

static Findings last;

static void receive(void *user, const segue_diagnostic *diagnostic)
{
    Findings *findings = user;
    const bool is_note = diagnostic->severity == SEGUE_SEVERITY_NOTE;
    size_t used = strlen(findings->codes);
    snprintf(findings->codes + used, sizeof findings->codes - used, "%s%s%s:%u", used > 0 ? " " : "",
             diagnostic->severity == SEGUE_SEVERITY_ERROR ? "error " : "", is_note ? "note" : diagnostic->code,
             diagnostic->line);
    used = strlen(findings->messages);
    snprintf(findings->messages + used, sizeof findings->messages - used, "%s\n", diagnostic->message);
    findings->count += !is_note;
}

const Findings *findings_of(CheckRequest request)
{
    last = (Findings){0};
    request.receive = receive;
    request.user = &last;
    ck_assert(check_configs(&request));
    return &last;
}

const Findings *findings_in(const char *config_text)
{
    write_text("game.segue", config_text);
    return findings_of((CheckRequest){.configs = (const char *[]){"game.segue"}, .config_count = 1});
}

void assert_said(const char *words)
{
    ck_assert_msg(strstr(last.messages, words) != NULL, "'%s' is not in: %.900s", words, last.messages);
}

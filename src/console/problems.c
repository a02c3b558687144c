/* Keeps a load's errors and warnings until the next load. */
#include "console/problems.h"

#include "base/path.h"

#include <stdio.h>

Style style_of(segue_severity severity)
{
    static const Style styles[] = {[SEGUE_SEVERITY_ERROR] = STYLE_ERROR,
                                   [SEGUE_SEVERITY_WARNING] = STYLE_WARNING,
                                   [SEGUE_SEVERITY_NOTE] = STYLE_FAINT};
    return styles[severity];
}

static void forget_problems(Problems *problems)
{
    problems->errors.count = problems->warnings.count = 0;
    problems->error_count = problems->warning_count = 0;
    problems->latest = &problems->warnings;
}

/* The first ones are kept, since later ones often follow from them. */
static void add_problem(Messages *messages, const Entry *entry)
{
    if (messages->count < MOST_MESSAGES) {
        messages_add(messages, entry);
    }
}

void problems_add(Problems *problems, const segue_diagnostic *diagnostic)
{
    if (!problems->arriving) {
        forget_problems(problems);
    }
    problems->arriving = true;
    Entry entry = {.style = style_of(diagnostic->severity)};
    if (diagnostic->severity != SEGUE_SEVERITY_NOTE) {
        const bool is_error = diagnostic->severity == SEGUE_SEVERITY_ERROR;
        problems->latest = is_error ? &problems->errors : &problems->warnings;
        ++*(is_error ? &problems->error_count : &problems->warning_count);
        (void)snprintf(entry.lead, sizeof entry.lead, "%s", is_error ? "error" : "warning");
    }
    problems->unheard = problems->error_count == 0;
    const char *file = path_name(diagnostic->file ? diagnostic->file : "");
    if (diagnostic->line) {
        (void)snprintf(entry.text, sizeof entry.text, "%s:%u: %s", file, diagnostic->line, diagnostic->message);
    } else {
        (void)snprintf(entry.text, sizeof entry.text, "%s%s%s", file, file[0] ? ": " : "", diagnostic->message);
    }
    add_problem(problems->latest, &entry);
}

void problems_take_reload(Problems *problems)
{
    if (!problems->unheard) {
        forget_problems(problems);
    }
    problems->unheard = false;
}

/* A diagnostic as text, with its source line and a caret. */
#pragma once

#include <segue.h>

#include <stdio.h>

/* As text on standard error, with the source line and a caret. It fits segue_desc.on_diagnostic. */
void print_diagnostic(void *unused, const segue_diagnostic *diagnostic);
void write_diagnostic_text(FILE *stream, const segue_diagnostic *diagnostic, bool colour);

const char *severity_name(segue_severity severity);

/* Stands in for the readers that need libconfig and libcsv, in a build without LGPL libraries. */
#include "syntax/readers.h"

static void report_left_out(const Document *document, Block *block, const char *library, const char *instead)
{
    diagnose_error(document->diagnostics, (Place){.source = document->source}, "not-built-in",
                   "this file needs %s, which this build leaves out; write it %s, or build with -Dlgpl=true", library,
                   instead);
    block->node->damaged = true;
}

void libconfig_read(Document *document, Block *block)
{
    report_left_out(document, block, "libconfig", "with braces in a .segue file");
}

void spreadsheet_read(Document *document, Block *block)
{
    report_left_out(document, block, "libcsv", "as a \"|\" table");
}

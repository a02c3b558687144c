/* Reads an included file that may be anyone's, quoting none of it until it has proved to be a config. */
#include "syntax/stranger.h"

#include "base/path.h"
#include "syntax/confine.h"

/* What reading it brought up, on its way to the real diagnostics. */
typedef struct {
    Document *document;
    Place named_at;
    bool refused;
} Verdict;

bool is_stranger(Arena *arena, const char *path)
{
    const char *real = path_resolve(arena, path);
    return !path_ends_with(path, ".segue") || (real && !path_ends_with(real, ".segue"));
}

static void refuse(Verdict *verdict, const char *cause)
{
    const Document *document = verdict->document;
    const char *path = document->source->path;
    verdict->refused = true;
    diagnose_error(document->diagnostics, verdict->named_at, "not-a-config",
                   "\"%s\" is not read as a config, since %s; %s", path, cause,
                   path_ends_with(path, ".csv")
                       ? "read a spreadsheet with \"Table =\""
                       : "if it is one, check it by itself, or give it a name that ends in .segue");
}

/* Warnings, and errors with these two codes, hold none of the text. */
static void pass_on(void *user, const segue_diagnostic *diagnostic)
{
    Verdict *verdict = user;
    const Document *document = verdict->document;
    const Place place = {.source = document->source, .line = diagnostic->line};
    if (verdict->refused || diagnostic->severity == SEGUE_SEVERITY_NOTE) {
        return;
    }
    if (diagnostic->severity == SEGUE_SEVERITY_WARNING) {
        diagnose_warning(document->diagnostics, place, diagnostic->code, "%s", diagnostic->message);
    } else if (strcmp(diagnostic->code, "limit") == 0 || strcmp(diagnostic->code, "not-built-in") == 0) {
        diagnose_error(document->diagnostics, place, diagnostic->code, "%s", diagnostic->message);
        verdict->refused = true;
    } else {
        refuse(verdict,
               arena_format(document->scratch, "its line %u has a mistake (%s)", place.line, diagnostic->code));
    }
}

/* A config has sections and Segue's keys at its top level, and no other keys directly in a section. Null if that holds.
 */
static const Node *find_foreign(const Vocabulary *vocabulary, const Node *first)
{
    bool has_section = false;
    for (const Node *node = first; node; node = node->next) {
        if (!(node->value ? vocabulary->is_key : vocabulary->is_section)(node->key)) {
            return node;
        }
        has_section |= !node->value;
        for (const Node *member = node->first; member; member = member->next) {
            if (member->value && !vocabulary->is_key(member->key)) {
                return member;
            }
        }
    }
    return has_section ? NULL : first;
}

bool stranger_read(Document *document, DocumentReader *read, Block *block, Place named_at)
{
    const Block before = *block;
    Diagnostics *diagnostics = document->diagnostics;
    Diagnostics withheld = {.arena = document->scratch};
    document->diagnostics = &withheld;
    read(document, block);
    document->diagnostics = diagnostics;

    Verdict verdict = {document, named_at, false};
    const Node *foreign =
        withheld.errors > 0 ? NULL : find_foreign(&document->reading->context->vocabulary, *before.tail);
    if (foreign) {
        refuse(&verdict, arena_format(document->scratch, "its line %u is not a section or a part of one",
                                      foreign->key_place.line));
    }
    diagnostics_deliver(&withheld, pass_on, &verdict);
    if (verdict.refused) {
        *block = before;
        *block->tail = NULL;
        document->directive_count = 0;
        return false;
    }
    document_show(document);
    return true;
}

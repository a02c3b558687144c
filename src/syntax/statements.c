/* The brace syntax, cut into statements. */
#include "syntax/statements.h"

#include "syntax/quotes.h"

#define TAB_WIDTH 4U

typedef struct {
    Document *document;
    Span line;
    uint32_t number, indent;
    bool starts_line;
    const char *skip_until; /* lines are passed over up to one that holds this */
    Statement **tail;
} Scanner;

static Statement *add_statement(Scanner *scanner, StatementKind kind, Span text)
{
    Statement *statement = ARENA_NEW(scanner->document->scratch, Statement);
    *statement = (Statement){.kind = kind,
                             .line = scanner->number,
                             .indent = scanner->indent,
                             .starts_line = scanner->starts_line,
                             .text = text};
    scanner->starts_line = false;
    *scanner->tail = statement;
    scanner->tail = &statement->next;
    document_count_token(scanner->document, document_place(scanner->document, scanner->number, text));
    return statement;
}

static void report(const Scanner *scanner, Span text, const char *code, const char *message)
{
    diagnose_error(scanner->document->diagnostics, document_place(scanner->document, scanner->number, text), code, "%s",
                   message);
}

/* `at` is not the first character of its line. */
static bool starts_comment(const char *at)
{
    return *at == '#' && is_blank(at[-1]) && !ascii_is_digit(at[1]);
}

/* Finds the first of `stops` outside quotes, a comment, or the end of the line. A lone quote at the start of a word is
 * reported; elsewhere, as in 12" vinyl, it is only a character. */
static const char *scan_to(const Scanner *scanner, const char *at, const char *stops, bool *damaged)
{
    const char *start = at;
    for (const char *end = scanner->line.end; at < end;) {
        if (is_word_byte(*at)) {
            at++;
            continue;
        }
        if (is_one_of(*at, stops) || (at > scanner->line.start && starts_comment(at))) {
            break;
        }
        const char *next = *at == '"' ? skip_quoted(at, end) : at + 1;
        if (*at == '"' && next == at + 1 && (at == start || is_one_of(at[-1], " \t,(["))) {
            report(scanner, (Span){at, next}, "unclosed-quote",
                   "this quote is never closed; add a \" on the same line");
            *damaged = true;
        }
        at = next;
    }
    *damaged |= !document_check_bytes(scanner->document, scanner->number, (Span){start, at});
    return at;
}

static const char *scan_entry_or_name(Scanner *scanner, const char *start)
{
    bool damaged = false;
    const char *at = scan_to(scanner, start, "=;{}", &damaged);
    Statement *statement = add_statement(scanner, STATEMENT_NAME, span_trim((Span){start, at}));
    if (at < scanner->line.end && *at == '=') {
        statement->kind = STATEMENT_ENTRY;
        statement->stacks = span_ends(statement->text, '+') && statement->text.end == at;
        statement->text = span_trim((Span){start, at - statement->stacks});
        const char *value = at + 1;
        at = scan_to(scanner, value, ";{}", &damaged);
        statement->value = span_trim((Span){value, at});
    }
    if (damaged) {
        statement->kind = STATEMENT_BAD;
    }
    return at;
}

static bool ends_row(const Scanner *scanner, const char *at)
{
    at = skip_blanks(at, scanner->line.end);
    return at == scanner->line.end || *at == '}' || starts_comment(at);
}

static const char *scan_row(Scanner *scanner, const char *start)
{
    Document *document = scanner->document;
    Row *row = ARENA_NEW(document->scratch, Row);
    const char *at = start;
    while (at < scanner->line.end && *at == '|' && !ends_row(scanner, ++at)) {
        const char *cell = at;
        at = scan_to(scanner, cell, "|", &row->damaged);
        const Span text = span_trim((Span){cell, at});
        row_add_cell(document, row, (Cell){text, document_place(document, scanner->number, text)});
    }
    const Span text = span_trim((Span){start, at});
    row->number = scanner->number;
    row->place = document_place(document, scanner->number, text);
    add_statement(scanner, STATEMENT_ROW, text)->row = row;
    return at;
}

static const char *skip(Scanner *scanner, const char *at)
{
    const char *found = span_search((Span){at, scanner->line.end}, scanner->skip_until);
    if (!found) {
        return scanner->line.end;
    }
    const bool whole_line = scanner->skip_until[0] == '>';
    const char *after = found + strlen(scanner->skip_until);
    scanner->skip_until = NULL;
    return whole_line ? scanner->line.end : after;
}

/* Marks from other languages and tools get one error, and what they cover is passed over. Null if there is none. */
static const char *scan_foreign(Scanner *scanner, const char *at)
{
    const Span rest = {at, scanner->line.end};
    if (span_starts(rest, "//") || span_starts(rest, "/*")) {
        report(scanner, (Span){at, at + 2}, "comment-style", "a comment starts with \"#\", on each of its lines");
        scanner->skip_until = at[1] == '*' ? "*/" : NULL;
        return at[1] == '*' ? at + 2 : rest.end;
    }
    if (span_starts(rest, "<<<<<<<")) {
        report(scanner, rest, "merge-conflict",
               "this is an unresolved merge conflict; keep one side, and delete the marks");
        add_statement(scanner, STATEMENT_BAD, rest);
        scanner->skip_until = ">>>>>>>";
        return rest.end;
    }
    return NULL;
}

static const char *scan_statement(Scanner *scanner, const char *at)
{
    switch (*at) {
    case ';':
        return at + 1;
    case '{':
    case '}':
        add_statement(scanner, *at == '{' ? STATEMENT_OPEN : STATEMENT_CLOSE, (Span){at, at + 1});
        return at + 1;
    case '|':
        return scan_row(scanner, at);
    case '#':
        return scanner->starts_line || !ascii_is_digit(at[1]) ? scanner->line.end : scan_entry_or_name(scanner, at);
    default: {
        const char *after = scan_foreign(scanner, at);
        return after ? after : scan_entry_or_name(scanner, at);
    }
    }
}

static void scan_line(Scanner *scanner)
{
    const char *at = scanner->line.start;
    const char *end = scanner->line.end;
    scanner->starts_line = true;
    for (scanner->indent = 0; at < end && is_blank(*at); at++) {
        scanner->indent += *at == '\t' ? TAB_WIDTH - scanner->indent % TAB_WIDTH : 1;
    }
    while (at < end && !document_given_up(scanner->document)) {
        at = skip_blanks(scanner->skip_until ? skip(scanner, at) : scan_statement(scanner, at), end);
    }
}

Statement *statements_read(Document *document)
{
    Statement *first = NULL;
    Scanner scanner = {.document = document, .tail = &first};
    for (Span rest = document->text; !span_is_empty(rest) && !document_given_up(document);) {
        scanner.line = (Span){rest.start, span_find(rest, '\n')};
        scanner.number++;
        scan_line(&scanner);
        rest.start = scanner.line.end + (scanner.line.end < rest.end);
    }
    scanner.indent = 0;
    add_statement(&scanner, STATEMENT_END, (Span){document->text.end, document->text.end});
    return first;
}

/* Statements to a tree. When the braces do not add up, the indentation says which one is at fault. */
#include "syntax/bounds.h"
#include "syntax/readers.h"
#include "syntax/statements.h"

typedef struct {
    Block block;
    Node *outer;            /* the same as the block's node, but for Key[x] */
    const Statement *head;  /* its name */
    const Statement *brace; /* null if it was missing */
    bool indents;           /* its members stand further in than its name, or on the same line */
} Level;

typedef struct {
    Document *document;
    Level levels[MAX_BLOCK_DEPTH + 2];
    Level *top;
    uint32_t unclosed, unopened; /* braces without partners that are still to be accounted for */
    Table table;
    const Statement *previous;
    bool too_deep;
} Parser;

static Place place_of(const Parser *parser, const Statement *statement)
{
    return document_place(parser->document, statement->line, statement->text);
}

static void pair_braces(Parser *parser, Statement *first)
{
    Statement *open[MAX_BLOCK_DEPTH];
    for (Statement *statement = first; statement; statement = statement->next) {
        if (statement->kind == STATEMENT_OPEN) {
            if (parser->unclosed < MAX_BLOCK_DEPTH) {
                open[parser->unclosed] = statement;
            }
            parser->unclosed++;
        } else if (statement->kind == STATEMENT_CLOSE && parser->unclosed == 0) {
            parser->unopened++;
        } else if (statement->kind == STATEMENT_CLOSE && --parser->unclosed < MAX_BLOCK_DEPTH) {
            open[parser->unclosed]->partner = statement;
        }
    }
}

static void mark_damaged(Parser *parser)
{
    parser->top->block.node->damaged = true;
}

/* A block with no usable key is still read, for the errors in it, but is not part of the tree. */
static void open_block(Parser *parser, const Statement *head, const Statement *brace, bool named)
{
    Level *around = parser->top;
    const Place place = place_of(parser, head);
    if (!document_check_depth(parser->document, around->block.depth + 1, place)) {
        parser->too_deep = true;
        return;
    }
    Key key = {.name = "", .place = place};
    named = named && key_read(parser->document, head->text, place, &key);
    Node *inner = NULL;
    Node *outer = key_nodes(parser->document, &key, &inner);
    if (named) {
        block_add(&around->block, outer);
    } else {
        mark_damaged(parser);
    }
    *++parser->top = (Level){block_inside(&around->block, inner), outer, head, brace, false};
}

static void close_block(Parser *parser, uint32_t line)
{
    parser->top->outer->last_line = parser->top->block.node->last_line = line;
    parser->top--;
}

static void close_unclosed(Parser *parser)
{
    const Level *level = parser->top;
    if (level->brace) {
        const Span name = level->head->text;
        diagnose_error(parser->document->diagnostics, place_of(parser, level->brace), "unclosed-brace",
                       "the \"{\" of \"%.*s\" is never closed; add a \"}\" after line %u", quoted_length(name),
                       name.start, parser->previous->line);
        parser->unclosed -= parser->unclosed > 0;
    }
    mark_damaged(parser);
    close_block(parser, parser->previous->line);
}

static bool looks_closed(const Level *level)
{
    const Statement *partner = level->brace ? level->brace->partner : NULL;
    return partner && (partner->line == level->brace->line || partner->indent == level->head->indent);
}

static bool has_left_block(const Parser *parser, const Statement *statement)
{
    const Level *level = parser->top;
    if (parser->unclosed == 0 || level == parser->levels || !statement->starts_line || looks_closed(level)) {
        return false;
    }
    if (statement->kind == STATEMENT_CLOSE) {
        return statement->indent < level->head->indent;
    }
    return statement->indent + !level->indents <= level->head->indent;
}

static void follow_indentation(Parser *parser, const Statement *statement)
{
    while (has_left_block(parser, statement)) {
        close_unclosed(parser);
    }
    Level *level = parser->top;
    if (level->head) {
        level->indents |= !statement->starts_line || statement->indent > level->head->indent;
    }
}

static bool is_stray(const Parser *parser, const Statement *close)
{
    const Statement *head = parser->top->head;
    const Statement *next = close->next;
    if (!head) {
        return true;
    }
    return parser->unopened > 0 && head->line != close->line && next->starts_line && parser->top->indents &&
           next->indent + (next->kind == STATEMENT_CLOSE) > head->indent;
}

static void read_close(Parser *parser, const Statement *close)
{
    if (!is_stray(parser, close)) {
        close_block(parser, close->line);
        return;
    }
    diagnose_error(parser->document->diagnostics, place_of(parser, close), "stray-brace",
                   "this \"}\" closes nothing; delete it, or add the \"{\" that is missing above");
    parser->unopened -= parser->unopened > 0;
    mark_damaged(parser);
}

/* Where "Volume: 70%" or "Volume 70%" most likely wants its '=', or null. */
static const char *likely_split(Span text)
{
    const char *colon = span_find(text, ':');
    if (colon != text.end) {
        return colon;
    }
    const char *last_blank = NULL;
    for (const char *at = text.start; at < text.end; at++) {
        if (is_blank(*at) && !is_blank(at[1])) {
            last_blank = at;
            if (!ascii_is_letter(at[1])) {
                break;
            }
        }
    }
    return last_blank;
}

static void report_lone_words(const Parser *parser, const Statement *statement)
{
    Diagnostics *diagnostics = parser->document->diagnostics;
    const Place place = place_of(parser, statement);
    const Span text = statement->text;
    const Statement *previous = parser->previous;
    const char *split = likely_split(text);
    if (previous && previous->kind == STATEMENT_NAME && span_ends(previous->text, ',')) {
        return;
    }
    if (previous && previous->kind == STATEMENT_ENTRY && statement->starts_line &&
        (span_ends(previous->value, ',') || span_is_empty(previous->value))) {
        diagnose_error(diagnostics, place, "missing-equals", "a value ends with its line; join this to the line above");
    } else if (previous && previous->kind == STATEMENT_ENTRY && !statement->starts_line) {
        diagnose_error(diagnostics, place, "missing-equals",
                       "\"%.*s\" has no \"=\"; a \";\" ends a value, so put quotes round one that holds it",
                       quoted_length(text), text.start);
    } else if (span_has(text, '|')) {
        diagnose_error(diagnostics, place, "missing-equals", "each row of a table starts with \"|\"; add one");
    } else if (split && split > text.start && split + 1 < text.end) {
        const Span key = span_trim((Span){text.start, split});
        const Span value = span_trim((Span){split + 1, text.end});
        diagnose_error(diagnostics, place, "missing-equals", "an \"=\" is missing; did you mean \"%.*s = %.*s\"?",
                       quoted_length(key), key.start, quoted_length(value), value.start);
    } else {
        diagnose_error(diagnostics, place, "missing-equals", "\"%.*s\" needs \"= value\" or \"{ ... }\" after it",
                       quoted_length(text), text.start);
    }
}

static void read_lone_words(Parser *parser, const Statement *statement)
{
    const Statement *next = statement->next;
    mark_damaged(parser);
    if (parser->unopened == 0 || !next->starts_line || next->indent <= statement->indent) {
        report_lone_words(parser, statement);
        return;
    }
    diagnose_error(parser->document->diagnostics, place_of(parser, statement), "missing-brace",
                   "a \"{\" is missing after \"%.*s\"", quoted_length(statement->text), statement->text.start);
    parser->unopened--;
    open_block(parser, statement, NULL, true);
}

static void read_entry(Parser *parser, const Statement *statement)
{
    Document *document = parser->document;
    Key key;
    if (!key_read(document, statement->text, place_of(parser, statement), &key)) {
        mark_damaged(parser);
        return;
    }
    key.stacks = statement->stacks;
    Node *entry = NULL;
    Node *outer = key_nodes(document, &key, &entry);
    entry->value = arena_text(document->arena, statement->value.start, span_length(statement->value));
    entry->value_place = document_place(document, statement->line, statement->value);
    if (key.quoted || key.index) {
        block_add(&parser->top->block, outer);
    } else {
        block_add_entry(document, &parser->top->block, entry);
    }
}

static void read_row(Parser *parser, const Row *row)
{
    const Row *headings = parser->table.headings;
    Node **tail = parser->top->block.tail;
    table_add_row(parser->document, &parser->table, row, &parser->top->block);
    if (headings && row->count < headings->count && tail != parser->top->block.tail) {
        diagnose_warning(
            parser->document->diagnostics, row->place, "short-row",
            "this row has %u of the table's %u cells, so the last are empty; if a \"|\" is missing, add it", row->count,
            headings->count);
    }
}

/* `head` is whatever stands before the brace: a name, "name =", or the brace itself if there is nothing. */
static void read_open(Parser *parser, const Statement *head, const Statement *brace)
{
    const bool named = head->kind == STATEMENT_NAME || (head->kind == STATEMENT_ENTRY && span_is_empty(head->value));
    if (head == brace) {
        diagnose_error(parser->document->diagnostics, place_of(parser, brace), "unnamed-block",
                       "this \"{\" needs a name before it");
    } else if (!named && head->kind == STATEMENT_ENTRY) {
        diagnose_error(
            parser->document->diagnostics, place_of(parser, brace), "unnamed-block",
            "this \"{\" follows a value; give the block a name, or put quotes round a value that holds a brace");
    }
    open_block(parser, head, brace, named);
}

/* Returns the last statement that it used. */
static const Statement *read_statement(Parser *parser, const Statement *statement)
{
    const StatementKind kind = statement->kind;
    if (kind == STATEMENT_ROW) {
        read_row(parser, statement->row);
        return statement;
    }
    parser->table = (Table){0};
    if (kind == STATEMENT_CLOSE) {
        read_close(parser, statement);
    } else if (kind == STATEMENT_OPEN) {
        read_open(parser, statement, statement);
    } else if (statement->next->kind == STATEMENT_OPEN) {
        read_open(parser, statement, statement->next);
        return statement->next;
    } else if (kind == STATEMENT_ENTRY) {
        read_entry(parser, statement);
    } else if (kind == STATEMENT_NAME) {
        read_lone_words(parser, statement);
    } else {
        mark_damaged(parser);
    }
    return statement;
}

void braces_read(Document *document, Block *block)
{
    Parser parser = {.document = document};
    parser.top = parser.levels;
    parser.top->block = *block;
    Statement *first = statements_read(document);
    pair_braces(&parser, first);
    const Statement *statement = first;
    for (; statement->kind != STATEMENT_END && !parser.too_deep && !document_given_up(document);
         statement = parser.previous->next) {
        follow_indentation(&parser, statement);
        parser.previous = read_statement(&parser, statement);
    }
    if (parser.too_deep || document_given_up(document)) {
        mark_damaged(&parser);
        parser.top = parser.levels;
    }
    while (parser.top > parser.levels) {
        close_unclosed(&parser);
    }
    *block = parser.top->block;
}

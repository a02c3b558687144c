/* Rows of cells to blocks, for '|' tables and spreadsheets alike. */
#include "syntax/table.h"

#include "syntax/bounds.h"
#include "syntax/quotes.h"

#define LETTER_COUNT 26U

typedef enum { COLUMN_BLANK, COLUMN_BAD, COLUMN_NAME, COLUMN_KEY } ColumnKind;

typedef struct Column {
    ColumnKind kind;
    Key key;
    NameId name, index;
} Column;

/* Empty cells past the limit are dropped, since spreadsheets export thousands. One that is not empty is kept, for
 * table_add_row to refuse. */
void row_add_cell(Document *document, Row *row, Cell cell)
{
    if (row->count < MAX_TABLE_COLUMNS + !span_is_empty(cell.text)) {
        document_count_token(document, cell.place);
        row->cells = arena_grow(document->scratch, row->cells, row->count, sizeof(Cell));
        row->cells[row->count++] = cell;
    }
}

const char *column_letters(Arena *arena, uint32_t column)
{
    const int last = 'A' + (int)(column % LETTER_COUNT);
    if (column < LETTER_COUNT) {
        return arena_format(arena, "%c", last);
    }
    return arena_format(arena, "%c%c", 'A' + (int)(column / LETTER_COUNT - 1), last);
}

/* A blank row, or a rule such as |---|:--:|. */
static bool says_nothing(const Row *row)
{
    for (uint32_t i = 0; i < row->count; i++) {
        for (const char *at = row->cells[i].text.start; at < row->cells[i].text.end; at++) {
            if (!is_one_of(*at, "-:+ ")) {
                return false;
            }
        }
    }
    return true;
}

static bool repeats_headings(const Table *table, const Row *row)
{
    for (uint32_t i = 0; i < row->count && row->count == table->headings->count; i++) {
        const Span cell = row->cells[i].text;
        const Span heading = table->headings->cells[i].text;
        if (span_length(cell) != span_length(heading) || memcmp(cell.start, heading.start, span_length(cell)) != 0) {
            return false;
        }
    }
    return row->count == table->headings->count && row->count > 1;
}

static Column read_heading(const Document *document, const Cell *cell)
{
    Column column = {.kind = COLUMN_BLANK};
    Span text = cell->text;
    if (span_is_empty(text)) {
        return column;
    }
    const bool stacks = span_ends(text, '=') && span_ends((Span){text.start, text.end - 1}, '+');
    if (stacks) {
        text = span_trim((Span){text.start, text.end - 2});
    }
    if (!key_read(document, text, cell->place, &column.key)) {
        return (Column){.kind = COLUMN_BAD};
    }
    column.key.stacks = stacks;
    column.name = name_id(column.key.name);
    column.index = column.key.index ? name_id(column.key.index) : 0;
    const bool names = column.name == name_id("name") && !column.key.quoted && !column.key.index;
    column.kind = names ? COLUMN_NAME : COLUMN_KEY;
    return column;
}

static void refuse_repeat(const Document *document, Column *columns, uint32_t last)
{
    Column *column = &columns[last];
    for (uint32_t i = 0; i < last && column->kind >= COLUMN_NAME && !column->key.stacks; i++) {
        if (columns[i].kind == column->kind && columns[i].name == column->name && columns[i].index == column->index &&
            !columns[i].key.stacks) {
            diagnose_error(document->diagnostics, column->key.place, "table-heading",
                           "the table has two columns headed \"%s\"; remove or rename one", column->key.name);
            diagnose_note(document->diagnostics, columns[i].key.place, "the first is here");
            column->kind = COLUMN_BAD;
        }
    }
}

static void read_headings(const Document *document, Table *table, const Row *row)
{
    table->headings = row;
    table->damaged = row->damaged;
    table->columns = ARENA_ARRAY(document->scratch, Column, row->count);
    for (uint32_t i = 0; i < row->count && !row->damaged; i++) {
        table->columns[i] = read_heading(document, &row->cells[i]);
        refuse_repeat(document, table->columns, i);
    }
}

static void add_cell(Document *document, const Column *column, const Cell *cell, Block *row)
{
    Node *entry = NULL;
    Node *outer = key_nodes(document, &column->key, &entry);
    entry->value = arena_text(document->arena, cell->text.start, span_length(cell->text));
    outer->value_place = entry->value_place = cell->place;
    outer->last_line = entry->last_line = cell->place.line;
    outer->is_row = entry->is_row = true;
    block_add(row, outer);
}

/* A cell with no heading means that the row's cells have slipped, so none of them can be trusted. */
static bool check_headed(const Document *document, const Table *table, const Row *row)
{
    for (uint32_t i = 0; i < row->count; i++) {
        const bool headed = i < table->headings->count && table->columns[i].kind != COLUMN_BLANK;
        if (!headed && !span_is_empty(row->cells[i].text)) {
            diagnose_error(document->diagnostics, row->cells[i].place, "table-row",
                           "row %u has a cell in column %s, which has no heading; add one, or put quotes round a value "
                           "that holds the separator",
                           row->number, column_letters(document->arena, i));
            diagnose_note(document->diagnostics, table->headings->place, "the headings are here");
            return false;
        }
    }
    return true;
}

static const char *name_of(const Document *document, const Table *table, const Row *row)
{
    for (uint32_t i = 0; i < row->count && i < table->headings->count; i++) {
        if (table->columns[i].kind == COLUMN_NAME) {
            return unquote(document->arena, row->cells[i].text);
        }
    }
    return "";
}

static void add_block(Document *document, const Table *table, const Row *row, Block *block)
{
    Node *node = document_node(document, name_of(document, table, row), row->place);
    Block inside = block_inside(block, node);
    node->is_row = true;
    for (uint32_t i = 0; i < row->count; i++) {
        const Cell *cell = &row->cells[i];
        if (span_is_empty(cell->text)) {
            continue;
        }
        if (table->columns[i].kind == COLUMN_KEY) {
            add_cell(document, &table->columns[i], cell, &inside);
        }
        node->damaged |= table->columns[i].kind == COLUMN_BAD;
    }
    block_add(block, node);
}

void table_add_row(Document *document, Table *table, const Row *row, Block *block)
{
    if (!table->damaged && row->count > MAX_TABLE_COLUMNS) {
        diagnose_error(document->diagnostics, row->place, "limit", "a table may have at most %u columns",
                       MAX_TABLE_COLUMNS);
        table->damaged = true;
    }
    if (table->damaged || says_nothing(row)) {
        block->node->damaged |= table->damaged;
    } else if (!table->headings) {
        read_headings(document, table, row);
    } else if (row->damaged || !check_headed(document, table, row)) {
        block->node->damaged = true;
    } else if (!repeats_headings(table, row)) {
        add_block(document, table, row, block);
    }
}

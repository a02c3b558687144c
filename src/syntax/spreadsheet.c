/* A spreadsheet's export to table rows, through libcsv. */
#include "syntax/bounds.h"
#include "syntax/readers.h"
#include "syntax/table.h"
#include "syntax/text.h"

#include <csv.h>

/* How far down the headings may stand, below titles and blank rows. */
#define MOST_TITLE_ROWS 50U
#define SEPARATORS      ",;\t|"

/* Gives one row at a time. libcsv reports no positions, so it is fed a byte at a time. */
typedef struct {
    Document *document;
    struct csv_parser parser;
    const char *at, *cell_start;
    uint32_t line, cell_line, row_count;
    Row *row;
    bool row_ended, failed;
} Sheet;

static int is_padding(unsigned char byte)
{
    return byte == ' ';
}

static Cell make_cell(const Sheet *sheet, const char *bytes, size_t size)
{
    Document *document = sheet->document;
    char *text = arena_text(document->scratch, bytes, size);
    size = text_straighten_quotes(text, size);
    for (char *line_break = strchr(text, '\n'); line_break; line_break = strchr(line_break, '\n')) {
        *line_break = ' ';
    }
    Span written = span_trim((Span){sheet->cell_start, sheet->at});
    if (span_length(written) > 2 && *written.start == '"' && span_ends(written, '"')) {
        written = span_trim((Span){written.start + 1, written.end - 1});
    }
    return (Cell){span_trim((Span){text, text + size}), document_place(document, sheet->cell_line, written)};
}

static void end_cell(void *bytes, size_t size, void *context)
{
    Sheet *sheet = context;
    if (sheet->row->count < MAX_TABLE_COLUMNS + (size > 0)) {
        row_add_cell(sheet->document, sheet->row, make_cell(sheet, bytes, size));
    }
    sheet->cell_start = sheet->at + 1;
    sheet->cell_line = sheet->line;
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    ((Sheet *)context)->row_ended = true;
}

/* The buffer holds any cell, so libcsv never allocates, and there is nothing to free. */
static void sheet_open(Sheet *sheet, Document *document, char separator, unsigned char *buffer)
{
    *sheet = (Sheet){.document = document, .at = document->text.start, .line = 1};
    csv_init(&sheet->parser, CSV_REPALL_NL);
    csv_set_delim(&sheet->parser, (unsigned char)separator);
    csv_set_space_func(&sheet->parser, is_padding);
    sheet->parser.entry_buf = buffer;
    sheet->parser.entry_size = span_length(document->text) + 2;
}

/* A quote within a cell that does not start with one is only a character, as in: biome is "deep snow". */
static bool feed_byte(Sheet *sheet)
{
    csv_set_opts(&sheet->parser, CSV_REPALL_NL | CSV_STRICT_FINI | (sheet->parser.quoted ? CSV_STRICT : 0));
    return csv_parse(&sheet->parser, sheet->at, 1, end_cell, end_row, sheet) == 1;
}

/* Null at the end, or if the quotes are wrong. */
static Row *next_row(Sheet *sheet)
{
    Document *document = sheet->document;
    const char *start = sheet->at;
    if (start == document->text.end || sheet->failed || document_given_up(document)) {
        return NULL;
    }
    Row *row = sheet->row = ARENA_NEW(document->scratch, Row);
    const uint32_t line = sheet->cell_line = sheet->line;
    row->number = ++sheet->row_count;
    sheet->cell_start = start;
    for (sheet->row_ended = false; !sheet->row_ended && !sheet->failed && sheet->at < document->text.end; sheet->at++) {
        sheet->failed = !feed_byte(sheet);
        sheet->line += *sheet->at == '\n';
    }
    if (!sheet->row_ended && !sheet->failed) {
        sheet->failed = csv_fini(&sheet->parser, end_cell, end_row, sheet) != 0;
    }
    row->place = document_place(document, line, (Span){start, span_find((Span){start, sheet->at}, '\n')});
    document_count_token(document, row->place);
    return sheet->failed ? NULL : row;
}

static bool is_comment(const Row *row)
{
    return row->count > 0 && span_starts(row->cells[0].text, "#") && !ascii_is_digit(row->cells[0].text.start[1]);
}

/* A row as headings. Any file may be named as a table, so none of it is quoted unless they are Segue's. */
typedef struct {
    char separator;
    uint32_t row, filled;   /* how many of its cells are */
    uint32_t keys;          /* those that are Segue's, and say more than that the file holds names and values */
    uint32_t first_strange; /* the first column that is not, from 1; or 0 */
    bool has_sound;
} Headings;

static Headings as_headings(const Document *document, const Row *row, char separator)
{
    Headings headings = {.separator = separator, .row = row->number};
    for (uint32_t i = 0; i < row->count && !is_comment(row); i++) {
        Span text = row->cells[i].text;
        if (span_is_empty(text)) {
            continue;
        }
        text.end = span_find(text, '[');
        text.end = span_find(text, '+');
        const char *key = arena_text(document->scratch, text.start, (size_t)quoted_length(text));
        const NameId id = name_id(key);
        headings.filled++;
        headings.has_sound |= id == name_id("Sound");
        if (id == name_id("Name") || id == name_id("Value") || id == name_id("Notes")) {
            continue;
        }
        if (document->reading->context->vocabulary.is_key(key)) {
            headings.keys++;
        } else if (headings.first_strange == 0) {
            headings.first_strange = i + 1;
        }
    }
    return headings;
}

/* A route's other columns are named after the game's parameters. */
static bool are_segues(Headings headings)
{
    return headings.has_sound || (headings.keys > 0 && headings.first_strange == 0);
}

/* A row with one cell is a title, unless there is none with more. */
static Headings headings_with(Document *document, char separator, unsigned char *buffer)
{
    Headings found = {0};
    Sheet sheet;
    sheet_open(&sheet, document, separator, buffer);
    for (const Row *row; found.filled < 2 && sheet.row_count <= MOST_TITLE_ROWS && (row = next_row(&sheet));) {
        const Headings headings = as_headings(document, row, separator);
        found = headings.filled > found.filled ? headings : found;
    }
    return found;
}

static bool are_likelier(Headings one, Headings other)
{
    if ((one.filled > 1) != (other.filled > 1)) {
        return one.filled > 1;
    }
    return are_segues(one) != are_segues(other) ? are_segues(one) : one.keys > other.keys;
}

static Headings find_headings(Document *document, unsigned char *buffer)
{
    const char *separators = SEPARATORS;
    const char *declared = document->text.start + (*document->text.start == '"');
    if (span_starts((Span){declared, document->text.end}, "sep=")) {
        declared += strlen("sep=");
        separators = is_one_of(*declared, "\n\"") ? separators : arena_format(document->scratch, "%c", *declared);
    }
    Headings best = {0};
    for (; *separators; separators++) {
        const Headings headings = headings_with(document, *separators, buffer);
        best = are_likelier(headings, best) ? headings : best;
    }
    return best;
}

static void report_headings(const Document *document, Headings headings)
{
    const Place whole_file = {.source = document->source};
    if (headings.keys == 0) {
        diagnose_error(document->diagnostics, whole_file, "table-heading",
                       "this table has no row of headings; its first row of several cells must name keys, such as "
                       "Sound, Files or Volume");
        return;
    }
    diagnose_error(document->diagnostics, whole_file, "table-heading",
                   "the heading in row %u, column %s is not a key; check its spelling, or head the column Notes if it "
                   "is for people (a route's table may have others, but needs a Sound column)",
                   headings.row, column_letters(document->scratch, headings.first_strange - 1));
}

static void check_cells(const Document *document, Row *row)
{
    for (uint32_t i = 0; i < row->count && !row->damaged; i++) {
        const Place place = row->cells[i].place;
        const char *written = document->text.start + place.offset;
        row->damaged = !document_check_bytes(document, place.line, (Span){written, written + place.length});
    }
}

static void report_quotes(const Sheet *sheet)
{
    const Document *document = sheet->document;
    const char *quote = skip_blanks(sheet->cell_start, document->text.end);
    diagnose_error(document->diagnostics, document_place(document, sheet->cell_line, (Span){quote, quote + 1}),
                   "unclosed-quote", "the quote that opens row %u, column %s is not closed at the end of its cell",
                   sheet->row->number, column_letters(document->scratch, sheet->row->count));
}

void spreadsheet_read(Document *document, Block *block)
{
    unsigned char *buffer = ARENA_ARRAY(document->scratch, unsigned char, span_length(document->text) + 2);
    const Headings headings = find_headings(document, buffer);
    if (!are_segues(headings)) {
        report_headings(document, headings);
        block->node->damaged = true;
        return;
    }
    document_show(document);
    Table table = {0};
    Sheet sheet;
    sheet_open(&sheet, document, headings.separator, buffer);
    for (Row *row = next_row(&sheet); row; row = next_row(&sheet)) {
        if (row->number >= headings.row && !is_comment(row)) {
            check_cells(document, row);
            table_add_row(document, &table, row, block);
        }
    }
    if (sheet.failed) {
        report_quotes(&sheet);
        block->node->damaged = true;
    }
}

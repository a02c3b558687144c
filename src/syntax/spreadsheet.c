/* A spreadsheet's export to table rows, through libcsv. */
#include "syntax/bounds.h"
#include "syntax/readers.h"
#include "syntax/table.h"
#include "syntax/text.h"
#include "syntax/vocabulary.h"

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
    if (size > 0 || sheet->row->count < MAX_TABLE_COLUMNS) {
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
    if (start == document->text.end || sheet->failed || document->reading->given_up) {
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

/* 0 for a row that cannot be the headings, 1 for a lone key, which might be a title, and 2 for a key among others. */
static int heading_rank(const Row *row)
{
    bool telltale = false;
    uint32_t filled = 0;
    for (uint32_t i = 0; i < row->count && !is_comment(row); i++) {
        telltale |= is_telltale_key(row->cells[i].text);
        filled += !span_is_empty(row->cells[i].text);
    }
    return telltale ? 1 + (filled > 1) : 0;
}

typedef struct {
    char separator;
    int rank;
    uint32_t heading_row;
} Layout;

/* The right separator is the one that makes the earliest row of headings appear. */
static Layout find_layout(Document *document, unsigned char *buffer)
{
    Layout best = {0};
    const char *separators = SEPARATORS;
    const char *declared = document->text.start + (*document->text.start == '"');
    if (span_starts((Span){declared, document->text.end}, "sep=")) {
        declared += strlen("sep=");
        separators = is_one_of(*declared, "\n\"") ? separators : arena_format(document->scratch, "%c", *declared);
    }
    for (; *separators; separators++) {
        Sheet sheet;
        sheet_open(&sheet, document, *separators, buffer);
        for (const Row *row = next_row(&sheet); row && row->number <= MOST_TITLE_ROWS; row = next_row(&sheet)) {
            const int rank = heading_rank(row);
            if (rank > best.rank || (rank == best.rank && row->number < best.heading_row)) {
                best = (Layout){*separators, rank, row->number};
            }
        }
    }
    return best;
}

/* The comma in a number such as -3,5dB, or null. */
static const char *find_decimal_comma(Span text)
{
    for (const char *at = text.start; at < text.end; at++) {
        const char *number = at;
        while (ascii_is_digit(*at)) {
            at++;
        }
        if (at > number && *at == ',' && ascii_is_digit(at[1]) && (number == text.start || !is_word_byte(number[-1]))) {
            return at;
        }
    }
    return NULL;
}

/* Spreadsheets that separate cells by something else mostly do so because they write 0,5 for 0.5. */
static void refuse_decimal_commas(const Document *document, Row *row)
{
    for (uint32_t i = 0; i < row->count; i++) {
        const Span text = row->cells[i].text;
        const char *comma = span_has(text, '"') ? NULL : find_decimal_comma(text);
        if (comma) {
            const int before = quoted_length((Span){text.start, comma});
            const int after = quoted_length((Span){comma + 1, text.end});
            diagnose_error(document->diagnostics, row->cells[i].place, "decimal-comma",
                           "row %u, column %s could be a decimal or a list; write \"%.*s.%.*s\" or \"%.*s, %.*s\"",
                           row->number, column_letters(document->scratch, i), before, text.start, after, comma + 1,
                           before, text.start, after, comma + 1);
            row->damaged = true;
        }
    }
}

static void check_cells(const Document *document, Row *row, char separator)
{
    for (uint32_t i = 0; i < row->count && !row->damaged; i++) {
        const Place place = row->cells[i].place;
        const char *written = document->text.start + place.offset;
        row->damaged = !document_check_bytes(document, place.line, (Span){written, written + place.length});
    }
    if (separator != ',' && !row->damaged) {
        refuse_decimal_commas(document, row);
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
    const Layout layout = find_layout(document, buffer);
    if (layout.rank == 0) {
        diagnose_error(document->diagnostics, (Place){.source = document->source}, "table-heading",
                       "this table has no row of headings; one must name its keys, such as Sound, Files or Volume");
        block->node->damaged = true;
        return;
    }
    document_show(document);
    Table table = {0};
    Sheet sheet;
    sheet_open(&sheet, document, layout.separator, buffer);
    for (Row *row = next_row(&sheet); row; row = next_row(&sheet)) {
        if (row->number >= layout.heading_row && !is_comment(row)) {
            check_cells(document, row, layout.separator);
            table_add_row(document, &table, row, block);
        }
    }
    if (sheet.failed) {
        report_quotes(&sheet);
        block->node->damaged = true;
    }
}

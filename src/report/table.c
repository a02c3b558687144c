/* Lines up columns of text. */
#include "report/table.h"

#include "base/excerpt.h"

#include <string.h>
#include <utf8proc.h>

typedef struct TableRow {
    const char *cells[MOST_COLUMNS];
} TableRow;

static int width_of(const char *text)
{
    int width = 0;
    for (utf8proc_int32_t character = 0; *text;) {
        const utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
        width += size > 0 ? utf8proc_charwidth(character) : 1;
        text += size > 0 ? size : 1;
    }
    return width;
}

void text_table_add(TextTable *table, const char *const cells[MOST_COLUMNS])
{
    TableRow *row = APPEND(table->arena, table->rows, table->count);
    for (size_t column = 0; column < MOST_COLUMNS && cells[column]; column++) {
        char harmless[EXCERPT_SIZE];
        copy_harmless(harmless, sizeof harmless, cells[column], strlen(cells[column]));
        row->cells[column] = arena_text(table->arena, harmless, strlen(harmless));
    }
}

static void print_row(const TextTable *table, const TableRow *row, const int *widths, FILE *stream)
{
    int owed = 2;
    for (size_t column = 0; column < MOST_COLUMNS && row->cells[column]; column++) {
        const char *cell = row->cells[column];
        const int spare = row->cells[1] ? widths[column] - width_of(cell) : 0;
        const int before = table->layout[column] == 'r' ? spare : 0;
        if (*cell) {
            fprintf(stream, "%*s%s", owed + before, "", cell);
            owed = -before;
        }
        owed += spare + 2;
    }
    fputc('\n', stream);
}

void text_table_print(TextTable *table, const char *heading, FILE *stream)
{
    int widths[MOST_COLUMNS] = {0};
    for (uint32_t i = 0; i < table->count; i++) {
        const TableRow *row = &table->rows[i];
        for (size_t column = 0; column < MOST_COLUMNS && row->cells[1] && row->cells[column]; column++) {
            const int width = width_of(row->cells[column]);
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    if (table->count > 0) {
        fprintf(stream, "\n%s%s", or_empty(heading), heading ? "\n" : "");
    }
    for (uint32_t i = 0; i < table->count; i++) {
        print_row(table, &table->rows[i], widths, stream);
    }
    table->rows = NULL;
    table->count = 0;
}

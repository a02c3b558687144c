/* Rows of cells to blocks, for '|' tables and spreadsheets alike. */
#pragma once

#include "syntax/document.h"

typedef struct {
    Span text; /* trimmed */
    Place place;
} Cell;

typedef struct {
    Cell *cells;
    uint32_t count;
    uint32_t number; /* as the designer's editor or spreadsheet counts */
    Place place;
    bool damaged; /* an error in it has been reported */
} Row;

/* Zeros are a table that has not had its headings yet. */
typedef struct {
    const Row *headings;
    struct Column *columns;
    bool damaged;
} Table;

void row_add_cell(Document *document, Row *row, Cell cell);

/* The first row gives the keys, and must outlive the table. Each later one adds a block. */
void table_add_row(Document *document, Table *table, const Row *row, Block *block);

/* A spreadsheet's name for a column, counted from 0: A, B, and on to AA. */
const char *column_letters(Arena *arena, uint32_t column);

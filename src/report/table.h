/* Rows of text, printed in columns. */
#pragma once

#include "report/texts.h"

#include <stdio.h>

#define MOST_COLUMNS 8

/* Ready to use once `arena` and `layout` are set. */
typedef struct {
    Arena *arena;
    const char *layout; /* 'l' or 'r' for each column */
    struct TableRow *rows;
    uint32_t count;
} TextTable;

/* A row of one cell runs across the columns, and does not widen them. */
void text_table_add(TextTable *table, const char *const cells[MOST_COLUMNS]);
#define ADD_ROW(table, ...) text_table_add((table), (const char *const[MOST_COLUMNS]){__VA_ARGS__})

/* Starts a new line, indents the rows under a heading, which may be null, and empties the table. With no rows it prints
 * nothing. */
void text_table_print(TextTable *table, const char *heading, FILE *stream);

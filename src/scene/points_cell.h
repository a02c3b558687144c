/* What one cell of a points file holds. */
#pragma once

#include "syntax/span.h"

/* A longer cell is no number, and is cut short in messages. */
#define CELL_SIZE 64

typedef enum { CELL_EMPTY, CELL_NUMBER, CELL_TEXT } CellKind;

/* How surely a heading names a coordinate of the position, and not of a rotation or a scale. */
typedef enum { HEADING_OTHER, HEADING_AXIS, HEADING_POSITION } HeadingMatch;

/* `delimiter` is what stands between cells. Unless that is a comma, a comma may be a decimal one. */
CellKind cell_read(Span cell, char delimiter, double *number);

/* For a number: whether its point or comma could as well be grouping thousands, as in 1.200 among semicolons. */
bool cell_may_group_thousands(Span cell, char delimiter);

/* NaN, infinity, or a spreadsheet's error. */
bool cell_is_failed_number(Span cell);
bool starts_with_spreadsheet_error(Span text);

/* Takes "x", "X (m)", "pos.x", "Position X", "x_coord" and the like. */
HeadingMatch cell_match_heading(Span heading, char axis);

/* Reads a CSV file of points through libcsv. */
#include "scene/points_file.h"

#include "base/geometry.h"
#include "scene/scene_source.h"
#include "syntax/quantity.h"
#include "syntax/span.h"

#include <csv.h>

#define AXES          3
#define NO_COLUMN     SIZE_MAX
#define CELL_SIZE     64
#define LINES_SNIFFED 20

typedef enum { CELL_EMPTY, CELL_NUMBER, CELL_TEXT } CellKind;

/* How surely a heading names a coordinate of the position, and not of a rotation or a scale. */
typedef enum { HEADING_OTHER, HEADING_AXIS, HEADING_POSITION } HeadingMatch;

typedef struct {
    size_t cell_count, number_count, text_count;
    double numbers[AXES];             /* under the header's columns, or else the first three */
    CellKind kinds[AXES];             /* likewise */
    char texts[AXES][CELL_SIZE];      /* likewise */
    size_t heading_columns[AXES];     /* if it is a header */
    HeadingMatch heading_match[AXES]; /* likewise */
    bool ends_in_extra;               /* it has a cell beyond the header's last */
    bool has_point, has_comma;        /* within a coordinate */
    bool may_hold_z;                  /* under a header with no z, it ends in a number just after y */
    char fault[CELL_SIZE];            /* the first cell that stands for no finite number */
} Row;

typedef struct {
    Scene *scene;
    PointList *list;
    struct csv_parser parser;
    Place line; /* on which the row began */
    Row row;
    size_t columns[AXES], header_width; /* the width is 0 with no header */
    bool in_row;
    bool saw_point, saw_comma;
} PointsReader;

void point_list_add(PointList *list, Arena *arena, segue_vec3 point)
{
    list->points = arena_grow(arena, list->points, list->count, sizeof point);
    list->points[list->count++] = point;
}

static CellKind read_cell(const PointsReader *reader, const char *cell, size_t size, double *number)
{
    char text[CELL_SIZE];
    if (size == 0 || size >= sizeof text) {
        return size == 0 ? CELL_EMPTY : CELL_TEXT;
    }
    memcpy(text, cell, size);
    char *comma = reader->parser.delim_char == ',' ? NULL : memchr(text, ',', size);
    if (comma) {
        *comma = '.';
    }
    Quantity quantity = {0};
    const bool is_number = quantity_read(text, size, &quantity) == size && quantity.suffix == SUFFIX_NONE;
    *number = quantity.number;
    return is_number ? CELL_NUMBER : CELL_TEXT;
}

/* Takes "x", "X (m)", "pos.x", "Position X", "x_coord" and the like. */
static HeadingMatch match_heading(Span heading, char axis)
{
    static const char *const words[] = {"position",      "pos",       "location",      "loc",
                                        "translation",   "translate", "origin",        "centre",
                                        "center",        "world",     "point",         "coordinate",
                                        "coord",         "p",         "worldposition", "transformposition",
                                        "globalposition"};
    char letters[CELL_SIZE];
    size_t count = 0;
    for (const char *at = heading.start; at < heading.end && !is_one_of(*at, "([") && count < CELL_SIZE; at++) {
        letters[count] = ascii_lower(*at);
        count += is_word_byte(*at) && *at != '_';
    }
    if (count <= 1) {
        return count == 1 && letters[0] == axis ? HEADING_AXIS : HEADING_OTHER;
    }
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if ((letters[count - 1] == axis && span_is((Span){letters, letters + count - 1}, words[i])) ||
            (letters[0] == axis && span_is((Span){letters + 1, letters + count}, words[i]))) {
            return HEADING_POSITION;
        }
    }
    return HEADING_OTHER;
}

static void note_heading(Row *row, Span cell, size_t column)
{
    for (size_t axis = 0; axis < AXES; axis++) {
        const HeadingMatch match = match_heading(cell, "xyz"[axis]);
        if (match > row->heading_match[axis]) {
            row->heading_match[axis] = match;
            row->heading_columns[axis] = column;
        }
    }
}

static bool starts_with_spreadsheet_error(Span text)
{
    static const char *const errors[] = {"#n/a", "#ref!", "#value!", "#div/0!", "#name?", "#num!", "#null!", "#error!"};
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        if (span_starts(text, errors[i])) {
            return true;
        }
    }
    return false;
}

static bool is_failed_number(Span cell)
{
    const Span bare = {cell.start + (span_starts(cell, "-") || span_starts(cell, "+")), cell.end};
    return span_is(bare, "nan") || span_is(bare, "inf") || span_is(bare, "infinity") ||
           starts_with_spreadsheet_error(cell);
}

static void take_cell(void *bytes, size_t size, void *context)
{
    PointsReader *reader = context;
    Row *row = &reader->row;
    const Span cell = size ? span_trim((Span){bytes, (char *)bytes + size}) : span_of("");
    const size_t column = row->cell_count++;
    double number = 0;
    const CellKind kind = read_cell(reader, cell.start, span_length(cell), &number);
    for (size_t axis = 0; axis < AXES; axis++) {
        if (reader->header_width ? column == reader->columns[axis] : kind == CELL_NUMBER && row->number_count == axis) {
            row->numbers[axis] = number;
            row->kinds[axis] = kind;
            row->has_point |= kind == CELL_NUMBER && span_has(cell, '.');
            row->has_comma |= kind == CELL_NUMBER && span_has(cell, ',');
            memcpy(row->texts[axis], cell.start, span_length(cell) < CELL_SIZE ? span_length(cell) : CELL_SIZE - 1);
        }
    }
    if (kind == CELL_TEXT) {
        note_heading(row, cell, column);
    }
    if (!row->fault[0] && is_failed_number(cell)) {
        memcpy(row->fault, cell.start, span_length(cell) < CELL_SIZE ? span_length(cell) : CELL_SIZE - 1);
    }
    row->number_count += kind == CELL_NUMBER;
    row->text_count += kind == CELL_TEXT;
    row->may_hold_z |= kind == CELL_NUMBER && column + 1 == reader->header_width && reader->columns[2] == NO_COLUMN &&
                       column == reader->columns[1] + 1;
    row->ends_in_extra |= kind == CELL_NUMBER && reader->header_width && column >= reader->header_width;
}

static bool take_header(PointsReader *reader)
{
    const Row *row = &reader->row;
    if (row->heading_match[0] == HEADING_OTHER ||
        (row->heading_match[1] == HEADING_OTHER && row->heading_match[2] == HEADING_OTHER)) {
        return false;
    }
    reader->header_width = row->cell_count;
    for (size_t axis = 0; axis < AXES; axis++) {
        reader->columns[axis] = row->heading_match[axis] == HEADING_OTHER ? NO_COLUMN : row->heading_columns[axis];
    }
    return true;
}

static const char *fault_under_header(const PointsReader *reader)
{
    const Row *row = &reader->row;
    Arena *arena = &reader->scene->arena;
    for (size_t axis = 0; axis < AXES; axis++) {
        if (reader->columns[axis] != NO_COLUMN && row->kinds[axis] == CELL_EMPTY) {
            return arena_format(arena, "has no %c", "xyz"[axis]);
        }
        if (row->kinds[axis] == CELL_TEXT) {
            return arena_format(arena, "has '%s' for %c, which is not a finite number", row->texts[axis], "xyz"[axis]);
        }
    }
    if (row->may_hold_z) {
        return "has a number after x and y; head its column z, or if it is no coordinate, add a column z of zeros";
    }
    return row->ends_in_extra ? "has more numbers than the header has columns; write decimals with a point" : NULL;
}

static const char *fault_in_row(const PointsReader *reader)
{
    if (reader->header_width) {
        return fault_under_header(reader);
    }
    if (reader->row.fault[0]) {
        return arena_format(&reader->scene->arena, "has '%s', which is not a finite number", reader->row.fault);
    }
    if (reader->row.number_count == AXES) {
        return NULL;
    }
    return arena_format(&reader->scene->arena, "has %u number%s, where a point is 3; %s",
                        (unsigned)reader->row.number_count, reader->row.number_count == 1 ? "" : "s",
                        reader->row.number_count > AXES
                            ? "add a header that names the columns x, y and z"
                            : "give x, y and z, or add a header that names the two columns");
}

/* In a file with both, one of them groups thousands, and 1,200 could be either number. */
static bool starts_mixing_marks(PointsReader *reader)
{
    const bool was_mixed = reader->saw_point && reader->saw_comma;
    reader->saw_point |= reader->row.has_point;
    reader->saw_comma |= reader->row.has_comma;
    return !was_mixed && reader->saw_point && reader->saw_comma;
}

static void take_point(PointsReader *reader)
{
    const double *numbers = reader->row.numbers;
    const char *fault = fault_in_row(reader);
    const bool fits = fmax(fabs(numbers[0]), fmax(fabs(numbers[1]), fabs(numbers[2]))) < 1e30;
    const segue_vec3 point =
        fits ? (segue_vec3){(float)numbers[0], (float)numbers[1], (float)numbers[2]} : (segue_vec3){INFINITY, 0, 0};
    if (!fault && starts_mixing_marks(reader)) {
        fault = "mixes decimal points and commas in this file; use one, and no thousands separators";
    }
    if (!fault && !vec3_is_usable(point)) {
        fault = "is too far from the origin";
    }
    if (fault) {
        diagnose_error(&reader->scene->diagnostics, reader->line, "bad-point", "row %u %s", reader->line.line, fault);
    } else {
        point_list_add(reader->list, &reader->scene->arena, point);
    }
}

static void take_row(int ending, void *context)
{
    (void)ending;
    PointsReader *reader = context;
    const Row *row = &reader->row;
    const bool is_blank_row = row->number_count + row->text_count == 0;
    /* A title may hold a number or a date, but hardly two. */
    const bool is_title =
        !reader->header_width && reader->list->count == 0 && row->text_count && row->number_count < 2 && !row->fault[0];
    if (!is_blank_row && !take_header(reader) && !is_title) {
        take_point(reader);
    }
    reader->row = (Row){0};
    reader->in_row = false;
}

static Span line_text(Place line)
{
    const char *start = line.source->text + line.offset;
    return span_trim((Span){start, start + line.length});
}

static bool is_remark(Span line)
{
    return span_is_empty(line) || span_starts(line, "//") ||
           (span_starts(line, "#") && !ascii_is_digit(line.start[1]) && !starts_with_spreadsheet_error(line));
}

/* The first of these that most of the opening lines hold. Commas come late, since they may be decimal ones. */
static unsigned char choose_delimiter(const Source *source)
{
    for (const char *delimiter = "\t;|,"; *delimiter; delimiter++) {
        unsigned seen = 0;
        unsigned holding = 0;
        for (Place line = {.source = source}; seen < LINES_SNIFFED && source_next_line(&line);) {
            const Span text = line_text(line);
            seen += !is_remark(text);
            holding += !is_remark(text) && span_has(text, *delimiter);
        }
        if (holding * 2 >= seen) {
            return (unsigned char)*delimiter;
        }
    }
    return ' ';
}

static void read_rows(void *context)
{
    PointsReader *reader = context;
    for (Place line = {.source = reader->line.source}; source_next_line(&line);) {
        if (!reader->in_row && is_remark(line_text(line))) {
            continue;
        }
        reader->line = reader->in_row ? reader->line : line;
        reader->in_row = true;
        if (csv_parse(&reader->parser, line.source->text + line.offset, line.length, take_cell, take_row, reader) !=
                line.length ||
            csv_parse(&reader->parser, "\n", 1, take_cell, take_row, reader) != 1) {
            guard_escape(&reader->scene->guard);
        }
    }
    if (reader->in_row) {
        diagnose_error(&reader->scene->diagnostics, reader->line, "bad-point",
                       "row %u has a quote that is never closed", reader->line.line);
    }
}

bool points_file_read(Scene *scene, const char *path, Place named_at, PointList *list)
{
    const uint32_t errors_before = scene->diagnostics.errors;
    PointsReader reader = {.scene = scene, .list = list, .line.source = scene_source_load(scene, path, named_at)};
    if (!reader.line.source) {
        return false;
    }
    csv_init(&reader.parser, CSV_REPALL_NL);
    csv_set_delim(&reader.parser, choose_delimiter(reader.line.source));
    const bool finished = guard_run(&scene->guard, read_rows, &reader);
    csv_free(&reader.parser);
    if (!finished) {
        guard_escape(&scene->guard);
    }
    if (list->count == 0 && scene->diagnostics.errors == errors_before) {
        diagnose_error(&scene->diagnostics, named_at, "bad-point", "'%s' holds no points; give it rows of x,y,z", path);
    }
    return list->count > 0 && scene->diagnostics.errors == errors_before;
}

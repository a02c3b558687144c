/* Reads a CSV file of points through libcsv. */
#include "scene/points_file.h"

#include "base/geometry.h"
#include "scene/points_cell.h"
#include "scene/scene_source.h"

#include <csv.h>

#define AXES          3
#define NO_COLUMN     SIZE_MAX
#define LINES_SNIFFED 20

typedef struct {
    size_t cell_count, number_count, text_count;
    double numbers[AXES];             /* under the header's columns, or else the first three */
    CellKind kinds[AXES];             /* likewise */
    char texts[AXES][CELL_SIZE];      /* likewise */
    size_t heading_columns[AXES];     /* if it is a header */
    HeadingMatch heading_match[AXES]; /* likewise */
    bool ends_in_extra;               /* it has a cell beyond the header's last */
    bool is_total;                    /* a spreadsheet's sum of the rows above */
    bool may_hold_z;                  /* under a header with no z, it ends in a number just after y */
    char fault[CELL_SIZE];            /* the first cell that stands for no finite number */
} Row;

/* How the coordinates so far were written. */
typedef struct {
    bool saw_point, saw_comma, saw_whole;
    bool saw_sure_decimal;
    Place doubtful_row; /* the first with a number such as 1.200, or nowhere */
    char doubtful[CELL_SIZE];
} Marks;

typedef struct {
    Scene *scene;
    PointList *list;
    struct csv_parser parser;
    Place line; /* on which the row began */
    Row row;
    size_t columns[AXES], header_width; /* the width is 0 with no header */
    bool in_row;
    Marks marks;
} PointsReader;

void point_list_add(PointList *list, Arena *arena, segue_vec3 point)
{
    list->points = arena_grow(arena, list->points, list->count, sizeof point);
    list->points[list->count++] = point;
}

/* `text` starts as zeros. */
static void keep_cell(char text[CELL_SIZE], Span cell)
{
    memcpy(text, cell.start, span_length(cell) < CELL_SIZE ? span_length(cell) : CELL_SIZE - 1);
}

static void note_heading(Row *row, Span cell, size_t column)
{
    for (size_t axis = 0; axis < AXES; axis++) {
        const HeadingMatch match = cell_match_heading(cell, "xyz"[axis]);
        if (match > row->heading_match[axis]) {
            row->heading_match[axis] = match;
            row->heading_columns[axis] = column;
        }
    }
}

static void take_cell(void *bytes, size_t size, void *context)
{
    PointsReader *reader = context;
    Row *row = &reader->row;
    const Span cell = size ? span_trim((Span){bytes, (char *)bytes + size}) : span_of("");
    const size_t column = row->cell_count++;
    double number = 0;
    const CellKind kind = cell_read(cell, (char)csv_get_delim(&reader->parser), &number);
    for (size_t axis = 0; axis < AXES; axis++) {
        if (reader->header_width ? column == reader->columns[axis] : kind == CELL_NUMBER && row->number_count == axis) {
            row->numbers[axis] = number;
            row->kinds[axis] = kind;
            keep_cell(row->texts[axis], cell);
        }
    }
    if (kind == CELL_TEXT) {
        note_heading(row, cell, column);
        row->is_total |= column == 0 && (span_is(cell, "total") || span_is(cell, "totals") || span_is(cell, "sum"));
    }
    if (!row->fault[0] && cell_is_failed_number(cell)) {
        keep_cell(row->fault, cell);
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
    if (reader->row.is_total) {
        return "is a total, and no point; delete it";
    }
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

static void note_marks(PointsReader *reader, const char *number)
{
    Marks *marks = &reader->marks;
    marks->saw_point |= strchr(number, '.') != NULL;
    marks->saw_comma |= strchr(number, ',') != NULL;
    if (!strpbrk(number, ".,")) {
        marks->saw_whole = true;
    } else if (!cell_may_group_thousands(span_of(number), (char)csv_get_delim(&reader->parser))) {
        marks->saw_sure_decimal = true;
    } else if (!marks->doubtful_row.source) {
        marks->doubtful_row = reader->line;
        keep_cell(marks->doubtful, span_of(number));
    }
}

/* In a file with both, one of them groups thousands, and 1,200 could be either number. */
static bool starts_mixing_marks(PointsReader *reader)
{
    const Marks *marks = &reader->marks;
    const bool was_mixed = marks->saw_point && marks->saw_comma;
    for (size_t axis = 0; axis < AXES; axis++) {
        if (reader->row.kinds[axis] == CELL_NUMBER) {
            note_marks(reader, reader->row.texts[axis]);
        }
    }
    return !was_mixed && marks->saw_point && marks->saw_comma;
}

/* Where every number has three decimals, they are decimals. Among whole numbers, nothing says so. */
static void report_doubtful_marks(const PointsReader *reader)
{
    const Marks *marks = &reader->marks;
    if (marks->doubtful_row.source && marks->saw_whole && !marks->saw_sure_decimal) {
        diagnose_error(&reader->scene->diagnostics, marks->doubtful_row, "bad-point",
                       "row %u has '%s', which could be thousands or decimals; save the file with no thousands "
                       "separators, or write %s0",
                       marks->doubtful_row.line, marks->doubtful, marks->doubtful);
    }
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
    report_doubtful_marks(reader);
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

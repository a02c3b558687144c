/* Plays each row of a real game's sound table through configs/space, and judges what is heard from the samples. */
#include "hearing.h"

#include <csv.h>
#include <math.h>
#include <string.h>

enum { ACTION, DETAIL, SOURCE, LISTENER, SPACE, REALISTIC, ARCADE, MUFFLED, SHAPE, COLUMNS };

#define SHEET_ROWS 84
#define QUIET      1e-3
/* Later than any file could last, even at the lowest pitch. */
#define STOP_SECONDS 5.0
#define SIDE_SECONDS 0.6

typedef struct {
    const char *cells[1 + SHEET_ROWS][COLUMNS];
    size_t rows, column;
} Sheet;

/* One row, as it happens in one mode to a listener in one seat. */
typedef struct {
    const char *const *row;
    const char *mode, *seat;
} Case;

/* What a game would pass with the play for each of the sheet's details. */
static const struct {
    const char *action, *detail, *values[2][2];
} details[] = {
    {"explosion", "body", {{0}}},
    {"explosion", "ship", {{0}}},
    {"collision", "metal and body", {{"first", "metal"}, {"second", "human"}}},
    {"collision", "metal and ship", {{"first", "metal"}, {"second", "metal"}}},
    {"collision", "rock and body", {{"first", "rock"}, {"second", "human"}}},
    {"collision", "rock and ship", {{"first", "rock"}, {"second", "metal"}}},
    {"thruster", "small ship small thruster", {{"ship", "small"}, {"size", "small"}}},
    {"thruster", "small ship large thruster", {{"ship", "small"}, {"size", "large"}}},
    {"thruster", "large ship small thruster", {{"ship", "large"}, {"size", "small"}}},
    {"thruster", "large ship large thruster", {{"ship", "large"}, {"size", "large"}}},
};

static bool is(const char *text, const char *other)
{
    return strcmp(text, other) == 0;
}

static void add_cell(void *text, size_t length, void *context)
{
    Sheet *sheet = context;
    ck_assert(sheet->rows <= SHEET_ROWS && sheet->column < COLUMNS);
    sheet->cells[sheet->rows][sheet->column++] = format_text("%.*s", (int)length, length > 0 ? (char *)text : "");
}

static void end_row(int ending, void *context)
{
    (void)ending;
    Sheet *sheet = context;
    ck_assert_uint_eq(sheet->column, COLUMNS);
    sheet->rows++;
    sheet->column = 0;
}

static const Sheet *read_sheet(void)
{
    size_t size = 0;
    const char *text = read_file(real_path("space_routes.csv"), &size);
    Sheet *sheet = scratch_alloc(1, sizeof(Sheet));
    struct csv_parser parser;
    ck_assert_int_eq(csv_init(&parser, 0), 0);
    ck_assert_uint_eq(csv_parse(&parser, text, size, add_cell, end_row, sheet), size);
    csv_fini(&parser, add_cell, end_row, sheet);
    csv_free(&parser);
    return sheet;
}

static size_t values_for(const char *const *row, segue_value values[2])
{
    for (size_t index = 0; index < COUNT_OF(details); index++) {
        if (is(details[index].action, row[ACTION]) && is(details[index].detail, row[DETAIL])) {
            size_t count = 0;
            for (; count < 2 && details[index].values[count][0] != NULL; count++) {
                const char *const *value = details[index].values[count];
                values[count] = (segue_value){.parameter.text = value[0], .choice = value[1]};
            }
            return count;
        }
    }
    const char *parameter = strstr(row[ACTION], "impact") != NULL ? "target" : "surface";
    values[0] = (segue_value){.parameter.text = parameter, .choice = row[DETAIL]};
    return is(row[DETAIL], "") ? 0 : 1;
}

/* The game says only where things are, whose they are and what happens. `x` is how far to the right. */
static segue *begin(const Case *test, float x, Heard **heard)
{
    const segue_desc desc = {.config = project_path("configs/space/game.segue"),
                             .offline = true,
                             .trace = true,
                             .max_instances = 64,
                             .max_emitters = 8};
    segue *engine = open_game(NULL, desc, heard);
    const char *body = is(test->seat, "suit") ? "me" : "my_ship";
    assert_ok(segue_set_choice(engine, "mode", NULL, test->mode));
    assert_ok(segue_set_choice(engine, "seat", NULL, test->seat));
    assert_ok(segue_listener_on(engine, body));
    assert_ok(segue_attach(engine, "source", is(test->row[SOURCE], "player") ? body : "stranger"));
    assert_ok(segue_move(engine, "source", (segue_vec3){x, 0, 0}, (segue_vec3){0}));
    segue_value values[2];
    const size_t count = values_for(test->row, values);
    const segue_command play = {.verb = SEGUE_PLAY,
                                .name.text = test->row[ACTION],
                                .emitter.text = "source",
                                .values = values,
                                .value_count = count};
    assert_ok(segue_send(engine, &play, NULL));
    return engine;
}

static Audio seconds_of(Audio audio, double from, double to)
{
    return audio_part(audio, AT(from), AT(to) - AT(from));
}

/* The same play, on the listener's right and on their left. */
static const char *space_of(Audio right, Audio left)
{
    if (audio_largest_difference(right, left) == 0) {
        return "2D";
    }
    const bool follows = audio_rms(right, 1) > 3 * audio_rms(right, 0) && audio_rms(left, 0) > 3 * audio_rms(left, 1);
    return follows ? "3D" : "neither";
}

/* The level of the wave's second difference against its own, which grows as the square of frequency. */
static double brightness(Audio audio)
{
    double bends = 0;
    double power = 0;
    const size_t stride = audio.channels;
    for (size_t index = 2 * stride; index < audio.frames * stride; index++) {
        const float *sample = &audio.samples[index];
        const double bend = (double)*sample - 2.0 * *(sample - stride) + *(sample - 2 * stride);
        bends += bend * bend;
        power += (double)*sample * *sample;
    }
    return sqrt(bends / power) * audio.rate * audio.rate;
}

/* The last file to begin that is not silenced by a blend. */
static const segue_notice *body_start(const Heard *heard)
{
    size_t nth = count_notices(heard, SEGUE_NOTICE_START, NULL) - 1;
    while (nth_notice(heard, SEGUE_NOTICE_START, NULL, nth)->volume < QUIET) {
        nth--;
    }
    return nth_notice(heard, SEGUE_NOTICE_START, NULL, nth);
}

/* Against the file itself, allowing for its pitch. */
static const char *muffling_of(Audio audio, const segue_notice *start)
{
    const Audio file = read_audio(project_path(format_text("samples/space/%s", start->file)));
    const Audio body = audio_part(audio, (size_t)start->frame, audio.frames - (size_t)start->frame);
    const double kept = brightness(body) / (brightness(file) * start->pitch * start->pitch);
    if (kept < 0.4) {
        return "yes";
    }
    return kept > 0.75 ? "no" : format_text("unclear, at %g", kept);
}

/* `lead_in` is what came before the body, and `after` what followed the stop. */
static const char *shape_of(Audio before, size_t lead_in, Audio after)
{
    if (audio_peak(seconds_of(before, STOP_SECONDS - 0.9, STOP_SECONDS)) == 0) {
        return audio_peak(after) == 0 ? "once" : "once, with an end";
    }
    const bool has_start = lead_in > 0 && audio_peak(audio_part(before, 0, lead_in)) > QUIET;
    const bool has_end = audio_peak(seconds_of(after, 0.1, 0.3)) > QUIET;
    if (has_start != has_end || audio_peak(seconds_of(after, 1.3, 1.5)) > 0) {
        return "a broken loop";
    }
    return has_start ? "start-loop-end" : "loop";
}

static void assert_cell(const Case *test, size_t column, const char *found)
{
    const char *const *row = test->row;
    ck_assert_msg(is(row[column], found) || (is(row[column], "either") && !is(found, "neither")),
                  "%s (%s) by %s, from a %s, in %s mode: column %u should be %s, but is %s", row[ACTION], row[DETAIL],
                  row[SOURCE], test->seat, test->mode, (unsigned)column + 1, row[column], found);
}

static void judge(const Case *test)
{
    Heard *heard = NULL;
    segue *engine = begin(test, 8, &heard);
    const Audio before = run_game(engine, AT(STOP_SECONDS));
    const bool audible = audio_peak(before) > 0;
    const segue_notice *start = audible ? body_start(heard) : NULL;
    assert_ok(segue_stop(engine, test->row[ACTION], "source", SEGUE_DEFAULT_FADE));
    const Audio after = run_game(engine, AT(1.5));
    segue_close(engine);
    const char *faintly = audible || audio_peak(after) > 0 ? "barely" : "no";
    assert_cell(test, is(test->mode, "arcade") ? ARCADE : REALISTIC, audio_peak(before) > 10 * QUIET ? "yes" : faintly);
    if (!audible) {
        return;
    }
    engine = begin(test, -8, NULL);
    assert_cell(test, SPACE, space_of(seconds_of(before, 0, SIDE_SECONDS), run_game(engine, AT(SIDE_SECONDS))));
    segue_close(engine);
    assert_cell(test, MUFFLED, muffling_of(before, start));
    assert_cell(test, SHAPE, shape_of(before, (size_t)start->frame, after));
}

/* Each row is a test of its own, so that its samples are let go. */
START_TEST(each_row_of_the_sheet_is_heard_as_it_says_in_both_modes)
{
    static const char *const modes[] = {"realistic", "arcade"};
    static const char *const seats[] = {"suit", "cockpit"};
    const Sheet *sheet = read_sheet();
    ck_assert_uint_eq(sheet->rows, 1 + SHEET_ROWS);
    const char *const *row = sheet->cells[1 + _i];
    size_t judged = 0;
    for (size_t index = 0; index < 4; index++) {
        const Case test = {row, modes[index / 2], seats[index % 2]};
        if (is(row[LISTENER], "any") || is(row[LISTENER], test.seat)) {
            judge(&test);
            judged++;
        }
    }
    ck_assert_uint_ge(judged, 2);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("space game");
    tcase_add_loop_test(add_real_data_case(suite, "sheet"), each_row_of_the_sheet_is_heard_as_it_says_in_both_modes, 0,
                        SHEET_ROWS);
    return suite;
}

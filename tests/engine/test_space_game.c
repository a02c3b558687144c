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
#define END_SECONDS  1.6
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

/* An engine whose source stands `x` to the right, and what it gave before and after the latest stop. */
typedef struct {
    segue *engine;
    Heard *heard;
    float x;
    uint64_t frame;
    Audio before, after;
    const segue_notice *body; /* null if nothing was heard */
    size_t lead_in;
} Side;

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

/* The last file to begin that is not silenced by a blend. */
static const segue_notice *body_start(const Heard *heard)
{
    const segue_notice *notice = &heard->notices[heard->notice_count - 1];
    while (notice->kind != SEGUE_NOTICE_START || notice->volume < QUIET) {
        notice--;
    }
    return notice;
}

static Side open_side(float x)
{
    const segue_desc desc = {.config = project_path("configs/space/game.segue"), .offline = true, .trace = true};
    Side side = {
        .x = x, .before = audio_silence(AT(STOP_SECONDS), 2, RATE), .after = audio_silence(AT(END_SECONDS), 2, RATE)};
    side.engine = open_game(NULL, desc, &side.heard);
    return side;
}

static void render(Side *side, Audio audio)
{
    assert_ok(segue_update(side->engine));
    assert_ok(segue_render(side->engine, audio.samples, audio.frames));
    assert_ok(segue_update(side->engine));
    side->frame += audio.frames;
}

/* The game says only where things are, whose they are and what happens. */
static void act(const Case *test, Side *side)
{
    segue *engine = side->engine;
    const char *body = is(test->seat, "suit") ? "me" : "my_ship";
    assert_ok(segue_set_choice(engine, "mode", NULL, test->mode));
    assert_ok(segue_set_choice(engine, "seat", NULL, test->seat));
    assert_ok(segue_listener_on(engine, body));
    assert_ok(segue_attach(engine, "source", is(test->row[SOURCE], "player") ? body : "stranger"));
    assert_ok(segue_move(engine, "source", (segue_vec3){side->x, 0, 0}, (segue_vec3){0}));
    segue_value values[2];
    const size_t count = values_for(test->row, values);
    const segue_command play = {.verb = SEGUE_PLAY,
                                .name.text = test->row[ACTION],
                                .emitter.text = "source",
                                .values = values,
                                .value_count = count};
    assert_ok(segue_send(engine, &play, NULL));
    render(side, side->before);
    side->body = audio_peak(side->before) > 0 ? body_start(side->heard) : NULL;
    side->lead_in = side->body != NULL ? (size_t)(side->body->frame + side->before.frames - side->frame) : 0;
    assert_ok(segue_stop(engine, test->row[ACTION], "source", SEGUE_DEFAULT_FADE));
    render(side, side->after);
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

/* Against the file itself, allowing for its pitch. */
static const char *muffling_of(const Side *side)
{
    const segue_notice *start = side->body;
    const Audio file = read_audio(project_path(format_text("samples/space/%s", start->file)));
    const Audio body = audio_part(side->before, side->lead_in, side->before.frames - side->lead_in);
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
    if (has_start != has_end || audio_peak(seconds_of(after, 1.3, END_SECONDS)) > 0) {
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

/* Both sides have the same seed and the same past, and so draw alike. */
static void judge(const Case *test, Side *right, Side *left)
{
    act(test, right);
    act(test, left);
    const char *faintly = right->body != NULL || audio_peak(right->after) > 0 ? "barely" : "no";
    assert_cell(test, is(test->mode, "arcade") ? ARCADE : REALISTIC,
                audio_peak(right->before) > 10 * QUIET ? "yes" : faintly);
    if (right->body != NULL) {
        assert_cell(test, SPACE,
                    space_of(seconds_of(right->before, 0, SIDE_SECONDS), seconds_of(left->before, 0, SIDE_SECONDS)));
        assert_cell(test, MUFFLED, muffling_of(right));
        assert_cell(test, SHAPE, shape_of(right->before, right->lead_in, right->after));
    }
}

START_TEST(each_row_of_the_sheet_is_heard_as_it_says_in_both_modes)
{
    static const char *const modes[] = {"realistic", "arcade"};
    static const char *const seats[] = {"suit", "cockpit"};
    const Sheet *sheet = read_sheet();
    ck_assert_uint_eq(sheet->rows, 1 + SHEET_ROWS);
    Side right = open_side(8);
    Side left = open_side(-8);
    for (size_t row = 1; row < sheet->rows; row++) {
        size_t judged = 0;
        for (size_t seat = 0; seat < COUNT_OF(seats); seat++) {
            const Case test = {sheet->cells[row], modes[_i], seats[seat]};
            if (is(test.row[LISTENER], "any") || is(test.row[LISTENER], test.seat)) {
                judge(&test, &right, &left);
                judged++;
            }
        }
        ck_assert_uint_gt(judged, 0);
    }
    segue_close(right.engine);
    segue_close(left.engine);
}
END_TEST

START_TEST(the_scenes_of_the_space_config_pass_over_several_seeds)
{
    const char *arguments = format_text("test \"%s\" --seeds 3", project_path("configs/space/game.segue"));
    for (const char **scene = files_under(project_path("configs/space/scenes")); *scene != NULL; scene++) {
        arguments = format_text("%s \"%s\"", arguments, *scene);
    }
    const CommandResult result = run_segue(arguments);
    ck_assert_msg(result.status == 0 && strstr(result.output, "24 passed") != NULL, "%.2000s", result.errors);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("space game");
    tcase_add_test(add_case(suite, "scenes"), the_scenes_of_the_space_config_pass_over_several_seeds);
    tcase_add_loop_test(add_real_data_case(suite, "sheet"), each_row_of_the_sheet_is_heard_as_it_says_in_both_modes, 0,
                        2);
    return suite;
}

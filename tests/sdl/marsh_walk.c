/* The example game, played by script and heard offline. */
#include "../../examples/marsh_walk/input.h"
#include "../../examples/marsh_walk/report.h"
#include "support/support.h"

#define RATE       48000U
#define GAME_FRAME 1600U

static Marsh marsh;
static segue *audio;

static void fail_on_diagnostic(void *user, const segue_diagnostic *diagnostic)
{
    (void)user;
    ck_abort_msg("%s:%u: %s", diagnostic->file, diagnostic->line, diagnostic->message);
}

static void start_game(void)
{
    const char *config = project_path("examples/marsh_walk/game.segue");
    audio =
        segue_open(&(segue_desc){.config = config, .offline = true, .seed = 1, .on_diagnostic = fail_on_diagnostic});
    marsh_init(&marsh);
    ck_assert(report_landscape(audio, &marsh));
}

static void end_game(void)
{
    segue_close(audio);
}

/* Returns the last second, with its frames in no order. */
static Audio play(const char *keys)
{
    const float seconds = (float)GAME_FRAME / RATE;
    const Audio heard = audio_silence(RATE, 2, RATE);
    Script script = {.rest = keys};
    Controls controls;
    for (size_t frame = 0; script_read(&script, seconds, &controls); frame += GAME_FRAME) {
        marsh_advance(&marsh, &controls, seconds);
        ck_assert(report_frame(audio, &marsh));
        segue_update(audio);
        segue_render(audio, heard.samples + 2 * (frame % RATE), GAME_FRAME);
    }
    return heard;
}

static float bus_level(const char *bus)
{
    segue_bus_status status;
    ck_assert_int_eq(segue_get_bus(audio, bus, &status), SEGUE_OK);
    return status.rms;
}

static uint32_t playing(const char *name)
{
    uint32_t count = 0;
    ck_assert_int_eq(segue_count_playing(audio, name, &count), SEGUE_OK);
    return count;
}

static const char *music(void)
{
    segue_music_status status;
    ck_assert_int_eq(segue_get_music(audio, &status), SEGUE_OK);
    return status.name;
}

START_TEST(the_river_changes_sides_as_it_is_crossed)
{
    const char *const others[] = {"music", "sfx", "wildlife", "on_land", "canopy", "elder_tree"};
    for (size_t other = 0; other < sizeof others / sizeof *others; other++) {
        ck_assert_int_eq(segue_mute(audio, others[other], true), SEGUE_OK);
    }
    const Audio west = play("- 2");
    ck_assert_double_gt(audio_rms(west, 1), 1.5 * audio_rms(west, 0));
    const Audio east = play("D 3.3 - 2");
    ck_assert_double_gt(audio_rms(east, 0), 1.5 * audio_rms(east, 1));
}

START_TEST(the_cave_shuts_out_the_marsh_and_echoes)
{
    play("D 3.5 - 1");
    const float outside = bus_level("ambience");
    ck_assert_float_eq(bus_level("cavern"), 0);
    play("D 2.3 - 1");
    ck_assert(is_in_cave(marsh.walker));
    ck_assert_float_lt(bus_level("ambience"), outside / 4);
    ck_assert_float_gt(bus_level("cavern"), 1e-4F);
}

START_TEST(the_monolith_hums_when_it_is_near)
{
    play("- 1");
    ck_assert_float_eq(bus_level("stones"), 0);
    marsh.walker = (Spot){monolith_spot.x, monolith_spot.z + 4};
    play("- 1");
    ck_assert_float_gt(bus_level("stones"), 10 * bus_level("ambience"));
}

START_TEST(biomes_bring_their_music_and_night_its_crickets)
{
    play("- 0.2");
    ck_assert_str_eq(music(), "lydian");
    ck_assert_uint_eq(playing("crickets"), 0);
    play("An 3");
    ck_assert_str_eq(music(), "mixolydian");
    ck_assert_uint_gt(playing("crickets"), 0);
}

START_TEST(a_script_with_a_mistake_is_refused)
{
    ck_assert(script_is_valid(" d 2 WA 1.5 - 3 "));
    ck_assert(!script_is_valid("d"));
    ck_assert(!script_is_valid("d 2 x 1"));
    ck_assert(!script_is_valid("d 0"));
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("marsh walk");
    TCase *tests = add_case(suite, "walks");
    tcase_add_checked_fixture(tests, start_game, end_game);
    tcase_add_test(tests, the_river_changes_sides_as_it_is_crossed);
    tcase_add_test(tests, the_cave_shuts_out_the_marsh_and_echoes);
    tcase_add_test(tests, the_monolith_hums_when_it_is_near);
    tcase_add_test(tests, biomes_bring_their_music_and_night_its_crickets);
    tcase_add_test(add_case(suite, "scripts"), a_script_with_a_mistake_is_refused);
    return suite;
}

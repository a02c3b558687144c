/* segue stats: what a scene is like over many seeds. */
#include "cli/scene_setup.h"
#include "cli/subcommands.h"
#include "report/statistics.h"

#define USUAL_SEEDS 8U

static int run_stats(const Options *options)
{
    CheckedScene checked;
    const uint32_t seeds = options->seeds ? (uint32_t)options->seeds : USUAL_SEEDS;
    const bool done = checked_scene_load(&checked, options) &&
                      statistics_print(&checked.scene, plan_for_study(options, &checked.scene), seeds, stdout);
    checked_scene_free(&checked);
    return done ? EXIT_OK : EXIT_FAULT;
}

const Subcommand stats_subcommand = {
    .name = "stats",
    .operands = "CONFIG SCENE",
    .summary = "Gives a scene's repeats, silences, loudness and peaks over many seeds, and what never played",
    .example = "segue stats game.segue an_hour.scene --seeds 20",
    .least_operands = 2,
    .most_operands = 2,
    .accepted = OPTION(SEEDS) | OPTION(RATE) | ENGINE_OPTIONS,
    .run = run_stats,
};

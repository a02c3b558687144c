/* segue stats: what a scene is like over many seeds. */
#include "cli/scene_setup.h"
#include "cli/subcommands.h"
#include "report/statistics.h"

#define USUAL_SEEDS 8U

static int print_stats(const Options *options, Scene *scene)
{
    const uint32_t seeds = options->seeds ? (uint32_t)options->seeds : USUAL_SEEDS;
    return statistics_print(scene, plan_for_study(options, scene), seeds, stdout) ? EXIT_OK : EXIT_FAULT;
}

static int run_stats(const Options *options)
{
    return run_on_scene(options, print_stats);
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

/* segue diff: what a change to a config does to what is heard. */
#include "cli/scene_setup.h"
#include "cli/subcommands.h"
#include "report/comparison.h"

/* A scene's names must be known to both configs. */
static bool diff_scene(const Options *options, Checker checkers[2], const char *path)
{
    Scene scenes[2];
    RunPlan plans[2];
    bool ready = true;
    for (int side = 0; side < 2; side++) {
        scene_init(&scenes[side], &checkers[side].log.files, (uint32_t)options->rate);
        if (ready && !checker_load(&checkers[side], &scenes[side], path)) {
            fault("'%s' cannot be played with '%s', so it was not compared", path, options->operands[side]);
            ready = false;
        }
        plans[side] = plan_for_study(options, &scenes[side]);
        plans[side].desc.config = options->operands[side];
    }
    const bool compared = ready && comparison_print(&scenes[1], plans, stdout);
    scene_free(&scenes[0]);
    scene_free(&scenes[1]);
    return compared;
}

static int run_diff(const Options *options)
{
    Checker checkers[2];
    bool opened = true;
    warn_of_missing_settings(options);
    for (int side = 0; side < 2; side++) {
        segue_desc desc = desc_from_options(options);
        desc.config = options->operands[side];
        opened &= checker_open(&checkers[side], &desc);
    }
    bool compared = opened;
    for (int i = 2; opened && i < options->operand_count; i++) {
        compared &= diff_scene(options, checkers, options->operands[i]);
    }
    checker_close(&checkers[0]);
    checker_close(&checkers[1]);
    return compared ? EXIT_OK : EXIT_FAULT;
}

const Subcommand diff_subcommand = {
    .name = "diff",
    .operands = "OLD NEW SCENE...",
    .summary = "Says what a change to a config does to what is heard",
    .example = "segue diff before/game.segue game.segue scenes/*.scene",
    .least_operands = 3,
    .most_operands = ANY_NUMBER,
    .accepted = OPTION(RATE) | ENGINE_OPTIONS,
    .run = run_diff,
};

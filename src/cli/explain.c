/* segue explain: why this is heard, and why not that. */
#include "cli/scene_setup.h"
#include "cli/subcommands.h"
#include "report/explanation.h"

static int explain_scene(const Options *options, Scene *scene)
{
    if (options->at > ticks_to_seconds(scene->end)) {
        return usage_error(options->subcommand, "--at %.10g s is after the scene's end, which is at %.10g s",
                           options->at, ticks_to_seconds(scene->end));
    }
    if (!scene->first && scene->end == 0) {
        return fault("'%s' is empty, so there is nothing to explain", scene->path);
    }
    const Ticks time = ticks_min(ticks_from_seconds(options->at), scene->end);
    return explanation_print(scene, plan_for_study(options, scene), time, stdout) ? EXIT_OK : EXIT_FAULT;
}

static int run_explain(const Options *options)
{
    return run_on_scene(options, explain_scene);
}

const Subcommand explain_subcommand = {
    .name = "explain",
    .operands = "CONFIG SCENE --at TIME",
    .summary = "Says what is heard at a moment, what is not, and which lines decided each",
    .example = "segue explain game.segue tour.scene --at 12.5",
    .least_operands = 2,
    .most_operands = 2,
    .accepted = OPTION(AT) | OPTION(RATE) | ENGINE_OPTIONS,
    .required = OPTION(AT),
    .run = run_explain,
};

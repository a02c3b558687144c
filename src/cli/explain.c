/* segue explain: why this is heard, and why not that. */
#include "cli/scene_setup.h"
#include "cli/subcommands.h"
#include "report/explanation.h"
#include "syntax/quantity.h"

#include <string.h>

/* As in a scene, or as a clock shows it: 1:30 or 1:02:30. */
static bool read_seconds(const char *text, double *seconds)
{
    double minutes = 0;
    for (;;) {
        Quantity quantity = {0};
        const size_t length = quantity_read(text, strlen(text), &quantity);
        if (length == 0 || !quantity_seconds(quantity, seconds) || *seconds < 0) {
            return false;
        }
        *seconds += minutes * 60;
        if (text[length] != ':' || quantity.suffix != SUFFIX_NONE) {
            return text[length] == '\0';
        }
        minutes = *seconds;
        text += length + 1;
    }
}

static int explain_scene(const Options *options, const Scene *scene, double seconds)
{
    if (seconds > ticks_to_seconds(scene->end)) {
        return usage_error(options->subcommand, "--at %s is after the scene's end, which is at %.10g s", options->at,
                           ticks_to_seconds(scene->end));
    }
    if (!scene->first && scene->end == 0) {
        return fault("'%s' is empty, so there is nothing to explain", scene->path);
    }
    const Ticks time = ticks_min(ticks_from_seconds(seconds), scene->end);
    return explanation_print(scene, plan_for_study(options, scene), time, stdout) ? EXIT_OK : EXIT_FAULT;
}

static int run_explain(const Options *options)
{
    double seconds = 0;
    if (!read_seconds(options->at, &seconds)) {
        return usage_error(options->subcommand, "--at takes a time such as 12.5, 250ms, 2min or 1:30, not '%s'",
                           options->at);
    }
    CheckedScene checked;
    const int code =
        checked_scene_load(&checked, options) ? explain_scene(options, &checked.scene, seconds) : EXIT_FAULT;
    checked_scene_free(&checked);
    return code;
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

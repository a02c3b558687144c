/* Walks a scene with an engine that plays nothing, and reports each name that its config does not have. */
#include "scene/checker.h"

#include "base/name.h"
#include "base/path.h"
#include "scene/command_check.h"
#include "scene/measures.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Past this many, errors are no longer listed, and searching for each one's likely fix would be wasted. */
#define MOST_ERRORS 1000U

typedef struct {
    Checker *checker;
    Scene *scene;
    /* Of every config so far, so that a scene can expect the silence of something that a reload took away. */
    SceneNames names[KIND_COUNT];
    SceneNames stems; /* their names and numbers */
    bool names_are_current, has_reloaded;
} Walk;

static void pass_on(void *user, const segue_diagnostic *diagnostic)
{
    const Checker *checker = user;
    if (!checker->quiet && checker->on_diagnostic) {
        checker->on_diagnostic(checker->user, diagnostic);
    }
}

bool checker_open(Checker *checker, const segue_desc *desc)
{
    *checker = (Checker){.user = desc->user, .on_diagnostic = desc->on_diagnostic};
    if (!file_log_init(&checker->log)) {
        return false;
    }
    checker->engine = segue_open(&(segue_desc){
        .config = desc->config,
        .audio_folder = desc->audio_folder,
        .settings = desc->settings,
        .offline = true,
        .seed = 1,
        .files = &checker->log.files,
        .user = checker,
        .on_diagnostic = pass_on,
    });
    /* A broken reload is reported when the scene reaches it. */
    checker->quiet = true;
    return checker->engine != NULL;
}

void checker_finish(Checker *checker)
{
    segue_close(checker->engine);
    checker->engine = NULL;
}

void checker_close(Checker *checker)
{
    checker_finish(checker);
    file_log_free(&checker->log);
}

static void gather_stems(Walk *walk, const char *song)
{
    const char *name = NULL;
    for (uint32_t index = 0; (name = segue_stem_name_at(walk->checker->engine, song, index)); index++) {
        char number[NUMBER_TEXT_SIZE];
        (void)snprintf(number, sizeof number, "%u", (unsigned)index);
        scene_names_add(&walk->stems, &walk->scene->arena, name);
        scene_names_add(&walk->stems, &walk->scene->arena, number);
    }
}

static void gather_names(Walk *walk)
{
    if (walk->names_are_current) {
        return;
    }
    scene_names_add_config(walk->names, &walk->scene->arena, walk->checker->engine);
    const SceneNames *songs = &walk->names[SEGUE_KIND_SONG];
    for (uint32_t index = 0; index < songs->count; index++) {
        gather_stems(walk, songs->names[index]);
    }
    walk->names_are_current = true;
}

static void report_unknown(Walk *walk, Word word, const char *lead, const char *nearest)
{
    diagnose_error(&walk->scene->diagnostics, word.place, "unknown-name", "%s '%s'%s%s%s", lead, word.text,
                   nearest ? "; did you mean '" : "", nearest ? nearest : "", nearest ? "'?" : "");
}

static const char *lack_of(KindSet kinds)
{
    switch (kinds) {
    case MUSIC_KINDS:
        return "the config has no song, vibe or playlist named";
    case KIND(EVENT):
        return "the config has no event named";
    case KIND(BUS):
        return "the config has no bus named";
    case KIND(PARAMETER):
        return "the config has no parameter or read-out named";
    case KIND(MIX):
        return "the config has no mix named";
    default:
        return "the config has nothing that plays named";
    }
}

static void check_name(Walk *walk, Word name, KindSet kinds)
{
    gather_names(walk);
    bool known = (kinds == MUSIC_KINDS && name_id(name.text) == name_id("none")) ||
                 (kinds == KIND(EVENT) && is_default_event(name.text));
    for (segue_kind kind = 0; kind < KIND_COUNT; kind++) {
        known |= kinds >> kind & 1U && scene_names_find(&walk->names[kind], name.text);
    }
    Suggestion suggestion = suggestion_for(name.text);
    for (segue_kind kind = 0; !known && kind < KIND_COUNT; kind++) {
        if (kinds >> kind & 1U) {
            suggestion_offer(&suggestion, scene_names_nearest(&walk->names[kind], name.text));
        }
    }
    if (!known) {
        report_unknown(walk, name, lack_of(kinds), suggestion.best);
    }
}

static void check_parameter(Walk *walk, const Expectation *expectation)
{
    segue_parameter_status status = {0};
    if (segue_get_parameter(walk->checker->engine, expectation->name.text, &status) != SEGUE_OK) {
        check_name(walk, expectation->name, KIND(PARAMETER));
        return;
    }
    if (expectation->bounds.suffix == SUFFIX_PERCENT && !range_takes_percentages(status.least, status.most)) {
        diagnose_error(&walk->scene->diagnostics, expectation->place, "wrong-unit",
                       "%s runs from %g to %g, so write its value as a plain number", expectation->name.text,
                       (double)status.least, (double)status.most);
        return;
    }
    const Word choice = expectation->choice;
    if (!choice.text || (expectation->bounds.given && !status.choice_count) ||
        !isnan(parameter_choice_value(&status, choice.text))) {
        return;
    }
    Suggestion suggestion = suggestion_for(choice.text);
    for (uint32_t index = 0; index < status.choice_count; index++) {
        suggestion_offer(&suggestion, status.choices[index]);
    }
    report_unknown(walk, choice,
                   status.choice_count ? "this parameter has no choice" : "expected a number, yes or no, but found",
                   suggestion.best);
}

/* Which song will be playing is known only by playing, so a stem of any song will do. */
static void check_stem(Walk *walk, Word stem)
{
    gather_names(walk);
    if (!scene_names_find(&walk->stems, stem.text)) {
        const bool numbered = !stem.text[strspn(stem.text, "0123456789")];
        report_unknown(walk, stem, numbered ? "stems count from 0, and no song has a stem" : "no song has a stem named",
                       numbered ? NULL : scene_names_nearest(&walk->stems, stem.text));
    }
}

static void check_file(Walk *walk, Word file)
{
    const FileLog *log = &walk->checker->log;
    if (file_log_has(log, file.text)) {
        return;
    }
    Suggestion suggestion = suggestion_for(path_name(file.text));
    for (uint32_t index = 0; index < log->count; index++) {
        suggestion_offer(&suggestion, path_name(log->opened[index]));
    }
    report_unknown(walk, file, "the config uses no file called", suggestion.best);
}

static void check_expectation(Walk *walk, const Expectation *expectation)
{
    const KindSet kinds = expectation->probe->names;
    if (kinds == KIND(PARAMETER)) {
        check_parameter(walk, expectation);
    } else if (expectation->probe->measure == measure_stem) {
        check_stem(walk, expectation->name);
    } else if (kinds && expectation->name.text && !expectation->label) {
        check_name(walk, expectation->name, kinds);
    }
    const SceneNames *emitters = &walk->scene->emitters;
    if (expectation->emitter.text && !scene_names_find(emitters, expectation->emitter.text)) {
        report_unknown(walk, expectation->emitter, "no line of this scene names an emitter",
                       scene_names_nearest(emitters, expectation->emitter.text));
    }
    if (expectation->file.text) {
        check_file(walk, expectation->file);
    }
}

static void reload(Walk *walk, const char *stand_in)
{
    segue *engine = walk->checker->engine;
    segue_reload(engine, stand_in);
    segue_update(engine);
    segue_settle(engine);
    segue_poll(engine);
    walk->names_are_current = false;
    walk->has_reloaded = true;
}

static void walk_scene(void *context)
{
    Walk *walk = context;
    Scene *scene = walk->scene;
    for (const SceneLine *line = scene->first; line && scene->diagnostics.errors <= MOST_ERRORS; line = line->next) {
        if (line->verb->kind == LINE_COMMAND) {
            check_command_line(walk->checker->engine, line, &scene->diagnostics);
        } else if (line->verb->kind == LINE_EXPECT) {
            check_expectation(walk, line->expectation);
        } else if (line->verb->kind == LINE_RELOAD) {
            gather_names(walk);
            reload(walk, line->config);
        }
    }
}

bool checker_load(Checker *checker, Scene *scene, const char *path)
{
    scene_read(scene, path);
    Walk walk = {.checker = checker, .scene = scene};
    if (checker->engine && !scene->out_of_memory) {
        scene->out_of_memory = !guard_run(&scene->guard, walk_scene, &walk);
    }
    if (walk.has_reloaded) {
        reload(&walk, NULL);
    }
    return scene_report(scene, checker->on_diagnostic, checker->user) && checker->engine;
}

/* Walks a scene with an engine that plays nothing, and reports each name that its config does not have. */
#include "scene/checker.h"

#include "base/name.h"
#include "scene/measures.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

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

static bool is_accepted(segue *engine, const segue_command *command, Place place, Diagnostics *diagnostics)
{
    const segue_result result = segue_check_command(engine, command);
    if (result != SEGUE_OK) {
        diagnose_refusal(diagnostics, place, engine, result);
    }
    return result == SEGUE_OK;
}

static bool can_glide(segue *engine, const SceneLine *line, Diagnostics *diagnostics)
{
    const segue_value *value = line->command.values;
    segue_parameter_status status = {0};
    segue_get_parameter(engine, value->parameter.text, &status);
    if (status.choice_count || status.is_flag || isnan(setting_number(value))) {
        diagnose_error(diagnostics, line->value_places[0], "scene-syntax", "only a number can glide; leave out `over`");
        return false;
    }
    return true;
}

/* Each override is tried alone, so that every wrong one is reported at its own place. */
static bool check_play(segue *engine, const SceneLine *line, Diagnostics *diagnostics)
{
    segue_command part = line->command;
    part.value_count = 0;
    bool accepted = is_accepted(engine, &part, line->name_place, diagnostics);
    for (size_t i = 0; i < line->command.value_count; i++) {
        part = (segue_command){.verb = SEGUE_SET, .values = &line->command.values[i], .value_count = 1};
        accepted &= is_accepted(engine, &part, line->value_places[i], diagnostics);
    }
    return accepted && is_accepted(engine, &line->command, line->place, diagnostics);
}

bool check_command_line(segue *engine, const SceneLine *line, Diagnostics *diagnostics)
{
    const segue_command *command = &line->command;
    if (line->slot || (line->label && command->verb == SEGUE_STOP)) {
        return true;
    }
    if (command->verb == SEGUE_SET) {
        return is_accepted(engine, command, line->value_places[0], diagnostics) &&
               (!line->glide || can_glide(engine, line, diagnostics));
    }
    const segue_result result = segue_check_command(engine, command);
    if (result != SEGUE_OK && command->value_count) {
        return check_play(engine, line, diagnostics);
    }
    if (result != SEGUE_OK) {
        diagnose_refusal(diagnostics, result == SEGUE_ERROR_UNKNOWN_NAME ? line->name_place : line->place, engine,
                         result);
    }
    return result == SEGUE_OK;
}

static void gather(Walk *walk, SceneNames *names, const char *name)
{
    Arena *arena = &walk->scene->arena;
    if (!scene_names_find(names, name)) {
        scene_names_add(names, arena, arena_text(arena, name, strlen(name)));
    }
}

static void gather_stems(Walk *walk, const char *song)
{
    const char *name = NULL;
    for (uint32_t index = 0; (name = segue_stem_name_at(walk->checker->engine, song, index)); index++) {
        char number[NUMBER_TEXT_SIZE];
        (void)snprintf(number, sizeof number, "%u", (unsigned)index);
        gather(walk, &walk->stems, name);
        gather(walk, &walk->stems, number);
    }
}

static void gather_names(Walk *walk)
{
    for (segue_kind kind = 0; !walk->names_are_current && kind < KIND_COUNT; kind++) {
        const char *name = NULL;
        for (uint32_t index = 0; (name = segue_name_at(walk->checker->engine, kind, index)); index++) {
            gather(walk, &walk->names[kind], name);
            if (kind == SEGUE_KIND_SONG) {
                gather_stems(walk, name);
            }
        }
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
    for (const SceneLine *line = scene->first; line && !scene_has_too_many_errors(scene); line = line->next) {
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

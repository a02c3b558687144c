/* Reads a scene line by line, and works out each line's time. */
#include "scene/scene.h"

#include "scene/line_read.h"
#include "scene/scene_source.h"
#include "syntax/text.h"

/* How long a scene with no `end` runs on, so that its last line is heard. */
#define RUN_ON (2 * TICKS_PER_SECOND)

void scene_init(Scene *scene, const Files *files, uint32_t rate)
{
    *scene = (Scene){.files = files, .seed = DEFAULT_SEED, .rate = rate ? rate : DEFAULT_RATE};
    scene->arena = (Arena){.allocator = system_allocator(), .guard = &scene->guard};
    scene->diagnostics.arena = &scene->arena;
}

void scene_free(Scene *scene)
{
    arena_free(&scene->arena);
}

static Ticks read_time(const Scene *scene, Scanner *scanner, bool typed)
{
    const uint32_t start = scanner->at;
    const bool relative = scan_symbol(scanner, "+");
    if (!relative && !is_one_of(scan_peek(scanner), "0123456789.-")) {
        return scene->now;
    }
    const Ticks time = scan_time(scanner) + (relative ? scene->now : 0);
    const Place place = scan_place_since(scanner, start);
    /* A sum of rounded times may pass the same time written outright by a few ticks. */
    if (!typed && frame_at(time, scene->rate) < frame_at(scene->now, scene->rate)) {
        scan_fail(scanner, place, "time-order",
                  "time runs backwards, from %.10g s to %.10g s; move this line up, or start its time with + to count "
                  "from the line before",
                  ticks_to_seconds(scene->now), ticks_to_seconds(time));
        return scene->now;
    }
    if (time >= TICKS_NEVER) {
        scan_fail(scanner, place, "out-of-range", "this is more than a year into the scene");
        return scene->now;
    }
    return ticks_max(time, scene->now);
}

/* Null for a line with only a time, a comment or nothing, and for one with an error. */
static SceneLine *read_line(Scene *scene, Place place, bool typed)
{
    Scanner scanner = {.arena = &scene->arena, .diagnostics = &scene->diagnostics, .rate = scene->rate};
    scan_start(&scanner, place);
    const char *text = place.source->text;
    const char *bad = text_find_bad_byte((Span){text + scanner.at, text + scanner.end});
    if (bad) {
        scan_fail(&scanner, place_within(place, (size_t)(bad - text) - place.offset, 1), "encoding",
                  is_ascii(*bad) ? "this is a control character; delete it"
                                 : "this is not UTF-8 text; save the file as UTF-8");
    }
    scene->now = read_time(scene, &scanner, typed);
    return scan_done(&scanner) ? NULL : line_read(scene, &scanner);
}

static void warn_of_inexact_replay(Scene *scene, const SceneLine *line)
{
    if (!scene->is_inexact) {
        diagnose_warning(&scene->diagnostics, line->place, "inexact-replay",
                         "this will not sound exactly as it did when it was recorded: at %.3f s %s, which a replay "
                         "does not repeat",
                         ticks_to_seconds(line->time), line->command.text);
    }
    scene->is_inexact = true;
}

static void add_line(Scene *scene, SceneLine *line)
{
    const LineKind kind = line->verb->kind;
    if (kind == LINE_END) {
        scene->end = line->time;
        scene->end_place = line->place;
    } else if (kind == LINE_INEXACT) {
        warn_of_inexact_replay(scene, line);
    } else if (kind != LINE_SEED && kind != LINE_RATE) {
        *(scene->last ? &scene->last->next : &scene->first) = line;
        scene->last = line;
        scene->end = ticks_max(scene->end, line->time + line->glide + RUN_ON);
        scene->has_updates |= kind == LINE_UPDATE;
    }
}

static void read_file(void *context)
{
    Scene *scene = context;
    scene->path = arena_text(&scene->arena, scene->path, strlen(scene->path));
    Place place = {.source = scene_source_load(scene, scene->path, (Place){0})};
    bool overran = false;
    while (place.source && source_next_line(&place)) {
        SceneLine *line = read_line(scene, place, false);
        if (line && !scene->end_place.source) {
            add_line(scene, line);
        } else if (line && !overran) {
            diagnose_error(&scene->diagnostics, line->place, "after-end",
                           "this line comes after the scene's end, so it would never happen; move `end` below it");
            diagnose_note(&scene->diagnostics, scene->end_place, "the scene ends here");
            overran = true;
        }
    }
    if (!scene->first && !scene->end_place.source && scene->diagnostics.errors == 0) {
        diagnose_error(&scene->diagnostics, (Place){.source = place.source}, "empty-scene",
                       "this scene is empty; write lines such as `0 music NAME` and `10 end`");
    }
}

void scene_read(Scene *scene, const char *path)
{
    scene->path = path;
    scene->out_of_memory = !guard_run(&scene->guard, read_file, scene);
}

typedef struct {
    Scene *scene;
    const char *text;
    const SceneLine *line;
} Typing;

static void read_typed(void *context)
{
    Typing *typing = context;
    Place place = {.source = scene_source_typed(typing->scene, typing->text)};
    typing->scene->typed_count++;
    if (source_next_line(&place)) {
        place.line = typing->scene->typed_count;
        typing->line = read_line(typing->scene, place, true);
    }
}

const SceneLine *scene_read_typed(Scene *scene, const char *text, Ticks now)
{
    Typing typing = {scene, text, NULL};
    scene->now = ticks_max(scene->now, now);
    scene->out_of_memory = !guard_run(&scene->guard, read_typed, &typing);
    return typing.line;
}

bool scene_report(Scene *scene, void (*receive)(void *user, const segue_diagnostic *diagnostic), void *user)
{
    const bool clean = scene->diagnostics.errors == 0 && !scene->out_of_memory;
    diagnostics_deliver(&scene->diagnostics, receive, user);
    if (scene->out_of_memory && receive) {
        receive(user, &(segue_diagnostic){.code = "memory",
                                          .message = "memory ran out while reading this scene",
                                          .file = scene->path ? scene->path : ""});
    }
    scene->diagnostics = (Diagnostics){.arena = &scene->arena};
    return clean;
}

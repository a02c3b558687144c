/* Names and parameters for an oaml project's tracks, clips, layers and conditions. */
#include "base/name.h"
#include "import/oaml_writer.h"
#include "syntax/quotes.h"

/* oaml's tension takes this long to drop from 100 to 0. */
#define TENSION_FALL "19s"

static const char *const reserved_names[] = {
    "none", "all", "notes", "allow", "like", "include", "table", "audio folder", "default fade time"};
static const char *const reserved_parameters[] = {
    "distance", "bearing", "facing", "speed", "age",  "own",          "roll",          "and", "or",
    "not",      "is",      "in",     "yes",   "no",   "true",         "false",         "on",  "off",
    "by",       "per",     "notes",  "allow", "like", "emitter.roll", "listener.speed"};

static void reserve(Arena *arena, Map *taken, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        claim_name(arena, taken, names[i]);
    }
}

const char *claim_known_name(Writer *writer, Map *taken, const char *wanted, Place place)
{
    const char *name = claim_name(writer->arena, taken, wanted);
    if (name != wanted) {
        diagnose_warning(writer->diagnostics, place, "renamed",
                         "the name \"%s\" is taken, so the game must now use \"%s\"", wanted, name);
    }
    return output_text(writer->arena, name);
}

static void name_songs(Writer *writer, OamlTrack *track)
{
    Arena *arena = writer->arena;
    if (oaml_needs_pool(track)) {
        const char *pool = arena_format(arena, "%s_loops", unquote(arena, span_of(track->name)));
        const bool opens = oaml_count_role(track, ROLE_INTRO) == 0;
        track->pool = opens ? track->name : output_text(arena, claim_name(arena, &writer->names, pool));
    }
    OamlChoices openers;
    oaml_openers(track, &openers);
    EACH_CLIP(clip, track) {
        const bool opens_alone = openers.count == 1 && openers.items[0].name == clip->name;
        clip->name = opens_alone ? track->name : output_text(arena, claim_name(arena, &writer->names, clip->name));
    }
}

void settle_names(Writer *writer, OamlProject *project)
{
    reserve(writer->arena, &writer->names, reserved_names, COUNT_OF(reserved_names));
    EACH_TRACK(track, project) {
        if (!track->is_sfx) {
            track->name = claim_known_name(writer, &writer->names, track->name, track->place);
            writer->music_tracks++;
        }
    }
    EACH_TRACK(track, project) {
        for (uint32_t i = 0; i < track->clip_count && track->is_sfx; i++) {
            track->clips[i].name =
                claim_known_name(writer, &writer->names, track->clips[i].name, track->clips[i].place);
        }
    }
    settle_groups(writer, project);
    EACH_TRACK(track, project) {
        if (!track->is_sfx) {
            name_songs(writer, track);
        }
    }
}

static const char *parameter_name(Arena *arena, const OamlClip *clip)
{
    const int id = (int)clip->condition.value;
    if (id == OAML_TENSION || id == OAML_MAIN_LOOP) {
        return id == OAML_TENSION ? "tension" : "main_loop";
    }
    return arena_format(arena, "condition_%d", id);
}

const char *condition_text(Arena *arena, const OamlClip *clip)
{
    const char *name = parameter_name(arena, clip);
    const int value = (int)clip->value.value;
    switch ((int)clip->comparison.value) {
    case OAML_GREATER:
        return arena_format(arena, "%s > %d", name, value);
    case OAML_LESS:
        return arena_format(arena, "%s < %d", name, value);
    case OAML_RANGE:
        return arena_format(arena, "%s >= %d and %s <= %d", name, value, name, (int)clip->upper_value.value);
    default:
        return arena_format(arena, "%s is %d", name, value);
    }
}

static bool is_tested(const OamlTrack *track, const OamlClip *clip)
{
    return clip->role == ROLE_CONDITIONAL || (clip->role == ROLE_LOOP && oaml_count_role(track, ROLE_LOOP) > 1 &&
                                              clip->condition.value == OAML_MAIN_LOOP);
}

static void declare_condition(Writer *writer, Map *taken, const OamlClip *clip)
{
    const char *name = parameter_name(writer->arena, clip);
    if (map_get(taken, name_id(name)) != MAP_ABSENT) {
        return;
    }
    claim_name(writer->arena, taken, name);
    if (clip->condition.value != OAML_TENSION) {
        output_line(&writer->output, "%s { Default = 0 }   # oaml's condition %d", name, (int)clip->condition.value);
        return;
    }
    output_line(&writer->output,
                "tension { Range = 0, 100; Fall = " TENSION_FALL " }   # it rises at once, and sinks slowly");
    diagnose_warning(writer->diagnostics, clip->condition.place, "not-imported",
                     "tension does not add up: have the game set it to a level, and to 0 to let it sink");
}

typedef struct {
    Map taken, by_name;
    const char **names;
    uint32_t count;
} Layers;

static void declare_layer(Writer *writer, Layers *layers, OamlFile *file, Place place)
{
    uint32_t index = map_get(&layers->by_name, name_id(file->layer));
    if (index == MAP_ABSENT) {
        index = layers->count;
        map_put_in(&layers->by_name, writer->arena, name_id(file->layer), index);
        layers->names = arena_grow(writer->arena, (void *)layers->names, layers->count++, sizeof(const char *));
        layers->names[index] = claim_known_name(writer, &layers->taken, file->layer, place);
        output_line(&writer->output, "%s { Range = 0, 1; Default = 1 }   # a layer's gain", layers->names[index]);
    }
    file->layer = layers->names[index];
}

void write_parameters(Writer *writer, OamlProject *project)
{
    Layers layers = {0};
    reserve(writer->arena, &layers.taken, reserved_parameters, COUNT_OF(reserved_parameters));
    EACH_TRACK(track, project) {
        EACH_CLIP(clip, track) {
            if (!track->is_sfx && is_tested(track, clip)) {
                declare_condition(writer, &layers.taken, clip);
            }
        }
    }
    EACH_TRACK(track, project) {
        EACH_CLIP(clip, track) {
            for (uint32_t i = 0; i < clip->file_count; i++) {
                if (clip->files[i].layer) {
                    declare_layer(writer, &layers, &clip->files[i], clip->place);
                }
            }
        }
    }
}

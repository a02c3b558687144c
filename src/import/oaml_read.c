/* An oaml.defs file, in either of its forms, to a project. */
#include "base/file.h"
#include "base/name.h"
#include "base/path.h"
#include "import/oaml.h"
#include "import/xml.h"
#include "syntax/bounds.h"
#include "syntax/quantity.h"
#include "syntax/text.h"

#include <math.h>
#include <stdlib.h>

#define LARGEST_FILE   ((size_t)16 * 1024 * 1024)
#define LARGEST_NUMBER 16777216.0 /* parameters are floats */
/* A config's name may be two of these, with a number after them. */
#define LONGEST_NAME ((MAX_NAME_BYTES - 15) / 2)

enum { TYPE_INTRO = 1, TYPE_ENDING = 3, TYPE_CONDITIONAL = 4 };

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    OamlProject project;
} Reader;

typedef enum { WHOLE, SIGNED, FRACTIONAL } NumberKind;

typedef struct {
    const char *name;
    size_t offset;
    NumberKind kind;
} Field;

static const Field track_fields[] = {
    {"volume", offsetof(OamlTrack, volume), FRACTIONAL},     {"fadeIn", offsetof(OamlTrack, fade_in), WHOLE},
    {"fadeOut", offsetof(OamlTrack, fade_out), WHOLE},       {"xfadeIn", offsetof(OamlTrack, crossfade_in), WHOLE},
    {"xfadeOut", offsetof(OamlTrack, crossfade_out), WHOLE}, {0},
};

static const Field clip_fields[] = {
    {"type", offsetof(OamlClip, type), WHOLE},
    {"volume", offsetof(OamlClip, volume), FRACTIONAL},
    {"bpm", offsetof(OamlClip, bpm), FRACTIONAL},
    {"beatsPerBar", offsetof(OamlClip, beats_per_bar), WHOLE},
    {"bars", offsetof(OamlClip, bars), WHOLE},
    {"playOrder", offsetof(OamlClip, play_order), WHOLE},
    {"randomChance", offsetof(OamlClip, chance), SIGNED},
    {"condId", offsetof(OamlClip, condition), WHOLE},
    {"condType", offsetof(OamlClip, comparison), WHOLE},
    {"condValue", offsetof(OamlClip, value), SIGNED},
    {"condValue2", offsetof(OamlClip, upper_value), SIGNED},
    {"minMovementBars", offsetof(OamlClip, movement_bars), WHOLE},
    {"fadeIn", offsetof(OamlClip, fade_in), WHOLE},
    {"fadeOut", offsetof(OamlClip, fade_out), WHOLE},
    {"xfadeIn", offsetof(OamlClip, crossfade_in), WHOLE},
    {"xfadeOut", offsetof(OamlClip, crossfade_out), WHOLE},
    {0},
};

static bool is_named(const Element *element, const char *name)
{
    return strcmp(element->name, name) == 0;
}

static void leave_out(const Reader *reader, Place place, const char *message)
{
    diagnose_warning(reader->diagnostics, place, "not-imported", "%s", message);
}

static const char *checked_name(const Reader *reader, const char *name, Place place)
{
    if (strlen(name) > LONGEST_NAME) {
        diagnose_error(reader->diagnostics, place, "limit",
                       "a name may be at most %u bytes long; give this a shorter one", LONGEST_NAME);
    }
    return name;
}

/* oaml reads whole numbers as C does, so 0x10 is 16 and 010 is 8. */
static double read_number(const Reader *reader, const char *text, NumberKind kind, Place place)
{
    char *end = NULL;
    Quantity quantity = {.number = (double)strtoll(text, &end, 0)};
    const size_t length = strlen(text);
    const bool readable = (kind != FRACTIONAL && *end == '\0') ||
                          (quantity_read(text, length, &quantity) == length && quantity.suffix == SUFFIX_NONE);
    if (!readable || fabs(quantity.number) > LARGEST_NUMBER || (kind != SIGNED && quantity.number < 0)) {
        diagnose_error(reader->diagnostics, place, "bad-number", "\"%s\" is not a number from %d to %.0f%s", text,
                       kind == SIGNED ? -(int)LARGEST_NUMBER : 0, LARGEST_NUMBER,
                       strchr(text, ',') ? "; decimals take a \".\"" : "");
        return 0;
    }
    return kind == FRACTIONAL ? quantity.number : trunc(quantity.number);
}

static void read_field(const Reader *reader, const Element *element, const Field *fields, void *owner)
{
    Suggestion suggestion = suggestion_for(element->name);
    for (; fields && fields->name; fields++) {
        if (is_named(element, fields->name)) {
            const OamlNumber number = {read_number(reader, element->text, fields->kind, element->place),
                                       element->place};
            memcpy((char *)owner + fields->offset, &number, sizeof number);
            return;
        }
        suggestion_offer(&suggestion, fields->name);
    }
    diagnose_warning(reader->diagnostics, element->place, "not-imported", "oaml has no <%s> here, so it is left out%s",
                     element->name,
                     suggestion.best ? arena_format(reader->arena, "; did you mean <%s>?", suggestion.best) : "");
}

static void read_file(const Reader *reader, const Element *element, OamlClip *clip)
{
    if (element->text[0] == '\0' || strchr(element->text, '*')) {
        diagnose_error(reader->diagnostics, element->place, "bad-file-name",
                       "a file's name may not be empty, or hold \"*\"");
        return;
    }
    const char *layer = xml_attribute(element, "layer");
    const char *chance = xml_attribute(element, "randomChance");
    layer = layer && *layer ? checked_name(reader, layer, element->place) : NULL;
    if (chance && !layer) {
        leave_out(reader, element->place, "oaml ignores the randomChance of a file with no layer, so it is left out");
        chance = NULL;
    }
    clip->files = arena_grow(reader->arena, clip->files, clip->file_count, sizeof(OamlFile));
    clip->files[clip->file_count++] = (OamlFile){path_join(reader->arena, ".", element->text), layer,
                                                 chance ? read_number(reader, chance, SIGNED, element->place) : 0};
}

static OamlRole role_of(const OamlClip *clip)
{
    if (clip->type.value == TYPE_INTRO) {
        return ROLE_INTRO;
    }
    if (clip->type.value == TYPE_CONDITIONAL) {
        return ROLE_CONDITIONAL;
    }
    return clip->chance.value > 0 ? ROLE_CHANCE : ROLE_LOOP;
}

/* Returns whether it is to be kept. */
static bool check_music_clip(const Reader *reader, const OamlClip *clip)
{
    const double condition = clip->condition.value;
    if (clip->comparison.value > OAML_RANGE) {
        diagnose_error(reader->diagnostics, clip->comparison.place, "bad-number", "a condType is 0, 1, 2 or 3");
    }
    if (clip->type.value == TYPE_ENDING) {
        leave_out(
            reader, clip->type.place,
            "this ending becomes an ordinary loop, as it is in oaml; to end with it, make it a transition's Bridge");
    }
    if (clip->fade_out.value > 0) {
        leave_out(reader, clip->fade_out.place, "oaml never uses a clip's fadeOut, so it is left out");
    }
    if (clip->role == ROLE_CONDITIONAL && (condition == 0 || condition == OAML_MAIN_LOOP)) {
        leave_out(reader, clip->place,
                  "this conditional clip is left out, since with a condId of 0 or 2 it never plays");
        return false;
    }
    if (clip->role != ROLE_CONDITIONAL && condition != 0 && (clip->role != ROLE_LOOP || condition != OAML_MAIN_LOOP)) {
        leave_out(reader, clip->condition.place, "oaml ignores this condition on this type of clip, so it is left out");
    }
    return true;
}

static const char *file_stem(Arena *arena, const char *path)
{
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot > name ? arena_text(arena, name, (size_t)(dot - name)) : name;
}

static void read_clip(const Reader *reader, const Element *audio, OamlTrack *track)
{
    OamlClip clip = {.name = "", .place = audio->place, .volume = {.value = 1}};
    for (const Element *element = audio->first; element; element = element->next) {
        if (is_named(element, "name")) {
            clip.name = element->text;
        } else if (is_named(element, "filename")) {
            read_file(reader, element, &clip);
        } else {
            read_field(reader, element, clip_fields, &clip);
        }
    }
    clip.role = role_of(&clip);
    if (clip.file_count == 0) {
        leave_out(reader, clip.place, "this clip has no <filename>, so it is left out");
    } else if (track->is_sfx || check_music_clip(reader, &clip)) {
        clip.name =
            checked_name(reader, clip.name[0] ? clip.name : file_stem(reader->arena, clip.files[0].path), clip.place);
        track->clips = arena_grow(reader->arena, track->clips, track->clip_count, sizeof(OamlClip));
        track->clips[track->clip_count++] = clip;
    }
}

static void settle_order(const Reader *reader, OamlTrack *track)
{
    const OamlClip *numbered = NULL;
    const OamlClip *by_chance = NULL;
    track->ordered = true;
    for (const OamlClip *clip = track->clips; clip < track->clips + track->clip_count; clip++) {
        by_chance = clip->role == ROLE_CHANCE ? clip : by_chance;
        if (clip->role == ROLE_LOOP) {
            track->ordered &= clip->play_order.value > 0;
            numbered = clip->play_order.value > 0 ? clip : numbered;
        }
    }
    if (numbered && !track->ordered) {
        leave_out(reader, numbered->play_order.place,
                  "playOrder is left out, since it counts only if every loop has one");
    } else if (numbered && by_chance) {
        leave_out(reader, by_chance->chance.place,
                  "after this clip the play order starts again, where oaml carries on");
    }
}

static void read_label(const Reader *reader, const Element *element, OamlTrack *track)
{
    OamlLabels *labels = is_named(element, "group") ? &track->groups : &track->subgroups;
    if (track->is_sfx) {
        leave_out(reader, element->place, "only music is picked by group, so this is left out");
    } else if (labels->count == OAML_MOST_LABELS) {
        diagnose_error(reader->diagnostics, element->place, "limit", "a track may have at most %u of <%s>",
                       OAML_MOST_LABELS, element->name);
    } else if (element->text[0] != '\0') {
        labels->items = arena_grow(reader->arena, labels->items, labels->count, sizeof(OamlLabel));
        labels->items[labels->count++] =
            (OamlLabel){checked_name(reader, element->text, element->place), element->place};
    }
}

static void read_track(Reader *reader, const Element *parent)
{
    const char *type = xml_attribute(parent, "type");
    OamlTrack track = {.place = parent->place, .is_sfx = type && strcmp(type, "sfx") == 0, .volume = {.value = 1}};
    track.name = track.is_sfx ? "Sfx" : "Track";
    for (const Element *element = parent->first; element; element = element->next) {
        if (is_named(element, "name")) {
            track.name = element->text[0] ? checked_name(reader, element->text, element->place) : track.name;
        } else if (is_named(element, "audio")) {
            read_clip(reader, element, &track);
        } else if (is_named(element, "group") || is_named(element, "subgroup")) {
            read_label(reader, element, &track);
        } else {
            read_field(reader, element, track_fields, &track);
        }
    }
    if (track.clip_count == 0) {
        leave_out(reader, track.place, "this track has no clips, so it is left out");
        return;
    }
    if (track.subgroups.count > 0 && track.groups.count == 0) {
        leave_out(reader, track.subgroups.items[0].place,
                  "a subgroup with no <group> is never picked, so it is left out");
    }
    if (!track.is_sfx && track.clip_count > OAML_MOST_CLIPS) {
        diagnose_error(reader->diagnostics, track.place, "limit", "a music track may have at most %u clips",
                       OAML_MOST_CLIPS);
    } else if (!track.is_sfx) {
        settle_order(reader, &track);
    }
    OamlProject *project = &reader->project;
    project->tracks = arena_grow(reader->arena, project->tracks, project->track_count, sizeof(OamlTrack));
    project->tracks[project->track_count++] = track;
}

/* A project's own bpm and beatsPerBar are only the editor's defaults for new clips. */
// NOLINTNEXTLINE(misc-no-recursion): the XML's depth has been bounded
static void read_tracks(Reader *reader, const Element *parent)
{
    for (const Element *element = parent->first; element; element = element->next) {
        if (is_named(element, "track")) {
            read_track(reader, element);
        } else if (is_named(element, "project")) {
            read_tracks(reader, element);
        } else if (!is_named(element, "bpm") && !is_named(element, "beatsPerBar")) {
            read_field(reader, element, NULL, NULL);
        }
    }
}

OamlProject oaml_read(const Files *files, Arena *arena, Diagnostics *diagnostics, const char *path)
{
    Reader reader = {.arena = arena, .diagnostics = diagnostics};
    Source *source = ARENA_NEW(arena, Source);
    source->path = path;
    const Place whole_file = {.source = source};
    char *text = NULL;
    size_t size = 0;
    const ReadResult result = file_read_all(files, path, LARGEST_FILE, arena, &text, &size);
    if (result != READ_OK) {
        diagnose_error(diagnostics, whole_file, "unreadable-file", "'%s' %s", path, read_result_text(result));
        return reader.project;
    }
    if (text_encoding((Span){text, text + size}) != ENCODING_BYTES) {
        diagnose_error(diagnostics, whole_file, "encoding", "this file is UTF-16, or is not text; save it as UTF-8");
        return reader.project;
    }
    source->size = (uint32_t)text_tidy(text, size);
    source->text = text;
    const Element *root = xml_read(arena, diagnostics, source);
    if (root) {
        read_tracks(&reader, root);
    }
    if (reader.project.track_count == 0 && diagnostics->errors == 0) {
        diagnose_error(diagnostics, whole_file, "no-tracks",
                       "there is no <track> with a clip here; is it an oaml.defs file?");
    }
    return reader.project;
}

/* A reader for each kind of part. */
#include "scene/part_read.h"

#include "base/name.h"
#include "scene/expectation.h"
#include "scene/geometry_read.h"

#include <string.h>

static Word read_word(LineReader *reader)
{
    return scan_word(reader->scanner, reader->part->placeholder);
}

static void take_name(LineReader *reader, Word name)
{
    reader->command->name.text = name.text;
    reader->line->name_place = name.place;
}

static void read_name(LineReader *reader)
{
    take_name(reader, read_word(reader));
}

static void read_whole_name(LineReader *reader)
{
    take_name(reader, scan_rest(reader->scanner, reader->part->placeholder));
}

static void read_target(LineReader *reader)
{
    reader->stops_all = scan_keyword(reader->scanner, "all");
    if (!reader->stops_all) {
        const Word name = read_word(reader);
        reader->line->label = scene_names_find(&reader->scene->labels, name.text);
        take_name(reader, (Word){reader->line->label ? NULL : name.text, name.place, name.quoted});
    }
}

static const char *read_emitter_name(LineReader *reader)
{
    const Word name = read_word(reader);
    if (strlen(name.text) >= SEGUE_EMITTER_NAME_SIZE) {
        scan_fail(reader->scanner, name.place, "limit", "the name of an emitter or chunk may be at most %d bytes long",
                  SEGUE_EMITTER_NAME_SIZE - 1);
    }
    Scene *scene = reader->scene;
    if (reader->command->verb == SEGUE_REMOVE && !scene->has_updates && !reader->scanner->failed &&
        !scene_names_find(&scene->emitters, name.text)) {
        diagnose_warning(&scene->diagnostics, name.place, "nothing-to-remove",
                         "no line before this names an emitter or chunk '%s'; check its spelling", name.text);
    }
    scene_names_add(&scene->emitters, &scene->arena, name.text);
    return name.text;
}

static void read_emitter(LineReader *reader)
{
    reader->command->emitter.text = read_emitter_name(reader);
}

static void read_emitter_or_none(LineReader *reader)
{
    if (!scan_keyword(reader->scanner, "none")) {
        read_emitter(reader);
    }
}

static void read_parent(LineReader *reader)
{
    reader->line->name_place = scan_place(reader->scanner);
    reader->command->name.text = read_emitter_name(reader);
}

static void read_text(LineReader *reader)
{
    reader->command->text = read_word(reader).text;
}

static void read_chunk(LineReader *reader)
{
    reader->command->text = read_emitter_name(reader);
}

/* Values stay text, because only the config knows whether 2 is a number or the name of a choice. */
static void read_values(LineReader *reader)
{
    Scanner *scanner = reader->scanner;
    const bool is_list = reader->part->slot == SLOT_OVERRIDES;
    segue_value values[SEGUE_MAX_OVERRIDES] = {0};
    Place places[SEGUE_MAX_OVERRIDES];
    size_t count = 0;
    do {
        if (count == SEGUE_MAX_OVERRIDES) {
            scan_fail(scanner, scan_place(scanner), "limit", "one play can override at most %d parameters",
                      SEGUE_MAX_OVERRIDES);
            return;
        }
        const uint32_t start = scanner->at;
        values[count].parameter.text = scan_word(scanner, "a parameter").text;
        scan_symbol(scanner, "=");
        values[count].choice = scan_word(scanner, "its value").text;
        places[count++] = scan_place_since(scanner, start);
    } while (is_list && scan_symbol(scanner, ","));
    reader->command->values = memcpy(ARENA_ARRAY(scanner->arena, segue_value, count), values, count * sizeof *values);
    reader->command->value_count = count;
    reader->line->value_places = memcpy(ARENA_ARRAY(scanner->arena, Place, count), places, count * sizeof *places);
}

static void read_fade(LineReader *reader)
{
    reader->command->seconds = scan_seconds(reader->scanner);
}

static void read_glide(LineReader *reader)
{
    reader->line->glide = scan_time(reader->scanner);
}

static void read_volume(LineReader *reader)
{
    const uint32_t start = reader->scanner->at;
    const Quantity quantity = scan_quantity(reader->scanner, "a volume");
    reader->command->volume = (float)scan_gain_of(reader->scanner, quantity, start);
}

static void read_position(LineReader *reader)
{
    reader->command->position = scan_vector(reader->scanner);
}

static void read_facing(LineReader *reader)
{
    reader->command->facing = scan_vector(reader->scanner);
}

static void read_up(LineReader *reader)
{
    reader->command->up = scan_vector(reader->scanner);
}

static void read_shape(LineReader *reader)
{
    reader->command->shape = scan_shape(reader->scanner);
}

static void read_points(LineReader *reader)
{
    const PointList list = scan_points(reader->scanner, reader->scene);
    reader->command->points = list.points;
    reader->command->point_count = list.count;
}

static void read_label(LineReader *reader)
{
    reader->line->label = scene_names_add(&reader->scene->labels, &reader->scene->arena, read_word(reader).text);
}

static void read_new_save(LineReader *reader)
{
    reader->line->slot = scene_names_add(&reader->scene->slots, &reader->scene->arena, read_word(reader).text);
}

static void read_old_save(LineReader *reader)
{
    const Word slot = read_word(reader);
    if (!slot.quoted && name_id(slot.text) == name_id("bytes") && !scan_done(reader->scanner)) {
        reader->command->data = scan_bytes(reader->scanner, &reader->command->data_size);
        return;
    }
    reader->line->slot = scene_names_find(&reader->scene->slots, slot.text);
    if (!reader->line->slot) {
        scan_fail(reader->scanner, slot.place, "unknown-name", "nothing was saved as '%s'; put `save %s` before this",
                  slot.text, slot.text);
    }
}

static void read_config(LineReader *reader)
{
    const Word path = scan_path(reader->scanner, reader->part->placeholder);
    const Files *files = reader->scene->files;
    segue_file_info info = {0};
    if (!reader->scanner->failed && !files->stat(files->user, path.text, &info)) {
        scan_fail(reader->scanner, path.place, "missing-file", "'%s' does not exist", path.text);
    }
    reader->line->config = path.text;
    reader->line->name_place = path.place;
}

static uint64_t read_setting_of_scene(LineReader *reader, bool *given)
{
    if (*given || reader->scene->now > 0) {
        scan_fail(reader->scanner, reader->line->place, "scene-syntax",
                  "`%s` holds for the whole scene, so give it once, at time 0", reader->line->verb->words);
    }
    *given = true;
    return scan_whole(reader->scanner, "a whole number");
}

static void read_seed(LineReader *reader)
{
    reader->scene->seed = read_setting_of_scene(reader, &reader->scene->has_seed);
}

static void read_rate(LineReader *reader)
{
    const Place place = scan_place(reader->scanner);
    const uint64_t rate = read_setting_of_scene(reader, &reader->scene->has_rate);
    if (rate < LOWEST_RATE || rate > HIGHEST_RATE) {
        scan_fail(reader->scanner, place, "out-of-range", "a rate is from %u to %u", LOWEST_RATE, HIGHEST_RATE);
        return;
    }
    reader->scene->rate = (uint32_t)rate;
}

static void read_expectation(LineReader *reader)
{
    reader->line->expectation = expectation_read(reader->scene, reader->scanner);
}

static void (*const part_readers[SLOT_COUNT])(LineReader *reader) = {
    [SLOT_NAME] = read_name,
    [SLOT_WHOLE_NAME] = read_whole_name,
    [SLOT_TARGET] = read_target,
    [SLOT_EMITTER] = read_emitter,
    [SLOT_EMITTER_OR_NONE] = read_emitter_or_none,
    [SLOT_PARENT] = read_parent,
    [SLOT_TEXT] = read_text,
    [SLOT_CHUNK] = read_chunk,
    [SLOT_SETTING] = read_values,
    [SLOT_OVERRIDES] = read_values,
    [SLOT_FADE] = read_fade,
    [SLOT_GLIDE] = read_glide,
    [SLOT_VOLUME] = read_volume,
    [SLOT_POSITION] = read_position,
    [SLOT_FACING] = read_facing,
    [SLOT_UP] = read_up,
    [SLOT_SHAPE] = read_shape,
    [SLOT_POINTS] = read_points,
    [SLOT_LABEL] = read_label,
    [SLOT_NEW_SAVE] = read_new_save,
    [SLOT_OLD_SAVE] = read_old_save,
    [SLOT_CONFIG] = read_config,
    [SLOT_SEED] = read_seed,
    [SLOT_RATE] = read_rate,
    [SLOT_EXPECTATION] = read_expectation,
};

void part_read(LineReader *reader, const Part *part)
{
    reader->part = part;
    part_readers[part->slot](reader);
}

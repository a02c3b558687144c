/* Writes a command as a scene line, by the table of verbs. */
#include "scene/line_write.h"

#include "scene/verbs.h"
#include "syntax/quantity.h"
#include "syntax/text.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

static void add_hex(SceneText *text, unsigned char byte)
{
    static const char digits[] = "0123456789abcdef";
    scene_text_add(text, (const char[]){digits[byte >> 4U], digits[byte & 15U]}, 2);
}

/* Reading tidies away odd spaces and invisible characters. The end of `text` is borrowed to try that on a copy. */
static bool survives_reading(SceneText *text, const char *string)
{
    const size_t start = text->size;
    const size_t length = strlen(string);
    scene_text_add(text, string, length + 1);
    if (text->failed) {
        return false;
    }
    text->size = start;
    return text_tidy(text->bytes + start, length) == length && !text_find_bad_byte(span_of(text->bytes + start));
}

static void add_quoted(SceneText *text, const char *string)
{
    const bool keeps_letters = survives_reading(text, string);
    scene_text_add_string(text, "\"");
    for (const char *letter = string; *letter; letter++) {
        if (*letter == '"' || *letter == '\\') {
            scene_text_add(text, (const char[]){*letter, *letter}, 2);
        } else if (*letter == '\n') {
            scene_text_add_string(text, "\\n");
        } else if (is_ascii(*letter) ? *letter < ' ' || *letter == '\x7f' : !keeps_letters) {
            scene_text_add_string(text, "\\x");
            add_hex(text, (unsigned char)*letter);
        } else {
            scene_text_add(text, letter, 1);
        }
    }
    scene_text_add_string(text, "\"");
}

void line_write_name(SceneText *text, const char *name)
{
    bool plain = name[0] != '\0' && !is_scene_keyword(name);
    for (const char *letter = name; plain && *letter; letter++) {
        plain = ascii_is_letter(*letter) || ascii_is_digit(*letter) || strchr("_-.", *letter);
    }
    if (plain) {
        scene_text_add_string(text, name);
    } else {
        add_quoted(text, name);
    }
}

static void add_float(SceneText *text, float number)
{
    char digits[NUMBER_TEXT_SIZE];
    scene_text_add_string(text, number_text(number, digits));
}

static void add_double(SceneText *text, double number)
{
    char digits[NUMBER_TEXT_SIZE];
    for (int precision = DBL_DIG; precision <= DBL_DECIMAL_DIG; precision++) {
        char local[NUMBER_TEXT_SIZE];
        (void)snprintf(local, sizeof local, "%.*g", precision, number);
        /* Whatever stands between the whole part and the next digit or exponent is the locale's decimal point. */
        const size_t whole = strspn(local, "-0123456789");
        const size_t point = strcspn(local + whole, "0123456789e");
        memcpy(digits, local, whole);
        (void)snprintf(digits + whole, sizeof digits - whole, "%s%s", point ? "." : "", local + whole + point);
        Quantity back = {0};
        if (quantity_read(digits, strlen(digits), &back) && back.number == number) {
            break;
        }
    }
    scene_text_add_string(text, digits);
}

static void add_floats(SceneText *text, segue_vec3 vector, unsigned count)
{
    const float numbers[] = {vector.x, vector.y, vector.z};
    for (unsigned i = 0; i < count && i < COUNT_OF(numbers); i++) {
        scene_text_add_string(text, i ? " " : "");
        add_float(text, numbers[i]);
    }
}

static void add_values(SceneText *text, const segue_command *command, const char *between)
{
    for (size_t i = 0; i < command->value_count; i++) {
        const segue_value *value = &command->values[i];
        scene_text_add_string(text, i ? ", " : "");
        line_write_name(text, value->parameter.text);
        scene_text_add_string(text, between);
        if (value->choice) {
            line_write_name(text, value->choice);
            continue;
        }
        /* The point keeps the number 2 apart from a choice that is named 2. */
        char digits[NUMBER_TEXT_SIZE];
        scene_text_add_string(text, number_text(value->number, digits));
        scene_text_add_string(text, strpbrk(digits, ".e") ? "" : ".0");
    }
}

static void add_volume(SceneText *text, float volume)
{
    if (volume <= 1) {
        add_float(text, volume);
        return;
    }
    add_double(text, (double)volume * 100);
    scene_text_add_string(text, "%");
}

static void add_shape(SceneText *text, segue_shape shape)
{
    const ShapeSpelling *spelling = shape_spelling(shape.kind);
    scene_text_add_string(text, spelling->word);
    scene_text_add_string(text, spelling->size_count ? " " : "");
    add_floats(text, shape.size, spelling->size_count);
}

static void add_points(SceneText *text, const segue_command *command)
{
    for (size_t i = 0; i < command->point_count; i++) {
        scene_text_add_string(text, i ? ", " : "");
        add_floats(text, command->points[i], 3);
    }
}

static void add_save(SceneText *text, const segue_command *command)
{
    scene_text_add_string(text, "bytes ");
    for (size_t i = 0; i < command->data_size; i++) {
        add_hex(text, ((const unsigned char *)command->data)[i]);
    }
}

static void add_label(SceneText *text, uint32_t label)
{
    scene_text_add_string(text, "@");
    scene_text_add_whole(text, label);
}

static void add_name_or(SceneText *text, const char *name, const char *absent)
{
    if (name) {
        line_write_name(text, name);
    } else {
        scene_text_add_string(text, absent);
    }
}

static bool is_direction(segue_vec3 vector)
{
    return vector.x != 0 || vector.y != 0 || vector.z != 0;
}

static bool is_given(Slot slot, const segue_command *command, uint32_t label)
{
    switch (slot) {
    case SLOT_NAME:
        return command->name.text;
    case SLOT_TARGET:
        return label || command->name.text || !command->emitter.text;
    case SLOT_EMITTER:
        return command->emitter.text && !(command->verb == SEGUE_STOP && label);
    case SLOT_CHUNK:
        return command->text;
    case SLOT_OVERRIDES:
        return command->value_count > 0;
    case SLOT_FADE:
        return command->seconds >= 0;
    case SLOT_FACING:
        return is_direction(command->facing);
    case SLOT_UP:
        return is_direction(command->up);
    case SLOT_LABEL:
        return label;
    default:
        return false;
    }
}

static void add_part(SceneText *text, Slot slot, const segue_command *command, uint32_t label)
{
    /* clang-format off */
    switch (label && slot == SLOT_TARGET ? SLOT_LABEL : slot) {
    case SLOT_TARGET:          add_name_or(text, command->name.text, "all"); break;
    case SLOT_EMITTER:
    case SLOT_EMITTER_OR_NONE: add_name_or(text, command->emitter.text, "none"); break;
    case SLOT_TEXT:            add_quoted(text, command->text ? command->text : ""); break;
    case SLOT_CHUNK:           line_write_name(text, command->text); break;
    case SLOT_SETTING:         add_values(text, command, " "); break;
    case SLOT_OVERRIDES:       add_values(text, command, "="); break;
    case SLOT_FADE:            add_double(text, command->seconds); break;
    case SLOT_VOLUME:          add_volume(text, command->volume); break;
    case SLOT_POSITION:        add_floats(text, command->position, 3); break;
    case SLOT_FACING:          add_floats(text, command->facing, 3); break;
    case SLOT_UP:              add_floats(text, command->up, 3); break;
    case SLOT_SHAPE:           add_shape(text, command->shape); break;
    case SLOT_POINTS:          add_points(text, command); break;
    case SLOT_LABEL:           add_label(text, label); break;
    case SLOT_OLD_SAVE:        add_save(text, command); break;
    default:                   add_name_or(text, command->name.text, "none"); break;
    }
    /* clang-format on */
}

void line_write(SceneText *text, const segue_command *command, uint32_t label)
{
    const Verb *verb = verb_for(command);
    scene_text_add_string(text, verb->words);
    for (const Part *part = verb->parts; part->slot != SLOT_NONE; part++) {
        if (part->optional && !is_given(part->slot, command, label)) {
            continue;
        }
        scene_text_add_string(text, " ");
        if (part->keyword) {
            scene_text_add_string(text, part->keyword);
            scene_text_add_string(text, " ");
        }
        add_part(text, part->slot, command, label);
    }
}

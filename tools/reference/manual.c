/* Writes docs/reference.md. */
#include "writers.h"

#include <ctype.h>

static const KeySpec *const treatment_keys[] = {volume_keys, pitch_keys, colour_keys, chance_keys, onset_keys};

static bool is_treatment(const KeySpec *keys)
{
    bool found = false;
    for (size_t index = 0; index < COUNT_OF(treatment_keys); index++) {
        found |= treatment_keys[index] == keys;
    }
    return found;
}

static void write_type(FILE *file, const KeySpec *key)
{
    const KeyType *type = &key_types[key->type];
    for (const Word *word = type->words; word && word->word; word++) {
        fprintf(file, "`%s`%s", word->word, word[1].word ? ", " : "");
    }
    if (!type->words) {
        fputs(key->takes ? key->takes : type->text, file);
    }
    if (type->least) {
        fprintf(file, ", %s to %s%s", type->least, type->most, type->varies ? " ~" : "");
    }
}

static void write_rows(FILE *file, const KeySpec *keys)
{
    for (const KeySpec *key = keys; key->name; key++) {
        fprintf(file, "| `%s` | ", key->name);
        write_type(file, key);
        if (key->fallback) {
            fprintf(file, " | `%s` | %s", key->fallback, key->help);
        } else {
            fprintf(file, " | %s | %s", key->required ? "required" : "", key->help);
        }
        if (key->needs) {
            fprintf(file, " Needs `%s`.", key->needs);
        }
        fputs(" |\n", file);
    }
}

static void write_heading_row(FILE *file)
{
    fputs("| Key | Takes | Default | Meaning |\n|---|---|---|---|\n", file);
}

static bool has_group(const BlockSpec *block, const KeySpec *keys)
{
    bool found = false;
    for (size_t index = 0; block && index < MOST_GROUPS; index++) {
        found |= block->groups[index].keys == keys;
    }
    return found;
}

static void write_treatment_names(FILE *file, const BlockSpec *block)
{
    const char *before = "[Treatment](#treatments) keys: ";
    for (size_t index = 0; index < COUNT_OF(treatment_keys); index++) {
        for (const KeySpec *key = treatment_keys[index]; has_group(block, treatment_keys[index]) && key->name; key++) {
            fprintf(file, "%s`%s`", before, key->name);
            before = ", ";
        }
    }
    fputs(*before == ',' ? ".\n\n" : "", file);
}

/* A layer lists only what a sound lacks. */
static void write_block(FILE *file, const BlockSpec *block)
{
    const BlockSpec *same_as = block == &layer_block ? &sound_block : NULL;
    fprintf(file, "### %c%s\n\n%s", toupper((unsigned char)*block->noun), block->noun + 1, block->help);
    if (block->shorthand) {
        fprintf(file, " `name = value` is short for `name { %s = value }`.", block->shorthand);
    }
    if (block->others) {
        fprintf(file, " Anything else in it is %s.", block->others);
    }
    fputs(same_as ? " It has a sound's keys, and:\n\n" : "\n\n", file);
    bool has_table = false;
    for (const KeyGroup *group = block->groups; group < block->groups + MOST_GROUPS && group->keys; group++) {
        if (!is_treatment(group->keys) && !has_group(same_as, group->keys)) {
            if (!has_table) {
                write_heading_row(file);
            }
            has_table = true;
            write_rows(file, group->keys);
        }
    }
    fputs(has_table ? "\n" : "", file);
    if (!same_as) {
        write_treatment_names(file, block);
    }
}

static void write_terms(FILE *file, const char *heading, const Term *terms)
{
    fprintf(file, "| %s | Meaning |\n|---|---|\n", heading);
    for (const Term *term = terms; term->name; term++) {
        fprintf(file, "| `%s` | %s |\n", term->name, term->help);
    }
}

static void write_sections(FILE *file)
{
    fputs("## Sections\n\n| Section | Each block in it is |\n|---|---|\n", file);
    for (const SectionSpec *section = sections; section < sections + SECTION_COUNT; section++) {
        fprintf(file, "| `%s` | [%s](#a-%s) |\n", section->name, section->member->noun, bare_noun(section->member));
    }
}

void write_manual(FILE *file)
{
    fputs("<!-- Made from src/compile/schema*.c by `meson compile -C build reference`. -->\n"
          "# Language reference\n\n"
          "Every section, key and warning. [The language](language.md) explains the syntax. A key marked ~ may also be "
          "a\n"
          "range, a choice or a curve, and may be stacked with `+=`.\n\n",
          file);
    write_sections(file);
    fputs("\n## General keys\n\n", file);
    write_terms(file, "Key", general_keys);
    for (const Alias *alias = key_aliases; alias->name; alias++) {
        fprintf(file, "%s`%s` and `%s` are one key.", alias == key_aliases ? "\n" : " ", alias->name, alias->same_as);
    }
    fputs("\n\n## Treatments\n\n", file);
    write_heading_row(file);
    for (size_t index = 0; index < COUNT_OF(treatment_keys); index++) {
        write_rows(file, treatment_keys[index]);
    }
    fputs("\n## Blocks\n\n", file);
    for (const BlockSpec *const *block = all_blocks; *block; block++) {
        write_block(file, *block);
    }
    fputs("## Scales\n\nEach digit is a pitch in semitones above the key note; `a` is 10 and `b` is 11.\n\n| Scale | "
          "Pitches |\n|---|---|\n",
          file);
    for (const Scale *scale = scales; scale->name; scale++) {
        fprintf(file, "| `%s` | %s |\n", scale->name, scale->steps);
    }
    fputs("\n## Warnings\n\n`Allow = code` silences one.\n\n", file);
    write_terms(file, "Code", warning_codes);
}

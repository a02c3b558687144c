/* The language's words, as editors' regular expressions list them. */
#include "writers.h"

#include <stdlib.h>
#include <string.h>

#define MOST_WORDS 512

typedef struct {
    const char *items[MOST_WORDS];
    size_t count;
} Words;

static const char *const operators[] = {"by", "or", "and", "not", "is", "in", "per emitter", NULL};
static const char *const constants[] = {"true", "false", "on", "off", "all", NULL};
static const char *const units[] = {"dB",    "ms",     "s",  "min", "h", "beat", "beats", "bar", "bars",
                                    "frame", "frames", "st", "ct",  "x", "Hz",   "kHz",   "bpm", NULL};

static void add(Words *words, const char *word)
{
    for (size_t index = 0; index < words->count; index++) {
        if (name_id(words->items[index]) == name_id(word)) {
            return;
        }
    }
    if (words->count == MOST_WORDS) {
        abort();
    }
    words->items[words->count++] = word;
}

static void add_list(Words *words, const char *const *list)
{
    for (; *list; list++) {
        add(words, *list);
    }
}

static void add_words(Words *words, const Word *list)
{
    for (; list && list->word; list++) {
        add(words, list->word);
    }
}

static void add_keys(Words *words)
{
    for (const Term *term = general_keys; term->name; term++) {
        add(words, term->name);
    }
    for (const BlockSpec *const *block = all_blocks; *block; block++) {
        for (const KeyGroup *group = (*block)->groups; group < (*block)->groups + MOST_GROUPS && group->keys; group++) {
            for (const KeySpec *key = group->keys; key->name; key++) {
                add(words, key->name);
            }
        }
    }
}

static void add_constants(Words *words)
{
    add_list(words, constants);
    add_words(words, at_words);
    add_words(words, enter_words);
    for (size_t type = 0; type < TYPE_COUNT; type++) {
        add_words(words, key_types[type].words);
    }
    for (const Scale *scale = scales; scale->name; scale++) {
        add(words, scale->name);
    }
}

static void gather(Words *words, WordKind kind)
{
    switch (kind) {
    case WORDS_SECTIONS:
        for (size_t section = 0; section < SECTION_COUNT; section++) {
            add(words, sections[section].name);
        }
        break;
    case WORDS_KEYS:
        add_keys(words);
        break;
    case WORDS_CONSTANTS:
        add_constants(words);
        break;
    case WORDS_INPUTS:
        for (InputKind input = INPUT_DISTANCE; input <= INPUT_FIELD_FACING; input++) {
            add(words, input_kind_name(input));
        }
        break;
    case WORDS_OPERATORS:
        add_list(words, operators);
        break;
    case WORDS_UNITS:
        add_list(words, units);
    }
}

static int longest_first(const void *left, const void *right)
{
    const char *one = *(const char *const *)left;
    const char *other = *(const char *const *)right;
    return strlen(one) == strlen(other) ? strcmp(one, other) : (int)strlen(other) - (int)strlen(one);
}

void write_alternatives(FILE *file, WordKind kind, const char *dot)
{
    Words words = {0};
    gather(&words, kind);
    qsort(words.items, words.count, sizeof *words.items, longest_first);
    for (size_t index = 0; index < words.count; index++) {
        fputs(index > 0 ? "|" : "", file);
        for (const char *letter = words.items[index]; *letter; letter++) {
            if (*letter == ' ' || *letter == '.') {
                fputs(*letter == ' ' ? "[ _-]*" : dot, file);
            } else {
                fputc(*letter, file);
            }
        }
    }
}

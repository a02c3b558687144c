/* Gathers a vibe's files into phrases and layers. */
#include "base/path.h"
#include "compile/clips.h"
#include "compile/stages.h"
#include "syntax/span.h"

#include <inttypes.h>
#include <string.h>

#define NOWHERE SIZE_MAX

typedef enum { PART_PHRASE, PART_LAYER, PART_COUNT } Part;

static const char *const placeholders[PART_COUNT] = {"<phrase>", "<layer>"};

/* A pattern with a '*' for each placeholder. */
typedef struct {
    char *text;
    size_t at[PART_COUNT];
} Template;

typedef struct {
    size_t start, end;
} Stretch;

/* False for a placeholder that is unknown, or is there twice. */
static bool make_template(Compiler *compiler, const char *pattern, Template *template)
{
    *template = (Template){path_join(compiler->scratch, ".", pattern), {NOWHERE, NOWHERE}};
    size_t length = 0;
    for (const char *next = template->text; *next;) {
        if (*next != '<') {
            template->text[length++] = *next++;
            continue;
        }
        const Part part = span_starts(span_of(next), placeholders[PART_PHRASE]) ? PART_PHRASE : PART_LAYER;
        if (!span_starts(span_of(next), placeholders[part]) || template->at[part] != NOWHERE) {
            return false;
        }
        next += strlen(placeholders[part]);
        template->at[part] = length;
        template->text[length++] = '*';
    }
    template->text[length] = '\0';
    return true;
}

/* Finds what each placeholder stands for in a name that matches. It works from the end, so that in
 * `<phrase>_<layer>` the phrase gets any spare underscores. */
static void capture(const Template *template, const char *name, Stretch parts[PART_COUNT])
{
    const char *pattern = template->text;
    size_t in_pattern = strlen(pattern);
    size_t in_name = strlen(name);
    size_t star = NOWHERE;
    Stretch unwanted = {0};
    Stretch *starred = &unwanted;
    while (in_name > 0) {
        if (in_pattern > 0 && pattern[in_pattern - 1] == '*') {
            star = --in_pattern;
            starred = star == template->at[PART_PHRASE] ? &parts[PART_PHRASE] : &unwanted;
            starred = star == template->at[PART_LAYER] ? &parts[PART_LAYER] : starred;
            *starred = (Stretch){in_name, in_name};
        } else if (in_pattern > 0 && ascii_lower(pattern[in_pattern - 1]) == ascii_lower(name[in_name - 1])) {
            in_pattern--;
            in_name--;
        } else if (star != NOWHERE && starred->start > 0) {
            in_name = --starred->start;
            in_pattern = star;
        } else {
            return;
        }
    }
}

static Phrase *add_phrase(Compiler *compiler, PhraseList *list, const char *name, Place place)
{
    Phrase *phrases = unfinished(list->items);
    Phrase *phrase = APPEND(compiler->arena, phrases, list->count);
    *phrase = (Phrase){.name = keep_text(compiler, name), .place = place};
    list->items = phrases;
    return phrase;
}

/* A layer with no name is numbered from 1. */
static void add_layer(Compiler *compiler, Phrase *phrase, const char *name, const Clip *clip)
{
    if (phrase->layer_count == MAX_PHRASE_LAYERS) {
        MISTAKE(compiler, phrase->place, "limit", "phrase %s has more than %d layers, which is the most there may be",
                phrase->name, MAX_PHRASE_LAYERS);
        return;
    }
    PhraseLayer *layers = unfinished(phrase->layers);
    const char *kept =
        name ? keep_text(compiler, name) : arena_format(compiler->arena, "%" PRIu32, phrase->layer_count + 1);
    *APPEND(compiler->arena, layers, phrase->layer_count) = (PhraseLayer){kept, clip};
    phrase->layers = layers;
}

static const char *stretch_of(Compiler *compiler, const char *name, Stretch stretch)
{
    return arena_text(compiler->scratch, name + stretch.start, stretch.end - stretch.start);
}

/* With `<layer>` and no `<phrase>`, the rest of the file's name stands for the phrase. */
static void add_file(Compiler *compiler, PhraseList *list, Map *known, const Template *template, const Clip *clip,
                     Place place)
{
    const char *name = name_by_pattern(compiler->scratch, clip->path, template->text);
    Stretch parts[PART_COUNT] = {{0}};
    capture(template, name, parts);
    const bool layered = template->at[PART_LAYER] != NOWHERE;
    const char *phrase = name;
    if (template->at[PART_PHRASE] != NOWHERE) {
        phrase = stretch_of(compiler, name, parts[PART_PHRASE]);
    } else if (layered) {
        phrase = arena_format(compiler->scratch, "%.*s*%s", (int)parts[PART_LAYER].start, name,
                              name + parts[PART_LAYER].end);
    }
    const uint32_t index = phrase == name ? MAP_ABSENT : map_get(known, name_id(phrase));
    if (index == MAP_ABSENT) {
        map_put_in(known, compiler->scratch, name_id(phrase), list->count);
    }
    add_layer(compiler,
              index == MAP_ABSENT ? add_phrase(compiler, list, phrase, place) : unfinished(&list->items[index]),
              layered ? stretch_of(compiler, name, parts[PART_LAYER]) : NULL, clip);
}

static void read_pattern(Compiler *compiler, Item pattern, const SpokenFor *spoken_for, PhraseList *list)
{
    Template template;
    if (!make_template(compiler, pattern.text, &template)) {
        MISTAKE(compiler, pattern.place, "bad-value",
                "a pattern may hold <phrase> once and <layer> once, and no other <...>");
        return;
    }
    const Matches matches =
        find_clips(compiler, (Item){.text = *pattern.text ? template.text : "", .place = pattern.place}, spoken_for);
    Map known = {0};
    spend(compiler, 2 * (size_t)matches.count, pattern.place);
    for (uint32_t index = 0; index < matches.count; index++) {
        add_file(compiler, list, &known, &template, matches.clips[index], pattern.place);
    }
}

static void read_patterns(Compiler *compiler, const Node *entry, const SpokenFor *spoken_for, PhraseList *list)
{
    const ItemList patterns = syntax_items(entry, compiler->scratch);
    for (uint32_t index = 0; index < patterns.count; index++) {
        read_pattern(compiler, patterns.items[index], spoken_for, list);
    }
}

void read_phrases(Compiler *compiler, const Node *node, const SpokenFor *spoken_for, PhraseList *list)
{
    if (!node) {
        return;
    }
    if (node->value) {
        read_patterns(compiler, node, spoken_for, list);
        return;
    }
    EACH_CHILD(child, node) {
        if (child->key == inherited_key) {
            read_patterns(compiler, child, spoken_for, list);
        }
    }
    Catalogue members = {0};
    catalogue_add_members(compiler, &members, node, NULL);
    for (uint32_t member = 0; member < members.count; member++) {
        const Named *named = &members.items[member].named;
        ClipList files = {0};
        if (expect_entry(compiler, members.items[member].node, named->name)) {
            read_clips(compiler, members.items[member].node, spoken_for, &files);
        }
        Phrase *phrase = files.count > 0 ? add_phrase(compiler, list, named->name, named->place) : NULL;
        for (uint32_t index = 0; index < files.count; index++) {
            add_layer(compiler, phrase, NULL, files.items[index]);
        }
    }
}

/* Completes by the table of verbs. The line is unfinished, so it is split into words here and not by the scanner. */
#include "console/completion.h"

#include "base/ascii.h"
#include "base/name.h"
#include "scene/line_write.h"

#include <string.h>

#define MOST_WORDS 64

typedef struct {
    char text[EDITOR_SIZE]; /* up to the cursor */
    size_t starts[MOST_WORDS], ends[MOST_WORDS];
    size_t count;     /* of finished words; one more, which may be empty, runs to the cursor */
    size_t first;     /* the first after the time */
    size_t arguments; /* the first after the verb */
    const Verb *verb;
} Words;

typedef struct {
    Words words;
    Completion *completion;
    const Catalogue *catalogue;
    const Scene *scene;
} Search;

static size_t end_of_word(const char *text, size_t start)
{
    if (text[start] != '"') {
        return start + strcspn(text + start, " ,=");
    }
    const char *closing = strchr(text + start + 1, '"');
    return closing ? (size_t)(closing + 1 - text) : strlen(text);
}

/* Whether the finished words from `index` on spell a phrase. */
static bool spells(const Words *words, size_t index, const char *phrase)
{
    const size_t last = index + (strchr(phrase, ' ') ? 1 : 0);
    return phrase[0] && last < words->count &&
           name_id(phrase) == name_id_of(words->text + words->starts[index], words->ends[last] - words->starts[index]);
}

static void split(Words *words, const Editor *editor)
{
    *words = (Words){0};
    const char *text = memcpy(words->text, editor->text, editor->cursor);
    for (size_t at = 0;; words->count++) {
        at += strspn(text + at, " ,=");
        words->starts[words->count] = at;
        words->ends[words->count] = at = end_of_word(text, at);
        if (!text[at] || words->count + 1 == MOST_WORDS) {
            break;
        }
    }
    while (words->first < words->count &&
           (strchr("+.0123456789", text[words->starts[words->first]]) || spells(words, words->first, "frames"))) {
        words->first++;
    }
    for (size_t i = 0; (words->verb = verb_at(i)) && !spells(words, words->first, words->verb->words); i++) {
    }
    words->arguments = words->first + (words->verb && strchr(words->verb->words, ' ') ? 2 : 1);
}

const Verb *verb_being_typed(const Editor *editor)
{
    Words words;
    split(&words, editor);
    return words.verb;
}

static const char *past_ignored(const char *text)
{
    return text + strspn(text, " _-\"");
}

static bool starts_like(const char *name, const char *typed)
{
    for (; *(typed = past_ignored(typed)); typed++, name++) {
        name = past_ignored(name);
        if (ascii_lower(*name) != ascii_lower(*typed)) {
            return false;
        }
    }
    return true;
}

static void add_offer(Completion *completion, const char *text, size_t size)
{
    Arena *arena = &completion->arena;
    const char **offers = arena_grow(arena, (void *)completion->offers, completion->count, sizeof *offers);
    const char *copy = offers ? arena_text(arena, text, size) : NULL;
    if (copy) {
        completion->offers = offers;
        offers[completion->count++] = copy;
    }
}

static bool fits(const Search *search, const char *name)
{
    return starts_like(name, search->words.text + search->completion->start);
}

static void offer_keyword(Search *search, const char *keyword)
{
    if (fits(search, keyword)) {
        add_offer(search->completion, keyword, strlen(keyword));
    }
}

static void offer_name(Search *search, const char *name)
{
    if (fits(search, name)) {
        SceneText text = {.allocator = system_allocator()};
        line_write_name(&text, name);
        if (!text.failed) {
            add_offer(search->completion, text.bytes, text.size);
        }
        scene_text_free(&text);
    }
}

static void offer_each(Search *search, const SceneNames *names)
{
    for (uint32_t i = 0; i < names->count; i++) {
        offer_name(search, names->names[i]);
    }
}

static void offer_kinds(Search *search, KindSet kinds)
{
    const char *name = NULL;
    for (uint32_t i = 0; (name = catalogue_name(search->catalogue, kinds, i)); i++) {
        offer_name(search, name);
    }
}

/* Of the parameter that the last finished word names. */
static void offer_values(Search *search)
{
    const Words *words = &search->words;
    char name[EDITOR_SIZE] = {0};
    const size_t start = words->starts[words->count - 1];
    const size_t quote = words->text[start] == '"';
    memcpy(name, words->text + start + quote, words->ends[words->count - 1] - start - 2 * quote);
    segue_parameter_status status = {0};
    segue_get_parameter(search->catalogue->engine, name, &status);
    for (uint32_t i = 0; i < status.choice_count; i++) {
        offer_name(search, status.choices[i]);
    }
    if (status.is_flag) {
        offer_keyword(search, "yes");
        offer_keyword(search, "no");
    }
}

/* `position` counts the words of the part that come before the cursor's. */
static void offer_part(Search *search, const Part *part, size_t position)
{
    const Slot slot = part->slot;
    if (slot == SLOT_OVERRIDES || slot == SLOT_SETTING) {
        search->completion->ending = slot == SLOT_OVERRIDES && position % 2 == 0 ? '=' : ' ';
        if (position % 2) {
            offer_values(search);
        } else {
            offer_kinds(search, KIND(PARAMETER));
        }
        return;
    }
    offer_kinds(search, part->names);
    if (slot == SLOT_EMITTER || slot == SLOT_EMITTER_OR_NONE || slot == SLOT_PARENT) {
        offer_each(search, &search->scene->emitters);
    } else if (slot == SLOT_NEW_SAVE || slot == SLOT_OLD_SAVE) {
        offer_each(search, &search->scene->slots);
    } else if (slot == SLOT_TARGET) {
        offer_each(search, &search->scene->labels);
        offer_keyword(search, "all");
    }
    for (segue_shape_kind kind = 0; slot == SLOT_SHAPE && kind < SHAPE_KIND_COUNT; kind++) {
        offer_keyword(search, shape_spelling(kind)->word);
    }
    if (strstr(part->placeholder, "|none")) {
        offer_keyword(search, "none");
    }
}

static size_t words_in(const Part *part)
{
    const Slot slot = part->slot;
    return slot == SLOT_POSITION || slot == SLOT_FACING || slot == SLOT_UP ? 3 : slot == SLOT_SETTING ? 2 : 1;
}

static const Part *part_with_keyword(const Words *words, size_t index)
{
    const Part *part = words->verb->parts;
    while (part->slot != SLOT_NONE && !(part->keyword && spells(words, index, part->keyword))) {
        part++;
    }
    return part->slot == SLOT_NONE ? NULL : part;
}

/* Whether the cursor is still within the part that the latest keyword began. */
static bool offer_after_keyword(Search *search, const Part *part, size_t position)
{
    const Words *words = &search->words;
    const bool listing =
        part->slot == SLOT_OVERRIDES && (position % 2 || strchr(words->text + words->ends[words->count - 1], ','));
    if (position < words_in(part) || listing) {
        offer_part(search, part, position);
    }
    return position < words_in(part) || listing;
}

/* The same for the parts that have no keyword. */
static bool offer_in_order(Search *search)
{
    size_t position = search->words.count - search->words.arguments;
    for (const Part *part = search->words.verb->parts; part->slot != SLOT_NONE && !part->keyword; part++) {
        if (position < words_in(part)) {
            offer_part(search, part, position);
            return true;
        }
        position -= words_in(part);
    }
    return false;
}

static void offer_arguments(Search *search)
{
    const Words *words = &search->words;
    size_t index = words->count;
    const Part *open = NULL;
    while (index > words->arguments && !(open = part_with_keyword(words, --index))) {
    }
    if (open ? offer_after_keyword(search, open, words->count - index - 1) : offer_in_order(search)) {
        return;
    }
    for (const Part *part = words->verb->parts; part->slot != SLOT_NONE; part++) {
        if (part->keyword && part != open) {
            offer_keyword(search, part->keyword);
        }
    }
}

static void offer_verbs(Search *search)
{
    const Verb *verb = NULL;
    for (size_t i = 0; (verb = verb_at(i)); i++) {
        const bool for_files = verb->kind == LINE_EXPECT || verb->kind == LINE_SEED || verb->kind == LINE_RATE;
        if (!for_files && !verb_is_for_recordings(verb)) {
            offer_keyword(search, verb->words);
        }
    }
}

void completion_find(Completion *completion, const Editor *editor, const Catalogue *catalogue, const Scene *scene)
{
    completion_clear(completion);
    Search search = {.completion = completion, .catalogue = catalogue, .scene = scene};
    const Words *words = &search.words;
    split(&search.words, editor);
    completion->start = words->starts[words->count];
    if (words->count == words->first) {
        offer_verbs(&search);
    } else if (words->verb && words->verb->parts[0].slot == SLOT_WHOLE_NAME) {
        completion->start = words->starts[words->arguments];
        offer_part(&search, words->verb->parts, 0);
    } else if (words->verb) {
        offer_arguments(&search);
    }
}

void completion_clear(Completion *completion)
{
    arena_free(&completion->arena);
    *completion = (Completion){.ending = ' ', .arena = {.allocator = system_allocator()}};
}

/* Reads what one key says, by its kind. */
#include "compile/setting.h"

#include "compile/block.h"
#include "compile/clips.h"

#include <string.h>

#define LEAST_GRID (1.0 / 64)
#define MOST_GRID  4096.0

_Static_assert(sizeof(Order) == sizeof(int), "words are stored through an int");

const Word *find_word(const Word *words, const char *text)
{
    bool flag = false;
    const char *as_flag = flag_or_digit_read(text, strlen(text), &flag) ? (flag ? "yes" : "no") : text;
    for (const Word *word = words; word->word; word++) {
        if (same_name(word->word, as_flag)) {
            return word;
        }
    }
    return NULL;
}

static void report_word(const Setting *setting, const Word *words, Item text)
{
    Suggestion suggestion = suggestion_for(text.text);
    const char *list = NULL;
    for (const Word *word = words; word->word; word++) {
        offer(setting->compiler, &suggestion, word->word);
        list = list_with(setting->compiler, list, word->word, !word[1].word);
    }
    MISTAKE(setting->compiler, text.place, "bad-word", "%s is %s, not \"%s\"%s", setting->name,
            setting->type->text ? setting->type->text : list, text.text, did_you_mean(setting->compiler, &suggestion));
}

static void read_word(const Setting *setting, Item text, void *member)
{
    const Word *word = find_word(setting->type->words, text.text);
    if (word) {
        memcpy(member, &word->number, sizeof word->number);
    } else {
        report_word(setting, setting->type->words, text);
    }
}

static void read_flag(const Setting *setting, Item text, bool *flag)
{
    static const Word words[] = {{"yes", 1}, {"no", 0}, {0}};
    if (!flag_or_digit_read(text.text, strlen(text.text), flag)) {
        report_word(setting, words, text);
    }
}

static void read_at(const Setting *setting, Item text, At *at)
{
    const Word *word = find_word(at_words, text.text);
    if (word) {
        *at = (At){(AtKind)word->number, 1, text.place};
        return;
    }
    Cursor cursor = cursor_on(setting->compiler, text);
    Quantity grid = {0};
    if (!cursor_take_quantity(&cursor, &grid) || !cursor_done(&cursor) ||
        (grid.suffix != SUFFIX_BEATS && grid.suffix != SUFFIX_BARS)) {
        report_word(setting, at_words, text);
    } else if (grid.number < LEAST_GRID || grid.number > MOST_GRID) {
        MISTAKE(setting->compiler, text.place, "out-of-range", "At takes from 1/64 to 4096 beats or bars, not %s",
                text.text);
    } else {
        *at = (At){grid.suffix == SUFFIX_BARS ? AT_BARS : AT_BEATS, grid.number, text.place};
    }
}

static void read_fixed(const Setting *setting, Item text, void *member)
{
    double number = 0;
    if (!read_number(setting, text, &number)) {
        return;
    }
    switch (setting->type->kind) {
    case KIND_FLOAT:
        *(float *)member = (float)number;
        break;
    case KIND_TICKS:
        *(Ticks *)member = ticks_from_seconds(number);
        break;
    case KIND_INTEGER:
        *(int32_t *)member = (int32_t)number;
        break;
    default:
        *(double *)member = number;
    }
}

/* `a, b` or `a..b`. Times may be one for both, and a range must rise. */
static void read_pair(const Setting *setting, Item text, float pair[2])
{
    Compiler *compiler = setting->compiler;
    const bool is_range = setting->type == &key_types[TYPE_RANGE];
    const char *comma = strchr(text.text, ',');
    const char *between = comma ? comma : strstr(text.text, "..");
    if (between ? comma && strchr(comma + 1, ',') : is_range) {
        MISTAKE(compiler, text.place, "bad-value", "%s takes %s, as in \"0, 1.5\"; \"%s\" is not that", setting->name,
                setting->type->text, text.text);
        return;
    }
    Cursor at_comma = cursor_on(compiler, text);
    at_comma.at = strspn(text.text, "0123456789");
    if (!is_range && cursor_at_digit_comma(&at_comma)) {
        cursor_report_digit_comma(&at_comma, true);
        return;
    }
    Item ends[2] = {text, text};
    if (between) {
        const size_t first = (size_t)(between - text.text);
        const size_t second = first + (comma ? 1 : 2);
        ends[0] = (Item){.text = arena_text(compiler->scratch, text.text, first),
                         .place = place_within(text.place, 0, first)};
        ends[1] =
            (Item){.text = text.text + second, .place = place_within(text.place, second, strlen(text.text + second))};
    }
    double numbers[2] = {0};
    if (!read_number(setting, ends[0], &numbers[0]) || !read_number(setting, ends[1], &numbers[1])) {
        return;
    }
    if (is_range && (float)numbers[0] >= (float)numbers[1]) {
        MISTAKE(compiler, text.place, "bad-value", "%s goes from a lower number to a higher one, and \"%s\" does not",
                setting->name, text.text);
        return;
    }
    pair[0] = (float)numbers[0];
    pair[1] = (float)numbers[1];
}

static void read_inner_block(const Setting *setting, const KeySpec *key, const Node *block, void *member)
{
    Reading reading;
    if (expect_block(setting->compiler, block)) {
        read_block(&reading, setting->compiler, key->block, block, setting->salt, member);
    }
}

/* The kinds that take their whole value as one piece of text. */
static void read_text(const Setting *setting, Item text, void *member)
{
    Compiler *compiler = setting->compiler;
    switch (setting->type->kind) {
    case KIND_PAIR:
        read_pair(setting, text, member);
        break;
    case KIND_FLAG:
        read_flag(setting, text, member);
        break;
    case KIND_WORD:
        read_word(setting, text, member);
        break;
    case KIND_TEXT:
        *(const char **)member = keep_text(compiler, text.text);
        break;
    case KIND_INPUT:
        *(Input *)member = resolve_input(compiler, setting->block, text);
        break;
    case KIND_AT:
        read_at(setting, text, member);
        break;
    case KIND_HARMONY:
        read_harmony(compiler, text, member);
        break;
    case KIND_NOTE:
        read_note(compiler, text, member);
        break;
    case KIND_BUS:
        read_bus_name(setting, text, member);
        break;
    case KIND_FIELD:
        read_field_name(setting, text, member);
        break;
    case KIND_PLAYABLE:
        *(const Playable **)member = resolve_playable(setting, text);
        break;
    case KIND_TARGET:
        *(Target *)member = (Target){true, resolve_playable(setting, text), text.place};
        break;
    default:
        read_fixed(setting, text, member);
    }
}

static void read_entry(const Setting *setting, const Node *entry, void *member, bool adds)
{
    switch (setting->type->kind) {
    case KIND_VALUE:
        read_value_term(setting, entry, member, adds);
        break;
    case KIND_FILES:
        read_clips(setting->compiler, entry, NULL, member);
        break;
    case KIND_PLAYABLES:
        read_playables(setting, entry, member);
        break;
    case KIND_CONDITION:
        *(const Condition **)member = read_condition(setting->compiler, setting->block, entry);
        break;
    default:
        read_text(setting, syntax_text(entry, setting->compiler->scratch), member);
    }
}

void read_setting(const Setting *setting, const KeySpec *key, const Node *node, void *member, bool adds)
{
    const KeyKind kind = setting->type->kind;
    if (node->stacks && !setting->type->varies && kind != KIND_FILES && kind != KIND_PLAYABLES && !key->is_list) {
        MISTAKE(setting->compiler, node->key_place, "cannot-stack",
                "%s cannot be added to with +=; use =", setting->name);
    } else if (kind == KIND_NODE) {
        const Node **kept = member;
        *kept = adds && *kept ? joined_lists(setting->compiler, *kept, node) : node;
    } else if (kind == KIND_SENDS) {
        read_sends(setting, node, member);
    } else if (kind == KIND_BLOCK) {
        read_inner_block(setting, key, node, member);
    } else if (expect_entry(setting->compiler, node, setting->name)) {
        read_entry(setting, node, member, adds);
    }
}

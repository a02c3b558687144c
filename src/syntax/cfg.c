/* libconfig's settings to the tree that the brace syntax would give. */
#include "syntax/cfg_tokens.h"
#include "syntax/quotes.h"
#include "syntax/readers.h"

#include <libconfig.h>

#define STACKING_SUFFIX "_add"

typedef const config_setting_t *Setting;

/* Where a setting was written. It hangs on the setting's hook. */
typedef struct {
    const Token *name; /* null in a list */
    const Token *first, *last;
} Origin;

typedef struct {
    Document *document;
    Block *block;
    config_t config;
    const Token *tokens;
} Conversion;

/* How a setting is to appear in the tree. */
typedef struct {
    const char *key;
    Place place;
    bool stacks, is_row;
} Label;

static void add_setting(Document *document, Block *block, Setting setting, Label label);

static unsigned member_count(Setting setting)
{
    return (unsigned)config_setting_length(setting);
}

static const Origin *origin_of(Setting setting)
{
    return config_setting_get_hook(setting);
}

static bool is_scalar(Setting setting)
{
    return config_setting_type(setting) == CONFIG_TYPE_STRING;
}

static const Token *skip_punctuation(const Token *token)
{
    while (token->next && (token->kind == TOKEN_EQUALS || token->kind == TOKEN_SEPARATOR)) {
        token = token->next;
    }
    return token;
}

/* Settings come in the order of their tokens. Returns the token after the last member. */
// NOLINTNEXTLINE(misc-no-recursion): the tokens' nesting has been bounded
static const Token *attach_origins(Arena *arena, Setting setting, const Token *token)
{
    for (unsigned i = 0; i < member_count(setting) && token; i++) {
        config_setting_t *member = config_setting_get_elem(setting, i);
        Origin *origin = ARENA_NEW(arena, Origin);
        config_setting_set_hook(member, origin);
        token = skip_punctuation(token);
        if (token->kind == TOKEN_NAME && token->next) {
            origin->name = token;
            token = skip_punctuation(token->next);
        }
        origin->first = origin->last = token;
        if (token->kind == TOKEN_OPEN) {
            attach_origins(arena, member, token->next);
            origin->last = token->close;
        }
        while (is_scalar(member) && origin->last->next && origin->last->next->kind == TOKEN_STRING) {
            origin->last = origin->last->next;
        }
        token = origin->last->next;
    }
    return token;
}

static Place value_place(const Document *document, Setting setting)
{
    const Origin *origin = origin_of(setting);
    const Span text = {origin->first->text.start, origin->last->text.end};
    return document_place(document, origin->first->line, is_scalar(setting) ? span_trim(text) : text);
}

static Span scalar_text(Setting setting)
{
    return span_trim(span_of(config_setting_get_string(setting)));
}

static Setting find_member(Setting group, const char *name)
{
    for (unsigned i = 0; i < member_count(group) && config_setting_is_group(group); i++) {
        Setting member = config_setting_get_elem(group, i);
        if (span_is(origin_of(member)->name->text, name)) {
            return member;
        }
    }
    return NULL;
}

static bool is_list_of(Setting setting, int type)
{
    for (unsigned i = 0; i < member_count(setting); i++) {
        if (config_setting_type(config_setting_get_elem(setting, i)) != type) {
            return false;
        }
    }
    return config_setting_is_list(setting);
}

/* Items are quoted where syntax_items would otherwise not give them back. */
static void join_items(Document *document, Setting list, Node *entry)
{
    const unsigned count = member_count(list);
    Span *items = ARENA_ARRAY(document->scratch, Span, count + 1);
    Place *places = ARENA_ARRAY(document->arena, Place, count + 1);
    size_t size = 1;
    for (unsigned i = 0; i < count; i++) {
        Setting member = config_setting_get_elem(list, i);
        items[i] = scalar_text(member);
        places[i] = value_place(document, member);
        if (span_is_empty(items[i]) || span_has(items[i], ',') || span_has(items[i], '"')) {
            items[i] = span_of(enquote(document->arena, items[i]));
        }
        size += span_length(items[i]) + strlen(", ");
    }
    char *out = ARENA_ARRAY(document->arena, char, size);
    entry->value = out;
    entry->item_places = places;
    entry->value_place = count == 1 ? places[0] : entry->value_place;
    for (unsigned i = 0; i < count; i++) {
        if (i > 0) {
            *out++ = ',';
            *out++ = ' ';
        }
        memcpy(out, items[i].start, span_length(items[i]));
        out += span_length(items[i]);
    }
}

/* A list's member is named by its `name`, and a group with only that and a `value` stands for the value. */
// NOLINTNEXTLINE(misc-no-recursion): the tokens' nesting has been bounded
static void add_list_member(Document *document, Block *block, Setting member, bool is_row)
{
    Label label = {"", token_place(document, origin_of(member)->first), .is_row = is_row};
    Setting name = find_member(member, "name");
    if (name && is_scalar(name)) {
        const Span text = scalar_text(name);
        label.key = arena_text(document->arena, text.start, span_length(text));
        label.place = value_place(document, name);
        Setting value = member_count(member) == 2 ? find_member(member, "value") : NULL;
        member = value ? value : member;
    }
    add_setting(document, block, member, label);
}

static bool take_stacking_suffix(Span *name, Setting setting)
{
    const size_t length = strlen(STACKING_SUFFIX);
    if (span_length(*name) <= length || !span_is((Span){name->end - length, name->end}, STACKING_SUFFIX)) {
        return false;
    }
    /* A group is a definition whose name happens to end so, unless it holds sends. */
    if (config_setting_is_group(setting) && !span_is(*name, "send" STACKING_SUFFIX)) {
        return false;
    }
    name->end -= length;
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): the tokens' nesting has been bounded
static void add_group_member(Document *document, Block *block, Setting member, Label around)
{
    const Token *token = origin_of(member)->name;
    Span name = token->text;
    if (span_is(name, "rows") && is_list_of(member, CONFIG_TYPE_GROUP)) {
        for (unsigned i = 0; i < member_count(member); i++) {
            add_list_member(document, block, config_setting_get_elem(member, i), true);
        }
        return;
    }
    const bool stacks = take_stacking_suffix(&name, member) || around.stacks;
    const Label label = {arena_text(document->arena, name.start, span_length(name)), token_place(document, token),
                         stacks, around.is_row};
    if (!stacks || !config_setting_is_list(member)) {
        add_setting(document, block, member, label);
        return;
    }
    for (unsigned i = 0; i < member_count(member); i++) {
        add_setting(document, block, config_setting_get_elem(member, i), label);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): the tokens' nesting has been bounded
static void add_members(Document *document, Block *block, Setting setting, Label label)
{
    const bool in_list = !config_setting_is_root(setting) && !origin_of(setting)->name;
    Setting name = in_list ? find_member(setting, "name") : NULL;
    for (unsigned i = 0; i < member_count(setting) && !document_given_up(document); i++) {
        Setting member = config_setting_get_elem(setting, i);
        if (config_setting_is_list(setting)) {
            add_list_member(document, block, member, false);
        } else if (!name || member != name || !is_scalar(name)) {
            add_group_member(document, block, member, label);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): the tokens' nesting has been bounded
static void add_setting(Document *document, Block *block, Setting setting, Label label)
{
    Node *node = document_node(document, label.key, label.place);
    const Origin *origin = origin_of(setting);
    node->is_row = label.is_row;
    node->last_line = origin->last->line;
    const bool is_empty_block = member_count(setting) == 0 && *origin->first->text.start == '(';
    if (!is_scalar(setting) && (!is_list_of(setting, CONFIG_TYPE_STRING) || is_empty_block)) {
        Block inside = block_inside(block, node);
        block_add(block, node);
        node->damaged = !document_check_depth(document, inside.depth, label.place);
        if (!node->damaged) {
            add_members(document, &inside, setting, label);
        }
        return;
    }
    node->stacks = label.stacks;
    node->value_place = value_place(document, setting);
    if (is_scalar(setting)) {
        const Span text = scalar_text(setting);
        node->value = arena_text(document->arena, text.start, span_length(text));
    } else {
        join_items(document, setting, node);
    }
    if (!label.is_row && origin->name && !span_is(origin->name->text, "value")) {
        block_add_entry(document, block, node);
    } else if (!label.is_row || node->value[0] != '\0') {
        block_add(block, node);
    }
}

static void convert(void *context)
{
    const Conversion *conversion = context;
    Setting root = config_root_setting(&conversion->config);
    attach_origins(conversion->document->scratch, root, conversion->tokens);
    add_members(conversion->document, conversion->block, root, (Label){0});
}

static void report_refusal(void *context)
{
    const Conversion *conversion = context;
    const Token *token = conversion->tokens;
    for (int line = 1; line < config_error_line(&conversion->config) && token->next; line++) {
        token = token->next;
    }
    diagnose_error(conversion->document->diagnostics, token_place(conversion->document, token), "cfg-syntax",
                   "libconfig cannot read this \"%.*s\" (%s); a setting is written name = value;",
                   quoted_length(token->text), token->text.start, config_error_text(&conversion->config));
    conversion->block->node->damaged = true;
}

void libconfig_read(Document *document, Block *block)
{
    Conversion conversion = {.document = document, .block = block};
    if (!cfg_tokens_read(document, &conversion.tokens)) {
        block->node->damaged = true;
        return;
    }
    if (!conversion.tokens) {
        return;
    }
    const char *text = cfg_tokens_text(document->scratch, conversion.tokens);
    config_init(&conversion.config);
    const bool parsed = config_read_string(&conversion.config, text) == CONFIG_TRUE;
    const bool finished = guard_run(document->arena->guard, parsed ? convert : report_refusal, &conversion);
    config_destroy(&conversion.config);
    if (!finished) {
        guard_escape(document->arena->guard);
    }
}

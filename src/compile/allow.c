/* Allow: silences warnings by their codes. */
#include "compile/stages.h"

/* Each code is held against the warnings so far. */
#define ALLOW_WORK 16

static const char *warning_code(Compiler *compiler, Item item)
{
    Suggestion suggestion = suggestion_for(item.text);
    for (const Term *code = warning_codes; code->name; code++) {
        if (same_name(code->name, item.text)) {
            return code->name;
        }
    }
    for (const Term *code = warning_codes; code->name; code++) {
        offer(compiler, &suggestion, code->name);
    }
    MISTAKE(compiler, item.place, "unknown-code", "\"%s\" is not a warning's code%s", item.text,
            suggestion.best ? did_you_mean(compiler, &suggestion) : ", and errors cannot be allowed");
    return NULL;
}

void apply_allow(Compiler *compiler, const Node *entry, const Node *block)
{
    const ItemList items = syntax_items(entry, compiler->scratch);
    const Place start = block ? block->key_place : (Place){0};
    const uint32_t last_line = block && block->last_line > start.line ? block->last_line : start.line;
    for (uint32_t index = 0; index < items.count; index++) {
        spend(compiler, ALLOW_WORK, entry->key_place);
        const char *code = warning_code(compiler, items.items[index]);
        if (code) {
            diagnostics_allow(compiler->diagnostics, code, start.source, start.line, last_line);
        }
    }
}

void apply_allows(Compiler *compiler, const Node *block)
{
    EACH_CHILD(child, block) {
        if (!child->value) {
            apply_allows(compiler, child);
        } else if (same_name(child->key, "Allow") && is_remark(child)) {
            apply_allow(compiler, child, block == compiler->root ? NULL : block);
        }
    }
}

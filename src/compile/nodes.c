/* Finding things in the tree, and making new blocks from its parts. */
#include "compile/nodes.h"

#include "syntax/span.h"

#define BYTES_PER_WORK 16

const char inherited_key[] = "=";

BlockBuilder builder_like(Compiler *compiler, const Node *model)
{
    Node *block = ARENA_NEW(compiler->scratch, Node);
    *block = *model;
    block->value = NULL;
    block->first = block->next = NULL;
    return (BlockBuilder){block, &block->first};
}

Node *builder_add(Compiler *compiler, BlockBuilder *builder, const Node *child)
{
    Node *copy = ARENA_NEW(compiler->scratch, Node);
    *copy = *child;
    copy->next = NULL;
    *builder->end = copy;
    builder->end = &copy->next;
    return copy;
}

void builder_add_children(Compiler *compiler, BlockBuilder *builder, const Node *block)
{
    builder->block->damaged |= block->damaged;
    EACH_CHILD(child, block) {
        builder_add(compiler, builder, child);
    }
}

const Node *joined_lists(Compiler *compiler, const Node *first, const Node *second)
{
    const ItemList lists[] = {syntax_items(first, compiler->scratch), syntax_items(second, compiler->scratch)};
    const uint32_t count = lists[0].count + lists[1].count;
    spend(compiler, count, second->key_place);
    if (lists[0].count == 0) {
        return second;
    }
    Place *places = ARENA_ARRAY(compiler->scratch, Place, count);
    for (uint32_t index = 0; index < count; index++) {
        places[index] =
            index < lists[0].count ? lists[0].items[index].place : lists[1].items[index - lists[0].count].place;
    }
    Node *joined = ARENA_NEW(compiler->scratch, Node);
    *joined = *first;
    joined->value = arena_format(compiler->scratch, "%s%s%s", first->value,
                                 span_ends(span_of(first->value), ',') ? "" : ",", second->value);
    joined->item_places = places;
    return joined;
}

NameId key_id(const Compiler *compiler, const char *key)
{
    const NameId id = name_id(key);
    const uint32_t alias = map_get(&compiler->aliases, id);
    return alias == MAP_ABSENT ? id : name_id(key_aliases[alias].same_as);
}

/* In `channel[notes]` it is a name. */
bool is_remark(const Node *node)
{
    return node->value && (same_name(node->key, "Notes") || same_name(node->key, "Allow")) && !node->is_index;
}

const Node *find_entry(const Node *block, const char *key)
{
    EACH_CHILD(child, block) {
        if (child->value && same_name(child->key, key)) {
            return child;
        }
    }
    return NULL;
}

size_t work_of_node(const Node *node)
{
    return 1 + (strlen(node->key) + (node->value ? strlen(node->value) : 0)) / BYTES_PER_WORK;
}

void spend_on(Compiler *compiler, const Node *node)
{
    spend(compiler, work_of_node(node), node->key_place);
}

Item key_item(const Node *node)
{
    return (Item){.text = node->key, .place = node->key_place};
}

Place place_of_value(const Node *node)
{
    return node->value && node->value_place.source ? node->value_place : node->key_place;
}

bool expect_entry(Compiler *compiler, const Node *node, const char *name)
{
    if (!node->value) {
        MISTAKE(compiler, node->key_place, "needs-value", "%s takes a value, not a block; write \"%s = ...\"", name,
                name);
    }
    return node->value != NULL;
}

bool expect_block(Compiler *compiler, const Node *node)
{
    if (node->value) {
        MISTAKE(compiler, node->key_place, "needs-block", "%s takes a block, not a value; write \"%s { ... }\"",
                node->key, node->key);
    }
    return node->value == NULL;
}

void report_twice(Compiler *compiler, const char *name, Place again, Place first)
{
    MISTAKE(compiler, again, "duplicate-key", "%s is set twice; remove one", name);
    diagnose_note(compiler->diagnostics, first, "%s is first set here", name);
}

/* Like: lays a definition's own keys over another's, so that what reads it sees one plain block. */
#include "compile/graph.h"
#include "compile/stages.h"

#define MOST_LIKES 32

/* All that each side says under one key. */
typedef struct {
    BlockBuilder own, base;
    bool merged;
} Namesakes;

typedef struct {
    Compiler *compiler;
    const BlockSpec *rows_of; /* null unless the block holds rows */
    Namesakes *keys;
    uint32_t key_count;
    Map key_ids;
    BlockBuilder result;
} Merge;

static Node *merged(Compiler *compiler, const Node *base, const Node *own, const BlockSpec *rows_of);

static bool is_unnamed(const Merge *merge, const Node *node)
{
    return !*node->key ||
           (merge->rows_of && !node->value && !block_has_key(merge->compiler, merge->rows_of, node->key));
}

static Namesakes *namesakes_of(const Merge *merge, const Node *node)
{
    const uint32_t index =
        is_unnamed(merge, node) ? MAP_ABSENT : map_get(&merge->key_ids, key_id(merge->compiler, node->key));
    return index == MAP_ABSENT ? NULL : &merge->keys[index];
}

/* Returns whether `own` has members with no name. */
static bool gather(Merge *merge, const Node *base, const Node *own)
{
    Compiler *compiler = merge->compiler;
    bool has_unnamed = false;
    EACH_CHILD(child, own) {
        if (is_unnamed(merge, child)) {
            has_unnamed = true;
            continue;
        }
        Namesakes *key = namesakes_of(merge, child);
        if (!key) {
            map_put_in(&merge->key_ids, compiler->scratch, key_id(compiler, child->key), merge->key_count);
            key = APPEND(compiler->scratch, merge->keys, merge->key_count);
            key->own = builder_like(compiler, child);
        }
        builder_add(compiler, &key->own, child);
    }
    EACH_CHILD(child, base) {
        Namesakes *key = namesakes_of(merge, child);
        if (key) {
            key->base = key->base.block ? key->base : builder_like(compiler, child);
            builder_add(compiler, &key->base, child);
        }
    }
    return has_unnamed;
}

static void add_contents(Compiler *compiler, BlockBuilder *builder, const Node *node)
{
    if (node->value) {
        builder_add(compiler, builder, node)->key = inherited_key;
    } else {
        builder_add_children(compiler, builder, node);
    }
}

static const Node *as_one_block(Compiler *compiler, const Node *namesakes)
{
    BlockBuilder builder = builder_like(compiler, namesakes);
    EACH_CHILD(node, namesakes) {
        add_contents(compiler, &builder, node);
    }
    return builder.block;
}

static void merge_key(Merge *merge, Namesakes *key)
{
    if (key->merged) {
        return;
    }
    key->merged = true;
    Compiler *compiler = merge->compiler;
    const Node *own = key->own.block;
    const Node *base = key->base.block;
    bool only_blocks = true;
    EACH_CHILD(node, own) {
        only_blocks &= !node->value;
    }
    if (base && only_blocks) {
        builder_add(compiler, &merge->result,
                    merged(compiler, as_one_block(compiler, base), as_one_block(compiler, own), NULL));
        return;
    }
    if (base && own->first->stacks) {
        builder_add_children(compiler, &merge->result, base);
    }
    builder_add_children(compiler, &merge->result, own);
}

static void add_own_unnamed(Merge *merge, const Node *own)
{
    EACH_CHILD(child, own) {
        if (is_unnamed(merge, child)) {
            builder_add(merge->compiler, &merge->result, child);
        }
    }
}

static size_t work_of_merging(const Node *block)
{
    size_t work = 0;
    EACH_CHILD(child, block) {
        work += 1 + work_of_node(&(Node){.key = child->key});
    }
    return work;
}

/* Keys keep the base's order, since a song's channels go by it. Own rows come first, since the first match wins. */
static Node *merged(Compiler *compiler, const Node *base, const Node *own, const BlockSpec *rows_of)
{
    Merge merge = {.compiler = compiler, .rows_of = rows_of, .result = builder_like(compiler, own)};
    merge.result.block->damaged |= base->damaged;
    spend(compiler, work_of_merging(base) + work_of_merging(own), own->key_place);
    const bool replaces_unnamed = gather(&merge, base, own) && !rows_of;
    add_own_unnamed(&merge, own);
    EACH_CHILD(child, base) {
        Namesakes *key = namesakes_of(&merge, child);
        if (key) {
            merge_key(&merge, key);
        } else if (*child->key || !replaces_unnamed) {
            builder_add(compiler, &merge.result, child);
        }
    }
    for (uint32_t index = 0; index < merge.key_count; index++) {
        merge_key(&merge, &merge.keys[index]);
    }
    return merge.result.block;
}

const Node *laid_over(Compiler *compiler, const Node *base, const Node *own)
{
    return merged(compiler, base, own, NULL);
}

/* What it would have taken from its base is then not reported as missing. */
static void give_up(Compiler *compiler, Definition *definition)
{
    BlockBuilder builder = builder_like(compiler, definition->node);
    builder_add_children(compiler, &builder, definition->node);
    builder.block->damaged = true;
    definition->node = builder.block;
}

static void inherit(Compiler *compiler, Definition *definition, const Definition *base)
{
    if (base->like_depth >= MOST_LIKES) {
        MISTAKE(compiler, definition->like->value_place, "too-deep",
                "this ends a chain of more than %d Likes; start from one nearer its beginning", MOST_LIKES);
        give_up(compiler, definition);
        return;
    }
    const Node *base_block = base->node;
    if (base_block->value) {
        BlockBuilder builder = builder_like(compiler, base_block);
        add_contents(compiler, &builder, base_block);
        base_block = builder.block;
    }
    const Node *allow = find_entry(base_block, "Allow");
    if (allow) {
        apply_allow(compiler, allow, definition->node);
    }
    definition->like_depth = (uint8_t)(base->like_depth + 1);
    definition->node =
        merged(compiler, base_block, definition->node, definition->spec->has_rows ? definition->spec : NULL);
}

static const Definition *find_base(Compiler *compiler, const Catalogue *catalogue, const Catalogue *outer,
                                   const Definition *definition, Item name)
{
    const Definition *base = catalogue_find(catalogue, name.text);
    const BlockSpec *wanted = definition->spec;
    if (outer && (!base || base == definition)) {
        const Definition *sound = catalogue_find(outer, name.text);
        wanted = sound ? &sound_block : wanted;
        base = sound ? sound : base;
    }
    if (!base) {
        Suggestion suggestion = suggestion_for(name.text);
        catalogue_offer(compiler, catalogue, wanted, &suggestion);
        if (outer) {
            catalogue_offer(compiler, outer, &sound_block, &suggestion);
        }
        report_unknown(compiler, name, outer ? "layer or sound" : bare_noun(wanted), &suggestion);
    } else if (base->spec != wanted) {
        MISTAKE(compiler, name.place, "wrong-kind", "%s cannot be like \"%s\", which is %s", definition->spec->noun,
                name.text, base->spec->noun);
        return NULL;
    }
    return base;
}

/* Takes at once from a base in `outer`, and leaves a link to one in the same catalogue. */
static void link_to_base(Compiler *compiler, Graph *graph, Catalogue *catalogue, const Catalogue *outer, uint32_t index)
{
    Definition *definition = &catalogue->items[index];
    const Node *like = definition->like = definition->spec->likeable ? find_entry(definition->node, "Like") : NULL;
    if (!like) {
        return;
    }
    const Definition *base = find_base(compiler, catalogue, outer, definition, syntax_text(like, compiler->scratch));
    if (!base) {
        give_up(compiler, definition);
    } else if (base->spec != definition->spec) {
        inherit(compiler, definition, base);
    } else {
        graph_link(compiler, graph,
                   (Link){.from = index,
                          .to = (uint32_t)(base - catalogue->items),
                          .verb = "is like",
                          .place = like->value_place});
    }
}

void catalogue_expand(Compiler *compiler, Catalogue *catalogue, const Catalogue *outer)
{
    Graph graph = {0};
    for (uint32_t index = 0; index < catalogue->count; index++) {
        link_to_base(compiler, &graph, catalogue, outer, index);
    }
    if (graph.count == 0) {
        return;
    }
    const uint32_t *order = graph_order(compiler, &graph, catalogue);
    const Link **links = ARENA_ARRAY(compiler->scratch, const Link *, catalogue->count);
    for (uint32_t index = 0; index < graph.count; index++) {
        links[graph.links[index].from] = &graph.links[index];
    }
    for (uint32_t turn = 0; turn < catalogue->count; turn++) {
        const Link *link = links[order[turn]];
        if (link && link->closes_cycle) {
            give_up(compiler, &catalogue->items[link->from]);
        } else if (link) {
            inherit(compiler, &catalogue->items[link->from], &catalogue->items[link->to]);
        }
    }
}

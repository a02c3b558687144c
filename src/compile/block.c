/* Reads a block into a struct, as the schema describes it. */
#include "compile/block.h"

#include <string.h>

/* A block's keys by name, and its struct with every default filled in. Made when first needed. */
typedef struct BlockIndex {
    const BlockSpec *spec;
    Key keys[MOST_KEYS];
    uint32_t count;
    Map ids;
    const Key *required; /* no block has more than one */
    char *defaults;
} BlockIndex;

static BlockIndex *index_of(Compiler *compiler, const BlockSpec *spec)
{
    BlockIndex **slot = compiler->block_indexes;
    while (*slot && (*slot)->spec != spec) {
        slot++;
    }
    if (*slot) {
        return *slot;
    }
    BlockIndex *index = *slot = ARENA_NEW(compiler->scratch, BlockIndex);
    index->spec = spec;
    for (const KeyGroup *group = spec->groups; group < spec->groups + MOST_GROUPS && group->keys; group++) {
        for (const KeySpec *key = group->keys; key->name; key++) {
            const NameId id = key_id(compiler, key->name);
            map_put_in(&index->ids, compiler->scratch, id, index->count);
            index->required = key->required ? &index->keys[index->count] : index->required;
            index->keys[index->count++] = (Key){key, group->offset + key->offset, id};
        }
    }
    return index;
}

static const Key *find_key(const Compiler *compiler, const BlockIndex *index, const char *name)
{
    const uint32_t found = map_get(&index->ids, key_id(compiler, name));
    return found == MAP_ABSENT ? NULL : &index->keys[found];
}

bool block_has_key(Compiler *compiler, const BlockSpec *spec, const char *name)
{
    return find_key(compiler, index_of(compiler, spec), name) != NULL;
}

static void read_key(const Reading *reading, const Key *key, const Node *node, bool adds)
{
    const Setting setting = {
        .compiler = reading->compiler,
        .block = reading->spec,
        .name = key->spec->name,
        .type = &key_types[key->spec->type],
        .salt = draw_with(reading->salt, key->id),
    };
    read_setting(&setting, key->spec, node, reading->target + key->offset, adds);
}

static const char *defaults_of(Compiler *compiler, BlockIndex *index)
{
    if (!index->defaults) {
        index->defaults = arena_alloc(compiler->scratch, 1, index->spec->size);
        const Reading reading = {.compiler = compiler, .spec = index->spec, .target = index->defaults};
        for (const Key *key = index->keys; key < index->keys + index->count; key++) {
            if (key->spec->fallback) {
                read_key(&reading, key, &(Node){.key = key->spec->name, .value = key->spec->fallback}, false);
            }
        }
    }
    return index->defaults;
}

static const Given *given_at(const Reading *reading, size_t offset)
{
    for (uint32_t index = 0; index < reading->given_count; index++) {
        if (reading->given[index].key->offset == offset) {
            return &reading->given[index];
        }
    }
    return NULL;
}

static const Given *given_member(const Reading *reading, const void *member)
{
    return given_at(reading, (size_t)((const char *)member - reading->target));
}

const Node *given(const Reading *reading, const void *member)
{
    const Given *found = given_member(reading, member);
    return found ? found->node : NULL;
}

Place given_place(const Reading *reading, const void *member)
{
    const Node *node = given(reading, member);
    return node ? place_of_value(node) : reading->block->key_place;
}

/* A cell's key is its column's heading, which is the same place for every row. */
static Place place_of_key(const Node *node)
{
    return node->is_row ? place_of_value(node) : node->key_place;
}

/* Entries are read at once. Blocks wait, since `Key[a]` and `Key[b]` are two parts of one. */
static void take_key(Reading *reading, const Key *key, const Node *node)
{
    Compiler *compiler = reading->compiler;
    Given *earlier = unfinished(given_at(reading, key->offset));
    if (!earlier) {
        reading->given[reading->given_count++] = (Given){.key = key, .node = node};
        if (node->value) {
            read_key(reading, key, node, false);
        }
    } else if (!node->value && !earlier->node->value) {
        if (!earlier->joined.block) {
            earlier->joined = builder_like(compiler, earlier->node);
            builder_add_children(compiler, &earlier->joined, earlier->node);
        }
        builder_add_children(compiler, &earlier->joined, node);
    } else if (node->value && node->stacks) {
        read_key(reading, key, node, earlier->node->value != NULL);
    } else {
        reading->incomplete = true;
        report_twice(compiler, key->spec->name, place_of_key(node), place_of_key(earlier->node));
    }
}

static void take_other(Reading *reading, const Node *child)
{
    Compiler *compiler = reading->compiler;
    if (child->key == inherited_key) {
        reading->inherited = child;
    } else if (reading->spec->likeable && child->value && same_name(child->key, "Like")) {
        if (reading->like) {
            report_twice(compiler, "Like", child->key_place, reading->like->key_place);
        } else {
            reading->like = child;
        }
    } else if (is_remark(child)) {
        return;
    } else if (reading->spec->others) {
        *APPEND(compiler->scratch, reading->others, reading->other_count) = child;
    } else {
        reading->incomplete = true;
        report_unknown_key(compiler, reading->spec, child, NULL);
    }
}

static void take_children(Reading *reading, const BlockIndex *index)
{
    EACH_CHILD(child, reading->block) {
        spend_on(reading->compiler, child);
        const Key *key = find_key(reading->compiler, index, child->key);
        if (key) {
            take_key(reading, key, child);
        } else {
            take_other(reading, child);
        }
    }
}

static void finish_key(const Reading *reading, const BlockIndex *index, const Given *found)
{
    const KeySpec *spec = found->key->spec;
    if (!found->node->value) {
        read_key(reading, found->key, found->joined.block ? found->joined.block : found->node, false);
    }
    if (spec->needs && !reading->incomplete &&
        !given_at(reading, find_key(reading->compiler, index, spec->needs)->offset)) {
        diagnose_warning(reading->compiler->diagnostics, found->node->key_place, "no-effect",
                         "%s does nothing without %s; add that, or remove this", spec->name, spec->needs);
    }
}

void read_block(Reading *reading, Compiler *compiler, const BlockSpec *spec, const Node *block, Draw salt, void *target)
{
    BlockIndex *index = index_of(compiler, spec);
    memcpy(target, defaults_of(compiler, index), spec->size);
    memset(reading, 0, offsetof(Reading, given));
    reading->compiler = compiler;
    reading->spec = spec;
    reading->block = block;
    reading->salt = salt;
    reading->target = target;
    reading->incomplete = block->damaged || (block->value && !spec->shorthand);
    spend_on(compiler, block);
    take_children(reading, index);

    const Node *shorthand = block->value ? block : reading->inherited;
    const Key *short_key = shorthand && spec->shorthand ? find_key(compiler, index, spec->shorthand) : NULL;
    if (short_key && !given_at(reading, short_key->offset)) {
        take_key(reading, short_key, shorthand);
    }
    for (uint32_t turn = 0; turn < reading->given_count; turn++) {
        finish_key(reading, index, &reading->given[turn]);
    }
    /* The caller has yet to see the others, and one of them may be the key misspelt. */
    if (index->required && !spec->others && !given_at(reading, index->required->offset)) {
        report_missing(reading, index->required->spec->name);
    }
}

void read_definition(Reading *reading, Compiler *compiler, const Definition *definition, void *target)
{
    const Draw salt = draw_with(name_id(definition->spec->noun), definition->named.id);
    read_block(reading, compiler, definition->spec, definition->node, salt, target);
}

Setting setting_within(const Reading *reading, const char *name, TypeId type)
{
    return (Setting){reading->compiler, reading->spec, name, &key_types[type], draw_with(reading->salt, name_id(name))};
}

void report_missing(const Reading *reading, const char *what)
{
    const Node *block = reading->block;
    if (reading->incomplete) {
        reading->compiler->mistakes++;
        return;
    }

    const char *subject =
        *block->key ? arena_format(reading->compiler->scratch, "the %s \"%s\"", bare_noun(reading->spec), block->key)
                    : reading->spec->noun;
    MISTAKE(reading->compiler, block->key_place, "missing-key", "%s needs %s", subject, what);
}

void report_conflict(const Reading *reading, const void *member, const void *other_member, const char *advice)
{
    const Given *one = given_member(reading, member);
    const Given *other = given_member(reading, other_member);
    if (one && other) {
        MISTAKE(reading->compiler, place_of_key(one->node), "conflicting-keys", "%s cannot go with %s; %s",
                one->key->spec->name, other->key->spec->name, advice);
        diagnose_note(reading->compiler->diagnostics, place_of_key(other->node), "%s is set here",
                      other->key->spec->name);
    }
}

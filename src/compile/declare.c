/* Walks the sections, and gives every definition its name and its room in the bank. */
#include "compile/stages.h"

#define MOST_DEFINITIONS 250000

typedef struct {
    Compiler *compiler;
    BlockBuilder top, bgm; /* the keys that stand outside definitions */
    BlockBuilder *buses;   /* a bus's blocks merge */
    uint32_t definitions;
} Walk;

static void declare_playable(Compiler *compiler, const Node *node, PlayableKind kind)
{
    static const size_t sizes[] = {
        [PLAY_SOUND] = sizeof(Sound), [PLAY_ROUTE] = sizeof(Route),       [PLAY_SONG] = sizeof(Song),
        [PLAY_VIBE] = sizeof(Vibe),   [PLAY_PLAYLIST] = sizeof(Playlist), [PLAY_RULE] = sizeof(Rule),
    };
    if (same_name(node->key, "none")) {
        MISTAKE(compiler, node->key_place, "reserved-name",
                "\"none\" stands for silence, so nothing can be named that");
        return;
    }
    Definition *definition = catalogue_add(compiler, &compiler->playables, node, sections[kind].member);
    if (definition) {
        definition->playable = arena_alloc(compiler->arena, 1, sizes[kind]);
        *definition->playable = (Playable){definition->named, kind, compiler->playables.count - 1, false};
    }
}

static void declare_bus(Walk *walk, const Node *node)
{
    Compiler *compiler = walk->compiler;
    Definition *bus = catalogue_find(&compiler->buses, node->key);
    bus = bus ? bus : catalogue_add(compiler, &compiler->buses, node, &bus_block);
    const size_t index = (size_t)(bus - compiler->buses.items);
    if (index >= MAX_BUSES) {
        return;
    }
    BlockBuilder *builder = &walk->buses[index];
    if (!builder->block || !bus->named.place.source) {
        *builder = builder_like(compiler, node);
        bus->named.place = node->key_place;
        bus->node = builder->block;
    }
    builder_add_children(compiler, builder, node);
}

static void declare(Walk *walk, SectionId section, const Node *node)
{
    Compiler *compiler = walk->compiler;
    Catalogue *const catalogues[SECTION_COUNT] = {
        [SECTION_TRANSITIONS] = &compiler->transitions, [SECTION_LOADOUTS] = &compiler->loadouts,
        [SECTION_PARAMETERS] = &compiler->parameters,   [SECTION_MIXES] = &compiler->mixes,
        [SECTION_FIELDS] = &compiler->fields,
    };
    if (++walk->definitions > MOST_DEFINITIONS) {
        if (walk->definitions == MOST_DEFINITIONS + 1) {
            MISTAKE(compiler, node->key_place, "limit", "a config may hold %d definitions at most", MOST_DEFINITIONS);
        }
    } else if (section == SECTION_BUSES) {
        declare_bus(walk, node);
    } else if (catalogues[section]) {
        catalogue_add(compiler, catalogues[section], node, sections[section].member);
    } else {
        declare_playable(compiler, node, (PlayableKind)section);
    }
}

/* An entry that is taken for a definition with its braces left out still counts as defined. */
static void walk_entry(Walk *walk, SectionId section, const Node *entry)
{
    Compiler *compiler = walk->compiler;
    const SectionSpec *spec = &sections[section];
    if (block_has_key(compiler, spec->member, entry->key)) {
        MISTAKE(compiler, entry->key_place, "misplaced-key", "%s belongs inside %s, not directly in %s%s", entry->key,
                spec->member->noun, spec->name,
                spec->own && same_name(entry->key, "Fade Time") ? "; did you mean \"Default Fade Time\"?" : "");
    } else if (spec->own) {
        builder_add(compiler, &walk->bgm, entry);
    } else if (section == SECTION_SOUNDS) {
        MISTAKE(compiler, entry->key_place, "needs-block", "a sound is a block; did you mean \"%s { Files = %s }\"?",
                entry->key, entry->value);
        declare(walk, section, entry);
    } else if (!expect_block(compiler, entry)) {
        declare(walk, section, entry);
    }
}

static void walk_section(Walk *walk, SectionId section, const Node *block)
{
    Compiler *compiler = walk->compiler;
    EACH_CHILD(child, block) {
        if (is_remark(child)) {
            continue;
        }
        if (!*child->key && (section != SECTION_TRANSITIONS || child->value)) {
            MISTAKE(compiler, child->key_place, "missing-name",
                    "%s needs a name; in a table, give it one in a Name column", sections[section].member->noun);
        } else if (child->value) {
            walk_entry(walk, section, child);
        } else {
            declare(walk, section, child);
        }
    }
}

/* A misspelt section is read as the one that was meant, so that its names still count. */
static SectionId section_meant(Compiler *compiler, const Node *block)
{
    Suggestion suggestion = suggestion_for(block->key);
    const char *list = NULL;
    for (SectionId section = 0; section < SECTION_COUNT; section++) {
        offer(compiler, &suggestion, sections[section].name);
        list = list_with(compiler, list, sections[section].name, section + 1 == SECTION_COUNT);
    }
    if (same_name(block->key, "Songs") || same_name(block->key, "Music")) {
        suggestion.best = sections[SECTION_BGM].name;
    }
    MISTAKE(compiler, block->key_place, "unknown-section", "\"%s\" is not a section%s", block->key,
            suggestion.best ? did_you_mean(compiler, &suggestion)
                            : arena_format(compiler->scratch, "; put it inside %s", list));
    return suggestion.best ? section_named(suggestion.best) : SECTION_COUNT;
}

static void walk_root(Walk *walk)
{
    Compiler *compiler = walk->compiler;
    EACH_CHILD(child, compiler->root) {
        SectionId section = section_named(child->key);
        if (section == SECTION_COUNT &&
            (child->value || !*child->key || block_has_key(compiler, &top_block, child->key))) {
            builder_add(compiler, &walk->top, child);
            continue;
        }
        section = section == SECTION_COUNT ? section_meant(compiler, child) : section;
        if (section != SECTION_COUNT && expect_block(compiler, child)) {
            walk_section(walk, section, child);
        }
    }
}

static void list_names(Compiler *compiler, const Catalogue *catalogue, Map *names)
{
    for (uint32_t index = 0; index < catalogue->count; index++) {
        map_put_in(names, compiler->arena, catalogue->items[index].named.id, index);
    }
}

static void make_room(Compiler *compiler)
{
    Bank *bank = compiler->bank;
    catalogue_limit(compiler, &compiler->buses, MAX_BUSES, "buses");
    catalogue_limit(compiler, &compiler->loadouts, MAX_LOADOUTS, "loadouts");
    catalogue_limit(compiler, &compiler->fields, MAX_FIELDS, "fields");
    bank->parameter_count = compiler->parameters.count;
    bank->parameters = ARENA_ARRAY(compiler->arena, Parameter, bank->parameter_count);
    bank->field_count = compiler->fields.count;
    bank->fields = ARENA_ARRAY(compiler->arena, Field, bank->field_count);
    list_names(compiler, &compiler->parameters, &bank->parameter_names);
    list_names(compiler, &compiler->fields, &bank->field_names);
    list_names(compiler, &compiler->mixes, &bank->mix_names);
    Catalogue *const catalogues[] = {&compiler->playables,  &compiler->transitions, &compiler->loadouts,
                                     &compiler->parameters, &compiler->buses,       &compiler->mixes,
                                     &compiler->fields};
    for (size_t index = 0; index < COUNT_OF(catalogues); index++) {
        catalogue_expand(compiler, catalogues[index], NULL);
    }
}

void declare_all(Compiler *compiler)
{
    Walk walk = {
        .compiler = compiler,
        .top = builder_like(compiler, compiler->root),
        .bgm = builder_like(compiler, compiler->root),
        .buses = ARENA_ARRAY(compiler->scratch, BlockBuilder, MAX_BUSES),
    };
    for (const char *const *name = standard_buses; *name; name++) {
        declare_bus(&walk, &(Node){.key = *name});
    }
    apply_allows(compiler, compiler->root);
    walk_root(&walk);
    make_room(compiler);
    compiler->bgm_keys = walk.bgm.block;

    Reading reading;
    TopDraft top;
    read_block(&reading, compiler, &top_block, walk.top.block, 0, &top);
    compiler->bank->voices = top.voices;
    if (walk.definitions == 0 && compiler->diagnostics->errors == 0) {
        MISTAKE(compiler, compiler->root->key_place, "empty-config",
                "this config defines nothing; add a song to BGM, or a sound to Sounds");
    }
}

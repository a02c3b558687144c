/* Reads a config, and carries out its Include, Table and Audio Folder entries. */
#include "syntax/tree.h"

#include "base/draw.h"
#include "base/path.h"
#include "syntax/bounds.h"
#include "syntax/find.h"
#include "syntax/readers.h"
#include "syntax/source.h"
#include "syntax/stranger.h"

typedef struct {
    Reading reading;
    const char *path;
    Node *root;
    Arena scratch;
    PathFinder finder;
    Map included; /* by path and block */
    uint32_t file_count;
} Loader;

/* A file, and the chain of files that led to it. */
typedef struct Visit {
    const struct Visit *includer;
    const char *path;         /* worked out, so that two spellings of it are equal */
    const char *audio_folder; /* set by it or an includer; null if by neither */
    Place named_at;
    uint32_t depth;
    bool is_table;
} Visit;

static void read_file(Loader *loader, Visit *visit, Source *source, Block *block);

static Source *new_source(const SyntaxContext *context, const char *shown, const char *path)
{
    Source *source = ARENA_NEW(context->source_arena, Source);
    source->path = arena_text(context->source_arena, shown, strlen(shown));
    source->folder = source->audio_folder = path_folder(context->source_arena, path);
    return source;
}

static void set_audio_folder(const Document *document, Visit *visit)
{
    const SyntaxContext *context = document->reading->context;
    const Node *first = NULL;
    for (uint32_t i = 0; i < document->directive_count; i++) {
        const Node *entry = document->directives[i].entry;
        if (document->directives[i].kind != DIRECTIVE_AUDIO_FOLDER) {
            continue;
        }
        if (first) {
            diagnose_error(document->diagnostics, entry->key_place, "duplicate-key",
                           "\"Audio Folder\" is set twice; it applies to the whole file, so keep one");
            diagnose_note(document->diagnostics, first->key_place, "it was first set here");
            continue;
        }
        first = entry;
        const Item folder = syntax_text(entry, document->arena);
        if (path_fits(document->diagnostics, document->source->folder, folder.text, folder.place)) {
            visit->audio_folder = path_join(context->source_arena, document->source->folder, folder.text);
        } else {
            document->reading->given_up = true;
        }
    }
    if (context->audio_folder) {
        visit->audio_folder = path_join(context->source_arena, ".", context->audio_folder);
    }
    if (visit->audio_folder) {
        document->source->audio_folder = visit->audio_folder;
    }
}

static const Visit *find_in_chain(const Visit *visit, const char *path)
{
    while (visit && strcmp(visit->path, path) != 0) {
        visit = visit->includer;
    }
    return visit;
}

static void report_cycle(Diagnostics *diagnostics, const Visit *visit, const Visit *again)
{
    diagnose_error(diagnostics, visit->named_at, "include-cycle", "\"%s\" includes itself%s; remove one Include",
                   visit->path, visit->includer == again ? "" : " by way of this file");
    for (visit = visit->includer; visit != again; visit = visit->includer) {
        diagnose_note(diagnostics, visit->named_at, "\"%s\" is included here", visit->path);
    }
}

static bool check_limits(Loader *loader, const Visit *visit)
{
    Diagnostics *diagnostics = loader->reading.context->diagnostics;
    if (visit->depth > MAX_INCLUDE_DEPTH) {
        diagnose_error(diagnostics, visit->named_at, "limit", "includes may be nested at most %u deep",
                       MAX_INCLUDE_DEPTH);
        loader->reading.given_up = true;
    } else if (++loader->file_count > MAX_INCLUDED_FILES) {
        diagnose_error(diagnostics, visit->named_at, "limit", "a config may include at most %u files",
                       MAX_INCLUDED_FILES);
        loader->reading.given_up = true;
    }
    return !loader->reading.given_up;
}

/* A file counts once in each block, however often it is named there. A pattern passes over the files that led to it. */
// NOLINTNEXTLINE(misc-no-recursion): MAX_INCLUDE_DEPTH bounds it
static void include_file(Loader *loader, Visit *visit, bool by_pattern, Block *block)
{
    const SyntaxContext *context = loader->reading.context;
    const Visit *again = find_in_chain(visit->includer, visit->path);
    if (again) {
        if (!by_pattern) {
            report_cycle(context->diagnostics, visit, again);
        }
        return;
    }
    const uint64_t key = draw_with(block->identity, path_key(visit->path)) | 1U;
    if (map_get(&loader->included, key) == MAP_ABSENT && check_limits(loader, visit)) {
        map_put_in(&loader->included, context->tree_arena, key, 0);
        read_file(loader, visit, new_source(context, visit->path, visit->path), block);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): MAX_INCLUDE_DEPTH bounds it
static void bring_files(Loader *loader, const Document *document, const Visit *includer, Directive *directive)
{
    Block block = directive->around;
    block.tail = &directive->brought;
    const ItemList list = syntax_items(directive->entry, document->arena);
    if (list.count == 0) {
        diagnose_error(document->diagnostics, directive->entry->key_place, "missing-value",
                       "\"%s\" needs the name of a file", directive->entry->key);
    }
    for (uint32_t i = 0; i < list.count && !document_given_up(document); i++) {
        const Item *item = &list.items[i];
        const PathList found = syntax_find_files(loader->reading.context, &loader->finder, document->source->folder,
                                                 item->text, item->place);
        block.node->damaged |= found.count == 0;
        for (uint32_t file = 0; file < found.count && !document_given_up(document); file++) {
            Visit visit = {includer,    found.paths[file],   includer->audio_folder,
                           item->place, includer->depth + 1, directive->kind == DIRECTIVE_TABLE};
            include_file(loader, &visit, strchr(item->text, '*') != NULL, &block);
        }
    }
    directive->brought_tail = block.tail;
}

/* From the last, since each directive's link may lie in the entry before it. */
static void replace_directives(const Document *document, Block *block)
{
    for (uint32_t i = document->directive_count; i-- > 0;) {
        const Directive *directive = &document->directives[i];
        if (block->tail == &directive->entry->next) {
            block->tail = directive->brought ? directive->brought_tail : directive->around.tail;
        }
        if (directive->brought) {
            *directive->brought_tail = directive->entry->next;
        }
        *directive->around.tail = directive->brought ? directive->brought : directive->entry->next;
    }
}

static bool read_document(Document *document, const Visit *visit, Block *block)
{
    const char *stand_in = visit->includer ? NULL : document->reading->context->stand_in;
    if (!source_load(document, stand_in ? stand_in : visit->path, visit->named_at, !visit->is_table)) {
        return false;
    }
    if (visit->is_table) {
        spreadsheet_read(document, block);
        return true;
    }
    DocumentReader *read = path_ends_with(visit->path, ".cfg") ? libconfig_read : braces_read;
    if (visit->includer && is_stranger(document->scratch, visit->path)) {
        return stranger_read(document, read, block, visit->named_at);
    }
    document_show(document);
    read(document, block);
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): MAX_INCLUDE_DEPTH bounds it
static void read_file(Loader *loader, Visit *visit, Source *source, Block *block)
{
    const SyntaxContext *context = loader->reading.context;
    Document document = {.reading = &loader->reading,
                         .arena = context->tree_arena,
                         .scratch = &loader->scratch,
                         .diagnostics = context->diagnostics,
                         .source = source};
    block->node->damaged |= !read_document(&document, visit, block);
    arena_free(&loader->scratch);
    set_audio_folder(&document, visit);
    for (uint32_t i = 0; i < document.directive_count && !document_given_up(&document); i++) {
        if (document.directives[i].kind != DIRECTIVE_AUDIO_FOLDER) {
            bring_files(loader, &document, visit, &document.directives[i]);
        }
    }
    replace_directives(&document, block);
}

// NOLINTNEXTLINE(misc-no-recursion): MAX_BLOCK_DEPTH bounds it
static bool spread_damage(Node *node)
{
    for (Node *member = node->first; member; member = member->next) {
        node->damaged |= spread_damage(member);
    }
    return node->damaged;
}

static void read_config(void *work)
{
    Loader *loader = work;
    const SyntaxContext *context = loader->reading.context;
    const char *path = loader->path;
    Visit visit = {.path = path_join(context->tree_arena, ".", path)};
    Source *source = new_source(context, path, visit.path);
    visit.named_at.source = source;
    Node *root = loader->root = ARENA_NEW(context->tree_arena, Node);
    *root = (Node){.key = "", .key_place = visit.named_at, .value_place = visit.named_at, .last_line = UINT32_MAX};
    const uint32_t earlier_errors = context->diagnostics->errors;
    read_file(loader, &visit, source, &(Block){.node = root, .tail = &root->first});
    if (loader->reading.given_up) {
        root->first = NULL;
    }
    if (context->diagnostics->errors > earlier_errors) {
        spread_damage(root);
        root->damaged = true;
    }
}

const Node *syntax_read(const SyntaxContext *context, const char *path)
{
    Guard *guard = context->tree_arena->guard;
    Loader loader = {.reading = {.context = context},
                     .path = path,
                     .scratch = {.allocator = context->tree_arena->allocator, .guard = guard}};
    if (!guard_run(guard, read_config, &loader)) {
        arena_free(&loader.scratch);
        guard_escape(guard);
    }
    return loader.root;
}

/* A config to a bank: the stages in order. */
#include "compile/clips.h"
#include "compile/stages.h"
#include "syntax/bounds.h"

/* Each is a fixed allowance, and more for each node of the tree, so that no cost grows faster than the config. */
#define OFFERS          600000
#define OFFERS_PER_NODE 4
#define SIEVE_BYTES     (16 << 20)
#define SIEVE_PER_NODE  64

static int64_t size_of_tree(const Node *block)
{
    int64_t size = 0;
    EACH_CHILD(child, block) {
        size += (int64_t)work_of_node(child) + size_of_tree(child);
    }
    return size;
}

static void start(Compiler *compiler)
{
    compiler->bank = ARENA_NEW(compiler->arena, Bank);
    compiler->root = syntax_read(&compiler->syntax, compiler->request->path);
    const int64_t size = size_of_tree(compiler->root);
    budget_fit(&compiler->budget, size);
    compiler->offers_left = OFFERS + OFFERS_PER_NODE * size;
    compiler->sieve_bytes_left = SIEVE_BYTES + SIEVE_PER_NODE * size;
    for (uint32_t index = 0; key_aliases[index].name; index++) {
        map_put_in(&compiler->aliases, compiler->scratch, name_id(key_aliases[index].name), index);
    }
}

static void read_playables_of_kinds(Compiler *compiler, unsigned kinds)
{
    static void (*const readers[])(Compiler *, Definition *) = {
        [PLAY_SOUND] = read_sound, [PLAY_ROUTE] = read_route,       [PLAY_SONG] = read_song,
        [PLAY_VIBE] = read_vibe,   [PLAY_PLAYLIST] = read_playlist, [PLAY_RULE] = read_rule,
    };
    for (uint32_t index = 0; index < compiler->playables.count; index++) {
        Definition *definition = &compiler->playables.items[index];
        const uint32_t mistakes = compiler->mistakes;
        if (kinds & ACCEPTS(definition->playable->kind)) {
            readers[definition->playable->kind](compiler, definition);
            definition->flawed = compiler->mistakes != mistakes || definition->node->damaged || definition->node->value;
        }
    }
}

static void list_playable(Compiler *compiler, Playable *playable)
{
    Bank *bank = compiler->bank;
    const Named *named = &playable->named;
    const Playable *namesake = bank_playable(bank, named->id);
    if (namesake) {
        MISTAKE(compiler, named->place, "duplicate-name",
                "\"%s\" is the name of a layer and of something else; rename one", named->name);
        diagnose_note(compiler->diagnostics, namesake->named.place, "the other is here");
    }
    playable->index = bank->playable_count;
    map_put_in(&bank->playable_names, compiler->arena, named->id, playable->index);
    *APPEND(compiler->arena, bank->playables, bank->playable_count) = playable;
    if (playable->kind == PLAY_RULE) {
        *APPEND(compiler->arena, bank->rules, bank->rule_count) = (const Rule *)playable;
    }
    const Sound *sound = playable->kind == PLAY_SOUND ? (const Sound *)playable : NULL;
    for (uint32_t index = 0; sound && index < sound->layer_count; index++) {
        list_playable(compiler, unfinished(sound->layers[index]));
    }
}

static void run_stages(void *context)
{
    Compiler *compiler = context;
    start(compiler);
    declare_all(compiler);
    read_parameters(compiler);
    read_buses_and_mixes(compiler);
    read_fields(compiler);
    start_songs(compiler);
    read_playables_of_kinds(compiler, ~ACCEPTS(PLAY_RULE));
    read_playables_of_kinds(compiler, ACCEPTS(PLAY_RULE));
    read_loadouts(compiler);
    open_clips(compiler);
    for (uint32_t index = 0; index < compiler->song_count; index++) {
        measure_song(compiler, compiler->songs[index]);
    }
    measure_sounds(compiler);
    settle_beats(compiler);
    read_transitions(compiler);
    check_percentages(compiler);
    settle_dry_levels(compiler);
    link_routes(compiler);
    for (uint32_t index = 0; index < compiler->playables.count; index++) {
        list_playable(compiler, compiler->playables.items[index].playable);
    }
}

/* A half-made bank is not safe to look at, so an empty one stands in. A flood of errors speaks for itself. */
static void report_overrun(void *context)
{
    Compiler *compiler = context;
    compiler->bank = ARENA_NEW(compiler->arena, Bank);
    if (compiler->diagnostics->errors > MAX_ERRORS) {
        return;
    }
    Place place = compiler->budget.place;
    if (!place.source) {
        Source *whole = ARENA_NEW(compiler->arena, Source);
        whole->path = keep_text(compiler, compiler->request->path);
        place.source = whole;
    }
    diagnose_error(compiler->diagnostics, place, "too-large",
                   "with its Likes, layers and file patterns written out, this config takes too much time or memory to "
                   "load; share through routes instead of copying");
}

void compile_config(Compiled *compiled, const CompileRequest *request)
{
    Arena scratch;
    Compiler compiler = {
        .request = request,
        .arena = &compiled->arena,
        .scratch = &scratch,
        .diagnostics = &compiled->diagnostics,
        .syntax = {.files = request->files,
                   .tree_arena = &scratch,
                   .source_arena = &compiled->arena,
                   .diagnostics = &compiled->diagnostics,
                   .audio_folder = request->audio_folder,
                   .stand_in = request->stand_in,
                   .confine_to = request->confine_to,
                   .vocabulary = {names_section, names_key},
                   .check_case = request->check_case},
    };
    budget_start(&compiler.budget, request->allocator, &compiled->guard);
    scratch = (Arena){.allocator = &compiler.budget.allocator, .guard = &compiled->guard};
    *compiled = (Compiled){.arena = scratch, .diagnostics.arena = &compiled->arena};
    const bool finished = guard_run(&compiled->guard, run_stages, &compiler);
    arena_free(&scratch);
    compiled->arena.allocator = request->allocator;
    if (finished || (compiler.budget.overrun && guard_run(&compiled->guard, report_overrun, &compiler))) {
        compiled->partial = compiler.bank;
        compiled->bank = compiled->diagnostics.errors == 0 ? compiler.bank : NULL;
    }
}

void compiled_free(Compiled *compiled)
{
    arena_free(&compiled->arena);
    *compiled = (Compiled){0};
}

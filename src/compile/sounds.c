/* Reads sounds and their layers. */
#include "compile/stages.h"

#include <math.h>
#include <string.h>

#define MOST_STARTS 8192
#define LAYER_WORK  8

/* A sound being read, within those that hold it. */
typedef struct Nest {
    const struct Nest *outer;
    const Definition *definition;
    Reading reading;
    SoundDraft draft;
    uint8_t depth, deepest;
    bool has_root, lends_file;
    double starts; /* the most things that one play of it starts */
} Nest;

#define INHERITED(member)                                                                                              \
    {                                                                                                                  \
        offsetof(Sound, member), sizeof(((Sound *)0)->member)                                                          \
    }

static void inherit(Nest *nest)
{
    /* NOLINTBEGIN(bugprone-sizeof-expression): it is the pointers that are copied */
    static const struct {
        size_t offset, size;
    } members[] = {
        INHERITED(bus),      INHERITED(near),    INHERITED(far),     INHERITED(space),
        INHERITED(priority), INHERITED(overlap), INHERITED(fade_in), INHERITED(fade_out),
        INHERITED(tune),     INHERITED(root),    INHERITED(glide),
    };
    /* NOLINTEND(bugprone-sizeof-expression) */
    Sound *sound = &nest->draft.sound;
    const Sound *outer = &nest->outer->draft.sound;
    for (size_t index = 0; index < COUNT_OF(members); index++) {
        char *member = (char *)sound + members[index].offset;
        if (!given(&nest->reading, member)) {
            memcpy(member, (const char *)outer + members[index].offset, members[index].size);
        }
    }
    if (!given(&nest->reading, &sound->loop) && !given(&nest->reading, &sound->every)) {
        sound->loop = outer->loop;
    }
    nest->has_root |= nest->outer->has_root;
    nest->reading.incomplete |= nest->outer->reading.incomplete;
}

/* `steps` is 1 where the last choice needs a share of its own after it. Empty if the input has no bounds. */
static Sweep natural_sweep(const Compiler *compiler, Input input, float steps)
{
    switch (input.kind) {
    case INPUT_PARAMETER: {
        const Parameter *parameter = &compiler->bank->parameters[input.index];
        return (Sweep){input, parameter->least, parameter->most + (parameter->kind == PARAMETER_NUMBER ? 0 : steps)};
    }
    case INPUT_BEARING:
    case INPUT_FIELD_BEARING:
        return (Sweep){input, 0, 360};
    case INPUT_FACING:
    case INPUT_FIELD_FACING:
        return (Sweep){input, 0, 180};
    case INPUT_OWN:
        return (Sweep){input, 0, 1 + steps};
    case INPUT_ROLL:
    case INPUT_EMITTER_ROLL:
    case INPUT_FIELD_DENSITY:
        return (Sweep){input, 0, 1};
    default:
        return (Sweep){input, 0, 0};
    }
}

static Sweep sweep_of(const Reading *reading, const Input *input, const float range[2], const char *range_key,
                      float steps)
{
    Compiler *compiler = reading->compiler;
    if (input->kind == INPUT_NONE || given(reading, range)) {
        return (Sweep){*input, range[0], range[1]};
    }
    const Sweep sweep = natural_sweep(compiler, *input, steps);
    const bool known =
        !reading->incomplete && (input->kind != INPUT_PARAMETER || !compiler->parameters.items[input->index].flawed);
    if (known && !(isfinite(sweep.low) && sweep.low < sweep.high)) {
        MISTAKE(compiler, given_place(reading, input), "missing-key",
                "%s has no range to spread over; add one, as in \"%s = 0, 10\"", input_name(compiler, *input),
                range_key);
    }
    return sweep;
}

static void settle_sweeps(const Reading *reading, SoundDraft *draft)
{
    Sound *sound = &draft->sound;
    report_conflict(reading, &draft->blend_around, &sound->blend.input, "keep one");
    sound->pick = sweep_of(reading, &sound->pick.input, draft->pick_range, "Pick Range", 1);
    sound->blend_around = draft->blend_around.kind != INPUT_NONE;
    sound->blend = sweep_of(reading, sound->blend_around ? &draft->blend_around : &sound->blend.input,
                            draft->blend_range, "Blend Range", sound->blend_around ? 1 : 0);
    if (!draft->layers) {
        sound->blend = (Sweep){0};
    }
    if (!given(reading, &sound->files)) {
        sound->pick = (Sweep){0};
    }
}

/* Files are read again, now that Start and End are known, so that `drill*.wav` does not take in `drill_on.wav`. */
static void leave_out_start_and_end(const Reading *reading, Sound *sound)
{
    Compiler *compiler = reading->compiler;
    const ClipList *const others[] = {&sound->start, &sound->end};
    SpokenFor spoken_for = {0};
    for (size_t list = 0; list < COUNT_OF(others); list++) {
        for (uint32_t index = 0; index < others[list]->count; index++) {
            speak_for(compiler, &spoken_for, others[list]->items[index]);
        }
    }
    if (spoken_for.count == 0 || sound->files.count <= 1) {
        return;
    }
    sound->files = (ClipList){0};
    EACH_CHILD(child, reading->block) {
        if (child->value && key_id(compiler, child->key) == name_id("Files")) {
            read_clips(compiler, child, &spoken_for, &sound->files);
        }
    }
}

/* A layer that is like a sound that holds it would unfold for ever. It shows as the same Like met twice. */
static bool repeats_outer(Compiler *compiler, const Nest *nest, const Definition *layer)
{
    const Node *like = layer->like;
    const char *path =
        like ? arena_format(compiler->scratch, "%s, which is like %s", layer->named.name, like->value) : NULL;
    for (const Nest *outer = nest; like && outer->outer; outer = outer->outer) {
        const Node *outer_like = outer->definition->like;
        if (outer_like && outer_like->value == like->value) {
            MISTAKE(compiler, like->value_place, "cycle", "layer %s is like %s, which holds layer %s; break this cycle",
                    layer->named.name, like->value, path);
            return true;
        }
        path = arena_format(compiler->scratch, "%s, which %s%s%sholds layer %s", outer->definition->named.name,
                            outer_like ? "is like " : "", outer_like ? outer_like->value : "",
                            outer_like ? ", which " : "", path);
    }
    return false;
}

static void read_nest(Compiler *compiler, Nest *nest, Playable playable, Sound *sound);

static void read_layer(Compiler *compiler, Nest *nest, const Definition *member)
{
    Sound *sound = &nest->draft.sound;
    const char *name = arena_format(compiler->arena, "%s.%s", sound->playable.named.name, member->named.name);
    Sound *layer = ARENA_NEW(compiler->arena, Sound);
    Nest inner = {.outer = nest, .definition = member, .depth = (uint8_t)(nest->depth + 1)};
    read_nest(compiler, &inner, (Playable){{name_id(name), name, member->named.place}, PLAY_SOUND, 0, true}, layer);
    sound->layers[sound->layer_count++] = layer;
    nest->starts += inner.starts;
    nest->deepest = inner.deepest > nest->deepest ? inner.deepest : nest->deepest;
    nest->lends_file |= !given(&inner.reading, &inner.draft.sound.files) && !inner.draft.layers;
}

static void read_layers(Compiler *compiler, Nest *nest)
{
    const Node *block = nest->draft.layers;
    if (!block || !expect_block(compiler, block)) {
        return;
    }
    if (nest->depth == MAX_NESTING) {
        MISTAKE(compiler, block->key_place, "too-deep", "layers may nest %d deep at most", MAX_NESTING);
        return;
    }
    Catalogue members = {0};
    const uint32_t mistakes = compiler->mistakes;
    catalogue_add_members(compiler, &members, block, &layer_block);
    if (members.count == 0 && compiler->mistakes == mistakes && !block->damaged) {
        MISTAKE(compiler, block->key_place, "missing-key", "Layers is empty; add a layer, or remove it");
    }
    catalogue_limit(compiler, &members, MAX_LAYERS, "layers");
    catalogue_expand(compiler, &members, &compiler->playables);
    nest->draft.sound.layers = ARENA_ARRAY(compiler->arena, const Sound *, members.count);
    for (uint32_t index = 0; index < members.count; index++) {
        spend(compiler, LAYER_WORK, block->key_place);
        if (!repeats_outer(compiler, nest, &members.items[index])) {
            read_layer(compiler, nest, &members.items[index]);
        }
    }
}

static void check_source(Compiler *compiler, const Nest *nest)
{
    const Reading *reading = &nest->reading;
    const Sound *sound = &nest->draft.sound;
    const bool has_files = given(reading, &sound->files) != NULL;
    const bool borrows = !has_files && !nest->draft.layers;
    if (borrows && !(nest->outer && given(&nest->outer->reading, &nest->outer->draft.sound.files))) {
        report_missing(reading, "Files or Layers");
    } else if (sound->tune != TUNE_NO && !nest->has_root && !reading->incomplete &&
               (borrows || (has_files && !nest->lends_file))) {
        MISTAKE(compiler, given_place(reading, &sound->tune), "tune-without-root",
                "Tune needs to know the pitch of the file; add it, as in \"Root = C4\"");
    }
    const void *const loop_points[] = {&sound->loop_start, &sound->loop_end};
    for (size_t index = 0; index < COUNT_OF(loop_points) && !sound->loop && !reading->incomplete; index++) {
        const Node *node = given(reading, loop_points[index]);
        if (node && !given(reading, &sound->loop)) {
            diagnose_warning(compiler->diagnostics, node->key_place, "no-effect",
                             "%s does nothing without \"Loop = yes\"; add that, or remove this", node->key);
        }
    }
    const double near = usual_bounds(sound->near, 1).least;
    if (sound->far && usual_bounds(sound->far, 0).most <= near && (sound->near || !given(reading, &sound->near))) {
        report_near_beyond_far(compiler, sound->far->place, near);
    }
}

static void settle_endless(Compiler *compiler, const Reading *reading, Sound *sound)
{
    bool holds = sound->loop;
    for (uint32_t index = 0; index < sound->layer_count; index++) {
        holds |= sound->layers[index]->endless;
    }
    const bool repeats = sound->every && !given(reading, &sound->times);
    sound->endless = (holds || repeats) && !given(reading, &sound->length);
    if (holds && repeats && sound->endless && !reading->incomplete) {
        MISTAKE(compiler, sound->every->place, "conflicting-keys",
                "Every would start %s again and again, and none would ever end; remove Every or %s",
                sound->loop ? "this loop" : "these endless layers",
                sound->loop ? "Loop" : "end the layers with Times or Length");
    }
}

static void count_starts(Compiler *compiler, Nest *nest)
{
    const Sound *sound = &nest->draft.sound;
    nest->starts = (1 + nest->starts) * usual_bounds(sound->copies, 1).most;
    if (nest->starts > MOST_STARTS) {
        MISTAKE(compiler, given_place(&nest->reading, &sound->copies), "limit",
                "with its Copies and layers, one play of this starts %s things, and the most there may be is %d",
                shown(compiler, nest->starts), MOST_STARTS);
        nest->starts = 0;
    }
}

static void read_nest(Compiler *compiler, Nest *nest, Playable playable, Sound *sound)
{
    Definition definition = *nest->definition;
    definition.named = playable.named;
    Reading *reading = &nest->reading;
    Sound *read = &nest->draft.sound;
    read_definition(reading, compiler, &definition, &nest->draft);
    read->playable = playable;
    read->limit.place = given_place(reading, &read->limit.most);
    nest->has_root = given(reading, &read->root) != NULL;
    nest->deepest = nest->depth;
    if (nest->outer) {
        inherit(nest);
    }
    leave_out_start_and_end(reading, read);
    settle_sweeps(reading, &nest->draft);
    read_layers(compiler, nest);
    check_source(compiler, nest);
    settle_endless(compiler, reading, read);
    count_starts(compiler, nest);
    *sound = *read;
}

void read_sound(Compiler *compiler, Definition *definition)
{
    Nest nest = {.definition = definition, .depth = 1};
    read_nest(compiler, &nest, *definition->playable, (Sound *)definition->playable);
    definition->nesting = nest.deepest;
}

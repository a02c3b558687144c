/* Describes each voice, with every gain between its file and the output. */
#include "seq/state.h"

#include <math.h>

#define LONGEST_CHAIN 128

typedef struct {
    segue_gain gains[LONGEST_CHAIN];
    uint32_t count;
    float product;
} Chain;

typedef struct {
    void (*visit)(void *user, const segue_voice *voice);
    void *user;
} Visitor;

static void add(Chain *chain, const char *what, const char *name, float volume, Place place)
{
    chain->product *= volume;
    if (chain->count < LONGEST_CHAIN) {
        const char *file = place.source != NULL ? place.source->path : NULL;
        chain->gains[chain->count++] = (segue_gain){what, name, volume, file, place.line};
    }
}

static void add_unless_unity(Chain *chain, const char *what, const char *name, float volume, Place place)
{
    if (volume != 1) {
        add(chain, what, name, volume, place);
    }
}

static Place place_of(const Value *value, Place otherwise)
{
    return value != NULL ? value->place : otherwise;
}

static void add_mixes(const Seq *seq, Chain *chain, BusIndex bus)
{
    for (uint32_t index = 0; index < seq->bank->mix_count; index++) {
        const Mix *mix = &seq->bank->mixes[index];
        const float amount = mix_amount(&seq->stage->mixes[index], seq->now);
        Reader reader = reader_for(seq, draw_for(seq, mix->named.id));
        for (const MixPart *part = mix->parts; part < mix->parts + mix->part_count && amount > 0; part++) {
            if (part->bus == bus) {
                add(chain, "mix", mix->named.name, mix_part_tone(part, &reader.scope, amount).gain,
                    place_of(part->treatment.volume, part->place));
            }
        }
    }
}

static void add_bus(const Seq *seq, Chain *chain, BusIndex bus)
{
    const Bus *keys = &seq->bank->buses[bus];
    const BusMemory *memory = &seq->stage->buses[bus].memory;
    const char *name = keys->named.name;
    const float before = chain->product;
    chain->product = 1;
    add(chain, "bus", name, fmaxf(fade_level(&memory->own, seq->now), 0),
        place_of(keys->treatment.volume, keys->named.place));
    add_mixes(seq, chain, bus);
    for (const Fader *fader = seq->faders; fader < seq->faders + seq->fader_count; fader++) {
        if (fader->bus == bus) {
            add(chain, "fader", fader->label, fade_level(&fader->fade, seq->now), (Place){0});
        }
    }
    if (chain->product > keys->ceiling) {
        add(chain, "ceiling", name, keys->ceiling / chain->product, keys->named.place);
    }
    add_unless_unity(chain, "duck", name, bus_duck_gain(seq, bus, seq->now), keys->duck_place);
    add_unless_unity(chain, "pause", name, fade_level(&memory->pause, seq->now), (Place){0});
    add_unless_unity(chain, "player", name, fade_level(&memory->user, seq->now), (Place){0});
    chain->product *= before;
}

static void add_stem(const Seq *seq, Chain *chain, const Voice *voice)
{
    const Deck *deck = voice->deck;
    const SongEvent *event = deck->blend.event;
    const Named *song = &deck->piece->playable.named;
    const Ticks clock = deck_clock(seq, deck);
    const bool is_stem = voice->stem < deck->song->stem_count;
    if (is_stem) {
        const Stem *stem = &deck->song->stems[voice->stem];
        Reader reader = deck_reader(seq, deck);
        add(chain, "stem", stem->named.name, value_number(stem->treatment.volume, &reader.scope, 1),
            place_of(stem->treatment.volume, stem->named.place));
    }
    const Value *volume = is_stem && event->volumes != NULL ? event->volumes[voice->stem] : NULL;
    add(chain, "event", event->named.name, blend_volume(deck, voice, fade_level(&deck->blend.share, clock)),
        place_of(volume, event->named.place));
    add(chain, "song", song->name, deck->tone.gain, place_of(deck->piece->treatment.volume, song->place));
    add_unless_unity(chain, "fade", song->name, fade_level(&deck->fade, clock), (Place){0});
}

static void add_own_keys(Chain *chain, const Instance *instance)
{
    const Named *named = &instance->playable->named;
    const Route *route = (const Route *)instance->playable;
    const Vibe *vibe = (const Vibe *)instance->playable;
    const float gain = instance->tone.gain;
    switch (instance->kind) {
    case INSTANCE_SOUND:
        add(chain, instance->playable->is_layer ? "layer" : "sound", named->name, gain,
            place_of(((const Sound *)instance->playable)->treatment.volume, named->place));
        break;
    case INSTANCE_ROW:
        add(chain, "row", named->name, gain, instance->set ? named->place : route->rows[instance->route.index].place);
        break;
    case INSTANCE_ROUTE:
        add(chain, "route", named->name, gain, place_of(route->treatment.volume, named->place));
        break;
    case INSTANCE_VIBE:
        add(chain, "vibe", named->name, gain, place_of(vibe->piece.treatment.volume, named->place));
        break;
    case INSTANCE_PHRASE:
        add(chain, "phrase", named->name, gain, place_of(vibe->phrasing.each_phrase.volume, named->place));
        break;
    case INSTANCE_PHRASE_LAYER:
        add(chain, "layer", named->name, gain, place_of(vibe->phrasing.each_layer.volume, named->place));
        break;
    default:
        break;
    }
}

static void add_loadouts(const Seq *seq, Chain *chain, const Instance *phrase)
{
    for (uint32_t index = 0; index < seq->bank->loadout_count && !phrase->set; index++) {
        if (((phrase->phrase.loadouts >> index) & 1U) != 0) {
            /* Its volumes are already in the phrase's and the layer's. */
            add(chain, "loadout", seq->bank->loadouts[index].named.name, 1, seq->bank->loadouts[index].named.place);
        }
    }
}

static void add_tree(const Seq *seq, Chain *chain, const Instance *leaf)
{
    const uint32_t field = leaf->heritage.site.field;
    for (const Instance *instance = leaf; instance != NULL; instance = instance->parent) {
        const Named *named = &instance->playable->named;
        add_own_keys(chain, instance);
        if (instance->kind == INSTANCE_PHRASE) {
            add_loadouts(seq, chain, instance);
        }
        if (instance == leaf || instance->fades_whole) {
            add_unless_unity(chain, "fade", named->name, fade_level(&instance->fade, bus_clock(seq, instance->bus)),
                             (Place){0});
        }
        if (instance->parent != NULL) {
            add_unless_unity(chain, "blend", named->name, layer_weight(instance->parent, instance),
                             instance->parent->playable->named.place);
        }
        if (instance->listed && seq->stage->playables[instance->playable->index].muted) {
            add(chain, "player", named->name, 0, (Place){0});
        }
    }
    const Value *far = leaf->playable->kind == PLAY_SOUND ? ((const Sound *)leaf->playable)->far : NULL;
    if (field != NO_INDEX) {
        add(chain, "field", seq->bank->fields[field].named.name, leaf->placement.gain,
            seq->bank->fields[field].named.place);
    } else if (leaf->placement.spatial) {
        add(chain, "distance", leaf->playable->named.name, leaf->placement.gain,
            place_of(far, leaf->playable->named.place));
    }
}

static double seconds_in_file(const Seq *seq, const Voice *voice)
{
    const Tape *tape = &voice->tape;
    Ticks position = ticks_max(voice_position(seq, voice), 0);
    if (tape->loop_end > 0 && position >= tape->loop_start) {
        const int64_t pass = (position - tape->loop_start) / tape_period(tape);
        position -= (tape->passes > 0 ? ticks_min(pass, tape->passes - 1) : pass) * tape_period(tape);
    }
    return ticks_to_seconds(tape->reverse ? clip_length(asset_info(tape->asset)) - position : position);
}

static void describe(const Seq *seq, const Voice *voice, const Visitor *visitor)
{
    if (voice_time_to_begin(seq, voice) >= seq->step_ticks || voice_time_to_end(seq, voice) <= 0) {
        return;
    }
    Chain chain = {.product = 1};
    if (voice->deck != NULL) {
        add_stem(seq, &chain, voice);
    } else {
        add_tree(seq, &chain, voice->instance);
    }
    Tone tone = voice->sounding.tone;
    add_unless_unity(&chain, "pause", seq->bank->buses[voice->bus].named.name,
                     fade_level(&seq->stage->buses[voice->bus].memory.voices_pause, seq->now), (Place){0});
    for (BusIndex bus = voice->bus;; bus = seq->bank->buses[bus].parent) {
        add_bus(seq, &chain, bus);
        Tone of_bus = seq->stage->buses[bus].tone;
        of_bus.pan = seq->stage->buses[bus].balance;
        tone_stack(&tone, &of_bus);
        if (bus == MASTER_BUS) {
            break;
        }
    }
    char emitter[EMITTER_LABEL_SIZE];
    const segue_notice label = voice_label(seq, voice, SEGUE_NOTICE_START, emitter);
    const Placement *placement = &voice->sounding.placement;
    const segue_voice description = {
        .name = label.name,
        .cause = label.cause,
        .file = label.file,
        .emitter = label.emitter,
        .bus = label.bus,
        .phrase = label.phrase,
        .layer = label.layer,
        .seconds = seconds_in_file(seq, voice),
        .period = voice->tape.loop_end > 0 ? ticks_to_seconds(tape_period(&voice->tape)) : 0,
        .volume = chain.product,
        .pitch = label.pitch,
        .pan = fminf(fmaxf(tone.pan + placement->pan, -1), 1),
        .width = placement->width,
        .low_pass = tone.low_pass,
        .high_pass = tone.high_pass,
        .heard = voice_is_audible(voice) && !voice->starved && !bus_is_frozen(seq, voice->bus),
        .spatial = placement->spatial,
        .reverse = label.reverse,
        .stopping = voice->deck != NULL ? voice->deck->leaving : voice->instance->stopping,
        .starved = voice->starved,
        .paused = bus_is_frozen(seq, voice->bus),
        .gains = chain.gains,
        .gain_count = chain.count,
    };
    visitor->visit(visitor->user, &description);
}

static void describe_instance(Seq *seq, Instance *instance, void *context)
{
    for (const Voice *voice = instance->voices; voice != NULL; voice = voice->next) {
        describe(seq, voice, context);
    }
}

void seq_each_voice(Seq *seq, void (*visit)(void *user, const segue_voice *voice), void *user)
{
    Visitor visitor = {visit, user};
    for (const Deck *deck = seq->music.decks; deck < seq->music.decks + MAX_DECKS; deck++) {
        for (const Voice *voice = deck->piece != NULL ? deck->voices : NULL; voice != NULL; voice = voice->next) {
            describe(seq, voice, &visitor);
        }
    }
    for (uint32_t index = 0; index < seq->watch_count; index++) {
        Instance *tree = seq->watches[index].play->tree;
        if (tree != NULL && !tree->queued) {
            instance_each(seq, tree, describe_instance, &visitor);
        }
    }
}

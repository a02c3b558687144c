/* One phrase of a vibe: the loadouts laid over it, and its layers. */
#include "seq/state.h"

#include <math.h>

enum { LAYERS_SALT = 64 };

static const Vibe *vibe_of(const Instance *instance)
{
    return (const Vibe *)instance->playable;
}

const Phrase *phrase_chosen(const Vibe *vibe, PhraseState choice)
{
    const PhraseList *list = choice.empty ? &vibe->empty_phrases : &vibe->phrases;
    return choice.index < list->count ? &list->items[choice.index] : NULL;
}

const Phrase *phrase_of(const Instance *phrase)
{
    return phrase_chosen(vibe_of(phrase), phrase->phrase);
}

/* Files in different folders can give two phrases one name, so the search begins where it was. */
uint32_t phrase_named(const Vibe *vibe, PhraseState was, NameId id)
{
    const PhraseList *list = was.empty ? &vibe->empty_phrases : &vibe->phrases;
    for (uint32_t tried = 0; tried < list->count; tried++) {
        const uint32_t index = (was.index % list->count + tried) % list->count;
        if (name_id(list->items[index].name) == id) {
            return index;
        }
    }
    return NO_INDEX;
}

uint32_t phrase_layer_named(const Phrase *phrase, NameId id)
{
    for (uint32_t index = 0; index < phrase->layer_count; index++) {
        if (name_id(phrase->layers[index].name) == id) {
            return index;
        }
    }
    return MAX_PHRASE_LAYERS;
}

uint64_t loadout_bit(const Bank *bank, NameId id)
{
    for (uint32_t index = 0; index < bank->loadout_count; index++) {
        if (bank->loadouts[index].named.id == id) {
            return UINT64_C(1) << index;
        }
    }
    return 0;
}

void phrase_renumber(const Seq *seq, Instance *phrase, const Vibe *was, const Bank *old)
{
    const PhraseState before = phrase->phrase;
    const Phrase *old_keys = phrase_chosen(was, before);
    phrase->phrase.index = old_keys != NULL ? phrase_named(vibe_of(phrase), before, name_id(old_keys->name)) : NO_INDEX;
    phrase->phrase.loadouts = 0;
    for (uint32_t index = 0; index < old->loadout_count; index++) {
        if (((before.loadouts >> index) & 1U) != 0) {
            phrase->phrase.loadouts |= loadout_bit(seq->bank, old->loadouts[index].named.id);
        }
    }
    const Phrase *keys = phrase_of(phrase);
    for (Instance *layer = phrase->children; layer != NULL && old_keys != NULL && keys != NULL; layer = layer->next) {
        if (layer->layer < old_keys->layer_count) {
            layer->layer = (uint8_t)phrase_layer_named(keys, name_id(old_keys->layers[layer->layer].name));
        }
    }
}

static uint64_t loadouts_holding(const Seq *seq, const Vibe *vibe, Reader *reader)
{
    uint64_t holding = 0;
    for (uint32_t index = 0; index < seq->bank->loadout_count; index++) {
        const Loadout *loadout = &seq->bank->loadouts[index];
        const bool applies = loadout->vibes.count == 0 || playable_list_has(&loadout->vibes, &vibe->piece.playable);
        if (applies && condition_holds(loadout->when, &reader->scope)) {
            holding |= UINT64_C(1) << index;
        }
    }
    return holding;
}

/* The vibe's own, and then that of each loadout that held as the phrase began. */
typedef struct {
    const Phrasing *items[MAX_LOADOUTS + 1];
    uint32_t count;
} Phrasings;

static Phrasings phrasings_of(const Seq *seq, const Instance *phrase)
{
    Phrasings phrasings;
    phrasings.items[0] = &vibe_of(phrase)->phrasing;
    phrasings.count = 1;
    for (uint32_t index = 0; index < seq->bank->loadout_count; index++) {
        if (((phrase->phrase.loadouts >> index) & 1U) != 0) {
            phrasings.items[phrasings.count++] = &seq->bank->loadouts[index].phrasing;
        }
    }
    return phrasings;
}

static void start_layer(Seq *seq, Instance *phrase, const Phrasings *phrasings, uint32_t index,
                        const FieldMember *member)
{
    Cue cue = instance_cue(seq, phrase);
    cue.delay = phrase->start - bus_clock(seq, phrase->bus);
    cue.layer = (uint8_t)index;
    cue.heritage.site = member != NULL ? site_of_member(seq, member) : cue.heritage.site;
    Instance *layer = instance_create(seq, &cue, INSTANCE_PHRASE_LAYER, phrase->playable, phrase->bus,
                                      draw_with(phrase->draw, LAYERS_SALT + 1 + index));
    if (layer == NULL) {
        return;
    }
    const Clip *clip = phrase_of(phrase)->layers[index].clip;
    layer->file_frame = ticks_per_frame(clip->info.rate);
    Reader reader = instance_reader(seq, layer);
    Onset onset = ONSET_NEUTRAL;
    for (uint32_t laid = 0; laid < phrasings->count; laid++) {
        onset_lay(&onset, &phrasings->items[laid]->each_layer, &reader.scope);
    }
    if (!instance_set_out(seq, layer, &cue, onset)) {
        return;
    }
    phrase_layer_behaviour.evaluate(seq, layer, &reader); /* a reload may come before its first step */
    Tape tape = tape_of(clip);
    tape.reverse = layer->heritage.reverse;
    instance_add_voice(seq, layer, clip, &tape, 0);
}

static void start_layers(Seq *seq, Instance *phrase, const Phrasings *phrasings, Reader *reader)
{
    const Vibe *vibe = vibe_of(phrase);
    const uint32_t available = phrase_of(phrase)->layer_count;
    const FieldReading *singers =
        vibe->from != NULL && !phrase->phrase.empty ? &seq->stage->fields[vibe->from->index].memory.reading : NULL;
    float wanted = (float)available;
    for (uint32_t laid = 0; laid < phrasings->count && !phrase->phrase.empty; laid++) {
        wanted = value_laid_over(phrasings->items[laid]->layers, &reader->scope, wanted);
    }
    wanted = fminf(wanted, singers != NULL ? (float)singers->member_count : wanted);
    const uint32_t count = (uint32_t)fminf(fmaxf(wanted, 0), (float)available);
    const PhraseState *state = &phrase->phrase;
    for (uint32_t turn = 0; turn < available; turn++) {
        const uint32_t index = selection_at(ORDER_SHUFFLE, draw_with(phrase->draw, LAYERS_SALT), turn, available);
        const bool plays = state->restored ? ((state->restored_layers >> index) & 1U) != 0 : turn < count;
        if (plays && singers == NULL) {
            start_layer(seq, phrase, phrasings, index, NULL);
        } else if (plays && singers->member_count > 0) {
            start_layer(seq, phrase, phrasings, index, &singers->members[turn % singers->member_count]);
        }
    }
}

/* A phrase that is left out, or whose layers all are, still takes its time. */
static Ticks longest_layer(const Phrase *phrase)
{
    Ticks longest = 0;
    for (uint32_t index = 0; index < phrase->layer_count; index++) {
        longest = ticks_max(longest, clip_length(&phrase->layers[index].clip->info));
    }
    return longest;
}

static void trace_phrase(Seq *seq, const Instance *phrase)
{
    if (seq->trace) {
        char emitter[EMITTER_LABEL_SIZE];
        segue_notice notice = instance_label(seq, phrase, SEGUE_NOTICE_PHRASE, emitter);
        notice.frame = frame_after(seq, ticks_max(phrase->start - bus_clock(seq, phrase->bus), 0));
        notify(seq, &notice);
    }
}

void phrase_start(Seq *seq, Instance *vibe, PhraseState choice, Draw draw, Ticks delay)
{
    Cue cue = instance_cue(seq, vibe);
    cue.delay = delay;
    Instance *phrase = instance_create(seq, &cue, INSTANCE_PHRASE, vibe->playable, vibe->bus, draw);
    vibe->vibe.phrase = phrase;
    if (phrase == NULL) {
        vibe->vibe.phrase_end = bus_clock(seq, vibe->bus) + TICKS_PER_SECOND;
        return;
    }
    Reader reader = instance_reader(seq, phrase);
    phrase->phrase = choice;
    phrase->phrase.cued_at = phrase->start;
    phrase->phrase.loadouts = choice.restored ? choice.loadouts : loadouts_holding(seq, vibe_of(vibe), &reader);
    const Phrasings phrasings = phrasings_of(seq, phrase);
    Onset onset = onset_of(&vibe_of(vibe)->piece.treatment, &reader.scope);
    float gap = 0;
    for (uint32_t laid = 0; laid < phrasings.count; laid++) {
        onset_lay(&onset, &phrasings.items[laid]->each_phrase, &reader.scope);
        gap = value_laid_over(phrasings.items[laid]->gap, &reader.scope, gap);
    }
    vibe->vibe.gap = ticks_nearest(ticks_from_seconds(fmaxf(gap, 0)), seq->frame_ticks) * seq->frame_ticks;
    vibe->vibe.phrase_end = phrase->start + longest_layer(phrase_of(phrase));
    if (instance_set_out(seq, phrase, &cue, onset)) {
        phrase->warming = delay >= 0;
        phrase_behaviour.evaluate(seq, phrase, &reader);
        trace_phrase(seq, phrase);
        start_layers(seq, phrase, &phrasings, &reader);
    }
}

static void evaluate_phrase(Seq *seq, Instance *instance, Reader *reader)
{
    const Phrasings phrasings = phrasings_of(seq, instance);
    instance->tone = TONE_NEUTRAL;
    for (uint32_t laid = 0; laid < phrasings.count; laid++) {
        tone_lay(&instance->tone, &phrasings.items[laid]->each_phrase, &reader->scope);
    }
}

static void evaluate_layer(Seq *seq, Instance *instance, Reader *reader)
{
    const Vibe *vibe = vibe_of(instance);
    const Phrasings phrasings = phrasings_of(seq, instance->parent);
    instance->tone = TONE_NEUTRAL;
    for (uint32_t laid = 0; laid < phrasings.count; laid++) {
        tone_lay(&instance->tone, &phrasings.items[laid]->each_layer, &reader->scope);
    }
    instance->near = value_number(vibe->near, &reader->scope, vibe->from != NULL ? vibe->from->far / 5 : 1);
    instance->far = value_number(vibe->far, &reader->scope, INFINITY);
}

static void rebind_layer(Seq *seq, Instance *instance, const Playable *old)
{
    const Phrase *phrase = phrase_of(instance->parent);
    instance_keep_tone(seq, instance, old);
    if (instance->voices != NULL && phrase != NULL && instance->layer < phrase->layer_count) {
        voice_follow_file(seq, instance->voices, phrase->layers[instance->layer].clip);
    }
}

/* A reload changes the next phrase, and leaves the present one as it is. */
const Behaviour phrase_behaviour = {.evaluate = evaluate_phrase, .rebind = instance_keep_tone};
const Behaviour phrase_layer_behaviour = {.evaluate = evaluate_layer, .rebind = rebind_layer};

/* Walks a play's tree for one step, skipping every branch in which nothing has changed or is due. */
#include "seq/state.h"

#define BRIEF_FILE TICKS_PER_SECOND

/* What comes down from the parent. */
typedef struct {
    Tone tone;
    Envelope envelope;
    Changes changed;
    bool muted;
    bool moved;
} Above;

static bool update(Seq *seq, Instance *instance, const Above *above);

static void wake_after(const Seq *seq, Instance *instance, Ticks rest)
{
    instance->wake = ticks_min(instance->wake, seq->now + rest);
}

static void put_off(Seq *seq, Instance *instance, void *context)
{
    (void)context;
    if (bus_is_frozen(seq, instance->bus)) {
        return;
    }
    instance->start += seq->step_ticks;
    instance->stop_at += instance->stop_at < TICKS_NEVER ? seq->step_ticks : 0;
    instance->fade.start += instance->fade.from != instance->fade.to && !instance->fades_whole ? seq->step_ticks : 0;
    for (Voice *voice = instance->voices; voice != NULL; voice = voice->next) {
        voice->playhead.time += seq->step_ticks;
    }
}

static bool is_brief(const Voice *voice)
{
    return clip_length(asset_info(voice->tape.asset)) <= BRIEF_FILE;
}

static void find_long_file(Seq *seq, Instance *instance, void *context)
{
    (void)seq;
    for (const Voice *voice = instance->voices; voice != NULL; voice = voice->next) {
        *(bool *)context |= !is_brief(voice);
    }
}

static void check_pages(Seq *seq, Instance *instance, void *context)
{
    bool *ready = context;
    for (const Voice *voice = instance->voices; voice != NULL; voice = voice->next) {
        if ((is_brief(voice) || voice_is_audible(voice)) &&
            voice_time_to_begin(seq, voice) < LEAD_STEPS * seq->step_ticks) {
            *ready &= voice_prefetch(seq, voice);
        }
    }
}

/* The tree waits as one, and so stays in step. A long file gets a dry run first, since whether it needs any pages, and
 * how many, depends on its level and its pitch. */
static bool still_warming(Seq *seq, Instance *instance, const Above *above)
{
    bool has_long_file = false;
    instance_each(seq, instance, find_long_file, &has_long_file);
    seq->settling = true;
    const bool finished = has_long_file && update(seq, instance, above);
    seq->settling = false;
    bool ready = true;
    instance_each(seq, instance, check_pages, &ready);
    instance->warming = !finished && !audio_ready(seq, &instance->play->playable->named, ready) &&
                        ++instance->steps_waited < LONGEST_WAIT_STEPS;
    instance->wake = -TICKS_NEVER;
    return instance->warming;
}

static void evaluate(Seq *seq, Instance *instance)
{
    const Behaviour *behaviour = behaviour_of(instance);
    Reader reader = instance_reader(seq, instance);
    const Site *above = instance->parent != NULL ? &instance->parent->heritage.site : NULL;
    reader.site->left_behind = above != NULL && above->left_behind && above->serial == reader.site->serial;
    if (behaviour->evaluate != NULL && !instance->set) {
        behaviour->evaluate(seq, instance, &reader);
    }
    if (instance->voices != NULL) {
        space_place(instance, &reader);
    }
    instance->inputs = reader.inputs;
}

void instance_tell_caption(Seq *seq, Instance *leaf)
{
    for (Instance *instance = leaf; instance != NULL && !instance->captioned; instance = instance->parent) {
        instance->captioned = true;
        const bool is_sound = instance->listed && instance->playable->kind == PLAY_SOUND;
        const char *caption = is_sound ? ((const Sound *)instance->playable)->caption : NULL;
        const bool is_speech = instance->parent == NULL && instance->play->spoken;
        if (is_speech || (caption != NULL && !instance->play->spoken)) {
            char emitter[EMITTER_LABEL_SIZE];
            segue_notice notice = instance_label(seq, instance, SEGUE_NOTICE_CAPTION, emitter);
            notice.frame = frame_after(seq, ticks_max(leaf->start - bus_clock(seq, leaf->bus), 0));
            notice.text = is_speech ? NULL : caption; /* the game's side has a spoken line's text */
            notify(seq, &notice);
        }
    }
}

/* A one-shot that has lost one part must not come in late with the next. */
static void drop_later_parts(Voice *voices)
{
    bool dropped = false;
    for (Voice *voice = voices; voice != NULL && voice->tape.loop_end == 0; voice = voice->next) {
        voice->finished |= dropped && voice->mixed == NO_MIX_VOICE;
        dropped |= voice->dropped;
    }
}

static void update_voices(Seq *seq, Instance *instance, const Above *here, const Envelope *envelope)
{
    Sounding sounding = {here->tone, instance->placement, *envelope, 1, here->muted};
    sounding.tone.pitch *= seq->stage->buses[instance->bus].pitch;
    sounding.tone.pan += seq->stage->buses[instance->bus].pan;
    envelope_apply_pause(&sounding.envelope, seq, instance->bus);
    Ticks rest = bus_is_frozen(seq, instance->bus) ? TICKS_NEVER : sounding.envelope.rest;
    if (instance->kind == INSTANCE_SOUND && instance->sound.tuned) {
        sounding.tone.pitch = tune_pitch(seq, instance, sounding.tone.pitch, &rest);
        instance->tree_inputs |= CHANGED_HARMONY;
    }
    bool in_earshot = false;
    for (Voice *voice = instance->voices; voice != NULL; voice = voice->next) {
        rest = ticks_min(rest, voice_update(seq, voice, &sounding));
        instance->tree_inputs |= voice->starved ? CHANGED_VOICES : 0;
        /* A player who mutes a sound still wants its caption. */
        in_earshot |= voice->announced && voice->loudness > 0;
    }
    if (in_earshot && !instance->captioned) {
        instance_tell_caption(seq, instance);
    }
    drop_later_parts(instance->voices);
    voices_sweep(seq, &instance->voices);
    wake_after(seq, instance, rest);
}

static void update_children(Seq *seq, Instance *instance, const Above *here)
{
    Instance *next = NULL;
    for (Instance *child = instance->children; child != NULL; child = next) {
        Above above = *here;
        above.tone.gain *= layer_weight(instance, child);
        const bool finished = update(seq, child, &above);
        next = child->next;
        if (finished) {
            instance_free(seq, child, 0);
        } else {
            instance->wake = ticks_min(instance->wake, child->wake);
            instance->tree_inputs |= child->tree_inputs;
        }
    }
}

/* Returns whether the whole tree is over. */
static bool keep_time(Seq *seq, Instance *instance, bool frozen)
{
    const Ticks clock = bus_clock(seq, instance->bus);
    if (!instance->stopping && instance->stop_at <= clock) {
        instance_stop(seq, instance, DEFAULT_FADE, STOP_GENTLY);
    } else if (!instance->stopping && !frozen) {
        wake_after(seq, instance, instance->stop_at - clock);
    }
    if (!instance->stopping || !(frozen || (instance->fade.to == 0 && fade_end(&instance->fade) < clock))) {
        return false;
    }
    voices_release(seq, &instance->voices, 0);
    return frozen || instance->fades_whole;
}

static bool run(Seq *seq, Instance *instance, const Above *above)
{
    const Behaviour *behaviour = behaviour_of(instance);
    const bool frozen = bus_is_frozen(seq, instance->bus);
    const bool woken = instance->wake == -TICKS_NEVER;
    instance->wake = TICKS_NEVER;
    if (keep_time(seq, instance, frozen)) {
        return true;
    }
    const bool stale = (above->changed & (instance->inputs | CHANGED_BUSES)) != 0;
    if (stale) {
        evaluate(seq, instance);
    }
    const bool active = !instance->stopping;
    if (behaviour->advance != NULL && active && !frozen) {
        wake_after(seq, instance, behaviour->advance(seq, instance));
    }
    instance->tree_inputs = instance->inputs;

    Envelope envelope = above->envelope;
    envelope_apply(&envelope, &instance->fade, bus_clock(seq, instance->bus), seq->step_ticks);
    wake_after(seq, instance, frozen ? TICKS_NEVER : envelope.rest);
    Above here = *above;
    tone_stack(&here.tone, &instance->tone);
    here.muted |= seq->stage->playables[instance->playable->index].muted;
    here.envelope = instance->fades_whole ? envelope : above->envelope;
    here.moved |= stale || (instance->fades_whole && (woken || envelope.rest < seq->step_ticks));
    if (instance->voices != NULL) {
        update_voices(seq, instance, &here, &envelope);
    }
    update_children(seq, instance, &here);
    const bool persists = active && behaviour->persists != NULL && behaviour->persists(instance);
    return instance->voices == NULL && instance->children == NULL && !persists;
}

static bool update(Seq *seq, Instance *instance, const Above *above)
{
    const bool due = instance->wake < seq->now + seq->step_ticks;
    if (!due && !above->moved && (above->changed & (instance->tree_inputs | CHANGED_BUSES)) == 0) {
        return false;
    }
    const bool waits = instance->queued || (instance->warming && !seq->settling && still_warming(seq, instance, above));
    if (!waits) {
        return run(seq, instance, above);
    }
    if (!seq->settling) {
        instance_each(seq, instance, put_off, NULL);
    }
    instance->wake = -TICKS_NEVER;
    return false;
}

Outlook instances_update(Seq *seq, Play *play, Changes changed)
{
    const Above above = {TONE_NEUTRAL, ENVELOPE_FULL, changed | CHANGED_UNREAD, false, false};
    if (play->tree != NULL && update(seq, play->tree, &above)) {
        instance_free(seq, play->tree, 0);
    }
    return play->tree == NULL ? (Outlook){0} : (Outlook){play->tree->tree_inputs | CHANGED_BUSES, play->tree->wake};
}

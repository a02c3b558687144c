/* Makes, stops and frees instances, whatever their kind. */
#include "seq/state.h"

enum { CHANCE_SALT = 1, REVERSE_SALT, ROLL_SALT };

const Behaviour *behaviour_of(const Instance *instance)
{
    static const Behaviour passive = {0};
    static const Behaviour *const behaviours[] = {
        [INSTANCE_ROUTE] = &route_behaviour,
        [INSTANCE_ROW] = &row_behaviour,
        [INSTANCE_COPIES] = &passive,
        [INSTANCE_REPEAT] = &repeat_behaviour,
        [INSTANCE_SOUND] = &sound_behaviour,
        [INSTANCE_ENDING] = &passive,
        [INSTANCE_VIBE] = &vibe_behaviour,
        [INSTANCE_PHRASE] = &phrase_behaviour,
        [INSTANCE_PHRASE_LAYER] = &phrase_layer_behaviour,
    };
    return behaviours[instance->kind];
}

void instance_wake(Seq *seq, Instance *instance)
{
    seq->watches[instance->play->watch].wake = -TICKS_NEVER;
    for (; instance != NULL; instance = instance->parent) {
        instance->wake = -TICKS_NEVER;
    }
}

Instance *instance_create(Seq *seq, const Cue *cue, InstanceKind kind, const Playable *playable, BusIndex bus,
                          Draw draw)
{
    Instance *instance =
        take_sparing_music(&seq->instances, INSTANCES_FOR_MUSIC, cue->play->played_by == PLAYED_BY_MUSIC);
    if (instance == NULL) {
        notify_no_room(seq, &playable->named);
        return NULL;
    }
    seq->starts++;
    *instance = (Instance){
        .parent = cue->parent,
        .play = cue->play,
        .playable = playable,
        .inputs = CHANGED_UNREAD,
        .start = bus_clock(seq, bus) + cue->delay,
        .stop_at = TICKS_NEVER,
        .file_frame = playable_file_frame(playable, cue->parent != NULL ? cue->parent->file_frame : seq->frame_ticks),
        .kind = kind,
        .bus = bus,
        .layer = cue->layer,
        .draw = draw,
        .tone = TONE_NEUTRAL,
        .placement = PLACEMENT_FLAT,
        .fade = fade_steady(1),
        .heritage = cue->heritage,
    };
    instance->link = cue->parent != NULL ? &cue->parent->children : &cue->play->tree;
    instance->next = *instance->link;
    *instance->link = instance;
    if (instance->next != NULL) {
        instance->next->link = &instance->next;
    }
    instance_wake(seq, instance);
    return instance;
}

static void forget(Instance *parent, const Instance *child)
{
    if (parent->kind == INSTANCE_ROUTE && parent->route.current == child) {
        parent->route.current = NULL;
        parent->route.follows = false;
    } else if (parent->kind == INSTANCE_VIBE && parent->vibe.phrase == child) {
        parent->vibe.phrase = NULL;
    }
}

void instance_free(Seq *seq, Instance *instance, uint32_t release_steps)
{
    while (instance->children != NULL) {
        instance_free(seq, instance->children, release_steps);
    }
    voices_release(seq, &instance->voices, release_steps);
    limits_unlist(seq, instance);
    if (instance->parent != NULL) {
        forget(instance->parent, instance);
    }
    *instance->link = instance->next;
    if (instance->next != NULL) {
        instance->next->link = instance->link;
    }
    pool_give(&seq->instances, instance);
}

Instance *instance_start(Seq *seq, const Cue *cue, const Playable *playable)
{
    switch (playable->kind) {
    case PLAY_SOUND:
        return sound_start(seq, cue, (const Sound *)playable);
    case PLAY_ROUTE:
        return route_start(seq, cue, (const Route *)playable);
    case PLAY_VIBE:
        return vibe_start(seq, cue, (const Vibe *)playable, false);
    default:
        return NULL;
    }
}

Cue instance_cue(const Seq *seq, Instance *parent)
{
    site_follow(seq, &parent->heritage.site);
    return (Cue){.play = parent->play, .parent = parent, .heritage = parent->heritage};
}

Reader instance_reader(const Seq *seq, Instance *instance)
{
    Reader reader = reader_for(seq, instance->draw);
    reader.scope.emitter_draw = instance->heritage.site.draw;
    reader.play = instance->play;
    reader.site = &instance->heritage.site;
    reader.roll =
        instance->heritage.roll >= 0 ? instance->heritage.roll : draw_share(draw_with(instance->draw, ROLL_SALT));
    reader.age = bus_clock(seq, instance->bus) - instance->start;
    reader.scope.file_frame = instance->file_frame;
    return reader;
}

Draw next_draw(Seq *seq, const Cue *cue, const Playable *playable)
{
    if (cue->heritage.scripted) {
        return draw_with(draw_with(cue->script, playable->named.id), cue->heritage.script_turn);
    }
    return draw_with(draw_for(seq, playable->named.id), history_of(seq, playable)->plays++);
}

void instance_drop(Seq *seq, const Instance *instance, const char *why, Place place)
{
    if (seq->trace) {
        char emitter[EMITTER_LABEL_SIZE];
        segue_notice notice = instance_label(seq, instance, SEGUE_NOTICE_DROP, emitter);
        notice.text = why;
        notice_decided_at(&notice, place);
        notify(seq, &notice);
    }
}

bool instance_set_out(Seq *seq, Instance *instance, const Cue *cue, Onset onset)
{
    if (!cue->joining && draw_share(draw_with(instance->draw, CHANCE_SALT)) >= onset.chance) {
        instance_drop(seq, instance, "its Chance did not come up",
                      onset.chance_place != NULL ? *onset.chance_place : (Place){0});
        instance_free(seq, instance, 0);
        return false;
    }
    instance->start += ticks_max(onset.delay, 0);
    instance->heritage.reverse |= draw_share(draw_with(instance->draw, REVERSE_SALT)) < onset.reverse;
    if (instance->heritage.roll < 0) {
        instance->heritage.roll = draw_share(draw_with(instance->draw, ROLL_SALT));
    }
    return true;
}

Voice *instance_add_voice(Seq *seq, Instance *instance, const Clip *clip, const Tape *tape, Ticks position)
{
    const Ticks clock = bus_clock(seq, instance->bus);
    const Ticks time = clock + ticks_nearest(instance->start - clock, seq->frame_ticks) * seq->frame_ticks;
    /* One that joins late has a place already, which its pitch must not then move. */
    const Ticks missed = ticks_max(clock - time, 0);
    const Playhead playhead = {time + missed, position + missed, seq->frame_ticks};
    Voice *voice = voice_create(seq, &instance->voices, clip, tape, instance->bus, playhead,
                                instance->play->played_by == PLAYED_BY_MUSIC);
    if (voice == NULL) {
        notify_no_room(seq, &instance->playable->named);
        return NULL;
    }
    voice->instance = instance;
    return voice;
}

static Ticks own_fade_out(const Seq *seq, Instance *instance)
{
    if (instance->kind != INSTANCE_SOUND) {
        return QUICK_FADE;
    }
    Reader reader = instance_reader(seq, instance);
    return value_time(((const Sound *)instance->playable)->fade_out, &reader.scope, QUICK_FADE);
}

void instance_stop(Seq *seq, Instance *instance, Ticks fade, StopManner manner)
{
    if (instance->kind == INSTANCE_ENDING && manner == STOP_GENTLY) {
        return;
    }
    const Ticks clock = bus_clock(seq, instance->bus);
    const bool begun = instance->start < clock && !instance->queued;
    const bool plays_ending = manner == STOP_GENTLY && begun && !instance->stopping && instance->kind == INSTANCE_SOUND;
    const Ticks length = fade >= 0 ? fade : own_fade_out(seq, instance);
    if (!begun) {
        limits_forget(seq, instance);
        voices_release(seq, &instance->voices, 0);
    } else if (instance->voices != NULL && (instance->fade.to > 0 || clock + length < fade_end(&instance->fade))) {
        fade_retarget(&instance->fade, clock, 0, length);
    }
    instance->stopping = true;
    instance->warming = false;
    limits_unlist(seq, instance);
    for (Instance *child = instance->children; child != NULL; child = child->next) {
        instance_stop(seq, child, fade, manner);
    }
    if (plays_ending) {
        sound_play_ending(seq, instance);
    }
    instance_wake(seq, instance);
}

void instance_each(Seq *seq, Instance *instance, void (*visit)(Seq *seq, Instance *instance, void *context),
                   void *context)
{
    visit(seq, instance, context);
    for (Instance *child = instance->children; child != NULL; child = child->next) {
        instance_each(seq, child, visit, context);
    }
}

static void retire(Seq *seq, Instance *instance, void *context)
{
    (void)context;
    if (instance->queued) {
        instance_stop(seq, instance, 0, STOP_OUTRIGHT);
    }
    instance->stopping = true;
    limits_unlist(seq, instance);
}

void instance_fade_away(Seq *seq, Instance *instance, Fade fade)
{
    instance_each(seq, instance, retire, NULL);
    instance->fade = fade;
    instance->fades_whole = true;
    instance_wake(seq, instance);
}

Ticks instance_time_to_end(const Seq *seq, const Instance *instance)
{
    Ticks latest = -TICKS_NEVER;
    for (const Voice *voice = instance->voices; voice != NULL; voice = voice->next) {
        latest = ticks_max(latest, voice_time_to_end(seq, voice));
    }
    for (const Instance *child = instance->children; child != NULL; child = child->next) {
        latest = ticks_max(latest, instance_time_to_end(seq, child));
    }
    return latest;
}

static const Voice *voice_playing(const Instance *instance, const Tape *tape)
{
    for (const Voice *voice = instance->voices; voice != NULL; voice = voice->next) {
        if (voice->tape.asset == tape->asset && voice->tape.loop_end > 0 && tape->loop_end > 0) {
            return voice;
        }
    }
    const Voice *found = NULL;
    for (const Instance *child = instance->children; child != NULL && found == NULL; child = child->next) {
        found = voice_playing(child, tape);
    }
    return found;
}

static void take_places(Seq *seq, Instance *instance, void *context)
{
    for (Voice *voice = instance->voices; voice != NULL && instance->heritage.site.copy == 0; voice = voice->next) {
        const Voice *old = voice_playing(context, &voice->tape);
        if (old != NULL) {
            voice->playhead = (Playhead){bus_clock(seq, voice->bus), voice_position(seq, old), old->playhead.speed};
        }
    }
}

void instance_take_over(Seq *seq, Instance *instance, Instance *old)
{
    if (old != NULL) {
        instance_each(seq, instance, take_places, old);
    }
}

void instance_keep_tone(Seq *seq, Instance *instance, const Playable *old)
{
    (void)seq;
    (void)old;
    instance->set = true;
}

/* One sounding of a sound: choosing its file, and joining its Start, its body and its End. */
#include "seq/state.h"

#include <math.h>

enum { FILE_SALT = 16, START_SALT, END_SALT };

#define SHORTEST_LOOP_FRAMES 32

/* The file that it plays, or hands to its layers; or null. */
static const Clip *sound_clip(const Instance *instance)
{
    for (; instance != NULL; instance = instance->parent) {
        if (instance->kind != INSTANCE_SOUND) {
            continue;
        }
        const Sound *sound = (const Sound *)instance->playable;
        if (sound->files.count > 0) {
            return sound->files.items[instance->sound.file % sound->files.count];
        }
        if (!sound->playable.is_layer) {
            break;
        }
    }
    return NULL;
}

static void count_frames_of_file(Instance *instance)
{
    const Clip *clip = sound_clip(instance);
    if (clip != NULL) {
        instance->file_frame = ticks_per_frame(clip->info.rate);
    }
}

static bool hands_file_down(const Sound *sound)
{
    for (uint32_t index = 0; index < sound->layer_count; index++) {
        const Sound *layer = sound->layers[index];
        if (layer->files.count == 0 && (layer->layer_count == 0 || hands_file_down(layer))) {
            return true;
        }
    }
    return false;
}

static const Clip *own_clip(const Instance *instance)
{
    const Sound *sound = (const Sound *)instance->playable;
    const bool plays_one = sound->layer_count == 0 || (sound->files.count > 0 && !hands_file_down(sound));
    return plays_one ? sound_clip(instance) : NULL;
}

static uint32_t choose_file(Seq *seq, const Instance *instance, const Cue *cue, Reader *reader)
{
    const Sound *sound = (const Sound *)instance->playable;
    const uint32_t count = sound->files.count;
    if (count <= 1) {
        return 0;
    }
    if (sound->pick.input.kind != INPUT_NONE) {
        const float along = reader->scope.read(&reader->scope, sound->pick.input) - sound->pick.low;
        const float place = along * (float)count / (sound->pick.high - sound->pick.low);
        return (uint32_t)fminf(fmaxf(place, 0), (float)(count - 1));
    }
    if (cue->heritage.scripted) {
        return selection_at(sound->order, draw_with(cue->script, sound->playable.named.id), cue->heritage.script_turn,
                            count);
    }
    const Draw draw = draw_with(draw_for(seq, sound->playable.named.id), FILE_SALT);
    return selection_at(sound->order, draw, history_of(seq, &sound->playable)->turn++, count);
}

static void set_loop(Tape *tape, const Sound *sound, const Clip *clip, Scope *scope)
{
    const Ticks frame = ticks_per_frame(clip->info.rate);
    const int64_t frames = clip->info.frames;
    const bool tagged = clip->info.loop_end > 0;
    scope->file_frame = frame;
    int64_t start =
        ticks_nearest(value_time(sound->loop_start, scope, tagged ? clip->info.loop_start * frame : 0), frame);
    int64_t end =
        ticks_nearest(value_time(sound->loop_end, scope, (tagged ? clip->info.loop_end : frames) * frame), frame);
    end = ticks_min(end, frames);
    if (start < 0 || end - start < SHORTEST_LOOP_FRAMES) {
        start = 0;
        end = ticks_max(frames, SHORTEST_LOOP_FRAMES);
    }
    const int64_t most_overlap = ticks_min((end - start) / 2, end - start - SHORTEST_LOOP_FRAMES);
    const int64_t turned_start = ticks_max(frames - end, 0);
    tape->loop_start = (tape->reverse ? turned_start : start) * frame;
    tape->loop_end = tape->loop_start + (end - start) * frame;
    tape->overlap = ticks_min(ticks_nearest(value_time(sound->overlap, scope, 0), frame), most_overlap) * frame;
}

static Tape part_tape(const Instance *instance, const Clip *clip)
{
    Tape tape = tape_of(clip);
    tape.side = clip->info.channels == 2 ? ((const Sound *)instance->playable)->side : SIDE_BOTH;
    return tape;
}

static Tape body_tape(const Seq *seq, Instance *instance, const Clip *clip)
{
    const Sound *sound = (const Sound *)instance->playable;
    Tape tape = part_tape(instance, clip);
    tape.reverse = instance->heritage.reverse;
    if (sound->loop) {
        Reader reader = instance_reader(seq, instance);
        set_loop(&tape, sound, clip, &reader.scope);
        tape.spread = instance->heritage.site.field != NO_INDEX && instance->heritage.space != SPACE_2D &&
                      (clip->info.channels == 1 || tape.side != SIDE_BOTH);
    }
    return tape;
}

/* Where the lists are as long as the files', each file has its own. */
static const Clip *part_clip(const Instance *instance, const ClipList *list, uint64_t salt)
{
    if (list->count == 0) {
        return NULL;
    }
    const bool paired = list->count == ((const Sound *)instance->playable)->files.count;
    return list
        ->items[paired ? instance->sound.file % list->count : draw_below(draw_with(instance->draw, salt), list->count)];
}

/* The parts share a speed, so that they stay joined whatever the pitch does. Returns how much comes before this one's
 * end. */
static Ticks add_part(Seq *seq, Instance *instance, const Clip *clip, const Tape *tape, Ticks after, VoiceRole role)
{
    const Ticks frame = ticks_per_frame(clip->info.rate);
    const Ticks on_its_frame = ticks_nearest(after, frame) * frame;
    Voice *voice = instance_add_voice(seq, instance, clip, tape, -on_its_frame);
    if (voice != NULL) {
        voice->role = role;
        voice->priority = ((const Sound *)instance->playable)->priority;
    }
    return on_its_frame + clip_length(&clip->info);
}

static Ticks add_extra(Seq *seq, Instance *instance, const Clip *clip, Ticks after)
{
    if (clip == NULL) {
        return after;
    }
    const Tape tape = part_tape(instance, clip);
    return add_part(seq, instance, clip, &tape, after, ROLE_EXTRA);
}

static bool waits_for_stop(const Sound *sound)
{
    bool waits = sound->loop;
    for (uint32_t index = 0; index < sound->layer_count; index++) {
        waits |= sound->layers[index]->endless;
    }
    return waits;
}

/* Returns the length of its Start. */
static Ticks add_parts(Seq *seq, Instance *instance, const Cue *cue)
{
    const Sound *sound = (const Sound *)instance->playable;
    const Ticks lead_in =
        cue->joining ? 0 : add_extra(seq, instance, part_clip(instance, &sound->start, START_SALT), 0);
    const Clip *clip = own_clip(instance);
    Ticks length = lead_in;
    if (clip != NULL) {
        const Tape tape = body_tape(seq, instance, clip);
        length = add_part(seq, instance, clip, &tape, lead_in, ROLE_BODY);
    }
    if (!waits_for_stop(sound)) {
        add_extra(seq, instance, part_clip(instance, &sound->end, END_SALT), length);
    }
    return lead_in;
}

static const Treatment *treatment_of(const Instance *instance)
{
    const Route *route = (const Route *)instance->playable;
    switch (instance->kind) {
    case INSTANCE_SOUND:
        return &((const Sound *)instance->playable)->treatment;
    case INSTANCE_ROUTE:
        return &route->treatment;
    case INSTANCE_ROW:
        return instance->set ? NULL : &route->rows[instance->route.index].treatment;
    default:
        return NULL;
    }
}

/* How long this much of a file lasts at the pitch that it starts with. Tones are not worked out until the update. */
static Ticks time_to_play(const Seq *seq, Instance *instance, Ticks length)
{
    float pitch = seq->stage->buses[instance->bus].pitch;
    for (; instance != NULL; instance = instance->parent) {
        const Treatment *treatment = treatment_of(instance);
        Reader reader = instance_reader(seq, instance);
        pitch *= treatment != NULL ? value_number(treatment->pitch, &reader.scope, 1) : instance->tone.pitch;
    }
    return playhead_reaches(&(Playhead){.speed = speed_for_pitch(pitch, seq->frame_ticks)}, length, seq->frame_ticks);
}

Instance *sound_start_once(Seq *seq, const Cue *cue, const Sound *sound)
{
    const BusIndex bus = cue->heritage.bus != NO_BUS ? cue->heritage.bus : sound->bus;
    Instance *instance =
        instance_create(seq, cue, INSTANCE_SOUND, &sound->playable, bus, next_draw(seq, cue, &sound->playable));
    if (instance == NULL) {
        return NULL;
    }
    instance->heritage.space = cue->heritage.space != SPACE_UNSET ? cue->heritage.space : sound->space;
    if (!space_choose(seq, instance, sound)) {
        instance_drop(seq, instance, "the field that it plays On has no member in range", (Place){0});
        instance_free(seq, instance, 0);
        return NULL;
    }
    Reader reader = instance_reader(seq, instance);
    if (!instance_set_out(seq, instance, cue, onset_of(&sound->treatment, &reader.scope))) {
        return NULL;
    }
    instance->sound.file = choose_file(seq, instance, cue, &reader);
    count_frames_of_file(instance);
    reader.scope.file_frame = instance->file_frame;
    const Ticks fade_in = value_time(sound->fade_in, &reader.scope, 0);
    if (fade_in > 0) {
        instance->fade = (Fade){0, 1, instance->start, fade_in, FADE_LINEAR};
    }
    const Ticks lead_in = add_parts(seq, instance, cue);
    tune_begin(seq, instance);
    if (sound->layer_count > 0) {
        instance->sound.lead_in = lead_in > 0 ? time_to_play(seq, instance, lead_in) : 0;
        Cue inner = instance_cue(seq, instance);
        inner.heritage.space = cue->heritage.space;
        inner.delay = instance->start - bus_clock(seq, bus) + instance->sound.lead_in;
        inner.joining = cue->joining;
        inner.script = cue->script;
        layers_start(seq, instance, &inner, &reader);
    }
    return instance;
}

Instance *sound_start(Seq *seq, const Cue *cue, const Sound *sound)
{
    if (limits_refuse(seq, cue, sound, cue->heritage.bus != NO_BUS ? cue->heritage.bus : sound->bus)) {
        return NULL;
    }
    Cue timed = *cue;
    timed.delay += cue->joining ? 0 : music_time_to(seq, sound->at);
    Instance *instance = sound_start_repeating(seq, &timed, sound);
    if (instance == NULL) {
        return NULL;
    }
    if (sound->length != NULL) {
        Reader reader = instance_reader(seq, instance);
        instance->stop_at = instance->start + value_time(sound->length, &reader.scope, 0);
    }
    limits_admit(seq, instance, cue);
    return instance;
}

void sound_play_ending(Seq *seq, Instance *instance)
{
    const Sound *sound = (const Sound *)instance->playable;
    const Clip *clip = waits_for_stop(sound) ? part_clip(instance, &sound->end, END_SALT) : NULL;
    if (clip == NULL) {
        return;
    }
    const Cue cue = instance_cue(seq, instance);
    Instance *ending = instance_create(seq, &cue, INSTANCE_ENDING, &sound->playable, instance->bus, instance->draw);
    if (ending != NULL) {
        ending->near = instance->near;
        ending->far = instance->far;
        ending->captioned = true;
        add_extra(seq, ending, clip, 0);
    }
}

static void evaluate(Seq *seq, Instance *instance, Reader *reader)
{
    const Sound *sound = (const Sound *)instance->playable;
    if (sound->follow != NULL) {
        instance->heritage.site.left_behind |= !condition_holds(sound->follow, &reader->scope);
        site_follow(seq, &instance->heritage.site);
        reader->inputs |= CHANGED_SPACE;
    }
    instance->tone = tone_of(&sound->treatment, &reader->scope);
    instance->near = value_number(sound->near, &reader->scope, 1);
    instance->far = value_number(sound->far, &reader->scope, INFINITY);
    if (sound->layer_count > 0) {
        layers_follow(seq, instance, reader);
    }
}

static bool persists(const Instance *instance)
{
    const Sound *sound = (const Sound *)instance->playable;
    return sound->layer_count > 0 && waits_for_stop(sound);
}

/* A loop keeps its file if that is still on the list, wherever it now stands. */
static void keep_file(Instance *instance, const Sound *was)
{
    const Sound *sound = (const Sound *)instance->playable;
    const char *path = was->files.count > 0 ? was->files.items[instance->sound.file % was->files.count]->path : "";
    for (uint32_t index = 0; index < sound->files.count; index++) {
        if (strcmp(sound->files.items[index]->path, path) == 0) {
            instance->sound.file = index;
            return;
        }
    }
}

/* The same place in the file, on a tape whose loop may differ. */
static Ticks carried_position(const Tape *from, const Tape *to, Ticks position)
{
    if (position >= from->loop_start + tape_period(from)) {
        position = from->loop_start + (position - from->loop_start) % tape_period(from);
        position += position >= to->loop_start && position < to->loop_start + to->overlap ? tape_period(to) : 0;
    }
    const Ticks frame = ticks_per_frame(asset_info(to->asset)->rate);
    return ticks_nearest(position, frame) * frame;
}

static void rebind(Seq *seq, Instance *instance, const Playable *old)
{
    const Sound *sound = (const Sound *)instance->playable;
    keep_file(instance, (const Sound *)old);
    layers_rebind(instance, (const Sound *)old);
    count_frames_of_file(instance);
    instance->sound.tuned = sound->tune != TUNE_NO;
    instance->sound.noted_at = 0;
    const Clip *clip = own_clip(instance);
    for (Voice *voice = instance->voices; voice != NULL && clip != NULL; voice = voice->next) {
        voice_follow_file(seq, voice, clip);
    }
    for (Voice *voice = instance->voices; voice != NULL && clip != NULL && sound->loop; voice = voice->next) {
        const Tape tape = body_tape(seq, instance, clip);
        voice->priority = sound->priority;
        if (voice->role == ROLE_BODY && voice->tape.loop_end > 0 && !tape_same_sound(&tape, &voice->tape)) {
            voice_replace(seq, voice, clip, &tape, carried_position(&voice->tape, &tape, voice_position(seq, voice)));
        }
    }
}

const Behaviour sound_behaviour = {.evaluate = evaluate, .persists = persists, .rebind = rebind};

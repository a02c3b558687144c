/* Starts, watches, stops and ends plays. */
#include "seq/state.h"

/* Unheard plays take turns, so that about this many are looked at in a step however many there are. */
#define PLAYS_PER_STEP 256
#define LONGEST_TURN   64

#define PLAYS_AT_ONCE 16
#define CACHE_LINE    64

static uint32_t handle_slot(segue_handle handle)
{
    return (uint32_t)handle;
}

Play *play_create(Seq *seq, const Playable *playable, EmitterSlot emitter, PlayedBy played_by)
{
    Play *play = take_sparing_music(&seq->plays, PLAYS_FOR_MUSIC, played_by == PLAYED_BY_MUSIC);
    if (play == NULL) {
        notify_no_room(seq, &playable->named);
        return NULL;
    }
    *play = (Play){.playable = playable, .watch = seq->watch_count, .played_by = played_by, .emitter = emitter};
    seq->watches[seq->watch_count++] = (Watch){.wake = -TICKS_NEVER, .play = play, .turn = play->watch};
    if (emitter != NO_EMITTER) {
        list_append(&seq->emitters[emitter].plays, &play->on_emitter);
    }
    return play;
}

Cue play_cue(const Seq *seq, Play *play)
{
    Cue cue = {.play = play, .heritage = {.site = site_on(seq, play->emitter), .bus = NO_BUS, .roll = -1}};
    if (play->played_by == PLAYED_BY_FIELD) {
        cue.heritage.site.field = map_get(&seq->bank->field_names, play->owner);
        cue.heritage.site.draw = play->owner;
    }
    return cue;
}

void play_begin(Seq *seq, const Cue *cue)
{
    Instance *tree = instance_start(seq, cue, cue->play->playable);
    if (tree != NULL) {
        tree->warming = !tree->queued && !cue->joining;
    }
}

void play_requested(Seq *seq, const Playable *playable, EmitterSlot emitter, const PlayRequest *request)
{
    Play *play = playable->kind == PLAY_RULE ? NULL : play_create(seq, playable, emitter, PLAYED_BY_GAME);
    if (play == NULL) {
        if (playable->kind == PLAY_RULE) {
            rule_run(seq, (const Rule *)playable, emitter);
        }
        report(seq, (Report){.kind = REPORT_ENDED, .frame = seq->frame, .handle = request->handle});
        return;
    }
    play->handle = request->handle;
    play->spoken = request->spoken;
    play->override_count = request->override_count;
    memcpy(play->overrides, request->overrides, sizeof(play->overrides));
    seq->by_handle[handle_slot(play->handle)] = play;

    Cue cue = play_cue(seq, play);
    cue.heritage.scripted = request->spoken;
    cue.script = request->script;
    cue.letters = request->letters;
    play_begin(seq, &cue);
}

void play_note_end(const Seq *seq, Play *play, Ticks delay)
{
    const uint64_t frame = frame_after(seq, delay);
    play->end_frame = frame > play->end_frame ? frame : play->end_frame;
}

static void leave_emitter(Seq *seq, Play *play)
{
    if (play->emitter != NO_EMITTER) {
        list_remove(&seq->emitters[play->emitter].plays, &play->on_emitter);
        play->emitter = NO_EMITTER;
    }
}

static void play_end(Seq *seq, Play *play)
{
    if (play->handle != 0) {
        /* Its last voice ended within the last few steps, unless it had fallen silent long before it was stopped. */
        const bool just_ended =
            play->end_frame + (uint64_t)(LEAD_STEPS + 1) * STEP_FRAMES >= seq->frame && play->end_frame > 0;
        report(
            seq,
            (Report){.kind = REPORT_ENDED, .frame = just_ended ? play->end_frame : seq->frame, .handle = play->handle});
        seq->by_handle[handle_slot(play->handle)] = NULL;
    }
    if (play->holder != NULL) {
        *play->holder = NULL;
    }
    if (play->stopped) {
        list_remove(&seq->stopped, &play->among_stopped);
    }
    leave_emitter(seq, play);
    Watch *watch = &seq->watches[play->watch];
    *watch = seq->watches[--seq->watch_count];
    watch->play->watch = play->watch;
    pool_give(&seq->plays, play);
}

void play_stop(Seq *seq, Play *play, Ticks fade, StopManner manner)
{
    if (!play->stopped) {
        list_append(&seq->stopped, &play->among_stopped);
    }
    play->stopped = true;
    if (play->tree != NULL) {
        instance_stop(seq, play->tree, fade, manner);
    }
}

void play_stop_handle(Seq *seq, segue_handle handle, Ticks fade)
{
    Play *play = seq->by_handle[handle_slot(handle)];
    if (play != NULL && play->handle == handle) {
        play_stop(seq, play, fade, STOP_GENTLY);
    }
}

/* By the name that was played, or by one that a route has led to. */
static bool leads_to(const Instance *instance, const Playable *playable)
{
    for (; instance != NULL; instance = instance->next) {
        const bool is_route = instance->kind == INSTANCE_ROUTE || instance->kind == INSTANCE_ROW;
        if (instance->playable == playable || (is_route && leads_to(instance->children, playable))) {
            return true;
        }
    }
    return false;
}

static void stop_on_emitter(Seq *seq, const Playable *playable, EmitterSlot emitter, Ticks fade)
{
    for (Link *link = seq->emitters[emitter].plays.first; link != NULL; link = link->next) {
        Play *play = LINK_OWNER(link, Play, on_emitter);
        const bool by_rule = playable != NULL && play->played_by == PLAYED_BY_RULE && play->owner == playable->named.id;
        if (playable == NULL || by_rule || leads_to(play->tree, playable)) {
            play_stop(seq, play, fade, STOP_GENTLY);
        }
    }
}

static void stop_named(Seq *seq, const Playable *playable, Ticks fade)
{
    for (Link *link = seq->stopped.first; link != NULL; link = link->next) {
        Play *play = LINK_OWNER(link, Play, among_stopped);
        if (leads_to(play->tree, playable)) {
            play_stop(seq, play, fade, STOP_GENTLY);
        }
    }
    const List *instances = &seq->stage->playables[playable->index].instances;
    while (instances->first != NULL) {
        play_stop(seq, LINK_OWNER(instances->first, Instance, by_name)->play, fade, STOP_GENTLY);
    }
    for (Link *link = seq->queue.first; link != NULL;) {
        Instance *instance = LINK_OWNER(link, Instance, by_bus);
        link = link->next;
        if (instance->playable == playable) {
            play_stop(seq, instance->play, fade, STOP_GENTLY);
            link = seq->queue.first;
        }
    }
    if (playable->kind == PLAY_RULE) {
        rule_stop_sounds(seq, (const Rule *)playable, fade);
    } else if (playable->kind != PLAY_SOUND && playable->kind != PLAY_ROUTE) {
        music_stop_named(seq, playable, fade);
    }
}

void plays_stop(Seq *seq, const Playable *playable, EmitterSlot emitter, Ticks fade)
{
    if (emitter != NO_EMITTER) {
        stop_on_emitter(seq, playable, emitter, fade);
    } else if (playable != NULL) {
        stop_named(seq, playable, fade);
    } else {
        music_stop(seq, fade);
        fields_hush(seq);
        for (uint32_t index = 0; index < seq->watch_count; index++) {
            if (seq->watches[index].play->played_by != PLAYED_BY_MUSIC) {
                play_stop(seq, seq->watches[index].play, fade, STOP_OUTRIGHT);
            }
        }
    }
}

/* It stays where it is heard from, which on a shape is the point nearest to the listener. */
static void stay_behind(Seq *seq, Instance *instance, void *context)
{
    Site *site = &instance->heritage.site;
    if (site_emitter(seq, site) == context) {
        Reader reader = instance_reader(seq, instance);
        const ShapeSighting sighting = reader_sighting(&reader);
        site->position = sighting.distance > 0 ? sighting.point : seq->listener.position;
        site->left_behind = true;
    }
}

/* As many as fit become the play's own, so that it does not jump to the global values. */
static void keep_parameters(const Seq *seq, Play *play)
{
    const Emitter *emitter = &seq->emitters[play->emitter];
    for (uint32_t depth = 0; emitter != NULL && depth <= MAX_ATTACHMENT_DEPTH; depth++) {
        for (const EmitterValue *own = emitter->values; own != NULL; own = own->next) {
            if (play->override_count < SEGUE_MAX_OVERRIDES && play_override(play, own->parameter) == NULL) {
                const float value = slew_value(&own->slew, &seq->bank->parameters[own->parameter], seq->now);
                play->overrides[play->override_count++] = (Override){own->parameter, value};
            }
        }
        emitter = emitter_parent(seq, emitter);
    }
}

void play_lose_emitter(Seq *seq, Play *play)
{
    Instance *tree = play->tree;
    if (tree != NULL) {
        keep_parameters(seq, play);
        instance_each(seq, tree, stay_behind, &seq->emitters[play->emitter]);
        const bool endless =
            tree->kind == INSTANCE_ROUTE ? tree->route.follows : !play->spoken && playable_is_endless(tree->playable);
        if (endless) {
            instance_stop(seq, tree, DEFAULT_FADE, STOP_GENTLY);
        }
    }
    leave_emitter(seq, play);
}

static uint32_t turn_mask(uint32_t count)
{
    uint32_t turns = 1;
    while (turns < LONGEST_TURN && count > turns * PLAYS_PER_STEP) {
        turns *= 2;
    }
    return turns - 1;
}

/* Those that take turns have not been touched for a while, so their memory is asked for together, a link at a time. */
static void fetch_ahead(const Seq *seq, Play *const *plays, uint32_t count)
{
    for (uint32_t index = 0; index < count; index++) {
        const Instance *tree = plays[index]->tree;
        for (size_t offset = 0; tree != NULL && offset < sizeof(Instance); offset += CACHE_LINE) {
            __builtin_prefetch((const char *)tree + offset);
        }
        if (plays[index]->emitter != NO_EMITTER) {
            __builtin_prefetch(&seq->emitters[plays[index]->emitter]);
        }
    }
    for (uint32_t index = 0; index < count; index++) {
        const Voice *voice = plays[index]->tree != NULL ? plays[index]->tree->voices : NULL;
        for (size_t offset = 0; voice != NULL && offset < sizeof(Voice); offset += CACHE_LINE) {
            __builtin_prefetch((const char *)voice + offset);
        }
    }
}

/* Those that have ended join the list, to be freed once the watches may move. */
static void update_plays(Seq *seq, Play *const *plays, uint32_t count, List *ended)
{
    fetch_ahead(seq, plays, seq->watch_count > 4 * PLAYS_PER_STEP ? count : 0);
    for (uint32_t index = 0; index < count; index++) {
        Play *play = plays[index];
        Watch *watch = &seq->watches[play->watch];
        watch->wake = TICKS_NEVER;
        const Outlook outlook = instances_update(seq, play, watch->missed | seq->changed);
        *watch =
            (Watch){ticks_min(watch->wake, outlook.wake), outlook.inputs, 0, play, watch->turn, play->heard_voices > 0};
        if (play->tree == NULL) {
            leave_emitter(seq, play);
            list_append(ended, &play->on_emitter);
        }
    }
}

void plays_decide(Seq *seq)
{
    const Changes changed = seq->changed;
    const uint32_t mask = (changed & CHANGED_BUSES) != 0 ? 0 : turn_mask(seq->watch_count);
    const uint32_t step = (uint32_t)(seq->frame / STEP_FRAMES);
    const Ticks step_end = seq->now + seq->step_ticks;
    Play *due[PLAYS_AT_ONCE];
    uint32_t due_count = 0;
    List ended = {0};
    for (Watch *watch = seq->watches, *end = watch + seq->watch_count; watch < end; watch++) {
        const Changes missed = (watch->missed | changed) & watch->inputs;
        if (missed != watch->missed) {
            watch->missed = missed;
        }
        if (watch->wake >= step_end && (missed == 0 || (!watch->heard && ((watch->turn + step) & mask) != 0))) {
            continue;
        }
        __builtin_prefetch(watch->play);
        due[due_count++] = watch->play;
        if (due_count == PLAYS_AT_ONCE) {
            update_plays(seq, due, due_count, &ended);
            due_count = 0;
        }
    }
    update_plays(seq, due, due_count, &ended);
    while (ended.first != NULL) {
        Play *play = LINK_OWNER(ended.first, Play, on_emitter);
        list_remove(&ended, ended.first);
        play_end(seq, play);
    }
}

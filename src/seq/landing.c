/* Carries out the game's messages. */
#include "seq/state.h"

/* Bounds the work in one step. What is left lands in the next. */
#define MOST_STARTS_PER_STEP   2048
#define MOST_MESSAGES_PER_STEP 16384

static const Playable *playable_in(const Seq *seq, const Message *message)
{
    return message->index != NO_INDEX ? seq->bank->playables[message->index] : NULL;
}

/* Rules act on what the game has set so far, so that a command after it has the last word. */
static void let_rules_act(Seq *seq)
{
    parameters_decide(seq);
    rules_decide(seq);
}

static void land_music(Seq *seq, const Message *message)
{
    let_rules_act(seq);
    if (message->kind == MESSAGE_MUSIC) {
        music_request(seq, playable_in(seq, message), BY_GAME, (Place){0}, DEFAULT_FADE);
    } else if (message->kind == MESSAGE_INTERRUPT) {
        music_interrupt(seq, playable_in(seq, message), 0, (Place){0});
    } else if (message->kind == MESSAGE_RETURN) {
        music_return(seq, 0);
    } else {
        music_set_event(seq, &seq->bank->events[message->index]);
    }
}

static void land_play(Seq *seq, const Message *message)
{
    const Playable *playable = playable_in(seq, message);
    if (playable->kind == PLAY_RULE) {
        let_rules_act(seq);
    }
    seq->starts++;
    seq->landing_play = true;
    play_requested(seq, playable, message->emitter, &message->play);
    seq->landing_play = false;
}

static void land_user_setting(Seq *seq, const Message *message)
{
    const bool muted = message->change.value != 0;
    if (message->kind == MESSAGE_MUTE_PLAYABLE) {
        seq->stage->playables[message->index].muted = muted;
        seq->changed |= CHANGED_BUSES;
        return;
    }
    const BusMemory *bus = &seq->stage->buses[message->index].memory;
    const bool is_volume = message->kind == MESSAGE_USER_VOLUME;
    bus_set_user(seq, (BusIndex)message->index, is_volume ? message->change.value : bus->user_volume,
                 is_volume ? bus->muted : muted);
}

static void land_save(Seq *seq, const Message *message)
{
    if (message->kind == MESSAGE_SAVE) {
        let_rules_act(seq);
        seq_save(seq, message->save);
        atomic_store(&message->save->written, true);
    } else {
        seq_restore(seq, message->save);
    }
    report(seq, (Report){.kind = REPORT_SAVE_RETURNED, .frame = seq->frame, .save = message->save});
}

static void land(Seq *seq, const Message *message)
{
    switch (message->kind) {
    case MESSAGE_BATCH:
        seq->updates++;
        report(seq, (Report){.kind = REPORT_LANDED, .frame = seq->frame});
        break;
    case MESSAGE_STAGE:
        seq_rebind(seq, message->stage);
        break;
    case MESSAGE_SAVE:
    case MESSAGE_RESTORE:
        land_save(seq, message);
        break;
    case MESSAGE_BORN:
        emitter_born(seq, message);
        break;
    case MESSAGE_MOVED:
        emitter_moved(seq, message->emitter, &message->pose);
        break;
    case MESSAGE_REMOVED:
        emitter_removed(seq, message->emitter);
        break;
    case MESSAGE_LISTENER:
        listener_moved(seq, &message->listener, message->emitter);
        break;
    case MESSAGE_FIELD:
        field_read(seq, message->index, &message->reading);
        break;
    case MESSAGE_MUSIC:
    case MESSAGE_INTERRUPT:
    case MESSAGE_RETURN:
    case MESSAGE_EVENT:
        land_music(seq, message);
        break;
    case MESSAGE_PREPARE:
        playable_prepare(seq, playable_in(seq, message));
        break;
    case MESSAGE_SET:
        parameter_set(seq, message->index, message->emitter, message->change.value);
        break;
    case MESSAGE_PLAY:
        land_play(seq, message);
        break;
    case MESSAGE_STOP:
        let_rules_act(seq);
        plays_stop(seq, playable_in(seq, message), message->emitter, message->change.fade);
        break;
    case MESSAGE_STOP_HANDLE:
        play_stop_handle(seq, message->change.id, message->change.fade);
        break;
    case MESSAGE_PAUSE:
    case MESSAGE_RESUME:
        bus_pause(seq, message->index, message->kind == MESSAGE_PAUSE, message->change.fade);
        break;
    case MESSAGE_FADER:
        bus_set_fader(seq, (BusIndex)message->index, message->change.id, message->change.label, message->change.value,
                      message->change.fade);
        break;
    case MESSAGE_USER_VOLUME:
    case MESSAGE_MUTE_BUS:
    case MESSAGE_MUTE_PLAYABLE:
        land_user_setting(seq, message);
        break;
    }
}

void messages_land(Seq *seq)
{
    for (uint32_t count = 0; count < MOST_MESSAGES_PER_STEP && seq->starts < MOST_STARTS_PER_STEP; count++) {
        const Message *message = ring_peek(seq->messages);
        if (message == NULL || (message->kind == MESSAGE_BATCH && message->not_before_frame > seq->frame)) {
            return;
        }
        land(seq, message);
        ring_pop(seq->messages);
    }
}

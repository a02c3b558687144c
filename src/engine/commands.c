/* Checks each command against the config, and turns it into a message. */
#include "engine/engine.h"

#include <string.h>

#define LONGEST_FADE_SECONDS 86400.0

#define MUSIC_KINDS (KIND_BIT(SEGUE_KIND_SONG) | KIND_BIT(SEGUE_KIND_VIBE) | KIND_BIT(SEGUE_KIND_PLAYLIST))

static segue_result find(segue *engine, const Call *call, uint32_t kinds, Message *message)
{
    return name_find(engine, engine->newest->bank, call->name, kinds, &message->index);
}

static Message message_of(MessageKind kind)
{
    Message message;
    memset(&message, 0, MESSAGE_SIZE(change));
    message.kind = kind;
    message.index = NO_INDEX;
    message.emitter = NO_EMITTER;
    return message;
}

static segue_result post(segue *engine, const Call *call, segue_result result, const Message *message)
{
    if (result == SEGUE_OK && !call->checking) {
        outbox_add(engine, message, MESSAGE_SIZE(change));
    }
    return result;
}

static segue_result read_fade(segue *engine, const Call *call, Message *message)
{
    const double seconds = call->command->seconds;
    if (seconds != SEGUE_DEFAULT_FADE && !(seconds >= 0 && seconds <= LONGEST_FADE_SECONDS)) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "a fade takes from 0 seconds to a day, and this is %g seconds",
                           seconds);
    }
    message->change.fade = seconds < 0 ? DEFAULT_FADE : ticks_from_seconds(seconds);
    return SEGUE_OK;
}

static segue_result call_music(segue *engine, Call *call)
{
    Message message = message_of(call->command->verb == SEGUE_MUSIC ? MESSAGE_MUSIC : MESSAGE_INTERRUPT);
    return post(engine, call, call->name.id == name_id("none") ? SEGUE_OK : find(engine, call, MUSIC_KINDS, &message),
                &message);
}

static segue_result call_return(segue *engine, Call *call)
{
    const Message message = message_of(MESSAGE_RETURN);
    return post(engine, call, SEGUE_OK, &message);
}

static segue_result call_prepare(segue *engine, Call *call)
{
    Message message = message_of(MESSAGE_PREPARE);
    return post(engine, call, find(engine, call, PLAYABLE_KINDS, &message), &message);
}

static segue_result call_event(segue *engine, Call *call)
{
    Message message = message_of(MESSAGE_EVENT);
    return post(engine, call, find(engine, call, KIND_BIT(SEGUE_KIND_EVENT), &message), &message);
}

static segue_result call_stop(segue *engine, Call *call)
{
    const segue_handle handle = call->command->handle;
    Message message = message_of(handle != 0 ? MESSAGE_STOP_HANDLE : MESSAGE_STOP);
    message.change.id = handle;
    segue_result result = read_fade(engine, call, &message);
    if (result == SEGUE_OK && handle == 0 && call->name.id != 0) {
        result = find(engine, call, PLAYABLE_KINDS, &message);
    }
    message.emitter = call->emitter.id != 0 ? world_find_emitter(engine->world, call->emitter.id) : NO_EMITTER;
    const bool nothing_there = handle != 0 ? handle_find(&engine->handles, handle) == NULL
                                           : call->emitter.id != 0 && message.emitter == NO_EMITTER;
    return nothing_there ? result : post(engine, call, result, &message);
}

static segue_result call_pause(segue *engine, Call *call)
{
    Message message = message_of(call->command->verb == SEGUE_PAUSE ? MESSAGE_PAUSE : MESSAGE_RESUME);
    segue_result result = read_fade(engine, call, &message);
    if (result == SEGUE_OK && call->name.id != 0) {
        result = find(engine, call, KIND_BIT(SEGUE_KIND_BUS), &message);
    }
    return post(engine, call, result, &message);
}

static segue_result read_volume(segue *engine, const Call *call, float loudest, Message *message)
{
    const float volume = call->command->volume;
    if (!(volume >= 0 && volume <= loudest)) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "this volume must be from 0%% to %.0f%%, and is %g%%",
                           loudest * 100.0, volume * 100.0);
    }
    message->change.value = volume;
    return find(engine, call, KIND_BIT(SEGUE_KIND_BUS), message);
}

static segue_result call_fader(segue *engine, Call *call)
{
    const char *fader = call->command->text;
    if (fader == NULL) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "a fader needs a name");
    }
    Message message = message_of(MESSAGE_FADER);
    message.change.id = name_id(fader);
    memcpy(message.change.label, fader, strnlen(fader, sizeof(message.change.label) - 1));
    const segue_result result = read_fade(engine, call, &message);
    return post(engine, call, result != SEGUE_OK ? result : read_volume(engine, call, LOUDEST_FADER, &message),
                &message);
}

static segue_result post_setting(segue *engine, const Call *call, segue_result result, const Message *message,
                                 Setting setting)
{
    setting.name = call->name.text;
    if (result == SEGUE_OK && !call->checking && !player_remember(engine, setting)) {
        return engine_out_of_memory(engine);
    }
    return post(engine, call, result, message);
}

static segue_result call_user_volume(segue *engine, Call *call)
{
    Message message = message_of(MESSAGE_USER_VOLUME);
    const segue_result result = read_volume(engine, call, 1, &message);
    return post_setting(engine, call, result, &message,
                        (Setting){.kind = SETTING_VOLUME, .volume = call->command->volume});
}

/* A sound and a bus may share a name, and then it is the bus. */
static segue_result call_mute(segue *engine, Call *call)
{
    const bool muted = call->command->verb == SEGUE_MUTE;
    Message message = message_of(MESSAGE_MUTE_BUS);
    message.change.value = muted ? 1.0F : 0.0F;
    const Bank *bank = engine->newest->bank;
    const uint32_t played = KIND_BIT(SEGUE_KIND_SOUND) | KIND_BIT(SEGUE_KIND_ROUTE);
    message.index = name_index(bank, call->name.id, KIND_BIT(SEGUE_KIND_BUS));
    if (message.index == MAP_ABSENT) {
        message.kind = MESSAGE_MUTE_PLAYABLE;
        message.index = name_index(bank, call->name.id, played);
    }
    const segue_result result = message.index != MAP_ABSENT
                                    ? SEGUE_OK
                                    : name_refuse(engine, bank, call->name, played | KIND_BIT(SEGUE_KIND_BUS));
    return post_setting(engine, call, result, &message, (Setting){.kind = SETTING_MUTE, .muted = muted});
}

static segue_result call_wait(segue *engine, Call *call)
{
    Message message = message_of(MESSAGE_PREPARE);
    const segue_result result = find(engine, call, PLAYABLE_KINDS, &message);
    if (result == SEGUE_OK && !call->checking && engine->desc.offline) {
        seq_make_wait(engine->renderer.seq, call->name.id);
    }
    return result;
}

segue_result engine_send(segue *engine, const segue_command *command, bool checking, segue_handle *handle)
{
    static segue_result (*const verbs[])(segue * engine, Call * call) = {
        [SEGUE_MUSIC] = call_music,
        [SEGUE_INTERRUPT] = call_music,
        [SEGUE_RETURN] = call_return,
        [SEGUE_PREPARE] = call_prepare,
        [SEGUE_EVENT] = call_event,
        [SEGUE_SET] = call_set,
        [SEGUE_PLAY] = call_play,
        [SEGUE_SAY] = call_play,
        [SEGUE_STOP] = call_stop,
        [SEGUE_PAUSE] = call_pause,
        [SEGUE_RESUME] = call_pause,
        [SEGUE_FADER] = call_fader,
        [SEGUE_USER_VOLUME] = call_user_volume,
        [SEGUE_MUTE] = call_mute,
        [SEGUE_UNMUTE] = call_mute,
        [SEGUE_MOVE] = call_move,
        [SEGUE_SHAPE] = call_shape,
        [SEGUE_ATTACH] = call_attach,
        [SEGUE_LISTENER] = call_listener,
        [SEGUE_LISTENER_ON] = call_listener_on,
        [SEGUE_POINTS] = call_points,
        [SEGUE_LINE] = call_points,
        [SEGUE_JOIN] = call_join,
        [SEGUE_LEAVE] = call_join,
        [SEGUE_REMOVE] = call_remove,
        [SEGUE_RESTORE] = call_restore,
        [SEGUE_WAIT] = call_wait,
    };
    if (command == NULL || (size_t)command->verb >= COUNT_OF(verbs)) {
        return engine_fail(engine, SEGUE_ERROR_ARGUMENT, "the command is null, or its verb is not one of segue_verb");
    }
    Call call = {.command = command, .checking = checking};
    if (name_resolve(engine, command->name, &call.name) != SEGUE_OK ||
        name_resolve(engine, command->emitter, &call.emitter) != SEGUE_OK) {
        return SEGUE_ERROR_ARGUMENT;
    }
    const segue_result result =
        outbox_reserve(engine) ? verbs[command->verb](engine, &call) : engine_out_of_memory(engine);
    if (result == SEGUE_OK && !checking && engine->desc.tap.observe != NULL) {
        tap_call(engine, &call);
    }
    if (handle != NULL) {
        *handle = call.handle;
    }
    return result;
}

static segue_result send_locked(segue *engine, const segue_command *command, bool checking, segue_handle *handle)
{
    if (handle != NULL) {
        *handle = 0;
    }
    if (engine == NULL) {
        return SEGUE_ERROR_ARGUMENT;
    }
    mutex_lock(&engine->lock);
    const segue_result result = engine_send(engine, command, checking, handle);
    mutex_unlock(&engine->lock);
    return result;
}

segue_result segue_send(segue *engine, const segue_command *command, segue_handle *handle)
{
    return send_locked(engine, command, false, handle);
}

segue_result segue_check_command(segue *engine, const segue_command *command)
{
    return send_locked(engine, command, true, NULL);
}

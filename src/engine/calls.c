/* The plain calls, each of which is one command. */
#include <segue.h>

segue_result segue_music(segue *engine, const char *name)
{
    const segue_command command = {.verb = SEGUE_MUSIC, .name.text = name};
    return segue_send(engine, &command, NULL);
}

segue_result segue_interrupt(segue *engine, const char *name)
{
    const segue_command command = {.verb = SEGUE_INTERRUPT, .name.text = name};
    return segue_send(engine, &command, NULL);
}

segue_result segue_return(segue *engine)
{
    const segue_command command = {.verb = SEGUE_RETURN};
    return segue_send(engine, &command, NULL);
}

segue_result segue_prepare(segue *engine, const char *name)
{
    const segue_command command = {.verb = SEGUE_PREPARE, .name.text = name};
    return segue_send(engine, &command, NULL);
}

segue_result segue_event(segue *engine, const char *name)
{
    const segue_command command = {.verb = SEGUE_EVENT, .name.text = name};
    return segue_send(engine, &command, NULL);
}

segue_result segue_say(segue *engine, const char *name, const char *emitter, const char *text)
{
    const segue_command command = {.verb = SEGUE_SAY, .name.text = name, .emitter.text = emitter, .text = text};
    return segue_send(engine, &command, NULL);
}

segue_result segue_stop(segue *engine, const char *name, const char *emitter, double seconds)
{
    const segue_command command = {.verb = SEGUE_STOP, .name.text = name, .emitter.text = emitter, .seconds = seconds};
    return segue_send(engine, &command, NULL);
}

segue_result segue_pause(segue *engine, const char *bus, double seconds)
{
    const segue_command command = {.verb = SEGUE_PAUSE, .name.text = bus, .seconds = seconds};
    return segue_send(engine, &command, NULL);
}

segue_result segue_resume(segue *engine, const char *bus, double seconds)
{
    const segue_command command = {.verb = SEGUE_RESUME, .name.text = bus, .seconds = seconds};
    return segue_send(engine, &command, NULL);
}

segue_result segue_fader(segue *engine, const char *bus, const char *fader, float volume, double seconds)
{
    const segue_command command = {
        .verb = SEGUE_FADER, .name.text = bus, .text = fader, .volume = volume, .seconds = seconds};
    return segue_send(engine, &command, NULL);
}

segue_result segue_user_volume(segue *engine, const char *bus, float volume)
{
    const segue_command command = {.verb = SEGUE_USER_VOLUME, .name.text = bus, .volume = volume};
    return segue_send(engine, &command, NULL);
}

segue_result segue_mute(segue *engine, const char *name, bool muted)
{
    const segue_command command = {.verb = muted ? SEGUE_MUTE : SEGUE_UNMUTE, .name.text = name};
    return segue_send(engine, &command, NULL);
}

segue_result segue_move(segue *engine, const char *emitter, segue_vec3 position, segue_vec3 facing)
{
    const segue_command command = {.verb = SEGUE_MOVE, .emitter.text = emitter, .position = position, .facing = facing};
    return segue_send(engine, &command, NULL);
}

segue_result segue_set_shape(segue *engine, const char *emitter, segue_shape shape)
{
    const segue_command command = {.verb = SEGUE_SHAPE, .emitter.text = emitter, .shape = shape};
    return segue_send(engine, &command, NULL);
}

segue_result segue_attach(segue *engine, const char *emitter, const char *parent)
{
    const segue_command command = {.verb = SEGUE_ATTACH, .emitter.text = emitter, .name.text = parent};
    return segue_send(engine, &command, NULL);
}

segue_result segue_listener(segue *engine, segue_vec3 position, segue_vec3 facing, segue_vec3 up)
{
    const segue_command command = {.verb = SEGUE_LISTENER, .position = position, .facing = facing, .up = up};
    return segue_send(engine, &command, NULL);
}

segue_result segue_listener_on(segue *engine, const char *emitter)
{
    const segue_command command = {.verb = SEGUE_LISTENER_ON, .emitter.text = emitter};
    return segue_send(engine, &command, NULL);
}

segue_result segue_add_points(segue *engine, const char *field, const segue_vec3 *points, size_t count,
                              const char *chunk)
{
    const segue_command command = {
        .verb = SEGUE_POINTS, .name.text = field, .points = points, .point_count = count, .text = chunk};
    return segue_send(engine, &command, NULL);
}

segue_result segue_add_line(segue *engine, const char *field, const segue_vec3 *points, size_t count, const char *chunk)
{
    const segue_command command = {
        .verb = SEGUE_LINE, .name.text = field, .points = points, .point_count = count, .text = chunk};
    return segue_send(engine, &command, NULL);
}

segue_result segue_join(segue *engine, const char *field, const char *emitter)
{
    const segue_command command = {.verb = SEGUE_JOIN, .name.text = field, .emitter.text = emitter};
    return segue_send(engine, &command, NULL);
}

segue_result segue_leave(segue *engine, const char *field, const char *emitter)
{
    const segue_command command = {.verb = SEGUE_LEAVE, .name.text = field, .emitter.text = emitter};
    return segue_send(engine, &command, NULL);
}

segue_result segue_remove(segue *engine, const char *name)
{
    const segue_command command = {.verb = SEGUE_REMOVE, .emitter.text = name};
    return segue_send(engine, &command, NULL);
}

segue_result segue_restore(segue *engine, const void *data, size_t size)
{
    const segue_command command = {.verb = SEGUE_RESTORE, .data = data, .data_size = size};
    return segue_send(engine, &command, NULL);
}

segue_result segue_play(segue *engine, const char *name, const char *emitter, segue_handle *handle)
{
    const segue_command command = {.verb = SEGUE_PLAY, .name.text = name, .emitter.text = emitter};
    return segue_send(engine, &command, handle);
}

segue_result segue_stop_handle(segue *engine, segue_handle handle, double seconds)
{
    /* A play that failed left a handle of zero, which as a command would stop everything. */
    const segue_command command = {.verb = SEGUE_STOP, .handle = handle != 0 ? handle : UINT64_MAX, .seconds = seconds};
    return segue_send(engine, &command, NULL);
}

static segue_result send_value(segue *engine, const char *emitter, segue_value value)
{
    const segue_command command = {.verb = SEGUE_SET, .emitter.text = emitter, .values = &value, .value_count = 1};
    return segue_send(engine, &command, NULL);
}

segue_result segue_set(segue *engine, const char *parameter, const char *emitter, float value)
{
    return send_value(engine, emitter, (segue_value){.parameter.text = parameter, .number = value});
}

segue_result segue_set_choice(segue *engine, const char *parameter, const char *emitter, const char *choice)
{
    return send_value(engine, emitter,
                      (segue_value){.parameter.text = parameter, .choice = choice != NULL ? choice : ""});
}

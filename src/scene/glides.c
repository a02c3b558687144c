/* Remembers where things are, and sends the small moves that make up a glide. */
#include "scene/glides.h"

#include "base/draw.h"
#include "base/geometry.h"
#include "base/name.h"
#include "syntax/quantity.h"

#include <string.h>

#define MOVES_A_SECOND 60U

/* A parameter's value is the x of a position, and NaN until a line has set it. */
typedef struct {
    Vec3 position, facing, up;
} Stance;

typedef struct Track {
    Stance now, from, to;
    const SceneLine *line; /* null unless it is gliding */
    uint64_t start, end;
    uint64_t restores; /* how many there had been when it was last set */
    bool listed;       /* in `moving` */
} Track;

float setting_number(const segue_value *value)
{
    Quantity quantity = {0};
    const size_t length = strlen(value->choice);
    const bool is_number =
        length && quantity_read(value->choice, length, &quantity) == length && fabs(quantity.number) < 1e30;
    if (!is_number || (quantity.suffix != SUFFIX_NONE && quantity.suffix != SUFFIX_PERCENT)) {
        return NAN;
    }
    return (float)(quantity.suffix == SUFFIX_PERCENT ? quantity.number / 100 : quantity.number);
}

/* An emitter that is removed and named again is a new one. */
static uint64_t target_key(const Glides *glides, segue_verb verb, const char *parameter, const char *emitter)
{
    const Draw who = emitter ? draw_with(name_id(emitter), map_get(&glides->removals, name_id(emitter))) : 0;
    return draw_with(draw_with(verb, parameter ? name_id(parameter) : 0), who) | 1U;
}

static Track *find_track(const Glides *glides, uint64_t key)
{
    const uint32_t index = map_get(&glides->targets, key);
    return index == MAP_ABSENT ? NULL : &glides->tracks[index];
}

static Track new_track(segue_verb verb)
{
    return (Track){.now = {{verb == SEGUE_SET ? NAN : 0, 0, 0}, {0, 0, -1}, {0, 1, 0}}};
}

/* Null if memory runs out. There is always room for every track to be moving. */
static Track *track_for(Glides *glides, const segue_command *command)
{
    const char *parameter = command->verb == SEGUE_SET ? command->values[0].parameter.text : NULL;
    const uint64_t key = target_key(glides, command->verb, parameter, command->emitter.text);
    Track *known = find_track(glides, key);
    if (known) {
        return known;
    }
    const Allocator *allocator = system_allocator();
    const size_t needed = glides->track_count + 1;
    Track *tracks = memory_reserve(allocator, glides->tracks, &glides->track_capacity, needed, sizeof *tracks);
    glides->tracks = tracks ? tracks : glides->tracks;
    uint32_t *moving = memory_reserve(allocator, glides->moving, &glides->moving_capacity, needed, sizeof *moving);
    glides->moving = moving ? moving : glides->moving;
    if (!tracks || !moving || !map_put(&glides->targets, allocator, key, (uint32_t)glides->track_count)) {
        return NULL;
    }
    tracks[glides->track_count] = new_track(command->verb);
    return &tracks[glides->track_count++];
}

static bool knows_value(const Glides *glides, const Track *track)
{
    return track && !isnan(track->now.position.x) && track->restores == glides->restores;
}

/* For a parameter that no line has set here: the global value. */
static float inherited_value(const Glides *glides, const char *parameter)
{
    const Track *global = find_track(glides, target_key(glides, SEGUE_SET, parameter, NULL));
    if (knows_value(glides, global)) {
        return global->now.position.x;
    }
    segue_parameter_status status = {0};
    segue_get_parameter(glides->engine, parameter, &status);
    return status.value;
}

static Vec3 unit_or(Vec3 direction, Vec3 absent)
{
    const float length = vec3_length(direction);
    return length > 0 ? vec3_scale(direction, 1 / length) : absent;
}

static Stance stance_of(const segue_command *command, Stance now)
{
    if (command->verb == SEGUE_SET) {
        return (Stance){{setting_number(command->values), 0, 0}, now.facing, now.up};
    }
    return (Stance){command->position, unit_or(command->facing, now.facing), unit_or(command->up, now.up)};
}

/* At an even rate, the short way round. An about-turn goes to the right. */
static Vec3 turn_between(Vec3 from, Vec3 to, float share)
{
    const float along = vec3_dot(from, to);
    const Vec3 across = vec3_subtract(to, vec3_scale(from, along));
    const float apart = vec3_length(across);
    const Vec3 towards =
        apart > 1e-4F ? vec3_scale(across, 1 / apart) : unit_or(vec3_cross(from, (Vec3){0, 1, 0}), (Vec3){1, 0, 0});
    const float angle = atan2f(apart, along) * share;
    return vec3_add(vec3_scale(from, cosf(angle)), vec3_scale(towards, sinf(angle)));
}

static Stance stance_at(const Track *track, uint64_t frame)
{
    if (frame >= track->end) {
        return track->to;
    }
    const float share = (float)((double)(frame - track->start) / (double)(track->end - track->start));
    const Stance *from = &track->from;
    return (Stance){vec3_add(from->position, vec3_scale(vec3_subtract(track->to.position, from->position), share)),
                    turn_between(from->facing, track->to.facing, share), turn_between(from->up, track->to.up, share)};
}

static void send_stance(const Glides *glides, const Track *track)
{
    segue_command command = track->line->command;
    segue_value value = {.number = track->now.position.x};
    if (command.verb == SEGUE_SET) {
        value.parameter = command.values[0].parameter;
        command.values = &value;
    } else {
        command.position = track->now.position;
        command.facing = vec3_length(command.facing) > 0 ? track->now.facing : command.facing;
        command.up = vec3_length(command.up) > 0 ? track->now.up : command.up;
    }
    segue_send(glides->engine, &command, NULL);
}

static void start_glide(Glides *glides, Track *track, const SceneLine *line, uint64_t frame, uint64_t end)
{
    if (track->line) {
        track->now = stance_at(track, frame);
    } else if (line->command.verb == SEGUE_SET && !knows_value(glides, track)) {
        track->now.position.x = inherited_value(glides, line->command.values[0].parameter.text);
    }
    if (!track->listed) {
        glides->moving[glides->moving_count++] = (uint32_t)(track - glides->tracks);
    }
    *track = (Track){.now = track->now,
                     .from = track->now,
                     .to = stance_of(&line->command, track->now),
                     .line = line,
                     .start = frame,
                     .end = end,
                     .restores = glides->restores,
                     .listed = true};
    send_stance(glides, track);
}

/* Otherwise its glides would bring a removed emitter back. */
static bool forget_emitter(Glides *glides, const char *emitter)
{
    for (size_t i = 0; glides->tracks && i < glides->moving_count; i++) {
        Track *track = &glides->tracks[glides->moving[i]];
        const char *own = track->line ? track->line->command.emitter.text : NULL;
        track->line = own && name_id(own) == name_id(emitter) ? NULL : track->line;
    }
    return map_put(&glides->removals, system_allocator(), name_id(emitter), (uint32_t)glides->track_count);
}

segue_result glides_send(Glides *glides, const SceneLine *line, const segue_command *command, uint64_t frame,
                         segue_handle *handle)
{
    const uint64_t length = step_at(line->time + line->glide, glides->rate) - step_at(line->time, glides->rate);
    const segue_result result =
        length ? segue_check_command(glides->engine, command) : segue_send(glides->engine, command, handle);
    if (result == SEGUE_OK && command->verb == SEGUE_REMOVE) {
        return forget_emitter(glides, command->emitter.text) ? SEGUE_OK : SEGUE_ERROR_MEMORY;
    }
    glides->restores += result == SEGUE_OK && command->verb == SEGUE_RESTORE;
    if (result != SEGUE_OK ||
        (command->verb != SEGUE_MOVE && command->verb != SEGUE_LISTENER && command->verb != SEGUE_SET)) {
        return result;
    }
    Track *track = track_for(glides, command);
    if (!track) {
        return SEGUE_ERROR_MEMORY;
    }
    if (length) {
        start_glide(glides, track, line, frame, frame + length);
    } else {
        *track = (Track){.now = stance_of(command, track->now), .restores = glides->restores, .listed = track->listed};
    }
    return SEGUE_OK;
}

bool glides_advance(Glides *glides, uint64_t frame)
{
    const uint32_t period = (glides->rate / MOVES_A_SECOND + SEGUE_STEP_FRAMES / 2) / SEGUE_STEP_FRAMES;
    const bool is_due = frame / SEGUE_STEP_FRAMES % period == 0;
    bool sent = false;
    size_t kept = 0;
    for (size_t i = 0; i < glides->moving_count; i++) {
        Track *track = &glides->tracks[glides->moving[i]];
        if (track->line && frame > track->start && (is_due || frame >= track->end)) {
            track->now = stance_at(track, frame);
            send_stance(glides, track);
            sent = true;
        }
        track->line = frame < track->end ? track->line : NULL;
        track->listed = track->line != NULL;
        glides->moving[kept] = glides->moving[i];
        kept += track->listed;
    }
    glides->moving_count = kept;
    return sent;
}

void glides_free(Glides *glides)
{
    map_free(&glides->removals, system_allocator());
    map_free(&glides->targets, system_allocator());
    memory_free(system_allocator(), glides->tracks);
    memory_free(system_allocator(), glides->moving);
}

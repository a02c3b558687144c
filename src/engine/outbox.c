/* Gathers the game's messages, and sends each update's into the ring as one. */
#include "engine/engine.h"

#include <string.h>

/* Past this, a change of state replaces the last of its kind, and one-shots are dropped. */
#define CROWDED_BYTES ((size_t)2 << 20U)

typedef uint64_t SizePrefix;

bool outbox_is_crowded(const segue *engine)
{
    return engine->outbox.size > CROWDED_BYTES;
}

static size_t stride_of(size_t size)
{
    return sizeof(SizePrefix) + (size + sizeof(SizePrefix) - 1) / sizeof(SizePrefix) * sizeof(SizePrefix);
}

bool outbox_reserve(segue *engine)
{
    Outbox *outbox = &engine->outbox;
    unsigned char *bytes = memory_reserve(&engine->loader.allocator, outbox->bytes, &outbox->capacity,
                                          outbox->size + stride_of(sizeof(Message)), 1);
    outbox->bytes = bytes != NULL ? bytes : outbox->bytes;
    return bytes != NULL;
}

static void forget_latest(segue *engine)
{
    map_free(&engine->outbox.latest, &engine->loader.allocator);
}

/* What a message sets, or 0 if it is not a change of state. */
static Draw state_key(const Message *message)
{
    switch (message->kind) {
    case MESSAGE_MUSIC:
    case MESSAGE_EVENT:
        return draw_with(message->kind, 0);
    case MESSAGE_SET:
    case MESSAGE_FADER:
    case MESSAGE_USER_VOLUME:
    case MESSAGE_MUTE_BUS:
    case MESSAGE_MUTE_PLAYABLE:
    case MESSAGE_PREPARE:
        return draw_with(draw_with(draw_with(message->kind, message->index), message->emitter), message->change.id);
    default:
        return 0;
    }
}

static bool replaces_earlier(segue *engine, const Message *message, size_t size)
{
    Outbox *outbox = &engine->outbox;
    const Draw key = state_key(message);
    if (key == 0) {
        /* Nothing may move to before a stop or a restore. */
        forget_latest(engine);
        return false;
    }
    const uint32_t earlier = map_get(&outbox->latest, key);
    if (earlier != MAP_ABSENT) {
        memcpy(outbox->bytes + earlier + sizeof(SizePrefix), message, size);
    } else if (outbox->size < MAP_ABSENT) {
        map_put(&outbox->latest, &engine->loader.allocator, key, (uint32_t)outbox->size);
    }
    return earlier != MAP_ABSENT;
}

void outbox_add(segue *engine, const Message *message, size_t size)
{
    Outbox *outbox = &engine->outbox;
    if (outbox_is_crowded(engine) && replaces_earlier(engine, message, size)) {
        return;
    }
    const SizePrefix prefix = size;
    memcpy(outbox->bytes + outbox->size, &prefix, sizeof(prefix));
    memcpy(outbox->bytes + outbox->size + sizeof(prefix), message, size);
    outbox->size += stride_of(size);
}

typedef struct {
    segue *engine;
    uint64_t not_before_frame;
    bool opened;
} Batch;

/* It cannot fail, since room_for_world has been checked. */
static Message *stage_message(Batch *batch, MessageKind kind, size_t size)
{
    Message *message = ring_stage(&batch->engine->messages, size);
    message->kind = kind;
    return message;
}

static void open_batch(Batch *batch)
{
    if (!batch->opened) {
        batch->opened = true;
        batch->engine->outbox.owed_reports++;
        stage_message(batch, MESSAGE_BATCH, MESSAGE_SIZE(not_before_frame))->not_before_frame = batch->not_before_frame;
    }
}

static Message *world_message(void *user, MessageKind kind, size_t size)
{
    open_batch(user);
    return stage_message(user, kind, size);
}

static void send_birth(void *user, EmitterSlot emitter, NameId id, const char *name)
{
    Message *message = world_message(user, MESSAGE_BORN, MESSAGE_SIZE(born));
    message->emitter = emitter;
    message->born.id = id;
    memset(message->born.name, 0, sizeof(message->born.name));
    memcpy(message->born.name, name, strnlen(name, sizeof(message->born.name) - 1));
}

static void send_move(void *user, EmitterSlot emitter, const Pose *pose)
{
    Message *message = world_message(user, MESSAGE_MOVED, MESSAGE_SIZE(pose));
    message->emitter = emitter;
    message->pose = *pose;
}

static void send_listener(void *user, const Listener *listener, EmitterSlot on)
{
    Message *message = world_message(user, MESSAGE_LISTENER, MESSAGE_SIZE(listener));
    message->emitter = on;
    message->listener = *listener;
}

static void send_field(void *user, uint32_t field, const FieldReading *reading)
{
    Message *message = world_message(user, MESSAGE_FIELD, MESSAGE_SIZE(reading));
    message->index = field;
    message->reading = *reading;
}

static size_t room_for_world(const segue *engine)
{
    const WorldBacklog backlog = world_backlog(engine->world);
    /* Besides the fields: the batch's opening, the listener, and a reload. */
    const size_t large = (size_t)engine->newest->bank->field_count + 3;
    return backlog.births * ring_cost(MESSAGE_SIZE(born)) + backlog.moves * ring_cost(MESSAGE_SIZE(pose)) +
           large * ring_cost(sizeof(Message));
}

/* Returns whether all that was sealed has gone. */
static bool send_sealed(segue *engine)
{
    Outbox *outbox = &engine->outbox;
    while (outbox->sent < outbox->sealed) {
        SizePrefix size = 0;
        memcpy(&size, outbox->bytes + outbox->sent, sizeof(size));
        void *record = ring_stage(&engine->messages, (size_t)size);
        if (record == NULL) {
            return false;
        }
        memcpy(record, outbox->bytes + outbox->sent + sizeof(size), (size_t)size);
        outbox->sent += stride_of((size_t)size);
    }
    if (outbox->sealed > 0) {
        memmove(outbox->bytes, outbox->bytes + outbox->sealed, outbox->size - outbox->sealed);
        outbox->size -= outbox->sealed;
        outbox->sent = outbox->sealed = 0;
        forget_latest(engine);
    }
    return true;
}

/* The world goes first, so that each play finds its emitter where the same update put it. While the ring is full, moves
 * stay in the world, where only the latest counts. */
bool outbox_send(segue *engine, uint64_t not_before_frame)
{
    Outbox *outbox = &engine->outbox;
    bool all_sent = send_sealed(engine) && outbox->owed_reports < MOST_OWED_REPORTS &&
                    ring_room(&engine->messages) >= room_for_world(engine);
    if (all_sent) {
        Batch batch = {engine, not_before_frame, false};
        const WorldSink sink = {&batch, send_birth, send_move, send_listener, send_field};
        if (world_update(engine->world, &sink) || outbox->size > 0 || outbox->has_calls) {
            open_batch(&batch);
            engine_tap(engine, (segue_tap_event){.kind = SEGUE_TAP_SEND});
        }
        outbox->sealed = outbox->size;
        outbox->one_shots = 0;
        outbox->has_calls = false;
        forget_latest(engine);
        all_sent = send_sealed(engine);
    }
    ring_publish(&engine->messages);
    return all_sent;
}

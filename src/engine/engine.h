/* The engine's state, for its own files. Unless it says otherwise, a function here needs the engine's lock. */
#pragma once

#include "base/latest.h"
#include "engine/settings_file.h"
#include "engine/watcher.h"
#include "world/world.h"

#define ERROR_TEXT_SIZE 400

/* How many updates, reloads and saves may be on their way at once. Room is kept for the report of each. */
#define MOST_OWED_REPORTS 4096

/* Messages that have not been sent yet. */
typedef struct {
    unsigned char *bytes;
    size_t size, capacity;
    size_t sealed, sent; /* an update that did not fit the ring goes on from `sent` up to `sealed` */
    Map latest;          /* once it is crowded: where each piece of state was last set */
    bool has_calls;
    uint32_t one_shots;
    uint32_t owed_reports;
    uint64_t dropped;
    NameId *untold_drops; /* for the trace */
    size_t untold_count, untold_capacity;
} Outbox;

typedef struct {
    uint32_t generation;
    uint32_t next_free;
    NameId name; /* 0 while it is free */
    char *speech;
} HandleSlot;

typedef struct {
    HandleSlot *slots;
    uint32_t capacity, touched, first_free;
} Handles;

/* A name as a call gave it. `id` is 0 if it gave none. */
typedef struct {
    NameId id;
    const char *text;
} Name;

/* `found` definitions of the kind come before `place`. */
typedef struct {
    segue_kind kind;
    uint32_t place, found;
} NameCursor;

typedef struct {
    NameCursor cursor;
    Name *items;
    size_t count, capacity;
    Map by_id;
    Arena arena;
} Names;

/* For each segue_id, from 1: its emitter's slot, or NO_EMITTER if that is not known. */
typedef struct {
    EmitterSlot *slots;
    size_t count, capacity;
} KnownSlots;

typedef struct {
    Setting setting;
    char *words; /* holds its name and its text */
    NameId id;
    bool changed;
} PlayerChoice;

typedef struct {
    char *path;
    bool applying;
    PlayerChoice *choices;
    size_t count, capacity;
} Player;

typedef struct {
    Snapshot seq;
    uint64_t block_start, block_end; /* output frames */
    uint64_t block_nanoseconds;      /* when its rendering began */
} Published;

/* Belongs to whichever thread holds `driving`. */
typedef struct {
    _Atomic bool driving;
    _Atomic uintptr_t thread; /* the last that rendered */
    _Atomic uint64_t blocks;
    Seq *seq;
    Mixer *mixer;
    uint32_t output_count;
    uint32_t queued; /* frames left at the end of `queue` */
    bool primed;
    uint64_t meters_frame;
    Latest latest;
    Published published[3];
    float queue[SEGUE_MAX_OUTPUTS][2 * STEP_FRAMES];
} Renderer;

struct segue {
    Loader loader;
    segue_desc desc; /* with its defaults filled in; its pointers to text and tables are not kept */
    Mutex lock;
    bool has_lock;

    Config *oldest, *newest; /* from the one being heard, or just retired, to the one that calls are checked against */
    Config *unadopted;       /* a watched load that is waiting for room in the ring */
    Watcher watcher;
    World *world;
    Outbox outbox;
    Handles handles;
    Names names;
    KnownSlots known_slots;
    Player player;
    SaveBuffer **lent;
    size_t lent_count, lent_capacity;
    bool delivering;
    char error[ERROR_TEXT_SIZE];

    segue_output output;
    uint32_t rate;
    NameId split[SEGUE_MAX_OUTPUTS];
    uint64_t blocks_seen;
    uint64_t kept_up_nanoseconds; /* when an update last saw rendering, or how far it has run in silence */
    bool is_silent;

    Ring messages, reports;
    Renderer renderer;
};

/* ---- errors.c ---- */

#define UNUSABLE_VECTOR "is infinite, not a number, or over a billion from the origin"

/* Keeps the cause for segue_last_error, and returns `result`. */
segue_result engine_fail(segue *engine, segue_result result, const char *format, ...) PRINTF_LIKE(3, 4);
segue_result engine_out_of_memory(segue *engine);

/* ---- ids.c ---- */

segue_result id_refuse(segue *engine, segue_id id);
segue_result name_resolve(segue *engine, segue_name given, Name *name);
Name name_of(const char *text);

/* ---- names.c ---- */

#define KIND_BIT(kind) (1U << (uint32_t)(kind))

#define PLAYABLE_KINDS (KIND_BIT(SEGUE_KIND_RULE + 1) - 1)

/* MAP_ABSENT if it is none of these kinds. */
uint32_t name_index(const Bank *bank, NameId id, uint32_t kinds);

/* Says that the name is none of these kinds, and what was probably meant. */
segue_result name_refuse(segue *engine, const Bank *bank, Name name, uint32_t kinds);

/* Finds it among these kinds, which share one set of names, or refuses it. */
segue_result name_find(segue *engine, const Bank *bank, Name name, uint32_t kinds, uint32_t *index);

/* ---- outbox.c ---- */

#define MESSAGE_SIZE(member) (offsetof(Message, member) + sizeof(((Message *)NULL)->member))

/* Makes sure that the next outbox_add cannot fail. */
bool outbox_reserve(segue *engine);
void outbox_add(segue *engine, const Message *message, size_t size);
bool outbox_is_crowded(const segue *engine);

/* Sends what has gathered, with the world's news. Returns false if some had to stay behind. */
bool outbox_send(segue *engine, uint64_t not_before_frame);

/* ---- handles.c ---- */

/* 0 if all are in use. It takes `speech`. */
segue_handle handle_open(Handles *handles, NameId name, char *speech);
HandleSlot *handle_find(const Handles *handles, segue_handle handle);
void handle_close(Handles *handles, const Allocator *allocator, segue_handle handle);

/* ---- commands.c, world_commands.c ---- */

/* A command with its names worked out. With `checking`, it is only judged. */
typedef struct {
    const segue_command *command;
    Name name, emitter;
    bool checking;
    segue_handle handle;
    float numbers[SEGUE_MAX_OVERRIDES]; /* its values as they were accepted */
} Call;

segue_result engine_send(segue *engine, const segue_command *command, bool checking, segue_handle *handle);

/* Brings the call's emitter into being, if it has one. */
segue_result call_emitter(segue *engine, const Call *call, Name name, EmitterSlot *slot);

segue_result call_move(segue *engine, Call *call);
segue_result call_shape(segue *engine, Call *call);
segue_result call_attach(segue *engine, Call *call);
segue_result call_listener(segue *engine, Call *call);
segue_result call_listener_on(segue *engine, Call *call);
segue_result call_points(segue *engine, Call *call);
segue_result call_join(segue *engine, Call *call);
segue_result call_remove(segue *engine, Call *call);

/* ---- tap.c ---- */

void engine_tap(const segue *engine, segue_tap_event event);
void tap_call(segue *engine, const Call *call);

/* ---- move_many.c ---- */

void known_slot_forget(segue *engine, NameId emitter);

/* ---- play_commands.c ---- */

segue_result call_set(segue *engine, Call *call);
segue_result call_play(segue *engine, Call *call);

/* ---- save_format.c ---- */

/* Says whether the bytes are a whole save, and of how many records. */
segue_result save_check(segue *engine, const unsigned char *bytes, size_t size, uint32_t *count);

/* The buffer's capacity is that count. */
void save_decode(const unsigned char *bytes, SaveBuffer *buffer);
segue_result save_encode(segue *engine, const SaveBuffer *buffer, void **data, size_t *size);

/* ---- saves.c ---- */

segue_result call_restore(segue *engine, Call *call);
void save_returned(segue *engine, SaveBuffer *buffer);

/* ---- player.c ---- */

/* Reads the settings file. It needs no lock, and runs the game's callback. */
bool player_read(segue *engine);
bool player_apply(segue *engine);
bool player_remember(segue *engine, Setting setting);
void player_free(segue *engine);

/* ---- reload.c ---- */

bool engine_set_fields(segue *engine, const Bank *bank);

/* Takes up what the watcher has loaded. It takes the lock itself. */
void engine_take_reload(segue *engine);

/* Frees the oldest config, which the sequencer has left. */
void engine_retire(segue *engine);

/* ---- reports.c ---- */

/* It takes the lock itself, and lets go of it around each callback. */
void reports_deliver(segue *engine, bool with_callbacks);

/* ---- render.c, output.c ---- */

/* These run the sequencer on this thread, unless another is rendering. */
bool renderer_settle(segue *engine);
void renderer_run_silently(segue *engine, uint64_t frames);

void renderer_publish(segue *engine, uint64_t block_start, uint64_t began_nanoseconds);
const Published *renderer_published(segue *engine);

MixGraph *graph_for(const segue *engine, const Bank *bank, uint32_t rate, const NameId split[SEGUE_MAX_OUTPUTS]);
bool rate_is_usable(uint32_t rate);

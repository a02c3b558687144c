/* Segue: game audio as text. The game reports what happens, and the designer's files decide what is heard.
 *
 * Each function says who may call it:
 *   [any thread]    any of the game's threads, at any time
 *   [audio thread]  the one thread that renders
 *   [owner]         only while no other thread is calling or rendering
 * Calls are gathered, and land together, in order, after the next segue_update. A call that fails changes nothing.
 * Names ignore ASCII case, spaces, '_' and '-'. Text is UTF-8, times are seconds, and volumes are linear gains. */
#ifndef SEGUE_H
#define SEGUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define SEGUE_API __attribute__((visibility("default")))
#else
#define SEGUE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** Commands land, and the sequencer decides, once every this many frames. */
#define SEGUE_STEP_FRAMES 128
/** In place of a fade's length: whatever the config says, or else 20 ms. */
#define SEGUE_DEFAULT_FADE (-1.0)
/** The longest name of an emitter, with its terminator. */
#define SEGUE_EMITTER_NAME_SIZE 64
/** How many parameters one play can override. */
#define SEGUE_MAX_OVERRIDES 8
/** How many outputs segue_split_outputs can make, the first included. */
#define SEGUE_MAX_OUTPUTS 16

typedef struct segue segue;

/** One play of something. It is never zero, and a stale one is harmless. */
typedef uint64_t segue_handle;

/** A name looked up once. It is never zero, and survives reloads. */
typedef uint32_t segue_id;

typedef enum {
    SEGUE_OK,
    SEGUE_ERROR_ARGUMENT,     /**< a null pointer, a NaN, or a number out of range */
    SEGUE_ERROR_UNKNOWN_NAME, /**< the config defines nothing of that name that the call can use */
    SEGUE_ERROR_CONFIG,       /**< the designer's files have errors, which went to on_diagnostic */
    SEGUE_ERROR_FILE,         /**< a file could not be read or written */
    SEGUE_ERROR_DAMAGED,      /**< a save or a settings file is damaged */
    SEGUE_ERROR_MEMORY,
    SEGUE_ERROR_FULL,  /**< a capacity fixed at open is used up */
    SEGUE_ERROR_STATE, /**< the engine was not opened, or is not being driven, in the way that the call needs */
    SEGUE_ERROR_DEVICE,
} segue_result;

/** +x is right and +y is up. The listener looks along -z until told otherwise. */
typedef struct {
    float x, y, z;
} segue_vec3;

/* ---- What the game may replace ---- */

/** Called from the game's threads and Segue's workers, never from rendering. Blocks are aligned as malloc's are. */
typedef struct {
    void *user;
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block);
} segue_allocator;

typedef struct {
    uint64_t size;
    uint64_t stamp; /**< anything that changes when the contents do */
    bool is_folder;
} segue_file_info;

/** Read-only access to the designer's files, by paths with '/'. Called from the same threads as the allocator. */
typedef struct {
    void *user;
    bool (*stat)(void *user, const char *path, segue_file_info *info);
    void *(*open)(void *user, const char *path);
    /** Returns how many bytes were read, which is fewer than `size` only at the end, or -1. */
    int64_t (*read)(void *user, void *file, uint64_t offset, void *buffer, size_t size);
    void (*close)(void *user, void *file);
    /** Calls `found` with the name of each entry. May be null if no path holds a '*'. */
    bool (*list)(void *user, const char *folder, void (*found)(void *context, const char *name), void *context);
} segue_files;

/* ---- What the game is told ---- */

typedef enum { SEGUE_SEVERITY_ERROR, SEGUE_SEVERITY_WARNING, SEGUE_SEVERITY_NOTE } segue_severity;

/** Valid during the callback. A note adds a place to the diagnostic before it. */
typedef struct {
    segue_severity severity;
    const char *code; /**< stable, such as "volume-count" */
    const char *message;
    const char *file;
    uint32_t line, column, length; /**< from 1, in characters; line is 0 if it concerns the whole file */
    const char *source_line;       /**< without its line ending; null if there is none to show */
} segue_diagnostic;

typedef enum {
    SEGUE_NOTICE_BEAT,
    SEGUE_NOTICE_BAR,
    SEGUE_NOTICE_MARKER,   /**< `text` is the marker */
    SEGUE_NOTICE_ENDED,    /**< a play, with its `handle`; or a song or playlist that ran out, with none */
    SEGUE_NOTICE_CAPTION,  /**< `text` is the caption */
    SEGUE_NOTICE_RELOADED, /**< a new config is being heard */
    SEGUE_NOTICE_MUSIC,    /**< a song or vibe begins, or with "none" the music stops; `text` says what led to it */
    SEGUE_NOTICE_EVENT,    /**< the event has changed */
    /* The rest come only with segue_desc.trace, but for the drops that segue_stats.overflows counts. */
    SEGUE_NOTICE_START,  /**< a file begins */
    SEGUE_NOTICE_STOP,   /**< a file ends or is stopped */
    SEGUE_NOTICE_DROP,   /**< something did not play, or lost its voice; `text` says why */
    SEGUE_NOTICE_ROUTE,  /**< a route chose a row; `text` is what the row plays */
    SEGUE_NOTICE_PHRASE, /**< a vibe begins a phrase */
    SEGUE_NOTICE_RULE,   /**< a rule acts; `text` is "holds", "ends" or "played" */
    SEGUE_NOTICE_LOOP,   /**< a song begins another pass */
} segue_notice_kind;

/** Valid during the callback. Text that does not apply is null. */
typedef struct {
    segue_notice_kind kind;
    uint64_t frame; /**< in the output; what the sequencer schedules may be a little ahead of what is heard */
    const char *name;
    const char *text;
    const char *emitter;
    segue_handle handle;
    int32_t bar, beat; /**< from 1; the beat is counted within its bar */
    const char *file, *phrase, *layer, *bus;
    const char *cause; /**< what was played or asked for, where that is not `name`: a route, rule, field or playlist */
    float volume, pitch, pan;
    bool reverse;
    const char *config_file; /**< the line that decided it */
    uint32_t config_line;
    const char *inputs; /**< what a route's rows or a rule's When read, such as "biome = snow, speed = 2.5" */
} segue_notice;

/* ---- Commands as data ---- */

/** A name, as text or as an id. With both, the id counts. */
typedef struct {
    const char *text;
    segue_id id;
} segue_name;

/** A parameter's value: `choice` if it is not null (which may also be yes, no or a number), and else `number`.
 *  A `number` past the parameter's Range counts as the nearer end. Text, which somebody typed, is refused there. */
typedef struct {
    segue_name parameter;
    const char *choice;
    float number;
} segue_value;

typedef enum { SEGUE_SHAPE_POINT, SEGUE_SHAPE_SPHERE, SEGUE_SHAPE_BOX, SEGUE_SHAPE_CAPSULE } segue_shape_kind;

/** A sphere or box is centred on its emitter, and a box is square to the axes. A capsule stands on its emitter. */
typedef struct {
    segue_shape_kind kind;
    segue_vec3 size; /**< sphere: radius; box: its full sides; capsule: radius and height */
} segue_shape;

/** Each verb names the members of segue_command that it reads. Those in brackets are optional. */
typedef enum {
    SEGUE_MUSIC,       /**< name, or "none" */
    SEGUE_INTERRUPT,   /**< name */
    SEGUE_RETURN,      /**< nothing */
    SEGUE_PREPARE,     /**< name */
    SEGUE_EVENT,       /**< name */
    SEGUE_SET,         /**< one of values, [emitter] */
    SEGUE_PLAY,        /**< name, [emitter], [values] */
    SEGUE_SAY,         /**< name, text, [emitter], [values] */
    SEGUE_STOP,        /**< seconds, and a handle, or a name, an emitter or both; with none of them, everything */
    SEGUE_PAUSE,       /**< [name], seconds */
    SEGUE_RESUME,      /**< [name], seconds */
    SEGUE_FADER,       /**< name of a bus, text naming the fader, volume, seconds */
    SEGUE_USER_VOLUME, /**< name, volume */
    SEGUE_MUTE,        /**< name */
    SEGUE_UNMUTE,      /**< name */
    SEGUE_MOVE,        /**< emitter, position, [facing] */
    SEGUE_SHAPE,       /**< emitter, shape */
    SEGUE_ATTACH,      /**< emitter, [name of its parent] */
    SEGUE_LISTENER,    /**< position, [facing], [up] */
    SEGUE_LISTENER_ON, /**< [emitter] */
    SEGUE_POINTS,      /**< name of a field, points, [text naming the chunk] */
    SEGUE_LINE,        /**< the same, with the points joined up */
    SEGUE_JOIN,        /**< name of a field, emitter */
    SEGUE_LEAVE,       /**< name of a field, emitter */
    SEGUE_REMOVE,      /**< emitter, which may also name a chunk */
    SEGUE_RESTORE,     /**< data */
    SEGUE_WAIT,        /**< name, whose audio counts as unready for one step: how a recording repeats a slow disk */
} segue_verb;

/** Every call below is one of these. Zeros mean "not given", except that zero seconds is no fade at all. */
typedef struct {
    segue_verb verb;
    segue_name name;
    segue_name emitter;
    segue_handle handle;
    const char *text;
    const segue_value *values;
    size_t value_count;
    double seconds;
    float volume;
    segue_vec3 position, facing, up;
    segue_shape shape;
    const segue_vec3 *points;
    size_t point_count;
    const void *data;
    size_t data_size;
} segue_command;

typedef enum {
    SEGUE_TAP_OPEN,   /**< the engine has opened, or its rate has changed: seed, rate */
    SEGUE_TAP_CALL,   /**< the game made a call that was accepted: command, with every name as text; a play's handle */
    SEGUE_TAP_SEND,   /**< an update sent the calls since the last one, or news of a field */
    SEGUE_TAP_LAND,   /**< the oldest update that was on its way has landed: frame */
    SEGUE_TAP_WAIT,   /**< something waited for its audio through a step: command, frame */
    SEGUE_TAP_CLOSE,  /**< the engine is closing: frame */
    SEGUE_TAP_RELOAD, /**< a new config is being heard: frame */
} segue_tap_kind;

typedef struct {
    segue_tap_kind kind;
    const segue_command *command;
    segue_handle handle;
    uint64_t frame;
    uint64_t seed;
    uint32_t rate;
} segue_tap_event;

/** Sees everything that decides the output. It runs inside the engine's lock, and must not call the engine. */
typedef struct {
    void *user;
    void (*observe)(void *user, const segue_tap_event *event);
} segue_tap;

/* ---- Opening ---- */

/** Zeros are the defaults. Only `config` is needed. Text and tables are copied. */
typedef struct {
    const char *config;
    const char *audio_folder; /**< stands in for the config's Audio Folder */
    const char *settings;     /**< the player's INI file, which need not exist yet */
    const char *confine_to;   /**< configs may read nothing outside this folder */
    bool watch;               /**< reload when a file is saved */
    bool trace;               /**< also report starts, stops, drops and the like */
    bool offline;             /**< rendering waits for audio in place of keeping time; there are no workers */
    bool no_threads;          /**< decode and watch in segue_update */
    uint64_t seed;            /**< 0: different on each run */
    uint32_t rate;            /**< 48,000 */
    size_t cache_bytes;       /**< decoded audio: 32 MiB */
    uint32_t max_instances;   /**< things playing, heard or not: 16,384 */
    uint32_t max_emitters;    /**< 8,192 */
    const segue_allocator *allocator;
    const segue_files *files;
    segue_tap tap;

    void *user; /**< passed to the callbacks, which may call the engine, all but segue_update, segue_poll and
                   segue_close */
    void (*on_diagnostic)(void *user, const segue_diagnostic *diagnostic); /**< in open, reload and update */
    void (*on_notice)(void *user, const segue_notice *notice);             /**< in update */
    /** Offline only: runs inside segue_render before each step, and may update. What it sends lands on `frame`. */
    void (*before_step)(void *user, uint64_t frame);
} segue_desc;

/** Returns null if the config has errors or memory runs out; on_diagnostic is told why. [any thread] */
SEGUE_API segue *segue_open(const segue_desc *desc);

/** Detaches the output, and frees everything. No callback runs after it returns. Null is harmless. [owner] */
SEGUE_API void segue_close(segue *engine);

/** Call once a frame: sends the calls since the last one, queries fields, swaps in a reloaded config, and delivers
 *  notices. While nothing renders, it moves the engine on in silence, so that sounds still end. [any thread] */
SEGUE_API segue_result segue_update(segue *engine);

/** Reloads now. With `stand_in`, as if the config had been saved with that file's contents. If there are errors, the
 *  last good config plays on. [any thread] */
SEGUE_API segue_result segue_reload(segue *engine, const char *stand_in);

SEGUE_API const char *segue_version(void);
SEGUE_API const char *segue_result_text(segue_result result);

/** Copies out why the latest failed call failed, with the likely fix, and returns `buffer`. [any thread] */
SEGUE_API const char *segue_last_error(segue *engine, char *buffer, size_t size);

/* ---- Music: all [any thread] ---- */

/** Goes to the named song, vibe or playlist, or to "none". Asking for what already plays does nothing. */
SEGUE_API segue_result segue_music(segue *engine, const char *name);

/** Plays a song in place of the music, which carries on from the same place when the song ends or on segue_return. */
SEGUE_API segue_result segue_interrupt(segue *engine, const char *name);
SEGUE_API segue_result segue_return(segue *engine);

/** Starts decoding the opening of something, so that it will not wait for the disk. */
SEGUE_API segue_result segue_prepare(segue *engine, const char *name);

SEGUE_API segue_result segue_event(segue *engine, const char *name);

/* ---- Sounds and parameters: all [any thread]; `emitter` may be null ---- */

/** Plays a sound, a route, one phrase of a vibe, or a rule. `handle` may be null. */
SEGUE_API segue_result segue_play(segue *engine, const char *name, const char *emitter, segue_handle *handle);

/** Speaks `text` in the bites of a sound. */
SEGUE_API segue_result segue_say(segue *engine, const char *name, const char *emitter, const char *text);

/** Stops the plays of a name, those on an emitter, or those of a name on an emitter; with neither, everything. */
SEGUE_API segue_result segue_stop(segue *engine, const char *name, const char *emitter, double seconds);
SEGUE_API segue_result segue_stop_handle(segue *engine, segue_handle handle, double seconds);

/** A value past the parameter's Range counts as the nearer end. */
SEGUE_API segue_result segue_set(segue *engine, const char *parameter, const char *emitter, float value);
SEGUE_API segue_result segue_set_choice(segue *engine, const char *parameter, const char *emitter, const char *choice);

/* ---- The mix: all [any thread] ---- */

/** Fades a bus out and then freezes it. With a null bus, everything but ui. */
SEGUE_API segue_result segue_pause(segue *engine, const char *bus, double seconds);
SEGUE_API segue_result segue_resume(segue *engine, const char *bus, double seconds);

/** Moves one of any number of named faders on a bus. At a volume of 1 it is let go. */
SEGUE_API segue_result segue_fader(segue *engine, const char *bus, const char *fader, float volume, double seconds);

/** The player's own volume for a bus, from 0 to 1, and their mute for a bus, sound or route. */
SEGUE_API segue_result segue_user_volume(segue *engine, const char *bus, float volume);
SEGUE_API segue_result segue_mute(segue *engine, const char *name, bool muted);

/** Writes the player's choices to the settings file atomically, keeping the lines that Segue does not know. A file that
 *  was damaged when it was read is kept, with SEGUE_ERROR_DAMAGED, unless `overwrite_damaged`. */
SEGUE_API segue_result segue_write_settings(segue *engine, bool overwrite_damaged);

/* ---- The world: all [any thread]. Emitters come into being when first named. A zero direction keeps the old one. ----
 */

SEGUE_API segue_result segue_move(segue *engine, const char *emitter, segue_vec3 position, segue_vec3 facing);
SEGUE_API segue_result segue_set_shape(segue *engine, const char *emitter, segue_shape shape);

typedef struct {
    segue_id emitter;
    segue_vec3 position, facing;
} segue_placing;

/** The same as a segue_move for each, and several times quicker. A bad id or vector refuses them all; a new emitter
 * that finds no room fails alone. */
SEGUE_API segue_result segue_move_many(segue *engine, const segue_placing *moves, size_t count);

/** The emitter follows `parent`, and takes its parameters; later moves are offsets from it. Null lets go. */
SEGUE_API segue_result segue_attach(segue *engine, const char *emitter, const char *parent);

SEGUE_API segue_result segue_listener(segue *engine, segue_vec3 position, segue_vec3 facing, segue_vec3 up);

/** The listener follows an emitter, which makes that emitter `own`, until this is called with null. */
SEGUE_API segue_result segue_listener_on(segue *engine, const char *emitter);

/** Add loose points, or a line through them, to a field. With a `chunk`, segue_remove takes them out again. */
SEGUE_API segue_result segue_add_points(segue *engine, const char *field, const segue_vec3 *points, size_t count,
                                        const char *chunk);
SEGUE_API segue_result segue_add_line(segue *engine, const char *field, const segue_vec3 *points, size_t count,
                                      const char *chunk);

SEGUE_API segue_result segue_join(segue *engine, const char *field, const char *emitter);
SEGUE_API segue_result segue_leave(segue *engine, const char *field, const char *emitter);

/** Takes out an emitter or a chunk. The emitter's loops stop, and its other sounds finish where they are. */
SEGUE_API segue_result segue_remove(segue *engine, const char *name);

/* ---- The general form: all [any thread] ---- */

/** Returns 0 if memory runs out. The name need not exist yet. */
SEGUE_API segue_id segue_lookup(segue *engine, const char *name);

/** `handle` may be null. */
SEGUE_API segue_result segue_send(segue *engine, const segue_command *command, segue_handle *handle);

/** Says whether the config would accept the command, and sends nothing. */
SEGUE_API segue_result segue_check_command(segue *engine, const segue_command *command);

/* ---- Saves: all [any thread] ---- */

/** Captures the music, parameters, faders and shuffles. It may wait for one audio block. Free `*data` with segue_free.
 */
SEGUE_API segue_result segue_save(segue *engine, void **data, size_t *size);
SEGUE_API segue_result segue_restore(segue *engine, const void *data, size_t size);
SEGUE_API void segue_free(segue *engine, void *data);

/* ---- Queries: all [any thread]. They show what has landed. Text stays valid until the next update or reload. ---- */

typedef struct {
    const char *name;     /**< the song or vibe, or null */
    const char *title;    /**< its Track Name, or else its name */
    const char *playlist; /**< or null */
    const char *waiting;  /**< what a transition is waiting to go to, or null */
    const char *event;
    double seconds;    /**< in the song's files, as heard now; below zero in an intro */
    double length;     /**< to its loop's end */
    int32_t bar, beat; /**< from 1, or 0 without a tempo */
    float beat_phase;  /**< 0 to 1 */
    uint32_t stem_count;
} segue_music_status;

typedef struct {
    float rms, peak; /**< over the last 100 ms, after the bus's own volumes */
    float user_volume;
    bool muted, paused;
    float echo_seconds; /**< from one repeat of its echo to the next; 0 with no echo */
} segue_bus_status;

typedef struct {
    float value;
    const char *choice; /**< null unless it has choices */
    float least, most;
    const char *const *choices;
    uint32_t choice_count;
    bool is_flag;
} segue_parameter_status;

typedef struct {
    uint64_t frame;       /**< rendered so far */
    uint64_t heard_frame; /**< allowing for the device's buffer */
    uint64_t seed;
    uint32_t rate;
    uint32_t voices, virtual_voices, instances;
    uint64_t dropped_plays, underruns, limited_steps, lost_notices;
    uint64_t overflows; /**< faders, emitters' parameters and interruptions that found no room */
    uint64_t decoded_frames;
    size_t cache_bytes;
    const char *kernels; /**< the instruction set in use */
} segue_stats;

typedef enum {
    SEGUE_KIND_SOUND,
    SEGUE_KIND_ROUTE,
    SEGUE_KIND_SONG,
    SEGUE_KIND_VIBE,
    SEGUE_KIND_PLAYLIST,
    SEGUE_KIND_RULE,
    SEGUE_KIND_EVENT,
    SEGUE_KIND_PARAMETER,
    SEGUE_KIND_BUS,
    SEGUE_KIND_TOP_BUS, /**< a bus whose parent is master */
    SEGUE_KIND_FIELD,
    SEGUE_KIND_MIX,
} segue_kind;

SEGUE_API segue_result segue_get_music(segue *engine, segue_music_status *status);

/** A stem of the current song: its channel's name, and its volume from the event and its own keys. */
SEGUE_API segue_result segue_get_stem(segue *engine, uint32_t index, const char **name, float *volume);

SEGUE_API segue_result segue_get_bus(segue *engine, const char *bus, segue_bus_status *status);

/** A parameter's global value, or a read-out such as "river.distance" or "listener.speed". */
SEGUE_API segue_result segue_get_parameter(segue *engine, const char *name, segue_parameter_status *status);

/** How far a mix is in, from 0 to 1. */
SEGUE_API segue_result segue_get_mix(segue *engine, const char *mix, float *amount);

/** How many plays of a sound, route, song or vibe are alive, heard or not, leaving out those that were stopped. */
SEGUE_API segue_result segue_count_playing(segue *engine, const char *name, uint32_t *count);

/** True from the call that gave the handle until its ended notice. */
SEGUE_API bool segue_is_playing(segue *engine, segue_handle handle);

SEGUE_API segue_result segue_get_stats(segue *engine, segue_stats *stats);

/** The name of the config's `index`th definition of a kind, or null past the last. */
SEGUE_API const char *segue_name_at(segue *engine, segue_kind kind, uint32_t index);

/** The name of a song's `index`th stem, playing or not; or null past the last, and for what is not a song. */
SEGUE_API const char *segue_stem_name_at(segue *engine, const char *song, uint32_t index);

/* ---- For games that own their audio output ---- */

/** Writes interleaved stereo. Unless offline, it never locks, allocates or touches a file. [audio thread] */
SEGUE_API segue_result segue_render(segue *engine, float *out, size_t frames);

/** The same, into one buffer for each output of segue_split_outputs. They add up to the master. [audio thread] */
SEGUE_API segue_result segue_render_outputs(segue *engine, float *const *outputs, size_t frames);

/** Gives each of these top-level buses an output of its own, from 1 up. Output 0 carries the rest. [owner] */
SEGUE_API segue_result segue_split_outputs(segue *engine, const char *const *buses, size_t count);

/** Whatever carries the samples to a device. */
typedef struct {
    uint32_t rate;
    uint32_t latency_frames; /**< from the start of a render to the ear */
    void *user;
    void (*update)(void *user); /**< optional: runs in each segue_update, outside the lock */
    void (*detach)(void *user); /**< optional: stops rendering; runs on close, and when the output is replaced */
} segue_output;

/** Binds an output, or with null lets go of it. What is playing carries on at the new rate. Binding the same `user`
 *  again does not detach it. [any thread, while nothing renders] */
SEGUE_API segue_result segue_set_output(segue *engine, const segue_output *output);

/** The bound output, or zeros. [any thread] */
SEGUE_API segue_output segue_get_output(segue *engine);

/* ---- For tools ---- */

/** Like segue_update, but what it sends lands no earlier than `frame`. [any thread] */
SEGUE_API segue_result segue_update_at(segue *engine, uint64_t frame);

/** Delivers notices, and does nothing else of an update. [any thread] */
SEGUE_API segue_result segue_poll(segue *engine);

/** Offline, or before the first render: lands what has been sent, so that queries show it, and what was prepared starts
 *  decoding, before the next step is rendered. [owner] */
SEGUE_API segue_result segue_settle(segue *engine);

/** One factor of a voice's volume, and the line that sets it, if a line does. */
typedef struct {
    const char *what; /**< such as "sound", "row", "event", "distance", "bus", "mix", "fader" or "player" */
    const char *name;
    float volume;
    const char *config_file;
    uint32_t config_line;
} segue_gain;

typedef struct {
    const char *name, *cause, *file, *emitter, *bus, *phrase, *layer; /**< as in segue_notice */
    double seconds;                                                   /**< in the file */
    double period;                                                    /**< seconds of one pass of its loop, or 0 */
    float volume;                                                     /**< at the output: the product of `gains` */
    float pitch, pan, width, low_pass, high_pass;
    bool heard, spatial, reverse, stopping;
    bool starved, paused;    /**< unheard for want of one of the Voices; frozen with its bus */
    const segue_gain *gains; /**< from the file to the output */
    uint32_t gain_count;
} segue_voice;

/** Offline only: visits every file that is playing, heard or not. `visit` must not call the engine. [owner] */
SEGUE_API segue_result segue_each_voice(segue *engine, void (*visit)(void *user, const segue_voice *voice), void *user);

/** Offline only: segue_count_playing for one emitter. With a null emitter it counts everywhere. The name may also
 *  be a rule's or a field's, and an unknown one counts 0. [owner] */
SEGUE_API segue_result segue_count_playing_on(segue *engine, const char *name, const char *emitter, uint32_t *count);

typedef enum {
    SEGUE_HOLD_WAITING, /**< it has been asked for, and has yet to sound */
    SEGUE_HOLD_LAYER,   /**< a layer that is left out of a sound that plays */
    SEGUE_HOLD_IDLE,    /**< a rule, loadout, mix or field that is not acting */
} segue_hold_kind;

/** Something that is not sounding, and why. */
typedef struct {
    segue_hold_kind kind;
    segue_notice about; /**< its names, line and inputs, with `text` saying why */
    double seconds;     /**< until it goes ahead, or 0 if that is not known */
} segue_hold;

/** Offline only: visits all that is being held back. `visit` must not call the engine. [owner] */
SEGUE_API segue_result segue_each_hold(segue *engine, void (*visit)(void *user, const segue_hold *hold), void *user);

/** Writes a game's calls as a scene, which `segue render` replays to the same samples. Put segue_recorder_tap in the
 *  segue_desc, and close the recorder after the engine. The allocator may be null. [owner] */
typedef struct segue_recorder segue_recorder;
SEGUE_API segue_recorder *segue_recorder_open(const char *path, const segue_allocator *allocator);
SEGUE_API segue_tap segue_recorder_tap(segue_recorder *recorder);
SEGUE_API segue_result segue_recorder_close(segue_recorder *recorder);

#ifdef __cplusplus
}
#endif

#endif

/* What the game's side tells the sequencer. Indices refer to the bank that was sent last. */
#pragma once

#include "base/draw.h"
#include "base/name.h"
#include "base/readings.h"
#include "base/ticks.h"

#define NO_INDEX     UINT32_MAX
#define DEFAULT_FADE ((Ticks)-1)

/* How much of a fader's name is kept, to explain a voice by. */
/* +24 dB, as in a config. */
#define LOUDEST_FADER    15.85F
#define FADER_LABEL_SIZE 28

typedef enum {
    MESSAGE_BATCH, /* opens each update's messages */
    MESSAGE_STAGE,
    MESSAGE_SAVE,
    MESSAGE_RESTORE,
    MESSAGE_BORN,
    MESSAGE_MOVED,
    MESSAGE_REMOVED,
    MESSAGE_LISTENER,
    MESSAGE_FIELD,
    MESSAGE_MUSIC,
    MESSAGE_INTERRUPT,
    MESSAGE_RETURN,
    MESSAGE_PREPARE,
    MESSAGE_EVENT,
    MESSAGE_SET,
    MESSAGE_PLAY,
    MESSAGE_STOP,
    MESSAGE_STOP_HANDLE,
    MESSAGE_PAUSE,
    MESSAGE_RESUME,
    MESSAGE_FADER,
    MESSAGE_USER_VOLUME,
    MESSAGE_MUTE_BUS,
    MESSAGE_MUTE_PLAYABLE,
} MessageKind;

typedef struct {
    uint32_t parameter;
    float value;
} Override;

typedef struct {
    segue_handle handle; /* its low half is a slot below the handle capacity */
    Draw script;         /* for speech: the line's own draw */
    uint32_t letters;
    bool spoken;
    uint8_t override_count;
    Override overrides[SEGUE_MAX_OVERRIDES];
} PlayRequest;

/* One fact in a save. */
typedef struct {
    uint64_t kind;
    NameId name;
    int64_t numbers[4];
} SaveRecord;

typedef struct {
    uint32_t count, capacity;
    _Atomic bool written;
    SaveRecord records[];
} SaveBuffer;

/* Only the part of the union that its kind uses is sent. */
typedef struct {
    MessageKind kind;
    uint32_t index; /* of the playable, parameter, bus, field or event; NO_INDEX for none or all */
    EmitterSlot emitter;
    union {
        uint64_t not_before_frame;
        struct Stage *stage;
        SaveBuffer *save;
        struct {
            NameId id;
            char name[SEGUE_EMITTER_NAME_SIZE];
        } born;
        Pose pose;
        Listener listener;
        FieldReading reading;
        PlayRequest play;
        struct {
            Ticks fade;
            uint64_t id; /* a fader's name, or a handle */
            float value;
            char label[FADER_LABEL_SIZE];
        } change;
    };
} Message;

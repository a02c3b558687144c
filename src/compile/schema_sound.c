/* The keys of sounds, routes, rules and fields. */
#include "compile/drafts.h"
#include "compile/schema.h"

static const KeySpec sound_keys[] = {
    KEY(SoundDraft, "Files", TYPE_FILES, sound.files,
        "Each play takes one of these. A `*` passes over the files of Start and End."),
    KEY(SoundDraft, "Order", TYPE_ORDER, sound.order, "How the file is chosen.", .fallback = "shuffle"),
    KEY(SoundDraft, "Pick", TYPE_INPUT, sound.pick.input, "Chooses the file by this instead, from first to last.",
        .needs = "Files"),
    KEY(SoundDraft, "Pick Range", TYPE_RANGE, pick_range,
        "What Pick spreads the files over. Else the parameter's range.", .needs = "Pick"),
    KEY(SoundDraft, "File Channel", TYPE_SIDE, sound.side, "Plays one side of a stereo file.", .fallback = "both"),
    KEY(SoundDraft, "Start", TYPE_FILES, sound.start, "Plays first."),
    KEY(SoundDraft, "End", TYPE_FILES, sound.end, "Plays when it is stopped."),
    KEY(SoundDraft, "Loop", TYPE_FLAG, sound.loop, "Repeats until it is stopped.", .fallback = "no"),
    KEY(SoundDraft, "Loop Start", TYPE_FILE_POSITION, sound.loop_start, "Else the file's loop tag, or its start."),
    KEY(SoundDraft, "Loop End", TYPE_FILE_POSITION, sound.loop_end, "Else the file's loop tag, or its end."),
    KEY(SoundDraft, "Overlap", TYPE_FILE_POSITION, sound.overlap,
        "Starts the next pass this early, and crossfades. At most half the loop."),
    KEY(SoundDraft, "Fade In", TYPE_TIME, sound.fade_in, "How long it takes to reach its level."),
    KEY(SoundDraft, "Fade Out", TYPE_TIME, sound.fade_out, "How long it takes to stop. Else 20ms."),
    KEY(SoundDraft, "Length", TYPE_TIME, sound.length, "It stops by itself after this long."),
    KEY(SoundDraft, "At", TYPE_AT, sound.at, "Waits for this point in the music, as a stinger does."),
    KEY(SoundDraft, "Bus", TYPE_BUS, sound.bus, "Where it plays.", .fallback = "sfx"),
    KEY(SoundDraft, "Space", TYPE_SPACE, sound.space, "Else 3D on an emitter, and 2D without one."),
    KEY(SoundDraft, "Near", TYPE_DISTANCE, sound.near, "It is at full level this close. Else 1."),
    KEY(SoundDraft, "Far", TYPE_DISTANCE, sound.far, "It is silent this far away. Else never."),
    KEY(SoundDraft, "Follow", TYPE_CONDITION, sound.follow,
        "It keeps to its emitter only while this holds. Else always."),
    KEY(SoundDraft, "Scatter", TYPE_DISTANCE, sound.scatter,
        "Places each play this far off, in a random level direction."),
    KEY(SoundDraft, "Arc", TYPE_ARC, sound.arc, "Narrows that direction, around the listener's gaze.",
        .needs = "Scatter"),
    KEY(SoundDraft, "Height", TYPE_HEIGHT, sound.height, "Raises each play."),
    KEY(SoundDraft, "On", TYPE_FIELD, sound.on, "Plays from a random member."),
    KEY(SoundDraft, "Cooldown", TYPE_TIME, sound.cooldown, "Drops further plays on the same emitter for this long."),
    KEY(SoundDraft, "Priority", TYPE_PRIORITY, sound.priority, "When voices run out, the higher keeps its own.",
        .fallback = "0"),
    KEY(SoundDraft, "Caption", TYPE_TEXT, sound.caption, "Handed to the game as it plays."),
    KEY(SoundDraft, "Every", TYPE_PERIOD, sound.every, "Repeats it this often, from start to start."),
    KEY(SoundDraft, "Times", TYPE_TIMES, sound.times, "How many times. Else until it is stopped.", .needs = "Every"),
    KEY(SoundDraft, "Copies", TYPE_COPIES, sound.copies, "Starts this many, each an emitter of its own."),
    KEY(SoundDraft, "Per Letter", TYPE_PER_LETTER, sound.per_letter,
        "How many plays `say` makes for each letter. Else 1."),
    KEY(SoundDraft, "Layers", TYPE_OTHER, layers, "Sounds that play together as this one.", .takes = "a block",
        .block = &layer_block),
    KEY(SoundDraft, "Blend", TYPE_INPUT, sound.blend.input, "Crossfades from the first layer to the last.",
        .needs = "Layers"),
    KEY(SoundDraft, "Blend Around", TYPE_INPUT, blend_around, "The same, and on round to the first again.",
        .needs = "Layers"),
    KEY(SoundDraft, "Blend Range", TYPE_RANGE, blend_range,
        "What the blend spreads the layers over. Else the parameter's range."),
    KEY(SoundDraft, "Tune", TYPE_TUNE, sound.tune, "Moves it to a note of the harmony.", .fallback = "no"),
    KEY(SoundDraft, "Root", TYPE_NOTE, sound.root, "The pitch of its files, such as `C4`."),
    KEY(SoundDraft, "Glide", TYPE_TIME, sound.glide, "How long it takes to slide to a new note."),
    {0},
};

#define SOUND_TREATMENT offsetof(SoundDraft, sound.treatment)
#define SOUND_GROUPS                                                                                                   \
    {sound_keys, 0}, {limit_keys, offsetof(SoundDraft, sound.limit)}, {volume_keys, SOUND_TREATMENT},                  \
        {pitch_keys, SOUND_TREATMENT}, {colour_keys, SOUND_TREATMENT}, {chance_keys, SOUND_TREATMENT},                 \
        {onset_keys, SOUND_TREATMENT},

const BlockSpec sound_block = {
    .noun = "a sound",
    .help = "Something that the game plays by name: files, layers or both.",
    .size = sizeof(SoundDraft),
    .groups = {SOUND_GROUPS},
    .likeable = true,
};

static const KeySpec layer_keys[] = {
    KEY(SoundDraft, "When", TYPE_CONDITION, sound.when, "It only plays while this holds."),
    {0},
};

const BlockSpec layer_block = {
    .noun = "a layer",
    .help = "A sound within a sound. It takes whichever of Bus, Loop, Near, Far, Space, Priority, Overlap, Fade In, "
            "Fade Out, Tune, Root and Glide it does not set from the sound that holds it. With no Files or Layers, it "
            "plays the file that sound picked.",
    .size = sizeof(SoundDraft),
    .groups = {{layer_keys, 0}, SOUND_GROUPS},
    .likeable = true,
};

static const KeySpec route_keys[] = {
    KEY(RouteDraft, "Fade Time", TYPE_TIME, route.fade_time, "How long a loop takes to cross to another row.",
        .fallback = "0.1s"),
    KEY(RouteDraft, "Either Order", TYPE_OTHER, either_order, "Lets each row match with these two swapped as well.",
        .takes = "two parameters"),
    {0},
};

#define ROUTE_TREATMENT offsetof(RouteDraft, route.treatment)

const BlockSpec route_block = {
    .noun = "a route",
    .help = "A table that decides what a name plays. The first row that matches wins.",
    .size = sizeof(RouteDraft),
    .groups = {{route_keys, 0},
               {volume_keys, ROUTE_TREATMENT},
               {pitch_keys, ROUTE_TREATMENT},
               {colour_keys, ROUTE_TREATMENT},
               {chance_keys, ROUTE_TREATMENT},
               {onset_keys, ROUTE_TREATMENT}},
    .others = "a row, in a table or as a block with any name",
    .likeable = true,
    .has_rows = true,
};

static const KeySpec row_keys[] = {
    KEY(RouteRow, "Sound", TYPE_ROUTED, plays, "What plays.", .required = true),
    KEY(RouteRow, "When", TYPE_CONDITION, when, "A test besides the columns."),
    KEY(RouteRow, "Space", TYPE_SPACE, space, "Replaces the sound's."),
    KEY(RouteRow, "Bus", TYPE_BUS, bus, "Replaces the sound's."),
    {0},
};

#define ROW_TREATMENT offsetof(RouteRow, treatment)

const BlockSpec row_block = {
    .noun = "a route's row",
    .help = "Tests, and what plays if they all hold.",
    .size = sizeof(RouteRow),
    .groups = {{row_keys, 0},
               {volume_keys, ROW_TREATMENT},
               {pitch_keys, ROW_TREATMENT},
               {colour_keys, ROW_TREATMENT},
               {chance_keys, ROW_TREATMENT},
               {onset_keys, ROW_TREATMENT}},
    .others = "a test, named after a parameter, a built-in or a field's read-out",
};

static const KeySpec rule_keys[] = {
    KEY(RuleDraft, "When", TYPE_CONDITION, rule.when, "It acts when this comes to hold. Else when the game plays it."),
    KEY(RuleDraft, "After", TYPE_TIME, rule.after, "How long the condition must hold before it counts.",
        .needs = "When"),
    KEY(RuleDraft, "Linger", TYPE_TIME, rule.linger, "How long it still counts after it ends.", .needs = "When"),
    KEY(RuleDraft, "Music", TYPE_MUSIC, rule.music, "Asks for this music."),
    KEY(RuleDraft, "Interrupt", TYPE_SONG, rule.interrupt, "Stands in for the music while the rule holds."),
    KEY(RuleDraft, "Event", TYPE_OTHER, event, "Sets this event.", .takes = "an event"),
    KEY(RuleDraft, "Harmony", TYPE_HARMONY, rule.harmony, "Sets the pitches that fit."),
    KEY(RuleDraft, "Sound", TYPE_SOUNDS, rule.sounds,
        "These play for as long as the rule holds. Rules that name the same loop share it."),
    KEY(RuleDraft, "Stop", TYPE_STOPPED, stop, "Stops these.", .is_list = true),
    KEY(RuleDraft, "Fade Time", TYPE_TIME, rule.fade_time, "How long its changes take."),
    {0},
};

const BlockSpec rule_block = {
    .noun = "a rule",
    .help = "Audio that follows the game's state. Of the rules that hold and name a Music or an Event, the last wins.",
    .size = sizeof(RuleDraft),
    .groups = {{rule_keys, 0}},
    .likeable = true,
    .global = true,
};

static const KeySpec field_keys[] = {
    KEY(Field, "Sound", TYPE_SOUND, sound,
        "Plays while a member is in range. Without it, members are only counted and located."),
    KEY(Field, "Mode", TYPE_MODE, mode,
        "Sounds from the members' centre, across their spread, or all round by their number.", .fallback = "location"),
    KEY(Field, "Far", TYPE_RADIUS, far, "Members count up to this far away.", .required = true),
    KEY(Field, "Near", TYPE_RADIUS, near, "It is at full level this close. Else a fifth of Far."),
    KEY(Field, "Full At", TYPE_FULL_AT, full_at, "How many members in range make a density of 1.", .fallback = "20"),
    KEY(Field, "Glide", TYPE_SECONDS, glide, "How long its level, pan and width take to follow a change.",
        .fallback = "0.3s"),
    {0},
};

const BlockSpec field_block = {
    .noun = "a field",
    .help = "One voice for any number of points, shapes or emitters that the game supplies.",
    .size = sizeof(Field),
    .groups = {{field_keys, 0}},
    .likeable = true,
    .global = true,
};

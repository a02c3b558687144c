/* The keys of songs, transitions, playlists, vibes and loadouts. */
#include "compile/drafts.h"
#include "compile/schema.h"

static const KeySpec bgm_keys[] = {
    KEY(BgmDraft, "Default Fade Time", TYPE_TIME, fade_time, "The Fade Time of songs and vibes that set none.",
        .fallback = "1s"),
    {0},
};

const BlockSpec bgm_block = {
    .noun = "the BGM section",
    .help = "Keys that stand beside the songs.",
    .size = sizeof(BgmDraft),
    .groups = {{bgm_keys, 0}},
};

static const KeySpec piece_keys[] = {
    KEY(Piece, "Track Name", TYPE_TEXT, title, "A title that the game can show."),
    KEY(Piece, "Bus", TYPE_BUS, bus, "Where it plays.", .fallback = "music"),
    KEY(Piece, "Fade Time", TYPE_TIME, fade_time,
        "How long a crossfade to it, or a change of event, takes. Else Default Fade Time."),
    KEY(Piece, "Fade In", TYPE_TIME, fade_in, "Replaces Fade Time on its way in."),
    KEY(Piece, "Fade Out", TYPE_TIME, fade_out, "Replaces Fade Time on its way out."),
    {0},
};

static const KeySpec song_keys[] = {
    KEY(SongDraft, "Channel", TYPE_OTHER, channels,
        "Its stems: `channel[0] = file`, `channel[drums] { ... }` or `channel = a, b`.", .takes = "files or blocks",
        .block = &stem_block, .required = true),
    KEY(SongDraft, "Default Volume", TYPE_OTHER, default_event, "The normal event. Without it, each stem is at 100%.",
        .takes = "volumes or a block", .block = &event_block),
    KEY(SongDraft, "Events", TYPE_OTHER, events, "The other events, each `Name = volumes` or a block.",
        .takes = "a block", .block = &event_block),
    KEY(SongDraft, "Loop", TYPE_FLAG, song.loop, "Whether it repeats.", .fallback = "yes"),
    KEY(SongDraft, "Loop Start", TYPE_POSITION, loop_start,
        "Where each later pass starts. Else the file's loop tag, or its start."),
    KEY(SongDraft, "Loop End", TYPE_POSITION, loop_end, "Where each pass ends. Else the file's loop tag, or its end."),
    KEY(SongDraft, "Overlap", TYPE_POSITION, overlap,
        "Starts the next pass this early, and crossfades. At most half the loop."),
    KEY(SongDraft, "Tail", TYPE_FLAG, song.tail, "Lets what follows Loop End ring over the next pass.",
        .fallback = "no"),
    KEY(SongDraft, "Intro", TYPE_FILES, song.intro,
        "Plays first, on entering at the start: one file, or one for each stem."),
    KEY(SongDraft, "Next", TYPE_OTHER, next, "What follows one pass: `a or b`, or a block of weights or rows.",
        .takes = "music, or a block", .block = &next_block),
    KEY(SongDraft, "Resume", TYPE_RESUME, song.resume,
        "Comes back where it fell silent, or (`running`) where it would be by now.", .fallback = "no"),
    KEY(SongDraft, "Tempo", TYPE_OTHER, tempo,
        "The meter's beats in a minute. `Tempo { 0 = 96; 8 bars = 120 }` changes it.", .takes = "a number, or a block"),
    KEY(SongDraft, "Meter", TYPE_OTHER, meter, "Such as `3/4`; else 4/4. It may change as Tempo does.",
        .takes = "a meter, or a block", .needs = "Tempo"),
    KEY(SongDraft, "First Beat", TYPE_FILE_POSITION, first_beat, "Where in the files beats and bars count from."),
    KEY(SongDraft, "Markers", TYPE_OTHER, markers, "Named positions: `Markers { chorus = 16 bars }`.",
        .takes = "a block"),
    KEY(SongDraft, "Harmony", TYPE_OTHER, harmony, "The pitches that fit. It may change as Tempo does.",
        .takes = "a harmony, or a block"),
    {0},
};

#define SONG_TREATMENT offsetof(SongDraft, song.piece.treatment)

const BlockSpec song_block = {
    .noun = "a song",
    .help = "Stems that share one playhead, and the volumes that each of the game's events gives them.",
    .size = sizeof(SongDraft),
    .groups = {{song_keys, 0},
               {piece_keys, 0},
               {volume_keys, SONG_TREATMENT},
               {pitch_keys, SONG_TREATMENT},
               {colour_keys, SONG_TREATMENT}},
    .likeable = true,
};

static const KeySpec stem_keys[] = {
    KEY(StemDraft, "File", TYPE_FILES, files, "Its one file.", .required = true),
    {0},
};

#define STEM_TREATMENT offsetof(StemDraft, stem.treatment)

const BlockSpec stem_block = {
    .noun = "a channel",
    .help = "One stem of a song. Its Volume multiplies the event's.",
    .size = sizeof(StemDraft),
    .groups = {{stem_keys, 0},
               {volume_keys, STEM_TREATMENT},
               {colour_keys, STEM_TREATMENT},
               {chance_keys, STEM_TREATMENT}},
    .shorthand = "File",
    .likeable = true,
};

static const KeySpec event_keys[] = {
    KEY(EventDraft, "Volume", TYPE_OTHER, volumes,
        "One for each channel, or `Volume[drums] = 50%`. The rest keep the default's.", .takes = "volumes"),
    KEY(EventDraft, "Fade Time", TYPE_TIME, event.fade_time, "How long it takes to reach them. Else the song's."),
    KEY(EventDraft, "At", TYPE_AT, event.at, "When the change begins."),
    {0},
};

#define EVENT_TREATMENT offsetof(EventDraft, event.treatment)

const BlockSpec event_block = {
    .noun = "an event",
    .help = "How a song sounds while the game's event has this name.",
    .size = sizeof(EventDraft),
    .groups = {{event_keys, 0}, {pitch_keys, EVENT_TREATMENT}, {colour_keys, EVENT_TREATMENT}},
    .others = "a channel's name, which sets that channel's volume",
    .shorthand = "Volume",
    .likeable = true,
};

static const KeySpec next_keys[] = {
    KEY(NextDraft, "Song", TYPE_OTHER, song, "What follows. Else the block's own name.",
        .takes = "a song, vibe, playlist or none"),
    KEY(NextDraft, "Weight", TYPE_WEIGHT, option.weight, "Its odds against the others.", .fallback = "1"),
    KEY(NextDraft, "When", TYPE_CONDITION, option.when, "It is only chosen while this holds."),
    {0},
};

const BlockSpec next_block = {
    .noun = "an option",
    .help = "One of those that Next, or a playlist's Items, draws among.",
    .size = sizeof(NextDraft),
    .groups = {{next_keys, 0}},
    .shorthand = "Weight",
};

static const KeySpec transition_keys[] = {
    KEY(TransitionDraft, "From", TYPE_MUSIC_LIST, transition.from, "What is playing. Else any music, but not silence."),
    KEY(TransitionDraft, "To", TYPE_MUSIC_LIST, transition.to, "What is asked for. Else anything."),
    KEY(TransitionDraft, "When", TYPE_CONDITION, transition.when, "It only matches while this holds."),
    KEY(TransitionDraft, "At", TYPE_AT, transition.at, "Where the old music gives way."),
    KEY(TransitionDraft, "Fade Out", TYPE_TIME, transition.fade_out, "Replaces the old music's fade."),
    KEY(TransitionDraft, "Fade In", TYPE_TIME, transition.fade_in, "Replaces the new music's fade."),
    KEY(TransitionDraft, "Bridge", TYPE_BRIDGE, transition.bridge, "Plays between the two."),
    KEY(TransitionDraft, "Enter", TYPE_OTHER, enter, "Where the new song starts. Else as its Resume says.",
        .takes = "start, same time, resume, random or a marker"),
    {0},
};

const BlockSpec transition_block = {
    .noun = "a transition",
    .help = "How one piece of music gives way to another. The first that matches is used. It needs no name.",
    .size = sizeof(TransitionDraft),
    .groups = {{transition_keys, 0}},
    .likeable = true,
};

static const KeySpec playlist_keys[] = {
    KEY(PlaylistDraft, "Items", TYPE_OTHER, items,
        "Each song plays once, and each vibe for its Length. From a block like Next's, each turn draws one that holds, "
        "and avoids the last.",
        .takes = "songs and vibes, or a block", .block = &next_block, .required = true, .is_list = true),
    KEY(Playlist, "Order", TYPE_ORDER, order, "How the next item is chosen.", .fallback = "sequence"),
    KEY(Playlist, "Gap", TYPE_TIME, gap, "Silence between items."),
    KEY(Playlist, "Loop", TYPE_FLAG, loop, "Whether it goes round again.", .fallback = "yes"),
    {0},
};

const BlockSpec playlist_block = {
    .noun = "a playlist",
    .help = "Songs and vibes, one after another.",
    .size = sizeof(PlaylistDraft),
    .groups = {{playlist_keys, 0}},
    .likeable = true,
};

static const KeySpec phrasing_keys[] = {
    KEY(Phrasing, "Gap", TYPE_TIME, gap, "From the end of one phrase to the start of the next. Else none."),
    KEY(Phrasing, "Layers", TYPE_LAYER_COUNT, layers, "How many of a phrase's layers play. Else all."),
    KEY(Phrasing, "Each Phrase", TYPE_BLOCK, each_phrase, "A treatment drawn once for each phrase.",
        .block = &treatment_block),
    KEY(Phrasing, "Each Layer", TYPE_BLOCK, each_layer, "A treatment drawn once for each layer.",
        .block = &treatment_block),
    {0},
};

static const KeySpec vibe_keys[] = {
    KEY(VibeDraft, "Phrases", TYPE_OTHER, phrases,
        "Each file is a phrase; `<phrase>` and `<layer>` in a path group files into layers.", .takes = "files",
        .is_list = true),
    KEY(VibeDraft, "Phrase", TYPE_OTHER, phrase, "`phrase[name] = a, b, c` lists one phrase's layers.",
        .takes = "files"),
    KEY(VibeDraft, "Empty Phrases", TYPE_OTHER, empty_phrases,
        "Phrases for when the field has nobody in range. The patterns in Phrases pass over them.", .takes = "files",
        .needs = "From", .is_list = true),
    KEY(VibeDraft, "Order", TYPE_ORDER, vibe.order, "How the next phrase is chosen.", .fallback = "shuffle"),
    KEY(VibeDraft, "Harmony", TYPE_HARMONY, harmony, "The pitches that fit."),
    KEY(VibeDraft, "From", TYPE_FIELD, vibe.from, "Each layer sounds from one of its nearest members."),
    KEY(VibeDraft, "Near", TYPE_DISTANCE, vibe.near,
        "A layer is at full level this close. Else a fifth of the field's Far.", .needs = "From"),
    KEY(VibeDraft, "Far", TYPE_DISTANCE, vibe.far, "A layer is silent this far away. Else never.", .needs = "From"),
    KEY(VibeDraft, "Same Within", TYPE_RADIUS, vibe.same_within,
        "Keeps to a few phrases until the listener has moved this far."),
    KEY(VibeDraft, "Same Count", TYPE_LIMIT, vibe.same_count, "How many those few are.", .fallback = "4",
        .needs = "Same Within"),
    KEY(VibeDraft, "Wait While", TYPE_CONDITION, vibe.wait_while, "No phrase starts while this holds."),
    KEY(VibeDraft, "Length", TYPE_PERIOD, vibe.length, "How long it runs in a playlist.", .fallback = "2min"),
    {0},
};

#define VIBE_TREATMENT offsetof(VibeDraft, vibe.piece.treatment)

const BlockSpec vibe_block = {
    .noun = "a vibe",
    .help = "Music strung together from phrases, each varied as it plays.",
    .size = sizeof(VibeDraft),
    .groups = {{vibe_keys, 0},
               {phrasing_keys, offsetof(VibeDraft, vibe.phrasing)},
               {piece_keys, 0},
               {volume_keys, VIBE_TREATMENT},
               {pitch_keys, VIBE_TREATMENT},
               {colour_keys, VIBE_TREATMENT}},
    .likeable = true,
};

static const KeySpec loadout_keys[] = {
    KEY(Loadout, "When", TYPE_CONDITION, when, "It applies to phrases that start while this holds."),
    KEY(Loadout, "For", TYPE_VIBES, vibes, "The vibes it applies to. Else all."),
    {0},
};

const BlockSpec loadout_block = {
    .noun = "a loadout",
    .help = "Keys laid over a vibe's as each phrase starts, in the order written: `=` replaces and `+=` stacks.",
    .size = sizeof(Loadout),
    .groups = {{loadout_keys, 0}, {phrasing_keys, offsetof(Loadout, phrasing)}},
    .likeable = true,
};

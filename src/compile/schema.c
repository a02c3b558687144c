/* The sections, and the keys that stand outside them or are shared among them. */
#include "compile/schema.h"

#include "compile/drafts.h"

const SectionSpec sections[SECTION_COUNT] = {
    [SECTION_SOUNDS] = {"Sounds", &sound_block, NULL},
    [SECTION_ROUTES] = {"Routes", &route_block, NULL},
    [SECTION_BGM] = {"BGM", &song_block, &bgm_block},
    [SECTION_VIBES] = {"Vibes", &vibe_block, NULL},
    [SECTION_PLAYLISTS] = {"Playlists", &playlist_block, NULL},
    [SECTION_RULES] = {"Rules", &rule_block, NULL},
    [SECTION_TRANSITIONS] = {"Transitions", &transition_block, NULL},
    [SECTION_LOADOUTS] = {"Loadouts", &loadout_block, NULL},
    [SECTION_PARAMETERS] = {"Parameters", &parameter_block, NULL},
    [SECTION_BUSES] = {"Buses", &bus_block, NULL},
    [SECTION_MIXES] = {"Mixes", &mix_block, NULL},
    [SECTION_FIELDS] = {"Fields", &field_block, NULL},
};

const BlockSpec *const all_blocks[] = {
    &top_block,       &bgm_block,   &song_block,       &stem_block,
    &event_block,     &next_block,  &transition_block, &playlist_block,
    &sound_block,     &layer_block, &route_block,      &row_block,
    &parameter_block, &bus_block,   &mix_block,        &mix_part_block,
    &rule_block,      &vibe_block,  &loadout_block,    &treatment_block,
    &field_block,     NULL,
};

const char *const standard_buses[] = {"master", "music", "sfx", "ambience", "voice", "ui", NULL};

const Term general_keys[] = {
    {"Include", "Reads other config files. `*` matches many."},
    {"Audio Folder", "Where this file's audio paths, and those of the files it includes, start from."},
    {"Table", "Reads a block's rows from a spreadsheet's CSV export."},
    {"Like", "Starts a definition from another's keys."},
    {"Allow", "Silences the warnings with these codes in its block, or everywhere if it is at the top level."},
    {"Notes", "Any text, for people."},
    {0},
};

const Alias key_aliases[] = {{"File", "Files"}, {"Default Volume", "Default"}, {0}};

static const KeySpec top_keys[] = {
    KEY(TopDraft, "Voices", TYPE_VOICES, voices, "How many voices may be heard at once. Music never loses its own.",
        .fallback = "256"),
    {0},
};

const BlockSpec top_block = {
    .noun = "the top level",
    .help = "Keys outside any section.",
    .size = sizeof(TopDraft),
    .groups = {{top_keys, 0}},
    .global = true,
};

const KeySpec volume_keys[] = {
    KEY(Treatment, "Volume", TYPE_VOLUME, volume, "Its level."),
    {0},
};

const KeySpec pitch_keys[] = {
    KEY(Treatment, "Pitch", TYPE_PITCH, pitch, "Plays it higher and faster, or lower and slower."),
    {0},
};

const KeySpec colour_keys[] = {
    KEY(Treatment, "Pan", TYPE_PAN, pan, "From left to right."),
    KEY(Treatment, "Low Pass", TYPE_LOW_PASS, low_pass, "Muffles what lies above. At 20kHz the filter is off."),
    KEY(Treatment, "High Pass", TYPE_HIGH_PASS, high_pass, "Thins out what lies below. At 10Hz the filter is off."),
    KEY(Treatment, "Send", TYPE_SENDS, sends, "`Send[bus] = volume` also feeds it to that bus; to four at most."),
    {0},
};

const KeySpec chance_keys[] = {
    KEY(Treatment, "Chance", TYPE_CHANCE, chance, "How likely it is to play at all."),
    {0},
};

const KeySpec onset_keys[] = {
    KEY(Treatment, "Delay", TYPE_TIME, delay, "How long it waits before it starts."),
    KEY(Treatment, "Reverse", TYPE_CHANCE, reverse, "How likely it is to play backwards."),
    {0},
};

const KeySpec limit_keys[] = {
    KEY(Limit, "Limit", TYPE_LIMIT, most, "How many plays it may have at once."),
    KEY(Limit, "When Full", TYPE_WHEN_FULL, when_full, "What one more play does.", .fallback = "steal oldest",
        .needs = "Limit"),
    {0},
};

const BlockSpec treatment_block = {
    .noun = "a phrase's treatment",
    .help = "What Each Phrase and Each Layer hold. It is drawn anew for each phrase, or for each layer.",
    .size = sizeof(Treatment),
    .groups = {{volume_keys, 0}, {pitch_keys, 0}, {colour_keys, 0}, {chance_keys, 0}, {onset_keys, 0}},
};

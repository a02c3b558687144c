/* The keys of parameters, buses and mixes. */
#include "compile/drafts.h"
#include "compile/schema.h"

static const KeySpec parameter_keys[] = {
    KEY(ParameterDraft, "Range", TYPE_RANGE, range, "Its least and its most. Else it has no bounds."),
    KEY(ParameterDraft, "Choices", TYPE_OTHER, choices, "Makes it one of these names, and not a number.",
        .takes = "names"),
    KEY(ParameterDraft, "Default", TYPE_OTHER, initial,
        "What it starts as; else 0, or its first choice. `yes` or `no` makes it a flag.",
        .takes = "a number, a choice, yes or no"),
    KEY(ParameterDraft, "Rise", TYPE_SECONDS, parameter.rise, "How long it takes to climb its whole range."),
    KEY(ParameterDraft, "Fall", TYPE_SECONDS, parameter.fall, "How long it takes to drop through it."),
    KEY(ParameterDraft, "Noise", TYPE_NOISE, parameter.noise,
        "It wanders over its range (else 0 to 1) by itself, about this fast."),
    KEY(ParameterDraft, "Value", TYPE_NUMBER, parameter.value,
        "Works it out from other parameters, in place of the game."),
    KEY(ParameterDraft, "Scale", TYPE_SCALE, parameter.scale,
        "Multiplies its Value, or else its noise, or else its default."),
    KEY(ParameterDraft, "Player", TYPE_FLAG, parameter.player, "Whether the player's settings may set it.",
        .fallback = "no"),
    {0},
};

const BlockSpec parameter_block = {
    .noun = "a parameter",
    .help = "A number, flag or choice that values and conditions can follow.",
    .size = sizeof(ParameterDraft),
    .groups = {{parameter_keys, 0}},
    .likeable = true,
    .global = true,
};

static const KeySpec bus_keys[] = {
    KEY(BusDraft, "Parent", TYPE_BUS, bus.parent, "The bus that it feeds.", .fallback = "master"),
    KEY(BusDraft, "Ceiling", TYPE_GAIN, bus.ceiling, "The most that its volume, mixes and faders may add up to.",
        .fallback = "+12dB"),
    KEY(BusDraft, "Effect", TYPE_EFFECT, bus.effect.kind, "What it does to all that it is fed.", .fallback = "none"),
    KEY(BusDraft, "Decay", TYPE_DECAY, bus.effect.decay, "How long the effect takes to fall by 60dB.", .fallback = "2s",
        .needs = "Effect"),
    KEY(BusDraft, "Damping", TYPE_SHARE, bus.effect.damping, "How much sooner the highs die away.", .fallback = "40%",
        .needs = "Effect"),
    KEY(BusDraft, "Size", TYPE_SHARE, bus.effect.size, "How large a reverb's room is.", .fallback = "60%",
        .needs = "Effect"),
    KEY(BusDraft, "Pre Delay", TYPE_PRE_DELAY, bus.effect.pre_delay, "The silence before a reverb begins.",
        .fallback = "10ms", .needs = "Effect"),
    KEY(BusDraft, "Time", TYPE_ECHO_TIME, bus.effect.time, "From one of an echo's repeats to the next.",
        .fallback = "0.3s", .needs = "Effect"),
    KEY(BusDraft, "Feedback", TYPE_FEEDBACK, feedback,
        "Each repeat's level against the last: an echo's other way to give its Decay.", .needs = "Effect"),
    KEY(BusDraft, "Dry", TYPE_GAIN, bus.effect.dry,
        "How much passes the effect untouched. Else 0% if anything sends to the bus, and 100% if not.",
        .needs = "Effect"),
    KEY(BusDraft, "Duck Under", TYPE_OTHER, duck_under, "It is turned down while anything plays on these.",
        .takes = "buses", .is_list = true),
    KEY(BusDraft, "Duck", TYPE_DUCK, bus.duck, "How far.", .fallback = "-9dB", .needs = "Duck Under"),
    KEY(BusDraft, "Duck Time", TYPE_DUCK_TIME, duck_time, "How long it takes to go down, and to come back.",
        .fallback = "0.1s, 0.5s", .needs = "Duck Under"),
    {0},
};

#define BUS_TREATMENT offsetof(BusDraft, bus.treatment)

const BlockSpec bus_block = {
    .noun = "a bus",
    .help = "A group of sounds that are treated together. `master`, `music`, `sfx`, `ambience`, `voice` and `ui` "
            "always exist. Blocks for the same bus merge.",
    .size = sizeof(BusDraft),
    .groups = {{bus_keys, 0},
               {limit_keys, offsetof(BusDraft, bus.limit)},
               {volume_keys, BUS_TREATMENT},
               {pitch_keys, BUS_TREATMENT},
               {colour_keys, BUS_TREATMENT}},
    .likeable = true,
    .global = true,
};

static const KeySpec mix_keys[] = {
    KEY(Mix, "When", TYPE_CONDITION, when, "It is active while this holds. Else always."),
    KEY(Mix, "Amount", TYPE_AMOUNT, amount, "Scales its decibels and octaves."),
    KEY(Mix, "Fade Time", TYPE_TIME, fade_time, "How long it takes to come and go.", .fallback = "0.5s"),
    {0},
};

const BlockSpec mix_block = {
    .noun = "a mix",
    .help = "Changes to buses that come and go with the game's state.",
    .size = sizeof(Mix),
    .groups = {{mix_keys, 0}},
    .others = "a block named after a bus",
    .likeable = true,
    .global = true,
};

static const KeySpec part_keys[] = {
    KEY(MixPart, "Pause", TYPE_FLAG, pause, "Freezes all that plays there.", .fallback = "no"),
    {0},
};

#define PART_TREATMENT offsetof(MixPart, treatment)

const BlockSpec mix_part_block = {
    .noun = "a bus within a mix",
    .help = "What a mix does to one bus.",
    .size = sizeof(MixPart),
    .groups = {{part_keys, 0},
               {volume_keys, PART_TREATMENT},
               {pitch_keys, PART_TREATMENT},
               {colour_keys, PART_TREATMENT}},
    .likeable = true,
    .global = true,
};

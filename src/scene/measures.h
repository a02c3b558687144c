/* What each probe measures, and what it measures from. */
#pragma once

#include "scene/expectation.h"
#include "scene/ledger.h"
#include "scene/monitor.h"
#include "scene/performer.h"

/* What a run knows. */
struct Witness {
    segue *engine;
    const Performer *performer;
    const Ledger *ledger;
    const Monitor *monitor;
    uint32_t rate;
    uint64_t counts_until;  /* notices before this frame are counted */
    uint64_t limited_until; /* the end of the latest step in which the limiter acted */
};

enum { POSITION_SECONDS, POSITION_BAR, POSITION_BEAT };
enum { VOICE_VOLUME, VOICE_PITCH, VOICE_PAN, VOICE_WIDTH, VOICE_LOW_PASS, VOICE_HIGH_PASS };

typedef Finding Measure(const Witness *witness, const Expectation *expectation);

/* From the engine's queries. */
Measure measure_music, measure_event, measure_stem, measure_position, measure_bus, measure_parameter, measure_mix;

/* From its voices. */
Measure measure_playing, measure_heard, measure_voice, measure_voices;

/* From what has happened. */
Measure measure_notices, measure_no_limiting;
Measure measure_side, measure_balance, measure_tone, measure_silence, measure_no_gap, measure_no_click;

/* The value that a word stands for in a parameter, or NaN if it is none of its choices. */
double parameter_choice_value(const segue_parameter_status *status, const char *word);

/* The table of probes, and judging an expectation by one. */
#include "scene/expectation.h"

#include "scene/measures.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SOUNDING  (MUSIC_KINDS | PLAYABLE_KINDS | KIND(FIELD))
#define OF_VOICE  "NAME [on EMITTER] [file FILE] TEST", SUBJECT_NAME, SOUNDING, TAKES_WHICH | NEEDS_TEST
#define OF_WINDOW 0, FROM_SAMPLES | TAKES_WINDOW | NEEDS_TEST
#define OF_SPAN   "[since TIME | over TIME]", SUBJECT_NONE, 0
#define OF_NOTICES                                                                                                     \
    "[NAME] [on EMITTER] [file FILE] [reversed] [since TIME | over TIME] TEST", SUBJECT_ANY_NAME, SOUNDING
#define COUNTED     (FROM_NOTICES | TAKES_WHICH | TAKES_SPAN | NEEDS_TEST)
#define OF_POSITION "TEST", SUBJECT_NONE, 0, NEEDS_TEST

/* clang-format off */
static const Probe probes[] = {
    {"music", "is NAME|none", SUBJECT_IS_NAME, MUSIC_KINDS, 0, SCALE_COUNT, measure_music, 0},
    {"event", "is NAME", SUBJECT_IS_NAME, KIND(EVENT), 0, SCALE_COUNT, measure_event, 0},
    {"stem", "NAME|NUMBER TEST", SUBJECT_NAME, 0, NEEDS_TEST, SCALE_GAIN, measure_stem, 0},
    {"position", OF_POSITION, SCALE_TIME, measure_position, POSITION_SECONDS},
    {"bar", OF_POSITION, SCALE_COUNT, measure_position, POSITION_BAR},
    {"beat", OF_POSITION, SCALE_COUNT, measure_position, POSITION_BEAT},
    {"playing", "NAME [on EMITTER] [TEST]", SUBJECT_NAME, SOUNDING, TAKES_WHICH | TAKES_LABEL | TAKES_TEST, SCALE_COUNT, measure_playing, 0},
    {"heard", "NAME [on EMITTER] [file FILE]", SUBJECT_NAME, SOUNDING, TAKES_WHICH, SCALE_COUNT, measure_heard, 0},
    {"volume of", OF_VOICE, SCALE_GAIN, measure_voice, VOICE_VOLUME},
    {"pitch of", OF_VOICE, SCALE_PITCH, measure_voice, VOICE_PITCH},
    {"pan of", OF_VOICE, SCALE_PAN, measure_voice, VOICE_PAN},
    {"width of", OF_VOICE, SCALE_PAN, measure_voice, VOICE_WIDTH},
    {"low pass of", OF_VOICE, SCALE_HERTZ, measure_voice, VOICE_LOW_PASS},
    {"high pass of", OF_VOICE, SCALE_HERTZ, measure_voice, VOICE_HIGH_PASS},
    {"voices", "[of NAME] [on EMITTER] TEST", SUBJECT_ANY_NAME, SOUNDING, TAKES_WHICH | NEEDS_TEST, SCALE_COUNT, measure_voices, 0},
    {"level left", "TEST", SUBJECT_NONE, OF_WINDOW, SCALE_GAIN, measure_side, EAR_LEFT},
    {"level right", "TEST", SUBJECT_NONE, OF_WINDOW, SCALE_GAIN, measure_side, EAR_RIGHT},
    {"level", "BUS|left|right TEST", SUBJECT_NAME, KIND(BUS), NEEDS_TEST, SCALE_GAIN, measure_bus, 0},
    {"parameter", "NAME TEST", SUBJECT_NAME, KIND(PARAMETER), TAKES_CHOICE | NEEDS_TEST, SCALE_NUMBER, measure_parameter, 0},
    {"mix", "NAME [TEST]", SUBJECT_NAME, KIND(MIX), TAKES_TEST, SCALE_GAIN, measure_mix, 0},
    {"starts", OF_NOTICES, COUNTED, SCALE_COUNT, measure_notices, SEGUE_NOTICE_START},
    {"drops", OF_NOTICES, COUNTED, SCALE_COUNT, measure_notices, SEGUE_NOTICE_DROP},
    {"phrases", "[NAME] [since TIME | over TIME] TEST", SUBJECT_ANY_NAME, SOUNDING, FROM_NOTICES | TAKES_SPAN | NEEDS_TEST, SCALE_COUNT, measure_notices, SEGUE_NOTICE_PHRASE},
    {"caption", "\"TEXT\" [since TIME | over TIME] [TEST]", SUBJECT_TEXT, 0, FROM_NOTICES | TAKES_SPAN | TAKES_TEST, SCALE_COUNT, measure_notices, SEGUE_NOTICE_CAPTION},
    {"pan", "TEST", SUBJECT_NONE, OF_WINDOW, SCALE_PAN, measure_balance, 0},
    {"tone", "FREQUENCY [left|right] TEST", SUBJECT_TONE, OF_WINDOW, SCALE_GAIN, measure_tone, 0},
    {"silence", OF_SPAN, FROM_SAMPLES | TAKES_SPAN, SCALE_COUNT, measure_silence, 0},
    {"no gap", "[longer than TIME] [since TIME | over TIME]", SUBJECT_NONE, 0, FROM_SAMPLES | TAKES_SPAN | TAKES_LENGTH, SCALE_COUNT, measure_no_gap, 0},
    {"no click", OF_SPAN, FROM_SAMPLES | TAKES_SPAN, SCALE_COUNT, measure_no_click, 0},
    {"no limiting", OF_SPAN, FROM_LIMITER | TAKES_SPAN, SCALE_COUNT, measure_no_limiting, 0},
};
/* clang-format on */

const Probe *probe_at(size_t index)
{
    return index < COUNT_OF(probes) ? &probes[index] : NULL;
}

Finding finding_of(double value, const char *format, ...)
{
    Finding finding = {.value = value};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(finding.text, sizeof finding.text, format, arguments);
    va_end(arguments);
    return finding;
}

bool expectation_judge(const Expectation *expectation, const Witness *witness, char found[FINDING_SIZE])
{
    const Finding finding = expectation->probe->measure(witness, expectation);
    memcpy(found, finding.text, FINDING_SIZE);
    if (!found[0]) {
        bounds_show(&expectation->bounds, finding.value, found, FINDING_SIZE);
    }
    const bool holds = expectation->bounds.given ? bounds_hold(&expectation->bounds, finding.value) : finding.value > 0;
    return !isnan(finding.value) && holds != expectation->negated;
}

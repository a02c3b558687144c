/* Measures the voices that an expectation picks out. */
#include "base/name.h"
#include "scene/file_log.h"
#include "scene/measures.h"

#include <math.h>

#define QUIETEST_HEARD 0.001F

typedef struct {
    const Expectation *expectation;
    uint32_t count, alive, heard;
    segue_voice loudest; /* its numbers only; one that is not stopping, if there is any */
    float loudest_heard;
} Census;

static bool is_picked(const segue_voice *voice, const Expectation *expectation)
{
    const char *name = expectation->name.text;
    return (!name || names_match(voice->name, name) || names_match(voice->cause, name)) &&
           (!expectation->emitter.text || names_match(voice->emitter, expectation->emitter.text)) &&
           (!expectation->file.text || (voice->file && path_is_called(voice->file, name_id(expectation->file.text)))) &&
           (!expectation->reversed || voice->reverse);
}

static void count_voice(void *user, const segue_voice *voice)
{
    Census *census = user;
    if (!is_picked(voice, census->expectation)) {
        return;
    }
    const segue_voice *best = &census->loudest;
    if (census->count == 0 || (voice->stopping == best->stopping ? voice->volume > best->volume : best->stopping)) {
        census->loudest = *voice;
    }
    census->count++;
    census->alive += !voice->stopping;
    census->heard += voice->heard;
    census->loudest_heard = voice->heard ? fmaxf(census->loudest_heard, voice->volume) : census->loudest_heard;
}

static Census take_census(const Witness *witness, const Expectation *expectation)
{
    Census census = {.expectation = expectation};
    segue_each_voice(witness->engine, count_voice, &census);
    return census;
}

Finding measure_playing(const Witness *witness, const Expectation *expectation)
{
    const char *name = expectation->name.text;
    const char *emitter = expectation->emitter.text;
    uint32_t count = 0;
    if (expectation->label) {
        count = segue_is_playing(witness->engine, performer_handle(witness->performer, expectation->label));
    } else if (expectation->file.text || expectation->reversed) {
        /* A file and a direction belong to a voice, and not to a play. */
        count = take_census(witness, expectation).alive;
    } else if (emitter || segue_count_playing(witness->engine, name, &count) != SEGUE_OK) {
        (void)segue_count_playing_on(witness->engine, name, emitter, &count);
    }
    return count ? finding_of(count, "%u playing", (unsigned)count) : finding_of(0, "none playing");
}

Finding measure_heard(const Witness *witness, const Expectation *expectation)
{
    const Census census = take_census(witness, expectation);
    if (census.loudest_heard == 0) {
        return finding_of(0, census.count ? "it playing in silence" : "none playing");
    }
    return finding_of(census.loudest_heard > QUIETEST_HEARD, "it at %.1fdB", 20 * log10f(census.loudest_heard));
}

Finding measure_voice(const Witness *witness, const Expectation *expectation)
{
    const Census census = take_census(witness, expectation);
    const segue_voice *voice = &census.loudest;
    const float values[] = {
        [VOICE_VOLUME] = voice->volume, [VOICE_PITCH] = voice->pitch,       [VOICE_PAN] = voice->pan,
        [VOICE_WIDTH] = voice->width,   [VOICE_LOW_PASS] = voice->low_pass, [VOICE_HIGH_PASS] = voice->high_pass,
    };
    if (census.count == 0) {
        return finding_of(expectation->probe->variant == VOICE_VOLUME ? 0 : NAN, "none playing");
    }
    return (Finding){.value = values[expectation->probe->variant]};
}

Finding measure_voices(const Witness *witness, const Expectation *expectation)
{
    return (Finding){.value = take_census(witness, expectation).heard};
}

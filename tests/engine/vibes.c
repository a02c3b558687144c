/* What the tests of vibes share. */
#include "vibes.h"

static double hertz_of(int phrase, int layer)
{
    return 200.0 * phrase + 3000.0 * (layer - 1) + 200;
}

void write_phrases(int phrases, int layers, double seconds)
{
    for (int phrase = 1; phrase <= phrases; phrase++) {
        for (int layer = 1; layer <= layers; layer++) {
            write_tone(format_text("v/%d_%d.wav", phrase, layer), hertz_of(phrase, layer), seconds);
        }
    }
}

const char *vibe_with(const char *keys, const char *others)
{
    return format_text("Vibes { v { Phrases = v/<phrase>_<layer>.wav\n%s } }\n%s", keys, others);
}

double phrase_time(const Heard *heard, size_t nth)
{
    return (double)nth_notice(heard, PHRASE, "v", nth)->frame / RATE;
}

/* Measures what happened over a span: notices, and the output's samples. */
#include "scene/measures.h"

#include <math.h>

static uint64_t first_frame(const Witness *witness, const Expectation *expectation)
{
    return frame_at(expectation->since, witness->rate);
}

static double seconds_at(const Witness *witness, uint64_t frame)
{
    return (double)frame / witness->rate;
}

Finding measure_notices(const Witness *witness, const Expectation *expectation)
{
    const size_t count =
        ledger_count(witness->ledger, expectation, first_frame(witness, expectation), witness->counts_until);
    const char *caption = witness->ledger->latest_caption;
    if (count == 0 && expectation->probe->variant == SEGUE_NOTICE_CAPTION && caption[0]) {
        return finding_of(0, "none; the latest was \"%s\"", caption);
    }
    return (Finding){.value = (double)count};
}

Finding measure_no_limiting(const Witness *witness, const Expectation *expectation)
{
    if (witness->limited_until <= first_frame(witness, expectation)) {
        return finding_of(1, "none");
    }
    return finding_of(0, "limiting, last at %.3f s", seconds_at(witness, witness->limited_until));
}

Finding measure_side(const Witness *witness, const Expectation *expectation)
{
    const unsigned side = (unsigned)expectation->probe->variant;
    return (Finding){.value = monitor_rms(witness->monitor, side, first_frame(witness, expectation))};
}

Finding measure_balance(const Witness *witness, const Expectation *expectation)
{
    const double left = monitor_rms(witness->monitor, EAR_LEFT, first_frame(witness, expectation));
    const double right = monitor_rms(witness->monitor, EAR_RIGHT, first_frame(witness, expectation));
    if (left == 0 && right == 0) {
        return finding_of(NAN, "silence");
    }
    return (Finding){.value = atan2(right, left) / atan(1) - 1};
}

Finding measure_tone(const Witness *witness, const Expectation *expectation)
{
    if (expectation->hertz >= witness->rate / 2.0) {
        return finding_of(NAN, "that the output's rate is too low to hold it");
    }
    double level = 0;
    for (Ear ear = EAR_LEFT; ear <= EAR_RIGHT; ear++) {
        if (expectation->ear == ear || expectation->ear == EAR_LOUDER) {
            level =
                fmax(level, monitor_tone(witness->monitor, ear, first_frame(witness, expectation), expectation->hertz));
        }
    }
    return (Finding){.value = level};
}

Finding measure_silence(const Witness *witness, const Expectation *expectation)
{
    const uint64_t first = first_frame(witness, expectation);
    if (witness->monitor->sound_until <= first) {
        return finding_of(1, "silence since %.3f s", seconds_at(witness, witness->monitor->sound_until));
    }
    return finding_of(0, "sound as late as %.3f s, looking back to %.3f s",
                      seconds_at(witness, witness->monitor->sound_until), seconds_at(witness, first));
}

Finding measure_no_gap(const Witness *witness, const Expectation *expectation)
{
    const Monitor *monitor = witness->monitor;
    const bool from_first_sound = !expectation->has_span && monitor->sound_until > 0;
    const Gap gap =
        monitor_longest_gap(monitor, from_first_sound ? monitor->first_sound : first_frame(witness, expectation));
    if (gap.length <= frame_at(expectation->length, witness->rate)) {
        return finding_of(1, "none");
    }
    return finding_of(0, "a gap of %.1f ms at %.3f s", 1000 * seconds_at(witness, gap.length),
                      seconds_at(witness, gap.start));
}

Finding measure_no_click(const Witness *witness, const Expectation *expectation)
{
    const Click *click = &witness->monitor->click;
    if (click->size == 0 || click->frame < first_frame(witness, expectation)) {
        return finding_of(1, "none");
    }
    return finding_of(0, "%s %.3f at %.4f s", click->is_cut ? "a cut from a level of" : "a jump of", click->size,
                      seconds_at(witness, click->frame));
}

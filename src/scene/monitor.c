/* Levels, tones, gaps and clicks in the output's samples. */
#include "scene/monitor.h"

#include "base/memory.h"
#include "base/number.h"

#include <math.h>

/* -80 dB. */
#define SILENCE 1e-4F

bool monitor_init(Monitor *monitor, uint32_t rate, uint64_t window, bool finds_clicks)
{
    *monitor = (Monitor){.lag = click_reach(rate), .finds_clicks = finds_clicks};
    size_t length = 1;
    while (length <= window + 2 * monitor->lag) {
        length *= 2;
    }
    float *samples = memory_zeroed(system_allocator(), 2 * length, sizeof *samples);
    monitor->history = (History){{samples, samples ? samples + length : NULL}, length - 1, rate};
    return samples != NULL;
}

void monitor_free(Monitor *monitor)
{
    memory_free(system_allocator(), monitor->history.sides[0]);
    memory_free(system_allocator(), monitor->gaps);
}

uint64_t monitor_now(const Monitor *monitor)
{
    return monitor->fed > monitor->lag ? monitor->fed - monitor->lag : 0;
}

static bool keep_gap(Monitor *monitor, Gap gap)
{
    while (monitor->gap_count > 0 && monitor->gaps[monitor->gap_count - 1].length <= gap.length) {
        monitor->gap_count--;
    }
    Gap *gaps =
        memory_reserve(system_allocator(), monitor->gaps, &monitor->gap_capacity, monitor->gap_count + 1, sizeof gap);
    if (gaps) {
        monitor->gaps = gaps;
        gaps[monitor->gap_count++] = gap;
    }
    return gaps != NULL;
}

static bool examine(Monitor *monitor, uint64_t frame)
{
    for (unsigned side = 0; monitor->finds_clicks && side < 2; side++) {
        const Click click = click_at(&monitor->history, side, frame);
        if (click.size > 0 && !(monitor->passes_click && monitor->passes_click(monitor->user, click))) {
            monitor->click = click;
        }
    }
    if (fabsf(history_at(&monitor->history, 0, frame)) <= SILENCE &&
        fabsf(history_at(&monitor->history, 1, frame)) <= SILENCE) {
        return true;
    }
    const Gap gap = {monitor->sound_until, frame - monitor->sound_until};
    monitor->first_sound = monitor->sound_until ? monitor->first_sound : frame;
    monitor->sound_until = frame + 1;
    return gap.length == 0 || keep_gap(monitor, gap);
}

bool monitor_feed(Monitor *monitor, const float *samples, size_t frames)
{
    const History *history = &monitor->history;
    for (size_t i = 0; i < frames; i++) {
        history->sides[0][monitor->fed & history->mask] = samples[2 * i];
        history->sides[1][monitor->fed & history->mask] = samples[2 * i + 1];
        if (++monitor->fed > monitor->lag && !examine(monitor, monitor_now(monitor) - 1)) {
            return false;
        }
    }
    return true;
}

double monitor_rms(const Monitor *monitor, unsigned side, uint64_t first)
{
    const uint64_t end = monitor_now(monitor);
    double sum = 0;
    for (uint64_t frame = first; frame < end; frame++) {
        const double sample = history_at(&monitor->history, side, frame);
        sum += sample * sample;
    }
    return end > first ? sqrt(sum / (double)(end - first)) : 0;
}

/* Through a Blackman-Harris window, so that other tones leak in at less than -90 dB. */
double monitor_tone(const Monitor *monitor, unsigned side, uint64_t first, double hertz)
{
    const uint64_t end = monitor_now(monitor);
    double real = 0;
    double imaginary = 0;
    double weights = 0;
    for (uint64_t frame = first; frame < end; frame++) {
        const double along = 2 * PI * ((double)(frame - first) + 0.5) / (double)(end - first);
        const double weight = 0.35875 - 0.48829 * cos(along) + 0.14128 * cos(2 * along) - 0.01168 * cos(3 * along);
        const double phase = 2 * PI * hertz * (double)(frame - first) / monitor->history.rate;
        const double sample = weight * history_at(&monitor->history, side, frame);
        real += sample * cos(phase);
        imaginary += sample * sin(phase);
        weights += weight;
    }
    return weights > 0 ? 2 * hypot(real, imaginary) / weights : 0;
}

static Gap longer_from(Gap longest, Gap gap, uint64_t first)
{
    const uint64_t start = gap.start > first ? gap.start : first;
    const uint64_t end = gap.start + gap.length;
    return end > start + longest.length ? (Gap){start, end - start} : longest;
}

Gap monitor_longest_gap(const Monitor *monitor, uint64_t first)
{
    Gap longest = {0};
    for (size_t i = 0; i < monitor->gap_count; i++) {
        longest = longer_from(longest, monitor->gaps[i], first);
    }
    return longer_from(longest, (Gap){monitor->sound_until, monitor_now(monitor) - monitor->sound_until}, first);
}

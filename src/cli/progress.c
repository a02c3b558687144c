/* Draws progress on standard error. */
#include "cli/progress.h"

#include "base/thread.h"

#include <stdio.h>
#include <unistd.h>

#define NANOSECONDS_BETWEEN 200000000U
#define WIDTH               40

Progress progress_start(const char *label)
{
    const uint64_t now = wall_nanoseconds();
    return (Progress){label, now, now + NANOSECONDS_BETWEEN, isatty(STDERR_FILENO) != 0, false};
}

void progress_show(Progress *progress, uint64_t done, uint64_t total)
{
    const uint64_t now = progress->on_terminal ? wall_nanoseconds() : 0;
    if (now < progress->next_shown || done == 0) {
        return;
    }
    const double share = (double)done / (double)total;
    const double seconds = (double)(now - progress->started) * 1e-9;
    char text[WIDTH + 1];
    (void)snprintf(text, sizeof text, "%s: %3.0f%%, %.0f s left", progress->label, 100 * share,
                   seconds / share - seconds);
    fprintf(stderr, "\r%-*s", WIDTH, text);
    progress->next_shown = now + NANOSECONDS_BETWEEN;
    progress->showing = true;
}

void progress_clear(Progress *progress)
{
    if (progress->showing) {
        fprintf(stderr, "\r%*s\r", WIDTH, "");
    }
    progress->showing = false;
}

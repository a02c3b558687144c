/* Joins a timeline to its encoder and its file. */
#include "cli/report_output.h"

#include <errno.h>

bool report_output_open(ReportOutput *report, const char *path, const Scene *scene, const RunPlan *plan)
{
    if (!path) {
        return true;
    }
    report->file = file_writer_open(system_allocator(), path);
    if (!report->file) {
        return false;
    }
    report->timeline = timeline_create(scene, plan);
    report->audio = audio_output_open_preview(timeline_audio, report->timeline, plan->rate);
    return report->audio != NULL;
}

bool report_output_samples(ReportOutput *report, const float *samples, size_t frames)
{
    if (!report->timeline) {
        return true;
    }
    timeline_samples(report->timeline, samples, frames);
    return audio_output_write(report->audio, samples, frames);
}

bool report_output_finish(ReportOutput *report)
{
    if (!report->timeline) {
        return true;
    }
    const bool encoded = audio_output_close(report->audio);
    report->audio = NULL;
    FILE *stream = file_writer_stream(report->file);
    if (encoded && !timeline_write(report->timeline, stream)) {
        errno = ENOMEM;
        return false;
    }
    return encoded && fflush(stream) == 0 && !ferror(stream);
}

void report_output_free(ReportOutput *report)
{
    audio_output_close(report->audio);
    timeline_free(report->timeline);
    file_writer_discard(report->file);
}

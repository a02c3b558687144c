/* Joins a timeline to its file. */
#include "cli/report_output.h"

#include "base/file_writer.h"
#include "cli/subcommands.h"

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
    if (!report->timeline) {
        errno = ENOMEM;
    }
    return report->timeline != NULL;
}

bool report_output_samples(ReportOutput *report, const float *samples, size_t frames)
{
    if (!report->timeline || timeline_samples(report->timeline, samples, frames)) {
        return true;
    }
    fault("out of memory for the report");
    return false;
}

bool report_output_finish(ReportOutput *report)
{
    if (!report->timeline) {
        return true;
    }
    FILE *stream = file_writer_stream(report->file);
    if (!timeline_write(report->timeline, stream)) {
        errno = ENOMEM;
        return false;
    }
    return fflush(stream) == 0 && !ferror(stream);
}

void report_output_free(ReportOutput *report)
{
    timeline_free(report->timeline);
    file_writer_discard(report->file);
}

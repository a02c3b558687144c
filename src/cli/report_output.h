/* The page that `segue render --report` writes. */
#pragma once

#include "base/file_writer.h"
#include "report/timeline.h"

/* Zeros are no report, for which everything here succeeds and does nothing. Failures set errno. */
typedef struct {
    FileWriter *file;
    Timeline *timeline;
} ReportOutput;

bool report_output_open(ReportOutput *report, const char *path, const Scene *scene, const RunPlan *plan);
bool report_output_samples(ReportOutput *report, const float *samples, size_t frames);

/* Writes the page to its file, which is left for the caller to commit. */
bool report_output_finish(ReportOutput *report);
void report_output_free(ReportOutput *report);

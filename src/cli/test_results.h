/* What `segue test` keeps of each run of a scene. */
#pragma once

#include "scene/runner.h"

typedef struct KeptDiagnostic {
    segue_diagnostic diagnostic;
    struct KeptDiagnostic *next;
} KeptDiagnostic;

/* One scene with one seed; or a scene that could not be played at all. */
typedef struct {
    const char *path;
    const Scene *scene; /* null if it could not be played */
    uint64_t seed;
    RunOutcome outcome;
    double seconds;
    Arena arena;
    KeptDiagnostic *diagnostics, *last_diagnostic;
    bool done;
} TestResult;

/* Takes a TestResult, and keeps a copy of the diagnostic in it. */
void test_result_keep(void *result, const segue_diagnostic *diagnostic);

/* Results of one scene must be next to each other. Failure sets errno, and leaves an old file as it was. */
bool junit_write(const char *path, const TestResult *results, size_t count);

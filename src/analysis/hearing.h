/* A bank whose audio has all been measured. */
#pragma once

#include "analysis/listening_plan.h"

typedef struct {
    const Checker *checker;
    ListeningPlan plan;
} Hearing;

void check_seams(const Hearing *hearing);
void check_stereo_in_3d(const Hearing *hearing);

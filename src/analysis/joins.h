/* The places where one file runs straight into another: an Intro, a Next, and a sound's Start and End. */
#pragma once

#include "analysis/checker.h"

typedef struct {
    const Clip *clip;
    int64_t frame;      /* at the join */
    const float *gains; /* left and right */
} JoinPart;

/* What plays together on one side. It is empty if that cannot be known, as when a playlist follows. */
typedef struct {
    const char *name;
    JoinPart *parts;
    uint32_t count;
} JoinSide;

typedef struct {
    Place place;
    JoinSide before, after;
    float click; /* as seam_click */
} Join;

typedef struct {
    Join *items;
    uint32_t count;
} Joins;

/* Finds them all, and listens to each. Songs are in their default event. */
Joins joins_measure(const Checker *checker);

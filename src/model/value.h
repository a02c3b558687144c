/* Values: fixed, drawn, or following an input. */
#pragma once

#include "base/diagnostics.h"
#include "base/draw.h"
#include "base/ticks.h"

typedef enum {
    INPUT_NONE,
    INPUT_PARAMETER, /* a choice reads as its index, and a flag as 0 or 1 */
    INPUT_DISTANCE,
    INPUT_BEARING,
    INPUT_FACING,
    INPUT_SPEED,
    INPUT_AGE,
    INPUT_OWN,
    INPUT_ROLL,
    INPUT_EMITTER_ROLL,
    INPUT_LISTENER_SPEED,
    INPUT_FIELD_DISTANCE,
    INPUT_FIELD_COUNT,
    INPUT_FIELD_DENSITY,
    INPUT_FIELD_BEARING,
    INPUT_FIELD_FACING,
} InputKind;

typedef struct {
    InputKind kind;
    uint32_t index; /* of the parameter or field */
} Input;

/* Where something is being evaluated. */
typedef struct Scope {
    float (*read)(struct Scope *scope, Input input);
    Draw draw;         /* of this play */
    Draw emitter_draw; /* of its emitter's name */
    double beat_ticks, bar_ticks;
    Ticks file_frame;
} Scope;

/* What a term's numbers are in. Ranges and curves run in these, and the result is a gain, ratio, hertz or the like. */
typedef enum {
    UNIT_PLAIN,     /* a gain, a share, a ratio, a distance, a count; or for a time, seconds */
    UNIT_DECIBELS,  /* to a gain */
    UNIT_SEMITONES, /* to a ratio */
    UNIT_OCTAVES,   /* log2 of hertz */
    UNIT_BEATS,
    UNIT_BARS,
    UNIT_FRAMES,
} Unit;

/* A curve in decibels cannot run to minus infinity, so this far down is silence. */
#define SILENT_DECIBELS (-144.0)

typedef enum { FORM_FIXED, FORM_RANGE, FORM_CHOICE, FORM_CURVE } Form;

/* How += joins two values. */
typedef enum { STACK_MULTIPLY, STACK_ADD, STACK_LOWER, STACK_HIGHER } Stacking;

typedef struct {
    double input, output;
} CurvePoint;

/* One `Key = ...` line; each `Key +=` adds another. A null Value is a key that is not set. */
typedef struct Value {
    Form form;
    Unit unit;
    Stacking stacking;
    bool whole;       /* a count: a range draws whole numbers, both ends included, and a curve rounds */
    bool per_emitter; /* drawn from the emitter's name */
    bool stacks;      /* on the first term: written with +=, so in a loadout it adds to what it is laid over */
    double low, high; /* a fixed value is `low` */
    uint32_t count;   /* of options or points */
    const struct Value *options; /* each fixed or a range, in a unit of its own */
    const CurvePoint *points;    /* in rising order of input */
    Input input;
    uint64_t salt; /* from the definition's name, the key and the term's number, and never from a place */
    Place place;
    const struct Value *next;
} Value;

float value_number(const Value *value, Scope *scope, float absent);
Ticks value_time(const Value *value, Scope *scope, Ticks absent);

/* Lays `value` over `base` as a loadout does. */
float value_laid_over(const Value *value, Scope *scope, float base);

typedef struct {
    double least, most;
} Bounds;

/* All that it can come to. Times are seconds, by the scope's tempo; nothing else of the scope is read. */
Bounds value_bounds(const Value *value, const Scope *scope, double absent);

/* An input and the part of its range that Pick or Blend spreads over. */
typedef struct {
    Input input;
    float low, high;
} Sweep;

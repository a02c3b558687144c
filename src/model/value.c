/* Evaluates values. */
#include "model/value.h"

#include <math.h>

#define LOG2_OF_10 3.321928094887362

static double plain(double number, Unit unit, const Scope *scope)
{
    switch (unit) {
    case UNIT_DECIBELS:
        return number <= SILENT_DECIBELS ? 0.0 : exp2(number * (LOG2_OF_10 / 20.0));
    case UNIT_SEMITONES:
        return exp2(number / 12.0);
    case UNIT_OCTAVES:
        return exp2(number);
    case UNIT_BEATS:
        return number * scope->beat_ticks / (double)TICKS_PER_SECOND;
    case UNIT_BARS:
        return number * scope->bar_ticks / (double)TICKS_PER_SECOND;
    case UNIT_FRAMES:
        return number * (double)scope->file_frame / (double)TICKS_PER_SECOND;
    default:
        return number;
    }
}

static double between(double from, double to, double share)
{
    return from + (to - from) * share;
}

static double finite_end(const Value *term, double end)
{
    return term->unit == UNIT_DECIBELS && end < SILENT_DECIBELS ? SILENT_DECIBELS : end;
}

static double curve_at(const Value *term, double input)
{
    const CurvePoint *points = term->points;
    if (input <= points[0].input) {
        return points[0].output;
    }
    for (uint32_t index = 1; index < term->count; index++) {
        const CurvePoint *from = &points[index - 1];
        const CurvePoint *to = &points[index];
        if (input < to->input) {
            return between(finite_end(term, from->output), finite_end(term, to->output),
                           (input - from->input) / (to->input - from->input));
        }
    }
    return points[term->count - 1].output;
}

static double drawn(const Value *term, Draw draw, bool whole)
{
    if (term->form != FORM_RANGE) {
        return term->low;
    }
    const double share = draw_share(draw);
    if (whole) {
        return floor(between(fmin(term->low, term->high), fmax(term->low, term->high) + 1.0, share));
    }
    return between(finite_end(term, term->low), finite_end(term, term->high), share);
}

static double term_number(const Value *term, Scope *scope)
{
    if (term->form == FORM_FIXED) {
        return plain(term->low, term->unit, scope);
    }
    if (term->form == FORM_CURVE) {
        const double output = curve_at(term, scope->read(scope, term->input));
        return plain(term->whole ? round(output) : output, term->unit, scope);
    }
    const Draw draw = draw_with(term->per_emitter ? scope->emitter_draw : scope->draw, term->salt);
    if (term->form == FORM_RANGE) {
        return plain(drawn(term, draw, term->whole), term->unit, scope);
    }
    const Value *option = &term->options[draw_below(draw, term->count)];
    return plain(drawn(option, draw_with(draw, 0), term->whole), option->unit, scope);
}

static double stacked(Stacking stacking, double left, double right)
{
    switch (stacking) {
    case STACK_MULTIPLY:
        return left * right;
    case STACK_ADD:
        return left + right;
    case STACK_LOWER:
        return fmin(left, right);
    default:
        return fmax(left, right);
    }
}

static double total(const Value *value, Scope *scope)
{
    double result = term_number(value, scope);
    for (const Value *term = value->next; term != NULL; term = term->next) {
        result = stacked(value->stacking, result, term_number(term, scope));
    }
    return result;
}

float value_number(const Value *value, Scope *scope, float absent)
{
    return value == NULL ? absent : (float)total(value, scope);
}

Ticks value_time(const Value *value, Scope *scope, Ticks absent)
{
    return value == NULL ? absent : ticks_from_seconds(total(value, scope));
}

float value_laid_over(const Value *value, Scope *scope, float base)
{
    if (value == NULL) {
        return base;
    }
    return (float)(value->stacks ? stacked(value->stacking, base, total(value, scope)) : total(value, scope));
}

static void widen(Bounds *bounds, double number)
{
    bounds->least = fmin(bounds->least, number);
    bounds->most = fmax(bounds->most, number);
}

static void widen_by_ends(Bounds *bounds, const Value *term, const Scope *scope)
{
    widen(bounds, plain(term->low, term->unit, scope));
    if (term->form == FORM_RANGE) {
        widen(bounds, plain(term->high, term->unit, scope));
    }
}

static Bounds term_bounds(const Value *term, const Scope *scope)
{
    Bounds bounds = {INFINITY, -INFINITY};
    if (term->form == FORM_FIXED || term->form == FORM_RANGE) {
        widen_by_ends(&bounds, term, scope);
        return bounds;
    }
    for (uint32_t index = 0; index < term->count; index++) {
        if (term->form == FORM_CURVE) {
            widen(&bounds, plain(term->points[index].output, term->unit, scope));
        } else {
            widen_by_ends(&bounds, &term->options[index], scope);
        }
    }
    return bounds;
}

Bounds value_bounds(const Value *value, const Scope *scope, double absent)
{
    if (value == NULL) {
        return (Bounds){absent, absent};
    }
    Bounds bounds = term_bounds(value, scope);
    for (const Value *term = value->next; term != NULL; term = term->next) {
        const Bounds left = bounds;
        const Bounds right = term_bounds(term, scope);
        bounds = (Bounds){INFINITY, -INFINITY};
        widen(&bounds, stacked(value->stacking, left.least, right.least));
        widen(&bounds, stacked(value->stacking, left.least, right.most));
        widen(&bounds, stacked(value->stacking, left.most, right.least));
        widen(&bounds, stacked(value->stacking, left.most, right.most));
    }
    return bounds;
}

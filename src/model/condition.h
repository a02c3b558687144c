/* Conditions. */
#pragma once

#include "model/value.h"

typedef enum { CONDITION_BETWEEN, CONDITION_NOT, CONDITION_ALL, CONDITION_ANY } ConditionKind;

/* Every comparison is a closed interval: `x > 5` starts at the next float after 5, and ends at infinity.
 * ALL of nothing is `yes`, and ANY of nothing is `no`. */
typedef struct Condition {
    ConditionKind kind;
    Input input;
    float low, high;
    uint32_t count; /* of parts; NOT has one */
    const struct Condition *parts;
    Place place;
} Condition;

/* A null condition holds. */
bool condition_holds(const Condition *condition, Scope *scope);

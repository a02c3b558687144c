/* Evaluates conditions. */
#include "model/condition.h"

#include <string.h>

/* In the same order as the floats. The bound of `> 0` is a denormal, which rendering would compare as zero. */
static int32_t rank_of(float number)
{
    int32_t bits = 0;
    memcpy(&bits, &number, sizeof(bits));
    return bits < 0 ? -(bits & INT32_MAX) : bits;
}

bool condition_holds(const Condition *condition, Scope *scope)
{
    if (condition == NULL) {
        return true;
    }
    if (condition->kind == CONDITION_BETWEEN) {
        const int32_t rank = rank_of(scope->read(scope, condition->input));
        return rank >= rank_of(condition->low) && rank <= rank_of(condition->high);
    }
    if (condition->kind == CONDITION_NOT) {
        return !condition_holds(&condition->parts[0], scope);
    }
    const bool decisive = condition->kind == CONDITION_ANY;
    for (uint32_t index = 0; index < condition->count; index++) {
        if (condition_holds(&condition->parts[index], scope) == decisive) {
            return decisive;
        }
    }
    return !decisive;
}

/* Evaluates conditions. */
#include "model/condition.h"

bool condition_holds(const Condition *condition, Scope *scope)
{
    if (condition == NULL) {
        return true;
    }
    if (condition->kind == CONDITION_BETWEEN) {
        const float value = scope->read(scope, condition->input);
        return value >= condition->low && value <= condition->high;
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

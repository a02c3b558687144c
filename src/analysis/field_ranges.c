/* Conditions and curves that read a field's distance beyond its Far, where it is infinite. */
#include "analysis/bank_walk.h"
#include "analysis/checker.h"

#include <math.h>

/* `distance > 10` starts at the next float after 10, which is not beyond a Far of 10. */
#define ROUNDING 1.0001

static void check_distance(const Checker *checker, Input input, double distance, Place place)
{
    if (input.kind != INPUT_FIELD_DISTANCE) {
        return;
    }
    const Field *field = &checker->bank->fields[input.index];
    if (isfinite(distance) && distance > field->far * ROUNDING) {
        diagnose_warning(checker->diagnostics, place, "beyond-far",
                         "%s sees only as far as %g, so this changes there and not at %g; raise its Far, or use a "
                         "shorter distance",
                         field->named.name, (double)field->far, distance);
    }
}

static void check_comparison(void *context, const Condition *comparison, Place place)
{
    check_distance(context, comparison->input, isfinite(comparison->high) ? comparison->high : comparison->low, place);
}

/* It does no harm for a curve to run on level. */
static void check_curve(void *context, const Value *curve)
{
    uint32_t end = curve->count;
    while (end > 1 && curve->points[end - 2].output == curve->points[end - 1].output) {
        end--;
    }
    if (end > 1) {
        check_distance(context, curve->input, curve->points[end - 1].input, curve->place);
    }
}

void check_field_ranges(const Checker *checker)
{
    Checker context = *checker;
    bank_walk(checker->bank, &(BankVisitor){.context = &context, .comparison = check_comparison, .curve = check_curve});
}

/* Parameters that nothing reads, and buses that nothing reaches. The game may use any other definition by name. */
#include "analysis/bank_walk.h"
#include "analysis/checker.h"

typedef struct {
    const Bank *bank;
    bool *parameters, *buses;
} Usage;

static void use_input(void *context, Input input)
{
    if (input.kind == INPUT_PARAMETER) {
        ((const Usage *)context)->parameters[input.index] = true;
    }
}

static void use_bus(void *context, BusIndex bus)
{
    const Usage *usage = context;
    for (; bus != MASTER_BUS && !usage->buses[bus]; bus = usage->bank->buses[bus].parent) {
        usage->buses[bus] = true;
    }
}

static bool is_standard_bus(const Bus *bus)
{
    static const char *const names[] = {"master", "music", "sfx", "ambience", "voice", "ui"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (bus->named.id == name_id(names[i])) {
            return true;
        }
    }
    return false;
}

void check_unused_definitions(const Checker *checker)
{
    const Bank *bank = checker->bank;
    Usage usage = {bank, ARENA_ARRAY(checker->arena, bool, bank->parameter_count),
                   ARENA_ARRAY(checker->arena, bool, bank->bus_count)};
    bank_walk(bank, &(BankVisitor){.context = &usage, .input = use_input, .bus = use_bus});
    for (uint32_t i = 0; i < bank->parameter_count; i++) {
        const Parameter *parameter = &bank->parameters[i];
        /* The game may read one that Segue works out. */
        if (!usage.parameters[i] && !parameter_is_computed(parameter)) {
            diagnose_warning(checker->diagnostics, parameter->named.place, "unused-parameter",
                             "nothing reads %s, so setting it does nothing; use it in a condition or a curve, or "
                             "remove it",
                             parameter->named.name);
        }
    }
    for (uint32_t i = 0; i < bank->bus_count; i++) {
        const Named *bus = &bank->buses[i].named;
        if (!usage.buses[i] && !is_standard_bus(&bank->buses[i])) {
            diagnose_warning(checker->diagnostics, bus->place, "unused-bus",
                             "nothing reaches the bus %s; give something `Bus = %s` or `Send[%s]`, or remove it",
                             bus->name, bus->name, bus->name);
        }
    }
}

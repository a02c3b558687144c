/* Reads fields. */
#include "compile/stages.h"

void read_fields(Compiler *compiler)
{
    for (uint32_t index = 0; index < compiler->fields.count; index++) {
        const Definition *definition = &compiler->fields.items[index];
        Field *field = unfinished(&compiler->bank->fields[index]);
        const uint32_t mistakes = compiler->mistakes;
        Reading reading;
        read_definition(&reading, compiler, definition, field);
        field->named = definition->named;
        field->index = index;
        field->near = given(&reading, &field->near) ? field->near : field->far / FAR_OVER_NEAR;
        if (compiler->mistakes == mistakes && field->far <= field->near) {
            report_near_beyond_far(compiler, given_place(&reading, &field->far), field->near);
        }
    }
}

void report_near_beyond_far(Compiler *compiler, Place far, double near)
{
    MISTAKE(compiler, far, "out-of-range", "Far must be more than Near, which is %s", shown(compiler, near));
}

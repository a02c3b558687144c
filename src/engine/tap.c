/* Shows the game's tap everything that decides the output. */
#include "engine/engine.h"

void engine_tap(const segue *engine, segue_tap_event event)
{
    if (engine->desc.tap.observe != NULL) {
        engine->desc.tap.observe(engine->desc.tap.user, &event);
    }
}

void tap_call(segue *engine, const Call *call)
{
    segue_command command = *call->command;
    segue_value values[SEGUE_MAX_OVERRIDES];
    const bool has_values = command.verb == SEGUE_SET || command.verb == SEGUE_PLAY || command.verb == SEGUE_SAY;
    command.name = (segue_name){call->name.text, 0};
    command.emitter = (segue_name){call->emitter.text, 0};
    command.value_count = has_values ? command.value_count : 0;
    for (size_t index = 0; index < command.value_count; index++) {
        Name parameter = {0};
        name_resolve(engine, command.values[index].parameter, &parameter);
        values[index] = (segue_value){{parameter.text, 0}, command.values[index].choice, call->numbers[index]};
    }
    command.values = values;
    engine->outbox.has_calls = true;
    engine_tap(engine, (segue_tap_event){.kind = SEGUE_TAP_CALL, .command = &command, .handle = call->handle});
}

/* Says why a call failed. */
#include "engine/engine.h"

#include <stdio.h>

segue_result engine_fail(segue *engine, segue_result result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(engine->error, sizeof(engine->error), format, arguments);
    va_end(arguments);
    return result;
}

segue_result engine_out_of_memory(segue *engine)
{
    return engine_fail(engine, SEGUE_ERROR_MEMORY, "%s", segue_result_text(SEGUE_ERROR_MEMORY));
}

const char *segue_last_error(segue *engine, char *buffer, size_t size)
{
    if (buffer == NULL || size == 0) {
        return "";
    }
    if (engine == NULL) {
        (void)snprintf(buffer, size, "the engine is null");
        return buffer;
    }
    mutex_lock(&engine->lock);
    (void)snprintf(buffer, size, "%s", engine->error);
    mutex_unlock(&engine->lock);
    return buffer;
}

const char *segue_result_text(segue_result result)
{
    static const char *const texts[] = {
        [SEGUE_OK] = "no error",
        [SEGUE_ERROR_ARGUMENT] = "an argument is null, not a number, or out of range",
        [SEGUE_ERROR_UNKNOWN_NAME] = "the config has nothing of that name",
        [SEGUE_ERROR_CONFIG] = "the config has errors",
        [SEGUE_ERROR_FILE] = "a file could not be read or written",
        [SEGUE_ERROR_DAMAGED] = "the data is damaged",
        [SEGUE_ERROR_MEMORY] = "there is not enough memory",
        [SEGUE_ERROR_FULL] = "a capacity is used up",
        [SEGUE_ERROR_STATE] = "the engine cannot do that as it is being driven",
        [SEGUE_ERROR_DEVICE] = "the sound device is not usable",
    };
    return (size_t)result < COUNT_OF(texts) ? texts[result] : "an unknown result";
}

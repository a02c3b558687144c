/* Ends the synthesizer with a message: it has nothing to save, so no caller handles errors. */
#pragma once

_Noreturn void fail(const char *subject, const char *cause);

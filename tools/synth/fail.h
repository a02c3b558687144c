/* Ends the synthesizer with a message: it has nothing to save, so no caller handles errors. */
#ifndef SYNTH_FAIL_H
#define SYNTH_FAIL_H

_Noreturn void fail(const char *subject, const char *cause);

#endif

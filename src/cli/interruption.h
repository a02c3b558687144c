/* Turns Ctrl-C and its kin into a request, so that a command can tidy up first. */
#pragma once

#include <stdbool.h>

/* A write to a closed pipe, or past the limit on a file's size, then fails like one to a full disk. */
void let_writes_fail(void);

void interruptions_catch(void);
bool interrupted(void);

/* If there was one, ends the process by that signal, as shells and build tools expect. */
void interruption_pass_on(void);

/* Turns Ctrl-C and its kin into a request, so that a command can tidy up first. */
#pragma once

#include <stdbool.h>

void interruptions_catch(void);
bool interrupted(void);

/* If there was one, ends the process by that signal, as shells and build tools expect. */
void interruption_pass_on(void);

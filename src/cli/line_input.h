/* Lines from standard input, without waiting for them. */
#pragma once

#include <stdbool.h>

bool line_input_start(void);

/* The next line, valid until the next call; or null if none has come yet. */
const char *line_input_next(void);

/* Whether the input has ended, and every line has been taken. */
bool line_input_ended(void);

void line_input_stop(void);

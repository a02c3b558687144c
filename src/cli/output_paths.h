/* Keeps what a command writes away from what the user would miss. */
#pragma once

#include "cli/options.h"
#include "scene/file_log.h"

/* On false, two options name one file, and it has said so as a wrong command line. */
bool outputs_are_distinct(const Options *options);

/* On false, an output would replace a file that was read, or another of the project's, and it has said so. */
bool outputs_are_safe(const Options *options, const FileLog *inputs);

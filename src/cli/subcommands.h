/* The subcommands. Each is defined in the file of its name, and listed in main.c. */
#pragma once

#include "cli/options.h"

extern const Subcommand check_subcommand;
extern const Subcommand diff_subcommand;
extern const Subcommand explain_subcommand;
extern const Subcommand import_subcommand;
extern const Subcommand init_subcommand;
extern const Subcommand play_subcommand;
extern const Subcommand render_subcommand;
extern const Subcommand stats_subcommand;
extern const Subcommand test_subcommand;

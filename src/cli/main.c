/* The segue command: finds the subcommand, and runs it. */
#include "base/name.h"
#include "cli/interruption.h"
#include "cli/subcommands.h"

#include <errno.h>
#include <string.h>

static const Subcommand *const subcommands[] = {
    &init_subcommand,    &check_subcommand, &play_subcommand, &render_subcommand, &test_subcommand,
    &explain_subcommand, &stats_subcommand, &diff_subcommand, &import_subcommand, NULL,
};

static void print_overview(FILE *stream)
{
    fputs("Usage: segue COMMAND [ARGUMENTS]\n\nGame audio as text.\n\nCommands:\n", stream);
    for (const Subcommand *const *each = subcommands; *each; each++) {
        fprintf(stream, "  %-9s%s\n", (*each)->name, (*each)->summary);
    }
    fputs("\n`segue COMMAND --help` gives a command's options and an example; `segue --version` gives the version.\n"
          "The exit code is 0 for success, 1 for a fault in the files or a failed expectation, and 2 for a wrong\n"
          "command line.\n",
          stream);
}

/* On null, it has said so. */
static const Subcommand *find_subcommand(const char *name)
{
    Suggestion suggestion = suggestion_for(name);
    for (const Subcommand *const *each = subcommands; *each; each++) {
        if (strcmp(name, (*each)->name) == 0) {
            return *each;
        }
        suggestion_offer(&suggestion, (*each)->name);
    }
    suggestion_offer(&suggestion, "--help");
    suggestion_offer(&suggestion, "--version");
    if (suggestion.best) {
        fault("unknown command '%s'; did you mean '%s'?", name, suggestion.best);
    } else {
        fault("unknown command '%s'; `segue --help` lists them", name);
    }
    return NULL;
}

static int run(int count, char **arguments)
{
    if (count == 0) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    const char *first = arguments[0];
    if (strcmp(first, "--version") == 0) {
        puts("segue " SEGUE_VERSION);
        return EXIT_OK;
    }
    const bool wants_help = strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0;
    if (wants_help && count == 1) {
        print_overview(stdout);
        return EXIT_OK;
    }
    const Subcommand *subcommand = find_subcommand(wants_help ? arguments[1] : first);
    Options options = {.help = true};
    if (!subcommand || (!wants_help && !options_read(subcommand, count, arguments, &options))) {
        return EXIT_USAGE;
    }
    if (options.help) {
        options_print_help(subcommand, stdout);
        return EXIT_OK;
    }
    return subcommand->run(&options);
}

int main(int count, char **arguments)
{
    let_writes_fail();
    const int code = run(count - 1, arguments + 1);
    if (fflush(stdout) != 0) {
        return fault("cannot write to standard output: %s", strerror(errno));
    }
    return ferror(stdout) ? fault("some of standard output could not be written") : code;
}

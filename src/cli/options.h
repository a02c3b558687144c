/* The options that subcommands share, and reading them from a command line. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum {
    EXIT_OK = 0,
    EXIT_FAULT = 1, /* in the user's files, or a failed expectation */
    EXIT_USAGE = 2,
};

/* A new option needs a name here, a member of Options, and a row in options.c. */
typedef enum {
    OPTION_OUTPUT,
    OPTION_RATE,
    OPTION_BLOCK,
    OPTION_TRACE,
    OPTION_REPORT,
    OPTION_AT,
    OPTION_SEEDS,
    OPTION_JUNIT,
    OPTION_STRICT,
    OPTION_FORMAT,
    OPTION_NO_AUDIO,
    OPTION_PLAIN,
    OPTION_FORCE,
    OPTION_SEED,
    OPTION_SETTINGS,
    OPTION_AUDIO,
    OPTION_HELP,
    OPTION_COUNT,
} OptionName;

typedef uint32_t OptionSet;
#define OPTION(name)   (UINT32_C(1) << OPTION_##name)
#define ENGINE_OPTIONS (OPTION(SEED) | OPTION(SETTINGS) | OPTION(AUDIO))

typedef struct Subcommand Subcommand;

/* What was not given is zero. */
typedef struct {
    const Subcommand *subcommand;
    char *const *operands;
    int operand_count;
    OptionSet given;
    const char *output, *trace, *report, *junit, *format, *settings, *audio;
    uint64_t rate, block, seed, seeds;
    double at; /* seconds */
    bool strict, no_audio, plain, force, help;
} Options;

#define ANY_NUMBER INT32_MAX

struct Subcommand {
    const char *name;
    const char *operands; /* as the help shows them: "CONFIG SCENE..." */
    const char *summary;
    const char *example;
    int least_operands, most_operands;
    OptionSet accepted, required;
    int (*run)(const Options *options); /* returns the exit code */
};

/* `arguments` starts at the subcommand's name. On false, it has said what is wrong. */
bool options_read(const Subcommand *subcommand, int count, char **arguments, Options *options);

void options_print_help(const Subcommand *subcommand, FILE *stream);

/* Says what is wrong with the command line, and returns EXIT_USAGE. */
int usage_error(const Subcommand *subcommand, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Says what went wrong where there is no line of a file to point to, and returns EXIT_FAULT. */
int fault(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The same for a file that could not be written, with the cause from errno. */
int cannot_write(const char *path);

/* One table of options, which serves both reading a command line and its help. */
#include "cli/options.h"

#include "base/name.h"
#include "base/path.h"
#include "scene/scanner.h"
#include "scene/scene.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef enum { TAKES_NOTHING, TAKES_TEXT, TAKES_NUMBER, TAKES_TIME } Takes;

typedef struct {
    const char *name;
    const char *placeholder;
    const char *help;
    size_t offset;
    uint64_t least, most;
    Takes takes;
    char letter;
} OptionSpec;

#define FLAG(member) .takes = TAKES_NOTHING, .offset = offsetof(Options, member)
#define TEXT(member) .takes = TAKES_TEXT, .offset = offsetof(Options, member)
#define TIME(member) .takes = TAKES_TIME, .offset = offsetof(Options, member)
#define NUMBER(member, low, high)                                                                                      \
    .takes = TAKES_NUMBER, .offset = offsetof(Options, member), .least = (low), .most = (high)

static const OptionSpec specs[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"output", "FILE", "Where to write the result", TEXT(output), .letter = 'o'},
    [OPTION_RATE] = {"rate", "HZ", "The sample rate (the scene's own, or else 48000)",
                     NUMBER(rate, LOWEST_RATE, HIGHEST_RATE)},
    [OPTION_BLOCK] = {"block", "N", "Frames rendered at a time, which never changes the result",
                      NUMBER(block, 1, 1U << 20U)},
    [OPTION_TRACE] = {"trace", "FILE", "Write all that happens, as one JSON object a line", TEXT(trace)},
    [OPTION_REPORT] = {"report", "FILE", "Write a timeline with the audio, as one HTML page", TEXT(report)},
    [OPTION_AT] = {"at", "TIME", "The moment in the scene, such as 12.5, 90s or 1:30", TIME(at)},
    [OPTION_SEEDS] = {"seeds", "N", "Run each scene with this many seeds, counting up from the first",
                      NUMBER(seeds, 1, 1000000)},
    [OPTION_JUNIT] = {"junit", "FILE", "Write the results as JUnit XML", TEXT(junit)},
    [OPTION_STRICT] = {"strict", NULL, "Fail on warnings too", FLAG(strict)},
    [OPTION_FORMAT] = {"format", "NAME", "Write diagnostics as text, json, github or sarif", TEXT(format)},
    [OPTION_NO_AUDIO] = {"no-audio", NULL, "Check only the text, and that its files exist", FLAG(no_audio)},
    [OPTION_PLAIN] = {"plain", NULL, "Read and print plain lines, even on a terminal", FLAG(plain)},
    [OPTION_FORCE] = {"force", NULL, "Replace the output if it exists", FLAG(force)},
    [OPTION_SEED] = {"seed", "N", "The seed of every random choice (the scene's own, or else 1)",
                     NUMBER(seed, 0, UINT64_MAX)},
    [OPTION_SETTINGS] = {"settings", "FILE", "The player's settings, as an INI file", TEXT(settings)},
    [OPTION_AUDIO] = {"audio", "DIR", "Stands in for the config's Audio Folder", TEXT(audio)},
    [OPTION_HELP] = {"help", NULL, "Show this help", FLAG(help), .letter = 'h'},
};

/* getopt_long's code for an option with no letter. */
#define FIRST_LONG_CODE 256

static int code_of(unsigned index)
{
    return specs[index].letter ? specs[index].letter : FIRST_LONG_CODE + (int)index;
}

static bool holds(OptionSet set, unsigned index)
{
    return (set >> index) & 1U;
}

static bool accepts(const Subcommand *subcommand, unsigned index)
{
    return holds(subcommand->accepted | OPTION(HELP), index);
}

int usage_error(const Subcommand *subcommand, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "segue %s: ", subcommand->name);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nUsage: segue %s %s\nSee `segue %s --help`.\n", subcommand->name, subcommand->operands,
            subcommand->name);
    return EXIT_USAGE;
}

int fault(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("segue: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    return EXIT_FAULT;
}

int cannot_write(const char *path)
{
    return fault("cannot write '%s': %s", path, strerror(errno));
}

static bool store_number(const OptionSpec *spec, const char *text, Options *options)
{
    char *end = NULL;
    errno = 0;
    const uint64_t number = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || *end || errno || number < spec->least || number > spec->most) {
        usage_error(options->subcommand, "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                    spec->name, spec->least, spec->most, text);
        return false;
    }
    memcpy((char *)options + spec->offset, &number, sizeof number);
    return true;
}

static bool store_time(const OptionSpec *spec, const char *text, Options *options)
{
    double seconds = 0;
    Quantity quantity = {0};
    if (quantity_or_clock_read(text, strlen(text), &quantity) != strlen(text) ||
        !quantity_seconds(quantity, &seconds) || seconds < 0) {
        usage_error(options->subcommand, "--%s takes a time such as 12.5, 250ms, 2min or 1:30, not '%s'", spec->name,
                    text);
        return false;
    }
    memcpy((char *)options + spec->offset, &seconds, sizeof seconds);
    return true;
}

static bool store(unsigned index, const char *text, Options *options)
{
    const OptionSpec *spec = &specs[index];
    void *member = (char *)options + spec->offset;
    options->given |= UINT32_C(1) << index;
    if (spec->takes == TAKES_NOTHING) {
        *(bool *)member = true;
        return true;
    }
    if (!text[0] || strncmp(text, "--", 2) == 0) {
        usage_error(options->subcommand, "--%s needs a value", spec->name);
        return false;
    }
    if (spec->takes == TAKES_NUMBER) {
        return store_number(spec, text, options);
    }
    if (spec->takes == TAKES_TIME) {
        return store_time(spec, text, options);
    }
    *(const char **)member = text;
    return true;
}

static void report_unknown(const Subcommand *subcommand, const char *argument)
{
    char name[64];
    const char *start = argument + strspn(argument, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    Suggestion suggestion = suggestion_for(name);
    for (unsigned index = 0; index < OPTION_COUNT; index++) {
        if (accepts(subcommand, index)) {
            suggestion_offer(&suggestion, specs[index].name);
        }
    }
    if (suggestion.best) {
        usage_error(subcommand, "unknown option '%s'; did you mean --%s?", argument, suggestion.best);
    } else {
        usage_error(subcommand, "unknown option '%s'", argument);
    }
}

/* Both start as zeros. */
static void describe_for_getopt(const Subcommand *subcommand, struct option *names, char *letters)
{
    /* '-' hands over operands in place, so that options may follow them; ':' tells a missing value apart. */
    *letters++ = '-';
    *letters++ = ':';
    for (unsigned index = 0; index < OPTION_COUNT; index++) {
        const OptionSpec *spec = &specs[index];
        if (!accepts(subcommand, index)) {
            continue;
        }
        *names++ =
            (struct option){spec->name, spec->placeholder ? required_argument : no_argument, NULL, code_of(index)};
        if (spec->letter) {
            *letters++ = spec->letter;
        }
        if (spec->letter && spec->placeholder) {
            *letters++ = ':';
        }
    }
}

static bool take_option(int code, const char *argument, Options *options)
{
    for (unsigned index = 0; index < OPTION_COUNT; index++) {
        if (code == code_of(index)) {
            return store(index, optarg, options);
        }
    }
    if (code == ':') {
        usage_error(options->subcommand, "%s needs a value", argument);
    } else {
        report_unknown(options->subcommand, argument);
    }
    return false;
}

static bool is_complete(const Options *options)
{
    const Subcommand *subcommand = options->subcommand;
    if (options->operand_count < subcommand->least_operands) {
        usage_error(subcommand, "too few arguments");
        return false;
    }
    if (options->operand_count > subcommand->most_operands) {
        usage_error(subcommand, "one argument too many: '%s'", options->operands[subcommand->most_operands]);
        return false;
    }
    if (strncmp(subcommand->operands, "CONFIG", strlen("CONFIG")) == 0 &&
        path_ends_with(options->operands[0], ".scene")) {
        usage_error(subcommand, "'%s' is a scene, and the first argument must be a config", options->operands[0]);
        return false;
    }
    for (unsigned index = 0; index < OPTION_COUNT; index++) {
        if (holds(subcommand->required & ~options->given, index)) {
            usage_error(subcommand, "--%s %s is needed", specs[index].name, specs[index].placeholder);
            return false;
        }
    }
    return true;
}

bool options_read(const Subcommand *subcommand, int count, char **arguments, Options *options)
{
    struct option names[OPTION_COUNT + 1] = {0};
    char letters[2 * OPTION_COUNT + 3] = {0};
    describe_for_getopt(subcommand, names, letters);

    /* Operands are gathered at the front, over arguments that have been read already. */
    *options = (Options){.subcommand = subcommand, .operands = arguments + 1};
    while (optind < count) {
        const char *argument = arguments[optind];
        const int code = getopt_long(count, arguments, letters, names, NULL);
        if (code == -1) {
            break;
        }
        if (code == 1) {
            arguments[++options->operand_count] = optarg;
        } else if (!take_option(code, argument, options)) {
            return false;
        }
    }
    for (int index = optind; index < count; index++) {
        arguments[++options->operand_count] = arguments[index];
    }
    return options->help || is_complete(options);
}

void options_print_help(const Subcommand *subcommand, FILE *stream)
{
    fprintf(stream, "Usage: segue %s %s\n\n%s.\n\nOptions:\n", subcommand->name, subcommand->operands,
            subcommand->summary);
    for (unsigned index = 0; index < OPTION_COUNT; index++) {
        const OptionSpec *spec = &specs[index];
        if (accepts(subcommand, index)) {
            const char letter[] = {'-', spec->letter, ',', '\0'};
            char name[32];
            snprintf(name, sizeof name, "--%s %s", spec->name, spec->placeholder ? spec->placeholder : "");
            fprintf(stream, "  %3s %-16s %s\n", spec->letter ? letter : "", name, spec->help);
        }
    }
    fprintf(stream, "\nExample:\n  %s\n", subcommand->example);
}

/* Stands in for the console in a build without curses, where `segue play` reads plain lines. */
#include "console/console.h"

Console *console_new(const char *config)
{
    (void)config;
    return NULL;
}

bool console_start(Console *console, Live *live, Scene *scene, uint64_t seed)
{
    (void)console, (void)live, (void)scene, (void)seed;
    return false;
}

bool console_tick(Console *console)
{
    (void)console;
    return false;
}

void console_take_notice(Console *console, const segue_notice *notice)
{
    (void)console, (void)notice;
}

void console_take_problem(Console *console, const segue_diagnostic *diagnostic)
{
    (void)console, (void)diagnostic;
}

void console_take_line(Console *console, const SceneLine *line)
{
    (void)console, (void)line;
}

void console_free(Console *console)
{
    (void)console;
}

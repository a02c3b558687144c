/* Catches the signals that ask a command to stop. */
#include "cli/interruption.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_int caught;

static void note_signal(int number)
{
    caught = number;
    /* Plain C forgets a handler once it has run. */
    signal(number, note_signal);
}

/* What nohup has told it to ignore stays ignored. */
static void catch_signal(int number)
{
    if (signal(number, note_signal) == SIG_IGN && number != SIGINT) {
        signal(number, SIG_IGN);
    }
}

void interruptions_catch(void)
{
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
#ifndef _WIN32
    catch_signal(SIGHUP);
#endif
}

void let_writes_fail(void)
{
#ifndef _WIN32
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#endif
}

bool interrupted(void)
{
    return caught != 0;
}

void interruption_pass_on(void)
{
    if (caught) {
        signal(caught, SIG_DFL);
        raise(caught);
    }
}

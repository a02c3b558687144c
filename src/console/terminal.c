/* Curses' start and end, and its keys. The terminal is the process's own, so this state is too. */
#include "console/terminal.h"

#include "base/memory.h"
#include "console/pen.h"

#include <curses.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

#define ESCAPE_MILLISECONDS 25

/* Those that end the process on the spot. The rest ask it to stop, and it closes the terminal on its way. */
static const int fatal_signals[] = {SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};

static struct {
    SCREEN *screen;
    struct termios modes;
    char farewell[256];
    struct sigaction handlers[COUNT_OF(fatal_signals)];
} terminal;

bool terminal_prepare(void)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) || tcgetpgrp(STDIN_FILENO) != getpgrp()) {
        return false;
    }
    /* With no locale, as in most containers, the terminal is still all but sure to speak UTF-8. */
    const char *locale = setlocale(LC_CTYPE, "");
    if (!locale || strcmp(locale, "C") == 0 || strcmp(locale, "POSIX") == 0) {
        (void)setlocale(LC_CTYPE, "C.UTF-8");
    }
    return true;
}

static void restore_and_pass_on(int number)
{
    (void)!write(STDOUT_FILENO, terminal.farewell, strlen(terminal.farewell));
    tcsetattr(STDIN_FILENO, TCSANOW, &terminal.modes);
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        sigaction(fatal_signals[i], &terminal.handlers[i], NULL);
    }
    (void)raise(number);
}

static const char *capability(const char *name)
{
    const char *text = tigetstr(name);
    return text ? text : "";
}

static void guard_against_crashes(void)
{
    (void)snprintf(terminal.farewell, sizeof terminal.farewell, "%s%s%s%s", capability("sgr0"), capability("cnorm"),
                   capability("rmkx"), capability("rmcup"));
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        sigaction(fatal_signals[i], NULL, &terminal.handlers[i]);
        if (terminal.handlers[i].sa_handler != SIG_IGN) {
            sigaction(fatal_signals[i], &(struct sigaction){.sa_handler = restore_and_pass_on}, NULL);
        }
    }
}

/* Or Ctrl-S would freeze the screen. */
static void turn_off_flow_control(void)
{
    struct termios modes;
    if (tcgetattr(STDIN_FILENO, &modes) == 0) {
        modes.c_iflag &= ~(tcflag_t)IXON;
        tcsetattr(STDIN_FILENO, TCSANOW, &modes);
        def_prog_mode();
    }
}

/* Asked first, since newterm leaks when it fails. */
static bool is_known_terminal(void)
{
    int fault = 0;
    return setupterm(NULL, STDOUT_FILENO, &fault) == OK && del_curterm(cur_term) == OK;
}

bool terminal_open(void)
{
    terminal.screen =
        tcgetattr(STDIN_FILENO, &terminal.modes) == 0 && is_known_terminal() ? newterm(NULL, stdout, stdin) : NULL;
    if (!terminal.screen) {
        return false;
    }
    guard_against_crashes();
    if (!capability("cup")[0]) {
        terminal_close();
        return false;
    }
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    set_escdelay(ESCAPE_MILLISECONDS);
    turn_off_flow_control();
    styles_init();
    return true;
}

void terminal_close(void)
{
    if (!terminal.screen) {
        return;
    }
    endwin();
    delscreen(terminal.screen);
    terminal.screen = NULL;
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        sigaction(fatal_signals[i], &terminal.handlers[i], NULL);
    }
}

static Key key_of_code(wint_t code)
{
    static const Key keys[][2] = {
        {KEY_ENTER, PRESS_ENTER},         {KEY_BTAB, PRESS_BACK_TAB},      {KEY_UP, PRESS_UP},
        {KEY_DOWN, PRESS_DOWN},           {KEY_LEFT, PRESS_LEFT},          {KEY_RIGHT, PRESS_RIGHT},
        {KEY_SLEFT, PRESS_SHIFT_LEFT},    {KEY_SRIGHT, PRESS_SHIFT_RIGHT}, {KEY_PPAGE, PRESS_PAGE_UP},
        {KEY_NPAGE, PRESS_PAGE_DOWN},     {KEY_HOME, PRESS_HOME},          {KEY_END, PRESS_END},
        {KEY_BACKSPACE, PRESS_BACKSPACE}, {KEY_DC, PRESS_DELETE},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i][0] == (Key)code) {
            return keys[i][1];
        }
    }
    return PRESS_OTHER;
}

static Key key_of_character(wint_t character)
{
    switch (character) {
    case '\n':
    case '\r':
        return PRESS_ENTER;
    case '\t':
        return PRESS_TAB;
    case '\b':
    case 0x7f:
        return PRESS_BACKSPACE;
    case CONTROL('L'):
        clearok(curscr, TRUE);
        return PRESS_OTHER;
    default:
        return (Key)character;
    }
}

/* The rest of a sequence that curses does not know would otherwise be typed as text. */
static Key key_after_escape(void)
{
    wint_t next = 0;
    const int kind = get_wch(&next);
    if (kind == OK && next == '[') {
        while (get_wch(&next) == OK && next < '@') {
        }
        return PRESS_OTHER;
    }
    if (kind == OK) {
        unget_wch((wchar_t)next);
    } else if (kind == KEY_CODE_YES) {
        ungetch((int)next);
    }
    return PRESS_ESCAPE;
}

Key terminal_key(void)
{
    wint_t code = 0;
    const int kind = get_wch(&code);
    if (kind != OK) {
        return kind == KEY_CODE_YES ? key_of_code(code) : PRESS_NOTHING;
    }
    return code == PRESS_ESCAPE ? key_after_escape() : key_of_character(code);
}

bool terminal_is_gone(void)
{
    struct pollfd input = {.fd = STDIN_FILENO};
    return poll(&input, 1, 0) > 0 && (input.revents & (POLLHUP | POLLERR));
}

# Without curses, `segue play` reads plain lines. The console also needs POSIX's terminals.
curses_dep = dependency(
  'ncursesw',
  required: get_option('console').require(with_sdl and host_machine.system() != 'windows'),
  include_type: 'system',
)
with_console = curses_dep.found()

console_sources = files('console_absent.c')
if with_console
  console_sources = files(
    'catalogue.c',
    'completion.c',
    'console.c',
    'editor.c',
    'keys.c',
    'messages.c',
    'panels.c',
    'pen.c',
    'problems.c',
    'prompt.c',
    'screen.c',
    'terminal.c',
    'transcript.c',
  )
endif

# A library of its own, because curses brings compiler flags that the rest of the command should not get.
console = static_library(
  'segue-console',
  console_sources,
  c_args: [strict_warnings, '-DNCURSES_WIDECHAR=1'],
  dependencies: [tools_dep, curses_dep, dependency('libutf8proc')],
)
console_dep = declare_dependency(link_with: console)

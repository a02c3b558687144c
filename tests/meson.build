# Each folder adds its programs to test_programs: {'name': files(...)}. A program that needs more adds to test_options:
# {'name': {'dependencies': [...], 'c_args': [...], 'link_args': [...], 'threads': true}}, where any key may be left out.
# Those marked 'threads' also run under ThreadSanitizer.
test_programs = {}
test_options = {}
foreach folder : ['base', 'syntax', 'model', 'compile', 'dsp', 'asset', 'mix', 'world', 'engine', 'scene', 'analysis', 'import', 'fuzz', 'sdl', 'cli', 'docs']
  if with_sdl or folder != 'sdl'
    subdir(folder)
  endif
endforeach

test_includes = include_directories('.', 'support')
test_libraries = [check_dep, dependency('sndfile'), tools_dep]
# On Windows, Check declares its messages in Microsoft's format, though it prints them in C99's.
test_arguments = host_machine.system() == 'windows' ? ['-Wno-format'] : []

support = static_library(
  'test-support',
  files('support/allocator.c', 'support/measure.c', 'support/runner.c', 'support/scratch.c', 'support/signals.c'),
  host_machine.system() == 'windows' ? 'support/system_windows.c' : 'support/system_posix.c',
  c_args: [strict_warnings, test_arguments, '-DPROJECT_ROOT="@0@"'.format(meson.project_source_root()), '-DCOMMAND_PATH="@0@"'.format(segue_command.full_path())],
  include_directories: test_includes,
  dependencies: test_libraries,
)

threaded_programs = []
foreach name, sources : test_programs
  options = test_options.get(name, {})
  program = executable(
    'test_' + name,
    sources,
    c_args: [options.get('c_args', []), test_arguments],
    link_args: options.get('link_args', []),
    include_directories: test_includes,
    link_with: support,
    dependencies: [test_libraries, options.get('dependencies', [])],
  )
  test(name, program, suite: options.get('threads', false) ? ['threads'] : [], depends: segue_command, timeout: 600)
  if options.get('threads', false)
    threaded_programs += program
  endif
endforeach
alias_target('threaded-tests', support, threaded_programs, segue_command)

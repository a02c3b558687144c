test_programs += {
  'command_line': files('test_command_line.c'),
  'explain': files('test_explain.c'),
  'init': files('test_init.c'),
  'render': files('test_render.c'),
  'report': files('test_report.c'),
  'stats_and_diff': files('test_stats_and_diff.c'),
}
test_options += {'render': {'dependencies': [dependency('jansson')]}}
if with_sdl and not meson.is_cross_build()
  test_programs += {'play': files('test_play.c')}
endif
if not meson.is_cross_build() and host_machine.system() != 'windows'
  test_programs += {'failed_writes': files('test_failed_writes.c'), 'shell_help': files('test_shell_help.c')}
endif
if with_console and not meson.is_cross_build()
  test_programs += {'console': files('test_console.c')}
  test_options += {'console': {'c_args': ['-D_XOPEN_SOURCE=700']}}
endif

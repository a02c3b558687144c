test_programs += {'command_line': files('test_command_line.c'), 'render': files('test_render.c')}
test_programs += {'init': files('test_init.c')}
test_options += {'render': {'dependencies': [dependency('jansson')]}}
test_programs += {'explain': files('test_explain.c'), 'stats_and_diff': files('test_stats_and_diff.c')}
test_programs += {'report': files('test_report.c')}
if with_sdl and not meson.is_cross_build()
  test_programs += {'play': files('test_play.c')}
endif
if not meson.is_cross_build() and host_machine.system() != 'windows'
  test_programs += {'shell_help': files('test_shell_help.c')}
endif
if with_console and not meson.is_cross_build()
  test_programs += {'console': files('test_console.c')}
  test_options += {'console': {'c_args': ['-D_XOPEN_SOURCE=700']}}
endif

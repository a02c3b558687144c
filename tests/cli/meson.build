test_programs += {'command_line': files('test_command_line.c'), 'render': files('test_render.c')}
test_options += {'render': {'dependencies': [dependency('jansson')]}}
if with_sdl and not meson.is_cross_build()
  test_programs += {'play': files('test_play.c')}
endif

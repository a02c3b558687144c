# It runs the compiler on examples that use SDL.
if with_sdl and not meson.is_cross_build() and host_machine.system() != 'windows'
  test_programs += {'docs': files('examples.c', 'links.c', 'page.c')}
  test_options += {
    'docs': {
      'c_args': [
        '-DC_COMPILER="@0@"'.format(' '.join(cc.cmd_array())),
        '-DSDL_HEADERS="@0@"'.format(sdl_dependencies[1].get_variable('includedir') / 'SDL2'),
      ],
    },
  }
endif

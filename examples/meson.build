if not with_sdl
  subdir_done()
endif

executable('minimal', 'minimal.c', c_args: strict_warnings, dependencies: sdl_dep)

marsh_walk = executable(
  'marsh-walk',
  files('marsh_walk/ground.c', 'marsh_walk/input.c', 'marsh_walk/main.c', 'marsh_walk/marsh.c', 'marsh_walk/report.c', 'marsh_walk/view.c'),
  c_args: [strict_warnings, '-DDEFAULT_CONFIG="@0@"'.format(meson.current_source_dir() / 'marsh_walk/game.segue')],
  dependencies: sdl_dep,
)

test(
  'marsh_walk_runs',
  marsh_walk,
  args: ['--script', 'D 0.5 nr 0.3 wa 0.2'],
  env: {'SDL_VIDEODRIVER': 'dummy', 'SDL_AUDIODRIVER': 'dummy'},
  timeout: 120,
)

test_programs += {
  'sdl_devices': files('devices.c', 'listening.c'),
  'sdl_channels': files('channels.c', 'listening.c'),
}
test_options += {
  'sdl_devices': {'dependencies': [sdl_dep], 'threads': true},
  'sdl_channels': {'dependencies': [sdl_dep], 'threads': true},
}

walk = '../../examples/marsh_walk'
test_programs += {'marsh_walk': files('marsh_walk.c', walk / 'input.c', walk / 'marsh.c', walk / 'report.c')}
test_options += {'marsh_walk': {'dependencies': [sdl_dep]}}

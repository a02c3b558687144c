sdl_sources += files('bridge.c', 'carriers.c', 'device.c')

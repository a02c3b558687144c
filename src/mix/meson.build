core_sources += files('bus.c', 'conversions.c', 'graph.c', 'mixer.c', 'playhead.c', 'reel.c', 'sends.c', 'voices.c')

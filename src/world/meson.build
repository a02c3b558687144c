core_sources += files('emitters.c', 'field.c', 'fields.c', 'grid.c', 'tally.c', 'world.c')

core_sources += files(
  'schema.c',
  'schema_mix.c',
  'schema_music.c',
  'schema_sound.c',
  'schema_types.c',
  'schema_warnings.c',
)

core_sources += files(
  'arena.c',
  'diagnostics.c',
  'excerpt.c',
  'file.c',
  'file_posix.c',
  'file_writer_posix.c',
  'map.c',
  'memory.c',
  'name.c',
  'path.c',
  'ring.c',
  'thread.c',
)
if fs.exists('geometry.c')
  core_sources += files('geometry.c')
endif

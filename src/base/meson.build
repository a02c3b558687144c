core_sources += files(
  'arena.c',
  'diagnostics.c',
  'excerpt.c',
  'file.c',
  'file_writer.c',
  'geometry.c',
  'latest.c',
  'map.c',
  'memory.c',
  'name.c',
  'path.c',
  'ring.c',
)
core_dependencies += dependency('libutf8proc')

if host_machine.system() == 'windows'
  core_sources += files('draft_windows.c', 'file_windows.c', 'thread_windows.c', 'wide_path.c')
else
  core_sources += files('draft_posix.c', 'file_posix.c', 'thread_posix.c')
  core_dependencies += dependency('threads')
endif

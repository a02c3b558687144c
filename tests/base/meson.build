test_programs += {
  'diagnostics': files('diagnostics.c'),
  'files': files('files.c'),
  'memory': files('memory.c'),
  'names': files('names.c'),
  'support': files('support.c'),
  'threads': files('threads.c'),
}
test_options += {'threads': {'threads': true}}

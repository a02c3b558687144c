fuzz_sources = files('game.c', 'memory_files.c', 'playing.c', 'save.c', 'targets.c')
test_programs += {'fuzz': [fuzz_sources, files('replay.c')]}

# tools/fuzz builds this, with clang.
executable(
  'segue-fuzz',
  fuzz_sources,
  'entry.c',
  link_args: '-fsanitize=fuzzer',
  dependencies: tools_dep,
  build_by_default: false,
)

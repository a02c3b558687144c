test_programs += {
  'compile': files(
    'compiling.c',
    'describe.c',
    'like.c',
    'limits.c',
    'mistakes.c',
    'music.c',
    'sounds.c',
    'values.c',
    'whole_configs.c',
  ),
}

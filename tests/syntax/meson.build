test_programs += {
  'syntax': files(
    'braces.c',
    'files.c',
    'includes.c',
    'other_spellings.c',
    'quantities.c',
    'reading.c',
    'settings.c',
    'strangers.c',
  ),
}

reference_writer = executable(
  'write-reference',
  files('grammars.c', 'main.c', 'manual.c', 'words.c'),
  c_args: strict_warnings,
  dependencies: core_dep,
)
if not meson.is_cross_build()
  run_target('reference', command: [reference_writer, meson.project_source_root()])
  test('reference_is_current', reference_writer, args: ['--check', meson.project_source_root()])
endif

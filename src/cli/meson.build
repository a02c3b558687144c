cli_sources = files('main.c', 'options.c')
cli_dependencies = [tools_dep]
cli_arguments = []
cli_sources += files('import.c')
cli_sources += files('check.c', 'diagnostic_output.c', 'diagnostic_report.c')
cli_dependencies += [dependency('jansson'), dependency('libutf8proc')]

if host_machine.system() == 'windows'
  cli_sources += import('windows').compile_resources('windows.rc', depend_files: 'windows.manifest')
endif

segue_command = executable(
  'segue',
  cli_sources,
  c_args: strict_warnings + cli_arguments,
  dependencies: cli_dependencies,
  install: fs.exists('../base/meson.build'),
  build_by_default: fs.exists('../base/meson.build'),
)

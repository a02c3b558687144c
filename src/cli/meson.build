cli_sources = files('main.c', 'options.c')
cli_dependencies = [tools_dep]
cli_arguments = []
cli_sources += files('import.c')
cli_sources += files('init.c', 'starter_audio.c')
cli_sources += files('check.c', 'diagnostic_output.c', 'diagnostic_report.c')
cli_dependencies += [dependency('jansson'), dependency('libutf8proc')]

cli_sources += files(
  'audio_output.c',
  'interruption.c',
  'line_input.c',
  'play.c',
  'progress.c',
  'render.c',
  'scene_setup.c',
  'test.c',
  'test_results.c',
  'trace.c',
  with_sdl ? 'speaker.c' : 'speaker_absent.c',
)
cli_dependencies += [dependency('sndfile'), dependency('ogg'), console_dep, with_sdl ? sdl_dep : []]
cli_sources += files('diff.c', 'explain.c', 'report_output.c', 'stats.c')

if host_machine.system() == 'windows'
  cli_sources += import('windows').compile_resources('windows.rc', depend_files: 'windows.manifest')
endif

segue_command = executable(
  'segue',
  cli_sources,
  c_args: strict_warnings + cli_arguments,
  dependencies: cli_dependencies,
  install: true,
)

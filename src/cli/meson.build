cli_sources = files(
  'audio_output.c',
  'check.c',
  'diagnostic_output.c',
  'diagnostic_report.c',
  'diff.c',
  'explain.c',
  'import.c',
  'init.c',
  'interruption.c',
  'line_input.c',
  'main.c',
  'options.c',
  'output_paths.c',
  'play.c',
  'progress.c',
  'render.c',
  'report_output.c',
  'scene_setup.c',
  'starter_audio.c',
  'stats.c',
  'test.c',
  'test_results.c',
  'trace.c',
  with_sdl ? 'speaker.c' : 'speaker_absent.c',
)
cli_dependencies = [
  tools_dep,
  console_dep,
  with_sdl ? sdl_dep : [],
  dependency('jansson'),
  dependency('libutf8proc'),
  dependency('ogg'),
  dependency('sndfile'),
]

if host_machine.system() == 'windows'
  cli_sources += import('windows').compile_resources('windows.rc', depend_files: 'windows.manifest')
endif

segue_command = executable(
  'segue',
  cli_sources,
  c_args: strict_warnings,
  dependencies: cli_dependencies,
  install: true,
)

tool_sources += files(
  'audio_checks.c',
  'check.c',
  'input_ranges.c',
  'listening.c',
  'listening_plan.c',
  'logic_checks.c',
  'music_checks.c',
  'parallel.c',
  'seam.c',
  'stereo_checks.c',
  'survey.c',
  'unused_audio.c',
  'unused_definitions.c',
)
tool_dependencies += dependency('libebur128')

test_programs += {
  'logic_checks': files('findings.c', 'test_logic_checks.c'),
  'survey': files('test_survey.c'),
  'audio_checks': files('findings.c', 'test_audio_checks.c'),
  'correct_material': files('findings.c', 'test_correct_material.c'),
  'check_command': files('../../src/cli/diagnostic_output.c', 'test_check_command.c'),
}
test_options += {
  'audio_checks': {'threads': true},
  'check_command': {'dependencies': [dependency('jansson'), dependency('libutf8proc')]},
}

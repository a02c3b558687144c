test_programs += {
  'decoder': files('decoding.c', 'test_decoder.c'),
  'odd_audio': files('decoding.c', 'test_odd_audio.c'),
}
test_options += {'decoder': {'dependencies': [dependency('ogg')], 'threads': true}}

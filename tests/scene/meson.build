test_programs += {
  'scene_clicks': files('playing.c', 'test_clicks.c'),
  'scene_monitor': files('test_monitor.c'),
  'scene_reading': files('test_reading.c'),
  'scene_recording': files('playing.c', 'test_recording.c'),
  'scene_running': files('playing.c', 'test_running.c'),
}
test_options += {'scene_recording': {'threads': true}}

# One program a line, so that each can be added by itself.
hearing = files('hearing.c')
test_programs += {'engine_songs': hearing + files('test_songs.c')}
test_programs += {'engine_joins': hearing + files('test_joins.c')}
test_programs += {'engine_real_songs': hearing + files('test_real_songs.c')}
test_options += {'engine_real_songs': {'c_args': with_sdl and host_machine.system() != 'windows' ? ['-DWITH_DEVICE'] : []}}
test_programs += {'engine_promises': hearing + files('test_promises.c')}
test_programs += {'engine_reload': hearing + files('test_reload.c')}
test_options += {'engine_reload': {'threads': true}}
test_programs += {'engine_saves': hearing + files('test_saves.c')}
if host_machine.system() == 'linux'
  wrapped = []
  foreach name : ['malloc', 'calloc', 'realloc', 'free', 'pthread_mutex_lock', 'pthread_mutex_trylock', 'nanosleep']
    wrapped += '-Wl,--wrap=' + name
  endforeach
  test_programs += {'engine_never_waits': hearing + files('test_never_waits.c')}
  test_options += {'engine_never_waits': {'link_args': wrapped}}
endif
test_programs += {'engine_vibes': hearing + files('vibes.c', 'test_vibes.c')}
test_programs += {'engine_vibe_music': hearing + files('vibes.c', 'test_vibe_music.c')}
foreach name : ['interruptions', 'restores', 'exhaustion']
  test_programs += {'engine_' + name: hearing + files('test_' + name + '.c')}
endforeach
test_programs += {'engine_tuning': hearing + files('test_tuning.c')}
test_programs += {'engine_fields': hearing + files('test_fields.c')}
proving = hearing + files('proving.c')
foreach name : ['values', 'sounds', 'limits', 'space', 'routes', 'buses', 'rules', 'settings', 'mishaps']
  test_programs += {'engine_' + name: proving + files('test_' + name + '.c')}
endforeach
test_programs += {'engine_faults_files': hearing + files('test_faults_files.c')}
test_programs += {'engine_faults_playing': proving + files('test_faults_playing.c')}
test_programs += {'engine_survival': hearing + files('everything.c', 'test_survival.c')}
test_programs += {'engine_threads': hearing + files('everything.c', 'test_threads.c')}
test_options += {'engine_threads': {'threads': true}}
test_programs += {'engine_properties': hearing + files('everything.c', 'test_properties.c')}
if get_option('lgpl')
  test_programs += {'engine_space_game': hearing + files('test_space_game.c')}
  test_options += {'engine_space_game': {'dependencies': [cc.find_library('csv')]}}
endif

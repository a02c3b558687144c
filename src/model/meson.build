core_sources += files('bank.c', 'condition.c', 'selection.c', 'song_time.c', 'tempo.c', 'treatment.c', 'value.c')

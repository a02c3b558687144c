# One program a line, so that each can be added by itself.
hearing = files('hearing.c')
test_programs += {'engine_songs': hearing + files('test_songs.c')}
test_programs += {'engine_joins': hearing + files('test_joins.c')}

test_programs += {'import': files('oaml.c')}

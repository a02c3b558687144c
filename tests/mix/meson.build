foreach name : ['tapes', 'resampling', 'voices', 'buses', 'effects', 'cache']
  test_programs += {'mix_' + name: files('rig.c', 'test_' + name + '.c')}
endforeach
test_options += {'mix_cache': {'threads': true}}

foreach name : ['tapes', 'resampling']
  test_programs += {'mix_' + name: files('rig.c', 'test_' + name + '.c')}
endforeach

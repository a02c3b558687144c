# Each folder adds its programs to test_programs: {'name': files(...)}.
test_programs = {}
foreach folder : ['base', 'syntax', 'model', 'compile', 'dsp', 'asset', 'mix', 'world', 'engine', 'scene', 'analysis', 'sdl', 'cli']
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach

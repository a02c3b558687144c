core_sources += files('byte_reader.c', 'containers.c', 'loop_tags.c', 'plain_wav.c')
codec_flags = []

if get_option('lgpl')
  core_sources += files('mp3.c', 'sndfile.c')
  core_dependencies += [dependency('sndfile'), dependency('libmpg123', version: '>= 1.27')]
  codec_flags += '-DSEGUE_WITH_LGPL'
endif

# A cross build takes whichever of these it finds, and refuses the other formats by name.
foreach package, source : {'vorbisfile': 'vorbis.c', 'opusfile': 'opus.c', 'flac': 'flac.c'}
  found = dependency(package, required: not meson.is_cross_build(), include_type: 'system')
  if found.found()
    core_sources += files(source)
    core_dependencies += found
    codec_flags += '-DSEGUE_WITH_' + package.to_upper()
  endif
endforeach

core_sources += files('formats.c')
core_dependencies += declare_dependency(compile_args: codec_flags)

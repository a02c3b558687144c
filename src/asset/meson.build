core_sources += files('decoder.c')
subdir('codecs')

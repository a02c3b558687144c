core_sources += files('blocks.c', 'decoder.c', 'load.c', 'pages.c', 'source.c', 'store.c')
subdir('codecs')

# The libraries that games link, and the files by which their builds find them.
parts = {'segue': {'code': core, 'header': 'segue.h', 'needs': core_dependencies, 'says': 'Game audio as text'}}
if with_sdl
  parts += {
    'segue-sdl': {'code': sdl_core, 'header': 'segue_sdl.h', 'needs': sdl_dependencies, 'says': 'Segue through SDL_mixer'},
  }
endif

# Until 1.0, a new minor version may change the binary interface.
numbers = meson.project_version().split('.')
abi_version = numbers[0] == '0' ? '0.' + numbers[1] : numbers[0]

objcopy = find_program('objcopy', required: false)
can_seal = objcopy.found() and cc.get_linker_id().startswith('ld.') and not get_option('b_lto')
libraries = {}

foreach name, part : parts
  # Hidden visibility does nothing for a static library. So the code is linked into one object, in which every name but
  # segue_* is made local, and cannot clash with a game's.
  sealed = []
  if can_seal
    joined = custom_target(
      input: part['code'],
      output: name + '-joined.o',
      command: [cc.cmd_array(), '-r', '-nostdlib', '-o', '@OUTPUT@', '-Wl,--whole-archive', '@INPUT@'],
    )
    sealed = custom_target(
      input: joined,
      output: name + '.o',
      command: [objcopy, '--wildcard', '--keep-global-symbol=segue_*', '@INPUT@', '@OUTPUT@'],
    )
  endif

  below = name == 'segue' ? [] : [libraries['segue']]
  built = library(
    name,
    sealed,
    link_whole: can_seal ? [] : part['code'],
    link_with: below,
    link_args: cc.get_supported_link_arguments('-Wl,--version-script=' + meson.current_source_dir() / 'exports.map'),
    dependencies: [part['needs'], math_dep],
    version: meson.project_version(),
    soversion: abi_version,
    install: not meson.is_subproject() or get_option('default_library') != 'static',
  )
  libraries += {name: built}

  # A game that uses the bridge calls Segue and SDL_mixer itself.
  public_needs = name == 'segue' ? [] : part['needs']
  meson.override_dependency(
    name,
    declare_dependency(link_with: [built, below], include_directories: public_includes, dependencies: public_needs),
  )
  if not meson.is_subproject()
    install_headers('../src/include' / part['header'])
    import('pkgconfig').generate(built, description: part['says'], libraries: [below, public_needs])
  endif
endforeach

if not meson.is_subproject()
  cmake = import('cmake')
  cmake.write_basic_package_version_file(
    name: 'segue',
    version: meson.project_version(),
    compatibility: numbers[0] == '0' ? 'SameMinorVersion' : 'SameMajorVersion',
  )
  modules = []
  foreach need : core_dependencies
    modules += need.found() and need.type_name() == 'pkgconfig' ? need.name() : []
  endforeach
  cmake.configure_package_config_file(
    name: 'segue',
    input: 'segueConfig.cmake.in',
    configuration: configuration_data({
      'ABI_VERSION': abi_version,
      'INCLUDE_FOLDER': get_option('includedir'),
      'KINDS': get_option('default_library'),
      'LIBRARY_FOLDER': get_option('libdir'),
      'MODULES': ' '.join(modules),
      'PLAIN_LIBRARIES': get_option('lgpl') ? 'csv m' : 'm',
      'PROGRAM_FOLDER': get_option('bindir'),
      'WITH_SDL': with_sdl.to_int(),
    }),
  )
endif

if with_command and not meson.is_cross_build() and host_machine.system() != 'windows'
  custom_target(
    output: 'segue.1',
    command: [find_program('manual'), segue_command],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
  custom_target(
    output: 'segue.bash',
    command: [find_program('completion'), segue_command],
    capture: true,
    install: true,
    install_dir: get_option('datadir') / 'bash-completion' / 'completions',
  )
endif

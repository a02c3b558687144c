sdl_sources = files('bridge.c', 'carriers.c', 'device.c')
sdl_dependencies = [dependency('sdl2', include_type: 'system'), dependency('SDL2_mixer', include_type: 'system')]

sdl_bridge = static_library(
  'segue-sdl-core',
  sdl_sources,
  c_args: strict_warnings,
  include_directories: source_includes,
  dependencies: sdl_dependencies,
  gnu_symbol_visibility: 'hidden',
)
segue_sdl_dep = declare_dependency(link_with: sdl_bridge, dependencies: [core_dep, sdl_dependencies])

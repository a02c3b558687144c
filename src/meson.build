# Each folder adds to core_sources (libsegue) or tool_sources (only the command), and to their dependencies.
source_includes = include_directories('.', 'include')
public_includes = include_directories('include')
core_sources = []
core_parts = [] # static libraries that need flags of their own
math_dep = cc.find_library('m', required: false)
core_dependencies = [math_dep]
tool_sources = []
tool_dependencies = []
sdl_sources = []
sdl_dependencies = [
  dependency('SDL2_mixer', required: get_option('sdl'), include_type: 'system'),
  dependency('sdl2', required: get_option('sdl'), include_type: 'system'),
]
with_sdl = sdl_dependencies[0].found() and sdl_dependencies[1].found()

foreach folder : ['base', 'syntax', 'model', 'compile', 'dsp', 'asset', 'mix', 'seq', 'world', 'engine', 'scene']
  subdir(folder)
endforeach

core = static_library(
  'segue-core',
  core_sources,
  c_args: strict_warnings,
  include_directories: source_includes,
  link_whole: core_parts,
  dependencies: core_dependencies,
  gnu_symbol_visibility: 'hidden',
)
core_dep = declare_dependency(link_with: core, include_directories: source_includes, dependencies: core_dependencies)

if with_sdl
  subdir('sdl')
  sdl_core = static_library(
    'segue-sdl-core',
    sdl_sources,
    c_args: strict_warnings,
    include_directories: source_includes,
    dependencies: sdl_dependencies,
    gnu_symbol_visibility: 'hidden',
  )
  sdl_flags = sdl_dependencies
  if host_machine.system() == 'windows'
    # SDL's own flags there rename main, which the command and the tests keep.
    sdl_headers = sdl_dependencies[1].get_variable('includedir') / 'SDL2'
    sdl_flags = [declare_dependency(compile_args: ['-isystem' + sdl_headers, '-DSDL_MAIN_HANDLED='])]
    foreach library : sdl_dependencies
      sdl_flags += library.partial_dependency(link_args: true)
    endforeach
  endif
  sdl_dep = declare_dependency(link_with: sdl_core, dependencies: [core_dep, sdl_flags])
endif

if with_command
  foreach folder : ['analysis', 'import', 'report']
    subdir(folder)
  endforeach
  tools = static_library('segue-tools', tool_sources, c_args: strict_warnings, dependencies: [core_dep, tool_dependencies])
  tools_dep = declare_dependency(link_with: tools, dependencies: [core_dep, tool_dependencies])
  subdir('console')
  subdir('cli')
endif

# Each folder adds to core_sources (libsegue) or tool_sources (only the command), and to their dependencies.
source_includes = include_directories('.', 'include')
core_sources = []
core_parts = [] # static libraries that need flags of their own
core_dependencies = [cc.find_library('m', required: false)]
tool_sources = []
tool_dependencies = []

foreach folder : ['base', 'syntax', 'model', 'compile', 'dsp', 'asset', 'mix', 'seq', 'world', 'engine', 'scene', 'analysis']
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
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

tools = static_library('segue-tools', tool_sources, c_args: strict_warnings, dependencies: [core_dep, tool_dependencies])
tools_dep = declare_dependency(link_with: tools, dependencies: [core_dep, tool_dependencies])

foreach folder : ['sdl', 'cli']
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach

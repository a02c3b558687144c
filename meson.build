project(
  'segue',
  'c',
  version: '0.1.0',
  license: 'Zlib',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'debug=true', 'optimization=2', 'default_library=both'],
)

cc = meson.get_compiler('c')

# Fused multiply-adds are asked for by name in the kernels, so that every compiler makes the same decisions elsewhere.
add_project_arguments(
  '-D_POSIX_C_SOURCE=200809L',
  '-D_DEFAULT_SOURCE',
  '-D_FILE_OFFSET_BITS=64',
  '-DSEGUE_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments('-ffp-contract=off', '-fno-math-errno'),
  language: 'c',
)

strict_warnings = cc.get_supported_arguments(
  '-Wconversion',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  '-Wcast-qual',
  '-Wformat=2',
  '-Wundef',
  '-Wvla',
  '-Wwrite-strings',
)
if host_machine.system() == 'windows'
  # mingw-w64's isnan and isfinite convert their argument in branches that are never taken.
  strict_warnings += '-Wno-float-conversion'
endif

with_command = get_option('command').disable_auto_if(meson.is_subproject()).allowed()
tests_option = get_option('tests').require(with_command, error_message: 'the tests need the command')
check_dep = dependency('check', required: tests_option.disable_auto_if(meson.is_subproject()))

subdir('src')
subdir('packaging')
if check_dep.found()
  foreach folder : ['tools/reference', 'tools/synth', 'tests', 'bench', 'examples']
    subdir(folder)
  endforeach
endif

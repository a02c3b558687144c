# To add a benchmark, list it here. It defines bench_main (see bench.h), and bench/run builds and runs it.
bench_programs = {
  'engine': {'sources': files('engine.c')},
  'fields': {'sources': files('fields.c')},
  'load': {'sources': files('load.c')},
  'streams': {'sources': files('streams.c')},
  'vibes': {
    'sources': files('vibes.c'),
    'dependencies': [
      tools_dep,
      declare_dependency(compile_args: '-DMARSH_CONFIG="@0@"'.format(meson.project_source_root() / 'configs/marsh/game.segue')),
    ],
  },
}

if is_variable('segue_command')
  bench_programs += {
    'wide': {
      'sources': files('wide.c', 'wide_project.c'),
      'c_args': '-DSEGUE_COMMAND="@0@"'.format(segue_command.full_path()),
    },
  }
endif

peers = [dependency('openal', required: false), dependency('FAudio', required: false)]
if peers[0].found() and peers[1].found()
  bench_programs += {
    'peers': {
      'sources': files(
        '../tests/support/measure.c',
        'contender_faudio.c',
        'contender_openal.c',
        'contender_sdl_mixer.c',
        'contender_segue.c',
        'peers.c',
      ),
      'dependencies': [peers, dependency('SDL2_mixer', include_type: 'system'), dependency('check', required: false)],
    },
  }
endif

benchmarks = []
foreach name, program : bench_programs
  benchmarks += executable(
    'bench_' + name,
    ['bench.c', program['sources']],
    # Dropping unused functions lets a benchmark borrow the tests' measurements without their runner.
    c_args: [strict_warnings, '-ffunction-sections', program.get('c_args', [])],
    link_args: host_machine.system() == 'darwin' ? '-Wl,-dead_strip' : '-Wl,--gc-sections',
    include_directories: include_directories('../tests'),
    dependencies: [core_dep, dependency('sndfile'), program.get('dependencies', [])],
    build_by_default: false,
  )
endforeach
alias_target('benchmarks', benchmarks, is_variable('segue_command') ? segue_command : [])

core_sources += files('bands.c', 'echo.c', 'effect.c', 'filter.c', 'limiter.c', 'meter.c', 'reverb.c', 'sinc.c')

kernel_sets = {'base': host_machine.cpu_family() == 'x86' ? ['-msse2', '-mfpmath=sse'] : []}

# gcc for Windows spills wide vectors to a stack that it has not aligned, so there the assembler must relax those moves.
wide_arguments = host_machine.system() == 'windows' and cc.get_id() == 'gcc' ? ['-Wa,-muse-unaligned-vector-move'] : []
processor_arguments = kernel_sets['base']
if host_machine.cpu_family() == 'x86_64' and cc.has_multi_arguments(wide_arguments + ['-mavx512bw'])
  processor_arguments += '-DHAVE_WIDE_KERNELS'
  kernel_sets += {
    'avx2': wide_arguments + ['-DVECTOR_AVX2', '-mavx2', '-mfma'],
    'avx512': wide_arguments + ['-DVECTOR_AVX512', '-mavx512f', '-mavx512bw', '-mfma'],
  }
endif

foreach name, arguments : kernel_sets
  core_parts += static_library(
    'segue-kernels-' + name,
    name == 'base' ? ['kernels.c', 'processor.c'] : ['kernels.c'],
    c_args: strict_warnings + (name == 'base' ? processor_arguments : arguments),
    include_directories: source_includes,
    gnu_symbol_visibility: 'hidden',
  )
endforeach

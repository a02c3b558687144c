test_programs += {'kernels': files('test_kernels.c')}

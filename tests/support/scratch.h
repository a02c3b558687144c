/* The folder and the memory that last for one test. */
#pragma once

/* Around the whole run. One folder holds each test's, so that a test that crashes leaves nothing behind. */
void scratch_begin_run(void);
void scratch_end_run(void);

void scratch_begin_test(void);
void scratch_end_test(void);

/* Makes the folders that lead to a file. */
void make_folders_for(const char *path);

/* libFuzzer's way in. SEGUE_FUZZ_TARGET names the reader. */
#include "targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *name = getenv("SEGUE_FUZZ_TARGET");
    for (const FuzzTarget *target = fuzz_targets; name && target->name; target++) {
        if (strcmp(target->name, name) == 0) {
            target->run(data, size);
            return 0;
        }
    }
    (void)fputs("SEGUE_FUZZ_TARGET must name a folder in tests/fuzz/seeds\n", stderr);
    exit(2);
}

/* The readers that are fuzzed. Each aborts if the input breaks a promise that sanitizers would not see. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name; /* of its folder in seeds/ too */
    void (*run)(const uint8_t *data, size_t size);
} FuzzTarget;

/* The last has no name. */
extern const FuzzTarget fuzz_targets[];

#define REQUIRE(condition) ((condition) ? (void)0 : broken(#condition))

_Noreturn void broken(const char *promise);

void fuzz_playing(const uint8_t *data, size_t size);
void fuzz_save(const uint8_t *data, size_t size);

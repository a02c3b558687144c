/* A triple buffer: one thread always finds the latest that another wrote, and neither waits. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

/* Says which of the caller's three copies of something each side may use. Zeros are not ready. */
typedef struct {
    uint8_t writing, reading;
    _Atomic uint8_t spare;
} Latest;

void latest_init(Latest *latest);

/* Offers copy `writing`, and moves on to another. */
void latest_publish(Latest *latest);

/* The index of the newest copy that was published. */
uint8_t latest_take(Latest *latest);

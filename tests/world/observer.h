/* A world, and everything that it has reported. */
#pragma once

#include "base/draw.h"
#include "support/support.h"
#include "world/world.h"

#define OBSERVED_EMITTERS 512
#define OBSERVED_FIELDS   16

typedef struct {
    World *world;
    CountingAllocator counting;
    Pose poses[OBSERVED_EMITTERS];
    char names[OBSERVED_EMITTERS][SEGUE_EMITTER_NAME_SIZE];
    Listener listener;
    EmitterSlot listener_on;
    FieldReading readings[OBSERVED_FIELDS];
    uint32_t reports[OBSERVED_FIELDS];
    uint32_t births, moves, listener_reports;
} Observer;

static const Vec3 no_direction = {0};

Observer *observer_open(const FieldSpec *fields, uint32_t count);

/* Fails the test if anything is left allocated. */
void observer_close(Observer *observer);

bool observer_update(Observer *observer);

/* Updates until nothing is left to do, and returns how many updates did something. */
uint32_t observer_settle(Observer *observer);

/* Puts the listener there, facing as before, settles, and gives the first field's reading. */
FieldReading observer_read_at(Observer *observer, Vec3 position);

EmitterSlot observer_emitter(Observer *observer, const char *name, Vec3 position);

uint32_t random_below(Draw *draw, uint32_t count);
float random_between(Draw *draw, float least, float most);

#define assert_near(left, right) ck_assert_float_le(vec3_length(vec3_subtract((left), (right))), 1e-4F)

/* The game: a marsh, and a walker in it. */
#include "marsh.h"

#include <math.h>

#define WALKING_SPEED    5.0F
#define RUNNING_SPEED    11.0F
#define STEP_LENGTH      1.9F
#define HOURS_PER_SECOND 5.0F
#define NOON             12.0F
#define LATE_EVENING     23.0F

float spot_distance(Spot from, Spot to)
{
    return hypotf(to.x - from.x, to.z - from.z);
}

float scatter(int first, int second)
{
    uint32_t bits = (uint32_t)first * 0x9E3779B1U + (uint32_t)second * 0x85EBCA77U + 1;
    bits = (bits ^ (bits >> 15U)) * 0x2C1B3C6DU;
    bits = (bits ^ (bits >> 12U)) * 0x297A2D39U;
    return (float)(bits >> 8U) * 0x1p-24F;
}

static float ease(float from, float to, float share)
{
    return from + (to - from) * share * share * (3 - 2 * share);
}

float smooth_noise(float x, float z)
{
    const int column = (int)floorf(x);
    const int row = (int)floorf(z);
    const float across = x - (float)column;
    return ease(ease(scatter(column, row), scatter(column + 1, row), across),
                ease(scatter(column, row + 1), scatter(column + 1, row + 1), across), z - (float)row);
}

float river_middle(float z)
{
    return 78 + 9 * sinf(z / 14) + 3 * sinf(z / 5.5F);
}

float river_half_width(float z)
{
    return 4.2F + 1.6F * sinf(z / 9 + 1);
}

float into_water(Spot spot)
{
    return river_half_width(spot.z) - fabsf(spot.x - river_middle(spot.z));
}

float into_biome(Spot spot, Biome biome)
{
    const float ragged = 4 * sinf(spot.x / 9 + spot.z / 7) + 1.5F * sinf(spot.z / 2.7F - spot.x / 3.3F);
    switch (biome) {
    case BIOME_FOREST:
        return 46 - spot.x + ragged;
    case BIOME_LANDFILL:
        return 36 - spot_distance(spot, (Spot){128, 112}) + ragged;
    case BIOME_SNOW:
        return 19 - spot.z + ragged;
    default:
        return 1;
    }
}

Biome biome_at(Spot spot)
{
    Biome biome = BIOME_SNOW;
    while (into_biome(spot, biome) < 0) {
        biome--;
    }
    return biome;
}

bool is_in_cave(Spot spot)
{
    return spot_distance(spot, cave_spot) < CAVE_RADIUS;
}

bool is_cave_wall(Spot spot)
{
    const bool in_mouth = spot.x < cave_spot.x && fabsf(spot.z - cave_spot.z) < 2.2F;
    return !in_mouth && !is_in_cave(spot) && spot_distance(spot, cave_spot) < CAVE_RADIUS + CAVE_WALL;
}

static bool has_room_for_tree(const Marsh *marsh, int planted, Spot spot)
{
    for (int tree = 0; tree < planted; tree++) {
        if (spot_distance(spot, marsh->trees[tree].spot) < marsh->trees[tree].radius + 1.6F) {
            return false;
        }
    }
    return into_water(spot) < -3 && spot_distance(spot, cave_spot) > 14 && spot_distance(spot, monolith_spot) > 12;
}

static void plant_trees(Marsh *marsh)
{
    const Spot elders[ELDER_COUNT] = {{44, 56}, {24, 40}, {22, 78}};
    const float chances[BIOME_COUNT] = {0.07F, 1, 0.02F, 0.25F};
    int planted = 0;
    for (; planted < ELDER_COUNT; planted++) {
        marsh->trees[planted] = (Tree){elders[planted], 4.5F};
    }
    for (int attempt = 0; planted < TREE_COUNT; attempt++) {
        const Spot spot = {MARSH_WIDTH * scatter(attempt, 1), MARSH_DEPTH * scatter(attempt, 2)};
        if (scatter(attempt, 3) < chances[biome_at(spot)] && has_room_for_tree(marsh, planted, spot)) {
            marsh->trees[planted++] = (Tree){spot, 1.6F + 1.2F * scatter(attempt, 4)};
        }
    }
}

void marsh_init(Marsh *marsh)
{
    *marsh = (Marsh){.hour = NOON, .walker = {54, 63}};
    plant_trees(marsh);
    for (int index = 0; index < CREATURE_COUNT; index++) {
        const Species species = (Species)(index % SPECIES_COUNT);
        const float z = MARSH_DEPTH * ((float)index + 0.5F) / CREATURE_COUNT;
        const float spread = scatter(index, 5);
        const float homes[SPECIES_COUNT] = {river_middle(z) + (spread < 0.5F ? -7.0F : 7.0F), 15 + 45 * spread,
                                            128 + 15 * spread};
        const Spot home = {homes[species], z};
        marsh->creatures[index] = (Creature){species, home, home, 1 + 10 * scatter(index, 6), 100};
    }
}

static bool can_stand_at(Spot spot)
{
    return spot.x > 1 && spot.x < MARSH_WIDTH - 1 && spot.z > 1 && spot.z < MARSH_DEPTH - 1 && !is_cave_wall(spot) &&
           spot_distance(spot, monolith_spot) > 1.8F;
}

/* One axis at a time, so that the walker slides along walls. */
static void walk(Marsh *marsh, const Controls *controls, float seconds)
{
    const Spot from = marsh->walker;
    const float speed = (controls->running ? RUNNING_SPEED : WALKING_SPEED) * (into_water(from) > 0 ? 0.6F : 1);
    const float reach = speed * seconds / fmaxf(hypotf(controls->east, controls->south), 1);
    const Spot across = {from.x + controls->east * reach, from.z};
    marsh->walker = can_stand_at(across) ? across : from;
    const Spot down = {marsh->walker.x, from.z + controls->south * reach};
    marsh->walker = can_stand_at(down) ? down : marsh->walker;

    const float stride = marsh->stride + spot_distance(from, marsh->walker) / STEP_LENGTH;
    marsh->stepped = floorf(stride) > floorf(marsh->stride);
    marsh->stride = stride;
}

static void live(Creature *creature, int index, float now, float seconds)
{
    const float pace = creature->species == SPECIES_BIRD ? 0.35F : 0.12F;
    const float range = creature->species == SPECIES_BIRD ? 16 : 7;
    creature->spot.x = creature->home.x + range * (smooth_noise(now * pace, (float)index) - 0.5F);
    creature->spot.z = creature->home.z + range * (smooth_noise(now * pace + 0.5F, (float)index + 100) - 0.5F);
    creature->since_call += seconds;
    creature->until_call -= seconds;
    if (creature->until_call <= 0) {
        creature->until_call = 6 + 12 * scatter(index, (int)now);
        creature->since_call = 0;
    }
}

void marsh_advance(Marsh *marsh, const Controls *controls, float seconds)
{
    marsh->seconds += seconds;
    marsh->night ^= controls->switch_night;
    marsh->raining ^= controls->switch_rain;
    const float hours = (marsh->night ? HOURS_PER_SECOND : -HOURS_PER_SECOND) * seconds;
    marsh->hour = fminf(fmaxf(marsh->hour + hours, NOON), LATE_EVENING);
    walk(marsh, controls, seconds);
    for (int index = 0; index < CREATURE_COUNT; index++) {
        live(&marsh->creatures[index], index, marsh->seconds, seconds);
    }
}

/* The game: a marsh, and a walker in it. It knows nothing of sound. Distances are metres; x is east and z is south. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define MARSH_WIDTH    150
#define MARSH_DEPTH    110
#define TREE_COUNT     170
#define ELDER_COUNT    3 /* the first trees are old, and large */
#define CREATURE_COUNT 21
#define CAVE_RADIUS    7.0F
#define CAVE_WALL      2.5F
#define TURN           6.2831853F

typedef struct {
    float x, z;
} Spot;

typedef enum { BIOME_MEADOW, BIOME_FOREST, BIOME_LANDFILL, BIOME_SNOW, BIOME_COUNT } Biome;
typedef enum { SPECIES_FROG, SPECIES_BIRD, SPECIES_BEETLE, SPECIES_COUNT } Species;

typedef struct {
    Spot spot;
    float radius;
} Tree;

typedef struct {
    Species species;
    Spot home, spot;
    float until_call, since_call; /* seconds; since_call is 0 on the frame of a call */
} Creature;

/* What the player is pressing. The switches are true for one frame. */
typedef struct {
    float east, south;
    bool running, switch_night, switch_rain;
} Controls;

typedef struct {
    float seconds, hour;
    bool night, raining;
    Spot walker;
    float stride; /* footsteps so far */
    bool stepped;
    Tree trees[TREE_COUNT];
    Creature creatures[CREATURE_COUNT];
} Marsh;

/* The monolith faces south, and the cave opens to the west. */
static const Spot monolith_spot = {116, 32};
static const Spot cave_spot = {112, 63};

void marsh_init(Marsh *marsh);
void marsh_advance(Marsh *marsh, const Controls *controls, float seconds);

float spot_distance(Spot from, Spot to);

/* From 0 to 1: one that is always the same for a pair of numbers, and one that varies smoothly over a metre. */
float scatter(int first, int second);
float smooth_noise(float x, float z);

float river_middle(float z);
float river_half_width(float z);

/* How far out in the river a spot is. On land it is below zero. */
float into_water(Spot spot);

/* How far inside a biome a spot is. Outside it is below zero. */
float into_biome(Spot spot, Biome biome);
Biome biome_at(Spot spot);

bool is_in_cave(Spot spot);
bool is_cave_wall(Spot spot);

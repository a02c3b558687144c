/* All of the game's audio code. It says what exists and what happens, and the config decides what is heard. */
#include "report.h"

#include <stdio.h>

#define POINT_SPACING 3

static const char *const biome_names[BIOME_COUNT] = {"meadow", "forest", "landfill", "snow"};
static const char *const species_names[SPECIES_COUNT] = {"frog", "bird", "beetle"};
static const segue_vec3 no_turn = {0};

typedef struct {
    char text[SEGUE_EMITTER_NAME_SIZE];
} Name;

static Name numbered(const char *kind, int number)
{
    Name name;
    (void)snprintf(name.text, sizeof name.text, "%s %d", kind, number);
    return name;
}

static segue_vec3 at(Spot spot)
{
    return (segue_vec3){spot.x, 0, spot.z};
}

/* Each of these returns how many calls were refused. */
static int report_ground(segue *audio)
{
    int refused = 0;
    for (int z = 0; z <= MARSH_DEPTH; z += POINT_SPACING) {
        for (int x = 0; x <= MARSH_WIDTH; x += POINT_SPACING) {
            const Spot spot = {(float)x, (float)z};
            const segue_vec3 point = at(spot);
            refused += segue_add_points(audio, into_water(spot) > 0 ? "water" : "land", &point, 1, NULL) != SEGUE_OK;
        }
    }
    segue_vec3 river[MARSH_DEPTH / POINT_SPACING + 1];
    const size_t count = sizeof river / sizeof *river;
    for (size_t bend = 0; bend < count; bend++) {
        const float z = (float)(bend * POINT_SPACING);
        river[bend] = at((Spot){river_middle(z), z});
    }
    return refused + (segue_add_line(audio, "river", river, count, NULL) != SEGUE_OK);
}

static int report_trees(segue *audio, const Marsh *marsh)
{
    int refused = 0;
    for (int tree = 0; tree < TREE_COUNT; tree++) {
        const segue_vec3 point = at(marsh->trees[tree].spot);
        refused += segue_add_points(audio, "woods", &point, 1, NULL) != SEGUE_OK;
    }
    for (int elder = 0; elder < ELDER_COUNT; elder++) {
        const Name name = numbered("elder", elder);
        refused += segue_move(audio, name.text, at(marsh->trees[elder].spot), no_turn) != SEGUE_OK;
        refused += segue_set_shape(audio, name.text, (segue_shape){SEGUE_SHAPE_CAPSULE, {1, 15, 0}}) != SEGUE_OK;
        refused += segue_join(audio, "grove", name.text) != SEGUE_OK;
        refused += segue_play(audio, "elder_tree", name.text, NULL) != SEGUE_OK;
    }
    return refused;
}

bool report_landscape(segue *audio, const Marsh *marsh)
{
    int refused = report_ground(audio) + report_trees(audio, marsh);
    for (int index = 0; index < CREATURE_COUNT; index++) {
        const Name name = numbered("creature", index);
        refused +=
            segue_set_choice(audio, "species", name.text, species_names[marsh->creatures[index].species]) != SEGUE_OK;
        refused += segue_join(audio, "creatures", name.text) != SEGUE_OK;
    }
    refused += segue_move(audio, "monolith", at(monolith_spot), (segue_vec3){0, 0, 1}) != SEGUE_OK;
    refused += segue_join(audio, "monoliths", "monolith") != SEGUE_OK;
    refused += segue_play(audio, "monolith", "monolith", NULL) != SEGUE_OK;

    /* The walker is never turned, so left and right are the screen's. */
    refused += segue_listener_on(audio, "walker") != SEGUE_OK;
    return refused == 0;
}

bool report_frame(segue *audio, const Marsh *marsh)
{
    int refused = segue_move(audio, "walker", at(marsh->walker), no_turn) != SEGUE_OK;
    refused += segue_set_choice(audio, "biome", NULL, biome_names[biome_at(marsh->walker)]) != SEGUE_OK;
    refused += segue_set(audio, "in_cave", NULL, is_in_cave(marsh->walker)) != SEGUE_OK;
    refused += segue_set(audio, "wading", NULL, into_water(marsh->walker) > 0 ? 1 : 0) != SEGUE_OK;
    refused += segue_set(audio, "hour", NULL, marsh->hour) != SEGUE_OK;
    refused += segue_set(audio, "rain", NULL, marsh->raining) != SEGUE_OK;
    if (marsh->stepped) {
        refused += segue_play(audio, "footstep", "walker", NULL) != SEGUE_OK;
    }
    for (int index = 0; index < CREATURE_COUNT; index++) {
        const Name name = numbered("creature", index);
        refused += segue_move(audio, name.text, at(marsh->creatures[index].spot), no_turn) != SEGUE_OK;
        if (marsh->creatures[index].since_call == 0) {
            refused += segue_play(audio, "creature_call", name.text, NULL) != SEGUE_OK;
        }
    }
    return refused == 0;
}

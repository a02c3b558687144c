/* Paints the ground, once. */
#include "ground.h"
#include "marsh.h"

#include <math.h>

#define TEXELS_PER_METRE 10

typedef struct {
    float red, green, blue;
} Paint;

static Paint blend(Paint under, Paint over, float share)
{
    share = SDL_clamp(share, 0, 1);
    return (Paint){under.red + (over.red - under.red) * share, under.green + (over.green - under.green) * share,
                   under.blue + (over.blue - under.blue) * share};
}

/* Three flat tones with soft edges, which read as patches of growth. */
static float in_bands(float share)
{
    return (SDL_clamp((share - 0.42F) * 40, 0, 1) + SDL_clamp((share - 0.6F) * 40, 0, 1)) / 2;
}

static Paint land_at(Spot spot, float mottle)
{
    static const Paint tones[BIOME_COUNT][2] = {{{126, 168, 92}, {152, 186, 104}},
                                                {{66, 112, 78}, {88, 132, 80}},
                                                {{128, 108, 104}, {156, 134, 112}},
                                                {{212, 226, 238}, {242, 247, 250}}};
    Paint paint = {0};
    for (Biome biome = 0; biome < BIOME_COUNT; biome++) {
        const float share = biome == BIOME_MEADOW ? 1 : (into_biome(spot, biome) + 6 * (mottle - 0.5F)) * 4;
        paint = blend(paint, blend(tones[biome][0], tones[biome][1], in_bands(mottle)), share);
    }
    return paint;
}

static Paint with_river(Paint paint, Spot spot, float mottle)
{
    const float depth = into_water(spot) + 1.2F * (mottle - 0.5F);
    paint = blend(paint, (Paint){208, 196, 148}, (depth + 0.6F + 1.2F * mottle) * 8);
    paint = blend(paint, (Paint){214, 238, 228}, depth * 10);
    paint = blend(paint, (Paint){104, 184, 186}, (depth - 0.25F) * 8);
    return blend(paint, (Paint){56, 128, 164}, (depth - 0.8F) / 3);
}

static Paint with_landmarks(Paint paint, Spot spot, float mottle)
{
    const float from_stone = spot_distance(spot, monolith_spot);
    paint = blend(paint, (Paint){150, 150, 140}, (5 + 2 * mottle - from_stone) * 6);
    paint = blend(paint, (Paint){112, 110, 124}, 1.6F - fabsf(from_stone - 4) * 9);
    const float from_cave = spot_distance(spot, cave_spot);
    paint = blend(paint, (Paint){122, 116, 108}, (CAVE_RADIUS + CAVE_WALL + 3 * mottle - from_cave) * 6);
    const Paint floor = blend((Paint){40, 38, 54}, (Paint){54, 52, 70}, in_bands(mottle));
    return blend(paint, floor, (CAVE_RADIUS + CAVE_WALL - from_cave) / 3);
}

SDL_Texture *ground_paint(SDL_Renderer *renderer)
{
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, MARSH_WIDTH * TEXELS_PER_METRE,
                                                          MARSH_DEPTH * TEXELS_PER_METRE, 32, SDL_PIXELFORMAT_RGB888);
    if (!surface) {
        return NULL;
    }
    Uint32 *texel = surface->pixels;
    for (int row = 0; row < surface->h; row++) {
        for (int column = 0; column < surface->w; column++) {
            const Spot spot = {(float)column / TEXELS_PER_METRE, (float)row / TEXELS_PER_METRE};
            const float mottle =
                0.72F * smooth_noise(spot.x / 6, spot.z / 5) + 0.28F * smooth_noise(spot.x / 1.5F, spot.z / 1.2F);
            const Paint paint = with_landmarks(with_river(land_at(spot, mottle), spot, mottle), spot, mottle);
            *texel++ = (Uint32)paint.red << 16U | (Uint32)paint.green << 8U | (Uint32)paint.blue;
        }
    }
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, surface);
    SDL_FreeSurface(surface);
    return texture;
}

/* Draws the marsh, nearly all of it with tinted discs. */
#include "view.h"
#include "ground.h"

#include <math.h>

#define PIXELS_PER_METRE 16.0F
#define BRUSH_SIZE       128

static const SDL_Color shadow = {16, 28, 44, 60};
static const SDL_Color species_colours[SPECIES_COUNT] = {
    {186, 236, 84, 255}, {255, 132, 110, 255}, {176, 132, 255, 255}};

static float disc_profile(float radius)
{
    return (1 - radius) * 24;
}

static float glow_profile(float radius)
{
    return radius < 1 ? (1 - radius) * (1 - radius) : 0;
}

static float ring_profile(float radius)
{
    return 1 - fabsf(radius - 0.93F) * 20;
}

static SDL_Texture *make_brush(SDL_Renderer *renderer, float (*profile)(float radius), SDL_BlendMode blending)
{
    static Uint32 texels[BRUSH_SIZE][BRUSH_SIZE];
    for (int row = 0; row < BRUSH_SIZE; row++) {
        for (int column = 0; column < BRUSH_SIZE; column++) {
            const float alpha =
                profile(hypotf((float)(2 * column + 1) / BRUSH_SIZE - 1, (float)(2 * row + 1) / BRUSH_SIZE - 1));
            texels[row][column] = (Uint32)(255 * SDL_clamp(alpha, 0, 1)) << 24U | 0xFFFFFFU;
        }
    }
    SDL_Texture *brush =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, BRUSH_SIZE, BRUSH_SIZE);
    SDL_UpdateTexture(brush, NULL, texels, sizeof texels[0]);
    SDL_SetTextureBlendMode(brush, blending);
    return brush;
}

bool view_init(View *view, SDL_Renderer *renderer)
{
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    SDL_RenderSetLogicalSize(renderer, VIEW_WIDTH, VIEW_HEIGHT);
    *view = (View){
        .renderer = renderer,
        .ground = ground_paint(renderer),
        .disc = make_brush(renderer, disc_profile, SDL_BLENDMODE_BLEND),
        .glow = make_brush(renderer, glow_profile, SDL_BLENDMODE_ADD),
        .ring = make_brush(renderer, ring_profile, SDL_BLENDMODE_BLEND),
    };
    return view->ground && view->disc && view->glow && view->ring;
}

static Spot beside(Spot spot, float east, float south)
{
    return (Spot){spot.x + east, spot.z + south};
}

static SDL_Color faded(SDL_Color colour, float share)
{
    colour.a = (Uint8)((float)colour.a * SDL_clamp(share, 0, 1));
    return colour;
}

static SDL_FRect box_around(const View *view, Spot spot, float half_width, float half_height)
{
    return (SDL_FRect){(spot.x - half_width - view->corner.x) * PIXELS_PER_METRE,
                       (spot.z - half_height - view->corner.z) * PIXELS_PER_METRE, 2 * half_width * PIXELS_PER_METRE,
                       2 * half_height * PIXELS_PER_METRE};
}

static void dab(const View *view, SDL_Texture *brush, Spot spot, float half_width, float half_height, SDL_Color colour)
{
    const SDL_FRect box = box_around(view, spot, half_width, half_height);
    if (colour.a > 0 && box.x < VIEW_WIDTH && box.y < VIEW_HEIGHT && box.x + box.w > 0 && box.y + box.h > 0) {
        SDL_SetTextureColorMod(brush, colour.r, colour.g, colour.b);
        SDL_SetTextureAlphaMod(brush, colour.a);
        SDL_RenderCopyF(view->renderer, brush, NULL, &box);
    }
}

static void disc(const View *view, Spot spot, float radius, SDL_Color colour)
{
    dab(view, view->disc, spot, radius, radius, colour);
}

static void fill(const View *view, SDL_FRect box, SDL_Color colour, SDL_BlendMode blending)
{
    SDL_SetRenderDrawBlendMode(view->renderer, blending);
    SDL_SetRenderDrawColor(view->renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRectF(view->renderer, &box);
}

static void ripple(const View *view, Spot spot, float radius, float age, SDL_Color colour)
{
    dab(view, view->ring, spot, radius * age, radius * age, faded(colour, 1 - age));
}

static void draw_undergrowth(const View *view)
{
    static const SDL_Color specks[BIOME_COUNT][2] = {{{255, 244, 214, 255}, {250, 190, 210, 255}},
                                                     {{222, 120, 84, 255}, {124, 168, 96, 255}},
                                                     {{84, 150, 170, 255}, {206, 96, 72, 255}},
                                                     {{176, 196, 216, 255}, {255, 255, 255, 255}}};
    for (int index = 0; index < 1500; index++) {
        const Spot spot = {MARSH_WIDTH * scatter(index, 11), MARSH_DEPTH * scatter(index, 12)};
        if (into_biome(spot, BIOME_LANDFILL) > 2) {
            const float size = 0.2F + 0.5F * scatter(index, 13);
            fill(view, box_around(view, beside(spot, 0.2F, 0.25F), size, 0.4F), shadow, SDL_BLENDMODE_BLEND);
            fill(view, box_around(view, spot, size, 0.4F), specks[BIOME_LANDFILL][index % 2], SDL_BLENDMODE_NONE);
        } else if (into_water(spot) < -2 && spot_distance(spot, cave_spot) > 12) {
            disc(view, spot, 0.12F + 0.12F * scatter(index, 13), specks[biome_at(spot)][index % 2]);
        }
    }
}

static void draw_river(const View *view, float seconds, float wind)
{
    for (int index = 0; index < 260; index++) {
        const float z = fmodf(MARSH_DEPTH * scatter(index, 14) + seconds * 1.6F, MARSH_DEPTH);
        const Spot glint = {river_middle(z) + river_half_width(z) * 1.5F * (scatter(index, 15) - 0.5F), z};
        dab(view, view->disc, glint, 0.45F, 0.08F,
            faded((SDL_Color){235, 250, 255, 130}, sinf(seconds * 2 + (float)index)));
    }
    for (int index = 0; index < 420; index++) {
        const float z = MARSH_DEPTH * scatter(index / 5, 16) + scatter(index, 17);
        const float out = (river_half_width(z) + 1.5F * scatter(index, 18) - 0.3F) * (index / 5 % 2 ? 1.0F : -1.0F);
        const Spot reed = {river_middle(z) + out + 0.15F * wind * sinf(seconds * 3 + z), z};
        dab(view, view->disc, reed, 0.09F, 0.6F, (SDL_Color){70, 120, 70, 255});
        dab(view, view->disc, beside(reed, 0, -0.55F), 0.11F, 0.22F, (SDL_Color){122, 82, 56, 255});
    }
}

static void draw_stones(const View *view)
{
    for (int index = 0; index < 44; index++) {
        const float angle = TURN * (float)index / 44;
        const float out = CAVE_RADIUS + CAVE_WALL / 2 + 0.8F * (scatter(index, 21) - 0.5F);
        const Spot rock = beside(cave_spot, out * cosf(angle), out * sinf(angle));
        const float radius = 1.1F + 0.6F * scatter(index, 22);
        if (rock.x > cave_spot.x || fabsf(rock.z - cave_spot.z) > 3) {
            disc(view, beside(rock, 0.3F, 0.4F), radius, shadow);
            disc(view, rock, radius, (SDL_Color){104, 102, 116, 255});
            disc(view, beside(rock, -0.2F, -0.25F), radius * 0.7F, (SDL_Color){134, 132, 144, 255});
        }
    }
    dab(view, view->disc, beside(monolith_spot, 1, 0.6F), 2.4F, 0.9F, shadow);
    fill(view, box_around(view, beside(monolith_spot, 0, -1.6F), 1.1F, 2.4F), (SDL_Color){34, 30, 54, 255},
         SDL_BLENDMODE_NONE);
    fill(view, box_around(view, beside(monolith_spot, 0, -4.2F), 1.1F, 0.3F), (SDL_Color){78, 72, 108, 255},
         SDL_BLENDMODE_NONE);
}

static void draw_tree(const View *view, const Marsh *marsh, int index, float wind)
{
    static const SDL_Color leaves[][3] = {{{34, 82, 66, 255}, {50, 108, 74, 255}, {82, 140, 84, 255}},
                                          {{66, 112, 62, 255}, {98, 146, 70, 255}, {140, 178, 84, 255}},
                                          {{92, 126, 136, 255}, {176, 200, 212, 255}, {240, 246, 250, 255}},
                                          {{176, 96, 60, 255}, {220, 140, 68, 255}, {246, 190, 96, 255}}};
    const Tree *tree = &marsh->trees[index];
    const int kind = biome_at(tree->spot) == BIOME_SNOW ? 2 : index % 3 == 0;
    const float sway = (0.05F + 0.3F * wind) * sinf(marsh->seconds * 1.7F + tree->spot.x / 5);
    disc(view, beside(tree->spot, 0.6F, 0.8F), tree->radius, shadow);
    for (int tier = 0; tier < 3; tier++) {
        const float radius = tree->radius * (0.58F - 0.15F * (float)tier);
        const float lift = tree->radius * 0.12F * (float)tier;
        for (int tuft = 0; tuft < 5; tuft++) {
            const float angle = TURN * ((float)tuft / 5 + scatter(index, tier));
            const Spot spot = beside(tree->spot, 0.8F * radius * cosf(angle) - lift + sway * (float)(tier + 1) / 2,
                                     0.8F * radius * sinf(angle) - lift);
            disc(view, spot, radius, leaves[index < ELDER_COUNT ? 3 : kind][tier]);
        }
    }
}

static void draw_creature(const View *view, const Creature *creature, float seconds)
{
    const SDL_Color colour = species_colours[creature->species];
    const bool flies = creature->species == SPECIES_BIRD;
    const Spot body = beside(creature->spot, 0, flies ? -1.2F : -0.3F * fmaxf(sinf(seconds * 4 + creature->home.z), 0));
    dab(view, view->disc, beside(creature->spot, 0.1F, 0.4F), 0.55F, 0.25F, shadow);
    dab(view, view->disc, beside(body, 0, flies ? 0 : 0.25F), flies ? 0.8F + 0.25F * sinf(seconds * 14) : 0.7F, 0.2F,
        colour);
    disc(view, body, 0.5F, colour);
    disc(view, beside(body, -0.18F, -0.12F), 0.1F, (SDL_Color){24, 24, 40, 255});
    disc(view, beside(body, 0.18F, -0.12F), 0.1F, (SDL_Color){24, 24, 40, 255});
    ripple(view, body, 5, creature->since_call / 1.4F, colour);
}

static void draw_walker(const View *view, const Marsh *marsh)
{
    const Spot body = beside(marsh->walker, 0, -0.4F - 0.15F * fabsf(sinf(marsh->stride * TURN / 2)));
    if (into_water(marsh->walker) > 0) {
        ripple(view, marsh->walker, 2.2F, fmodf(marsh->seconds, 1), (SDL_Color){255, 255, 255, 220});
    }
    dab(view, view->disc, beside(marsh->walker, 0.1F, 0.3F), 0.75F, 0.35F, shadow);
    dab(view, view->disc, body, 0.58F, 0.72F, (SDL_Color){216, 64, 72, 255});
    disc(view, beside(body, 0, -0.7F), 0.42F, (SDL_Color){250, 214, 180, 255});
    dab(view, view->disc, beside(body, 0, -0.98F), 0.8F, 0.24F, (SDL_Color){250, 226, 130, 255});
    disc(view, beside(body, 0, -1.15F), 0.32F, (SDL_Color){250, 226, 130, 255});
}

static void draw_light_and_weather(const View *view, const Marsh *marsh)
{
    const float dark = SDL_clamp((marsh->hour - 16) / 6, 0, 1);
    const float gloom = fmaxf(dark, marsh->raining ? 0.3F : 0);
    const SDL_Color tint = {(Uint8)(255 - 175 * gloom), (Uint8)(255 - 160 * gloom), (Uint8)(255 - 95 * gloom), 255};
    fill(view, (SDL_FRect){0, 0, VIEW_WIDTH, VIEW_HEIGHT}, tint, SDL_BLENDMODE_MOD);
    dab(view, view->glow, marsh->walker, 10, 10,
        faded((SDL_Color){255, 186, 90, 120}, is_in_cave(marsh->walker) ? 1 : dark));
    const Spot eye = beside(monolith_spot, 0, -2.4F);
    dab(view, view->glow, eye, 7, 7, faded((SDL_Color){150, 110, 255, 200}, 0.7F + 0.3F * sinf(marsh->seconds * 1.5F)));
    dab(view, view->ring, eye, 0.6F, 0.6F, (SDL_Color){240, 230, 255, 255});
    for (const Creature *creature = marsh->creatures; creature < marsh->creatures + CREATURE_COUNT; creature++) {
        dab(view, view->glow, creature->spot, 3, 3, faded(species_colours[creature->species], dark * 0.7F));
    }
    for (int index = 0; index < 220; index++) {
        const Spot firefly = {MARSH_WIDTH * scatter(index, 31) + sinf(marsh->seconds + (float)index),
                              MARSH_DEPTH * scatter(index, 32)};
        dab(view, view->glow, firefly, 0.6F, 0.6F,
            faded((SDL_Color){255, 250, 160, 255}, 2 * dark * sinf(marsh->seconds * 1.3F + (float)index)));
    }
    for (int drop = 0; marsh->raining && drop < 900; drop++) {
        const float life = marsh->seconds * 2 + scatter(drop, 33);
        const Spot spot = {MARSH_WIDTH * scatter(drop, 2 * (int)life), MARSH_DEPTH * scatter(drop, 2 * (int)life + 1)};
        ripple(view, spot, 0.8F, life - floorf(life), (SDL_Color){230, 240, 255, 255});
    }
}

void view_draw(View *view, const Marsh *marsh, float wind)
{
    const Spot size = {VIEW_WIDTH / PIXELS_PER_METRE, VIEW_HEIGHT / PIXELS_PER_METRE};
    view->corner = (Spot){SDL_clamp(marsh->walker.x - size.x / 2, 0, MARSH_WIDTH - size.x),
                          SDL_clamp(marsh->walker.z - size.z / 2, 0, MARSH_DEPTH - size.z)};
    SDL_SetRenderDrawColor(view->renderer, 0, 0, 0, 255);
    SDL_RenderClear(view->renderer);
    const Spot middle = {MARSH_WIDTH / 2.0F, MARSH_DEPTH / 2.0F};
    const SDL_FRect whole = box_around(view, middle, middle.x, middle.z);
    SDL_RenderCopyF(view->renderer, view->ground, NULL, &whole);
    draw_undergrowth(view);
    draw_river(view, marsh->seconds, wind);
    draw_stones(view);
    for (int tree = TREE_COUNT - 1; tree >= 0; tree--) {
        draw_tree(view, marsh, tree, wind);
    }
    for (int index = 0; index < CREATURE_COUNT; index++) {
        draw_creature(view, &marsh->creatures[index], marsh->seconds);
    }
    draw_light_and_weather(view, marsh);
    draw_walker(view, marsh);
    SDL_RenderPresent(view->renderer);
}

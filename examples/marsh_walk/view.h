/* Draws the marsh. */
#pragma once

#include "marsh.h"

#include <SDL.h>

#define VIEW_WIDTH  1024
#define VIEW_HEIGHT 640

typedef struct {
    SDL_Renderer *renderer;
    SDL_Texture *ground, *disc, *glow, *ring;
    Spot corner;
} View;

/* The renderer owns the textures. */
bool view_init(View *view, SDL_Renderer *renderer);

/* `wind` is from 0 to 1. */
void view_draw(View *view, const Marsh *marsh, float wind);

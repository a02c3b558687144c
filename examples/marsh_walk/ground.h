/* Paints the ground, once. */
#pragma once

#include <SDL.h>

/* The whole marsh, or null. */
SDL_Texture *ground_paint(SDL_Renderer *renderer);

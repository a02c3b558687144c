/* Controls, from the keyboard or from a script. */
#include "input.h"

#include <SDL.h>

static bool press(Controls *controls, int key)
{
    controls->east += (float)((key == 'd') - (key == 'a'));
    controls->south += (float)((key == 's') - (key == 'w'));
    controls->switch_night |= key == 'n';
    controls->switch_rain |= key == 'r';
    return SDL_strchr("wasdnr-", key) != NULL;
}

/* Leaves `rest` where it was if no whole step follows. */
static bool next_step(Script *script)
{
    const char *next = script->rest;
    while (*next == ' ') {
        next++;
    }
    script->held = (Controls){0};
    for (; *next && press(&script->held, SDL_tolower(*next)); next++) {
        script->held.running |= SDL_isupper(*next) != 0;
    }
    char *end = NULL;
    script->seconds_left = (float)SDL_strtod(next, &end);
    if (!(script->seconds_left > 0)) {
        return false;
    }
    script->rest = end;
    return true;
}

bool script_is_valid(const char *text)
{
    Script script = {.rest = text};
    while (next_step(&script)) {
    }
    while (*script.rest == ' ') {
        script.rest++;
    }
    return *script.rest == '\0';
}

bool script_read(Script *script, float seconds, Controls *controls)
{
    if (script->seconds_left <= 0 && !next_step(script)) {
        return false;
    }
    *controls = script->held;
    script->held.switch_night = script->held.switch_rain = false;
    script->seconds_left -= seconds;
    return true;
}

bool keyboard_read(Controls *controls)
{
    *controls = (Controls){0};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const SDL_Keycode key = event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
            return false;
        }
        controls->switch_night |= key == SDLK_n;
        controls->switch_rain |= key == SDLK_r;
    }
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    controls->east =
        (float)((keys[SDL_SCANCODE_D] || keys[SDL_SCANCODE_RIGHT]) - (keys[SDL_SCANCODE_A] || keys[SDL_SCANCODE_LEFT]));
    controls->south =
        (float)((keys[SDL_SCANCODE_S] || keys[SDL_SCANCODE_DOWN]) - (keys[SDL_SCANCODE_W] || keys[SDL_SCANCODE_UP]));
    controls->running = keys[SDL_SCANCODE_LSHIFT] || keys[SDL_SCANCODE_RSHIFT];
    return true;
}

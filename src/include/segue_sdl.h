/* Plays Segue through SDL_mixer, beside the game's own Mix_* audio.
 *
 * Call these, and segue_update, on the thread that makes the game's Mix_* calls.
 * Segue adds channels above the game's, whose own channels and reservation stay as they were. A Mix_ChannelFinished
 * callback hears of these channels too, and must not free their chunks.
 * If the game halts or frees them, or opens the device again, the next segue_update carries on where it left off. */
#ifndef SEGUE_SDL_H
#define SEGUE_SDL_H

#include <segue.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Plays the finished mix on one channel. Call it after Mix_OpenAudio: with no device open it gives SEGUE_ERROR_DEVICE,
 *  and SDL_GetError says why. It waits for the device's next buffer. Attaching again replaces the earlier attachment.
 */
SEGUE_API segue_result segue_sdl_attach(segue *engine);

/** The same, with a channel for each top-level bus that the config has now, so that Mix_Volume and the game's effects
 *  act on each. Buses past the first SEGUE_MAX_OUTPUTS - 1 share a channel with what plays straight to master. */
SEGUE_API segue_result segue_sdl_attach_buses(segue *engine);

/** The channel that carries a top-level bus; with null or "master", the one that carries everything else. It is -1 if
 *  there is none, which Mix_* functions take to mean every channel. It can change if the game frees or plays over it.
 */
SEGUE_API int segue_sdl_channel(segue *engine, const char *bus);

/** Leaves the channels idle. segue_close does this too, before or after Mix_CloseAudio. Null is harmless. */
SEGUE_API void segue_sdl_detach(segue *engine);

#ifdef __cplusplus
}
#endif

#endif

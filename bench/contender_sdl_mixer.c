/* SDL_mixer's own channels. Its device's thread is held between renders, and is timed from within. */
#include "contender.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <stdlib.h>

#define FRAME_BYTES (2 * sizeof(float))

/* Voices that share a clip cannot differ in pitch, so each channel skips this many more of its frames. */
#define STAGGER_FRAMES 13

typedef struct {
    const Workload *workload;
    Mix_Chunk *clips[MOST_VOICES];
    Mix_Chunk parts[MOST_VOICES];
    SDL_sem *wanted, *written;
    float *out; /* null to close */
    size_t frames_left;
    uint64_t frame;
    double began, seconds;
    bool closing;
} Player;

static void after_block(void *user, Uint8 *stream, int length)
{
    Player *player = user;
    if (player->frames_left > 0) {
        player->seconds += bench_cpu_seconds() - player->began;
        memcpy(player->out, stream, (size_t)length);
        player->out += 2 * BENCH_BLOCK;
        player->frames_left -= BENCH_BLOCK;
        player->frame += BENCH_BLOCK;
    }
    if (player->frames_left == 0 && !player->closing) {
        SDL_SemPost(player->written);
        SDL_SemWait(player->wanted);
        player->closing = player->out == NULL;
    }
    player->began = bench_cpu_seconds();
    const Workload *workload = player->workload;
    for (uint32_t index = 0; workload->stems && index < workload->voice_count; index++) {
        Mix_Volume((int)index, (int)(stem_gain(&workload->voices[index], player->frame) * MIX_MAX_VOLUME + 0.5F));
    }
}

static void start_channel(Player *player, int channel, const VoicePlan *voice)
{
    Mix_Chunk *part = &player->parts[channel];
    uint32_t skipped = (uint32_t)channel * STAGGER_FRAMES * (uint32_t)FRAME_BYTES;
    const Mix_Chunk *clip = player->clips[voice->clip];
    *part = (Mix_Chunk){0, clip->abuf + skipped, clip->alen - skipped, MIX_MAX_VOLUME};
    Mix_Volume(channel, (int)(voice->gain * MIX_MAX_VOLUME));
    bench_require(Mix_PlayChannel(channel, part, -1) == channel, "SDL_mixer would not play: %s", Mix_GetError());
    if (!player->workload->stems) {
        float gains[2];
        pan_gains(voice->pan, gains);
        Mix_SetPanning(channel, (Uint8)(gains[0] * 255), (Uint8)(gains[1] * 255));
    }
}

static void *open_sdl_mixer(const Workload *workload, bool as_floats)
{
    Player *player = bench_alloc(1, sizeof *player);
    player->workload = workload;
    player->wanted = SDL_CreateSemaphore(0);
    player->written = SDL_CreateSemaphore(0);
    setenv("SDL_DISKAUDIODELAY", "0", 1);
    bench_require(SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 &&
                      Mix_OpenAudioDevice(BENCH_RATE, AUDIO_F32SYS, 2, BENCH_BLOCK, NULL, 0) == 0,
                  "SDL_mixer has no device: %s", Mix_GetError());
    Mix_AllocateChannels((int)workload->voice_count);
    for (uint32_t index = 0; index < workload->clip_count; index++) {
        bench_write_wav("chunk.wav", workload->clips[index], as_floats);
        player->clips[index] = Mix_LoadWAV("chunk.wav");
        bench_require(player->clips[index] != NULL, "SDL_mixer would not load: %s", Mix_GetError());
    }
    for (uint32_t index = 0; index < workload->voice_count; index++) {
        start_channel(player, (int)index, &workload->voices[index]);
    }
    Mix_SetPostMix(after_block, player);
    SDL_SemWait(player->written);
    return player;
}

static double render_sdl_mixer(void *state, float *out, size_t frames)
{
    Player *player = state;
    player->out = out;
    player->frames_left = frames;
    player->seconds = 0;
    SDL_SemPost(player->wanted);
    SDL_SemWait(player->written);
    return player->seconds;
}

static void close_sdl_mixer(void *state)
{
    Player *player = state;
    player->out = NULL;
    SDL_SemPost(player->wanted);
    Mix_SetPostMix(NULL, NULL);
    Mix_HaltChannel(-1);
    for (uint32_t index = 0; index < player->workload->clip_count; index++) {
        Mix_FreeChunk(player->clips[index]);
    }
    Mix_CloseAudio();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    SDL_DestroySemaphore(player->wanted);
    SDL_DestroySemaphore(player->written);
    free(player);
}

const Contender sdl_mixer_contender = {"SDL_mixer", true, open_sdl_mixer, render_sdl_mixer, close_sdl_mixer};

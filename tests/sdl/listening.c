/* An SDL_mixer device with no sound card, engines with a small config, and what the device is given to play. */
#include "listening.h"

#include <SDL.h>
#include <math.h>
#include <stdatomic.h>

#define SETTLING_FRAMES 8192

static DeviceSpec device;
static Uint8 *recording;
static size_t recording_size;
static atomic_size_t bytes_wanted;

void write_config(void)
{
    Audio steady = audio_constant(STEADY_LEVEL, 4800, 2, 48000);
    for (size_t frame = 0; frame < steady.frames; frame++) {
        steady.samples[2 * frame + 1] = -STEADY_LEVEL / 2;
    }
    write_audio("steady.wav", steady);
    write_audio("mono.wav", audio_constant(STEADY_LEVEL, 4800, 1, 48000));
    write_audio("tone.wav", audio_sine(1000, 0.25F, 4800, 2, 48000));
    write_audio("hiss.wav", audio_noise(1, 0.25F, 10007, 2, 48000));
    write_audio("anti_hiss.wav", audio_noise(1, -0.25F, 10007, 2, 48000));
    write_text("game.segue", "Sounds\n{\n"
                             "steady    { Files = steady.wav; Loop = yes }\n"
                             "hard_left { Files = mono.wav; Loop = yes; Pan = -1 }\n"
                             "tone      { Files = tone.wav; Loop = yes }\n"
                             "hiss      { Files = hiss.wav; Loop = yes; Bus = music }\n"
                             "anti_hiss { Files = anti_hiss.wav; Loop = yes }\n"
                             "blip      { Files = tone.wav }\n"
                             "}\n"
                             "BGM { song { channel[0] = hiss.wav } }\n");
}

segue *open_engine(void)
{
    segue *engine = segue_open(&(segue_desc){.config = "game.segue", .seed = 1});
    ck_assert_ptr_nonnull(engine);
    return engine;
}

static void SDLCALL record(void *user, Uint8 *stream, int length)
{
    (void)user;
    const size_t wanted = atomic_load(&bytes_wanted);
    if (wanted > 0) {
        const size_t size = SDL_min(wanted, (size_t)length);
        SDL_memcpy(recording + recording_size - wanted, stream, size);
        atomic_store(&bytes_wanted, wanted - size);
    }
}

void open_device(const char *driver, DeviceSpec spec)
{
    SDL_setenv("SDL_AUDIODRIVER", driver, 1);
    /* The file keeps its usual name: on Windows, SDL reads the delay over the name that it was given. */
    SDL_setenv("SDL_DISKAUDIODELAY", "1", 1);
    SDL_LogSetAllPriority(SDL_NUM_LOG_PRIORITIES);
    ck_assert_msg(Mix_OpenAudioDevice(spec.rate, spec.format, spec.channels, spec.buffer_frames, NULL, 0) == 0, "%s",
                  SDL_GetError());
    device = spec;
    Mix_SetPostMix(record, NULL);
}

void close_device(void)
{
    Mix_CloseAudio();
    SDL_Quit();
}

Audio next_frames(segue *engine, size_t frames)
{
    recording_size = frames * (size_t)device.channels * SDL_AUDIO_BITSIZE(device.format) / 8;
    recording = scratch_alloc(1, recording_size);
    segue_update(engine);
    atomic_store(&bytes_wanted, recording_size);
    while (atomic_load(&bytes_wanted) > 0) {
        SDL_Delay(1);
        segue_update(engine);
    }
    return decode_samples(recording, recording_size);
}

void settle(segue *engine)
{
    next_frames(engine, SETTLING_FRAMES + 2 * (size_t)device.buffer_frames);
}

Audio listen_for(segue *engine, size_t frames)
{
    settle(engine);
    return next_frames(engine, frames);
}

Audio decode_samples(const void *bytes, size_t size)
{
    const Uint8 channels = (Uint8)device.channels;
    SDL_AudioCVT converter;
    ck_assert_int_ge(
        SDL_BuildAudioCVT(&converter, device.format, channels, device.rate, AUDIO_F32SYS, channels, device.rate), 0);
    converter.len = (int)size;
    converter.buf = SDL_memcpy(scratch_alloc(1, size * (size_t)converter.len_mult), bytes, size);
    ck_assert_int_eq(SDL_ConvertAudio(&converter), 0);
    return (Audio){(void *)converter.buf, (size_t)converter.len_cvt / sizeof(float) / channels, channels,
                   (uint32_t)device.rate};
}

void assert_level(Audio audio, uint32_t channel, float level, float tolerance)
{
    for (size_t frame = 0; frame < audio.frames; frame++) {
        const float sample = audio.samples[frame * audio.channels + channel];
        if (!(fabsf(sample - level) <= tolerance)) {
            ck_abort_msg("channel %u is %g at frame %u, and not %g", channel, sample, (unsigned)frame, level);
        }
    }
}

/* OpenAL Soft on a loopback device, with its default resampler, and with no HRTF, limiter or dither. */
#define AL_ALEXT_PROTOTYPES
#include "contender.h"

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <AL/efx.h>
#include <math.h>
#include <stdlib.h>

/* Its stereo speakers stand this far to each side. */
#define SPEAKER_RADIANS 0.5236F

typedef struct {
    const Workload *workload;
    ALCdevice *device;
    ALCcontext *context;
    ALuint buffers[MOST_VOICES], sources[MOST_VOICES];
    ALuint filters[2], effect, slot;
    uint64_t frame;
} Player;

static void open_device(Player *player)
{
    FILE *settings = bench_create("alsoft.conf");
    fputs("[general]\ndither = false\ndrivers = null\n", settings);
    fclose(settings);
    setenv("ALSOFT_CONF", "alsoft.conf", 1);
    const ALCint attributes[][2] = {
        {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
        {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
        {ALC_FREQUENCY, BENCH_RATE},
        {ALC_HRTF_SOFT, ALC_FALSE},
        {ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE},
        {ALC_MONO_SOURCES, MOST_VOICES},
        {0, 0},
    };
    player->device = alcLoopbackOpenDeviceSOFT(NULL);
    player->context = player->device ? alcCreateContext(player->device, attributes[0]) : NULL;
    bench_require(player->context && alcMakeContextCurrent(player->context), "OpenAL has no loopback device");
}

static void make_treatments(Player *player)
{
    alGenFilters(2, player->filters);
    alFilteri(player->filters[0], AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    alFilterf(player->filters[0], AL_LOWPASS_GAINHF, 0.25F);
    alFilteri(player->filters[1], AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    alFilterf(player->filters[1], AL_LOWPASS_GAIN, REVERB_SEND);
    if (player->workload->reverb) {
        alGenEffects(1, &player->effect);
        alEffecti(player->effect, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
        alGenAuxiliaryEffectSlots(1, &player->slot);
        alAuxiliaryEffectSloti(player->slot, AL_EFFECTSLOT_EFFECT, (ALint)player->effect);
    }
}

static void set_up_source(const Player *player, ALuint source, const VoicePlan *voice)
{
    alSourcei(source, AL_BUFFER, (ALint)player->buffers[voice->clip]);
    alSourcei(source, AL_LOOPING, AL_TRUE);
    alSourcef(source, AL_GAIN, voice->gain);
    alSourcef(source, AL_PITCH, voice->pitch);
    alSource3f(source, AL_POSITION, sinf(voice->pan * SPEAKER_RADIANS), 0, -cosf(voice->pan * SPEAKER_RADIANS));
    alSourcei(source, AL_DIRECT_CHANNELS_SOFT, player->workload->stems);
    if (player->workload->low_pass) {
        alSourcei(source, AL_DIRECT_FILTER, (ALint)player->filters[0]);
    }
    if (player->workload->reverb) {
        alSource3i(source, AL_AUXILIARY_SEND_FILTER, (ALint)player->slot, 0, (ALint)player->filters[1]);
    }
}

static void *open_openal(const Workload *workload, bool as_floats)
{
    static const ALenum formats[2][2] = {{AL_FORMAT_MONO16, AL_FORMAT_STEREO16},
                                         {AL_FORMAT_MONO_FLOAT32, AL_FORMAT_STEREO_FLOAT32}};
    Player *player = bench_alloc(1, sizeof *player);
    player->workload = workload;
    open_device(player);
    make_treatments(player);
    alGenBuffers((ALsizei)workload->clip_count, player->buffers);
    for (uint32_t index = 0; index < workload->clip_count; index++) {
        BenchClip clip = workload->clips[index];
        size_t bytes = 0;
        void *samples = clip_copy(clip, as_floats, &bytes);
        alBufferData(player->buffers[index], formats[as_floats][clip.channels - 1], samples, (ALsizei)bytes,
                     (ALsizei)clip.rate);
        free(samples);
    }
    alGenSources((ALsizei)workload->voice_count, player->sources);
    for (uint32_t index = 0; index < workload->voice_count; index++) {
        set_up_source(player, player->sources[index], &workload->voices[index]);
    }
    alSourcePlayv((ALsizei)workload->voice_count, player->sources);
    bench_require(alGetError() == AL_NO_ERROR, "OpenAL refused the workload");
    return player;
}

static double render_openal(void *state, float *out, size_t frames)
{
    Player *player = state;
    const Workload *workload = player->workload;
    alcMakeContextCurrent(player->context);
    double began = bench_cpu_seconds();
    for (size_t done = 0; done < frames; done += BENCH_BLOCK, player->frame += BENCH_BLOCK) {
        for (uint32_t index = 0; workload->stems && index < workload->voice_count; index++) {
            alSourcef(player->sources[index], AL_GAIN, stem_gain(&workload->voices[index], player->frame));
        }
        alcRenderSamplesSOFT(player->device, out + 2 * done, BENCH_BLOCK);
    }
    return bench_cpu_seconds() - began;
}

static void close_openal(void *state)
{
    Player *player = state;
    alcMakeContextCurrent(player->context);
    alDeleteSources((ALsizei)player->workload->voice_count, player->sources);
    alDeleteBuffers((ALsizei)player->workload->clip_count, player->buffers);
    alDeleteFilters(2, player->filters);
    if (player->workload->reverb) {
        alDeleteAuxiliaryEffectSlots(1, &player->slot);
        alDeleteEffects(1, &player->effect);
    }
    alcMakeContextCurrent(NULL);
    alcDestroyContext(player->context);
    alcCloseDevice(player->device);
    free(player);
}

const Contender openal_contender = {"OpenAL Soft", false, open_openal, render_openal, close_openal};

/* FAudio, with its engine called from this thread in place of its device's. */
#include "base/number.h"
#include "contender.h"

#include <FAPO.h>
#include <FAudio.h>
#include <FAudioFX.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define FAUDIO_BLOCK 480

typedef struct {
    const Workload *workload;
    FAudio *audio;
    _Atomic(FAudioEngineCallEXT) mix;
    FAudioMasteringVoice *master;
    FAudioSubmixVoice *reverb;
    FAudioSourceVoice *sources[MOST_VOICES];
    void *samples[MOST_VOICES];
    size_t bytes[MOST_VOICES];
    uint64_t frame;
} Player;

// NOLINTNEXTLINE(readability-non-const-parameter): FAudio sets the signature.
static void take_engine(FAudioEngineCallEXT mix, FAudio *audio, float *output, void *user)
{
    (void)audio;
    (void)output;
    ((Player *)user)->mix = mix;
}

static void open_device(Player *player)
{
    setenv("SDL_DISKAUDIODELAY", "20", 1);
    bench_require(FAudioCreate(&player->audio, 0, FAUDIO_DEFAULT_PROCESSOR) == 0, "FAudio would not start");
    FAudio_SetEngineProcedureEXT(player->audio, take_engine, player);
    bench_require(FAudio_CreateMasteringVoice(player->audio, &player->master, 2, BENCH_RATE, 0, 0, NULL) == 0,
                  "FAudio has no device");
    for (int wait = 0; wait < 1000 && !player->mix; wait++) {
        bench_sleep(0.005);
    }
    bench_require(player->mix != NULL, "FAudio's device never ran");
}

static void make_reverb(Player *player)
{
    FAPO *effect = NULL;
    FAudioCreateReverb(&effect, 0);
    FAudioEffectDescriptor descriptor = {effect, 1, 2};
    FAudioEffectChain chain = {1, &descriptor};
    bench_require(FAudio_CreateSubmixVoice(player->audio, &player->reverb, 2, BENCH_RATE, 0, 0, NULL, &chain) == 0,
                  "FAudio has no reverb");
    effect->Release(effect);
}

static FAudioSourceVoice *make_source(const Player *player, BenchClip clip, bool as_floats)
{
    const Workload *workload = player->workload;
    uint16_t size = as_floats ? sizeof(float) : sizeof(int16_t);
    FAudioWaveFormatEx format = {
        .wFormatTag = as_floats ? FAUDIO_FORMAT_IEEE_FLOAT : FAUDIO_FORMAT_PCM,
        .nChannels = (uint16_t)clip.channels,
        .nSamplesPerSec = clip.rate,
        .nAvgBytesPerSec = clip.rate * clip.channels * size,
        .nBlockAlign = (uint16_t)(clip.channels * size),
        .wBitsPerSample = (uint16_t)(8 * size),
    };
    FAudioSendDescriptor targets[] = {{0, player->master}, {0, player->reverb}};
    FAudioVoiceSends sends = {workload->reverb ? 2 : 1, targets};
    FAudioSourceVoice *source = NULL;
    uint32_t flags = workload->low_pass ? FAUDIO_VOICE_USEFILTER : 0;
    bench_require(FAudio_CreateSourceVoice(player->audio, &source, &format, flags, 2, NULL, &sends, NULL) == 0,
                  "FAudio refused a voice");
    return source;
}

static void start_source(const Player *player, FAudioSourceVoice *source, const VoicePlan *voice)
{
    const Workload *workload = player->workload;
    float gains[2];
    pan_gains(voice->pan, gains);
    if (!workload->stems) {
        FAudioVoice_SetOutputMatrix(source, player->master, 1, 2, gains, FAUDIO_COMMIT_NOW);
    }
    if (workload->reverb) {
        const float sent[2] = {gains[0] * REVERB_SEND, gains[1] * REVERB_SEND};
        FAudioVoice_SetOutputMatrix(source, player->reverb, 1, 2, sent, FAUDIO_COMMIT_NOW);
    }
    if (workload->low_pass) {
        FAudioFilterParameters filter = {FAudioLowPassFilter, 2 * sinf((float)PI * LOW_PASS_HERTZ / BENCH_RATE),
                                         1.414F};
        FAudioVoice_SetFilterParameters(source, &filter, FAUDIO_COMMIT_NOW);
    }
    FAudioBuffer buffer = {.AudioBytes = (uint32_t)player->bytes[voice->clip],
                           .pAudioData = player->samples[voice->clip],
                           .LoopCount = FAUDIO_LOOP_INFINITE};
    FAudioVoice_SetVolume(source, voice->gain, FAUDIO_COMMIT_NOW);
    FAudioSourceVoice_SetFrequencyRatio(source, voice->pitch, FAUDIO_COMMIT_NOW);
    FAudioSourceVoice_SubmitSourceBuffer(source, &buffer, NULL);
    FAudioSourceVoice_Start(source, 0, FAUDIO_COMMIT_NOW);
}

static void *open_faudio(const Workload *workload, bool as_floats)
{
    Player *player = bench_alloc(1, sizeof *player);
    player->workload = workload;
    open_device(player);
    if (workload->reverb) {
        make_reverb(player);
    }
    for (uint32_t index = 0; index < workload->clip_count; index++) {
        player->samples[index] = clip_copy(workload->clips[index], as_floats, &player->bytes[index]);
    }
    for (uint32_t index = 0; index < workload->voice_count; index++) {
        const VoicePlan *voice = &workload->voices[index];
        player->sources[index] = make_source(player, workload->clips[voice->clip], as_floats);
        start_source(player, player->sources[index], voice);
    }
    return player;
}

static double render_faudio(void *state, float *out, size_t frames)
{
    Player *player = state;
    const Workload *workload = player->workload;
    FAudioEngineCallEXT mix = player->mix;
    memset(out, 0, 2 * frames * sizeof *out);
    double began = bench_cpu_seconds();
    for (size_t done = 0; done < frames; done += FAUDIO_BLOCK, player->frame += FAUDIO_BLOCK) {
        for (uint32_t index = 0; workload->stems && index < workload->voice_count; index++) {
            float gain = stem_gain(&workload->voices[index], player->frame);
            FAudioVoice_SetVolume(player->sources[index], gain, FAUDIO_COMMIT_NOW);
        }
        mix(player->audio, out + 2 * done);
    }
    return bench_cpu_seconds() - began;
}

static void close_faudio(void *state)
{
    Player *player = state;
    for (uint32_t index = 0; index < player->workload->voice_count; index++) {
        FAudioVoice_DestroyVoice(player->sources[index]);
    }
    if (player->reverb) {
        FAudioVoice_DestroyVoice(player->reverb);
    }
    FAudioVoice_DestroyVoice(player->master);
    FAudio_Release(player->audio);
    for (uint32_t index = 0; index < player->workload->clip_count; index++) {
        free(player->samples[index]);
    }
    free(player);
}

const Contender faudio_contender = {"FAudio", false, open_faudio, render_faudio, close_faudio};

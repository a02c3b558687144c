/* Segue, through its public API, from a config and WAV files. */
#include "contender.h"

#include <stdlib.h>

#define CACHE_BYTES ((size_t)256 << 20U)

typedef struct {
    segue *engine;
    bool stems;
    uint64_t frame, half_swells, underruns;
} Player;

static void write_stem_volumes(FILE *config, const Workload *workload, const char *key, double share)
{
    fprintf(config, "%s = ", key);
    for (uint32_t index = 0; index < workload->voice_count; index++) {
        fprintf(config, "%s%f", index ? ", " : "", workload->voices[index].gain * share);
    }
    fputc('\n', config);
}

static void write_song(FILE *config, const Workload *workload, const char *prefix)
{
    fprintf(config, "BGM { song {\nFade Time = %f\n", SWELL_SECONDS / 2);
    for (uint32_t index = 0; index < workload->voice_count; index++) {
        fprintf(config, "channel[%u] = %s%u.wav\n", index, prefix, workload->voices[index].clip);
    }
    write_stem_volumes(config, workload, "Default Volume", 1);
    fputs("Events {\n", config);
    write_stem_volumes(config, workload, "Loud", 1);
    write_stem_volumes(config, workload, "Soft", 0.5);
    fputs("} } }\n", config);
}

static void write_sounds(FILE *config, const Workload *workload, const char *prefix)
{
    fprintf(config, "Voices = %d\n%sSounds {\n", MOST_VOICES,
            workload->reverb ? "Buses { hall { Effect = reverb } }\n" : "");
    for (uint32_t index = 0; index < workload->voice_count; index++) {
        const VoicePlan *voice = &workload->voices[index];
        fprintf(config, "sound%u { Files = %s%u.wav; Loop = yes; Volume = %f; Pitch = %fx; Pan = %f", index, prefix,
                voice->clip, voice->gain, voice->pitch, voice->pan);
        if (workload->low_pass) {
            fprintf(config, "; Low Pass = %dHz", LOW_PASS_HERTZ);
        }
        if (workload->reverb) {
            fprintf(config, "; Send[hall] = %f", REVERB_SEND);
        }
        fputs(" }\n", config);
    }
    fputs("}\n", config);
}

static void *open_segue(const Workload *workload, bool as_floats)
{
    const char *prefix = as_floats ? "floats" : "shorts";
    char name[32];
    for (uint32_t index = 0; index < workload->clip_count; index++) {
        snprintf(name, sizeof name, "%s%u.wav", prefix, index);
        bench_write_wav(name, workload->clips[index], as_floats);
    }
    FILE *config = bench_create("workload.segue");
    (workload->stems ? write_song : write_sounds)(config, workload, prefix);
    fclose(config);

    Player *player = bench_alloc(1, sizeof *player);
    player->engine = bench_open((segue_desc){.config = "workload.segue", .cache_bytes = CACHE_BYTES});
    player->stems = workload->stems;
    for (uint32_t index = 0; index < (workload->stems ? 1 : workload->voice_count); index++) {
        snprintf(name, sizeof name, "sound%u", index);
        segue_result result =
            workload->stems ? segue_music(player->engine, "song") : segue_play(player->engine, name, NULL, NULL);
        bench_require(result == SEGUE_OK, "Segue would not play: %s", segue_result_text(result));
    }
    bench_warm_up(player->engine, workload->voice_count, (double)workload->clips->frames / workload->clips->rate);
    player->underruns = bench_stats(player->engine).underruns;
    return player;
}

static double render_segue(void *state, float *out, size_t frames)
{
    Player *player = state;
    double began = bench_cpu_seconds();
    for (size_t done = 0; done < frames; done += BENCH_BLOCK, player->frame += BENCH_BLOCK) {
        if (player->stems && (double)player->frame >= (double)player->half_swells * SWELL_SECONDS / 2 * BENCH_RATE) {
            segue_event(player->engine, player->half_swells++ % 2 ? "Loud" : "Soft");
        }
        segue_update(player->engine);
        segue_render(player->engine, out + 2 * done, BENCH_BLOCK);
    }
    double seconds = bench_cpu_seconds() - began;
    bench_require(bench_stats(player->engine).underruns == player->underruns, "Segue ran short of audio");
    return seconds;
}

static void close_segue(void *state)
{
    segue_close(((Player *)state)->engine);
    free(state);
}

const Contender segue_contender = {"Segue", false, open_segue, render_segue, close_segue};

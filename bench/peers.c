/* Segue beside other mixers: the time that five workloads take, and how clean each resampler is. */
#include "base/number.h"
#include "contender.h"
#include "support/support.h"

#include <SDL_log.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CLIPS       32
#define CLIP_RMS    0.1
#define SOUND_RATE  44100
#define MOST_ROUNDS 11
#define WORKLOADS   5

/* In decibels. A reverb may add up to twice the dry power. */
#define LEVEL_TOLERANCE   0.75
#define PAN_LAW_TOLERANCE 3.0
#define REVERB_ALLOWS     4.8

enum { SEGUE, OPENAL, FAUDIO, SDL_MIXER, CONTENDERS };
static const Contender *const contenders[CONTENDERS] = {&segue_contender, &openal_contender, &faudio_contender,
                                                        &sdl_mixer_contender};

/* Nanoseconds per voice per frame, from 16 bits and from floats; 0 if it did not run. */
typedef struct {
    double costs[2];
    double pan_law;
    double level; /* in decibels from what the dry voices should add up to */
} Result;

/* The tests' measurements ask for memory this way. It lasts until the program ends. */
void *scratch_alloc(size_t count, size_t size)
{
    return bench_alloc(count, size);
}

float stem_gain(const VoicePlan *voice, uint64_t frame)
{
    double phase = fmod((double)frame / (SWELL_SECONDS * BENCH_RATE), 1);
    return voice->gain * (float)(0.5 + fabs(phase - 0.5));
}

void pan_gains(float pan, float gains[2])
{
    gains[0] = (float)cos((pan + 1) * PI / 4);
    gains[1] = (float)sin((pan + 1) * PI / 4);
}

void *clip_copy(BenchClip clip, bool as_floats, size_t *bytes)
{
    size_t count = clip.frames * clip.channels;
    *bytes = count * (as_floats ? sizeof(float) : sizeof(int16_t));
    void *copy = bench_alloc(*bytes, 1);
    if (as_floats) {
        return memcpy(copy, clip.samples, *bytes);
    }
    for (size_t index = 0; index < count; index++) {
        ((int16_t *)copy)[index] = (int16_t)(clip.samples[index] * 0x1p15F);
    }
    return copy;
}

static Workload plan_workload(int letter, BenchClip clips[CLIPS], bool quick)
{
    bool stems = letter == 'A' || letter == 'E';
    uint32_t stem_rate = letter == 'A' ? BENCH_RATE : SOUND_RATE;
    Workload workload = {clips, CLIPS, stems ? CLIPS : MOST_VOICES, {{0}}, stems, letter == 'C', letter == 'D'};
    for (uint32_t index = 0; index < CLIPS; index++) {
        clips[index] = stems ? bench_noise(index, CLIP_RMS, (size_t)(quick ? 1 : 10) * stem_rate, 2, stem_rate)
                             : bench_noise(index, CLIP_RMS, (size_t)2 * SOUND_RATE, 1, SOUND_RATE);
    }
    for (uint32_t index = 0; index < workload.voice_count; index++) {
        float pitch = exp2f((float)(index * 101 % MOST_VOICES) / (MOST_VOICES - 1) * 2 - 1);
        float pan = (float)(index * 59 % MOST_VOICES) / (MOST_VOICES - 1) * 2 - 1;
        workload.voices[index] =
            stems ? (VoicePlan){index, 0.25F, 1, 0} : (VoicePlan){index % CLIPS, 0.0625F, pitch, pan};
    }
    return workload;
}

/* Of both sides together, against constant-power pans. A gain that runs from 1 to a half has a mean square of 7/12. */
static double level_of(const Workload *workload, Audio heard)
{
    double voice = pow(workload->voices[0].gain * CLIP_RMS, 2) * (workload->stems ? 2 * 7.0 / 12 : 1);
    return 10 * log10((pow(audio_rms(heard, 0), 2) + pow(audio_rms(heard, 1), 2)) / (workload->voice_count * voice));
}

/* Mixers pan by different laws, so each is held to what it makes of a few dry voices. */
static double measure_pan_law(const Contender *contender, Workload workload, Audio heard)
{
    workload.voice_count = CLIPS;
    workload.low_pass = workload.reverb = false;
    void *player = contender->open(&workload, true);
    contender->render(player, heard.samples, heard.frames);
    contender->close(player);
    double level = level_of(&workload, heard);
    bench_require(fabs(level) < PAN_LAW_TOLERANCE, "%s plays a few voices at %.1f dB", contender->name, level);
    return level;
}

static void check_level(const Workload *workload, const char *name, Audio heard, Result *result)
{
    result->level = level_of(workload, heard) - result->pan_law;
    bench_require(result->level > -LEVEL_TOLERANCE &&
                      result->level < (workload->reverb ? REVERB_ALLOWS : LEVEL_TOLERANCE),
                  "%s is %.1f dB from the level that it should have", name, result->level);
}

/* All are open at once and take turns, so that a busy machine slows each alike. The first turn is not counted. */
static void time_workload(const Workload *workload, bool quick, Result results[CONTENDERS])
{
    size_t rounds = quick ? 1 : MOST_ROUNDS;
    size_t frames = (size_t)RENDER_UNIT * (quick ? 13 : 25);
    Audio heard = {bench_alloc(2 * frames, sizeof(float)), frames, 2, BENCH_RATE};
    void *players[2 * CONTENDERS] = {0};
    double costs[2 * CONTENDERS][MOST_ROUNDS + 1];
    for (size_t index = 0; !workload->stems && index < CONTENDERS; index++) {
        results[index].pan_law = measure_pan_law(contenders[index], *workload, heard);
    }
    for (size_t entry = 0; entry < COUNT_OF(players); entry++) {
        if (!contenders[entry / 2]->is_basic || (entry % 2 && !workload->low_pass && !workload->reverb)) {
            players[entry] = contenders[entry / 2]->open(workload, entry % 2);
        }
    }
    for (size_t turn = 0; turn < (rounds + 1) * COUNT_OF(players); turn++) {
        size_t entry = turn % COUNT_OF(players);
        if (players[entry]) {
            double seconds = contenders[entry / 2]->render(players[entry], heard.samples, frames);
            costs[entry][turn / COUNT_OF(players)] = seconds * 1e9 / (double)(frames * workload->voice_count);
            check_level(workload, contenders[entry / 2]->name, heard, &results[entry / 2]);
        }
    }
    for (size_t entry = 0; entry < COUNT_OF(players); entry++) {
        if (players[entry]) {
            results[entry / 2].costs[entry % 2] = bench_median(costs[entry] + 1, rounds);
            contenders[entry / 2]->close(players[entry]);
        }
    }
    free(heard.samples);
}

static double best_cost(const Result *result)
{
    return result->costs[0] > 0 ? fmin(result->costs[0], result->costs[1]) : result->costs[1];
}

static void print_costs(Result results[WORKLOADS][CONTENDERS])
{
    printf("ns per voice per frame, from 16-bit / float sources (level in dB from the dry voices' sum)\n");
    printf("%-14s%22s%22s%22s%22s%22s\n", "", "A stems", "B pitched", "C filtered", "D with reverb",
           "E stems at 44.1 kHz");
    for (size_t contender = 0; contender < CONTENDERS; contender++) {
        printf("%-14s", contenders[contender]->name);
        for (size_t workload = 0; workload < WORKLOADS; workload++) {
            const Result *result = &results[workload][contender];
            char cell[48] = "-";
            if (result->costs[0] > 0) {
                snprintf(cell, sizeof cell, "%.2f / %.2f (%+.1f)", result->costs[0], result->costs[1], result->level);
            } else if (result->costs[1] > 0) {
                snprintf(cell, sizeof cell, "%.2f (%+.1f)", result->costs[1], result->level);
            }
            printf("%22s", cell);
        }
        putchar('\n');
    }
}

static void print_ratios(Result results[WORKLOADS][CONTENDERS])
{
    static const double targets[WORKLOADS] = {2.5, 2, 4, 2.5, 2};
    printf("%-14s", "Ratio (target)");
    for (size_t workload = 0; workload < WORKLOADS; workload++) {
        const Result *row = results[workload];
        double peer = fmin(best_cost(&row[OPENAL]), best_cost(&row[FAUDIO]));
        char cell[48];
        snprintf(cell, sizeof cell, "%.1fx / %.1fx (%.1fx)", peer / row[SEGUE].costs[0], peer / row[SEGUE].costs[1],
                 targets[workload]);
        printf("%22s", cell);
    }
    const Result *stems = results[0];
    double best = fmin(best_cost(&stems[SDL_MIXER]), fmin(best_cost(&stems[OPENAL]), best_cost(&stems[FAUDIO])));
    printf("\nRatios are Segue from each format, against the faster of OpenAL Soft and FAudio in its best.\n"
           "On A, against the best of all three: %.2fx (2.0x). SDL_mixer plays B with no pitch, and converts E as it "
           "loads.\n\n",
           best / best_cost(&stems[SEGUE]));
}

/* Returns the tone's SINAD; or if it is pitched beyond what the output can hold, how far down the remains are. */
static double measure_tone(const Contender *contender, double hertz, float pitch)
{
    const double amplitude = 0.5;
    BenchClip clip = {bench_alloc(SOUND_RATE, sizeof(float)), SOUND_RATE, 1, SOUND_RATE};
    for (size_t frame = 0; frame < clip.frames; frame++) {
        clip.samples[frame] = (float)(amplitude * sin(2 * PI * hertz * (double)frame / SOUND_RATE));
    }
    Workload workload = {.clips = &clip, .clip_count = 1, .voice_count = 1, .voices = {{0, 1, pitch, 0}}};
    static float samples[2 * 2 * RENDER_UNIT];
    void *player = contender->open(&workload, true);
    contender->render(player, samples, (size_t)2 * RENDER_UNIT);
    contender->close(player);
    free(clip.samples);
    Audio heard = {samples + 2 * RENDER_UNIT, RENDER_UNIT, 2, BENCH_RATE};
    hertz *= pitch;
    if (hertz > BENCH_RATE / 2.0) {
        return 20 * log10(amplitude / 2 / audio_rms(heard, 0));
    }
    return audio_sinad(heard, 0, audio_frequency(heard, 0, hertz * 0.995, hertz * 1.005));
}

static void print_quality(bool quick)
{
    static const double tones[] = {1000, 5000, 10000};
    static const float pitches[] = {1, 0.75F, 1.5F, 0.5F, 2};
    printf("%-14s%40s%30s\n", "dB", "SINAD at 1 / 5 / 10 kHz, worst pitch", "15 kHz at pitch 2 rejected by");
    for (size_t index = 0; index < CONTENDERS; index++) {
        const Contender *contender = contenders[index];
        size_t pitch_count = quick ? 2 : COUNT_OF(pitches);
        double worst[COUNT_OF(tones)] = {INFINITY, INFINITY, INFINITY};
        for (size_t tone = 0; tone < COUNT_OF(tones); tone++) {
            for (size_t pitch = 0; pitch < (contender->is_basic ? 1 : pitch_count); pitch++) {
                worst[tone] = fmin(worst[tone], measure_tone(contender, tones[tone], pitches[pitch]));
            }
        }
        printf("%-14s%28.0f / %3.0f / %3.0f", contender->name, worst[0], worst[1], worst[2]);
        double rejection = contender->is_basic ? NAN : measure_tone(contender, 15000, 2);
        printf(contender->is_basic ? "\n" : "%30.0f\n", rejection);
        bench_require(index != SEGUE || (fmin(worst[0], fmin(worst[1], worst[2])) >= 70 && rejection >= 65),
                      "Segue is below its 70 dB of SINAD, or its 65 dB of rejection");
    }
}

void bench_main(bool quick)
{
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "/dev/null", 1);
    SDL_LogSetOutputFunction(NULL, NULL); /* the disk driver warns each time that it opens */
    Result results[WORKLOADS][CONTENDERS] = {0};
    for (int index = 0; index < WORKLOADS; index++) {
        BenchClip clips[CLIPS];
        Workload workload = plan_workload('A' + index, clips, quick);
        time_workload(&workload, quick, results[index]);
        for (size_t clip = 0; clip < CLIPS; clip++) {
            free(clips[clip].samples);
        }
    }
    print_costs(results);
    print_ratios(results);
    print_quality(quick);
}

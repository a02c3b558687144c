/* Restores saves that the input has changed, with their checksums put right so that the records are reached. */
#include "base/draw.h"
#include "memory_files.h"
#include "targets.h"

#include <math.h>
#include <string.h>

#define WORD_BYTES   8U
#define BLOCK_FRAMES 512U
#define WAV_HEADER   44U
#define WAV_SAMPLES  4096U

static const char config[] =
    "Parameters { x { Range = 0, 10; Rise = 1 }; biome { Choices = marsh, snow }; n { Noise = 1Hz } }\n"
    "BGM { one { channel[0] = a.wav; Resume = running; Tempo = 600; Events { calm = 50% } }\n"
    "      two { channel[0] = a.wav; Overlap = 10ms; Intro = a.wav; Resume = yes } }\n"
    "Vibes { v { phrase[1] = a.wav, a.wav; phrase[2] = a.wav; Gap = 0..0.1; Same Within = 5; Harmony = C minor } }\n"
    "Loadouts { l { Each Phrase { Pitch += +7st } } }\n"
    "Playlists { list { Items = one, v, two; Order = shuffle } }\n"
    "Sounds { s { Files = a.wav; Volume = by n: 0 -> 0%, 1 -> 100%; Tune = shuffle; Root = C4 } }\n"
    "Rules { r { When = x > 0; Linger = 1; Sound = s } }\n";

/* Mono, 8 bits, 8,000 Hz. */
static void make_wav(unsigned char wav[WAV_HEADER + WAV_SAMPLES])
{
    static const char header[] =
        "RIFF\x24\x10\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x40\x1F\0\0\1\0\x08\0data\0\x10\0\0";
    memcpy(wav, header, sizeof header);
    for (size_t i = 0; i < WAV_SAMPLES; i++) {
        wav[WAV_HEADER + i] = (unsigned char)(96 + i % 64);
    }
}

static void run_a_while(segue *engine)
{
    float samples[2 * BLOCK_FRAMES];
    for (int block = 0; block < 3; block++) {
        REQUIRE(segue_update(engine) == SEGUE_OK && segue_render(engine, samples, BLOCK_FRAMES) == SEGUE_OK);
        for (size_t i = 0; i < COUNT_OF(samples); i++) {
            REQUIRE(fabsf(samples[i]) <= 1);
        }
    }
}

static void play_a_little_of_everything(segue *engine, bool interrupted)
{
    segue_music(engine, "list");
    segue_event(engine, "calm");
    segue_set(engine, "x", NULL, 5);
    segue_set_choice(engine, "biome", NULL, "snow");
    segue_fader(engine, "music", "scene", 0.5F, 1);
    run_a_while(engine);
    segue_music(engine, "v");
    run_a_while(engine);
    if (interrupted) {
        segue_interrupt(engine, "two");
        run_a_while(engine);
    }
}

static void change(unsigned char *save, size_t save_size, const uint8_t *mask, size_t mask_size)
{
    const size_t body = save_size - WORD_BYTES;
    for (size_t i = 0; i < body && i < mask_size; i++) {
        save[i] ^= mask[i];
    }
    const uint64_t digest = bytes_digest(save, body);
    for (size_t i = 0; i < WORD_BYTES; i++) {
        save[body + i] = (unsigned char)(digest >> (8 * i));
    }
}

void fuzz_save(const uint8_t *data, size_t size)
{
    unsigned char wav[WAV_HEADER + WAV_SAMPLES];
    make_wav(wav);
    MemoryFile contents[] = {{"game.segue", config, sizeof config - 1}, {"a.wav", wav, sizeof wav}, {0}};
    const Files files = memory_files(contents);
    segue *engine = segue_open(&(segue_desc){.config = "game.segue",
                                             .files = &files,
                                             .offline = true,
                                             .seed = 1,
                                             .rate = 8000,
                                             .max_instances = 64,
                                             .max_emitters = 8,
                                             .cache_bytes = 1U << 20U});
    REQUIRE(engine != NULL);
    play_a_little_of_everything(engine, size % 2 != 0);
    void *save = NULL;
    size_t save_size = 0;
    REQUIRE(segue_save(engine, &save, &save_size) == SEGUE_OK);
    change(save, save_size, data, size);
    const segue_result result = segue_restore(engine, save, save_size);
    REQUIRE(result == SEGUE_OK || (result == SEGUE_ERROR_DAMAGED && size > 0));
    segue_free(engine, save);
    run_a_while(engine);
    segue_return(engine);
    segue_music(engine, "one");
    segue_play(engine, "s", NULL, NULL);
    run_a_while(engine);
    segue_restore(engine, data, size);
    segue_close(engine);
}

/* A small offline engine whose files are in memory. */
#include "game.h"

#include "targets.h"

#include <math.h>
#include <string.h>

#define BLOCK_FRAMES 512U
#define HEADER_BYTES 44U

void put_number(unsigned char *bytes, uint64_t number, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (unsigned char)(number >> (8 * i));
    }
}

/* Mono, 8 bits, 8,000 Hz. */
static MemoryFile make_wav(const char *name, unsigned char wav[GAME_WAV_BYTES], uint32_t frames)
{
    static const char header[] = "RIFF....WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x40\x1F\0\0\1\0\x08\0data....";
    memcpy(wav, header, sizeof header);
    put_number(wav + 4, HEADER_BYTES - 8 + frames, 4);
    put_number(wav + HEADER_BYTES - 4, frames, 4);
    for (size_t i = 0; i < frames; i++) {
        wav[HEADER_BYTES + i] = (unsigned char)(96 + i % 64);
    }
    return (MemoryFile){name, wav, HEADER_BYTES + frames};
}

/* Reading each text shows the sanitizers one that has been freed. */
static void read_notice(void *user, const segue_notice *notice)
{
    (void)user;
    const char *const texts[] = {notice->name,  notice->text, notice->emitter, notice->file,        notice->phrase,
                                 notice->layer, notice->bus,  notice->cause,   notice->config_file, notice->inputs};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        REQUIRE(!texts[i] || !strchr(texts[i], '\xFF'));
    }
    REQUIRE(isfinite(notice->volume) && isfinite(notice->pitch) && isfinite(notice->pan));
}

bool game_open(Game *game, MemoryFile config, MemoryFile edited)
{
    *game = (Game){.files = {{"game.segue", config.bytes, config.size}, {"edited.segue", edited.bytes, edited.size}}};
    game->files[2] = make_wav("a.wav", game->wavs[0], 4096);
    game->files[3] = make_wav("b.wav", game->wavs[1], 2000);
    game->files[4] = make_wav("c.wav", game->wavs[2], 200);
    const Files files = memory_files(game->files);
    game->engine = segue_open(&(segue_desc){.config = "game.segue",
                                            .files = &files,
                                            .offline = true,
                                            .trace = true,
                                            .seed = 1,
                                            .rate = 8000,
                                            .max_instances = 64,
                                            .max_emitters = 8,
                                            .cache_bytes = 1U << 20U,
                                            .on_notice = read_notice});
    return game->engine != NULL;
}

void game_run(const Game *game, uint32_t blocks)
{
    float samples[2 * BLOCK_FRAMES];
    for (uint32_t block = 0; block < blocks; block++) {
        REQUIRE(segue_update(game->engine) == SEGUE_OK);
        REQUIRE(segue_render(game->engine, samples, BLOCK_FRAMES) == SEGUE_OK);
        bool within_full_scale = true;
        for (size_t i = 0; i < COUNT_OF(samples); i++) {
            within_full_scale &= fabsf(samples[i]) <= 1;
        }
        REQUIRE(within_full_scale);
    }
}

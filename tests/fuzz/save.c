/* Restores saves made of the input, with their headers and checksums put right so that the records are reached. */
#include "base/draw.h"
#include "game.h"
#include "targets.h"

#include <string.h>

#define WORD_BYTES   ((size_t)8)
#define HEADER_BYTES (2 * WORD_BYTES)
#define RECORD_BYTES (6 * WORD_BYTES)
#define MOST_RECORDS 200U

static const char config[] =
    "Parameters { x { Range = 0, 10; Rise = 1 }; biome { Choices = marsh, snow }; n { Noise = 1Hz } }\n"
    "BGM { one { channel[0] = a.wav; Resume = running; Tempo = 600; Events { calm = 50% } }\n"
    "      two { channel[0] = a.wav; Overlap = 10ms; Intro = a.wav; Resume = yes } }\n"
    "Vibes { v { phrase[1] = a.wav, a.wav; phrase[2] = a.wav; Gap = 0..0.1; Same Within = 5; Harmony = C minor } }\n"
    "Loadouts { l { Each Phrase { Pitch += +7st } } }\n"
    "Playlists { list { Items = one, v, two; Order = shuffle } }\n"
    "Sounds { s { Files = a.wav; Volume = by n: 0 -> 0%, 1 -> 100%; Tune = shuffle; Root = C4 } }\n"
    "Rules { r { When = x > 0; Linger = 1; Sound = s } }\n";

static void play_a_little_of_everything(const Game *game, bool interrupted)
{
    segue_music(game->engine, "list");
    segue_event(game->engine, "calm");
    segue_set(game->engine, "x", NULL, 5);
    segue_set_choice(game->engine, "biome", NULL, "snow");
    segue_fader(game->engine, "music", "scene", 0.5F, 1);
    game_run(game, 2);
    segue_music(game->engine, "v");
    game_run(game, 2);
    if (interrupted) {
        segue_interrupt(game->engine, "two");
        game_run(game, 2);
    }
}

static void restore_records(const Game *game, const uint8_t *records, size_t size)
{
    unsigned char save[HEADER_BYTES + MOST_RECORDS * RECORD_BYTES + WORD_BYTES] = "SEGUESAV";
    const size_t count = size / RECORD_BYTES < MOST_RECORDS ? size / RECORD_BYTES : MOST_RECORDS;
    const size_t body = HEADER_BYTES + count * RECORD_BYTES;
    put_number(save + WORD_BYTES, (uint64_t)count << 32U | 1U, WORD_BYTES);
    memcpy(save + HEADER_BYTES, records, count * RECORD_BYTES);
    put_number(save + body, bytes_digest(save, body), WORD_BYTES);
    REQUIRE(segue_restore(game->engine, save, body + WORD_BYTES) == SEGUE_OK);
}

/* The seeds are whole saves. The input is tried as it is, and then its records are restored whatever they hold. */
void fuzz_save(const uint8_t *data, size_t size)
{
    Game game;
    const MemoryFile text = {.bytes = config, .size = sizeof config - 1};
    REQUIRE(game_open(&game, text, text));
    play_a_little_of_everything(&game, size % 2 != 0);
    const segue_result result = segue_restore(game.engine, data, size);
    REQUIRE(result == SEGUE_OK || result == SEGUE_ERROR_DAMAGED || data == NULL);
    if (size >= HEADER_BYTES) {
        restore_records(&game, data + HEADER_BYTES, size - HEADER_BYTES);
    }
    game_run(&game, 3);
    segue_get_music(game.engine, &(segue_music_status){0});
    void *save = NULL;
    size_t save_size = 0;
    REQUIRE(segue_save(game.engine, &save, &save_size) == SEGUE_OK);
    segue_free(game.engine, save);
    segue_return(game.engine);
    segue_music(game.engine, "one");
    segue_play(game.engine, "s", NULL, NULL);
    game_run(&game, 3);
    segue_close(game.engine);
}

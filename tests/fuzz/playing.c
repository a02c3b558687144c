/* Plays whatever a config defines. What follows a form feed in the input is an edit, which is reloaded part way. */
#include "base/draw.h"
#include "game.h"
#include "targets.h"

#include <math.h>
#include <string.h>

#define TURNS      24U
#define MOST_NAMES 16U

/* Null if the config has none of the kind, which every call refuses or takes as "all". */
static const char *any_name(segue *engine, segue_kind kind, Draw draw)
{
    uint32_t count = 0;
    while (count < MOST_NAMES && segue_name_at(engine, kind, count)) {
        count++;
    }
    return segue_name_at(engine, kind, draw_below(draw_with(draw, kind), count));
}

static void set_to_an_extreme(segue *engine, const char *parameter, const char *emitter, bool highest)
{
    segue_parameter_status status;
    if (parameter && segue_get_parameter(engine, parameter, &status) == SEGUE_OK) {
        segue_set(engine, parameter, emitter, highest ? status.most : status.least);
    }
}

static void take_turn(segue *engine, uint32_t turn)
{
    static const segue_kind music[] = {SEGUE_KIND_SONG, SEGUE_KIND_VIBE, SEGUE_KIND_PLAYLIST};
    static const segue_kind played[] = {SEGUE_KIND_SOUND, SEGUE_KIND_ROUTE, SEGUE_KIND_SOUND, SEGUE_KIND_RULE,
                                        SEGUE_KIND_VIBE};
    const Draw draw = draw_with(turn, 0);
    const char *emitter = turn % 2 ? "bob" : NULL;
    if (turn % 4 == 0) {
        segue_music(engine, any_name(engine, music[turn / 4 % COUNT_OF(music)], draw));
    } else if (turn % 8 == 6) {
        segue_interrupt(engine, any_name(engine, SEGUE_KIND_SONG, draw));
    } else if (turn % 8 == 7) {
        segue_return(engine);
        segue_stop(engine, any_name(engine, SEGUE_KIND_SOUND, draw), NULL, SEGUE_DEFAULT_FADE);
    }
    segue_event(engine, any_name(engine, SEGUE_KIND_EVENT, draw));
    segue_play(engine, any_name(engine, played[turn % COUNT_OF(played)], draw), emitter, NULL);
    set_to_an_extreme(engine, any_name(engine, SEGUE_KIND_PARAMETER, draw), emitter, turn % 3 != 0);
    segue_move(engine, "bob", (segue_vec3){(float)(turn % 7), 0, -1}, (segue_vec3){0});
    segue_join(engine, any_name(engine, SEGUE_KIND_FIELD, draw), "bob");
}

static void check_voice(void *user, const segue_voice *voice)
{
    (void)user;
    REQUIRE(isfinite(voice->volume) && isfinite(voice->seconds) && voice->pitch > 0 && fabsf(voice->pan) <= 1);
}

static void check_hold(void *user, const segue_hold *hold)
{
    (void)user;
    REQUIRE(hold->about.text && hold->seconds >= 0);
}

void fuzz_playing(const uint8_t *data, size_t size)
{
    const uint8_t *feed = size > 0 ? memchr(data, '\f', size) : NULL;
    const MemoryFile config = {.bytes = data, .size = feed ? (size_t)(feed - data) : size};
    Game game;
    if (!game_open(&game, config, feed ? (MemoryFile){.bytes = feed + 1, .size = size - config.size - 1} : config)) {
        return;
    }
    void *save = NULL;
    size_t save_size = 0;
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        take_turn(game.engine, turn);
        if (turn == TURNS / 4) {
            segue_say(game.engine, any_name(game.engine, SEGUE_KIND_SOUND, 0), "bob", "Oh my");
            REQUIRE(segue_save(game.engine, &save, &save_size) == SEGUE_OK);
        } else if (turn == TURNS / 2) {
            segue_reload(game.engine, "edited.segue");
        } else if (turn == TURNS * 3 / 4) {
            REQUIRE(segue_restore(game.engine, save, save_size) == SEGUE_OK);
        }
        game_run(&game, 1);
        segue_each_voice(game.engine, check_voice, NULL);
        segue_each_hold(game.engine, check_hold, NULL);
        segue_get_music(game.engine, &(segue_music_status){0});
    }
    segue_free(game.engine, save);
    segue_close(game.engine);
}

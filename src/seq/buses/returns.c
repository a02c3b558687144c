/* Finds the buses that carry more than voices: those with an effect, and those that anything sends to. */
#include "seq/buses/buses.h"

static void mark(Stage *stage, const Treatment *treatment)
{
    for (uint32_t index = 0; index < treatment->send_count; index++) {
        stage->buses[treatment->sends[index].bus].is_return = true;
    }
}

static void mark_phrasing(Stage *stage, const Phrasing *phrasing)
{
    mark(stage, &phrasing->each_phrase);
    mark(stage, &phrasing->each_layer);
}

static void mark_song(Stage *stage, const Song *song)
{
    mark(stage, &song->piece.treatment);
    for (uint32_t index = 0; index < song->stem_count; index++) {
        mark(stage, &song->stems[index].treatment);
    }
    for (uint32_t index = 0; index < song->event_count; index++) {
        mark(stage, &song->events[index].treatment);
    }
}

static void mark_playable(Stage *stage, const Playable *playable)
{
    if (playable->kind == PLAY_SOUND) {
        mark(stage, &((const Sound *)playable)->treatment);
    } else if (playable->kind == PLAY_SONG) {
        mark_song(stage, (const Song *)playable);
    } else if (playable->kind == PLAY_VIBE) {
        mark(stage, &((const Vibe *)playable)->piece.treatment);
        mark_phrasing(stage, &((const Vibe *)playable)->phrasing);
    } else if (playable->kind == PLAY_ROUTE) {
        const Route *route = (const Route *)playable;
        mark(stage, &route->treatment);
        for (uint32_t index = 0; index < route->row_count; index++) {
            mark(stage, &route->rows[index].treatment);
        }
    }
}

void returns_mark(Stage *stage)
{
    const Bank *bank = stage->bank;
    for (uint32_t index = 0; index < bank->playable_count; index++) {
        mark_playable(stage, bank->playables[index]);
    }
    for (uint32_t index = 0; index < bank->loadout_count; index++) {
        mark_phrasing(stage, &bank->loadouts[index].phrasing);
    }
    for (uint32_t index = 0; index < bank->bus_count; index++) {
        stage->buses[index].is_return |= bank->buses[index].effect.kind != EFFECT_NONE;
        mark(stage, &bank->buses[index].treatment);
    }
    for (uint32_t index = 0; index < bank->mix_count; index++) {
        for (uint32_t part = 0; part < bank->mixes[index].part_count; part++) {
            mark(stage, &bank->mixes[index].parts[part].treatment);
        }
    }
}

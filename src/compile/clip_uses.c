/* Marks the files that sounds play, and those that may change pitch, so that they can be made ready for it. */
#include "compile/stages.h"

static const bool *pitched_buses(Compiler *compiler)
{
    const Bank *bank = compiler->bank;
    bool *pitched = ARENA_ARRAY(compiler->scratch, bool, bank->bus_count);
    for (const Mix *mix = bank->mixes; mix < bank->mixes + bank->mix_count; mix++) {
        for (uint32_t index = 0; index < mix->part_count; index++) {
            pitched[mix->parts[index].bus] |= mix->parts[index].treatment.pitch != NULL;
        }
    }
    for (uint32_t index = 0; index < bank->bus_count; index++) {
        pitched[index] |= bank->buses[index].treatment.pitch || pitched[bank->buses[index].parent];
    }
    return pitched;
}

static void mark_clips(const ClipList *list, bool pitched)
{
    for (uint32_t index = 0; index < list->count; index++) {
        Clip *clip = unfinished(list->items[index]);
        clip->effect = true;
        clip->pitched |= pitched;
    }
}

/* Returns whether it plays its outer sound's file at another pitch. */
static bool mark_sound(const Sound *sound, bool pitched, const bool *buses)
{
    pitched |= sound->treatment.pitch != NULL;
    const bool own = pitched || sound->tune != TUNE_NO || buses[sound->bus];
    bool lent = false;
    for (uint32_t index = 0; index < sound->layer_count; index++) {
        lent |= mark_sound(sound->layers[index], pitched, buses);
    }
    mark_clips(&sound->files, own || lent);
    mark_clips(&sound->start, own);
    mark_clips(&sound->end, own);
    return own && sound->files.count == 0 && sound->layer_count == 0;
}

static bool changes_pitch(const Phrasing *phrasing)
{
    return phrasing->each_phrase.pitch || phrasing->each_layer.pitch;
}

static void mark_phrases(PhraseList phrases)
{
    for (uint32_t phrase = 0; phrase < phrases.count; phrase++) {
        for (uint32_t layer = 0; layer < phrases.items[phrase].layer_count; layer++) {
            ((Clip *)unfinished(phrases.items[phrase].layers[layer].clip))->pitched = true;
        }
    }
}

/* Marks the vibes that loadouts name, and returns whether one changes the pitch of them all. */
static bool mark_by_loadouts(const Bank *bank, bool *pitched)
{
    bool all = false;
    for (const Loadout *loadout = bank->loadouts; loadout < bank->loadouts + bank->loadout_count; loadout++) {
        all |= changes_pitch(&loadout->phrasing) && loadout->vibes.count == 0;
        for (uint32_t index = 0; index < loadout->vibes.count; index++) {
            pitched[loadout->vibes.items[index]->index] |= changes_pitch(&loadout->phrasing);
        }
    }
    return all;
}

static void mark_rows(const Route *route, bool *pitched, const bool *buses)
{
    const bool all = pitched[route->playable.index] || route->treatment.pitch;
    for (const RouteRow *row = route->rows; row < route->rows + route->row_count; row++) {
        if (row->plays) {
            pitched[row->plays->index] |= all || row->treatment.pitch || (row->bus != NO_BUS && buses[row->bus]);
        }
    }
}

/* Backwards, so that each route comes before all that it plays. */
void mark_clip_uses(Compiler *compiler, const uint32_t *order)
{
    const bool *buses = pitched_buses(compiler);
    bool *pitched = ARENA_ARRAY(compiler->scratch, bool, compiler->playables.count);
    const bool all_vibes = mark_by_loadouts(compiler->bank, pitched);
    for (uint32_t turn = compiler->playables.count; turn-- > 0;) {
        const Playable *playable = compiler->playables.items[order[turn]].playable;
        const Vibe *vibe = playable->kind == PLAY_VIBE ? (const Vibe *)playable : NULL;
        if (playable->kind == PLAY_ROUTE) {
            mark_rows((const Route *)playable, pitched, buses);
        } else if (playable->kind == PLAY_SOUND) {
            mark_sound((const Sound *)playable, pitched[playable->index], buses);
        } else if (vibe && (all_vibes || pitched[playable->index] || vibe->piece.treatment.pitch ||
                            changes_pitch(&vibe->phrasing) || buses[vibe->piece.bus])) {
            mark_phrases(vibe->phrases);
            mark_phrases(vibe->empty_phrases);
        }
    }
}

/* Stereo files that are played from one point, where their width is lost. */
#include "analysis/hearing.h"

static void check_files_in_3d(const Hearing *hearing, const Sound *sound, const ClipList *files)
{
    for (uint32_t i = 0; i < files->count; i++) {
        if (planned_track(&hearing->plan, files->items[i])->is_wide) {
            diagnose_warning(hearing->checker->diagnostics, files->place, "stereo-in-3d",
                             "%s is stereo, but %s plays in 3D, from one point; export it as mono, or set File "
                             "Channel = left or Space = 2D",
                             files->items[i]->name, sound->playable.named.name);
            return;
        }
    }
}

static void check_sound_in_3d(const Hearing *hearing, const Sound *sound, bool *checked)
{
    if (checked[sound->playable.index]) {
        return;
    }
    checked[sound->playable.index] = true;
    bool plays_both_sides = sound->side == SIDE_BOTH;
    for (uint32_t i = 0; i < sound->layer_count; i++) {
        const Sound *layer = sound->layers[i];
        plays_both_sides &= layer->files.count > 0 || layer->side == SIDE_BOTH;
        if (layer->space != SPACE_2D) {
            check_sound_in_3d(hearing, layer, checked);
        }
    }
    if (plays_both_sides) {
        check_files_in_3d(hearing, sound, &sound->files);
        check_files_in_3d(hearing, sound, &sound->start);
        check_files_in_3d(hearing, sound, &sound->end);
    }
}

/* Any sound may be played on an emitter, but only these keys show that one will be. */
static bool is_meant_for_3d(const Sound *sound)
{
    const bool is_placed = sound->near != NULL || sound->far != NULL || sound->scatter != NULL || sound->on != NULL;
    return sound->space == SPACE_3D || (sound->space == SPACE_UNSET && is_placed);
}

static void check_phrases_in_3d(const Hearing *hearing, const Vibe *vibe)
{
    for (const Phrase *phrase = vibe->phrases.items; phrase < vibe->phrases.items + vibe->phrases.count; phrase++) {
        for (uint32_t i = 0; i < phrase->layer_count; i++) {
            if (planned_track(&hearing->plan, phrase->layers[i].clip)->is_wide) {
                diagnose_warning(
                    hearing->checker->diagnostics, phrase->place, "stereo-in-3d",
                    "%s is stereo, but each layer of %s plays in 3D, from one point; export its phrases as mono",
                    phrase->layers[i].clip->name, vibe->piece.playable.named.name);
                return;
            }
        }
    }
}

void check_stereo_in_3d(const Hearing *hearing)
{
    const Bank *bank = hearing->checker->bank;
    bool *checked = ARENA_ARRAY(hearing->checker->arena, bool, bank->playable_count);
    for (uint32_t index = 0; index < bank->playable_count; index++) {
        const Playable *playable = bank->playables[index];
        if (playable->kind == PLAY_SOUND && is_meant_for_3d((const Sound *)playable)) {
            check_sound_in_3d(hearing, (const Sound *)playable, checked);
        }
        if (playable->kind == PLAY_VIBE && ((const Vibe *)playable)->from != NULL) {
            check_phrases_in_3d(hearing, (const Vibe *)playable);
        }
        for (uint32_t i = 0; playable->kind == PLAY_ROUTE && i < ((const Route *)playable)->row_count; i++) {
            const RouteRow *row = &((const Route *)playable)->rows[i];
            if (row->space == SPACE_3D && row->plays != NULL && row->plays->kind == PLAY_SOUND) {
                check_sound_in_3d(hearing, (const Sound *)row->plays, checked);
            }
        }
    }
}

/* Which file a definition's times in frames are counted in. */
#include "seq/state.h"

static const Clip *first_of(const ClipList *clips)
{
    return clips->count > 0 ? clips->items[0] : NULL;
}

static const Clip *first_clip(const Playable *playable);

static const Clip *first_of_sound(const Sound *sound)
{
    const Clip *clip = first_of(&sound->files);
    for (uint32_t index = 0; clip == NULL && index < sound->layer_count; index++) {
        clip = first_of_sound(sound->layers[index]);
    }
    return clip != NULL ? clip : first_of(&sound->start);
}

static const Clip *first_of_route(const Route *route)
{
    for (uint32_t index = 0; index < route->row_count; index++) {
        if (route->rows[index].plays != NULL) {
            return first_clip(route->rows[index].plays);
        }
    }
    return NULL;
}

static const Clip *first_clip(const Playable *playable)
{
    switch (playable->kind) {
    case PLAY_SOUND:
        return first_of_sound((const Sound *)playable);
    case PLAY_ROUTE:
        return first_of_route((const Route *)playable);
    case PLAY_SONG:
        return ((const Song *)playable)->stems[0].clip;
    case PLAY_VIBE:
        return ((const Vibe *)playable)->phrases.items[0].layers[0].clip;
    default:
        return NULL;
    }
}

Ticks playable_file_frame(const Playable *playable, Ticks otherwise)
{
    const Clip *clip = first_clip(playable);
    return clip != NULL ? ticks_per_frame(clip->info.rate) : otherwise;
}

/* Chooses a playlist's next item, and among weighted options. */
#include "seq/state.h"

#include <math.h>

enum { OPTION_SALT = 128 };

static float weight_of(const NextOption *option, Reader *reader, NameId avoid)
{
    const bool avoided = option->playable != NULL && option->playable->named.id == avoid;
    const bool holds = !avoided && condition_holds(option->when, &reader->scope);
    return holds ? fmaxf(value_number(option->weight, &reader->scope, 1), 0) : 0;
}

const NextOption *option_draw(const NextOption *options, uint32_t count, Reader *reader, NameId avoid)
{
    float total = 0;
    for (uint32_t index = 0; index < count; index++) {
        total += weight_of(&options[index], reader, avoid);
    }
    if (total <= 0) {
        return avoid != 0 ? option_draw(options, count, reader, 0) : NULL;
    }
    float left = total * draw_share(draw_with(reader->scope.draw, OPTION_SALT));
    const NextOption *chosen = NULL;
    for (uint32_t index = 0; index < count && left >= 0; index++) {
        const float weight = weight_of(&options[index], reader, avoid);
        chosen = weight > 0 ? &options[index] : chosen;
        left -= weight;
    }
    return chosen;
}

/* A sequence begins at its first item, and one that does not loop needs a whole round. A shuffle carries on. */
static uint64_t next_turn(const Seq *seq, const Playlist *playlist, bool fresh)
{
    const uint64_t turn = history_of(seq, &playlist->playable)->turn;
    const uint32_t count = playlist->items.count;
    const bool starts_over = fresh && (playlist->order == ORDER_SEQUENCE || !playlist->loop);
    return starts_over ? (turn + count - 1) / count * count : turn;
}

const Piece *playlist_peek(const Seq *seq, const Playlist *playlist, bool fresh)
{
    const Draw draw = draw_for(seq, playlist->playable.named.id);
    const uint64_t turn = next_turn(seq, playlist, fresh);
    if (playlist->option_count == 0) {
        return (const Piece *)playlist->items.items[selection_at(playlist->order, draw, turn, playlist->items.count)];
    }
    Reader reader = reader_for(seq, draw_with(draw, turn));
    const NextOption *option = option_draw(playlist->options, playlist->option_count, &reader,
                                           history_of(seq, &playlist->playable)->last_item);
    return option != NULL ? (const Piece *)option->playable : NULL;
}

void playlist_take(Seq *seq, const Playlist *playlist, bool fresh, const Piece *piece)
{
    History *history = history_of(seq, &playlist->playable);
    history->turn = next_turn(seq, playlist, fresh) + 1;
    history->last_item = piece->playable.named.id;
}

bool playlist_is_over(const Seq *seq, const Playlist *playlist)
{
    return !playlist->loop && history_of(seq, &playlist->playable)->turn % playlist->items.count == 0;
}

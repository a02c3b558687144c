/* Positions in a song, and the keys that can change at them. */
#include "compile/stages.h"

#define MOST_CHANGES 1024

Timeline read_timeline(Compiler *compiler, const Node *node, const char *name)
{
    Timeline timeline = {0};
    if (!node) {
        return timeline;
    }
    const Setting setting = {compiler, &song_block, "a position", &key_types[TYPE_POSITION], 0};
    const Node *from_start = node->value ? node : NULL;
    bool starts_itself = false;
    EACH_CHILD(child, node) {
        if (child->key == inherited_key) {
            from_start = child;
        } else if (timeline.count == MOST_CHANGES) {
            MISTAKE(compiler, child->key_place, "too-many", "%s may change %d times at most", name, MOST_CHANGES);
            break;
        } else if (!is_remark(child) && spend(compiler, 1 + timeline.count / 64, child->key_place) &&
                   expect_entry(compiler, child, child->key)) {
            const Value *position = read_value(&setting, key_item(child));
            if (position) {
                *APPEND(compiler->scratch, timeline.items, timeline.count) = (Change){child, position};
                starts_itself |= position->low == 0;
            }
        }
    }
    if (from_start && !starts_itself) {
        Value *start = ARENA_NEW(compiler->scratch, Value);
        start->place = from_start->key_place;
        *APPEND(compiler->scratch, timeline.items, timeline.count) = (Change){from_start, start};
    }
    return timeline;
}

bool song_position(Compiler *compiler, const SongDraft *draft, const Value *position, Ticks *ticks)
{
    const Song *song = &draft->song;
    if (position->unit != UNIT_BEATS && position->unit != UNIT_BARS) {
        *ticks = position->unit == UNIT_FRAMES ? ticks_rounded(position->low * (double)song->frame)
                                               : ticks_from_seconds(position->low);
        return true;
    }
    if (song->tempo.count > 0) {
        *ticks = tempo_position_of(&song->tempo, position->unit == UNIT_BARS ? GRID_BARS : GRID_BEATS, position->low);
        return true;
    }
    if (draft->tempo || draft->flawed) {
        compiler->mistakes++;
    } else {
        MISTAKE(compiler, position->place, "no-tempo", "this is in %s, but %s has no Tempo; add one, or use seconds",
                position->unit == UNIT_BARS ? "bars" : "beats", song->piece.playable.named.name);
    }
    return false;
}

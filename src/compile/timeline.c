/* Positions in a song, and the keys that can change at them. */
#include "compile/stages.h"

#define MOST_CHANGES 1024
/* Putting changes in order compares each with all the others. */
#define CHANGES_PER_WORK 64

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
        spend(compiler, work_of_node(child) + timeline.count / CHANGES_PER_WORK, child->key_place);
        if (child->key == inherited_key) {
            from_start = child;
        } else if (timeline.count == MOST_CHANGES) {
            MISTAKE(compiler, child->key_place, "limit", "%s may change %d times at most", name, MOST_CHANGES);
            break;
        } else if (!is_remark(child) && expect_entry(compiler, child, child->key)) {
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
        report_no_tempo(compiler, position->place, song->piece.playable.named.name);
    }
    return false;
}

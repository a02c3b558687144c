/* Settles a song's length, loop, markers and harmonies, once its files are open. */
#include "compile/loops.h"
#include "compile/stages.h"

#include <stdlib.h>

static Ticks on_frame(const Song *song, Ticks position)
{
    return ticks_nearest(position, song->frame) * song->frame;
}

/* Returns whether every stem was opened. Otherwise nothing is checked against its length. */
static bool measure_files(Song *song)
{
    bool measured = song->stem_count > 0;
    for (uint32_t index = 0; index < song->stem_count; index++) {
        const Clip *clip = song->stems[index].clip;
        measured &= is_measured(clip);
        song->length = is_measured(clip) ? ticks_max(song->length, clip_length(&clip->info)) : song->length;
    }
    for (uint32_t index = 0; index < song->intro.count; index++) {
        const Clip *clip = song->intro.items[index];
        song->intro_length =
            is_measured(clip) ? ticks_max(song->intro_length, clip_length(&clip->info)) : song->intro_length;
    }
    const bool first_known = song->stem_count > 0 && is_measured(song->stems[0].clip);
    song->frame = ticks_per_frame(first_known ? song->stems[0].clip->info.rate : USUAL_RATE);
    return measured;
}

/* The first stem that has tags speaks for them all. */
static void loop_by_tags(Compiler *compiler, Song *song)
{
    for (uint32_t index = 0; index < song->stem_count; index++) {
        const Clip *clip = song->stems[index].clip;
        if (is_measured(clip) && has_loop_tags(compiler, clip)) {
            song->loop_start = clip->info.loop_start * ticks_per_frame(clip->info.rate);
            song->loop_end = clip->info.loop_end * ticks_per_frame(clip->info.rate);
            return;
        }
    }
}

/* Beats and bars of overlap are counted back from the loop's end, at whatever tempo holds there. */
static bool settle_overlap(Compiler *compiler, SongDraft *draft)
{
    Song *song = &draft->song;
    const Value *overlap = draft->overlap;
    if (overlap && !song_position(compiler, draft, overlap, &song->overlap)) {
        return false;
    }
    if (overlap && (overlap->unit == UNIT_BEATS || overlap->unit == UNIT_BARS)) {
        const Grid grid = overlap->unit == UNIT_BARS ? GRID_BARS : GRID_BEATS;
        song->overlap =
            song->loop_end -
            tempo_position_of(&song->tempo, grid, tempo_count_at(&song->tempo, grid, song->loop_end) - overlap->low);
    }
    song->overlap = on_frame(song, song->overlap);
    return true;
}

static Place place_or(const Value *value, Place place)
{
    return value ? value->place : place;
}

static void settle_loop(Compiler *compiler, SongDraft *draft, bool measured)
{
    Song *song = &draft->song;
    const Ticks length = on_frame(song, song->length);
    song->loop_end = length;
    if (song->loop && !(draft->loop_start && draft->loop_end)) {
        loop_by_tags(compiler, song);
    }
    bool known = !draft->loop_start || song_position(compiler, draft, draft->loop_start, &song->loop_start);
    known &= !draft->loop_end || song_position(compiler, draft, draft->loop_end, &song->loop_end);
    song->loop_start = on_frame(song, song->loop_start);
    song->loop_end = on_frame(song, song->loop_end);
    /* An export that was rounded down is one frame short of its last bar line. */
    song->loop_end = song->loop_end == length + song->frame && draft->loop_end && draft->loop_end->unit != UNIT_FRAMES
                         ? length
                         : song->loop_end;
    known &= settle_overlap(compiler, draft);
    const Named *named = &song->piece.playable.named;
    if (known && measured) {
        check_loop(compiler,
                   &(LoopPoints){song->loop_start, song->loop_end, song->overlap, length, song->frame,
                                 place_or(draft->loop_start, named->place), place_or(draft->loop_end, named->place),
                                 place_or(draft->overlap, named->place), named->name});
    }
}

static void check_inside(Compiler *compiler, const Song *song, Ticks position, Place place, const char *what)
{
    if (position > song->length + song->frame) {
        MISTAKE(compiler, place, "outside-song", "%s is at %s, but %s is only %s long", what,
                shown_time(compiler, position, song->frame), song->piece.playable.named.name,
                shown_time(compiler, song->length, song->frame));
    }
}

static int compare_markers(const void *left, const void *right)
{
    const Marker *one = left;
    const Marker *other = right;
    if (one->position != other->position) {
        return one->position < other->position ? -1 : 1;
    }
    return natural_compare(one->named.name, other->named.name);
}

static void read_markers(Compiler *compiler, SongDraft *draft, bool measured)
{
    Song *song = &draft->song;
    Catalogue members = {0};
    if (!draft->markers || !expect_block(compiler, draft->markers)) {
        return;
    }
    catalogue_add_members(compiler, &members, draft->markers, NULL);
    Marker *markers = ARENA_ARRAY(compiler->arena, Marker, members.count);
    for (uint32_t index = 0; index < members.count; index++) {
        const Definition *member = &members.items[index];
        const Setting setting = {compiler, &song_block, "a marker", &key_types[TYPE_POSITION], 0};
        const Value *position = expect_entry(compiler, member->node, member->named.name)
                                    ? read_value(&setting, syntax_text(member->node, compiler->scratch))
                                    : NULL;
        markers[index].named = member->named;
        if (position && song_position(compiler, draft, position, &markers[index].position) && measured) {
            check_inside(compiler, song, markers[index].position, position->place,
                         arena_format(compiler->scratch, "marker %s", member->named.name));
        }
    }
    qsort(markers, members.count, sizeof *markers, compare_markers);
    song->markers = markers;
    song->marker_count = members.count;
}

typedef struct {
    HarmonyChange change;
    Place place;
} PlacedHarmony;

static int compare_harmonies(const void *left, const void *right)
{
    const PlacedHarmony *one = left;
    const PlacedHarmony *other = right;
    if (one->change.position != other->change.position) {
        return one->change.position < other->change.position ? -1 : 1;
    }
    return (one->place.offset > other->place.offset) - (one->place.offset < other->place.offset);
}

static void read_harmonies(Compiler *compiler, SongDraft *draft, bool measured)
{
    Piece *piece = &draft->song.piece;
    const Timeline timeline = read_timeline(compiler, draft->harmony, "Harmony");
    PlacedHarmony *placed = ARENA_ARRAY(compiler->scratch, PlacedHarmony, timeline.count);
    for (uint32_t index = 0; index < timeline.count; index++) {
        const Change *change = &timeline.items[index];
        PlacedHarmony *harmony = &placed[piece->harmony_count];
        harmony->place = change->position->place;
        const bool read =
            read_harmony(compiler, syntax_text(change->entry, compiler->scratch), &harmony->change.harmony);
        piece->harmony_count += song_position(compiler, draft, change->position, &harmony->change.position) && read;
    }
    qsort(placed, piece->harmony_count, sizeof *placed, compare_harmonies);
    HarmonyChange *changes = ARENA_ARRAY(compiler->arena, HarmonyChange, piece->harmony_count);
    for (uint32_t index = 0; index < piece->harmony_count; index++) {
        changes[index] = placed[index].change;
        if (measured && index > 0 && changes[index].position == changes[index - 1].position) {
            report_twice(compiler, "the harmony at this point", placed[index].place, placed[index - 1].place);
        } else if (measured) {
            check_inside(compiler, &draft->song, changes[index].position, placed[index].place, "this harmony");
        }
    }
    piece->harmonies = piece->harmony_count > 0 ? changes : NULL;
}

void measure_song(Compiler *compiler, SongDraft *draft)
{
    Song *song = &draft->song;
    Definition *definition = &compiler->playables.items[song->piece.playable.index];
    const uint32_t mistakes = compiler->mistakes;
    const bool measured = measure_files(song) && !draft->flawed;
    if (draft->first_beat && song_position(compiler, draft, draft->first_beat, &song->first_beat) && measured) {
        check_inside(compiler, song, song->first_beat, draft->first_beat->place, "First Beat");
    }
    read_tempo(compiler, draft);
    settle_loop(compiler, draft, measured);
    read_markers(compiler, draft, measured);
    read_harmonies(compiler, draft, measured);
    *(Song *)definition->playable = *song;
    definition->flawed = draft->flawed || compiler->mistakes != mistakes;
    for (uint32_t index = 0; index < song->event_count; index++) {
        check_at(compiler, song->events[index].at, landmarks_of(compiler, definition->playable));
    }
}

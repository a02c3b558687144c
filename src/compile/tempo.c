/* Builds a song's grid from its Tempo and Meter. */
#include "compile/stages.h"

#include <math.h>

#define USUAL_BEATS_PER_BAR 4
#define MOST_BEATS_PER_BAR  64

/* A change of one or the other. */
typedef struct {
    const Value *position;
    double beat_ticks;
    uint32_t beats_per_bar;
} GridChange;

typedef struct {
    Compiler *compiler;
    GridChange *changes;
    uint32_t change_count;
    TempoSpan *spans;
    uint32_t span_count;
    const Value *tempo_set, *meter_set; /* where the last span's own were given */
} GridBuilder;

static double beat_ticks_of(Compiler *compiler, const Node *entry)
{
    const Setting setting = {compiler, &song_block, "Tempo", &key_types[TYPE_TEMPO], 0};
    Item text = syntax_text(entry, compiler->scratch);
    Cursor cursor = cursor_on(compiler, text);
    Quantity quantity = {0};
    if (cursor_take_quantity(&cursor, &quantity)) {
        const Item number = cursor_since(&cursor, 0);
        text = cursor_take_word(&cursor, "bpm") && cursor_done(&cursor) ? number : text;
    }
    double tempo = 0;
    return read_number(&setting, text, &tempo) ? 60.0 * (double)TICKS_PER_SECOND / tempo : 0;
}

static bool take_count(Cursor *cursor, uint32_t *count)
{
    Quantity quantity = {0};
    const bool taken = cursor_take_quantity(cursor, &quantity) && quantity.suffix == SUFFIX_NONE &&
                       quantity.number >= 1 && quantity.number <= MOST_BEATS_PER_BAR &&
                       quantity.number == floor(quantity.number);
    *count = taken ? (uint32_t)quantity.number : 0;
    return taken;
}

/* The tempo counts the meter's own beats, so the lower number changes nothing. */
static uint32_t beats_per_bar_of(Compiler *compiler, const Node *entry)
{
    Cursor cursor = cursor_on(compiler, syntax_text(entry, compiler->scratch));
    uint32_t beats = 0;
    uint32_t note = 1;
    if (take_count(&cursor, &beats) && (!cursor_take(&cursor, "/") || take_count(&cursor, &note)) &&
        cursor_done(&cursor) && (note & (note - 1)) == 0) {
        return beats;
    }
    MISTAKE(compiler, cursor.item.place, "bad-value",
            "Meter takes a time signature, such as 3/4 or 6/8; \"%s\" is not one", cursor.item.text);
    return 0;
}

static void gather(GridBuilder *builder, const Node *node, bool is_tempo)
{
    Compiler *compiler = builder->compiler;
    const Timeline timeline = read_timeline(compiler, node, is_tempo ? "Tempo" : "Meter");
    for (uint32_t index = 0; index < timeline.count; index++) {
        const Node *entry = timeline.items[index].entry;
        *APPEND(compiler->scratch, builder->changes, builder->change_count) = (GridChange){
            .position = timeline.items[index].position,
            .beat_ticks = is_tempo ? beat_ticks_of(compiler, entry) : 0,
            .beats_per_bar = is_tempo ? 0 : beats_per_bar_of(compiler, entry),
        };
    }
}

static void apply(GridBuilder *builder, const GridChange *change)
{
    TempoSpan *span = &builder->spans[builder->span_count - 1];
    const bool is_tempo = change->beat_ticks > 0;
    const Value **set = is_tempo ? &builder->tempo_set : &builder->meter_set;
    if (*set) {
        const Place places[] = {(*set)->place, change->position->place};
        const bool in_order = places[0].offset < places[1].offset;
        report_twice(builder->compiler, is_tempo ? "the tempo at this point" : "the meter at this point",
                     places[in_order], places[!in_order]);
    }
    *set = change->position;
    span->beat_ticks = is_tempo ? change->beat_ticks : span->beat_ticks;
    span->beats_per_bar = is_tempo ? span->beats_per_bar : change->beats_per_bar;
}

/* Counted from the last span's start. Beats and bars are not rounded through ticks, so that whole ones stay whole. */
static double beats_until(const TempoSpan *span, const Value *position, Ticks frame)
{
    switch (position->unit) {
    case UNIT_BEATS:
        return position->low - span->beat;
    case UNIT_BARS:
        return (position->low - span->bar) * span->beats_per_bar;
    default:
        return (position->low * (double)(position->unit == UNIT_FRAMES ? frame : TICKS_PER_SECOND) -
                (double)span->start) /
               span->beat_ticks;
    }
}

/* Where a change falls depends on those before it, so the earliest is found afresh each time. */
static void apply_earliest(GridBuilder *builder, Ticks frame)
{
    const TempoSpan last = builder->spans[builder->span_count - 1];
    uint32_t earliest = 0;
    double beats = INFINITY;
    for (uint32_t index = 0; index < builder->change_count; index++) {
        const double until = beats_until(&last, builder->changes[index].position, frame);
        earliest = until < beats ? index : earliest;
        beats = fmin(until, beats);
    }
    const Ticks later = ticks_rounded(beats * last.beat_ticks);
    if (later > 1) {
        *APPEND(builder->compiler->arena, builder->spans, builder->span_count) =
            (TempoSpan){ticks_min(last.start + later, TICKS_NEVER), last.beat + beats,
                        last.bar + beats / last.beats_per_bar, last.beat_ticks, last.beats_per_bar};
        builder->tempo_set = builder->meter_set = NULL;
    }
    apply(builder, &builder->changes[earliest]);
    builder->changes[earliest] = builder->changes[--builder->change_count];
}

void read_tempo(Compiler *compiler, SongDraft *draft)
{
    const uint32_t mistakes = compiler->mistakes;
    GridBuilder builder = {.compiler = compiler};
    gather(&builder, draft->tempo, true);
    gather(&builder, draft->meter, false);
    if (!draft->tempo || compiler->mistakes != mistakes) {
        return;
    }
    *APPEND(compiler->arena, builder.spans, builder.span_count) =
        (TempoSpan){.start = draft->song.first_beat, .beats_per_bar = USUAL_BEATS_PER_BAR};
    for (uint32_t index = builder.change_count; index-- > 0;) {
        if (builder.changes[index].position->low == 0) {
            apply(&builder, &builder.changes[index]);
            builder.changes[index] = builder.changes[--builder.change_count];
        }
    }
    if (!builder.tempo_set) {
        if (!draft->tempo->damaged) {
            MISTAKE(compiler, draft->tempo->key_place, "missing-key",
                    "Tempo needs one to start with, as in \"0 = 120\"");
        }
        return;
    }
    while (builder.change_count > 0) {
        apply_earliest(&builder, draft->song.frame);
    }
    draft->song.tempo = (TempoMap){builder.spans, builder.span_count};
}

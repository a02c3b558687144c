/* One number in a value: its unit, and whether its key allows it. */
#include "compile/amount.h"

#include "base/ascii.h"

#include <math.h>
#include <string.h>

#define ROUNDING 1e-12

#define BIT(suffix) (1U << (unsigned)SUFFIX_##suffix)
#define CLOCK       (BIT(NONE) | BIT(MILLISECONDS) | BIT(SECONDS) | BIT(MINUTES) | BIT(HOURS))
#define HERTZ       (BIT(NONE) | BIT(HERTZ) | BIT(KILOHERTZ))

static const struct {
    unsigned suffixes;
    Stacking stacking;
    const char *examples;
} measures[] = {
    [MEASURE_VOLUME] = {BIT(NONE) | BIT(PERCENT) | BIT(DECIBELS), STACK_MULTIPLY, "70% or -6dB"},
    [MEASURE_SHARE] = {BIT(NONE) | BIT(PERCENT), STACK_MULTIPLY, "25%"},
    [MEASURE_CHANCE] = {BIT(NONE) | BIT(PERCENT), STACK_MULTIPLY, "25%, yes or no"},
    [MEASURE_TIME] = {CLOCK | BIT(BEATS) | BIT(BARS) | BIT(FRAMES), STACK_ADD, "250ms, 2s or 4 bars"},
    [MEASURE_FILE_TIME] = {CLOCK | BIT(FRAMES), STACK_ADD, "1.5s or 44100 frames"},
    [MEASURE_SECONDS] = {CLOCK, STACK_ADD, "250ms or 2s"},
    [MEASURE_PITCH] = {BIT(SEMITONES) | BIT(CENTS) | BIT(TIMES), STACK_MULTIPLY, "+7st, -50ct or 1.5x"},
    [MEASURE_LOW_PASS] = {HERTZ, STACK_LOWER, "800Hz or 2kHz"},
    [MEASURE_HIGH_PASS] = {HERTZ, STACK_HIGHER, "200Hz or 2kHz"},
    [MEASURE_RATE] = {HERTZ, STACK_ADD, "0.05Hz"},
    [MEASURE_NUMBER] = {BIT(NONE) | BIT(PERCENT), STACK_ADD, "0.5"},
    [MEASURE_FACTOR] = {BIT(NONE) | BIT(PERCENT), STACK_MULTIPLY, "0.5"},
    [MEASURE_PLAIN] = {BIT(NONE), STACK_ADD, "40"},
    [MEASURE_COUNT] = {BIT(NONE), STACK_ADD, "3"},
};

static const struct {
    Unit unit;
    double times, over;
} suffixes[] = {
    [SUFFIX_NONE] = {UNIT_PLAIN, 1, 1},          [SUFFIX_PERCENT] = {UNIT_PLAIN, 1, 100},
    [SUFFIX_DECIBELS] = {UNIT_DECIBELS, 1, 1},   [SUFFIX_MILLISECONDS] = {UNIT_PLAIN, 1, 1000},
    [SUFFIX_SECONDS] = {UNIT_PLAIN, 1, 1},       [SUFFIX_MINUTES] = {UNIT_PLAIN, 60, 1},
    [SUFFIX_HOURS] = {UNIT_PLAIN, 3600, 1},      [SUFFIX_BEATS] = {UNIT_BEATS, 1, 1},
    [SUFFIX_BARS] = {UNIT_BARS, 1, 1},           [SUFFIX_FRAMES] = {UNIT_FRAMES, 1, 1},
    [SUFFIX_SEMITONES] = {UNIT_SEMITONES, 1, 1}, [SUFFIX_CENTS] = {UNIT_SEMITONES, 1, 100},
    [SUFFIX_TIMES] = {UNIT_PLAIN, 1, 1},         [SUFFIX_HERTZ] = {UNIT_PLAIN, 1, 1},
    [SUFFIX_KILOHERTZ] = {UNIT_PLAIN, 1000, 1},
};

Stacking stacking_of(const KeyType *type)
{
    return measures[type->measure].stacking;
}

Bounds usual_bounds(const Value *value, double absent)
{
    const Scope usual = {.beat_ticks = (double)TICKS_PER_SECOND / 2,
                         .bar_ticks = (double)TICKS_PER_SECOND * 2,
                         .file_frame = ticks_per_frame(USUAL_RATE)};
    return value_bounds(value, &usual, absent);
}

double amount_number(Amount amount)
{
    return amount.unit == UNIT_PLAIN ? amount.number
                                     : usual_bounds(&(Value){.unit = amount.unit, .low = amount.number}, 0).least;
}

static Amount converted(Quantity quantity)
{
    return (Amount){quantity.number * suffixes[quantity.suffix].times / suffixes[quantity.suffix].over,
                    suffixes[quantity.suffix].unit};
}

static double limit_number(const char *text)
{
    Quantity quantity = {0};
    quantity_read(text, strlen(text), &quantity);
    return amount_number(converted(quantity));
}

/* A little wide, since the same limit in another unit may round the other way. */
static Bounds range_of(const Setting *setting)
{
    Bounds *range = &setting->compiler->ranges[setting->type - key_types];
    if (range->least == range->most) {
        const double least = limit_number(setting->type->least);
        const double most = limit_number(setting->type->most);
        *range = (Bounds){least - fabs(least) * ROUNDING, most + fabs(most) * ROUNDING};
    }
    return *range;
}

bool in_range(const Setting *setting, Bounds bounds)
{
    const Bounds range = range_of(setting);
    return bounds.least >= range.least && bounds.most <= range.most;
}

Item written_text(const Written *written)
{
    Cursor cursor = *written->cursor;
    cursor.taken = written->end;
    return cursor_since(&cursor, written->start);
}

static bool report_not_a(const Setting *setting, Item text, const char *code)
{
    MISTAKE(setting->compiler, text.place, code, "%s takes %s, such as %s; \"%s\" is not one", setting->name,
            setting->type->text, measures[setting->type->measure].examples, text.text);
    return false;
}

static bool take_number_word(const Setting *setting, Cursor *cursor, Quantity *quantity)
{
    if (cursor_take_word(cursor, "-infdb") || cursor_take_word(cursor, "-inf")) {
        cursor_take_word(cursor, "db");
        *quantity = (Quantity){SILENT_DECIBELS, SUFFIX_DECIBELS};
        return true;
    }
    Cursor ahead = *cursor;
    const Item word = cursor_word(&ahead);
    bool flag = false;
    if (setting->type->measure != MEASURE_CHANCE || !flag_read(word.text, strlen(word.text), &flag)) {
        return false;
    }
    *cursor = ahead;
    *quantity = (Quantity){flag ? 100 : 0, SUFFIX_PERCENT};
    return true;
}

bool take_written(const Setting *setting, Cursor *cursor, Written *written)
{
    *written = (Written){.cursor = cursor, .start = cursor->at};
    if (cursor_take_quantity(cursor, &written->quantity) || take_number_word(setting, cursor, &written->quantity)) {
        written->end = cursor->taken;
        return true;
    }
    if (cursor_done(cursor)) {
        return cursor_expected(cursor, "bad-value", setting->type->text);
    }
    Compiler *compiler = setting->compiler;
    const Item rest = cursor_rest(cursor);
    if (setting->type->varies && cursor->at == 0 &&
        bank_input(compiler->bank, rest.text, strlen(rest.text)).kind != INPUT_NONE) {
        MISTAKE(compiler, rest.place, "bad-value", "to make %s follow %s, write a curve: \"by %s: 0 -> ..., 1 -> ...\"",
                setting->name, rest.text, rest.text);
        return false;
    }
    return report_not_a(setting, rest, "bad-value");
}

/* A bare number that is too big or too small for a share was most likely meant to have a unit. */
static bool check_unit(const Setting *setting, const Written *written)
{
    Compiler *compiler = setting->compiler;
    const Quantity quantity = written->quantity;
    const Measure measure = setting->type->measure;
    const bool bare = quantity.suffix == SUFFIX_NONE;
    const bool is_share = measure == MEASURE_VOLUME || measure == MEASURE_SHARE || measure == MEASURE_CHANCE;
    if (bare && ((is_share && quantity.number > 1) || (measure == MEASURE_VOLUME && quantity.number < 0))) {
        const Item text = written_text(written);
        const double meant = quantity.number < 4 && quantity.number > 0 && quantity.number != floor(quantity.number) &&
                                     measure == MEASURE_VOLUME
                                 ? quantity.number * 100
                                 : quantity.number;
        MISTAKE(compiler, text.place, "needs-unit", "with no unit, %s runs from 0 to 1; did you mean %s%s?",
                setting->type->text, shown(compiler, meant), quantity.number < 0 ? "dB" : "%");
        return false;
    }
    if (bare && measure == MEASURE_PITCH) {
        const Item text = written_text(written);
        MISTAKE(compiler, text.place, "needs-unit", "a pitch needs a unit: st, ct or x; did you mean %s%s?", text.text,
                quantity.number > 0 && quantity.number < 2 && *text.text != '+' ? "x" : "st");
        return false;
    }
    if (!(measures[measure].suffixes & (1U << (unsigned)quantity.suffix))) {
        return report_not_a(setting, written_text(written), "wrong-unit");
    }
    if (quantity.suffix == SUFFIX_FRAMES && setting->block->global) {
        MISTAKE(compiler, written_text(written).place, "wrong-unit",
                "frames are counted in a file, and %s has none; use seconds", setting->block->noun);
        return false;
    }
    return measure != MEASURE_COUNT || quantity.number == floor(quantity.number) ||
           report_not_a(setting, written_text(written), "bad-value");
}

bool amount_of(const Setting *setting, const Written *written, bool stacks, Amount *amount)
{
    if (!check_unit(setting, written)) {
        return false;
    }
    const KeyType *type = setting->type;
    *amount = converted(written->quantity);
    amount->number = amount->unit == UNIT_DECIBELS ? fmax(amount->number, SILENT_DECIBELS) : amount->number;
    const double number = amount_number(*amount);
    const bool small_step = stacks && stacking_of(type) == STACK_ADD && number >= 0 && number < range_of(setting).least;
    if (small_step || in_range(setting, (Bounds){number, number})) {
        return true;
    }
    const Item text = written_text(written);
    MISTAKE(setting->compiler, text.place, "out-of-range", "%s runs from %s to %s, and %s is outside that",
            setting->name, type->least, type->most, text.text);
    return false;
}

Amount amount_to_run_in(const Setting *setting, Amount amount)
{
    const Measure measure = setting->type->measure;
    if (measure != MEASURE_LOW_PASS && measure != MEASURE_HIGH_PASS) {
        return amount;
    }
    return (Amount){log2(fmax(amount.number, HIGH_PASS_OPEN)), UNIT_OCTAVES};
}

/* Offers the whole value, with two dots for the `length` bytes where the cursor is. */
static bool offer_range(const Cursor *cursor, size_t length)
{
    const char *text = cursor->item.text;
    const char *after = text + cursor->at + length;
    MISTAKE(cursor->compiler, cursor->item.place, "bad-value",
            "a range is written with two dots; did you mean %.*s..%s?", (int)cursor->taken, text,
            after + strspn(after, " "));
    return false;
}

bool report_leftover(const Setting *setting, const Cursor *cursor)
{
    const char *next = cursor->item.text + cursor->at;
    Cursor ahead = *cursor;
    Quantity another = {0};
    if (cursor_at_digit_comma(cursor)) {
        return cursor_report_digit_comma(cursor, false);
    }
    if (setting->type->varies && (cursor_take(&ahead, "-") || cursor_take_word(&ahead, "to")) &&
        cursor_take_quantity(&ahead, &another)) {
        return offer_range(cursor, *next == '-' ? 1 : 2);
    }
    if (*next == ',') {
        MISTAKE(setting->compiler, cursor->item.place, "bad-value", "%s takes one value, not a list%s", setting->name,
                setting->type->varies ? "; write \"a..b\" for a range, or \"a or b\" for a choice" : "");
        return false;
    }
    return report_not_a(setting, cursor->item, ascii_is_letter(*next) ? "wrong-unit" : "bad-value");
}

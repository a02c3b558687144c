/* Reads notes, and the sets of them that make a harmony. */
#include "base/ascii.h"
#include "compile/nodes.h"
#include "compile/setting.h"

#include <math.h>
#include <string.h>

#define OCTAVE      12
#define CONCERT_A   69
#define CONCERT_HZ  440.0
#define HIGHEST_KEY 127

static const char base_twelve[] = "0123456789ab";

/* Reads a letter and its accidentals as semitones above C, and returns what follows; or null. */
static const char *take_note(const char *text, int *semitones)
{
    static const char letters[] = "c d ef g a b";
    static const Word accidentals[] = {{"#", 1}, {"b", -1}, {"B", -1}, {"\xE2\x99\xAF", 1}, {"\xE2\x99\xAD", -1}, {0}};
    const char *letter = ascii_is_letter(*text) ? strchr(letters, ascii_lower(*text++)) : NULL;
    if (!letter) {
        return NULL;
    }
    *semitones = (int)(letter - letters);
    for (const Word *sign = accidentals; sign->word; sign++) {
        if (strncmp(text, sign->word, strlen(sign->word)) == 0) {
            *semitones += sign->number;
            return text + strlen(sign->word);
        }
    }
    return text;
}

static bool is_note(const char *word, int *semitones)
{
    const char *rest = take_note(word, semitones);
    return rest && !*rest;
}

static Harmony pitch_class(int semitones)
{
    return (Harmony)(1U << (unsigned)((semitones + OCTAVE) % OCTAVE));
}

/* Zero if one is not a digit. */
static Harmony from_digits(const char *digits, int key)
{
    Harmony harmony = 0;
    for (; *digits; digits++) {
        const char *digit = strchr(base_twelve, ascii_lower(*digits));
        if (!digit && *digits != ' ') {
            return 0;
        }
        harmony |= digit ? pitch_class(key + (int)(digit - base_twelve)) : 0;
    }
    return harmony;
}

static bool read_scale(Compiler *compiler, Item name, int key, Harmony *harmony)
{
    Suggestion suggestion = suggestion_for(name.text);
    for (const Scale *scale = scales; scale->name; scale++) {
        if (same_name(scale->name, name.text)) {
            *harmony = from_digits(scale->steps, key);
            return true;
        }
    }
    for (const Scale *scale = scales; scale->name; scale++) {
        offer(compiler, &suggestion, scale->name);
    }
    MISTAKE(compiler, name.place, "unknown-scale", "there is no scale named \"%s\"%s", name.text,
            suggestion.best ? did_you_mean(compiler, &suggestion) : "; use major, minor or a mode, or list the notes");
    return false;
}

static bool read_notes(Cursor *cursor, Harmony *harmony)
{
    Harmony notes = 0;
    while (!cursor_done(cursor)) {
        const Cursor before = *cursor;
        int semitones = 0;
        if (!is_note(cursor_word(cursor).text, &semitones)) {
            return cursor_expected(&before, "bad-harmony", "a note, such as C, F# or Bb");
        }
        notes |= pitch_class(semitones);
        cursor_take(cursor, ",");
    }
    *harmony = notes;
    return true;
}

bool read_harmony(Compiler *compiler, Item text, Harmony *harmony)
{
    const Cursor start = cursor_on(compiler, text);
    Cursor cursor = start;
    if (same_name(text.text, "chromatic")) {
        return read_scale(compiler, text, 0, harmony);
    }
    if (cursor_take_word(&cursor, "set")) {
        *harmony = from_digits(cursor_rest(&cursor).text, 0);
        return *harmony != 0 || cursor_expected(&cursor, "bad-harmony", "a digit from 0 to 9, a or b for each pitch");
    }
    int key = 0;
    if (!is_note(cursor_word(&cursor).text, &key)) {
        return cursor_expected(&start, "bad-harmony",
                               "a key such as \"F# minor\", notes such as \"C E G\", or \"set 047\"");
    }
    const Item rest = cursor_rest(&cursor);
    int second = 0;
    if (cursor_done(&cursor) || cursor_take(&cursor, ",") || is_note(cursor_word(&cursor).text, &second)) {
        cursor = start;
        return read_notes(&cursor, harmony);
    }
    return read_scale(compiler, rest, key, harmony);
}

/* NaN if it is neither a note with its octave nor a frequency. */
static double note_number(const char *text)
{
    int semitones = 0;
    const char *octave = take_note(text, &semitones);
    const char *number = octave ? octave + strspn(octave, " ") : text;
    Quantity quantity = {0};
    if (!*number || quantity_read(number, strlen(number), &quantity) != strlen(number)) {
        return NAN;
    }
    if (octave) {
        return quantity.suffix == SUFFIX_NONE && quantity.number == floor(quantity.number)
                   ? (quantity.number + 1) * OCTAVE + semitones
                   : NAN;
    }
    const double hertz = quantity.suffix == SUFFIX_KILOHERTZ ? quantity.number * 1000 : quantity.number;
    return quantity.suffix == SUFFIX_HERTZ || quantity.suffix == SUFFIX_KILOHERTZ
               ? CONCERT_A + OCTAVE * log2(hertz / CONCERT_HZ)
               : NAN;
}

bool read_note(Compiler *compiler, Item text, float *note)
{
    const double number = note_number(text.text);
    if (number >= 0 && number <= HIGHEST_KEY) {
        *note = (float)number;
        return true;
    }
    MISTAKE(compiler, text.place, "bad-value",
            "Root takes a note with its octave from C-1 to G9, such as C4 or F#3, or a frequency such as 440Hz; \"%s\" "
            "is not one",
            text.text);
    return false;
}

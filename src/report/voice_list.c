/* Lists the voices that are heard, and says what silences the rest. */
#include "report/voice_list.h"

#include "base/audio_facts.h"
#include "report/journal.h"
#include "report/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* -60 dB, as for `expect heard`. */
#define FAINTEST       0.001F
#define LONGEST_QUOTE  72
#define MOST_OF_A_NAME 8U

typedef struct {
    segue_voice voice;
    uint32_t order;
} KeptVoice;

typedef struct {
    Quotes *quotes;
    const Map *row_inputs;
    Arena *arena;
    KeptVoice *voices;
    uint32_t count;
} VoiceList;

bool gain_is_telling(const segue_gain *gain)
{
    return fabsf(gain->volume - 1) > 0.005F || strcmp(gain->what, "row") == 0 || strcmp(gain->what, "loadout") == 0 ||
           strcmp(gain->what, "mix") == 0;
}

const char *stage_word(const segue_voice *voice, const segue_gain *gain)
{
    static const char *const words[][2] = {
        {"phrase", "each phrase of"}, {"distance", "distance of"}, {"fade", "fade of"},
        {"blend", "blend of"},        {"row", "row of"},           {"duck", "duck of"},
        {"pause", "pause of"},        {"ceiling", "ceiling of"},   {"player", "player's volume of"},
    };
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcmp(gain->what, words[i][0]) == 0) {
            return words[i][1];
        }
    }
    return voice->phrase && strcmp(gain->what, "layer") == 0 ? "each layer of" : gain->what;
}

uint64_t row_inputs_key(const char *file, uint32_t line, const char *emitter)
{
    return KEY_OF(file, emitter) + 2 * (uint64_t)line;
}

static void take_voice(void *user, const segue_voice *voice)
{
    VoiceList *list = user;
    segue_gain *gains = ARENA_ARRAY(list->arena, segue_gain, voice->gain_count);
    memcpy(gains, voice->gains, voice->gain_count * sizeof *gains);
    KeptVoice *kept = APPEND(list->arena, list->voices, list->count);
    *kept = (KeptVoice){*voice, list->count};
    kept->voice.gains = gains;
    kept->voice.emitter = texts_keep(list->quotes->texts, voice->emitter);
}

static int louder_first(const void *left, const void *right)
{
    const KeptVoice *one = left;
    const KeptVoice *other = right;
    if (one->voice.volume != other->voice.volume) {
        return one->voice.volume > other->voice.volume ? -1 : 1;
    }
    return one->order < other->order ? -1 : 1;
}

static const char *manner_of(Arena *arena, const segue_voice *voice)
{
    const double semitones = 12 * log2((double)voice->pitch);
    const bool dulled = voice->low_pass < LOW_PASS_OPEN;
    const bool thinned = voice->high_pass > HIGH_PASS_OPEN;
    return arena_format(arena, "    %s at %.2f s%s%s%s%s%s%s", voice->file, voice->seconds,
                        voice->reverse ? ", reversed" : "",
                        fabs(semitones) >= 0.005 ? arena_format(arena, ", pitch %+.2f st", semitones) : "",
                        fabsf(voice->pan) >= 0.005F ? arena_format(arena, ", pan %+.2f", (double)voice->pan) : "",
                        dulled ? arena_format(arena, ", low pass %.0f Hz", (double)voice->low_pass) : "",
                        thinned ? arena_format(arena, ", high pass %.0f Hz", (double)voice->high_pass) : "",
                        voice->stopping ? ", fading out" : "");
}

static const char *why_unheard(Arena *arena, const segue_voice *voice)
{
    if (voice->paused) {
        return arena_format(arena, "bus %s is paused", voice->bus);
    }
    if (voice->starved) {
        return "all the Voices are in use by louder or more important sounds";
    }
    const segue_gain *least = voice->gains;
    for (const segue_gain *gain = voice->gains; gain < voice->gains + voice->gain_count; gain++) {
        least = gain->volume < least->volume ? gain : least;
    }
    if (strcmp(least->what, "distance") == 0 || strcmp(least->what, "field") == 0) {
        return "it is too far away";
    }
    if (strcmp(least->what, "player") == 0) {
        return arena_format(arena, "the player has %s %s", least->volume > 0 ? "turned down" : "muted", least->name);
    }
    if (strcmp(least->what, "fade") == 0) {
        return voice->stopping ? "it has faded out" : "it has yet to fade in";
    }
    return arena_format(arena, "%s by %s %s", least->volume > 0 ? "made too faint, most of all" : "silenced",
                        stage_word(voice, least), least->name);
}

static const char *shortened(Arena *arena, const char *text)
{
    int length = (int)strnlen(text, LONGEST_QUOTE);
    while (((unsigned char)text[length] & 0xC0U) == 0x80U) {
        length--;
    }
    return text[length] ? arena_format(arena, "%.*s...", length, text) : text;
}

static void add_voice(const VoiceList *list, TextTable *table, const segue_voice *voice, const char *state)
{
    Arena *arena = list->arena;
    ADD_ROW(table,
            arena_format(arena, "%s%s%s: %s", title_of(arena, voice->name, voice->phrase, voice->layer, voice->emitter),
                         voice->cause ? ", played by " : "", or_empty(voice->cause), state));
    ADD_ROW(table, manner_of(arena, voice));
    for (const segue_gain *gain = voice->gains; gain < voice->gains + voice->gain_count; gain++) {
        const bool is_own_bus = strcmp(gain->what, "bus") == 0 && strcmp(gain->name, voice->bus) == 0;
        if (gain == voice->gains || is_own_bus || gain_is_telling(gain)) {
            ADD_ROW(table, arena_format(arena, "%12s", decibel_text(arena, gain->volume)),
                    arena_format(arena, "%s %s", stage_word(voice, gain), gain->name),
                    place_text(arena, gain->config_file, gain->config_line),
                    shortened(arena, quote_line(list->quotes, gain->config_file, gain->config_line)));
        }
        const uint32_t inputs =
            map_get(list->row_inputs, row_inputs_key(gain->config_file, gain->config_line, voice->emitter));
        if (strcmp(gain->what, "row") == 0 && inputs != MAP_ABSENT) {
            ADD_ROW(table, arena_format(arena, "%16swith %s", "", list->quotes->texts->items[inputs - 1]));
        }
    }
}

static bool is_heard(const segue_voice *voice)
{
    return voice->heard && voice->volume > FAINTEST;
}

static void print_section(const VoiceList *list, bool heard, const char *heading, FILE *stream)
{
    Arena *arena = list->arena;
    TextTable table = {.arena = arena, .layout = "rlll"};
    Map firsts = {0};
    uint32_t *counts = ARENA_ARRAY(arena, uint32_t, list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        const segue_voice *voice = &list->voices[i].voice;
        if (is_heard(voice) == heard &&
            ++counts[index_for(&firsts, arena, KEY_OF(voice->name, voice->layer), i)] <= MOST_OF_A_NAME) {
            add_voice(list, &table, voice, heard ? decibel_text(arena, voice->volume) : why_unheard(arena, voice));
        }
    }
    for (uint32_t i = 0; i < list->count; i++) {
        const segue_voice *voice = &list->voices[i].voice;
        if (counts[i] > MOST_OF_A_NAME) {
            ADD_ROW(&table, arena_format(arena, "and %u more of %s, none of them louder",
                                         (unsigned)(counts[i] - MOST_OF_A_NAME),
                                         title_of(arena, voice->name, NULL, voice->layer, NULL)));
        }
    }
    if (heard && table.count == 0) {
        ADD_ROW(&table, "nothing");
    }
    text_table_print(&table, heading, stream);
}

void voice_list_print(segue *engine, Quotes *quotes, const Map *row_inputs, FILE *stream)
{
    VoiceList list = {.quotes = quotes, .row_inputs = row_inputs, .arena = quotes->texts->arena};
    segue_each_voice(engine, take_voice, &list);
    if (list.count > 0) {
        qsort(list.voices, list.count, sizeof *list.voices, louder_first);
    }
    print_section(&list, true, "Heard", stream);
    print_section(&list, false, "Playing, but not heard", stream);
}

/* Tells Segue's files from others, so that a config cannot have just any file quoted back in diagnostics. */
#include "syntax/vocabulary.h"

#include "base/memory.h"
#include "base/name.h"

#define LONGEST_WORD 24

static const char *const sections[] = {
    "bgm",      "sounds", "routes",      "buses",     "mixes",  "rules",        "parameters", "vibes",
    "loadouts", "fields", "transitions", "playlists", "voices", "audio folder", "include",
};

static const char *const keys[] = {
    "sound",  "files",   "channel", "volume",         "pitch",   "pan",      "low pass", "high pass",
    "send",   "when",    "music",   "choices",        "range",   "items",    "phrases",  "effect",
    "bus",    "like",    "tempo",   "fade time",      "fade in", "fade out", "bridge",   "at",
    "weight", "ceiling", "far",     "default volume", "layers",  "enter",
};

static bool is_among(Span word, const char *const *words, size_t count)
{
    if (span_is_empty(word) || span_length(word) > LONGEST_WORD) {
        return false;
    }
    const NameId id = name_id_of(word.start, span_length(word));
    for (size_t i = 0; i < count; i++) {
        if (id == name_id(words[i])) {
            return true;
        }
    }
    return false;
}

bool is_telltale_key(Span word)
{
    word.end = span_find(word, '[');
    word.end = span_find(word, '+');
    return is_among(span_trim(word), keys, COUNT_OF(keys));
}

bool looks_like_config(Span text, bool in_block)
{
    bool says_something = false;
    for (const char *at = text.start; at < text.end; at++) {
        at = skip_blanks(at, text.end);
        const Span rest = {at, text.end};
        if (span_starts(rest, "#") || span_starts(rest, "//")) {
            at = span_find(rest, '\n');
            continue;
        }
        while (at < text.end && !is_one_of(*at, "=:{};|\n#")) {
            at++;
        }
        const Span word = span_trim((Span){rest.start, at});
        if (is_among(word, sections, COUNT_OF(sections)) || (in_block && is_telltale_key(word))) {
            return true;
        }
        says_something |= !span_is_empty(word);
    }
    return !says_something;
}

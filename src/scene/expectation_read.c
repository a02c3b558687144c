/* Reads what follows `expect`, by the table of probes. */
#include "base/name.h"
#include "base/path.h"
#include "scene/expectation.h"

#include <stdio.h>

#define USUAL_LONGEST_GAP (TICKS_PER_SECOND / 500)

static const Probe *read_probe(Scanner *scanner)
{
    for (size_t i = 0; probe_at(i); i++) {
        if (scan_keyword(scanner, probe_at(i)->words)) {
            return probe_at(i);
        }
    }
    const Word word = scan_word(scanner, "what to expect");
    const char *next = scan_done(scanner) || scan_sees_bounds(scanner) ? "" : scan_word(scanner, "a name").text;
    Suggestion one = suggestion_for(word.text);
    Suggestion two = suggestion_for(arena_format(scanner->arena, "%s %s", word.text, next));
    WordList known = {0};
    for (size_t i = 0; probe_at(i); i++) {
        word_list_add(&known, probe_at(i)->words);
        suggestion_offer(&one, probe_at(i)->words);
        suggestion_offer(&two, probe_at(i)->words);
    }
    scan_unknown(scanner, "expectation", word, two.distance < one.distance ? two.best : one.best, &known);
    return NULL;
}

static bool sees_qualifier(const Scanner *scanner)
{
    static const char *const keywords[] = {"on", "file", "reversed", "since", "over"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (scan_sees(scanner, keywords[i])) {
            return true;
        }
    }
    return scan_done(scanner) || scan_sees_bounds(scanner);
}

static void read_tone(Scanner *scanner, Expectation *expectation)
{
    const uint32_t start = scanner->at;
    const Quantity quantity = scan_quantity(scanner, "a frequency");
    expectation->hertz = quantity.number * (quantity.suffix == SUFFIX_KILOHERTZ ? 1000 : 1);
    if (expectation->hertz <= 0 ||
        (quantity.suffix != SUFFIX_NONE && quantity.suffix != SUFFIX_HERTZ && quantity.suffix != SUFFIX_KILOHERTZ)) {
        scan_fail(scanner, scan_place_since(scanner, start), "wrong-unit", "a frequency is written as 800Hz or 2kHz");
    }
    if (scan_keyword(scanner, "left")) {
        expectation->ear = EAR_LEFT;
    } else if (scan_keyword(scanner, "right")) {
        expectation->ear = EAR_RIGHT;
    }
}

static void read_subject(Scanner *scanner, Expectation *expectation)
{
    switch (expectation->probe->subject) {
    case SUBJECT_NONE:
        break;
    case SUBJECT_ANY_NAME:
        if (scan_keyword(scanner, "of") || !sees_qualifier(scanner)) {
            expectation->name = scan_word(scanner, "a name");
        }
        break;
    case SUBJECT_IS_NAME:
        if (!scan_keyword(scanner, "is")) {
            scan_expected(scanner, "'is'");
        }
        expectation->negated ^= scan_keyword(scanner, "not");
        expectation->name = scan_rest(scanner, "a name");
        break;
    case SUBJECT_TONE:
        read_tone(scanner, expectation);
        break;
    default:
        expectation->name = scan_word(scanner, expectation->probe->subject == SUBJECT_TEXT ? "the text" : "a name");
        break;
    }
}

static bool read_which(Scanner *scanner, Expectation *expectation)
{
    if (!expectation->emitter.text && scan_keyword(scanner, "on")) {
        expectation->emitter = scan_word(scanner, "an emitter");
    } else if (!expectation->file.text && scan_keyword(scanner, "file")) {
        const Word file = scan_word(scanner, "a file's name");
        expectation->file = (Word){path_join(scanner->arena, ".", file.text), file.place, file.quoted};
    } else if (scan_keyword(scanner, "reversed")) {
        expectation->reversed = true;
    } else {
        return false;
    }
    return true;
}

static bool read_span(Scanner *scanner, Expectation *expectation)
{
    const uint32_t start = scanner->at;
    const bool since = !expectation->has_span && scan_keyword(scanner, "since");
    if (!since && (expectation->has_span || !scan_keyword(scanner, "over"))) {
        return false;
    }
    const Ticks time = scan_time(scanner);
    const Place place = scan_place_since(scanner, start);
    expectation->has_span = true;
    expectation->since = since ? time : expectation->until - time;
    const Ticks rounding = ticks_per_frame(scanner->rate) / 2;
    if (expectation->since < -rounding || expectation->since > expectation->until + rounding) {
        scan_fail(scanner, place, "bad-span", "a span looks back from its line, which is only %.10g s into the scene",
                  ticks_to_seconds(expectation->until));
    } else if (expectation->probe->traits & TAKES_WINDOW &&
               expectation->until - expectation->since > LONGEST_WINDOW + rounding) {
        scan_fail(scanner, place, "bad-span", "`%s` looks back at most %.0f s", expectation->probe->words,
                  ticks_to_seconds(LONGEST_WINDOW));
    }
    expectation->since = ticks_max(0, ticks_min(expectation->since, expectation->until));
    return true;
}

/* `is` and a word: a choice, a flag, or a number that may prove to be the name of a choice. */
static bool read_choice(Scanner *scanner, Expectation *expectation)
{
    Scanner ahead = *scanner;
    if (!scan_keyword(&ahead, "is")) {
        return false;
    }
    const bool negated = scan_keyword(&ahead, "not");
    if (scan_done(&ahead) || scan_sees(&ahead, "infinite")) {
        return false;
    }
    const bool is_number = scan_sees_number(&ahead);
    expectation->choice = scan_word(&ahead, "a value");
    if (!is_number) {
        expectation->negated ^= negated;
        *scanner = ahead;
    }
    return !is_number;
}

static void read_qualifiers(Scanner *scanner, Expectation *expectation)
{
    const unsigned traits = expectation->probe->traits;
    if (traits & TAKES_CHOICE && read_choice(scanner, expectation)) {
        return;
    }
    while (!scan_done(scanner)) {
        if (traits & TAKES_TEST && !expectation->bounds.given && scan_sees_bounds(scanner)) {
            expectation->bounds = scan_bounds(scanner, expectation->probe->scale);
        } else if (traits & TAKES_LENGTH && scan_keyword(scanner, "longer than")) {
            expectation->length = scan_time(scanner);
        } else if (!(traits & TAKES_WHICH && read_which(scanner, expectation)) &&
                   !(traits & (TAKES_SPAN | TAKES_WINDOW) && read_span(scanner, expectation))) {
            break;
        }
    }
    if ((traits & NEEDS_TEST) == NEEDS_TEST && !expectation->bounds.given) {
        scan_expected(scanner, "a test such as `is 3` or `< -20dB`");
    }
}

static const char *usage_of_probe(const void *subject, char *buffer)
{
    const Probe *probe = subject;
    (void)snprintf(buffer, USAGE_SIZE, "expect %s %s", probe->words, probe->usage);
    return buffer;
}

const Expectation *expectation_read(Scene *scene, Scanner *scanner)
{
    const Place place = {scanner->source, scanner->line, scanner->at, scanner->end - scanner->at};
    const bool negated = scan_keyword(scanner, "not");
    scanner->usage = NULL;
    const Probe *probe = read_probe(scanner);
    if (!probe) {
        return NULL;
    }
    scanner->usage = usage_of_probe;
    scanner->subject = probe;
    Expectation *expectation = ARENA_NEW(&scene->arena, Expectation);
    *expectation = (Expectation){
        .probe = probe,
        .place = place,
        .bounds.scale = probe->scale,
        .since = probe->traits & TAKES_WINDOW ? ticks_max(0, scene->now - USUAL_WINDOW) : 0,
        .until = scene->now,
        .length = USUAL_LONGEST_GAP,
        .ear = EAR_LOUDER,
        .negated = negated,
    };
    read_subject(scanner, expectation);
    read_qualifiers(scanner, expectation);
    if (probe->traits & TAKES_LABEL && !expectation->emitter.text && !expectation->file.text &&
        !expectation->reversed) {
        expectation->label = scene_names_find(&scene->labels, expectation->name.text);
    }
    if (probe->traits & (FROM_SAMPLES | FROM_LIMITER) && expectation->since == expectation->until) {
        scan_fail(scanner, place, "bad-span", "this looks back over no time at all; give the line a later time");
    }
    return expectation;
}

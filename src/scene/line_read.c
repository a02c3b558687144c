/* Reads a line by the table of verbs. */
#include "scene/line_read.h"

#include "base/name.h"
#include "scene/part_read.h"

static const Part *part_at_keyword(const LineReader *reader)
{
    for (const Part *part = reader->line->verb->parts; part->slot != SLOT_NONE; part++) {
        if (part->keyword && scan_sees(reader->scanner, part->keyword)) {
            return part;
        }
    }
    return NULL;
}

static void read_parts(LineReader *reader)
{
    Scanner *scanner = reader->scanner;
    const Part *parts = reader->line->verb->parts;
    for (const Part *part = parts; part->slot != SLOT_NONE && !part->keyword; part++) {
        if (!part->optional || !(scan_done(scanner) || part_at_keyword(reader))) {
            part_read(reader, part);
        }
    }
    bool given[MOST_PARTS] = {false};
    for (const Part *part = part_at_keyword(reader); part && !given[part - parts]; part = part_at_keyword(reader)) {
        given[part - parts] = scan_keyword(scanner, part->keyword);
        part_read(reader, part);
    }
    for (const Part *part = parts; part->slot != SLOT_NONE; part++) {
        if (part->keyword && !part->optional && !given[part - parts]) {
            scan_expected(scanner, arena_format(scanner->arena, "'%s'", part->keyword));
        }
    }
    if (reader->command->verb == SEGUE_PLAY && scan_sees(scanner, "at")) {
        scan_fail(scanner, scan_place(scanner), "scene-syntax",
                  "a sound plays on an emitter; write `move spot X Y Z`, and then play it `on spot`");
    }
    scan_finish(scanner);
}

static void check_stop(const LineReader *reader)
{
    const SceneLine *line = reader->line;
    if (line->label && line->command.emitter.text) {
        scan_fail(reader->scanner, line->place, "scene-syntax", "a label names one play, so leave out `on`");
    } else if (!reader->stops_all && !line->label && !line->command.name.text && !line->command.emitter.text) {
        scan_fail(reader->scanner, line->place, "scene-syntax", "say what to stop: a name, `on EMITTER`, or `all`");
    }
}

static const Verb *read_verb(Scanner *scanner)
{
    for (size_t i = 0; verb_at(i); i++) {
        if (scan_keyword(scanner, verb_at(i)->words)) {
            return verb_at(i);
        }
    }
    const Word word = scan_word(scanner, "a verb");
    Suggestion suggestion = suggestion_for(word.text);
    WordList known = {0};
    for (size_t i = 0; verb_at(i); i++) {
        suggestion_offer(&suggestion, verb_at(i)->words);
        if (!verb_is_for_recordings(verb_at(i))) {
            word_list_add(&known, verb_at(i)->words);
        }
    }
    const bool means_end = names_match(word.text, "quit") || names_match(word.text, "exit");
    scan_unknown(scanner, "verb", word, means_end ? "end" : suggestion.best, &known);
    return NULL;
}

static const char *usage_of_verb(const void *verb, char *buffer)
{
    _Static_assert(USAGE_SIZE >= VERB_USAGE_SIZE, "the scanner's buffer must hold a verb's usage");
    return verb_usage(verb, buffer);
}

SceneLine *line_read(Scene *scene, Scanner *scanner)
{
    const Place place = {scanner->source, scanner->line, scanner->at, scanner->end - scanner->at};
    const Verb *verb = read_verb(scanner);
    if (!verb) {
        return NULL;
    }
    scanner->usage = usage_of_verb;
    scanner->subject = verb;
    SceneLine *line = ARENA_NEW(&scene->arena, SceneLine);
    *line = (SceneLine){.verb = verb, .time = scene->now, .place = place, .name_place = place};
    line->command = (segue_command){.verb = verb->command, .seconds = SEGUE_DEFAULT_FADE};
    LineReader reader = {.scene = scene, .scanner = scanner, .line = line, .command = &line->command};
    read_parts(&reader);
    if (verb->command == SEGUE_STOP) {
        check_stop(&reader);
    }
    return scanner->failed ? NULL : line;
}

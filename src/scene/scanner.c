/* Reads the words and names of one scene line. */
#include "scene/scanner.h"

#include "base/path.h"
#include "syntax/span.h"

#include <stdio.h>
#include <string.h>

#define LONGEST_SHOWN 60
#define MESSAGE_SIZE  512

static char letter_at(const Scanner *scanner, uint32_t at)
{
    return (char)(at < scanner->end ? scanner->source->text[at] : '\0');
}

static bool is_symbol(char letter)
{
    return letter == ',' || letter == '=' || letter == '<' || letter == '>';
}

static bool word_ends_at(const Scanner *scanner, uint32_t at)
{
    return at >= scanner->end || is_blank(letter_at(scanner, at)) || is_symbol(letter_at(scanner, at));
}

static uint32_t past_spaces(const Scanner *scanner, uint32_t at)
{
    while (is_blank(letter_at(scanner, at))) {
        at++;
    }
    return at;
}

void scan_take_to(Scanner *scanner, uint32_t at)
{
    scanner->taken_to = at;
    scanner->at = past_spaces(scanner, at);
}

/* Where the quote that closes this one is, or the end of the line. */
static uint32_t closing_quote(const Scanner *scanner, uint32_t at)
{
    for (at++; at < scanner->end; at++) {
        const char letter = letter_at(scanner, at);
        if (letter == '"' && letter_at(scanner, at + 1) != '"') {
            return at;
        }
        at += letter == '"' || letter == '\\';
    }
    return scanner->end;
}

static uint32_t word_end(const Scanner *scanner, uint32_t at)
{
    if (letter_at(scanner, at) == '"') {
        const uint32_t close = closing_quote(scanner, at);
        return close + (close < scanner->end);
    }
    if (is_symbol(letter_at(scanner, at))) {
        return at + 1;
    }
    while (!word_ends_at(scanner, at)) {
        at++;
    }
    return at;
}

void scan_start(Scanner *scanner, Place line)
{
    scanner->source = line.source;
    scanner->line = line.line;
    scanner->end = line.offset + line.length;
    scan_take_to(scanner, line.offset);
    uint32_t content_end = scanner->at;
    for (uint32_t at = scanner->at; at < scanner->end; at = past_spaces(scanner, content_end)) {
        const bool after_space = at > content_end && !ascii_is_digit(letter_at(scanner, at + 1));
        if (letter_at(scanner, at) == '#' && (at == scanner->at || after_space)) {
            break;
        }
        content_end = word_end(scanner, at);
    }
    scanner->end = content_end;
}

bool scan_done(const Scanner *scanner)
{
    return scanner->at >= scanner->end;
}

char scan_peek(const Scanner *scanner)
{
    return letter_at(scanner, scanner->at);
}

Place scan_place(const Scanner *scanner)
{
    return (Place){scanner->source, scanner->line, scanner->at, word_end(scanner, scanner->at) - scanner->at};
}

Place scan_place_since(const Scanner *scanner, uint32_t start)
{
    return (Place){scanner->source, scanner->line, start, scanner->taken_to > start ? scanner->taken_to - start : 0};
}

void scan_fail(Scanner *scanner, Place place, const char *code, const char *format, ...)
{
    if (!scanner->failed) {
        char message[MESSAGE_SIZE];
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        diagnose_error(scanner->diagnostics, place, code, "%s", message);
    }
    scanner->failed = true;
    scanner->at = scanner->end;
}

void scan_expected(Scanner *scanner, const char *what)
{
    char buffer[USAGE_SIZE];
    const char *lead = scanner->usage ? "; write it as: " : "";
    const char *usage = scanner->usage ? scanner->usage(scanner->subject, buffer) : "";
    const Place place = scan_place(scanner);
    if (scan_done(scanner)) {
        scan_fail(scanner, place, "scene-syntax", "%s is missing%s%s", what, lead, usage);
        return;
    }
    scan_fail(scanner, place, "scene-syntax", "expected %s, but found '%.*s'%s%s", what,
              place.length < LONGEST_SHOWN ? (int)place.length : LONGEST_SHOWN, scanner->source->text + place.offset,
              lead, usage);
}

void word_list_add(WordList *list, const char *word)
{
    const size_t used = strlen(list->text);
    (void)snprintf(list->text + used, sizeof list->text - used, "%s%s", used ? ", " : "", word);
}

void scan_unknown(Scanner *scanner, const char *what, Word word, const char *nearest, const WordList *known)
{
    if (nearest) {
        scan_fail(scanner, word.place, "scene-syntax", "unknown %s '%.*s'; did you mean '%s'?", what, LONGEST_SHOWN,
                  word.text, nearest);
    } else {
        scan_fail(scanner, word.place, "scene-syntax", "unknown %s '%.*s'; write one of: %s", what, LONGEST_SHOWN,
                  word.text, known->text);
    }
}

/* Where the keyword ends if it stands at `at`, or else 0. Its words may be joined by '_' or '-', or run together. */
static uint32_t keyword_end(const Scanner *scanner, uint32_t at, const char *keyword)
{
    for (; *keyword; keyword++) {
        const char letter = letter_at(scanner, at);
        if (*keyword == ' ') {
            at = letter == '_' || letter == '-' ? at + 1 : past_spaces(scanner, at);
        } else if (ascii_lower(letter) == *keyword) {
            at++;
        } else {
            return 0;
        }
    }
    return word_ends_at(scanner, at) ? at : 0;
}

bool scan_sees(const Scanner *scanner, const char *keyword)
{
    return keyword_end(scanner, scanner->at, keyword) != 0;
}

bool scan_keyword(Scanner *scanner, const char *keyword)
{
    const uint32_t end = keyword_end(scanner, scanner->at, keyword);
    if (end) {
        scan_take_to(scanner, end);
    }
    return end != 0;
}

bool scan_symbol(Scanner *scanner, const char *symbol)
{
    uint32_t at = scanner->at;
    for (; *symbol; symbol++) {
        if (letter_at(scanner, at++) != *symbol) {
            return false;
        }
    }
    scan_take_to(scanner, at);
    return true;
}

/* The byte that two hexadecimal digits spell, or -1. */
static int hex_byte(const char *text)
{
    static const char digits[] = "0123456789abcdef";
    const char *high = text[0] ? strchr(digits, ascii_lower(text[0])) : NULL;
    const char *low = high && text[1] ? strchr(digits, ascii_lower(text[1])) : NULL;
    return low ? (int)((high - digits) * 16 + (low - digits)) : -1;
}

/* A backslash before anything else stands for itself. */
static void undo_escapes(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++) {
        if ((in[0] == '\\' && is_one_of(in[1], "\"\\n")) || (in[0] == '"' && in[1] == '"')) {
            in++;
            *out++ = (char)(*in == 'n' ? '\n' : *in);
        } else if (in[0] == '\\' && in[1] == 'x' && hex_byte(in + 2) > 0) {
            *out++ = (char)hex_byte(in + 2);
            in += 3;
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
}

static Word take_word(Scanner *scanner, uint32_t end, bool with_escapes, const char *what)
{
    const Place place = {scanner->source, scanner->line, scanner->at, end - scanner->at};
    const bool quoted = scan_peek(scanner) == '"';
    if (place.length == 0 || is_symbol(scan_peek(scanner))) {
        scan_expected(scanner, what);
    } else if (quoted && closing_quote(scanner, scanner->at) == scanner->end) {
        scan_fail(scanner, place, "unclosed-quote", "this quote is never closed; add a \" after the text");
    }
    if (scanner->failed) {
        return (Word){"", place, false};
    }
    char *text = arena_text(scanner->arena, scanner->source->text + place.offset + quoted, place.length - 2U * quoted);
    if (quoted && with_escapes) {
        undo_escapes(text);
    }
    scan_take_to(scanner, end);
    return (Word){text, place, quoted};
}

Word scan_word(Scanner *scanner, const char *what)
{
    return take_word(scanner, word_end(scanner, scanner->at), true, what);
}

Word scan_rest(Scanner *scanner, const char *what)
{
    return scan_peek(scanner) == '"' ? scan_word(scanner, what) : take_word(scanner, scanner->end, false, what);
}

Word scan_path(Scanner *scanner, const char *what)
{
    uint32_t end = word_end(scanner, scanner->at);
    while (scan_peek(scanner) != '"' && end < scanner->end && !keyword_end(scanner, past_spaces(scanner, end), "as")) {
        end = word_end(scanner, past_spaces(scanner, end));
    }
    Word path = take_word(scanner, end, false, what);
    path.text = path_join(scanner->arena, scanner->source->folder, path.text);
    return path;
}

const unsigned char *scan_bytes(Scanner *scanner, size_t *size)
{
    const Word digits = scan_word(scanner, "the save's bytes");
    *size = (strlen(digits.text) + 1) / 2;
    unsigned char *bytes = ARENA_ARRAY(scanner->arena, unsigned char, *size);
    for (size_t i = 0; i < *size && !scanner->failed; i++) {
        const int byte = hex_byte(digits.text + 2 * i);
        if (byte < 0) {
            scan_fail(scanner, digits.place, "scene-syntax", "a save's bytes are pairs of hexadecimal digits");
        }
        bytes[i] = (unsigned char)byte;
    }
    return bytes;
}

void scan_finish(Scanner *scanner)
{
    if (!scan_done(scanner)) {
        scan_expected(scanner, "the end of the line");
    }
}

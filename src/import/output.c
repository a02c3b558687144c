/* A config being written: its text, and names that are safe in it. */
#include "import/output.h"

#include "base/name.h"
#include "syntax/quantity.h"
#include "syntax/quotes.h"

static void put(Output *output, char byte)
{
    output->text = arena_grow(output->arena, output->text, output->length, 1);
    output->text[output->length++] = byte;
}

void output_line(Output *output, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = arena_vformat(output->arena, format, arguments);
    va_end(arguments);
    for (uint32_t i = 0; i < output->depth && *line; i++) {
        put(output, '\t');
    }
    for (; *line; line++) {
        put(output, (char)(is_ascii(*line) && *line < ' ' ? ' ' : *line));
    }
    put(output, '\n');
}

void output_open(Output *output, const char *name)
{
    output_line(output, "%s", name);
    output_line(output, "{");
    output->depth++;
}

void output_close(Output *output)
{
    output->depth--;
    output_line(output, "}");
}

const char *output_text(Arena *arena, const char *text)
{
    bool plain = *text != '\0' && !span_starts(span_of(text), "//");
    for (const char *at = text; *at; at++) {
        plain &= is_ascii(*at) && (is_word_byte(*at) || is_one_of(*at, "./-"));
    }
    return plain ? text : enquote(arena, span_of(text));
}

const char *output_number(Arena *arena, double number)
{
    return number_text((float)number, ARENA_ARRAY(arena, char, NUMBER_TEXT_SIZE));
}

/* Each name keeps the last number that was tried after it, so that many alike take linear time. */
const char *claim_name(Arena *arena, Map *taken, const char *wanted)
{
    const char *name = wanted;
    for (uint32_t number = map_get(taken, name_id(wanted)); map_get(taken, name_id(name)) != MAP_ABSENT;) {
        name = arena_format(arena, "%s_%u", wanted, ++number);
        map_put_in(taken, arena, name_id(wanted), number);
    }
    map_put_in(taken, arena, name_id(name), 1);
    return name;
}

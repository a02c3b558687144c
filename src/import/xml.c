/* An XML file as a tree, through expat. */
#include "import/xml.h"

#include "syntax/span.h"

#include <expat.h>

#define DEEPEST 32U

/* Expat is given the file inside this element, which also leaves no room for a DOCTYPE and its entities. */
#define WRAPPER_OPEN  "<file>"
#define WRAPPER_CLOSE "</file>"

typedef struct {
    Element *element;
    Element **tail;
    char *text;
    size_t length;
} Level;

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const Source *source;
    XML_Parser parser;
    Level levels[DEEPEST];
    uint32_t depth;
    const Element *root;
} Reader;

static Place place_now(const Reader *reader, size_t length)
{
    const XML_Index index = XML_GetCurrentByteIndex(reader->parser) - (XML_Index)strlen(WRAPPER_OPEN);
    const uint32_t size = reader->source->size;
    const uint32_t offset = index < 0 ? 0 : (uint32_t)index;
    return (Place){reader->source, (uint32_t)XML_GetCurrentLineNumber(reader->parser), offset < size ? offset : size,
                   (uint32_t)length};
}

static const char *one_line(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_text(arena, text, length);
    for (char *at = copy; *at; at++) {
        *at = (char)(is_one_of(*at, "\n\r\t\x7F") ? ' ' : *at);
    }
    const Span trimmed = span_trim(span_of(copy));
    copy[trimmed.end - copy] = '\0';
    return trimmed.start;
}

static void open_element(void *user, const char *name, const char **attributes)
{
    Reader *reader = user;
    if (reader->depth == DEEPEST) {
        XML_StopParser(reader->parser, XML_FALSE);
        return;
    }
    Element *element = ARENA_NEW(reader->arena, Element);
    const size_t count = (size_t)XML_GetSpecifiedAttributeCount(reader->parser);
    *element = (Element){.name = one_line(reader->arena, name, strlen(name)),
                         .attributes = ARENA_ARRAY(reader->arena, const char *, count + 1),
                         .place = place_now(reader, (size_t)XML_GetCurrentByteCount(reader->parser))};
    for (size_t i = 0; i < count; i++) {
        element->attributes[i] = one_line(reader->arena, attributes[i], strlen(attributes[i]));
    }
    if (reader->depth > 0) {
        Level *around = &reader->levels[reader->depth - 1];
        *around->tail = element;
        around->tail = &element->next;
    }
    reader->levels[reader->depth++] = (Level){.element = element, .tail = &element->first};
}

static void close_element(void *user, const char *name)
{
    (void)name;
    Reader *reader = user;
    const Level *level = &reader->levels[--reader->depth];
    level->element->text = one_line(reader->arena, level->text ? level->text : "", level->length);
}

static void add_text(void *user, const char *text, int length)
{
    Reader *reader = user;
    Level *level = &reader->levels[reader->depth - 1];
    for (int i = 0; i < length && !level->element->first; i++) {
        level->text = arena_grow(reader->arena, level->text, level->length, 1);
        level->text[level->length++] = text[i];
    }
}

static bool feed(const Reader *reader, Span text, bool is_last)
{
    return XML_Parse(reader->parser, text.start, (int)span_length(text), is_last) == XML_STATUS_OK;
}

/* Expat stops at the first letter after the "<!". */
static bool is_at_doctype(const Reader *reader)
{
    const Source *source = reader->source;
    const uint32_t offset = place_now(reader, 1).offset;
    return offset >= 2 && span_starts((Span){source->text + offset - 2, source->text + source->size}, "<!doctype");
}

static void report(const Reader *reader)
{
    const enum XML_Error error = XML_GetErrorCode(reader->parser);
    if (error == XML_ERROR_TAG_MISMATCH && reader->depth > 1) {
        const Element *open = reader->levels[reader->depth - 1].element;
        diagnose_error(reader->diagnostics, open->place, "xml", "this <%s> is never closed; add </%s>", open->name,
                       open->name);
        return;
    }
    if (error == XML_ERROR_INVALID_TOKEN && is_at_doctype(reader)) {
        diagnose_error(reader->diagnostics, place_now(reader, 1), "xml", "a <!DOCTYPE> is not read; remove it");
        return;
    }
    diagnose_error(reader->diagnostics, place_now(reader, 1), "xml", "this is not valid XML: %s%s",
                   error == XML_ERROR_ABORTED ? "elements are nested too deep" : XML_ErrorString(error),
                   error == XML_ERROR_INVALID_TOKEN ? "; write \"&\" as &amp;, and save the file as UTF-8" : "");
}

static void parse(void *context)
{
    Reader *reader = context;
    const Span text = {reader->source->text, reader->source->text + reader->source->size};
    const char *declaration_end = span_starts(text, "<?xml") ? span_search(text, "?>") : NULL;
    const char *body = declaration_end ? declaration_end + strlen("?>") : text.start;
    if (feed(reader, (Span){text.start, body}, false) && feed(reader, span_of(WRAPPER_OPEN), false) &&
        feed(reader, (Span){body, text.end}, false) && feed(reader, span_of(WRAPPER_CLOSE), true)) {
        reader->root = reader->levels[0].element;
    } else {
        report(reader);
    }
}

const Element *xml_read(Arena *arena, Diagnostics *diagnostics, const Source *source)
{
    Reader reader = {.arena = arena, .diagnostics = diagnostics, .source = source, .parser = XML_ParserCreate(NULL)};
    bool finished = false;
    if (reader.parser) {
        XML_SetUserData(reader.parser, &reader);
        XML_SetElementHandler(reader.parser, open_element, close_element);
        XML_SetCharacterDataHandler(reader.parser, add_text);
        finished = guard_run(arena->guard, parse, &reader);
        XML_ParserFree(reader.parser);
    }
    if (!finished) {
        guard_escape(arena->guard);
    }
    return reader.root;
}

const char *xml_attribute(const Element *element, const char *name)
{
    for (const char **pair = element->attributes; *pair; pair += 2) {
        if (strcmp(pair[0], name) == 0) {
            return pair[1];
        }
    }
    return NULL;
}

/* One file on its way into the tree: what the reader of each syntax is given, and builds with. */
#include "syntax/document.h"

#include "base/draw.h"
#include "syntax/bounds.h"
#include "syntax/quotes.h"
#include "syntax/text.h"

#define LONGEST_QUOTATION 60
#define DEFINITION_DEPTH  2U

static const char *const directive_keys[] = {
    [DIRECTIVE_INCLUDE] = "include",
    [DIRECTIVE_TABLE] = "table",
    [DIRECTIVE_AUDIO_FOLDER] = "audio folder",
};

Place document_place(const Document *document, uint32_t line, Span text)
{
    return (Place){document->source, line, (uint32_t)(text.start - document->text.start), (uint32_t)span_length(text)};
}

bool document_check_bytes(const Document *document, uint32_t line, Span text)
{
    const char *bad = document->has_bad_bytes ? text_find_bad_byte(text) : NULL;
    if (!bad) {
        return true;
    }
    const Place place = document_place(document, line, (Span){bad, bad + 1});
    if (is_ascii(*bad)) {
        diagnose_error(document->diagnostics, place, "encoding",
                       "there is a control character (0x%02X) here; delete it", (unsigned)*bad);
    } else {
        diagnose_error(document->diagnostics, place, "encoding", "this character is not UTF-8; save the file as UTF-8");
    }
    return false;
}

static void check_size(Document *document, Place place)
{
    Reading *reading = document->reading;
    if ((reading->node_count > MAX_NODES || reading->token_count > MAX_TOKENS) && !reading->given_up) {
        diagnose_error(document->diagnostics, place, "limit",
                       "a config may hold at most %u entries and blocks, and %u names, braces and cells", MAX_NODES,
                       MAX_TOKENS);
        reading->given_up = true;
    }
}

void document_count_token(Document *document, Place place)
{
    document->reading->token_count++;
    check_size(document, place);
}

bool document_given_up(const Document *document)
{
    document->reading->given_up |= document->diagnostics->errors > MAX_ERRORS;
    return document->reading->given_up;
}

Node *document_node(Document *document, const char *key, Place key_place)
{
    document->reading->node_count++;
    check_size(document, key_place);
    if (strlen(key) > MAX_NAME_BYTES && !document->reading->given_up) {
        diagnose_error(document->diagnostics, key_place, "limit", "a name or a key may be at most %u bytes long",
                       MAX_NAME_BYTES);
        document->reading->given_up = true;
    }
    Node *node = ARENA_NEW(document->arena, Node);
    node->key = key;
    node->key_place = node->value_place = key_place;
    node->last_line = key_place.line;
    return node;
}

bool document_check_depth(const Document *document, uint32_t depth, Place place)
{
    if (depth > MAX_BLOCK_DEPTH) {
        diagnose_error(document->diagnostics, place, "limit", "blocks may be nested at most %u deep", MAX_BLOCK_DEPTH);
    }
    return depth <= MAX_BLOCK_DEPTH;
}

int quoted_length(Span text)
{
    if (span_length(text) <= LONGEST_QUOTATION) {
        return (int)span_length(text);
    }
    int length = LONGEST_QUOTATION;
    while (length > 0 && ((unsigned char)text.start[length] & 0xC0U) == 0x80U) {
        length--;
    }
    return length;
}

/* Sections merge by name, and so do buses. Further in, two blocks of one name may be two rows. */
Block block_inside(const Block *outer, Node *node)
{
    const uint64_t own = outer->depth < DEFINITION_DEPTH && *node->key ? name_id(node->key) : (uintptr_t)node;
    return (Block){node, &node->first, outer->depth + 1, draw_with(outer->identity, own)};
}

void block_add(Block *block, Node *node)
{
    *block->tail = node;
    block->tail = &node->next;
}

void block_add_entry(Document *document, Block *block, Node *entry)
{
    for (size_t kind = 0; kind < COUNT_OF(directive_keys); kind++) {
        const char *key = directive_keys[kind];
        if (ascii_lower(entry->key[0]) == key[0] && name_id(entry->key) == name_id(key)) {
            document->directives =
                arena_grow(document->arena, document->directives, document->directive_count, sizeof(Directive));
            document->directives[document->directive_count++] =
                (Directive){.kind = (DirectiveKind)kind, .entry = entry, .around = *block};
        }
    }
    block_add(block, entry);
}

static bool bad_key(const Document *document, Place place, const char *cause)
{
    diagnose_error(document->diagnostics, place, "bad-key", "%s", cause);
    return false;
}

bool key_read(const Document *document, Span text, Place place, Key *key)
{
    const char *bracket = find_unquoted(text, '[');
    const Span name = span_trim((Span){text.start, bracket});
    *key = (Key){.name = unquote(document->arena, name), .place = place, .quoted = is_quoted(name)};
    if (key->name[0] == '\0') {
        return bad_key(document, place, "a key or a name is missing here");
    }
    if (bracket == text.end) {
        return true;
    }
    if (find_unquoted((Span){bracket, text.end}, ']') != text.end - 1) {
        return bad_key(document, place,
                       "a key with \"[\" must end with its \"]\", as in channel[0]; put any other name in quotes");
    }
    const Span index = span_trim((Span){bracket + 1, text.end - 1});
    key->index = unquote(document->arena, index);
    key->index_place = place_within(place, (size_t)(index.start - text.start), span_length(index));
    return key->index[0] != '\0' || bad_key(document, place, "a number or a name is missing between \"[\" and \"]\"");
}

Node *key_nodes(Document *document, const Key *key, Node **inner)
{
    Node *outer = document_node(document, key->name, key->place);
    *inner = outer;
    if (key->index) {
        *inner = outer->first = document_node(document, key->index, key->index_place);
        (*inner)->is_index = true;
    }
    (*inner)->stacks = key->stacks;
    return outer;
}

void document_show(Document *document)
{
    document->source->text = document->text.start;
    document->source->size = (uint32_t)span_length(document->text);
}

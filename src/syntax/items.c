/* The items of a value. */
#include "syntax/quotes.h"
#include "syntax/tree.h"

/* Takes the next item off the front of `rest`. */
static Span next_item(Span *rest)
{
    const char *comma = find_unquoted(*rest, ',');
    const Span item = span_trim((Span){rest->start, comma});
    rest->start = comma == rest->end ? comma : skip_blanks(comma + 1, rest->end);
    return item;
}

ItemList syntax_items(const Node *entry, Arena *arena)
{
    ItemList list = {0};
    if (!entry->value) {
        return list;
    }
    const Span value = span_of(entry->value);
    for (Span rest = value; !span_is_empty(rest); list.count++) {
        next_item(&rest);
    }
    list.items = ARENA_ARRAY(arena, Item, list.count);
    Span rest = value;
    /* Each place steps on from the last, since place_within takes time over what it passes. */
    Place rest_place = entry->value_place;
    for (uint32_t i = 0; i < list.count; i++) {
        const char *start = rest.start;
        const Span text = next_item(&rest);
        const Place place = entry->item_places
                                ? entry->item_places[i]
                                : place_within(rest_place, (size_t)(text.start - start), span_length(text));
        list.items[i] = (Item){unquote(arena, text), is_quoted(text), place};
        rest_place = place_within(rest_place, (size_t)(rest.start - start), span_length(rest));
    }
    return list;
}

Item syntax_text(const Node *entry, Arena *arena)
{
    if (!entry->value) {
        return (Item){"", false, entry->key_place};
    }
    const Span text = span_of(entry->value);
    return (Item){unquote(arena, text), is_quoted(text), entry->value_place};
}

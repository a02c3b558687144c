/* Links among a catalogue's definitions: their order, and their cycles. */
#include "compile/graph.h"

#define NO_LINK     UINT32_MAX
#define LINKS_SHOWN 8U

typedef struct {
    uint32_t next_link; /* the next of its own to follow */
    uint32_t depth;     /* on the path */
    bool entered, finished;
} Visit;

/* A depth-first search with a stack of its own, since a chain may be as long as the config. */
typedef struct {
    Compiler *compiler;
    Link *links;
    const Catalogue *catalogue;
    Visit *visits;
    uint32_t *link_after; /* the next link from the same definition */
    uint32_t *path;       /* the link taken at each depth */
    uint32_t *order;
    uint32_t ordered;
} Search;

void graph_link(Compiler *compiler, Graph *graph, Link link)
{
    *APPEND(compiler->scratch, graph->links, graph->count) = link;
}

static void report_cycle(const Search *search, uint32_t first, uint32_t last)
{
    Compiler *compiler = search->compiler;
    const Definition *definitions = search->catalogue->items;
    const char *text = definitions[search->links[search->path[first]].from].named.name;
    Place place = {0};
    for (uint32_t depth = first; depth <= last; depth++) {
        const bool skipping = depth == first + LINKS_SHOWN && depth < last;
        depth = skipping ? last : depth;
        const Link *link = &search->links[search->path[depth]];
        text = arena_format(compiler->scratch, "%s%s %s %s", text, depth == first ? "" : ", which",
                            skipping ? "leads on to" : link->verb, definitions[link->to].named.name);
        place = link->place.source ? link->place : place;
    }
    MISTAKE(compiler, place, "cycle", "%s; break this cycle", text);
}

static void search_from(Search *search, uint32_t root)
{
    uint32_t current = root;
    search->visits[root].entered = true;
    while (!search->visits[root].finished) {
        Visit *visit = &search->visits[current];
        if (visit->next_link == NO_LINK) {
            visit->finished = true;
            search->order[search->ordered++] = current;
            current = current == root ? root : search->links[search->path[visit->depth - 1]].from;
            continue;
        }
        Link *link = &search->links[visit->next_link];
        search->path[visit->depth] = visit->next_link;
        visit->next_link = search->link_after[visit->next_link];
        Visit *target = &search->visits[link->to];
        if (!target->entered) {
            target->entered = true;
            target->depth = visit->depth + 1;
            current = link->to;
        } else if (!target->finished) {
            link->closes_cycle = true;
            report_cycle(search, target->depth, visit->depth);
        }
    }
}

const uint32_t *graph_order(Compiler *compiler, Graph *graph, const Catalogue *catalogue)
{
    Search search = {
        .compiler = compiler,
        .links = graph->links,
        .catalogue = catalogue,
        .visits = ARENA_ARRAY(compiler->scratch, Visit, catalogue->count),
        .link_after = ARENA_ARRAY(compiler->scratch, uint32_t, graph->count),
        .path = ARENA_ARRAY(compiler->scratch, uint32_t, catalogue->count),
        .order = ARENA_ARRAY(compiler->scratch, uint32_t, catalogue->count),
    };
    for (uint32_t index = 0; index < catalogue->count; index++) {
        search.visits[index].next_link = NO_LINK;
    }
    for (uint32_t index = graph->count; index-- > 0;) {
        Visit *visit = &search.visits[graph->links[index].from];
        search.link_after[index] = visit->next_link;
        visit->next_link = index;
    }
    for (uint32_t index = 0; index < catalogue->count; index++) {
        if (!search.visits[index].entered) {
            search_from(&search, index);
        }
    }
    return search.order;
}

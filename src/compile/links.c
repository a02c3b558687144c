/* Follows routes to what they play: cycles, depth, and what is endless. */
#include "compile/graph.h"
#include "compile/stages.h"

static const uint32_t *order_routes(Compiler *compiler)
{
    Graph graph = {0};
    for (uint32_t index = 0; index < compiler->playables.count; index++) {
        const Playable *playable = compiler->playables.items[index].playable;
        const Route *route = playable->kind == PLAY_ROUTE ? (const Route *)playable : NULL;
        for (uint32_t turn = 0; route && turn < route->row_count; turn++) {
            const RouteRow *row = &route->rows[turn];
            if (row->plays) {
                graph_link(compiler, &graph,
                           (Link){index, row->plays->index, "plays", row->place, unfinished(row), false});
            }
        }
    }
    const uint32_t *order = graph_order(compiler, &graph, &compiler->playables);
    for (uint32_t index = 0; index < graph.count; index++) {
        if (graph.links[index].closes_cycle) {
            ((RouteRow *)graph.links[index].origin)->plays = NULL;
        }
    }
    return order;
}

static void settle_route(Compiler *compiler, Definition *definition)
{
    Route *route = (Route *)definition->playable;
    definition->nesting = 1;
    for (uint32_t index = 0; index < route->row_count; index++) {
        RouteRow *row = unfinished(&route->rows[index]);
        const uint8_t below = row->plays ? compiler->playables.items[row->plays->index].nesting : 0;
        if (below >= MAX_NESTING) {
            MISTAKE(compiler, row->place, "too-deep", "routes and layers may nest %d deep at most, and %s already does",
                    MAX_NESTING, row->plays->named.name);
            row->plays = NULL;
        } else if (row->plays) {
            definition->nesting = below >= definition->nesting ? (uint8_t)(below + 1) : definition->nesting;
            route->endless |= playable_is_endless(row->plays);
        }
    }
}

void link_routes(Compiler *compiler)
{
    const uint32_t *order = order_routes(compiler);
    for (uint32_t turn = 0; turn < compiler->playables.count; turn++) {
        Definition *definition = &compiler->playables.items[order[turn]];
        if (definition->playable->kind == PLAY_ROUTE) {
            settle_route(compiler, definition);
        }
    }
    mark_clip_uses(compiler, order);
}

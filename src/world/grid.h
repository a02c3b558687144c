/* A spatial hash grid: finds what is near a place, at a cost that does not depend on what is far from it. */
#pragma once

#include "base/geometry.h"
#include "base/memory.h"

typedef uint32_t NodeIndex;
#define NO_NODE 0x7FFFFFFFU

/* Nodes are chained through themselves, so that a point costs the same however it arrives or is spread. */
typedef struct {
    Vec3 centre;
    NodeIndex next, previous; /* in its bucket */
    NodeIndex sibling;        /* the caller's */
} GridNode;

/* What a grid of things with a size holds, at the start of each record. Larger things go on levels of larger cells. */
typedef struct {
    GridNode node;
    float radius;
    uint32_t level, bucket;
} SizedNode;

#define GRID_LEVELS    22
#define GRID_PAGE_BITS 8U
/* Chains that a walk follows at once, so that their cache misses overlap. */
#define GRID_LANES 12

typedef struct {
    double cells_per_unit;
    float largest_radius;
    uint32_t count;
} GridLevel;

typedef struct {
    bool under_way, has_cells;
    Vec3 origin;
    uint32_t level, next_level;
    int64_t low[3], high[3], cell[3];
    NodeIndex lanes[GRID_LANES];
    uint32_t lane_count;
} GridWalk;

/* Ready to use, from zeros, once `stride` is set and grid_set_range has been called. Records never move. */
typedef struct {
    size_t stride; /* sizeof(GridNode), or the size of a record that starts with a SizedNode */
    float range;
    unsigned char **pages;
    size_t page_count, page_capacity;
    uint32_t count, used;
    NodeIndex first_spare; /* of the `used - count` that were given back */
    NodeIndex *buckets;
    uint32_t bucket_count;
    Vec3 least, most; /* around every centre, so that a flat world is walked as one layer */
    GridLevel levels[GRID_LEVELS];
    GridWalk walk;
} Grid;

static inline GridNode *grid_node(const Grid *grid, NodeIndex index)
{
    return (GridNode *)(void *)(grid->pages[index >> GRID_PAGE_BITS] +
                                (index & ((1U << GRID_PAGE_BITS) - 1)) * grid->stride);
}

void grid_free(Grid *grid, const Allocator *allocator);

/* How far walks reach. Changing it ends a walk. */
void grid_set_range(Grid *grid, float range);

/* Makes room for `extra` calls of grid_add. If `bucket_count` changes, a walk has ended. */
bool grid_reserve(Grid *grid, const Allocator *allocator, size_t extra);

NodeIndex grid_add(Grid *grid, Vec3 centre, float radius);
void grid_remove(Grid *grid, NodeIndex index);

/* For sized nodes. Returns whether it changed chains, in which case a walk under way may miss it or meet it twice. */
bool grid_move(Grid *grid, NodeIndex index, Vec3 centre, float radius);

/* A walk meets once each node that is within range of `origin` throughout, and some others. Nodes may come and go
 * between its steps. */
void grid_walk_begin(Grid *grid, Vec3 origin);

/* Returns how many were found, and adds to `work` about one for each cell and node. `walk.under_way` tells of more. */
uint32_t grid_walk_step(Grid *grid, void **found, uint32_t capacity, uint32_t *work);

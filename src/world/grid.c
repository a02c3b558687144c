/* A spatial hash grid: finds what is near a place, at a cost that does not depend on what is far from it. */
#include "world/grid.h"

/* In `previous`: the node is first in the bucket that the other bits give, or is spare. */
#define HEADS_BUCKET 0x80000000U
#define SPARE        UINT32_MAX

#define PAGE_NODES       (1U << GRID_PAGE_BITS)
#define FEWEST_BUCKETS   512U
#define NODES_PER_BUCKET 2U
#define LEVEL_GROWTH     4
#define SMALLEST_CELL    1e-3
/* Covers the rounding in the distances that callers work out as floats. */
#define REACH_MARGIN 1.0001

static bool is_sized(const Grid *grid)
{
    return grid->stride > sizeof(GridNode);
}

static int64_t cell_at(double coordinate, double cells_per_unit)
{
    const double exact = coordinate * cells_per_unit;
    const int64_t whole = (int64_t)exact;
    return whole - (exact < (double)whole);
}

/* The factors' lowest nine bits are 1, 64 and 8. A walk spans at most eight cells each way, so no two of its cells
 * share a bucket, and it needs no check for nodes that it has met already. */
static uint32_t bucket_of(const Grid *grid, const int64_t cell[3], uint32_t level)
{
    const uint32_t hash = (uint32_t)cell[0] * 0x9E377A01U + (uint32_t)cell[1] * 0x85EBCA40U +
                          (uint32_t)cell[2] * 0xC2B2AE08U + level * 0x27D4EB2FU;
    return hash & (grid->bucket_count - 1);
}

static inline uint32_t bucket_at(const Grid *grid, Vec3 centre, uint32_t level)
{
    const double scale = grid->levels[level].cells_per_unit;
    const int64_t cell[3] = {cell_at(centre.x, scale), cell_at(centre.y, scale), cell_at(centre.z, scale)};
    return bucket_of(grid, cell, level);
}

/* The first on which it reaches no further than one cell. */
static uint32_t level_for(const Grid *grid, float radius)
{
    uint32_t level = 0;
    while (level < GRID_LEVELS - 1 && radius * grid->levels[level].cells_per_unit > 1) {
        level++;
    }
    return level;
}

static inline void widen(float *least, float *most, float coordinate)
{
    *least = coordinate < *least ? coordinate : *least;
    *most = coordinate > *most ? coordinate : *most;
}

static inline void widen_bounds(Grid *grid, Vec3 centre)
{
    widen(&grid->least.x, &grid->most.x, centre.x);
    widen(&grid->least.y, &grid->most.y, centre.y);
    widen(&grid->least.z, &grid->most.z, centre.z);
}

static void link_node(Grid *grid, NodeIndex index)
{
    GridNode *node = grid_node(grid, index);
    SizedNode *sized = (SizedNode *)node;
    const uint32_t level = is_sized(grid) ? level_for(grid, sized->radius) : 0;
    const uint32_t bucket = bucket_at(grid, node->centre, level);
    GridLevel *tier = &grid->levels[level];
    if (is_sized(grid)) {
        sized->level = level;
        sized->bucket = bucket;
        if (tier->count == 0 || sized->radius > tier->largest_radius) {
            tier->largest_radius = sized->radius;
        }
    }
    tier->count++;
    node->previous = HEADS_BUCKET | bucket;
    node->next = grid->buckets[bucket];
    if (node->next != NO_NODE) {
        grid_node(grid, node->next)->previous = index;
    }
    grid->buckets[bucket] = index;
    widen_bounds(grid, node->centre);
}

static void step_walk_past(GridWalk *walk, NodeIndex index, NodeIndex next)
{
    for (uint32_t lane = 0; lane < walk->lane_count; lane++) {
        if (walk->lanes[lane] == index) {
            walk->lanes[lane] = next != NO_NODE ? next : walk->lanes[--walk->lane_count];
            return;
        }
    }
}

static void unlink_node(Grid *grid, NodeIndex index)
{
    const GridNode *node = grid_node(grid, index);
    step_walk_past(&grid->walk, index, node->next);
    if (node->previous & HEADS_BUCKET) {
        grid->buckets[node->previous & ~HEADS_BUCKET] = node->next;
    } else {
        grid_node(grid, node->previous)->next = node->next;
    }
    if (node->next != NO_NODE) {
        grid_node(grid, node->next)->previous = node->previous;
    }
    grid->levels[is_sized(grid) ? ((const SizedNode *)node)->level : 0].count--;
}

static void relink_all(Grid *grid)
{
    grid->walk = (GridWalk){0};
    for (uint32_t level = 0; level < GRID_LEVELS; level++) {
        grid->levels[level].count = 0;
    }
    for (uint32_t bucket = 0; bucket < grid->bucket_count; bucket++) {
        grid->buckets[bucket] = NO_NODE;
    }
    for (NodeIndex index = 0; index < grid->used; index++) {
        if (grid_node(grid, index)->previous != SPARE) {
            link_node(grid, index);
        }
    }
}

void grid_free(Grid *grid, const Allocator *allocator)
{
    for (size_t page = 0; page < grid->page_count; page++) {
        memory_free(allocator, grid->pages[page]);
    }
    memory_free(allocator, (void *)grid->pages);
    memory_free(allocator, grid->buckets);
}

void grid_set_range(Grid *grid, float range)
{
    if (range == grid->range && grid->levels[0].cells_per_unit > 0) {
        return;
    }
    grid->range = range;
    double cell = fmax(range / 2.0, SMALLEST_CELL);
    for (uint32_t level = 0; level < GRID_LEVELS; level++) {
        grid->levels[level].cells_per_unit = 1 / cell;
        cell *= LEVEL_GROWTH;
    }
    relink_all(grid);
}

static bool reserve_pages(Grid *grid, const Allocator *allocator, size_t nodes)
{
    while (grid->page_count * PAGE_NODES < nodes) {
        void *pages = memory_reserve(allocator, (void *)grid->pages, &grid->page_capacity, grid->page_count + 1,
                                     sizeof *grid->pages);
        if (!pages) {
            return false;
        }
        grid->pages = (unsigned char **)pages;
        grid->pages[grid->page_count] = memory_alloc(allocator, PAGE_NODES, grid->stride);
        if (!grid->pages[grid->page_count]) {
            return false;
        }
        grid->page_count++;
    }
    return true;
}

static bool reserve_buckets(Grid *grid, const Allocator *allocator, size_t nodes)
{
    if (nodes <= (size_t)grid->bucket_count * NODES_PER_BUCKET) {
        return true;
    }
    uint32_t bucket_count = FEWEST_BUCKETS;
    while ((size_t)bucket_count * NODES_PER_BUCKET < nodes) {
        bucket_count *= 2;
    }
    NodeIndex *buckets = memory_alloc(allocator, bucket_count, sizeof *buckets);
    if (!buckets) {
        return false;
    }
    memory_free(allocator, grid->buckets);
    grid->buckets = buckets;
    grid->bucket_count = bucket_count;
    relink_all(grid);
    return true;
}

bool grid_reserve(Grid *grid, const Allocator *allocator, size_t extra)
{
    return extra < NO_NODE - grid->count && reserve_pages(grid, allocator, grid->count + extra) &&
           reserve_buckets(grid, allocator, grid->count + extra);
}

NodeIndex grid_add(Grid *grid, Vec3 centre, float radius)
{
    NodeIndex index = grid->first_spare;
    if (grid->count < grid->used) {
        grid->first_spare = grid_node(grid, index)->next;
    } else {
        index = grid->used++;
    }
    if (grid->count++ == 0) {
        grid->least = grid->most = centre;
    }
    GridNode *node = grid_node(grid, index);
    *node = (GridNode){.centre = centre, .sibling = NO_NODE};
    if (is_sized(grid)) {
        ((SizedNode *)node)->radius = radius;
    }
    link_node(grid, index);
    return index;
}

void grid_remove(Grid *grid, NodeIndex index)
{
    unlink_node(grid, index);
    GridNode *node = grid_node(grid, index);
    node->previous = SPARE;
    node->next = grid->first_spare;
    grid->first_spare = index;
    grid->count--;
}

bool grid_move(Grid *grid, NodeIndex index, Vec3 centre, float radius)
{
    SizedNode *sized = (SizedNode *)grid_node(grid, index);
    sized->node.centre = centre;
    if (radius == sized->radius && bucket_at(grid, centre, sized->level) == sized->bucket) {
        widen_bounds(grid, centre);
        return false;
    }
    unlink_node(grid, index);
    sized->radius = radius;
    link_node(grid, index);
    return true;
}

void grid_walk_begin(Grid *grid, Vec3 origin)
{
    grid->walk = (GridWalk){.under_way = grid->count > 0, .origin = origin};
}

static double level_reach(const Grid *grid, uint32_t level)
{
    return ((double)grid->range + grid->levels[level].largest_radius) * REACH_MARGIN;
}

static bool span_axis(Grid *grid, int axis, float origin, float least, float most)
{
    GridWalk *walk = &grid->walk;
    const double reach = level_reach(grid, walk->level);
    const double scale = grid->levels[walk->level].cells_per_unit;
    walk->low[axis] = walk->cell[axis] = cell_at(origin - reach > least ? origin - reach : least, scale);
    walk->high[axis] = cell_at(origin + reach < most ? origin + reach : most, scale);
    return walk->low[axis] <= walk->high[axis];
}

static void enter_next_level(Grid *grid)
{
    GridWalk *walk = &grid->walk;
    const uint32_t level_count = is_sized(grid) ? GRID_LEVELS : 1;
    while (!walk->has_cells && walk->next_level < level_count) {
        walk->level = walk->next_level++;
        walk->has_cells = grid->levels[walk->level].count > 0 &&
                          span_axis(grid, 0, walk->origin.x, grid->least.x, grid->most.x) &&
                          span_axis(grid, 1, walk->origin.y, grid->least.y, grid->most.y) &&
                          span_axis(grid, 2, walk->origin.z, grid->least.z, grid->most.z);
    }
    walk->under_way = walk->has_cells;
}

static double squared_gap(int64_t cell, double origin_in_cells)
{
    const double gap = fabs((double)cell + 0.5 - origin_in_cells) - 0.5;
    return gap > 0 ? gap * gap : 0;
}

static void visit_cell(Grid *grid)
{
    GridWalk *walk = &grid->walk;
    const double scale = grid->levels[walk->level].cells_per_unit;
    const double reach = level_reach(grid, walk->level) * scale;
    const double gap = squared_gap(walk->cell[0], walk->origin.x * scale) +
                       squared_gap(walk->cell[1], walk->origin.y * scale) +
                       squared_gap(walk->cell[2], walk->origin.z * scale);
    if (gap <= reach * reach) {
        const NodeIndex first = grid->buckets[bucket_of(grid, walk->cell, walk->level)];
        walk->lanes[walk->lane_count] = first;
        walk->lane_count += first != NO_NODE;
    }
    int axis = 0;
    for (; axis < 3 && walk->cell[axis] == walk->high[axis]; axis++) {
        walk->cell[axis] = walk->low[axis];
    }
    if (axis < 3) {
        walk->cell[axis]++;
    } else {
        walk->has_cells = false;
    }
}

/* Takes one node from each chain. */
static uint32_t advance_lanes(Grid *grid, void **found)
{
    GridWalk *walk = &grid->walk;
    const bool sized = is_sized(grid);
    const uint32_t lane_count = walk->lane_count;
    uint32_t count = 0;
    uint32_t kept = 0;
    for (uint32_t lane = 0; lane < lane_count; lane++) {
        GridNode *node = grid_node(grid, walk->lanes[lane]);
        const NodeIndex next = node->next;
        found[count] = node;
        count += !sized || ((const SizedNode *)node)->level == walk->level;
        walk->lanes[kept] = next;
        kept += next != NO_NODE;
    }
    walk->lane_count = kept;
    return count;
}

uint32_t grid_walk_step(Grid *grid, void **found, uint32_t capacity, uint32_t *work)
{
    GridWalk *walk = &grid->walk;
    uint32_t count = 0;
    uint32_t done = 0;
    while (walk->under_way && done + GRID_LANES <= capacity) {
        if (walk->has_cells && walk->lane_count < GRID_LANES) {
            visit_cell(grid);
            done++;
        } else if (walk->lane_count > 0) {
            done += walk->lane_count;
            count += advance_lanes(grid, found + count);
        } else {
            enter_next_level(grid);
        }
    }
    *work += done;
    return count;
}

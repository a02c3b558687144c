/* Everything on disk that a load depended on, found by watching it read. */
#pragma once

#include "base/draw.h"
#include "base/file.h"
#include "base/map.h"

/* It must stay where it is, since `files` points to it. */
typedef struct {
    Files files; /* reads through `inner`, and notes each path */
    const Files *inner;
    Arena arena;
    Map known;
    struct Watched *items;
    uint32_t count;
    bool incomplete; /* memory ran out */
} WatchList;

WatchList *watch_list_create(const Allocator *allocator, const Files *inner);
void watch_list_destroy(WatchList *list);

void watch_list_add(WatchList *list, const char *path);

/* A digest of how everything looked to the load. A look gives the same while nothing changes. */
Draw watch_list_as_loaded(const WatchList *list);

/* Audio files can be very many, so unless `at_everything`, those that have not changed are taken on trust. */
Draw watch_list_look(WatchList *list, bool at_everything);

/* Watches the designer's files, and loads them again when they have changed and settled. */
#pragma once

#include "base/thread.h"
#include "engine/config.h"

typedef struct {
    const Loader *loader;
    WatchList *list;
    Draw loaded, last_look;
    uint64_t next_look_nanoseconds, next_full_look_nanoseconds;
    _Atomic(Config *) ready;
    _Atomic bool stopping;
    Thread thread;
    Bell bell;
    bool has_bell;
} Watcher;

/* It takes the list, whether or not it starts. Without a thread it looks in watcher_take. */
bool watcher_start(Watcher *watcher, const Loader *loader, WatchList *list, bool threaded);

/* Harmless on one that is all zeros. */
void watcher_stop(Watcher *watcher);

/* A new load, good or bad, or null. One thread at a time. */
Config *watcher_take(Watcher *watcher);

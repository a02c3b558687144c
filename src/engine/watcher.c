/* Polls by path, which works on every system, and for editors that save by renaming. */
#include "engine/watcher.h"

#define PERIOD_MILLISECONDS 40U
/* A huge project's audio is looked at less often, so that looking takes at most a fifth of a core. */
#define TIME_PER_FULL_LOOK 5U

static void load(Watcher *watcher)
{
    WatchList *list = watch_list_create(&watcher->loader->allocator, watcher->loader->files);
    Config *config = list != NULL ? config_load(watcher->loader, NULL, list) : NULL;
    if (config == NULL || config->out_of_memory) {
        /* The old list still shows a change, so this is tried again. */
        watch_list_destroy(list);
        config_free(watcher->loader, config);
        return;
    }
    watch_list_destroy(watcher->list);
    watcher->list = list;
    watcher->loaded = watcher->last_look = watch_list_as_loaded(list);
    if (watch_list_look(list, false) == watcher->loaded) {
        watcher->ready = config;
    } else {
        /* It was read in the middle of another save. */
        config_free(watcher->loader, config);
        watcher->loaded++;
    }
}

/* An editor may save in several writes, so nothing is read until two looks in a row agree. */
static void look(Watcher *watcher)
{
    if (watcher->ready != NULL) {
        return;
    }
    const uint64_t began = wall_nanoseconds();
    const bool at_everything = watcher->last_look == watcher->loaded && began >= watcher->next_full_look_nanoseconds;
    const Draw now = watch_list_look(watcher->list, at_everything);
    if (at_everything) {
        watcher->next_full_look_nanoseconds = began + (wall_nanoseconds() - began) * TIME_PER_FULL_LOOK;
    }
    const bool settled = now == watcher->last_look;
    watcher->last_look = now;
    if (settled && now != watcher->loaded) {
        load(watcher);
    }
}

static void run(void *context)
{
    Watcher *watcher = context;
    while (!watcher->stopping) {
        look(watcher);
        bell_wait(&watcher->bell, PERIOD_MILLISECONDS);
    }
}

bool watcher_start(Watcher *watcher, const Loader *loader, WatchList *list, bool threaded)
{
    watcher->loader = loader;
    watcher->list = list;
    watcher->loaded = watcher->last_look = watch_list_as_loaded(list);
    watcher->has_bell = threaded && bell_init(&watcher->bell);
    return !threaded || (watcher->has_bell && thread_start(&watcher->thread, run, watcher));
}

void watcher_stop(Watcher *watcher)
{
    watcher->stopping = true;
    if (watcher->has_bell) {
        bell_ring(&watcher->bell);
        thread_join(&watcher->thread);
        bell_destroy(&watcher->bell);
    }
    config_free(watcher->loader, watcher->ready);
    watch_list_destroy(watcher->list);
}

Config *watcher_take(Watcher *watcher)
{
    if (watcher->loader == NULL) {
        return NULL;
    }
    if (!watcher->has_bell && wall_nanoseconds() >= watcher->next_look_nanoseconds) {
        look(watcher);
        watcher->next_look_nanoseconds = wall_nanoseconds() + PERIOD_MILLISECONDS * NANOSECONDS_PER_MILLISECOND;
    }
    return atomic_exchange(&watcher->ready, NULL);
}

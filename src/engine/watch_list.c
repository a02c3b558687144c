/* Notes the files and folders that a load reads, and looks at them again. */
#include "engine/watch_list.h"

#include <string.h>

typedef struct Watched {
    const char *path;
    Draw loaded; /* a file's stamp, or the names in a folder */
    Draw stamp, latest;
    bool is_listed;
    bool is_busy; /* it is text, a folder, or audio that has just changed */
} Watched;

typedef struct {
    Draw names;
    void (*found)(void *context, const char *name);
    void *context;
} Listing;

static Draw text_digest(const char *text)
{
    return bytes_digest(text, strlen(text)) | 1U;
}

static Draw stamp_of(bool exists, const segue_file_info *info)
{
    return exists ? draw_with(info->stamp, info->size) : 0;
}

/* A folder's own stamp moves whenever an editor leaves a backup in it, so only its names count. */
static Draw look_of(bool exists, const segue_file_info *info)
{
    return exists && info->is_folder ? 1 : stamp_of(exists, info);
}

static Draw key_of(const char *path, bool is_listed)
{
    return text_digest(path) ^ (is_listed ? 2U : 0U);
}

static bool is_known(const WatchList *list, const char *path, bool is_listed)
{
    return map_get(&list->known, key_of(path, is_listed)) != MAP_ABSENT;
}

static void note(WatchList *list, Watched watched)
{
    if (is_known(list, watched.path, watched.is_listed)) {
        return;
    }
    const Draw key = key_of(watched.path, watched.is_listed);
    Watched *items = arena_grow(&list->arena, list->items, list->count, sizeof(Watched));
    watched.path = arena_text(&list->arena, watched.path, strlen(watched.path));
    watched.latest = watched.loaded;
    if (items == NULL || watched.path == NULL || !map_put_in(&list->known, &list->arena, key, list->count)) {
        list->incomplete = true;
        return;
    }
    list->items = items;
    items[list->count++] = watched;
}

static bool noting_stat(void *user, const char *path, segue_file_info *info)
{
    WatchList *list = user;
    const bool exists = list->inner->stat(list->inner->user, path, info);
    note(list, (Watched){.path = path, .loaded = look_of(exists, info)});
    return exists;
}

void watch_list_add(WatchList *list, const char *path)
{
    segue_file_info info;
    if (!is_known(list, path, false)) {
        noting_stat(list, path, &info);
    }
}

static void *noting_open(void *user, const char *path)
{
    WatchList *list = user;
    watch_list_add(list, path);
    const uint32_t index = map_get(&list->known, key_of(path, false));
    if (index != MAP_ABSENT) {
        list->items[index].is_busy = true;
    }
    return list->inner->open(list->inner->user, path);
}

static int64_t passing_read(void *user, void *file, uint64_t offset, void *buffer, size_t size)
{
    const WatchList *list = user;
    return list->inner->read(list->inner->user, file, offset, buffer, size);
}

static void passing_close(void *user, void *file)
{
    const WatchList *list = user;
    list->inner->close(list->inner->user, file);
}

static void add_name(void *context, const char *name)
{
    Listing *listing = context;
    const size_t length = strlen(name);
    const bool is_editors_own = length == 0 || name[0] == '.' || name[0] == '#' || name[length - 1] == '~';
    listing->names += is_editors_own ? 0 : draw_with(text_digest(name), 0);
    if (listing->found != NULL) {
        listing->found(listing->context, name);
    }
}

static Draw folder_stamp(const WatchList *list, const char *folder)
{
    segue_file_info info;
    return stamp_of(list->inner->stat(list->inner->user, folder, &info), &info);
}

static bool noting_list(void *user, const char *folder, void (*found)(void *context, const char *name), void *context)
{
    WatchList *list = user;
    const Draw stamp = folder_stamp(list, folder);
    Listing listing = {0, found, context};
    const bool listed = list->inner->list(list->inner->user, folder, add_name, &listing);
    note(list, (Watched){.path = folder, .loaded = listing.names, .stamp = stamp, .is_listed = true, .is_busy = true});
    return listed;
}

WatchList *watch_list_create(const Allocator *allocator, const Files *inner)
{
    WatchList *list = memory_zeroed(allocator, 1, sizeof(WatchList));
    if (list != NULL) {
        list->files = (Files){list,         noting_stat,   noting_open,
                              passing_read, passing_close, inner->list != NULL ? noting_list : NULL};
        list->inner = inner;
        list->arena.allocator = allocator;
    }
    return list;
}

void watch_list_destroy(WatchList *list)
{
    if (list != NULL) {
        arena_free(&list->arena);
        memory_free(list->arena.allocator, list);
    }
}

Draw watch_list_as_loaded(const WatchList *list)
{
    Draw digest = 0;
    for (uint32_t index = 0; index < list->count; index++) {
        digest = draw_with(digest, list->items[index].loaded);
    }
    return digest;
}

static void look_at(const WatchList *list, Watched *watched)
{
    if (!watched->is_listed) {
        segue_file_info info;
        watched->latest = look_of(list->inner->stat(list->inner->user, watched->path, &info), &info);
        watched->is_busy |= watched->latest != watched->loaded;
        return;
    }
    const Draw stamp = folder_stamp(list, watched->path);
    if (stamp != watched->stamp || stamp == 0) {
        Listing listing = {0};
        list->inner->list(list->inner->user, watched->path, add_name, &listing);
        watched->stamp = stamp;
        watched->latest = listing.names;
    }
}

Draw watch_list_look(WatchList *list, bool at_everything)
{
    Draw digest = 0;
    for (uint32_t index = 0; index < list->count; index++) {
        if (at_everything || list->items[index].is_busy) {
            look_at(list, &list->items[index]);
        }
        digest = draw_with(digest, list->items[index].latest);
    }
    return digest;
}

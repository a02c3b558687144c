/* A list whose links live in its items, so that joining and leaving it allocate nothing. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Link {
    struct Link *previous, *next;
} Link;

typedef struct {
    Link *first, *last;
    uint32_t count;
} List;

#define LINK_OWNER(link, Type, member) ((Type *)(void *)((char *)(link)-offsetof(Type, member)))

static inline void list_append(List *list, Link *link)
{
    *link = (Link){list->last, NULL};
    *(list->last != NULL ? &list->last->next : &list->first) = link;
    list->last = link;
    list->count++;
}

static inline void list_remove(List *list, const Link *link)
{
    *(link->previous != NULL ? &link->previous->next : &list->first) = link->next;
    *(link->next != NULL ? &link->next->previous : &list->last) = link->previous;
    list->count--;
}

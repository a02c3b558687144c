/* Names: what makes two of them the same, and which one a misspelling meant. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A hash of a name that ignores ASCII case, and spaces, tabs, '_' and '-' except between two digits. It is never zero.
 * Saves and random draws depend on it, so it never changes: 64-bit FNV-1a of the folded bytes. */
typedef uint64_t NameId;

NameId name_id(const char *name);
NameId name_id_of(const char *name, size_t length);

/* Offer it every name that would have been right; `best` is the nearest, or null if none is near. */
typedef struct {
    const char *typed;
    const char *best;
    uint32_t distance;
} Suggestion;

Suggestion suggestion_for(const char *typed);
void suggestion_offer(Suggestion *suggestion, const char *candidate);

/* Like strcmp, but 2 comes before 10. */
int natural_compare(const char *left, const char *right);

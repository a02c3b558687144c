/* Sets of named definitions. */
#pragma once

#include "compile/nodes.h"

/* Null, with an error that shows both places, if the name is taken. One with an empty key is added with no name. */
Definition *catalogue_add(Compiler *compiler, Catalogue *catalogue, const Node *node, const BlockSpec *spec);

/* Adds a block's children. Those with no name are numbered, and an entry must be the spec's shorthand. */
void catalogue_add_members(Compiler *compiler, Catalogue *catalogue, const Node *block, const BlockSpec *spec);

/* Null if there is none. */
Definition *catalogue_find(const Catalogue *catalogue, const char *name);

/* Its index; or MAP_ABSENT, with an error that offers the nearest name. */
uint32_t catalogue_resolve(Compiler *compiler, const Catalogue *catalogue, Item name, const char *noun);

/* Offers the names of those with this spec, or of all if it is null. */
void catalogue_offer(Compiler *compiler, const Catalogue *catalogue, const BlockSpec *spec, Suggestion *suggestion);

/* Reports those past the most that there may be, and drops them. */
void catalogue_limit(Compiler *compiler, Catalogue *catalogue, uint32_t most, const char *plural);

/* One block's children laid over another's, as Like does it. */
const Node *laid_over(Compiler *compiler, const Node *base, const Node *own);

/* Works each definition's Like into its node. A name that is not in it may be a sound in `outer`, which may be null. */
void catalogue_expand(Compiler *compiler, Catalogue *catalogue, const Catalogue *outer);

/* A hash table from names to pointers. */
#ifndef NS_FORMATS_GODOT_INDEX_H
#define NS_FORMATS_GODOT_INDEX_H

#include "nav/base/memory.h"

/* A zeroed value is empty. */
typedef struct NsNameIndex {
    struct NsNameSlot *slots;
    size_t count, capacity;
} NsNameIndex;

/* Names in different scopes are distinct. NULL if there is no such name. */
void *ns_index_find(const NsNameIndex *index, int scope, const char *name, size_t length);

/* Borrows `name`, and replaces whatever had it. */
void ns_index_put(NsArena *arena, NsNameIndex *index, int scope, const char *name, void *item);

#endif

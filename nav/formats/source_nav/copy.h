/* A Source .nav that is being edited. Whatever has no field here is written back as it was read. */
#ifndef NS_FORMATS_SOURCE_NAV_COPY_H
#define NS_FORMATS_SOURCE_NAV_COPY_H

#include "nav/formats/source_nav/records.h"

typedef struct NsNavItems {
    uint8_t *bytes;
    size_t size, capacity;
    int count;
} NsNavItems;

typedef struct NsNavAreaCopy {
    NsNavArea record;               /* its offsets, and the lists in it, still describe the file */
    NsNavItems lists[NS_NAV_LISTS]; /* visible areas go by id, whatever the game */
} NsNavAreaCopy;

typedef struct NsNavCopy {
    NsArena arena;
    const NsFile *file;
    NsNavRecords records; /* the ladders are edited here */
    NS_LIST(NsNavAreaCopy *) areas;
    uint32_t highest_id; /* that an area has ever had */
} NsNavCopy;

/* Free the copy even if this fails. */
bool ns_nav_copy_open(NsNavCopy *copy, const NsFile *file, NsError *error);
void ns_nav_copy_free(NsNavCopy *copy);

/* After this the copy can only be freed. */
NsFile ns_nav_copy_write(NsNavCopy *copy, NsArena *arena);

/* NULL if there is no such area. */
NsNavAreaCopy *ns_nav_copy_find(const NsNavCopy *copy, uint32_t id);

/* Adds an area just like `area`, with the next id. */
NsNavAreaCopy *ns_nav_copy_clone(NsNavCopy *copy, const NsNavAreaCopy *area);

void ns_nav_items_add(NsNavCopy *copy, NsNavItems *items, const uint8_t *item, size_t size);
void ns_nav_items_cut(NsNavItems *items, size_t offset, size_t size);

/* For lists whose items are `size` bytes long and start with an id. The first returns NULL if there
 * is none, and the second whether there was. */
uint8_t *ns_nav_items_find(const NsNavItems *items, size_t size, uint32_t id);
bool ns_nav_items_remove(NsNavItems *items, size_t size, uint32_t id);

#endif

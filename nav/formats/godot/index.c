#include "nav/formats/godot/index.h"

#include "nav/base/hash.h"

typedef struct NsNameSlot {
    const char *name; /* NULL if the slot is free */
    void *item;
    int scope;
} Slot;

static Slot *slot_for(const NsNameIndex *index, int scope, const char *name, size_t length)
{
    for (size_t i = ns_hash_bytes((uint64_t)scope, name, length);; i++) {
        Slot *slot = &index->slots[i & (index->capacity - 1)];
        if (slot->name == NULL || (slot->scope == scope && strncmp(slot->name, name, length) == 0 &&
                                   slot->name[length] == '\0')) {
            return slot;
        }
    }
}

void *ns_index_find(const NsNameIndex *index, int scope, const char *name, size_t length)
{
    return index->count > 0 ? slot_for(index, scope, name, length)->item : NULL;
}

void ns_index_put(NsArena *arena, NsNameIndex *index, int scope, const char *name, void *item)
{
    if (2 * index->count >= index->capacity) {
        const NsNameIndex old = *index;
        index->capacity = old.capacity > 0 ? 2 * old.capacity : 16;
        index->slots = NS_ARENA_NEW(arena, Slot, index->capacity);
        for (size_t i = 0; i < old.capacity; i++) {
            const Slot slot = old.slots[i];
            if (slot.name != NULL) {
                *slot_for(index, slot.scope, slot.name, strlen(slot.name)) = slot;
            }
        }
    }
    Slot *slot = slot_for(index, scope, name, strlen(name));
    index->count += slot->name == NULL;
    *slot = (Slot){name, item, scope};
}

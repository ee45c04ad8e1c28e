/* How far each door stands open in one match, and what is left of each breakable. */
#ifndef NS_PARTS_ENTITIES_DOORS_H
#define NS_PARTS_ENTITIES_DOORS_H

#include "sim/core/entity.h"

typedef struct NsDoorState {
    const NsDoor *door;
    int solid; /* its leaf, among the scene's moving solids */
    int stage, wanted_stage;
    int way; /* 1 or -1: to which side it last opened */
    int moving_ticks;
    float damage_taken;
} NsDoorState;

/* One for each of the map's doors, which it borrows. Their leaves are added to the scene. */
NsDoorState *ns_doors_create(NsScene *scene, NsArena *arena, const NsMap *map);

/* Those of a match; NULL if its map has none. */
NsDoorState *ns_doors_of(const NsPlay *play);

/* `open` is from 0 to 1, or to -1 the other way. One that is ajar goes on opening. */
void ns_door_set(NsScene *scene, NsDoorState *state, float open);

/* Sets it opening or closing. It swings away from `opener` if it can; that may be NULL. */
void ns_door_send(NsDoorState *state, bool open, const NsBody *opener);

#endif

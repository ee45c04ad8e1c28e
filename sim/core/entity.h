/* A kind of entity: things in a map that move or act on bots, such as doors and teleporters.
 * It calls ns_scene_note_influence for any bot that may change it, or hold it up. */
#ifndef NS_CORE_ENTITY_H
#define NS_CORE_ENTITY_H

#include "sim/core/play.h"

typedef struct NsEntityKind {
    NsModule module;
    /* Returns the state of all that the map has, in the play's arena; NULL if it has none. */
    void *(*create)(NsPlay *play);

    /* The rest may be NULL. They are in the order of a tick. */
    /* As a living bot begins to think. */
    void (*use)(void *state, NsPlay *play, const NsBot *bot);
    /* After a bot's move, which it may change. */
    void (*touch)(void *state, NsPlay *play, NsBot *bot);
    /* Once the bot's place is final, and any landing has hurt it. */
    void (*damage)(void *state, NsPlay *play, NsBot *bot);
    /* After all bots have moved. */
    void (*step)(void *state, NsPlay *play);
} NsEntityKind;

/* A match's entities of one kind. */
typedef struct NsEntities {
    const NsEntityKind *kind;
    void *state;
} NsEntities;

/* From the registry. NULL after the last. */
const NsEntityKind *ns_entity_kind_at(int index);

void ns_entities_create(NsPlay *play);

/* The state of those of one kind; NULL if the map has none. */
void *ns_entities_of(const NsPlay *play, const NsEntityKind *kind);

#endif

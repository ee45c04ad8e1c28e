/* Tests an inferred world against its mesh by moving the hull about in it. */
#ifndef NS_WORLD_INFER_AUDIT_H
#define NS_WORLD_INFER_AUDIT_H

#include "nav/mesh/mesh.h"
#include "nav/world/world.h"

typedef enum NsFindingKind {
    NS_FINDING_NO_FIT,      /* the hull cannot stand somewhere on `area` */
    NS_FINDING_CLOSED_LINK, /* it cannot follow the link from `area` to `other` */
    NS_FINDING_OPEN_WAY,    /* it gets from `area` to `other`, which no nearby links join */
    NS_FINDING_NO_FLOOR,    /* it gets from `area` to where there is no floor at all */
    NS_FINDING_KIND_COUNT,
} NsFindingKind;

extern const char *const NS_FINDING_NAMES[NS_FINDING_KIND_COUNT];

typedef struct NsFinding {
    NsFindingKind kind;
    int area, other;
    NsVec3 position;
} NsFinding;

/* Lists each (kind, area, other) once. Release with free(list.items). */
typedef NS_LIST(NsFinding) NsFindingList;
NsFindingList ns_audit_world(const NsWorld *world, const NsMesh *mesh, const NsAgent *agent);

#endif

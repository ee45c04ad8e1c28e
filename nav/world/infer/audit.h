/* Tests an inferred world against its mesh by moving the hull about in it. */
#ifndef NS_WORLD_INFER_AUDIT_H
#define NS_WORLD_INFER_AUDIT_H

#include "nav/mesh/finding.h"
#include "nav/mesh/mesh.h"
#include "nav/world/world.h"

/* Lists each (kind, area, other) once. */
NsFindingList ns_audit_world(const NsWorld *world, const NsMesh *mesh, const NsAgent *agent);

#endif

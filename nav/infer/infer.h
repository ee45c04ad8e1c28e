/* A collision world for a mesh that comes with no geometry.
 *
 * Walls of any real thickness cannot both let the hull stand everywhere on a mesh and keep its
 * areas apart. So inferred solids bound the hull's feet instead: a thin floor under each area, and
 * a thin wall on each unlinked stretch of edge, up to the next floor above. That equals a real
 * wall half a hull outside the edge, and narrower probes get walls set further out to match.
 * On a mesh of polygons, whose paths touch its edges, the body's walls stand a little out too. */
#ifndef NS_INFER_INFER_H
#define NS_INFER_INFER_H

#include "nav/map/finding.h"
#include "nav/map/mesh.h"
#include "nav/space/world.h"

/* Adds the solids to `world`, which must then be indexed; their names live in `names`. It has
 * every floor of any of the meshes, and the walls that none of them has a way through. They are
 * indexed, and change only in that each ladder's column moves to where nothing overhangs it. */
void ns_infer_world(NsWorld *world, NsMesh *const *given, int mesh_count, const NsAgent *agent,
                    NsArena *names);

/* Narrows each drop to the part of its portal that is open, closes the links that have
 * none, and returns how many those are. In an inferred world the fault may be ours, and routing
 * through them would report trouble that the game does not have. */
int ns_fit_links_to_world(const NsWorld *world, NsMesh *mesh, const NsAgent *agent);

/* Tests an inferred world against its mesh, by moving the hull about in it. Lists each (kind, area,
 * other) once. */
NsFindingList ns_audit_world(const NsWorld *world, const NsMesh *mesh, const NsAgent *agent);

#endif

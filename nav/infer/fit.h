/* Fits a mesh's ladders to the real geometry, as the game does when it loads the mesh.
 * Nothing here mends a mesh: an area or a link that runs through a wall stays as it is. */
#ifndef NS_INFER_FIT_H
#define NS_INFER_FIT_H

#include "nav/map/mesh.h"
#include "nav/space/world.h"

/* A ladder's line may run inside its rungs. This moves each climber's column out clear of them. */
void ns_fit_ladders(NsMesh *mesh, const NsWorld *world, const NsAgent *agent);

#endif

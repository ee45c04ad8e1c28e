/* An order of meshes by their content alone, for what must not depend on which was given first. */
#ifndef NS_MAP_MESH_ORDER_H
#define NS_MAP_MESH_ORDER_H

#include "nav/map/mesh.h"

/* Below 0 if `a` comes first: that which has more ground, or else more open links, or else cheaper
 * ones. So a mesh comes before most edits of it. */
int ns_mesh_order(const NsMesh *a, const NsMesh *b);

#endif

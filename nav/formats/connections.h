#ifndef NS_FORMATS_CONNECTIONS_H
#define NS_FORMATS_CONNECTIONS_H

#include "nav/formats/map.h"

/* Links the map's ladders and jumps into one of its meshes, and indexes that again. */
bool ns_link_connections(NsMap *map, NsMesh *mesh, const NsAgent *agent, NsError *error);

#endif

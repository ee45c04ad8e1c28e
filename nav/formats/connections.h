#ifndef NS_FORMATS_CONNECTIONS_H
#define NS_FORMATS_CONNECTIONS_H

#include "nav/formats/map.h"

/* Links the map's ladders and jumps to the areas at their ends, and indexes the mesh again. */
bool ns_link_connections(NsMap *map, const NsAgent *agent, NsError *error);

#endif

/* A level's navigation regions and links, as one mesh. */
#ifndef NS_FORMATS_GODOT_NAVIGATION_H
#define NS_FORMATS_GODOT_NAVIGATION_H

#include "nav/formats/godot/level.h"

/* A zeroed value is empty. Lengths are in metres. */
typedef struct NsGodotNavigation {
    NsModel model;                   /* it has a node for each region */
    NS_LIST(bool) connects_edges;    /* by region */
    NS_LIST(NsOffMeshLink) links;    /* their ends are where the scene has them, until joined */
    const NsGodotResource *settings; /* the first NavigationMesh; NULL if there is none */
} NsGodotNavigation;

/* Release with ns_godot_free_navigation, even after a failure. */
bool ns_godot_read_navigation(NsGodotLevel *level, NsGodotNavigation *navigation);
void ns_godot_free_navigation(NsGodotNavigation *navigation);

/* connections.c: moves the links' ends onto the mesh, and joins regions that nearly meet. */
bool ns_godot_connect(NsGodotLevel *level, NsGodotNavigation *navigation);

NsOffMeshLink ns_godot_link(NsVec3 from, NsVec3 to, float radius_m, bool both_ways);

#endif

/* A collision world, a mesh and entities, whatever files they came from. */
#ifndef NS_FORMATS_MAP_H
#define NS_FORMATS_MAP_H

#include "nav/mesh/mesh.h"
#include "nav/world/world.h"

enum { NS_TEAM_COUNT = 2, NS_ANY_TEAM = -1, NS_PROPS_MAX = 2000 };

/* A movable box, where it starts. */
typedef struct NsProp {
    const char *name;
    NsVec3 position; /* the centre of its base */
    NsBox hull;      /* round `position` */
    float mass_kg;
    const char *place; /* "file: props[2]", for messages */
} NsProp;

typedef struct NsHazard {
    const char *name;
    NsBox volume;
    float damage_per_s; /* negative heals */
} NsHazard;

typedef enum NsMarkerKind {
    NS_MARKER_GHOST,
    NS_MARKER_CAPTURE,
    NS_MARKER_GOAL,
    NS_MARKER_SPAWN,
} NsMarkerKind;

typedef struct NsMarker {
    NsMarkerKind kind;
    NsVec3 position;
    int team;
    float radius_u;
    const char *place;
} NsMarker;

/* A ladder or a jump that is given by positions, and is yet to be linked into the mesh. */
typedef struct NsConnection {
    NsVec3 from, to; /* a ladder's bottom and top */
    NsVec3 normal;   /* a ladder's; zero for a jump */
    bool both_ways;
    const char *place;
} NsConnection;

/* Figures as the file stores them, or as the bake made them. */
typedef struct NsMapFacts {
    const char *format;
    int version, subversion;
    int links, one_way_links, brushes;
    NsBox bounds;
} NsMapFacts;

typedef struct NsBakeSettings {
    float cell_u, cell_height_u;
    float area_size_u; /* areas are cut on a grid of this size */
    float max_drop_u;  /* the longest drop that is linked */
} NsBakeSettings;

typedef struct NsMap {
    const char *name;
    const char *path; /* of the main file */
    uint64_t hash;    /* of every file read */
    bool inferred;    /* no geometry was given, so the world comes from the mesh */
    int closed_links; /* left out of routing, as the inferred world cannot carry them */
    NsWorld world;
    NsMesh mesh;
    NS_LIST(NsProp) props;
    NS_LIST(NsHazard) hazards;
    NS_LIST(NsMarker) markers;
    NS_LIST(NsConnection) connections;
    NsBakeSettings bake;
    NsMapFacts facts;
    NsArena arena;
} NsMap;

/* Only `file` is required. */
typedef struct NsMapSource {
    const char *file;     /* a mesh, or geometry to bake one from */
    const char *geometry; /* the real world of the mesh in `file` */
    const char *overlay;  /* additions that the mesh knows nothing of */
    const char *name;
} NsMapSource;

/* On success, release with ns_map_free. */
bool ns_map_load(NsMap *map, const NsMapSource *source, const NsAgent *agent, NsError *error);
void ns_map_free(NsMap *map);

int ns_map_count_markers(const NsMap *map, NsMarkerKind kind);

#endif

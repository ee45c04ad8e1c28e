/* Quake III's entities and their brushes, whether from a .bsp, a Radiant .map or an .ent. */
#ifndef NS_FORMATS_QUAKE3_LEVEL_H
#define NS_FORMATS_QUAKE3_LEVEL_H

#include "nav/formats/entities.h"
#include "nav/formats/format.h"
#include "nav/space/shape.h"

/* Numbered groups of brushes and patches. Model 0 is the world. */
typedef struct NsQ3Models {
    void *source;
    /* Adds a model where it blocks, and its liquids. If `info` has no name, each part is called
     * after its shader. */
    void (*add)(void *source, int model, NsVec3 origin, NsSolidInfo info);
    /* All its brushes. Release with ns_shape_free. */
    NsShape (*shape)(void *source, int model);
} NsQ3Models;

typedef struct NsQ3Placing {
    int model; /* 0 for none */
    NsVec3 origin;
} NsQ3Placing;

typedef struct NsQ3Level {
    NsMap *map;
    const char *path;
    bool is_compiled;
    const NsMapSource *source;
    NsEntities entities;
    const NsQ3Placing *placings; /* by entity */
    NsQ3Models models;
} NsQ3Level;

/* "FILE: line 12: entity 3 (bot_path_node)", in the map's arena. */
const char *ns_q3_place(const NsQ3Level *level, int entity);

/* "func_door *3", in the map's arena. */
const char *ns_q3_name(const NsQ3Level *level, int entity);

/* The game takes 0 for absent in most figures. */
float ns_q3_number_or(const NsEntity *entity, const char *key, float usual);

/* Whether the game keeps it: in capture the flag if there are teams, or else in free-for-all. */
bool ns_q3_is_in_game(const NsQ3Level *level, const NsEntity *entity);

/* The first entity with the same "team"; itself if it has none. */
int ns_q3_team_leader(const NsQ3Level *level, int entity);

/* All of an entity's brushes, as solids that block nothing. */
NsVolume ns_q3_add_volume(const NsQ3Level *level, int entity, const char *name);

/* Solid entities, hurt volumes, jump pads and teleporters, and then the next two. */
bool ns_q3_add_brush_entities(const NsQ3Level *level, NsError *error);
bool ns_q3_add_movers(const NsQ3Level *level, NsError *error);
bool ns_q3_add_items(const NsQ3Level *level, NsError *error);

/* Spawns and flags. */
void ns_q3_add_markers(const NsQ3Level *level);

/* Q3Rally's entities, if the map is read for cars. They replace those of the same class that the
 * map has. From a route file, only the nodes. */
bool ns_q3_add_rally(const NsQ3Level *level, const NsReading *reading);

/* What the entities are for. */
NsMapUse ns_q3_use(const NsEntities *entities);

#endif

/* What the parts of the BSP reader share. */
#ifndef NS_FORMATS_QUAKE3_BSP_H
#define NS_FORMATS_QUAKE3_BSP_H

#include "nav/formats/entities.h"
#include "nav/formats/map.h"
#include "nav/formats/quake3/lumps.h"
#include "nav/world/shape.h"

enum NsQ3Lump {
    NS_Q3_ENTITIES = 0,
    NS_Q3_SHADERS = 1,
    NS_Q3_PLANES = 2,
    NS_Q3_MODELS = 7,
    NS_Q3_BRUSHES = 8,
    NS_Q3_SIDES = 9,
    NS_Q3_VERTICES = 10,
    NS_Q3_SURFACES = 13,
    NS_Q3_LUMP_COUNT = 17,
};

typedef struct NsQ3Bsp {
    NsMap *map;
    NsReader in;
    NsLump lumps[NS_Q3_LUMP_COUNT];
    const char **shader_names;
    uint32_t *shader_contents;
    long long parts_left; /* sides and triangles, as damaged records may share them without end */
    NsEntities entities;
} NsQ3Bsp;

/* Adds a model's brushes and patches where they block, and its lava and slime. Without a `name`,
 * each is called after its shader. */
void ns_q3_add_model(NsQ3Bsp *bsp, int model, NsVec3 origin, const char *name, bool in_mesh);

/* All its brushes or, with `blocking_only`, those that stop a bot. Release with ns_shape_free. */
NsShape ns_q3_model_shape(NsQ3Bsp *bsp, int model, bool blocking_only);

int ns_q3_count_patches(NsQ3Bsp *bsp);

/* Solid entities, doors, hurt volumes, jump pads and teleporters. */
void ns_q3_add_brush_entities(NsQ3Bsp *bsp);

/* Spawns and flags. */
void ns_q3_add_markers(NsQ3Bsp *bsp);

#endif

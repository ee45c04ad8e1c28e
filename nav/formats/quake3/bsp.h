/* An open Quake III .bsp, from which the brushes and patches of its models are read. */
#ifndef NS_FORMATS_QUAKE3_BSP_H
#define NS_FORMATS_QUAKE3_BSP_H

#include "nav/formats/quake3/level.h"
#include "nav/formats/quake3/lumps.h"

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
    int version;
    NsLump lumps[NS_Q3_LUMP_COUNT];
    const char **shader_names;
    uint32_t *shader_flags, *shader_contents;
    long long parts_left; /* sides and triangles, as damaged records may share them without end */
} NsQ3Bsp;

/* Reads the header and the shaders. A fault, now or in reading a model, sets `in.failed`. */
void ns_q3_bsp_open(NsQ3Bsp *bsp, const NsReading *reading, const NsFile *file);

NsQ3Models ns_q3_bsp_models(NsQ3Bsp *bsp);
int ns_q3_count_patches(NsQ3Bsp *bsp);

/* False too if it cannot be read. */
bool ns_q3_bsp_has_items(NsArena *scratch, const NsFile *file);

#endif

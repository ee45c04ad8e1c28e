/* Quake III's brushes and curved patches, as solids. */
#ifndef NS_FORMATS_QUAKE3_SOLIDS_H
#define NS_FORMATS_QUAKE3_SOLIDS_H

#include "nav/map/map.h"
#include "nav/space/shape.h"

/* The bits of a shader's contents that matter here. */
enum {
    NS_Q3_SOLID = 0x1,
    NS_Q3_LAVA = 0x8,
    NS_Q3_SLIME = 0x10,
    NS_Q3_WATER = 0x20,
    NS_Q3_PLAYER_CLIP = 0x10000,
    NS_Q3_BOT_CLIP = 0x400000,
};

/* The world's layers in which such contents block. */
unsigned ns_q3_layers(uint32_t contents);

/* Whether it blocks, or is a liquid in something that stays where it is. */
static inline bool ns_q3_matters(uint32_t contents, NsSolidInfo info)
{
    return ns_q3_layers(contents) != 0 ||
           (info.kind == NS_SOLID_PLAIN && (contents & (NS_Q3_LAVA | NS_Q3_SLIME | NS_Q3_WATER)));
}

/* Liquids are listed too, and lava and slime as hazards. False if the planes enclose nothing. */
bool ns_q3_add_brush(NsMap *map, const NsShape *brush, NsVec3 origin, uint32_t contents,
                     NsSolidInfo info);

/* Control points in rows. Each 3 by 3 block, sharing its edges, is a biquadratic surface. */
typedef struct NsQ3Patch {
    NsVec3 *points;
    NsVec3 *normals; /* NULL if it faces along the cross product of a row and a column */
    int width, height;
    unsigned layers;
    NsSolidInfo info;
} NsQ3Patch;

/* Counts its triangles off `parts_left`, and stops when that is negative. */
void ns_q3_add_patch(NsWorld *world, const NsQ3Patch *patch, long long *parts_left);

#endif

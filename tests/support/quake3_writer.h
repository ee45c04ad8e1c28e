/* Writes small Quake III maps, meshes and archives. Positions are of the feet, but for entities. */
#ifndef NS_TESTS_QUAKE3_WRITER_H
#define NS_TESTS_QUAKE3_WRITER_H

#include "tests/support/support.h"

#define OPENARENA "/usr/share/games/openarena/baseoa/"
#define PATCH_085 OPENARENA "pak6-patch085.pk3"

enum { Q3_SOLID, Q3_CLIP, Q3_LAVA, Q3_WATER, Q3_SLICK };

typedef struct Q3Brush {
    NsBox box;
    int shader, model; /* models go up from 0 */
} Q3Brush;

typedef struct Q3Map {
    int version;          /* 0 means 46 */
    const char *entities; /* with single quotes */
    Q3Brush brushes[16];  /* up to the first with no width */
    float hump_u;         /* unless 0, a patch over (0, 0) to (200, 200) rises to this */
} Q3Map;

/* Areas are 200 u wide, and go by rising x. They have the ids 1, 2, ... */
typedef struct Q3Area {
    float x0, x1, z;
    int contents;
    bool crouched, in_air, liquid;
} Q3Area;

typedef struct Q3Link {
    int from, to, travel;
    NsVec3 start, end;
} Q3Link;

typedef struct Q3Mesh {
    int version; /* 0 means 5 */
    Q3Area areas[8];
    Q3Link links[16]; /* by `from`, up to the first with none */
    int lift_model;   /* the mover that links ride */
} Q3Mesh;

typedef struct Q3Bytes {
    uint8_t bytes[8192];
    size_t size;
} Q3Bytes;

Q3Bytes q3_bsp_bytes(const Q3Map *map);
Q3Bytes q3_aas_bytes(const Q3Mesh *mesh, const Q3Bytes *bsp);

/* Writes NAME.bsp and, if there is a mesh, NAME.aas. Returns the path of the first. */
const char *write_q3(const char *name, const Q3Map *map, const Q3Mesh *mesh);

/* `members` ends with NULL, and `contents` has an entry for each. */
const char *write_pk3(const char *name, const char *const *members, const Q3Bytes *contents);

/* A ring: a jump pad up, a jump over a gap, a fall, and a teleporter back to the start. */
extern const Q3Map Q3_COURSE;
extern const Q3Mesh Q3_COURSE_MESH;

#endif

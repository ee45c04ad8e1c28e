/* Writes small Source maps, models and archives. */
#ifndef NS_TESTS_VBSP_WRITER_H
#define NS_TESTS_VBSP_WRITER_H

#include "tests/support/support.h"

typedef struct Blob {
    size_t size;
    uint8_t bytes[1 << 15];
} Blob;

typedef struct NamedBlob {
    const char *name;
    const Blob *blob;
} NamedBlob;

/* Like everything here, it lasts until the program ends. */
Blob *new_blob(void);
void blob_put(Blob *out, uint32_t value, int size);
void blob_append(Blob *out, const void *bytes, size_t size);
void blob_put_floats(Blob *out, const float *values, int count);
uint32_t blob_word(const Blob *blob, size_t offset);
void blob_set_word(Blob *blob, size_t offset, uint32_t value);

/* Makes any folders that `name` needs. */
const char *write_blob(const char *name, const Blob *blob);

typedef struct VbspBrush {
    NsBox box;
    int model;
    uint32_t contents; /* 0 for solid */
} VbspBrush;

typedef struct VbspProp {
    const char *model;
    NsVec3 origin, degrees;
    int solid;
    float scale;
} VbspProp;

/* Every map has a floor, with its top at 0, from (-512, -512) to (512, 512). Lists end at their
 * first zeroed entry. */
typedef struct VbspFile {
    int version; /* 0 means 20 */
    bool version_first, packed, lit_leaves;
    const char *entities; /* with single quotes; the world comes first by itself */
    VbspBrush brushes[8];
    bool has_hill; /* terrain over (0, 0) to (256, 128), flat at 8 but for 40 at (64, 96) */
    uint32_t hill_flags;
    VbspProp props[4];
    int prop_version, prop_bytes; /* 0 means 6 and 64 */
    NamedBlob pakfile[4];
} VbspFile;

Blob *vbsp_blob(const VbspFile *file);
const char *write_vbsp(const char *name, const VbspFile *file);

/* Where a lump of a map in the usual order starts. */
size_t vbsp_lump_offset(const Blob *bsp, int lump);

/* Reads the geometry alone, with no mesh or bake. Free the map even after a failure. */
bool try_read_vbsp(NsMap *map, NsMapSource source, NsError *error);
void read_vbsp(NsMap *map, const char *path);

/* The name of what stops a small box or a line, or "". */
const char *vbsp_blocker(const NsMap *map, float half_width_u, NsVec3 from, NsVec3 to);
int vbsp_count(const NsMap *map, const char *key);
const char *vbsp_warnings(const NsMap *map);

/* A piece for each of one or two boxes; two also get a wrapper round both. */
Blob *phy_blob(const NsBox *boxes, int count, float mass_kg);
Blob *mdl_blob(NsBox hull);

/* Writes STEM_dir.vpk with one file, whose first `preload` bytes are in the directory. The rest
 * are in STEM_007.vpk or, if `single`, after the directory. */
const char *write_vpk(const char *stem, int version, NamedBlob file, size_t preload, bool single);

#endif

/* Reads lumps: the tables of fixed-size records that BSP and AAS files are made of. */
#ifndef NS_FORMATS_QUAKE3_LUMPS_H
#define NS_FORMATS_QUAKE3_LUMPS_H

#include "nav/base/reader.h"
#include "nav/map/aas.h"

typedef struct NsLump {
    const char *record; /* what one is called; NULL for a lump that is not used */
    int record_bytes;
    size_t offset;
    int count;
} NsLump;

/* Reads an offset and a length for each lump, and checks them against a file of `file_size`. */
void ns_lumps_locate(NsReader *header, size_t file_size, NsLump *lumps, int count);

/* Goes to a byte of a record that exists. Does nothing once the reader has failed. */
void ns_lump_seek(NsReader *in, const NsLump *lump, int index, int byte);

/* Reads the number of one of the lump's records. */
int ns_lump_read_index(NsReader *in, const NsLump *lump);

/* Reads a run of the lump's records, which is empty on failure. */
NsRange ns_lump_read_run(NsReader *in, const NsLump *lump, bool count_comes_first);

NsPlane ns_lump_read_plane(NsReader *in, const NsLump *planes, int index);

#endif

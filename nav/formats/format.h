/* The file formats that a map can be read from. They are told apart by content. */
#ifndef NS_FORMATS_FORMAT_H
#define NS_FORMATS_FORMAT_H

#include "nav/base/file.h"
#include "nav/formats/map.h"

typedef struct NsFormat {
    const char *name;
    bool holds_mesh; /* otherwise it holds geometry and entities */
    bool (*recognise)(const NsFile *file);
    /* Adds what the file holds to `map`. */
    bool (*read)(NsMap *map, const NsFile *file, const NsAgent *agent, NsError *error);
} NsFormat;

extern const NsFormat NS_FORMAT_SOURCE_NAV;
extern const NsFormat NS_FORMAT_JSON_MAP;

/* Whether the file is in one of these formats and, if it is JSON, has any of a map's lists. */
bool ns_file_is_map(const NsFile *file);
bool ns_json_is_map(const NsFile *file);

#endif

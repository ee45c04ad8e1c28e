/* The file formats that a map can be read from. They are told apart by content. A new one defines
 * an NsFormat in its own file, and adds a row to NS_FORMATS. */
#ifndef NS_FORMATS_FORMAT_H
#define NS_FORMATS_FORMAT_H

#include "nav/base/archive.h"
#include "nav/map/edit.h"
#include "nav/map/map.h"

typedef enum NsFileRole {
    NS_ROLE_MAP, /* its mesh or its geometry */
    NS_ROLE_OVERLAY,
    NS_ROLE_ROUTES, /* an arm's, of which only the nodes count */
} NsFileRole;

/* One file being read into a map. Geometry is read before any mesh, and is indexed by then. */
typedef struct NsReading {
    NsMap *map;
    const NsFile *file;     /* gone once the map is loaded */
    const NsFile *geometry; /* for a mesh or an overlay, the map's geometry file; or NULL */
    const NsMapSource *source;
    const NsAgent *agent;
    NsFrame frame; /* of this file */
    NsError *error;
    NsFileRole role;
    NsArena *scratch; /* freed once the file is read */
} NsReading;

typedef struct NsContents {
    bool has_geometry, has_mesh;
} NsContents;

typedef struct NsFormat {
    const char *name;
    bool holds_mesh;     /* otherwise it holds geometry and entities */
    const char *profile; /* required: the built-in one that its maps are played with by default */
    bool unitless;       /* its lengths are in the profile's unit, times the source's scale */
    bool y_up;           /* unless the source says otherwise */
    bool is_last_resort; /* it is recognised so loosely that all others are tried first */
    bool may_overlay;    /* it can be laid over another map */
    bool is_editor_file; /* its solids are a whole level, and it may have none */
    bool is_ready_mesh;  /* a model's faces, which are edited as a Detour file */
    /* Optional, for geometry. Reads the same files as a ready mesh, where one is asked for. */
    const struct NsFormat *as_mesh;
    /* Optional, with `as_mesh`, for a file that may hold either half of a map, or both. */
    NsContents (*contents)(const NsFile *file, const NsMapSource *source);
    bool (*recognise)(const NsFile *file);
    /* Adds what the file holds. A mesh goes into the map's empty `mesh`, and is left indexed. */
    bool (*read)(const NsReading *reading);
    /* Optional. Looks for a mesh's geometry, or the reverse, where the game keeps it. Finding none
     * is no failure, and leaves `found` zeroed. */
    bool (*find_companion)(NsArena *arena, const NsFile *file, NsFile *found, NsError *error);
    /* Optional. Builds the world of a mesh that has no geometry, in place of ns_infer_world. */
    void (*infer)(NsMap *map, const NsAgent *agent);
    /* Optional. Gives geometry that has been read its mesh, in place of a bake. */
    bool (*make_mesh)(const NsReading *reading);
    /* Only in the formats that can hold a track, and so be a route file. */
    NsMapUse (*use)(NsArena *scratch, const NsFile *file);
    /* Optional, for a format that also holds things other than maps. */
    bool (*is_map)(const NsFile *file);
    /* Optional. Sets those that the file gives. */
    void (*find_agent_sizes)(NsArena *scratch, const NsFile *file, const NsMapSource *source,
                             NsAgentSizes *sizes);
    /* Optional. The name that a file gives its map, or NULL. */
    const char *(*own_name)(NsArena *arena, const NsFile *file);
    /* Only in the mesh formats that can be written. Makes the edits, in order, in a copy of a file
     * that `read` accepts, and keeps all else as it is. The copy lives in `arena`. */
    bool (*edit)(NsArena *arena, const NsFile *file, const NsEdit *edits, int count, NsFile *edited,
                 NsError *error);
    /* Optional. NsArea.attributes in the words of `mark`, or NULL for none. */
    const char *(*name_attributes)(NsArena *arena, uint32_t attributes);
} NsFormat;

/* Every format, in the order that they are tried, and how an error lists it. */
#define NS_FORMATS(ROW)                                                                            \
    ROW(NS_FORMAT_SOURCE_NAV, "a Source .nav")                                                     \
    ROW(NS_FORMAT_SOURCE_BSP, " or .bsp")                                                          \
    ROW(NS_FORMAT_QUAKE3_BSP, ", a Quake III .bsp")                                                \
    ROW(NS_FORMAT_QUAKE3_AAS, ", .aas or .pk3")                                                    \
    ROW(NS_FORMAT_RADIANT, ", a Radiant .map, an .ent")                                            \
    ROW(NS_FORMAT_OBJ, ", an .obj")                                                                \
    ROW(NS_FORMAT_GLTF, ", a .gltf or .glb")                                                       \
    ROW(NS_FORMAT_FBX, ", an .fbx")                                                                \
    ROW(NS_FORMAT_GODOT_SCENE, ", a Godot scene")                                                  \
    ROW(NS_FORMAT_GODOT_MESH, " or NavigationMesh")                                                \
    ROW(NS_FORMAT_GSET, ", a .gset")                                                               \
    ROW(NS_FORMAT_DETOUR, ", a Detour MSET")                                                       \
    ROW(NS_FORMAT_MENGE, ", a Menge .nav")                                                         \
    ROW(NS_FORMAT_POLYANYA, ", a Polyanya .mesh")                                                  \
    ROW(NS_FORMAT_MOVINGAI, ", a Moving AI .map")                                                  \
    ROW(NS_FORMAT_JSON_MAP, " or a JSON map")

#define NS_DECLARE_FORMAT(format, listed_as) extern const NsFormat format;
NS_FORMATS(NS_DECLARE_FORMAT)

typedef struct NsMapFile {
    NsFile file;
    const NsFormat *format; /* NULL if there is no such file */
} NsMapFile;

/* NULL if the format is unknown or unsupported; the error says which. */
const NsFormat *ns_format_of(const NsFile *file, NsError *error);

NsFrame ns_format_frame(const NsFormat *format, const NsMapSource *source, const NsAgent *agent);

/* Reads and identifies a file, or the map that "FILE.pk3:NAME" names. An archive that holds one map
 * needs no name. */
bool ns_map_file_open(NsArena *arena, const char *path, NsMapFile *opened, NsError *error);

/* Replaces a mesh's bytes with a copy that has `edits`, which end with NULL. An arm plays those
 * bytes, so it plays exactly what would be written. */
bool ns_map_file_edit(NsArena *arena, NsMapFile *mesh, const char *const *edits, NsError *error);

/* Whether the file is an archive, or a map in one of these formats. */
bool ns_file_is_map(const NsFile *file);

#endif

#include "nav/formats/foreign.h"

#include <string.h>

#include "nav/base/compressed.h"
#include "nav/base/json.h"

typedef struct Magic {
    size_t offset;
    const char *bytes;
    size_t size;
} Magic;

#define AT(offset, bytes)                                                                          \
    {                                                                                              \
        offset, bytes, sizeof(bytes) - 1                                                           \
    }

typedef struct Foreign {
    const char *what, *remedy;
    Magic magics[3];
    const char *endings[8]; /* in lower case */
} Foreign;

static const char CONVERT[] = "Export it as .glb, .fbx or .obj, as Blender can";
static const char FROM_EDITOR[] = "Export the level from there as .fbx or .obj";
static const char FROM_UNITY[] =
    "Export the scene from Unity as .fbx, with its FBX Exporter package";
static const char FROM_UNREAL[] = "Export the level from the Unreal Editor as .fbx or .glb";
static const char FROM_HAMMER_2[] =
    "Export the map as .glb or .fbx, from Hammer or Source 2 Viewer";
static const char FROM_MAP_EDITOR[] = "Export its geometry from a map editor as .obj";

static const Foreign FOREIGN[] = {
    {"a Git LFS pointer", "Fetch the file itself with git lfs pull",
     .magics = {AT(0, "version https://git-lfs.github.com/spec/")}},
    {"a Blender file", "Export it from Blender as .glb, with File > Export > glTF 2.0",
     .magics = {AT(0, "BLENDER")}, .endings = {".blend", ".blend1"}},
    {"a Unity scene, prefab or asset", FROM_UNITY,
     .magics = {AT(10, "%TAG !u! tag:unity3d.com"), AT(11, "%TAG !u! tag:unity3d.com")},
     .endings = {".unity", ".prefab", ".asset", ".assets"}},
    {"a Unity package or asset bundle", FROM_UNITY, .magics = {AT(0, "UnityFS\0")},
     .endings = {".unitypackage", ".unity3d"}},
    {"an Unreal level or asset", FROM_UNREAL, .magics = {AT(0, "\xC1\x83\x2A\x9E")},
     .endings = {".umap", ".uasset", ".uexp", ".uproject"}},
    {"a Quake or GoldSrc archive", FROM_MAP_EDITOR, .magics = {AT(0, "PACK")}},
    {"an Unreal archive", FROM_UNREAL, .endings = {".pak", ".utoc", ".ucas"}},
    {"an exported Godot pack", "Give the level's .tscn from the project, or export it as .glb",
     .magics = {AT(0, "GDPC")}, .endings = {".pck"}},
    {"a USD scene", CONVERT, .magics = {AT(0, "PXR-USDC"), AT(0, "#usda ")},
     .endings = {".usd", ".usda", ".usdc", ".usdz"}},
    {"a COLLADA scene", CONVERT, .endings = {".dae", ".zae"}},
    {"an STL model", CONVERT, .magics = {AT(0, "solid "), AT(0, "solid\n")}, .endings = {".stl"}},
    {"a PLY model", CONVERT, .magics = {AT(0, "ply\n"), AT(0, "ply\r\n")}, .endings = {".ply"}},
    {"a 3DS model", CONVERT, .endings = {".3ds"}},
    {"a 3ds Max scene", FROM_EDITOR, .endings = {".max"}},
    {"a Maya scene", FROM_EDITOR, .magics = {AT(0, "//Maya ASCII")}, .endings = {".ma", ".mb"}},
    {"a Hammer map source (VMF)", "Compile it, and give the .bsp",
     .magics = {AT(0, "versioninfo\n"), AT(0, "versioninfo\r\n")}, .endings = {".vmf", ".vmx"}},
    {"a VPK archive",
     "Give a Source map's .bsp, and this as --game-dir for its models. Export a Source 2 map as "
     ".glb or .fbx",
     .magics = {AT(0, "\x34\x12\xAA\x55")}, .endings = {".vpk"}},
    {"a Detour tile cache (TSET)", "Save the mesh as MSET",
     .magics = {AT(0, "TEST"), AT(0, "TSET")}},
    {"a Quake map (BSP 29)", FROM_MAP_EDITOR, .magics = {AT(0, "\x1D\0\0\0")}},
    {"a GoldSrc map (BSP 30)", FROM_MAP_EDITOR, .magics = {AT(0, "\x1E\0\0\0")}},
    {"a Raven map (RBSP)", FROM_MAP_EDITOR, .magics = {AT(0, "RBSP")}},
    {"a Respawn map (rBSP)", FROM_MAP_EDITOR, .magics = {AT(0, "rBSP")}},
    {"a console (big-endian) Source map", "Give the PC game's .bsp", .magics = {AT(0, "PSBV")}},
    {"a Source model", "Give the .bsp that uses it", .magics = {AT(0, "IDST")}},
    {"a database", "For a run's results, use navsweep report",
     .magics = {AT(0, "SQLite format 3")}},
    /* Last, as two bytes say little. */
    {"a Source 2 map or resource", FROM_HAMMER_2, .magics = {AT(4, "\x0C\x00")},
     .endings = {".vmap", ".vmap_c", ".vwrld_c", ".vphys_c", ".vmdl", ".vmdl_c"}},
};

static const Foreign THREE_JS = {.what = "a three.js JSON scene",
                                 .remedy = "Export it as .glb, with three.js's GLTFExporter"};
static const Foreign COMPRESSED = {.what = "a file that is compressed twice",
                                   .remedy = "Unpack it first"};

static bool refuse(const char *path, const Foreign *foreign, NsError *error)
{
    return NS_FAIL(error, "%s: byte 0: this is %s, which is not supported as a map. %s", path,
                   foreign->what, foreign->remedy);
}

static bool has_magic(const NsFile *file, const Foreign *foreign)
{
    const uint8_t *start = (const uint8_t *)ns_after_byte_order_mark(file->bytes);
    const size_t size = file->size - (size_t)(start - file->bytes);
    bool has = false;
    for (int i = 0; i < NS_COUNT_OF(foreign->magics); i++) {
        const Magic *magic = &foreign->magics[i];
        has |= magic->size > 0 && size >= magic->offset + magic->size &&
               memcmp(start + magic->offset, magic->bytes, magic->size) == 0;
    }
    return has;
}

/* Its editor's projects, scenes, objects and geometries all open with this. */
static bool is_three_js(const NsFile *file)
{
    NsJson json;
    NsError ignored;
    if (!ns_json_recognise(file) || strstr((const char *)file->bytes, "\"metadata\"") == NULL ||
        !ns_json_open(&json, file, &ignored)) {
        return false;
    }
    const cJSON *metadata = ns_json_get(json.root, "metadata");
    const bool is =
        cJSON_IsObject(metadata) &&
        (ns_json_get(json.root, "object") != NULL || ns_json_get(json.root, "data") != NULL ||
         ns_json_get(json.root, "vertices") != NULL ||
         ns_json_get(ns_json_get(json.root, "scene"), "object") != NULL);
    ns_json_close(&json);
    return is;
}

bool ns_refuse_foreign_content(const NsFile *file, NsError *error)
{
    for (int i = 0; i < NS_COUNT_OF(FOREIGN); i++) {
        if (has_magic(file, &FOREIGN[i])) {
            return refuse(file->path, &FOREIGN[i], error);
        }
    }
    return ns_is_compressed(file) ? refuse(file->path, &COMPRESSED, error)
                                  : !is_three_js(file) || refuse(file->path, &THREE_JS, error);
}

bool ns_refuse_foreign_name(const char *path, NsError *error)
{
    NsArena scratch = {0};
    const char *name = ns_plain_name(&scratch, ns_path_uncompressed(&scratch, path));
    const Foreign *found = NULL;
    for (int i = 0; i < NS_COUNT_OF(FOREIGN); i++) {
        for (const char *const *ending = FOREIGN[i].endings; *ending != NULL; ending++) {
            found = ns_ends_with(name, *ending) ? &FOREIGN[i] : found;
        }
    }
    ns_arena_free(&scratch);
    return found == NULL || !ns_is_regular_file(path) || refuse(path, found, error);
}

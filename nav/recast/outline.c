#include "nav/recast/outline.h"

static void *copy_of(NsArena *arena, const void *items, int count, size_t item_size)
{
    void *copy = ns_arena_allocate(arena, (size_t)count, item_size);
    return count > 0 ? memcpy(copy, items, (size_t)count * item_size) : copy;
}

void ns_outline_keep(NsMap *map, const NsPolygons *polygons)
{
    NsOutline *outline = NS_ARENA_NEW(&map->arena, NsOutline, 1);
    NsPolygons *kept = &outline->polygons;
    kept->list.count = polygons->list.count;
    kept->list.items =
        copy_of(&map->arena, polygons->list.items, kept->list.count, sizeof(NsPolygon));
    kept->detail.count = polygons->detail.count;
    kept->detail.items =
        copy_of(&map->arena, polygons->detail.items, kept->detail.count, sizeof(NsVec3));
    outline->areas = map->mesh.areas.items;
    outline->next = map->bake.outlines;
    map->bake.outlines = outline;
}

const NsPolygons *ns_outline_of(const NsMap *map, int mesh)
{
    for (const NsOutline *outline = map->bake.outlines; outline != NULL; outline = outline->next) {
        if (outline->areas == ns_map_mesh(map, mesh)->areas.items) {
            return &outline->polygons;
        }
    }
    return NULL;
}

/* A bake as a Detour file. */
#include "nav/recast/bake.h"
#include "nav/recast/connections.h"
#include "nav/recast/detour.h"

void ns_bake_add_connections(NsBake *bake)
{
    for (int i = 0; i < bake->map->connections.count; i++) {
        NS_PUSH(bake->polygons.links,
                ns_connection_as_link(&bake->map->connections.items[i], bake->agent));
    }
}

bool ns_bake_save(NsArena *arena, const NsBake *bake, NsFrame frame, NsFile *file, NsError *error)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *memory = ns_allocated(open_memstream(&bytes, &size));
    const char *refusal = ns_detour_save(&bake->polygons, &bake->grid, &bake->settings,
                                         ns_frame_with_y_up(frame), memory);
    const bool is_whole = !ferror(memory);
    ns_allocated(fclose(memory) == 0 && is_whole ? bytes : NULL);
    *file = (NsFile){ns_arena_printf(arena, "%s", bake->map->geometry_path),
                     ns_arena_keep(arena, bytes), size};
    return refusal == NULL || NS_FAIL(error, "%s: %s", bake->map->path, refusal);
}

bool ns_bake_file(NsArena *arena, NsMap *map, const NsBakeSettings *chosen, const NsAgent *agent,
                  NsFrame frame, NsFile *file, NsError *error)
{
    NsBake bake;
    bool ok = ns_bake(&bake, map, chosen, agent, error) ||
              NS_FAIL_WITHIN(error, "%s: solids", map->geometry_path);
    if (ok) {
        ns_bake_add_connections(&bake);
        ok = ns_bake_save(arena, &bake, frame, file, error);
    }
    ns_bake_free(&bake);
    return ok;
}

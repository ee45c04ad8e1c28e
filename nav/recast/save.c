/* A bake, or a ready mesh, as a Detour file. */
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

typedef struct Buffer {
    char *bytes;
    size_t size;
    FILE *out;
} Buffer;

static FILE *open_buffer(Buffer *buffer)
{
    return buffer->out = ns_allocated(open_memstream(&buffer->bytes, &buffer->size));
}

static NsFile close_buffer(Buffer *buffer, NsArena *arena, const char *path)
{
    const bool is_whole = !ferror(buffer->out);
    ns_allocated(fclose(buffer->out) == 0 && is_whole ? buffer->bytes : NULL);
    return (NsFile){ns_arena_text(arena, path), ns_arena_keep(arena, buffer->bytes), buffer->size};
}

bool ns_bake_save(NsArena *arena, const NsBake *bake, NsFrame frame, NsFile *file, NsError *error)
{
    Buffer buffer;
    const char *refusal = ns_detour_save(&bake->polygons, &bake->grid, &bake->settings,
                                         ns_frame_with_y_up(frame), open_buffer(&buffer));
    *file = close_buffer(&buffer, arena, bake->map->geometry_path);
    return refusal == NULL || NS_FAIL(error, "%s: %s", bake->map->path, refusal);
}

/* Detour looks for a link's end only a climb above or below it. */
static void level_with_mesh(const NsMesh *mesh, const NsAgent *agent, float radius_u, NsVec3 *end)
{
    const int area = ns_off_mesh_end(mesh, *end, radius_u, agent->step_u);
    if (area != NS_NO_AREA) {
        end->z = ns_area_nearest(ns_mesh_area(mesh, area), *end).z;
    }
}

/* A warped area is a fan round its centre. Without this detail, it would be read back as another.
 */
static void add_with_detail(NsPolygons *polygons, NsPolygon polygon, const NsArea *area)
{
    polygon.first_detail = polygons->detail.count;
    for (int i = 0; i < polygon.corner_count && !area->is_planar; i++) {
        NS_PUSH(polygons->detail, polygon.corners[i]);
        NS_PUSH(polygons->detail, polygon.corners[(i + 1) % polygon.corner_count]);
        NS_PUSH(polygons->detail, area->centre);
    }
    polygon.detail_count = polygons->detail.count - polygon.first_detail;
    NS_PUSH(polygons->list, polygon);
}

bool ns_ready_mesh_file(NsArena *arena, const NsMesh *mesh, const NsAgent *agent, NsFrame frame,
                        NsFile *file, NsError *error)
{
    NsPolygons polygons = {0};
    for (int i = 0; i < mesh->polygons->list.count; i++) {
        add_with_detail(&polygons, mesh->polygons->list.items[i], ns_mesh_area(mesh, i));
    }
    for (int i = 0; i < mesh->polygons->links.count; i++) {
        NsOffMeshLink link = mesh->polygons->links.items[i];
        level_with_mesh(mesh, agent, link.radius_u, &link.from);
        level_with_mesh(mesh, agent, link.radius_u, &link.to);
        NS_PUSH(polygons.links, link);
    }
    Buffer buffer;
    const bool fits = ns_detour_save_ready(&polygons, mesh, agent, ns_frame_with_y_up(frame),
                                           open_buffer(&buffer));
    *file = close_buffer(&buffer, arena, file->path);
    ns_polygons_free(&polygons);
    return fits ||
           NS_FAIL(error,
                   "%s: its %d polygons are too many to edit, as a Detour tile holds 32767, "
                   "with 65534 vertices. Change it in its editor and give that to "
                   "--try-mesh, or edit a bake of the level with --mesh " NS_MESH_BAKED,
                   file->path, mesh->areas.count);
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

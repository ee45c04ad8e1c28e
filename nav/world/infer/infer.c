#include <inttypes.h>

#include "nav/world/infer/plates.h"

static NsVec3 grown_corner(const NsArea *shape, int corner, float margin_u)
{
    const NsVec3 before = ns_area_outward(shape, corner + shape->corner_count - 1);
    const NsVec3 after = ns_area_outward(shape, corner);
    const NsVec3 mitre =
        ns_scale(ns_add(before, after), margin_u / ns_max(1.0f + ns_dot(before, after), 0.25f));
    const float rise_u = shape->is_planar ? -ns_dot(mitre, shape->normal) / shape->normal.z : 0.0f;
    return ns_raised(ns_add(ns_area_corner(shape, corner), mitre), rise_u);
}

static void add_slab(NsWorld *world, unsigned layers, const NsVec3 *top, int count,
                     const char *name)
{
    NsVec3 points[2 * NS_AREA_CORNERS_MAX];
    for (int i = 0; i < count; i++) {
        points[i] = top[i];
        points[count + i] = ns_raised(top[i], -NS_SLAB_THICKNESS_U);
    }
    ns_world_add(world, layers, points, 2 * count,
                 (NsSolidInfo){.kind = NS_SOLID_INFERRED_FLOOR, .name = name});
}

static void add_floor(NsWorld *world, unsigned layers, const NsArea *shape, float margin_u,
                      const char *name)
{
    NsVec3 corners[NS_AREA_CORNERS_MAX];
    for (int i = 0; i < shape->corner_count; i++) {
        corners[i] = grown_corner(shape, i, margin_u);
    }
    if (shape->is_planar) {
        add_slab(world, layers, corners, shape->corner_count, name);
        return;
    }
    for (int i = 0; i < shape->corner_count; i++) {
        /* The triangles overlap a little, so that rounding leaves no crack between them. */
        const NsVec3 fan[3] = {shape->centre, corners[i], corners[(i + 1) % shape->corner_count]};
        const NsArea triangle = ns_area_make(0, fan, 3);
        const NsVec3 grown[3] = {grown_corner(&triangle, 0, NS_SKIN_U),
                                 grown_corner(&triangle, 1, NS_SKIN_U),
                                 grown_corner(&triangle, 2, NS_SKIN_U)};
        add_slab(world, layers, grown, 3, name);
    }
}

static const char *name_for(NsArena *names, const NsPlates *plates, int plate, const char *part)
{
    const uint32_t id = plates->shapes.items[plates->infos.items[plate].owners[0]].id;
    return ns_arena_printf(names, "inferred %s of area %" PRIu32, part, id);
}

void ns_infer_world(NsWorld *world, NsMesh *mesh, const NsAgent *agent, NsArena *names)
{
    NsPlates plates = {.agent = agent, .area_count = mesh->areas.count};
    for (int i = 0; i < mesh->areas.count; i++) {
        ns_plates_add(&plates, mesh->areas.items[i], i, i);
    }
    ns_infer_passages(&plates, mesh);
    ns_plates_index(&plates);
    ns_infer_ladder_shafts(&plates, mesh);
    ns_plates_index(&plates);

    const float probe_offset_u = agent->half_width_u / 2;
    for (int i = 0; i < plates.shapes.count; i++) {
        const NsArea *shape = &plates.shapes.items[i];
        const char *name = name_for(names, &plates, i, "floor");
        add_floor(world, 1u << NS_LAYER_BODY | 1u << NS_LAYER_PROBE, shape,
                  NS_WALL_HALF_THICKNESS_U, name);
        /* Thin probes look for floor wherever the half-width probe can pass. */
        add_floor(world, 1u << NS_LAYER_SIGHT, shape, probe_offset_u, name);
    }
    NsWallList walls = {0};
    ns_infer_walls(&plates, &walls);
    for (int i = 0; i < walls.count; i++) {
        const NsWall *wall = &walls.items[i];
        const char *name = name_for(names, &plates, wall->plate, "wall");
        ns_infer_add_wall(world, &plates, wall, NS_LAYER_BODY, 0.0f, name);
        ns_infer_add_wall(world, &plates, wall, NS_LAYER_PROBE, probe_offset_u, name);
        ns_infer_add_wall(world, &plates, wall, NS_LAYER_SIGHT, agent->half_width_u, name);
    }
    world->inferred_half_width_u = agent->half_width_u;
    free(walls.items);
    ns_plates_free(&plates);
}

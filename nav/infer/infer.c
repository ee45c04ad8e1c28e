#include <inttypes.h>

#include "nav/infer/plates.h"
#include "nav/map/mesh_order.h"

static const float FAN_OVERLAP_U = 0.1f;
static const float SLIVER_U = 19.0f; /* narrower than any generated area */

/* Where a corner goes when the edges before and after it move out. */
static NsVec3 moved_corner(const NsArea *shape, int corner, float before_u, float after_u)
{
    const NsVec3 before = ns_area_outward(shape, corner + shape->corner_count - 1);
    const NsVec3 after = ns_area_outward(shape, corner);
    const float sine = ns_cross_2d(before, after);
    const float along_u = sine > 0.01f ? (after_u - before_u * ns_dot(before, after)) / sine : 0.0f;
    const float limit_u = 4 * ns_max(before_u, after_u);
    return ns_along(ns_along(shape->corners[corner], before, before_u), ns_left_of(before),
                    ns_clamp(along_u, -limit_u, limit_u));
}

/* Straight out from the corner's middle, so that however sharp it is, neither edge moves in. */
static NsVec3 bisected_corner(const NsArea *shape, int corner, float margin_u)
{
    const NsVec3 before = ns_area_outward(shape, corner + shape->corner_count - 1);
    const NsVec3 middle = ns_unit(ns_add(before, ns_area_outward(shape, corner)));
    return ns_along(shape->corners[corner], middle,
                    margin_u / ns_max(ns_dot(middle, before), 0.25f));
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
                      bool is_inset, const char *name)
{
    NsVec3 corners[NS_AREA_CORNERS_MAX];
    for (int i = 0; i < shape->corner_count; i++) {
        corners[i] = is_inset ? bisected_corner(shape, i, margin_u)
                              : moved_corner(shape, i, margin_u, margin_u);
        if (shape->is_planar) {
            corners[i].z -=
                ns_dot(ns_sub(corners[i], shape->corners[i]), shape->normal) / shape->normal.z;
        }
    }
    if (shape->is_planar) {
        add_slab(world, layers, corners, shape->corner_count, name);
        return;
    }
    for (int i = 0; i < shape->corner_count; i++) {
        /* The triangles overlap a little, so that rounding leaves no crack between them. */
        const NsVec3 apex = ns_along(shape->centre, ns_area_outward(shape, i), -FAN_OVERLAP_U);
        const NsVec3 fan[3] = {apex, corners[i], corners[(i + 1) % shape->corner_count]};
        add_slab(world, layers, fan, 3, name);
    }
}

/* An edge stays put if moving it would push a face, or a roof, into a nearby floor's headroom. */
static bool may_widen(const NsMesh *mesh, const NsArea *area, int edge, float margin_u,
                      const NsAgent *agent)
{
    const NsVec3 outward = ns_area_outward(area, edge);
    const NsBox along = ns_box_between(area->corners[edge], ns_area_corner(area, edge + 1));
    const NsBox strip = ns_box_union(ns_box_moved(along, ns_scale(outward, 1.0f)),
                                     ns_box_moved(along, ns_scale(outward, margin_u)));
    NsAreaQuery query = ns_area_query(&mesh->index, strip);
    for (int other; (other = ns_area_query_next(&query)) != NS_NO_AREA;) {
        const NsBox bounds = ns_mesh_area(mesh, other)->bounds;
        const bool level = bounds.min.z >= along.max.z - agent->step_u &&
                           bounds.max.z <= along.min.z + agent->step_u;
        if (!level && ns_box_overlaps(bounds, ns_box_grown(strip, 0.0f, agent->height_u))) {
            return false;
        }
    }
    return true;
}

/* A sliver with a drop off it is the top of a fence or a beam, on which a hull can stand
 * well past the edges. */
static bool is_beam(const NsMesh *mesh, int index, const NsAgent *agent)
{
    const NsArea *area = ns_mesh_area(mesh, index);
    const NsVec3 size = ns_sub(area->bounds.max, area->bounds.min);
    bool has_drop = false;
    for (int i = 0; i < area->link_count; i++) {
        const NsLink *link = ns_mesh_link(mesh, index, i);
        has_drop |= link->ladder == NS_NO_LADDER && link->rise_u < -agent->step_u;
    }
    return has_drop && ns_min(size.x, size.y) < SLIVER_U;
}

static NsArea widened(const NsMesh *mesh, const NsArea *area, const NsAgent *agent)
{
    const NsVec3 size = ns_sub(area->bounds.max, area->bounds.min);
    const int count = area->corner_count;
    const float margin_u = agent->half_width_u - ns_min(size.x, size.y) / 2;
    float margins_u[NS_AREA_CORNERS_MAX] = {0};
    for (int i = 0; i < count; i++) {
        margins_u[i] = may_widen(mesh, area, i, margin_u, agent) ? margin_u : 0.0f;
    }
    NsVec3 corners[NS_AREA_CORNERS_MAX];
    for (int i = 0; i < count; i++) {
        corners[i] = moved_corner(area, i, margins_u[(i + count - 1) % count], margins_u[i]);
    }
    return ns_area_make(area->id, corners, count);
}

static const char *name_for(NsArena *names, const NsPlates *plates, int plate, const char *part)
{
    const uint32_t id = plates->shapes.items[plates->infos.items[plate].owners[0]].id;
    return ns_arena_printf(names, "inferred %s of area %" PRIu32, part, id);
}

static void infer(NsWorld *world, NsMesh *mesh, const NsAgent *agent, bool is_inset, NsArena *names)
{
    NsPlates plates = {
        .agent = agent, .inset = is_inset ? mesh : NULL, .area_count = mesh->areas.count};
    for (int i = 0; i < mesh->areas.count; i++) {
        const NsArea *area = ns_mesh_area(mesh, i);
        const bool beam = is_beam(mesh, i, agent);
        ns_plates_add(&plates, beam ? widened(mesh, area, agent) : *area, i, i);
        plates.infos.items[i].guessed = beam;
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
                  NS_WALL_HALF_THICKNESS_U, is_inset, name);
        /* Thin probes look for floor wherever the half-width probe can pass. */
        add_floor(world, 1u << NS_LAYER_SIGHT, shape, probe_offset_u, is_inset, name);
    }
    NsWallList walls = {0};
    ns_infer_walls(&plates, &walls);
    if (is_inset) {
        ns_infer_mitres(&walls, agent);
    }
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

static void append_mesh(NsMesh *all, const NsMesh *mesh)
{
    for (int i = 0; i < mesh->links.count; i++) {
        NsLink link = mesh->links.items[i];
        link.from += all->areas.count;
        link.to += all->areas.count;
        link.ladder += link.ladder != NS_NO_LADDER ? all->ladders.count : 0;
        NS_PUSH(all->links, link);
    }
    for (int i = 0; i < mesh->areas.count; i++) {
        NS_PUSH(all->areas, mesh->areas.items[i]);
    }
    for (int i = 0; i < mesh->ladders.count; i++) {
        NS_PUSH(all->ladders, mesh->ladders.items[i]);
    }
}

static int order_meshes(const void *a, const void *b)
{
    return ns_mesh_order(*(NsMesh *const *)a, *(NsMesh *const *)b);
}

/* Areas that overlap at one level share their ways out, so the meshes need only be laid together.
 * Ties go to the earlier area, so they are put in an order of their own. */
void ns_infer_world(NsWorld *world, NsMesh *const *given, int mesh_count, const NsAgent *agent,
                    NsArena *names)
{
    NsMesh **meshes = NS_NEW(NsMesh *, mesh_count);
    for (int i = 0; i < mesh_count; i++) {
        meshes[i] = given[i];
    }
    ns_sort((void *)meshes, mesh_count, sizeof(NsMesh *), order_meshes);
    NsMesh all = {0};
    bool is_inset = true;
    for (int i = 0; i < mesh_count; i++) {
        append_mesh(&all, meshes[i]);
        is_inset &= meshes[i]->polygons != NULL;
    }
    ns_mesh_index(&all);
    infer(world, &all, agent, is_inset, names);
    for (int i = 0, ladder = 0; i < mesh_count; i++) {
        for (int own = 0; own < meshes[i]->ladders.count && ladder < all.ladders.count; own++) {
            ns_mesh_move_ladder_column(meshes[i], own, all.ladders.items[ladder++].column);
        }
    }
    ns_mesh_free(&all);
    free((void *)meshes);
}

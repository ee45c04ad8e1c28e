#include "nav/recast/shut_doors.h"

static const float TOLL_U = 1e6f;

static bool stays_shut(const NsMap *map, const NsMover *door)
{
    const NsBox trigger = map->movers.items[door->leader].trigger;
    bool is_shut = door->kind == NS_MOVER_DOOR && trigger.min.x > trigger.max.x;
    for (int i = 0; i < map->switches.count && is_shut; i++) {
        is_shut = !ns_targets_include(map->switches.items[i].targets, door->leader);
    }
    return is_shut;
}

void ns_show_floor_doors(NsMap *map)
{
    for (int i = 0; i < map->movers.count; i++) {
        const NsMover *door = &map->movers.items[i];
        const NsVec3 size = ns_sub(door->bounds.max, door->bounds.min);
        const bool is_floor = stays_shut(map, door) && ns_length(door->rest) == 0.0f &&
                              size.z <= ns_min(size.x, size.y);
        for (int k = 0; k < door->volume.solid_count && is_floor; k++) {
            map->world.infos.items[door->volume.first_solid + k].in_mesh = true;
        }
    }
}

static bool is_in_way(const NsSolid *door, const NsAgent *agent, NsVec3 from, NsVec3 to)
{
    const NsSweep sweep = ns_sweep(ns_hull(0.0f, agent->step_u, agent->crouch_height_u), from, to);
    NsHit hit = ns_no_hit();
    if (ns_box_overlaps(door->bounds, sweep.reach)) {
        ns_solid_sweep(door, NULL, &sweep, &hit);
    }
    return ns_hit_something(hit);
}

const NsVolume *ns_shut_leaf(const NsMap *map, const NsIoEntity *entity)
{
    if (entity->door == NS_NO_INDEX) {
        return NULL;
    }
    const NsDoor *door = &map->doors.items[entity->door];
    const bool is_shut = entity->kind == NS_IO_BRUSH
                             ? entity->starts_disabled && ns_io_is_ever_enabled(entity)
                             : ns_door_swings(door) && !door->starts_open && !ns_io_acts(entity) &&
                                   !ns_io_gets(entity, NS_INPUT_KILL);
    return is_shut ? &door->leaves[0] : NULL;
}

static void toll_links_through(NsBox bounds, NsMesh *mesh, const NsAgent *agent)
{
    const NsSolid door = {.bounds = bounds};
    for (int i = 0; i < mesh->links.count; i++) {
        NsLink *link = &mesh->links.items[i];
        const NsVec3 portal = ns_lerp(link->portal[0], link->portal[1], 0.5f);
        if (is_in_way(&door, agent, ns_mesh_area(mesh, link->from)->centre, portal) ||
            (!ns_link_carries(link) &&
             is_in_way(&door, agent, portal, ns_mesh_area(mesh, link->to)->centre))) {
            link->toll_u += TOLL_U;
        }
    }
}

void ns_toll_shut_doors(const NsMap *map, NsMesh *mesh, const NsAgent *agent)
{
    for (int i = 0; i < map->movers.count; i++) {
        const NsMover *mover = &map->movers.items[i];
        if (mover->volume.solid_count > 0 && stays_shut(map, mover)) {
            toll_links_through(ns_box_moved(mover->volume.bounds, mover->rest), mesh, agent);
        }
    }
    for (int i = 0; i < map->wiring.entities.count; i++) {
        const NsVolume *leaf = ns_shut_leaf(map, &map->wiring.entities.items[i]);
        if (leaf != NULL) {
            toll_links_through(leaf->bounds, mesh, agent);
        }
    }
}

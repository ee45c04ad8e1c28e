#include "nav/formats/grounding.h"

#include <string.h>

#include "nav/recast/bake.h"

static bool check_ground(const NsReading *reading)
{
    const NsMesh *mesh = &reading->map->mesh;
    const float step_u = reading->agent->step_u;
    int grounded = 0;
    for (int i = 0; i < mesh->areas.count; i++) {
        const NsVec3 centre = ns_mesh_area(mesh, i)->centre;
        /* A box, as a line would pass through a floor of player clip. */
        grounded +=
            ns_hit_something(ns_world_sweep(&reading->map->world, ns_hull(1, 0, 1),
                                            ns_raised(centre, step_u), ns_raised(centre, -step_u)));
    }
    if (2 * grounded < mesh->areas.count) {
        NS_MAP_WARN(reading->map,
                    "Only %d of the %d areas of %s lie on the ground of %s; is it for another map, "
                    "scale or up axis?",
                    grounded, mesh->areas.count, reading->file->path, reading->map->geometry_path);
    }
    return grounded > 0 ||
           NS_FAIL(reading->error,
                   "%s: none of it lies on the ground of %s; is it for another map, scale or up "
                   "axis?",
                   reading->file->path, reading->map->geometry_path);
}

bool ns_ground_mesh(const NsReading *reading)
{
    NsMap *map = reading->map;
    ns_count_polygon_links(&map->mesh, &map->facts.links, &map->facts.one_way_links);
    map->facts.bounds = map->mesh.index.bounds;
    if (map->geometry_path == NULL) {
        return true;
    }
    ns_link_triggers(map, &map->mesh, reading->agent);
    ns_measure_headroom(&map->mesh, &map->world, reading->agent);
    return check_ground(reading);
}

bool ns_reading_is_whole_map(const NsReading *reading)
{
    return reading->map->geometry_path == NULL &&
           strcmp(reading->map->path, reading->file->path) == 0;
}

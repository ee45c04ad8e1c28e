/* A game's map has roofs and a skybox, which may well be larger than the part that is played in. */
#include "nav/recast/connections.h"
#include "nav/recast/steps.h"

/* A game's spawn may hang in the air, or stand closer to a wall than the mesh goes. */
static const float SPAWN_FALL_U = 512.0f;
static const float SPAWN_SEARCH_U = 64.0f;

typedef struct Flood {
    const NsBake *bake;
    bool *reached; /* by area */
    NsIntList queue;
} Flood;

static void reach(Flood *flood, int area)
{
    if (area != NS_NO_AREA && !flood->reached[area]) {
        flood->reached[area] = true;
        NS_PUSH(flood->queue, area);
    }
}

static bool is_in_sight(const void *context, NsVec3 point, NsVec3 spot)
{
    const NsBake *bake = context;
    return ns_world_sees(&bake->world, ns_raised(point, bake->agent->step_u),
                         ns_raised(spot, bake->agent->step_u));
}

static void land(Flood *flood, NsVec3 feet)
{
    const NsBake *bake = flood->bake;
    const NsVec3 above = ns_raised(feet, bake->agent->step_u);
    const NsVec3 below = ns_raised(feet, -SPAWN_FALL_U);
    const NsHit hit = ns_world_sweep(&bake->world, ns_hull(0.0f, 0.0f, 0.0f), above, below);
    reach(flood, ns_mesh_nearest_area(&bake->mesh, ns_hit_position(hit, above, below),
                                      SPAWN_SEARCH_U, is_in_sight, bake));
}

static void spread(Flood *flood)
{
    const NsMesh *mesh = &flood->bake->mesh;
    for (int head = 0; head < flood->queue.count; head++) {
        const int area = flood->queue.items[head];
        for (int i = 0; i < ns_mesh_area(mesh, area)->link_count; i++) {
            const NsLink *link = ns_mesh_link(mesh, area, i);
            if (link->too_long || ns_link_passable(link, flood->bake->agent)) {
                reach(flood, link->to);
            }
        }
    }
}

void ns_bake_keep_playable(NsBake *bake)
{
    NsMap *map = bake->map;
    const int warnings = map->warnings.count;
    ns_link_swims(map, 0, &bake->mesh, bake->agent);
    ns_link_rides(map, 0, &bake->mesh, bake->agent);
    map->warnings.count = warnings; /* They are for the finished mesh to give. */
    for (int i = 0; i < map->connections.count; i++) {
        NsError reported_later;
        ns_link_connection(&bake->mesh, &map->connections.items[i], bake->agent, &reported_later);
    }
    ns_mesh_index(&bake->mesh);
    Flood flood = {bake, NS_NEW(bool, bake->mesh.areas.count), {0}};
    for (int i = 0; i < map->markers.count; i++) {
        if (map->markers.items[i].kind == NS_MARKER_SPAWN) {
            land(&flood, map->markers.items[i].position);
        }
    }
    for (int i = 0; i < bake->settings.entrance_count; i++) {
        land(&flood, bake->settings.entrances[i]);
    }
    spread(&flood);
    if (flood.queue.count > 0) {
        bool *kept = NS_NEW(bool, bake->polygons.list.count);
        for (int i = 0; i < flood.queue.count; i++) {
            kept[ns_mesh_area(&bake->mesh, flood.queue.items[i])->id - 1] = true;
        }
        ns_polygons_keep(&bake->polygons, kept);
        for (int i = 0; i < bake->polygons.list.count; i++) {
            bake->polygons.list.items[i].id = (uint32_t)i + 1;
        }
        free(kept);
    }
    free(flood.reached);
    free(flood.queue.items);
}

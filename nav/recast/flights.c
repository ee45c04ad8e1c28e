/* Recast knows nothing of jump pads and teleporters. The ground in one leads only to where it
 * sends a body, which for a pad is found by throwing the hull, with no steering. */
#include "nav/recast/bake.h"

/* That of Quake III and Source, for which their maps' pads are aimed. */
static const float GRAVITY_U_PER_S2 = 800.0f;
static const float STEP_S = 0.025f;
static const float LANDING_SEARCH_U = 64.0f;

enum { STEPS_MAX = 240, SLIDES_MAX = 3 };

const NsTrigger *ns_trigger_at(const NsMap *map, const NsAgent *agent, NsVec3 feet)
{
    for (int i = 0; i < map->triggers.count; i++) {
        if (ns_world_volume_touches(&map->world, &map->triggers.items[i].volume,
                                    ns_agent_hull(agent, false), feet)) {
            return &map->triggers.items[i];
        }
    }
    return NULL;
}

/* Moves `feet` to the landing. A pad keeps pushing for as long as the hull is in it. */
static bool throw_hull(const NsMap *map, const NsAgent *agent, NsVec3 velocity, NsVec3 *feet)
{
    const NsBox hull = ns_agent_hull(agent, false);
    for (int step = 0; step < STEPS_MAX; step++) {
        const NsTrigger *trigger = ns_trigger_at(map, agent, *feet);
        if (trigger != NULL && trigger->kind == NS_TRIGGER_TELEPORT && step > 0) {
            return false;
        }
        velocity =
            trigger != NULL && trigger->kind == NS_TRIGGER_PUSH ? trigger->velocity : velocity;
        velocity.z -= GRAVITY_U_PER_S2 * STEP_S;
        float left_s = STEP_S;
        for (int slide = 0; slide < SLIDES_MAX && left_s > 0.0f; slide++) {
            const NsVec3 to = ns_along(*feet, velocity, left_s);
            const NsHit hit = ns_world_sweep(&map->world, hull, *feet, to);
            *feet = ns_hit_position(hit, *feet, to);
            if (hit.starts_inside ||
                (velocity.z < 0.0f && ns_world_is_ground(&map->world, agent, hit))) {
                return !hit.starts_inside;
            }
            velocity = ns_along(velocity, hit.normal, -ns_dot(velocity, hit.normal));
            left_s *= 1.0f - hit.fraction;
        }
    }
    return false;
}

static void add_flight(const NsMap *map, NsMesh *mesh, const NsAgent *agent, int from,
                       const NsTrigger *trigger)
{
    const bool teleports = trigger->kind == NS_TRIGGER_TELEPORT;
    const NsVec3 start = ns_mesh_area(mesh, from)->centre;
    NsVec3 feet = teleports ? trigger->target : start;
    ns_world_settle(&map->world, agent, ns_agent_hull(agent, false), feet, 2 * agent->step_u,
                    &feet);
    if (!throw_hull(map, agent, teleports ? ns_vec(0, 0, 0) : trigger->velocity, &feet)) {
        return;
    }
    const int to = ns_mesh_nearest_area(mesh, feet, LANDING_SEARCH_U, NULL, NULL);
    if (to != NS_NO_AREA && to != from) {
        ns_mesh_add_flight(mesh, from, to, teleports ? NS_LINK_TELEPORT : NS_LINK_JUMP_PAD, start,
                           ns_area_nearest(ns_mesh_area(mesh, to), feet));
    }
}

void ns_link_triggers(const NsMap *map, NsMesh *mesh, const NsAgent *agent)
{
    int kept = 0;
    for (int i = 0; i < mesh->links.count; i++) {
        const NsLink link = mesh->links.items[i];
        mesh->links.items[kept] = link;
        kept += ns_trigger_at(map, agent, ns_mesh_area(mesh, link.from)->centre) == NULL;
    }
    mesh->links.count = kept;
    for (int area = 0; area < mesh->areas.count; area++) {
        const NsTrigger *trigger = ns_trigger_at(map, agent, ns_mesh_area(mesh, area)->centre);
        if (trigger != NULL) {
            add_flight(map, mesh, agent, area, trigger);
        }
    }
    ns_mesh_index(mesh);
}

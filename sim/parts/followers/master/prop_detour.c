/* When to leave the path for props, and where to rejoin it. prop_grid.c finds the way. */
#include "sim/parts/followers/master/prop_grid.h"
#include "sim/parts/followers/master/steps.h"

/* The stretch of ground path that has props on it. */
typedef struct Obstruction {
    bool found, has_heavy;
    float clear_u; /* how far along the last of them ends */
    NsBox bounds;
} Obstruction;

/* Goes up to `distance_u` along the path, while it stays on the ground. Returns the index of the
 * point that ends the leg reached. */
static int go_along(const NsMasterBot *self, float distance_u, NsVec3 *spot)
{
    *spot = ns_master_bot_feet(self);
    for (int index = self->goal;; index++) {
        const NsPathPoint *point = &self->path.points[index];
        const float leg_u = ns_distance(*spot, point->position);
        if (leg_u > distance_u) {
            *spot = ns_lerp(*spot, point->position, distance_u / leg_u);
            return index;
        }
        *spot = point->position;
        distance_u -= leg_u;
        if (point->kind != NS_POINT_ON_GROUND || index + 1 == self->path.count) {
            return index;
        }
    }
}

/* How far along the path the sweep is last inside the prop, up to `range_u`; negative if never. */
static float last_contact(const NsMasterBot *self, const NsSeenProp *seen, float range_u)
{
    const NsAgent *agent = ns_master_bot_agent(self);
    const NsBox box = ns_hull(agent->half_width_u - 1.0f, agent->step_u, agent->height_u);
    const NsSolid solid = {.bounds = seen->box};
    float contact_u = -1.0f;
    float travelled_u = 0.0f;
    NsVec3 from = ns_master_bot_feet(self);
    for (int index = self->goal;
         index < self->path.count &&
         travelled_u < ns_master_bot_setting(self, NS_MASTER_PROP_REJOIN_MAX);
         index++) {
        const NsPathPoint *point = &self->path.points[index];
        const float leg_u = ns_distance(from, point->position);
        NsHit first = ns_no_hit();
        NsHit last = ns_no_hit();
        const NsSweep forward = ns_sweep(box, from, point->position);
        const NsSweep backward = ns_sweep(box, point->position, from);
        ns_solid_sweep(&solid, NULL, &forward, &first);
        ns_solid_sweep(&solid, NULL, &backward, &last);
        if (ns_hit_something(first) &&
            (contact_u >= 0.0f || travelled_u + first.fraction * leg_u <= range_u)) {
            contact_u =
                travelled_u + (ns_hit_something(last) ? 1.0f - last.fraction : 1.0f) * leg_u;
        }
        travelled_u += leg_u;
        from = point->position;
        if (point->kind != NS_POINT_ON_GROUND) {
            break;
        }
    }
    return contact_u;
}

static Obstruction find_obstruction(const NsMasterBot *self, const NsSeenProps *props)
{
    Obstruction found = {.bounds = ns_box_empty()};
    /* A second pass takes in any prop that stands where the first would have rejoined. */
    float range_u = ns_master_bot_setting(self, NS_MASTER_PROP_LOOK_AHEAD);
    for (int pass = 0; pass < 2 && (pass == 0 || found.found); pass++) {
        for (int i = 0; i < props->count; i++) {
            const NsSeenProp *seen = &props->items[i];
            const float contact_u = last_contact(self, seen, range_u);
            if (contact_u >= 0.0f && ns_prop_in_sight(self, seen)) {
                found.found = true;
                found.has_heavy |= seen->heavy;
                found.clear_u = ns_max(found.clear_u, contact_u);
                found.bounds = ns_box_union(found.bounds, seen->box);
            }
        }
        range_u = found.clear_u + ns_master_bot_setting(self, NS_MASTER_PROP_REJOIN);
    }
    return found;
}

static void begin(NsMasterBot *self, const NsSeenProps *props)
{
    const Obstruction obstruction = find_obstruction(self, props);
    if (!obstruction.found) {
        return;
    }
    NsPropDetour *detour = &self->detour;
    const int pinned =
        go_along(self,
                 ns_min(obstruction.clear_u + ns_master_bot_setting(self, NS_MASTER_PROP_REJOIN),
                        ns_master_bot_setting(self, NS_MASTER_PROP_REJOIN_MAX)),
                 &detour->rejoin);
    detour->region = obstruction.bounds;
    const NsPropWay way = ns_prop_grid_search(self, props);
    if (way == NS_PROP_WAY_NONE) {
        detour->due_tick = ns_master_bot_after(self, NS_MASTER_PROP_RETRY);
    } else if (way == NS_PROP_WAY_THROUGH && !obstruction.has_heavy) {
        detour->corner_count = 0;
    } else {
        detour->earlier_goal = self->goal;
        self->goal = pinned;
        self->shared->metrics[NS_MASTER_PROP_DETOURS]++;
    }
}

void ns_master_prop_detour(NsMasterBot *self)
{
    NsPropDetour *detour = &self->detour;
    if (self->play->scene.prop_count == 0 ||
        ns_master_bot_setting(self, NS_MASTER_PROP_DETOUR) == 0.0f) {
        return;
    }
    if (ns_play_due(self->play, detour->due_tick) && self->bot->body.on_ground &&
        (ns_master_bot_detouring(self) || ns_master_bot_goal(self)->kind == NS_POINT_ON_GROUND)) {
        detour->due_tick = ns_master_bot_after(self, NS_MASTER_PROP_DETOUR_INTERVAL);
        NsSeenProps props;
        ns_props_near(self,
                      ns_master_bot_setting(self, NS_MASTER_PROP_REJOIN_MAX) +
                          ns_master_bot_setting(self, NS_MASTER_PROP_LOOK_AHEAD),
                      &props);
        if (!ns_master_bot_detouring(self)) {
            begin(self, &props);
        } else if (detour->next_corner + 1 == detour->corner_count &&
                   !find_obstruction(self, &props).found) {
            /* Past the props, it has no need to hit the rejoin spot itself. */
            detour->corner_count = 0;
        } else if (ns_prop_grid_search(self, &props) == NS_PROP_WAY_NONE) {
            ns_master_bot_set_goal(self, detour->earlier_goal);
            detour->due_tick = ns_master_bot_after(self, NS_MASTER_PROP_RETRY);
        }
    }
    while (ns_master_bot_detouring(self) &&
           ns_distance_2d(ns_master_bot_feet(self), detour->corners[detour->next_corner]) <
               ns_master_bot_setting(self, NS_MASTER_PROP_TOLERANCE)) {
        if (++detour->next_corner == detour->corner_count) {
            detour->corner_count = 0;
        }
    }
}

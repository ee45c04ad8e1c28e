/* A bake leaves out the shaft of each lift and bobbing platform. These links cross it, from any
 * landing at which the platform can be boarded to any that it then gets to. */
#include "nav/base/units.h"
#include "nav/map/platform.h"
#include "nav/recast/connections.h"

/* A bot waits this far clear of the platform. */
static const float CLEARANCE_U = 8.0f;

/* What waiting and riding cost, as a walk would. */
static const float TOLL_U_PER_S = 100.0f;

enum { SIDES = 4 };

typedef struct Place {
    int area;
    NsVec3 feet;
} Place;

/* Those who get on and those who get off each keep to their right, where there is room. */
typedef struct Landing {
    int stop;
    Place on, off;
} Landing;

typedef struct Stop {
    const NsMap *map;
    const NsMesh *mesh;
    const NsAgent *agent;
    NsBox platform;
    NsVec3 deck;
} Stop;

/* A mesh knows nothing of the solids that are hidden from its bake. */
static bool is_walled(const Stop *stop, NsVec3 from, NsVec3 to)
{
    const NsWorld *world = &stop->map->world;
    const NsHit hit = ns_world_sweep(world, ns_agent_hull_above_step(stop->agent), from, to);
    return ns_hit_something(hit) && (world->infos.items[hit.solid].in_mesh || stop->map->inferred);
}

static bool is_landing(const void *context, NsVec3 point, NsVec3 spot)
{
    const Stop *stop = context;
    const NsAgent *agent = stop->agent;
    return fabsf(spot.z - point.z) <= agent->step_u &&
           !ns_box_overlaps_2d(stop->platform, ns_box_moved(ns_agent_hull(agent, true), spot)) &&
           !is_walled(stop, spot, stop->deck);
}

static Place place_near(const Stop *stop, NsVec3 point)
{
    const int area =
        ns_mesh_nearest_area(stop->mesh, point, 2 * stop->agent->half_width_u, is_landing, stop);
    return (Place){area, area != NS_NO_AREA ? ns_area_nearest(ns_mesh_area(stop->mesh, area), point)
                                            : point};
}

/* Tries along one side, from its middle outward. */
static bool find_landing(const Stop *stop, NsVec3 outward, Landing *landing)
{
    const float half_width_u = stop->agent->half_width_u;
    const NsVec3 half = ns_scale(ns_sub(stop->platform.max, stop->platform.min), 0.5f);
    const NsVec3 along = ns_left_of(outward);
    const NsVec3 middle =
        ns_along(stop->deck, outward, fabsf(ns_dot(half, outward)) + half_width_u + CLEARANCE_U);
    const int tries = 2 * (int)(fabsf(ns_dot(half, along)) / half_width_u) + 1;
    for (int i = 0; i < tries; i++) {
        const int strides = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
        const Place found =
            place_near(stop, ns_along(middle, along, half_width_u * (float)strides));
        if (found.area != NS_NO_AREA) {
            const float aside_u = half_width_u + CLEARANCE_U / 2;
            const Place on = place_near(stop, ns_along(found.feet, along, aside_u));
            const Place off = place_near(stop, ns_along(found.feet, along, -aside_u));
            landing->on = on.area != NS_NO_AREA ? on : found;
            landing->off = off.area != NS_NO_AREA ? off : found;
            return true;
        }
    }
    return false;
}

/* Whether a bot there can set it going, by boarding it or by a straight walk to what calls it. */
static bool can_call(const Stop *stop, int index, const Landing *landing)
{
    const NsMover *mover = &stop->map->movers.items[index];
    if (mover->kind == NS_MOVER_BOBBING) {
        return true;
    }
    if (!mover->finishes_trips) {
        /* It does not come down with anyone on it, and would leave before a caller got on. */
        return landing->stop == 0 && mover->trigger.min.x <= mover->trigger.max.x;
    }
    const NsVec3 feet = landing->on.feet;
    const NsBox caller = ns_platform_caller(stop->map, index, stop->agent, feet);
    const NsBox reach = ns_box_grown(caller, stop->agent->half_width_u - 1.0f, 0.0f);
    return caller.min.x <= caller.max.x &&
           !is_walled(stop, feet, ns_at_height(ns_box_nearest(reach, feet), feet.z));
}

static void add_ride(NsMesh *mesh, const NsMover *mover, int index, Place on, Place off)
{
    if (on.area != off.area) {
        ns_mesh_add_flight(mesh, on.area, off.area, NS_LINK_RIDE, on.feet, off.feet);
        NsLink *link = &mesh->links.items[mesh->links.count - 1];
        link->mover = index;
        link->toll_u = TOLL_U_PER_S * ns_platform_round_trip_s(mover);
    }
}

static void warn(NsMap *map, const NsMover *lift, NsVec3 deck, const char *fault)
{
    ns_add_text_once(&map->warnings,
                     ns_arena_printf(&map->arena, "%s: no bot boards the lift \"%s\" at %s, as %s.",
                                     map->path, lift->name, ns_point_text(map->frame, deck).text,
                                     fault));
}

static void link_platform(NsMap *map, int index, NsMesh *mesh, const NsAgent *agent)
{
    static const NsVec3 OUTWARD[SIDES] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    const NsMover *mover = &map->movers.items[index];
    Landing landings[2 * SIDES];
    bool calls[2 * SIDES];
    int count = 0;
    for (int nth = 0; nth < 2; nth++) {
        const NsVec3 offset = ns_platform_stop(mover, nth);
        const Stop stop = {map, mesh, agent, ns_box_moved(mover->volume.bounds, offset),
                           ns_add(ns_platform_deck(map, mover, agent), offset)};
        const int first = count;
        bool is_called = false;
        for (int side = 0; side < SIDES; side++) {
            landings[count].stop = nth;
            if (find_landing(&stop, OUTWARD[side], &landings[count])) {
                calls[count] = can_call(&stop, index, &landings[count]);
                is_called |= calls[count++];
            }
        }
        if (mover->finishes_trips && !is_called) {
            warn(map, mover, stop.deck,
                 count == first ? "the mesh has no ground beside it within a step of that height"
                                : "its button is out of reach, or not a straight walk away");
        }
    }
    for (int from = 0; from < count; from++) {
        for (int to = 0; to < count; to++) {
            /* Where it rests, it is also a floor to walk across. */
            if (landings[from].stop != landings[to].stop ? calls[from]
                                                         : from != to && landings[from].stop == 0) {
                add_ride(mesh, mover, index, landings[from].on, landings[to].off);
            }
        }
    }
}

void ns_link_rides(NsMap *map, int first_mover, NsMesh *mesh, const NsAgent *agent)
{
    for (int i = first_mover; i < map->movers.count; i++) {
        if (ns_is_platform(&map->movers.items[i])) {
            link_platform(map, i, mesh, agent);
        }
    }
}

/* A JSON map's lifts. Each is a mover, with a switch at each of its two stops that calls it. */
#include "nav/formats/json_map/lists.h"

static const float SPEED_U_PER_S = 100.0f, WAIT_S = 2.0f;
static const float TRAVEL_MIN_U = 1.0f, TRAVEL_MAX_S = 600.0f;
static const float BUTTON_REACH_U = 16.0f;
/* With no button, it is called by a body on its middle, or one this near to its far stop. */
static const float RIM_SHARE = 0.25f, LANDING_U = 48.0f, SENSOR_HEIGHT_U = 24.0f;

static NsBox sensor_of(const NsMover *lift, int stop)
{
    const NsBox box = ns_box_moved(lift->bounds, stop == 0 ? lift->rest : lift->end);
    const NsVec3 inset = stop == 0 ? ns_scale(ns_flattened(ns_sub(box.max, box.min)), RIM_SHARE)
                                   : ns_vec(-LANDING_U, -LANDING_U, 0.0f);
    return ns_box(ns_at_height(ns_add(box.min, inset), box.max.z),
                  ns_raised(ns_sub(box.max, inset), SENSOR_HEIGHT_U));
}

static void add_switches(NsJson *json, NsMap *map, const cJSON *object, const NsMover *lift)
{
    NsBox boxes[2] = {sensor_of(lift, 0), sensor_of(lift, 1)};
    if (ns_json_get(object, "button") != NULL) {
        const NsVec3 button = ns_json_map_position(json, object, "button");
        const NsVec3 deck = ns_at_height(ns_box_centre(lift->bounds), lift->bounds.max.z);
        /* A button is at hand height, so the one of an upper stop is never below that stop. */
        const bool is_level[2] = {button.z >= deck.z, button.z >= deck.z + lift->end.z};
        const int stop = is_level[0] != is_level[1] ? is_level[1]
                                                    : ns_distance(button, ns_add(deck, lift->end)) <
                                                          ns_distance(button, deck);
        boxes[stop] = ns_box_grown(ns_box(button, button), BUTTON_REACH_U, BUTTON_REACH_U);
    }
    NsTarget *target = NS_ARENA_NEW(&map->arena, NsTarget, 1);
    *target = (NsTarget){lift->leader, lift->wait_s};
    for (int stop = 0; stop < 2; stop++) {
        const NsSwitch caller = {lift->name, {.bounds = boxes[stop]}, 0.0f, {target, 1}};
        NS_PUSH(map->switches, caller);
    }
}

void ns_json_map_read_lift(NsJson *json, NsMap *map, const cJSON *object, int index)
{
    ns_json_object(json, object,
                   NS_NAMES("name", "min", "max", "travel", "speed_u_per_s", "wait_s", "button"));
    NsMover lift = {.kind = NS_MOVER_LIFT,
                    .name = ns_json_map_name(json, map, object, "lift", index),
                    .finishes_trips = true,
                    .trigger = ns_box_empty(),
                    .leader = map->movers.count};
    lift.bounds = ns_json_map_box(json, object);
    lift.end = ns_json_offset(json, ns_json_require(json, object, "travel"));
    lift.travel_s = ns_length(lift.end) / ns_json_number(json, ns_json_get(object, "speed_u_per_s"),
                                                         1, 2000, SPEED_U_PER_S);
    lift.wait_s = ns_json_number(json, ns_json_get(object, "wait_s"), 0, 600, WAIT_S);
    if (ns_length(lift.end) < TRAVEL_MIN_U) {
        ns_json_fail(json, object, "\"travel\" must be at least %g u long", (double)TRAVEL_MIN_U);
    }
    if (lift.travel_s > TRAVEL_MAX_S) {
        ns_json_fail(json, object, "it would take %.0f s one way, and the limit is %g",
                     (double)lift.travel_s, (double)TRAVEL_MAX_S);
    }
    if (!ns_in_range(ns_add(lift.bounds.min, lift.end)) ||
        !ns_in_range(ns_add(lift.bounds.max, lift.end))) {
        ns_json_fail(json, object, "it travels more than %g from zero",
                     (double)NS_COORDINATE_MAX_U);
    }
    const int first = map->world.infos.count;
    const NsSolidInfo info = {.kind = NS_SOLID_MOVER, .name = lift.name};
    if (map->movers.count == NS_MOVERS_MAX) {
        ns_json_fail(json, object, "the limit is %d movers", NS_MOVERS_MAX);
    } else if (!json->failed && !ns_world_add_box(&map->world, lift.bounds, info)) {
        ns_json_fail(json, object, "the limit is %d solids", NS_SOLIDS_MAX);
    }
    lift.volume = ns_world_take_out(&map->world, first);
    add_switches(json, map, object, &lift);
    NS_PUSH(map->movers, lift);
}

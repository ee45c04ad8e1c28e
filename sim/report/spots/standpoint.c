/* Where to stand to see a spot. A fall ends in a pit or the void, so it is seen from the edge. */
#include <string.h>

#include "sim/report/spots/episodes.h"

/* Heights that differ by less than this are one floor, in heights of a bot. */
static const float SAME_FLOOR_HEIGHTS = 0.25f;

static const float AT_CORNER_U = 0.5f;

/* An outline's corners may wind either way. */
static bool holds(const NsOutline *outline, NsVec3 feet, float height_u)
{
    bool is_left = false;
    bool is_right = false;
    for (int i = 0; i < outline->corner_count; i++) {
        const double turn =
            ns_turn(outline->corners[i], outline->corners[(i + 1) % outline->corner_count], feet);
        is_left |= turn > 0;
        is_right |= turn < 0;
    }
    return is_left != is_right && feet.z <= outline->corners[0].z &&
           feet.z + height_u >= outline->corners[1].z;
}

/* A mesh may cover the floor of the pit, or of the lava. */
static bool is_out_of_pit(const NsGround *ground, const NsIncident *death, NsVec3 feet,
                          float height_u)
{
    const bool is_of_hazard = death->cause != NULL && strcmp(death->cause, "hazard") == 0;
    const float margin_u = SAME_FLOOR_HEIGHTS * height_u;
    bool is_safe = feet.z > death->position.z + (is_of_hazard ? -margin_u : margin_u);
    for (int i = 0; i < ground->outline_count && is_safe; i++) {
        is_safe = ground->outlines[i].kind != NS_FEATURE_HAZARD ||
                  !holds(&ground->outlines[i], feet, height_u);
    }
    return is_safe;
}

/* One corner is the nearest point to many places, so those get the edge that faces them. */
static NsVec3 edge_toward(const NsArea *area, NsVec3 place)
{
    const NsVec3 nearest = ns_area_nearest(area, place);
    for (int i = 0; i < area->corner_count; i++) {
        if (ns_within(area->corners[i], nearest, AT_CORNER_U)) {
            const NsVec3 heading = ns_heading(area->centre, place);
            const float reach_u = ns_min(ns_area_clip_line(area, area->centre, heading, 0).high,
                                         ns_distance_2d(area->centre, place));
            return ns_area_nearest(area, ns_along(area->centre, heading, reach_u));
        }
    }
    return nearest;
}

void ns_spot_choose_standpoint(const NsSpots *spots, NsSpot *spot)
{
    const NsIncident *event = spot->typical;
    const NsResultMap *map = &spots->results->maps.items[spot->map];
    const NsGround *ground = &map->grounds[event->arm];
    spot->standpoint = event->position;
    spot->is_place_of_death = event->kind == NS_INCIDENT_FALL_DEATH;
    /* The last area that the bot stood on or, if that is in the pit, the nearest that is not. */
    for (int pass = 0; pass < 2 && spot->is_place_of_death; pass++) {
        float least_u = INFINITY;
        for (int i = 0; i < ground->area_count; i++) {
            const NsArea *area = &ground->areas[i];
            if (pass == 0 ? area->id != event->area
                          : i < ground->reach.count && ground->reach.items[i] != NS_STORED_OPEN) {
                continue;
            }
            const NsVec3 feet = edge_toward(area, event->position);
            const float distance_u = ns_distance(feet, event->position);
            if (distance_u < least_u && is_out_of_pit(ground, event, feet, map->agent_height_u)) {
                least_u = distance_u;
                spot->standpoint = feet;
                spot->is_place_of_death = false;
            }
        }
    }
}

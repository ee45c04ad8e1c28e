/* Doors, lifts, buttons, bobbing platforms and trains, and the triggers that fire them.
 *
 * A door opens for whoever comes near, unless it has a targetname, when it must be fired, or
 * health, when it must be shot. A lift stays up while anyone is on it, so it is ridden only
 * upward. */
#include <stdlib.h>
#include <strings.h>

#include "nav/formats/quake3/level.h"

/* The game takes a model to be this much larger all round than it is drawn. */
static const float MARGIN_U = 1.0f;
static const float DOOR_REACH_U = 120.0f;
static const float LIFT_INSET_U = 33.0f, LIFT_TRIGGER_HEIGHT_U = 8.0f;
static const float DAY_S = 86400.0f;
enum { STARTS_OPEN = 1, CRUSHER = 4, BOBS_ALONG_X = 1, BOBS_ALONG_Y = 2 };
enum { RELAYS_MAX = 8, LOOKS_MAX = 64, CORNERS_MAX = 256 };

typedef struct Wiring {
    const NsQ3Level *level;
    int *movers; /* by entity */
    NS_LIST(NsTarget) found;
    int looks_left; /* as relays may fire each other without end */
} Wiring;

static float seconds(const NsEntity *entity, const char *key, float usual_s)
{
    return ns_clamp(ns_q3_number_or(entity, key, usual_s), 0.0f, DAY_S);
}

static float speed_of(const NsEntity *entity, float usual_u_per_s)
{
    return ns_clamp(ns_q3_number_or(entity, "speed", usual_u_per_s), 1.0f, NS_COORDINATE_MAX_U);
}

static float length(const NsEntity *entity, const char *key, float usual_u)
{
    return ns_clamp(ns_entity_number(entity, key, usual_u), -NS_COORDINATE_MAX_U,
                    NS_COORDINATE_MAX_U);
}

static NsVec3 size_of(NsBox box)
{
    return ns_sub(box.max, box.min);
}

/* Its own length along its angle, less a lip. */
static NsVec3 travel_of(const NsMover *mover, const NsEntity *entity, float usual_lip_u)
{
    const NsVec3 way = ns_entity_facing(entity);
    const NsVec3 size = size_of(mover->bounds);
    return ns_scale(way, fabsf(way.x) * size.x + fabsf(way.y) * size.y + fabsf(way.z) * size.z -
                             length(entity, "lip", usual_lip_u));
}

static void time_travel(NsMover *mover, const NsEntity *entity, float usual_u_per_s, float wait_s)
{
    mover->travel_s = ns_distance(mover->rest, mover->end) / speed_of(entity, usual_u_per_s);
    mover->wait_s = wait_s;
}

static void read_door(NsMover *mover, const NsEntity *entity)
{
    *(ns_entity_has_flag(entity, STARTS_OPEN) ? &mover->rest : &mover->end) =
        travel_of(mover, entity, 8.0f);
    time_travel(mover, entity, 400.0f, seconds(entity, "wait", 2.0f));
}

static void read_button(NsMover *mover, const NsEntity *entity)
{
    mover->end = travel_of(mover, entity, 4.0f);
    time_travel(mover, entity, 40.0f, seconds(entity, "wait", 1.0f));
    mover->damage = 0.0f;
    mover->crushes = true;
}

/* Too narrow a stretch becomes 1 u in its middle. */
static NsSpan inset(float low, float high)
{
    const float middle = (low + high) / 2;
    return high - low > 2 * LIFT_INSET_U ? (NsSpan){low + LIFT_INSET_U, high - LIFT_INSET_U}
                                         : (NsSpan){middle, middle + 1.0f};
}

static void read_lift(NsMover *mover, const NsEntity *entity)
{
    mover->rest.z = -length(entity, "height", size_of(mover->bounds).z - length(entity, "lip", 8));
    time_travel(mover, entity, 200.0f, 1.0f);
    mover->is_shot = false;
    const NsBox down = ns_box_moved(mover->bounds, mover->rest);
    const NsSpan x = inset(down.min.x, down.max.x);
    const NsSpan y = inset(down.min.y, down.max.y);
    if (ns_entity_text(entity, "targetname")[0] == '\0') {
        mover->trigger = ns_box(ns_vec(x.low, y.low, down.min.z),
                                ns_vec(x.high, y.high, down.max.z + LIFT_TRIGGER_HEIGHT_U));
    }
}

static void read_bobbing(NsMover *mover, const NsEntity *entity)
{
    *(ns_entity_has_flag(entity, BOBS_ALONG_X)   ? &mover->end.x
      : ns_entity_has_flag(entity, BOBS_ALONG_Y) ? &mover->end.y
                                                 : &mover->end.z) = length(entity, "height", 32);
    mover->travel_s = ns_max(seconds(entity, "speed", 4.0f), 0.1f);
    mover->phase = fmodf(ns_entity_number(entity, "phase", 0.0f), 1.0f);
    mover->is_shot = false;
}

static const NsEntity *next_corner(const NsQ3Level *level, const NsEntity *entity)
{
    const NsEntity *next = ns_entity_named(&level->entities, ns_entity_text(entity, "target"));
    return next != NULL && ns_in_range(ns_entity_vector(next, "origin")) ? next : NULL;
}

static void read_train(const NsQ3Level *level, NsMover *mover, const NsEntity *entity)
{
    const NsVec3 drawn_at = level->placings[entity - level->entities.items].origin;
    const NsEntity *visited[CORNERS_MAX];
    NS_LIST(NsTrainCorner) corners = {0};
    const NsEntity *at = next_corner(level, entity);
    for (bool is_new = at != NULL; is_new;) {
        visited[corners.count] = at;
        NsTrainCorner corner = {ns_sub(ns_entity_vector(at, "origin"), drawn_at),
                                seconds(at, "wait", 0), speed_of(at, speed_of(entity, 100.0f)), 0};
        at = next_corner(level, at);
        while (corner.next <= corners.count && visited[corner.next] != at) {
            corner.next++;
        }
        corner.next = at != NULL && corner.next < CORNERS_MAX ? corner.next : -1;
        is_new = corner.next > corners.count;
        NS_PUSH(corners, corner);
    }
    if (corners.count == 0) {
        NS_PUSH(corners, (NsTrainCorner){.next = -1});
    }
    mover->corners = ns_arena_keep(&level->map->arena, corners.items);
    mover->rest = mover->end = mover->corners[0].offset;
    mover->damage = 0.0f;
    mover->crushes = true;
    mover->is_shot = false;
}

static bool kind_of(const NsEntity *entity, NsMoverKind *kind)
{
    static const char *const CLASSES[] = {[NS_MOVER_DOOR] = "func_door",
                                          [NS_MOVER_LIFT] = "func_plat",
                                          [NS_MOVER_BUTTON] = "func_button",
                                          [NS_MOVER_BOBBING] = "func_bobbing",
                                          [NS_MOVER_TRAIN] = "func_train"};
    for (int i = 0; i < NS_COUNT_OF(CLASSES); i++) {
        if (ns_entity_is(entity, CLASSES[i])) {
            *kind = (NsMoverKind)i;
            return true;
        }
    }
    return false;
}

/* One that is only drawn still takes its time, and fires its targets. */
static bool give_shape(const NsQ3Level *level, int entity, NsMover *mover)
{
    const NsQ3Placing placing = level->placings[entity];
    const NsPose pose = ns_pose_at(placing.origin);
    NsWorld *world = &level->map->world;
    const int first = world->infos.count;
    const NsSolidInfo info = {.kind = mover->kind == NS_MOVER_DOOR ? NS_SOLID_SLIDING_DOOR
                                                                   : NS_SOLID_MOVER,
                              .name = mover->name};
    level->models.add(level->models.source, placing.model, placing.origin, info);
    mover->volume = ns_world_take_out(world, first);
    NsShape drawn = level->models.shape(level->models.source, placing.model);
    mover->bounds = ns_box_grown(ns_box_union(ns_shape_bounds(&drawn, &pose), mover->volume.bounds),
                                 MARGIN_U, MARGIN_U);
    ns_shape_free(&drawn);
    return mover->bounds.min.x <= mover->bounds.max.x;
}

static int add_mover(const NsQ3Level *level, int index)
{
    NsMap *map = level->map;
    const NsEntity *entity = &level->entities.items[index];
    NsMover mover = {.model = level->is_compiled ? level->placings[index].model : 0,
                     .damage = ns_max(ns_entity_number(entity, "dmg", 2.0f), 0.0f),
                     .crushes = ns_entity_has_flag(entity, CRUSHER),
                     .is_shot = ns_entity_number(entity, "health", 0.0f) != 0.0f,
                     .trigger = ns_box_empty(),
                     .leader = map->movers.count};
    if (level->placings[index].model == 0 || !kind_of(entity, &mover.kind) ||
        !ns_q3_is_in_game(level, entity)) {
        return NS_NO_MOVER;
    }
    mover.name = ns_q3_name(level, index);
    if (!give_shape(level, index, &mover)) {
        return NS_NO_MOVER;
    }
    if (mover.kind == NS_MOVER_TRAIN) {
        read_train(level, &mover, entity);
    } else {
        (mover.kind == NS_MOVER_DOOR     ? read_door
         : mover.kind == NS_MOVER_LIFT   ? read_lift
         : mover.kind == NS_MOVER_BUTTON ? read_button
                                         : read_bobbing)(&mover, entity);
    }
    NS_PUSH(map->movers, mover);
    return map->movers.count - 1;
}

/* A team is used once, though each of its members bears the name. */
static void add_target(Wiring *wiring, NsTarget target)
{
    for (int i = 0; i < wiring->found.count; i++) {
        if (wiring->found.items[i].mover == target.mover &&
            wiring->found.items[i].delay_s == target.delay_s) {
            return;
        }
    }
    NS_PUSH(wiring->found, target);
}

static void follow_target(Wiring *wiring, const NsEntity *entity, float delay_s, int relays)
{
    const NsEntities *entities = &wiring->level->entities;
    const char *target = ns_entity_text(entity, "target");
    if (target[0] == '\0' || relays > RELAYS_MAX || wiring->looks_left-- <= 0) {
        return;
    }
    for (int i = 0; i < entities->count; i++) {
        const NsEntity *fired = &entities->items[i];
        if (strcasecmp(ns_entity_text(fired, "targetname"), target) != 0) {
            continue;
        }
        if (wiring->movers[i] != NS_NO_MOVER) {
            add_target(
                wiring,
                (NsTarget){wiring->level->map->movers.items[wiring->movers[i]].leader, delay_s});
        } else if (ns_entity_is(fired, "target_relay")) {
            follow_target(wiring, fired, delay_s, relays + 1);
        } else if (ns_entity_is(fired, "target_delay")) {
            follow_target(wiring, fired,
                          delay_s + seconds(fired, "delay", seconds(fired, "wait", 1.0f)),
                          relays + 1);
        }
    }
}

static NsTargets targets_of(Wiring *wiring, const NsEntity *entity)
{
    wiring->found.items = NULL;
    wiring->found.count = wiring->found.capacity = 0;
    wiring->looks_left = LOOKS_MAX;
    follow_target(wiring, entity, 0.0f, 0);
    return (NsTargets){ns_arena_keep(&wiring->level->map->arena, wiring->found.items),
                       wiring->found.count};
}

static void add_switch(Wiring *wiring, int index)
{
    const NsQ3Level *level = wiring->level;
    const NsEntity *entity = &level->entities.items[index];
    const float wait_s = ns_entity_number(entity, "wait", 0.5f);
    NsSwitch added = {.wait_s = wait_s > 0.0f ? ns_min(wait_s, DAY_S) : INFINITY,
                      .targets = targets_of(wiring, entity)};
    if (added.targets.count > 0) {
        added.name = ns_q3_name(level, index);
        added.volume = ns_q3_add_volume(level, index, added.name);
    }
    if (added.volume.solid_count > 0) {
        NS_PUSH(level->map->switches, added);
    }
}

/* It reaches out from the whole team, along the axis in which that is thinnest. */
static NsBox door_trigger(const NsMap *map, int leader)
{
    NsBox team = ns_box_empty();
    for (int i = leader; i < map->movers.count; i++) {
        const NsMover *door = &map->movers.items[i];
        team = door->leader == leader ? ns_box_union(team, ns_box_moved(door->bounds, door->rest))
                                      : team;
    }
    const NsVec3 size = size_of(team);
    const NsVec3 reach = size.x <= ns_min(size.y, size.z) ? ns_vec(DOOR_REACH_U, 0, 0)
                         : size.y <= size.z               ? ns_vec(0, DOOR_REACH_U, 0)
                                                          : ns_vec(0, 0, DOOR_REACH_U);
    return ns_box_grown(ns_box(ns_sub(team.min, reach), ns_add(team.max, reach)), MARGIN_U,
                        MARGIN_U);
}

static bool wire(Wiring *wiring, NsError *error)
{
    const NsQ3Level *level = wiring->level;
    NsMap *map = level->map;
    for (int i = 0; i < level->entities.count; i++) {
        const NsEntity *entity = &level->entities.items[i];
        if (wiring->movers[i] == NS_NO_MOVER) {
            continue;
        }
        NsMover *mover = &map->movers.items[wiring->movers[i]];
        mover->targets = targets_of(wiring, entity);
        if (mover->kind == NS_MOVER_DOOR && mover->leader == wiring->movers[i] && !mover->is_shot &&
            ns_entity_text(entity, "targetname")[0] == '\0') {
            mover->trigger = door_trigger(map, mover->leader);
        }
    }
    for (int i = 0; i < level->entities.count; i++) {
        const NsEntity *entity = &level->entities.items[i];
        if (ns_entity_is(entity, "trigger_multiple") && ns_q3_is_in_game(level, entity)) {
            add_switch(wiring, i);
        }
        if (map->switches.count > NS_MOVERS_MAX) {
            return NS_FAIL(error, "%s: the limit is %d triggers that fire movers",
                           ns_q3_place(level, i), NS_MOVERS_MAX);
        }
    }
    return true;
}

static void join_team(NsMap *map, int member, int leader)
{
    if (leader != NS_NO_MOVER && map->movers.items[leader].kind == map->movers.items[member].kind) {
        map->movers.items[member].leader = leader;
    }
}

/* Drills know doors by number. One that waits to be fired has none if it is a floor or starts open,
 * and one that is not in this type of game keeps its own. */
static void number_door(const NsQ3Level *level, int index, int mover)
{
    const NsEntity *entity = &level->entities.items[index];
    if (level->placings[index].model == 0 || !ns_entity_is(entity, "func_door") ||
        (mover != NS_NO_MOVER ? level->map->movers.items[mover].volume.solid_count == 0
                              : ns_q3_is_in_game(level, entity))) {
        return;
    }
    NsShape drawn = level->models.shape(level->models.source, level->placings[index].model);
    const NsPose pose = ns_pose_at(ns_vec(0, 0, 0));
    const NsVec3 size = size_of(ns_shape_bounds(&drawn, &pose));
    ns_shape_free(&drawn);
    const bool waits = ns_entity_text(entity, "targetname")[0] != '\0' ||
                       ns_entity_number(entity, "health", 0.0f) > 0.0f;
    if (!waits || !(size.z < ns_min(size.x, size.y) || ns_entity_has_flag(entity, STARTS_OPEN))) {
        const NsDoorNumber number = {NS_NO_INDEX, mover};
        NS_PUSH(level->map->door_numbers, number);
    }
}

bool ns_q3_add_movers(const NsQ3Level *level, NsError *error)
{
    Wiring wiring = {.level = level, .movers = NS_NEW(int, level->entities.count)};
    bool ok = true;
    for (int i = 0; i < level->entities.count && ok; i++) {
        wiring.movers[i] = add_mover(level, i);
        number_door(level, i, wiring.movers[i]);
        if (wiring.movers[i] != NS_NO_MOVER) {
            join_team(level->map, wiring.movers[i], wiring.movers[ns_q3_team_leader(level, i)]);
        }
        ok = level->map->movers.count <= NS_MOVERS_MAX ||
             NS_FAIL(error, "%s: the limit is %d movers", ns_q3_place(level, i), NS_MOVERS_MAX);
    }
    ok = ok && (level->map->movers.count == 0 || wire(&wiring, error));
    free(wiring.movers);
    return ok;
}

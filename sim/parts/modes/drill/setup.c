#include "sim/parts/modes/drill/setup.h"

#include "nav/base/trig.h"
#include "nav/base/units.h"
#include "sim/core/adjustments.h"
#include "sim/core/bot.h"
#include "sim/parts/entities/doors.h"

/* A start that is in a solid moves this far at most, ring by ring. */
static const float RING_U = 2.0f;
enum { RINGS = 12, WAYS = 8, JITTER_TRIES = 8 };

static const float GROUND_U = 1.0f; /* feet this near the ground stand on it */

typedef struct Start {
    NsVec3 feet;
    bool crouched, on_ground;
} Start;

NsProfile ns_drill_profile(const NsGame *game, const NsDrillBot *bot)
{
    if (bot->class_index == NS_DRILL_JUGGERNAUT) {
        return game->juggernaut;
    }
    NsProfile profile = game->classes[bot->class_index];
    profile.weapon = game->weapons[bot->weapon];
    return profile;
}

static NsScene make_scene(NsArena *arena, const NsDrill *drill, const NsStage *stage)
{
    const int kept = drill->without_scatter ? stage->scattered_from : stage->props.count;
    NsProp *props = NS_ARENA_NEW(arena, NsProp, kept + drill->prop_count);
    for (int i = 0; i < kept + drill->prop_count; i++) {
        props[i] = i < kept ? stage->props.items[i] : drill->props[i - kept];
    }
    for (int i = 0; i < drill->moved_prop_count; i++) {
        props[drill->moved_props[i].prop].position = drill->moved_props[i].position;
    }
    return ns_scene_make(arena, &stage->map->world, &stage->profile, props,
                         kept + drill->prop_count, drill->bot_count);
}

static void set_mover(NsPlay *play, const NsDrillMover *given)
{
    NsMoverState *states = ns_movers_of(play);
    NsMoverState *leader = &states[states[given->mover].mover->leader];
    leader->phase = given->phase;
    leader->elapsed_us = (int)lroundf(given->elapsed_s * 1000) * 1000;
    leader->corner = given->corner;
    leader->use_tick = ns_ticks(play->profile, given->used_in_s);
    ns_movers_place_team(play, leader);
}

/* One that is ajar goes on opening. */
static void set_door(NsPlay *play, NsDrillDoor given)
{
    const NsMap *map = play->stage->map;
    const NsDoorNumber number = map->door_numbers.items[given.door];
    const int mover = number.mover;
    if (number.door != NS_NO_INDEX) {
        ns_door_set(&play->scene, &ns_doors_of(play)[number.door], given.open);
    } else if (mover != NS_NO_MOVER && given.open == 0.0f &&
               map->movers.items[mover].starts_at_end) {
        set_mover(play, &(NsDrillMover){.mover = mover, .phase = NS_MOVER_AT_REST});
    } else if (mover != NS_NO_MOVER && given.open > 0.0f) {
        const float opened_s = given.open * map->movers.items[mover].travel_s;
        set_mover(
            play,
            given.open < 1.0f
                ? &(NsDrillMover){.mover = mover, .phase = NS_MOVER_GOING, .elapsed_s = opened_s}
                : &(NsDrillMover){.mover = mover, .phase = NS_MOVER_AT_END});
    }
}

static void set_entities(NsPlay *play, const NsDrill *drill)
{
    for (int i = 0; i < drill->door_count; i++) {
        set_door(play, drill->doors[i]);
    }
    for (int i = 0; i < drill->mover_count; i++) {
        set_mover(play, &drill->movers[i]);
    }
}

static NsHit sweep(const NsScene *scene, NsBox hull, NsVec3 from, NsVec3 to)
{
    NsNearby nearby = {0};
    return ns_scene_move(scene, NS_NO_BOT, &nearby, hull, from, to);
}

/* Lowers the hull from `rise_u` above `point` onto any ground down to `drop_u` below it. Where
 * there is none it stays in the air. False if it does not fit. */
static bool lower(const NsScene *scene, NsBox hull, NsVec3 point, float rise_u, float drop_u,
                  Start *start)
{
    const NsVec3 top = ns_raised(point, rise_u);
    const NsVec3 bottom = ns_raised(point, -drop_u);
    const NsHit hit = sweep(scene, hull, top, bottom);
    start->on_ground = ns_hit_something(hit) && ns_scene_is_ground(scene, hit);
    start->feet = ns_hit_something(hit) ? ns_hit_position(hit, top, bottom) : point;
    return !hit.starts_inside;
}

static bool fit_at(const NsScene *scene, const NsAgent *agent, NsVec3 point, Start *start)
{
    for (int i = 0; i < 4; i++) {
        start->crouched = i % 2 == 1;
        if (lower(scene, ns_agent_hull(agent, start->crouched), point,
                  i < 2 ? 2 * NS_SKIN_U : agent->step_u, GROUND_U, start)) {
            return true;
        }
    }
    return false;
}

static bool fit_near(const NsScene *scene, const NsAgent *agent, NsVec3 point, Start *start)
{
    bool fits = fit_at(scene, agent, point, start);
    for (int i = 0; i < RINGS * WAYS && !fits; i++) {
        const int ring = 1 + i / WAYS;
        const NsVec3 way = ns_direction((float)(i % WAYS) * 360.0f / WAYS * NS_RADIANS_PER_DEGREE);
        fits = fit_at(scene, agent, ns_along(point, way, RING_U * (float)ring), start);
    }
    return fits;
}

/* It slides there, so it never ends up beyond a wall, or off the ledge that it stood on. */
static Start jittered(const NsScene *scene, const NsAgent *agent, Start start, float jitter_u,
                      NsRandom *random)
{
    const NsBox hull = ns_agent_hull(agent, start.crouched);
    for (int i = 0; i < JITTER_TRIES && jitter_u > 0.0f; i++) {
        const NsVec3 way =
            ns_direction(ns_random_between(random, 0.0f, 360.0f) * NS_RADIANS_PER_DEGREE);
        const float distance_u = jitter_u * sqrtf(ns_random_between(random, 0.0f, 1.0f));
        const float slope_u = start.on_ground ? ns_min(distance_u, agent->step_u) : 0.0f;
        const NsVec3 from =
            ns_hit_position(sweep(scene, hull, start.feet, ns_raised(start.feet, slope_u)),
                            start.feet, ns_raised(start.feet, slope_u));
        const NsVec3 to = ns_along(from, way, distance_u);
        Start moved = start;
        if (!ns_hit_something(sweep(scene, hull, from, to)) &&
            lower(scene, hull, to, 0.0f, 2 * slope_u + GROUND_U, &moved) &&
            moved.on_ground == start.on_ground) {
            return moved;
        }
    }
    return start;
}

static void place(NsPlay *play, NsBot *bot, const NsDrillBot *given)
{
    const NsDrill *drill = ns_drill_of(play);
    NsRandom random = ns_random_stream(play->seed, "jitter", bot->index, 0);
    const float turn_degrees =
        ns_random_between(&random, -drill->jitter_degrees, drill->jitter_degrees);
    bot->profile = ns_profile_adjusted(ns_drill_profile(play->stage->game, given), play->settings);
    Start start;
    if (!fit_near(&play->scene, &bot->profile.agent, given->position, &start)) {
        /* Other bots have taken all the room, so it must share. */
        play->scene.bodies_collide = false;
        fit_near(&play->scene, &bot->profile.agent, given->position, &start);
    }
    start = jittered(&play->scene, &bot->profile.agent, start, drill->jitter_u, &random);
    bot->number = given->number;
    bot->health = given->health > 0.0f ? given->health : bot->profile.health;
    bot->view =
        ns_view_make(ns_direction((given->facing_degrees + turn_degrees) * NS_RADIANS_PER_DEGREE));
    ns_bot_put_down(play, bot, start.feet, bot->view.facing);
    bot->body.velocity = given->velocity;
    bot->body.carries_ghost = given->carries_ghost;
    bot->body.crouched = start.crouched;
    bot->body.on_ground = start.on_ground;
    ns_body_find_water(&bot->body, &play->scene);
    if (given->speed_factor > 0.0f) {
        bot->body.speed_factor = given->speed_factor;
    }
    ns_scene_set_body(&play->scene, bot->index, ns_body_box(&bot->body));
}

/* A place that an arm's mesh leaves out is on none of its routes. */
static const float *price_areas(NsPlay *play)
{
    const NsDrill *drill = ns_drill_of(play);
    const float step_u = play->profile->agent.step_u;
    float *costs = NS_ARENA_NEW(&play->arena, float, play->mesh->areas.count);
    for (int i = 0; i < drill->cost_count; i++) {
        const NsVec3 place = drill->costs[i].position;
        int area = ns_mesh_area_between(play->mesh, place, place.z - GROUND_U, place.z + GROUND_U);
        if (area == NS_NO_AREA) {
            area = ns_mesh_area_between(play->mesh, place, place.z - step_u, place.z + step_u);
        }
        if (area != NS_NO_AREA) {
            costs[area] += drill->costs[i].cost;
        }
    }
    return costs;
}

void ns_drill_set_up(NsPlay *play)
{
    const NsScene usual = play->scene;
    play->scene = make_scene(&play->arena, ns_drill_of(play), play->stage);
    play->scene.moving = usual.moving;
    play->scene.liquids = usual.liquids;
    play->scene.liquid_set = usual.liquid_set;
    set_entities(play, ns_drill_of(play));
    play->clock_s = ns_drill_of(play)->clock_s;
    play->route_costs = ns_drill_of(play)->cost_count > 0 ? price_areas(play) : NULL;
    /* Whatever the arm's bodies are, they are placed as boxes that collide, so arms start alike. */
    for (int i = 0; i < play->bot_count; i++) {
        play->scene.bodies_collide = true;
        place(play, ns_play_bot(play, i), &ns_drill_of(play)->bots[i]);
    }
    play->scene.bodies_collide = usual.bodies_collide;
    play->scene.bodies_are_round = usual.bodies_are_round;
    play->scene.bodies_are_cylinders = usual.bodies_are_cylinders;
}

static bool check_numbers(const NsDrill *drill, const NsStage *stage, NsError *error)
{
    for (int i = 0; i < drill->moved_prop_count; i++) {
        if (drill->moved_props[i].prop >= stage->scattered_from) {
            return NS_FAIL(error, "moved_props[%d].prop: %s has %d props, numbered from 0", i,
                           stage->map->name, stage->scattered_from);
        }
    }
    const NsMap *map = stage->map;
    const int doors = map->door_numbers.count;
    for (int i = 0; i < drill->door_count; i++) {
        const int door = drill->doors[i].door;
        if (door >= doors) {
            return NS_FAIL(error, "doors[%d].door: %s has %d doors that move, numbered from 0", i,
                           map->name, doors);
        }
        const int leaf = map->door_numbers.items[door].door;
        if (drill->doors[i].open < 0.0f &&
            (leaf == NS_NO_INDEX || !map->doors.items[leaf].either_way)) {
            return NS_FAIL(error, "doors[%d].open: that door opens only one way", i);
        }
    }
    return true;
}

/* A track that comes round to an earlier corner has no more. */
static int count_corners(const NsMover *mover)
{
    int count = 1;
    while (mover->kind == NS_MOVER_TRAIN && mover->corners[count - 1].next >= count) {
        count++;
    }
    return count;
}

static bool check_movers(const NsDrill *drill, const NsMap *map, NsError *error)
{
    for (int i = 0; i < drill->mover_count; i++) {
        const NsDrillMover *given = &drill->movers[i];
        if (given->mover >= map->movers.count) {
            return NS_FAIL(error, "movers[%d].mover: %s has %d movers, numbered from 0", i,
                           map->name, map->movers.count);
        }
        const NsMover *mover = &map->movers.items[map->movers.items[given->mover].leader];
        if (given->corner >= count_corners(mover)) {
            return NS_FAIL(error, "movers[%d].corner: the last corner of %s is %d", i, mover->name,
                           count_corners(mover) - 1);
        }
    }
    return true;
}

static bool check_start(const NsScene *scene, const NsAgent *agent, NsVec3 position, int bot,
                        NsFrame frame, NsError *error)
{
    Start start;
    if (!fit_near(scene, agent, position, &start)) {
        return NS_FAIL(error, "bots[%d].position: there is no room for a bot within %s of it", bot,
                       ns_length_text(frame, RING_U * RINGS).text);
    }
    const NsBox hull = ns_agent_hull(agent, start.crouched);
    const NsVec3 depths = ns_at_height(start.feet, scene->world->bounds.min.z - GROUND_U);
    if (!ns_hit_something(sweep(scene, hull, start.feet, depths))) {
        return NS_FAIL(error, "bots[%d].position: there is no ground under it", bot);
    }
    return true;
}

bool ns_drill_check(const NsDrill *drill, const NsStage *stage, NsError *error)
{
    static const NsSettings UNREAD = {0};
    if (!check_numbers(drill, stage, error) || !check_movers(drill, stage->map, error)) {
        return false;
    }
    NsPlay play = {.stage = stage, .profile = &stage->profile, .settings = &UNREAD};
    play.scene = make_scene(&play.arena, drill, stage);
    ns_entities_create(&play);
    set_entities(&play, drill);
    bool ok = true;
    for (int i = 0; i < drill->bot_count && ok; i++) {
        const NsAgent agent = ns_drill_profile(stage->game, &drill->bots[i]).agent;
        ok = check_start(&play.scene, &agent, drill->bots[i].position, i, stage->map->frame, error);
    }
    ns_arena_free(&play.arena);
    return ok;
}

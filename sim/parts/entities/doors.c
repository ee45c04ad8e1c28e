#include "sim/parts/entities/doors.h"

#include "sim/core/bot.h"

static const float SHOT_RANGE_U = 8192.0f;

/* A leaf tries to push a body this far out of its way, and then twice as far, and so on. */
static const float PUSH_U = 2.0f;
enum { PUSHES_MAX = 16 };

/* The game's box probes pass breakables, and every door but a prop that is fully open. */
static void set_stage(NsScene *scene, NsDoorState *state, int stage)
{
    const NsDoor *door = state->door;
    const bool is_seen = door->kind == NS_DOOR_WALL ||
                         (door->kind == NS_DOOR_PROP && abs(stage) == door->last_stage);
    state->stage = stage;
    state->way = stage != 0 ? NS_ORDER(stage, 0) : state->way;
    ns_scene_set_moving(
        scene, state->solid,
        (NsMovingSolid){.volume = door->leaves[stage],
                        .stops_box_probes = is_seen,
                        .is_breakable = door->kind == NS_DOOR_BREAKABLE && stage == 0});
}

NsDoorState *ns_doors_create(NsScene *scene, NsArena *arena, const NsMap *map)
{
    const int first_solid = ns_scene_add_moving(scene, arena, map->doors.count);
    NsDoorState *doors = NS_ARENA_NEW(arena, NsDoorState, map->doors.count);
    for (int i = 0; i < map->doors.count; i++) {
        const NsDoor *door = &map->doors.items[i];
        doors[i] = (NsDoorState){.door = door,
                                 .solid = first_solid + i,
                                 .way = 1,
                                 .wanted_stage = door->starts_open ? door->last_stage : 0};
        set_stage(scene, &doors[i], doors[i].wanted_stage);
    }
    return doors;
}

static void *create(NsPlay *play)
{
    const NsMap *map = play->stage->map;
    return map->doors.count > 0 ? ns_doors_create(&play->scene, &play->arena, map) : NULL;
}

void ns_door_set(NsScene *scene, NsDoorState *state, float open)
{
    const int last = state->door->last_stage;
    set_stage(scene, state, (int)roundf(open * (float)last));
    state->wanted_stage = NS_ORDER(state->stage, 0) * last;
}

/* Once it has begun to swing one way, it keeps to that. */
void ns_door_send(NsDoorState *state, bool open, const NsBody *opener)
{
    const NsDoor *door = state->door;
    const int last = door->last_stage;
    if (state->stage == 0 && door->either_way) {
        state->way =
            opener != NULL &&
                    ns_distance(ns_box_centre(door->leaves[-last].bounds), opener->position) >
                        ns_distance(ns_box_centre(door->leaves[last].bounds), opener->position)
                ? -1
                : 1;
    }
    state->wanted_stage = open ? state->way * last : 0;
}

/* A bot's gun wears down the breakable that it shoots at or, if it has no mind to, runs into. */
static void touch(void *doors, NsPlay *play, NsBot *bot)
{
    NsScene *scene = &play->scene;
    const bool shoots = ns_dot(bot->input.shot, bot->input.shot) > 0.0f;
    if (scene->moving.breakable_count == 0 || (!shoots && bot->body.blocked_tick != scene->tick)) {
        return;
    }
    const NsVec3 eye = ns_body_eye(&bot->body);
    const int struck = shoots ? ns_scene_probe(scene, ns_hull(0.0f, 0.0f, 0.0f), eye,
                                               ns_along(eye, bot->input.shot, SHOT_RANGE_U))
                                    .solid
                              : bot->body.blocker;
    const NsWeapon *weapon = &bot->profile.weapon;
    for (int i = 0; i < play->stage->map->doors.count; i++) {
        NsDoorState *state = (NsDoorState *)doors + i;
        if (state->door->kind == NS_DOOR_BREAKABLE &&
            ns_volume_has_solid(&state->door->leaves[state->stage], struck)) {
            ns_scene_note_influence(scene, bot->index);
            state->damage_taken +=
                weapon->damage * (float)weapon->pellets * play->profile->tick_s / weapon->shot_s;
            state->wanted_stage = state->damage_taken >= state->door->health;
        }
    }
}

/* Whether the body is clear of the leaf at `stage`, or has been pushed clear. */
static bool clear_way(NsScene *scene, const NsDoorState *state, int stage, NsBody *body)
{
    const NsVolume *next = &state->door->leaves[stage];
    const NsBox hull = ns_agent_hull(&body->profile->agent, body->crouched);
    const NsVec3 way = ns_unit(ns_sub(ns_box_centre(next->bounds),
                                      ns_box_centre(state->door->leaves[state->stage].bounds)));
    for (int i = 0; i <= (state->door->kind == NS_DOOR_BRUSH ? PUSHES_MAX : 0); i++) {
        const NsVec3 feet = ns_along(body->position, way, PUSH_U * (float)i);
        if (!ns_world_volume_touches(scene->world, next, hull, feet)) {
            if (i > 0 && ns_hit_something(ns_scene_move(scene, body->body, &body->nearby, hull,
                                                        body->position, feet))) {
                return false;
            }
            body->position = feet;
            ns_scene_set_body(scene, body->body, ns_body_box(body));
            return true;
        }
    }
    return false;
}

static void swing(NsPlay *play, NsDoorState *state)
{
    const NsDoor *door = state->door;
    const int stage = state->stage + NS_ORDER(state->wanted_stage, state->stage);
    for (int i = 0; i < play->bot_count && ns_door_swings(door); i++) {
        NsBot *bot = ns_play_bot(play, i);
        if (bot->alive && !clear_way(&play->scene, state, stage, &bot->body)) {
            ns_scene_note_influence(&play->scene, i);
            ns_bot_hurt_otherwise(
                play, bot, door->damage, "crushed",
                ns_scene_info_of(&play->scene, door->leaves[0].first_solid)->name);
            if (!door->crushes) {
                state->wanted_stage = state->wanted_stage == 0 ? state->way * door->last_stage : 0;
            }
            return;
        }
    }
    set_stage(&play->scene, state, stage);
}

static void step(void *doors, NsPlay *play)
{
    for (int i = 0; i < play->stage->map->doors.count; i++) {
        NsDoorState *state = (NsDoorState *)doors + i;
        if (state->stage != state->wanted_stage &&
            ++state->moving_ticks >=
                ns_ticks(play->profile, state->door->opening_s / (float)state->door->last_stage)) {
            state->moving_ticks = 0;
            swing(play, state);
        }
    }
}

const NsEntityKind NS_ENTITY_DOOR = {
    .module = {.name = "doors", .help = "Doors that swing, and solids that break or vanish"},
    .create = create,
    .touch = touch,
    .step = step};

NsDoorState *ns_doors_of(const NsPlay *play)
{
    return ns_entities_of(play, &NS_ENTITY_DOOR);
}

#include "sim/parts/entities/doors.h"

/* The game's box probes pass through a door unless it is fully open. */
static void set_stage(NsScene *scene, NsDoorState *state, int stage)
{
    state->stage = stage;
    ns_scene_set_moving(scene, state->solid,
                        (NsMovingSolid){state->door->leaves[stage],
                                        {0, 0, 0},
                                        abs(stage) == state->door->last_stage});
}

NsDoorState *ns_doors_create(NsScene *scene, NsArena *arena, const NsMap *map)
{
    const int first_solid = ns_scene_add_moving(scene, arena, map->doors.count);
    NsDoorState *doors = NS_ARENA_NEW(arena, NsDoorState, map->doors.count);
    for (int i = 0; i < map->doors.count; i++) {
        const NsDoor *door = &map->doors.items[i];
        doors[i] = (NsDoorState){.door = door,
                                 .solid = first_solid + i,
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
static int open_stage(const NsDoorState *state, NsVec3 feet)
{
    const NsDoor *door = state->door;
    const int last = door->last_stage;
    if (state->stage != 0 || !door->either_way) {
        return state->stage < 0 ? -last : last;
    }
    return ns_distance(ns_box_centre(door->leaves[-last].bounds), feet) >
                   ns_distance(ns_box_centre(door->leaves[last].bounds), feet)
               ? -last
               : last;
}

static void batter(NsScene *scene, NsDoorState *state, const NsBody *body)
{
    const int think_ticks = scene->profile->think_ticks;
    const NsVolume *leaf = &state->door->leaves[state->stage];
    const int piece = body->blocker - leaf->first_solid;
    if (piece >= 0 && piece < leaf->solid_count &&
        scene->tick - body->blocked_tick <= think_ticks) {
        state->battered_ticks += think_ticks;
        if (state->battered_ticks >= ns_ticks(scene->profile, state->door->opening_s)) {
            state->wanted_stage = state->door->last_stage;
            set_stage(scene, state, state->wanted_stage);
        }
    }
}

/* A bot opens the doors that it is near. */
static void use(void *doors, NsPlay *play, const NsBot *bot)
{
    NsScene *scene = &play->scene;
    const NsBox box = ns_body_box(&bot->body);
    for (int i = 0; i < play->stage->map->doors.count; i++) {
        NsDoorState *state = (NsDoorState *)doors + i;
        if (state->door->breaks) {
            batter(scene, state, &bot->body);
        } else if (ns_box_overlaps(state->door->reach, box)) {
            if (state->wanted_stage == 0) {
                state->wanted_stage = open_stage(state, bot->body.position);
            }
            state->used_tick = scene->tick;
        }
    }
}

static void step(void *doors, NsPlay *play)
{
    NsScene *scene = &play->scene;
    const NsProfile *profile = scene->profile;
    for (int i = 0; i < play->stage->map->doors.count; i++) {
        NsDoorState *state = (NsDoorState *)doors + i;
        const NsDoor *door = state->door;
        if (state->stage != state->wanted_stage) {
            state->used_tick = state->wanted_stage != 0 ? scene->tick : state->used_tick;
            if (++state->moving_ticks >=
                ns_ticks(profile, door->opening_s / (float)door->last_stage)) {
                state->moving_ticks = 0;
                set_stage(scene, state, state->stage + NS_ORDER(state->wanted_stage, state->stage));
            }
        } else if (state->stage != 0 && door->wait_s >= 0.0f && !door->starts_open &&
                   scene->tick - state->used_tick >
                       profile->think_ticks + ns_ticks(profile, door->wait_s)) {
            state->wanted_stage = 0;
        }
    }
}

const NsEntityKind NS_ENTITY_DOOR = {
    .module = {.name = "doors", .help = "Doors that open for a bot nearby, or break"},
    .create = create,
    .use = use,
    .step = step};

NsDoorState *ns_doors_of(const NsPlay *play)
{
    return ns_entities_of(play, &NS_ENTITY_DOOR);
}

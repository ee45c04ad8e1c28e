#include "sim/tools/hunt/invent.h"

#include "nav/base/trig.h"
#include "sim/core/loadout.h"
#include "sim/core/mode.h"

static const float WALK_MIN_U = 250.0f;
static const float WALK_MAX_U = 1000.0f;
static const float BEYOND_LINK_MAX_U = 300.0f;
static const float COVER_MIN_U = 64.0f;
static const float COVER_MAX_U = 400.0f;
static const float ENEMY_MIN_U = 128.0f;
static const float ENEMY_MAX_U = 1000.0f;
static const float NEAR_MIN_U = 40.0f; /* of a lead's place, where a displacement is cued */
static const float NEAR_MAX_U = 200.0f;
static const float USUAL_AREA_U = 64.0f;

static const float FIRST_S = 0.2f;
static const float LAST_S = 1.5f;
static const float WATCH_S = 2.0f;
static const float LONG_WATCH_S = 5.0f;
static const float AFTER_SHOVE_S = 0.9f;
static const float FIGHT_MIN_S = 1.0f;
static const float FIGHT_MAX_S = 5.0f;
static const float COVER_MIN_S = 1.5f;
static const float COVER_MAX_S = 3.0f;
static const float CLOCK_MAX_S = 180.0f;

enum { CONTENDERS = 4, WALK_STEPS_MAX = 64, ENEMY_LOOKS = 4, RANDOM_SHOVES_MAX = 2 };

/* Where a try is sent. Of ten draws, those past the last kind go to any goal, as a match's bots do.
 */
enum { OVER_LEAP, OVER_EXIT, ON_RANDOM_WALK, TO_RARE_GOAL, ROUTE_DRAWS = 10 };

static bool chance(NsInventor *inventor, double share)
{
    return ns_random_chance(&inventor->random, share);
}

/* To a tenth, which reads well in a scenario. */
static float between(NsInventor *inventor, float low, float high)
{
    return roundf(10 * ns_random_between(&inventor->random, low, high)) / 10;
}

static const NsMesh *mesh_of(const NsInventor *inventor)
{
    return &inventor->trails->stage->map->mesh;
}

typedef float Wear(const NsTrails *trails, int item);

/* A large area has room for more starts. */
static float starts_in(const NsTrails *trails, int area)
{
    const NsBox bounds = ns_mesh_area(&trails->stage->map->mesh, area)->bounds;
    return (float)trails->patches[area].starts /
           (USUAL_AREA_U + ns_distance_2d(bounds.min, bounds.max));
}

static float visits_to(const NsTrails *trails, int area)
{
    return (float)trails->patches[area].visits;
}

static float uses_of(const NsTrails *trails, int link)
{
    return (float)(trails->aims[link] + trails->crossings[link]);
}

/* Of a few drawn at random. */
static int least_worn(NsInventor *inventor, const NsIntList *items, Wear *wear)
{
    int best = items->items[ns_random_below(&inventor->random, items->count)];
    for (int i = 1; i < CONTENDERS; i++) {
        const int other = items->items[ns_random_below(&inventor->random, items->count)];
        best = wear(inventor->trails, other) < wear(inventor->trails, best) ? other : best;
    }
    return best;
}

/* The area at the end of a random walk of about that length, which leads away from `origin`. */
static int random_walk(NsInventor *inventor, int area, NsVec3 origin, float length_u)
{
    const NsMesh *mesh = mesh_of(inventor);
    for (int step = 0, previous = NS_NO_AREA; step < WALK_STEPS_MAX && length_u > 0.0f; step++) {
        const NsArea *here = ns_mesh_area(mesh, area);
        const NsLink *best = NULL;
        float best_score = -INFINITY;
        for (int i = 0; i < here->link_count; i++) {
            const NsLink *link = ns_mesh_link(mesh, area, i);
            const float gain_u = ns_distance(ns_mesh_area(mesh, link->to)->centre, origin) -
                                 ns_distance(here->centre, origin);
            const float score =
                gain_u / (link->length_u + 1.0f) + ns_random_between(&inventor->random, 0.0f, 2.0f);
            if (link->to != previous && score > best_score &&
                ns_trails_can_take(inventor->trails, link)) {
                best = link;
                best_score = score;
            }
        }
        if (best == NULL) {
            break;
        }
        previous = area;
        area = best->to;
        length_u -= best->length_u;
    }
    return area;
}

static NsDrillOrder order_to(NsVec3 destination, bool chases)
{
    return (NsDrillOrder){.order = {.go = true,
                                    .destination = destination,
                                    .skip_ahead = !chases,
                                    .chase = chases,
                                    .keep_path_when_stuck = chases},
                          .arrival_u = NS_DRILL_ARRIVAL_U};
}

/* One of the scenario's own bots, at some time in its match. */
static void choose_bot(NsInventor *inventor, NsTry *try)
{
    const NsGame *game = inventor->trails->stage->game;
    const NsMode *mode = ns_mode_of(inventor->settings);
    try->bot.number =
        ns_random_below(&inventor->random, (int)inventor->settings->values[NS_SET_BOTS]);
    try->bot.class_index =
        ns_loadout_class(game, mode, inventor->settings, try->bot.number, inventor->random.state);
    try->bot.weapon = mode->has_combat ? ns_random_below(&inventor->random, game->weapon_count) : 0;
    try->bot.facing_degrees = roundf(between(inventor, 0.0f, 360.0f));
    try->drill.clock_s = roundf(between(inventor, 0.0f, CLOCK_MAX_S));
}

static NsCue cue(NsInventor *inventor, const NsVec3 *near)
{
    return near == NULL ? (NsCue){.at_s = between(inventor, FIRST_S, LAST_S)}
                        : (NsCue){FIRST_S, *near, between(inventor, NEAR_MIN_U, NEAR_MAX_U)};
}

static void add_shove(NsInventor *inventor, NsTry *try, const NsVec3 *near)
{
    const float speed_u_per_s = (float)inventor->settings->values[NS_SET_SHOVE_SPEED];
    const NsVec3 way = ns_direction(between(inventor, 0.0f, 360.0f) * NS_RADIANS_PER_DEGREE);
    if (speed_u_per_s > 0.0f) {
        try->bot.push_count += try->bot.push_count < NS_TRY_SHOVES_MAX;
        try->shoves[try->bot.push_count - 1] =
            (NsDrillPush){cue(inventor, near), ns_scale(way, speed_u_per_s)};
    }
}

/* The enemy stands on the mesh, in sight of `seen_from`. There is no fight if none can. */
static void add_fight(NsInventor *inventor, NsTry *try, NsStep seen_from, const NsVec3 *near)
{
    const NsStage *stage = inventor->trails->stage;
    const float eye_u = stage->profile.eye_u;
    for (int i = 0; i < ENEMY_LOOKS; i++) {
        const int area = random_walk(inventor, seen_from.area, seen_from.feet,
                                     between(inventor, ENEMY_MIN_U, ENEMY_MAX_U / (float)(i + 1)));
        const NsPatch *patch = &inventor->trails->patches[area];
        if (patch->has_goal && !ns_within(patch->goal, seen_from.feet, ENEMY_MIN_U) &&
            ns_world_sees(&stage->map->world, ns_raised(seen_from.feet, eye_u),
                          ns_raised(patch->goal, eye_u))) {
            try->bot.fight_count = 1;
            try->fight = (NsDrillFight){.cue = cue(inventor, near),
                                        .enemy = patch->goal,
                                        .has_enemy = true,
                                        .armed = true,
                                        .dodges = true};
            try->fight.seconds = between(inventor, FIGHT_MIN_S, FIGHT_MAX_S);
            return;
        }
    }
}

/* Under fire, it makes for a place near by, with its eyes on the enemy, and then goes on. */
static void add_cover(NsInventor *inventor, NsTry *try, NsStep from)
{
    const int area =
        random_walk(inventor, from.area, from.feet, between(inventor, COVER_MIN_U, COVER_MAX_U));
    const NsPatch *patch = &inventor->trails->patches[area];
    if (patch->has_goal && inventor->trails->stage->reach[0][area] == NS_REACH_INSIDE) {
        try->fight.dodges = false;
        try->bot.order_count = NS_TRY_ORDERS_MAX;
        try->orders[1] = order_to(patch->goal, false);
        try->orders[1].cue = try->fight.cue;
        try->orders[2] = try->orders[0];
        try->orders[2].cue.at_s = try->fight.cue.at_s + between(inventor, COVER_MIN_S, COVER_MAX_S);
        try->watch_s = try->orders[2].cue.at_s + WATCH_S;
    }
}

static NsTry plain_try(NsInventor *inventor, NsVec3 start, NsVec3 goal)
{
    NsTry try = {
        .drill = {.jitter_u = NS_DRILL_JITTER_U, .jitter_degrees = NS_DRILL_JITTER_DEGREES},
        .bot = {.position = start, .order_count = 1},
        .orders = {order_to(goal, chance(inventor, 1.0 / 3))}};
    choose_bot(inventor, &try);
    return try;
}

static int any_goal(NsInventor *inventor)
{
    const NsIntList *goals = &inventor->trails->goals;
    return goals->items[ns_random_below(&inventor->random, goals->count)];
}

static int choose_route(NsInventor *inventor, NsStep *start)
{
    NsTrails *trails = inventor->trails;
    const int kind = ns_random_below(&inventor->random, ROUTE_DRAWS);
    const NsIntList *links =
        kind == OVER_LEAP && trails->leaps.count > 0 ? &trails->leaps : &trails->exits;
    if (kind <= OVER_EXIT && links->count > 0) {
        const int index = least_worn(inventor, links, uses_of);
        const NsLink *link = &mesh_of(inventor)->links.items[index];
        trails->aims[index]++;
        *start =
            (NsStep){ns_trails_footprint(trails, link->from, &inventor->random), link->from, 0};
        return random_walk(inventor, link->to, start->feet,
                           between(inventor, -BEYOND_LINK_MAX_U, BEYOND_LINK_MAX_U));
    }
    const int area = least_worn(inventor, &trails->trodden, starts_in);
    trails->patches[area].starts++;
    *start = (NsStep){ns_trails_footprint(trails, area, &inventor->random), area, 0};
    if (kind <= ON_RANDOM_WALK) {
        return random_walk(inventor, area, start->feet, between(inventor, WALK_MIN_U, WALK_MAX_U));
    }
    return kind == TO_RARE_GOAL ? least_worn(inventor, &trails->goals, visits_to)
                                : any_goal(inventor);
}

NsTry ns_invent_try(NsInventor *inventor)
{
    NsStep start;
    const NsPatch *patches = inventor->trails->patches;
    const int end = choose_route(inventor, &start);
    NsTry try = plain_try(inventor, start.feet,
                          patches[patches[end].has_goal ? end : any_goal(inventor)].goal);
    try.watch_s = chance(inventor, 0.15) ? LONG_WATCH_S : WATCH_S;
    if (chance(inventor, 0.5)) {
        add_fight(inventor, &try, start, NULL);
    }
    if (try.bot.fight_count > 0 && chance(inventor, 0.25)) {
        add_cover(inventor, &try, start);
    }
    for (int i = 0; i < RANDOM_SHOVES_MAX; i++) {
        if (chance(inventor, 0.5)) {
            add_shove(inventor, &try, NULL);
        }
    }
    return try;
}

NsTry ns_invent_follow_up(NsInventor *inventor, const NsLead *lead)
{
    NsTry try = lead->try;
    NsStep start = lead->run_up[ns_random_below(&inventor->random, NS_RUN_UP_STEPS)];
    if (start.area != NS_NO_AREA && chance(inventor, 2.0 / 3)) {
        const NsVec3 goal = try.orders[0].order.destination;
        try = plain_try(inventor, start.feet, goal);
        try.watch_s = WATCH_S + AFTER_SHOVE_S;
        if (chance(inventor, 0.25)) {
            add_fight(inventor, &try, start, &lead->place);
        }
    } else if (chance(inventor, 0.5)) {
        try.orders[0] = order_to(try.orders[0].order.destination, !try.orders[0].order.chase);
        try.orders[2].order = try.orders[0].order;
    }
    if (chance(inventor, 2.0 / 3)) {
        add_shove(inventor, &try, &lead->place);
    }
    return try;
}

NsTry ns_invent_shove_into(const NsInventor *inventor, const NsTry *try, const NsDeadEnd *dead_end)
{
    const float speed_u_per_s = (float)inventor->settings->values[NS_SET_SHOVE_SPEED];
    const float at_s =
        roundf(100 * (float)ns_seconds(&inventor->trails->stage->profile, dead_end->tick)) / 100;
    NsTry shoved = *try;
    shoved.bot.push_count = 0;
    for (int i = 0; i < try->bot.push_count; i++) {
        if (try->shoves[i].cue.at_s < at_s) {
            shoved.shoves[shoved.bot.push_count++] = try->shoves[i];
        }
    }
    for (int i = 0; i < dead_end->shoves && shoved.bot.push_count < NS_TRY_SHOVES_MAX; i++) {
        shoved.shoves[shoved.bot.push_count++] =
            (NsDrillPush){{.at_s = at_s}, ns_scale(dead_end->way, speed_u_per_s)};
    }
    shoved.watch_s = at_s + AFTER_SHOVE_S;
    return shoved;
}

/* Sends a lone bot over each link, in a match of its own, on a mesh that offers no other way. The
 * follower quake3 routes on the AAS instead, and takes whatever way it would in the game.
 *
 * A bot gets three times the walk, and the ride if there is one, and some seconds more. So a link
 * that only costs it one stuck event is left for passes.c to find, as a stall. */
#include "nav/map/aas_near.h"
#include "nav/plan/aas_goal.h"
#include "sim/core/referee.h"
#include "sim/tools/check/check.h"
#include "sim/tools/check/lone_bot.h"

/* They differ in where the bot first looks, and which way it wriggles. */
enum { TRIES = 3 };
enum { AREAS_CROSSED_MAX = 8 };

typedef struct Walk {
    NsStage stage;
    NsMap map; /* borrows everything but its links */
    NsSettings settings;
    const NsStandingPlace *places;
    NsAasRoutes *routes; /* or NULL */
} Walk;

static bool is_in_mover(const Walk *walk, NsVec3 feet)
{
    const NsBox hull = ns_agent_hull(&walk->stage.profile.agent, false);
    for (int i = 0; i < walk->map.movers.count; i++) {
        const NsMover *mover = &walk->map.movers.items[i];
        if (mover->volume.solid_count > 0 &&
            ns_world_volume_touches(&walk->map.world, &mover->volume, hull,
                                    ns_sub(feet, mover->rest))) {
            return true;
        }
    }
    return false;
}

/* The link's own or, where a door stands on that, the neighbour furthest from its end; NS_NO_AREA
 * if there is none. */
static int start_area_of(const Walk *walk, const NsLink *link)
{
    const NsMesh *mesh = &walk->map.mesh;
    const NsStandingPlace *places = walk->places;
    if (ns_link_carries(link) ||
        (places[link->from].found && !is_in_mover(walk, places[link->from].feet))) {
        return link->from;
    }
    int best = NS_NO_AREA;
    float best_u = 0.0f;
    for (int i = 0; places[link->from].found && i < ns_mesh_area(mesh, link->from)->link_count;
         i++) {
        const NsLink *out = ns_mesh_link(mesh, link->from, i);
        const NsLink *back = ns_mesh_find_link(mesh, out->to, link->from);
        const float distance_u =
            ns_distance(places[out->to].feet, ns_mesh_area(mesh, link->to)->centre);
        if (out->to != link->to && back != NULL && back->kind == NS_LINK_PORTAL &&
            places[out->to].found && !is_in_mover(walk, places[out->to].feet) &&
            distance_u > best_u) {
            best = out->to;
            best_u = distance_u;
        }
    }
    return best;
}

static NsVec3 start_of(const Walk *walk, const NsLink *link)
{
    return ns_link_carries(link) ? ns_raised(link->portal[0], NS_SKIN_U)
                                 : walk->places[start_area_of(walk, link)].feet;
}

static NsVec3 goal_of(const Walk *walk, const NsLink *link)
{
    const NsStandingPlace *place = &walk->places[link->to];
    return place->found ? place->feet : ns_mesh_area(&walk->map.mesh, link->to)->centre;
}

static NsVec3 destination_of(const Walk *walk, const NsLink *link)
{
    return ns_area_nearest(ns_mesh_area(&walk->map.mesh, link->to), goal_of(walk, link));
}

/* The AAS area that quake3 makes for. */
static int aas_goal_of(const Walk *walk, const NsLink *link)
{
    return ns_aas_goal(walk->map.mesh.aas, &walk->map, walk->stage.profile.gravity_u_per_s2,
                       destination_of(walk, link))
        .area;
}

static int route_time_cs(const Walk *walk, const NsLink *link)
{
    const int from = ns_aas_start_area(walk->map.mesh.aas, start_of(walk, link));
    const int to = aas_goal_of(walk, link);
    return from != NS_AAS_SOLID && to != NS_AAS_SOLID ? ns_aas_time_cs(walk->routes, from, NULL, to)
                                                      : NS_AAS_NO_ROUTE;
}

/* As the game's bots judge it. Many areas are slivers, which a bot runs across between two ticks.
 */
static bool has_entered(const NsPlay *play, NsVec3 last_feet, int aas_area)
{
    int areas[AREAS_CROSSED_MAX];
    const NsBody *body = &play->bots[0].body;
    const int count = ns_aas_areas_along(play->mesh->aas, last_feet, body->position, areas, NULL,
                                         AREAS_CROSSED_MAX);
    bool has = ns_aas_start_area(play->mesh->aas, body->position) == aas_area;
    for (int i = 0; i < count; i++) {
        has |= areas[i] == aas_area;
    }
    return has;
}

static bool can_walk(const Walk *walk, const NsLink *link)
{
    const NsStandingPlace *to = &walk->places[link->to];
    return !link->closed && start_area_of(walk, link) != NS_NO_AREA &&
           (to->found || to->launches) &&
           (walk->routes == NULL || route_time_cs(walk, link) != NS_AAS_NO_ROUTE);
}

static bool hangs_out_of_reach(const Walk *walk, const NsLink *link)
{
    const NsAgent *agent = &walk->stage.profile.agent;
    return link->ladder != NS_NO_LADDER && link->rise_u > 0.0f &&
           walk->map.mesh.ladders.items[link->ladder].bottom.z - link->portal[0].z >
               agent->height_u + agent->max_jump_u;
}

/* On failure, `end` holds the cause and the blocker. */
static bool try_link(Walk *walk, const NsLink *link, uint64_t seed, NsEvent *end)
{
    const NsArea *to = ns_mesh_area(&walk->map.mesh, link->to);
    const NsStandingPlace *end_place = &walk->places[link->to];
    const NsVec3 start = start_of(walk, link);
    const NsVec3 goal = goal_of(walk, link);
    const NsVec3 portal = ns_lerp(link->portal[0], link->portal[1], 0.5f);
    const NsProfile *profile = &walk->stage.profile;
    const float route_s = walk->routes != NULL ? (float)route_time_cs(walk, link) / 100 : 0.0f;
    const NsOrder order = {
        .go = true, .destination = destination_of(walk, link), .route = NS_ROUTE_FASTEST};
    walk->settings.values[NS_SET_SECONDS] =
        ns_lone_bot_limit_s(&walk->stage, ns_distance(start, portal) + ns_distance(portal, goal),
                            route_s) +
        (link->kind == NS_LINK_RIDE ? 2 * walk->stage.ride_s : 0);
    NsMatch *match = ns_lone_bot_begin(&walk->stage, &walk->settings, NULL, &start, &order, seed);
    NsPlay *play = ns_match_play(match);
    NsBot *bot = ns_play_bot(play, 0);
    bot->area = start_area_of(walk, link);
    const int aas_goal = walk->routes != NULL ? aas_goal_of(walk, link) : NS_AAS_SOLID;
    NsVec3 last_feet = start;
    bool arrived = false;
    int first_trigger = NS_NO_TRIGGER;
    do {
        /* The trigger that starts a flight is not the one that ends it. */
        first_trigger = ns_link_carries(link) && first_trigger == NS_NO_TRIGGER ? bot->body.trigger
                                                                                : first_trigger;
        arrived = ns_lone_bot_has_arrived(play, to, goal) ||
                  (end_place->launches && bot->body.trigger != first_trigger) ||
                  (walk->routes != NULL && has_entered(play, last_feet, aas_goal));
        last_feet = bot->body.position;
    } while (!arrived && !(walk->routes != NULL && ns_match_referee(match, bot)->stalled) &&
             ns_match_step(match));
    *end = ns_play_event(play, bot, NULL);
    ns_play_blame_contact(play, end, bot);
    const NsEvent *loop = ns_progress_loop(&ns_match_referee(match, bot)->progress);
    if (!arrived && bot->alive) {
        ns_diagnose_unblocked(ns_match_goal_log(match, bot), play, end);
    }
    if (!bot->alive) {
        *end = (NsEvent){.cause = "death"};
    } else if (hangs_out_of_reach(walk, link)) {
        *end = (NsEvent){.cause = "ladder out of reach"};
    } else if (loop != NULL && loop->blocker != NULL) {
        *end = *loop;
    } else if (bot->body.position.z < ns_min(start.z, goal.z) - profile->agent.max_jump_u) {
        *end = (NsEvent){.cause = "fell"};
    }
    ns_match_destroy(match);
    return arrived;
}

/* Besides the link, a bot may need a step back onto its start, or off its end to where it can
 * stand. */
static void open_round(Walk *walk, const NsMesh *mesh, int index, bool open)
{
    const NsLink *link = &mesh->links.items[index];
    NsLink *links = walk->map.mesh.links.items;
    links[index].closed = !open;
    for (int i = 0; i < ns_mesh_area(mesh, link->from)->link_count; i++) {
        const int neighbour = ns_mesh_link(mesh, link->from, i)->to;
        const NsLink *back = ns_mesh_find_link(mesh, neighbour, link->from);
        if (back != NULL && neighbour != link->to) {
            links[back - mesh->links.items].closed = !open || back->closed;
        }
    }
    for (int i = 0; i < ns_mesh_area(mesh, link->to)->link_count; i++) {
        const NsLink *on = ns_mesh_link(mesh, link->to, i);
        const NsLink *back = ns_mesh_find_link(mesh, on->to, link->to);
        if (back != NULL && on->to != link->from &&
            back->rise_u <= walk->stage.profile.agent.step_u) {
            links[back - mesh->links.items].closed = !open || back->closed;
        }
    }
}

static void walk_link(NsCheck *check, Walk *walk, const NsMesh *mesh, int index)
{
    const NsLink *link = &mesh->links.items[index];
    NsEvent end = {0};
    /* The game's own bots are held to more: one stall or fall in a few tries is many in a match. */
    const bool must_always = walk->routes != NULL;
    bool crossed = must_always;
    open_round(walk, mesh, index, true);
    for (uint64_t seed = 0; seed < TRIES && crossed == must_always; seed++) {
        crossed = try_link(walk, link, seed, &end);
    }
    open_round(walk, mesh, index, false);
    if (!crossed) {
        const NsFinding finding = {.kind = NS_FINDING_FAILED_LINK,
                                   .area = link->from,
                                   .other = link->to,
                                   .position = ns_lerp(link->portal[0], link->portal[1], 0.5f),
                                   .cause = end.cause,
                                   .blocker = end.blocker};
        NS_PUSH(check->findings, finding);
    }
}

void ns_check_links(NsCheck *check, const NsStage *stage, const NsSettings *settings,
                    const NsStandingPlace *places)
{
    const NsMesh *mesh = &stage->map->mesh;
    Walk walk = {*stage, *stage->map, *settings, places, ns_check_routes(stage->map, settings)};
    walk.settings = ns_lone_bot_settings(settings, walk.routes != NULL);
    if (walk.routes == NULL) {
        walk.stage.map = &walk.map;
    }
    NsLink *links = walk.map.mesh.links.items = NS_NEW(NsLink, mesh->links.count);
    for (int i = 0; i < mesh->links.count; i++) {
        links[i] = mesh->links.items[i];
        links[i].closed = true;
    }
    for (int i = 0; i < mesh->links.count; i++) {
        const NsLink *link = &mesh->links.items[i];
        if (link->too_long) {
            NS_PUSH(check->findings,
                    ((NsFinding){
                        .kind = NS_FINDING_LONG_LINK,
                        .area = link->from,
                        .other = link->to,
                        .position = link->portal[0],
                        .cause = "it ends beyond the next tile, so Detour does not connect it"}));
        }
        if (!link->closed && !ns_link_passable(link, &stage->profile.agent)) {
            check->links_beyond_body++;
        } else if (!can_walk(&walk, link)) {
            check->links_unwalked++;
        } else {
            check->links_walked++;
            walk_link(check, &walk, mesh, i);
        }
    }
    free(links);
}

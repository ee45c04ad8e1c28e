/* Sends a lone bot past each link and back, from several places and at several speeds, on the whole
 * mesh and steering as in a match. Trouble that comes again at one place is a finding. */
#include <string.h>

#include "nav/base/hash.h"
#include "nav/base/parallel.h"
#include "sim/core/body_kind.h"
#include "sim/core/referee.h"
#include "sim/report/spots/spots.h"
#include "sim/study/arm_setup.h"
#include "sim/tools/check/check.h"
#include "sim/tools/check/lone_bot.h"

/* For each link. Less than three at one place may be chance. */
enum { TRIES = 4, FAILURES_MIN = 3 };

/* How far before and beyond the link a try begins and ends: from a stride to more than master looks
 * ahead, as it cuts corners by what it sees there. */
static const float LEAD_MIN_U = 32.0f;
static const float LEAD_MAX_U = 512.0f;

enum { LEAD_LINKS_MAX = 32, BOT_NUMBERS = 64 };

typedef struct Mishap {
    NsFinding finding;
    int neighbours; /* mishaps of its kind at its place, itself included; 0 once it is listed */
} Mishap;

typedef NS_LIST(Mishap) Mishaps;

/* What comes of one link's tries. */
typedef struct Tally {
    Mishaps mishaps;
    int tries;
} Tally;

typedef struct Passes {
    NsStage stage;
    NsSettings settings;
    void *prepared; /* by the follower */
    const NsStandingPlace *places;
    NsInbound inbound;
    Tally *tallies; /* by link, so that the threads change nothing */
    Mishaps mishaps;
} Passes;

static bool is_usable(const Passes *passes, int area)
{
    return passes->stage.reach[0][area] == NS_REACH_INSIDE && passes->places[area].found &&
           ns_stage_mover_at(&passes->stage, ns_agent_hull(&passes->stage.profile.agent, false),
                             passes->places[area].feet) == NULL;
}

/* A random neighbour that is further from `origin`, or NS_NO_AREA. */
static int step_away(const Passes *passes, int area, NsVec3 origin, bool backward, NsRandom *random)
{
    const NsMesh *mesh = &passes->stage.map->mesh;
    const NsArea *here = ns_mesh_area(mesh, area);
    int chosen = NS_NO_AREA;
    int choices = 0;
    int index = backward ? passes->inbound.newest[area] : here->first_link;
    for (; backward ? index >= 0 : index < here->first_link + here->link_count;
         index = backward ? passes->inbound.older[index] : index + 1) {
        const NsLink *link = &mesh->links.items[index];
        const int next = backward ? link->from : link->to;
        if (ns_link_passable(link, &passes->stage.profile.agent) &&
            ns_distance(ns_mesh_area(mesh, next)->centre, origin) >
                ns_distance(here->centre, origin) &&
            ns_random_below(random, ++choices) == 0) {
            chosen = next;
        }
    }
    return chosen;
}

/* The last usable area on a random walk from `area`, or NS_NO_AREA. */
static int lead_away(const Passes *passes, int area, NsVec3 origin, bool backward, NsRandom *random)
{
    const NsMesh *mesh = &passes->stage.map->mesh;
    const NsVec3 first = ns_mesh_area(mesh, area)->centre;
    const float lead_u = ns_random_between(random, LEAD_MIN_U, LEAD_MAX_U);
    int usable = NS_NO_AREA;
    for (int i = 0; i < LEAD_LINKS_MAX && area != NS_NO_AREA; i++) {
        usable = is_usable(passes, area) ? area : usable;
        if (usable == area && !ns_within(ns_mesh_area(mesh, area)->centre, first, lead_u)) {
            break;
        }
        area = step_away(passes, area, origin, backward, random);
    }
    return usable;
}

static void note(Tally *tally, const NsBot *bot, NsFindingKind kind, const NsEvent *event)
{
    const NsFinding finding = {.kind = kind,
                               .area = bot->area,
                               .other = NS_NO_AREA,
                               .position = event->position,
                               .cause = event->cause,
                               .blocker = event->blocker};
    NS_PUSH(tally->mishaps, ((Mishap){.finding = finding}));
}

/* Notes this tick's trouble. False if the bot is held or dead. */
static bool watch(Tally *tally, NsMatch *match, bool *has_fallen)
{
    const NsPlay *play = ns_match_play(match);
    const NsReferee *referee = ns_match_referee(match, play->bots);
    for (int i = 0; i < play->new_events.count; i++) {
        const NsEvent *event = &play->new_events.items[i];
        if (!*has_fallen && (!play->bots->alive || strcmp(event->kind, "fell_off") == 0) &&
            event->cause != NULL) {
            *has_fallen = true;
            note(tally, play->bots, NS_FINDING_FALL, event);
        }
    }
    const NsEvent *held = referee->stalled ? &referee->stall : ns_progress_loop(&referee->progress);
    if (held != NULL) {
        note(tally, play->bots, NS_FINDING_STALL, held);
    }
    return held == NULL && play->bots->alive;
}

/* The way back meets doors as the way there left them. */
static void go_and_return(const Passes *passes, Tally *tally, int from, int to, NsRandom *random)
{
    const NsMesh *mesh = &passes->stage.map->mesh;
    const NsVec3 start = passes->places[from].feet;
    const NsVec3 end = passes->places[to].feet;
    NsOrder order = {.go = true,
                     .destination = ns_area_nearest(ns_mesh_area(mesh, to), end),
                     .order_id = 1,
                     .skip_ahead = true};
    NsSettings settings = passes->settings;
    settings.values[NS_SET_SECONDS] =
        2 * (ns_lone_bot_limit_s(&passes->stage, ns_distance(start, end), 0.0f) +
             2 * passes->stage.ride_s);
    NsMatch *match = ns_lone_bot_begin(&passes->stage, &settings, passes->prepared, &start, &order,
                                       (uint64_t)ns_random_below(random, INT32_MAX));
    NsPlay *play = ns_match_play(match);
    NsBot *bot = ns_play_bot(play, 0);
    bot->area = from;
    bot->number = ns_random_below(random, BOT_NUMBERS);
    bot->body.velocity =
        ns_scale(ns_heading(start, end), ns_random_between(random, 0.0f, ns_top_speed(bot)));
    bool has_fallen = false;
    int goal = to;
    for (bool playing = true; playing;) {
        playing = ns_match_step(match);
        playing &= watch(tally, match, &has_fallen);
        if (ns_lone_bot_has_arrived(play, ns_mesh_area(mesh, goal), passes->places[goal].feet)) {
            if (goal == from) {
                break;
            }
            goal = from;
            order.destination = ns_area_nearest(ns_mesh_area(mesh, from), start);
            order.order_id++;
        }
    }
    ns_match_destroy(match);
}

/* Seeded by its place, so that a change elsewhere in the mesh leaves its tries alone. */
static void pass_link(void *context, int index)
{
    const Passes *passes = context;
    const NsMesh *mesh = &passes->stage.map->mesh;
    const NsLink *link = &mesh->links.items[index];
    Tally *tally = &passes->tallies[index];
    const NsVec3 near = ns_mesh_area(mesh, link->from)->centre;
    const NsVec3 far = ns_mesh_area(mesh, link->to)->centre;
    NsRandom random = ns_random_stream(ns_hash_vec(ns_hash_vec(0, near), far), "pass", 0, 0);
    for (int i = 0; i < TRIES && ns_link_passable(link, &passes->stage.profile.agent); i++) {
        const int from = lead_away(passes, link->from, far, true, &random);
        const int to = lead_away(passes, link->to, near, false, &random);
        if (from != NS_NO_AREA && to != NS_NO_AREA && from != to) {
            tally->tries++;
            go_and_return(passes, tally, from, to, &random);
        }
    }
}

static bool is_same_place(const Passes *passes, NsVec3 a, NsVec3 b)
{
    return ns_distance_2d(a, b) <= NS_SPOT_RADIUS_U &&
           fabsf(a.z - b.z) <= NS_SPOT_RISE_HEIGHTS * passes->stage.profile.agent.height_u;
}

static bool are_together(const Passes *passes, const Mishap *a, const Mishap *b)
{
    return a->finding.kind == b->finding.kind &&
           is_same_place(passes, a->finding.position, b->finding.position);
}

/* Adds `change` to the count of each unlisted mishap that is beside this one. */
static void tell_neighbours(Passes *passes, const Mishap *mishap, int change)
{
    for (int i = 0; i < passes->mishaps.count; i++) {
        Mishap *other = &passes->mishaps.items[i];
        if ((change > 0 || other->neighbours > 0) && are_together(passes, mishap, other)) {
            other->neighbours += change;
        }
    }
}

/* A link that cannot be crossed at all says more than the stalls at it. */
static bool is_known(const NsCheck *check, const Passes *passes, const NsFinding *finding)
{
    for (int i = 0; i < check->findings.count; i++) {
        const NsFinding *known = &check->findings.items[i];
        if (known->kind == NS_FINDING_FAILED_LINK && known->blocker == finding->blocker &&
            is_same_place(passes, known->position, finding->position)) {
            return true;
        }
    }
    return false;
}

typedef struct Culprit {
    const char *name;
    int failures;
} Culprit;

static int order_culprits(const void *first, const void *second)
{
    const Culprit *a = first;
    const Culprit *b = second;
    return a->failures != b->failures ? NS_ORDER(b->failures, a->failures)
                                      : strcmp(a->name, b->name);
}

/* Where bots meet several blockers, it is chance which one the finding is named after. */
static void name_culprits(const Passes *passes, Mishap *worst)
{
    NS_LIST(Culprit) culprits = {0};
    for (int i = 0; i < passes->mishaps.count; i++) {
        const Mishap *mishap = &passes->mishaps.items[i];
        if (mishap->neighbours == 0 || !are_together(passes, worst, mishap)) {
            continue;
        }
        const NsFinding *own = &mishap->finding;
        const char *name = own->blocker != NULL ? own->blocker
                           : own->cause != NULL ? own->cause
                                                : "unknown";
        int k = 0;
        while (k < culprits.count && strcmp(culprits.items[k].name, name) != 0) {
            k++;
        }
        if (k == culprits.count) {
            NS_PUSH(culprits, ((Culprit){name, 0}));
        }
        culprits.items[k].failures++;
    }
    ns_sort(culprits.items, culprits.count, sizeof(Culprit), order_culprits);
    for (int i = 0; i < culprits.count && i < NS_CULPRITS_MAX; i++) {
        if (i == 0 || NS_CULPRITS_MAX * culprits.items[i].failures >= worst->neighbours) {
            worst->finding.culprits[i] = culprits.items[i].name;
        }
    }
    free(culprits.items);
}

/* The worst place first. */
static void list_places(NsCheck *check, Passes *passes)
{
    Mishap *const first = passes->mishaps.items;
    const int count = passes->mishaps.count;
    for (int i = 0; i < count; i++) {
        tell_neighbours(passes, &first[i], 1);
    }
    while (count > 0) {
        Mishap worst = *first;
        for (int i = 0; i < count; i++) {
            worst = first[i].neighbours > worst.neighbours ? first[i] : worst;
        }
        if (worst.neighbours < FAILURES_MIN) {
            return;
        }
        worst.finding.failures = worst.neighbours;
        name_culprits(passes, &worst);
        if (!is_known(check, passes, &worst.finding)) {
            NS_PUSH(check->findings, worst.finding);
        }
        for (int i = 0; i < count; i++) {
            if (first[i].neighbours > 0 && are_together(passes, &worst, &first[i])) {
                first[i].neighbours = 0;
                tell_neighbours(passes, &first[i], -1);
            }
        }
    }
}

/* An engine's body is steered by its own follower, and any other by master. */
bool ns_check_passes(NsCheck *check, const NsStage *stage, const NsSettings *settings,
                     const NsStandingPlace *places, NsError *error)
{
    const NsSettings lone = ns_lone_bot_settings(settings, ns_body_kind_of(settings)->is_cylinder);
    const NsFollower *follower = ns_follower_at((int)lone.values[NS_SET_FOLLOWER]);
    const NsArmSetup setup = {stage, 0, &lone};
    void *prepared = NULL;
    if ((follower != ns_follower_at(0) && !ns_arm_setup_check(&setup, error)) ||
        (follower->prepare != NULL && (prepared = follower->prepare(&setup, error)) == NULL)) {
        return false;
    }
    const NsMesh *mesh = &stage->map->mesh;
    NsArena arena = {0};
    Passes passes = {.stage = *stage,
                     .settings = lone,
                     .prepared = prepared,
                     .places = places,
                     .inbound = ns_mesh_inbound(&arena, mesh, &stage->profile.agent),
                     .tallies = NS_ARENA_NEW(&arena, Tally, mesh->links.count)};
    ns_in_parallel(ns_core_count(), mesh->links.count, pass_link, &passes);
    for (int i = 0; i < mesh->links.count; i++) {
        const Tally *tally = &passes.tallies[i];
        check->tries += tally->tries;
        for (int k = 0; k < tally->mishaps.count; k++) {
            NS_PUSH(passes.mishaps, tally->mishaps.items[k]);
        }
        free(tally->mishaps.items);
    }
    list_places(check, &passes);
    free(passes.mishaps.items);
    ns_arena_free(&arena);
    if (prepared != NULL) {
        follower->release(prepared);
    }
    return true;
}

#include "sim/tools/repair/attempts.h"

#include "sim/tools/repair/links.h"

/* Of a setback's time. A bot that goes round in circles takes many links that are sound. */
static const double SHARE_MIN = 0.15;

/* A bot that comes back to one of its last few links has not got away from it. */
enum { LINKS_BEFORE = 2, RECENT_LINKS = 6 };

/* From this tick on. */
typedef struct Aim {
    int tick, link;
} Aim;

typedef NS_LIST(Aim) Aims;

struct NsAimLog {
    const NsMesh *mesh;
    const NsProfile *profile;
    Aims *bots;
    int bot_count;
};

NsAimLog *ns_aim_log_create(const NsMatchSpec *spec)
{
    NsAimLog *log = NS_NEW(NsAimLog, 1);
    const int bots = (int)spec->settings->values[NS_SET_BOTS];
    *log = (NsAimLog){ns_map_mesh(spec->stage->map, spec->mesh), &spec->stage->profile,
                      NS_NEW(Aims, bots), bots};
    return log;
}

void ns_aim_log_free(NsAimLog *log)
{
    for (int i = 0; log != NULL && i < log->bot_count; i++) {
        free(log->bots[i].items);
    }
    free(log != NULL ? log->bots : NULL);
    free(log);
}

/* For a follower that keeps its path to itself. */
static int link_toward(const NsMesh *mesh, const NsBot *bot, NsVec3 goal)
{
    const NsArea *area = ns_mesh_area(mesh, bot->area);
    int best = NS_NO_LINK;
    float best_u = INFINITY;
    for (int i = 0; i < area->link_count && !ns_area_contains(area, goal); i++) {
        const NsLink *link = ns_mesh_link(mesh, bot->area, i);
        const NsVec3 portal = ns_nearest_on_segment_2d(link->portal[0], link->portal[1], goal);
        const float length_u = ns_distance(bot->body.position, portal) + ns_distance(portal, goal);
        best = length_u < best_u ? area->first_link + i : best;
        best_u = ns_min(length_u, best_u);
    }
    return best;
}

static int link_in_hand(const NsMesh *mesh, const NsBot *bot, const NsIntent *intent)
{
    const NsPath *path = intent->path;
    if (path == NULL || path->count == 0) {
        return intent->has_goal && bot->area != NS_NO_AREA ? link_toward(mesh, bot, intent->goal)
                                                           : NS_NO_LINK;
    }
    /* A bot that has skipped ahead is still held at the way out of its own area. */
    int point = intent->goal_index < path->count ? intent->goal_index : path->count - 1;
    for (int i = point; i > 0; i--) {
        const int link = path->points[i].link;
        point = link >= 0 && mesh->links.items[link].from == bot->area ? i : point;
    }
    return path->points[point].link;
}

static int link_of(const NsMesh *mesh, const NsBot *bot, const NsIntent *intent)
{
    if (mesh->aas == NULL) {
        return link_in_hand(mesh, bot, intent);
    }
    if (intent->aas_link != NULL) {
        return (int)(intent->aas_link - mesh->aas->links.items);
    }
    const int index = link_in_hand(mesh, bot, intent);
    if (index == NS_NO_LINK) {
        return NS_NO_LINK;
    }
    const NsLink *link = &mesh->links.items[index];
    const NsRange links = mesh->aas->areas[ns_mesh_area(mesh, link->from)->id].links;
    for (int i = links.first; i < links.first + links.count; i++) {
        if ((uint32_t)mesh->aas->links.items[i].to == ns_mesh_area(mesh, link->to)->id) {
            return i;
        }
    }
    return NS_NO_LINK;
}

void ns_aim_log_update(NsAimLog *log, NsMatch *match)
{
    const NsPlay *play = ns_match_play(match);
    for (int i = 0; i < play->bot_count; i++) {
        if (!ns_match_has_thought(match, &play->bots[i])) {
            continue;
        }
        Aims *aims = &log->bots[i];
        const int last = aims->count > 0 ? aims->items[aims->count - 1].link : NS_NO_LINK;
        const NsIntent intent = ns_match_intent(match, &play->bots[i]);
        const int link = link_of(log->mesh, &play->bots[i], &intent);
        if (link != last) {
            NS_PUSH(*aims, ((Aim){play->scene.tick, link}));
        }
    }
}

void ns_aim_log_add_uses(const NsAimLog *log, int *uses)
{
    for (const Aims *aims = log->bots; aims < log->bots + log->bot_count; aims++) {
        for (int i = 0; i < aims->count; i++) {
            const int link = aims->items[i].link;
            bool is_new = link != NS_NO_LINK;
            for (int k = i > RECENT_LINKS ? i - RECENT_LINKS : 0; k < i; k++) {
                is_new &= aims->items[k].link != link;
            }
            if (is_new) {
                uses[link]++;
            }
        }
    }
}

/* Returns whether the link is new among those from `first` on. */
static bool add_attempt(NsTrial *trial, int first, NsAttempt attempt)
{
    for (int i = first; i < trial->attempts.count; i++) {
        NsAttempt *known = &trial->attempts.items[i];
        if (known->link == attempt.link) {
            known->cost_s += attempt.led_here ? 0.0f : attempt.cost_s;
            return false;
        }
    }
    NS_PUSH(trial->attempts, attempt);
    return true;
}

void ns_aim_log_add_attempts(const NsAimLog *log, NsSetback *setback, NsTrial *trial)
{
    const NsEvent *event = &setback->event;
    const Aims *aims = &log->bots[event->bot];
    const int first = trial->attempts.count;
    int until_tick = event->tick + ns_ticks(log->profile, (float)event->value);
    for (int i = aims->count - 1, before = 0; i >= 0 && before < LINKS_BEFORE; i--) {
        const Aim *aim = &aims->items[i];
        if (aim->tick < until_tick && aim->link != NS_NO_LINK) {
            const bool led_here = until_tick <= event->tick;
            const int ticks = until_tick - (aim->tick > event->tick ? aim->tick : event->tick);
            const double share = led_here ? 1 : ns_seconds(log->profile, ticks) / event->value;
            before +=
                add_attempt(trial, first,
                            (NsAttempt){aim->link, (float)share * setback->cost_s, 1, led_here}) &&
                led_here;
        }
        until_tick = aim->tick < until_tick ? aim->tick : until_tick;
    }
    int count = first;
    for (int i = first; i < trial->attempts.count; i++) {
        trial->attempts.items[count] = trial->attempts.items[i];
        count += trial->attempts.items[i].cost_s >= SHARE_MIN * setback->cost_s;
    }
    trial->attempts.count = count;
    setback->attempt_count = count - first;
}

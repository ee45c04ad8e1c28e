/* A bot that is sent somewhere else starts afresh, unless it is in a stall. Stalls that overlap are
 * one, and its length includes the last steps to the spot and the first from it. */
#include "sim/core/referee.h"

#include <assert.h>

#include "nav/map/platform.h"

static const float STALL_RADIUS_HULL_WIDTHS = 2.0f;

/* A slow body needs a smaller spot, or its every turn and dodge would be a stall. */
static const float STALL_RADIUS_WALK_S = 0.4f;

static const float AT_LIFT_U = 64.0f;

static void log_stall(NsReferee *referee, NsPlay *play, int end_tick)
{
    referee->stall.value = ns_seconds(play->profile, end_tick - referee->stall.tick);
    referee->stall.has_value = true;
    referee->stalled = false;
    referee->logged_tick = end_tick;
    ns_play_note(play, referee->stall);
    play->metrics[NS_METRIC_STALLS]++;
    play->metrics[NS_METRIC_STALLED_S] += referee->stall.value;
}

static bool is_stalled_now(const NsReferee *referee, const NsPlay *play)
{
    return referee->stalled &&
           play->scene.tick - referee->confined_tick <= play->profile->think_ticks;
}

static float stall_radius_u(const NsProfile *profile)
{
    return ns_min(STALL_RADIUS_HULL_WIDTHS * 2 * profile->agent.half_width_u,
                  STALL_RADIUS_WALK_S * profile->normal_u_per_s);
}

static void end_spell(NsReferee *referee, NsPlay *play)
{
    if (referee->stalled) {
        log_stall(referee, play,
                  is_stalled_now(referee, play) ? play->scene.tick : referee->confined_tick);
    }
    referee->sample_count = 0;
}

void ns_referee_close(NsReferee *referee, NsPlay *play, const NsBot *bot)
{
    end_spell(referee, play);
    ns_progress_close(&referee->progress, play, bot);
}

void ns_referees_finish(NsReferee *referees, NsPlay *play)
{
    double made_good_u = 0;
    double walkable_u = 0;
    for (int i = 0; i < play->bot_count; i++) {
        ns_referee_close(&referees[i], play, &play->bots[i]);
        made_good_u += referees[i].progress.odometer.made_good_u;
        walkable_u += referees[i].progress.odometer.walkable_u;
    }
    play->metrics[NS_METRIC_PROGRESS] = walkable_u > 0 ? fmax(made_good_u, 0) / walkable_u : 0;
}

static void watch_for_stranding(NsReferee *referee, NsPlay *play, const NsBot *bot)
{
    /* A body on cells is not bound by the mesh's links. */
    if (bot->area == NS_NO_AREA || !bot->body.on_ground || play->stage->cells != NULL) {
        return;
    }
    const bool stranded =
        play->stage->body_reach[play->mesh_index][bot->area] == NS_REACH_STRANDED ||
        ns_stage_is_unmeshed_trap(play->stage, play->mesh_index, bot->body.position);
    if (stranded && !referee->stranded) {
        ns_play_note(play, ns_play_event(play, bot, "stranded"));
        play->metrics[NS_METRIC_STRANDED]++;
    }
    referee->stranded = stranded;
}

static NsVec3 sample_before(const NsReferee *referee, int thinks)
{
    return referee->samples[(referee->sample_count - 1 - thinks) % NS_REFEREE_SAMPLES_MAX];
}

/* Whether the last `thinks` were spent near the place where they began or, if `anywhere`, near the
 * middle of them all. */
static bool is_confined(const NsReferee *referee, int thinks, bool anywhere, float radius_u)
{
    assert(thinks < NS_REFEREE_SAMPLES_MAX);
    if (referee->sample_count <= thinks) {
        return false;
    }
    const NsVec3 first = sample_before(referee, thinks);
    if (!ns_within(first, sample_before(referee, 0), 2 * radius_u)) {
        return false;
    }
    NsBox bounds = ns_box(first, first);
    for (int i = 0; i < thinks && anywhere; i++) {
        bounds = ns_box_with(bounds, sample_before(referee, i));
    }
    for (int i = 0; i <= thinks; i++) {
        if (!ns_within(sample_before(referee, i), ns_box_centre(bounds), radius_u)) {
            return false;
        }
    }
    return true;
}

/* A stall is a run of overlapping windows of time, each spent near one spot. */
static void watch_for_stall(NsReferee *referee, NsPlay *play, const NsBot *bot,
                            const NsOrder *order)
{
    const NsProfile *profile = play->profile;
    const float radius_u = stall_radius_u(profile);
    const int short_window = ns_thinks(profile, NS_STALL_MIN_S);
    const int long_window = ns_thinks(profile, NS_STALL_NOTICED_S);
    referee->samples[referee->sample_count++ % NS_REFEREE_SAMPLES_MAX] = bot->body.position;
    const int thinks = is_confined(referee, long_window, true, radius_u)     ? long_window
                       : is_confined(referee, short_window, false, radius_u) ? short_window
                                                                             : 0;
    if (thinks == 0) {
        return;
    }
    const int window_tick = play->scene.tick - thinks * profile->think_ticks;
    if (referee->stalled && window_tick > referee->confined_tick) {
        log_stall(referee, play, referee->confined_tick);
    }
    const int start_tick = window_tick > referee->logged_tick ? window_tick : referee->logged_tick;
    referee->confined_tick = play->scene.tick;
    ns_progress_lose_since(&referee->progress, play, start_tick);
    if (!referee->stalled) {
        referee->stalled = true;
        referee->stall = ns_play_event_toward(play, bot, "stall", order->destination);
        referee->stall.tick = start_tick;
    }
    referee->stall.tick = start_tick < referee->stall.tick ? start_tick : referee->stall.tick;
    if (referee->stall.blocker == NULL) {
        NsEvent blamed = referee->stall;
        ns_play_blame_contact(play, &blamed, bot);
        /* A cause that has been found stands until something blocks the bot. */
        referee->stall = referee->stall.cause == NULL || strcmp(blamed.cause, NS_UNBLOCKED) != 0
                             ? blamed
                             : referee->stall;
    }
}

/* A window that reaches back to `tick` holds every sample since, so it cannot be confined if two of
 * those are far apart. */
bool ns_referee_has_settled(const NsReferee *referee, const NsPlay *play, int tick)
{
    const NsProfile *profile = play->profile;
    const int thinks_since = (play->scene.tick - 1 - tick) / profile->think_ticks;
    if (thinks_since < 2) {
        return false;
    }
    if (thinks_since > ns_thinks(profile, NS_STALL_NOTICED_S) ||
        referee->sample_count < thinks_since) {
        return true;
    }
    return !ns_within(sample_before(referee, 0), sample_before(referee, thinks_since - 1),
                      2 * stall_radius_u(profile) + 1.0f);
}

/* Turning round on being sent somewhere else is no stall, but new orders end none in progress. */
static bool is_redirected(const NsReferee *referee, const NsPlay *play, const NsOrder *order)
{
    return order->order_id != referee->order_id && !is_stalled_now(referee, play) &&
           !ns_within(order->destination, referee->destination, stall_radius_u(play->profile));
}

/* A lift that keeps its own time makes everyone wait, which is no fault until that has gone on too
 * long. The allowance begins again only for a bot that has gone well away, or arrived. */
static bool waits_for_lift(NsReferee *referee, const NsPlay *play, const NsBot *bot,
                           const NsOrder *order)
{
    const NsMap *map = play->stage->map; /* A log of positions has none. */
    const NsMover *nearest = NULL;
    float nearest_u = 2 * AT_LIFT_U;
    for (int i = 0; map != NULL && i < map->movers.count; i++) {
        const NsMover *lift = &map->movers.items[i];
        const NsVec3 feet = bot->body.position;
        const float distance_u =
            lift->finishes_trips ? ns_distance(ns_box_nearest(ns_platform_shaft(lift), feet), feet)
                                 : INFINITY;
        nearest = distance_u < nearest_u ? lift : nearest;
        nearest_u = ns_min(distance_u, nearest_u);
    }
    if (nearest == NULL || order->arrived || !order->go) {
        referee->lift_due_tick = 0;
    } else if (nearest_u <= AT_LIFT_U && referee->lift_due_tick == 0) {
        referee->lift_due_tick = ns_play_after(play, ns_platform_patience_s(nearest));
    }
    return nearest_u <= AT_LIFT_U && !ns_play_due(play, referee->lift_due_tick);
}

void ns_referee_watch(NsReferee *referee, NsPlay *play, const NsBot *bot, const NsOrder *order)
{
    watch_for_stranding(referee, play, bot);
    if (waits_for_lift(referee, play, bot, order)) {
        end_spell(referee, play);
        ns_progress_wait(&referee->progress, play, bot);
        return;
    }
    if (!order->go || order->arrived || is_redirected(referee, play, order)) {
        end_spell(referee, play);
    }
    referee->order_id = order->order_id;
    referee->destination = order->destination;
    if (order->go) {
        watch_for_stall(referee, play, bot, order);
    }
    /* After that, so that time in a stall is not logged as a loop too. */
    ns_progress_watch(&referee->progress, play, bot, order, stall_radius_u(play->profile));
}

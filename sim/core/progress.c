/* Distance is the straight line or, where that is clearly longer, the landmarks' estimate of the
 * way along the task's mesh. A destination's own movement does not count. If the destination has
 * changed since a bot was last at a place, coming back is a loop only if it has milled about and
 * got no nearer. */
#include "sim/core/progress.h"

#include "nav/map/platform.h"
#include "sim/core/referee.h"

static const float BREADCRUMB_S = 1.0f;

/* Milling about keeps within this many radii, for longer than a few about-turns there take. */
static const float MILLING_RADII = 4.0f;
static const float MILLING_S = 12.0f;

/* A moving destination gives a circling bot a little way by chance. */
static const double CHANCE_PACE_SHARE = 0.05;

static int oldest_breadcrumb(const NsProgress *progress)
{
    return progress->breadcrumb_count > NS_BREADCRUMBS ? progress->breadcrumb_count - NS_BREADCRUMBS
                                                       : 0;
}

static NsBreadcrumb *breadcrumb_at(NsProgress *progress, int index)
{
    return &progress->breadcrumbs[index % NS_BREADCRUMBS];
}

/* Only the bot's own movement counts, and not its destination's. */
static void add_way_made_good(NsProgress *progress, const NsPlay *play, const NsBot *bot)
{
    const NsLandmarks *landmarks = &play->stage->landmarks;
    const float before_u = ns_bearings_distance(landmarks, &progress->bot, &progress->destination);
    ns_bearings_move(&progress->bot, landmarks, bot->body.position);
    if (progress->is_sent) {
        progress->odometer.made_good_u +=
            before_u - ns_bearings_distance(landmarks, &progress->bot, &progress->destination);
    }
}

/* `ticks` are those since `from_tick` that were not lost already. */
static void lose(NsProgress *progress, NsPlay *play, int from_tick, int ticks)
{
    progress->odometer.useful_ticks -= ticks;
    if (from_tick > progress->lost_until_tick || from_tick < progress->lost_from_tick) {
        progress->lost_from_tick = from_tick;
    }
    progress->lost_until_tick = play->scene.tick;
    play->metrics[NS_METRIC_LOST_S] += ns_seconds(play->profile, ticks);
}

void ns_progress_lose_since(NsProgress *progress, NsPlay *play, int tick)
{
    const int since = tick > progress->lost_until_tick ? tick : progress->lost_until_tick;
    const int earlier = tick < progress->lost_from_tick ? progress->lost_from_tick - tick : 0;
    lose(progress, play, tick, earlier + play->scene.tick - since);
}

/* Less than a stall's worth is only the way into one, or out of it. */
const NsEvent *ns_progress_loop(const NsProgress *progress)
{
    return progress->looped_ticks > 0 && progress->loop.value >= NS_STALL_MIN_S ? &progress->loop
                                                                                : NULL;
}

static void log_loop(NsProgress *progress, NsPlay *play)
{
    if (ns_progress_loop(progress) != NULL) {
        ns_play_note(play, progress->loop);
    }
    progress->looped_ticks = 0;
}

/* Names a jump pad or a teleporter that has acted on the bot during the loop, about where it was
 * turned back. One that it only took on the way is not to blame. */
static void blame_trigger(NsEvent *loop, const NsPlay *play, const NsBot *bot)
{
    const NsMap *map = play->stage->map; /* That of a log of positions has no triggers. */
    if (map == NULL || bot->body.trigger == NS_NO_TRIGGER ||
        bot->body.trigger >= map->triggers.count || bot->body.triggered_tick < loop->tick) {
        return;
    }
    const NsTrigger *trigger = &map->triggers.items[bot->body.trigger];
    const NsVec3 nearest = ns_box_nearest(trigger->volume.bounds, loop->position);
    if (ns_distance_2d(nearest, loop->position) <= ns_run_speed(bot) * BREADCRUMB_S) {
        loop->cause = trigger->kind == NS_TRIGGER_TELEPORT ? "teleporter" : "jump_pad";
        loop->blocker = trigger->name;
        loop->position = nearest;
    }
}

/* A loop is placed where the bot had got furthest, which is near whatever turned it back. */
static void begin_loop(NsProgress *progress, const NsPlay *play, const NsBot *bot, int first)
{
    int furthest = first;
    for (int i = first; i < progress->breadcrumb_count; i++) {
        if (breadcrumb_at(progress, i)->odometer.made_good_u >
            breadcrumb_at(progress, furthest)->odometer.made_good_u) {
            furthest = i;
        }
    }
    progress->loop = ns_play_event_toward(play, bot, "no_progress", progress->destination.position);
    progress->loop.tick = breadcrumb_at(progress, first)->tick;
    progress->loop.position = progress->trail[furthest % NS_BREADCRUMBS];
    progress->loop.has_area = false;
    blame_trigger(&progress->loop, play, bot);
}

/* New orders may rightly bring a bot back the way it came. So where they have changed, it must have
 * milled about in one small place, and made no way good. */
static bool has_milled_about(NsProgress *progress, const NsPlay *play, const NsBot *bot, int first,
                             float radius_u)
{
    const NsOdometer *now = &progress->odometer;
    const NsOdometer *then = &breadcrumb_at(progress, first)->odometer;
    if (now->sent_ticks - then->sent_ticks < ns_ticks(play->profile, MILLING_S)) {
        return false;
    }
    for (int i = first; i < progress->breadcrumb_count; i++) {
        if (!ns_within(progress->trail[i % NS_BREADCRUMBS], bot->body.position,
                       MILLING_RADII * radius_u)) {
            return false;
        }
    }
    add_way_made_good(progress, play, bot);
    return now->made_good_u - then->made_good_u <=
           radius_u + CHANCE_PACE_SHARE * (now->walkable_u - then->walkable_u);
}

/* A bot that is back where it was has lost whatever it has taken beyond the time that it first
 * needed to get there. A long way round never comes back. */
static void watch_for_loop(NsProgress *progress, NsPlay *play, const NsBot *bot, float radius_u)
{
    const NsOdometer *now = &progress->odometer;
    const int latest_ticks = now->sent_ticks - ns_ticks(play->profile, NS_STALL_NOTICED_S);
    for (int i = oldest_breadcrumb(progress); i < progress->breadcrumb_count; i++) {
        if (!ns_within(progress->trail[i % NS_BREADCRUMBS], bot->body.position, radius_u)) {
            continue;
        }
        const NsBreadcrumb *then = breadcrumb_at(progress, i);
        const int ticks = now->useful_ticks - then->odometer.useful_ticks;
        if (then->odometer.sent_ticks > latest_ticks || ticks <= 0) {
            return;
        }
        if (then->tick >= progress->destination_tick ||
            has_milled_about(progress, play, bot, i, radius_u)) {
            if (then->tick > progress->lost_until_tick) {
                log_loop(progress, play);
            }
            if (progress->looped_ticks == 0) {
                begin_loop(progress, play, bot, i);
            }
            progress->looped_ticks += ticks;
            progress->loop =
                ns_with_value(progress->loop, ns_seconds(play->profile, progress->looped_ticks));
            lose(progress, play, then->tick, ticks);
            return;
        }
    }
}

static void drop_breadcrumb(NsProgress *progress, const NsPlay *play, const NsBot *bot)
{
    const int count = progress->breadcrumb_count;
    if (count == 0 ||
        progress->odometer.sent_ticks >= breadcrumb_at(progress, count - 1)->odometer.sent_ticks +
                                             ns_ticks(play->profile, BREADCRUMB_S)) {
        add_way_made_good(progress, play, bot);
        progress->trail[count % NS_BREADCRUMBS] = bot->body.position;
        *breadcrumb_at(progress, count) = (NsBreadcrumb){play->scene.tick, progress->odometer};
        progress->breadcrumb_count++;
    }
}

void ns_progress_watch(NsProgress *progress, NsPlay *play, const NsBot *bot, const NsOrder *order,
                       float radius_u)
{
    if (progress->is_sent) {
        progress->odometer.sent_ticks += play->profile->think_ticks;
        progress->odometer.useful_ticks += play->profile->think_ticks;
        progress->odometer.walkable_u += ns_top_speed(bot) * ns_think_s(play->profile);
    }
    if (order->go != progress->is_sent ||
        (order->go && !ns_within(order->destination, progress->destination.position, radius_u))) {
        add_way_made_good(progress, play, bot);
        progress->is_sent = order->go;
        progress->destination_tick = play->scene.tick;
        progress->destination.is_known = false;
        ns_bearings_move(&progress->destination, &play->stage->landmarks, order->destination);
    }
    if (order->arrived) {
        progress->breadcrumb_count = 0;
    }
    if (order->go) {
        watch_for_loop(progress, play, bot, radius_u);
        drop_breadcrumb(progress, play, bot);
    }
}

void ns_progress_wait(NsProgress *progress, const NsPlay *play, const NsBot *bot)
{
    progress->odometer.walkable_u += ns_top_speed(bot) * ns_think_s(play->profile);
}

void ns_progress_close(NsProgress *progress, NsPlay *play, const NsBot *bot)
{
    add_way_made_good(progress, play, bot);
    log_loop(progress, play);
    progress->is_sent = false;
    progress->breadcrumb_count = 0;
}

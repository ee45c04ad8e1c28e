#include "sim/match/referee.h"

#include <assert.h>

static const float STALL_MIN_S = 2.0f;
static const float STALL_RADIUS_HULL_WIDTHS = 2.0f;

void ns_referee_close(NsReferee *referee, NsPlay *play)
{
    if (referee->stalled) {
        const double seconds = ns_seconds(play->profile, play->scene.tick - referee->stall.tick);
        referee->stall.value = seconds;
        referee->stall.has_value = true;
        ns_play_note(play, referee->stall);
        play->metrics[NS_METRIC_STALLS]++;
        play->metrics[NS_METRIC_STALLED_S] += seconds;
    }
    referee->stalled = false;
    referee->sample_count = 0;
}

static void watch_for_stranding(NsReferee *referee, NsPlay *play, const NsBot *bot)
{
    if (bot->area == NS_NO_AREA || !bot->body.on_ground) {
        return;
    }
    const bool stranded = play->stage->reach[bot->area] == NS_REACH_STRANDED;
    if (stranded && !referee->stranded) {
        ns_play_note(play, ns_play_event(play, bot, "stranded"));
        play->metrics[NS_METRIC_STRANDED]++;
    }
    referee->stranded = stranded;
}

/* Every sample gets its turn as the spot. A fixed anchor would miss a bot that shuffles to and fro
 * with the anchor at one end. */
static void watch_for_stall(NsReferee *referee, NsPlay *play, const NsBot *bot,
                            const NsOrder *order, float radius_u)
{
    const int think_ticks = play->profile->think_ticks;
    const int window = (ns_ticks(play->profile, STALL_MIN_S) + think_ticks - 1) / think_ticks;
    assert(window < NS_REFEREE_SAMPLES_MAX);
    const int newest = referee->sample_count++;
    referee->samples[newest % NS_REFEREE_SAMPLES_MAX] = bot->body.position;
    if (newest < window) {
        return;
    }
    const NsVec3 spot = referee->samples[(newest - window) % NS_REFEREE_SAMPLES_MAX];
    for (int i = newest; i > newest - window; i--) {
        if (!ns_within(referee->samples[i % NS_REFEREE_SAMPLES_MAX], spot, radius_u)) {
            return;
        }
    }
    referee->stalled = true;
    referee->stall = ns_play_event(play, bot, "stall");
    referee->stall.tick -= window * think_ticks;
    referee->stall.goal = order->destination;
    referee->stall.has_goal = true;
    ns_play_blame_contact(play, &referee->stall, bot);
    referee->spot = spot;
}

void ns_referee_watch(NsReferee *referee, NsPlay *play, const NsBot *bot, const NsOrder *order)
{
    const float radius_u = STALL_RADIUS_HULL_WIDTHS * 2 * play->profile->agent.half_width_u;
    watch_for_stranding(referee, play, bot);
    if (!order->go || order->arrived ||
        (referee->stalled && !ns_within(bot->body.position, referee->spot, radius_u))) {
        ns_referee_close(referee, play);
    }
    if (order->go && !referee->stalled) {
        watch_for_stall(referee, play, bot, order, radius_u);
    }
}

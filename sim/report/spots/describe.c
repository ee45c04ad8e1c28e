/* A spot's counts, and what is usually to blame. */
#include <string.h>

#include "sim/report/spots/episodes.h"

static void add_to(NsSpotTally *tally, const NsEpisode *episode, const NsEpisode *before)
{
    tally->episodes++;
    tally->stalled_s += episode->stalled_s;
    tally->bots += before == NULL || before->visitor != episode->visitor;
    tally->matches += before == NULL || before->event->pair != episode->event->pair ||
                      before->event->arm != episode->event->arm;
}

static int order_texts(const char *a, const char *b)
{
    return a == b ? 0 : a == NULL ? 1 : b == NULL ? -1 : strcmp(a, b);
}

static int order_blame(const NsIncident *a, const NsIncident *b)
{
    const int order = order_texts(a->blocker, b->blocker);
    return order != 0 ? order : order_texts(a->cause, b->cause);
}

/* A bot's first episode at the spot. */
typedef struct Vote {
    const NsIncident *event;
    float stalled_s;
    float distance_u; /* from the centre */
} Vote;

static int order_votes(const void *first, const void *second)
{
    const Vote *a = first;
    const Vote *b = second;
    const int order = order_blame(a->event, b->event);
    return order != 0                     ? order
           : a->stalled_s != b->stalled_s ? NS_ORDER(a->stalled_s, b->stalled_s)
                                          : NS_ORDER(a->event, b->event);
}

/* Of those that stalled as long as the middle third did, the nearest to the centre. */
static const NsIncident *middling_event(const Vote *votes, int count)
{
    const float shortest_s = votes[count / 3].stalled_s;
    const float longest_s = votes[count - 1 - count / 3].stalled_s;
    const Vote *best = NULL;
    for (const Vote *vote = votes; vote < votes + count; vote++) {
        if (vote->stalled_s >= shortest_s && vote->stalled_s <= longest_s &&
            (best == NULL || vote->distance_u < best->distance_u)) {
            best = vote;
        }
    }
    return best != NULL ? best->event : votes->event;
}

/* Events that blame nothing sort last, and unless they are loops win only if there are no others.
 */
static void choose_typical(NsSpot *spot, Vote *votes, int count)
{
    ns_sort(votes, count, sizeof *votes, order_votes);
    spot->typical = middling_event(votes, count);
    for (int first = 0, end = 1; end <= count; end++) {
        const NsIncident *event = votes[first].event;
        if (end == count || order_blame(event, votes[end].event) != 0) {
            if (end - first > spot->blamed_bots &&
                (event->blocker != NULL || event->cause != NULL ||
                 event->kind == NS_INCIDENT_NO_PROGRESS)) {
                spot->typical = middling_event(&votes[first], end - first);
                spot->blamed_bots = end - first;
            }
            first = end;
        }
    }
}

void ns_spot_describe(const NsSpots *spots, NsSpot *spot, const NsEpisode *episodes, int count)
{
    Vote *votes = NS_NEW(Vote, count);
    for (int i = 0; i < count; i++) {
        const NsEpisode *episode = &episodes[i];
        const NsEpisode *before = i > 0 ? episode - 1 : NULL;
        /* If the bot has voted, the next overwrites this. */
        votes[spot->tally.bots] = (Vote){episode->event, episode->stalled_s,
                                         ns_distance(episode->event->position, spot->centre)};
        add_to(&spot->tally, episode, before);
        add_to(&spot->arms[episode->event->arm].tally, episode, before);
        for (unsigned kind = 0; kind < NS_SPOT_KINDS; kind++) {
            spot->episodes_with[kind] += (int)(episode->kinds >> kind & 1u);
        }
    }
    choose_typical(spot, votes, spot->tally.bots);
    ns_spot_choose_standpoint(spots, spot);
    free(votes);
}

/* How much nearer a bot gets to where the mode sends it, and how much time it loses on the way.
 * It goes by positions and the mode's orders alone. docs/concepts.md has the definitions. */
#ifndef NS_CORE_PROGRESS_H
#define NS_CORE_PROGRESS_H

#include "sim/core/play.h"

/* One a second, so a longer loop than this lowers progress but is not counted as time lost. */
enum { NS_BREADCRUMBS = 48 };

/* Running totals, over the time for which the bot has been wanted elsewhere. */
typedef struct NsOdometer {
    double made_good_u; /* less whatever way it has gone back */
    double walkable_u;  /* at walking pace, in that time */
    int sent_ticks;
    int useful_ticks; /* those that were not lost */
} NsOdometer;

typedef struct NsBreadcrumb {
    int tick;
    NsOdometer odometer;
} NsBreadcrumb;

/* One bot's. Zero it to begin. */
typedef struct NsProgress {
    NsOdometer odometer;
    bool is_sent;
    NsBearings bot, destination;         /* as when the way made good was last brought up to date */
    int destination_tick;                /* since which it has stayed in one place */
    int lost_from_tick, lost_until_tick; /* the latest stretch of lost time */
    NsVec3 trail[NS_BREADCRUMBS];        /* a ring, of where it has been in this life */
    NsBreadcrumb breadcrumbs[NS_BREADCRUMBS];
    int breadcrumb_count;
    int looped_ticks; /* of the loops that `loop` is yet to log */
    NsEvent loop;
} NsProgress;

/* Call on each of the bot's thinks. Places within `radius_u` of each other count as one. */
void ns_progress_watch(NsProgress *progress, NsPlay *play, const NsBot *bot, const NsOrder *order,
                       float radius_u);

/* The time from `tick` until now is lost, as the bot has stalled. */
void ns_progress_lose_since(NsProgress *progress, NsPlay *play, int tick);

/* The loop that it is in, once that has cost enough to be logged; otherwise NULL. */
const NsEvent *ns_progress_loop(const NsProgress *progress);

/* The bot has died, or the match is over. */
void ns_progress_close(NsProgress *progress, NsPlay *play, const NsBot *bot);

/* In place of ns_progress_watch, for a think that cannot be lost, though it is no walk. */
void ns_progress_wait(NsProgress *progress, const NsPlay *play, const NsBot *bot);

#endif

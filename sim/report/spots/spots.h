/* The places where bots get stuck, fall or crash, and how each arm changes them. See docs/traps.md.
 */
#ifndef NS_REPORT_SPOTS_SPOTS_H
#define NS_REPORT_SPOTS_SPOTS_H

#include "sim/study/store/results.h"

/* How far a spot reaches from its centre: sideways, and up or down in heights of a bot. */
#define NS_SPOT_RADIUS_U 96.0f
#define NS_SPOT_RISE_HEIGHTS 0.75f

/* What both are multiplied by: more for cars, whose crashes spread along a whole corner. */
float ns_spot_scale(const NsResults *results);

/* The want of a path is at no place, so that one kind is never measured. */
enum { NS_SPOT_KINDS = NS_INCIDENT_DEATH + 1 };

/* A bit for each kind of event that the results measure. A log need not have them all, and two runs
 * that are compared measure only what both do. */
unsigned ns_spot_kinds_measured(const NsResults *results);

/* A bot counts once in each match, however often it is caught. */
typedef struct NsSpotTally {
    int bots, episodes, matches;
    double stalled_s;
} NsSpotTally;

typedef enum NsSpotMark {
    NS_SPOT_UNPAIRED, /* a baseline's, or there is no pair on the map */
    NS_SPOT_SAME,     /* as many bots in every pair */
    NS_SPOT_TOO_FEW,  /* no outcome of so few differing pairs could show a change */
    NS_SPOT_NOT_SHOWN,
    NS_SPOT_GONE,
    NS_SPOT_MOSTLY_GONE,
    NS_SPOT_BETTER,
    NS_SPOT_APPEARED,
    NS_SPOT_MOSTLY_NEW,
    NS_SPOT_WORSE,
    NS_SPOT_MARKS,
} NsSpotMark;

/* -1 if the arm is shown to catch fewer bots, +1 if more, and otherwise 0. */
static inline int ns_spot_direction(NsSpotMark mark)
{
    return mark >= NS_SPOT_APPEARED ? 1 : mark >= NS_SPOT_GONE ? -1 : 0;
}

/* One arm at one spot. */
typedef struct NsSpotArm {
    NsSpotTally tally;
    int baseline_bots; /* in the same pairs */
    int higher_pairs, lower_pairs;
    double chance; /* two-sided, of so large a difference, for this spot alone */
    NsSpotMark mark;
    int rank; /* where databases are side by side: from 1, or 0 if it has no bot there */
} NsSpotArm;

typedef struct NsSpot {
    const NsIncident *typical;
    NsSpotArm *arms;
    NsSpotTally tally; /* of all arms */
    int map;
    NsVec3 centre;
    NsVec3 standpoint; /* where the typical event's bot stood */
    int blamed_bots;   /* those with the typical event's blocker and cause */
    int episodes_with[NS_SPOT_KINDS];
    bool is_place_of_death; /* the standpoint is only where its bot died */
    bool listed;
} NsSpot;

/* Of two databases side by side. */
typedef struct NsAgreement {
    int top[2]; /* how many places head each one's list */
    int agreeing, shared_places;
    double expected, chance; /* if those were drawn at random from all places */
    double rank_correlation; /* over the shared places; NaN if they are too few */
} NsAgreement;

/* In place of a baseline. Where two runs are compared, each odd arm's is the one before. */
enum { NS_SPOTS_PAIR_RUNS = -1, NS_SPOTS_NO_BASELINE = -2 };

typedef struct NsSpots {
    const NsResults *results;
    int baseline;
    NS_LIST(NsSpot) list; /* those with most bots first */
    int *matches;         /* that are counted; see ns_spots_matches */
    bool *map_has_pairs;
    int left_out_matches, unplaced_events;
    int tests;                    /* that could have shown a change */
    double threshold;             /* that a chance must not exceed */
    const NsAgreement *agreement; /* or NULL */
    const char *page_path; /* from whose folder their commands are run; NULL for the present one */
    NsArena arena;
} NsSpots;

/* Borrows `results`, which need their incidents, and are better for their ground. */
void ns_spots_find(NsSpots *spots, const NsResults *results, int baseline);
void ns_spots_free(NsSpots *spots);

enum { NS_SPOTS_USUAL_TOP = 10 };

/* Sets `listed` on the first `top`; or, if that is 0, on the usual number and all that changed. */
void ns_spots_list(NsSpots *spots, int top);

bool ns_spot_has_changed(const NsSpots *spots, const NsSpot *spot);

/* An arm that is compared with none is its own. */
static inline int ns_spots_baseline_of(const NsSpots *spots, int arm)
{
    return spots->baseline >= 0                    ? spots->baseline
           : spots->baseline == NS_SPOTS_PAIR_RUNS ? arm - arm % 2
                                                   : arm;
}

static inline int *ns_spots_matches(const NsSpots *spots, int map, int arm)
{
    return &spots->matches[map * spots->results->arms.count + arm];
}

#endif

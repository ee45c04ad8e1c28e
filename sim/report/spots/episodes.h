/* The steps from events to marked spots. */
#ifndef NS_REPORT_SPOTS_EPISODES_H
#define NS_REPORT_SPOTS_EPISODES_H

#include "sim/report/spots/spots.h"

/* One bot's events that are close in time and place. */
typedef struct NsEpisode {
    const NsIncident *event; /* its first, or its first with a blocker */
    int visitor;             /* equal for one bot in one match, and rising through the list */
    int spot;
    float stalled_s;
    unsigned kinds; /* a bit for each */
} NsEpisode;

typedef NS_LIST(NsEpisode) NsEpisodes;

/* Also counts the matches and what is left out. Release with free(list.items). */
NsEpisodes ns_episodes_gather(NsSpots *spots);

/* Adds the spots' maps and centres, and gives each episode its spot. It cannot see the arms. */
void ns_episodes_cluster(NsSpots *spots, NsEpisodes *episodes);

/* `episodes` are the spot's own, in the order of the list. */
void ns_spot_describe(const NsSpots *spots, NsSpot *spot, const NsEpisode *episodes, int count);

/* Part of that, once it has its typical event. */
void ns_spot_choose_standpoint(const NsSpots *spots, NsSpot *spot);

/* `differences` is a zero for each pair, and is left so. */
void ns_spot_test(const NsSpots *spots, NsSpot *spot, int arm, const NsEpisode *episodes, int count,
                  int *differences);

/* Once every spot is tested. */
void ns_spots_mark(NsSpots *spots);

/* The two-sided chance that differences of these sizes, each as likely to fall either way, have a
 * sum as far from zero as theirs. None is zero. */
double ns_sign_flip_chance(const int *differences, int count);

#endif

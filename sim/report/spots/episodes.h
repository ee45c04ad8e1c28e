/* The steps from events to marked spots. */
#ifndef NS_REPORT_SPOTS_EPISODES_H
#define NS_REPORT_SPOTS_EPISODES_H

#include "sim/report/spots/spots.h"

/* One bot's events that are close in time and place. */
typedef struct NsEpisode {
    const NsIncident *event; /* its first, or its first with a blocker */
    int visitor;             /* equal for one bot in one match, and rising through the list */
    float stalled_s;
    unsigned kinds; /* a bit for each */
} NsEpisode;

/* Fills in which matches are counted. It must come before the episodes are read. */
void ns_spots_count_matches(NsSpots *spots);

/* Goes through the episodes of the matches that are counted. */
typedef struct NsEpisodeReader {
    const NsSpots *spots;
    unsigned kinds;
    float scale;
    int next_event, visitor, unplaced_events;
    const NsIncident *first; /* of the last episode's events */
} NsEpisodeReader;

NsEpisodeReader ns_episode_reader(const NsSpots *spots);

/* False after the last. */
bool ns_episode_read(NsEpisodeReader *reader, NsEpisode *episode);

/* How many episodes there are in each small cell of ground. It cannot see the arms. Zeroed, it is
 * empty. Release with free(items). */
typedef struct NsSpotCells {
    struct NsSpotCell *items;
    int count, capacity;
    int merged_count; /* of the first, no two of which are the same cell */
} NsSpotCells;

/* In the order of their visitors. */
void ns_spot_cells_add(NsSpotCells *cells, const NsSpots *spots, const NsEpisode *episode);

/* Once all are added: adds the spots' maps and centres. */
void ns_spot_cells_cluster(NsSpotCells *cells, NsSpots *spots);

/* After that: the spot of an episode that was added, and by spot, how many each has. */
int ns_spot_of(const NsSpotCells *cells, const NsSpots *spots, const NsEpisode *episode);
void ns_spot_cells_count(const NsSpotCells *cells, int *episodes);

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

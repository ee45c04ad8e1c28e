/* A scenario with its maps loaded: a numbered list of matches that can each be played alone. */
#ifndef NS_STUDY_STUDY_H
#define NS_STUDY_STUDY_H

#include "sim/core/match.h"
#include "sim/study/scenario.h"
#include "sim/study/shard.h"

enum { NS_MATCHES_MAX = 10000000 };

/* One spawn of one map. */
typedef struct NsSite {
    int map, spawn;
    const NsVec3 *starts;
} NsSite;

typedef struct NsStudy {
    const NsScenario *scenario;
    NS_LIST(NsMap) loaded;
    NsMap *maps; /* views of those: a track has one, with its own name, for each variant */
    NsStage *stages;
    int *meshes;     /* by map, then by arm: which of the map's it routes on */
    void **prepared; /* likewise, by its follower */
    NS_LIST(NsSite) sites;
    const struct NsDrill *drill; /* NULL unless that is the mode */
    int match_count;             /* of the whole run */
    NsShard shard;               /* the part that is played here */
    NsArena arena;
} NsStudy;

typedef struct NsStudyMatch {
    int map, arm, repeat;
    NsMatchSpec spec;
} NsStudyMatch;

/* Borrows `scenario`, fills in its maps' names, and gives each variant of a track an entry.
 * Everything that can be wrong with the input is found here. Release with ns_study_free, even after
 * a failure. */
bool ns_study_build(NsStudy *study, NsScenario *scenario, NsError *error);
void ns_study_free(NsStudy *study);

static inline int ns_study_pairs_max(const NsStudy *study)
{
    return NS_MATCHES_MAX / study->scenario->arms.count;
}

/* Arms vary fastest and repeats slowest, so a run that is cut short is still balanced. */
NsStudyMatch ns_study_match(const NsStudy *study, int index);

/* "match 5 (arm master, map yard, spawn 0, repeat 2)". It allocates nothing, as a plug-in that has
 * crashed may hold the heap's lock. */
typedef struct NsMatchName {
    char text[256];
} NsMatchName;
NsMatchName ns_study_name_match(const NsStudy *study, int index);

#endif

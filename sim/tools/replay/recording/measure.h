/* Measures what a bot could not get past, by moving its own hull through the scene. */
#ifndef NS_TOOLS_REPLAY_RECORDING_MEASURE_H
#define NS_TOOLS_REPLAY_RECORDING_MEASURE_H

#include "sim/core/scene/scene.h"

/* page/incident.js has the words for each kind. */
typedef struct NsMeasure {
    const char *kind;
    NsVec3 from, to;
    float size; /* in u; a slope's is in degrees */
} NsMeasure;

enum { NS_MEASURES_MAX = 6 };

typedef struct NsMeasures {
    NsMeasure items[NS_MEASURES_MAX];
    int count;
    NsVec3 heading; /* in 2D, into the blocker or along the fall; zero if there is neither */
} NsMeasures;

typedef struct NsStance {
    const NsAgent *agent;
    NsVec3 feet, goal;
    bool is_crouched, is_round;
} NsStance;

/* Adds those of "slope", "step", "headroom", "opening" and "way round" that `solid` has. False if
 * the hull is not against it. */
bool ns_measure_blocker(NsMeasures *measures, const NsScene *scene, NsStance stance, int solid);

/* `flight` begins where the feet last had ground. Adds "drop" and, if it set off over one toward
 * its goal, "gap" and either "short" or "low". */
void ns_measure_fall(NsMeasures *measures, const NsScene *scene, NsStance stance,
                     const NsPointList *flight);

#endif

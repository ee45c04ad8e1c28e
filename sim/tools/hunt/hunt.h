/* A search for the places that trap bots. See docs/traps.md. */
#ifndef NS_TOOLS_HUNT_HUNT_H
#define NS_TOOLS_HUNT_HUNT_H

#include "sim/report/spots/spots.h"
#include "sim/tools/hunt/search.h"

/* A spot is reproduced if one arm fails there from this many fresh starts. */
enum { NS_HUNT_FAILURES_MIN = 2 };

enum { NS_HUNT_USUAL_TRIES = 10000, NS_HUNT_USUAL_REPEATS = 20 };

typedef struct NsHuntSpec {
    int tries;   /* of the search, on each map */
    int repeats; /* fresh starts for each spot and arm */
    int threads;
    NsHuntProgress progress;
} NsHuntSpec;

typedef struct NsTrapArm {
    int failures;  /* at the spot */
    int elsewhere; /* other starts from which the bot did not get on */
} NsTrapArm;

typedef struct NsTrap {
    NsSpot spot; /* of the failures from fresh starts */
    NsTry try;
    NsTrouble trouble;
    const char *cause; /* why the bot halts; NULL for a fall */
    int unguided_finds;
    int failures; /* of its worst arm */
    NsTrapArm *arms;
    const char *file; /* its scenario, once that is written */
} NsTrap;

typedef struct NsHunt {
    const NsStudy *study;
    NsHuntSpec spec;
    NsResults results;     /* the arms and maps, with a pair for each map and no match */
    NsSpots frame;         /* over those, with no spot: what the spots' own functions need */
    NsCoverage *coverage;  /* by map */
    NS_LIST(NsTrap) traps; /* that are reproduced and distinct, the worst first */
    int listed;
    int unrepeated; /* places where a try failed, but which are not reproduced */
    NsArena arena;
} NsHunt;

/* As ns_study_build, but it refuses a scenario whose bots do not walk on a mesh. */
bool ns_hunt_build_study(NsStudy *study, NsScenario *scenario, NsError *error);

/* Borrows `study`. Release with ns_hunt_free. */
void ns_hunt_run(NsHunt *hunt, const NsStudy *study, const NsHuntSpec *spec);
void ns_hunt_free(NsHunt *hunt);

/* Whether a place is within the reach of a spot with that centre. */
bool ns_hunt_is_near(const NsHunt *hunt, int map, NsVec3 centre, NsVec3 place);

/* The incident that `spots` would read from such an event. Its pair is the map's number. */
NsIncident ns_hunt_incident(const NsEvent *event, int map, int arm);

#endif

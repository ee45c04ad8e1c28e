/* Writes what was read from a game's logs to a new database. */
#ifndef NS_STUDY_STORE_IMPORTED_H
#define NS_STUDY_STORE_IMPORTED_H

#include <cjson/cJSON.h>

#include "nav/map/map.h"
#include "nav/plan/landmarks.h"
#include "sim/core/scene/profile.h"
#include "sim/core/settings/module.h"

/* Among a log's numbers NAN, or -1 for a whole one, means that it was not given. */

typedef struct NsLogPlace {
    int file, line; /* lines count from 1 */
} NsLogPlace;

typedef struct NsLoggedMap {
    const char *name;
    const NsMap *outlines; /* may be NULL */
    NsAgent agent;         /* that `outlines` was loaded for */
    /* For the referee. Without them it takes the usual profile, and straight lines. */
    const NsProfile *profile;
    const NsLandmarks *landmarks;
} NsLoggedMap;

/* What a trace shows of a match, beyond its events. */
typedef enum NsTracedFigure {
    NS_TRACED_RECOVERIES,
    NS_TRACED_RESETS,
    NS_TRACED_DEVIATION,
    NS_TRACED_LAPS,
    NS_TRACED_MEAN_LAP,
    NS_TRACED_COUNT
} NsTracedFigure;

typedef struct NsLoggedMatch {
    int map, spawn, repeat, arm;
    int tier, bots;
    int number; /* its index among the stored matches, or -1 if it is left out */
    double end_s, bot_minutes;
    double traced[NS_TRACED_COUNT];
    bool is_judged; /* by the referee, from positions, which gives it the next two */
    double lost_s, progress_ratio;
    NsLogPlace first, end; /* `end` has line 0 until the match is closed */
    double *values;        /* by metric */
} NsLoggedMatch;

typedef struct NsLoggedEvent {
    const NsLoggedMatch *match;
    const char *kind, *cause, *blocker; /* the last two may be NULL */
    double time_s, position[3], area, value;
    double goal[3];
    bool has_goal;
    int bot, kind_index;
    NsLogPlace place;
} NsLoggedEvent;

typedef NS_LIST(NsLoggedEvent) NsLoggedEventList;

typedef struct NsImported {
    cJSON *scenario;
    NsTextList arms, warnings;
    NS_LIST(NsLoggedMap) maps;
    NS_LIST(NsMetric) metrics;
    NS_LIST(NsLoggedMatch *) matches; /* by map, spawn, repeat and arm */
    NsLoggedEventList events;         /* by match and time */
} NsImported;

/* Adds the matches' events and lengths. Their ids go up from `first_id`. */
struct NsDatabase;
void ns_imported_write_events(struct NsDatabase *db, const NsImported *imported, int first_id);

/* `path` is an empty file that the caller has just made, and removes after a failure. */
bool ns_imported_write(const NsImported *imported, const char *path, NsError *error);

#endif

/* What a report needs from a database. */
#ifndef NS_STUDY_STORE_RESULTS_H
#define NS_STUDY_STORE_RESULTS_H

#include <cjson/cJSON.h>
#include <string.h>

#include "nav/base/frame.h"
#include "nav/base/memory.h"
#include "nav/base/spill.h"
#include "nav/map/area.h"
#include "nav/track/outline/feature_kind.h"
#include "sim/core/settings/module.h"
#include "sim/registry/plugin/record.h"
#include "sim/study/shard.h"

/* Of a match or an event. A double holds it exactly. */
#define NS_ID_MAX 1000000000000000LL

typedef struct NsResultArm {
    const char *name;
    const char *label;    /* the same, or "name (old)" where two runs are compared */
    const char *follower; /* NULL if it is not recorded */
    bool on_foot;         /* it takes no jump, ladder or trigger */
    const char *database; /* that can play its matches again; NULL if a game played them */
    const char *runner, *runner_hash; /* of the program that did; otherwise NULL */
    const cJSON *entry;               /* in the scenario's "arms"; NULL if it was imported */
    const NsPluginRecord *plugins[NS_PLUGINS_MAX + 1]; /* that this takes, ending with NULL */
} NsResultArm;

typedef struct NsRoutePoint {
    NsVec3 position;
    float width_u;
} NsRoutePoint;

/* A racing line. On a circuit, its last point is its first again. */
typedef struct NsResultRoute {
    int path_id;
    const NsRoutePoint *points;
    int point_count;
} NsResultRoute;

typedef struct NsBytes {
    const uint8_t *items;
    int count;
} NsBytes;

/* Of an area. Stored results hold these numbers. */
enum {
    NS_STORED_UNREACHED,
    NS_STORED_COVERED, /* it is reachable, but a solid stands on its centre */
    NS_STORED_OPEN,
};

/* The mesh or the routes that an arm went by, in u with z up. Old and imported results may have
 * neither. */
typedef struct NsGround {
    int mesh; /* equal for arms that share it */
    const NsArea *areas;
    int area_count;
    const NsResultRoute *routes; /* the base line first */
    int route_count;
    const NsOutline *outlines; /* of its features, and a track's walls */
    int outline_count;
    NsBytes reach; /* by area; empty before format 4, as is the next */
    NsBytes
        usable_markers; /* by the map's spawns and objectives: 1 if a bot can play from or to it */
} NsGround;

typedef struct NsResultMap {
    const char *name, *hash;
    const char *stage_hash; /* of the ground that its arms share; empty if it is not recorded */
    const char *task_hash;  /* of its spawns and goals; NULL if it is not recorded */
    const char *other_task; /* why two compared runs are not pairs on it, or NULL */
    const char *geometry;   /* "real", "inferred", or "game" if one played it */
    bool inferred, hazards_known, spawns_derived;
    bool has_made_up_walls, inference_was_asked; /* see NsMap */
    int closed_links;
    NsFrame frame; /* in which users see positions */
    float agent_height_u;
    NsGround *grounds; /* by arm */
} NsResultMap;

/* One mesh of a map cannot reach a notable part of the ground that another can. A `mesh`
 * of NS_ON_FOOT stands for the other one without its jumps, ladders and triggers. */
enum { NS_ON_FOOT = -1 };
typedef struct NsLostGround {
    int map, mesh, other_mesh;
    double share;
} NsLostGround;

enum { NS_EVERY_MAP = -1, NS_NO_MAP = -2 };

/* The metric for how often a runner failed before it played a match. */
#define NS_FAILED_TRIES "failed_tries"

typedef struct NsResultMetric {
    const char *name;
    NsSense sense;
    const char *counts; /* the name of the metric that this is a part of, or else its own */
    int map;            /* that it is measured on, or NS_EVERY_MAP */
} NsResultMetric;

static inline bool ns_metric_counts_actions(const NsResultMetric *metric)
{
    const char *ending = strrchr(metric->name, '_');
    return ending != NULL && strcmp(ending, "_actions") == 0;
}

typedef struct NsResultMatch {
    int id;
    bool played, has_digest;
    unsigned long long digest;
    double *values; /* by metric */
    int bots;       /* 0 if a log does not say, as is the next */
    double logged_s;
    int ticks;     /* 0 if a game played it */
    int own_falls; /* of its fell_off events, those that a rule raised; loaded with the incidents */
} NsResultMatch;

typedef struct NsResultPair {
    int map, spawn, repeat;
    int tier;               /* -1 if it is not known */
    NsResultMatch *matches; /* by arm */
    const char *pass;       /* its database, where several are pooled; otherwise NULL */
} NsResultPair;

typedef enum NsIncidentKind {
    NS_INCIDENT_STUCK,
    NS_INCIDENT_STALL,
    NS_INCIDENT_FELL_OFF,
    NS_INCIDENT_FALL_DEATH,
    NS_INCIDENT_CRASH,
    NS_INCIDENT_NO_PATH,
    NS_INCIDENT_NO_PROGRESS,
    NS_INCIDENT_DEATH,  /* by anything but a fall or a shot */
    NS_INCIDENT_ACTION, /* of a rule: an event of kind K, where K_actions is a metric */
} NsIncidentKind;

/* An event that reports look into. */
typedef struct NsIncident {
    long long event_id;
    long long area;              /* the map's own id, or -1 */
    const char *cause, *blocker; /* may be NULL; within one database, equal texts are one pointer */
    double time_s;
    int pair, arm, bot;
    float length_s;  /* of a stall or a loop */
    NsVec3 position; /* in u with z up */
    NsIncidentKind kind : 8;
    bool has_position;
    bool begins_episode; /* a stuck event that is the first of its run */
} NsIncident;

typedef struct NsResults {
    const char *path, *build;
    cJSON *scenario;
    bool from_game; /* its figures come from a real game's logs, */
    bool imported;  /* and no runner's, so its matches follow no plan */
    int planned_matches, played_matches;
    int played_repeats; /* up to the last that any match has, unless they were imported */
    NsShard shard;
    bool is_two_runs; /* so each odd arm is the new side of the one before; see the next four */
    bool has_incomplete_run, lacks_old_map, has_untested_arm;
    bool inputs_differ;       /* their settings or maps */
    bool has_unplaced_events; /* with no position, on a map that has a region */
    bool has_all_incidents;   /* they were loaded, and they add up to the metrics */
    const char *action_kind;  /* the only events that count as actions; NULL for every rule's */
    int passes;               /* that were pooled to make it; 0 for one database */
    int looks; /* that a run which went on until it was decided might have taken; otherwise 1 */
    NsPluginRecord plugins[NS_PLUGINS_MAX];
    int plugin_count;
    NS_LIST(NsResultArm) arms;
    NsTextList warnings;
    NS_LIST(NsResultMap) maps;
    NS_LIST(NsLostGround) lost_ground;
    NS_LIST(NsResultMetric) metrics;
    NS_LIST(NsResultMetric) unpaired_metrics; /* that only one of two compared runs has */
    NS_LIST(NsResultPair) pairs;              /* by map, spawn and repeat */
    NS_LIST(NsIncident) incidents;            /* each match's together, by bot and then by time */
    NsSpill incident_spill;                   /* see ns_incident_at */
    NsArena arena;
} NsResults;

/* What to load besides the matches and their metrics; or to leave those out too. */
enum {
    NS_LOAD_INCIDENTS = 1,
    NS_LOAD_GROUND = 2,
    NS_LOAD_NO_MATCHES = 4,
    NS_LOAD_UNCOUNTED_INCIDENTS = 8, /* as examples only, so they need not add up to the metrics */
    NS_LOAD_EVERY_KIND = 16,         /* with the last: a follower's own events too */
};

/* Refuses what it reads if navsweep cannot have stored it. The results point into themselves, so
 * they must not be moved. Release with ns_results_free, even after a failure. */
bool ns_results_load(NsResults *results, const char *path, unsigned extras, NsError *error);
void ns_results_free(NsResults *results);

/* The same, but the events of this kind, if it is not NULL, are taken for the rules' actions. */
bool ns_results_load_with_actions(NsResults *results, const char *path, unsigned extras,
                                  const char *action_kind, NsError *error);

/* The same, from a database that ns_schema_open gave, which keeps any failure. */
struct NsDatabase;
void ns_results_read(NsResults *results, struct NsDatabase *db, unsigned extras);

#define NS_RESULTS_WARN(results, ...)                                                              \
    NS_PUSH((results)->warnings, ns_arena_printf(&(results)->arena, __VA_ARGS__))

/* A long run's incidents are kept in a file. A loop over them all that reads them through this, and
 * adds them with the next, holds few in memory. */
static inline const NsIncident *ns_incident_at(const NsResults *results, int index)
{
    ns_spill_pass(&results->incident_spill, index);
    return &results->incidents.items[index];
}

void ns_incident_add(NsResults *results, NsIncident incident);

static inline bool ns_results_are_incomplete(const NsResults *results)
{
    return results->has_incomplete_run || results->played_matches < results->planned_matches;
}

/* Over one arm's matches on a map, or on NS_EVERY_MAP; for a NULL metric, their number. */
double ns_results_total(const NsResults *results, int map, int arm, const char *metric);

/* A sentence that says so, or NULL if the run has all its matches. */
const char *ns_results_shortfall(NsArena *arena, const NsResults *results);

/* -1 if there is none of that name. */
int ns_results_metric(const NsResults *results, const char *name);
int ns_results_map(const NsResults *results, const char *name);
int ns_results_arm(const NsResults *results, const char *name);

/* The same, but a miss fills `error`, with a suggestion. */
int ns_results_require_metric(const NsResults *results, const char *name, NsError *error);
int ns_results_require_map(const NsResults *results, const char *name, NsError *error);
int ns_results_require_arm(const NsResults *results, const char *name, NsError *error);

/* For a length that is said of all the maps: in metres if they all are. */
NsFrame ns_results_units(const NsResults *results);

#endif

/* What to play: a scenario file or a bare map, with the command line's changes applied. */
#ifndef NS_STUDY_SCENARIO_H
#define NS_STUDY_SCENARIO_H

#include "nav/map/map.h"
#include "sim/core/scene/game.h"
#include "sim/study/arms.h"

enum { NS_SPAWNS_MAX = 2000 };

/* The arm that the overrides' edits make. */
#define NS_EDITED_ARM "edited"

typedef struct NsScenarioMap {
    NsMapSource source;
    int scatter;      /* -1 for the scenario's */
    int spawn_count;  /* 0 for the scenario's */
    int variant;      /* of a track; -1 for the scenario's */
    const char *seed; /* NULL for the usual one */
} NsScenarioMap;

typedef struct NsScenario {
    const char *path;
    NsSettings settings; /* what the arms share */
    NsGame game;
    cJSON *profile;                /* what the game was read from */
    cJSON *gate, *regions, *drill; /* as given, or NULL */
    NS_LIST(NsScenarioMap) maps;
    NsArmList arms;
    NsIntList spawns;      /* empty for all */
    bool is_bare_map;      /* no scenario file was given */
    bool plays_lone_trips; /* which we chose, to gate its meshes */
    bool is_stored;        /* so it has been checked whole, and may now lack some of its maps */
    bool fixes_task;  /* its baseline sets the task even among meshes that reach the same ground */
    bool has_runners; /* so no arm is simulated */
    const char *const *logged_kinds; /* that those log, as NsLogOptions lists them */
    NsTextList warnings;
    NsArena arena;
} NsScenario;

typedef struct NsOverrides {
    const char *const *assignments; /* "KEY=VALUE", ending with NULL; may be NULL */
    const char *cfg;                /* a server's, read before those; may be NULL */
    const char *arms;               /* "A,B"; may be NULL */
    const char *const *meshes;      /* each makes an arm, ending with NULL; may be NULL */
    const char *const *edits;       /* together they make one more; likewise */
    const char *map_folder;         /* where the "external_maps" are; may be NULL */
    const char *profile;            /* a name or a path; may be NULL */
    const char *const *agent;       /* "radius=0.4,speed=5", ending with NULL; may be NULL */
    NsMapSource map;                /* all but its file, for a bare map; borrowed */
    bool is_map;                    /* the path cannot be a scenario */
    bool is_for_gate;               /* which may choose the matches that test meshes */
    const char *const *runners;     /* "[ARM=]PROGRAM", ending with NULL; may be NULL */
    const char *const *logged;      /* see the scenario's; borrowed by it; may be NULL */
} NsOverrides;

/* Release with ns_scenario_free, even after a failure. */
bool ns_scenario_load(NsScenario *scenario, const char *path, const NsOverrides *overrides,
                      NsError *error);
void ns_scenario_free(NsScenario *scenario);

/* Likewise, from what ns_scenario_resolved gave. `path` is that of the results that held it. */
bool ns_scenario_load_stored(NsScenario *scenario, const char *path, const cJSON *stored,
                             NsError *error);

/* The scenario with every default spelt out; it is itself a valid scenario. The caller owns it. */
cJSON *ns_scenario_resolved(const NsScenario *scenario);

/* The JSON Schema of scenario files. The caller owns it. */
cJSON *ns_scenario_schema(void);

/* Whether a setting has a place of its own in a scenario, as "bots" and "sweep.repeats" do. */
bool ns_setting_is_outside_set(int setting);

#endif

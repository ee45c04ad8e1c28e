/* A map made ready for play: what is reachable, where things start, and the scattered props. All
 * arms of a run share it, and it is only read while matches run. */
#ifndef NS_CORE_STAGE_STAGE_H
#define NS_CORE_STAGE_STAGE_H

#include <string.h>

#include "nav/map/reach.h"
#include "nav/plan/landmarks.h"
#include "nav/track/course/course.h"
#include "sim/core/scene/game.h"
#include "sim/core/scene/scene.h"

typedef NS_LIST(NsMarker) NsMarkerList;

/* Data of a part's, whose type the core does not know. */
typedef struct NsTagged {
    const char *tag; /* names the type; NULL if there is no data */
    void *data;
} NsTagged;

static inline const void *ns_tagged(NsTagged tagged, const char *tag)
{
    return tagged.tag != NULL && strcmp(tagged.tag, tag) == 0 ? tagged.data : NULL;
}

typedef struct NsStage {
    const NsMap *map;
    const NsGame *game;
    NsProfile profile;    /* no smaller, and no more agile, than any bot */
    const char *map_seed; /* with the scenario's, it seeds all that is drawn on this map */
    int baseline_mesh;    /* among the map's */
    int task_mesh;        /* that spawns and goals come from: the baseline's, or one of its peers */
    NsIntList peers; /* the arms' meshes that reach the same ground as the baseline's; or none */
    NsReach **reach; /* by mesh, then by area: what the baseline's follower can get to */
    NsReach **body_reach;  /* the same, by every link that the body can take */
    NsLandmarks landmarks; /* by which the referee measures every arm's progress */
    float ride_s;          /* the longest round trip of a platform that any mesh has a link on */
    NS_LIST(NsProp) props;
    int scattered_from; /* the first prop that is not the map's own */
    NsPointList spawns; /* those that a study goes through */
    bool spawns_derived;
    NsPointList bases[NS_TEAM_COUNT]; /* where each team starts */
    NsPointList player_spawns; /* all that the map has; failing those, the bases and ten spawns */
    NsMarkerList captures;
    NsPointList goals;
    int goals_left_out;          /* as the baseline's mesh reaches them, and a peer does not */
    NsMarkerList markers;        /* each of the map's, where it was put down if it could be */
    const struct NsCells *cells; /* NULL unless the mode is played on a grid */
    int variant;                 /* of a track */
    const NsCourse
        *courses;        /* by set of routes, numbered as meshes are; NULL unless it is a race */
    NsTagged prepared;   /* whatever else the mode's `prepare` adds */
    NsTextList warnings; /* for every report */
    NsArena arena;
} NsStage;

typedef struct NsStageSpec {
    const NsGame *game;
    NsProfile profile;
    uint64_t seed;
    int scatter;
    int derived_spawns;      /* how many to derive if the map has none; fewer may fit */
    bool uses_player_spawns; /* unless a JSON map or an overlay has ghost spawns */
    const char *map_seed;    /* NULL to go by where the map starts */
    const NsStage *earlier;  /* the study's stages so far, whose seeds are taken */
    int earlier_count;
    int baseline_mesh;
    const int *arm_meshes; /* by arm */
    int arm_count;
    bool on_foot; /* the baseline takes only the links that ns_link_is_on_foot allows */
    int variant;
    NsMarkerKind objective; /* ghost spawns stand in if the map has none of these */
} NsStageSpec;

#define NS_STAGE_WARN(stage, ...)                                                                  \
    NS_PUSH((stage)->warnings, ns_arena_printf(&(stage)->arena, __VA_ARGS__))

static inline const NsMesh *ns_stage_mesh(const NsStage *stage)
{
    return ns_map_mesh(stage->map, stage->task_mesh);
}

/* Of one of that mesh's areas. */
static inline NsReach ns_stage_reach(const NsStage *stage, int area)
{
    return stage->reach[stage->task_mesh][area];
}

/* Borrows `map` and the game. Release with ns_stage_free, even after a failure. */
bool ns_stage_build(NsStage *stage, const NsMap *map, const NsStageSpec *spec, NsError *error);
void ns_stage_free(NsStage *stage);

/* Adds goals all over the reachable ground, as building does if the map has none. */
void ns_stage_derive_goals(NsStage *stage);

/* Finds a standing place at or near `anchor` that is clear of props and of the `taken` places.
 * If there is none, it gives one that bots must share, and returns false. */
bool ns_stage_find_place(const NsStage *stage, NsVec3 anchor, const NsVec3 *taken, int taken_count,
                         NsVec3 *place);

/* Settles the hull on the ground near `point`, clear of the world and of props. */
bool ns_stage_stand(const NsStage *stage, NsVec3 point, bool crouched, NsVec3 *feet);

/* Whether a bot that stood here would be hurt, pushed or teleported. */
bool ns_stage_is_unsafe(const NsStage *stage, NsVec3 feet);

/* That of the area of one mesh which a bot with these feet would start from. */
NsReach ns_stage_reach_at(const NsStage *stage, int mesh, NsVec3 feet);

/* Whether the task's mesh and all its peers get here alike, so that none has to go where another
 * sends it. */
bool ns_stage_is_common_ground(const NsStage *stage, NsVec3 feet);

/* Whether a bot on this mesh can set out from a spawn, or get to an objective and back. */
bool ns_stage_marker_is_usable(const NsStage *stage, int mesh, const NsMarker *marker);

/* Whether another mesh has a trap here, and this one has no way out near by. Leaving a pit out of a
 * mesh saves nobody who falls in. */
bool ns_stage_is_unmeshed_trap(const NsStage *stage, int own_mesh, NsVec3 feet);

/* Whether a bot could stand at the area's centre, were there no scattered props. */
bool ns_stage_centre_is_open(const NsStage *stage, const NsArea *area);

/* Of the ground that one mesh reaches, the share that another does not; 0 if it is slight. */
double ns_stage_share_lost(const NsStage *stage, int from_mesh, int to_mesh);

/* Whether it is a walk or a drop: no jump, ladder, lift, bank, jump pad or teleporter. */
bool ns_link_is_on_foot(const NsMap *map, const NsLink *link, const NsAgent *agent);

/* The mover at rest that a hull there would be inside, or NULL. A door that opens for it is none.
 */
const NsMover *ns_stage_mover_at(const NsStage *stage, NsBox hull, NsVec3 feet);

/* Likewise, of the ground on the baseline's mesh, the share that cannot be reached on foot. */
double ns_stage_share_off_foot(const NsStage *stage);

/* The size of the task's mesh where `reach`, which is by area, is inside; if NULL, of all of it. */
double ns_stage_ground_u2(const NsStage *stage, const NsReach *reach);

/* The parts of ns_stage_build. The first alone gives what is reachable, and the map's props. */
bool ns_stage_begin(NsStage *stage, const NsMap *map, const NsStageSpec *spec, NsError *error);
void ns_stage_find_reach(NsStage *stage, bool on_foot);
void ns_stage_seed(NsStage *stage, const NsStageSpec *spec, NsVec3 start);
void ns_stage_find_peers(NsStage *stage, const NsStageSpec *spec);
bool ns_stage_loses_ground(const NsStage *stage, int from_mesh, int to_mesh);
bool ns_stage_loses_markers(const NsStage *stage, int from_mesh, int to_mesh);
bool ns_stage_add_markers(NsStage *stage, NsMarkerKind objective, NsError *error);
void ns_stage_derive_spawns(NsStage *stage, int count);
bool ns_stage_scatter(NsStage *stage, uint64_t seed, int count, NsError *error);

/* The space round a prop in which it is known to leave a way past. */
NsBox ns_stage_prop_surround(const NsStage *stage, const NsProp *prop);

#endif

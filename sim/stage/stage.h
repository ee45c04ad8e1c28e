/* A map made ready for play: what is reachable, where things start, and the scattered props. All
 * arms of a run share it, and it is only read while matches run. */
#ifndef NS_STAGE_STAGE_H
#define NS_STAGE_STAGE_H

#include "nav/mesh/reach.h"
#include "sim/body/game.h"
#include "sim/body/scene.h"

typedef NS_LIST(NsMarker) NsMarkerList;

typedef struct NsStage {
    const NsMap *map;
    const NsGame *game;
    NsProfile profile; /* no smaller, and no more agile, than any bot */
    NsReach *reach;    /* by area */
    NS_LIST(NsProp) props;
    int scattered_from; /* the first prop that is not the map's own */
    NsPointList spawns; /* what a sweep goes through */
    bool spawns_derived;
    NsPointList bases[NS_TEAM_COUNT]; /* where each team starts */
    NsPointList player_spawns; /* all that the map has; failing those, the bases and ten spawns */
    NsMarkerList captures;
    NsPointList goals;
    NS_LIST(const char *) warnings; /* for every report */
    NsArena arena;
} NsStage;

typedef struct NsStageSpec {
    const NsGame *game;
    NsProfile profile;
    uint64_t seed;
    int scatter;
    int derived_spawns;       /* how many to derive if the map has none; fewer may fit */
    bool sweep_player_spawns; /* rather than derive any, if the map has no ghost spawns */
} NsStageSpec;

/* Borrows `map` and the game. Release with ns_stage_free, even after a failure. */
bool ns_stage_build(NsStage *stage, const NsMap *map, const NsStageSpec *spec, NsError *error);
void ns_stage_free(NsStage *stage);

/* Finds a standing place at or near `anchor` that is clear of props and of the `taken` places.
 * If there is none, it gives one that bots must share, and returns false. */
bool ns_stage_find_place(const NsStage *stage, NsVec3 anchor, const NsVec3 *taken, int taken_count,
                         NsVec3 *place);

/* Settles the hull on the ground near `point`, clear of the world and of props. */
bool ns_stage_stand(const NsStage *stage, NsVec3 point, bool crouched, NsVec3 *feet);

/* The parts of ns_stage_build. */
void ns_stage_derive_spawns(NsStage *stage, int count);
bool ns_stage_scatter(NsStage *stage, uint64_t seed, int count, NsError *error);

/* The space round a prop in which it is known to leave a way past. */
NsBox ns_stage_prop_surround(const NsStage *stage, const NsProp *prop);

#endif

/* Tests a map's own mesh: its connections, its fit to the world, and each link by walking it. */
#ifndef NS_TOOLS_CHECK_CHECK_H
#define NS_TOOLS_CHECK_CHECK_H

#include "nav/map/finding.h"
#include "nav/plan/aas_routes.h"
#include "sim/core/settings/module.h"
#include "sim/core/stage/standing_place.h"

typedef struct NsCheck {
    NsFindingList findings; /* by kind, then by area or from the worst */
    int links_walked;
    int links_beyond_body; /* too high, too deep or too low for it, so never routed on */
    int links_unwalked;    /* closed, or with nowhere to stand at one end */
    int slivers;           /* areas that are cut off, but have no room for a body anyway */
    int tries;             /* past a link and back */
} NsCheck;

/* Checks for the class that `settings` give a lone bot. Release with free(check->findings.items).
 * Texts belong to the map. */
bool ns_check_map(NsCheck *check, const NsMap *map, const NsGame *game, const NsSettings *settings,
                  NsError *error);

const char *ns_finding_name(NsFindingKind kind);

/* The parts of ns_check_map. */

/* Such a mesh is its own world, and promises no room for a body, so a lack of it is no fault. */
static inline bool ns_check_mesh_reaches_walls(const NsMap *map)
{
    return map->inferred && map->world.inferred_half_width_u == 0.0f;
}

/* Those of the follower quake3, if the map is played with it; otherwise NULL. The mesh's areas have
 * the ids of the AAS areas that they lie in. */
NsAasRoutes *ns_check_routes(const NsMap *map, const NsSettings *settings);

/* Fills `places`, by area. */
void ns_check_standing_places(NsCheck *check, const NsStage *stage, NsStandingPlace *places);
void ns_check_doors(NsCheck *check, const NsStage *stage);
void ns_check_groups(NsCheck *check, const NsStage *stage, NsAasRoutes *routes,
                     const NsStandingPlace *places);
void ns_check_links(NsCheck *check, const NsStage *stage, const NsSettings *settings,
                    const NsStandingPlace *places);
bool ns_check_passes(NsCheck *check, const NsStage *stage, const NsSettings *settings,
                     const NsStandingPlace *places, NsError *error);

#endif

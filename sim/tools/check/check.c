#include "sim/tools/check/check.h"

#include "nav/infer/infer.h"
#include "sim/core/follower.h"
#include "sim/core/loadout.h"
#include "sim/registry/parts.h"

const char *ns_finding_name(NsFindingKind kind)
{
    static const char *const NAMES[NS_FINDING_KIND_COUNT] = {
        [NS_FINDING_ISLAND] = "island",
        [NS_FINDING_TRAP] = "trap",
        [NS_FINDING_NO_WAY_IN] = "no_way_in",
        [NS_FINDING_FLOATING] = "floating",
        [NS_FINDING_NO_FIT] = "no_fit",
        [NS_FINDING_FAILED_LINK] = "failed_link",
        [NS_FINDING_CLOSED_LINK] = "closed_link",
        [NS_FINDING_OPEN_WAY] = "open_way",
        [NS_FINDING_NO_FLOOR] = "no_floor",
        [NS_FINDING_SHUT_DOOR] = "shut_door",
        [NS_FINDING_STALL] = "stall",
        [NS_FINDING_FALL] = "fall",
        [NS_FINDING_LONG_LINK] = "long_link"};
    return NAMES[kind];
}

static NsFindingList grouped_by_kind(NsFindingList findings)
{
    NsFindingList grouped = {0};
    for (int kind = 0; kind < NS_FINDING_KIND_COUNT; kind++) {
        for (int i = 0; i < findings.count; i++) {
            if ((int)findings.items[i].kind == kind) {
                NS_PUSH(grouped, findings.items[i]);
            }
        }
    }
    free(findings.items);
    return grouped;
}

NsAasRoutes *ns_check_routes(const NsMap *map, const NsSettings *settings)
{
    return map->mesh.aas != NULL &&
                   ns_follower_at((int)settings->values[NS_SET_FOLLOWER]) == &NS_FOLLOWER_QUAKE3
               ? ns_aas_routes(map->mesh.aas, map, 0, NULL)
               : NULL;
}

bool ns_check_map(NsCheck *check, const NsMap *map, const NsGame *game, const NsSettings *settings,
                  NsError *error)
{
    *check = (NsCheck){0};
    const NsStageSpec spec = {.game = game,
                              .profile = ns_loadout(game, &NS_MODE_TRIPS, settings, 0, 0, 0)};
    NsStage stage;
    bool ok = ns_stage_begin(&stage, map, &spec, error);
    if (ok) {
        const NsAgent agent = ns_game_map_agent(game);
        if (map->world.inferred_half_width_u > 0.0f) {
            check->findings = ns_audit_world(&map->world, &map->mesh, &agent);
        }
        NsStandingPlace *places =
            NS_ARENA_NEW(&stage.arena, NsStandingPlace, map->mesh.areas.count);
        ns_check_standing_places(check, &stage, places);
        ns_check_groups(check, &stage, ns_check_routes(map, settings), places);
        ns_check_doors(check, &stage);
        ns_check_links(check, &stage, settings, places);
        if (ns_check_routes(map, settings) == NULL) {
            ok = ns_check_passes(check, &stage, settings, places, error);
        }
        check->findings = grouped_by_kind(check->findings);
    }
    ns_stage_free(&stage);
    return ok;
}

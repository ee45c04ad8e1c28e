#include "sim/study/store/outline.h"

#include "sim/study/store/task.h"

static bool has_hurt_volume(const NsMap *map)
{
    bool hurts = false;
    for (int i = 0; i < map->hazards.count; i++) {
        hurts |= map->hazards.items[i].damage_per_s > 0;
    }
    return hurts;
}

bool ns_hazards_are_known(const NsMap *map)
{
    return !map->inferred || has_hurt_volume(map);
}

static const char *hash_text(NsArena *arena, uint64_t hash)
{
    return ns_arena_printf(arena, "%016llx", (unsigned long long)hash);
}

NsResults ns_results_outline(const NsStudy *study)
{
    const NsScenario *scenario = study->scenario;
    NsResults results = {.path = scenario->path,
                         .build = "",
                         .from_game = scenario->has_runners,
                         .shard = study->shard,
                         .scenario = ns_scenario_resolved(scenario)};
    for (int i = 0; i < scenario->arms.count; i++) {
        const NsResultArm arm = {.name = scenario->arms.items[i].name,
                                 .label = scenario->arms.items[i].name};
        NS_PUSH(results.arms, arm);
    }
    for (int i = 0; i < scenario->maps.count; i++) {
        const NsResultMap map = {
            .name = study->maps[i].name,
            .hash = hash_text(&results.arena, study->maps[i].hash),
            .task_hash =
                hash_text(&results.arena, ns_task_hash(&study->stages[i], &scenario->settings)),
            .stage_hash = "",
            .geometry = "",
            .inferred = study->maps[i].inferred,
            .hazards_known = scenario->has_runners || ns_hazards_are_known(&study->maps[i]),
            .agent_height_u = study->stages[i].profile.agent.height_u,
            .frame = study->maps[i].frame,
            .grounds = NS_ARENA_NEW(&results.arena, NsGround, results.arms.count)};
        NS_PUSH(results.maps, map);
    }
    for (int i = 0; ns_metric_at(i) != NULL; i++) {
        const NsMetric *known = ns_metric_at(i);
        const NsResultMetric metric = {known->name, known->sense, known->name, NS_EVERY_MAP};
        if (scenario->has_runners || ns_metric_is_measured(i, &scenario->settings)) {
            NS_PUSH(results.metrics, metric);
        }
    }
    return results;
}

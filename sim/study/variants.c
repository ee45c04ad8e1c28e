#include "sim/study/variants.h"

#include "nav/base/text.h"
#include "sim/parts/modes/race/race.h"
#include "sim/registry/parts.h"

typedef struct Race {
    int map, variant;
    const char *name;
} Race;

typedef NS_LIST(Race) RaceList;

static unsigned distinct_variants(const NsMap *map)
{
    unsigned variants = ns_course_variants(map);
    for (int i = 0; i < NS_VARIANT_COUNT; i++) {
        if (ns_variant_is_in(variants, i) && ns_course_first_alike(map, i) != i) {
            variants &= ~(1u << i);
        }
    }
    return variants;
}

static void warn_of(NsMap *map, unsigned variants, const char *why)
{
    const char *names = NULL;
    for (int i = 0; i < NS_VARIANT_COUNT; i++) {
        if (ns_variant_is_in(variants, i)) {
            names = ns_joined(&map->arena, names, ", ", NS_VARIANT_NAMES[i]);
        }
    }
    if (names != NULL) {
        NS_MAP_WARN(map, "%s: not raced, %s: %s.", map->name, why, names);
    }
}

/* A damaged or misnamed ghost does not stop the other variants' races. */
static unsigned leave_out_skipped(NsMap *map, unsigned variants)
{
    unsigned skipped = 0;
    for (int i = 0; i < NS_VARIANT_COUNT; i++) {
        if (ns_variant_is_in(variants, i) &&
            ns_course_skips_every_ghost(map, i, &map->arena, &map->warnings)) {
            skipped |= 1u << i;
        }
    }
    warn_of(map, skipped, "having no usable ghost");
    return skipped == variants ? variants : variants & ~skipped;
}

/* A variant's name, and so its seeds, do not depend on which others are asked for. */
static void add_races(RaceList *races, NsScenario *scenario, NsMap *map, int index)
{
    const NsScenarioMap *entry = &scenario->maps.items[index];
    const int chosen = entry->variant >= 0 ? entry->variant : ns_race_variant(&scenario->settings);
    const unsigned distinct = distinct_variants(map);
    const bool keeps_name =
        (distinct & (distinct - 1)) == 0 || (entry->variant >= 0 && entry->source.name != NULL);
    /* With no variant at all, trying the first gives the reason. */
    const unsigned raced = chosen >= 0     ? 1u << chosen
                           : distinct != 0 ? leave_out_skipped(map, distinct)
                                           : 1u;
    if (chosen < 0) {
        warn_of(map, ns_course_variants(map) & ~distinct, "being the same as a variant that is");
        warn_of(map, NS_EVERY_VARIANT & ~ns_course_variants(map),
                "having neither nodes nor ghosts (see navsweep map check)");
    }
    for (int i = 0; i < NS_VARIANT_COUNT; i++) {
        if (ns_variant_is_in(raced, i)) {
            const Race race = {
                index, i,
                keeps_name ? map->name
                           : ns_arena_printf(&map->arena, "%s-%s", map->name, NS_VARIANT_NAMES[i])};
            NS_PUSH(*races, race);
        }
    }
}

static void rename_routes(NsArm *arm, NsArena *arena, const NsMap *maps, const RaceList *races)
{
    NsArmMesh *routes = NS_ARENA_NEW(arena, NsArmMesh, races->count);
    int count = 0;
    for (int i = 0; i < races->count; i++) {
        const char *file = ns_arm_mesh_for(arm, maps[races->items[i].map].name).file;
        if (file != NULL) {
            routes[count++] = (NsArmMesh){.map = ns_arena_printf(arena, "%s", races->items[i].name),
                                          .file = file};
        }
    }
    arm->meshes = routes;
    arm->mesh_count = count;
}

static void replace_maps(NsStudy *study, NsScenario *scenario, const RaceList *races)
{
    const int arms = scenario->arms.count;
    NsScenarioMap *entries = NS_NEW(NsScenarioMap, races->count);
    int *meshes = NS_ARENA_NEW(&study->arena, int, races->count *arms);
    study->maps = NS_ARENA_NEW(&study->arena, NsMap, races->count);
    for (int i = 0; i < races->count; i++) {
        const Race *race = &races->items[i];
        entries[i] = scenario->maps.items[race->map];
        entries[i].variant = race->variant;
        study->maps[i] = study->loaded.items[race->map];
        study->maps[i].name = race->name;
        if (i > 0 && race[-1].map == race->map) {
            study->maps[i].warnings.count = 0;
        }
        for (int arm = 0; arm < arms; arm++) {
            meshes[i * arms + arm] = study->meshes[race->map * arms + arm];
        }
    }
    for (int arm = 0; arm < arms; arm++) {
        rename_routes(&scenario->arms.items[arm], &scenario->arena, study->loaded.items, races);
    }
    free(scenario->maps.items);
    scenario->maps.items = entries;
    scenario->maps.count = scenario->maps.capacity = races->count;
    study->meshes = meshes;
}

bool ns_variants_expand(NsStudy *study, NsScenario *scenario, NsError *error)
{
    if (ns_mode_of(&scenario->settings) != &NS_MODE_RACE) {
        for (int i = 0; i < scenario->maps.count; i++) {
            if (scenario->maps.items[i].variant >= 0) {
                return NS_FAIL(error, "%s: maps[%d].variant: only a race has variants",
                               scenario->path, i);
            }
        }
        return true;
    }
    RaceList races = {0};
    for (int i = 0; i < scenario->maps.count; i++) {
        add_races(&races, scenario, &study->loaded.items[i], i);
    }
    const bool fits = races.count <= NS_MAPS_MAX;
    if (fits) {
        replace_maps(study, scenario, &races);
    }
    free(races.items);
    return fits || NS_FAIL(error, "%s: maps: they have %d variants; the limit is %d",
                           scenario->path, races.count, NS_MAPS_MAX);
}

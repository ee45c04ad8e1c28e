#include "sim/tools/hunt/hunt.h"

#include "nav/base/names.h"
#include "nav/base/parallel.h"
#include "sim/core/mode.h"
#include "sim/core/motion.h"
#include "sim/registry/parts.h"
#include "sim/report/spots/episodes.h"
#include "sim/study/store/outline.h"
#include "sim/tools/hunt/confirm.h"

enum { PASSES = 2 };

static bool accepts(const NsScenario *scenario, NsError *error)
{
    const NsMode *mode = ns_mode_of(&scenario->settings);
    if (mode->drives) {
        return NS_FAIL(error,
                       "%s: hunt sends walkers over a mesh, and the cars of %s have none; use run "
                       "and spots, or map check",
                       scenario->path, mode->module.name);
    }
    if (mode == &NS_MODE_CHASE) {
        return NS_FAIL(error,
                       "%s: hunt sends walkers over a mesh, and chase is played on a grid; use run "
                       "and spots",
                       scenario->path);
    }
    return mode != &NS_MODE_DRILL ||
           NS_FAIL(error, "%s: is a drill already; play it with run, or give hunt its map",
                   scenario->path);
}

bool ns_hunt_build_study(NsStudy *study, NsScenario *scenario, NsError *error)
{
    /* No drill measures travel, so the study is not to warn that this mode does not. */
    NsSettings *settings = &scenario->settings;
    settings->values[ns_settings_of(settings, &NS_MOTION) - settings->values] = 0;
    return accepts(scenario, error) && ns_study_build(study, scenario, error);
}

NsIncident ns_hunt_incident(const NsEvent *event, int map, int arm)
{
    return (NsIncident){
        .area = event->has_area ? (long long)event->area_id : -1,
        .cause = event->cause,
        .blocker = event->blocker,
        .pair = map,
        .arm = arm,
        .position = event->position,
        .kind = strcmp(event->kind, "no_progress") == 0
                    ? NS_INCIDENT_NO_PROGRESS
                    : (NsIncidentKind)ns_name_index(NS_DRILL_FAILURES, event->kind) & 7u,
        .has_position = true};
}

bool ns_hunt_is_near(const NsHunt *hunt, int map, NsVec3 centre, NsVec3 place)
{
    return ns_distance_2d(centre, place) <= NS_SPOT_RADIUS_U &&
           fabsf(centre.z - place.z) <=
               NS_SPOT_RISE_HEIGHTS * hunt->results.maps.items[map].agent_height_u;
}

static void outline(NsHunt *hunt)
{
    const NsStudy *study = hunt->study;
    NsResults *results = &hunt->results;
    *results = ns_results_outline(study);
    hunt->frame.results = results;
    for (int map = 0; map < results->maps.count; map++) {
        NS_PUSH(results->pairs, (NsResultPair){.map = map});
        for (int arm = 0; arm < results->arms.count; arm++) {
            const int index = study->meshes[map * results->arms.count + arm];
            const NsMesh *mesh = ns_map_mesh(&study->maps[map], index);
            results->maps.items[map].grounds[arm] = (NsGround){
                .mesh = index, .areas = mesh->areas.items, .area_count = mesh->areas.count};
        }
        const NsTextList *lists[] = {&study->maps[map].warnings, &study->stages[map].warnings};
        for (int list = 0; list < NS_COUNT_OF(lists); list++) {
            for (int i = 0; i < lists[list]->count; i++) {
                NS_PUSH(results->warnings, lists[list]->items[i]);
            }
        }
    }
}

/* The finds of one cluster, and what comes of them. */
typedef struct Place {
    NsFinds finds;
    NsTrap trap;
    NsIncident *typical;
} Place;

typedef struct Places {
    const NsHunt *hunt;
    const NsHuntingGround *ground;
    Place *items;
    int count;
} Places;

static Places gather(NsHunt *hunt, const NsHuntingGround *ground, const NsFinds *finds)
{
    NsIncident *incidents = NS_NEW(NsIncident, finds->count);
    NsSpotCells cells = {0};
    NsSpots spots = {.results = &hunt->results};
    for (int i = 0; i < finds->count; i++) {
        const NsFind *find = &finds->items[i];
        incidents[i] = ns_hunt_incident(&find->sighting.event, ground->map, find->arm);
        ns_spot_cells_add(&cells, &spots, &(NsEpisode){.event = &incidents[i], .visitor = i});
    }
    ns_spot_cells_cluster(&cells, &spots);
    const Places places = {hunt, ground, NS_NEW(Place, spots.list.count), spots.list.count};
    for (int i = 0; i < finds->count; i++) {
        Place *place =
            &places.items[ns_spot_of(&cells, &spots, &(NsEpisode){.event = &incidents[i]})];
        NS_PUSH(place->finds, finds->items[i]);
        place->trap.unguided_finds += finds->items[i].is_unguided;
    }
    for (int i = 0; i < places.count; i++) {
        Place *place = &places.items[i];
        place->trap.spot.map = ground->map;
        place->trap.spot.arms = NS_ARENA_NEW(&hunt->arena, NsSpotArm, hunt->results.arms.count);
        place->trap.arms = NS_ARENA_NEW(&hunt->arena, NsTrapArm, hunt->results.arms.count);
        place->typical = NS_ARENA_NEW(&hunt->arena, NsIncident, 1);
    }
    ns_spots_free(&spots);
    free(cells.items);
    free(incidents);
    return places;
}

static void confirm(void *context, int index)
{
    const Places *places = context;
    Place *place = &places->items[index];
    if (ns_choose_drill(places->ground, place->finds.items, place->finds.count, &place->trap)) {
        ns_measure_trap(places->hunt, places->ground, &place->trap, place->typical);
    }
}

static bool is_known(const NsHunt *hunt, int map, NsVec3 place, int trap_count)
{
    bool known = false;
    for (int i = 0; i < trap_count && !known; i++) {
        const NsSpot *spot = &hunt->traps.items[i].spot;
        known = spot->map == map && ns_hunt_is_near(hunt, map, spot->centre, place);
    }
    return known;
}

/* A cluster's drill may lie at one side of it, and leave a trap at the other, as at the two sides
 * of a doorway. So it returns the finds of such clusters that no spot reaches yet. */
static NsFinds confirm_finds(NsHunt *hunt, const NsHuntingGround *ground, const NsFinds *finds)
{
    Places places = gather(hunt, ground, finds);
    NsFinds rest = {0};
    ns_in_parallel(ground->threads, places.count, confirm, &places);
    for (int i = 0; i < places.count; i++) {
        if (places.items[i].trap.failures >= NS_HUNT_FAILURES_MIN) {
            NS_PUSH(hunt->traps, places.items[i].trap);
        } else {
            hunt->unrepeated++;
        }
    }
    for (const Place *place = places.items; place < places.items + places.count; place++) {
        for (int i = 0; i < place->finds.count && place->trap.failures >= NS_HUNT_FAILURES_MIN;
             i++) {
            const NsFind *find = &place->finds.items[i];
            if (!is_known(hunt, ground->map, find->try.drill.spot, hunt->traps.count)) {
                NS_PUSH(rest, *find);
            }
        }
        free(place->finds.items);
    }
    free(places.items);
    return rest;
}

static void hunt_map(NsHunt *hunt, int map)
{
    const NsStudy *study = hunt->study;
    const uint64_t seed = (uint64_t)study->scenario->settings.values[NS_SET_SEED];
    const NsHuntingGround ground = {
        study, map, hunt->spec.threads,
        ns_hash_text(ns_hash_text(seed, "hunt"), study->stages[map].map_seed)};
    NsFinds finds = {0};
    hunt->coverage[map] = ns_hunt_search(&ground, hunt->spec.tries, hunt->spec.progress, &finds);
    for (int pass = 0; pass < PASSES; pass++) {
        const NsFinds rest = confirm_finds(hunt, &ground, &finds);
        free(finds.items);
        finds = rest;
    }
    free(finds.items);
}

/* Being held, looping and dying are equally bad. */
static int gravity_of(const NsTrap *trap)
{
    return (int)(trap->trouble > NS_TROUBLE_HELD ? NS_TROUBLE_HELD : trap->trouble);
}

/* A drill's rate is near 100 % at many spots, so how easily the spot was met counts as well. */
static int score_of(const NsTrap *trap)
{
    return trap->failures * (trap->unguided_finds + 1);
}

static int order_traps(const void *first, const void *second)
{
    const NsTrap *a = first;
    const NsTrap *b = second;
    const NsVec3 at = a->spot.centre;
    const NsVec3 other = b->spot.centre;
    return gravity_of(a) != gravity_of(b) ? NS_ORDER(gravity_of(b), gravity_of(a))
           : score_of(a) != score_of(b)   ? NS_ORDER(score_of(b), score_of(a))
           : a->spot.map != b->spot.map   ? NS_ORDER(a->spot.map, b->spot.map)
           : at.x != other.x              ? NS_ORDER(at.x, other.x)
           : at.y != other.y              ? NS_ORDER(at.y, other.y)
           : at.z != other.z              ? NS_ORDER(at.z, other.z)
                                          : NS_ORDER(a->try.drill.spot.x, b->try.drill.spot.x);
}

/* Two clusters' drills can end at one place, which is then listed once. */
static void keep_distinct(NsHunt *hunt)
{
    int kept = 0;
    for (int i = 0; i < hunt->traps.count; i++) {
        const NsSpot *spot = &hunt->traps.items[i].spot;
        if (!is_known(hunt, spot->map, spot->centre, kept)) {
            hunt->traps.items[kept++] = hunt->traps.items[i];
        }
    }
    hunt->traps.count = kept;
}

void ns_hunt_run(NsHunt *hunt, const NsStudy *study, const NsHuntSpec *spec)
{
    *hunt = (NsHunt){.study = study, .spec = *spec};
    outline(hunt);
    hunt->coverage = NS_ARENA_NEW(&hunt->arena, NsCoverage, hunt->results.maps.count);
    for (int map = 0; map < hunt->results.maps.count; map++) {
        hunt_map(hunt, map);
    }
    ns_sort(hunt->traps.items, hunt->traps.count, sizeof(NsTrap), order_traps);
    keep_distinct(hunt);
}

void ns_hunt_free(NsHunt *hunt)
{
    free(hunt->traps.items);
    ns_results_free(&hunt->results);
    ns_arena_free(&hunt->arena);
    *hunt = (NsHunt){0};
}

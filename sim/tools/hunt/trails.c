#include "sim/tools/hunt/trails.h"

#include "nav/plan/shortest.h"

static const float AREA_SEARCH_U = 64.0f;
static const float FOOTPRINTS_APART_U = 24.0f;

int ns_trails_area_at(const NsStage *stage, NsVec3 feet)
{
    const NsMesh *mesh = &stage->map->mesh;
    const int area = ns_mesh_area_under(mesh, &stage->profile.agent, feet);
    return area != NS_NO_AREA ? area : ns_mesh_nearest_area(mesh, feet, AREA_SEARCH_U, NULL, NULL);
}

static bool is_leap(const NsTrails *trails, const NsLink *link)
{
    return ns_leap_name(link, &trails->stage->profile.agent) != NULL;
}

bool ns_trails_can_take(const NsTrails *trails, const NsLink *link)
{
    return (trails->patches[link->to].is_ground || trails->patches[link->to].has_goal) &&
           ns_link_passable(link, &trails->stage->profile.agent);
}

static void open_exits(NsTrails *trails, int area)
{
    const NsMesh *mesh = &trails->stage->map->mesh;
    NS_PUSH(trails->trodden, area);
    for (int i = 0; i < ns_mesh_area(mesh, area)->link_count; i++) {
        const int link = ns_mesh_area(mesh, area)->first_link + i;
        if (ns_trails_can_take(trails, &mesh->links.items[link])) {
            NS_PUSH(trails->exits, link);
            if (is_leap(trails, &mesh->links.items[link])) {
                NS_PUSH(trails->leaps, link);
            }
        }
    }
}

bool ns_trails_is_start(const NsTrails *trails, int area, NsVec3 point, NsVec3 *feet)
{
    return trails->patches[area].is_ground && ns_stage_stand(trails->stage, point, false, feet) &&
           !ns_stage_is_unsafe(trails->stage, *feet);
}

static void leave_footprint(NsTrails *trails, int area, NsVec3 point)
{
    NsPatch *patch = &trails->patches[area];
    for (int i = 0; i < patch->footprint_count; i++) {
        if (ns_within(patch->footprints[i], point, FOOTPRINTS_APART_U)) {
            return;
        }
    }
    NsVec3 feet;
    if (!ns_trails_is_start(trails, area, point, &feet)) {
        return;
    }
    if (patch->footprint_count == 0) {
        open_exits(trails, area);
    }
    patch->footprints[patch->next_footprint++ % NS_FOOTPRINTS_PER_AREA] = feet;
    patch->footprint_count += patch->footprint_count < NS_FOOTPRINTS_PER_AREA;
}

static void add_ground(NsTrails *trails, NsIntList *queue, int area)
{
    if (area != NS_NO_AREA && !trails->patches[area].is_ground &&
        trails->stage->reach[0][area] != NS_REACH_STRANDED) {
        trails->patches[area].is_ground = true;
        NS_PUSH(*queue, area);
    }
}

/* The reachable set, and the one-way ground between a spawn and it. */
static void find_ground(NsTrails *trails, const NsPointList *spawns)
{
    const NsStage *stage = trails->stage;
    const NsMesh *mesh = &stage->map->mesh;
    NsIntList queue = {0};
    for (int area = 0; area < mesh->areas.count; area++) {
        trails->patches[area].is_ground = stage->reach[0][area] == NS_REACH_INSIDE;
    }
    for (int i = 0; i < spawns->count; i++) {
        add_ground(trails, &queue, ns_trails_area_at(stage, spawns->items[i]));
    }
    for (int head = 0; head < queue.count; head++) {
        for (int i = 0; i < ns_mesh_area(mesh, queue.items[head])->link_count; i++) {
            const NsLink *link = ns_mesh_link(mesh, queue.items[head], i);
            if (ns_link_passable(link, &stage->profile.agent)) {
                add_ground(trails, &queue, link->to);
            }
        }
    }
    free(queue.items);
}

static void set_goal(NsTrails *trails, int area, NsVec3 feet)
{
    if (area != NS_NO_AREA && !trails->patches[area].has_goal) {
        trails->patches[area].has_goal = true;
        trails->patches[area].goal = feet;
        NS_PUSH(trails->goals, area);
    }
}

static void find_goals(NsTrails *trails)
{
    const NsStage *stage = trails->stage;
    const NsMesh *mesh = &stage->map->mesh;
    for (int area = 0; area < mesh->areas.count; area++) {
        NsVec3 feet;
        if (stage->reach[0][area] == NS_REACH_INSIDE &&
            ns_stage_stand(stage, ns_mesh_area(mesh, area)->centre, true, &feet) &&
            !ns_stage_is_unsafe(stage, feet)) {
            set_goal(trails, area, feet);
        }
    }
    for (int i = 0; i < stage->goals.count; i++) {
        set_goal(trails, ns_trails_area_at(stage, stage->goals.items[i]), stage->goals.items[i]);
    }
}

void ns_trails_begin(NsTrails *trails, const NsStage *stage)
{
    const NsMesh *mesh = &stage->map->mesh;
    *trails = (NsTrails){.stage = stage,
                         .patches = NS_NEW(NsPatch, mesh->areas.count),
                         .crossings = NS_NEW(int, mesh->links.count),
                         .aims = NS_NEW(int, mesh->links.count)};
    const NsPointList *lists[] = {&stage->player_spawns, &stage->bases[0], &stage->bases[1],
                                  &stage->spawns};
    NsPointList spawns = {0};
    for (int list = 0; list < NS_COUNT_OF(lists); list++) {
        for (int i = 0; i < lists[list]->count; i++) {
            NS_PUSH(spawns, lists[list]->items[i]);
        }
    }
    find_ground(trails, &spawns);
    find_goals(trails);
    for (int i = 0; i < spawns.count; i++) {
        const int area = ns_trails_area_at(stage, spawns.items[i]);
        if (area != NS_NO_AREA) {
            leave_footprint(trails, area, spawns.items[i]);
        }
    }
    free(spawns.items);
}

void ns_trails_free(NsTrails *trails)
{
    free(trails->patches);
    free(trails->crossings);
    free(trails->aims);
    free(trails->goals.items);
    free(trails->trodden.items);
    free(trails->exits.items);
    free(trails->leaps.items);
    *trails = (NsTrails){0};
}

void ns_trails_add(NsTrails *trails, const NsTrail *trail, bool went_well)
{
    const NsMesh *mesh = &trails->stage->map->mesh;
    for (int i = 0; i < trail->count; i++) {
        const NsStep *step = &trail->steps[i];
        if (i > 0 && step[-1].area == step->area && i % NS_FOOTPRINTS_PER_AREA != 0) {
            continue;
        }
        trails->patches[step->area].visits++;
        const NsArea *from = ns_mesh_area(mesh, i > 0 ? step[-1].area : step->area);
        for (int link = from->first_link; link < from->first_link + from->link_count; link++) {
            trails->crossings[link] += mesh->links.items[link].to == step->area;
        }
        if (went_well) {
            leave_footprint(trails, step->area, step->feet);
        }
    }
}

NsCoverage ns_trails_coverage(const NsTrails *trails)
{
    const NsMesh *mesh = &trails->stage->map->mesh;
    NsCoverage coverage = {0};
    for (int area = 0; area < mesh->areas.count; area++) {
        const NsPatch *patch = &trails->patches[area];
        coverage.areas += patch->is_ground;
        coverage.visited_areas += patch->is_ground && patch->visits > 0;
    }
    for (int i = 0; i < mesh->links.count; i++) {
        const NsLink *link = &mesh->links.items[i];
        if (trails->patches[link->from].is_ground && ns_trails_can_take(trails, link) &&
            is_leap(trails, link)) {
            coverage.leaps++;
            coverage.taken_leaps += trails->crossings[i] > 0;
        }
    }
    return coverage;
}

NsVec3 ns_trails_footprint(const NsTrails *trails, int area, NsRandom *random)
{
    const NsPatch *patch = &trails->patches[area];
    return patch->footprints[ns_random_below(random, patch->footprint_count)];
}

/* How a bot opens a door that does not open by itself: it finds the button, and presses or shoots
 * it. Meanwhile all bots route round that door.
 *
 * On a map with over 64 movers, routes may keep out of another door too. */
#include "sim/parts/followers/quake3/state.h"

static const float SPARE_S = 5.0f, UNTIMED_S = 10.0f, JUST_DONE_S = 2.0f;
/* How far under a button its area is looked for, from how far above. */
static const float PRESS_DEPTH_U = 100.0f, SHOOT_DEPTH_U = 512.0f, SEARCH_TOP_U = 24.0f;
static const float AIMED_COS = 0.985f;
enum { AREAS_MAX = 10, FORESEEN_LINKS_MAX = 100, FORESEEN_CS_MAX = 1000 };

static bool fires(NsTargets targets, int mover)
{
    for (int i = 0; i < targets.count; i++) {
        if (targets.items[i].mover == mover) {
            return true;
        }
    }
    return false;
}

static void close_doors(const NsQ3Bot *self)
{
    NsQ3Bots *shared = self->shared;
    NsMoverSet closed = shared->left_closed;
    for (int i = 0; i < self->play->bot_count; i++) {
        for (int k = 0; k < shared->bots[i].task_count; k++) {
            const NsQ3Task *task = &shared->bots[i].tasks[k];
            if (task->door != task->target) {
                ns_mover_set_put(&closed, task->door, true);
            }
        }
    }
    shared->routes = ns_aas_routes(shared->aas, self->play->stage->map, 0, &closed);
    ns_report_closed(self->play, &closed);
}

/* The first area with links, or the last, on the way down from a point of the map. */
static NsAasGoal area_under(const NsAas *aas, NsVec3 point, float depth_u, bool lowest)
{
    const NsVec3 top = ns_raised(point, SEARCH_TOP_U - NS_QUAKE3_ORIGIN_HEIGHT_U);
    int areas[AREAS_MAX];
    NsVec3 entries[AREAS_MAX];
    const int count =
        ns_aas_areas_along(aas, top, ns_raised(top, -depth_u), areas, entries, AREAS_MAX);
    NsAasGoal found = {NS_AAS_SOLID, point};
    for (int i = 0; i < count && (lowest || found.area == NS_AAS_SOLID); i++) {
        found = aas->areas[areas[i]].links.count > 0 ? (NsAasGoal){areas[i], entries[i]} : found;
    }
    return found;
}

/* The middle of the side of a button that is pushed, or of a door. */
static NsVec3 face_of(const NsMover *mover, float clearance_u)
{
    const NsVec3 way = mover->kind == NS_MOVER_BUTTON ? ns_unit(mover->end) : ns_vec(0, 0, 0);
    const NsVec3 half = ns_scale(ns_sub(mover->bounds.max, mover->bounds.min), 0.5f);
    const float depth_u = fabsf(way.x) * half.x + fabsf(way.y) * half.y + fabsf(way.z) * half.z;
    return ns_along(ns_box_centre(mover->bounds), way, -depth_u - clearance_u);
}

static bool can_hit(const NsQ3Bot *self, int target)
{
    const NsHit hit =
        ns_scene_probe(&self->play->scene, ns_hull(0.0f, 0.0f, 0.0f), ns_body_eye(&self->bot->body),
                       face_of(self->shared->movers[target].mover, 0.0f));
    return !ns_hit_something(hit) || ns_mover_of_solid(self->play->stage->map, hit.solid) == target;
}

static void aim_for_box(const NsQ3Bot *self, NsBox box, NsQ3Task *task)
{
    task->goal.feet = ns_raised(ns_box_centre(box), -NS_QUAKE3_ORIGIN_HEIGHT_U);
    task->done_in = ns_box_for_origin(box, ns_agent_hull(&self->bot->profile.agent, false));
}

static NsQ3Task task_at_mover(const NsQ3Bot *self, int door, int target)
{
    const NsMoverState *state = &self->shared->movers[target];
    const NsMover *mover = state->mover;
    NsQ3Task task = {door,           target,        target, {self->area, ns_q3_feet(self)},
                     ns_box_empty(), state->offset, 0};
    if (!mover->is_shot) {
        const NsVec3 way = ns_unit(mover->end);
        const NsBox hull = ns_agent_hull(&self->bot->profile.agent, true);
        const float clearance_u =
            (fabsf(way.x) + fabsf(way.y)) * hull.max.x +
            fabsf(way.z) *
                (way.z < 0.0f ? NS_QUAKE3_ORIGIN_HEIGHT_U : hull.max.z - NS_QUAKE3_ORIGIN_HEIGHT_U);
        task.goal =
            area_under(self->shared->aas, face_of(mover, clearance_u), PRESS_DEPTH_U, false);
        /* It goes on until it would touch the button pressed in. */
        aim_for_box(self, ns_box_grown(mover->bounds, -1.0f, -1.0f), &task);
    } else if (target != door && !can_hit(self, target)) {
        task.goal =
            area_under(self->shared->aas, face_of(mover, self->bot->profile.agent.half_width_u),
                       SHOOT_DEPTH_U, true);
    }
    return task;
}

static NsQ3Task task_at_switch(const NsQ3Bot *self, int door, int index)
{
    const NsMap *map = self->play->stage->map;
    const NsBox box = map->switches.items[index].volume.bounds;
    NsQ3Task task = {.door = door,
                     .target = NS_NO_MOVER,
                     .opener = map->movers.count + index,
                     .goal =
                         area_under(self->shared->aas, ns_box_centre(box), PRESS_DEPTH_U, false)};
    aim_for_box(self, box, &task);
    return task;
}

/* False if it cannot get there without the door. */
static bool set_time_limit(const NsQ3Bot *self, NsQ3Task *task)
{
    const NsQ3Bots *shared = self->shared;
    const NsVec3 feet = ns_q3_feet(self);
    task->end_tick = ns_play_after(self->play, UNTIMED_S);
    if (task->goal.area == NS_AAS_SOLID || shared->aas->areas[self->area].links.count == 0) {
        return task->goal.area != NS_AAS_SOLID;
    }
    NsMoverSet closed = self->play->closed_movers;
    ns_mover_set_put(&closed, task->door, true);
    NsAasRoutes *without = ns_aas_routes(shared->aas, self->play->stage->map, 0, &closed);
    const int time_cs = ns_aas_time_cs(without, self->area, &feet, task->goal.area);
    task->end_tick = ns_play_after(self->play, (float)time_cs / 100 + SPARE_S);
    return time_cs != NS_AAS_NO_ROUTE;
}

static bool find_task(const NsQ3Bot *self, int door, NsQ3Task *task)
{
    const NsMap *map = self->play->stage->map;
    const NsMoverState *state = &self->shared->movers[door];
    const NsMover *mover = state->mover;
    if (mover->kind == NS_MOVER_DOOR && mover->is_shot) {
        *task = task_at_mover(self, door, door);
        task->end_tick = ns_play_after(self->play, UNTIMED_S);
        return true;
    }
    /* A door must be shut, and where it is drawn. */
    if (mover->kind == NS_MOVER_BUTTON ||
        (mover->kind == NS_MOVER_DOOR &&
         (ns_length(state->offset) > 0.0f || ns_length(mover->rest) > 0.0f))) {
        return false;
    }
    for (int i = 0; i < map->movers.count + map->switches.count; i++) {
        const int nth = i - map->movers.count;
        if (nth < 0 ? map->movers.items[i].kind == NS_MOVER_BUTTON &&
                          fires(map->movers.items[i].targets, mover->leader)
                    : fires(map->switches.items[nth].targets, mover->leader)) {
            *task = nth < 0 ? task_at_mover(self, door, i) : task_at_switch(self, door, nth);
            if (set_time_limit(self, task)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_in_hand(const NsQ3Bot *self, int opener)
{
    bool in_hand = false;
    for (int i = 0; i < self->task_count; i++) {
        in_hand |= self->tasks[i].opener == opener;
    }
    return in_hand;
}

bool ns_q3_goes_to_open(NsQ3Bot *self, int door, bool is_blocked)
{
    NsQ3Task task;
    if (ns_q3_setting(self, NS_Q3_PRESSES_BUTTONS) == 0.0f || door == NS_NO_MOVER ||
        !find_task(self, door, &task)) {
        return false;
    }
    if (task.opener == self->last_opener && !ns_play_due(self->play, self->last_opener_tick)) {
        /* In the game, a bot that runs into a door that it has just tried closes that to all
         * routes, until someone tries it again. */
        if (is_blocked && task.target != door) {
            ns_mover_set_put(&self->shared->left_closed, door, true);
        }
    } else if (!is_in_hand(self, task.opener) && self->task_count < NS_Q3_TASKS_MAX) {
        self->tasks[self->task_count++] = task;
        self->shared->metrics[NS_Q3_BUTTONS]++;
    }
    close_doors(self);
    return true;
}

/* A link may also pass through areas on its way up or down. */
static int model_on(const NsAas *aas, const NsAasLink *link)
{
    const bool climbs =
        link->travel == NS_TRAVEL_BARRIER_JUMP || link->travel == NS_TRAVEL_WATER_JUMP;
    int areas[AREAS_MAX];
    const int count =
        climbs ? ns_aas_areas_along(aas, link->start, ns_at_height(link->start, link->end.z), areas,
                                    NULL, AREAS_MAX)
        : link->travel == NS_TRAVEL_WALK_OFF_LEDGE
            ? ns_aas_areas_along(aas, ns_at_height(link->end, link->start.z), link->end, areas,
                                 NULL, AREAS_MAX)
            : 0;
    for (int i = 0; i < count; i++) {
        if (aas->areas[areas[i]].model != 0) {
            return aas->areas[areas[i]].model;
        }
    }
    return aas->areas[link->to].model;
}

bool ns_q3_foresees_door(NsQ3Bot *self, NsAasGoal goal)
{
    const NsAas *aas = self->shared->aas;
    if (self->shared->movers == NULL ||
        (goal.area == self->foreseen_area && !ns_play_due(self->play, self->foresee_tick))) {
        return false;
    }
    self->foreseen_area = goal.area;
    self->foresee_tick = ns_play_after(self->play, ns_q3_setting(self, NS_Q3_FORESIGHT));
    int area = ns_aas_area_at(aas, ns_q3_feet(self));
    int time_cs = 0;
    for (int i = 0; i < FORESEEN_LINKS_MAX && area != goal.area &&
                    aas->areas[area].links.count > 0 && time_cs <= FORESEEN_CS_MAX;
         i++) {
        const int index =
            ns_aas_best_link(self->routes, area, goal.area, NS_AAS_NO_LINK, NS_AAS_SOLID);
        if (index == NS_AAS_NO_LINK) {
            break;
        }
        const NsAasLink *link = &aas->links.items[index];
        const int model = model_on(aas, link);
        if (model != 0) {
            const int before = self->task_count;
            ns_q3_goes_to_open(self, ns_map_mover_of_model(self->play->stage->map, model), false);
            return self->task_count > before;
        }
        time_cs += link->time_cs;
        area = link->to;
    }
    return false;
}

void ns_q3_drop_task(NsQ3Bot *self)
{
    self->last_opener = self->tasks[--self->task_count].opener;
    ns_mover_set_put(&self->shared->left_closed, self->tasks[self->task_count].door, false);
    self->last_opener_tick = ns_play_after(self->play, JUST_DONE_S);
    if (self->task_count > 0) {
        self->tasks[self->task_count - 1].end_tick = ns_play_after(self->play, UNTIMED_S);
    }
    close_doors(self);
}

bool ns_q3_works_at_task(NsQ3Bot *self)
{
    while (self->task_count > 0) {
        const NsQ3Task *task = &self->tasks[self->task_count - 1];
        const NsMoverState *target =
            &self->shared->movers[task->target != NS_NO_MOVER ? task->target : task->door];
        const bool shoots =
            task->target != NS_NO_MOVER && target->mover->is_shot && can_hit(self, task->target);
        if (self->play->scene.tick > task->end_tick ||
            ns_box_contains(task->done_in, ns_q3_feet(self)) ||
            (shoots && !ns_within(target->offset, task->target_offset, 0.0f))) {
            ns_q3_drop_task(self);
            continue;
        }
        if (shoots) {
            const NsVec3 aim =
                ns_unit(ns_sub(face_of(target->mover, 0.0f), ns_body_eye(&self->bot->body)));
            const NsVec3 view = ns_raised(ns_scale(self->level_ahead, self->tilt.x), -self->tilt.y);
            ns_q3_look(self, aim);
            if (ns_dot(aim, view) > AIMED_COS) {
                ns_input_of(self->play, self->bot)->shot = view;
            }
        }
        return shoots;
    }
    return false;
}

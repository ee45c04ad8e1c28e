/* Which link a bot takes. It has no whole route: in each area it picks the best way out. */
#include "nav/map/aas_near.h"
#include "sim/parts/followers/quake3/state.h"

static const float UNDERFOOT_U = 3.0f;
static const float SWIM_DEPTH_U = 22.0f;
/* It looks this far back along its flight for a pad that has thrown it. */
static const float THROWN_WITHIN_S = 0.2f;
enum { AREAS_BEHIND_MAX = 16, LINKS_AHEAD_MAX = 32 };

static bool is_ride(const NsAasLink *link)
{
    return link->travel == NS_TRAVEL_ELEVATOR || link->travel == NS_TRAVEL_BOBBING;
}

static void take(NsQ3Bot *self, int link)
{
    self->link = link;
    if (link != NS_AAS_NO_LINK) {
        const NsAasLink *taken = &self->shared->aas->links.items[link];
        const bool is_slow = is_ride(taken) || taken->travel == NS_TRAVEL_JUMP_PAD;
        self->link_end_tick = ns_play_after(
            self->play, ns_q3_setting(self, is_slow ? NS_Q3_RIDE_TIMEOUT : NS_Q3_LINK_TIMEOUT));
    }
}

static int avoided_link(const NsQ3Bot *self)
{
    return (float)self->repeats >= ns_q3_setting(self, NS_Q3_AVOID_TRIES) &&
                   self->play->scene.tick <= self->repeats_end_tick
               ? self->repeated_link
               : NS_AAS_NO_LINK;
}

/* It remembers one link at a time. */
static void count_choice(NsQ3Bot *self)
{
    const bool is_forgotten = self->play->scene.tick > self->repeats_end_tick || self->repeats == 0;
    if (is_forgotten || self->link == self->repeated_link) {
        self->repeats = is_forgotten ? 1 : self->repeats + 1;
        self->repeated_link = self->link;
        self->repeats_end_tick = ns_play_after(self->play, ns_q3_setting(self, NS_Q3_AVOID_TIME));
    }
}

int ns_q3_next_link(const NsQ3Bot *self, int area, int goal_area)
{
    return ns_aas_best_link(self->routes, area, goal_area, avoided_link(self),
                            goal_area == self->last_goal_area ? self->last_area : NS_AAS_SOLID);
}

static int link_that_rides(const NsAas *aas, int model)
{
    for (int i = 0; i < aas->links.count; i++) {
        if (is_ride(&aas->links.items[i]) && aas->links.items[i].model == model) {
            return i;
        }
    }
    return NS_AAS_NO_LINK;
}

/* A bot that finds itself on a lift takes it. Returns false if it is on something that no link
 * leads off. */
static bool mind_mover(NsQ3Bot *self, bool *rides)
{
    const int index = self->shared->movers != NULL
                          ? ns_mover_under(self->play, &self->bot->body, UNDERFOOT_U)
                          : NS_NO_MOVER;
    if (index == NS_NO_MOVER) {
        return true;
    }
    const NsAas *aas = self->shared->aas;
    const NsMover *mover = self->shared->movers[index].mover;
    if (mover->kind == NS_MOVER_LIFT || mover->kind == NS_MOVER_BOBBING) {
        const NsAasLink *link = ns_q3_link(self);
        const int ride =
            self->link != NS_AAS_NO_LINK && is_ride(link) && link->model == mover->model
                ? self->link
                : link_that_rides(aas, mover->model);
        *rides = ride != NS_AAS_NO_LINK;
        self->link = *rides ? ride : self->link;
    }
    if (*rides || (mover->kind == NS_MOVER_DOOR && aas->areas[self->area].links.count > 0)) {
        return true;
    }
    self->result.blocker = mover->volume.first_solid;
    self->result.is_on_blocker = true;
    return false;
}

static bool keeps_link(NsQ3Bot *self, NsAasGoal goal, bool rides)
{
    const NsAasLink *link = ns_q3_link(self);
    if (link == NULL) {
        return false;
    }
    if (rides) {
        self->link_end_tick = ns_play_after(self->play, ns_q3_setting(self, NS_Q3_LINK_TIMEOUT));
    }
    const bool is_done = is_ride(link)
                             ? self->area == link->to
                             : self->area != self->last_area || goal.area != self->last_goal_area;
    const bool is_late = self->play->scene.tick > self->link_end_tick;
    self->shared->metrics[NS_Q3_LINK_TIMEOUTS] += is_late && !is_done && self->link_end_tick >= 0;
    return !is_done && !is_late;
}

static void add_point(NsPath *path, NsVec3 position, NsPointKind kind)
{
    path->points[path->count++] = (NsPathPoint){position, NS_NO_AREA, kind, -1};
}

static NsPointKind kind_of_start(const NsAasLink *link)
{
    return link->travel == NS_TRAVEL_WALK || link->travel == NS_TRAVEL_CROUCH ||
                   link->travel == NS_TRAVEL_SWIM
               ? NS_POINT_ON_GROUND
           : link->travel == NS_TRAVEL_WALK_OFF_LEDGE ? NS_POINT_DROP_DOWN
           : link->travel == NS_TRAVEL_BARRIER_JUMP   ? NS_POINT_CLIMB_UP
           : link->travel == NS_TRAVEL_JUMP           ? NS_POINT_JUMP_OVER_GAP
                                                      : NS_POINT_FLIGHT;
}

/* As far as it looks ahead, but not beyond a teleporter. */
void ns_q3_lay_path(NsQ3Bot *self, NsAasGoal goal)
{
    const NsAas *aas = self->shared->aas;
    NsPath *path = &self->path;
    if (path->count > 0 && self->link == self->path_link && goal.area == self->path_goal_area &&
        self->link != NS_AAS_NO_LINK) {
        return;
    }
    self->path_link = self->link;
    self->path_goal_area = goal.area;
    self->point = 1;
    path->count = 0;
    if (self->link == NS_AAS_NO_LINK && self->area != goal.area) {
        return;
    }
    add_point(path, ns_q3_feet(self), NS_POINT_ON_GROUND);
    int area = self->area;
    int behind = self->last_area;
    float ahead_u = 0.0f;
    for (int i = 0, index = self->link; index != NS_AAS_NO_LINK; i++) {
        const NsAasLink *link = &aas->links.items[index];
        ahead_u += i > 0 ? ns_distance(path->points[path->count - 1].position, link->start) : 0.0f;
        add_point(path, link->start, kind_of_start(link));
        if (link->travel == NS_TRAVEL_TELEPORT) {
            return;
        }
        add_point(path, link->end, NS_POINT_ON_GROUND);
        area = link->to;
        if (area == goal.area || i == LINKS_AHEAD_MAX ||
            ahead_u > ns_q3_setting(self, NS_Q3_LOOK_AHEAD)) {
            break;
        }
        index = ns_aas_best_link(self->routes, area, goal.area, avoided_link(self), behind);
        behind = area;
    }
    if (area == goal.area) {
        add_point(path, goal.feet, NS_POINT_ON_GROUND);
    }
}

static void choose_link(NsQ3Bot *self, NsAasGoal goal, bool rides)
{
    if (self->area == goal.area) {
        self->link = NS_AAS_NO_LINK;
        self->last_area = NS_AAS_SOLID;
    } else {
        if (!keeps_link(self, goal, rides)) {
            take(self, ns_q3_next_link(self, self->area, goal.area));
            self->link_area = self->area;
            self->has_taken_off = false;
            if (self->link != NS_AAS_NO_LINK) {
                count_choice(self);
            }
        }
        self->last_area = self->area;
    }
    self->last_goal_area = goal.area;
}

static void go_on_foot(NsQ3Bot *self, NsAasGoal goal, bool rides)
{
    if (self->area == NS_AAS_SOLID) {
        self->result.failed = self->result.is_lost = true;
        return;
    }
    choose_link(self, goal, rides);
    ns_q3_lay_path(self, goal);
    self->result.failed = self->path.count == 0;
    ns_q3_run_hook(self, NS_HOOK_AFTER_LANDING_CHECK);
    ns_q3_run_hook(self, NS_HOOK_BEFORE_AVOID);
    if (self->path.count > 0 && (self->is_point_chosen || self->link == NS_AAS_NO_LINK)) {
        ns_q3_approach(self, self->path.points[self->point].position);
    } else if (self->path.count > 0) {
        ns_q3_travel(self, ns_q3_link(self));
    }
}

static int last_link_of_pad(const NsAas *aas, int area)
{
    const NsRange links = aas->areas[area].links;
    for (int i = links.first + links.count; i-- > links.first;) {
        if (aas->links.items[i].travel == NS_TRAVEL_JUMP_PAD) {
            return i;
        }
    }
    return NS_AAS_NO_LINK;
}

/* A bot that a pad has thrown steers by that pad's last link, whichever it meant to take. */
static void adopt_pad(NsQ3Bot *self)
{
    const NsAas *aas = self->shared->aas;
    const NsVec3 feet = ns_q3_feet(self);
    const NsVec3 behind = ns_along(feet, self->bot->body.velocity, -THROWN_WITHIN_S);
    NsBoxSearch pads = ns_box_search(self->shared->pads, ns_box_between(feet, behind));
    if (ns_box_search_next(&pads) < 0) {
        return;
    }
    int areas[AREAS_BEHIND_MAX];
    for (int i = ns_aas_areas_along(aas, feet, behind, areas, NULL, AREAS_BEHIND_MAX); i-- > 0;) {
        const int link = aas->areas[areas[i]].contents & NS_AAS_JUMP_PAD
                             ? last_link_of_pad(aas, areas[i])
                             : NS_AAS_NO_LINK;
        if (link != NS_AAS_NO_LINK) {
            self->link = link;
            self->last_area = areas[i];
            return;
        }
    }
}

void ns_q3_go(NsQ3Bot *self, NsAasGoal goal)
{
    const NsPlay *play = self->play;
    const bool is_grounded = ns_q3_is_grounded(self);
    bool rides = false;
    self->swims =
        self->bot->body.liquid != NULL &&
        ns_scene_liquid_at(&play->scene, ns_raised(ns_q3_feet(self), SWIM_DEPTH_U)) != NULL;
    if (is_grounded || self->swims) {
        self->area = ns_aas_start_area(self->shared->aas, ns_q3_feet(self));
    }
    if (is_grounded && !mind_mover(self, &rides)) {
        return;
    }
    if (is_grounded || self->swims) {
        go_on_foot(self, goal, rides);
    } else {
        adopt_pad(self);
        ns_q3_lay_path(self, goal);
        if (self->link != NS_AAS_NO_LINK) {
            self->point = self->path.count > 2 ? 2 : 1;
            ns_q3_travel_in_air(self, ns_q3_link(self));
        }
    }
    if (self->result.blocker != NS_NO_SOLID && self->link_end_tick > 0) {
        self->link_end_tick -= ns_ticks(play->profile, ns_q3_setting(self, NS_Q3_BLOCKED_PENALTY));
        self->link_end_tick = self->link_end_tick > 0 ? self->link_end_tick : 0;
    }
}

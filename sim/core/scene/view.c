#include "sim/core/scene/view.h"

#include "nav/base/lanes.h"
#include "nav/base/trig.h"

static const float RAMP_UP_S = 0.25f;
static const float EASE_OFF_COS = 0.7071f;
static const float EASE_FLOOR = 0.03f;
static const float SAME_TARGET_U = 1.0f;

NsView ns_view_make(NsVec3 facing)
{
    return (NsView){.facing = facing, .steady_s = INFINITY, .is_settled = true};
}

void ns_view_look(NsView *view, NsVec3 target, NsLookPriority priority, float life_s)
{
    const bool alive = view->life_s > 0.0f;
    const bool tracking = priority == view->priority && alive &&
                          (priority == NS_LOOK_ENEMY || priority == NS_LOOK_LADDER);
    if (!tracking) {
        if ((priority < view->priority && alive) ||
            (priority == view->priority && !view->is_settled)) {
            return;
        }
        if (ns_distance_2d(target, view->target) > SAME_TARGET_U) {
            view->target_age_s = 0.0f;
            view->sighted = false;
        }
    }
    view->target = target;
    view->priority = priority;
    view->life_s = life_s;
    view->turning = true;
}

#define OF_EACH(viewers, field)                                                                    \
    ((NsLanes){(viewers)[0]->field, (viewers)[1]->field, (viewers)[2]->field, (viewers)[3]->field})

typedef struct Vectors {
    NsLanes x, y, z;
} Vectors;

/* As ns_unit. */
NS_INLINE Vectors unit(Vectors v)
{
    const NsLanes length = ns_lanes_sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
    const NsLaneMask is_long = length > 1e-6f;
    const NsLanes scale = 1.0f / length;
    return (Vectors){(NsLanes)(is_long & (NsLaneMask)(v.x * scale)),
                     (NsLanes)(is_long & (NsLaneMask)(v.y * scale)),
                     (NsLanes)(is_long & (NsLaneMask)(v.z * scale))};
}

/* Four at a time, as one alone is a long chain of roots and divisions that ends in a branch. */
NS_INLINE void turn(NsLooker *const viewers[NS_LANES], int count)
{
    const NsLanes zero = ns_lanes_all(0.0f);
    const NsLanes one = ns_lanes_all(1.0f);
    const Vectors facing = {OF_EACH(viewers, view.facing.x), OF_EACH(viewers, view.facing.y),
                            OF_EACH(viewers, view.facing.z)};
    const Vectors wanted =
        unit((Vectors){OF_EACH(viewers, view.target.x) - OF_EACH(viewers, feet.x),
                       OF_EACH(viewers, view.target.y) - OF_EACH(viewers, feet.y), zero});
    const NsLanes cosine = wanted.x * facing.x + wanted.y * facing.y;
    const NsLaneMask sights =
        (cosine >= NS_ON_TARGET_COS) | ((wanted.x == 0.0f) & (wanted.y == 0.0f));
    /* Falls smoothly from 1 at 45 degrees off to almost nothing on target. */
    const NsLanes nearness =
        ns_lanes_min(ns_lanes_max((1.0f - cosine) / (1.0f - EASE_OFF_COS), zero), one);
    const NsLanes ease = ns_lanes_max(nearness * (2.0f - nearness), ns_lanes_all(EASE_FLOOR));
    const NsLanes ramp = ns_lanes_min(OF_EACH(viewers, view.target_age_s) / RAMP_UP_S, one);
    const NsLanes degrees = OF_EACH(viewers, profile->head.turn_degrees_per_s) * ease * ramp *
                            OF_EACH(viewers, profile->tick_s);
    const NsLanes along = ns_lanes_cos(degrees * NS_RADIANS_PER_DEGREE, 0);
    const NsLanes across = ns_lanes_cos(degrees * NS_RADIANS_PER_DEGREE, NS_TURN_RADIANS / 4);
    const NsLanes sine =
        ns_lanes_choose(facing.x * wanted.y - facing.y * wanted.x >= 0.0f, across, -across);
    const Vectors turned =
        unit((Vectors){facing.x * along + -facing.y * sine, facing.y * along + facing.x * sine,
                       facing.z * along + zero * sine});
    const NsLaneMask arrives = cosine >= along;
    const Vectors next = {ns_lanes_choose(arrives, wanted.x, turned.x),
                          ns_lanes_choose(arrives, wanted.y, turned.y),
                          ns_lanes_choose(arrives, wanted.z, turned.z)};
    const NsLanes turned_degrees = ns_lanes_choose(arrives, zero, degrees);
    for (int i = 0; i < count; i++) {
        NsView *view = &viewers[i]->view;
        view->sighted |= sights[i] != 0;
        view->turning = !(view->sighted & (view->life_s <= 0.0f));
        if (view->turning) {
            view->facing = ns_vec(next.x[i], next.y[i], next.z[i]);
            viewers[i]->degrees = turned_degrees[i];
        }
    }
}

static inline void settle(NsView *view, float degrees, const NsProfile *profile)
{
    const NsHead *head = &profile->head;
    const float tick_s = profile->tick_s;
    view->life_s -= tick_s;
    view->steady_s = degrees < head->steady_degrees_per_s * tick_s ? view->steady_s + tick_s : 0.0f;
    view->is_settled = view->steady_s >= head->settle_s;
    view->turned_degrees = view->is_settled ? 0.0f : view->turned_degrees + degrees;
    if (view->turned_degrees > head->pause_after_degrees) {
        view->turned_degrees = 0.0f;
        view->pause_s = head->pause_s;
    }
}

NS_HOT void ns_views_step(NsLooker *viewers, int count)
{
    NsLooker *turning[NS_LANES] = {viewers, viewers, viewers, viewers};
    int waiting = 0;
    for (int i = 0; i < count; i++) {
        NsView *view = &viewers[i].view;
        viewers[i].degrees = 0.0f;
        view->target_age_s += viewers[i].profile->tick_s;
        if (view->pause_s > 0.0f) {
            view->pause_s -= viewers[i].profile->tick_s;
        } else if (view->turning) {
            turning[waiting++] = &viewers[i];
        }
        if (waiting == NS_LANES || (waiting > 0 && i == count - 1)) {
            turn(turning, waiting);
            waiting = 0;
        }
    }
    for (int i = 0; i < count; i++) {
        settle(&viewers[i].view, viewers[i].degrees, viewers[i].profile);
    }
}

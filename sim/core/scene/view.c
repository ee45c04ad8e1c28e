#include "sim/core/scene/view.h"

#include "nav/base/lanes.h"
#include "nav/base/trig.h"

static const float RAMP_UP_S = 0.25f;
static const float EASE_OFF_COS = 0.7071f;
static const float EASE_FLOOR = 0.03f;
static const float SAME_TARGET_U = 1.0f;
static const float COS_ERROR = 2e-6f;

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

/* Whether `cosine` is at least that of the angle. Two series, one never too high and one never too
 * low, mostly settle it. */
static bool is_within(float cosine, float radians)
{
    const float square = radians * radians;
    return cosine >= 1.0f - COS_ERROR - square * 0.5f &&
           (cosine >= 1.0f + COS_ERROR - square * (0.5f - square * (1.0f / 24)) ||
            cosine >= ns_cos(radians));
}

/* Returns how far it turned. */
NS_INLINE float turn(NsView *view, NsVec3 feet, const NsProfile *profile)
{
    const NsVec3 wanted = ns_heading(feet, view->target);
    const float cosine = ns_dot(wanted, view->facing);
    if (cosine >= NS_ON_TARGET_COS || (wanted.x == 0.0f && wanted.y == 0.0f)) {
        view->sighted = true;
    }
    if (view->sighted && view->life_s <= 0.0f) {
        view->turning = false;
        return 0.0f;
    }
    /* Falls smoothly from 1 at 45 degrees off to almost nothing on target. */
    const float nearness = ns_clamp((1.0f - cosine) / (1.0f - EASE_OFF_COS), 0.0f, 1.0f);
    const float ease = ns_max(nearness * (2.0f - nearness), EASE_FLOOR);
    const float ramp = ns_min(view->target_age_s / RAMP_UP_S, 1.0f);
    const float degrees = profile->head.turn_degrees_per_s * ease * ramp * profile->tick_s;
    if (is_within(cosine, degrees * NS_RADIANS_PER_DEGREE)) {
        view->facing = wanted;
        return 0.0f;
    }
    const NsVec3 rotation = ns_direction(degrees * NS_RADIANS_PER_DEGREE);
    const float sine = ns_cross_2d(view->facing, wanted) >= 0.0f ? rotation.y : -rotation.y;
    view->facing =
        ns_unit(ns_along(ns_scale(view->facing, rotation.x), ns_left_of(view->facing), sine));
    return degrees;
}

NS_HOT void ns_view_step(NsView *view, NsVec3 feet, const NsProfile *profile)
{
    const NsHead *head = &profile->head;
    const float tick_s = profile->tick_s;
    float degrees = 0.0f;
    view->target_age_s += tick_s;
    if (view->pause_s > 0.0f) {
        view->pause_s -= tick_s;
    } else if (view->turning) {
        degrees = turn(view, feet, profile);
    }
    view->life_s -= tick_s;
    view->steady_s = degrees < head->steady_degrees_per_s * tick_s ? view->steady_s + tick_s : 0.0f;
    view->is_settled = view->steady_s >= head->settle_s;
    view->turned_degrees = view->is_settled ? 0.0f : view->turned_degrees + degrees;
    if (view->turned_degrees > head->pause_after_degrees) {
        view->turned_degrees = 0.0f;
        view->pause_s = head->pause_s;
    }
}

#include "sim/parts/bodies/slide.h"

/* A little more than is needed is taken off, so that rounding leads away from a slope. */
static const float OVERCLIP = 1.001f;

static const float GRAZE_U_PER_S = 0.5f;

enum { BUMPS_MAX = 4 };

NsHit ns_slider_test(const NsSlider *slider, NsVec3 to)
{
    return ns_scene_move(slider->scene, slider->body, slider->nearby, slider->hull,
                         slider->position, to);
}

NsHit ns_slider_go(NsSlider *slider, NsVec3 to)
{
    const NsHit hit = ns_slider_test(slider, to);
    slider->position = ns_hit_position(hit, slider->position, to);
    return hit;
}

static bool clears_all(NsVec3 velocity, const NsVec3 *normals, int count)
{
    for (int i = 0; i < count; i++) {
        if (ns_dot(velocity, normals[i]) < -1e-3f) {
            return false;
        }
    }
    return true;
}

/* What is left of `velocity` against all these surfaces at once: a slide, a crease, or nothing. */
static NsVec3 deflect(NsVec3 velocity, const NsVec3 *normals, int count)
{
    for (int i = count - 1; i >= 0; i--) {
        const float into = ns_min(ns_dot(velocity, normals[i]), 0.0f);
        const NsVec3 along = ns_along(velocity, normals[i], -into * OVERCLIP);
        if (clears_all(along, normals, count)) {
            return along;
        }
    }
    const NsVec3 crease = count == 2 ? ns_unit(ns_cross(normals[0], normals[1])) : ns_vec(0, 0, 0);
    return ns_scale(crease, ns_dot(crease, velocity));
}

/* `hit` is what the whole move meets. */
static void slide(NsSlider *slider, float seconds, NsHit hit)
{
    const NsVec3 intended = slider->velocity;
    NsVec3 arriving = intended;
    NsVec3 normals[BUMPS_MAX];
    int touching = 0;
    for (int bump = 0; bump < BUMPS_MAX; bump++) {
        const NsVec3 to = ns_along(slider->position, slider->velocity, seconds);
        hit = bump > 0 ? ns_slider_test(slider, to) : hit;
        slider->position = ns_hit_position(hit, slider->position, to);
        if (!ns_hit_something(hit)) {
            return;
        }
        if (!ns_scene_is_ground(slider->scene, hit)) {
            slider->blocker = hit.solid;
            slider->on_steep |= hit.normal.z > 0.0f;
        }
        seconds *= 1.0f - hit.fraction;
        if (!hit.starts_inside && ns_dot(slider->velocity, hit.normal) > -GRAZE_U_PER_S) {
            /* Only rounding led into this surface, so there is nothing to deflect. */
            slider->velocity = ns_along(slider->velocity, hit.normal, GRAZE_U_PER_S);
            continue;
        }
        if (hit.fraction > 0.0f) {
            touching = 0;
            arriving = slider->velocity;
        }
        normals[touching++] = hit.normal;
        slider->velocity = deflect(arriving, normals, touching);
        /* Turning back would make a body tremble in a corner. */
        if (hit.starts_inside || ns_dot(slider->velocity, intended) <= 0.0f) {
            break;
        }
    }
    /* It is wedged, and must not store up speed. */
    slider->velocity = ns_vec(0.0f, 0.0f, 0.0f);
}

NsHit ns_slider_look_ahead(const NsSlider *slider, float seconds)
{
    return ns_slider_test(slider, ns_along(slider->position, slider->velocity, seconds));
}

void ns_slider_slide(NsSlider *slider, float seconds)
{
    slide(slider, seconds, ns_slider_look_ahead(slider, seconds));
}

bool ns_slider_land(NsSlider *slider, float depth_u)
{
    const NsVec3 below = ns_raised(slider->position, -depth_u);
    const NsHit hit = ns_slider_test(slider, below);
    if (!ns_scene_is_ground(slider->scene, hit)) {
        return false;
    }
    slider->position = ns_hit_position(hit, slider->position, below);
    return true;
}

/* No slide that meets `ahead` gets further. It loses the speed that it had into that surface, and
 * later ones give back no more than a graze does. */
static float longest_slide_u(const NsSlider *slider, float seconds, NsHit ahead)
{
    const float speed = ns_length(slider->velocity);
    const float into =
        ns_max(-ns_dot(slider->velocity, ahead.normal) / OVERCLIP - GRAZE_U_PER_S, 0.0f);
    const float grazes = BUMPS_MAX * GRAZE_U_PER_S * GRAZE_U_PER_S;
    const float left = sqrtf(ns_max(speed * speed - into * into, 0.0f) + grazes);
    return seconds * (ahead.fraction * speed + (1.0f - ahead.fraction) * left) + NS_SKIN_U;
}

void ns_slider_step(NsSlider *slider, float seconds, NsHit ahead)
{
    const NsVec3 start = slider->position;
    const float lift_u = slider->profile->agent.step_u + NS_SKIN_U;
    NsSlider raised = *slider;
    ns_slider_go(&raised, ns_raised(start, lift_u));
    ns_slider_slide(&raised, seconds);
    const NsHit tread = ns_slider_go(&raised, ns_at_height(raised.position, start.z));
    const bool may_step = !ns_hit_something(tread) || ns_scene_is_ground(slider->scene, tread);
    const float raised_u = ns_distance_2d(start, raised.position);
    if (!may_step || raised_u < longest_slide_u(slider, seconds, ahead)) {
        slide(slider, seconds, ahead);
    }
    if (may_step && raised_u >= ns_distance_2d(start, slider->position)) {
        *slider = raised;
    }
}

/* An upright cylinder that moves as an engine's character controller does. It goes toward the
 * velocity that it is asked for at the profile's acceleration, and keeps its speed over the ground
 * on any slope that it can walk. Steeper ones are walls, apart from their lowest step.
 *
 * It crouches, jumps, climbs and swims as the walker does, and flies from a jump pad as the walker
 * does too, as pads are aimed for that. */
#include "sim/core/body_kind.h"
#include "sim/parts/bodies/jostle.h"
#include "sim/parts/bodies/walker.h"

/* Ground is felt for this far to either side of where the rim rests. */
static const float FEEL_U = 4 * NS_SKIN_U;

/* A slide ends this much further from the surface, so that rounding never leads back in. */
static const float PARTING_U = NS_SKIN_U / 4;

static const NsVec3 NOWHERE = {0.0f, 0.0f, 0.0f};

enum { BUMPS_MAX = 5 };

typedef struct Cylinder {
    float perched_u; /* how far up a steep face it stands */
    int ground_tick; /* the last that it began on the ground */
} Cylinder;

typedef struct Stride {
    NsPlay *play;
    NsBot *bot;
} Stride;

static NsHit feel(const NsSlider *slider, NsVec3 from, float depth_u)
{
    return ns_scene_sweep_solids(slider->scene, ns_hull(NS_SKIN_U, 0.0f, 0.0f), from,
                                 ns_raised(from, -depth_u));
}

/* Whether it can stand on `hit`, which it has just come down on. A rim that rests on the sloping
 * edge of good ground meets it at a steep angle, so it feels just past the rim. Failing that, it
 * feels for the foot of a steep face, as a kerb need not be upright to be stepped over. */
static bool has_footing(const NsSlider *slider, NsHit hit, float *perched_u)
{
    const NsScene *scene = slider->scene;
    const NsAgent *agent = &slider->profile->agent;
    *perched_u = 0.0f;
    if (ns_scene_is_ground(scene, hit)) {
        return true;
    }
    if (hit.normal.z <= 0.0f || hit.starts_inside) {
        return false;
    }
    const NsVec3 away = ns_unit(ns_flattened(hit.normal));
    const NsVec3 rim = ns_along(slider->position, away, -agent->half_width_u);
    const float range_u = 2 * FEEL_U * (1.0f + ns_agent_steepest(agent));
    if (ns_scene_is_ground(
            scene, feel(slider, ns_raised(ns_along(rim, away, -FEEL_U), range_u), 2 * range_u))) {
        return true;
    }
    const float run_u = agent->step_u * hit.normal.z / ns_length(ns_flattened(hit.normal));
    const float depth_u = agent->step_u + range_u;
    const NsHit foot = feel(slider, ns_along(rim, away, run_u + 2 * range_u), depth_u);
    *perched_u = foot.fraction * depth_u;
    return ns_scene_is_ground(scene, foot);
}

/* Lowers it onto ground that is within `depth_u`, if there is any. */
static bool land(NsSlider *slider, float depth_u, float *perched_u)
{
    NsSlider lowered = *slider;
    const NsHit hit = ns_slider_go(&lowered, ns_raised(slider->position, -depth_u));
    if (!has_footing(&lowered, hit, perched_u)) {
        return false;
    }
    slider->position = lowered.position;
    return true;
}

/* What is left of a 2D velocity against a wall, and against the last one if that is still `beside`
 * it. Turning back from `intended` would make it tremble in a corner. */
static NsVec3 along_wall(NsVec3 velocity, NsVec3 intended, NsVec3 wall, NsVec3 beside)
{
    const NsVec3 along = ns_along(velocity, wall, ns_max(-ns_dot(velocity, wall), 0.0f));
    const bool is_cornered = ns_dot(wall, beside) < 0.0f && ns_dot(along, beside) < 0.0f;
    return is_cornered || ns_dot(along, intended) <= 0.0f ? NOWHERE : along;
}

/* At its 2D velocity for a tick: up the ground that it meets, and along all else as if that were
 * upright. `hit` is what the whole move meets. */
static void slide(NsSlider *slider, NsHit hit)
{
    const NsVec3 intended = slider->velocity;
    float left_s = slider->profile->tick_s;
    NsVec3 ground = NOWHERE;
    NsVec3 wall = NOWHERE;
    slider->position =
        ns_hit_position(hit, slider->position, ns_along(slider->position, intended, left_s));
    for (int bump = 0; ns_hit_something(hit); bump++) {
        left_s *= 1.0f - hit.fraction;
        if (ns_scene_is_ground(slider->scene, hit)) {
            ground = hit.normal;
        } else {
            const NsVec3 beside = hit.fraction == 0.0f ? wall : NOWHERE;
            wall = ns_unit(ns_flattened(hit.normal));
            slider->blocker = hit.solid;
            slider->velocity = along_wall(slider->velocity, intended, wall, beside);
        }
        if (bump == BUMPS_MAX || hit.starts_inside || ns_length(slider->velocity) == 0.0f) {
            slider->velocity = NOWHERE;
            return;
        }
        NsVec3 move = ns_along(ns_scale(slider->velocity, left_s), wall, PARTING_U);
        move.z =
            ground.z > 0.0f ? ns_max(-ns_dot(move, ground) / ground.z, 0.0f) + PARTING_U : 0.0f;
        hit = ns_slider_go(slider, ns_add(slider->position, move));
    }
}

/* Slides both at its own level and `lift_u` higher, and keeps whichever gets further. */
static void advance(NsScene *scene, NsSlider *slider, float lift_u)
{
    const float tick_s = slider->profile->tick_s;
    if (slider->velocity.x == 0.0f && slider->velocity.y == 0.0f) {
        return;
    }
    NsHit ahead = ns_slider_look_ahead(slider, tick_s);
    if (ns_hit_something(ahead) && ns_walker_push_prop(scene, slider, ahead)) {
        ahead = ns_slider_look_ahead(slider, tick_s);
    }
    const NsVec3 start = slider->position;
    const NsVec3 course = ns_unit(slider->velocity);
    NsSlider raised = *slider;
    slide(slider, ahead);
    if (slider->blocker == NS_NO_SOLID || lift_u <= 0.0f) {
        return;
    }
    ns_slider_go(&raised, ns_raised(start, lift_u));
    slide(&raised, ns_slider_look_ahead(&raised, tick_s));
    if (ns_dot(ns_sub(raised.position, slider->position), course) <= 0.0f) {
        return;
    }
    float perched_u = 0.0f;
    const NsHit tread = ns_slider_go(&raised, ns_at_height(raised.position, start.z));
    if (!ns_hit_something(tread) || has_footing(&raised, tread, &perched_u)) {
        *slider = raised;
    }
}

static void walk(NsScene *scene, NsBody *body, Cylinder *cylinder, NsSlider *slider)
{
    const NsAgent *agent = &slider->profile->agent;
    const NsVec3 start = slider->position;
    advance(scene, slider, agent->step_u - cylinder->perched_u + NS_SKIN_U);
    const float downhill_u = ns_distance_2d(start, slider->position) * ns_agent_steepest(agent);
    body->on_ground =
        land(slider, ns_max(agent->step_u, downhill_u) + FEEL_U, &cylinder->perched_u);
}

/* Across and then up or down, so that no push at a steep face carries it up. */
static void fly(NsScene *scene, NsBody *body, Cylinder *cylinder, NsSlider *slider,
                float up_u_per_s)
{
    const NsProfile *profile = slider->profile;
    /* Half before and half after gives the exact parabola. */
    const float half_gravity = profile->gravity_u_per_s2 * profile->tick_s / 2;
    const float rise_u_per_s = up_u_per_s - half_gravity;
    const bool falls = rise_u_per_s <= 0.0f;
    advance(scene, slider, falls && profile->steps_in_air ? profile->agent.step_u : 0.0f);
    body->on_ground =
        falls && land(slider, NS_SKIN_U - rise_u_per_s * profile->tick_s, &cylinder->perched_u);
    if (body->on_ground) {
        body->landing_u_per_s = ns_walker_splashes(slider) ? 0.0f : -rise_u_per_s;
        return;
    }
    const NsVec3 across = slider->velocity;
    slider->velocity = ns_vec(0.0f, 0.0f, rise_u_per_s);
    ns_slider_slide(slider, profile->tick_s);
    const bool is_stopped = slider->velocity.z * rise_u_per_s <= 0.0f;
    slider->velocity = ns_at_height(across, is_stopped ? 0.0f : rise_u_per_s - half_gravity);
}

static void move(void *context, NsSlider *slider, NsVec3 wish)
{
    const Stride *stride = context;
    NsBot *bot = stride->bot;
    NsBody *body = &bot->body;
    NsScene *scene = &stride->play->scene;
    const NsProfile *profile = &bot->profile;
    const bool coasts = body->glide_left_s > 0.0f || (!body->on_ground && ns_length(wish) == 0.0f);
    const float rate_per_s =
        body->on_ground ? profile->acceleration_per_s : profile->air_acceleration_per_s;
    const float most_u_per_s = coasts ? 0.0f : rate_per_s * ns_top_speed(bot) * profile->tick_s;
    const float up_u_per_s = slider->velocity.z;
    const NsVec3 velocity = ns_flattened(slider->velocity);
    const NsVec3 change = ns_sub(wish, velocity);
    body->velocity = ns_length(change) <= most_u_per_s
                         ? wish
                         : ns_along(velocity, ns_unit(change), most_u_per_s);
    if (scene->bodies_collide) {
        ns_jostle(stride->play, bot);
    }
    slider->velocity = body->velocity;
    if (body->on_ground) {
        walk(scene, body, bot->body_state, slider);
    } else {
        fly(scene, body, bot->body_state, slider, up_u_per_s);
    }
}

static void step(NsPlay *play, NsBot *bot, const double *settings)
{
    (void)settings;
    NsBody *body = &bot->body;
    Cylinder *cylinder = bot->body_state;
    cylinder->ground_tick = body->on_ground ? play->scene.tick : cylinder->ground_tick;
    const bool is_thrown = !body->on_ground && body->trigger != NS_NO_TRIGGER &&
                           body->triggered_tick >= cylinder->ground_tick;
    const NsGait gait = {move, &(Stride){play, bot}};
    ns_walker_step_with(body, &play->scene, &bot->input, bot->view.facing,
                        is_thrown ? NULL : &gait);
}

const NsBodyKind NS_BODY_CYLINDER = {
    .module = {.name = "cylinder",
               .help = "An engine's character controller: round, with steps, slopes and jumps"},
    .controls = NS_CONTROLS_KEYS | NS_CONTROLS_VELOCITY,
    .state_size = sizeof(Cylinder),
    .is_round = true,
    .is_cylinder = true,
    .step = step};

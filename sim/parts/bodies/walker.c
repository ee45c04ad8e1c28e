#include "sim/parts/bodies/walker.h"

#include "sim/core/body_kind.h"
#include "sim/parts/entities/movers.h"

static const float GROUND_REACH_U = 2.0f;
static const float LIFT_OFF_U_PER_S = 140.0f; /* rising faster than this, feet find no ground */
static const float LOW_JUMP_U_PER_S = 150.0f;
static const float WEAK_GRIP = 0.25f; /* with full air control, feet would creep up any slope */
static const float DIAGONAL = 0.70710678f;
static const float LADDER_EXIT_LIFT_U = 4.0f;
static const float LADDER_TOLERANCE_U = 0.5f;
static const float MOVER_MEMORY_S = 0.8f;

/* For a profile with `source_movement`. */
static const float STAND_UP_S = 0.2f;
static const float SPRINT_RECOVERY = 0.5f; /* seconds of sprint for each of rest */

/* For a class that leaps. */
static const float ENERGY = 100.0f, LEAP_ENERGY = 45.0f;
static const float RECHARGE_PER_S = 5.0f, SPRINTING_RECHARGE_PER_S = 2.5f;

/* Source's, whatever the profile. */
static const float SWIM_FACTOR = 0.8f, SWIM_FRICTION_PER_S = 4.0f, SWIM_ACCELERATION_PER_S = 10.0f;
static const float SINK_U_PER_S = 48.0f, PADDLE_U_PER_S = 100.0f;
static const float BANK_RANGE_U = 24.0f, BANK_ABOVE_EYES_U = 8.0f, PLUNGE_U_PER_S = 180.0f;
static const float WATER_JUMP_U_PER_S = 256.0f, WATER_JUMP_ONWARD_U_PER_S = 50.0f;

/* In the air the legs tuck up, which is what makes a crouched jump go higher. */
static void change_stance(NsBody *walker, NsSlider *slider, bool crouch)
{
    const NsProfile *profile = slider->profile;
    const float lift_u = walker->on_ground || walker->on_ladder ? 0.0f : profile->air_crouch_lift_u;
    NsSlider changed = *slider;
    if (!crouch) {
        ns_slider_go(&changed, ns_raised(changed.position, -lift_u));
    }
    changed.hull = ns_agent_hull(&profile->agent, crouch);
    if (crouch) {
        ns_slider_go(&changed, ns_raised(changed.position, lift_u));
    } else if (ns_slider_test(&changed, changed.position).starts_inside) {
        walker->standing_up_s = 0.0f;
        return;
    } else if (profile->source_movement && walker->on_ground &&
               walker->standing_up_s + profile->tick_s < STAND_UP_S) {
        walker->standing_up_s += profile->tick_s;
        return;
    }
    *slider = changed;
    walker->crouched = crouch;
    walker->standing_up_s = 0.0f;
}

static bool is_sprinting(const NsBody *walker, unsigned keys)
{
    return (keys & NS_KEY_SPRINT) && !walker->sprint_spent && !walker->carries_ghost &&
           (!walker->crouched || walker->profile->source_movement);
}

NS_INLINE float top_speed(NsBody *walker, const NsProfile *profile, unsigned keys, bool creeps)
{
    const bool sprinting = is_sprinting(walker, keys);
    if (walker->energy_used > 0.0f) {
        walker->energy_used -=
            (sprinting ? SPRINTING_RECHARGE_PER_S : RECHARGE_PER_S) * profile->tick_s;
    }
    const float regained_s = profile->tick_s * (profile->source_movement ? SPRINT_RECOVERY : 1.0f);
    walker->sprint_used_s =
        ns_max(walker->sprint_used_s + (sprinting ? profile->tick_s : -regained_s), 0.0f);
    walker->sprint_spent = (keys & NS_KEY_SPRINT) &&
                           (walker->sprint_spent || walker->sprint_used_s >= profile->sprint_s);
    float speed = (sprinting ? profile->sprint_u_per_s : profile->normal_u_per_s) *
                  walker->speed_factor * (creeps ? profile->crouch_factor : 1.0f);
    if (walker->jump_slow_left_s > 0.0f) {
        const float slowed = speed * (1.0f - profile->jump_slow_per_s * walker->jump_slow_left_s);
        speed = ns_min(speed, ns_max(slowed, profile->jump_slow_floor_u_per_s));
        walker->jump_slow_left_s -= profile->tick_s;
    }
    return ns_max(speed, profile->speed_floor_u_per_s);
}

NS_INLINE NsVec3 wish_of_keys(unsigned keys, NsVec3 facing)
{
    const float ahead = keys & NS_KEY_FORWARD ? 1.0f : keys & NS_KEY_BACK ? -1.0f : 0.0f;
    const float aside = keys & NS_KEY_LEFT ? 1.0f : keys & NS_KEY_RIGHT ? -1.0f : 0.0f;
    return ns_scale(ns_along(ns_scale(facing, ahead), ns_left_of(facing), aside),
                    ahead != 0.0f && aside != 0.0f ? DIAGONAL : 1.0f);
}

NS_INLINE void accelerate(NsBody *walker, NsSlider *slider, const NsInput *input, NsVec3 facing)
{
    const NsProfile *profile = slider->profile;
    const unsigned keys = input->keys;
    const bool backs = (keys & (NS_KEY_FORWARD | NS_KEY_BACK)) == NS_KEY_BACK;
    float speed = top_speed(walker, profile, keys, walker->crouched) *
                  (backs && walker->on_ground ? profile->backward_factor : 1.0f);
    NsVec3 wish = wish_of_keys(keys, facing);
    if (profile->analog_moves || input->move.x != 0.0f || input->move.y != 0.0f) {
        wish = ns_add(wish, input->move);
        speed *= ns_min(ns_length(wish), 1.0f);
        wish = ns_unit(wish);
    }
    const float rate_per_s =
        walker->on_ground ? profile->acceleration_per_s : profile->air_acceleration_per_s;
    const float limit = walker->on_ground ? speed : ns_min(speed, profile->air_wish_max_u_per_s);
    const bool rises_slowly =
        !walker->on_ground && slider->velocity.z > 0.0f && slider->velocity.z <= LIFT_OFF_U_PER_S;
    const bool slips = walker->on_steep || (profile->source_movement && rises_slowly);
    const float gain = ns_clamp(limit - ns_dot(slider->velocity, wish), 0.0f,
                                rate_per_s * speed * profile->tick_s * (slips ? WEAK_GRIP : 1.0f));
    slider->velocity = ns_along(slider->velocity, wish, gain);
}

NS_INLINE void apply_friction(NsSlider *slider)
{
    const NsProfile *profile = slider->profile;
    const float speed = ns_length(slider->velocity);
    const float loss =
        ns_max(speed, profile->stop_speed_u_per_s) * profile->friction_per_s * profile->tick_s;
    slider->velocity = ns_scale(slider->velocity, speed > loss ? (speed - loss) / speed : 0.0f);
}

static void apply_air_friction(const NsBody *walker, NsSlider *slider)
{
    const NsProfile *profile = slider->profile;
    const float rate_per_s =
        walker->carries_ghost ? profile->ghost_air_friction_per_s : profile->air_friction_per_s;
    if (rate_per_s > 0.0f) {
        const NsVec3 onward = ns_flattened(slider->velocity);
        const float excess =
            ns_max(ns_length(onward) - profile->normal_u_per_s * walker->speed_factor, 0.0f);
        slider->velocity =
            ns_along(slider->velocity, ns_unit(onward), -excess * rate_per_s * profile->tick_s);
    }
}

/* A light prop gives way at the share of walking speed that the two masses leave. */
bool ns_walker_push_prop(NsScene *scene, NsSlider *slider, NsHit hit)
{
    const NsProfile *profile = slider->profile;
    const int prop = ns_scene_prop_of(scene, hit.solid);
    if (!ns_scene_is_pushable(scene, prop) || hit.normal.z != 0.0f ||
        scene->boxes[prop].max.z <= slider->position.z + profile->agent.step_u) {
        return false;
    }
    const float into = -ns_dot(slider->velocity, hit.normal);
    const float share = profile->mass_kg / (profile->mass_kg + scene->props[prop].mass_kg);
    const float speed =
        ns_min(into, share * profile->normal_u_per_s * profile->weapon.speed_factor);
    ns_scene_note_influence(scene, slider->body);
    if (!ns_scene_push(scene, prop, ns_scale(hit.normal, -speed))) {
        return false;
    }
    slider->velocity = ns_along(slider->velocity, hit.normal, into - speed);
    return true;
}

/* Keeps its feet on the ground, if there is any within `depth_u`. */
NS_INLINE void tread(NsBody *walker, NsSlider *slider, float depth_u, bool needs_flat_patch)
{
    const NsScene *scene = slider->scene;
    const NsVec3 feet = slider->position;
    const NsHit ground = ns_slider_go(slider, ns_raised(feet, -depth_u));
    walker->on_ground = ns_scene_is_ground(scene, ground);
    if (!walker->on_ground) {
        slider->position = feet;
    } else if (needs_flat_patch && slider->position.z == feet.z) {
        ns_flat_patch_find(&walker->flat_patch, scene->world, &scene->profile->agent,
                           &walker->nearby, feet, ground.solid);
    }
}

NS_INLINE void walk(NsBody *walker, NsScene *scene, NsSlider *slider)
{
    const float tick_s = slider->profile->tick_s;
    const float depth_u = slider->profile->agent.step_u + NS_SKIN_U;
    const bool moves = slider->velocity.x != 0.0f || slider->velocity.y != 0.0f;
    const NsVec3 from = slider->position;
    const NsVec3 to = moves ? ns_along(from, slider->velocity, tick_s) : from;
    const bool is_clear = ns_flat_patch_holds(&walker->flat_patch, slider->hull, from, to);
    if (is_clear &&
        ns_scene_is_vacant(scene, slider->body,
                           ns_sweep(slider->hull, ns_raised(from, -depth_u), to).reach)) {
        /* The fall that it is spared would take the sign off a zero. */
        slider->position = ns_add(to, ns_vec(0.0f, 0.0f, 0.0f));
    } else {
        const NsHit hit = moves ? ns_slider_test(slider, to) : ns_no_hit();
        if (ns_hit_something(hit)) {
            const bool pushed = ns_walker_push_prop(scene, slider, hit);
            ns_slider_step(slider, tick_s, pushed ? ns_slider_look_ahead(slider, tick_s) : hit);
        } else {
            slider->position = to;
        }
        tread(walker, slider, depth_u, !is_clear && !ns_hit_something(hit));
    }
    slider->velocity.z = 0.0f;
}

/* Tries a blocked move again from a step higher, and keeps that if it ends on ground. */
static void step_in_air(NsSlider *slider, NsSlider raised)
{
    const float step_u = slider->profile->agent.step_u;
    ns_slider_go(&raised, ns_raised(raised.position, step_u));
    ns_slider_slide(&raised, slider->profile->tick_s);
    if (ns_slider_land(&raised, step_u) && raised.position.z > slider->position.z) {
        *slider = raised;
    }
}

static void fly(NsBody *walker, NsSlider *slider)
{
    const NsProfile *profile = slider->profile;
    /* Half before and half after gives the exact parabola. */
    const float half_gravity = profile->gravity_u_per_s2 * profile->tick_s / 2;
    slider->velocity.z -= half_gravity;
    const float falling_u_per_s = -slider->velocity.z;
    const NsSlider before = *slider;
    ns_slider_slide(slider, profile->tick_s);
    if (profile->steps_in_air && slider->blocker != NS_NO_SOLID && falling_u_per_s >= 0.0f) {
        step_in_air(slider, before);
    }
    slider->velocity.z -= half_gravity;
    /* A low jump must leave the ground too. */
    const float jump_u_per_s = slider->profile->jump_u_per_s;
    const float lift_off_u_per_s =
        jump_u_per_s < LOW_JUMP_U_PER_S ? jump_u_per_s / 2 : LIFT_OFF_U_PER_S;
    if (slider->velocity.z <= lift_off_u_per_s && ns_slider_land(slider, GROUND_REACH_U)) {
        walker->on_ground = true;
        walker->landing_u_per_s = ns_walker_splashes(slider) ? 0.0f : ns_max(falling_u_per_s, 0.0f);
        slider->velocity.z = 0.0f;
    }
}

/* Something is just ahead that is too high to step onto, with room to stand on top of it. */
static bool faces_bank(const NsSlider *slider, NsVec3 heading)
{
    const NsProfile *profile = slider->profile;
    NsSlider trial = *slider;
    ns_slider_go(&trial, ns_raised(trial.position, profile->agent.step_u));
    const NsHit bank = ns_slider_test(&trial, ns_along(trial.position, heading, BANK_RANGE_U));
    if (ns_scene_info_of(slider->scene, bank.solid) == NULL ||
        ns_scene_is_ground(slider->scene, bank)) {
        return false;
    }
    ns_slider_go(&trial, ns_raised(slider->position, profile->eye_u + BANK_ABOVE_EYES_U));
    return !ns_hit_something(
               ns_slider_go(&trial, ns_along(trial.position, heading, BANK_RANGE_U))) &&
           ns_slider_land(&trial, profile->eye_u);
}

static void swim(NsBody *walker, NsSlider *slider, const NsInput *input, NsVec3 facing)
{
    const NsProfile *profile = slider->profile;
    const NsVec3 onward = ns_add(wish_of_keys(input->keys, facing), input->move);
    const NsVec3 wish = ns_raised(onward, input->rise);
    const bool idles = ns_length(wish) == 0.0f;
    const float top_u_per_s = SWIM_FACTOR * top_speed(walker, profile, input->keys, false);
    const float speed = idles ? SINK_U_PER_S : top_u_per_s * ns_min(ns_length(wish), 1.0f);
    NsVec3 velocity = slider->velocity;
    velocity.z = input->keys & NS_KEY_JUMP ? PADDLE_U_PER_S : velocity.z;
    velocity = ns_scale(velocity, ns_max(1.0f - SWIM_FRICTION_PER_S * profile->tick_s, 0.0f));
    slider->velocity = ns_along(velocity, idles ? ns_vec(0, 0, -1) : ns_unit(wish),
                                ns_clamp(speed - ns_length(velocity), 0.0f,
                                         SWIM_ACCELERATION_PER_S * speed * profile->tick_s));
    walker->water_jumping = walker->water_level == NS_SWIMMING && input->rise >= 0.0f &&
                            velocity.z > -PLUNGE_U_PER_S && ns_length(onward) > 0.0f &&
                            faces_bank(slider, ns_unit(onward));
    if (walker->water_jumping) {
        slider->velocity =
            ns_raised(ns_scale(ns_unit(onward), WATER_JUMP_ONWARD_U_PER_S), WATER_JUMP_U_PER_S);
    }
    const NsSlider before = *slider;
    ns_slider_slide(slider, profile->tick_s);
    if (slider->blocker != NS_NO_SOLID && !walker->water_jumping) {
        step_in_air(slider, before);
    }
    walker->on_ground = before.velocity.z <= 0.0f && ns_slider_land(slider, GROUND_REACH_U);
}

/* A water jump keeps its speed until the feet are out, or the head meets something. */
static void move_in_water(NsBody *walker, NsSlider *slider, const NsInput *input, NsVec3 facing)
{
    if (walker->water_jumping) {
        accelerate(walker, slider, input, facing);
        ns_slider_slide(slider, slider->profile->tick_s);
        walker->water_jumping = slider->velocity.z > WATER_JUMP_U_PER_S / 2;
    } else {
        swim(walker, slider, input, facing);
    }
}

/* Adds its top speed along the view, or against it when backing. */
static void leap(NsBody *walker, NsSlider *slider, unsigned keys, NsVec3 facing)
{
    const NsProfile *profile = slider->profile;
    const float speed = profile->sprint_u_per_s * walker->speed_factor *
                        (walker->crouched ? profile->crouch_factor : 1.0f) *
                        (keys & (NS_KEY_LEFT | NS_KEY_RIGHT) ? DIAGONAL : 1.0f);
    const bool backs = (keys & (NS_KEY_FORWARD | NS_KEY_BACK)) == NS_KEY_BACK;
    slider->velocity = ns_along(slider->velocity, facing, backs ? -speed : speed);
    walker->energy_used += LEAP_ENERGY;
}

static void jump(NsBody *walker, NsSlider *slider, const NsInput *input, NsVec3 facing)
{
    const NsProfile *profile = slider->profile;
    if (input->leap.x != 0.0f || input->leap.y != 0.0f) {
        slider->velocity = input->leap;
    }
    if (profile->leaps && is_sprinting(walker, input->keys) && (input->keys & NS_MOVE_KEYS) &&
        walker->energy_used + LEAP_ENERGY <= ENERGY) {
        leap(walker, slider, input->keys, facing);
    }
    /* Source adds a standing jump to a velocity that already holds half a tick of gravity. */
    const bool starts_short = profile->source_movement && !walker->crouched;
    slider->velocity.z = profile->jump_u_per_s -
                         (starts_short ? profile->gravity_u_per_s2 * profile->tick_s / 2 : 0.0f);
    walker->on_ground = false;
    walker->jump_slow_left_s = profile->jump_slow_s;
}

/* To the column, along it to the exit's height, and then off toward the exit. */
static void climb(NsBody *walker, NsSlider *slider, const NsInput *input)
{
    const NsProfile *profile = slider->profile;
    const NsVec3 feet = slider->position;
    const NsVec3 exit = ns_raised(input->ladder_exit, LADDER_EXIT_LIFT_U);
    const float off_column_u = ns_distance_2d(feet, input->ladder_column);
    const bool stepping_off = fabsf(exit.z - feet.z) <= LADDER_EXIT_LIFT_U / 2;
    const NsVec3 target = stepping_off
                              ? exit
                              : ns_at_height(input->ladder_column,
                                             off_column_u > LADDER_TOLERANCE_U ? feet.z : exit.z);
    const float speed =
        ns_min(profile->ladder_speed_u_per_s, ns_distance(feet, target) / profile->tick_s);
    slider->velocity = ns_scale(ns_unit(ns_sub(target, feet)), speed);
    if (target.z == feet.z && !stepping_off && ns_hit_something(ns_slider_test(slider, target))) {
        /* Something is between it and the rungs: a lip to get over, or the wall itself. */
        slider->velocity.z = profile->ladder_speed_u_per_s / 2;
    }
    ns_slider_slide(slider, profile->tick_s);
    const bool descending = target.z < feet.z && !stepping_off;
    if ((stepping_off && (off_column_u >= NS_LADDER_REACH_U || ns_within(feet, exit, 1.0f) ||
                          slider->blocker != NS_NO_SOLID)) ||
        (descending && feet.z - exit.z < profile->agent.height_u &&
         ns_slider_land(slider, GROUND_REACH_U))) {
        walker->on_ladder = false;
        walker->climb_spent = true;
        slider->velocity = ns_vec(0.0f, 0.0f, 0.0f);
    }
}

/* It jumps for a ladder that hangs over its head, and drops from the foot of one. */
static void hold_ladder(NsBody *walker, NsSlider *slider, const NsInput *input)
{
    if (!(input->keys & NS_KEY_CLIMB)) {
        walker->on_ladder = walker->climb_spent = false;
    } else if (!walker->climb_spent &&
               ns_distance_2d(walker->position, input->ladder_column) <= NS_LADDER_REACH_U) {
        const bool reaches =
            walker->position.z + walker->profile->agent.height_u >= input->ladder_foot_z;
        if (!reaches && walker->on_ground) {
            jump(walker, slider, &(NsInput){0}, ns_vec(0.0f, 0.0f, 0.0f));
        }
        walker->climb_spent = walker->on_ladder && !reaches;
        walker->on_ladder = reaches;
        walker->on_ground = false;
    }
}

NS_INLINE void advance(NsBody *walker, NsScene *scene, const NsInput *input, NsVec3 facing,
                       const NsGait *gait)
{
    NsSlider slider = {scene,
                       walker->profile,
                       &walker->nearby,
                       walker->body,
                       ns_agent_hull(&walker->profile->agent, walker->crouched),
                       walker->position,
                       walker->velocity,
                       NS_NO_SOLID,
                       false};
    const unsigned keys = input->keys;
    walker->landing_u_per_s = 0.0f;
    hold_ladder(walker, &slider, input);
    if (walker->crouched != ((keys & NS_KEY_CROUCH) != 0)) {
        change_stance(walker, &slider, !walker->crouched);
    } else {
        walker->standing_up_s = 0.0f;
    }
    walker->water_jumping &= walker->water_level > 0;
    const bool swims = ns_body_swims(walker) || walker->water_jumping;
    if ((keys & NS_KEY_JUMP) && !walker->jump_held && walker->on_ground && !swims &&
        walker->standing_up_s == 0.0f) {
        jump(walker, &slider, input, facing);
    }
    walker->jump_held = keys & NS_KEY_JUMP;
    if (walker->on_ladder) {
        climb(walker, &slider, input);
    } else if (swims) {
        move_in_water(walker, &slider, input, facing);
    } else if (gait != NULL) {
        const NsVec3 wish = ns_add(wish_of_keys(keys, facing), ns_flattened(input->move));
        const float speed = top_speed(walker, walker->profile, keys, walker->crouched);
        gait->move(gait->context, &slider, ns_scale(wish, speed / ns_max(ns_length(wish), 1.0f)));
    } else if (walker->on_ground) {
        if (walker->glide_left_s <= 0.0f) {
            apply_friction(&slider);
        }
        accelerate(walker, &slider, input, facing);
        walk(walker, scene, &slider);
    } else {
        apply_air_friction(walker, &slider);
        accelerate(walker, &slider, input, facing);
        fly(walker, &slider);
    }
    walker->glide_left_s = ns_max(walker->glide_left_s - walker->profile->tick_s, 0.0f);
    walker->position = slider.position;
    walker->velocity = slider.velocity;
    walker->on_steep = slider.on_steep && !walker->on_ground;
    if (slider.blocker != NS_NO_SOLID) {
        walker->blocker = slider.blocker;
        walker->blocked_tick = scene->tick;
    }
    ns_scene_set_body(scene, walker->body, ns_body_box(walker));
}

NS_HOT void ns_walker_step(NsBody *walker, NsScene *scene, const NsInput *input, NsVec3 facing)
{
    advance(walker, scene, input, facing, NULL);
}

void ns_walker_step_with(NsBody *walker, NsScene *scene, const NsInput *input, NsVec3 facing,
                         const NsGait *gait)
{
    advance(walker, scene, input, facing, gait);
}

static void step(NsPlay *play, NsBot *bot, const double *settings)
{
    (void)settings;
    NsBody *body = &bot->body;
    const int blocker = body->blocker;
    const int blocked_tick = body->blocked_tick;
    ns_walker_step(body, &play->scene, &bot->input, bot->view.facing);
    /* A bot that wriggles at a door or a lift knocks against its frame too. */
    if (body->blocker != blocker && ns_scene_info_of(&play->scene, body->blocker) != NULL &&
        play->scene.tick - blocked_tick <= ns_ticks(play->profile, MOVER_MEMORY_S) &&
        ns_mover_of_solid(play->stage->map, blocker) != NS_NO_MOVER) {
        body->blocker = blocker;
        body->blocked_tick = blocked_tick;
    }
}

const NsBodyKind NS_BODY_WALKER = {
    .module = {.name = "walker",
               .help = "A player's box, with friction, steps, jumps, ladders and swimming"},
    .controls = NS_CONTROLS_KEYS,
    .step = step};

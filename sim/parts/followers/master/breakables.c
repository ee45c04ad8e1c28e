/* The game's bots stop and shoot a breakable that stands between them and their goal.
 *
 * Other followers wear one down by running into it. Either way it takes the damage of the bot's
 * gun, with no reloads. The box probes pass through breakables and doors, except a
 * prop_door_rotating that is fully open. */
#include "nav/map/platform.h"
#include "sim/parts/followers/master/steps.h"

static const float HULL_LIFT_U = 10.0f;
static const float RANGE_U = 500.0f;

/* How far from its edge toward its middle a breakable is aimed at. */
static const float AIM_INSET = 0.25f;

static const float LOOK_S = 0.1f;

static bool has_breakable_in(const NsScene *scene, NsBox box)
{
    NsBoxSearch search = ns_box_search(scene->moving.bounds, box);
    for (int i = ns_box_search_next(&search); i >= 0; i = ns_box_search_next(&search)) {
        if (scene->moving.items[i].is_breakable) {
            return true;
        }
    }
    return false;
}

bool ns_master_clear_breakable(NsMasterBot *self)
{
    const NsScene *scene = &self->play->scene;
    const NsBody *body = &self->bot->body;
    if (scene->moving.breakable_count == 0 || self->bot->fighting) {
        return false;
    }
    const NsVec3 from = ns_raised(body->position, HULL_LIFT_U);
    const NsVec3 way = ns_sub(ns_master_bot_goal(self)->position, body->position);
    const NsVec3 to = ns_along(from, ns_unit(way), ns_min(ns_length(way), RANGE_U));
    const NsSweep sweep =
        ns_sweep(ns_agent_hull(ns_master_bot_agent(self), body->crouched), from, to);
    if (!has_breakable_in(scene, sweep.reach)) {
        return false;
    }
    const NsHit hit = ns_scene_feel(scene, self->bot->index, &sweep);
    if (!ns_scene_is_breakable(scene, hit.solid)) {
        return false;
    }
    const NsBox bounds = scene->world->shapes.items[hit.solid].bounds;
    const NsVec3 eye = ns_body_eye(body);
    const NsVec3 met = ns_add(ns_hit_position(hit, from, to), ns_sub(eye, from));
    const NsVec3 aim = ns_lerp(ns_box_nearest(bounds, met), ns_box_centre(bounds), AIM_INSET);
    const NsHit shot = ns_scene_probe(scene, ns_hull(0.0f, 0.0f, 0.0f), eye, aim);
    if (!ns_scene_is_breakable(scene, shot.solid)) {
        return false;
    }
    ns_look_at(self->play, self->bot, aim, NS_LOOK_PATH, LOOK_S);
    ns_input_of(self->play, self->bot)->shot = ns_unit(ns_sub(aim, eye));
    return true;
}

/* Turns the view, and turns a bot's wish into a player's command, which is relative to that. */
#include "nav/base/trig.h"
#include "sim/parts/followers/quake3/state.h"

/* On each tick the view's speed is doubled, is pulled toward the aim, and then dies down. */
static const float VIEW_PULL = 0.05f, VIEW_DAMPING = 0.45f * 0.95f;
static const float VIEW_DEG_PER_S = 360.0f;
static const float GLANCES_PER_S = 0.8f;

static float wrapped(float degrees)
{
    return degrees > 180.0f ? degrees - 360.0f : degrees < -180.0f ? degrees + 360.0f : degrees;
}

static void aim(NsQ3Bot *self, NsVec3 direction)
{
    self->wanted_deg[NS_Q3_YAW] = ns_angle_of(direction.x, direction.y) / NS_RADIANS_PER_DEGREE;
    self->wanted_deg[NS_Q3_PITCH] =
        direction.z != 0.0f
            ? -ns_angle_of(ns_length(ns_flattened(direction)), direction.z) / NS_RADIANS_PER_DEGREE
            : 0.0f;
}

void ns_q3_face(NsQ3Bot *self, NsVec3 direction)
{
    aim(self, direction);
    self->angles_deg[NS_Q3_PITCH] = self->wanted_deg[NS_Q3_PITCH];
    self->angles_deg[NS_Q3_YAW] = self->wanted_deg[NS_Q3_YAW];
}

/* Some way along its path. */
static NsVec3 look_ahead(const NsQ3Bot *self)
{
    const NsPath *path = &self->path;
    NsVec3 at = ns_q3_feet(self);
    float left_u = ns_q3_setting(self, NS_Q3_LOOK_AHEAD);
    for (int i = 1; i < path->count; i++) {
        const NsVec3 next = path->points[i].position;
        const float leg_u =
            path->points[i - 1].kind == NS_POINT_FLIGHT ? 0.0f : ns_distance(at, next);
        if (leg_u > left_u) {
            return ns_lerp(at, next, left_u / leg_u);
        }
        left_u -= leg_u;
        at = next;
    }
    return at;
}

void ns_q3_choose_view(NsQ3Bot *self)
{
    const NsQ3Result *result = &self->result;
    if (result->has_look) {
        aim(self, result->look);
    } else if (!result->waits && self->link != NS_AAS_NO_LINK && self->path.count > 0) {
        aim(self, ns_sub(look_ahead(self), ns_q3_feet(self)));
    } else if (!result->waits && ns_dot(result->heading, result->heading) > 0.0f) {
        aim(self, result->heading);
    } else if (ns_random_chance(&self->random, GLANCES_PER_S * ns_think_s(self->play->profile))) {
        aim(self,
            ns_direction(ns_random_between(&self->random, 0.0f, 360.0f) * NS_RADIANS_PER_DEGREE));
    }
}

static void turn_view(NsQ3Bot *self)
{
    const float most_deg = VIEW_DEG_PER_S * self->play->profile->tick_s;
    for (int axis = 0; axis < 2; axis++) {
        const float off_deg = wrapped(self->wanted_deg[axis] - self->angles_deg[axis]);
        const float turn_deg = 2 * self->turn_deg[axis] + VIEW_PULL * off_deg;
        self->angles_deg[axis] =
            wrapped(self->angles_deg[axis] + ns_clamp(turn_deg, -most_deg, most_deg));
        self->turn_deg[axis] = turn_deg * VIEW_DAMPING;
    }
}

static int16_t command_angle(float degrees)
{
    return (int16_t)(uint16_t)(int)(degrees * (32768.0f / 180.0f));
}

/* A key takes the place of the analog part. */
static int8_t command_part(float analog, bool more, bool less)
{
    return (int8_t)(less ? -NS_COMMAND_FULL : more ? NS_COMMAND_FULL : analog);
}

void ns_q3_give_command(NsQ3Bot *self)
{
    const NsBot *bot = self->bot;
    const NsQ3Wish *wish = &self->wish;
    if (bot->body.glide_left_s > 0.0f && bot->body.triggered_tick == self->play->scene.tick - 1) {
        /* A teleporter turns whoever comes out of it. */
        ns_q3_face(self, ns_flattened(bot->body.velocity));
    }
    if (bot->view.priority == NS_LOOK_ENEMY && bot->view.life_s > 0.0f) {
        ns_q3_face(self, bot->view.facing);
    } else {
        turn_view(self);
    }
    const int16_t pitch = command_angle(self->angles_deg[NS_Q3_PITCH]);
    const int16_t yaw = command_angle(self->angles_deg[NS_Q3_YAW]);
    self->level_ahead = ns_direction(yaw * NS_RADIANS_PER_COMMAND_ANGLE);
    NsVec3 ahead = self->level_ahead;
    if (wish->direction.z != 0.0f || self->task_count > 0) {
        self->tilt = ns_direction(pitch * NS_RADIANS_PER_COMMAND_ANGLE);
        ahead = wish->direction.z != 0.0f ? ns_raised(ns_scale(ahead, self->tilt.x), -self->tilt.y)
                                          : ahead;
    }
    const float forward = ns_dot(wish->direction, ahead);
    const float right = ns_cross_2d(wish->direction, self->level_ahead);
    const float larger = ns_max(fabsf(forward), fabsf(right));
    const float scale =
        larger > 1e-6f ? wish->speed * NS_COMMAND_FULL / NS_Q3_FULL_SPEED / larger : 0.0f;
    ns_input_of(self->play, bot)->command = (NsPlayerCommand){
        command_part(forward * scale, wish->goes_forward, false),
        command_part(right * scale, bot->mode_keys & NS_KEY_RIGHT, bot->mode_keys & NS_KEY_LEFT),
        command_part(0.0f, wish->jumps || wish->jumps_again || wish->rises, wish->crouches), pitch,
        yaw};
    ns_turn_view(self->play, bot, self->level_ahead);
}

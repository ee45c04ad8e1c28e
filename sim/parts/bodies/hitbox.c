/* The bodies of a top-down game. Each takes the velocity that it asks for at once, on top of what
 * is left of any shove, and rubs along the cells that it meets.
 *
 * A box w cells wide that steps diagonally past an obstacle stops short of the corner if the
 * friction is over (1 - w) / (1 + w), which is 0.11 for the usual 0.8. A circle rolls round
 * unless it is over 1 / (1 + w), or 0.56. */
#include "sim/core/body_kind.h"
#include "sim/parts/board.h"

enum { CONTACTS_MAX = 3 };

/* Coulomb's law: a wall takes from the motion along it in proportion to the motion into it. So a
 * body that heads nearly straight into one does not slide at all. */
static NsVec3 rub(NsVec3 motion, NsVec3 normal, float friction)
{
    const float into = -ns_dot(motion, normal);
    if (into <= 0.0f) {
        return motion;
    }
    const NsVec3 along = ns_along(motion, normal, into);
    return ns_scale(ns_unit(along), ns_max(ns_length(along) - friction * into, 0.0f));
}

static NsVec3 drift_left(const NsBot *bot, NsVec3 last_drive)
{
    const NsProfile *profile = &bot->profile;
    const NsVec3 drift = ns_flattened(ns_sub(bot->body.velocity, last_drive));
    const float speed_u_per_s = ns_length(drift);
    const float loss_u_per_s = ns_max(speed_u_per_s, profile->stop_speed_u_per_s) *
                               profile->friction_per_s * profile->tick_s;
    return ns_scale(ns_unit(drift), ns_max(speed_u_per_s - loss_u_per_s, 0.0f));
}

static void step(NsPlay *play, NsBot *bot, bool is_round)
{
    const NsBoard *board = ns_board_of(play);
    NsVec3 *own_velocity = bot->body_state; /* the part that is not left from a shove */
    const NsCells *cells = &board->cells;
    const NsHitbox hitbox = {bot->profile.agent.half_width_u, is_round};
    NsBody *body = &bot->body;
    NsVec3 drift = drift_left(bot, *own_velocity);
    NsVec3 velocity = ns_along(drift, bot->input.move, ns_top_speed(bot));
    float left_s = bot->profile.tick_s;
    for (int i = 0; i < CONTACTS_MAX; i++) {
        const NsVec3 move = ns_scale(velocity, left_s);
        const NsHit hit = ns_hitbox_sweep(cells, hitbox, body->position, move);
        body->position = ns_along(body->position, move, hit.fraction);
        if (!ns_hit_something(hit)) {
            break;
        }
        const int obstacle = hit.solid < ns_cell_count(cells) ? board->obstacles[hit.solid] : 0;
        body->blocker = obstacle != 0 ? obstacle : NS_BLOCKED_CELL;
        body->blocked_tick = play->scene.tick;
        left_s *= 1.0f - hit.fraction;
        velocity = rub(velocity, hit.normal, board->wall_friction);
        drift = rub(drift, hit.normal, board->wall_friction);
    }
    body->velocity = velocity;
    *own_velocity = ns_sub(velocity, drift);
    body->position.z = ns_cell_centre(cells, ns_cell_at(cells, body->position)).z;
    ns_scene_set_body(&play->scene, bot->index, ns_body_box(body));
}

static void step_box(NsPlay *play, NsBot *bot, const double *settings)
{
    (void)settings;
    step(play, bot, false);
}

static void step_round(NsPlay *play, NsBot *bot, const double *settings)
{
    (void)settings;
    step(play, bot, true);
}

const NsBodyKind NS_BODY_BOX = {
    .module = {.name = "box", .help = "A square hitbox among the cells of a chase"},
    .controls = NS_CONTROLS_GRID,
    .state_size = sizeof(NsVec3),
    .step = step_box};
const NsBodyKind NS_BODY_ROUND = {
    .module = {.name = "round", .help = "A circle as wide as that box"},
    .controls = NS_CONTROLS_GRID,
    .state_size = sizeof(NsVec3),
    .step = step_round};

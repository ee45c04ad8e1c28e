#include "sim/parts/modes/autoball/settings.h"

#include "sim/core/mode.h"
#include "sim/parts/modes/autoball/pitch.h"

extern const NsMode NS_MODE_AUTOBALL;

static const char *team_name(int index)
{
    return NS_TEAM_NAMES[index];
}

#define RULE(key, fallback, low, high, unit, help)                                                 \
    NS_NUMBER(key, NS_SCOPE_SCENARIO, fallback, low, high, unit, help)
#define FIGURE(key, fallback, low, high, unit, help)                                               \
    NS_NUMBER(key, NS_SCOPE_ANY, fallback, low, high, unit, help)
#define LENGTH(key, fallback, help) FIGURE(key, fallback, 0, 100000, "u", help)

const NsSetting NS_AUTOBALL_SETTINGS[NS_AUTOBALL_SETTING_COUNT] = {
    [NS_AUTOBALL_ARM_TEAM] = NS_CHOICE(
        "autoball.arm_team", NS_SCOPE_SCENARIO, team_name,
        "The team that plays by an arm's autoball.* settings. The other keeps the scenario's"),
    [NS_AUTOBALL_FREEZE] =
        RULE("autoball.freeze_s", 3, 0, 60, "s", "Cars are held this long at a kick-off"),
    [NS_AUTOBALL_PAUSE] =
        RULE("autoball.pause_s", 4, 0, 60, "s", "From a goal to the next kick-off"),
    [NS_AUTOBALL_START_TURBO] =
        RULE("autoball.start_turbo_s", 5, 0, 3600, "s", "A car's turbo at a kick-off"),
    [NS_BALL_RADIUS] = RULE("ball.radius_u", 75, 25, 500, "u", "The ball's radius"),
    [NS_BALL_MASS] = FIGURE("ball.mass_kg", 400, 1, 100000, "kg", "The ball's mass"),
    [NS_BALL_RESTITUTION] = FIGURE("ball.restitution", 0.6, 0, 1, "",
                                   "The share of the closing speed with which it bounces"),
    [NS_BALL_FRICTION] =
        FIGURE("ball.friction", 0.4, 0, 2, "", "The friction that turns its sliding into rolling"),
    [NS_BALL_ROLLING] = FIGURE("ball.rolling_friction", 0.02, 0, 1, "",
                               "The share of gravity that slows its rolling"),
    [NS_BALL_TOP] = FIGURE("ball.top_u_per_s", 3000, 1, 20000, "u/s", "The ball's greatest speed"),
    [NS_BALL_GRAVITY] =
        FIGURE("ball.gravity_u_per_s2", 1400, 1, 10000, "u/s²", "Gravity on the ball"),
    [NS_BALL_HIT_Z_FACTOR] = FIGURE("ball.hit_z_factor", 0.45, 0, 1, "",
                                    "Scales the upward part of the direction of a car's hit"),
    [NS_BALL_HIT_Z_MIN] =
        FIGURE("ball.hit_z_min", 0.15, 0, 1, "", "The least upward part of a hit's direction"),
    [NS_BALL_HIT_FACTOR] =
        FIGURE("ball.hit_factor", 1.6, 1, 5, "", "Scales the impulse that a car gives the ball"),
    [NS_AUTOBALL_SKILL] = FIGURE("autoball.skill", 0.75, 0, 1, "",
                                 "A better bot leads the ball more and aims more truly"),
    [NS_AUTOBALL_ERROR] =
        LENGTH("autoball.error_u", 140,
               "The greatest error in the aim at a skill of 0, drawn each second"),
    [NS_AUTOBALL_CLEAR] =
        LENGTH("autoball.clear_u", 1700,
               "A ball this near a team's own goal is pushed away from it, not at the other"),
    [NS_AUTOBALL_WRONG_SIDE] = LENGTH("autoball.wrong_side_u", 1400,
                                      "In choosing the attacker, a car that is squarely beyond the "
                                      "ball counts as this much further off"),
    [NS_AUTOBALL_INCUMBENT] =
        LENGTH("autoball.incumbent_u", 450,
               "In choosing the attacker, the present one counts as this much nearer"),
    [NS_AUTOBALL_LEAD] = FIGURE("autoball.lead_s", 1, 0, 10, "s",
                                "The furthest ahead that an attacker foresees the ball"),
    [NS_AUTOBALL_LEAD_SPEED] = FIGURE("autoball.lead_u_per_s", 900, 1, 5000, "u/s",
                                      "An attacker expects to reach the ball at least this fast"),
    [NS_AUTOBALL_STRIKE_ALIGNMENT] =
        FIGURE("autoball.strike_alignment", 0.35, -1, 1, "",
               "An attacker strikes once it is lined up this well (a cosine)"),
    [NS_AUTOBALL_STRIKE_WITHIN] = LENGTH("autoball.strike_within_u", 200,
                                         "An attacker also strikes when the ball is this near"),
    [NS_AUTOBALL_STRIKE_BEHIND] = FIGURE("autoball.strike_behind_radii", 0.6, 0, 10, "",
                                         "A strike aims this far behind the ball's centre"),
    [NS_AUTOBALL_RUN_UP] =
        LENGTH("autoball.run_up_u", 600, "A run-up starts this far behind the ball"),
    [NS_AUTOBALL_RUN_UP_ASIDE] =
        LENGTH("autoball.run_up_aside_u", 250, "A run-up starts this far to one side"),
    [NS_AUTOBALL_RUN_UP_WIDER] =
        LENGTH("autoball.run_up_wider_u", 150,
               "A badly aligned car widens its run-up by this, times one minus its alignment"),
    [NS_AUTOBALL_TURBO_ALIGNMENT] =
        FIGURE("autoball.turbo_alignment", 0.8, -1, 1, "",
               "Turbo needs the car to be lined up this well (a cosine)"),
    [NS_AUTOBALL_TURBO_HEADING] = FIGURE("autoball.turbo_heading_deg", 12, 0, 180, "deg",
                                         "Turbo needs the car's nose within this of its aim"),
    [NS_AUTOBALL_TURBO_NEAR] =
        LENGTH("autoball.turbo_near_u", 320, "Turbo needs the ball to be further than this"),
    [NS_AUTOBALL_TURBO_FAR] =
        LENGTH("autoball.turbo_far_u", 3000, "Turbo needs the ball to be nearer than this"),
    [NS_AUTOBALL_DEFEND] = LENGTH("autoball.defend_u", 750,
                                  "A defender holds this far from its goal, toward the ball"),
    [NS_AUTOBALL_DANGER] =
        LENGTH("autoball.danger_u", 1275, "A defender attacks a ball that is this near its goal"),
    [NS_AUTOBALL_FETCH_WITHIN] =
        LENGTH("autoball.fetch_within_u", 1600, "A supporter fetches turbo from this far"),
    [NS_AUTOBALL_FETCH_UNDER] = FIGURE("autoball.fetch_under_s", 2, 0, 3600, "s",
                                       "A supporter fetches turbo when it has less than this"),
    [NS_AUTOBALL_SUPPORT] =
        LENGTH("autoball.support_u", 1300,
               "A supporter waits halfway from the ball to its goal, but at most this far back"),
    [NS_AUTOBALL_HOLD] =
        LENGTH("autoball.hold_u", 320, "A bot is holding its spot when it is this near"),
};

NsBallFigures ns_ball_figures(const NsSettings *settings)
{
    const double *values = ns_settings_of(settings, &NS_MODE_AUTOBALL.module);
    return (NsBallFigures){.radius_u = (float)values[NS_BALL_RADIUS],
                           .mass_kg = (float)values[NS_BALL_MASS],
                           .restitution = (float)values[NS_BALL_RESTITUTION],
                           .friction = (float)values[NS_BALL_FRICTION],
                           .rolling_friction = (float)values[NS_BALL_ROLLING],
                           .top_u_per_s = (float)values[NS_BALL_TOP],
                           .gravity_u_per_s2 = (float)values[NS_BALL_GRAVITY],
                           .hit_z_factor = (float)values[NS_BALL_HIT_Z_FACTOR],
                           .hit_z_min = (float)values[NS_BALL_HIT_Z_MIN],
                           .hit_factor = (float)values[NS_BALL_HIT_FACTOR]};
}

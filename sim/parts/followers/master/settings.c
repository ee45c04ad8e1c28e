#include "sim/parts/followers/master/settings.h"

#include "sim/parts/followers/common.h"

const NsSetting NS_MASTER_SETTINGS[NS_MASTER_SETTING_COUNT] = {
    [NS_MASTER_GOAL_SEARCH] = NS_NUMBER("path.goal_search_u", NS_SCOPE_ANY, 200, 0, 5000, "u",
                                        "How far from a destination an area is looked for"),
    [NS_MASTER_LADDER_COST] = NS_NUMBER("path.ladder_cost", NS_SCOPE_ANY, 3, 0, 1e6, "",
                                        "What a ladder costs, for each unit of its length"),
    [NS_MASTER_JUMP_COST] =
        NS_NUMBER("path.jump_cost", NS_SCOPE_ANY, 1000, 0, 1e7, "",
                  "What multiplies the cost of the highest jump; a lower one goes by its square"),
    [NS_MASTER_AVOID_COST] = NS_NUMBER("path.avoid_cost", NS_SCOPE_ANY, 20, 0, 1e6, "",
                                       "What multiplies the cost of an area that is marked AVOID"),
    [NS_MASTER_PREFERENCE] =
        NS_NUMBER("path.preference", NS_SCOPE_ANY, 50, 0, 10000, "",
                  "How much a bot's own taste in routes varies a cost; 0 gives all the same"),
    [NS_MASTER_ADDS_COSTS] =
        NS_SWITCH("path.adds_costs", NS_SCOPE_ANY, true,
                  "Add the costs of reservations, learned penalties and exposure"),
    [NS_MASTER_AVOIDS_TEAMMATES] =
        NS_SWITCH("path.avoids_teammates", NS_SCOPE_ANY, true, "Count teammates' reservations"),
    [NS_MASTER_RESERVATION_COST] =
        NS_NUMBER("path.reservation_cost", NS_SCOPE_ANY, 3000, 0, 1e7, "",
                  "What an area costs, times the square of those reservations"),
    [NS_MASTER_RESERVATION_TIME] = NS_NUMBER("path.reservation_s", NS_SCOPE_ANY, 30, 0, 86400, "s",
                                             "How long a path reserves its areas"),
    [NS_MASTER_RESERVATION_LENGTH] = NS_NUMBER("path.reservation_u", NS_SCOPE_ANY, 100000, 0, 1e7,
                                               "u", "How much of a path is reserved"),
    [NS_MASTER_LEARNS] = NS_SWITCH("path.learns", NS_SCOPE_ANY, true,
                                   "Learn penalties from stuck events and deaths"),
    [NS_MASTER_STUCK_PENALTY] = NS_NUMBER("path.stuck_penalty", NS_SCOPE_ANY, 1000, 0, 1e7, "",
                                          "What a stuck event adds to its area's cost"),
    [NS_MASTER_DEATH_PENALTY] = NS_NUMBER("path.death_penalty", NS_SCOPE_ANY, 10, 0, 1e7, "",
                                          "What a death adds to its area's cost"),
    [NS_MASTER_CHASE_THROTTLE] = NS_NUMBER("path.chase_interval_s", NS_SCOPE_ANY, 0.5, 0, 60, "s",
                                           "The least time between a chase's paths"),
    [NS_MASTER_CHASE_TOLERANCE] =
        NS_NUMBER("path.chase_tolerance", NS_SCOPE_ANY, 0.33, 0, 10, "",
                  "How far the quarry may stray from the path's end, as a share of its range"),
    [NS_MASTER_NO_PATH_WAIT] =
        NS_NUMBER("path.no_path_wait_s_per_u", NS_SCOPE_ANY, 0.005, 0, 1, "s/u",
                  "The wait after a chase finds no way, by the quarry's range"),
    [NS_MASTER_DEAD_END_WAIT] =
        NS_NUMBER("path.dead_end_wait_s", NS_SCOPE_ANY, 1, 0, 60, "s",
                  "The wait after a partial path, as searches that fail visit the whole mesh"),
    [NS_MASTER_GOAL_TOLERANCE] = NS_NUMBER("follow.goal_tolerance_u", NS_SCOPE_ANY, 25, 1, 200, "u",
                                           "Plan distance at which a path point is reached"),
    [NS_MASTER_SKIP_AHEAD] = NS_NUMBER("follow.skip_ahead_u", NS_SCOPE_ANY, 300, 0, 5000, "u",
                                       "Points this near may be skipped; 0 turns skip-ahead off"),
    [NS_MASTER_SKIP_PROBE_WIDTH] =
        NS_NUMBER("follow.skip_probe_width", NS_SCOPE_ANY, 0.5, 0.25, 1, "",
                  "Width of the skip-ahead probe, as a share of the hull's"),
    [NS_MASTER_SKIP_PROBE_TALL] =
        NS_SWITCH("follow.skip_probe_tall", NS_SCOPE_ANY, false,
                  "The skip-ahead probe reaches standing height, not crouched"),
    [NS_MASTER_LANDING_CHECK] =
        NS_SWITCH("follow.landing_check", NS_SCOPE_ANY, true, "Re-path on landing below the path"),
    [NS_MASTER_UNDER_GOAL] =
        NS_NUMBER("follow.under_goal_u", NS_SCOPE_ANY, 25, 0, 200, "u",
                  "Plan distance at which a bot is under a goal that is too high"),
    [NS_MASTER_AVOID] =
        NS_SWITCH("avoid.enabled", NS_SCOPE_ANY, true, "Steer away from what the side probes hit"),
    [NS_MASTER_AVOID_INTERVAL] = NS_NUMBER("avoid.interval_s", NS_SCOPE_ANY, 0.5, 0, 60, "s",
                                           "Time between side probes, and so between re-checks"),
    [NS_MASTER_AVOID_RANGE] =
        NS_NUMBER("avoid.range_u", NS_SCOPE_ANY, 30, 1, 500, "u", "Length of the side probes"),
    [NS_MASTER_AVOID_SPRINT_RANGE] = NS_NUMBER("avoid.sprint_range_u", NS_SCOPE_ANY, 50, 1, 500,
                                               "u", "Length of the side probes when sprinting"),
    [NS_MASTER_AVOID_CLEARANCE] = NS_NUMBER("avoid.clearance_u", NS_SCOPE_ANY, 2, 0, 32, "u",
                                            "How far each probe keeps from the line ahead"),
    [NS_MASTER_AVOID_CLIMB] = NS_NUMBER("avoid.climb_u", NS_SCOPE_ANY, 50, 0, 500, "u",
                                        "The side probes are off this near a planned climb"),
    [NS_MASTER_CLIMB] = NS_SWITCH("climb.enabled", NS_SCOPE_ANY, true, "Jump up onto ledges"),
    [NS_MASTER_CLIMB_RANGE] = NS_NUMBER("climb.range_u", NS_SCOPE_ANY, 31, 1, 200, "u",
                                        "How far ahead a ledge is sought"),
    [NS_MASTER_CLIMB_DEPTH] = NS_NUMBER("climb.depth_u", NS_SCOPE_ANY, 16, 1, 100, "u",
                                        "How deep a ledge must be, unless its area is shallower"),
    [NS_MASTER_CLIMB_BACK_OFF] = NS_NUMBER("climb.back_off_u", NS_SCOPE_ANY, 8, 0, 32, "u",
                                           "Blocked headroom is measured again from this far back"),
    [NS_MASTER_CLIMB_PLANNED] = NS_NUMBER("climb.planned_u", NS_SCOPE_ANY, 75, 0, 1000, "u",
                                          "A planned climb this near permits a jump"),
    [NS_MASTER_CLIMB_LADDER_TOP] =
        NS_NUMBER("climb.ladder_top_u", NS_SCOPE_ANY, 32, 0, 200, "u",
                  "A ladder's top that is nearer and shallower is jumped for without a search"),
    [NS_MASTER_GAP] = NS_SWITCH("gap.enabled", NS_SCOPE_ANY, true, "Jump over gaps"),
    [NS_MASTER_GAP_RANGE] = NS_NUMBER("gap.range_u", NS_SCOPE_ANY, 64, 0, 1000, "u",
                                      "A launch point this near permits a jump"),
    [NS_MASTER_GAP_AHEAD] = NS_NUMBER("gap.ahead_u", NS_SCOPE_ANY, 16, 0, 200, "u",
                                      "A bot jumps when the gap is this far ahead"),
    [NS_MASTER_JUMP_MIN] = NS_NUMBER("jump.min_s", NS_SCOPE_ANY, 0.5, 0, 10, "s",
                                     "The least time that a bot counts as jumping"),
    [NS_MASTER_CROUCH_HOLD] = NS_NUMBER("crouch.hold_s", NS_SCOPE_ANY, 0.3, 0.01, 10, "s",
                                        "How long each press of crouch lasts"),
    [NS_MASTER_DUCKS] = NS_SWITCH(
        "crouch.looks_ahead", NS_SCOPE_ANY, true,
        "Duck under ceilings that the mesh does not mark, as later revisions of the game do"),
    [NS_MASTER_DUCK_INTERVAL] = NS_NUMBER("crouch.interval_s", NS_SCOPE_ANY, 0.2, 0, 10, "s",
                                          "Time between looks for a low ceiling"),
    [NS_MASTER_DUCK_RANGE] = NS_NUMBER(
        "crouch.range_u", NS_SCOPE_ANY, 32, 0, 500, "u",
        "How far ahead a bot looks for a low ceiling, beyond where it will be at its next look"),
    [NS_MASTER_LADDER_TAKE_OVER] = NS_NUMBER("ladder.take_over_u", NS_SCOPE_ANY, 100, 0, 500, "u",
                                             "A bot lines up with a ladder from this near"),
    [NS_MASTER_LADDER_LINE_UP] = NS_NUMBER("ladder.line_up_s", NS_SCOPE_ANY, 3, 0.1, 60, "s",
                                           "Time allowed to line up and mount"),
    [NS_MASTER_LADDER_LINE_UP_ANGLE] = NS_NUMBER("ladder.line_up_deg", NS_SCOPE_ANY, 25, 1, 180,
                                                 "deg", "How nearly a bot must face the ladder"),
    [NS_MASTER_LADDER_SPARE] = NS_NUMBER("ladder.spare_s", NS_SCOPE_ANY, 3, 0, 60, "s",
                                         "Time allowed for a climb, beyond what its length needs"),
    [NS_MASTER_LADDER_PROGRESS] =
        NS_NUMBER("ladder.progress_u", NS_SCOPE_ANY, 2, 0, 100, "u",
                  "A climb ends on less progress than this in ladder.progress_s"),
    [NS_MASTER_LADDER_PROGRESS_TIME] = NS_NUMBER("ladder.progress_s", NS_SCOPE_ANY, 0.4, 0.05, 60,
                                                 "s", "Time allowed for ladder.progress_u"),
    [NS_MASTER_PROP_DETOUR] =
        NS_SWITCH("prop_detour.enabled", NS_SCOPE_ANY, true, "Plan a way round props on the path"),
    [NS_MASTER_PROP_DETOUR_INTERVAL] = NS_NUMBER("prop_detour.interval_s", NS_SCOPE_ANY, 0.25, 0,
                                                 60, "s", "Time between looks for props"),
    [NS_MASTER_PROP_LOOK_AHEAD] = NS_NUMBER("prop_detour.look_ahead_u", NS_SCOPE_ANY, 256, 0, 1000,
                                            "u", "How much of the path is swept for props"),
    [NS_MASTER_PROP_REJOIN] = NS_NUMBER("prop_detour.rejoin_u", NS_SCOPE_ANY, 32, 0, 200, "u",
                                        "A detour rejoins the path this far past the last prop"),
    [NS_MASTER_PROP_REJOIN_MAX] =
        NS_NUMBER("prop_detour.rejoin_max_u", NS_SCOPE_ANY, 384, 32, 750, "u",
                  "The furthest along the path that a detour rejoins"),
    [NS_MASTER_PROP_TOLERANCE] = NS_NUMBER("prop_detour.tolerance_u", NS_SCOPE_ANY, 12, 1, 100, "u",
                                           "Plan distance at which a detour's corner is reached"),
    [NS_MASTER_PROP_RETRY] = NS_NUMBER("prop_detour.retry_s", NS_SCOPE_ANY, 1, 0, 60, "s",
                                       "Wait after finding no way round"),
    [NS_MASTER_STUCK_RADIUS] =
        NS_NUMBER("stuck.radius_u", NS_SCOPE_ANY, NS_STUCK_RADIUS_U, 1, 1000, "u",
                  "A bot is stuck if it stays within this for as long as a tenth of its speed "
                  "takes to leave"),
    [NS_MASTER_STUCK_REPEAT] = NS_NUMBER("stuck.repeat_s", NS_SCOPE_ANY, NS_STUCK_REPEAT_S, 0, 60,
                                         "s", "Time between the events of a bot that stays stuck"),
    [NS_MASTER_STUCK_IDLE] = NS_NUMBER("stuck.idle_s", NS_SCOPE_ANY, 0.25, 0, 60, "s",
                                       "The stuck clock restarts after this long without steering"),
};

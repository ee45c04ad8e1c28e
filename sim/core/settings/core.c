#include "sim/core/settings/core.h"

#include "sim/core/body_kind.h"
#include "sim/core/follower.h"
#include "sim/core/mode.h"

static const char *mode_name(int index)
{
    return ns_mode_at(index) != NULL ? ns_mode_at(index)->module.name : NULL;
}

static const char *follower_name(int index)
{
    return ns_follower_at(index) != NULL ? ns_follower_at(index)->module.name : NULL;
}

static const char *body_name(int index)
{
    return ns_body_kind_at(index) != NULL ? ns_body_kind_at(index)->module.name : NULL;
}

static const NsSetting SETTINGS[NS_CORE_SETTING_COUNT] = {
    [NS_SET_SEED] = NS_INTEGER("seed", NS_SCOPE_SCENARIO, 1, 0, 999999999999999,
                               "Seeds every match and the scattered props"),
    [NS_SET_MODE] = NS_CHOICE("mode", NS_SCOPE_SCENARIO, mode_name, "What the bots are playing"),
    [NS_SET_BOTS] = NS_INTEGER("bots", NS_SCOPE_SCENARIO, 30, 1, NS_BOTS_MAX, "Bots in a match"),
    [NS_SET_SECONDS] =
        NS_NUMBER("seconds", NS_SCOPE_SCENARIO, 180, 0.1, 86400, "s", "The longest a match lasts"),
    [NS_SET_REPEATS] =
        NS_INTEGER("sweep.repeats", NS_SCOPE_SCENARIO, 4, 1, 100000, "Pairs played at each spawn"),
    [NS_SET_FOLLOWER] =
        NS_CHOICE("follower", NS_SCOPE_ANY, follower_name, "What turns a path into input"),
    [NS_SET_CLASS] = NS_INTEGER(
        "loadout.class", NS_SCOPE_SCENARIO, 0, 0, 8,
        "The profile's nth class for every bot; 0 gives each in turn, or the first in trips"),
    [NS_SET_DRAWS_CLASS] =
        NS_SWITCH("loadout.random_class", NS_SCOPE_SCENARIO, false,
                  "Where loadout.class is 0, draw each bot's class for each match"),
    [NS_SET_PROPS_SCATTER] = NS_INTEGER("props.scatter", NS_SCOPE_SCENARIO, 0, 0, 1000,
                                        "Seeded boxes added to each map, half of them pushable"),
    [NS_SET_SHOVE_RATE] = NS_NUMBER("shoves.per_minute", NS_SCOPE_SCENARIO, 0, 0, 600, "/min",
                                    "Mean rate of seeded shoves on each bot"),
    [NS_SET_SHOVE_SPEED] = NS_NUMBER("shoves.speed_u_per_s", NS_SCOPE_SCENARIO, 250, 0, 2000, "u/s",
                                     "Speed that a shove adds, in plan"),
    [NS_SET_BODY_COLLIDE] =
        NS_SWITCH("body.collide", NS_SCOPE_ANY, false, "Whether bots block each other"),
    [NS_SET_HIT_CHANCE] = NS_NUMBER("combat.hit_chance", NS_SCOPE_SCENARIO, 0.5, 0, 1, "",
                                    "Share of shots that hit at close range"),
    [NS_SET_ACCURATE_RANGE] =
        NS_NUMBER("combat.accurate_range_u", NS_SCOPE_SCENARIO, 400, 1, 10000, "u",
                  "Range beyond which the chance of a hit falls with the square of distance"),
    [NS_SET_COVER_RANGE] = NS_NUMBER("combat.cover_range_u", NS_SCOPE_ANY, 1000, 0, 10000, "u",
                                     "How far a bot looks for cover"),
    [NS_SET_COVER_WAIT_MIN] = NS_NUMBER("combat.cover_wait_min_s", NS_SCOPE_ANY, 1, 0, 60, "s",
                                        "The shortest wait in cover"),
    [NS_SET_COVER_WAIT_MAX] = NS_NUMBER("combat.cover_wait_max_s", NS_SCOPE_ANY, 2, 0, 60, "s",
                                        "The longest wait in cover"),
    [NS_SET_RESEED] =
        NS_INTEGER("reseed", NS_SCOPE_ARM, 0, 0, 1000000,
                   "Other than 0, the arm plays each pair with other luck, for A/A checks"),
    [NS_SET_BODY_KIND] =
        NS_CHOICE("body.kind", NS_SCOPE_ANY, body_name, "What the follower steers"),
};

static const NsMetric METRICS[NS_CORE_METRIC_COUNT] = {
    [NS_METRIC_STUCK] = {"stuck", NS_LOWER_IS_BETTER, "Stuck events raised by the follower"},
    [NS_METRIC_STUCK_EPISODES] = {"stuck_episodes", NS_LOWER_IS_BETTER,
                                  "Runs of one bot's stuck events less than 10 s apart"},
    [NS_METRIC_STALLED_S] = {"stalled_s", NS_LOWER_IS_BETTER,
                             "Seconds spent in stalls, as the referee measures them"},
    [NS_METRIC_STALLS] = {"stalls", NS_NEUTRAL, "Stalls; one long stall counts once"},
    [NS_METRIC_LOST_S] = {"lost_s", NS_LOWER_IS_BETTER,
                          "Seconds without progress: in stalls, or in loops that led nowhere"},
    [NS_METRIC_PROGRESS] = {"progress_ratio", NS_HIGHER_IS_BETTER,
                            "Speed made good toward the mode's destinations, over walking speed"},
    [NS_METRIC_FELL_OFF] = {"fell_off", NS_LOWER_IS_BETTER,
                            "Times that the follower found itself below its path"},
    [NS_METRIC_FALL_DEATHS] = {"fall_deaths", NS_LOWER_IS_BETTER,
                               "Deaths to a hurt volume, a landing or the void"},
    [NS_METRIC_NO_PATH] = {"no_path", NS_LOWER_IS_BETTER,
                           "Searches that found no way; master counts only those for an enemy"},
    [NS_METRIC_STRANDED] = {"stranded", NS_LOWER_IS_BETTER,
                            "Times that a bot ended up where there is no way back"},
    [NS_METRIC_KILLS] = {"kills", NS_NEUTRAL, "Bots shot dead or telefragged"},
    [NS_METRIC_OTHER_DEATHS] = {"other_deaths", NS_LOWER_IS_BETTER, "Bots crushed or drowned"},
    [NS_METRIC_SHOVES] = {"shoves", NS_NEUTRAL, "Seeded shoves that met a living bot"},
    [NS_METRIC_BOT_MINUTES] = {"bot_minutes", NS_NEUTRAL, "Minutes played, over all living bots"},
};

const NsModule NS_CORE = {"core",  "Every match",       SETTINGS, NS_CORE_SETTING_COUNT,
                          METRICS, NS_CORE_METRIC_COUNT};

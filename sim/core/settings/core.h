/* The settings and metrics of every match. They come first, so these are their numbers overall. */
#ifndef NS_CORE_SETTINGS_CORE_H
#define NS_CORE_SETTINGS_CORE_H

#include "sim/core/settings/module.h"

enum { NS_BOTS_MAX = 1000, NS_DERIVED_SPAWNS = 10 };

/* Those up to the repeats have keys of their own in a scenario. */
enum NsCoreSetting {
    NS_SET_SEED,
    NS_SET_MODE,
    NS_SET_BOTS,
    NS_SET_SECONDS,
    NS_SET_REPEATS,
    NS_SET_FOLLOWER,
    NS_SET_CLASS,
    NS_SET_DRAWS_CLASS,
    NS_SET_PROPS_SCATTER,
    NS_SET_SHOVE_RATE,
    NS_SET_SHOVE_SPEED,
    NS_SET_BODY_COLLIDE,
    NS_SET_HIT_CHANCE,
    NS_SET_ACCURATE_RANGE,
    NS_SET_COVER_RANGE,
    NS_SET_COVER_WAIT_MIN,
    NS_SET_COVER_WAIT_MAX,
    NS_SET_RESEED,
    NS_SET_BODY_KIND,
    NS_CORE_SETTING_COUNT,
};

typedef enum NsCoreMetric {
    NS_METRIC_STUCK,
    NS_METRIC_STUCK_EPISODES,
    NS_METRIC_STALLED_S,
    NS_METRIC_STALLS,
    NS_METRIC_LOST_S,
    NS_METRIC_PROGRESS,
    NS_METRIC_FELL_OFF,
    NS_METRIC_FALL_DEATHS,
    NS_METRIC_NO_PATH,
    NS_METRIC_STRANDED,
    NS_METRIC_KILLS,
    NS_METRIC_OTHER_DEATHS,
    NS_METRIC_SHOVES,
    NS_METRIC_BOT_MINUTES,
    NS_CORE_METRIC_COUNT,
} NsCoreMetric;

extern const NsModule NS_CORE;

#endif

#include "sim/settings/module.h"

#include <stddef.h>

#include "sim/follow/follower.h"
#include "sim/follow/rule.h"
#include "sim/match/bodies.h"
#include "sim/match/motion.h"
#include "sim/mode/mode.h"
#include "sim/settings/bake.h"
#include "sim/settings/core.h"

static const NsModule *module_at(int index)
{
    if (index-- == 0) {
        return &NS_CORE;
    }
    for (int i = 0; ns_mode_at(i) != NULL; i++) {
        if (index-- == 0) {
            return &ns_mode_at(i)->module;
        }
    }
    for (int i = 0; ns_follower_at(i) != NULL; i++) {
        if (index-- == 0) {
            return &ns_follower_at(i)->module;
        }
    }
    for (int i = 0; ns_rule_at(i) != NULL; i++) {
        if (index-- == 0) {
            return &ns_rule_at(i)->module;
        }
    }
    for (int i = 0; ns_body_kind_at(i) != NULL; i++) {
        if (index-- == 0) {
            return &ns_body_kind_at(i)->module;
        }
    }
    return index == 0 ? &NS_MOTION : index == 1 ? &NS_BAKE : NULL;
}

const NsSetting *ns_setting_at(int index)
{
    const NsModule *module = NULL;
    for (int i = 0; (module = module_at(i)) != NULL && index >= module->setting_count; i++) {
        index -= module->setting_count;
    }
    return module != NULL ? &module->settings[index] : NULL;
}

const NsMetric *ns_metric_at(int index)
{
    const NsModule *module = NULL;
    for (int i = 0; (module = module_at(i)) != NULL && index >= module->metric_count; i++) {
        index -= module->metric_count;
    }
    return module != NULL ? &module->metrics[index] : NULL;
}

const double *ns_settings_of(const NsSettings *settings, const NsModule *module)
{
    const double *values = settings->values;
    for (int i = 0; module_at(i) != NULL && module_at(i) != module; i++) {
        values += module_at(i)->setting_count;
    }
    return values;
}

int ns_first_metric_of(const NsModule *module)
{
    int first = 0;
    for (int i = 0; module_at(i) != NULL && module_at(i) != module; i++) {
        first += module_at(i)->metric_count;
    }
    return first;
}

bool ns_metric_is_measured(int index, const NsSettings *settings)
{
    const bool is_chase = ns_mode_at((int)settings->values[NS_SET_MODE]) == &NS_MODE_CHASE;
    const int chase = index - ns_first_metric_of(&NS_MODE_CHASE.module);
    if (chase >= 0 && chase < NS_MODE_CHASE.module.metric_count) {
        return is_chase;
    }
    /* A chase is on one level, and has no mesh links to be stranded by. */
    if (index == NS_METRIC_FALL_DEATHS || index == NS_METRIC_FELL_OFF ||
        index == NS_METRIC_STRANDED) {
        return !is_chase;
    }
    const int own = index - ns_first_metric_of(&NS_MOTION);
    return own < 0 || own >= NS_MOTION.metric_count || ns_motion_is_measured(settings);
}

#include "sim/core/settings/module.h"

#include <stddef.h>

#include "nav/base/names.h"
#include "sim/core/mode.h"
#include "sim/core/motion.h"
#include "sim/core/settings/core.h"

const NsSetting *ns_setting_at(int index)
{
    const NsModule *module = NULL;
    for (int i = 0; (module = ns_module_at(i)) != NULL && index >= module->setting_count; i++) {
        index -= module->setting_count;
    }
    return module != NULL ? &module->settings[index] : NULL;
}

void ns_setting_keys(const char *keys[NS_SETTINGS_MAX + 1])
{
    const NsModule *module = NULL;
    for (int i = 0; (module = ns_module_at(i)) != NULL; i++) {
        for (int k = 0; k < module->setting_count; k++) {
            *keys++ = module->settings[k].key;
        }
    }
    *keys = NULL;
}

/* Also turns the metric's number into that within its module. */
static const NsModule *owner_of_metric(int *index)
{
    const NsModule *module = NULL;
    for (int i = 0; (module = ns_module_at(i)) != NULL && *index >= module->metric_count; i++) {
        *index -= module->metric_count;
    }
    return module;
}

const NsMetric *ns_metric_at(int index)
{
    const NsModule *module = owner_of_metric(&index);
    return module != NULL ? &module->metrics[index] : NULL;
}

const double *ns_settings_of(const NsSettings *settings, const NsModule *module)
{
    const double *values = settings->values;
    const NsModule *before = NULL;
    for (int i = 0; (before = ns_module_at(i)) != NULL && before != module; i++) {
        values += before->setting_count;
    }
    return values;
}

int ns_first_metric_of(const NsModule *module)
{
    int first = 0;
    const NsModule *before = NULL;
    for (int i = 0; (before = ns_module_at(i)) != NULL && before != module; i++) {
        first += before->metric_count;
    }
    return first;
}

/* Whether the module is the mode or, where that drives, one of its followers. */
static bool belongs_to(const NsModule *module, const NsMode *mode)
{
    return module == &mode->module ||
           (mode->drives && ns_name_index(mode->followers, module->name) >= 0);
}

bool ns_metric_is_measured(int index, const NsSettings *settings)
{
    const NsMode *played = ns_mode_of(settings);
    const NsModule *owner = owner_of_metric(&index);
    if (owner == &NS_CORE) {
        return !played->unmeasured[index];
    }
    if (owner == &NS_MOTION) {
        return ns_motion_is_measured(settings);
    }
    for (int i = 0; ns_mode_at(i) != NULL; i++) {
        if (ns_mode_at(i)->has_private_metrics && belongs_to(owner, ns_mode_at(i))) {
            return ns_mode_at(i) == played;
        }
    }
    return !played->drives;
}

#include "sim/study/same_match.h"

#include "sim/registry/plugin/plugins.h"

/* Only ns_rule_setting reads these. A rule's first setting is its switch, which is always read. */
static NsSettingSet rule_options(const NsSettings *settings)
{
    NsSettingSet options = {0};
    for (int i = 0; ns_rule_at(i) != NULL; i++) {
        const NsModule *module = &ns_rule_at(i)->module;
        for (int k = 1; k < module->setting_count; k++) {
            ns_setting_set_add(&options, ns_settings_of(settings, module) + k - settings->values);
        }
    }
    return options;
}

/* What a game or a plug-in reads cannot be known. Arms that do not differ at all are each played,
 * as their only use is to check that they agree. */
static bool differ_in_vain(const NsStudy *study, int match, int other,
                           const NsSettingSet *consulted)
{
    const int arms = study->scenario->arms.count;
    if (match / arms != other / arms || study->scenario->has_runners || ns_plugin_at(0) != NULL) {
        return false;
    }
    const NsMatchSpec a = ns_study_match(study, match).spec;
    const NsMatchSpec b = ns_study_match(study, other).spec;
    const NsSettingSet options = rule_options(a.settings);
    bool differ = false;
    for (int i = 0; i < NS_SETTINGS_MAX; i++) {
        if (a.settings->values[i] != b.settings->values[i]) {
            if (!ns_setting_set_has(&options, i) || ns_setting_set_has(consulted, i)) {
                return false;
            }
            differ = true;
        }
    }
    return differ && a.mesh == b.mesh;
}

bool ns_may_be_same_match(const NsStudy *study, int match, int other)
{
    return differ_in_vain(study, match, other, &(NsSettingSet){0});
}

bool ns_copy_same_match(const NsStudy *study, const NsPlayed *played, NsPlayed *other)
{
    if (!differ_in_vain(study, played->match, other->match, &played->outcome.consulted)) {
        return false;
    }
    other->outcome = played->outcome;
    other->outcome.events = (NsEventList){0};
    for (int i = 0; i < played->outcome.events.count; i++) {
        NS_PUSH(other->outcome.events, played->outcome.events.items[i]);
    }
    return true;
}

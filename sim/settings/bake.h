/* The bake.* settings. */
#ifndef NS_SETTINGS_BAKE_H
#define NS_SETTINGS_BAKE_H

#include "nav/mesh/agent.h"
#include "nav/recast/settings.h"
#include "sim/settings/module.h"

extern const NsModule NS_BAKE;

/* What `settings` choose for a bake. */
NsBakeSettings ns_bake_settings_of(const NsSettings *settings, const NsAgent *agent);

#endif

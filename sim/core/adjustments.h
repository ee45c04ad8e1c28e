/* Settings that take the place of a profile's figures, so that arms can differ in those too. */
#ifndef NS_CORE_ADJUSTMENTS_H
#define NS_CORE_ADJUSTMENTS_H

#include "sim/core/scene/profile.h"
#include "sim/core/settings/module.h"

extern const NsModule NS_ADJUSTMENTS;

NsProfile ns_profile_adjusted(NsProfile profile, const NsSettings *settings);

bool ns_exposure_differs(const NsSettings *one, const NsSettings *other);

#endif

#include "sim/settings/bake.h"

const NsModule NS_BAKE = {"bake", "How a mesh is made for a map that has none", NULL, 0, NULL, 0};

NsBakeSettings ns_bake_settings_of(const NsSettings *settings, const NsAgent *agent)
{
    (void)settings, (void)agent;
    return (NsBakeSettings){0};
}

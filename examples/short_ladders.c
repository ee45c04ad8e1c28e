/* A rule. Routes take no ladder that is taller than a limit. */
#include <navsweep/plugin.h>

static const NspSetting LIMIT = {"limit_u", NSP_NUMBER, 128, 0, 1e5, "The tallest ladder to take"};

static float link_cost(const NspCall *call, const NspLink *link, float cost)
{
    return link->is_ladder && fabsf(link->rise_u) > call->settings[0] ? -1.0f : cost;
}

const NspPlugin *navsweep_plugin(void)
{
    static const NspPlugin PLUGIN = {
        .stamp = NSP_STAMP,
        .name = "short_ladders",
        .version = "1",
        .help = "master, with no tall ladder in its routes",
        .settings = &LIMIT,
        .setting_count = 1,
        .link_cost = link_cost,
    };
    return &PLUGIN;
}

/* A rule. For a while, a team's routes keep off the areas where its bots got stuck or died. */
#include <navsweep/plugin.h>

enum { STUCK_COST, DEATH_COST, MEMORY_S, SETTING_COUNT };

static const NspSetting SETTINGS[SETTING_COUNT] = {
    [STUCK_COST] = {"stuck_cost", NSP_NUMBER, 20000, 0, 1e7, "What a stuck event adds to an area"},
    [DEATH_COST] = {"death_cost", NSP_NUMBER, 5000, 0, 1e7, "What a death adds"},
    [MEMORY_S] = {"memory_s", NSP_NUMBER, 60, 0, 86400, "How long after the last it is forgotten"},
};

/* A team's state has one for each area. */
typedef struct Memory {
    float cost;
    int until_tick;
} Memory;

static float remembered(const NspCall *call, int area)
{
    const Memory *memory = (const Memory *)call->team_state + area;
    return call->tick < memory->until_tick ? memory->cost : 0.0f;
}

static void on_event(const NspCall *call, int what)
{
    const int area = call->bot->area;
    if ((what != NSP_STUCK && what != NSP_DEATH) || area == NSP_NONE ||
        !call->host->act(call, what == NSP_STUCK ? "stuck" : "death", NULL)) {
        return;
    }
    const double cost = call->settings[what == NSP_STUCK ? STUCK_COST : DEATH_COST];
    ((Memory *)call->team_state)[area] =
        (Memory){remembered(call, area) + (float)cost,
                 call->tick + call->host->ticks(call, call->settings[MEMORY_S])};
}

static float link_cost(const NspCall *call, const NspLink *link, float cost)
{
    return cost + remembered(call, link->to);
}

const NspPlugin *navsweep_plugin(void)
{
    static const NspPlugin PLUGIN = {
        .stamp = NSP_STAMP,
        .name = "team_memory",
        .version = "1",
        .help = "master, keeping off areas where teammates got stuck or died",
        .settings = SETTINGS,
        .setting_count = SETTING_COUNT,
        .on_event = on_event,
        .link_cost = link_cost,
        .shared_size_per_area = sizeof(Memory),
    };
    return &PLUGIN;
}

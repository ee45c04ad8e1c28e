/* A rule that counts what it hears, by bot, team and match, and has a say in searches. */
#include <navsweep/plugin.h>

enum { ROUTE, COST_FACTOR, MOVES, SETTING_COUNT };
enum { FIRST_IN_TEAM = NSP_ROUND_START + 1, FIRST_IN_MATCH, COUNTER_COUNT };

static const NspSetting SETTINGS[SETTING_COUNT] = {
    [ROUTE] = {"route", NSP_INTEGER, -1, -1, 9, "The route that it asks for; -1 for the mode's"},
    [COST_FACTOR] = {"cost_factor", NSP_NUMBER, 1, -1, 9, "What multiplies each cost"},
    [MOVES] = {"moves", NSP_SWITCH, 0, 0, 1, "Try to move on hearing of something"},
};

static const NspCounter COUNTERS[COUNTER_COUNT] = {
    {"stuck", ""},  {"fell_off", ""},        {"no_path", ""},       {"deaths", ""},
    {"rounds", ""}, {"first_in_a_team", ""}, {"first_in_match", ""}};

static void on_event(const NspCall *call, int what)
{
    const int last = call->host->area_count(call);
    int *team = (int *)call->team_state + last;
    int *match = (int *)call->match_state + last;
    call->host->count(call, what, 1);
    if (what == NSP_DEATH) {
        call->host->count(call, FIRST_IN_TEAM, (*team)++ == 0);
        call->host->count(call, FIRST_IN_MATCH, (*match)++ == 0);
    }
    if (call->settings[MOVES] != 0) {
        call->host->press(call, NSP_KEY_JUMP);
    }
}

static int choose_route(const NspCall *call, int route)
{
    return call->settings[ROUTE] < 0 ? route : (int)call->settings[ROUTE];
}

static float link_cost(const NspCall *call, const NspLink *link, float cost)
{
    (void)link;
    return cost * (float)call->settings[COST_FACTOR];
}

const NspPlugin *navsweep_plugin(void)
{
    static const NspPlugin PLUGIN = {.stamp = NSP_STAMP,
                                     .name = "listener",
                                     .settings = SETTINGS,
                                     .setting_count = SETTING_COUNT,
                                     .counters = COUNTERS,
                                     .counter_count = COUNTER_COUNT,
                                     .on_event = on_event,
                                     .choose_route = choose_route,
                                     .link_cost = link_cost,
                                     .shared_size = sizeof(int),
                                     .shared_size_per_area = sizeof(int)};
    return &PLUGIN;
}

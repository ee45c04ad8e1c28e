#include "sim/plot/plot.h"

#include "sim/cli/map/map.h"

enum { OPTION_STOREY = NS_MAP_OWN_OPTIONS };

static bool run(NsMapJob *job, NsError *error)
{
    const NsAgent *agent = &job->scenario.game.classes[0].agent;
    const NsStoreys storeys = ns_plot_storeys(&job->map, agent);
    const char *chosen = job->arguments.last[OPTION_STOREY];
    char *end = NULL;
    const long first = chosen != NULL ? strtol(chosen, &end, 10) : 1;
    if (chosen != NULL && (*end != '\0' || first < 1 || first > storeys.count)) {
        return NS_FAIL(error, "--storey %s: expected a number from 1, the lowest, to %d", chosen,
                       storeys.count);
    }
    const char *path = job->arguments.last[NS_MAP_OUTPUT];
    FILE *out = ns_open_output(path, error);
    if (out == NULL) {
        return false;
    }
    ns_plot_map(out, &job->map, agent, &storeys, (int)first - 1,
                chosen != NULL ? 1 : storeys.count);
    return ns_close_output(out, path, error);
}

static const struct poptOption OPTIONS[] = {
    NS_OPTION("storey", '\0', OPTION_STOREY, "N", "draw only this storey; 1 is the lowest"),
    POPT_TABLEEND};

const NsMapCommand NS_MAP_PLOT = {
    "plot",
    "plot draws the mesh, walls and entities from above, a storey at a time. Example:\n"
    "  navsweep map plot maps/tower.json -o tower.svg\n",
    NS_NAMES("svg"), OPTIONS, run};

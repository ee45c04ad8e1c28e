#include "sim/report/drawing/plot/plot.h"

#include "sim/cli/map/map.h"

enum { OPTION_STOREY = NS_MAP_OWN_OPTIONS, OPTION_VARIANT };

static bool write_track(const NsMapJob *job, const NsTrackCheck *check, unsigned asked,
                        NsError *error)
{
    const char *path = job->arguments.last[NS_MAP_OUTPUT];
    FILE *out = ns_open_output(path, NS_OUTPUT_MAP_PLOT, error);
    if (out != NULL) {
        ns_track_check_plot(out, check, job->use == NS_USE_RACING ? asked : 0);
    }
    return out != NULL && ns_close_output(out, path, error);
}

static bool plot_track(const NsMapJob *job, NsError *error)
{
    const char *name = job->arguments.last[OPTION_VARIANT];
    const int variant = ns_choose("--variant", name, NS_VARIANT_NAMES, error);
    if (variant < 0) {
        return false;
    }
    const unsigned asked = name != NULL ? 1u << variant : NS_EVERY_VARIANT;
    NsTrackCheck check;
    const bool ok = ns_map_check_track(job, asked, &check, error) &&
                    ns_track_require_races(&check, asked, error) &&
                    write_track(job, &check, asked, error);
    ns_track_check_free(&check);
    return ok;
}

/* Storeys are those of a mesh. */
static bool takes_cars(const NsMapJob *job)
{
    return job->arguments.last[OPTION_STOREY] == NULL;
}

static bool run(NsMapJob *job, NsError *error)
{
    if (job->arguments.last[OPTION_VARIANT] != NULL &&
        !(job->for_cars && job->use == NS_USE_RACING)) {
        return NS_FAIL(error, "--variant: %s is not being drawn as a race track", job->map.path);
    }
    if (job->for_cars) {
        return plot_track(job, error);
    }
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
    FILE *out = ns_open_output(path, NS_OUTPUT_MAP_PLOT, error);
    if (out == NULL) {
        return false;
    }
    ns_plot_map(out, &job->map, agent, &storeys, (int)first - 1,
                chosen != NULL ? 1 : storeys.count);
    return ns_close_output(out, path, error);
}

static const struct poptOption OPTIONS[] = {
    NS_OPTION("storey", '\0', OPTION_STOREY, "N", "draw only this storey; 1 is the lowest"),
    NS_OPTION("variant", '\0', OPTION_VARIANT, "NAME",
              "draw only this variant of a track, such as short or long-reversed"),
    POPT_TABLEEND};

const NsMapCommand NS_MAP_PLOT = {.name = "plot",
                                  .about = "plot draws the mesh, walls and entities from above, a "
                                           "storey at a time; or a track's routes,\n"
                                           "a variant at a time. Example:\n"
                                           "  navsweep map plot maps/tower.json -o tower.svg\n",
                                  .formats = NS_NAMES("svg"),
                                  .options = OPTIONS,
                                  .run = run,
                                  .takes_cars = takes_cars};

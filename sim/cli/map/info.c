#include "nav/formats/quake3/pk3.h"
#include "sim/cli/map/map.h"

/* With an .aas there is a mesh to count as well. */
static bool takes_cars(const NsMapJob *job)
{
    return !ns_quake3_has_aas(job->arguments.operands[1]);
}

static bool run(NsMapJob *job, NsError *error)
{
    NsTrackCheck race = {0};
    if (job->use == NS_USE_RACING) {
        ns_track_check_begin(&race, &job->map);
        ns_warn_all(&race.warnings);
    }
    cJSON *info = ns_map_info_data(
        &job->map, job->for_cars ? NULL : &job->scenario.game.classes[0].agent, job->use, &race);
    if (ns_map_is_for_programs(job)) {
        ns_track_add_warnings(info, &job->map, &race);
    }
    ns_track_check_free(&race);
    return ns_map_write_fields(job, NS_OUTPUT_MAP_INFO, info, error);
}

const NsMapCommand NS_MAP_INFO = {
    .name = "info",
    .about = "info counts what a map holds, and lists the models that were not found. Example:\n"
             "  navsweep map info maps/tower.json --format json\n",
    .run = run,
    .takes_cars = takes_cars};

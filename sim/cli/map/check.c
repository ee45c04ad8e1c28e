#include "sim/cli/map/map.h"
#include "sim/tools/check/baseline.h"
#include "sim/tools/check/page.h"

enum { BASELINE = NS_MAP_OWN_OPTIONS, GATE };

static const struct poptOption OPTIONS[] = {
    NS_OPTION("baseline", '\0', BASELINE, "FILE",
              "exit 1 on any finding that this earlier JSON output lacks"),
    NS_FLAG("gate", '\0', GATE, "with no baseline, exit 1 on any finding"), POPT_TABLEEND};

static const char *const FORMATS[] = {"text", "json", "html", NULL};

/* Deletes `data`. */
static bool write_findings(const NsMapJob *job, cJSON *data, const NsTrackCheck *track,
                           NsError *error)
{
    const char *path = job->arguments.last[NS_MAP_OUTPUT];
    if (strcmp(job->format, "html") != 0) {
        return ns_map_write_fields(job, NS_OUTPUT_MAP_CHECK, data, error);
    }
    FILE *out = ns_open_output(path, NS_OUTPUT_MAP_CHECK, error);
    if (out != NULL) {
        ns_write_check_page(out, &job->map, &job->agent, data, track);
    }
    cJSON_Delete(data);
    return out != NULL && ns_close_output(out, path, error);
}

/* Only a baseline has a use for them. */
static void drop_culprits(const cJSON *findings)
{
    cJSON *finding = NULL;
    cJSON_ArrayForEach(finding, findings)
    {
        cJSON_DeleteItemFromObject(finding, "culprits");
    }
}

/* Takes over `data`, and writes it. `track` is NULL for a mesh. */
static bool judge(NsMapJob *job, cJSON *data, const NsTrackCheck *track, NsError *error)
{
    const char *baseline = job->arguments.last[BASELINE];
    int count = cJSON_GetArraySize(ns_json_get(data, "findings"));
    if (baseline != NULL && !ns_baseline_compare(baseline, &job->map, data,
                                                 ns_map_is_for_programs(job), &count, error)) {
        cJSON_Delete(data);
        return false;
    }
    if (!ns_map_is_for_programs(job)) {
        drop_culprits(ns_json_get(data, baseline != NULL ? "new_findings" : "findings"));
    }
    if (!write_findings(job, data, track, error)) {
        return false;
    }
    if (baseline != NULL) {
        return count == 0 || NS_FAIL_GATE(error, "%s: findings that are not in %s: %d",
                                          job->map.path, baseline, count);
    }
    return job->arguments.last[GATE] == NULL || count == 0 ||
           NS_FAIL_GATE(error, "%s: findings: %d", job->map.path, count);
}

static bool check_mesh(NsMapJob *job, NsError *error)
{
    NsCheck check;
    const bool ok =
        ns_check_map(&check, &job->map, &job->scenario.game, &job->scenario.settings, error) &&
        judge(job, ns_check_data(&job->map, &check), NULL, error);
    free(check.findings.items);
    return ok;
}

static bool run(NsMapJob *job, NsError *error)
{
    if (!job->for_cars) {
        return check_mesh(job, error);
    }
    NsTrackCheck check;
    bool ok = ns_map_check_track(job, NS_EVERY_VARIANT, &check, error);
    if (ok) {
        const bool passed = judge(
            job, ns_track_check_data(&check, job->use, ns_map_is_for_programs(job)), &check, error);
        /* Input that a run would refuse outranks a gate. */
        ok = (passed || error->fault == NS_FAULT_GATE) &&
             ns_track_require_races(&check, NS_EVERY_VARIANT, error) && passed;
    }
    ns_track_check_free(&check);
    return ok;
}

static bool takes_cars(const NsMapJob *job)
{
    (void)job;
    return true;
}

const NsMapCommand NS_MAP_CHECK = {
    .name = "check",
    .about =
        "check lists islands, one-way traps, floating areas, links that a bot fails to cross when\n"
        "it is sent over them, and places where bots that pass stall or fall. On a track it tests "
        "all\n"
        "six variants, and sends a car round each.\n"
        "Example:\n"
        "  navsweep map check maps/tower.json --format json -o known.json\n"
        "  navsweep map check maps/tower.json --baseline known.json\n",
    .formats = FORMATS,
    .options = OPTIONS,
    .run = run,
    .takes_cars = takes_cars};

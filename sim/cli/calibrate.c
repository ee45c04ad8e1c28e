#include <limits.h>

#include "nav/base/json.h"
#include "sim/cli/cli.h"
#include "sim/report/stats/calibration.h"

enum { STUDIES = 1, SEED, CHECK, JOBS, FORMAT };
enum { USUAL_STUDIES = 2000, STUDIES_MAX = 10000000 };

static const struct poptOption OPTIONS[] = {
    NS_OPTION("studies", '\0', STUDIES, "N", "simulated studies for each check (default: 2000)"),
    NS_OPTION("seed", '\0', SEED, "N", "seeds those studies (default: 1)"),
    NS_OPTION("check", '\0', CHECK, "NAME", "only this check; repeatable"),
    NS_OPTION("jobs", 'j', JOBS, "N", "threads (default: one a core)"),
    NS_OPTION("format", '\0', FORMAT, "FORMAT", "text (default) or json"),
    POPT_TABLEEND};

static const NsUsage USAGE = {"navsweep calibrate", "", 0,
                              "Exits 1 if a target is missed.\n\nExample:\n"
                              "  navsweep calibrate --check cover_51 --studies 20000 --seed 2\n",
                              OPTIONS};
const NsUsage *const NS_USAGE_CALIBRATE = &USAGE;

/* Whether to run each check; NULL on error. */
static const bool *choose_checks(NsArguments *arguments, NsError *error)
{
    int count = 0;
    while (ns_calibration_check_at(count) != NULL) {
        count++;
    }
    const char **names = NS_ARENA_NEW(&arguments->arena, const char *, count + 1);
    bool *chosen = NS_ARENA_NEW(&arguments->arena, bool, count);
    for (int i = 0; i < count; i++) {
        names[i] = ns_calibration_check_at(i)->name;
        chosen[i] = arguments->last[CHECK] == NULL;
    }
    for (const char **name = arguments->all[CHECK]; *name != NULL; name++) {
        const int index = ns_choose("--check", *name, names, error);
        if (index < 0) {
            return NULL;
        }
        chosen[index] = true;
    }
    return chosen;
}

/* Each is printed as soon as it is measured. */
static void print_row(const NsCalibrationCheck *check, NsMeasured measured)
{
    NsArena arena = {0};
    const char *text =
        measured.studies > 0
            ? ns_arena_printf(&arena, "%.1f %% of %d, error %.1f", 100 * measured.share,
                              measured.studies, 100 * measured.error)
            : "no studies";
    if (measured.has_target) {
        const double miss =
            fmax(check->target.low - measured.share, measured.share - check->target.high);
        text = ns_arena_printf(
            &arena, "%s; target %g to %g: %s%s", text, 100 * check->target.low,
            100 * check->target.high, measured.missed ? "MISSED" : "met",
            measured.missed && miss < 2 * measured.error ? ", by under two errors" : "");
    }
    ns_write_wrapped(stdout, ns_arena_printf(&arena, "%-23s", check->name), check->about);
    ns_write_wrapped(stdout, ns_arena_printf(&arena, "%-23s", ""), text);
    fflush(stdout);
    ns_arena_free(&arena);
}

static void add_row(cJSON *rows, const NsCalibrationCheck *check, NsMeasured measured)
{
    cJSON *row = ns_json_append_object(rows);
    ns_json_add_text(row, "name", check->name);
    ns_json_add_text(row, "about", check->about);
    cJSON_AddNumberToObject(row, "studies", measured.studies);
    cJSON_AddNumberToObject(row, "left_out", measured.left_out);
    cJSON_AddNumberToObject(row, "share", measured.share);
    cJSON_AddNumberToObject(row, "error", measured.error);
    if (measured.has_target) {
        const double target[] = {check->target.low, check->target.high};
        cJSON_AddItemToObject(row, "target", cJSON_CreateDoubleArray(target, 2));
        cJSON_AddBoolToObject(row, "met", !measured.missed);
    }
}

static bool run_checks(NsCalibration calibration, const bool *chosen, bool json, NsError *error)
{
    cJSON *root = ns_allocated(cJSON_CreateObject());
    cJSON_AddNumberToObject(root, "seed", calibration.seed);
    cJSON_AddNumberToObject(root, "studies", calibration.studies);
    cJSON *rows = cJSON_AddArrayToObject(root, "checks");
    if (!json) {
        ns_print_wrapped(stdout, "",
                         "How often each thing happens in simulated studies, seed %d. The error is "
                         "the simulation's standard error.",
                         calibration.seed);
        putchar('\n');
    }
    int missed = 0;
    for (int i = 0; ns_calibration_check_at(i) != NULL; i++) {
        if (chosen[i]) {
            const NsCalibrationCheck *check = ns_calibration_check_at(i);
            const NsMeasured measured = ns_calibrate(check, calibration);
            missed += measured.missed;
            add_row(rows, check, measured);
            if (!json) {
                print_row(check, measured);
            }
        }
    }
    cJSON_AddNumberToObject(root, "missed", missed);
    if (json) {
        ns_json_write(root, stdout);
    } else {
        cJSON_Delete(root);
    }
    return ns_close_output(stdout, NULL, error) &&
           (missed == 0 ||
            NS_FAIL_GATE(error, "%d %s missed", missed, missed == 1 ? "target" : "targets"));
}

static bool calibrate(NsArguments *arguments, NsError *error)
{
    NsCalibration calibration = {USUAL_STUDIES, 1, 1};
    const char *const *given = arguments->last;
    if (!ns_read_whole("--studies", given[STUDIES], 1, STUDIES_MAX, &calibration.studies, error) ||
        !ns_read_whole("--seed", given[SEED], 0, INT_MAX, &calibration.seed, error) ||
        !ns_read_threads(given[JOBS], &calibration.threads, error)) {
        return false;
    }
    const int json = ns_choose("--format", given[FORMAT], NS_NAMES("text", "json"), error);
    const bool *chosen = json >= 0 ? choose_checks(arguments, error) : NULL;
    return chosen != NULL && run_checks(calibration, chosen, json == 1, error);
}

bool ns_command_calibrate(int argc, const char **argv, NsError *error)
{
    return ns_with_arguments(&USAGE, argc, argv, calibrate, error);
}

/* What the `map` commands share. */
#ifndef NS_CLI_MAP_MAP_H
#define NS_CLI_MAP_MAP_H

#include "sim/cli/map_options.h"
#include "sim/report/document/writers.h"
#include "sim/tools/map/map.h"

/* A command's own options are numbered from the last. */
enum { NS_MAP_FORMAT = NS_MAP_OPTIONS_END, NS_MAP_OUTPUT, NS_MAP_OWN_OPTIONS };

/* A loaded map, with the profile and settings that it was loaded for. */
typedef struct NsMapJob {
    NsArguments arguments;
    NsOverrides overrides;
    NsScenario scenario;
    NsMapUse use;
    bool for_cars; /* so it has no mesh */
    NsAgent agent; /* see ns_game_map_agent */
    NsMap map;
    const char *format;        /* by --format, or else by the extension of -o */
    const NsDocWriter *writer; /* NULL if the command has formats of its own */
} NsMapJob;

typedef struct NsMapCommand {
    const char *name;
    const char *about;                /* for --help, with an example */
    const char *const *formats;       /* its own, the default first; NULL for a document's */
    const struct poptOption *options; /* its own; may be NULL */
    bool (*run)(NsMapJob *job, NsError *error);
    /* Whether a track or an arena is to be loaded for cars, with no mesh. NULL for never. */
    bool (*takes_cars)(const NsMapJob *job);
    /* Only in a command that reads what it needs itself. The count includes the command's name. */
    const char *operands;
    int operand_count;
} NsMapCommand;

extern const NsMapCommand NS_MAP_INFO, NS_MAP_CHECK, NS_MAP_PLOT, NS_MAP_PATH, NS_MAP_BAKE,
    NS_MAP_EDIT, NS_MAP_DIFF;

/* For each kind of difference, in text. */
enum { NS_MAP_DIFF_LINES = 100 };

/* For such a command: fills the job's scenario and agent, for walkers on the map at `path`. */
bool ns_map_job_prepare(NsMapJob *job, const char *path, NsError *error);

static inline bool ns_map_is_for_programs(const NsMapJob *job)
{
    return job->writer->detail == NS_DETAIL_DATA;
}

/* Writes `fields` to -o or standard output, and deletes them. */
bool ns_map_write_fields(const NsMapJob *job, NsOutputKind kind, cJSON *fields, NsError *error);

/* ns_track_check_run on the job's map, which also prints the warnings. */
bool ns_map_check_track(const NsMapJob *job, unsigned variants, NsTrackCheck *check,
                        NsError *error);

#endif

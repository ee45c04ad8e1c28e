#include "sim/study/store/merge.h"
#include "sim/cli/cli.h"
#include "sim/cli/next.h"
#include "sim/cli/stop.h"
#include "sim/report/document/escape.h"

enum { OUTPUT = 1, FORCE, PARTIAL, QUIET };

static const struct poptOption OPTIONS[] = {
    NS_OPTION("output", 'o', OUTPUT, "DB", "the database to write"),
    NS_FLAG("force", '\0', FORCE, "write it even if it exists; matches of the same run are kept"),
    NS_FLAG("partial", '\0', PARTIAL, "write it even if shards are missing or unfinished"),
    NS_FLAG("quiet", 'q', QUIET, "print only warnings and errors"), POPT_TABLEEND};

static const NsUsage USAGE = {
    "navsweep merge", "DB... -o DB", NS_ANY_OPERANDS,
    "The shards must be of one scenario, with the same maps, plug-ins and build.\n\n"
    "Example:\n  navsweep run study.json --shard 1/2 -o 1.db\n"
    "  navsweep run study.json --shard 2/2 -o 2.db\n  navsweep merge 1.db 2.db -o study.db\n",
    OPTIONS};
const NsUsage *const NS_USAGE_MERGE = &USAGE;

static void summarise(const NsMerge *merge, NsArguments *arguments)
{
    const NsGathering *gathering = &merge->gathering;
    if (merge->missing != NULL) {
        ns_warn(merge->missing);
    }
    if (arguments->last[QUIET] == NULL) {
        fprintf(stderr, "Merged %d match%s into ", gathering->match_count,
                ns_plural(gathering->match_count, "es"));
        ns_write_plain(stderr, arguments->last[OUTPUT]);
        if (merge->kept_matches > 0) {
            fprintf(stderr, "; kept from it: %d", merge->kept_matches);
        }
        if (gathering->duplicates > 0) {
            fprintf(stderr, "; duplicates ignored: %d", gathering->duplicates);
        }
        fputc('\n', stderr);
        ns_suggest("get the verdict", "report %s",
                   ns_shell_path(&arguments->arena, arguments->last[OUTPUT]));
    }
}

static bool merge_shards(NsArguments *arguments, NsError *error)
{
    const char *path = arguments->last[OUTPUT];
    if (arguments->operand_list[0] == NULL || path == NULL) {
        return ns_fail_usage(&USAGE, error);
    }
    NsMerge merge = {.inputs = arguments->operand_list,
                     .force = arguments->last[FORCE] != NULL,
                     .partial = arguments->last[PARTIAL] != NULL,
                     .gathering = {.stop = ns_catch_stop_signals()}};
    const bool ok = ns_merge(&merge, path, error);
    ns_release_stop_signals();
    if (ok) {
        summarise(&merge, arguments);
    }
    ns_merge_free(&merge);
    return ok;
}

bool ns_command_merge(int argc, const char **argv, NsError *error)
{
    return ns_with_arguments(&USAGE, argc, argv, merge_shards, error);
}

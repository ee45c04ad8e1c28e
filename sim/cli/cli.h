/* What the commands share. Only this folder prints or exits. */
#ifndef NS_CLI_CLI_H
#define NS_CLI_CLI_H

#include <popt.h>
#include <stdio.h>

#include "nav/base/memory.h"
#include "sim/cli/output_kinds.h"
#include "sim/report/document/writers.h"

/* `argv[0]` is the command's name. False means that `error` is filled. */
typedef bool NsCommand(int argc, const char **argv, NsError *error);

NsCommand ns_command_init, ns_command_run, ns_command_report, ns_command_spots, ns_command_hunt,
    ns_command_compare, ns_command_merge, ns_command_replay, ns_command_import, ns_command_explain,
    ns_command_shrink, ns_command_map, ns_command_list, ns_command_calibrate, ns_command_schema,
    ns_command_changes, ns_command_repair, ns_command_tune;

static inline int ns_exit_status(NsFault fault)
{
    static const int STATUSES[] = {[NS_FAULT_GATE] = 1,
                                   [NS_FAULT_INPUT] = 2,
                                   [NS_FAULT_SYSTEM] = 3,
                                   [NS_FAULT_INTERRUPTED] = 130};
    return STATUSES[fault];
}

typedef struct NsUsage {
    const char *command;  /* "navsweep run" */
    const char *operands; /* "SCENARIO.json|MAP" */
    int operand_count;    /* or NS_ANY_OPERANDS */
    const char *about;    /* for --help: sentences, and then examples, which are indented */
    const struct poptOption *options;
} NsUsage;

/* For the reference. */
extern const NsUsage *const NS_USAGE_INIT,
    *const NS_USAGE_RUN, *const NS_USAGE_REPORT,
                             *const NS_USAGE_SPOTS,
                                 *const NS_USAGE_HUNT,
                                     *const NS_USAGE_REPAIR,
                                         *const NS_USAGE_COMPARE,
                                             *const NS_USAGE_CHANGES,
                                                 *const NS_USAGE_MERGE,
                                                     *const NS_USAGE_REPLAY,
                                                         *const NS_USAGE_IMPORT,
                                                             *const NS_USAGE_EXPLAIN,
                                                                 *const NS_USAGE_SHRINK,
                                                                     *const NS_USAGE_LIST,
                                                                         *const NS_USAGE_CALIBRATE,
                                                                             *const NS_USAGE_SCHEMA;
extern const NsUsage *const NS_USAGE_TUNE;

/* Of every command, and then of each of `map`'s. NULL after the last. */
const NsUsage *ns_usage_at(NsArena *arena, int index);
const NsUsage *ns_map_usage_at(NsArena *arena, int index);

/* An option with a value is declared with NS_OPTION and a number from 1 up; this holds what was
 * given for each number. */
enum { NS_OPTIONS_MAX = 64, NS_OPERANDS_MAX = 2, NS_ANY_OPERANDS = -1 };
#define NS_OPTION(name, letter, number, value_name, help)                                          \
    {                                                                                              \
        name, letter, POPT_ARG_STRING, NULL, number, help, value_name                              \
    }
#define NS_FLAG(name, letter, number, help)                                                        \
    {                                                                                              \
        name, letter, POPT_ARG_NONE, NULL, number, help, NULL                                      \
    }

typedef struct NsArguments {
    const char *operands[NS_OPERANDS_MAX];
    const char **operand_list;        /* for NS_ANY_OPERANDS, ending with NULL */
    const char *last[NS_OPTIONS_MAX]; /* NULL if it was not given; "" for a flag */
    const char **all[NS_OPTIONS_MAX]; /* every value, ending with NULL; room for a few more */
    int counts[NS_OPTIONS_MAX];       /* of the values that were given */
    const struct poptOption *options; /* that were on offer */
    NsArena arena;
} NsArguments;

/* The help of --format: "text (default), md or json". */
typedef char NsFormatHelp[256];
void ns_describe_formats(NsFormatHelp help, const char *const *names);

/* For tables of options, which are constant. Parsing fills them from the list of writers. */
extern NsFormatHelp ns_report_formats, ns_place_formats;

/* Exits after printing --help. Release the arena even after a failure. */
bool ns_parse_arguments(NsArguments *arguments, const NsUsage *usage, int argc, const char **argv,
                        NsError *error);

/* Parses them, and then calls `body`. */
bool ns_with_arguments(const NsUsage *usage, int argc, const char **argv,
                       bool (*body)(NsArguments *arguments, NsError *error), NsError *error);

/* False, for something that is missing. */
bool ns_fail_usage(const NsUsage *usage, NsError *error);

/* The index of an option's value among `names`: 0 if it was not given, -1 on error. */
int ns_choose(const char *option, const char *value, const char *const *names, NsError *error);

/* The value of --format, or else the one of `names` that the extension of -o stands for, or NULL.
 * `given` and `output` may be NULL. */
const char *ns_format_name(const char *given, const char *output, const char *const *names);

/* The writer of that format, among those for this kind of document. NULL on error. */
const NsDocWriter *ns_choose_writer(const char *given, const char *output, NsDocKind kind,
                                    NsError *error);

/* Leaves `value` alone if `text` is NULL. */
bool ns_read_number(const char *option, const char *text, double low, double high, double *value,
                    NsError *error);
bool ns_read_whole(const char *option, const char *text, int low, int high, int *value,
                   NsError *error);

/* Of a match or an event. */
bool ns_read_id(const char *option, const char *text, long long *id, NsError *error);

/* The value of -j; one a core if `text` is NULL. */
bool ns_read_threads(const char *text, int *threads, NsError *error);

/* The absolute path of a folder, in `arena`. Leaves `folder` alone if `text` is NULL. */
bool ns_read_folder(NsArena *arena, const char *text, const char **folder, NsError *error);

/* One line on standard error, from any thread. */
void ns_warn(const char *text);
void ns_warn_all(const NsTextList *texts);

/* Standard output if `path` is NULL. Otherwise a draft, which takes the file's place once it has
 * been closed whole. A file that is neither empty nor an earlier output of this kind is refused. */
FILE *ns_open_output(const char *path, NsOutputKind kind, NsError *error);
bool ns_close_output(FILE *out, const char *path, NsError *error);

/* Opens, writes and closes. */
bool ns_write_output(const char *path, NsOutputKind kind, const void *bytes, size_t size,
                     NsError *error);

/* The same as ns_open_output, but while `*path` is taken, it gets a number before its extension. */
FILE *ns_open_new_output(NsArena *arena, const char **path, NsOutputKind kind, NsError *error);

/* Whether opening would work, so that no long job is done in vain. It changes no file. `database`
 * is where the job's results will go, or NULL. */
bool ns_check_output(const char *path, NsOutputKind kind, const char *database, NsError *error);

/* Removes the open output's draft, before an abrupt exit. Safe in a signal handler. */
void ns_abandon_output(void);

bool ns_ensure_folder(const char *path, NsError *error);

/* A new name in results/, after the first operand; NULL on failure. `create` takes the name, or
 * fails with errno set, to EEXIST if it is taken. */
const char *ns_create_default(NsArguments *arguments, const char *ending,
                              bool (*create)(const char *path), NsError *error);

#endif

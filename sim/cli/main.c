#include <string.h>

#include "nav/base/names.h"
#include "sim/cli/cli.h"
#include "sim/core/version.h"
#include "sim/report/document/document.h"

static const struct {
    const char *name, *about;
    NsCommand *run;
    const NsUsage *const *usage;
} COMMANDS[] = {
    {"init", "write a starter scenario for a map", ns_command_init, &NS_USAGE_INIT},
    {"run", "play a scenario or a map, store the results and report on them", ns_command_run,
     &NS_USAGE_RUN},
    {"report", "compare the arms of a stored run", ns_command_report, &NS_USAGE_REPORT},
    {"spots", "list the places where bots get stuck or fall", ns_command_spots, &NS_USAGE_SPOTS},
    {"hunt", "search a map for the places that trap bots", ns_command_hunt, &NS_USAGE_HUNT},
    {"repair", "search for the mesh edits that cure its traps, and confirm them", ns_command_repair,
     &NS_USAGE_REPAIR},
    {"tune", "find the bake settings that lose least time", ns_command_tune, &NS_USAGE_TUNE},
    {"compare", "compare the runs of two builds", ns_command_compare, &NS_USAGE_COMPARE},
    {"changes", "gate the meshes that differ between two git revisions", ns_command_changes,
     &NS_USAGE_CHANGES},
    {"merge", "join the shards of a run that was played on many machines", ns_command_merge,
     &NS_USAGE_MERGE},
    {"replay", "play a stored match again: verify it, trace it or record a ghost",
     ns_command_replay, &NS_USAGE_REPLAY},
    {"import", "store event logs or traces from the real game as results", ns_command_import,
     &NS_USAGE_IMPORT},
    {"explain", "say why an event happened, or what a rule's actions do", ns_command_explain,
     &NS_USAGE_EXPLAIN},
    {"shrink", "reduce an incident to a small scenario that still fails", ns_command_shrink,
     &NS_USAGE_SHRINK},
    {"map", "describe, check, plot, bake, edit or compare meshes, or find paths", ns_command_map,
     NULL},
    {"list", "show the arms, modes, settings and metrics", ns_command_list, &NS_USAGE_LIST},
    {"calibrate", "measure how often the intervals and the gate are wrong", ns_command_calibrate,
     &NS_USAGE_CALIBRATE},
    {"schema", "print the JSON Schema of scenario files", ns_command_schema, &NS_USAGE_SCHEMA},
};

const NsUsage *ns_usage_at(NsArena *arena, int index)
{
    for (int i = 0; i < NS_COUNT_OF(COMMANDS); i++) {
        if (COMMANDS[i].usage != NULL && index-- == 0) {
            return *COMMANDS[i].usage;
        }
    }
    return ns_map_usage_at(arena, index);
}

static void print_usage(FILE *out)
{
    ns_write_wrapped(
        out, "",
        "navsweep tells whether a change makes bots get stuck, fall or lose their way less often.");
    fputs("\nUsage: navsweep COMMAND [ARGUMENT...]\n\n", out);
    for (int i = 0; i < NS_COUNT_OF(COMMANDS); i++) {
        char lead[32];
        snprintf(lead, sizeof lead, "  %-11s", COMMANDS[i].name);
        ns_write_wrapped(out, lead, COMMANDS[i].about);
    }
    fputc('\n', out);
    ns_write_wrapped(
        out, "", "navsweep COMMAND --help gives a command's options; --version gives the version.");
}

static void out_of_memory(void)
{
    ns_abandon_output();
    fputs("navsweep: out of memory\n", stderr);
    _Exit(ns_exit_status(NS_FAULT_SYSTEM));
}

static bool dispatch(int argc, const char **argv, NsError *error)
{
    if (strcmp(argv[0], "--version") == 0) {
        printf("navsweep %s (build %s)\n", NS_VERSION, ns_build_hash());
        return true;
    }
    if (strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0 ||
        strcmp(argv[0], "help") == 0) {
        print_usage(stdout);
        return true;
    }
    const char *names[NS_COUNT_OF(COMMANDS) + 1] = {NULL};
    for (int i = 0; i < NS_COUNT_OF(COMMANDS); i++) {
        names[i] = COMMANDS[i].name;
    }
    const int command = ns_name_require(names, argv[0], "command", error);
    return command >= 0 && COMMANDS[command].run(argc, argv, error);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return ns_exit_status(NS_FAULT_INPUT);
    }
    ns_on_out_of_memory(out_of_memory);
    NsError error;
    if (dispatch(argc - 1, (const char **)argv + 1, &error) &&
        ns_close_output(stdout, NULL, &error)) {
        return EXIT_SUCCESS;
    }
    ns_write_line(stderr, "navsweep: ", error.message);
    return ns_exit_status(error.fault);
}

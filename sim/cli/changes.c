#include "sim/library/changes.h"

#include "sim/cli/progress.h"
#include "sim/cli/reporting.h"
#include "sim/cli/stop.h"
#include "sim/study/game/scratch.h"

enum { OUTPUT = NS_REPORT_OPTIONS_END, KEEP, JOBS, QUIET, MAX_PAIRS };

static const struct poptOption OPTIONS[] = {
    NS_OPTION("output", 'o', OUTPUT, "FILE.md",
              "where to write the comment (default: standard output)"),
    NS_OPTION("keep", '\0', KEEP, "DIR",
              "keep each mesh's results, and the files played, in this new folder"),
    NS_OPTION("geometry", '\0', NS_OPTION_GEOMETRY, "FILE",
              "the solids for a mesh that has none beside it, or \"inferred\""),
    NS_OPTION("game-dir", '\0', NS_OPTION_GAME_DIR, "DIR",
              "another folder to find maps and models in; repeatable"),
    NS_OPTION("profile", '\0', NS_OPTION_PROFILE, "NAME|FILE", "as for run"),
    NS_TAKE_AGENT,
    NS_OPTION("exclude", '\0', NS_OPTION_EXCLUDE, "PATTERN", "as for run"),
    NS_OPTION("scale", '\0', NS_OPTION_SCALE, "N", "as for run"),
    NS_OPTION("up", '\0', NS_OPTION_UP, "y|z", "as for run"),
    NS_TAKE_SET,
    NS_TAKE_SEED,
    NS_TAKE_REPEATS,
    NS_OPTION("max-pairs", '\0', MAX_PAIRS, "N",
              "give up on an undecided mesh after this many pairs"),
    NS_OPTION("tolerance", '\0', NS_OPTION_TOLERANCE, "METRIC=RATIO", "as for run"),
    NS_FLAG("strict", '\0', NS_OPTION_STRICT, "gate the follower's own counts too"),
    NS_OPTION("jobs", 'j', JOBS, "N", "matches at once (default: one a core)"),
    NS_FLAG("quiet", 'q', QUIET, "show no progress"),
    POPT_TABLEEND};

static const NsUsage USAGE = {
    "navsweep changes", "OLD_REV NEW_REV [PATH...]", NS_ANY_OPERANDS,
    "Plays each mesh that differs between two git revisions against its old self, and writes one\n"
    "comment in Markdown. It exits with 0 only if all of them pass the gate. A mesh that is the\n"
    "same while its geometry has changed is checked in both revisions, as by map check.\n\n"
    "Example:\n  navsweep changes main HEAD maps/\n",
    OPTIONS};
const NsUsage *const NS_USAGE_CHANGES = &USAGE;

typedef struct Player {
    NsWorkers workers;
    bool quiet;
} Player;

static bool play(void *context, NsRun *run, const char *mesh, NsError *error)
{
    const Player *player = context;
    run->workers.threads = player->workers.threads;
    run->workers.stop = player->workers.stop;
    if (!player->quiet) {
        ns_write_line(stderr, "Playing ", mesh);
    }
    NsProgress progress = ns_progress_begin(0, "matches", player->quiet);
    const bool ok = ns_play_with_progress(run, &progress, error);
    ns_progress_end(&progress);
    /* The user knows the mesh, and not where its results go. */
    if (!ok && error->fault == NS_FAULT_INTERRUPTED) {
        ns_error_set(error, NS_FAULT_INTERRUPTED, "%s: interrupted", mesh);
    }
    return ok;
}

static bool open_folder(NsArena *arena, const char *kept, const char **folder, NsError *error)
{
    if (kept == NULL) {
        return (*folder = ns_scratch_folder(arena, NULL, error)) != NULL;
    }
    return ns_ensure_folder(kept, error) && ns_read_folder(arena, kept, folder, error) &&
           (ns_list_folder(arena, ns_arena_printf(arena, "%s/", *folder), ns_name_fits, "[!.]*")
                    .count == 0 ||
            NS_FAIL(error, "--keep %s: it is not empty; name a new folder", kept));
}

static bool write_comment(const NsDocument *comment, const char *path, NsError *error)
{
    FILE *out = ns_open_output(path, NS_OUTPUT_REPORT, error);
    if (out != NULL) {
        ns_writer_named("md")->write(comment, out);
    }
    return out != NULL && ns_close_output(out, path, error);
}

static bool changes(NsArguments *arguments, NsError *error)
{
    const char *const *given = arguments->last;
    const char *const *operands = arguments->operand_list;
    Player player = {.quiet = given[QUIET] != NULL};
    NsChangesSpec spec = {
        .decision.request = {.tolerances = arguments->all[NS_OPTION_TOLERANCE],
                             .spec = {.gate = true, .strict = given[NS_OPTION_STRICT] != NULL}},
        .is_kept = given[KEEP] != NULL,
        .play = play,
        .context = &player};
    NsRepository repository = {.arena = &arguments->arena};
    if (ns_text_count(operands) < NS_SIDES) {
        return ns_fail_usage(&USAGE, error);
    }
    if (!ns_read_overrides(arguments, &spec.overrides, error) ||
        !ns_report_request_settle(&spec.decision.request, error) ||
        !ns_read_threads(given[JOBS], &player.workers.threads, error) ||
        !ns_read_number("--max-pairs", given[MAX_PAIRS], 1, 0.5 * NS_MATCHES_MAX,
                        &spec.decision.max_pairs, error) ||
        !ns_check_output(given[OUTPUT], NS_OUTPUT_REPORT, NULL, error) ||
        !open_folder(&arguments->arena, given[KEEP], &repository.scratch, error)) {
        return false;
    }
    repository.stop = player.workers.stop = ns_catch_stop_signals();
    NsDocument comment = {0};
    NsChangesOutcome outcome = NS_CHANGES_ERROR;
    bool ok = ns_repository_open(&repository, operands, operands + NS_SIDES, error) &&
              ns_judge_changes(&repository, &spec, &comment, &outcome, error);
    if (!spec.is_kept) {
        ns_scratch_remove(repository.scratch);
    }
    ns_release_stop_signals();
    ok = ok && write_comment(&comment, given[OUTPUT], error) &&
         (outcome != NS_CHANGES_ERROR || NS_FAIL(error, "%s", comment.summary.items[0])) &&
         (outcome == NS_CHANGES_PASS || NS_FAIL_GATE(error, "gate: %s", comment.gate));
    ns_document_free(&comment);
    return ok;
}

bool ns_command_changes(int argc, const char **argv, NsError *error)
{
    return ns_with_arguments(&USAGE, argc, argv, changes, error);
}

#include "sim/cli/cli.h"
#include "sim/cli/next.h"
#include "sim/report/spots/beside.h"
#include "sim/report/spots/words.h"
#include "sim/tools/replay/recording/illustrate.h"

enum { BASELINE = 1, TOP, BESIDE, FORMAT, OUTPUT, MAP_DIR };
enum { TOP_MAX = 1000000 };

static const struct poptOption OPTIONS[] = {
    NS_OPTION("baseline", '\0', BASELINE, "ARM", "compare against this arm (default: the first)"),
    NS_OPTION("top", '\0', TOP, "N", "list this many (default: 10, and all that changed)"),
    NS_OPTION("beside", '\0', BESIDE, "OTHER.db", "compare with another database's spots"),
    NS_OPTION("format", '\0', FORMAT, "FORMAT", "text (default), md, json, csv or html"),
    NS_OPTION("output", 'o', OUTPUT, "FILE",
              "write to a file, whose extension gives the default format"),
    NS_OPTION("map-dir", '\0', MAP_DIR, "DIR", "where the map's files are, if they have moved"),
    POPT_TABLEEND};

static const NsUsage USAGE = {"navsweep spots", "DB", 1,
                              "Examples:\n  navsweep spots results/demo.db --top 5\n"
                              "  navsweep spots server.db --beside simulated.db\n",
                              OPTIONS};
const NsUsage *const NS_USAGE_SPOTS = &USAGE;

typedef struct Work {
    NsResults results, other, both;
    NsSpots spots;
} Work;

static bool find_spots(Work *work, const NsArguments *arguments, NsError *error)
{
    const unsigned extras = NS_LOAD_INCIDENTS | NS_LOAD_GROUND;
    const char *const *given = arguments->last;
    int top = 0;
    if (given[BESIDE] != NULL && given[BASELINE] != NULL) {
        return NS_FAIL(error, "--baseline: --beside compares databases, not arms");
    }
    if (!ns_read_whole("--top", given[TOP], 1, TOP_MAX, &top, error) ||
        !ns_results_load(&work->results, arguments->operands[0], extras, error)) {
        return false;
    }
    if (given[BESIDE] != NULL) {
        if (!ns_results_load(&work->other, given[BESIDE], extras, error) ||
            !ns_results_beside(&work->both, &work->results, &work->other, error)) {
            return false;
        }
        ns_spots_beside(&work->spots, &work->both, top > 0 ? top : NS_SPOTS_USUAL_TOP);
        return true;
    }
    const int baseline = given[BASELINE] != NULL
                             ? ns_results_require_arm(&work->results, given[BASELINE], error)
                             : 0;
    if (baseline < 0) {
        return NS_FAIL_WITHIN(error, "--baseline");
    }
    ns_spots_find(&work->spots, &work->results, baseline);
    ns_spots_list(&work->spots, top);
    return true;
}

static void suggest(const NsSpots *spots, const char *path)
{
    NsArena arena = {0};
    const char *explain =
        spots->list.count > 0 ? ns_spot_place(&arena, spots, 0).shell_commands[1] : NULL;
    if (explain != NULL) {
        ns_suggest("find out why bots fail at the first", "%s", strchr(explain, ' ') + 1);
    } else {
        ns_suggest("see every figure", "report %s --full", ns_shell_path(&arena, path));
    }
    ns_arena_free(&arena);
}

static bool print_spots(Work *work, NsArguments *arguments, NsError *error)
{
    const NsDocWriter *writer = ns_choose_writer(arguments->last[FORMAT], arguments->last[OUTPUT],
                                                 NS_DOC_PLACES | NS_DOC_PAGE, error);
    NsIllustrator illustrator = {.add = ns_illustrate, .page_path = arguments->last[OUTPUT]};
    if (writer == NULL ||
        !ns_read_folder(&arguments->arena, arguments->last[MAP_DIR], &illustrator.map_folder,
                        error) ||
        !find_spots(work, arguments, error)) {
        return false;
    }
    FILE *out = ns_open_output(arguments->last[OUTPUT], NS_OUTPUT_SPOTS, error);
    if (out != NULL && writer->detail == NS_DETAIL_ILLUSTRATED) {
        ns_spots_write_page(&work->spots, &illustrator, out);
    } else if (out != NULL) {
        ns_spots_write(&work->spots, writer, out);
    }
    const char *shortfall = ns_results_shortfall(&work->results.arena, work->spots.results);
    if (shortfall != NULL && writer->drops_notes) {
        fprintf(stderr, "navsweep: note: %s\n", shortfall);
    }
    const bool ok = out != NULL && ns_close_output(out, arguments->last[OUTPUT], error);
    if (ok && ns_is_text(writer)) {
        suggest(&work->spots, arguments->operands[0]);
    }
    return ok;
}

bool ns_command_spots(int argc, const char **argv, NsError *error)
{
    NsArguments arguments;
    Work work = {0};
    const bool ok = ns_parse_arguments(&arguments, &USAGE, argc, argv, error) &&
                    print_spots(&work, &arguments, error);
    ns_spots_free(&work.spots);
    ns_results_free(&work.both);
    ns_results_free(&work.other);
    ns_results_free(&work.results);
    ns_arena_free(&arguments.arena);
    return ok;
}

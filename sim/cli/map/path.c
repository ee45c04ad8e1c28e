#include "sim/cli/map/map.h"

enum { OPTION_FROM = NS_MAP_OWN_OPTIONS, OPTION_TO, OPTION_SCEN, OPTION_BODY, OPTION_CUT_CORNERS };

static bool read_point(const char *option, const char *text, NsQueryPoint *point, NsError *error)
{
    return ns_query_point_parse(text, point) ||
           NS_FAIL(error, "%s %s: expected X,Y or X,Y,Z", option, text);
}

static bool read_queries(NsArguments *arguments, NsQueryList *queries, NsError *error)
{
    const char *from = arguments->last[OPTION_FROM];
    const char *to = arguments->last[OPTION_TO];
    const char *scen = arguments->last[OPTION_SCEN];
    if (scen != NULL ? from != NULL || to != NULL : from == NULL || to == NULL) {
        return NS_FAIL(error, "map path takes --from and --to, or else --scen");
    }
    if (scen != NULL) {
        NsFile file;
        return ns_file_read(&arguments->arena, scen, &file, error) &&
               ns_queries_read(&file, queries, error);
    }
    NS_PUSH(*queries, (NsQuery){.listed_length = -1.0});
    return read_point("--from", from, &queries->items[0].from, error) &&
           read_point("--to", to, &queries->items[0].to, error);
}

static bool run(NsMapJob *job, NsError *error)
{
    const char *const *given = job->arguments.last;
    const NsPathOptions options = {
        .for_body = given[OPTION_BODY] != NULL,
        /* A mesh that the user names is what the question is about. */
        .on_cells = job->map.cells != NULL && job->map.mesh_path == job->map.geometry_path &&
                    given[OPTION_BODY] == NULL,
        .cuts_corners = given[OPTION_CUT_CORNERS] != NULL,
        .with_route = ns_map_is_for_programs(job) || given[OPTION_SCEN] == NULL};
    if (options.cuts_corners && !options.on_cells) {
        return NS_FAIL(error, "--cut-corners is for a Moving AI .map, without --body or --mesh");
    }
    NsQueryList queries = {0};
    const bool ok =
        read_queries(&job->arguments, &queries, error) &&
        ns_map_write_fields(
            job, NS_OUTPUT_MAP_PATH,
            ns_map_paths_data(&job->map, &job->scenario.game.classes[0].agent, &queries, options),
            error);
    free(queries.items);
    return ok;
}

static const struct poptOption OPTIONS[] = {
    NS_OPTION("from", '\0', OPTION_FROM, "X,Y[,Z]", "the start, in the map's own coordinates"),
    NS_OPTION("to", '\0', OPTION_TO, "X,Y[,Z]", "the goal"),
    NS_OPTION("scen", '\0', OPTION_SCEN, "FILE",
              "many starts and goals: a Moving AI or Polyanya .scen, or a RecastDemo test case"),
    NS_FLAG("body", '\0', OPTION_BODY,
            "keep to the links and lanes that bots use (default: the path of a point)"),
    NS_FLAG("cut-corners", '\0', OPTION_CUT_CORNERS,
            "on a grid, a diagonal step needs only one of the cells beside it open"),
    POPT_TABLEEND};

const NsMapCommand NS_MAP_PATH = {
    .name = "path",
    .about = "path finds a short way across the mesh, and gives its length, corners and areas. "
             "Example:\n"
             "  navsweep map path maps/tower.json --from 100,100,0 --to 116,100,320\n",
    .options = OPTIONS,
    .run = run};

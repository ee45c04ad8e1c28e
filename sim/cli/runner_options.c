#include "sim/cli/runner_options.h"

#include "sim/registry/plugin/plugins.h"

const struct poptOption NS_RUNNER_OPTIONS[] = {
    NS_OPTION("runner", '\0', NS_OPTION_RUNNER, "[ARM=]PROGRAM",
              "have this program, or \"openarena\", play each match of one arm or of all; may be "
              "repeated. See docs/real-games.md"),
    NS_OPTION("runner-tries", '\0', NS_OPTION_RUNNER_TRIES, "N",
              "how often it may fail at one match before the run stops (default: 3)"),
    NS_OPTION("runner-timeout", '\0', NS_OPTION_RUNNER_TIMEOUT, "S",
              "seconds before it counts as hung (default: twice a match's seconds, and 60 more)"),
    NS_OPTION("logged", '\0', NS_OPTION_LOGGED, "KIND,...",
              "kinds that it logs, so that finding none means zero"),
    NS_OPTION("distinct", '\0', NS_OPTION_DISTINCT, "KIND",
              "a kind in its logs that only looks like a misspelling; repeatable"),
    POPT_TABLEEND};

bool ns_read_runner_options(const NsArguments *arguments, NsOverrides *overrides, NsError *error)
{
    const char *const *given = arguments->last;
    for (const struct poptOption *option = NS_RUNNER_OPTIONS; option->longName != NULL; option++) {
        if (given[option->val] != NULL && given[NS_OPTION_RUNNER] == NULL) {
            return NS_FAIL(error, "--%s is for --runner", option->longName);
        }
    }
    overrides->runners = arguments->all[NS_OPTION_RUNNER];
    overrides->logged = arguments->all[NS_OPTION_LOGGED];
    return given[NS_OPTION_RUNNER] == NULL || ns_plugin_at(0) == NULL ||
           NS_FAIL(error, "--plugin is for the simulator, and with --runner nothing is simulated");
}

bool ns_open_runner(const NsArguments *arguments, NsRun *run, NsGameRunner *game, NsError *error)
{
    if (!run->scenario.has_runners) {
        return true;
    }
    *game = (NsGameRunner){
        .tries = NS_USUAL_TRIES, .distinct = arguments->all[NS_OPTION_DISTINCT], .warn = ns_warn};
    run->workers.runner = &game->runner;
    return ns_read_whole("--runner-tries", arguments->last[NS_OPTION_RUNNER_TRIES], 1, 100,
                         &game->tries, error) &&
           ns_read_number("--runner-timeout", arguments->last[NS_OPTION_RUNNER_TIMEOUT], 0.1, 1e6,
                          &game->timeout_s, error) &&
           ns_game_runner_open(game, &run->study, error);
}

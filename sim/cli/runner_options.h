/* --runner and its options, for the commands that can have a real game play their matches. */
#ifndef NS_CLI_RUNNER_OPTIONS_H
#define NS_CLI_RUNNER_OPTIONS_H

#include "sim/cli/reporting.h"
#include "sim/study/game/game.h"
#include "sim/study/run.h"

/* A command's own options are numbered from the last. */
enum {
    NS_OPTION_RUNNER = NS_REPORT_OPTIONS_END,
    NS_OPTION_RUNNER_TRIES,
    NS_OPTION_RUNNER_TIMEOUT,
    NS_OPTION_LOGGED,
    NS_OPTION_DISTINCT,
    NS_RUNNER_OPTIONS_END,
};

extern const struct poptOption NS_RUNNER_OPTIONS[];
#define NS_INCLUDE_RUNNER_OPTIONS                                                                  \
    {                                                                                              \
        NULL, '\0', POPT_ARG_INCLUDE_TABLE, (void *)NS_RUNNER_OPTIONS, 0, "A real game:", NULL     \
    }

/* Call it once any plug-ins are loaded. The overrides borrow from `arguments`. */
bool ns_read_runner_options(const NsArguments *arguments, NsOverrides *overrides, NsError *error);

/* Has the game play the run, if its arms have runners. Zero `game` first, and release it with
 * ns_game_runner_close, even after a failure. */
bool ns_open_runner(const NsArguments *arguments, NsRun *run, NsGameRunner *game, NsError *error);

#endif

/* The options that say how a map is put together, and those that change a scenario. */
#ifndef NS_CLI_MAP_OPTIONS_H
#define NS_CLI_MAP_OPTIONS_H

#include "sim/cli/cli.h"
#include "sim/study/scenario.h"

/* A command's own options are numbered from the last. */
enum {
    NS_OPTION_GEOMETRY = 1,
    NS_OPTION_MESH,
    NS_OPTION_OVERLAY,
    NS_OPTION_GAME_DIR,
    NS_OPTION_EXCLUDE,
    NS_OPTION_SCALE,
    NS_OPTION_UP,
    NS_OPTION_PROFILE,
    NS_OPTION_AGENT,
    /* A command lists those of these that it takes. */
    NS_OPTION_SET,
    NS_OPTION_BOTS,
    NS_OPTION_MODE,
    NS_OPTION_SECONDS,
    NS_OPTION_CFG,
    NS_OPTION_ARMS,
    NS_OPTION_TRY_MESH,
    NS_OPTION_EDITED_ARM,
    NS_OPTION_SEED,
    NS_OPTION_REPEATS,
    NS_OPTION_EXTERNAL_MAPS,
    NS_MAP_OPTIONS_END,
};

extern const struct poptOption NS_MAP_OPTIONS[];
#define NS_INCLUDE_MAP_OPTIONS                                                                     \
    {                                                                                              \
        NULL, '\0', POPT_ARG_INCLUDE_TABLE, (void *)NS_MAP_OPTIONS, 0, "The map:", NULL            \
    }

extern const struct poptOption NS_SETTING_OPTIONS[];
#define NS_INCLUDE_SETTING_OPTIONS                                                                 \
    {                                                                                              \
        NULL, '\0', POPT_ARG_INCLUDE_TABLE, (void *)NS_SETTING_OPTIONS, 0, "Settings:", NULL       \
    }

#define NS_TAKE_AGENT                                                                              \
    NS_OPTION("agent", '\0', NS_OPTION_AGENT, "KEY=N,...",                                         \
              "the body, in metres: any of radius, height, step, speed, slope (degrees), jump "    \
              "and acceleration")
#define NS_TAKE_SET                                                                                \
    NS_INCLUDE_SETTING_OPTIONS, NS_OPTION("cfg", '\0', NS_OPTION_CFG, "FILE",                      \
                                          "take settings for all arms from a server's .cfg")
#define NS_TAKE_ARMS                                                                               \
    NS_OPTION("arms", '\0', NS_OPTION_ARMS, "A,B", "arms to play; the first is the baseline")
#define NS_TAKE_TRY_MESH                                                                           \
    NS_OPTION("try-mesh", '\0', NS_OPTION_TRY_MESH, "FILE",                                        \
              "add an arm that is the baseline on this mesh; repeatable"),                         \
        NS_OPTION("edit", '\0', NS_OPTION_EDITED_ARM, "EDIT",                                      \
                  "add the arm \"edited\", with this edit in the baseline's mesh; repeatable")
#define NS_TAKE_SEED NS_OPTION("seed", '\0', NS_OPTION_SEED, "N", "the scenario's seed")
#define NS_TAKE_REPEATS                                                                            \
    NS_OPTION("repeats", '\0', NS_OPTION_REPEATS, "N", "pairs to play at each spawn")

/* Reads all of the above, once. The overrides borrow from `arguments`. */
bool ns_read_overrides(NsArguments *arguments, NsOverrides *overrides, NsError *error);

/* As if --set KEY=VALUE came last, unless `value` is NULL. */
void ns_add_assignment(NsArguments *arguments, const char *key, const char *value);

#endif

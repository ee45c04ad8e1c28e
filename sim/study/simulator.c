#include "sim/study/runner.h"

static bool simulate(void *context, const NsStudyMatch *match, int slot, const atomic_bool *stop,
                     NsPlayed *played, NsError *error)
{
    (void)context;
    (void)slot;
    (void)error; /* All that can be wrong was found when the study was built. */
    return ns_match_run(&match->spec, stop, &played->outcome);
}

const NsRunner NS_SIMULATOR = {simulate, NULL};

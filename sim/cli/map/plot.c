#include "sim/cli/map/map.h"

static bool run(NsMapJob *job, NsError *error)
{
    return NS_FAIL(error, "%s: map plot is not supported", job->map.path);
}

const NsMapCommand NS_MAP_PLOT = {"plot", "plot is not supported.\n", NS_NAMES("svg"), NULL, run};

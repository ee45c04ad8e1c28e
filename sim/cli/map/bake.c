#include "sim/cli/map/map.h"

static bool run(NsMapJob *job, NsError *error)
{
    return NS_FAIL(error, "%s: map bake is not supported", job->map.path);
}

const NsMapCommand NS_MAP_BAKE = {"bake", "bake is not supported.\n", NS_NAMES("mset", "obj"), NULL,
                                  run};

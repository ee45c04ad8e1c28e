#include "sim/cli/map/map.h"

static bool run(NsMapJob *job, NsError *error)
{
    return NS_FAIL(error, "%s: map path is not supported", job->map.path);
}

const NsMapCommand NS_MAP_PATH = {"path", "path is not supported.\n", NS_NAMES("text", "json"),
                                  NULL, run};

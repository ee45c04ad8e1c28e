#include "nav/base/json.h"
#include "sim/follow/follower.h"

static const char *misfit(const NsCasting *casting)
{
    (void)casting;
    return "it is not supported";
}
const NsFollower NS_FOLLOWER_FUNNEL = {.module = {.name = "funnel", .help = "Not supported"},
                                       .bodies = NS_NAMES("walker"),
                                       .misfit = misfit};

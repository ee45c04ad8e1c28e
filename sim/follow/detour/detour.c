#include "nav/base/json.h"
#include "sim/follow/follower.h"

static const char *misfit(const NsCasting *casting)
{
    (void)casting;
    return "it is not supported";
}
const NsFollower NS_FOLLOWER_DETOUR_CORRIDOR = {
    .module = {.name = "detour-corridor", .help = "Not supported"},
    .bodies = NS_NAMES("walker"),
    .misfit = misfit};
const NsFollower NS_FOLLOWER_DETOUR_CROWD = {
    .module = {.name = "detour-crowd", .help = "Not supported"},
    .bodies = NS_NAMES("walker"),
    .misfit = misfit};

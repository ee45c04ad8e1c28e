#include "nav/recast/corners.h"

#include "nav/recast/library.h"

int ns_detour_corners(NsDetourAgents *agents, int agent, NsVec3 *corners, int capacity)
{
    const dtPathCorridor &corridor = agents->corridor(agent);
    int count = 0;
    agents->query.findStraightPath(corridor.getPos(), corridor.getTarget(), corridor.getPath(),
                                   corridor.getPathCount(), agents->straight.front().data(),
                                   nullptr, nullptr, &count, int(agents->straight.size()));
    int written = 0;
    for (size_t i = 1; i < size_t(count) && written < capacity; i++) {
        corners[written++] = ns::from_detour(agents->straight[i].data());
    }
    return written;
}

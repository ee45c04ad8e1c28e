#include <recastnavigation/DetourCommon.h>

#include "nav/recast/library.h"

using namespace ns;

namespace
{

/* RecastDemo's, in metres. */
const Point GOAL_REACH = {2, 4, 2};

/* Fills `agents.straight`, from the agent on, and returns how many points there are. */
size_t straighten(NsDetourAgents &agents, const dtPathCorridor &corridor, int options = 0)
{
    int count = 0;
    agents.query.findStraightPath(corridor.getPos(), corridor.getTarget(), corridor.getPath(),
                                  corridor.getPathCount(), agents.straight.front().data(), nullptr,
                                  agents.entered.data(), &count, int(agents.straight.size()),
                                  options);
    return size_t(count);
}

float length_u(NsDetourAgents &agents, const dtPathCorridor &corridor)
{
    const size_t count = straighten(agents, corridor);
    float length = 0;
    for (size_t i = 1; i < count; i++) {
        length += dtVdist(agents.straight[i - 1].data(), agents.straight[i].data());
    }
    return length * METRE_U;
}

thread_local NsArena *current_arena;

/* Detour has one allocator for the whole process, so it is set before any thread starts. */
__attribute__((constructor)) void set_allocator()
{
    dtAllocSetCustom(allocate, release);
}

} // namespace

InArena::InArena(NsArena *arena)
{
    current_arena = arena;
}

InArena::~InArena()
{
    current_arena = nullptr;
}

void *ns::allocate(size_t size, dtAllocHint /* hint */)
{
    return current_arena != nullptr ? ns_arena_allocate(current_arena, 1, size) : malloc(size);
}

void ns::release(void *memory)
{
    if (current_arena == nullptr) {
        free(memory);
    }
}

NsDetourAgents::NsDetourAgents(const NsDetourMesh &shared, int count, int nodes, int polygons_max)
    : Searches{shared, {}, {}, {}, {}, {}, {}}
{
    goals.resize(size_t(count));
    path.resize(size_t(polygons_max) + CORRIDOR_SPARE);
    straight.resize(path.size() + 2);
    entered.resize(straight.size());
    need_memory(dtStatusSucceed(query.init(&mesh.detour, nodes)));
}

void NsDetourAgents::set_path(int agent, int count)
{
    /* A corridor starts on ground, and Detour cannot cross a link that ends one. */
    count -= int(link_of(mesh, path[size_t(count) - 1]) != nullptr);
    Point end = goals[size_t(agent)].spot;
    query.closestPointOnPoly(path[size_t(count) - 1], goals[size_t(agent)].spot.data(), end.data(),
                             nullptr);
    corridor(agent).setCorridor(end.data(), path.data(), count);
}

NsDetourAdvice NsDetourAgents::describe(int agent, bool answered, const float *corners,
                                        const unsigned char *flags, int corner_count)
{
    const dtPathCorridor &own = corridor(agent);
    NsDetourAdvice advice = {};
    advice.answered = answered;
    advice.length_u = answered ? length_u(*this, own) : 0;
    advice.complete = own.getLastPoly() == goals[size_t(agent)].polygon;
    advice.end = from_detour(own.getTarget());
    advice.corner = corner_count > 0 ? from_detour(corners) : advice.end;
    advice.under_way =
        corner_count > 0 && ((flags[0] & DT_STRAIGHTPATH_END) == 0 ||
                             dtVdist2D(own.getPos(), corners) * METRE_U > mesh.agent.half_width_u);
    return advice;
}

void ns_detour_place(NsDetourAgents *agents, int agent, int area, NsVec3 spot)
{
    agents->goals[size_t(agent)].polygon = 0;
    agents->place(agent, agents->mesh.polygon_of_area[size_t(area)], to_detour(spot).data());
}

NsVec3 ns_detour_track(NsDetourAgents *agents, int agent, NsVec3 feet)
{
    dtPathCorridor &corridor = agents->corridor(agent);
    corridor.movePosition(to_detour(feet).data(), &agents->query, &agents->filter);
    /* On a polygon's very edge, the corridor keeps its old height. */
    Point spot = {};
    agents->query.closestPointOnPoly(corridor.getFirstPoly(), corridor.getPos(), spot.data(),
                                     nullptr);
    return from_detour(spot.data());
}

bool ns_detour_is_on(NsDetourAgents *agents, int agent, int area)
{
    return agents->corridor(agent).getFirstPoly() == agents->mesh.polygon_of_area[size_t(area)];
}

bool ns_detour_request(NsDetourAgents *agents, int agent, NsVec3 goal)
{
    Goal found = {};
    agents->query.findNearestPoly(to_detour(goal).data(), GOAL_REACH.data(), &agents->filter,
                                  &found.polygon, found.spot.data());
    if (found.polygon == 0) {
        ns_detour_stop(agents, agent);
        return false;
    }
    agents->goals[size_t(agent)] = found;
    agents->search(agent);
    return true;
}

void ns_detour_stop(NsDetourAgents *agents, int agent)
{
    const dtPathCorridor &corridor = agents->corridor(agent);
    agents->goals[size_t(agent)].polygon = 0;
    agents->place(agent, corridor.getFirstPoly(), corridor.getPos());
}

const NsLink *ns_detour_next_link(NsDetourAgents *agents, int agent)
{
    const dtPathCorridor &corridor = agents->corridor(agent);
    const NsLink *link = nullptr;
    for (int i = 0; i < corridor.getPathCount() && link == nullptr; i++) {
        link = link_of(agents->mesh, corridor.getPath()[i]);
    }
    return link;
}

int ns_detour_corners(NsDetourAgents *agents, int agent, NsVec3 *corners, int capacity)
{
    const size_t count = straighten(*agents, agents->corridor(agent));
    int written = 0;
    for (size_t i = 1; i < count && written < capacity; i++) {
        corners[written++] = from_detour(agents->straight[i].data());
    }
    return written;
}

int ns_detour_points(NsDetourAgents *agents, int agent, NsDetourPoint *points, int capacity)
{
    const size_t count =
        dtMin(straighten(*agents, agents->corridor(agent), DT_STRAIGHTPATH_ALL_CROSSINGS),
              size_t(capacity));
    for (size_t i = 0; i < count; i++) {
        points[i] = {from_detour(agents->straight[i].data()),
                     link_of(agents->mesh, agents->entered[i])};
    }
    return int(count);
}

NsDetourAdvice ns_detour_advise(NsDetourAgents *agents, int agent)
{
    return agents->advise(agent);
}

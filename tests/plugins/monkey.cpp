// In C++. It calls the host at random, with arguments that are allowed but senseless: as a follower
// if $MONKEY says so, and otherwise from every hook of a rule.
#include <cstdlib>
#include <cstring>

#include <navsweep/plugin.h>

namespace
{

int below(const NspCall *call, int count)
{
    return static_cast<int>(call->host->random(call) * static_cast<float>(count));
}

NspVec anywhere(const NspCall *call)
{
    const float reach_u = below(call, 8) == 0 ? 9e5f : static_cast<float>(below(call, 400));
    NspVec point = call->bot->feet;
    point.x += reach_u * (call->host->random(call) - 0.5f);
    point.y += reach_u * (call->host->random(call) - 0.5f);
    point.z += reach_u * (call->host->random(call) - 0.5f);
    return point;
}

void look(const NspCall *call)
{
    const NspHost &host = *call->host;
    NspArea area;
    NspLink link;
    NspVec near;
    NspVec velocity;
    const int index = below(call, 4) == 0 ? below(call, 900) - 9 : call->bot->area;
    if (host.area(call, index, &area) && host.nearest_in_area(call, index, area.centre, &near)) {
        host.count(call, 0, nsp_plan_distance(near, area.centre) > 0.1f);
        host.count(call, 0, host.link(call, index, area.link_count, &link));
    }
    host.count(call, 0,
               !host.other_bot(call, call->bot->index, &near, &velocity) ||
                   !nsp_within(near, call->bot->feet, 0) ||
                   host.other_bot(call, host.bot_count(call), &near, &velocity));
    host.nearest_on_path(call, anywhere(call), &near);
    host.area_at(call, anywhere(call), 1e6f, 0);
    host.walkable(call, call->bot->feet, anywhere(call));
    host.sweep(call, call->bot->feet, anywhere(call), 0, -5, 200);
}

void meddle(const NspCall *call)
{
    const NspHost &host = *call->host;
    bool &has_lived = *static_cast<bool *>(call->state);
    host.count(call, 1, !has_lived);
    has_lived = true;
    NspPoint point;
    const int choice = below(call, 60);
    const int index = below(call, 20);
    if (choice < 6 && host.point(call, index, &point)) {
        host.set_goal(call, index);
    } else if (choice == 6) {
        host.drop_path(call);
    } else if (choice == 7) {
        host.press(call, static_cast<unsigned>(index % 8));
    } else if (choice == 8) {
        host.report(call, index % 3);
    } else if (choice == 9) {
        look(call);
    }
}

int high_goal(const NspCall *call)
{
    meddle(call);
    return below(call, 3);
}

void wander(const NspCall *call)
{
    meddle(call);
    if (below(call, 9) == 0) {
        const NspVec target = anywhere(call);
        call->host->move(call, target, call->host->random(call));
    }
}

float odd_cost(const NspCall *call, const NspLink *link)
{
    const float costs[] = {0, -1, INFINITY, 1e30f, 5, 500, 50};
    return costs[(link->to + call->tick) % 7];
}

void think(const NspCall *call)
{
    if (below(call, 20) == 0) {
        const NspVec end = below(call, 2) == 0 ? anywhere(call) : call->bot->destination;
        call->host->find_path(call, end, below(call, 2) == 0 ? odd_cost : nullptr);
    }
    NspPoint goal;
    if (call->host->point(call, call->host->goal(call), &goal) && goal.kind == NSP_POINT_LADDER) {
        call->host->climb(call);
    }
    wander(call);
}

} // namespace

const NspPlugin *navsweep_plugin()
{
    static const NspCounter COUNTERS[] = {{"lies", "Wrong answers"}, {"lives", "Zeroed states"}};
    static NspPlugin plugin;
    plugin.stamp = NSP_STAMP;
    plugin.name = "monkey";
    plugin.counters = COUNTERS;
    plugin.counter_count = 2;
    plugin.state_size = sizeof(bool);
    if (const char *kind = std::getenv("MONKEY")) {
        plugin.flags = std::strcmp(kind, "on foot") == 0 ? NSP_ON_FOOT | NSP_OWN_STUCK_MONITOR : 0;
        plugin.think = think;
        return &plugin;
    }
    plugin.after_landing_check = plugin.before_avoid = meddle;
    plugin.high_goal = high_goal;
    plugin.after_think = wander;
    return &plugin;
}

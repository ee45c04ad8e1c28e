#include "nav/map/reach.h"

enum { UNLABELLED = 0 };

NsInbound ns_mesh_inbound(NsArena *arena, const NsMesh *mesh, const NsAgent *agent)
{
    const NsInbound inbound = {NS_ARENA_NEW(arena, int, mesh->areas.count),
                               NS_ARENA_NEW(arena, int, mesh->links.count)};
    for (int i = 0; i < mesh->areas.count; i++) {
        inbound.newest[i] = -1;
    }
    for (int i = 0; i < mesh->links.count; i++) {
        const NsLink *link = &mesh->links.items[i];
        if (ns_link_passable(link, agent)) {
            inbound.older[i] = inbound.newest[link->to];
            inbound.newest[link->to] = i;
        }
    }
    return inbound;
}

/* Areas in the order that a depth-first search finishes with them. */
static int *finishing_order(NsArena *arena, const NsMesh *mesh, const NsAgent *agent)
{
    const int count = mesh->areas.count;
    int *order = NS_ARENA_NEW(arena, int, count);
    int *stack = NS_ARENA_NEW(arena, int, count);
    int *links_tried = NS_ARENA_NEW(arena, int, count);
    bool *seen = NS_ARENA_NEW(arena, bool, count);
    for (int root = 0, finished = 0; root < count; root++) {
        int depth = 0;
        if (!seen[root]) {
            seen[root] = true;
            stack[depth++] = root;
        }
        while (depth > 0) {
            const int area = stack[depth - 1];
            if (links_tried[area] == ns_mesh_area(mesh, area)->link_count) {
                order[finished++] = stack[--depth];
                continue;
            }
            const NsLink *link = ns_mesh_link(mesh, area, links_tried[area]++);
            if (!seen[link->to] && ns_link_passable(link, agent)) {
                seen[link->to] = true;
                stack[depth++] = link->to;
            }
        }
    }
    return order;
}

/* Labels every unlabelled area that leads to `root`, and returns how many there are. */
static int label_upstream(const NsMesh *mesh, NsInbound inbound, int root, int label, int *labels,
                          int *queue)
{
    int count = 0;
    labels[root] = label;
    queue[count++] = root;
    for (int head = 0; head < count; head++) {
        for (int i = inbound.newest[queue[head]]; i >= 0; i = inbound.older[i]) {
            const int from = mesh->links.items[i].from;
            if (labels[from] == UNLABELLED) {
                labels[from] = label;
                queue[count++] = from;
            }
        }
    }
    return count;
}

/* A file's area may be cut into several of ours, which follow each other and count as one. */
static int count_ids(const NsMesh *mesh, const int *labels, const int *areas, int count)
{
    int ids = 0;
    for (int i = 0; i < count; i++) {
        const int area = areas[i];
        ids += area == 0 || labels[area - 1] != labels[area] ||
               ns_mesh_area(mesh, area - 1)->id != ns_mesh_area(mesh, area)->id;
    }
    return ids;
}

static bool has_dry_area(const NsMesh *mesh, const int *areas, int count)
{
    for (int i = 0; i < count; i++) {
        if (!(ns_mesh_area(mesh, areas[i])->flags & NS_AREA_UNDER_WATER)) {
            return true;
        }
    }
    return false;
}

/* Kosaraju's algorithm. A pool with no way out is a trap, however much larger than its banks. */
int ns_mesh_reach(const NsMesh *mesh, const NsAgent *agent, NsReach *reach)
{
    if (mesh->areas.count == 0) {
        return 0;
    }
    NsArena arena = {0};
    const int count = mesh->areas.count;
    const NsInbound inbound = ns_mesh_inbound(&arena, mesh, agent);
    const int *order = finishing_order(&arena, mesh, agent);
    int *component = NS_ARENA_NEW(&arena, int, count);
    int *queue = NS_ARENA_NEW(&arena, int, count);
    int largest_root = 0;
    int largest_size = 0;
    bool largest_is_dry = false;
    for (int i = count - 1; i >= 0; i--) {
        const int root = order[i];
        if (component[root] != UNLABELLED) {
            continue;
        }
        const int members = label_upstream(mesh, inbound, root, root + 1, component, queue);
        const int size = count_ids(mesh, component, queue, members);
        const bool is_dry = has_dry_area(mesh, queue, members);
        if (is_dry != largest_is_dry ? is_dry : size > largest_size) {
            largest_root = root;
            largest_size = size;
            largest_is_dry = is_dry;
        }
    }
    int *leads_in = NS_ARENA_NEW(&arena, int, count);
    label_upstream(mesh, inbound, largest_root, 1, leads_in, queue);
    for (int i = 0; i < count; i++) {
        reach[i] = component[i] == largest_root + 1 ? NS_REACH_INSIDE
                   : leads_in[i] != UNLABELLED      ? NS_REACH_OUTSIDE
                                                    : NS_REACH_STRANDED;
    }
    ns_arena_free(&arena);
    return largest_size;
}

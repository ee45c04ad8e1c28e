#include "nav/plan/aas_graph.h"

typedef NS_LIST(NsAasInlets) InletList;

static int longest_crossing_cs(const NsAas *aas, const NsAasGraph *graph, int index)
{
    const NsAasArea *area = &aas->areas[index];
    int longest = 0;
    for (int in = graph->places[index].newest_in; in != NS_AAS_NOWHERE; in = graph->older_in[in]) {
        for (int out = area->links.first; out < area->links.first + area->links.count; out++) {
            const int time_cs =
                ns_aas_crossing_cs(area, aas->links.items[in].end, aas->links.items[out].start);
            longest = time_cs > longest ? time_cs : longest;
        }
    }
    return longest;
}

static void number_places(const NsAas *aas, NsAasGraph *graph)
{
    for (int i = 1; i < aas->area_count; i++) {
        const NsAasArea *area = &aas->areas[i];
        NsAasPlace *place = &graph->places[i];
        if (area->links.count == 0) {
            continue;
        }
        for (int side = 0; side < 1 + area->is_portal; side++) {
            place->slots[side] = graph->clusters[area->clusters[side]].size++;
            graph->clusters[area->clusters[side]].portals.count += area->is_portal;
        }
        if (area->is_portal) {
            place->portal = graph->portal_count++;
            place->crossing_cs = longest_crossing_cs(aas, graph, i);
        }
    }
}

static NsRange add_inlets(const NsAas *aas, const NsAasGraph *graph, int area, int cluster,
                          InletList *list)
{
    const int first = list->count;
    int lane = 0;
    for (int in = graph->places[area].newest_in; in != NS_AAS_NOWHERE; in = graph->older_in[in]) {
        const NsAasLink *link = &aas->links.items[in];
        const int slot = ns_aas_slot_of(aas, graph, link->from, cluster);
        if (!link->is_usual || slot == NS_AAS_NOWHERE) {
            continue;
        }
        if (lane == 0) {
            NS_PUSH(*list, ((NsAasInlets){.time_cs = {0, NS_AAS_TOO_LONG_CS, NS_AAS_TOO_LONG_CS,
                                                      NS_AAS_TOO_LONG_CS}}));
        }
        NsAasInlets *inlets = &list->items[list->count - 1];
        inlets->x[lane] = link->end.x;
        inlets->y[lane] = link->end.y;
        inlets->z[lane] = link->end.z;
        inlets->time_cs[lane] = link->time_cs;
        inlets->from_slot[lane] = slot;
        inlets->link[lane] = (uint16_t)(in - aas->areas[link->from].links.first);
        lane = (lane + 1) % NS_LANES;
    }
    return (NsRange){first, list->count - first};
}

static void list_members(const NsAas *aas, NsAasGraph *graph, NsArena *arena)
{
    InletList inlets = {0};
    for (int area = 1; area < aas->area_count; area++) {
        const int *slots = graph->places[area].slots;
        for (int side = 0; side < NS_AAS_SIDES && slots[side] != NS_AAS_NOWHERE; side++) {
            const int index = aas->areas[area].clusters[side];
            NsAasCluster *cluster = &graph->clusters[index];
            if (cluster->members == NULL) {
                cluster->members = NS_ARENA_NEW(arena, NsAasMember, cluster->size);
            }
            cluster->members[slots[side]] =
                (NsAasMember){area, add_inlets(aas, graph, area, index, &inlets)};
        }
    }
    graph->inlets = ns_arena_keep(arena, inlets.items);
}

NsAasGraph *ns_aas_graph_make(const NsAas *aas, NsArena *arena)
{
    NsAasGraph *graph = NS_ARENA_NEW(arena, NsAasGraph, 1);
    graph->places = NS_ARENA_NEW(arena, NsAasPlace, aas->area_count);
    graph->older_in = NS_ARENA_NEW(arena, int, aas->links.count);
    graph->clusters = NS_ARENA_NEW(arena, NsAasCluster, aas->area_count);
    for (int i = 0; i < aas->area_count; i++) {
        graph->places[i] =
            (NsAasPlace){{NS_AAS_NOWHERE, NS_AAS_NOWHERE}, NS_AAS_NOWHERE, 0, NS_AAS_NOWHERE};
    }
    for (int i = 0; i < aas->links.count; i++) {
        NsAasPlace *entered = &graph->places[aas->links.items[i].to];
        graph->older_in[i] = entered->newest_in;
        entered->newest_in = i;
    }
    number_places(aas, graph);
    list_members(aas, graph, arena);
    graph->gates = NS_ARENA_NEW(arena, int, NS_AAS_SIDES * graph->portal_count);
    for (int i = 0, first = 0; i < aas->area_count; i++) {
        const int count = graph->clusters[i].portals.count;
        graph->clusters[i].portals = (NsRange){first, 0};
        first += count;
    }
    for (int i = 1; i < aas->area_count; i++) {
        for (int side = 0; side < NS_AAS_SIDES && graph->places[i].portal != NS_AAS_NOWHERE;
             side++) {
            NsRange *portals = &graph->clusters[aas->areas[i].clusters[side]].portals;
            graph->gates[portals->first + portals->count++] = i;
        }
    }
    return graph;
}

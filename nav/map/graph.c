#include "nav/map/graph.h"

#include <string.h>

/* The file's bits for what an area holds, and then three of its flags. */
const char *const NS_AAS_ATTRIBUTES[] = {
    "WATER",      "LAVA",     "SLIME",        "CLUSTER_PORTAL", "TELEPORTAL", "ROUTE_PORTAL",
    "TELEPORTER", "JUMP_PAD", "DO_NOT_ENTER", "VIEW_PORTAL",    "MOVER",      "NOT_TEAM_1",
    "NOT_TEAM_2", "GROUNDED", "DISABLED",     "CROUCH",         NULL};
enum { GROUNDED = 1 << 13, DISABLED = 1 << 14, CROUCH = 1 << 15, CONTENTS = GROUNDED - 1 };

static void add_area(NsGraph *graph, uint32_t id, NsBox bounds, uint32_t attributes, NsRange pieces)
{
    const NsVec3 centre = ns_box_centre(bounds);
    NsArea area = {.bounds = bounds,
                   .centre = pieces.count == 1 ? ns_mesh_area(graph->source, pieces.first)->centre
                                               : centre,
                   .id = id,
                   .attributes = attributes,
                   .corner_count = 4,
                   .corners = {{bounds.min.x, bounds.min.y, centre.z},
                               {bounds.max.x, bounds.min.y, centre.z},
                               {bounds.max.x, bounds.max.y, centre.z},
                               {bounds.min.x, bounds.max.y, centre.z}}};
    graph->pieces[graph->boxes.areas.count] = pieces;
    NS_PUSH(graph->boxes.areas, area);
}

static void add_link(NsGraph *graph, NsGraphLink link, bool is_taken)
{
    if (link.from != link.to) {
        NS_PUSH(graph->links, link);
        NS_PUSH(graph->boxes.links, ((NsLink){.from = link.from,
                                              .to = link.to,
                                              .closed = !is_taken,
                                              .headroom_u = INFINITY,
                                              .ladder = NS_NO_LADDER}));
    }
}

static void add_aas(NsGraph *graph, const NsAas *aas, int *area_of)
{
    for (int i = 0; i < aas->links.count; i++) {
        area_of[aas->links.items[i].from] = area_of[aas->links.items[i].to] = 1;
    }
    for (int i = 1; i < aas->area_count; i++) {
        const NsAasArea *area = &aas->areas[i];
        /* Most are air that no route goes through. */
        if (area_of[i] != 0 || area->grounded || area->liquid || ns_aas_carries(area)) {
            area_of[i] = graph->boxes.areas.count;
            add_area(graph, (uint32_t)i, ns_box_between(area->bounds.min, area->bounds.max),
                     (area->contents & CONTENTS) | (area->grounded ? GROUNDED : 0U) |
                         (area->disabled ? DISABLED : 0U) | (area->crouched ? CROUCH : 0U),
                     area->patches);
        }
    }
    for (const NsAasLink *link = aas->links.items;
         link != NULL && link < aas->links.items + aas->links.count; link++) {
        if (link->from != NS_AAS_SOLID && link->to != NS_AAS_SOLID) {
            add_link(graph,
                     (NsGraphLink){area_of[link->from], area_of[link->to],
                                   ns_travel_name(link->travel), link->time_cs, link->start,
                                   link->end},
                     link->is_usual && !aas->areas[link->to].disabled);
        }
    }
}

/* The pieces of an area follow each other. */
static void add_mesh(NsGraph *graph, const NsMesh *mesh, const NsAgent *agent, int *area_of)
{
    NsAreaId *firsts = NS_NEW(NsAreaId, mesh->areas.count);
    int count = 0;
    for (int i = 0; i < mesh->areas.count; i++) {
        if (i == 0 || ns_mesh_area(mesh, i)->id != ns_mesh_area(mesh, i - 1)->id) {
            firsts[count++] = (NsAreaId){ns_mesh_area(mesh, i)->id, i};
        }
    }
    ns_sort_area_ids(firsts, count);
    for (int i = 0; i < count; i++) {
        NsBox bounds = ns_box_empty();
        int end = firsts[i].area;
        for (; end < mesh->areas.count && ns_mesh_area(mesh, end)->id == firsts[i].id; end++) {
            bounds = ns_box_union(bounds, ns_mesh_area(mesh, end)->bounds);
            area_of[end] = i;
        }
        add_area(graph, firsts[i].id, bounds, ns_mesh_area(mesh, firsts[i].area)->attributes,
                 (NsRange){firsts[i].area, end - firsts[i].area});
    }
    free(firsts);
    for (int i = 0; i < mesh->links.count; i++) {
        const NsLink *link = &mesh->links.items[i];
        const NsVec3 start = ns_lerp(link->portal[0], link->portal[1], 0.5f);
        /* Only Source's bots turn down a link that is too high or too low. */
        add_link(graph,
                 (NsGraphLink){area_of[link->from], area_of[link->to],
                               link->ladder != NS_NO_LADDER ? "ladder" : "link", 0, start,
                               ns_area_nearest(ns_mesh_area(mesh, link->to), start)},
                 mesh->is_source_nav ? ns_link_passable(link, agent) : !link->closed);
    }
}

static int order_links(const void *first, const void *second)
{
    const NsGraphLink *a = first;
    const NsGraphLink *b = second;
    const int orders[] = {NS_ORDER(a->from, b->from),       NS_ORDER(a->to, b->to),
                          strcmp(a->kind, b->kind),         NS_ORDER(a->start.x, b->start.x),
                          NS_ORDER(a->start.y, b->start.y), NS_ORDER(a->start.z, b->start.z),
                          NS_ORDER(a->end.x, b->end.x),     NS_ORDER(a->end.y, b->end.y),
                          NS_ORDER(a->end.z, b->end.z),     NS_ORDER(a->time_cs, b->time_cs)};
    int i = 0;
    while (i + 1 < NS_COUNT_OF(orders) && orders[i] == 0) {
        i++;
    }
    return orders[i];
}

NsGraph ns_graph_of(const NsMesh *mesh, const NsAgent *agent)
{
    const int room = mesh->aas != NULL ? mesh->aas->area_count : mesh->areas.count;
    NsGraph graph = {.source = mesh,
                     .pieces = NS_NEW(NsRange, room),
                     .reach = NS_NEW(NsReach, room),
                     .first_link = NS_NEW(int, room + 1)};
    int *area_of = NS_NEW(int, room);
    if (mesh->aas != NULL) {
        add_aas(&graph, mesh->aas, area_of);
    } else {
        add_mesh(&graph, mesh, agent, area_of);
    }
    free(area_of);
    ns_mesh_index(&graph.boxes);
    ns_mesh_reach(&graph.boxes, agent, graph.reach);
    ns_sort(graph.links.items, graph.links.count, sizeof(NsGraphLink), order_links);
    for (int i = 0; i < graph.boxes.areas.count; i++) {
        graph.first_link[i + 1] = graph.first_link[i] + ns_graph_area(&graph, i)->link_count;
    }
    return graph;
}

void ns_graph_free(NsGraph *graph)
{
    ns_mesh_free(&graph->boxes);
    free(graph->pieces);
    free(graph->reach);
    free(graph->links.items);
    free(graph->first_link);
}

NsRange ns_graph_links_between(const NsGraph *graph, int from, int to)
{
    NsRange range = {graph->first_link[from], 0};
    for (int i = range.first; i < graph->first_link[from + 1]; i++) {
        range.first += graph->links.items[i].to < to;
        range.count += graph->links.items[i].to == to;
    }
    return range;
}

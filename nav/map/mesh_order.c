#include "nav/map/mesh_order.h"

#include "nav/base/hash.h"

typedef struct Rank {
    double size_u2, cost;
    int open_links;
    uint64_t hash;
} Rank;

static void add_aas(Rank *rank, const NsAas *aas)
{
    for (int i = 0; i < aas->area_count; i++) {
        rank->open_links -= aas->areas[i].disabled || aas->areas[i].contents & NS_AAS_DO_NOT_ENTER;
        rank->hash = ns_hash_word(rank->hash, aas->areas[i].contents);
    }
    for (int i = 0; i < aas->links.count; i++) {
        const NsAasLink *link = &aas->links.items[i];
        rank->open_links += link->is_usual;
        rank->cost += link->time_cs;
        rank->hash = ns_hash_vec(ns_hash_vec(rank->hash, link->start), link->end);
        rank->hash = ns_hash_word(rank->hash, (uint64_t)link->time_cs << 8 | link->travel);
    }
}

static Rank rank_of(const NsMesh *mesh)
{
    Rank rank = {0};
    for (int i = 0; i < mesh->areas.count; i++) {
        const NsArea *area = ns_mesh_area(mesh, i);
        rank.size_u2 += ns_area_size_u2(area);
        rank.hash = ns_hash_word(rank.hash, (uint64_t)area->id << 32 | area->flags);
        rank.hash = ns_hash_word(rank.hash, area->attributes);
        for (int corner = 0; corner < area->corner_count; corner++) {
            rank.hash = ns_hash_vec(rank.hash, area->corners[corner]);
        }
    }
    for (int i = 0; i < mesh->links.count; i++) {
        const NsLink *link = &mesh->links.items[i];
        rank.open_links += !link->closed;
        rank.cost += link->toll_u;
        rank.hash = ns_hash_word(rank.hash, (uint64_t)link->to << 1 | link->closed);
        rank.hash = ns_hash_vec(ns_hash_vec(rank.hash, link->portal[0]), link->portal[1]);
    }
    for (int i = 0; i < mesh->ladders.count; i++) {
        rank.hash = ns_hash_vec(ns_hash_vec(rank.hash, mesh->ladders.items[i].bottom),
                                mesh->ladders.items[i].top);
    }
    if (mesh->aas != NULL) {
        add_aas(&rank, mesh->aas);
    }
    return rank;
}

int ns_mesh_order(const NsMesh *a, const NsMesh *b)
{
    const Rank first = rank_of(a);
    const Rank second = rank_of(b);
    return first.size_u2 != second.size_u2         ? NS_ORDER(second.size_u2, first.size_u2)
           : first.open_links != second.open_links ? NS_ORDER(second.open_links, first.open_links)
           : first.cost != second.cost             ? NS_ORDER(first.cost, second.cost)
                                                   : NS_ORDER(first.hash, second.hash);
}

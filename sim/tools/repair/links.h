/* The links that edits name: an AAS's own if the mesh was made from one, or else the mesh's. */
#ifndef NS_TOOLS_REPAIR_LINKS_H
#define NS_TOOLS_REPAIR_LINKS_H

#include "nav/map/mesh.h"

enum { NS_NO_LINK = -1 };

typedef struct NsFileLink {
    uint32_t from, to; /* ids */
    NsVec3 start, heading;
    bool is_usable;
} NsFileLink;

static inline int ns_file_link_count(const NsMesh *mesh)
{
    return mesh->aas != NULL ? mesh->aas->links.count : mesh->links.count;
}

/* A portal starts where it is nearest to `near`. */
static inline NsFileLink ns_file_link(const NsMesh *mesh, int index, const NsAgent *agent,
                                      NsVec3 near)
{
    if (mesh->aas != NULL) {
        const NsAasLink *link = &mesh->aas->links.items[index];
        return (NsFileLink){(uint32_t)link->from, (uint32_t)link->to, link->start,
                            ns_heading(link->start, link->end), link->is_usual};
    }
    const NsLink *link = &mesh->links.items[index];
    const uint32_t from = ns_mesh_area(mesh, link->from)->id;
    const uint32_t to = ns_mesh_area(mesh, link->to)->id;
    return (NsFileLink){from, to, ns_nearest_on_segment(link->portal[0], link->portal[1], near),
                        link->outward, from != to && ns_link_passable(link, agent)};
}

#endif

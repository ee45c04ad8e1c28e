#include "sim/tools/repair/detours.h"

NsDetours ns_detours_make(const NsStage *stage, const NsMesh *mesh, NsArena *arena)
{
    NsDetours detours = {mesh, *mesh, ns_ground_of(stage, mesh, arena)};
    detours.cut.links.items = NS_ARENA_NEW(arena, NsLink, mesh->links.count);
    ns_detours_reset(&detours);
    return detours;
}

void ns_detours_reset(NsDetours *detours)
{
    for (int i = 0; i < detours->mesh->links.count; i++) {
        detours->cut.links.items[i] = detours->mesh->links.items[i];
    }
}

/* Returns whether that changes any. */
static bool set_closed(NsDetours *detours, NsFileLink ids, bool closed)
{
    const NsMesh *mesh = detours->mesh;
    bool changes = false;
    for (int i = 0; i < mesh->links.count; i++) {
        const NsLink *link = &mesh->links.items[i];
        if (!link->closed && ns_mesh_area(mesh, link->from)->id == ids.from &&
            ns_mesh_area(mesh, link->to)->id == ids.to) {
            changes |= detours->cut.links.items[i].closed != closed;
            detours->cut.links.items[i].closed = closed;
        }
    }
    return changes;
}

const char *ns_detours_add(NsDetours *detours, NsFileLink link, float delay_s, NsArena *arena)
{
    if (link.is_usable && detours->mesh->aas != NULL) {
        return ns_arena_printf(arena, "delay:%u:%u:%.2g", link.from, link.to, (double)delay_s);
    }
    if (!link.is_usable || !set_closed(detours, link, true)) {
        return NULL;
    }
    if (!ns_ground_is_kept(&detours->ground, &detours->cut)) {
        set_closed(detours, link, false);
        return NULL;
    }
    return ns_arena_printf(arena, "unlink:%u:%u", link.from, link.to);
}

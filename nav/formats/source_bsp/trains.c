/* The track of a func_tracktrain. */
#include "nav/formats/source_bsp/import.h"

enum { KEEPS_ITS_ANGLES = 16, CORNERS_MAX = 256 };

static const float DEFAULT_U_PER_S = 100.0f;

void ns_vbsp_lay_track(NsImport *import, const NsEntity *train, NsMover *mover)
{
    const float top_u_per_s = ns_entity_number(train, "startspeed", 0.0f);
    const NsVec3 origin =
        ns_raised(ns_import_origin(import, train),
                  -ns_clamp(ns_entity_number(train, "height", 0.0f), -4096.0f, 4096.0f));
    const NsEntity *nodes[CORNERS_MAX];
    NS_LIST(NsTrainCorner) corners = {0};
    const NsEntity *node = ns_entity_named(&import->entities, ns_entity_text(train, "target"));
    /* With no track it stays where it is. */
    node = node != NULL ? node : train;
    do {
        const int count = corners.count;
        NsTrainCorner corner = {.offset = ns_sub(ns_import_origin(import, node), origin),
                                .onward_u_per_s =
                                    top_u_per_s >= 1.0f ? top_u_per_s : DEFAULT_U_PER_S};
        nodes[count] = node;
        node = ns_entity_named(&import->entities, ns_entity_text(node, "target"));
        corner.next = 0;
        while (corner.next <= count && nodes[corner.next] != node) {
            corner.next++;
        }
        if (node == NULL || corner.next == CORNERS_MAX ||
            !ns_import_spend(import, 1 + node->field_count / 16)) {
            corner.next = -1;
        }
        node = corner.next > count ? node : NULL;
        NS_PUSH(corners, corner);
    } while (node != NULL);
    mover->kind = NS_MOVER_TRAIN;
    mover->rest = mover->end = corners.items[0].offset;
    mover->corners = ns_arena_keep(&import->map->arena, corners.items);
    if (!ns_entity_has_flag(train, KEEPS_ITS_ANGLES)) {
        ns_import_note_unmodelled(import, train, "it does not turn to face along its track");
    }
}

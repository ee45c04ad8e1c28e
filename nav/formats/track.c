#include "nav/formats/track.h"

const char *const NS_VARIANT_NAMES[NS_VARIANT_COUNT + 1] = {
    "short", "short-reversed", "medium", "medium-reversed", "long", "long-reversed", NULL};

void ns_track_free(NsTrack *track)
{
    for (int i = 0; i < track->other_nodes.count; i++) {
        free(track->other_nodes.items[i].items);
    }
    free(track->nodes.items);
    free(track->other_nodes.items);
    free(track->checkpoints.items);
    free(track->slots.items);
    free(track->pickups.items);
    free(track->fuel_zones.items);
    free(track->goals.items);
}

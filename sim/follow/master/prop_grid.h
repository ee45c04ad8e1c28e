/* The prop detour's view of props, and its search for a way round them. */
#ifndef NS_FOLLOW_MASTER_PROP_GRID_H
#define NS_FOLLOW_MASTER_PROP_GRID_H

#include "sim/follow/master/pilot.h"

enum { NS_SEEN_PROPS_MAX = 128 };

typedef struct NsSeenProp {
    NsBox box; /* a moving prop's also covers where it is going */
    bool heavy;
} NsSeenProp;

typedef struct NsSeenProps {
    int count;
    NsSeenProp items[NS_SEEN_PROPS_MAX];
} NsSeenProps;

/* The props within `range_u` that are large enough to matter. */
void ns_props_near(const NsPilot *pilot, float range_u, NsSeenProps *props);
bool ns_prop_in_sight(const NsPilot *pilot, const NsSeenProp *prop);

typedef enum NsPropWay {
    NS_PROP_WAY_NONE,
    NS_PROP_WAY_ROUND,
    NS_PROP_WAY_THROUGH, /* it crosses a light prop */
} NsPropWay;

/* Searches from the feet to the detour's rejoin spot, and sets its corners if there is a way. */
NsPropWay ns_prop_grid_search(NsPilot *pilot, const NsSeenProps *props);

#endif

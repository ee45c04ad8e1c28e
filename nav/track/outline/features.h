/* Everything in a map that is drawn besides its ground, its walls and its routes. Plots and the
 * viewer both draw this one list. */
#ifndef NS_TRACK_OUTLINE_FEATURES_H
#define NS_TRACK_OUTLINE_FEATURES_H

#include "nav/map/map.h"
#include "nav/track/course/course.h"
#include "nav/track/outline/feature_kind.h"

typedef struct NsFeature {
    NsFeatureKind kind;
    const char *name;
    const char *detail; /* what a tooltip adds to the name; may be empty */
    const char *label;  /* to be written beside it, or NULL */
    NsBox bounds;
    const NsOutline *outlines; /* as at the start of a match */
    int outline_count;
    bool is_sign;   /* it has no shape of its own, and its outline is only a token */
    bool has_arrow; /* from the middle of its base to `target` */
    NsVec3 target;
    int mover; /* that it goes with, or NS_NO_MOVER */
} NsFeature;

/* In the order that they are drawn. */
typedef struct NsFeatures {
    NS_LIST(NsFeature) list;
    NsArena arena;
} NsFeatures;

/* `course` may be NULL. Release with ns_features_free. */
NsFeatures ns_map_features(const NsMap *map, const NsCourse *course);
void ns_features_free(NsFeatures *features);

#endif

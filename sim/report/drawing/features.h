/* How each of a map's features looks, wherever it is drawn. */
#ifndef NS_REPORT_DRAWING_FEATURES_H
#define NS_REPORT_DRAWING_FEATURES_H

#include "nav/track/outline/features.h"
#include "sim/report/drawing/canvas.h"

typedef struct NsLook {
    NsInk ink;
    const char *name;
} NsLook;

extern const NsLook NS_LOOKS[NS_FEATURE_KINDS];

/* `tooltip_end` follows its name and its detail. Without `has_body`, only its arrow is drawn. */
void ns_draw_feature(NsCanvas *canvas, const NsFeature *feature, bool has_body,
                     const char *tooltip_end);

static inline NsVec3 ns_feature_base(const NsFeature *feature)
{
    return ns_at_height(ns_box_centre(feature->bounds), feature->bounds.min.z);
}

#endif

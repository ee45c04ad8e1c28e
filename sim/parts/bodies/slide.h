/* Moving a hull through a scene: along what it hits, and up steps. */
#ifndef NS_PARTS_BODIES_SLIDE_H
#define NS_PARTS_BODIES_SLIDE_H

#include "sim/core/scene/scene.h"

typedef struct NsSlider {
    const NsScene *scene;
    const NsProfile *profile;
    NsNearby *nearby;
    int body;
    NsBox hull;
    NsVec3 position, velocity;
    int blocker;   /* the last solid in the way that was not ground, or NS_NO_SOLID */
    bool on_steep; /* it met a slope that is too steep to be ground */
} NsSlider;

NsHit ns_slider_test(const NsSlider *slider, NsVec3 to);

/* What a move at its velocity would meet. */
NsHit ns_slider_look_ahead(const NsSlider *slider, float seconds);

/* Straight toward `to`, as far as is free. */
NsHit ns_slider_go(NsSlider *slider, NsVec3 to);

/* At its velocity for `seconds`, losing the part of that velocity which points into surfaces. */
void ns_slider_slide(NsSlider *slider, float seconds);

/* Slides both at its own level and a step higher, and keeps whichever gets further. `ahead` is from
 * ns_slider_look_ahead. */
void ns_slider_step(NsSlider *slider, float seconds, NsHit ahead);

/* Lowers it onto ground that is within `depth_u`, if there is any. */
bool ns_slider_land(NsSlider *slider, float depth_u);

#endif

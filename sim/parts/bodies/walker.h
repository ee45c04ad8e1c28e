/* A player's body, moved by keys. Other bodies may use it for steps, slopes and falls.
 *
 * It swims once the water is halfway to its eyes, and any depth of water breaks a fall. For a
 * water jump Source asks for a bank half a body above the feet. We take any that is over a step,
 * so that no low bank is harder than a high one. */
#ifndef NS_PARTS_BODIES_WALKER_H
#define NS_PARTS_BODIES_WALKER_H

#include "sim/core/body.h"
#include "sim/parts/bodies/slide.h"

/* One tick. `facing` is the view's direction in 2D. */
void ns_walker_step(NsBody *walker, NsScene *scene, const NsInput *input, NsVec3 facing);

/* Takes the place of the walker's own way of moving on the ground and in the air. `wish` is the 2D
 * velocity that the input asks for. */
typedef struct NsGait {
    void (*move)(void *context, NsSlider *slider, NsVec3 wish);
    void *context;
} NsGait;

/* One tick, in which it crouches, jumps, climbs and swims as the walker does. */
void ns_walker_step_with(NsBody *walker, NsScene *scene, const NsInput *input, NsVec3 facing,
                         const NsGait *gait);

/* Whether `hit` is a light prop that gave way. It then slows the slider to the prop's speed. */
bool ns_walker_push_prop(NsScene *scene, NsSlider *slider, NsHit hit);

/* Whether water would break a fall that ended here. */
static inline bool ns_walker_splashes(const NsSlider *slider)
{
    return slider->scene->liquids != NULL &&
           ns_scene_liquid_at(slider->scene, ns_raised(slider->position, 1.0f)) != NULL;
}

#endif

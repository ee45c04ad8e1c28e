/* A player's body, moved by keys. Other bodies may use it for steps, slopes and falls.
 *
 * It swims once the water is halfway to its eyes, and any depth of water breaks a fall. For a
 * water jump Source asks for a bank half a body above the feet. We take any that is over a step,
 * so that no low bank is harder than a high one. */
#ifndef NS_PARTS_BODIES_WALKER_H
#define NS_PARTS_BODIES_WALKER_H

#include "sim/core/body.h"

/* One tick. `facing` is the view's direction in 2D. */
void ns_walker_step(NsBody *walker, NsScene *scene, const NsInput *input, NsVec3 facing);

#endif

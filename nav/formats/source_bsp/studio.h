/* What a model's .phy and .mdl say about collision. */
#ifndef NS_FORMATS_SOURCE_BSP_STUDIO_H
#define NS_FORMATS_SOURCE_BSP_STUDIO_H

#include "nav/base/file.h"
#include "nav/space/shape.h"

/* Adds the convex pieces, in model space. A ragdoll, whose solids are in their bones' spaces, adds
 * none, nor does a solid that is not made of convex pieces. The mass is 0 if it is not given. */
bool ns_phy_read(const NsFile *file, NsShape *shape, float *mass_kg, NsError *error);

/* Adds the hull box. */
bool ns_mdl_read(const NsFile *file, NsShape *shape, NsError *error);

/* Whether its prop_data gives it health, or a base type that may. The types are in the game's
 * propdata.txt, which is not read; plain metal, plastic and items have none there. */
bool ns_mdl_may_break(const NsFile *file);

#endif

/* The steps of a bake, which bake.c calls in turn. */
#ifndef NS_RECAST_STEPS_H
#define NS_RECAST_STEPS_H

#include "nav/recast/bake.h"

/* Fills the bake's settings and grid for solids within `bounds`. */
bool ns_bake_lay_grid(NsBake *bake, const NsBakeSettings *chosen, NsBox bounds, NsError *error);

/* Gives tiles to a grid that is in one piece. False if it has some, or one piece was chosen. */
bool ns_bake_split_into_tiles(NsBake *bake, const NsBakeSettings *chosen);

/* What a map that bakes to nothing, or to too much, may be missing; it may be "". */
const char *ns_bake_frame_hint(const NsMap *map);

/* Runs Recast on every tile, and fills the bake's polygons. */
bool ns_bake_polygons(NsBake *bake, NsError *error);

/* Moves a point that Recast has rounded to its cells onto the surface under it, if there is one. */
NsHit ns_find_surface(const NsWorld *world, const NsAgent *agent, NsVec3 *point);

/* Adds links for drops off the mesh's free edges, and for the climbs back up. */
void ns_bake_ledges(NsMesh *mesh, const NsWorld *world, const NsAgent *agent, float max_drop_u);

/* Takes out the polygons that no spawn or entrance leads to, unless none is on the mesh. It
 * spoils the bake's mesh, which must be made again. */
void ns_bake_keep_playable(NsBake *bake);

/* Of all that the polygons depend on. It takes a while, so it is 0 if there is to be no cache. */
uint64_t ns_bake_cache_key(const NsBake *bake, const char *build);

/* Reading is false, and writing does nothing, if anything at all is amiss. */
bool ns_bake_cache_read(NsBake *bake, uint64_t key, const char *build);
void ns_bake_cache_write(const NsBake *bake, uint64_t key, const char *build);

#endif

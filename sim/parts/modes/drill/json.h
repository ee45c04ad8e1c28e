/* A drill as a scenario's "drill", in the map file's own coordinates. Its length is the scenario's
 * "seconds", and so is not here.
 *
 * Doors are numbered in the map's order. On a Source map, the doors and breakables that a player
 * could get through come first. A Quake III door that waits to be fired or shot has no number if it
 * is a floor or starts open, and is set through "movers". A start in a solid moves up to 24 u, and
 * jitter never takes one through a wall or off a ledge. */
#ifndef NS_PARTS_MODES_DRILL_JSON_H
#define NS_PARTS_MODES_DRILL_JSON_H

#include "sim/parts/modes/drill/drill.h"

#define NS_DRILL_PROP_KG 400.0f

/* How a fight's keys are spelt: a word for each think, of these letters or a dash. In the order of
 * NsKey's bits. */
#define NS_DRILL_KEY_LETTERS "FBLR"
#define NS_DRILL_PHASES NS_NAMES("at_rest", "going", "at_end", "returning")
#define NS_DRILL_ROUTES NS_NAMES("default", "fastest", "safest", "retreat")

/* The drill lives in `arena`. It is of no use if the document has failed. */
NsDrill ns_drill_read(NsJson *json, const cJSON *value, const NsGame *game, NsFrame frame,
                      NsArena *arena);

/* Leaves out what is at its default, and gives each number the fewest digits that keep its value.
 * Any of the stage's scattered props that it uses become its own, so that it no longer depends on
 * the seed, the mode or the mesh that placed them. The caller owns the result. */
cJSON *ns_drill_to_json(const NsDrill *drill, const NsStage *stage);

#endif

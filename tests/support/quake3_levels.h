/* Small Quake III levels with items at both ends, for the game's own bots to play. */
#ifndef NS_TESTS_QUAKE3_LEVELS_H
#define NS_TESTS_QUAKE3_LEVELS_H

#include "tests/support/quake3_writer.h"

/* From west to east: a button, the door that it opens, a trigger that does too, and a lift up to a
 * deck. They are the models 2, 1, 4 and 3. */
extern const Q3Map Q3_MILL;
extern const Q3Mesh Q3_MILL_MESH;

/* A pool, 200 u deep, between two banks. */
extern const Q3Map Q3_POOL;
extern const Q3Mesh Q3_POOL_MESH;

/* Starts the first match of a level, with these further entities. `mesh` may be NULL. */
void start_level(Bed *bed, Q3Map map, const Q3Mesh *mesh, const char *entities, const char *arms,
                 const char *const *settings);

#endif

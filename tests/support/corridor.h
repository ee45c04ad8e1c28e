/* A Source map with its own mesh, in which one bot makes one trip from west to east. */
#ifndef NS_TESTS_CORRIDOR_H
#define NS_TESTS_CORRIDOR_H

#include "tests/support/vbsp_writer.h"

/* The corridor runs along x, and is 96 u wide. Its areas meet at x = -200 and x = 200. With
 * `has_way_round` a longer, open way leads round to the north. */
typedef struct Corridor {
    const char *entities;
    VbspBrush brushes[5];
    bool has_way_round;
    const char *setting; /* one more; may be NULL */
} Corridor;

/* A brush that fills the corridor at x = 0, and one of that size that is hinged at its origin. */
#define SLAB                                                                                       \
    {                                                                                              \
        {{-2, -48, 0}, {2, 48, 108}}, .model = 1                                                   \
    }
#define LEAF(number)                                                                               \
    {                                                                                              \
        {{-2, 0, 0}, {2, 96, 108}}, .model = (number)                                              \
    }

void open_corridor(Bed *bed, Corridor corridor);

/* Plays the match out, closes the bed, and returns how long the trip took; infinite if it failed.
 */
double seconds_to_arrive(Bed *bed);

/* Stands the bot there, with no keys held, for that long. */
void hold_at(Bed *bed, NsVec3 feet, double seconds);

#endif

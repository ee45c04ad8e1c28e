/* A table of whole numbers that changes over time, as compact text. data.js reads it.
 *
 * A record is the change of its key, the count of its new rows, the count of rows that it keeps
 * from the end of the last record, and then the new rows, each as its change from the row written
 * before. A number is zigzagged and written five bits a character, lowest first: '?' + 0 to 31 if
 * more follow, and '_' + 0 to 31 for the last. */
#ifndef NS_REPLAY_PLAYER_REEL_H
#define NS_REPLAY_PLAYER_REEL_H

#include <cjson/cJSON.h>

#include "nav/base/memory.h"
#include "nav/base/vec.h"

enum { NS_REEL_WIDTH_MAX = 10, NS_REEL_STEPS_PER_U = 4 };

/* A zeroed reel is empty. */
typedef struct NsReel {
    NS_LIST(char) text;
    NsIntList pending, shown; /* the rows of the next record, and of the last */
    long long key;
    int written[NS_REEL_WIDTH_MAX];
} NsReel;

void ns_reel_add(NsReel *reel, int number);
void ns_reel_add_length(NsReel *reel, float length_u);
void ns_reel_add_point(NsReel *reel, NsVec3 point);

/* Makes what has been added a record, unless it is the same as the last. `key` is usually a tick.
 * Returns how many characters that took. */
int ns_reel_commit(NsReel *reel, long long key, int width);

/* Gives its text, and leaves it empty. */
cJSON *ns_reel_finish(NsReel *reel);

#endif

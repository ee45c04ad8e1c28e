/* A table of whole numbers that changes over time, as compact text. page/data.js reads it.
 *
 * A record is the change of its key, the count of its new rows, the count of rows that it keeps
 * from the end of the last record, and then the new rows, each as its change from the row written
 * before. A number is zigzagged and written five bits a character, lowest first: '?' + 0 to 31 if
 * more follow, and '_' + 0 to 31 for the last. */
#ifndef NS_REPORT_VIEWER_SERIES_H
#define NS_REPORT_VIEWER_SERIES_H

#include <cjson/cJSON.h>

#include "nav/base/memory.h"
#include "nav/base/vec.h"

enum { NS_SERIES_WIDTH_MAX = 10, NS_SERIES_STEPS_PER_U = 4 };

/* A zeroed series is empty. */
typedef struct NsSeries {
    NS_LIST(char) text;
    NsIntList pending, shown; /* the rows of the next record, and of the last */
    long long key;
    int written[NS_SERIES_WIDTH_MAX];
} NsSeries;

void ns_series_add(NsSeries *series, int number);
void ns_series_add_length(NsSeries *series, float length_u);
void ns_series_add_point(NsSeries *series, NsVec3 point);

/* Makes what has been added a record, unless it is the same as the last. `key` is usually a tick.
 * Returns how many characters that took. */
int ns_series_commit(NsSeries *series, long long key, int width);

/* Writes what has been added with no record round it, each row as its change from the last. */
void ns_series_flush(NsSeries *series, int width);

/* Writes one number as it is. */
void ns_series_write(NsSeries *series, long long number);

/* Gives its text, and leaves it empty. */
cJSON *ns_series_finish(NsSeries *series);

#endif

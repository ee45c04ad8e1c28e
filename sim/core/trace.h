/* One line of a trace: a JSON object, written a field at a time. Keys are plain words. */
#ifndef NS_CORE_TRACE_H
#define NS_CORE_TRACE_H

#include <stdio.h>

#include "nav/base/frame.h"
#include "sim/core/play.h"

typedef struct NsTraceLine {
    FILE *out;
    NsFrame frame; /* of the map */
    bool has_fields, has_origin;
} NsTraceLine;

void ns_trace_integer(NsTraceLine *line, const char *key, long long value);

/* To two places, as the game writes its reals; null if it is not finite. */
void ns_trace_number(NsTraceLine *line, const char *key, double value);
void ns_trace_seconds(NsTraceLine *line, const char *key, double seconds); /* to three */

/* NULL is written as the empty text. */
void ns_trace_text(NsTraceLine *line, const char *key, const char *text);

/* As [x, y, z] in the map file's own coordinates. */
void ns_trace_point(NsTraceLine *line, const char *key, NsVec3 point);
void ns_trace_velocity(NsTraceLine *line, const char *key, NsVec3 velocity);

/* Closes the line, and makes it ready for the next. */
void ns_trace_end(NsTraceLine *line);

#endif

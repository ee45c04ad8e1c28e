/* Requests for paths, from a Moving AI or Polyanya .scen, or from a RecastDemo test case. */
#ifndef NS_PLAN_QUERIES_H
#define NS_PLAN_QUERIES_H

#include "nav/base/file.h"
#include "nav/base/vec.h"

/* In the map's own coordinates. With no height, x and y are those of the ground plane. */
typedef struct NsQueryPoint {
    NsVec3 position;
    bool has_height;
} NsQueryPoint;

typedef struct NsQuery {
    NsQueryPoint from, to;
    double listed_length; /* the file's own answer; negative if it gives none */
} NsQuery;

typedef NS_LIST(NsQuery) NsQueryList;

/* Tells the format by content. Release with free(queries->items), even after a failure. */
bool ns_queries_read(const NsFile *file, NsQueryList *queries, NsError *error);

/* Reads X,Y or X,Y,Z. */
bool ns_query_point_parse(const char *text, NsQueryPoint *point);

#endif

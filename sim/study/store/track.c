/* Stores a track's routes, and the outlines of any map's features. */
#include "sim/study/store/ground.h"

#include <limits.h>
#include <string.h>

#include "nav/track/outline/features.h"
#include "nav/track/outline/track_view.h"
#include "sim/study/store/column.h"
#include "sim/study/store/row.h"

typedef struct Outliner {
    NsDatabase *db;
    sqlite3_stmt *row;
    int map_id;
} Outliner;

static Outliner begin_outlines(NsDatabase *db, int map_id)
{
    return (Outliner){db, ns_database_prepare(db, "INSERT INTO outlines VALUES (?, ?, ?)"), map_id};
}

static void add_outline(const Outliner *outliner, NsOutline outline)
{
    if (outline.corner_count >= 3 && outline.kind < NS_FEATURE_STORED_KINDS) {
        NS_STEP(outliner->db, outliner->row, NS_INT(outliner->map_id), NS_INT(outline.kind),
                NS_BLOB(outline.corners, outline.corner_count));
    }
}

static void add_wall(void *outliner, NsWallKind wall, const char *name, const NsCut *cut)
{
    (void)wall;
    (void)name;
    add_outline(outliner, (NsOutline){NS_FEATURE_WALL, cut->corners, cut->count});
}

void ns_stored_features_write(NsDatabase *db, int map_id, const NsMap *map, const NsCourse *course)
{
    const Outliner outliner = begin_outlines(db, map_id);
    NsFeatures features = ns_map_features(map, course);
    for (int i = 0; i < features.list.count; i++) {
        for (int k = 0; k < features.list.items[i].outline_count; k++) {
            add_outline(&outliner, features.list.items[i].outlines[k]);
        }
    }
    ns_features_free(&features);
}

void ns_stored_track_write(NsDatabase *db, int map_id, const NsMap *map, const NsCourse *courses,
                           int count)
{
    sqlite3_stmt *row = ns_database_prepare(db, "INSERT INTO routes VALUES (?, ?, ?, ?)");
    for (int set = 0; set < count; set++) {
        for (int role = 0; role < courses[set].line_count; role++) {
            const NsLine *line = &courses[set].lines[role];
            const int total = ns_line_segment_count(line) + 1;
            NsRoutePoint *points = NS_NEW(NsRoutePoint, total);
            for (int i = 0; i < total; i++) {
                const NsLinePoint *point = &line->points[i % line->point_count];
                points[i] = (NsRoutePoint){point->position, point->width_u};
            }
            NS_STEP(db, row, NS_INT(map_id), NS_INT(set), NS_INT(line->path_id),
                    NS_BLOB(points, total));
            free(points);
        }
    }
    Outliner outliner = begin_outlines(db, map_id);
    ns_cut_walls(ns_track_cutter(map, courses, count, ns_track_view(map, courses, count)), add_wall,
                 &outliner);
    ns_stored_features_write(db, map_id, map, count > 0 ? courses : NULL);
}

static void load_routes(NsDatabase *db, int map_id, NsArena *arena, NsGround *ground)
{
    sqlite3_stmt *row = ns_database_prepare(
        db, "SELECT path_id, points FROM routes WHERE map_id = ? AND mesh = ? ORDER BY rowid");
    sqlite3_bind_int(row, 1, map_id);
    sqlite3_bind_int(row, 2, ground->mesh);
    NsResultRoute *routes = NS_ARENA_NEW(arena, NsResultRoute, NS_LINES_MAX);
    while (ground->route_count < NS_LINES_MAX && ns_database_step(db, row)) {
        NsResultRoute *route = &routes[ground->route_count++];
        route->path_id = ns_column_int(db, row, 0, INT_MIN, INT_MAX);
        route->points =
            ns_column_points(db, row, 1, arena, sizeof(NsRoutePoint), &route->point_count);
        ground->routes = routes;
    }
}

void ns_stored_track_load(NsDatabase *db, int map_id, NsArena *arena, NsGround *ground)
{
    sqlite3_stmt *row = ns_database_prepare(
        db, "SELECT kind, corners FROM outlines WHERE map_id = ? ORDER BY rowid");
    sqlite3_bind_int(row, 1, map_id);
    NS_LIST(NsOutline) outlines = {0};
    while (ns_database_step(db, row)) {
        NsOutline outline = {
            .kind = (NsFeatureKind)ns_column_int(db, row, 0, 0, NS_FEATURE_STORED_KINDS - 1)};
        outline.corners =
            ns_column_points(db, row, 1, arena, sizeof(NsVec3), &outline.corner_count);
        NS_PUSH(outlines, outline);
    }
    ground->outlines = ns_arena_keep(arena, outlines.items);
    ground->outline_count = outlines.count;
    load_routes(db, map_id, arena, ground);
}

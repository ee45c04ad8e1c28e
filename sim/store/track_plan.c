#include "sim/store/track_plan.h"

#include <string.h>

#include "sim/plot/track_view.h"
#include "sim/store/row.h"

typedef struct Outliner {
    NsDatabase *db;
    NsRow row;
    int map_id;
} Outliner;

static void add_outline(Outliner *outliner, NsOutlineKind kind, const NsCut *cut)
{
    if (cut->count >= 3) {
        ns_put_integer(&outliner->row, outliner->map_id);
        ns_put_integer(&outliner->row, kind);
        ns_put_blob(&outliner->row, cut->corners, cut->count * (int)sizeof(NsVec3));
        ns_row_add(outliner->db, &outliner->row);
    }
}

static void add_wall(void *outliner, NsInk ink, const char *name, const NsCut *cut)
{
    (void)ink;
    (void)name;
    add_outline(outliner, NS_OUTLINE_WALL, cut);
}

static void add_volume(Outliner *outliner, NsOutlineKind kind, const NsWorld *world,
                       const NsVolume *volume)
{
    for (int i = 0; i < ns_volume_piece_count(volume); i++) {
        const NsCut cut = ns_cut_volume(world, volume, i);
        add_outline(outliner, kind, &cut);
    }
}

static void write_outlines(Outliner *outliner, const NsMap *map, const NsCourse *courses, int count)
{
    NsWallCutter cutter = ns_track_cutter(map, courses, count, ns_track_view(map, courses, count));
    cutter.take = add_wall;
    cutter.context = outliner;
    ns_cut_walls(&cutter);
    free(cutter.levels.z);
    for (int i = 0; count > 0 && i < courses->checkpoint_count; i++) {
        const bool is_last = i == courses->checkpoint_count - 1;
        const NsCheckpoint *checkpoint = &courses->checkpoints[i];
        if (!is_last && courses->checkpoints_derived) {
            continue;
        }
        for (int piece = 0; piece < ns_volume_piece_count(&checkpoint->volume); piece++) {
            const NsCut cut = ns_cut_checkpoint(&map->world, checkpoint, piece);
            add_outline(outliner, is_last ? NS_OUTLINE_FINISH : NS_OUTLINE_CHECKPOINT, &cut);
        }
    }
    for (int i = 0; count == 0 && i < map->track.goals.count; i++) {
        const NsGoalMouth *goal = &map->track.goals.items[i];
        add_volume(outliner, goal->team == 0 ? NS_OUTLINE_RED_GOAL : NS_OUTLINE_BLUE_GOAL,
                   &map->world, &goal->volume);
    }
}

void ns_track_plan_write(NsDatabase *db, int map_id, const NsMap *map, const NsCourse *courses,
                         int count)
{
    NsRow row = {ns_database_prepare(db, "INSERT INTO routes VALUES (?, ?, ?, ?)"), 0};
    for (int set = 0; set < count; set++) {
        for (int role = 0; role < courses[set].line_count; role++) {
            const NsLine *line = &courses[set].lines[role];
            const int total = ns_line_segment_count(line) + 1;
            NsRoutePoint *points = NS_NEW(NsRoutePoint, total);
            for (int i = 0; i < total; i++) {
                const NsLinePoint *point = &line->points[i % line->point_count];
                points[i] = (NsRoutePoint){point->position, point->width_u};
            }
            ns_put_integer(&row, map_id);
            ns_put_integer(&row, set);
            ns_put_integer(&row, line->path_id);
            ns_put_blob(&row, points, total * (int)sizeof *points);
            ns_row_add(db, &row);
            free(points);
        }
    }
    Outliner outliner = {
        db, {ns_database_prepare(db, "INSERT INTO outlines VALUES (?, ?, ?)"), 0}, map_id};
    write_outlines(&outliner, map, courses, count);
}

/* The second column's records, all of floats. NULL if they are too few, or out of any range. */
static const void *read_records(sqlite3_stmt *row, NsArena *arena, size_t size, int *count)
{
    const void *blob = sqlite3_column_blob(row, 1);
    *count = sqlite3_column_bytes(row, 1) / (int)size;
    if (*count < 2) {
        return NULL;
    }
    const size_t bytes = (size_t)*count * size;
    const float *numbers = memcpy(ns_arena_allocate(arena, bytes, 1), blob, bytes);
    bool ok = true;
    for (size_t i = 0; i < bytes / sizeof(float); i++) {
        ok &= fabsf(numbers[i]) <= 2.0f * NS_COORDINATE_MAX_U;
    }
    return ok ? numbers : NULL;
}

static bool load_routes(NsDatabase *db, int map_id, NsArena *arena, NsGround *ground)
{
    sqlite3_stmt *row = ns_database_prepare(
        db, "SELECT path_id, points FROM routes WHERE map_id = ? AND mesh = ? ORDER BY rowid");
    sqlite3_bind_int(row, 1, map_id);
    sqlite3_bind_int(row, 2, ground->mesh);
    NsResultRoute *routes = NS_ARENA_NEW(arena, NsResultRoute, NS_LINES_MAX);
    while (ns_database_step(db, row)) {
        NsResultRoute route = {.path_id = sqlite3_column_int(row, 0)};
        route.points = read_records(row, arena, sizeof(NsRoutePoint), &route.point_count);
        if (route.points == NULL || ground->route_count == NS_LINES_MAX) {
            return false;
        }
        ground->routes = routes;
        routes[ground->route_count++] = route;
    }
    return true;
}

bool ns_track_plan_load(NsDatabase *db, int map_id, NsArena *arena, NsGround *ground)
{
    sqlite3_stmt *row = ns_database_prepare(
        db, "SELECT kind, corners, count(*) OVER () FROM outlines WHERE map_id = ? ORDER BY rowid");
    sqlite3_bind_int(row, 1, map_id);
    NsOutline *outlines = NULL;
    while (ns_database_step(db, row)) {
        if (outlines == NULL) {
            ground->outlines = outlines =
                NS_ARENA_NEW(arena, NsOutline, sqlite3_column_int(row, 2));
        }
        const int kind = sqlite3_column_int(row, 0);
        NsOutline *outline = &outlines[ground->outline_count++];
        outline->corners = read_records(row, arena, sizeof(NsVec3), &outline->corner_count);
        if (outline->corners == NULL || kind < 0 || kind >= NS_OUTLINE_KINDS) {
            return false;
        }
        outline->kind = (NsOutlineKind)kind;
    }
    return load_routes(db, map_id, arena, ground);
}

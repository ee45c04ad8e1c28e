/* A map's solids, features and routes. mesh.c has the rest of scenery.h. */
#include "sim/report/viewer/scenery.h"

#include "nav/plan/cells.h"
#include "sim/report/drawing/features.h"

/* Neither a grid's walls nor those that a database keeps of a track have a height. */
static const float CELL_HEIGHT_SIDES = 1.0f;
static const float STORED_WALL_U = 48.0f;

/* A box for each run of them in a row. */
static void add_blocked_cells(NsShapes *shapes, const NsCells *cells)
{
    for (int cell = 0, first = 0; cell < ns_cell_count(cells); cell++) {
        if (cells->kinds[cell] != NS_CELL_BLOCKED) {
            first = cell + 1;
        } else if ((cell + 1) % cells->columns == 0 || cells->kinds[cell + 1] != NS_CELL_BLOCKED) {
            NsBox box = ns_box_grown(
                ns_box_between(ns_cell_centre(cells, first), ns_cell_centre(cells, cell)),
                cells->side_u / 2, 0.0f);
            box.max.z += CELL_HEIGHT_SIDES * cells->side_u;
            ns_shapes_begin(shapes, -1, "solid", "blocked cell");
            ns_shapes_add_box(shapes, box);
            first = cell + 1;
        }
    }
}

cJSON *ns_scenery_solids(const NsMap *map, const NsCells *cells)
{
    const NsWorld *world = &map->world;
    NsShapes shapes = {0};
    if (cells != NULL) {
        add_blocked_cells(&shapes, cells);
        return ns_shapes_finish(&shapes);
    }
    /* In order of id, which keeps a model's pieces together. */
    unsigned *layers = NS_NEW(unsigned, world->shapes.count);
    for (unsigned layer = 0; layer <= NS_LAYER_BODY; layer++) {
        for (int i = 0; i < world->layers[layer].solids.count; i++) {
            layers[world->layers[layer].solids.items[i].id] |= 1u << layer;
        }
    }
    for (int id = 0; id < world->shapes.count; id++) {
        /* The mesh shows where inferred floors are. */
        if (layers[id] != 0 && world->infos.items[id].kind != NS_SOLID_INFERRED_FLOOR) {
            ns_shapes_add_solid(&shapes, world, id, layers[id] == NS_BLOCKS_BODIES);
        }
    }
    free(layers);
    return ns_shapes_finish(&shapes);
}

/* Each piece stands upright on its outline. */
static void add_outline(NsShapes *shapes, const NsOutline *outline, const char *name)
{
    const int count = outline->corner_count;
    if (count < 3 || outline->kind == NS_FEATURE_OPEN_DOOR || outline->kind == NS_FEATURE_TRAVEL) {
        return;
    }
    const bool is_wall = outline->kind == NS_FEATURE_WALL;
    const float low_z = outline->corners[1].z - (is_wall ? STORED_WALL_U / 2 : 0.0f);
    const float high_z = is_wall ? low_z + STORED_WALL_U : outline->corners[0].z;
    NsVec3 *top = NS_NEW(NsVec3, count);
    for (int i = 0; i < count; i++) {
        top[i] = ns_at_height(outline->corners[i], high_z);
    }
    ns_shapes_begin(shapes, -1, NS_LOOKS[outline->kind].name, name);
    ns_shapes_add_face(shapes, top, count);
    for (int i = 0; i < count && high_z > low_z; i++) {
        const NsVec3 next = top[(i + 1) % count];
        ns_shapes_add_face(
            shapes,
            (const NsVec3[]){top[i], ns_at_height(top[i], low_z), ns_at_height(next, low_z), next},
            4);
    }
    free(top);
}

cJSON *ns_scenery_features(const NsMap *map, const NsCourse *course)
{
    NsShapes shapes = {0};
    NsFeatures features = ns_map_features(map, course);
    for (int i = 0; i < features.list.count; i++) {
        const NsFeature *feature = &features.list.items[i];
        /* The names of markers and of a track's parts are places in a file. */
        const bool is_named = map->mesh.areas.count > 0 && feature->kind < NS_FEATURE_SPAWN;
        for (int piece = 0; piece < feature->outline_count; piece++) {
            add_outline(&shapes, &feature->outlines[piece], is_named ? feature->name : NULL);
        }
    }
    ns_features_free(&features);
    return ns_shapes_finish(&shapes);
}

cJSON *ns_scenery_stored_features(const NsGround *ground)
{
    NsShapes shapes = {0};
    for (int i = 0; i < ground->outline_count; i++) {
        add_outline(&shapes, &ground->outlines[i], NULL);
    }
    return ns_shapes_finish(&shapes);
}

/* Half of the road, from a point of its route to the left edge. */
static NsVec3 half_width_at(const NsResultRoute *route, int index)
{
    const NsRoutePoint *point = &route->points[index];
    const NsVec3 heading =
        ns_heading(point[-(index > 0)].position, point[index + 1 < route->point_count].position);
    return ns_scale(ns_left_of(heading), point->width_u / 2);
}

static void add_route(NsShapes *shapes, const NsResultRoute *route, bool is_base)
{
    for (int i = 1; i < route->point_count; i++) {
        const NsVec3 ends[] = {route->points[i - 1].position, route->points[i].position};
        const NsVec3 lefts[] = {half_width_at(route, i - 1), half_width_at(route, i)};
        ns_shapes_begin(shapes, -1, "road", NULL);
        ns_shapes_add_face(shapes,
                           (const NsVec3[]){ns_add(ends[0], lefts[0]), ns_sub(ends[0], lefts[0]),
                                            ns_sub(ends[1], lefts[1]), ns_add(ends[1], lefts[1])},
                           4);
        ns_shapes_begin(shapes, -1, is_base ? "route" : "other route", NULL);
        ns_shapes_add_face(shapes, ends, 2);
    }
}

cJSON *ns_scenery_course(const NsCourse *course)
{
    NsShapes shapes = {0};
    for (int role = 0; role < course->line_count; role++) {
        const NsLine *line = &course->lines[role];
        const int count = ns_line_segment_count(line) + 1;
        NsRoutePoint *points = NS_NEW(NsRoutePoint, count);
        for (int i = 0; i < count; i++) {
            const NsLinePoint *point = &line->points[i % line->point_count];
            points[i] = (NsRoutePoint){point->position, point->width_u};
        }
        add_route(&shapes, &(NsResultRoute){line->path_id, points, count}, role == NS_LINE_BASE);
        free(points);
    }
    return ns_shapes_finish(&shapes);
}

cJSON *ns_scenery_stored_ground(const NsGround *ground)
{
    NsShapes shapes = {0};
    for (int i = 0; i < ground->area_count; i++) {
        const bool is_apart =
            i < ground->reach.count && ground->reach.items[i] == NS_STORED_UNREACHED;
        ns_shapes_begin(&shapes, ground->areas[i].id, is_apart ? "unreachable" : "area", NULL);
        ns_shapes_add_face(&shapes, ground->areas[i].corners, ground->areas[i].corner_count);
    }
    for (int role = 0; role < ground->route_count; role++) {
        add_route(&shapes, &ground->routes[role], role == 0);
    }
    return ns_shapes_finish(&shapes);
}

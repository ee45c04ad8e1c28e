#include "sim/tools/replay/player/scenery.h"

#include <string.h>

#include "nav/base/json.h"
#include "nav/plan/cells.h"
#include "sim/report/drawing/features.h"
#include "sim/report/drawing/plot/plot.h"
#include "sim/tools/replay/player/series.h"

static const float MARGIN_U = 128.0f;

static const char *const WALL_INKS[NS_WALL_KINDS] = {"clip", "solid", "inferred", "fixed", "door"};

/* Outlines seen from above, each keyed by the number of its name. */
typedef struct Walls {
    NsSeries by_kind[NS_WALL_KINDS];
    cJSON *names;
    const char *last_name;
    int name_count;
} Walls;

NsStoreys ns_scenery_storeys(const NsStage *stage)
{
    const NsBox bounds = stage->map->world.bounds;
    return stage->map->mesh.areas.count > 0
               ? ns_plot_storeys(stage->map, &stage->profile.agent)
               : (NsStoreys){1, {{.low_z = bounds.min.z, .high_z = bounds.max.z}}};
}

static void take_wall(void *context, NsWallKind wall, const char *name, const NsCut *cut)
{
    Walls *walls = context;
    if (walls->last_name == NULL || strcmp(name, walls->last_name) != 0) {
        cJSON_AddItemToArray(walls->names, cJSON_CreateString(name));
        walls->last_name = name;
        walls->name_count++;
    }
    for (int i = 0; i < cut->count; i++) {
        ns_series_add_length(&walls->by_kind[wall], cut->corners[i].x);
        ns_series_add_length(&walls->by_kind[wall], cut->corners[i].y);
    }
    ns_series_commit(&walls->by_kind[wall], walls->name_count - 1, 2);
}

/* A box for each run of them in a row. */
static void take_blocked_cells(Walls *walls, const NsCells *cells)
{
    for (int cell = 0, first = 0; cell < ns_cell_count(cells); cell++) {
        if (cells->kinds[cell] != NS_CELL_BLOCKED) {
            first = cell + 1;
        } else if ((cell + 1) % cells->columns == 0 || cells->kinds[cell + 1] != NS_CELL_BLOCKED) {
            const NsBox box = ns_box_grown(
                ns_box_between(ns_cell_centre(cells, first), ns_cell_centre(cells, cell)),
                cells->side_u / 2, 0.0f);
            const NsCut cut = ns_cut_volume(NULL, &(NsVolume){.bounds = box}, 0);
            take_wall(walls, NS_WALL_SOLID, "blocked cell", &cut);
            first = cell + 1;
        }
    }
}

static void add_walls(cJSON *parent, const NsStage *stage, const NsStoreys *storeys, int storey)
{
    const NsMap *map = stage->map;
    Walls walls = {.names = cJSON_AddArrayToObject(parent, "names")};
    if (stage->cells != NULL) {
        take_blocked_cells(&walls, stage->cells);
    } else if (map->mesh.areas.count > 0) {
        const NsBox view = ns_box_grown(map->mesh.index.bounds, MARGIN_U, 0.0f);
        ns_cut_walls(ns_storey_cutter(map, &stage->profile.agent, storeys, storey, view), take_wall,
                     &walls);
    } else {
        const int courses = stage->courses != NULL;
        const NsBox view = ns_track_view(map, stage->courses, courses);
        ns_cut_walls(ns_track_cutter(map, stage->courses, courses, view), take_wall, &walls);
    }
    cJSON *inks = cJSON_AddObjectToObject(parent, "walls");
    for (int wall = 0; wall < NS_WALL_KINDS; wall++) {
        cJSON_AddItemToObject(inks, WALL_INKS[wall], ns_series_finish(&walls.by_kind[wall]));
    }
}

/* Props and swinging doors are left to the recorder, which has their shapes as they change. */
static void add_fixtures(cJSON *list, const NsStage *stage)
{
    NsFeatures features = ns_map_features(stage->map, stage->courses);
    for (int i = 0; i < features.list.count; i++) {
        const NsFeature *feature = &features.list.items[i];
        const NsLook *look = &NS_LOOKS[feature->kind];
        if (look->on_dark == NULL ||
            (feature->kind == NS_FEATURE_DOOR && feature->mover == NS_NO_MOVER)) {
            continue;
        }
        NsSeries series = {0};
        for (int piece = 0; piece < feature->outline_count; piece++) {
            for (int corner = 0; corner < feature->outlines[piece].corner_count; corner++) {
                ns_series_add_point(&series, feature->outlines[piece].corners[corner]);
            }
            ns_series_commit(&series, piece, 3);
        }
        /* The names of a track's parts are places in its file. */
        const bool is_named = stage->map->mesh.areas.count > 0 && feature->name[0] != '\0';
        cJSON *fixture = ns_json_append_object(list);
        ns_json_add_text(fixture, "ink", look->name);
        ns_json_add_text(fixture, "colour", look->on_dark);
        ns_json_add_text(fixture, "name", is_named ? feature->name : look->name);
        cJSON_AddNumberToObject(fixture, "low", floorf(feature->bounds.min.z));
        cJSON_AddNumberToObject(fixture, "high", ceilf(feature->bounds.max.z));
        if (feature->mover != NS_NO_MOVER) {
            cJSON_AddNumberToObject(fixture, "mover", feature->mover);
        }
        cJSON_AddItemToObject(fixture, "outlines", ns_series_finish(&series));
    }
    ns_features_free(&features);
}

/* A storey's walls leave out whatever has ground on top, though that stops a body below it. So
 * each upright solid is given with its heights, to be cut at a bot's. */
static void add_blocks(cJSON *parent, const NsWorld *world)
{
    const NsTree *real = &world->layers[NS_LAYER_REAL];
    cJSON *names = cJSON_AddArrayToObject(parent, "blockNames");
    NsSeries series = {0};
    for (int i = 0, count = 0; i < real->solids.count; i++) {
        const NsSolid *solid = &real->solids.items[i];
        const NsSolidInfo *info = &world->infos.items[solid->id];
        if (!info->is_triangle && ns_solid_is_upright(world, solid)) {
            const NsCut cut = ns_cut_solid(world, solid, solid->bounds, solid->bounds.min.z);
            for (int corner = 0; corner < cut.count; corner++) {
                ns_series_add_point(&series, cut.corners[corner]);
                ns_series_add_length(&series, solid->bounds.max.z);
            }
            ns_series_commit(&series, count++, 4);
            cJSON_AddItemToArray(names,
                                 cJSON_CreateString(info->name != NULL ? info->name : "solid"));
        }
    }
    cJSON_AddItemToObject(parent, "blocks", ns_series_finish(&series));
}

void ns_scenery_add_world(cJSON *parent, const NsStage *stage, const NsStoreys *storeys)
{
    cJSON *list = cJSON_AddArrayToObject(parent, "storeys");
    for (int i = 0; i < storeys->count; i++) {
        cJSON *storey = ns_json_append_object(list);
        cJSON_AddNumberToObject(storey, "low", floorf(storeys->items[i].low_z));
        cJSON_AddNumberToObject(storey, "high", ceilf(storeys->items[i].high_z));
        add_walls(storey, stage, storeys, i);
    }
    add_blocks(parent, &stage->map->world);
    add_fixtures(cJSON_AddArrayToObject(parent, "fixtures"), stage);
}

static cJSON *areas_of(const NsMesh *mesh, const NsStoreys *storeys, int storey)
{
    NsSeries series = {0};
    for (int i = 0; i < mesh->areas.count; i++) {
        const NsArea *area = ns_mesh_area(mesh, i);
        if (ns_storey_of(storeys, area) == storey) {
            for (int corner = 0; corner < area->corner_count; corner++) {
                ns_series_add_point(&series, area->corners[corner]);
            }
            ns_series_commit(&series, area->id, 3);
        }
    }
    return ns_series_finish(&series);
}

static cJSON *routes_of(const NsCourse *course)
{
    NsSeries series = {0};
    for (int role = 0; course != NULL && role < course->line_count; role++) {
        const NsLine *line = &course->lines[role];
        for (int i = 0; i <= ns_line_segment_count(line); i++) {
            ns_series_add_point(&series, line->points[i % line->point_count].position);
            ns_series_add_length(&series, line->points[i % line->point_count].width_u);
        }
        ns_series_commit(&series, role, 4);
    }
    return ns_series_finish(&series);
}

void ns_scenery_add_ground(cJSON *parent, const NsMatchSpec *spec, const NsStoreys *storeys)
{
    const NsStage *stage = spec->stage;
    cJSON *areas = cJSON_AddArrayToObject(parent, "areas");
    for (int i = 0; i < storeys->count; i++) {
        cJSON_AddItemToArray(areas, areas_of(ns_map_mesh(stage->map, spec->mesh), storeys, i));
    }
    cJSON_AddItemToObject(parent, "routes",
                          routes_of(stage->courses != NULL ? &stage->courses[spec->mesh] : NULL));
}

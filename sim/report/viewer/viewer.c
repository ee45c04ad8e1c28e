#include "sim/report/viewer/viewer.h"

#include <string.h>

#include "sim/report/document/html.h"
#include "sim/report/viewer/scenery.h"

static const char *const LAYER_KEYS[] = {"solids", "features", "ground"};

/* More would take a browser many seconds to open. */
enum { SOLIDS_MAX = 300000 };

static const float HEAT_CELL_U = 32.0f;
enum { HEAT_CELLS_MAX = 3000, HEAT_STEPS = 1000 };

static cJSON *field(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

NsViewer ns_viewer_begin(void)
{
    const NsViewer view = {.root = cJSON_CreateObject()};
    cJSON_AddArrayToObject(view.root, "maps");
    cJSON_AddArrayToObject(view.root, "shapes");
    return view;
}

void ns_viewer_add_map(NsViewer *view, const char *name, NsFrame frame, float agent_height_u)
{
    cJSON *map = ns_json_append_object(field(view->root, "maps"));
    ns_json_add_text(map, "name", name);
    cJSON_AddNumberToObject(map, "unitU", frame.unit_u);
    cJSON_AddBoolToObject(map, "yUp", frame.y_up);
    if (frame.metre_u > 0.0f) {
        cJSON_AddNumberToObject(map, "metreU", frame.metre_u);
    }
    if (ns_frame_is_moved(frame)) {
        const NsCoordinates origin = ns_frame_coordinates(frame, ns_vec(0, 0, 0));
        cJSON_AddItemToObject(map, "origin", cJSON_CreateDoubleArray(origin.axes, 3));
    }
    cJSON_AddNumberToObject(map, "heightU", agent_height_u);
    cJSON_AddArrayToObject(map, "notes");
    cJSON_AddArrayToObject(map, "arms");
}

cJSON *ns_viewer_map(const NsViewer *view, int map)
{
    return cJSON_GetArrayItem(field(view->root, "maps"), map);
}

static cJSON *arm_of(const NsViewer *view, int map, int arm)
{
    return cJSON_GetArrayItem(field(ns_viewer_map(view, map), "arms"), arm);
}

cJSON *ns_viewer_add_arm(NsViewer *view, int map, const char *name)
{
    cJSON *arm = ns_json_append_object(field(ns_viewer_map(view, map), "arms"));
    ns_json_add_text(arm, "name", name);
    return arm;
}

/* Takes over `item`, and returns its place in the list. */
static int add_once(cJSON *list, cJSON *item)
{
    int index = 0;
    for (const cJSON *other = list->child; other != NULL; other = other->next, index++) {
        if (cJSON_Compare(other, item, true)) {
            cJSON_Delete(item);
            return index;
        }
    }
    cJSON_AddItemToArray(list, item);
    return index;
}

int ns_viewer_keep(NsViewer *view, cJSON *shapes)
{
    return add_once(field(view->root, "shapes"), shapes);
}

int ns_viewer_keep_solids(NsViewer *view, int map, const NsMap *loaded, const struct NsCells *cells)
{
    const NsTree *layers = loaded->world.layers;
    if (cells == NULL && layers[NS_LAYER_REAL].solids.count + layers[NS_LAYER_CLIP].solids.count +
                                 layers[NS_LAYER_BODY].solids.count >
                             SOLIDS_MAX) {
        ns_viewer_add_note(
            view, map, "The map has too many solids for a page, so only a bot's blocker is drawn.");
        return ns_viewer_keep(view, ns_shapes_finish(&(NsShapes){0}));
    }
    if (loaded->has_made_up_walls) {
        ns_viewer_add_note(view, map, "The map has no geometry, so these walls are inferred.");
    }
    return ns_viewer_keep(view, ns_scenery_solids(loaded, cells));
}

void ns_viewer_show(NsViewer *view, int map, int arm, NsViewerLayer layer, int shapes)
{
    cJSON_AddNumberToObject(arm_of(view, map, arm), LAYER_KEYS[layer], shapes);
}

bool ns_viewer_shows(const NsViewer *view, int map, int arm, NsViewerLayer layer)
{
    return field(arm_of(view, map, arm), LAYER_KEYS[layer]) != NULL;
}

void ns_viewer_add_note(NsViewer *view, int map, const char *note)
{
    add_once(field(ns_viewer_map(view, map), "notes"), cJSON_CreateString(note));
}

static int order_cells(NsVec3 a, NsVec3 b)
{
    const float steps[] = {floorf(a.x / HEAT_CELL_U) - floorf(b.x / HEAT_CELL_U),
                           floorf(a.y / HEAT_CELL_U) - floorf(b.y / HEAT_CELL_U),
                           floorf(a.z / HEAT_CELL_U) - floorf(b.z / HEAT_CELL_U)};
    return NS_ORDER(steps[0] != 0 ? steps[0] : steps[1] != 0 ? steps[1] : steps[2], 0);
}

static int order_by_amount(const void *first, const void *second)
{
    const NsHeatPoint *a = first;
    const NsHeatPoint *b = second;
    return a->amount != b->amount           ? NS_ORDER(b->amount, a->amount)
           : a->position.x != b->position.x ? NS_ORDER(a->position.x, b->position.x)
           : a->position.y != b->position.y ? NS_ORDER(a->position.y, b->position.y)
                                            : NS_ORDER(a->position.z, b->position.z);
}

static int order_by_cell(const void *first, const void *second)
{
    const int order = order_cells(((const NsHeatPoint *)first)->position,
                                  ((const NsHeatPoint *)second)->position);
    return order != 0 ? order : order_by_amount(first, second);
}

/* Leaves one point for each cell, which lies at its greatest loss. */
static void sum_cells(NsHeatPoints *losses)
{
    int count = 0;
    ns_sort(losses->items, losses->count, sizeof(NsHeatPoint), order_by_cell);
    for (int i = 0; i < losses->count; i++) {
        if (count > 0 &&
            order_cells(losses->items[count - 1].position, losses->items[i].position) == 0) {
            losses->items[count - 1].amount += losses->items[i].amount;
        } else {
            losses->items[count++] = losses->items[i];
        }
    }
    losses->count = losses->summed_count = count;
}

void ns_heat_add(NsHeatPoints *losses, NsVec3 position, float amount)
{
    if (losses->count > 2 * losses->summed_count + HEAT_CELLS_MAX) {
        sum_cells(losses);
    }
    NS_PUSH(*losses, ((NsHeatPoint){position, amount}));
}

/* Only the hottest cells are kept. */
void ns_viewer_add_heat(NsViewer *view, int map, int arm, NsHeatPoints losses, const char *unit)
{
    sum_cells(&losses);
    const int count = losses.count;
    ns_sort(losses.items, count, sizeof(NsHeatPoint), order_by_amount);
    if (count > 0 && losses.items->amount > 0 && isfinite(losses.items->amount)) {
        NsSeries series = {0};
        for (int i = 0; i < count && i < HEAT_CELLS_MAX; i++) {
            ns_series_add_point(&series, losses.items[i].position);
            ns_series_add(&series,
                          (int)ceilf(HEAT_STEPS * (losses.items[i].amount / losses.items->amount)));
        }
        ns_series_commit(&series, 0, 4);
        cJSON *heat = cJSON_AddObjectToObject(arm_of(view, map, arm), "heat");
        cJSON_AddNumberToObject(heat, "most", losses.items->amount);
        ns_json_add_text(heat, "unit", unit);
        cJSON_AddItemToObject(heat, "cells", ns_series_finish(&series));
    }
    free(losses.items);
}

/* Adding zero turns -0 into 0, which only some versions of cJSON do. */
static double rounded(float length_u)
{
    return round((double)length_u * NS_SERIES_STEPS_PER_U) / NS_SERIES_STEPS_PER_U + 0.0;
}

void ns_viewer_add_point(cJSON *object, const char *key, NsVec3 point)
{
    const double axes[] = {rounded(point.x), rounded(point.y), rounded(point.z)};
    cJSON_AddItemToObject(object, key, cJSON_CreateDoubleArray(axes, 3));
}

static void add_place(cJSON *object, const NsViewerPlace *place)
{
    cJSON_AddNumberToObject(object, "rank", place->rank);
    cJSON_AddNumberToObject(object, "map", place->map);
    ns_json_add_text(object, "title", place->title);
    ns_json_add_text(object, "blocker", place->blocker);
    ns_json_add_text(object, "tone", ns_html_tone(place->tone));
    ns_viewer_add_point(object, "at", place->position);
    if (place->has_target) {
        ns_viewer_add_point(object, "target", place->target);
    }
    cJSON_AddItemToObject(
        object, "arms", cJSON_CreateIntArray(place->arms, 1 + (place->arms[0] != place->arms[1])));
    if (place->recording != NULL) {
        cJSON_AddItemToObject(object, "recording", place->recording);
    }
}

void ns_viewer_finish(NsViewer *view, NsDocument *document)
{
    cJSON *list = cJSON_AddArrayToObject(view->root, "places");
    for (int i = 0; i < view->places.count; i++) {
        add_place(ns_json_append_object(list), &view->places.items[i]);
    }
    document->spots_html = ns_viewer_html(view->root);
    free(view->places.items);
    *view = (NsViewer){0};
}

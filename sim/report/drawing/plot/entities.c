/* Which of a map's features each storey shows. */
#include "sim/report/drawing/features.h"
#include "sim/report/drawing/plot/panel.h"

/* That of the ground under `feet`; with none near, that of its height. */
static int storey_under(const NsPanel *panel, NsVec3 feet)
{
    const NsMesh *mesh = &panel->map->mesh;
    const NsAgent *agent = panel->agent;
    const int area =
        ns_mesh_area_between(mesh, feet, feet.z - agent->height_u, feet.z + agent->step_u);
    return area != NS_NO_AREA ? ns_storey_of(panel->storeys, ns_mesh_area(mesh, area))
                              : ns_storey_at(panel->storeys, feet.z + agent->step_u);
}

/* A ladder or a lift is seen from where it ends. Anything else must reach up through a storey. */
static int last_storey(const NsPanel *panel, const NsFeature *feature, int first)
{
    const float top_z = feature->bounds.max.z;
    int last = first;
    if (feature->kind == NS_FEATURE_LADDER || feature->kind == NS_FEATURE_TRAVEL) {
        last = storey_under(panel, ns_at_height(ns_feature_base(feature), top_z));
    }
    for (int i = last + 1; i < panel->storeys->count; i++) {
        last = top_z > panel->storeys->items[i].main_z + panel->agent->step_u ? i : last;
    }
    return last > first ? last : first;
}

/* The storey that an arrow leads to shows the arrow alone. */
static void draw_on_storey(const NsPanel *panel, const NsFeature *feature)
{
    NsCanvas *canvas = panel->canvas;
    const int first = storey_under(panel, ns_feature_base(feature));
    const int last = last_storey(panel, feature, first);
    const int end = feature->has_arrow ? storey_under(panel, feature->target) : -1;
    const bool has_body = panel->storey >= first && panel->storey <= last;
    const double low = ns_canvas_height(canvas, feature->bounds.min.z);
    const double high = ns_canvas_height(canvas, feature->bounds.max.z);
    char where[128] = "";
    if (feature->has_arrow) {
        snprintf(where, sizeof where, ": from storey %d to storey %d", first + 1, end + 1);
    } else if (feature->kind == NS_FEATURE_LADDER) {
        snprintf(where, sizeof where, " from %.10g on storey %d to %.10g on storey %d", low,
                 first + 1, high, last + 1);
    } else if (low < high) {
        snprintf(where, sizeof where, ", at heights from %.10g to %.10g", low, high);
    }
    if (has_body || end == panel->storey) {
        ns_draw_feature(canvas, feature, has_body, where);
    }
}

void ns_draw_entities(const NsPanel *panel)
{
    NsFeatures features = ns_map_features(panel->map, NULL);
    for (int i = 0; i < features.list.count; i++) {
        draw_on_storey(panel, &features.list.items[i]);
    }
    ns_features_free(&features);
}

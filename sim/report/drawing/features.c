#include "sim/report/drawing/features.h"

static const float LABEL_RISE_PX = 7.0f;

const NsLook NS_LOOKS[NS_FEATURE_KINDS] = {
    [NS_FEATURE_WALL] = {NS_INK_SOLID, "wall"},
    [NS_FEATURE_CHECKPOINT] = {NS_INK_CHECKPOINT, "checkpoint"},
    [NS_FEATURE_FINISH] = {NS_INK_FINISH, "finish"},
    [NS_FEATURE_RED_GOAL] = {NS_INK_RED_GOAL, "red goal"},
    [NS_FEATURE_BLUE_GOAL] = {NS_INK_BLUE_GOAL, "blue goal"},
    [NS_FEATURE_WATER] = {NS_INK_WATER, "water"},
    [NS_FEATURE_HAZARD] = {NS_INK_HAZARD, "hazard"},
    [NS_FEATURE_HEALING] = {NS_INK_HEALING, "healing"},
    [NS_FEATURE_DOOR] = {NS_INK_DOOR, "door"},
    [NS_FEATURE_OPEN_DOOR] = {NS_INK_OPEN_DOOR, "open door"},
    [NS_FEATURE_LIFT] = {NS_INK_LIFT, "lift"},
    [NS_FEATURE_TRAVEL] = {NS_INK_TRAVEL, "where a mover goes"},
    [NS_FEATURE_BUTTON] = {NS_INK_BUTTON, "button"},
    [NS_FEATURE_JUMP_PAD] = {NS_INK_JUMP_PAD, "jump pad"},
    [NS_FEATURE_TELEPORTER] = {NS_INK_TELEPORTER, "teleporter"},
    [NS_FEATURE_SWITCH] = {NS_INK_SWITCH, "switch"},
    [NS_FEATURE_DERIVED_CHECKPOINT] = {NS_INK_DERIVED_CHECKPOINT, "checkpoint"},
    [NS_FEATURE_PROP] = {NS_INK_PROP, "prop"},
    [NS_FEATURE_LADDER] = {NS_INK_LADDER, "ladder"},
    [NS_FEATURE_ITEM] = {NS_INK_ITEM, "item"},
    [NS_FEATURE_TURBO] = {NS_INK_TURBO, "turbo"},
    [NS_FEATURE_FUEL] = {NS_INK_FUEL, "fuel"},
    [NS_FEATURE_SPAWN] = {NS_INK_SPAWN, "spawn"},
    [NS_FEATURE_SPAWN_TEAM_0] = {NS_INK_SPAWN_TEAM_0, "spawn"},
    [NS_FEATURE_SPAWN_TEAM_1] = {NS_INK_SPAWN_TEAM_1, "spawn"},
    [NS_FEATURE_GHOST] = {NS_INK_GHOST, "ghost"},
    [NS_FEATURE_CAPTURE] = {NS_INK_CAPTURE, "capture zone"},
    [NS_FEATURE_GOAL] = {NS_INK_GOAL, "goal"},
    [NS_FEATURE_JUGGERNAUT] = {NS_INK_JUGGERNAUT, "juggernaut"},
};

void ns_draw_feature(NsCanvas *canvas, const NsFeature *feature, bool has_body,
                     const char *tooltip_end)
{
    const NsInk ink = NS_LOOKS[feature->kind].ink;
    const NsVec3 base = ns_feature_base(feature);
    ns_canvas_begin(canvas, ink, NULL);
    if (feature->is_sign) {
        ns_canvas_sign(canvas, ink, base);
    }
    for (int i = 0; i < feature->outline_count && has_body && !feature->is_sign; i++) {
        ns_canvas_polygon(canvas, feature->outlines[i].corners, feature->outlines[i].corner_count);
    }
    if (feature->has_arrow) {
        ns_canvas_arrow(canvas, base, feature->target, ns_heading(base, feature->target));
    }
    ns_canvas_end(canvas, "%s%s%s", feature->name, feature->detail, tooltip_end);
    if (feature->label != NULL) {
        const NsVec3 corner = feature->bounds.max;
        ns_canvas_label(canvas, ns_vec(corner.x, corner.y + LABEL_RISE_PX / canvas->px_per_u, 0),
                        "#4d3b00", feature->label);
    }
}

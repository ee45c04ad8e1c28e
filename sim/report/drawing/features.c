#include "sim/report/drawing/features.h"

static const float LABEL_RISE_PX = 7.0f;

const NsLook NS_LOOKS[NS_FEATURE_KINDS] = {
    [NS_FEATURE_WALL] = {NS_INK_SOLID, "wall", NULL},
    [NS_FEATURE_CHECKPOINT] = {NS_INK_CHECKPOINT, "checkpoint", "#e0c060"},
    [NS_FEATURE_FINISH] = {NS_INK_FINISH, "finish", "#ffffff"},
    [NS_FEATURE_RED_GOAL] = {NS_INK_RED_GOAL, "red goal", "#ff6b5e"},
    [NS_FEATURE_BLUE_GOAL] = {NS_INK_BLUE_GOAL, "blue goal", "#5aa9ff"},
    [NS_FEATURE_WATER] = {NS_INK_WATER, "water", "#3d8bff"},
    [NS_FEATURE_HAZARD] = {NS_INK_HAZARD, "hazard", "#ff5252"},
    [NS_FEATURE_HEALING] = {NS_INK_HEALING, "healing", "#69e08a"},
    [NS_FEATURE_DOOR] = {NS_INK_DOOR, "door", "#e8873a"},
    [NS_FEATURE_OPEN_DOOR] = {NS_INK_OPEN_DOOR, "open door", NULL},
    [NS_FEATURE_LIFT] = {NS_INK_LIFT, "lift", "#3fd0c0"},
    [NS_FEATURE_TRAVEL] = {NS_INK_TRAVEL, "where a mover goes", "#b8a890"},
    [NS_FEATURE_BUTTON] = {NS_INK_BUTTON, "button", "#ff6fae"},
    [NS_FEATURE_JUMP_PAD] = {NS_INK_JUMP_PAD, "jump pad", "#d98cff"},
    [NS_FEATURE_TELEPORTER] = {NS_INK_TELEPORTER, "teleporter", "#8c9dff"},
    [NS_FEATURE_SWITCH] = {NS_INK_SWITCH, "switch", "#ff6fae"},
    [NS_FEATURE_DERIVED_CHECKPOINT] = {NS_INK_DERIVED_CHECKPOINT, "checkpoint", "#e0c060"},
    [NS_FEATURE_PROP] = {NS_INK_PROP, "prop", NULL},
    [NS_FEATURE_LADDER] = {NS_INK_LADDER, "ladder", "#e0c060"},
    [NS_FEATURE_ITEM] = {NS_INK_ITEM, "item", "#c8d2dc"},
    [NS_FEATURE_TURBO] = {NS_INK_TURBO, "turbo", "#d98cff"},
    [NS_FEATURE_FUEL] = {NS_INK_FUEL, "fuel", "#69e08a"},
    [NS_FEATURE_SPAWN] = {NS_INK_SPAWN, "spawn", NULL},
    [NS_FEATURE_SPAWN_TEAM_0] = {NS_INK_SPAWN_TEAM_0, "spawn", NULL},
    [NS_FEATURE_SPAWN_TEAM_1] = {NS_INK_SPAWN_TEAM_1, "spawn", NULL},
    [NS_FEATURE_GHOST] = {NS_INK_GHOST, "ghost", NULL},
    [NS_FEATURE_CAPTURE] = {NS_INK_CAPTURE, "capture zone", NULL},
    [NS_FEATURE_GOAL] = {NS_INK_GOAL, "goal", NULL},
    [NS_FEATURE_JUGGERNAUT] = {NS_INK_JUGGERNAUT, "juggernaut", NULL},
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

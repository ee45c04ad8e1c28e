/* Notices a model that is lying on its side. */
#include "nav/formats/model/faces.h"

/* How much better the other axis must look as "up", on each of two counts. */
static const double WRONG_AXIS_FACTOR = 1.5;

/* A level is wider than it is high, and has more floor than wall on any one side. */
bool ns_model_check_up_axis(const NsReading *reading, const NsModel *model, bool is_stated)
{
    const NsFrame turn = {.unit_u = 1, .y_up = reading->frame.y_up};
    double facing_up = 0;
    double facing_other = 0;
    for (int i = 0; i < model->faces.count; i++) {
        const NsFace *face = &model->faces.items[i];
        const NsVec3 normal = ns_frame_to_world(
            turn, ns_face_normal(&model->corners.items[face->first_corner], face->corner_count));
        const float size = ns_length(normal);
        const float level = reading->agent->ground_normal_z_min * size;
        facing_up += normal.z > level ? size : 0.0f;
        facing_other += (turn.y_up ? -normal.y : normal.y) > level ? size : 0.0f;
    }
    const NsBox bounds = ns_box_of_points(model->corners.items, model->corners.count);
    const NsVec3 size = ns_frame_to_world(turn, ns_sub(bounds.max, bounds.min));
    if (fabsf(size.y) * WRONG_AXIS_FACTOR >= ns_min(size.x, size.z) ||
        facing_up * WRONG_AXIS_FACTOR >= facing_other) {
        return true;
    }
    const char *chosen = reading->frame.y_up ? "y" : "z";
    const char *other = reading->frame.y_up ? "z" : "y";
    if (is_stated || reading->source->up != NS_UP_USUAL) {
        NS_MAP_WARN(reading->map, "%s is read with %s up, but its up axis seems to be %s.",
                    reading->file->path, chosen, other);
        return true;
    }
    return NS_FAIL(reading->error,
                   "%s: its up axis seems to be %s, not the usual %s; say which, with --up or the "
                   "map's \"up\"",
                   reading->file->path, other, chosen);
}

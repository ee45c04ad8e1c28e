#include "nav/base/frame.h"

/* An origin is a round number of the file's units, and its steps are at least this long. */
static const float ORIGIN_STEP_U = 1024;

NsVec3 ns_frame_locate(NsFrame frame, const double *axes)
{
    return ns_frame_to_world(ns_frame_unmoved(frame), ns_vec((float)(axes[0] - frame.origin.x),
                                                             (float)(axes[1] - frame.origin.y),
                                                             (float)(axes[2] - frame.origin.z)));
}

NsCoordinates ns_frame_coordinates(NsFrame frame, NsVec3 point)
{
    const NsVec3 offset = ns_frame_from_world(ns_frame_unmoved(frame), point);
    return (NsCoordinates){{(double)offset.x + frame.origin.x, (double)offset.y + frame.origin.y,
                            (double)offset.z + frame.origin.z}};
}

NsCoordinates ns_frame_rounded(NsFrame frame, NsVec3 point, double steps)
{
    NsCoordinates at = ns_frame_coordinates(frame, point);
    for (int i = 0; i < 3; i++) {
        at.axes[i] = round(at.axes[i] * steps) / steps + 0.0;
    }
    return at;
}

double ns_frame_height(NsFrame frame, float z_u)
{
    return ns_frame_coordinates(frame, ns_vec(0, 0, z_u)).axes[frame.y_up ? 1 : 2];
}

NsFrame ns_frame_aligned(NsFrame frame, NsFrame level)
{
    const NsFrame from = {.unit_u = level.unit_u / frame.unit_u, .y_up = level.y_up};
    const NsFrame to = {.unit_u = 1.0f, .y_up = frame.y_up};
    frame.origin = ns_frame_from_world(to, ns_frame_to_world(from, level.origin));
    return frame;
}

NsFrame ns_frame_with_y_up(NsFrame frame)
{
    return ns_frame_aligned(
        (NsFrame){.unit_u = frame.unit_u, .y_up = true, .metre_u = frame.metre_u}, frame);
}

NsFrame ns_frame_holding(NsFrame frame, NsBox stored)
{
    const bool is_held = ns_in_range(ns_frame_to_world(frame, stored.min)) &&
                         ns_in_range(ns_frame_to_world(frame, stored.max));
    /* A level that is wider than this is more likely in the wrong unit than far away. */
    if (is_held || !ns_in_range(ns_scale(ns_sub(stored.max, stored.min), frame.unit_u))) {
        return frame;
    }
    float step = 1;
    while (step * frame.unit_u < ORIGIN_STEP_U) {
        step *= 10;
    }
    const NsVec3 centre = ns_lerp(stored.min, stored.max, 0.5f);
    frame.origin = ns_scale(
        ns_vec(roundf(centre.x / step), roundf(centre.y / step), roundf(centre.z / step)), step);
    return frame;
}

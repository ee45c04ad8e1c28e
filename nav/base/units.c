#include "nav/base/units.h"

#include <stdio.h>

/* A level may lie this many powers of ten further out than the world reaches. */
enum { FAR_DIGITS = 4 };

NsFigure ns_length_text(NsFrame frame, double length_u)
{
    NsFigure figure;
    if (frame.metre_u > 0.0f) {
        const double length_m = length_u / frame.metre_u;
        const double steps = fabs(length_m) < 0.1 ? 1000 : 100;
        snprintf(figure.text, sizeof figure.text, "%g m", round(length_m * steps) / steps + 0.0);
    } else {
        snprintf(figure.text, sizeof figure.text, "%g u", length_u);
    }
    return figure;
}

NsFigure ns_distance_text(NsFrame frame, double length_u)
{
    return ns_length_text(frame, frame.metre_u > 0.0f ? length_u : rint(length_u));
}

NsFigure ns_own_length_text(NsFrame frame, double length_u)
{
    NsFigure figure = ns_length_text(frame, length_u);
    if (frame.metre_u == 0.0f) {
        snprintf(figure.text, sizeof figure.text, "%g", length_u / frame.unit_u);
    }
    return figure;
}

NsCoordinates ns_point_shown(NsFrame frame, NsVec3 point)
{
    return ns_frame_rounded(frame, point, frame.unit_u > 1.0f ? 100 : 1);
}

NsFigure ns_point_text(NsFrame frame, NsVec3 point)
{
    const NsCoordinates at = ns_point_shown(frame, point);
    NsFigure figure;
    snprintf(figure.text, sizeof figure.text, "(%.12g, %.12g, %.12g)", at.axes[0], at.axes[1],
             at.axes[2]);
    return figure;
}

int ns_coordinate_digits(NsFrame frame, int usual)
{
    return ns_frame_is_moved(frame) ? usual + FAR_DIGITS : usual;
}

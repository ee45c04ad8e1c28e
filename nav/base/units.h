/* Lengths and positions as people read them: in metres on a level that is in metres, and otherwise
 * in u. A text lasts to the end of the expression that asks for it. */
#ifndef NS_BASE_UNITS_H
#define NS_BASE_UNITS_H

#include "nav/base/frame.h"

typedef struct NsFigure {
    char text[80];
} NsFigure;

/* "0.45 m" or "14.4 u". Add "/s" for a speed. */
NsFigure ns_length_text(NsFrame frame, double length_u);

/* The same for what was measured in play, of which a part of a u means nothing. */
NsFigure ns_distance_text(NsFrame frame, double length_u);

/* Where figures usually have no unit: in metres, or else a bare number of the file's units. */
NsFigure ns_own_length_text(NsFrame frame, double length_u);

/* In the file's coordinates, to about a u. */
NsCoordinates ns_point_shown(NsFrame frame, NsVec3 point);

/* That as "(12.5, 0, -3.25)". */
NsFigure ns_point_text(NsFrame frame, NsVec3 point);

/* The precision of "%g" for a coordinate, given what is enough near zero. */
int ns_coordinate_digits(NsFrame frame, int usual);

#endif

/* Brings a model's faces into the world, and cuts them into triangles. */
#ifndef NS_FORMATS_MODEL_FACES_H
#define NS_FORMATS_MODEL_FACES_H

#include "nav/formats/model/model.h"

/* The frame for the faces whose node has a name in `names`. If they are far from zero and
 * `may_move_origin`, the map's origin moves to them. Fails if any is still out of range. */
bool ns_faces_frame(const NsReading *reading, const NsModel *model, const char *const *names,
                    bool may_move_origin, NsFrame *frame);

/* These replace what their last argument holds. */
void ns_face_corners(const NsModel *model, const NsFace *face, NsFrame frame, NsPointList *corners);

/* A fan, as RecastDemo makes, unless that would spill out of a concave face. Spoils `corners`. */
void ns_face_triangulate(NsPointList *corners, NsPointList *triangles);

/* Twice as long as the face is large. */
NsVec3 ns_face_normal(const NsVec3 *corners, int count);

#endif

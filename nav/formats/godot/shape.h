/* The faces of Godot's collision shapes, meshes and CSG primitives, each in its own space. */
#ifndef NS_FORMATS_GODOT_SHAPE_H
#define NS_FORMATS_GODOT_SHAPE_H

#include "nav/formats/godot/project.h"
#include "nav/formats/model/model.h"

typedef struct NsGodotShape {
    NsModel model;
    int64_t cost;     /* in triangles; a box counts as two, and another hull as its corners */
    bool is_room;     /* it is the walls of a convex solid, facing in */
    const char *fate; /* what becomes of it, if it is not modelled as it is in Godot */
} NsGodotShape;

/* Adds no more once the shape alone is over the limit of solids. */
void ns_shape_add(NsGodotShape *shape, const NsVec3 *corners, int count, bool is_hull);

/* Hands it over to `arena`. */
const NsGodotShape *ns_shape_finish(NsArena *arena, NsGodotShape shape);

/* Adds the faces of `from`, moved by `pose`, to the last of the model's nodes. */
void ns_shape_place(NsModel *model, const NsGodotShape *from, const NsPose *pose);

/* These give NULL on failure. A resource is a Shape3D, a Mesh or a NavigationMesh. */
const NsGodotShape *ns_shape_of_resource(NsGodotProject *project, NsGodotResource *resource);

/* For a type that needs no more than its properties: a primitive shape or mesh, a CSG primitive or
 * a CollisionPolygon3D. False if it is none of those. */
bool ns_shape_add_primitive(NsGodotShape *shape, NsGodotStore *store, const char *type,
                            NsGodotValue properties);

/* False, with the cause in `error`, if its data is damaged. */
bool ns_shape_add_array_mesh(NsGodotShape *shape, NsGodotValue properties, NsError *error);

#endif

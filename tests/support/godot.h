/* Writes small Godot projects into the scratch folder, and asks about the maps that they make.
 * Texts have single quotes, and positions are Godot's: metres, with y up. */
#ifndef NS_TESTS_GODOT_H
#define NS_TESTS_GODOT_H

#include "tests/support/support.h"

#define AT(x, y, z) "transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, " #x ", " #y ", " #z ")\n"
#define ROOT "[node name='Level' type='Node3D']\n"
#define NODE(name, type, parent) "[node name='" name "' type='" type "' parent='" parent "']\n"
#define INSTANCE(name, parent, id)                                                                 \
    "[node name='" name "' parent='" parent "' instance=ExtResource('" id "')]\n"
#define EXTERNAL(id, path) "[ext_resource type='Resource' path='" path "' id='" id "']\n"
#define INTERNAL(id, type) "[sub_resource type='" type "' id='" id "']\n"

/* A static body under the root, with more properties, and its shape. */
#define BODY(name, properties, shape)                                                              \
    NODE(name, "StaticBody3D", ".")                                                                \
    properties NODE("Shape", "CollisionShape3D", name) "shape = SubResource('" shape "')\n"

/* The root, and a floor 20 m square whose top is at 0. Other resources come before it. */
#define FLOOR                                                                                      \
    INTERNAL("floor", "BoxShape3D")                                                                \
    "size = Vector3(20, 1, 20)\n" ROOT BODY("Floor", AT(0, -0.5, 0), "floor")

/* A NavigationMesh of one square, from (0, 0) to (4, 4), and a region that has it. */
#define SQUARE_MESH                                                                                \
    INTERNAL("mesh", "NavigationMesh")                                                             \
    "vertices = PackedVector3Array(0, 0.5, 0, 4, 0.5, 0, 4, 0.5, 4, 0, 0.5, 4)\n"                  \
    "polygons = [PackedInt32Array(0, 1, 2), PackedInt32Array(0, 2, 3)]\n"
#define REGION(name) NODE(name, "NavigationRegion3D", ".") "navigation_mesh = SubResource('mesh')\n"

/* Puts a file in the project "game", which it makes if need be. */
const char *write_in_project(const char *name, const char *text);

/* The same, after a scene's first line. */
const char *write_scene(const char *name, const char *sections);

/* Only its solids, with no mesh. */
void load_solids(NsMap *map, const char *path);

bool is_solid_at(const NsMap *map, float x, float y, float z);

/* Of the first surface below `y`; -100 if there is none. */
double height_below(const NsMap *map, float x, float y, float z);

/* Those of a list, a line each. */
const char *lines_of(NsTextList texts);

#endif

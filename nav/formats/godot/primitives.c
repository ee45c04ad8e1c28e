/* Shapes that Godot makes from a few sizes. All but planes are made of convex solids, so that they
 * have an inside. The defaults are those of Godot 4. */
#include "nav/base/trig.h"
#include "nav/formats/godot/shape.h"
#include "nav/formats/model/faces.h"

/* Round shapes have no more than this, which keeps a cylinder within 0.2 % of its radius and a
 * sphere within 4 %. */
enum { SIDES_MAX = 64, SPHERE_SIDES_MAX = 16, SPHERE_RINGS_MAX = 8, POLYGON_CORNERS_MAX = 256 };

/* For a collision shape, which is truly round. */
static const double ROUNDING_MAX_M = 0.01;

typedef struct Primitive {
    NsGodotShape *shape;
    NsGodotStore *store;
    NsGodotValue properties;
    NsPointList points; /* of the hull that is being made */
} Primitive;

static float number(const Primitive *primitive, const char *key, double usual)
{
    return (float)ns_godot_number(primitive->properties, key, usual);
}

static int count_of(const Primitive *primitive, const char *key, int usual, int least, int most)
{
    const float count = number(primitive, key, usual);
    return count >= (float)most ? most : count >= (float)least ? (int)count : least;
}

static void end_hull(Primitive *primitive)
{
    ns_shape_add(primitive->shape, primitive->points.items, primitive->points.count, true);
    primitive->points.count = 0;
}

/* Turns a point about the y axis, from +x toward +z. */
static void add_turned(Primitive *primitive, NsVec3 point, double turns)
{
    const NsVec3 direction = ns_direction(turns * NS_TURN_RADIANS);
    NS_PUSH(primitive->points, ns_vec(point.x * direction.x, point.y, point.x * direction.y));
}

static void add_ring(Primitive *primitive, float radius, float y, int sides, double first_turns)
{
    for (int i = 0; i < (fabsf(radius) > 1e-5f ? sides : 1); i++) {
        add_turned(primitive, ns_vec(radius, y, 0), first_turns + (double)i / sides);
    }
}

static void add_box(Primitive *primitive)
{
    const NsGodotValue properties = primitive->properties;
    /* A scene that was converted from Godot 3 may still have the older keys. */
    const NsVec3 older = ns_vec(number(primitive, "width", 1), number(primitive, "height", 1),
                                number(primitive, "depth", 1));
    const NsVec3 half = ns_godot_vector(properties, "extents",
                                        ns_scale(ns_godot_vector(properties, "size", older), 0.5f));
    for (int i = 0; i < 8; i++) {
        NS_PUSH(primitive->points, ns_vec(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                                          i & 4 ? half.z : -half.z));
    }
}

static void add_prism(Primitive *primitive)
{
    add_box(primitive);
    const float width = 2 * primitive->points.items[1].x;
    for (int i = 0; i < 8; i++) {
        if (i & 2) {
            primitive->points.items[i].x = (number(primitive, "left_to_right", 0.5) - 0.5f) * width;
        }
    }
}

static void add_rectangle(Primitive *primitive, float usual_size, int usual_axis)
{
    const NsVec3 size =
        ns_godot_vector(primitive->properties, "size", ns_vec(usual_size, usual_size, 0));
    const NsVec3 centre = ns_godot_vector(primitive->properties, "center_offset", ns_vec(0, 0, 0));
    const int axis = count_of(primitive, "orientation", usual_axis, 0, 2);
    const bool is_flipped = number(primitive, "flip_faces", 0) != 0;
    NsVec3 corners[4];
    for (int i = 0; i < 4; i++) {
        const float u = (i == 1 || i == 2 ? 0.5f : -0.5f) * size.x;
        const float v = ((i >= 2) != is_flipped ? 0.5f : -0.5f) * size.y;
        corners[i] = ns_add(centre, axis == 0   ? ns_vec(0, v, -u)
                                    : axis == 1 ? ns_vec(u, 0, -v)
                                                : ns_vec(u, v, 0));
    }
    ns_shape_add(primitive->shape, corners, 4, false);
}

static void add_plane(Primitive *primitive)
{
    add_rectangle(primitive, 2, 1);
}

static void add_quad(Primitive *primitive)
{
    add_rectangle(primitive, 1, 2);
}

static void add_cone(Primitive *primitive, float bottom, float top, int sides, double first_turns)
{
    const float height = number(primitive, "height", 2);
    add_ring(primitive, bottom, -height / 2, sides, first_turns);
    add_ring(primitive, top, height / 2, sides, first_turns);
}

static void add_cylinder_shape(Primitive *primitive)
{
    const float radius = number(primitive, "radius", 0.5);
    int sides = SPHERE_SIDES_MAX;
    while (sides < SIDES_MAX &&
           radius * (1 - ns_cos(NS_TURN_RADIANS / 2 / sides)) > ROUNDING_MAX_M) {
        sides *= 2;
    }
    add_cone(primitive, radius, radius, sides, 0);
}

static void add_cylinder_mesh(Primitive *primitive)
{
    add_cone(primitive, number(primitive, "bottom_radius", 0.5),
             number(primitive, "top_radius", 0.5),
             count_of(primitive, "radial_segments", 64, 4, SIDES_MAX), 0.25);
    if (number(primitive, "cap_top", 1) == 0 && number(primitive, "cap_bottom", 1) == 0) {
        primitive->shape->fate = "it is an open tube, but is solid here";
    }
}

static void add_csg_cylinder(Primitive *primitive)
{
    const float radius = number(primitive, "radius", 0.5);
    add_cone(primitive, radius, number(primitive, "cone", 0) != 0 ? 0 : radius,
             count_of(primitive, "sides", 8, 3, SIDES_MAX), 0);
}

/* From the pole at `base` + `height` down through `turns` of a circle. */
static void add_dome(Primitive *primitive, float base, float height, double turns, int sides,
                     int rings)
{
    for (int i = 0; i <= rings; i++) {
        const NsVec3 direction = ns_direction(turns * NS_TURN_RADIANS * i / rings);
        const float radius = number(primitive, "radius", 0.5);
        add_ring(primitive, direction.y > 1e-3f ? radius * direction.y : 0,
                 base + height * direction.x, sides, 0);
    }
}

static void add_sphere_shape(Primitive *primitive)
{
    add_dome(primitive, 0, number(primitive, "radius", 0.5), 0.5, SPHERE_SIDES_MAX,
             SPHERE_RINGS_MAX);
}

static void add_sphere_mesh(Primitive *primitive)
{
    const bool is_half = number(primitive, "is_hemisphere", 0) != 0;
    add_dome(primitive, 0, number(primitive, "height", 1) / (is_half ? 1.0f : 2.0f),
             is_half ? 0.25 : 0.5, SPHERE_SIDES_MAX, SPHERE_RINGS_MAX / (is_half ? 2 : 1));
}

static void add_csg_sphere(Primitive *primitive)
{
    add_dome(primitive, 0, number(primitive, "radius", 0.5), 0.5,
             count_of(primitive, "radial_segments", 12, 4, SPHERE_SIDES_MAX),
             count_of(primitive, "rings", 6, 2, SPHERE_RINGS_MAX));
}

static void add_capsule(Primitive *primitive)
{
    const float radius = number(primitive, "radius", 0.5);
    const float middle = ns_max(number(primitive, "height", 2) / 2 - radius, 0);
    add_dome(primitive, middle, radius, 0.25, SPHERE_SIDES_MAX, 3);
    add_dome(primitive, -middle, -radius, 0.25, SPHERE_SIDES_MAX, 3);
}

/* Sweeps a convex outline round the y axis, as one solid for each side. */
static void add_spun(Primitive *primitive, const NsVec3 *outline, int count, int sides,
                     double turns)
{
    for (int side = 0; side < sides; side++) {
        for (int i = 0; i < 2 * count; i++) {
            add_turned(primitive, outline[i / 2], turns * (side + i % 2) / sides);
        }
        end_hull(primitive);
    }
}

static void add_torus(Primitive *primitive, int sides, int ring_sides)
{
    const float inner = number(primitive, "inner_radius", 0.5);
    const float outer = number(primitive, "outer_radius", 1);
    NsVec3 outline[SPHERE_SIDES_MAX];
    for (int i = 0; i < ring_sides; i++) {
        outline[i] =
            ns_along(ns_vec((inner + outer) / 2, 0, 0),
                     ns_direction(NS_TURN_RADIANS * i / ring_sides), fabsf(outer - inner) / 2);
    }
    add_spun(primitive, outline, ring_sides, sides, 1);
}

static void add_torus_mesh(Primitive *primitive)
{
    add_torus(primitive, count_of(primitive, "rings", 64, 3, SIDES_MAX / 2),
              count_of(primitive, "ring_segments", 32, 3, SPHERE_SIDES_MAX));
}

static void add_csg_torus(Primitive *primitive)
{
    add_torus(primitive, count_of(primitive, "sides", 8, 3, SIDES_MAX),
              count_of(primitive, "ring_sides", 6, 3, SPHERE_SIDES_MAX));
}

/* The polygon lies in x and y. With `spins` it goes round the y axis, and otherwise along z. */
static void add_polygon(Primitive *primitive, NsGodotValue polygon, bool spins, float front_z)
{
    polygon = ns_godot_numbers(primitive->store->arena, polygon);
    ns_godot_use_memory(primitive->store, (size_t)polygon.count * POLYGON_CORNERS_MAX);
    if (polygon.count > 2 * POLYGON_CORNERS_MAX) {
        primitive->shape->fate = "its polygon has over 256 corners, and is left out";
        return;
    }
    NsPointList corners = {0};
    NsPointList triangles = {0};
    for (int i = 0; i + 2 <= polygon.count; i += 2) {
        NS_PUSH(corners, ns_vec((float)polygon.numbers[i], (float)polygon.numbers[i + 1], 0));
    }
    ns_face_triangulate(&corners, &triangles);
    const float depth = number(primitive, "depth", 1);
    const float degrees = ns_clamp(number(primitive, "spin_degrees", 360), 0, 360);
    for (int i = 0; i < triangles.count; i += 3) {
        if (!(ns_length(ns_face_normal(&triangles.items[i], 3)) > 0)) {
            continue;
        }
        if (spins) {
            add_spun(primitive, &triangles.items[i], 3,
                     count_of(primitive, "spin_sides", 8, 3, SIDES_MAX),
                     isnan(degrees) ? 0 : -degrees / 360);
        }
        for (int k = 0; k < 6 && !spins; k++) {
            NS_PUSH(primitive->points,
                    ns_at_height(triangles.items[i + k / 2], front_z - (k % 2 == 1 ? depth : 0)));
        }
        end_hull(primitive);
    }
    free(corners.items);
    free(triangles.items);
}

static void add_collision_polygon(Primitive *primitive)
{
    add_polygon(primitive, ns_godot_get(primitive->properties, "polygon"), false,
                number(primitive, "depth", 1) / 2);
}

static void add_csg_polygon(Primitive *primitive)
{
    enum { DEPTH, SPIN, PATH };
    static const double SQUARE[] = {0, 0, 0, 1, 1, 1, 1, 0};
    const NsGodotValue usual = {NS_GODOT_NUMBERS, NS_COUNT_OF(SQUARE), .numbers = SQUARE};
    const NsGodotValue polygon = ns_godot_get(primitive->properties, "polygon");
    const int mode = count_of(primitive, "mode", DEPTH, DEPTH, PATH);
    if (mode == PATH) {
        primitive->shape->fate = "it follows a path, and is left out";
        return;
    }
    add_polygon(primitive, polygon.kind != NS_GODOT_NULL ? polygon : usual, mode == SPIN, 0);
}

static const struct {
    const char *type;
    void (*add)(Primitive *primitive);
} PRIMITIVES[] = {
    {"BoxShape3D", add_box},
    {"BoxMesh", add_box},
    {"CSGBox3D", add_box},
    {"PrismMesh", add_prism},
    {"PlaneMesh", add_plane},
    {"QuadMesh", add_quad},
    {"CylinderShape3D", add_cylinder_shape},
    {"CylinderMesh", add_cylinder_mesh},
    {"CSGCylinder3D", add_csg_cylinder},
    {"SphereShape3D", add_sphere_shape},
    {"SphereMesh", add_sphere_mesh},
    {"CSGSphere3D", add_csg_sphere},
    {"CapsuleShape3D", add_capsule},
    {"CapsuleMesh", add_capsule},
    {"TorusMesh", add_torus_mesh},
    {"CSGTorus3D", add_csg_torus},
    {"CollisionPolygon3D", add_collision_polygon},
    {"CSGPolygon3D", add_csg_polygon},
};

/* A box that is turned inside out is a room, so it keeps only its walls. */
static void turn_inside_out(Primitive *primitive)
{
    static const int WALLS[6][4] = {{0, 2, 6, 4}, {1, 5, 7, 3}, {0, 4, 5, 1},
                                    {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 6, 7, 5}};
    for (int i = 0; i < NS_COUNT_OF(WALLS); i++) {
        NsVec3 corners[4];
        for (int k = 0; k < 4; k++) {
            corners[k] = primitive->points.items[WALLS[i][k]];
        }
        ns_shape_add(primitive->shape, corners, 4, false);
    }
    primitive->shape->is_room = true;
    primitive->points.count = 0;
}

bool ns_shape_add_primitive(NsGodotShape *shape, NsGodotStore *store, const char *type,
                            NsGodotValue properties)
{
    int i = 0;
    while (i < NS_COUNT_OF(PRIMITIVES) && strcmp(PRIMITIVES[i].type, type) != 0) {
        i++;
    }
    if (i == NS_COUNT_OF(PRIMITIVES)) {
        return false;
    }
    Primitive primitive = {shape, store, .properties = properties};
    void (*const add)(Primitive *) = PRIMITIVES[i].add;
    add(&primitive);
    if (number(&primitive, "flip_faces", 0) != 0 && add != add_plane && add != add_quad) {
        if (add == add_box) {
            turn_inside_out(&primitive);
        } else {
            /* Such as a sky dome, which as a solid would fill the level. */
            primitive.points.count = shape->model.faces.count = 0;
            shape->fate = "it is inside out, and is left out";
        }
    }
    end_hull(&primitive);
    free(primitive.points.items);
    return true;
}

/* Sweeps by a cylinder, against a distance that is found from a solid's corners and not its planes.
 */
#include "nav/base/trig.h"
#include "tests/support/support.h"

enum { POINTS_MAX = 6, SAMPLES = 24 };

typedef struct Shape {
    NsVec3 points[POINTS_MAX];
    int count;
} Shape;

/* From the axis to the part of a triangle that is within the cylinder's height. */
static float distance_2d(const NsVec3 triangle[3], float low_z, float high_z)
{
    NsVec3 below[4];
    NsVec3 part[5];
    int count = ns_cut_polygon(triangle, 3, (NsPlane){{0, 0, 1}, high_z}, below, 4);
    count = ns_cut_polygon(below, count, (NsPlane){{0, 0, -1}, -low_z}, part, 5);
    float least_u = INFINITY;
    int lefts = 0;
    int rights = 0;
    for (int i = 0; i < count; i++) {
        const NsVec3 a = ns_flattened(part[i]);
        const NsVec3 b = ns_flattened(part[(i + 1) % count]);
        least_u = ns_min(least_u, ns_length(ns_nearest_on_segment(a, b, ns_vec(0, 0, 0))));
        lefts += ns_cross_2d(a, b) > 0.01f;
        rights += ns_cross_2d(a, b) < -0.01f;
    }
    return (lefts >= 3 && rights == 0) || (rights >= 3 && lefts == 0) ? 0.0f : least_u;
}

/* Whether the cylinder, grown all round, meets any triangle between the shape's points. */
static bool touches(const Shape *shape, NsBox hull, NsVec3 feet, float grown_u)
{
    bool touched = false;
    for (int i = 0; i < shape->count; i++) {
        for (int j = 0; j < i; j++) {
            for (int k = 0; k < j; k++) {
                const NsVec3 triangle[3] = {ns_sub(shape->points[i], feet),
                                            ns_sub(shape->points[j], feet),
                                            ns_sub(shape->points[k], feet)};
                touched |=
                    distance_2d(triangle, -grown_u, hull.max.z + grown_u) <= hull.max.x + grown_u;
            }
        }
    }
    return touched;
}

static NsVec3 near(NsRandom *random, NsVec3 centre, float size_u)
{
    const float x = ns_random_between(random, -size_u, size_u);
    const float y = ns_random_between(random, -size_u, size_u);
    return ns_add(centre, ns_vec(x, y, ns_random_between(random, -size_u, size_u)));
}

/* Levels are full of triangles that are upright, level or nearly so. */
static Shape add_shape(NsWorld *world, NsRandom *random, int kind, NsVec3 centre, float size_u)
{
    Shape shape = {.count = kind == 0 ? POINTS_MAX : 3};
    for (int i = 0; i < shape.count; i++) {
        shape.points[i] = near(random, centre, size_u);
        const float rise_u = shape.points[i].z - centre.z;
        shape.points[i].z = kind == 1   ? centre.z
                            : kind == 2 ? centre.z + rise_u / 1000
                                        : shape.points[i].z;
    }
    if (kind == 3) {
        shape.points[2] = ns_at_height(shape.points[0], shape.points[2].z);
    }
    if (kind == 0) {
        ns_world_add(world, NS_BLOCKS_ALL, shape.points, shape.count, (NsSolidInfo){0});
    } else {
        ns_world_add_triangle(world, NS_BLOCKS_ALL, shape.points, (NsSolidInfo){0});
    }
    ns_world_index(world);
    return shape;
}

/* Returns whether a box would have stopped sooner. */
static bool check_sweep(const NsWorld *world, const Shape *shape, NsBox hull, NsVec3 from,
                        NsVec3 to)
{
    const NsSweep sweep = ns_sweep_shaped(hull, true, from, to);
    const NsHit hit = ns_world_sweep_trees(world, &sweep);
    NsNearby nearby = {0};
    assert_near(ns_world_sweep_body(world, &nearby, &sweep).fraction, hit.fraction, 0);
    if (touches(shape, hull, from, -NS_SKIN_U)) {
        assert_true(hit.starts_inside);
    }
    if (hit.starts_inside) {
        assert_true(shape->count > 3 || touches(shape, hull, from, 4 * NS_SKIN_U));
        return false;
    }
    const NsVec3 end = ns_hit_position(hit, from, to);
    for (int i = 1; i <= SAMPLES; i++) {
        assert_false(touches(shape, hull, ns_lerp(from, end, (float)i / SAMPLES), -NS_SKIN_U));
    }
    assert_true(!ns_hit_something(hit) || touches(shape, hull, end, 4 * NS_SKIN_U));
    return ns_world_sweep(world, hull, from, to).fraction < hit.fraction - 0.01f;
}

TEST(a_cylinder_goes_until_it_touches_and_no_further)
{
    NsRandom random = ns_random_seeded(11);
    const int shapes = from_environment("SHAPES", 600);
    int rounded = 0;
    for (int i = 0; i < shapes; i++) {
        NsWorld world = {0};
        const NsVec3 centre = near(&random, ns_vec(0, 0, 0), 4000);
        const float radius_u = ns_random_between(&random, 3.2f, 64);
        const float size_u = radius_u * ns_random_between(&random, 0.5f, 6);
        const NsBox hull = ns_hull(radius_u, 0, radius_u * ns_random_between(&random, 1, 5));
        const Shape shape = add_shape(&world, &random, i % 5, centre, size_u);
        for (int k = 0; k < 30 && world.infos.count > 0; k++) {
            const NsVec3 from = near(&random, centre, size_u + 2 * radius_u);
            const NsVec3 to = near(&random, centre, size_u);
            rounded += check_sweep(&world, &shape, hull, from,
                                   k % 3 == 0   ? ns_at_height(to, from.z)
                                   : k % 3 == 1 ? ns_at_height(from, to.z - size_u)
                                                : to);
        }
        ns_world_free(&world);
    }
    assert_true(rounded > 2 * shapes);
}

RUN_TESTS(CASE(a_cylinder_goes_until_it_touches_and_no_further))

/* The solids that Godot scenes make. */
#include "nav/base/random.h"
#include "tests/support/godot.h"

#define CUBE INTERNAL("cube", "BoxShape3D")
#define assert_height(x, z, y) assert_near(height_below(&map, x, 50, z), y, 0.02)

static NsMap map;

static void load(const char *sections)
{
    ns_map_free(&map);
    load_solids(&map, write_scene("level.tscn", sections));
}

/* Scenes are laid out by hand, a node to a line. */
// clang-format off
TEST(transforms_are_by_rows_and_pass_only_through_spatial_nodes)
{
    load(CUBE FLOOR NODE("Turned", "Node3D", ".")
         "transform = Transform3D(0, 0, 1, 0, 2, 0, -1, 0, 0, 1, 0, 0)\n"
         NODE("A", "StaticBody3D", "Turned") AT(3, 1, 0)
         NODE("S", "CollisionShape3D", "Turned/A") "shape = SubResource('cube')\n"
         NODE("B", "StaticBody3D", "Turned") AT(5, 1, 5) "top_level = true\n"
         NODE("S", "CollisionShape3D", "Turned/B") "shape = SubResource('cube')\n"
         NODE("Plain", "Node", "Turned") NODE("C", "StaticBody3D", "Turned/Plain") AT(-5, 1, 5)
         NODE("S", "CollisionShape3D", "Turned/Plain/C") "shape = SubResource('cube')\n");
    assert_height(1, -3, 3);
    assert_height(5, 5, 1.5);
    assert_height(-5, 5, 1.5);
}

TEST(a_position_rotation_and_scale_make_a_transform)
{
    static const char *const TURNS[] = {"rotation_degrees = Vector3(90, 90, 0)",
                                        "rotation = Vector3(1.5707963, 1.5707963, 0)",
                                        "quaternion = Quaternion(0.5, 0.5, -0.5, 0.5)"};
    for (int i = 0; i < NS_COUNT_OF(TURNS); i++) {
        /* Its own x, y and z point along -z, x and -y. */
        load(text_of(CUBE ROOT BODY("A", "position = Vector3(1, 0, 0)\n%s\n"
                                         "scale = Vector3(2, 4, 6)\n", "cube") AT(1, 1, 0),
                     TURNS[i]));
        assert_height(6.9f, -2.9f, 3);
        assert_height(3.1f, -1.1f, 3);
        assert_height(7.1f, -2, -100);
    }
}

TEST(each_collision_shape_has_its_form)
{
    static const struct {
        const char *type, *properties;
        float x, z, height;
    } SHAPES[] = {
        {"BoxShape3D", "", 0.49f, 0.49f, 0.5f},
        {"BoxShape3D", "size = Vector3(4, 0, 4)", 1.9f, 1.9f, 0},
        {"CylinderShape3D", "radius = 8.0", 5.6f, 5.6f, 1},
        {"CylinderShape3D", "radius = 8.0", 5.7f, 5.7f, -100},
        {"SphereShape3D", "radius = 2.0", 1.414f, 0, 1.414f},
        {"CapsuleShape3D", "height = 3.0", 0.25f, 0, 1.433f},
        {"ConvexPolygonShape3D", "points = PackedVector3Array(0,0,0, 4,0,0, 0,4,0, 0,0,4, 1,1,1)",
         1, 1, 2},
        {"ConvexPolygonShape3D", "points = PackedVector3Array(0,1,0, 4,1,0, 0,1,4)", 1, 1, 1},
        {"ConcavePolygonShape3D", "data = PackedVector3Array(0,0,0, 4,4,0, 0,0,4)", 1, 1, 1},
        {"HeightMapShape3D", "map_width = 3\nmap_data = PackedFloat32Array(0, 0, 2, 0, 0, 0)",
            0.75f,
         -0.5f, 1.5f},
        {"HeightMapShape3D", "map_width = 3\nmap_data = PackedFloat32Array(0, 0, nan, 0, 0, 0)",
         0.75f, 0, -100},
        {"WorldBoundaryShape3D", "plane = Plane(0, 1, 0, 2)", 9, -9, 2},
    };
    for (int i = 0; i < NS_COUNT_OF(SHAPES); i++) {
        load(text_of(INTERNAL("s", "%s") "%s\n" ROOT BODY("A", "", "s"), SHAPES[i].type,
                     SHAPES[i].properties));
        assert_height(SHAPES[i].x, SHAPES[i].z, SHAPES[i].height);
        assert_int_equal(map.warnings.count, 0);
    }
    load(ROOT NODE("A", "StaticBody3D", ".") NODE("P", "CollisionPolygon3D", "A")
         "depth = 4.0\npolygon = PackedVector2Array(0,0, 3,0, 3,3, 2,3, 2,1, 1,1, 1,3, 0,3)\n");
    assert_height(1.5f, 1.9f, 1);
    assert_height(2.5f, -1.9f, 3);
}

TEST(a_hull_of_many_points_holds_them_all_and_little_more)
{
    NsRandom random = ns_random_seeded(7);
    for (int count = 9; count < 400; count *= 2) {
        NsVec3 points[400];
        const char *list = "";
        for (int i = 0; i < count; i++) {
            const NsVec3 way = {(float)ns_random_below(&random, 2001) - 1000,
                                (float)ns_random_below(&random, 2001) - 1000,
                                (float)ns_random_below(&random, 2001) - 1000};
            points[i] = ns_scale(ns_unit(way), 3);
            list = text_of("%s%f, %f, %f, ", list, points[i].x, points[i].y, points[i].z);
        }
        load(text_of(INTERNAL("s", "ConvexPolygonShape3D") "points = PackedVector3Array(%s)\n" ROOT
                         BODY("A", "", "s"), list));
        for (int i = 0; i < count; i++) {
            const NsVec3 in = ns_lerp(ns_lerp(points[0], points[1], 0.5f), points[i], 0.99f);
            const NsVec3 within = ns_lerp(in, ns_lerp(points[2], points[3], 0.5f), 0.02f);
            const NsVec3 out = ns_scale(points[i], 1.06f);
            assert_true(is_solid_at(&map, within.x, within.y, within.z));
            assert_false(is_solid_at(&map, out.x, out.y, out.z));
        }
    }
}

TEST(a_mirrored_floor_still_faces_up)
{
    NsMap baked;
    load_map(&baked, write_scene("mirror.tscn", INTERNAL("s", "ConcavePolygonShape3D")
        "data = PackedVector3Array(0,0,0, 12,0,0, 0,0,12)\n" ROOT
        BODY("A", "", "s") BODY("B", "scale = Vector3(-1, 1, 1)\n", "s")));
    assert_true(baked.facts.bounds.min.x < -200 && baked.facts.bounds.max.x > 200);
    ns_map_free(&baked);
}

TEST(only_static_and_enabled_shapes_are_level)
{
    static const struct {
        const char *type, *own, *shapes;
        bool is_solid;
        const char *note;
    } BODIES[] = {
        {"StaticBody3D", "visible = false", "", true, ""},
        {"StaticBody3D", "", "disabled = true", false, ""},
        {"StaticBody3D", "collision_layer = 0", "", false, ""},
        {"StaticBody3D", "collision_layer = 2", "", true, ""},
        {"StaticBody3D", "collision_layer = 4", "", false, "collision_mask"},
        {"StaticBody3D", "process_mode = 4", "", false, ""},
        {"AnimatableBody3D", "", "", true, "A at (0.0, 1.0, 0.0): it stays where it was saved"},
        {"RigidBody3D", "", "", false, "rigid body"},
        {"RigidBody3D", "freeze = true", "", true, ""},
        {"CharacterBody3D", "", "", false, ""},
        {"Area3D", "", "", false, ""},
        {"Terrain3D", "", "", false, "a plug-in"},
    };
    for (int i = 0; i < NS_COUNT_OF(BODIES); i++) {
        load(text_of(CUBE FLOOR NODE("A", "%s", ".") AT(0, 1, 0) "%s\n"
                     NODE("S", "CollisionShape3D", "A") "shape = SubResource('cube')\n%s\n"
                     NODE("Bot", "CharacterBody3D", ".") "collision_mask = 3\n"
                     NODE("Agent", "NavigationAgent3D", "Bot"),
                     BODIES[i].type, BODIES[i].own, BODIES[i].shapes));
        assert_int_equal(is_solid_at(&map, 0, 1, 0), BODIES[i].is_solid);
        assert_contains(lines_of(map.unmodelled), BODIES[i].note);
        assert_int_equal(map.warnings.count, BODIES[i].note[0] != '\0');
    }
}

TEST(instances_take_overrides_and_may_inherit)
{
    write_scene("props/crate.tscn", CUBE "[node name='Crate' type='StaticBody3D']\n" AT(0, 9, 0)
                NODE("Shape", "CollisionShape3D", ".") "shape = SubResource('cube')\n");
    write_scene("props/tall.tscn", EXTERNAL("1", "crate.tscn") INTERNAL("tall", "BoxShape3D")
                "size = Vector3(1, 6, 1)\n[node name='Tall' instance=ExtResource('1')]\n"
                "[node name='Shape' parent='.' index='0']\nshape = SubResource('tall')\n");
    load(EXTERNAL("1", "res://props/crate.tscn") EXTERNAL("2", "res://props/tall.tscn")
         EXTERNAL("3", "res://gone.gd") CUBE FLOOR "script = ExtResource('3')\n"
         INSTANCE("A", ".", "1") INSTANCE("B", ".", "1") AT(2, 1, 0)
         INSTANCE("C", ".", "2") AT(4, 0, 0) INSTANCE("D", ".", "2") AT(6, 0, 0)
         "[node name='Shape' parent='D']\ndisabled = true\n"
         NODE("Extra", "CollisionShape3D", "D") AT(0, 0, 3) "shape = SubResource('cube')\n"
         "[editable path='D']\n");
    assert_height(0, 0, 9.5);
    assert_height(2, 0, 1.5);
    assert_height(4, 0, 3);
    assert_height(6, 0, 0);
    assert_height(6, 3, 0.5);
}

#define SURFACE(fields) "_surfaces = [{'primitive': 3, 'vertex_count': 3, " fields "}]"
#define FOUR "0, 0, 128, 64, "
#define ZERO "0, 0, 0, 0, "

TEST(with_no_collision_what_is_drawn_is_used)
{
    static const struct {
        const char *type, *properties;
        float x, z, height;
    } MESHES[] = {
        {"PlaneMesh", "size = Vector2(8, 2)\ncenter_offset = Vector3(0, 1, 0)", 3.9f, 0.9f, 1},
        {"PrismMesh", "size = Vector3(4, 2, 1)\nleft_to_right = 1.0", 1, 0, 0.5f},
        {"CylinderMesh", "top_radius = 0.0\nbottom_radius = 2.0", 1, 0, 0},
        {"TorusMesh", "", 0.75f, 0, 0.25f},
        {"TorusMesh", "", 0, 0, -100},
        {"SphereMesh", "is_hemisphere = true", 0, 0, 1},
        /* Each is the triangle (0, 0, 0), (4, 4, 0), (0, 0, 4), in another version's layout. */
        {"ArrayMesh",
         SURFACE("'format': 3, 'vertex_data': PackedByteArray(" ZERO ZERO ZERO "9, 9, 9, 9, " FOUR
             FOUR
                     ZERO "9, 9, 9, 9, " ZERO ZERO FOUR "9, 9, 9, 9)"), 1, 1, 1},
        {"ArrayMesh",
         SURFACE("'format': 34359738371, 'vertex_data': PackedByteArray(" ZERO ZERO ZERO FOUR FOUR
             ZERO
                     ZERO ZERO FOUR ZERO ZERO "9, 9, 9, 9)"), 1, 1, 1},
        {"ArrayMesh",
         SURFACE("'format': 34896613377, 'aabb': AABB(0, 0, 0, 4, 4, 4), 'index_count': 3,\n"
                 "'index_data': PackedByteArray('AAABAAIA'),\n"
                 "'vertex_data': PackedByteArray('AAAAAAAAAAD/////AAAAAAAAAAD//wAA')"), 1, 1, 1},
    };
    for (int i = 0; i < NS_COUNT_OF(MESHES); i++) {
        load(text_of(EXTERNAL("gone", "res://robot.obj") INTERNAL("m", "%s") "%s\n" ROOT
                     NODE("A", "MeshInstance3D", ".") "mesh = SubResource('m')\n"
                     NODE("Hidden", "Node3D", ".") AT(0, 9, 0) "visible = false\n"
                     NODE("B", "MeshInstance3D", "Hidden") "mesh = SubResource('m')\n"
                     NODE("Bot", "Marker3D", ".") NODE("Agent", "NavigationAgent3D", "Bot")
                     NODE("Look", "MeshInstance3D", "Bot") "mesh = ExtResource('gone')\n",
                     MESHES[i].type, MESHES[i].properties));
        assert_height(MESHES[i].x, MESHES[i].z, MESHES[i].height);
        assert_contains(lines_of(map.warnings),
            "has no collision shapes, so bots collide with what");
    }
}

TEST(what_is_drawn_is_added_only_if_the_mesh_lacks_a_floor)
{
#define DRAWN(name) NODE(name, "MeshInstance3D", ".") AT(2, 0, 2) "mesh = SubResource('m')\n"
    load(SQUARE_MESH INTERNAL("m", "BoxMesh") FLOOR REGION("R") DRAWN("Bush"));
    assert_height(2, 2, 0);
    load(SQUARE_MESH INTERNAL("m", "BoxMesh") "size = Vector3(4, 1, 4)\n" CUBE ROOT REGION("R")
         DRAWN("Ground") BODY("Crate", AT(9, 0, 9), "cube"));
    assert_height(2, 2, 0.5);
    assert_height(9, 9, 0.5);
    assert_contains(lines_of(map.warnings),
        "no collision shapes under most of its navigation mesh");
}

TEST(with_no_mesh_the_characters_show_whether_what_is_drawn_is_the_floor)
{
#define YARD INTERNAL("m", "BoxMesh") "size = Vector3(4, 1, 4)\n" CUBE ROOT DRAWN("Ground") \
    BODY("Crate", AT(9, 0, 9), "cube") NODE("Bot", "CharacterBody3D", ".")
    load(YARD AT(2, 1, 2));
    assert_height(2, 2, 0.5);
    assert_contains(lines_of(map.warnings), "no collision shapes under its characters");
    load(YARD AT(9, 30, 9));
    assert_height(2, 2, -100);
    load(YARD AT(50, 0, 50));
    assert_height(2, 2, -100);
    assert_height(9, 9, 0.5);
}

TEST(csg_is_cut_in_order)
{
    load(ROOT NODE("All", "CSGCombiner3D", ".") AT(10, 0, 0) "use_collision = true\n"
         "process_mode = 4\n" /* which switches off only bodies */
         NODE("Block", "CSGBox3D", "All") "size = Vector3(8, 4, 8)\n"
         NODE("Room", "CSGBox3D", "All") AT(0, 1, 0) "operation = 2\nsize = Vector3(6, 2, 6)\n"
         NODE("Pillar", "CSGCylinder3D", "All/Room") "operation = 2\n"
         NODE("Unused", "CSGBox3D", "All") AT(2, 0, 2) "operation = 2\nvisible = false\n"
         NODE("Ramp", "CSGPolygon3D", "All") AT(-3, 0, -1)
         "polygon = PackedVector2Array(0, 0, 0, 2, 2, 0)\n"
         NODE("Road", "CSGPolygon3D", "All") "mode = 2\n"
         NODE("Ghost", "CSGBox3D", "."));
    assert_height(13.5f, 0, 2);
    assert_height(12, 2, 0);
    assert_height(10, 0, 2);
    assert_height(8, -1.5f, 1);
    assert_height(0, 0, -100);
    assert_contains(lines_of(map.unmodelled), "All/Road at (10.0, 0.0, 0.0): it follows a path");
}

static bool is_open(float x, float z, float to_x, float to_z)
{
    return !ns_hit_something(ns_world_sweep(&map.world, ns_hull(1, 0, 1),
                                            ns_frame_to_world(map.frame, ns_vec(x, 1, z)),
                                            ns_frame_to_world(map.frame, ns_vec(to_x, 1, to_z))));
}

TEST(inside_out_boxes_are_rooms_that_join_and_have_doorways)
{
#define ROOM(name, size) NODE(name, "CSGBox3D", "All") \
    "flip_faces = true\nsize = Vector3(" size ")\n"
    load(ROOT NODE("All", "CSGCombiner3D", ".") AT(0, 2, 0) "use_collision = true\n"
         ROOM("Hall", "8, 4, 8") ROOM("Abutting", "4, 4, 2") AT(6, 0, 0)
         ROOM("Overlapping", "6, 4, 2") AT(-6, 0, 0)
         NODE("Door", "CSGBox3D", "All") AT(0, -0.5, 4)
         "operation = 2\nsize = Vector3(2, 2.9, 1)\n");
    assert_true(is_open(-8, 0, 7, 0) && is_open(-3.5f, -3, -3.5f, 3) && is_open(0, 0, 0, 6));
    assert_false(is_open(0, 2, 7, 2) || is_open(0, 0, 9, 0) || is_open(2, 0, 2, 6));
    for (int x = -8; x < 8; x++) {
        assert_near(height_below(&map, (float)x + 0.5f, 1, 0), 0, 0.02);
    }
    assert_int_equal(map.warnings.count, 0);
}

typedef struct Block {
    NsVec3 centre, half;
    float angle;
    int operation;
} Block;

/* How far inside the block the point is. */
static float depth_in(const Block *block, NsVec3 point)
{
    const NsVec3 p = ns_sub(point, block->centre);
    const float x = cosf(block->angle) * p.x - sinf(block->angle) * p.z;
    const float z = sinf(block->angle) * p.x + cosf(block->angle) * p.z;
    return ns_min(block->half.x - fabsf(x),
                  ns_min(block->half.y - fabsf(p.y), block->half.z - fabsf(z)));
}

static NsVec3 random_halves(NsRandom *random, int least, int most)
{
    float halves[3];
    for (int i = 0; i < 3; i++) {
        halves[i] = (float)(least + ns_random_below(random, most - least + 1)) / 2;
    }
    return ns_vec(halves[0], halves[1], halves[2]);
}

TEST(random_csg_agrees_with_its_blocks)
{
    NsRandom random = ns_random_seeded(1);
    int inside = 0;
    for (int round = 0; round < 30; round++) {
        Block blocks[7];
        const char *text = FLOOR NODE("C", "CSGCombiner3D", ".") AT(0, 20, 0)
            "use_collision = true\n";
        for (int i = 0; i < NS_COUNT_OF(blocks); i++) {
            Block *b = &blocks[i];
            b->centre = random_halves(&random, -4, 4);
            b->half = random_halves(&random, 1, 6);
            b->angle = ns_random_below(&random, 2) ? 0 : (float)ns_random_below(&random, 12) / 4;
            b->operation = i == 0 ? 0 : (int[]){0, 0, 1, 2, 2}[ns_random_below(&random, 5)];
            text = text_of("%s" NODE("B%d", "CSGBox3D", "C") "position = Vector3(%g, %g, %g)\n"
                           "rotation = Vector3(0, %g, 0)\nsize = Vector3(%g, %g, %g)\n"
                           "operation = %d\n", text, i, b->centre.x, b->centre.y, b->centre.z,
                           b->angle, 2 * b->half.x, 2 * b->half.y, 2 * b->half.z, b->operation);
        }
        load(text);
        for (int k = 0; k < 2000; k++) {
            const NsVec3 p = ns_scale(random_halves(&random, -4000, 4000), 0.00213f);
            float depth = -INFINITY;
            float nearest = INFINITY;
            for (const Block *b = blocks; b < blocks + NS_COUNT_OF(blocks); b++) {
                const float own = depth_in(b, p);
                nearest = ns_min(nearest, fabsf(own));
                depth = b->operation == 0 ? ns_max(depth, own)
                                          : ns_min(depth, b->operation == 1 ? own : -own);
            }
            /* Pieces meet inside the whole, and a point on such a seam is in neither. */
            const bool is_solid = is_solid_at(&map, p.x, 20 + p.y, p.z) ||
                                  is_solid_at(&map, p.x + 0.003f, 20.004f + p.y, p.z + 0.005f);
            assert_true(nearest < 0.01f || is_solid == (depth > 0));
            inside += is_solid;
        }
    }
    assert_true(inside > 2000);
}

TEST(a_grid_map_places_and_turns_its_items)
{
    write_in_project("tiles.tres", "[gd_resource type='MeshLibrary' format=3]\n" CUBE "[resource]\n"
                     "item/7/shapes = [SubResource('cube'), "
                     "Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 2, 3)]\n");
    /* Where (1, 2, 3) goes in some of the 24 orientations. */
    static const struct {
        int number;
        NsVec3 offset;
    } TURNS[] = {{0, {1, 2, 3}},   {1, {-2, 1, 3}},  {5, {3, 1, 2}},   {10, {-1, 2, -3}},
                 {13, {-3, 1, -2}}, {16, {3, 2, -1}}, {22, {-3, 2, 1}}, {23, {-2, -3, 1}}};
    for (int i = 0; i < NS_COUNT_OF(TURNS); i++) {
        /* The cell (-1, 2, -3). */
        load(text_of(EXTERNAL("1", "res://tiles.tres") ROOT NODE("Grid", "GridMap", ".")
                     "mesh_library = ExtResource('1')\ncell_center_y = false\n"
                     "data = {\n'cells': PackedInt32Array(196607, 65533, %d)\n}\n",
                     7 + (TURNS[i].number << 16)));
        assert_height(-1 + TURNS[i].offset.x, -5 + TURNS[i].offset.z, 4.5f + TURNS[i].offset.y);
    }
}

/* Each node has the triangle (0, 0, 0), (0, 0, 4), (4, 0, 0). */
static void write_model(const char *nodes)
{
    static const float CORNERS[] = {0, 0, 0, 0, 0, 4, 4, 0, 0};
    write_in_project("kit.gltf", text_of(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [%s],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}, {'name': 'Slab-col.001',"
        " 'primitives': [{'attributes': {'POSITION': 0}}, {'attributes': {'POSITION': 0}}]}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 3}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
        " 'buffers': [{'uri': 'kit.bin', 'byteLength': 36}]}", nodes));
    write_bytes("game/kit.bin", CORNERS, sizeof CORNERS);
    remove(scratch("game/kit.gltf.import"));
}

#define KIT EXTERNAL("1", "res://kit.gltf") CUBE ROOT INSTANCE("Kit", ".", "1") AT(0, 1, 0)

TEST(suffixes_in_a_model_give_collision_and_a_mesh)
{
    write_model("{'name': 'All', 'children': [1, 2, 3, 4, 5, 7, 8]},"
                "{'name': 'Floor-col', 'mesh': 0},"
                "{'name': 'Wall_ColOnly.001', 'mesh': 0, 'translation': [10, 0, 0]},"
                "{'name': 'Bush', 'mesh': 0, 'translation': [20, 0, 0]},"
                "{'name': 'Draft-noimp', 'children': [6]}, {'name': 'Way-navmesh', 'mesh': 0},"
                "{'name': 'Old-convcol', 'mesh': 0, 'translation': [30, 0, 0]},"
                "{'name': 'Slab', 'mesh': 1, 'translation': [40, 0, 0]},"
                "{'name': '-col', 'mesh': 0, 'translation': [50, 0, 0]}");
    ns_map_free(&map);
    load_map(&map, write_scene("level.tscn", KIT));
    assert_height(1, 1, 1);
    assert_height(11, 1, 1);
    assert_height(21, 1, -100);
    assert_height(31, 1, -100);
    assert_height(41, 1, 1);
    assert_height(51, 1, 1);
    assert_non_null(map.mesh_path);
    assert_int_equal(map.facts.areas, 1);
}

TEST(a_scene_can_add_to_and_move_the_nodes_of_a_model)
{
    write_model("{'name': 'Room.1', 'translation': [10, 0, 0], 'scale': [2, 2, 2],"
                " 'children': [1, 2]},"
                "{'name': 'Floor-col', 'mesh': 0}, {'name': 'Table', 'translation': [0, 1, 5]}");
    load(KIT "[node name='Floor' parent='Kit/Room_1']\n" AT(0, -2, 0)
         NODE("B", "StaticBody3D", "Kit/Room_1/Table")
         NODE("S", "CollisionShape3D", "Kit/Room_1/Table/B") "shape = SubResource('cube')\n"
         NODE("B", "StaticBody3D", "Kit/Gone")
         NODE("S", "CollisionPolygon3D", "Kit/Gone/B"));
    assert_height(16, 1, -3);
    assert_height(10, 10, 4);
    assert_contains(lines_of(map.unmodelled), "hangs on a node that is missing");
}

TEST(a_node_with_the_name_of_its_model_is_found_as_godot_names_it)
{
    static const char *const CASES[][2] = {
        {"", "kit"}, {"", "kit2"}, {"nodes/root_scale=1.0", "kit2"},
        {"gltf/naming_version=0", "kit2"}, {"gltf/naming_version=1", "kit"}};
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        write_model("{'name': 'kit', 'mesh': 0, 'translation': [10, 0, 0]}");
        if (CASES[i][0][0] != '\0') {
            write_in_project("kit.gltf.import", text_of("[params]\n%s\n", CASES[i][0]));
        }
        load(text_of(KIT NODE("B", "StaticBody3D", "Kit/%s")
                     NODE("S", "CollisionShape3D", "Kit/%s/B") "shape = SubResource('cube')\n",
                     CASES[i][1], CASES[i][1]));
        assert_height(10, 0, 1.5);
        assert_int_equal(map.warnings.count, 0);
    }
}

TEST(import_options_scale_a_model_and_give_it_collision)
{
    write_model("{'name': 'All', 'children': [1, 2]}, {'name': 'Bush', 'mesh': 0},"
                "{'name': 'Floor', 'mesh': 0, 'translation': [10, 1, 0]}");
    write_in_project("kit.gltf.import",
        "[remap]\nimporter='scene'\n[params]\nnodes/root_scale=2.0\n"
                     "_subresources={\n'nodes': {\n'PATH:All/Floor': {\n"
                     "'generate/physics': true}}}\n");
    load(KIT);
    assert_height(26, 1, 3);
    assert_height(1, 1, -100);
    write_in_project("a.obj", "v 0 1 0\nv 0 1 4\nv 4 1 0\nf 1 2 3\n");
    write_in_project("a.obj.import", "[params]\nscale_mesh=Vector3(2, 2, 2)\n");
    load(EXTERNAL("1", "res://a.obj") ROOT NODE("A", "MeshInstance3D", ".")
        "mesh = ExtResource('1')");
    assert_height(6, 1, 2);
}
// clang-format on

RUN_TESTS(CASE(transforms_are_by_rows_and_pass_only_through_spatial_nodes),
          CASE(a_position_rotation_and_scale_make_a_transform),
          CASE(each_collision_shape_has_its_form),
          CASE(a_hull_of_many_points_holds_them_all_and_little_more),
          CASE(a_mirrored_floor_still_faces_up), CASE(only_static_and_enabled_shapes_are_level),
          CASE(instances_take_overrides_and_may_inherit),
          CASE(with_no_collision_what_is_drawn_is_used),
          CASE(what_is_drawn_is_added_only_if_the_mesh_lacks_a_floor), CASE(csg_is_cut_in_order),
          CASE(random_csg_agrees_with_its_blocks), CASE(a_grid_map_places_and_turns_its_items),
          CASE(suffixes_in_a_model_give_collision_and_a_mesh),
          CASE(a_scene_can_add_to_and_move_the_nodes_of_a_model),
          CASE(with_no_mesh_the_characters_show_whether_what_is_drawn_is_the_floor),
          CASE(a_node_with_the_name_of_its_model_is_found_as_godot_names_it),
          CASE(inside_out_boxes_are_rooms_that_join_and_have_doorways),
          CASE(import_options_scale_a_model_and_give_it_collision))

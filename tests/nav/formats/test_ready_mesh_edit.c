#include "tests/support/edits.h"
#include "tests/support/godot.h"
#include "tests/support/recast.h"
#include "tests/support/runs.h"

#define PATCH(name, x, y, z) REGION(name) AT(x, y, z)
#define LINK                                                                                       \
    NODE("Link", "NavigationLink3D", ".")                                                          \
    "start_position = Vector3(-1, 0.5, 2)\nend_position = Vector3(3, 0.5, 2)\n"

static const char *square(double x, double z, double width, double depth)
{
    return text_of("v %f 0 %f\nv %f 0 %f\nv %f 0 %f\nv %f 0 %f\nf -4 -3 -2 -1\n", x, z, x,
                   z + depth, x + width, z + depth, x + width, z);
}

/* Area 1, which is there twice, has one edge that borders both 2 and 3. */
static NsMapSource level_at(double at)
{
    const char *first = square(at, at, 10, 20);
    return (NsMapSource){
        .file = write_text("floor.obj", square(at - 1, at - 1, 22, 22)),
        .mesh =
            write_text("mesh.obj", text_of("%s%s%s%s", first, first, square(at + 10, at, 10, 10.3),
                                           square(at + 10, at + 10.3, 10, 9.7)))};
}

static const char *diff_field(const char *old, const char *new, const char *geometry,
                              const char *key)
{
    const Run run = geometry != NULL ? navsweep("map", "diff", old, new, "--format", "json",
                                                "--geometry", geometry)
                                     : navsweep("map", "diff", old, new, "--format", "json");
    assert_int_equal(run.status, 0);
    cJSON *data = cJSON_Parse(run.out);
    const char *field = listed(data, key);
    cJSON_Delete(data);
    return field;
}

TEST(a_saved_ready_mesh_has_the_same_areas_and_links_near_zero_and_far_from_it)
{
    for (int far = 0; far < 2; far++) {
        const int at = 5000 * far;
        /* The last polygon has one corner raised, so it is warped. */
        const NsMapSource source = {
            .geometry = NS_GEOMETRY_INFERRED,
            .file = write_text("warped.obj",
                               text_of("%s%sv %d 2 %d\nv %d 0 %d\nf 4 -2 -1 1\n",
                                       square(at, at, 10, 20), square(at + 10, at + 3.3, 7, 7),
                                       at + 10, at - 9, at, at - 9))};
        const char *copy = scratch(text_of("copy%d.bin", far));
        assert_int_equal(
            navsweep("map", "edit", source.file, "--geometry", "inferred", "-o", copy).status, 0);
        NsMap maps[2];
        load_source(&maps[0], source);
        load_source(&maps[1], (NsMapSource){.file = copy});
        assert_int_equal(maps[0].facts.links, 4);
        assert_int_equal(maps[1].mesh.areas.count, 3);
        assert_int_equal(maps[1].mesh.links.count, maps[0].mesh.links.count);
        for (int i = 0; i < 3; i++) {
            const NsArea *area = ns_mesh_area(&maps[0].mesh, i);
            assert_int_equal(ns_mesh_area(&maps[1].mesh, i)->id, area->id);
            assert_true(ns_within(ns_mesh_area(&maps[1].mesh, i)->centre, area->centre, 0.05f));
        }
        ns_map_free(&maps[0]);
        ns_map_free(&maps[1]);
    }
}

TEST(an_edge_that_borders_two_is_cut_from_only_one)
{
    for (int far = 0; far < 2; far++) {
        const NsMapSource level = level_at(5000 * far);
        NsMap map;
        load_source(&map, level);
        assert_int_equal(map.mesh.areas.items[2].id, 3);
        ns_map_free(&map);
        const char *cut = scratch(text_of("cut%d.bin", far));
        check_refused(navsweep("map", "edit", level.file, "--mesh", level.mesh, "--edit",
                               "unlink:1:2", "-o", cut),
                      "add unlink:2:1");
        assert_int_equal(navsweep("map", "edit", level.file, "--mesh", level.mesh, "--edit",
                                  "unlink:1:2", "--edit", "unlink:2:1", "-o", cut)
                             .status,
                         0);
        assert_string_equal(diff_field(level.mesh, cut, level.file, "links_removed"),
                            "[[1,2],[2,1]]");
        assert_string_equal(diff_field(level.mesh, cut, level.file, "areas_changed"), "[]");
        assert_contains(navsweep("map", "diff", level.mesh, cut).err, "taken for a level");
    }
}

TEST(an_arm_with_edits_plays_what_map_edit_writes)
{
    const NsMapSource level = level_at(0);
    const char *const edits[] = {"--edit", "block:2", "--try-mesh", scratch("blocked.bin")};
    assert_int_equal(navsweep("map", "edit", level.file, "--mesh", level.mesh, edits[0], edits[1],
                              "-o", edits[3])
                         .status,
                     0);
    const char *events[2];
    for (size_t i = 0; i < 2; i++) {
        const char *database = scratch(text_of("arms%zu.db", i));
        const Run run =
            navsweep("run", level.file, "--mesh", level.mesh, edits[2 * i], edits[2 * i + 1],
                     "--seconds", "20", "--repeats", "2", "-o", database);
        assert_contains(run.out, "Verdict: worse");
        events[i] = query(database, "SELECT kind, count(*), sum(x) FROM events GROUP BY kind");
    }
    assert_string_equal(events[0], events[1]);
}

TEST(a_scene_keeps_its_links_its_agent_and_its_own_file)
{
    const char *patches =
        SQUARE_MESH "agent_radius = 0.25\n" FLOOR PATCH("A", -4, 0, 0) PATCH("B", 2, 0, 0);
    const char *scene = write_scene("linked.tscn", text_of("%s%s", patches, LINK));
    const char *plain = write_scene("plain.tscn", patches);
    const char *cut = scratch("scene.bin");
    assert_string_equal(diff_field(scene, plain, NULL, "links_removed"), "[[1,4],[4,1]]");
    assert_int_equal(navsweep("map", "edit", scene, "--edit", "unlink:1:4", "-o", cut).status, 0);
    assert_string_equal(diff_field(scene, cut, NULL, "links_removed"), "[[1,4]]");
    const Run info = navsweep("map", "info", scene, "--mesh", cut);
    assert_int_equal(info.status, 0);
    assert_null(strstr(info.err, "radius"));
    check_refused(navsweep("map", "edit", scene, "--force", "-o", scene), "as a Detour mesh");
}

RUN_TESTS(CASE(a_saved_ready_mesh_has_the_same_areas_and_links_near_zero_and_far_from_it),
          CASE(an_edge_that_borders_two_is_cut_from_only_one),
          CASE(an_arm_with_edits_plays_what_map_edit_writes),
          CASE(a_scene_keeps_its_links_its_agent_and_its_own_file))

#include "nav/formats/format.h"
#include "nav/plan/aas_routes.h"
#include "tests/support/quake3_levels.h"

static NsArena arena;

static const char *mill_aas(void)
{
    write_q3("mill", &Q3_MILL, &Q3_MILL_MESH);
    return scratch("mill.aas");
}

static bool try_edit(const char *path, const char *const *edits, NsFile *edited, NsError *error)
{
    NsMapFile mesh;
    const bool ok = ns_map_file_open(&arena, path, &mesh, error) &&
                    ns_map_file_edit(&arena, &mesh, edits, error);
    *edited = mesh.file;
    return ok;
}

static const NsAas *load_edited(NsMap *map, const char *const *edits)
{
    NsError error;
    NsFile file;
    if (!try_edit(mill_aas(), edits, &file, &error)) {
        fail_msg("%s", error.message);
    }
    load_source(map, (NsMapSource){.file = scratch("mill.bsp"),
                                   .mesh = write_bytes("edited.aas", file.bytes, file.size)});
    ns_arena_free(&arena);
    return map->mesh.aas;
}

static const NsAasLink *link_of(const NsAas *aas, int from, int to)
{
    for (int i = 0; i < aas->links.count; i++) {
        if (aas->links.items[i].from == from && aas->links.items[i].to == to) {
            return &aas->links.items[i];
        }
    }
    return NULL;
}

static int time_cs(const NsMap *map, int from, int to)
{
    return ns_aas_time_cs(ns_aas_routes(map->mesh.aas, map, 0, 0), from, NULL, to);
}

TEST(a_delay_and_a_shift_change_that_link_alone)
{
    NsMap old;
    NsMap map;
    const NsAas *before = load_edited(&old, (const char *[]){NULL});
    const NsAas *aas = load_edited(&map, NS_NAMES("delay:2:3:1.5", "shift:3:2:0:-20"));
    assert_int_equal(link_of(aas, 2, 3)->time_cs, link_of(before, 2, 3)->time_cs + 150);
    assert_int_equal(link_of(aas, 3, 2)->time_cs, link_of(before, 3, 2)->time_cs);
    assert_near(link_of(aas, 3, 2)->start.y, -20, 0);
    assert_near(link_of(aas, 3, 2)->end.y, -20, 0);
    assert_near(link_of(aas, 2, 3)->start.y, 0, 0);
    assert_int_equal(time_cs(&map, 1, 3), time_cs(&old, 1, 3) + 150);
    ns_map_free(&map);
    ns_map_free(&old);
}

/* Area 2 is entered at x 10, and left at 5 or at 55: 1 cs and 14 cs away. */
TEST(a_cost_multiplies_the_time_to_cross_the_area)
{
    NsMap old;
    NsMap map;
    const int before_cs = link_of(load_edited(&old, (const char *[]){NULL}), 1, 2)->time_cs;
    assert_int_equal(link_of(load_edited(&map, NS_NAMES("cost:2:3")), 1, 2)->time_cs,
                     3 * before_cs + 15);
    ns_map_free(&map);
    ns_map_free(&old);
}

TEST(cuts_and_marks_close_the_way)
{
    const struct {
        const char *edit;
        int links;
    } cases[] = {{"unlink:2:3", 6},
                 {"block:2", 5},
                 {"delete:2", 3},
                 {"mark:2:do_not_enter", 7},
                 {"mark:2:DISABLED", 7}};
    for (int i = 0; i < NS_COUNT_OF(cases); i++) {
        NsMap map;
        assert_int_equal(load_edited(&map, NS_NAMES(cases[i].edit))->links.count, cases[i].links);
        assert_int_equal(time_cs(&map, 1, 3), NS_AAS_NO_ROUTE);
        assert_int_equal(link_of(map.mesh.aas, 5, 3)->travel, NS_TRAVEL_WALK_OFF_LEDGE);
        ns_map_free(&map);
    }
}

TEST(a_new_link_suits_the_ground_between_its_areas)
{
    NsMap map;
    const NsAas *aas = load_edited(&map, NS_NAMES("link:3:4", "link:5:4"));
    assert_int_equal(link_of(aas, 3, 4)->travel, NS_TRAVEL_WALK);
    assert_near(link_of(aas, 3, 4)->start.x, 300, 2);
    assert_near(link_of(aas, 3, 4)->start.z, 0, 1);
    assert_int_equal(link_of(aas, 5, 4)->travel, NS_TRAVEL_WALK_OFF_LEDGE);
    assert_int_equal(link_of(aas, 4, 3)->travel, NS_TRAVEL_WALK);
    assert_int_not_equal(time_cs(&map, 1, 4), NS_AAS_NO_ROUTE);
    ns_map_free(&map);
}

TEST(a_bad_edit_is_named_with_its_cause)
{
    const char *const cases[][2] = {{"block:6", "edit \"block:6\": there is no area 6"},
                                    {"block:0", "there is no area 0"},
                                    {"unlink:1:3", "area 1 has no link to area 3"},
                                    {"link:1:2", "has a link to area 2 already"},
                                    {"link:1:1", "the same area"},
                                    {"mark:1:PRECISE", "no attribute \"PRECISE\""},
                                    {"trim:1:north:4", "cannot change an area's shape"},
                                    {"delay:1:2:500", "the limit is 100 s"},
                                    {"delay:1:2:0", "expected delay:FROM:TO:SECONDS"},
                                    {"cost:1:nan", "expected cost:AREA:FACTOR"},
                                    {"block:-1", "expected block:AREA"},
                                    {"block:1:", "expected block:AREA"},
                                    {"blok:1", "did you mean \"block\""}};
    for (int i = 0; i < NS_COUNT_OF(cases); i++) {
        NsError error;
        NsFile file;
        assert_false(try_edit(mill_aas(), NS_NAMES(cases[i][0]), &file, &error));
        assert_contains(error.message, cases[i][1]);
    }
    ns_arena_free(&arena);
}

TEST(edits_that_undo_each_other_leave_the_same_bytes)
{
    NsError error;
    NsFile file;
    NsFile edited;
    assert_true(ns_file_read(&arena, mill_aas(), &file, &error));
    assert_true(try_edit(file.path,
                         NS_NAMES("link:3:4", "mark:1:DISABLED", "link:1:3", "unlink:3:4",
                                  "unmark:1:DISABLED", "unlink:1:3"),
                         &edited, &error));
    assert_int_equal(edited.size, file.size);
    assert_memory_equal(edited.bytes, file.bytes, file.size);
    ns_arena_free(&arena);
}

RUN_TESTS(CASE(a_delay_and_a_shift_change_that_link_alone),
          CASE(a_cost_multiplies_the_time_to_cross_the_area), CASE(cuts_and_marks_close_the_way),
          CASE(a_new_link_suits_the_ground_between_its_areas),
          CASE(a_bad_edit_is_named_with_its_cause),
          CASE(edits_that_undo_each_other_leave_the_same_bytes))

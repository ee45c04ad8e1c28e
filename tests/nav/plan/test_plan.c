#include "nav/plan/drop.h"
#include "nav/plan/grid.h"
#include "tests/support/nav_writer.h"

static float lumpy_cost(const void *context, const NsLink *link)
{
    (void)context;
    return ns_link_passable(link, AGENT) ? link->length_u * (float)(1 + link->to * 7 % 5) : -1.0f;
}

/* Bellman and Ford's. */
static void cheapest_from(const NsMesh *mesh, int start, float *costs)
{
    for (int i = 0; i < mesh->areas.count; i++) {
        costs[i] = i == start ? 0 : INFINITY;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (const NsLink *link = mesh->links.items; link < mesh->links.items + mesh->links.count;
             link++) {
            const float step = lumpy_cost(NULL, link);
            if (step >= 0 && costs[link->from] + step < costs[link->to]) {
                costs[link->to] = costs[link->from] + step;
                changed = true;
            }
        }
    }
}

TEST(routes_are_the_cheapest_and_reach_is_right)
{
    NsMap map;
    load_map(&map, "maps/tower.json");
    const NsMesh *mesh = &map.mesh;
    NsFrontier frontier = ns_frontier_make(&map.arena, mesh->areas.count);
    float *costs = NS_ARENA_NEW(&map.arena, float, mesh->areas.count);
    NsReach *reach = NS_ARENA_NEW(&map.arena, NsReach, mesh->areas.count);
    assert_between(ns_mesh_reach(mesh, AGENT, reach), 0.9 * mesh->areas.count,
                   mesh->areas.count - 1);
    for (int start = 0; start < mesh->areas.count; start += 61) {
        cheapest_from(mesh, start, costs);
        for (int goal = 0; goal < mesh->areas.count; goal += 7) {
            NsRoute route;
            ns_route_find(&route, mesh, &frontier, start, goal, ns_mesh_area(mesh, goal)->centre,
                          lumpy_cost, NULL);
            assert_int_equal(route.complete, costs[goal] < INFINITY);
            if (reach[start] == NS_REACH_INSIDE) {
                assert_true(reach[goal] == NS_REACH_STRANDED ||
                            route.complete == (reach[goal] == NS_REACH_INSIDE));
            }
            float total = 0;
            for (int i = 0; i < route.link_count; i++) {
                total += lumpy_cost(NULL, route.links[i]);
            }
            assert_near(total, costs[route.end_area], 0.1);
        }
    }
    ns_map_free(&map);
}

TEST(each_kind_of_link_gets_its_points)
{
    const NavFile file = {.areas = {{0, 0, 100, 200, 100, .east = 2},
                                    {100, 0, 200, 100, 100, .east = 3},
                                    {200, 0, 400, 100, 0, .east = 4},
                                    {400, 0, 500, 100, 40, .east = 5},
                                    {560, 0, 700, 100, 40},
                                    {710, 0, 800, 100, 200}},
                          .ladder = {{700, 50, 40}, {700, 50, 200}, 3, 5, 6}};
    static const struct {
        NsPointKind kind;
        NsVec3 position;
        int area;
    } EXPECTED[] = {
        {NS_POINT_ON_GROUND, {50, 150, 100}, 0},       {NS_POINT_ON_GROUND, {100, 80, 100}, 1},
        {NS_POINT_DROP_DOWN, {230, 80, 100}, 2},       {NS_POINT_ON_GROUND, {230, 80, 0}, 2},
        {NS_POINT_CLIMB_UP, {400, 50, 0}, 2},          {NS_POINT_ON_GROUND, {450, 50, 40}, 3},
        {NS_POINT_JUMP_OVER_GAP, {481.5f, 80, 40}, 3}, {NS_POINT_ON_GROUND, {578.5f, 80, 40}, 4},
        {NS_POINT_LADDER, {668, 50, 40}, 5},           {NS_POINT_ON_GROUND, {750, 50, 200}, 5},
    };
    NsMap map;
    load_map(&map, write_nav("course.nav", &file));
    NsFrontier frontier = ns_frontier_make(&map.arena, 6);
    NsRoute route;
    NsPath path;
    const NsVec3 goal = {750, 50, 230};
    ns_route_find(&route, &map.mesh, &frontier, 0, 5, goal, lumpy_cost, NULL);
    ns_path_build(&path, &route, &map.mesh, &map.world, AGENT, EXPECTED[0].position, goal);
    assert_int_equal(path.count, NS_COUNT_OF(EXPECTED));
    for (int i = 0; i < NS_COUNT_OF(EXPECTED); i++) {
        assert_int_equal(path.points[i].kind, EXPECTED[i].kind);
        assert_int_equal(path.points[i].area, EXPECTED[i].area);
        assert_near(ns_distance(path.points[i].position, EXPECTED[i].position), 0, 0.1);
    }
    ns_map_free(&map);
}

/* The height of the landing, or 0 for no drop, from a ledge 30 u over the next area. */
static float landing_height(float floor_z)
{
    NsMap map;
    load_map(&map, write_nav("ledge.nav", &(NavFile){.areas = {{0, 0, 100, 100, 130, .east = 2},
                                                               {100, 0, 200, 100, 100}}}));
    NsWorld world = {0};
    const NsBox ledge = ns_box(ns_vec(0, 0, -500), ns_vec(100, 100, 130));
    const NsBox floor = ns_box(ns_vec(100, 0, -500), ns_vec(200, 100, floor_z));
    const NsBox kerb = ns_box(ns_vec(100, 60, -500), ns_vec(200, 100, 116));
    ns_world_add_box(&world, ledge, (NsSolidInfo){0});
    ns_world_add_box(&world, floor, (NsSolidInfo){0});
    ns_world_add_box(&world, kerb, (NsSolidInfo){0});
    ns_world_index(&world);
    NsVec3 top;
    NsVec3 landing;
    const bool drops = ns_find_drop(&world, &map.mesh, AGENT, ns_mesh_link(&map.mesh, 0, 0),
                                    ns_vec(100, 50, 130), &top, &landing);
    ns_world_free(&world);
    ns_map_free(&map);
    return drops ? landing.z : 0;
}

TEST(a_drop_lands_where_a_thin_line_finds_ground_at_any_depth)
{
    assert_near(landing_height(100), 100, 0.1);
    assert_near(landing_height(-300), -300, 0.1);
    assert_near(landing_height(115), 0, 0);
}

static float drawn_price(void *picture, int from, int to)
{
    (void)from;
    return (float)(((const char *)picture)[to] - '0');
}

TEST(the_grid_search_pays_to_go_round_and_cuts_no_corner)
{
    NsArena arena = {0};
    NsFrontier frontier = ns_frontier_make(&arena, 9);
    int cells[9];
    assert_int_equal(
        ns_grid_find(&(NsGrid){3, 3, drawn_price, "111111111"}, &frontier, 0, 8, cells, 9), 3);
    assert_int_equal(
        ns_grid_find(&(NsGrid){3, 3, drawn_price, "111191111"}, &frontier, 0, 8, cells, 9), 4);
    assert_int_equal(
        ns_grid_find(&(NsGrid){3, 3, drawn_price, "111101111"}, &frontier, 0, 8, cells, 9), 5);
    assert_int_equal(
        ns_grid_find(&(NsGrid){3, 3, drawn_price, "110101011"}, &frontier, 0, 8, cells, 9), 0);
    ns_arena_free(&arena);
}

RUN_TESTS(CASE(routes_are_the_cheapest_and_reach_is_right), CASE(each_kind_of_link_gets_its_points),
          CASE(a_drop_lands_where_a_thin_line_finds_ground_at_any_depth),
          CASE(the_grid_search_pays_to_go_round_and_cuts_no_corner))

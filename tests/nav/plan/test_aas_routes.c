/* Routes and probes over a real AAS, against plain ways of working out the same. */
#include "nav/base/trig.h"
#include "nav/map/aas_cache.h"
#include "nav/map/aas_near.h"
#include "nav/plan/aas_routes.h"
#include "tests/support/quake3_levels.h"

static const char *const MAPS[] = {"am_underworks", "ctf_gate1", "oa_minia"};

static const NsAas *load(NsMap *map, int nth)
{
    load_map(map, text_of("%s:%s", needed(PATCH_085), MAPS[nth]));
    return map->mesh.aas;
}

static int any_area_with_links(const NsAas *aas, NsRandom *random)
{
    return aas->links.items[ns_random_below(random, aas->links.count)].from;
}

static bool *find_those_that_reach(const NsAas *aas, int goal)
{
    bool *reaches = NS_NEW(bool, aas->area_count);
    reaches[goal] = true;
    for (bool grew = true; grew;) {
        grew = false;
        for (int i = 0; i < aas->links.count; i++) {
            const NsAasLink *link = &aas->links.items[i];
            if (link->is_usual && reaches[link->to] && !reaches[link->from] &&
                !(aas->areas[link->to].contents & NS_AAS_HARMFUL)) {
                reaches[link->from] = grew = true;
            }
        }
    }
    return reaches;
}

TEST(there_is_a_route_where_links_lead_and_following_it_arrives)
{
    for (int nth = 0; nth < NS_COUNT_OF(MAPS); nth++) {
        NsMap map;
        const NsAas *aas = load(&map, nth);
        NsAasRoutes *routes = ns_aas_routes(aas, &map, NS_AAS_DO_NOT_ENTER | NS_AAS_ONE_TEAM, 0);
        NsRandom random = ns_random_seeded(1);
        int routed = 0;
        int arrived = 0;
        for (int trial = 0; trial < 20; trial++) {
            const int goal = any_area_with_links(aas, &random);
            bool *reaches = find_those_that_reach(aas, goal);
            for (int i = 0; i < 20; i++) {
                int area = any_area_with_links(aas, &random);
                assert_int_equal(ns_aas_time_cs(routes, area, NULL, goal) != NS_AAS_NO_ROUTE,
                                 reaches[area]);
                routed += reaches[area];
                for (int steps = 0, before = 0; reaches[area] && area != goal && steps < 1000;
                     steps++) {
                    const int link = ns_aas_best_link(routes, area, goal, NS_AAS_NO_LINK, before);
                    before = area;
                    area = link != NS_AAS_NO_LINK ? aas->links.items[link].to : NS_AAS_SOLID;
                }
                arrived += area == goal;
            }
            free(reaches);
        }
        assert_true(routed > 100);
        /* As in the game, times through portals are estimates, and can lead round in a ring. */
        assert_between(arrived, 0.97 * routed, routed);
        ns_map_free(&map);
    }
}

static bool is_in_cluster(const NsAasArea *area, int cluster)
{
    return area->clusters[0] == cluster || area->clusters[1] == cluster;
}

/* First in, first out, with the later links first. The caller frees the times. */
static int *spread_plainly(const NsAas *aas, int goal)
{
    int *times_cs = NS_NEW(int, aas->area_count);
    NsVec3 *ways_out = NS_NEW(NsVec3, aas->area_count);
    bool *waits = NS_NEW(bool, aas->area_count);
    NsIntList queue = {0};
    NS_PUSH(queue, goal);
    times_cs[goal] = 1;
    for (int next = 0; next < queue.count; next++) {
        const int area = queue.items[next];
        const int onward_cs = times_cs[area];
        const NsVec3 way_out = ways_out[area];
        waits[area] = false;
        for (int i = aas->links.count - 1; i >= 0 && !aas->areas[area].disabled; i--) {
            const NsAasLink *link = &aas->links.items[i];
            if (link->to != area || !link->is_usual ||
                !is_in_cluster(&aas->areas[link->from], aas->areas[goal].clusters[0])) {
                continue;
            }
            const int time_cs =
                onward_cs + link->time_cs +
                (area != goal ? ns_aas_crossing_cs(&aas->areas[area], link->end, way_out) : 0);
            if (times_cs[link->from] == 0 || time_cs < times_cs[link->from]) {
                times_cs[link->from] = time_cs;
                ways_out[link->from] = link->start;
                if (!waits[link->from]) {
                    waits[link->from] = true;
                    NS_PUSH(queue, link->from);
                }
            }
        }
    }
    free(queue.items);
    free(waits);
    free(ways_out);
    return times_cs;
}

TEST(times_within_a_cluster_are_those_of_a_plain_search)
{
    for (int nth = 0; nth < NS_COUNT_OF(MAPS); nth++) {
        NsMap map;
        const NsAas *aas = load(&map, nth);
        NsAasRoutes *routes = ns_aas_routes(aas, &map, ~0u, NULL);
        NsRandom random = ns_random_seeded(3);
        int compared = 0;
        for (int trial = 0; trial < 5; trial++) {
            const int goal = any_area_with_links(aas, &random);
            int *times_cs = spread_plainly(aas, goal);
            for (int area = 1; area < aas->area_count; area++) {
                if (times_cs[area] > 0 && !aas->areas[area].is_portal) {
                    assert_int_equal(ns_aas_time_cs(routes, area, NULL, goal), times_cs[area]);
                    compared++;
                }
            }
            free(times_cs);
        }
        assert_true(compared > 100);
        ns_map_free(&map);
    }
}

TEST(a_closed_door_and_no_other_mover_cuts_the_route_through_it)
{
    NsMap map;
    load_map(&map, write_q3("mill", &Q3_MILL, &Q3_MILL_MESH));
    const NsAas *aas = map.mesh.aas;
    assert_int_not_equal(ns_aas_time_cs(ns_aas_routes(aas, &map, 0, 0), 1, NULL, 5),
                         NS_AAS_NO_ROUTE);
    NsMoverSet movers = {0};
    for (int other = 1; other < NS_MOVERS_MAX; other++) {
        ns_mover_set_put(&movers, other, other >= map.movers.count);
    }
    assert_int_not_equal(ns_aas_time_cs(ns_aas_routes(aas, &map, 0, &movers), 1, NULL, 5),
                         NS_AAS_NO_ROUTE);
    ns_mover_set_put(&movers, 0, true);
    NsAasRoutes *closed = ns_aas_routes(aas, &map, 0, &movers);
    assert_int_equal(ns_aas_time_cs(closed, 1, NULL, 5), NS_AAS_NO_ROUTE);
    assert_int_not_equal(ns_aas_time_cs(closed, 3, NULL, 5), NS_AAS_NO_ROUTE);
    ns_map_free(&map);
}

TEST(a_drop_gives_what_a_trace_gives)
{
    for (int nth = 0; nth < NS_COUNT_OF(MAPS); nth++) {
        NsMap map;
        const NsAas *aas = load(&map, nth);
        NsRandom random = ns_random_seeded(2);
        int landed = 0;
        for (int i = 0; i < 50000; i++) {
            if (i == 40000) {
                /* The last cells find no room for trees of their own. */
                aas->cache->drop_node_count = NS_AAS_DROP_NODES_MAX - 1;
                memset(aas->cache->drop_roots, 0, sizeof aas->cache->drop_roots);
            }
            NsVec3 from = aas->links.items[ns_random_below(&random, aas->links.count)].start;
            from.x += ns_random_between(&random, -60, 60);
            from.y += ns_random_between(&random, -60, 60);
            from.z += ns_random_between(&random, -20, 90);
            const float depth_u = ns_random_between(&random, 1, NS_AAS_DROP_MAX_U);
            const NsAasHit quick = ns_aas_drop(aas, from, depth_u);
            const NsAasHit plain = ns_aas_trace(aas, from, ns_raised(from, -depth_u), true);
            assert_int_equal(quick.stopped, plain.stopped);
            assert_int_equal(quick.starts_inside, plain.starts_inside);
            assert_near(quick.position.z, plain.position.z, 0.01);
            assert_near(ns_distance(quick.normal, plain.normal), 0, 1e-3);
            landed += quick.stopped && !quick.starts_inside;
        }
        assert_true(landed > 5000);
        ns_map_free(&map);
    }
}

TEST(the_drops_that_are_skipped_start_inside_or_land_where_was_said)
{
    for (int nth = 0; nth < NS_COUNT_OF(MAPS); nth++) {
        NsMap map;
        const NsAas *aas = load(&map, nth);
        NsRandom random = ns_random_seeded(4);
        int skipped = 0;
        for (int trial = 0; trial < 5000; trial++) {
            const NsVec3 feet = aas->links.items[ns_random_below(&random, aas->links.count)].start;
            const float rest_z = ns_aas_drop(aas, ns_raised(feet, 8), 60).position.z;
            const NsAasRow row = {ns_at_height(feet, rest_z + 24),
                                  ns_direction(ns_random_between(&random, 0, 6.3f)), 8, 12};
            const int next = ns_aas_skip_level_drops(aas, &row, 1, rest_z);
            for (int i = 1; i < next; i++, skipped++) {
                const NsAasHit hit = ns_aas_drop(aas, ns_aas_row_point(&row, i), NS_AAS_DROP_MAX_U);
                assert_true(hit.starts_inside || (hit.stopped && hit.position.z == rest_z));
            }
        }
        assert_true(skipped > 1000);
        ns_map_free(&map);
    }
}

RUN_TESTS(CASE(times_within_a_cluster_are_those_of_a_plain_search),
          CASE(the_drops_that_are_skipped_start_inside_or_land_where_was_said),
          CASE(there_is_a_route_where_links_lead_and_following_it_arrives),
          CASE(a_closed_door_and_no_other_mover_cuts_the_route_through_it),
          CASE(a_drop_gives_what_a_trace_gives))

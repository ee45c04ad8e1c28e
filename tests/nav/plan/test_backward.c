#include "nav/plan/route.h"
#include "tests/support/support.h"

enum { SIDE = 14, AREAS = SIDE * SIDE };

typedef struct Tariff {
    NsAreaPrice areas[AREAS];
    int *links_priced;
} Tariff;

static NsAreaPrice area_price(const void *context, int area)
{
    return ((const Tariff *)context)->areas[area];
}

/* Ladders cost far less than their length, so A* does not always find the cheapest route. */
static float link_cost(const void *context, const NsLink *link)
{
    const Tariff *tariff = context;
    ++*tariff->links_priced;
    const float own = link->ladder != NS_NO_LADDER ? 10.0f : link->length_u + link->toll_u;
    return ns_link_passable(link, AGENT) ? ns_priced(tariff->areas[link->to], own) : -1.0f;
}

static void add_link(NsMesh *mesh, NsRandom *random, int from, int to)
{
    const NsVec3 at = ns_mesh_area(mesh, to)->centre;
    ns_mesh_add_link(mesh, from, to, at, at, ns_vec(1, 0, 0), false, false, at);
    NsLink *link = &mesh->links.items[mesh->links.count - 1];
    link->closed = ns_random_chance(random, 0.15);
    link->toll_u = ns_random_chance(random, 0.05) ? 150.0f : 0.0f;
}

/* Equal squares, so that many routes tie. */
static NsMesh random_mesh(NsRandom *random, int ladders)
{
    NsMesh mesh = {0};
    for (int i = 0; i < AREAS; i++) {
        const int row = i / SIDE;
        const float x = 50.0f * (float)(i % SIDE);
        const float y = 50.0f * (float)row;
        const NsVec3 corners[] = {{x, y, 0}, {x + 50, y, 0}, {x + 50, y + 50, 0}, {x, y + 50, 0}};
        NS_PUSH(mesh.areas, ns_area_make((uint32_t)i, corners, 4));
    }
    for (int i = 0; i < AREAS; i++) {
        for (int other = i + 1; other < AREAS && other <= i + SIDE; other += SIDE - 1) {
            add_link(&mesh, random, i, other);
            add_link(&mesh, random, other, i);
        }
    }
    for (int i = 0; i < ladders; i++) {
        const int from = ns_random_below(random, AREAS);
        add_link(&mesh, random, from, ns_random_below(random, AREAS));
        mesh.links.items[mesh.links.count - 1].ladder = 0;
    }
    ns_mesh_index(&mesh);
    return mesh;
}

static void draw_prices(Tariff *tariff, NsRandom *random, bool varies)
{
    for (int i = 0; i < AREAS; i++) {
        NsAreaPrice *price = &tariff->areas[i];
        price->factor = varies ? ns_random_between(random, 1, 101) : 1.0f;
        price->added = ns_random_chance(random, varies ? 0.2 : 0.02) ? 27000.0f : 0.0f;
        price->scale = ns_random_chance(random, 0.05) ? 20.0f : 1.0f;
        price->scale = ns_random_chance(random, 0.03) ? -1.0f : price->scale;
    }
}

static void assert_same_route(const NsRoute *a, const NsRoute *b)
{
    assert_true(a->complete == b->complete && a->end_area == b->end_area);
    assert_int_equal(a->link_count, b->link_count);
    for (int i = 0; i < a->link_count; i++) {
        assert_ptr_equal(a->links[i], b->links[i]);
    }
}

TEST(searching_both_ways_gives_the_same_route_for_less)
{
    NsRandom random = ns_random_seeded(1);
    int priced[2] = {0};
    int complete = 0;
    for (int trial = 0; trial < 400; trial++) {
        NsArena arena = {0};
        NsMesh mesh = random_mesh(&random, trial % 3 * 6);
        NsFrontier frontier = ns_frontier_make(&arena, AREAS);
        NsBackwardSearch backward = ns_backward_search_make(&arena, &mesh);
        const NsWalks walks = ns_walks_make(&arena, &mesh, AGENT);
        Tariff tariff;
        draw_prices(&tariff, &random, trial % 2);
        const NsPrices prices = {link_cost, area_price, &tariff, &walks};
        int goal_area = NS_NO_AREA;
        for (int i = 0; i < 25; i++) {
            if (i % 4 == 0) {
                goal_area = i == 0 ? NS_NO_AREA : ns_random_below(&random, AREAS);
                ns_backward_search_restart(&backward, goal_area);
            }
            const int start = ns_random_below(&random, AREAS);
            const NsVec3 goal = ns_add(ns_mesh_area(&mesh, i < 4 ? 0 : goal_area)->centre,
                                       ns_vec((float)(i % 2 * 20), 0, 0));
            NsRoute plain;
            NsRoute quick;
            int uncounted = 0;
            tariff.links_priced = i < 4 ? &uncounted : &priced[0];
            ns_route_find(&plain, &mesh, &frontier, start, goal_area, goal, link_cost, &tariff);
            tariff.links_priced = i < 4 ? &uncounted : &priced[1];
            ns_route_find_both_ways(&quick, &mesh, &frontier, start, &backward, goal, &prices);
            assert_same_route(&plain, &quick);
            complete += plain.complete;
        }
        ns_mesh_free(&mesh);
        ns_arena_free(&arena);
    }
    assert_between(complete, 7000, 8300);
    assert_between(priced[1], 1, priced[0] * 0.6);
}

TEST(walks_suit_only_an_agent_that_is_as_small_and_as_agile)
{
    const NsWalks walks = {.agent = *AGENT};
    NsAgent others[] = {*AGENT, *AGENT, *AGENT, *AGENT};
    others[0].crouch_height_u++;
    others[1].step_u--;
    others[2].max_jump_u--;
    others[3].death_drop_u--;
    for (int i = 0; i < NS_COUNT_OF(others); i++) {
        assert_false(ns_walks_suit(&walks, &others[i]));
        assert_true(ns_walks_suit(&(NsWalks){.agent = others[i]}, AGENT));
    }
}

RUN_TESTS(CASE(searching_both_ways_gives_the_same_route_for_less),
          CASE(walks_suit_only_an_agent_that_is_as_small_and_as_agile))

#include "nav/base/random.h"
#include "nav/formats/lone_mesh.h"
#include "nav/map/graph.h"
#include "tests/support/detour.h"
#include "tests/support/edits.h"
#include "tests/support/recast.h"

/* As list_detour_steps gives them. */
static const char *our_steps(const NsMesh *mesh)
{
    NsGraph graph = ns_graph_of(mesh, AGENT);
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    for (int i = 0; i < graph.links.count;) {
        const NsGraphLink *link = &graph.links.items[i];
        fprintf(out, " %u:%u", ns_graph_area(&graph, link->from)->id,
                ns_graph_area(&graph, link->to)->id);
        i += ns_graph_links_between(&graph, link->from, link->to).count;
    }
    fclose(out);
    ns_graph_free(&graph);
    return ns_arena_keep(&edit_arena, text);
}

static void read_alone(NsMap *map, NsMapFile mesh)
{
    NsGame game;
    NsError error;
    ns_game_built_in(&game, "recast");
    assert_true(ns_map_read_mesh(map, &mesh, &(NsMapSource){0}, &game.classes[0].agent, &error));
}

static const char *steps_of(NsMapFile mesh)
{
    NsMap map;
    read_alone(&map, mesh);
    const char *steps = our_steps(&map.mesh);
    ns_map_free(&map);
    return steps;
}

static const char *detour_steps(NsMapFile mesh)
{
    return ns_arena_keep(
        &edit_arena, list_detour_steps(write_bytes("asked.bin", mesh.file.bytes, mesh.file.size)));
}

static bool has_step(const char *steps, uint32_t from, uint32_t to)
{
    return strstr(text_of("%s ", steps), text_of(" %u:%u ", from, to)) != NULL;
}

/* Two floors with a link both ways between them, cut into polygons 4 m across. */
static NsMapFile floors(const char *tile_size)
{
    write_text("floors.obj", TWO_FLOORS);
    const char *set = write_text("floors.gset", "f floors.obj\nc 9 0 5 11.6 0 5 0.6 1 5 8\n");
    assert_int_equal(navsweep("map", "bake", set, "--set", "bake.area_size=4", "--set", tile_size,
                              "-o", scratch("floors.bin"))
                         .status,
                     0);
    return opened(scratch("floors.bin"));
}

/* Makes one edit, or an unlink both ways, and checks that Detour does as it says. */
static bool edit_at_random(NsMapFile *mesh, NsMapFile *twin, NsRandom *random)
{
    NsMap map;
    read_alone(&map, *mesh);
    const NsLink *link = &map.mesh.links.items[ns_random_below(random, map.mesh.links.count)];
    const uint32_t id = ns_mesh_area(&map.mesh, link->from)->id;
    const uint32_t next = ns_mesh_area(&map.mesh, link->to)->id;
    const uint32_t any = ns_mesh_area(&map.mesh, ns_random_below(random, map.mesh.areas.count))->id;
    ns_map_free(&map);
    enum { LINK, LINK_AGAIN, UNLINK, UNLINK_BOTH, BLOCK, DELETE, DISABLE, KINDS };
    const char *const edits[KINDS][3] = {
        {text_of("link:%u:%u", id, any)},
        {text_of("link:%u:%u", id, any)},
        {text_of("unlink:%u:%u", id, next)},
        {text_of("unlink:%u:%u", id, next), text_of("unlink:%u:%u", next, id)},
        {text_of("block:%u", id)},
        {text_of("delete:%u", id)},
        {text_of("mark:%u:disabled", id)}};
    const int kind = ns_random_below(random, KINDS);
    const NsMapFile before = *mesh;
    NsError error;
    if (!ns_map_file_edit(&edit_arena, mesh, edits[kind], &error)) {
        return false;
    }
    const char *steps = detour_steps(*mesh);
    assert_string_equal(steps_of(*mesh), steps);
    assert_true(kind <= LINK_AGAIN ? has_step(steps, id, any) : !has_step(steps, id, next));
    cJSON *diff = mirrored_diff(before, *mesh);
    if (kind < BLOCK) {
        const int added = cJSON_GetArraySize(ns_json_get(diff, "links_added"));
        assert_int_equal(added, kind <= LINK_AGAIN);
        assert_int_equal(cJSON_GetArraySize(ns_json_get(diff, "links_removed")),
                         kind == UNLINK_BOTH ? 2 : 1 - added);
    }
    assert_string_equal(listed(diff, "areas_removed"), kind >= BLOCK ? text_of("[%u]", id) : "[]");
    cJSON_Delete(diff);
    if (twin != NULL) {
        *twin = edited(*twin, edits[kind]);
        assert_string_equal(steps_of(*twin), steps);
    }
    return true;
}

static int count_made(NsMapFile mesh, const NsMapFile *twin, int tries, uint64_t seed)
{
    NsRandom random = ns_random_seeded(seed);
    NsMapFile other = twin != NULL ? *twin : mesh;
    assert_same_bytes(mesh, edited(mesh, (const char *const[]){NULL}));
    assert_same_bytes(other, edited(other, (const char *const[]){NULL}));
    int made = 0;
    for (int i = 0; i < tries; i++) {
        made += edit_at_random(&mesh, twin != NULL ? &other : NULL, &random);
    }
    return made;
}

TEST(detour_and_our_reader_both_do_as_random_edits_say)
{
    for (const char *const *size = NS_NAMES("bake.tile_size=0", "bake.tile_size=20"); *size != NULL;
         size++) {
        const NsMapFile mesh = floors(*size);
        int made = 0;
        for (int seed = 0; seed < from_environment("NAVSWEEP_EDIT_SEEDS", 20); seed++) {
            made += count_made(mesh, NULL, 8, seed);
        }
        assert_true(made > 80);
    }
    ns_arena_free(&edit_arena);
}

TEST(real_meshes_take_the_same_edits_with_either_size_of_reference)
{
    const NsMapFile wide = opened(recast_sample("dungeon_all_tiles_navmesh.bin"));
    const NsMapFile narrow = opened(recast_sample("dungeon_all_tiles_navmesh_32bit.bin"));
    for (int seed = 0; seed < from_environment("NAVSWEEP_EDIT_SEEDS", 4); seed++) {
        assert_true(count_made(narrow, &wide, 40, seed) > 10);
    }
    assert_contains(refusal(narrow, NS_NAMES("mark:1:CROUCH")), "only a mesh from map bake");
    ns_arena_free(&edit_arena);
}

/* Its hills are cut into detail triangles, and it has drops and floors over floors. */
TEST(a_bake_of_rough_ground_does_so_too)
{
    const char *saved = scratch("rough.bin");
    assert_int_equal(navsweep("map", "bake", recast_sample("nav_test.obj"), "--set",
                              "bake.tile_size=64", "--set", "bake.max_drop=4", "-o", saved)
                         .status,
                     0);
    for (int seed = 0; seed < from_environment("NAVSWEEP_EDIT_SEEDS", 2); seed++) {
        assert_true(count_made(opened(saved), NULL, 40, seed) > 10);
        ns_arena_free(&edit_arena);
    }
}

TEST(references_grow_when_a_tile_outgrows_them)
{
    NsMapFile mesh = floors("bake.tile_size=0");
    int made = 0;
    for (uint32_t i = 0; i < 100; i++) {
        NsError error;
        made += ns_map_file_edit(&edit_arena, &mesh,
                                 NS_NAMES(text_of("link:%u:%u", 1 + i / 10, 1 + i % 10)), &error);
    }
    assert_true(made > 64);
    assert_string_equal(steps_of(mesh), detour_steps(mesh));
}

TEST(flags_and_types_are_set_and_the_rest_is_refused)
{
    const NsMapFile mesh = floors("bake.tile_size=20");
    NsMap map;
    read_alone(&map, edited(mesh, NS_NAMES("mark:1:crouch", "mark:1:0x4020", "unmark:1:WALK",
                                           "mark:1:type_63")));
    assert_int_equal(ns_mesh_area(&map.mesh, 0)->attributes, 63 << 16 | 0x4120);
    assert_true(ns_mesh_area(&map.mesh, 0)->flags & NS_AREA_CROUCH);
    ns_map_free(&map);
    const char *const cases[][2] = {
        {"mark:1:PRECISE", "unknown flag"}, {"mark:1:TYPE_64", "TYPE_0 to TYPE_63"},
        {"mark:1:0x10000", "0xFFFF"},       {"block:0", "no area 0"},
        {"link:1:999", "no area 999"},      {"cost:1:2", "use mark:AREA:TYPE_N"},
        {"trim:1:north:1", "its bake"},     {"link:1:16", "beyond the next tile"},
        {"unlink:1:16", "no such link"}};
    for (int i = 0; i < NS_COUNT_OF(cases); i++) {
        assert_contains(refusal(mesh, NS_NAMES(cases[i][0])), cases[i][1]);
    }
    ns_arena_free(&edit_arena);
}

static int one_swap(void *context, const NsMap *map __attribute__((unused)),
                    const NsMeshSwap **swaps)
{
    *swaps = context;
    return 1;
}

static bool load_edited_bake(NsMap *map, const char *edit, NsError *error)
{
    NsMeshSwap swap = {.edits = NS_NAMES(edit)};
    return ns_map_load_with_swaps(map, &(NsMapSource){.file = "maps/tower.json"}, AGENT, one_swap,
                                  &swap, error);
}

TEST(an_edited_bake_differs_from_its_baseline_by_the_edit_alone)
{
    NsMap plain;
    NsError error;
    load_map(&plain, "maps/tower.json");
    int ladders = 0;
    for (int i = 0; i < plain.mesh.links.count; i++) {
        const NsLink *link = &plain.mesh.links.items[i];
        if (link->ladder == NS_NO_LADDER || ladders++ >= 2) {
            continue;
        }
        const uint32_t from = ns_mesh_area(&plain.mesh, link->from)->id;
        const uint32_t to = ns_mesh_area(&plain.mesh, link->to)->id;
        NsMap map;
        assert_true(load_edited_bake(&map, text_of("unlink:%u:%u", from, to), &error));
        const NsMesh *arm = ns_map_mesh(&map, 1);
        assert_int_equal(map.mesh.areas.count, plain.mesh.areas.count);
        assert_true(ns_within(ns_mesh_area(arm, link->from)->centre,
                              ns_mesh_area(&plain.mesh, link->from)->centre, 0.1f));
        assert_int_equal(arm->links.count, map.mesh.links.count - 1);
        assert_int_equal(arm->ladders.count, plain.mesh.ladders.count);
        assert_true(has_step(our_steps(&map.mesh), from, to) && has_step(our_steps(arm), to, from));
        assert_false(has_step(our_steps(arm), from, to));
        ns_map_free(&map);
    }
    assert_true(ladders >= 2);
    ns_map_free(&plain);
    assert_false(load_edited_bake(&plain, "mark:1:TYPE_2", &error));
    assert_contains(error.message, "cannot be played");
    ns_arena_free(&edit_arena);
}

RUN_TESTS(CASE(detour_and_our_reader_both_do_as_random_edits_say),
          CASE(real_meshes_take_the_same_edits_with_either_size_of_reference),
          CASE(a_bake_of_rough_ground_does_so_too), CASE(references_grow_when_a_tile_outgrows_them),
          CASE(flags_and_types_are_set_and_the_rest_is_refused),
          CASE(an_edited_bake_differs_from_its_baseline_by_the_edit_alone))

#include <glob.h>
#include <sys/stat.h>

#include "nav/base/hash.h"
#include "nav/recast/bake.h"
#include "tests/support/detour.h"
#include "tests/support/recast.h"

/* A platform that only a ladder leads up to, stairs, a low roof, a low rail and a leaning pillar.
 */
static const char *write_yard(void)
{
    return write_json(
        "yard.json",
        "{'solids': [{'min': [-400, -400, -16], 'max': [400, 400, 0]},"
        "{'min': [100, 100, 0], 'max': [300, 300, 150]},"
        "{'type': 'stairs', 'min': [-300, 100, 0], 'max': [-100, 300, 96], 'rises': '+y'},"
        "{'min': [100, -300, 56], 'max': [300, -100, 70]},"
        "{'type': 'convex', 'points': [[-50,-300,10], [-40,-300,10], [-45,-300,18],"
        "[-50,-100,10], [-40,-100,10], [-45,-100,18]]},"
        "{'type': 'convex', 'points': [[-300,-300,0], [-150,-260,0], [-240,-120,0], "
        "[-230,-230,99]]}],"
        "'ladders': [{'bottom': [100, 200, 0], 'top': [100, 200, 150], 'faces': '-x'}],"
        "'spawns': [{'position': [0, 0, 0]}]}");
}

static uint64_t fingerprint(const NsMesh *mesh)
{
    uint64_t hash = 0;
    for (int i = 0; i < mesh->areas.count; i++) {
        hash = ns_hash_word(ns_hash_vec(hash, mesh->areas.items[i].centre),
                            mesh->areas.items[i].flags);
    }
    for (int i = 0; i < mesh->links.count; i++) {
        hash = ns_hash_vec(ns_hash_vec(hash, mesh->links.items[i].lane[0]),
                           mesh->links.items[i].lane[1]);
    }
    return hash;
}

static uint64_t bake_again(NsMap *map, NsBakeSettings chosen)
{
    NsError error = {0};
    ns_mesh_free(&map->mesh);
    assert_string_equal(ns_bake_mesh(map, &chosen, AGENT, &error) ? "" : error.message, "");
    return fingerprint(&map->mesh);
}

TEST(an_obj_bakes_as_in_recast_demo)
{
    assert_int_equal(INFO("areas", recast_sample("dungeon.obj")), 118);
    assert_int_equal(INFO("reachable_areas", recast_sample("dungeon.obj")), 105);
    assert_int_equal(INFO("areas", recast_sample("nav_test.obj")), 153);
    assert_int_equal(INFO("reachable_areas", recast_sample("nav_test.obj")), 77);
}

TEST(a_lone_bot_finds_its_way_round_the_dungeon)
{
    const char *results = scratch("trips.db");
    assert_int_equal(navsweep("run", recast_sample("dungeon.obj"), "--set", "mode=trips", "--set",
                              "bots=1", "--arms", "master", "-o", results)
                         .status,
                     0);
    assert_string_equal(query(results, "SELECT total(value * (metric = 'arrivals')) >= 0.95 * "
                                       "total(value * (metric = 'trips')), total(value) > 400 "
                                       "FROM metric_list WHERE metric IN ('arrivals', 'trips')"),
                        "1|1\n");
}

TEST(each_setting_changes_the_mesh_and_not_the_map)
{
    /* Each goes over the one before. The roof filter and the spawns have nothing to act on here. */
    static const struct {
        NsBakeKey key;
        float value;
    } CHANGES[] = {{NS_BAKE_CELL_U, 8},
                   {NS_BAKE_CELL_HEIGHT_U, 5},
                   {NS_BAKE_MAX_DROP_U, 0},
                   {NS_BAKE_AREA_SIZE_U, 0},
                   {NS_BAKE_FIT_HULL, 0},
                   {NS_BAKE_AGENT_HEIGHT_U, 30},
                   {NS_BAKE_AGENT_RADIUS_U, 8},
                   {NS_BAKE_FILTER_LEDGES, 0},
                   {NS_BAKE_AGENT_SLOPE_DEGREES, 85},
                   {NS_BAKE_AGENT_SLOPE_DEGREES, 20},
                   {NS_BAKE_FILTER_LOW_OBSTACLES, 0},
                   {NS_BAKE_PARTITION, NS_LAYERS},
                   {NS_BAKE_PARTITION, NS_WATERSHED},
                   {NS_BAKE_REGION_MERGE_CELLS, 0},
                   {NS_BAKE_EDGE_MAX_U, 100},
                   {NS_BAKE_EDGE_ERROR_CELLS, 4},
                   {NS_BAKE_DETAIL_SPACING_CELLS, 2},
                   {NS_BAKE_DETAIL_ERROR_CELLS, 100},
                   {NS_BAKE_CORNERS, 3},
                   {NS_BAKE_AGENT_CLIMB_U, 4},
                   {NS_BAKE_REGION_MIN_CELLS, 30},
                   {NS_BAKE_TILE_CELLS, 32}};
    NsMap map;
    load_map(&map, write_yard());
    NsBakeSettings chosen = {0};
    const uint64_t own = bake_again(&map, chosen);
    uint64_t before = own;
    for (int i = 0; i < NS_COUNT_OF(CHANGES); i++) {
        const NsBakeSettings earlier = chosen;
        ns_bake_set(&chosen, CHANGES[i].key, CHANGES[i].value);
        assert_false(ns_bake_settings_equal(&earlier, &chosen));
        const uint64_t after = bake_again(&map, chosen);
        assert_int_equal(after == before ? i : -1, -1);
        before = after;
    }
    assert_int_equal(bake_again(&map, (NsBakeSettings){0}), own);
    ns_map_free(&map);
}

TEST(settings_are_in_the_profiles_unit_and_are_checked)
{
    const char *floors = write_text("floors.obj", TWO_FLOORS);
    assert_int_equal(INFO("areas", floors, "--set", "bake.agent_radius=2.5"), 2);
    static const char *const CASES[][2] = {
        {"bake.agent_radius=5", "no ground"},       {"bake.cell=0", "must be from 0.003125 to 8"},
        {"bake.corners=2", "from 3 to 6"},          {"bake.tile_size=3", "at least 8"},
        {"bake.agent_radius=99", "127 times"},      {"bake.area_size=0.01", "at least bake.cell"},
        {"bake.partition=watershd", "did you mean"}};
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        const Run run = navsweep("map", "info", floors, "--set", CASES[i][0]);
        assert_int_equal(run.status, 2);
        assert_contains(run.err, CASES[i][1]);
    }
}

static const char *write_storeys(int count, int side_m)
{
    const char *text = "";
    for (int y = 0; y < 3 * count; y += 3) {
        text = text_of("%sv 0 %d 0\nv 0 %d %d\nv %d %d %d\nv %d %d 0\nf -4 -3 -2 -1\n", text, y, y,
                       side_m, side_m, y, side_m, side_m, y);
    }
    return write_text("storeys.obj", text);
}

#define MONOTONE "--set", "bake.partition=monotone"

TEST(what_recast_cannot_take_in_one_piece_is_baked_in_tiles)
{
    const char *tower = write_storeys(30, 6);
    assert_int_equal(INFO("areas", tower, MONOTONE), 30);
    assert_contains(navsweep("map", "info", tower, MONOTONE, "--set", "bake.tile_size=0").err,
                    "Recast failed while dividing the ground");

    /* 18 million cells of ground, on a plan of 9 million. */
    const char *floors = write_storeys(2, 900);
    const Run run = navsweep("map", "info", floors, MONOTONE, "--set", "bake.detail_spacing=0");
    assert_contains(run.out, "[[0.9,0.001,0.9],[899.1,3.001,899.1]]");
}

TEST(more_storeys_than_recast_can_link_are_refused)
{
    assert_int_equal(INFO("areas", write_storeys(63, 6)), 63);
    assert_contains(map_error(write_storeys(64, 6)), "more than 63 floors lie above one another");
}

TEST(a_map_too_large_for_its_cell_is_baked_coarser_with_a_warning)
{
    NsMap map;
    load_map(&map, write_json("far.json",
                              "{'solids': [{'min': [0, 0, -9], 'max': [300, 300, 0]},"
                              "{'min': [20000, 20000, 20000], 'max': [20300, 20300, 20009]}]}"));
    assert_contains(map.warnings.items[0], "baked with bake.cell 5.33 and bake.cell_height 2.5");
    assert_true(area_near(&map, 150, 150, 0) && area_near(&map, 20150, 20150, 20009));
    ns_map_free(&map);
}

static void add_trigger(NsMap *map, NsTriggerKind kind, float x, NsVec3 target, NsVec3 velocity)
{
    const NsTrigger trigger = {kind,
                               "trigger",
                               {ns_box(ns_vec(x, 100, 0), ns_vec(x + 40, 140, 8)), 0, 0},
                               target,
                               .velocity = velocity};
    NS_PUSH(map->triggers, trigger);
}

TEST(only_what_the_spawns_lead_to_is_kept)
{
    NsMap map;
    load_map(&map, write_json("roofs.json", "{'solids': [{'min': [0, 0, -9], 'max': [600, 300, 0]},"
                                            "{'min': [-300, 0, 900], 'max': [2000, 300, 909]},"
                                            "{'min': [-300, 0, -109], 'max': [0, 300, -100]},"
                                            "{'min': [800, 0, 91], 'max': [1200, 300, 100]},"
                                            "{'min': [1500, 0, -9], 'max': [1800, 300, 0]},"
                                            "{'min': [240, 200, 191], 'max': [400, 300, 200]}],"
                                            "'spawns': [{'position': [50, 50, 30]}]}"));
    assert_non_null(area_near(&map, 50, 50, 909));
    NsBakeSettings chosen = {0};
    ns_bake_set(&chosen, NS_BAKE_FROM_SPAWNS, 1);
    ns_bake_set(&chosen, NS_BAKE_TILE_CELLS, 32);
    bake_again(&map, chosen);
    assert_true(area_near(&map, 550, 250, 0) && area_near(&map, -150, 150, -100));
    assert_false(area_near(&map, 50, 50, 909) || area_near(&map, 1000, 150, 100) ||
                 area_near(&map, 1650, 150, 0) || area_near(&map, 320, 250, 200));

    add_trigger(&map, NS_TRIGGER_TELEPORT, 100, ns_vec(1650, 150, 40), ns_vec(0, 0, 0));
    add_trigger(&map, NS_TRIGGER_PUSH, 300, ns_vec(320, 120, 225), ns_vec(0, 0, 600));
    add_trigger(&map, NS_TRIGGER_PUSH, 500, ns_vec(800, 120, 225), ns_vec(400, 0, 600));
    bake_again(&map, chosen);
    assert_true(area_near(&map, 1000, 150, 100) && area_near(&map, 1650, 150, 0) &&
                area_near(&map, 320, 250, 200));
    const NsArea *pad = area_near(&map, 520, 120, 0);
    assert_int_equal(pad->link_count, 1);
    assert_int_equal(map.mesh.links.items[pad->first_link].kind, NS_LINK_JUMP_PAD);
    assert_near(map.mesh.links.items[pad->first_link].arrival.x, pad->centre.x + 524, 20);

    map.bake.entrances = &(NsVec3){50, 50, 950};
    map.bake.entrance_count = 1;
    bake_again(&map, chosen);
    assert_non_null(area_near(&map, 1900, 150, 909));
    ns_map_free(&map);
}

/* Of the cache's one entry, which is a new file each time it is written; 0 if there is none. */
static ino_t entry_inode(const char **path)
{
    glob_t found;
    struct stat status = {0};
    if (glob(scratch("cache/navsweep/*"), 0, NULL, &found) == 0) {
        assert_int_equal(found.gl_pathc, 1);
        *path = text_of("%s", found.gl_pathv[0]);
        stat(*path, &status);
    }
    globfree(&found);
    return status.st_ino;
}

TEST(the_cache_gives_the_same_mesh_and_may_be_damaged)
{
    NsMap map;
    load_map(&map, write_yard());
    NsBakeSettings chosen = {.build = "one"};
    ns_bake_set(&chosen, NS_BAKE_DETAIL_SPACING_CELLS, 6);
    const char *path = "";
    setenv("XDG_CACHE_HOME", scratch("cache"), true);
    setenv("NAVSWEEP_NO_CACHE", "1", true);
    const uint64_t fresh = bake_again(&map, chosen);
    assert_int_equal(entry_inode(&path), 0);
    unsetenv("NAVSWEEP_NO_CACHE");
    assert_int_equal(bake_again(&map, chosen), fresh);
    ino_t inode = entry_inode(&path);
    assert_int_not_equal(inode, 0);
    assert_int_equal(bake_again(&map, chosen), fresh);
    assert_int_equal(entry_inode(&path), inode);
    for (int damage = 0; damage < 4; damage++) {
        FILE *entry = ns_allocated(fopen(path, damage == 0 ? "wb" : "r+b"));
        fseek(entry, damage == 1 ? 8 : 40, SEEK_SET);
        fputs(damage < 3 ? "junk" : "", entry);
        fclose(entry);
        chosen.build = damage < 3 ? "one" : "another";
        assert_int_equal(bake_again(&map, chosen), fresh);
        assert_int_not_equal(entry_inode(&path), inode);
        inode = entry_inode(&path);
    }
    const NsHazard fire = {
        "fire", {ns_box(ns_vec(0, 0, 0), ns_vec(50, 50, 50)), 0, 0}, .damage_per_s = 1};
    NS_PUSH(map.hazards, fire);
    const uint64_t burning = bake_again(&map, chosen);
    assert_int_not_equal(burning, fresh);
    map.world.infos.items[1].in_mesh = false;
    assert_int_not_equal(bake_again(&map, chosen), burning);
    map.world.infos.items[1].in_mesh = true;
    const NsMover lift = {.kind = NS_MOVER_LIFT,
                          .volume = {ns_box(ns_vec(60, 60, 0), ns_vec(120, 120, 8)), 0, 1},
                          .end = {0, 0, 100}};
    NS_PUSH(map.movers, lift);
    assert_int_not_equal(bake_again(&map, chosen), burning);
    map.movers.count = 0;
    setenv("XDG_CACHE_HOME", write_text("not a folder", "x"), true);
    assert_int_equal(bake_again(&map, chosen), burning);
    setenv("XDG_CACHE_HOME", scratch(""), true);
    ns_map_free(&map);
}

TEST(a_bake_is_not_taken_from_another_recast)
{
    const char *yard = write_yard();
    const char *library = ns_recast_library_path();
    const char *copy = scratch(text_of("lib/%s", ns_path_name(library)));
    const char *const changes[] = {"true", "true", "echo >>"};
    const size_t entries[] = {1, 1, 2};
    assert_int_equal(mkdir(scratch("lib"), 0700), 0);
    for (int i = 0; i < NS_COUNT_OF(entries); i++) {
        assert_int_equal(
            system(text_of("cp '%s' '%s' && %s '%s' && XDG_CACHE_HOME='%s' LD_LIBRARY_PATH='%s' "
                           "\"$NAVSWEEP\" map info '%s' >/dev/null",
                           library, copy, changes[i], copy, scratch("upgraded"), scratch("lib"),
                           yard)),
            0);
        glob_t found;
        assert_int_equal(glob(scratch("upgraded/navsweep/*"), 0, NULL, &found), 0);
        assert_int_equal(found.gl_pathc, entries[i]);
        globfree(&found);
    }
}

TEST(a_saved_bake_loads_in_detour_and_here)
{
    const char *yard = write_yard();
    const char *saved = scratch("yard.mset");
    const char *const tile_sizes[] = {"bake.tile_size=0", "bake.tile_size=48"};
    for (int i = 0; i < NS_COUNT_OF(tile_sizes); i++) {
        assert_int_equal(navsweep("map", "bake", yard, "--set", tile_sizes[i], "-o", saved).status,
                         0);
        const DetourAnswer answer =
            ask_detour(saved, (float[]){-350, 0, 350}, (float[]){200, 150, -200});
        assert_true(answer.loaded && answer.arrives && answer.off_mesh_links > 4);
        assert_near(answer.end_height, 150, 0.1);
        assert_int_equal(answer.polygons, INFO("areas", yard, "--set", tile_sizes[i]));
        assert_int_equal(INFO("reachable_areas", yard, "--mesh", saved),
                         INFO("reachable_areas", yard, "--set", tile_sizes[i]));
    }
    NsMap map;
    load_source(&map, (NsMapSource){.file = yard, .mesh = saved});
    assert_true(area_near(&map, 200, -200, 0)->flags & NS_AREA_CROUCH);
    assert_true(area_near(&map, -200, 200, 52)->flags & NS_AREA_STAIRS);
    for (int i = 0; i < map.mesh.links.count; i++) {
        assert_true(map.mesh.links.items[i].rise_u < 100 || map.mesh.links.items[i].ladder == 0);
    }
    ns_map_free(&map);
    assert_contains(map_error(saved), "give the right scale or profile");
    assert_true(INFO("reachable_areas", saved, "--profile", "neo") > 30);
    const char *scenario = write_json(
        "arms.json",
        "{'maps': ['yard.json'], 'mode': 'trips', 'bots': 2, 'seconds': 30, 'arms': "
        "['master', {'name': 'saved', 'from': 'master', 'mesh': {'yard': 'yard.mset'}}]}");
    assert_int_equal(navsweep("run", scenario, "-o", scratch("arms.db")).status, 0);
    assert_string_equal(query(scratch("arms.db"), "SELECT total(value) > 8 FROM metric_list WHERE "
                                                  "arm = 'saved' AND metric = 'arrivals'"),
                        "1\n");
}

TEST(a_saved_dungeon_keeps_its_polygons_and_heights)
{
    const char *saved = scratch("dungeon.bin");
    const char *dungeon = recast_sample("dungeon.obj");
    assert_int_equal(navsweep("map", "bake", dungeon, "-o", saved).status, 0);
    NsMap baked;
    NsMap read;
    load_map(&baked, dungeon);
    load_source(&read, (NsMapSource){.file = dungeon, .mesh = saved});
    assert_true(baked.mesh.areas.count > 118);
    assert_int_equal(read.mesh.areas.count, baked.mesh.areas.count);
    assert_int_equal(read.mesh.links.count, baked.mesh.links.count);
    for (int i = 0; i < baked.mesh.areas.count; i++) {
        const NsArea *area = ns_mesh_area(&baked.mesh, i);
        assert_int_equal(ns_mesh_area(&read.mesh, i)->id, area->id);
        assert_true(ns_within(ns_mesh_area(&read.mesh, i)->centre, area->centre, 0.1f));
        const NsVec3 at = ns_frame_from_world(baked.frame, area->centre);
        const float spot[3] = {at.x, at.y, at.z};
        const DetourAnswer answer = ask_detour(saved, spot, spot);
        assert_int_equal(answer.joined_pairs, read.facts.links);
        assert_near(answer.end_height, at.y, 0.45);
    }
    ns_map_free(&baked);
    ns_map_free(&read);
}

TEST(map_bake_replaces_only_its_own_output)
{
    const char *floors = write_text("floors.obj", TWO_FLOORS);
    const char *out = scratch("mesh.OBJ");
    for (int i = 0; i < 2; i++) {
        assert_int_equal(navsweep("map", "bake", floors, "-o", out).status, 0);
    }
    assert_int_equal(INFO("faces", out), 2);
    assert_contains(read_text(out), "v 0.9 0.0009765625 0.9\n");
    assert_contains(navsweep("map", "bake", out, "-o", out).err, "holds a map");
    assert_contains(navsweep("map", "bake", out, "-o", floors).err, "is not from map bake");
    assert_contains(navsweep("map", "info", floors, "-o", out).err, "holds a map");
    assert_string_equal(read_text(floors), TWO_FLOORS);
    assert_int_equal(navsweep("map", "bake", floors, "--format", "mset", "-o", out).status, 0);
    assert_memory_equal(read_text(out), "TESM", 4);
    assert_contains(navsweep("map", "bake", out).err, "has no geometry");
    assert_int_equal(navsweep("map", "bake", floors, "-o", "/dev/full").status, 3);
}

RUN_TESTS(CASE(an_obj_bakes_as_in_recast_demo), CASE(a_lone_bot_finds_its_way_round_the_dungeon),
          CASE(each_setting_changes_the_mesh_and_not_the_map),
          CASE(settings_are_in_the_profiles_unit_and_are_checked),
          CASE(a_map_too_large_for_its_cell_is_baked_coarser_with_a_warning),
          CASE(what_recast_cannot_take_in_one_piece_is_baked_in_tiles),
          CASE(more_storeys_than_recast_can_link_are_refused),
          CASE(only_what_the_spawns_lead_to_is_kept),
          CASE(the_cache_gives_the_same_mesh_and_may_be_damaged),
          CASE(a_bake_is_not_taken_from_another_recast),
          CASE(a_saved_bake_loads_in_detour_and_here),
          CASE(a_saved_dungeon_keeps_its_polygons_and_heights),
          CASE(map_bake_replaces_only_its_own_output))

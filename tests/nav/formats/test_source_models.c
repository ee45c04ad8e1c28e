/* The shapes of a Source map's props, and where they are found. */
#include "nav/formats/source_bsp/studio.h"
#include "nav/formats/source_bsp/vpk.h"
#include "tests/support/vbsp_writer.h"

static const NsBox POSTS[2] = {{{-4, -40, 0}, {4, -30, 90}}, {{-4, 30, 0}, {4, 50, 90}}};
static const NsBox HULL = {{-5, -41, 0}, {5, 51, 91}};

static NsMap map;
static NsError error;

static bool read_with(const char *path, const char *game_folder)
{
    ns_map_free(&map);
    return try_read_vbsp(&map, (NsMapSource){.file = path, .game_folders = NS_NAMES(game_folder)},
                         &error);
}

static const char *map_with(const char *name, const char *model)
{
    return write_vbsp(name, &(VbspFile){.props = {{.model = model, .solid = 6}}});
}

static const char *blocker_at(float y)
{
    return vbsp_blocker(&map, 0, ns_vec(-100, y, 45), ns_vec(100, y, 45));
}

static void check_frame(void)
{
    assert_string_equal(vbsp_warnings(&map), "");
    assert_string_equal(blocker_at(45), "models/props/frame.mdl");
    assert_string_equal(blocker_at(0), "");
    assert_string_equal(blocker_at(-45), "");
}

TEST(a_model_is_found_wherever_the_game_would_look)
{
    const char *const places[] = {"mod/models/props", "mod/Download/MODELS/Props",
                                  "mod/custom/mine/models/props", "hl2/models/props",
                                  "elsewhere/models/props"};
    for (int i = 0; i < NS_COUNT_OF(places); i++) {
        write_blob(text_of("loose%d/%s/Frame.PHY", i, places[i]), phy_blob(POSTS, 2, 1));
        write_blob(text_of("loose%d/elsewhere/gameinfo.txt", i), new_blob());
        const char *path =
            map_with(text_of("loose%d/mod/%smaps/a.bsp", i, i % 2 ? "download/" : ""),
                     ".\\Models\\x/..//PROPS\\frame.MDL");
        assert_true(read_with(path, i == 4 ? scratch("loose4") : NULL));
        check_frame();
    }
}

TEST(a_model_is_found_in_any_kind_of_vpk)
{
    const NamedBlob file = {"Models/props/frame.phy", phy_blob(POSTS, 2, 1)};
    const size_t preloads[] = {0, 100, file.blob->size};
    for (int i = 0; i < 12; i++) {
        const bool named = i < 6;
        const char *vpk = write_vpk(text_of("packed%d/%s/pak01", i, named ? "other" : "hl2"),
                                    1 + i % 2, file, preloads[i % 3], i / 2 % 2);
        assert_true(
            read_with(map_with(text_of("packed%d/mod/maps/a.bsp", i), "models/props/frame.mdl"),
                      named ? vpk : NULL));
        check_frame();
    }
}

TEST(the_pakfile_comes_first_then_folders_and_the_hash_follows)
{
    write_vpk("order/pak", 2, (NamedBlob){"models/props/frame.phy", phy_blob(&HULL, 1, 1)}, 0,
              false);
    const char *path = map_with("order/maps/a.bsp", "models/props/frame.mdl");
    assert_true(read_with(path, NULL));
    assert_string_equal(blocker_at(0), "models/props/frame.mdl");
    const uint64_t hash = map.hash;
    write_blob("order/models/props/frame.phy", phy_blob(POSTS, 2, 1));
    assert_true(read_with(path, NULL));
    check_frame();
    assert_true(map.hash != hash);
    const VbspFile file = {.props = {{.model = "models/props/frame.mdl", .solid = 6}},
                           .pakfile = {{"MODELS/props/frame.phy", phy_blob(POSTS, 1, 1)}}};
    assert_true(read_with(write_vbsp("order/maps/a.bsp", &file), NULL));
    assert_string_equal(blocker_at(-35), "models/props/frame.mdl");
    assert_string_equal(blocker_at(45), "");
}

TEST(a_prop_is_turned_and_scaled)
{
    const VbspFile file = {.version = 21,
                           .prop_version = 11,
                           .prop_bytes = 80,
                           .props = {{"models/a.mdl", {100, 0, 0}, {0, 90, 0}, 6, 2}},
                           .pakfile = {{"models/a.phy", phy_blob(POSTS, 1, 1)}}};
    assert_true(read_with(write_vbsp("a.bsp", &file), NULL));
    const NsBox bounds = map.world.shapes.items[1].bounds;
    assert_true(ns_within(bounds.min, ns_vec(160, -8, 0), 0.01f));
    assert_true(ns_within(bounds.max, ns_vec(180, 8, 180), 0.01f));
    assert_int_equal(map.world.infos.items[1].kind, NS_SOLID_PROP);
}

TEST(the_hull_box_is_used_if_asked_for_or_with_a_warning_if_there_is_no_phy)
{
    VbspFile file = {
        .props = {{.model = "models/a.mdl", .solid = 2}},
        .pakfile = {{"models/a.mdl", mdl_blob(HULL)}, {"models/a.phy", phy_blob(POSTS, 2, 1)}}};
    assert_true(read_with(write_vbsp("a.bsp", &file), NULL));
    assert_string_equal(blocker_at(0), "models/a.mdl");
    assert_string_equal(vbsp_warnings(&map), "");
    file.props[0].solid = 6;
    file.pakfile[1].name = NULL;
    assert_true(read_with(write_vbsp("a.bsp", &file), NULL));
    assert_string_equal(blocker_at(0), "models/a.mdl");
    assert_contains(vbsp_warnings(&map),
                    "hull box, which may be more than in the game: 1, such as models/a.mdl");
}

TEST(missing_and_unreadable_models_are_counted_and_listed)
{
    Blob *cut = phy_blob(POSTS, 2, 1);
    cut->size = 300;
    const VbspFile file = {
        .props = {{.model = "models/gone.mdl", .solid = 6},
                  {.model = "models/Gone.mdl", .solid = 2},
                  {.model = "models/cut.mdl", .solid = 6},
                  {.model = "models/grass.mdl"}},
        .entities = "{'classname' 'prop_door_rotating' 'model' 'models/gone.mdl'}",
        .pakfile = {{"models/cut.phy", cut}, {"models/cut.mdl", mdl_blob(HULL)}}};
    const char *path = write_vbsp("a.bsp", &file);
    assert_true(read_with(path, NULL));
    assert_int_equal(vbsp_count(&map, "props_missing_models"), 4);
    assert_int_equal(map.missing_models.count, 2);
    assert_string_equal(map.missing_models.items[1], "models/gone.mdl");
    assert_contains(vbsp_warnings(&map), "4 solid props are absent for want of 2 models");
    assert_contains(vbsp_warnings(&map), "a.bsp:models/cut.phy: byte 16: solid: lists");
    assert_false(read_with(path, scratch("nowhere")));
    assert_contains(error.message, "nowhere");
    assert_false(read_with(path, path));
    assert_contains(error.message, "not a VPK directory");
}

TEST(a_model_path_cannot_leave_the_game)
{
    const char *outside = write_blob("fenced/secret.phy", phy_blob(POSTS, 2, 1));
    write_blob("fenced/mod/models/other.phy", new_blob());
    const char *const paths[] = {"../secret.mdl", "models\\..\\..\\secret.mdl",
                                 "./../mod/../secret.mdl",
                                 text_of("%.*s.mdl", (int)strlen(outside) - 4, outside)};
    for (int i = 0; i < NS_COUNT_OF(paths); i++) {
        assert_true(read_with(map_with("fenced/mod/maps/a.bsp", paths[i]), NULL));
        assert_int_equal(map.missing_models.count, 1);
    }
}

static void damage(Blob *blob, NsRandom *random, int round)
{
    if (round % 8 == 0) {
        blob->size = 1 + (size_t)ns_random_below(random, (int)blob->size - 1);
    }
    for (int i = 0; i < round % 8; i++) {
        blob->bytes[ns_random_below(random, (int)blob->size)] = (uint8_t)ns_random_bits(random);
    }
}

TEST(a_damaged_model_or_vpk_is_used_or_reported)
{
    const Blob *phy = phy_blob(POSTS, 2, 1);
    const char *vpk = write_vpk("whole", 2, (NamedBlob){"models/b.phy", phy}, 10, true);
    NsArena arena = {0};
    NsFile whole;
    assert_true(ns_file_read(&arena, vpk, &whole, &error));
    const char *path = write_vbsp("worn/maps/a.bsp",
                                  &(VbspFile){.props = {{.model = "models/a.mdl", .solid = 6},
                                                        {.model = "models/b.mdl", .solid = 6}}});
    NsRandom random = ns_random_seeded(2);
    int reported = 0;
    for (int round = 0; round < 1500; round++) {
        Blob model = *phy;
        Blob archive = {0};
        blob_append(&archive, whole.bytes, round % 3 == 0 ? whole.size : 80);
        damage(&model, &random, round);
        damage(&archive, &random, round);
        write_blob("worn/models/a.phy", &model);
        write_blob("worn/b.vpk", &archive);
        assert_true(read_with(path, NULL));
        assert_true(map.missing_models.count > 0 || map.world.infos.count > 1);
        reported += strstr(vbsp_warnings(&map), "a.phy: byte ") != NULL;
    }
    assert_between(reported, 200, 1400);
    ns_arena_free(&arena);
}

TEST(a_phy_whose_tree_loops_is_refused)
{
    Blob *phy = phy_blob(POSTS, 2, 1);
    const size_t root = 48 + blob_word(phy, 48 + 32);
    blob_set_word(phy, root + 28, -28);
    NsShape shape = {0};
    float mass_kg = 0;
    assert_false(
        ns_phy_read(&(NsFile){"loop.phy", phy->bytes, phy->size}, &shape, &mass_kg, &error));
    assert_contains(error.message, "more than once");
    ns_shape_free(&shape);
}

TEST(real_models_have_their_known_shapes)
{
    const VbspFile file = {
        .props = {{.model = "models/nt/props_vehicles/apcm2style_live.mdl", .solid = 6},
                  {.model = "models/tutorial/dummy_small.mdl", .solid = 6}}};
    assert_true(read_with(write_vbsp("a.bsp", &file), sample("neo")));
    assert_int_equal(map.world.infos.count, 1 + 7 + 1);
    NsBox bounds = ns_box_empty();
    for (int i = 1; i <= 7; i++) {
        bounds = ns_box_union(bounds, map.world.shapes.items[i].bounds);
    }
    assert_true(ns_within(bounds.min, ns_vec(-122.91f, -54.50f, 0.01f), 0.02f));
    assert_true(ns_within(bounds.max, ns_vec(113.31f, 56.48f, 81.82f), 0.02f));
    assert_contains(vbsp_warnings(&map), "1, such as models/tutorial/dummy_small.mdl");
    assert_true(read_with(sample("tf/maps/koth_zythesnow_a10.bsp"), NULL));
    assert_contains(vbsp_blocker(&map, 0, ns_vec(1000, 850, 610), ns_vec(1080, 930, 610)),
                    "laycie_cutout.mdl");
}

static bool everything(const void *context, const char *name)
{
    return (void)context, name != NULL;
}

TEST(a_real_vpk_matches_its_checksums)
{
    NsArena arena = {0};
    NsVpkEntryList entries = {0};
    assert_true(
        ns_vpk_list(&arena, sample("vpk/test_dir.vpk"), everything, NULL, &entries, &error));
    const char *listing = "";
    for (int i = 0; i < entries.count; i++) {
        NsFile file = {0};
        assert_true(entries.items[i].crc != 0 &&
                    ns_vpk_read(&arena, &entries.items[i], &file, &error));
        listing = text_of("%s%s %zu;", listing, entries.items[i].name, file.size);
    }
    assert_string_equal(listing,
                        "testfile1.txt 216;testdir/testfile2.txt 216;a/b/c/d/testfile3.bin 2;");
    free(entries.items);
    ns_arena_free(&arena);
}

static int notes_on(const char *prop_data, const char *keys)
{
    Blob *mdl = mdl_blob(HULL);
    const char *text = text_of("mdlkeyvalue\n{\nprop_data {\n%s }\n}\n", prop_data);
    mdl->size = 312;
    blob_append(mdl, (uint32_t[]){320, strlen(text)}, 8);
    blob_append(mdl, text, strlen(text));
    const VbspFile file = {
        .entities = text_of("{'classname' 'prop_physics' 'model' 'models/box.mdl' %s}", keys),
        .props = {{.model = "models/box.mdl", .solid = 6}},
        .pakfile = {{"models/box.phy", phy_blob(&HULL, 1, 30)}, {"models/box.mdl", mdl}}};
    assert_true(read_with(write_vbsp("box.bsp", &file), NULL));
    return map.unmodelled.count;
}

TEST(a_prop_that_only_its_model_makes_breakable_is_listed)
{
    assert_int_equal(notes_on("\"base\" \"Wooden.Medium\"", "'origin' '10 20 0'"), 1);
    assert_contains(map.unmodelled.items[0], "at (10, 20, 0): its model may let it break");
    assert_int_equal(notes_on("\"base\" \"Metal.Large\" \"health\" \"20\"", ""), 1);
    assert_int_equal(notes_on("\"base\" \"Plastic.break\"", ""), 1);
    assert_int_equal(notes_on("\"base\" \"Metal.Large\"", ""), 0);
    assert_int_equal(notes_on("\"base\" \"Wooden.Medium\" \"health\" \"0\"", ""), 0);
    assert_int_equal(notes_on("\"base\" \"Wooden.Medium\"", "'health' '30'"), 0);
}

RUN_TESTS(CASE(a_prop_that_only_its_model_makes_breakable_is_listed),
          CASE(a_model_is_found_wherever_the_game_would_look),
          CASE(a_model_is_found_in_any_kind_of_vpk),
          CASE(the_pakfile_comes_first_then_folders_and_the_hash_follows),
          CASE(a_prop_is_turned_and_scaled),
          CASE(the_hull_box_is_used_if_asked_for_or_with_a_warning_if_there_is_no_phy),
          CASE(missing_and_unreadable_models_are_counted_and_listed),
          CASE(a_model_path_cannot_leave_the_game),
          CASE(a_damaged_model_or_vpk_is_used_or_reported), CASE(a_phy_whose_tree_loops_is_refused),
          CASE(real_models_have_their_known_shapes), CASE(a_real_vpk_matches_its_checksums))

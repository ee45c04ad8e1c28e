#include <glob.h>
#include <unistd.h>

#include "tests/support/edits.h"
#include "tests/support/nav_writer.h"

/* Four rooms in a row, the last of which is only reached through the third. */
static const NavFile ROW = {.areas = {{0, 0, 200, 200, 0, .east = 2},
                                      {200, 0, 400, 200, 0, .east = 3, .west = 1},
                                      {400, 0, 600, 200, 0, .east = 4, .west = 2},
                                      {600, 0, 800, 200, 0, .west = 3}}};

static const char *said(Run run)
{
    assert_string_equal(run.status == 0 ? "" : run.err, "");
    return run.out;
}

static const char *complaint(Run run)
{
    assert_int_equal(run.status, 2);
    return run.err;
}

TEST(edit_replaces_no_file_unasked)
{
    const char *map = write_nav("row.nav", &ROW);
    const char *copy = scratch("copy.NAV");
    const NsMapFile before = opened(map);
    said(navsweep("map", "edit", map, "-o", copy));
    assert_same_bytes(before, opened(copy));
    assert_int_equal(symlink(map, scratch("link.nav")), 0);
    for (const char *const *taken = NS_NAMES(map, copy, scratch("link.nav")); *taken != NULL;
         taken++) {
        assert_contains(complaint(navsweep("map", "edit", map, "--edit=block:4", "-o", *taken)),
                        "--force");
        assert_same_bytes(before, opened(*taken));
    }
    const char *notes = write_text("notes.nav", "not a mesh");
    assert_contains(complaint(navsweep("map", "edit", map, "--force", "-o", notes)), "destroy");
    assert_contains(complaint(navsweep("map", "edit", map, "--edit=block:4", "--edit=block:5",
                                       "--force", "-o", map)),
                    "no area 5");
    assert_same_bytes(before, opened(map));
    assert_contains(said(navsweep("map", "edit", map, "--edit=delete:4", "--force", "-o", map)),
                    "nav_add_to_selected_set_by_id 4; nav_delete");
    assert_same_bytes(edited(before, NS_NAMES("delete:4")), opened(map));
}

TEST(the_extension_must_suit_the_mesh)
{
    const char *map = write_nav("row.nav", &ROW);
    for (const char *const *name = NS_NAMES("x.aas", "x.bin", "x"); *name != NULL; name++) {
        assert_contains(complaint(navsweep("map", "edit", map, "-o", scratch(*name))),
                        "a Source .nav");
        assert_int_not_equal(access(scratch(*name), F_OK), 0);
    }
    for (const char *const *name = NS_NAMES("x.nav", "x.aas", "x.json"); *name != NULL; name++) {
        for (const char *const *command = NS_NAMES("edit", "bake"); *command != NULL; command++) {
            assert_contains(
                complaint(navsweep("map", *command, "maps/tower.json", "-o", scratch(*name))),
                ".mset");
        }
    }
    said(navsweep("map", "bake", "maps/tower.json", "--format=mset", "-o", scratch("baked.nav")));
    said(navsweep("map", "edit", "maps/tower.json", "-o", scratch("baked.bin")));
    said(
        navsweep("map", "edit", scratch("baked.nav"), "--profile=neo", "-o", scratch("again.nav")));
    assert_same_bytes(opened(scratch("baked.bin")), opened(scratch("again.nav")));
}

TEST(a_map_gives_the_mesh_beside_it)
{
    said(navsweep("map", "edit", sample("cstrike/maps/MkZk_fy_bighouse_v1.bsp"), "-o",
                  scratch("beside.nav")));
    assert_same_bytes(opened(sample("cstrike/maps/MkZk_fy_bighouse_v1.nav")),
                      opened(scratch("beside.nav")));
}

TEST(diff_finds_the_ground_that_is_cut_off)
{
    const NsMapFile row = opened(write_nav("row.nav", &ROW));
    cJSON *diff = mirrored_diff(row, edited(row, NS_NAMES("unlink:3:4", "mark:1:STOP")));
    assert_string_equal(listed(diff, "areas_cut_off"), "[4]");
    assert_string_equal(listed(diff, "links_removed"), "[[3,4]]");
    assert_string_equal(listed(diff, "areas_changed"), "[1]");
    assert_string_equal(listed(diff, "share_of_ground_lost"), "0.25");
    assert_contains(listed(diff, "areas"), "\"attributes\":\"STOP\"");
    cJSON_Delete(diff);
    diff = mirrored_diff(row, edited(row, NS_NAMES("delete:3")));
    assert_string_equal(listed(diff, "areas_cut_off"), "[4]");
    assert_string_equal(listed(diff, "share_of_ground_lost"), "0.5");
    cJSON_Delete(diff);
    diff = mirrored_diff(row, edited(row, NS_NAMES("split:4:y:50")));
    assert_string_equal(listed(diff, "areas_cut_off"), "[]");
    assert_string_equal(listed(diff, "share_of_ground_lost"), "0");
    cJSON_Delete(diff);
}

/* A JSON map is baked in u, and a Detour mesh is usually in metres. */
TEST(a_detour_mesh_needs_no_map_to_give_its_unit)
{
    const char *old = scratch("bare-old.bin");
    const char *new = scratch("bare-new.bin");
    said(navsweep("map", "bake", "maps/pipe.json", "-o", old));
    said(navsweep("map", "edit", old, "--edit=block:7", "-o", new));
    const char *alone = said(navsweep("map", "diff", old, new, "--format=json"));
    assert_contains(alone, "\"areas_removed\":\t[7]");
    assert_string_equal(alone,
                        said(navsweep("map", "diff", "maps/pipe.json", new, "--format=json")));
    assert_contains(complaint(navsweep("map", "diff", old, new, "--scale=1")), "scale");

    const char *metres = scratch("bare-metres.bin");
    said(navsweep("map", "bake",
                  write_text("floor.obj", "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n"), "-o",
                  metres));
    assert_contains(complaint(navsweep("map", "diff", old, metres)), "different units");
}

TEST(diff_matches_renumbered_areas_by_shape)
{
    /* The same rooms from the other end, but that the first is smaller and the last slopes. */
    const NavFile backwards = {.areas = {{600, 0, 800, 200, 0, .west = 2, .east_rise = 9},
                                         {400, 0, 600, 200, 0, .east = 1, .west = 3},
                                         {200, 0, 400, 200, 0, .east = 2},
                                         {50, 0, 200, 200, 0, .east = 3}}};
    cJSON *diff = mirrored_diff(opened(write_nav("row.nav", &ROW)),
                                opened(write_nav("back.nav", &backwards)));
    assert_string_equal(listed(diff, "areas_renumbered"), "[[4,1],[3,2],[2,3],[1,4]]");
    assert_string_equal(listed(diff, "areas_added"), "[]");
    assert_string_equal(listed(diff, "areas_changed"), "[1,4]");
    assert_string_equal(listed(diff, "links_removed"), "[[2,1]]");
    assert_string_equal(listed(diff, "links_added"), "[]");
    assert_string_equal(listed(diff, "areas_cut_off"), "[1]");
    cJSON_Delete(diff);
}

TEST(diff_writes_each_format_over_its_own_output_only)
{
    const char *old = write_nav("row.nav", &ROW);
    const char *new = scratch("cut <1>.nav");
    said(navsweep("map", "edit", old, "--edit=block:4", "-o", new));
    const char *const outputs[][2] = {{"d.txt", "! cut off: 4\n- link 3:4: 600,100,0"},
                                      {"d.json", "\"areas_cut_off\""},
                                      {"d.svg", "cut &#60;1&#62;.nav"}};
    for (int i = 0; i < 2 * NS_COUNT_OF(outputs); i++) {
        said(navsweep("map", "diff", old, new, "-o", scratch(outputs[i / 2][0])));
        assert_contains(read_text(scratch(outputs[i / 2][0])), outputs[i / 2][1]);
    }
    assert_contains(read_text(scratch("d.svg")), "<path class=\"cut-off\" d=\"M");
    assert_contains(complaint(navsweep("map", "diff", old, new, "-o", new)), "holds a map");
    assert_contains(complaint(navsweep("map", "diff", old, "maps/tower.json")), "one format");
    assert_contains(complaint(navsweep("map", "diff", old)), "OLD NEW");
}

static const char *in_repository(const char *script)
{
    char *program = realpath(getenv("NAVSWEEP"), NULL);
    const char *setup =
        "cd \"$1\" && export N=\"$2\" GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 && "
        "unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE && mkdir -p repo && cd repo";
    const Run run = finish_program(start_other_program(
        "/bin/sh", NS_NAMES("-ec", text_of("%s\n%s", setup, script), "sh", scratch(""), program)));
    free(program);
    return said(run);
}

TEST(git_shows_a_changed_added_renamed_or_deleted_mesh)
{
    needed("/usr/bin/git");
    write_nav("row.nav", &ROW);
    in_repository(
        "git init -q; git config user.name Test; git config user.email test@example.invalid\n"
        "git config diff.navmesh.command '\"$N\" map diff --'\n"
        "echo '*.nav diff=navmesh' > .gitattributes; cp ../row.nav './-a b.nav'; git add -A");
    assert_contains(in_repository("git diff --cached"),
                    "from /dev/null to b/-a b.nav\nAreas: 4 added");
    assert_contains(in_repository("git commit -qm one; \"$N\" map edit --edit block:4 --force -o "
                                  "'./-a b.nav' ../row.nav; git diff"),
                    "from a/-a b.nav to b/-a b.nav\nAreas: 0 added, 0 removed, 0 changed. Links: 0 "
                    "added, 1 removed");
    assert_contains(in_repository("mv './-a b.nav' c.nav; git add -A; git diff --cached -M10"),
                    "from a/-a b.nav to b/c.nav\nAreas: 0 added");
    const char *last = in_repository(
        "git commit -qm two; git rm -q c.nav; echo junk > bad.nav; git add -A; git diff --cached");
    assert_contains(last, "bad.nav cannot be compared");
    assert_contains(last, "from a/c.nav to /dev/null\nAreas: 0 added, 4 removed");
}

TEST(real_pairs_mirror)
{
    cJSON *diff = mirrored_diff(opened(sample("neo/maps/nav/ntre_threadplate_ctg.old.nav")),
                                opened(sample("neo/maps/nav/ntre_threadplate_ctg.nav")));
    assert_string_equal(listed(diff, "areas_added"), "[3532]");
    cJSON_Delete(diff);
    cJSON_Delete(mirrored_diff(opened(sample("neo/maps/nav/ntre_rise_ctg.nav")),
                               opened(sample("neo/maps/nav/ntre_rise_ctg.dispersed.nav"))));
    ns_arena_free(&edit_arena);
}

TEST(an_aas_is_taken_from_its_archive_and_its_links_are_compared)
{
    const char *archive = needed("/usr/share/games/openarena/baseoa/pak1-maps.pk3");
    said(navsweep("map", "edit", text_of("%s:oa_dm1", archive), "-o", scratch("dm1.aas")));
    const NsMapFile mesh = opened(scratch("dm1.aas"));
    cJSON *diff =
        mirrored_diff(mesh, edited(mesh, NS_NAMES("delay:128:130:2", "shift:130:132:0:3",
                                                  "unlink:132:130", "mark:140:DO_NOT_ENTER")));
    assert_string_equal(listed(diff, "links_changed"), "[[128,130],[130,132]]");
    assert_string_equal(listed(diff, "links_removed"), "[[132,130]]");
    assert_string_equal(listed(diff, "areas_changed"), "[140]");
    assert_contains(listed(diff, "links"), "\"time_s\":2.01");
    cJSON_Delete(diff);
    ns_arena_free(&edit_arena);
}

TEST(every_stock_aas_is_copied_exactly)
{
    glob_t found;
    int copied = 0;
    needed("/usr/share/games/openarena/baseoa/pak1-maps.pk3");
    assert_int_equal(glob("/usr/share/games/openarena/baseoa/*.pk3", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        NsMemberList members;
        NsError error;
        assert_true(ns_archive_scan(&edit_arena, &(NsFile){.path = found.gl_pathv[i]}, ns_name_fits,
                                    "*.aas", &members, &error));
        for (int k = 0; k < members.count; k++) {
            const NsMapFile mesh = {members.items[k].file, &NS_FORMAT_QUAKE3_AAS};
            if (mesh.file.bytes != NULL) {
                assert_same_bytes(mesh, edited(mesh, (const char *const[]){NULL}));
                copied++;
            }
        }
        ns_arena_free(&edit_arena);
    }
    globfree(&found);
    assert_true(copied > 0);
}

RUN_TESTS(CASE(edit_replaces_no_file_unasked), CASE(the_extension_must_suit_the_mesh),
          CASE(a_map_gives_the_mesh_beside_it), CASE(diff_finds_the_ground_that_is_cut_off),
          CASE(a_detour_mesh_needs_no_map_to_give_its_unit),
          CASE(diff_matches_renumbered_areas_by_shape),
          CASE(diff_writes_each_format_over_its_own_output_only),
          CASE(git_shows_a_changed_added_renamed_or_deleted_mesh), CASE(real_pairs_mirror),
          CASE(an_aas_is_taken_from_its_archive_and_its_links_are_compared),
          CASE(every_stock_aas_is_copied_exactly))

/* navsweep changes, in real git repositories. */
#include "tests/support/godot.h"
#include "tests/support/nav_writer.h"
#include "tests/support/plugins.h"

static const char SLAB[] = "{'solids': [{'min': [-99, -99, -16], 'max': [%d, 499, 0]}]}";

/* Rooms in a row, from `x` on. Flags change the bytes, and no route. */
static const char *write_row(const char *name, float x, int rooms, int flags)
{
    NavFile file = {0};
    for (int i = 0; i < rooms; i++) {
        file.areas[i] = (NavArea){x + 300 * (float)i,
                                  0,
                                  x + 300 * (float)(i + 1),
                                  300,
                                  .east = i + 1 < rooms ? i + 2 : 0,
                                  .west = i,
                                  .flags = flags};
    }
    return write_nav(name, &file);
}

static void in_repository(const char *commands)
{
    assert_int_equal(run_in_shell(text_of("cd repo && %s", commands)), 0);
}

static void commit(void)
{
    in_repository("git add -A && git -c user.name=test -c user.email=test@example.invalid commit "
                  "-q --no-gpg-sign --allow-empty -m edit");
}

static void begin(void)
{
    setenv("GIT_CONFIG_GLOBAL", "/dev/null", 1);
    setenv("GIT_CONFIG_SYSTEM", "/dev/null", 1);
    if (run_in_shell("rm -rf repo && mkdir -p repo/maps tmp && git init -q repo") != 0) {
        print_message("# skipping: git is not installed\n");
        skip();
    }
    write_json("repo/maps/yard.json", text_of(SLAB, 999));
    write_row("repo/maps/yard.nav", 0, 3, 0);
    commit();
}

/* It must leave no file behind, and the repository as it was. */
static Run changes(const char *folder, const char *arguments)
{
    const int status =
        run_in_shell(text_of("(cd repo/%s && TMPDIR=%s \"$PROGRAM\" changes %s -q --set mode=trips "
                             "--set bots=4 --set seconds=10) >comment 2>errors",
                             folder, scratch("tmp"), arguments));
    assert_int_equal(run_in_shell("[ -z \"$(ls tmp)$(git -C repo status --porcelain)\" ]"), 0);
    return (Run){status, read_text(scratch("comment")), read_text(scratch("errors"))};
}

static Run check(const char *arguments, int status, const char *words)
{
    const Run run = changes(".", arguments);
    assert_contains(text_of("%s%s", run.out, run.err), words);
    assert_int_equal(run.status, status);
    assert_null(strstr(run.out, scratch("tmp")));
    return run;
}

TEST(no_changed_mesh_is_a_pass_that_says_so)
{
    begin();
    write_text("repo/VERSION", "12\n");
    write_text("repo/empty", "");
    write_json("repo/maps/shed.json", text_of(SLAB, 1099));
    in_repository("echo >>maps/yard.json && chmod +x maps/yard.nav");
    commit();
    assert_contains(check("HEAD~ HEAD", 0, "pass. No mesh has changed.").out,
                    "maps/shed.json is new or has changed");
    check("HEAD~ HEAD mpas", 2, "did not match");
    check("HEAD~9 HEAD", 2, "HEAD~9: git knows no such revision");
    check("HEAD", 2, "OLD_REV NEW_REV");
}

TEST(one_bad_mesh_among_several_fails_the_one_gate)
{
    static const char ODD[] = "repo/maps/-a b*\"\n$(x):é";
    begin();
    write_json(text_of("%s.json", ODD), text_of(SLAB, 999));
    write_row(text_of("%s.data", ODD), 0, 3, 0);
    write_row("repo/gone.nav", 5000, 2, 0);
    write_row("repo/before.nav", 7000, 2, 0);
    commit();
    write_row("repo/maps/yard.nav", 0, 3, 0x100);
    write_row(text_of("%s.data", ODD), 0, 2, 0);
    write_row("repo/fresh.nav", 9000, 2, 0);
    in_repository("rm gone.nav && mv before.nav after.nav");
    commit();
    const Run run =
        check("HEAD~ HEAD", 1, "fail (of 5 meshes, 1 failed, 0 undecided, 1 passed, 3 had nothing");
    assert_contains(run.out, "cannot reach 33 % of the ground");
    assert_contains(run.out, "Areas: 0 added, 1 removed, 0 changed.");
    assert_contains(run.out, "maps/yard.nav: pass");
    assert_contains(run.out, "after.nav (was before.nav): its bytes are the same");
    assert_contains(run.out, "gone.nav: deleted");
    assert_contains(run.out, "fresh.nav: added");
    check("HEAD HEAD~", 0, "2 passed");
    assert_contains(changes("maps", "HEAD~ HEAD").out, "of 5 meshes");
    assert_contains(changes("maps", "HEAD~ HEAD yard.nav").out, "pass (of 1 mesh,");
}

TEST(a_mesh_that_is_renamed_and_edited_is_known_by_its_ground)
{
    begin();
    in_repository("rm maps/yard.*");
    write_json("repo/maps/master.json", text_of(SLAB, 1099));
    write_row("repo/maps/master.nav", 0, 2, 0);
    commit();
    const Run run = check("HEAD~ HEAD", 1, "maps/master.nav (was maps/yard.nav): fail");
    assert_contains(run.out, "maps/master.json changed too");
}

TEST(without_geometry_nothing_passes_unasked)
{
    begin();
    in_repository("mkdir -p ../game/maps && mv maps/yard.json ../game/maps");
    write_row("repo/maps/yard.nav", 0, 3, 0x100);
    commit();
    check("HEAD~ HEAD", 1, "--geometry inferred");
    check("HEAD~ HEAD --geometry inferred", 0, "This is in inferred geometry");
    check("HEAD~ HEAD --game-dir ../game", 0, "Played in ../game/maps/yard.json");
    in_repository("echo '*.json' >.git/info/exclude && cp ../game/maps/yard.json maps");
    check("HEAD~ HEAD --keep ../played", 0, "Played in maps/yard.json. Its results are in 1.db.");
    assert_int_equal(navsweep("replay", scratch("played/1.db"), "--match", "2").status, 0);
    check("HEAD~ HEAD --keep ../played", 2, "not empty");
    for (int i = 0; i < 2; i++) {
        check("HEAD~ HEAD -o ../comment.md", 0, "");
    }
    assert_contains(read_text(scratch("comment.md")), "**Gate:** pass");
}

TEST(a_damaged_mesh_is_an_error_and_the_others_are_still_judged)
{
    begin();
    write_row("repo/maps/hall.data", 0, 2, 0);
    write_row("repo/maps/shed.nav", 0, 1, 0);
    commit();
    write_row("repo/maps/yard.nav", 0, 3, 0x100);
    in_repository("echo oops >maps/hall.data && truncate -s 30 maps/shed.nav && : >maps/new.nav");
    commit();
    const Run run = check("HEAD~ HEAD", 2, "1 passed, 3 could not be played");
    assert_contains(run.out, "maps/hall.data: is no longer a mesh");
    assert_contains(run.out, "maps/shed.nav: byte");
}

TEST(an_lfs_pointer_is_resolved_by_git_or_else_refused)
{
    begin();
    write_text("repo/.gitattributes", "*.nav filter=lfs\n");
    write_text("repo/maps/yard.nav",
               "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n");
    commit();
    check("HEAD~ HEAD", 2, "maps/yard.nav: is a Git LFS pointer");
    if (run_in_shell("cd repo && git lfs install --local") != 0) {
        print_message("# skipping the rest: git-lfs is not installed\n");
        skip();
    }
    write_row("repo/maps/yard.nav", 0, 2, 0);
    commit();
    in_repository("git show HEAD:maps/yard.nav | grep -q git-lfs");
    check("HEAD~2 HEAD", 1, "cannot reach 33 %");
}

/* Three squares in a row, of which it has the first `count`. */
static void write_godot_mesh(int count, const char *more)
{
    static const char POLYGONS[] = "[0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], ";
    write_json("repo/game/way.tres",
               text_of("[gd_resource type='NavigationMesh' format=3]\n[resource]\n%s\n"
                       "vertices = PackedVector3Array(-9,0,0, -3,0,0, 3,0,0, 9,0,0, "
                       "-9,0,6, -3,0,6, 3,0,6, 9,0,6)\npolygons = [%.*s]\n",
                       more, count * (int)strlen(POLYGONS) / 3, POLYGONS));
}

#define SCENE "[gd_scene format=3]\n"
#define YARD SCENE EXTERNAL("1", "res://way.tscn") FLOOR INSTANCE("Way", ".", "1")

TEST(a_godot_scene_is_played_whichever_file_changes_its_mesh)
{
    begin();
    in_repository("mkdir game && touch game/project.godot");
    write_json("repo/game/yard.tscn", YARD);
    write_json("repo/game/way.tscn", SCENE EXTERNAL("1", "way.tres")
                                         ROOT NODE("R", "NavigationRegion3D",
                                                   ".") "navigation_mesh = ExtResource('1')\n");
    write_godot_mesh(3, "");
    commit();
    check("HEAD~ HEAD", 0, "game/yard.tscn: added");
    write_json("repo/game/red.tres", "[gd_resource type='StandardMaterial3D' format=3]\n");
    write_json("repo/game/menu.tscn", SCENE "<<<<<<< HEAD\n");
    write_godot_mesh(3, "resource_name = 'way'");
    commit();
    check("HEAD~ HEAD", 0, "No mesh has changed");
    write_godot_mesh(2, "");
    commit();
    const Run run = check("HEAD~ HEAD", 1, "fail (of 1 mesh,");
    assert_contains(run.out, "game/yard.tscn: fail");
    assert_contains(run.out, "Areas: 0 added, 1 removed");
    check("HEAD~ HEAD game/red.tres", 0, "No mesh has changed");
    write_json("repo/game/yard.tscn", YARD AT(0, 0, -2));
    commit();
    check("HEAD~ HEAD", 1, "game/yard.tscn: fail");
    in_repository("rm game/way.tres");
    commit();
    check("HEAD~ HEAD", 2, "\"way.tres\" is missing");
}

TEST(a_model_that_is_named_as_a_mesh_is_played_in_its_level)
{
    static const char ROW[] = "v 0 0 0\nv 0 0 6\nv 6 0 6\nv 6 0 0\nv 12 0 6\nv 12 0 0\nf 1 2 3 4\n";
    begin();
    write_text("repo/hall.nav.obj", text_of("%sf 4 3 5 6\n", ROW));
    commit();
    write_text("repo/hall.nav.obj", ROW);
    commit();
    check("HEAD~ HEAD", 2, "give --geometry");
    write_text("repo/hall.obj", text_of("%sf 4 3 5 6\n", ROW));
    commit();
    assert_contains(check("HEAD~2 HEAD", 1, "hall.nav.obj: fail").out, "hall.obj changed too");
}

#define MARKET "repo/game/market.tscn"

static void commit_market(const char *scene, const char *more)
{
    write_text(MARKET, text_of("%s\n%s", scene, more));
    commit();
}

static const char *box(const char *place, const char *size)
{
    return text_of("[node name=\"Crate\" type=\"CSGBox3D\" parent=\"Region\"]\n"
                   "transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, %s)\n"
                   "use_collision = true\nsize = Vector3(%s)\n",
                   place, size);
}

TEST(a_scene_whose_solids_change_without_a_bake_is_checked)
{
    const char *whole = read_text("maps/market/market.tscn");
    const char *stall = strstr(whole, "[node name=\"Stall\"");
    const char *baked = text_of("%.*s", (int)(stall - whole), whole);
    begin();
    in_repository("mkdir game && touch game/project.godot");
    commit_market(baked, "");
    commit_market(baked, stall);
    const Run run = check("HEAD~ HEAD", 1, "fail (of 1 mesh, 1 failed");
    assert_contains(run.out, "1 new finding: stall at (");
    assert_contains(run.out, "blocked by Region/Stall");
    check("HEAD HEAD~", 0, "no matches were played");
    commit_market(whole, "[node name=\"Sun\" type=\"OmniLight3D\" parent=\".\"]\n");
    check("HEAD~ HEAD", 0, "**Gate:** pass. No mesh has changed.\n");
    commit_market(whole, box("0, 3.5, 0", "1, 1, 1"));
    commit_market(whole, box("0.5, 3.5, 1", "1, 1, 1"));
    check("HEAD~ HEAD", 0, "game/market.tscn: pass. The geometry has changed");
}

static void commit_yard(const char *solid)
{
    write_json("repo/maps/yard.json",
               text_of("{'solids': [{'min': [-99, -99, -16], 'max': [999, 499, 0]}, %s]}", solid));
    commit();
}

TEST(a_solid_that_is_put_on_an_unchanged_mesh_never_passes)
{
    begin();
    commit_yard("{'min': [100, 400, 0], 'max': [140, 440, 99]}");
    check("HEAD~ HEAD", 0, "pass. maps/yard.json has changed and the mesh has not");
    commit_yard("{'min': [590, -99, 0], 'max': [610, 499, 200]}");
    check("HEAD~2 HEAD", 1, "maps/yard.nav: fail");
    commit_yard("{'min': [50, 50, 0], 'max': [51, 51, 99]}");
    assert_contains(check("HEAD~3 HEAD", 1, "maps/yard.nav: undecided").out,
                    "navsweep run maps/yard.nav --geometry maps/yard.json");
    in_repository("git mv maps/yard.nav maps/court.nav && git mv maps/yard.json maps/court.json");
    commit();
    check("HEAD~4 HEAD", 1, "(was maps/yard.nav): undecided");
    in_repository("rm maps/court.json");
    commit();
    check("HEAD~ HEAD", 1, "its geometry is gone");
}

TEST(a_shape_in_a_file_of_its_own_is_part_of_its_level)
{
    static const char SHAPE[] =
        "[gd_resource type='BoxShape3D' format=3]\n[resource]\nsize = Vector3(%d, 2, 1)\n";
    begin();
    in_repository("mkdir game && touch game/project.godot");
    write_json("repo/game/yard.tscn",
               SCENE EXTERNAL("1", "res://wall.tres") SQUARE_MESH FLOOR REGION("R")
                   NODE("Wall", "StaticBody3D", ".") AT(-3, 1, 2)
                       NODE("Shape", "CollisionShape3D", "Wall") "shape = ExtResource('1')\n");
    write_json("repo/game/wall.tres", text_of(SHAPE, 1));
    commit();
    write_json("repo/game/wall.tres", text_of(SHAPE, 10));
    commit();
    check("HEAD~ HEAD", 1, "blocked by Wall");
}

RUN_TESTS(CASE(a_scene_whose_solids_change_without_a_bake_is_checked),
          CASE(a_solid_that_is_put_on_an_unchanged_mesh_never_passes),
          CASE(a_shape_in_a_file_of_its_own_is_part_of_its_level),
          CASE(a_godot_scene_is_played_whichever_file_changes_its_mesh),
          CASE(a_model_that_is_named_as_a_mesh_is_played_in_its_level),
          CASE(no_changed_mesh_is_a_pass_that_says_so),
          CASE(one_bad_mesh_among_several_fails_the_one_gate),
          CASE(a_mesh_that_is_renamed_and_edited_is_known_by_its_ground),
          CASE(without_geometry_nothing_passes_unasked),
          CASE(a_damaged_mesh_is_an_error_and_the_others_are_still_judged),
          CASE(an_lfs_pointer_is_resolved_by_git_or_else_refused))

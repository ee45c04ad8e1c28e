/* Levels that are in metres, and levels that are far from zero. */
#include <regex.h>

#include "nav/base/random.h"
#include "tests/support/pages.h"
#include "tests/support/recast.h"

#define SUCCEEDS(...) succeeded(navsweep(__VA_ARGS__))
#define TRIPS "--mode=trips", "--bots=2", "--seconds=25", "--repeats=1", "--arms=master"

/* How a level is saved. */
typedef struct Saving {
    const char *name;
    NsVec3 offset_m; /* with y up */
    double units_per_m;
    bool z_up;
} Saving;

#define FRAME(saving)                                                                              \
    text_of("--scale=%g", 1 / (saving).units_per_m), (saving).z_up ? "--up=z" : "--up=y"

static const Saving PLAIN = {.name = "plain", .units_per_m = 1};
static const Saving FAR = {"far", {-50000, 5000, 50000}, 1, false};

static const char *succeeded(Run run)
{
    assert_string_equal(run.status == 0 ? "" : run.err, "");
    return run.out;
}

static const char *file_of(Saving saving, const char *ending)
{
    return scratch(text_of("%s%s", saving.name, ending));
}

static const char *point(Saving saving, const char *between, NsVec3 at_m)
{
    const double x = ((double)at_m.x + saving.offset_m.x) * saving.units_per_m;
    const double y = ((double)at_m.y + saving.offset_m.y) * saving.units_per_m;
    const double z = ((double)at_m.z + saving.offset_m.z) * saving.units_per_m;
    return text_of("%.10g%s%.10g%s%.10g", x, between, saving.z_up ? -z : y, between,
                   saving.z_up ? y : z);
}

static const char *box(Saving saving, const char *name, NsVec3 min, NsVec3 max)
{
    const char *text = text_of("o %s\n", name);
    for (int i = 0; i < 8; i++) {
        const NsVec3 corner = {i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z};
        text = text_of("%sv %s\n", text, point(saving, " ", corner));
    }
    return text_of("%sf -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -7 -3 -4\nf -6 -2 -1 -5\n"
                   "f -8 -6 -5 -7\nf -4 -3 -1 -2\n",
                   text);
}

/* A wall with a beam over its doorway, and a mesh for an agent that could pass beneath. */
static const char *write_yard(Saving saving)
{
    const char *path =
        write_text(text_of("%s.obj", saving.name),
                   text_of("%s%s%s%s", box(saving, "floor", ns_vec(0, -1, 0), ns_vec(24, 0, 16)),
                           box(saving, "wall", ns_vec(11, 0, 0), ns_vec(12, 3, 4)),
                           box(saving, "wall", ns_vec(11, 0, 8), ns_vec(12, 3, 12)),
                           box(saving, "beam", ns_vec(11, 1.5f, 4), ns_vec(12, 3, 8))));
    SUCCEEDS("map", "bake", path, FRAME(saving), "--set=bake.agent_height=1",
             "--set=bake.tile_size=16", "-o", file_of(saving, "-low.bin"));
    return path;
}

/* Returns the id of a stall at the beam. */
static const char *play_trap(Saving saving)
{
    SUCCEEDS("run", write_yard(saving), FRAME(saving), "--mesh", file_of(saving, "-low.bin"), TRIPS,
             "-o", file_of(saving, "-trap.db"));
    const char *row = query(file_of(saving, "-trap.db"),
                            "SELECT event_id FROM event_list WHERE kind = 'stall' AND"
                            " blocker = 'beam' ORDER BY value DESC LIMIT 1");
    return text_of("%.*s", (int)strcspn(row, "\n"), row);
}

static const char *without_u(const char *text)
{
    regex_t pattern;
    regmatch_t found;
    assert_int_equal(regcomp(&pattern, "[0-9][ \n]+u([^a-z_]|$)|setpos", REG_EXTENDED), 0);
    const bool has = regexec(&pattern, text, 1, &found, 0) == 0;
    regfree(&pattern);
    assert_string_equal(has ? text + found.rm_so : "", "");
    return text;
}

TEST(no_command_gives_a_length_in_u_whatever_the_files_unit)
{
    const Saving savings[] = {PLAIN, {"centimetres", {5000, 0, -5000}, 100, true}};
    for (int i = 0; i < NS_COUNT_OF(savings); i++) {
        const Saving saving = savings[i];
        const char *event = play_trap(saving);
        const char *db = file_of(saving, "-trap.db");
        const char *level = file_of(saving, ".obj");
        const char *mesh = text_of("--mesh=%s", file_of(saving, "-low.bin"));
        assert_contains(without_u(SUCCEEDS("report", db, "--full")), "cells of 4 m");
        const char *spots = without_u(SUCCEEDS("spots", db));
        assert_contains(spots, "about 3 m from its centre");
        assert_contains(spots, i == 0 ? "    at (1" : "    at (501");
        assert_contains(without_u(SUCCEEDS("explain", db, "--event", event)), "within 3.13 m");
        assert_contains(without_u(SUCCEEDS("replay", db, "--event", event)), "digest is the same");
        assert_contains(
            without_u(SUCCEEDS("shrink", db, "--event", event, "-o", file_of(saving, ".json"))),
            "jittered by 0.25 m");
        assert_contains(without_u(SUCCEEDS("hunt", level, FRAME(saving), mesh, "--tries=150",
                                           "--arms=master", "-o", file_of(saving, "-hunt"))),
                        "beam");
        assert_contains(without_u(SUCCEEDS("map", "check", level, FRAME(saving), mesh)), "beam");
        assert_contains(without_u(SUCCEEDS("map", "plot", level, FRAME(saving))), " m</text>");
        assert_contains(SUCCEEDS("map", "path", level, FRAME(saving), "--from",
                                 point(saving, ",", ns_vec(2, 0, 2)), "--to",
                                 point(saving, ",", ns_vec(5, 0, 6))),
                        i == 0 ? "length 5 " : "length_m 5 ");
        assert_contains(SUCCEEDS("map", "path", level, FRAME(saving), "--from",
                                 point(saving, ",", ns_vec(2, 0, 2)), "--to",
                                 point(saving, ",", ns_vec(90, 0, 6))),
                        "more than 4 m off the mesh");
    }
}

TEST(the_viewer_measures_in_metres_and_gives_the_files_coordinates)
{
    const char *event = play_trap(FAR);
    SUCCEEDS("replay", file_of(FAR, "-trap.db"), "--event", event, "-o", scratch("page.html"));
    browse(scratch("page.html"), 0);
    assert_contains(without_u(page_text("document.body.innerText")),
                    "There is 1.5 m of headroom. The bot is 2 m tall");
    assert_contains(page_text("byId('cut-height').textContent"), "y = 500");
    assert_string_equal(page_text("positionText(state.map, [32, 64, 16])"),
                        "-49999.00 5000.50 49998.00");
    assert_contains(without_u(page_text(
                        "(() => { const texts = []; CanvasRenderingContext2D.prototype.fillText ="
                        " text => texts.push(text); draw(); return texts.join('|'); })()")),
                    "bot is 2 m");
}

/* Measured from where the level was moved to. */
static const char *events_of(Saving saving)
{
    return query(file_of(saving, ".db"),
                 text_of("WITH start (x0, y0, z0) AS (VALUES (%s)) SELECT digest, kind, area,"
                         " printf('%%.4f %%.4f %%.4f', round(x - x0, 4) + 0, round(y - y0, 4) + 0,"
                         " round(z - z0, 4) + 0) FROM event_list JOIN match_list USING (match_id),"
                         " start ORDER BY match_id, event_id",
                         point(saving, ",", ns_vec(0, 0, 0))));
}

static const char *play_with_overlay(Saving saving)
{
    const Saving in_u = {"", saving.offset_m, 32, true};
    const char *overlay =
        write_json(text_of("%s-overlay.json", saving.name),
                   text_of("{'solids': [{'name': 'crate', 'min': [%s], 'max': [%s]}],"
                           " 'props': [{'position': [%s], 'size': [16, 16, 16]}]}",
                           point(in_u, ",", ns_vec(10, 0, 15)), point(in_u, ",", ns_vec(13, 3, 13)),
                           point(in_u, ",", ns_vec(4, 0, 4))));
    SUCCEEDS("run", write_yard(saving), "--overlay", overlay, TRIPS, "-o", file_of(saving, ".db"));
    return events_of(saving);
}

TEST(a_level_that_is_moved_far_plays_the_same_moved)
{
    const Saving near = {.name = "near", .units_per_m = 1};
    const char *expected = play_with_overlay(near);
    assert_contains(expected, "stuck");
    const int links = INFO("links", file_of(near, "-low.bin"));
    NsRandom random = ns_random_seeded(7);
    for (int i = 0; i < 6; i++) {
        float axes[3];
        for (int k = 0; k < 3; k++) {
            /* Whole hundreds, as origins are, so that the world is the same to the last bit. */
            const float far_m = 100.0f * (float)(21 + ns_random_below(&random, 600));
            axes[k] = i < 3 && k != i ? 0 : ns_random_below(&random, 2) ? far_m : -far_m;
        }
        const Saving saving = {text_of("moved%d", i), ns_vec(axes[0], axes[1], axes[2]), 1, false};
        assert_string_equal(play_with_overlay(saving), expected);
        /* Its tiles must join, though their floats are millimetres apart. */
        assert_int_equal(INFO("links", file_of(saving, "-low.bin")), links);
    }
}

TEST(a_far_mesh_is_saved_edited_and_compared_in_its_own_coordinates)
{
    const char *level = write_yard(FAR);
    const char *mesh = file_of(FAR, "-low.bin");
    SUCCEEDS("map", "bake", level, "-o", scratch("baked.obj"));
    assert_contains(read_text(scratch("baked.obj")), "v -49999.1 5000.00");
    assert_contains(SUCCEEDS("map", "path", mesh, "--from=-49998,50002", "--to=-49995,50006"),
                    "[[-49998,5000.001,50002],[-49995,5000.001,50006]]");
    SUCCEEDS("map", "edit", mesh, "--edit=link:1:8", "-o", scratch("edited.bin"));
    const char *diff = SUCCEEDS("map", "diff", mesh, scratch("edited.bin"));
    assert_contains(diff, "0 added, 0 removed, 0 changed. Links: 1 added, 0 removed");
    assert_contains(diff, "link 1:8: -4999");
    write_yard(PLAIN);
    assert_contains(navsweep("map", "diff", file_of(PLAIN, "-low.bin"), mesh).err, "too far apart");
    assert_contains(navsweep("map", "info", level, "--mesh", file_of(PLAIN, "-low.bin")).err,
                    "from the level's origin");
}

TEST(a_far_sets_volumes_and_links_are_where_it_says)
{
    write_yard(FAR);
    NsMap map;
    load_map(&map, write_text("far.gset", "c -49998 5000 50002 -49980 5000 50002 0.6 1 5 8\n"
                                          "f far.obj\nv 3 1 4999 5002\n-49998 5000 50002\n"
                                          "-49998 5000 50008\n-49992 5000 50002\n"));
    assert_near(map.bake.volumes[0].low_z, -32, 0);
    assert_near(map.bake.volumes[0].high_z, 64, 0);
    assert_near(map.bake.volumes[0].corners[1].y, -256, 0);
    assert_near(map.bake.links[0].to.x, 640, 0);
    ns_map_free(&map);
}

TEST(a_far_drill_and_its_trace_move_points_but_not_velocities)
{
    const char *scenario = write_json(
        "drill.json",
        text_of("{'mode': 'drill', 'seconds': 3, 'arms': ['master'], 'maps': ['%s'],"
                " 'drill': {'spot': [-49995, 5000, 50005], 'jitter_u': 0, 'bots': [{'position':"
                " [-49995, 5000, 50005], 'velocity': [2, 0, 0], 'orders': [{'to': [-49992, 5000,"
                " 50005]}]}], 'props': [{'position': [-49998, 5000, 50002], 'size': [1, 1, 1]}]}}",
                write_yard(FAR)));
    SUCCEEDS("run", scenario, "--repeats=1", "-o", scratch("drill.db"));
    const char *trace = SUCCEEDS("replay", scratch("drill.db"), "--match=1", "--format=jsonl");
    assert_contains(trace, "\"position\":[-49994.");
    assert_contains(trace, "\"velocity\":[2.");
    assert_contains(trace, "\"destination\":[-49992.0000,5000.0000,50005.0000]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(no_command_gives_a_length_in_u_whatever_the_files_unit),
        CASE(the_viewer_measures_in_metres_and_gives_the_files_coordinates),
        CASE(a_level_that_is_moved_far_plays_the_same_moved),
        CASE(a_far_mesh_is_saved_edited_and_compared_in_its_own_coordinates),
        CASE(a_far_sets_volumes_and_links_are_where_it_says),
        CASE(a_far_drill_and_its_trace_move_points_but_not_velocities)};
    return cmocka_run_group_tests(tests, open_scratch, close_browser);
}

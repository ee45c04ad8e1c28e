/* The viewer, worked in headless Chromium with a mouse, fingers and keys. */
#include "tests/support/pages.h"
#include "tests/support/ring.h"
#include "tests/support/runs.h"

#define PAGE scratch("page.html")
#define NASTY "</script><img src=x onerror=oops()><i>&amp;<!--"
#define TEXT_OF(selector) page_text("document.querySelector('" selector "').textContent")
#define SECONDS page_number("parseFloat(byId('time').textContent)")
#define PANE ".pane canvas"

/* What is on the canvases, from the bottom one up, as [red, green, blue] by pixel. */
#define PIXELS                                                                                     \
    "(() => { draw(); const all = new OffscreenCanvas(480, 240).getContext('2d');"                 \
    " const stage = byId('stage').getBoundingClientRect(); all.scale(480 / stage.width, 240 / "    \
    "stage.height);"                                                                               \
    " byId('stage').querySelectorAll('canvas').forEach(canvas => { const box = "                   \
    "canvas.getBoundingClientRect();"                                                              \
    " all.drawImage(canvas, box.x - stage.x, box.y - stage.y, box.width, box.height); });"         \
    " const { data } = all.getImageData(0, 0, 480, 240);"                                          \
    " return Array.from({ length: 480 * 240 }, (_, i) => data.subarray(4 * i, 4 * i + 3)); })()"

#define RED "r > 190 && g < 90 && b < 90"
#define YELLOW "r > 200 && g > 150 && b < 130"
#define MESH "g > r + 15 && b > r + 10 && g > 150"

static double count_pixels(const char *test)
{
    return page_number(text_of("%s.filter(([r, g, b]) => %s).length", PIXELS, test));
}

static double picture(void)
{
    return page_number(PIXELS
                       ".reduce((hash, [r, g, b]) => (Math.imul(hash, 31) + r + g + b) | 0, 0)");
}

/* The picture changes with the action. */
#define assert_redraws(action)                                                                     \
    do {                                                                                           \
        const double before = picture();                                                           \
        action;                                                                                    \
        assert_true(picture() != before);                                                          \
    } while (0)

static const char *door(void)
{
    static const char *db;
    return db = db != NULL ? db : played("door.db", "scenarios/door-leaf.json", "--repeats", "8");
}

static void await(const char *condition)
{
    for (int frames = 0; page_number(condition) == 0; frames++) {
        assert_true(frames < 2000);
    }
}

TEST(a_report_opens_on_its_worst_spot_and_each_number_can_be_clicked)
{
    check_success(navsweep("report", door(), "-o", PAGE));
    browse(PAGE, 0);
    assert_contains(TEXT_OF("#finding"), "against “door leaf”");
    assert_contains(TEXT_OF("#finding"), " u sideways");
    assert_contains(TEXT_OF("#detail"), "navsweep replay door.db --event");
    assert_int_equal(page_number("document.querySelectorAll('.pane').length"), 2);
    assert_true(count_pixels(RED) > 100 && count_pixels(YELLOW) > 200 && count_pixels(MESH) > 5000);

    const int count = (int)page_number("DATA.places.length");
    assert_true(count >= 2);
    /* Slowly, so that no incident ends between two of these steps. */
    click("#view-3d");
    for (int i = 0; i < 3; i++) {
        press("<");
    }
    for (int rank = count; rank > 0; rank--) {
        click("#whole");
        assert_string_equal(TEXT_OF("#finding"), "");
        page_text(text_of("[...document.querySelectorAll('.pane .rank')].find(each => "
                          "each.textContent === '%d').id = 'it'",
                          rank));
        click("#it");
        assert_int_equal(page_number("document.querySelector('#finding .rank').textContent"), rank);
        assert_string_equal(TEXT_OF("#play"), "Pause");
    }
    const double started_s = SECONDS;
    await(text_of("parseFloat(byId('time').textContent) > %g", started_s));
    press(" ");
    assert_string_equal(TEXT_OF("#play"), "Play");

    press("n");
    assert_int_equal(page_number("state.place.rank"), 2);
    press("p");
    click("#spot2 .rank");
    await("state.place.rank === 2");
    assert_between(page_number("byId('spots').getBoundingClientRect().top"), -1, 1);
    click("a.term");
    await("document.querySelector('dl > :target') !== null");
    assert_contains(TEXT_OF(":target dd"), "is better");
}

TEST(it_orbits_zooms_cuts_and_a_link_shows_the_same)
{
    check_success(navsweep("spots", door(), "-o", scratch("spots.html")));
    browse(scratch("spots.html"), 0);
    const double yaw = page_number("state.camera.yaw");
    const double span_u = page_number("state.camera.span");
    assert_redraws(drag(PANE, 60, 10));
    assert_near(page_number("state.camera.yaw"), yaw - 24, 0.01);
    scroll_wheel(PANE, 200);
    await(text_of("state.camera.span > %g", 1.2 * span_u));
    assert_redraws(click("#view-side"));
    assert_redraws(press("2"));
    hover(PANE, 60, 120);
    assert_contains(TEXT_OF(".pointed"), "upper floor");
    assert_contains(TEXT_OF(".pointed"), "area ");
    assert_redraws(press("1"));
    assert_redraws(press("PageDown"));
    assert_redraws(press("l"));
    assert_redraws(click("#show-mesh"));
    press("ArrowRight");
    click("#share");
    const char *seen = "[state.place.rank, byId('time').textContent, "
                       "byId('cut-height').textContent, isShown('mesh'),"
                       " ...panes[0].picture.projection.pixelOf(state.incident.feet).map(pixel => "
                       "Math.round(pixel / 4))]";
    const char *shared = page_text(seen);
    browse(text_of("%s%s", scratch("spots.html"), page_text("location.hash")), 0);
    assert_string_equal(page_text(seen), shared);
    browse(
        text_of("%s#place=1&arms=9,-1&view=x&camera=1,NaN&tick=1e99&cut=x", scratch("spots.html")),
        0);
    assert_true(count_pixels(RED) > 100);
}

TEST(a_phone_in_the_dark_has_it_all_and_so_has_a_browser_without_webgl)
{
    check_success(navsweep("report", door(), "-o", PAGE));
    browse(PAGE, ON_PHONE | IN_DARK);
    assert_int_equal(page_number("document.documentElement.scrollWidth"), 390);
    assert_string_equal(page_text("getComputedStyle(document.body).backgroundColor"),
                        "rgb(18, 22, 28)");
    assert_true(count_pixels(RED) > 100 && count_pixels("r > 215 && g > 215 && b > 215") < 5000);
    const double span_u = page_number("state.camera.span");
    pinch_open(PANE, 60);
    assert_near(page_number("state.camera.span"), span_u / 2, 1);
    tap("#list li:nth-child(2) button");
    await("state.place.rank === 2");

    browse(PAGE, WITHOUT_WEBGL);
    assert_contains(TEXT_OF("#map-notes"), "no WebGL");
    assert_contains(TEXT_OF("#spot1"), "door leaf");
    assert_true(count_pixels(YELLOW) > 200 && count_pixels(MESH) > 5000);
    assert_true(count_pixels("r < 110 && b > 100 && b < 130") >
                500); /* walls, where they are cut */
    assert_redraws(drag(PANE, 40, 0));
}

TEST(two_arms_of_a_replay_play_and_show_what_the_trace_holds)
{
    const char *db = scratch("older.db");
    query(door(), text_of("VACUUM INTO '%s'", db));
    char *rest = NULL;
    const long event =
        strtol(query(db, "SELECT event_id, bot, time_s FROM event_list WHERE kind = 'stuck'"
                         " AND arm = 'master' AND bot > 0 AND blocker = 'door leaf' LIMIT 1"),
               &rest, 10);
    const long bot = strtol(rest + 1, &rest, 10);
    const double event_s = strtod(rest + 1, NULL);
    const char *id = text_of("%ld", event);
    /* As in results from a build that logged less. */
    query(db, "DELETE FROM events WHERE kind = 'shove'");
    const Run run = navsweep("replay", db, "--event", id, "--beside", "re-check", "--to",
                             text_of("%g", event_s + 5), "-o", scratch("replay.html"));
    assert_int_equal(run.status, 0);
    browse(scratch("replay.html"), 0);
    assert_near(SECONDS, event_s - 2, 0.02);
    assert_int_equal(page_number("byId('bot').value"), bot);
    assert_contains(TEXT_OF("[aria-current]"), text_of("event %s", id));
    assert_true(count_pixels(RED) > 100);

    press("Home");
    click("#scrub");
    const double scrubbed_s = SECONDS;
    assert_near(scrubbed_s, (event_s + 5) / 2, 0.5);
    press("ArrowRight");
    assert_between(SECONDS - scrubbed_s, 0.001, 0.02);
    const char *time = text_of("%.3f", SECONDS);
    cJSON *line = cJSON_Parse(navsweep("replay", db, "--event", id, "--format", "jsonl", "--bot",
                                       text_of("%ld", bot), "--from", time, "--to", time)
                                  .out);
    const char *words = TEXT_OF(".state");
    for (int i = 0; i < 2; i++) {
        const char *label = i == 0 ? "\nat " : "\ngoal ";
        rest = strstr(words, label) + strlen(label);
        for (int axis = 0; axis < 3; axis++) {
            const double shown = strtod(rest, &rest);
            assert_near(shown,
                        cJSON_GetArrayItem(ns_json_get(line, i == 0 ? "position" : "goal"), axis)
                            ->valuedouble,
                        0.7);
        }
    }
    cJSON_Delete(line);
    assert_redraws(press("f"));
    assert_redraws(click("#show-path"));

    click("#list li:last-child button");
    const double last_s = strtod(TEXT_OF("#list li:last-child"), &rest);
    assert_near(SECONDS, fmax(last_s - 2, 0), 0.02);
    assert_contains(rest, text_of(" bot %.0f ", page_number("byId('bot').value")));
    press("g");
    assert_contains(run.err, text_of("first differ at %.3f s, in bot %.0f.", SECONDS,
                                     page_number("byId('bot').value")));
}

static void check_names(const char *const *parts)
{
    assert_int_equal(page_number("document.querySelectorAll('img, body i:not(#legend i)').length"),
                     0);
    for (; *parts != NULL; parts++) {
        assert_contains(page_text("document.body.innerText"), *parts);
    }
}

/* A bot has only a number, but a log may call it anything. */
TEST(names_of_maps_arms_solids_and_bots_stay_text)
{
    write_json("room.json", "{'solids': [{'min': [0, 0, -16], 'max': [900, 200, 0]},"
                            " {'name': 'wall" NASTY
                            "', 'min': [440, -20, 0], 'max': [460, 220, 200], 'in_mesh': false}]}");
    const char *db =
        played("names.db",
               write_json("run.json", "{'maps': [{'file': 'room.json', 'name': 'map" NASTY
                                      "'}, 'room.json'], 'mode': 'trips', 'bots': 4, 'seconds': 20,"
                                      " 'arms': [{'from': 'master', 'name': 'arm" NASTY
                                      "'}, 'master'], 'sweep': {'spawns': 1, 'repeats': 1}}"));
    check_success(navsweep("report", db, "-o", PAGE));
    browse(PAGE, 0);
    click("#list button");
    check_names(NS_NAMES("map" NASTY, "arm" NASTY, "“wall" NASTY "”"));

    query(db, "UPDATE matches SET digest = '1'");
    assert_int_equal(navsweep("replay", db, "--match", "1", "-o", scratch("replay.html")).status,
                     1);
    browse(scratch("replay.html"), 0);
    click("#list button");
    check_names(NS_NAMES("map" NASTY, "wall" NASTY,
                         "This is not the stored match: the digest of arm" NASTY));

    const char *log = write_text("log.csv", "arm,map,spawn,repeat,time_s,bot,kind,x,y,z,blocker\n"
                                            "arm" NASTY ",map" NASTY ",0,0,3.5,bot" NASTY
                                            ",stuck,1,2,3,by bot" NASTY "\n"
                                            "arm" NASTY ",map" NASTY ",0,0,9,,match_end,,,,\n");
    check_success(navsweep("import", log, "-o", scratch("log.db")));
    check_success(navsweep("report", scratch("log.db"), "-o", PAGE));
    browse(PAGE, 0);
    click(".pane .rank");
    check_names(NS_NAMES("map" NASTY, "arm" NASTY, "by bot" NASTY, "the spots are drawn alone"));
}

/* The first picture of its worst spot has a red blocker, besides the label that names it. */
static void check_blocker_is_seen(const char *db, const char *name)
{
    check_success(navsweep("spots", db, "-o", scratch("spots.html")));
    browse(scratch("spots.html"), 0);
    assert_contains(TEXT_OF("#finding"), text_of("against “%s”", name));
    page_text("document.querySelectorAll('.pane canvas').forEach(canvas => (canvas.style.left = "
              "'9999px'))");
    assert_true(count_pixels(RED) > 300);
}

TEST(the_blocker_is_seen_on_a_grid_and_among_triangles)
{
    check_blocker_is_seen(
        played("grid.db", "scenarios/grid-corners.json", "--arms", "grid-direct", "--repeats", "1"),
        "blocked cell");
    write_text("fence.obj", "v 0 0 0\nv 0 0 -10\nv 30 0 -10\nv 30 0 0\nf 1 4 3\nf 1 3 2\n");
    check_success(navsweep("map", "bake", scratch("fence.obj"), "-o", scratch("fence.mset")));
    write_text("fence.obj",
               text_of("%sv 15 0 1\nv 15 0 -11\nv 15 4 -11\nv 15 4 1\nf 5 6 7\nf 5 7 8\n",
                       read_text(scratch("fence.obj"))));
    check_blocker_is_seen(played("fence.db", scratch("fence.obj"), "--mesh", scratch("fence.mset"),
                                 "--arms", "master", "--repeats", "1", "--set", "mode=trips",
                                 "--set", "bots=4", "--set", "seconds=20"),
                          "mesh");
}

TEST(cars_the_ball_and_each_checkpoint_are_drawn)
{
    const char *db = played("ball.db", "maps/arena.json", "--set", "seconds=5", "--repeats", "1",
                            "--arms", "master");
    assert_int_equal(navsweep("replay", db, "--match", "1", "-o", scratch("replay.html")).status,
                     0);
    browse(scratch("replay.html"), 0);
    assert_true(count_pixels(YELLOW) > 50);
    assert_contains(TEXT_OF(".state"), "pedal");
    assert_contains(
        page_text(
            "panes[0].picture.layers.flatMap(layer => layer.shapes).map(shape => shape.look)"),
        ",ball,");

    const char *ring =
        write_ring("ring.json", "", text_of(", 'nodes': [%s]", ring_nodes("", false)));
    check_success(navsweep("map", "check", ring, "-o", scratch("check.html")));
    browse(scratch("check.html"), 0);
    const char *gates =
        "sceneryOf(state.map, 0).features.shapes.filter(({ look }) => look === 'checkpoint')";
    assert_true(page_number(text_of("%s.length", gates)) >= 2);
    assert_near(page_number(text_of("Math.max(...%s.map(({ faces: [[a, b, c]] }) => "
                                    "Math.min(distanceBetween(a, b), distanceBetween(b, c))))",
                                    gates)),
                2 * NS_GATE_HALF_DEPTH_U, 0.5);
}

TEST(a_check_a_diff_and_a_repair_go_to_their_places)
{
    const char *const BEAM = "maps/low-beam.json";
    check_success(navsweep("map", "check", BEAM, "--set", "crouch.looks_ahead=false", "-o",
                           scratch("check.html")));
    browse(scratch("check.html"), 0);
    click(".pane .rank");
    assert_contains(TEXT_OF("#detail"), "blocker beam");
    assert_true(count_pixels(RED) > 300);

    check_success(navsweep("repair", "maps/large-crate.json", "--set", "mode=trips", "--set",
                           "bots=1", "--bot-minutes", "1200", "-q", "-o", scratch("new.mset"),
                           "--results", scratch("repair.db"), "--html", scratch("repair.html")));
    browse(scratch("repair.html"), 0);
    assert_contains(TEXT_OF("#finding"), "Under master");
    assert_contains(TEXT_OF("#finding"), "96 u high");
    assert_int_equal(page_number("document.querySelectorAll('.pane').length"), 2);
    assert_contains(TEXT_OF("#detail"), "so that");

    check_success(navsweep("map", "bake", BEAM, "-o", scratch("old.mset")));
    check_success(navsweep("map", "edit", scratch("old.mset"), "--edit", "delete:3", "-o",
                           scratch("less.mset")));
    check_success(navsweep("map", "diff", scratch("old.mset"), scratch("less.mset"), "-o",
                           scratch("diff.html")));
    browse(scratch("diff.html"), 0);
    click("#list button");
    assert_contains(TEXT_OF("#finding"), "area 3 removed");
    assert_true(count_pixels("r > 190 && g < 120 && b < 110") > 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_report_opens_on_its_worst_spot_and_each_number_can_be_clicked),
        CASE(it_orbits_zooms_cuts_and_a_link_shows_the_same),
        CASE(a_phone_in_the_dark_has_it_all_and_so_has_a_browser_without_webgl),
        CASE(two_arms_of_a_replay_play_and_show_what_the_trace_holds),
        CASE(names_of_maps_arms_solids_and_bots_stay_text),
        CASE(the_blocker_is_seen_on_a_grid_and_among_triangles),
        CASE(cars_the_ball_and_each_checkpoint_are_drawn),
        CASE(a_check_a_diff_and_a_repair_go_to_their_places)};
    return cmocka_run_group_tests(tests, open_scratch, close_browser);
}

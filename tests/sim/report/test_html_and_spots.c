/* `spots` and the HTML report, as a user runs them. */
#include "tests/support/pages.h"
#include "tests/support/plugins.h"
#include "tests/support/runs.h"

#define assert_lacks(text, part) assert_null(strstr(text, part))

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

/* A copy of one run of master, re-check and reseeded at the door. */
static const char *door(const char *name)
{
    static const char *first;
    if (first == NULL) {
        first = scratch("door.db");
        assert_int_equal(navsweep("run", "scenarios/door-leaf.json", "--repeats", "14", "--arms",
                                  "master,re-check,reseeded", "-o", first)
                             .status,
                         0);
    }
    query(first, text_of("VACUUM INTO '%s'", scratch(name)));
    return scratch(name);
}

/* As if they had not happened, so the metrics that count them go too. */
static void delete_events(const char *db, bool but_stalls)
{
    query(db,
          text_of("DELETE FROM events WHERE kind <> 'stall' OR NOT %d;"
                  "UPDATE match_values SET value = 0 WHERE metric_id IN (SELECT metric_id FROM"
                  " metrics WHERE name <> 'bot_minutes' AND (name NOT LIKE 'stall%%' OR NOT %d))",
                  but_stalls, but_stalls));
}

static const char *output_of(Run run)
{
    check_reported(run);
    return run.out;
}

/* Every link leads to something in the page, and every figure is a number. */
static const char *checked_page(Run run)
{
    const char *page = without(output_of(run), "<script id=\"three\">", "</script>");
    page = without(page, "<script>", "</script>");
    for (const char *at = page; (at = strstr(at, "href=\"")) != NULL; at++) {
        const bool is_place = strncmp(at + 6, "#place=", 7) == 0;
        const char *name = at + (is_place ? 13 : 7);
        assert_int_equal(at[6], '#');
        assert_int_equal(count_of(page, text_of("id=\"%s%.*s\"", is_place ? "spot" : "",
                                                (int)strcspn(name, "\""), name)),
                         1);
    }
    assert_int_equal(count_of(page, "<script"), 1);
    for (const char *const *part =
             NS_NAMES("src=", "url(", "\"nan", "-nan", "\"inf", "xnan", "xinf");
         *part != NULL; part++) {
        assert_lacks(without(page, "<script", "</script>"), *part);
    }
    for (const char *const *tag = NS_NAMES("details", "div", "svg", "table", "section");
         *tag != NULL; tag++) {
        assert_int_equal(count_of(page, text_of("<%s", *tag)),
                         count_of(page, text_of("</%s>", *tag)));
    }
    return page;
}

static const char *page_of(const char *db)
{
    return checked_page(navsweep("report", db, "--format", "html"));
}

TEST(the_door_leaf_is_found_and_eased_and_reseeding_marks_nothing)
{
    const char *db = door("found.db");
    cJSON *root = cJSON_Parse(output_of(navsweep("spots", db, "--format", "json")));
    const cJSON *spot = cJSON_GetArrayItem(ns_json_get(root, "spots"), 0);
    assert_string_equal(text_at(spot, "blocker"), "door leaf");
    assert_string_equal(text_at(spot, "cause"), "door");
    const cJSON *rechecked = cJSON_GetArrayItem(ns_json_get(spot, "arms"), 1);
    assert_true(4 * number_at(rechecked, "bots") <= number_at(rechecked, "baseline_bots"));
    const bool is_gone = number_at(rechecked, "bots") == 0;
    assert_string_equal(text_at(rechecked, "status"), is_gone ? "fixed" : "better");
    assert_string_equal(
        query(db,
              text_of("SELECT printf('setpos %%g %%g %%g, %%d', x, y, z + 4, area) FROM event_list"
                      " WHERE event_id = %.0f",
                      number_at(spot, "event_id"))),
        text_of("%s, %.0f\n", text_at(spot, "setpos"), number_at(spot, "area")));
    for (; spot != NULL; spot = spot->next) {
        assert_string_equal(text_at(cJSON_GetArrayItem(ns_json_get(spot, "arms"), 2), "status"),
                            "unchanged");
    }
    cJSON_Delete(root);
    assert_contains(navsweep("spots", db, "--baseline", "re-check").out,
                    text_of("master against re-check: 1 %s", is_gone ? "new" : "worse"));
    assert_int_equal(count_of(navsweep("spots", db, "--top", "1").out, "setpos"), 1);
    assert_contains(navsweep("spots", db, "--beside", db, "--top", "1").out, "1 agrees");
    query(db, "DELETE FROM matches WHERE match_id = 1");
    assert_contains(navsweep("spots", db).out, "Unpaired matches left out of the spots: 2.");
}

TEST(spots_give_commands_for_an_event_in_its_own_database)
{
    const char *db = scratch("it's <b>.db");
    assert_int_equal(rename(door("quoted.db"), db), 0);
    const char *word = text_of("'%s'\\''s <b>.db'", scratch("it"));
    cJSON *root = cJSON_Parse(output_of(navsweep("spots", db, "--format", "json")));
    const cJSON *spot = cJSON_GetArrayItem(ns_json_get(root, "spots"), 0);
    const double id = number_at(spot, "event_id");
    const char *replay =
        text_of("navsweep replay %s --event %.0f -o event-%.0f.html", word, id, id);
    assert_string_equal(text_at(spot, "replay"), replay);
    assert_string_equal(text_at(spot, "explain"),
                        text_of("navsweep explain %s --event %.0f", word, id));
    cJSON_Delete(root);
    for (const char *const *format = NS_NAMES("text", "md", "csv"); *format != NULL; format++) {
        assert_contains(output_of(navsweep("spots", db, "--format", *format)), replay);
    }
    assert_contains(page_of(db), text_of(" --event %.0f -o", id));
    assert_lacks(page_of(db), "<b>.db");
    assert_contains(navsweep("spots", door("a|`b.db"), "--format", "md").out, "a\\|\\`b.db");

    const char *calm = door("calm.db");
    delete_events(calm, false);
    const char *named = text_of("replay %s ", door("busy.db"));
    const char *busy = scratch("busy.db");
    assert_contains(navsweep("compare", calm, busy, "--format", "html").out, named);
    assert_contains(navsweep("compare", busy, calm, "--format", "html").out, named);
    assert_contains(navsweep("spots", calm, "--beside", busy).out, named);
    assert_contains(navsweep("spots", busy, "--beside", calm).out, named);
    query(busy, "UPDATE maps SET geometry = 'game'");
    assert_lacks(output_of(navsweep("spots", busy)), "navsweep replay");
    assert_lacks(output_of(navsweep("spots", calm, "--beside", busy)), "navsweep replay");
    assert_lacks(page_of(busy), "navsweep replay");
}

TEST(the_commands_name_the_plug_in_that_the_arm_needs)
{
    char *library = realpath(plugin_path("tests/plugins/heights"), NULL);
    const char *own = text_of("own=%s", library);
    free(library);
    const char *db = played("plugged.db", DOOR, "--plugin", own, "--plugin",
                            plugin_path("tests/plugins/recheck"), "--arms", "own");
    cJSON *root = cJSON_Parse(output_of(navsweep("spots", db, "--format", "json")));
    const char *command = text_at(cJSON_GetArrayItem(ns_json_get(root, "spots"), 0), "explain");
    assert_contains(command, own);
    assert_lacks(command, "recheck.so");
    assert_int_equal(run_in_shell(text_of("\"$PROGRAM\"%s", command + strlen("navsweep"))), 0);
    cJSON_Delete(root);
    assert_contains(navsweep("spots", db, "--beside", db).out, own);
}

TEST(bad_requests_are_named)
{
    const char *db = door("bad.db");
    const char *other = door("other.db");
    query(other, "UPDATE maps SET name = 'elsewhere'");
    assert_contains(navsweep("spots", db, "--baseline", "mastr").err, "did you mean \"master\"");
    assert_contains(navsweep("spots", db, "--top", "1.5").err,
                    "--top 1.5: expected a whole number");
    assert_contains(navsweep("spots", db, "-o", db).err, "holds results");
    const Run run = navsweep("spots", db, "--beside", other);
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "no map of the same name");
}

TEST(the_page_leads_with_the_verdict_and_shares_its_mesh)
{
    const char *db = door("page.db");
    const char *page = checked_page(navsweep("report", db, "--format", "html", "--gate"));
    const char *at = page;
    for (const char *const *part = NS_NAMES(
             ">better</span> re-check against master", "Gate: ", "id=\"stage\"", "class=\"span\"",
             "<table", "id=\"spot1\"", "<code>setpos ", "Notes", "<dt>stalled_s</dt><dd>");
         *part != NULL; part++) {
        assert_contains(at, *part);
        at = strstr(at, *part);
    }
    assert_contains(page, ns_metric_at(NS_METRIC_STUCK)->help);
    assert_int_equal(count_of(page, "\"walk\""), 1);
    page = checked_page(navsweep("compare", db, db, "--format", "html"));
    assert_contains(page, ">identical</span>");
    assert_contains(page, "<th>re-check (old)");
    assert_lacks(page, "class=\"span\"");
    assert_int_equal(count_of(page, "\"walk\""), 1);
}

TEST(sparse_results_say_what_is_missing)
{
    const char *db = door("sparse.db");
    query(db, "DELETE FROM matches WHERE arm_id > 1");
    assert_contains(page_of(db), "no pair was played by both arms, so its spots are not compared");
    db = played("alone.db", DOOR, "--arms", "master");
    assert_contains(page_of(db), "master alone");
    query(db, "DELETE FROM ground; UPDATE maps SET hash = '1'");
    assert_contains(page_of(db), "no ground, so the spots are drawn alone");
    assert_contains(page_of(db), "\"rank\":1,");
    delete_events(db, false);
    assert_contains(page_of(db), "No stuck, stall or fall event with a position");
    assert_contains(output_of(navsweep("spots", db)), "No spots");
}

TEST(a_kind_that_one_run_does_not_measure_cannot_mark_a_spot)
{
    const char *old = door("old.db");
    const char *new = door("new.db");
    delete_events(old, true);
    delete_events(new, false);
    assert_contains(checked_page(navsweep("compare", old, new, "--format", "html")), "fixed, gone");
    query(new, "UPDATE metrics SET name = 'other' WHERE name = 'stalled_s'");
    assert_lacks(checked_page(navsweep("compare", old, new, "--format", "html")), "fixed");
    assert_contains(navsweep("spots", old, "--beside", new).out, "stall events are left out");
}

TEST(format_1_has_spots_without_ground)
{
    const char *db = write_bytes("format-1.db", "", 0);
    query(db, read_text("tests/data/format-1.sql"));
    assert_contains(page_of(db), "no ground, so the spots are drawn alone");
    assert_contains(output_of(navsweep("spots", db)), "setpos ");
}

TEST(names_stay_text)
{
    static const char NAME[] = "=1+1 <x y=\"z\">|[a](b) %s\x1b";
    const char *db = door("names.db");
    const char *other = door("<x>.db");
    query(db, text_of("UPDATE arms SET name = '%s' || name", NAME));
    query(db, text_of("UPDATE events SET blocker = '%s', cause = '%s'", NAME, NAME));
    query(db, text_of("INSERT INTO warnings (text) VALUES ('%s')", NAME));
    query(db, text_of("UPDATE metrics SET name = '%s' WHERE name = 'stuck'", NAME));
    query(db, text_of("UPDATE maps SET name = '%s'", NAME));
    query(other, text_of("UPDATE maps SET name = '%s'", NAME));
    const char *texts[] = {
        without(checked_page(navsweep("report", db, "--format", "html", "--gate", "--by", "spawn")),
                "<script", "</script>"),
        output_of(navsweep("spots", db, "--format", "md")),
        output_of(navsweep("spots", db, "--beside", other, "--format", "md"))};
    for (int i = 0; i < NS_COUNT_OF(texts); i++) {
        assert_lacks(texts[i], "<x");
        assert_lacks(texts[i], "\x1b");
        assert_lacks(texts[i], i == 0 ? "\"z\"" : "|[a]");
        assert_contains(texts[i], i == 0 ? "=1+1 &#60;x y=&#34;z&#34;&#62;|[a](b) %s"
                                         : "&gt;\\|\\[a\\](b) %s");
    }
    assert_lacks(output_of(navsweep("spots", db)), "\x1b");
    const char *csv = output_of(navsweep("spots", db, "--format", "csv"));
    assert_true(count_of(csv, "=1+1") >= 12);
    assert_int_equal(count_of(csv, "\"'=1+1"), count_of(csv, "=1+1"));
}

RUN_TESTS(CASE(the_door_leaf_is_found_and_eased_and_reseeding_marks_nothing),
          CASE(spots_give_commands_for_an_event_in_its_own_database), CASE(bad_requests_are_named),
          CASE(the_commands_name_the_plug_in_that_the_arm_needs),
          CASE(the_page_leads_with_the_verdict_and_shares_its_mesh),
          CASE(sparse_results_say_what_is_missing),
          CASE(a_kind_that_one_run_does_not_measure_cannot_mark_a_spot),
          CASE(format_1_has_spots_without_ground), CASE(names_stay_text))

/* navsweep replay and run --trace with walkers, through the program. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sim/study/store/stored_match.h"
#include "tests/support/support.h"

#define FLOOR "{'solids': [{'min': [0, 0, -16], 'max': [%d, 400, 0]}]}"
#define DB scratch("run.db")

static void assert_status(Run run, int status, const char *part)
{
    assert_contains(strstr(run.out, part) != NULL ? run.out : run.err, part);
    assert_int_equal(run.status, status);
}

static const char *write_floor(const char *name, int length_u)
{
    return write_json(name, text_of(FLOOR, length_u));
}

static void run_floor(void)
{
    assert_status(navsweep("run", write_floor("floor.json", 600), "-o", DB, "--force", "--set",
                           "mode=trips", "--set", "bots=3", "--set", "seconds=6", "--set",
                           "sweep.spawns=2", "--repeats", "1", "--arms", "master,reseeded",
                           "--trace", scratch("run.jsonl")),
                  0, "Played 4 matches");
}

/* The caller owns the list. */
static cJSON *parse_lines(const char *text)
{
    cJSON *lines = cJSON_CreateArray();
    while (*text != '\0') {
        const char *end = strchr(text, '\n');
        cJSON *line = cJSON_ParseWithLength(text, (size_t)(end - text));
        assert_true(cJSON_IsObject(line));
        cJSON_AddItemToArray(lines, line);
        text = end + 1;
    }
    return lines;
}

TEST(every_match_of_a_mixed_sweep_is_played_again_from_its_own_map)
{
    write_floor("near.json", 500);
    write_floor("far.json", 700);
    assert_status(navsweep("map", "bake", scratch("far.json"), "-o", scratch("far.bin")), 0, "");
    const char *scenario = write_json(
        "mixed.json",
        "{'mode': 'trips', 'bots': 2, 'seconds': 4, 'sweep': {'spawns': [3, 1], 'repeats': 1},"
        " 'set': {'shoves.per_minute': 30},"
        " 'maps': ['near.json', {'file': 'far.json', 'mesh': 'far.bin', 'spawns': 2}],"
        " 'arms': ['master', 'funnel-coalesced',"
        "  {'name': 'back', 'from': 'funnel-coalesced', 'set': {'follower': 'master'}},"
        "  {'name': 'coarse', 'set': {'bake.cell': 12}},"
        "  {'name': 'swap', 'mesh': {'near': 'baked'}}]}");
    const Run run =
        navsweep("run", scenario, "-o", DB, "--force", "--until-decided", "--max-pairs", "8");
    assert_status(run, 0, "Played 40 matches");
    for (int id = 1; id <= 40; id += 3) {
        const char *digest = query(DB, text_of("SELECT digest || '.' FROM match_list"
                                               " WHERE match_id = %d",
                                               id));
        assert_status(navsweep("replay", DB, "--match", text_of("%d", id)), 0, digest);
    }
    unlink(scratch("near.json"));
    assert_status(navsweep("replay", DB, "--match", "40"), 0,
                  "arm swap, map far, spawn 1, repeat 1");
    assert_status(navsweep("replay", DB, "--match", "1"), 2, "near.json: cannot open");
}

TEST(a_difference_is_exit_1_and_names_the_first_event)
{
    run_floor();
    const char *second = "(SELECT min(event_id) + 1 FROM events WHERE match_id = 2)";
    const int id = (int)strtol(query(DB, text_of("SELECT %s", second)), NULL, 10);
    Run run = navsweep("replay", DB, "--event", text_of("%d", id));
    assert_status(run, 0, "Replayed match 2 (arm reseeded");
    assert_contains(run.out, text_of("Event %d is arrival of bot", id));

    query(DB, text_of("UPDATE events SET x = x + 0.02 WHERE event_id = %d", id));
    assert_status(navsweep("replay", DB, "--match", "2"), 0, "Only what is logged has changed");
    query(DB, "UPDATE matches SET digest = '0000000000000001'");
    run = navsweep("replay", DB, "--match", "2");
    assert_status(run, 1, text_of("The first event to differ is %d, arrival", id));
    assert_contains(run.err, "The build is the same");
    assert_status(navsweep("replay", DB, "--match", "2", "--format", "json"), 1, "first_replayed");

    query(DB, text_of("DELETE FROM events WHERE event_id = %d; UPDATE run SET build = 'abc'", id));
    assert_status(navsweep("replay", DB, "--match", "2"), 1, "differ is new: arrival");
    /* Older builds log no `episode`, and its coming is not what made a digest differ. */
    query(DB, "DELETE FROM events WHERE event_id IN"
              " (SELECT event_id FROM event_list WHERE kind = 'episode')");
    run = navsweep("replay", DB, "--match", "1");
    assert_status(run, 1, "only motion differs");
    assert_contains(run.err, "The build differs: abc then");
}

TEST(a_moved_map_is_found_and_a_changed_one_refused)
{
    run_floor();
    write_floor("floor.json", 601);
    assert_status(navsweep("replay", DB, "--match", "1"), 2, "the map floor has changed");
    mkdir(scratch("old"), 0777);
    write_floor("old/floor.json", 600);
    assert_status(navsweep("replay", DB, "--match", "1", "--map-dir", scratch("old")), 0, "same");
    unlink(scratch("floor.json"));
    assert_status(navsweep("replay", DB, "--match", "1"), 2, "--map-dir");
    assert_status(navsweep("replay", DB, "--match", "1", "--map-dir", scratch("no")), 2, "folder");
}

TEST(released_formats_are_played_again)
{
    const char *db = write_bytes("format-1.db", "", 0);
    query(db, read_text("tests/data/format-1.sql"));
    assert_status(navsweep("replay", db, "--match", "2", "--map-dir", "."), 1,
                  "against the stored 1f230ee9c67012be");

    db = write_bytes("format-2.db", "", 0);
    query(db, read_text("tests/data/format-2.sql"));
    /* Its map was not kept, so another of that name stands in, and the stored hash is made to fit.
     */
    write_floor("floor.json", 400);
    write_json("fence.json", "{'solids': [{'min': [390, 0, 0], 'max': [400, 400, 80]}]}");
    const Run refused = navsweep("replay", db, "--match", "2");
    assert_status(refused, 2, "and not 491b38770596be4b");
    query(db, text_of("UPDATE maps SET hash = '%.16s'", strstr(refused.err, "hash ") + 5));
    assert_status(navsweep("replay", db, "--match", "2"), 1, "against the stored 3e2ad173c910e9bf");
}

TEST(bad_requests_are_refused_with_the_reason)
{
    run_floor();
    assert_status(navsweep("replay", DB), 2, "either --match ID or --event ID");
    assert_status(navsweep("replay", DB, "--match", "5"), 2, "has no match 5; its last is 4");
    assert_status(navsweep("replay", DB, "--event", "9999"), 2, "has no event 9999");
    assert_status(navsweep("replay", DB, "--match", "1.5"), 2, "whole number");
    assert_status(navsweep("replay", DB, "--match", "1", "--from", "1"), 2, "--format jsonl");
    assert_status(navsweep("replay", DB, "--match", "1", "--format", "jsonl", "--bot", "3"), 2,
                  "from 0 to 2");
    assert_status(navsweep("replay", DB, "--match", "1", "--format", "jsonl", "-o", DB), 2,
                  "would destroy");
    assert_status(navsweep("replay", DB, "--match", "1", "--record-ghost", scratch("ghosts")), 2,
                  "is no race");
    assert_status(navsweep("replay", DB, "--match", "1", "--format", "jsonl", "-o", "/dev/full"), 3,
                  "cannot write");
    assert_status(navsweep("import", scratch("run.jsonl"), "-o", scratch("in.db")), 2,
                  "only traces of racing cars");
    query(DB, "UPDATE matches SET spawn = 77 WHERE match_id = 1");
    assert_status(navsweep("replay", DB, "--match", "1"), 2, "was it edited?");

    const char log[] = "arm,map,spawn,repeat,time_s,bot,kind\na,m,0,0,9,,match_end\n";
    navsweep("import", write_bytes("log.csv", log, strlen(log)), "-o", scratch("in.db"));
    assert_status(navsweep("replay", scratch("in.db"), "--match", "1"), 2, "was imported");
    assert_status(navsweep("explain", scratch("in.db"), "--actions"), 2, "holds imported matches");
}

TEST(a_trace_has_every_bot_on_every_tick_and_changes_no_digest)
{
    run_floor();
    const Run run = navsweep("replay", DB, "--match", "2", "--format", "jsonl");
    assert_status(run, 0, "the digest is the same");
    cJSON *lines = parse_lines(run.out);
    const int count = cJSON_GetArraySize(lines);
    assert_string_equal(text_of("%d\n", count),
                        query(DB, "SELECT bot_ticks FROM match_list WHERE match_id = 2"));

    /* A run's own trace is the same, after the baseline's, with the match's name. */
    cJSON *named = parse_lines(read_text(scratch("run.jsonl")));
    assert_int_equal(cJSON_GetArraySize(named), 2 * count);
    cJSON *last = cJSON_GetArrayItem(named, 2 * count - 1);
    assert_string_equal(text_at(last, "arm"), "reseeded");
    for (const char *const *key = NS_NAMES("arm", "map", "spawn", "repeat"); *key != NULL; key++) {
        cJSON_DeleteItemFromObject(last, *key);
    }
    assert_true(cJSON_Compare(last, cJSON_GetArrayItem(lines, count - 1), true));
    cJSON_Delete(named);
    cJSON_Delete(lines);
}

TEST(a_narrowed_trace_shows_the_bot_where_its_event_is)
{
    run_floor();
    NsStoredMatch stored;
    NsError error;
    assert_true(ns_stored_match_load(&stored, DB, (NsMatchChoice){1, true}, &error));
    const NsStoredEvent *event = stored.chosen_event;
    const char *path = scratch("narrow.jsonl");
    assert_status(navsweep("replay", DB, "--event", "1", "-o", path, "--bot",
                           text_of("%d", event->bot), "--from",
                           text_of("%.3f", event->time_s - 0.015), "--to",
                           text_of("%.3f", event->time_s)),
                  0, "same");
    cJSON *lines = parse_lines(read_text(path));
    assert_int_equal(cJSON_GetArraySize(lines), 2);
    const cJSON *before = lines->child;
    assert_near(number_at(before, "client"), event->bot, 0);
    assert_near(cJSON_GetArrayItem(ns_json_get(before, "position"), 1)->valuedouble,
                event->position[1], 0.011);
    assert_string_equal(text_at(before, "order"), "go");
    assert_non_null(ns_json_get(before, "state"));
    cJSON_Delete(lines);
    ns_stored_match_free(&stored);
    assert_status(navsweep("replay", DB, "--match", "1", "-o", path, "--from", "99"), 0,
                  "is empty");
}

TEST(numbers_are_written_as_printf_would_and_texts_stay_text)
{
    char *text = NULL;
    size_t size = 0;
    NsTraceLine line = {.out = open_memstream(&text, &size),
                        .frame = {.unit_u = 1.0f, .y_up = false}};
    NsRandom random = ns_random_stream(1, "trace", 0, 0);
    for (int i = 0; i < 500; i++) {
        const float value = ns_random_between(&random, 0.01f, 1.0f) * powf(-10.0f, (float)(i % 20));
        const size_t start = size;
        ns_trace_number(&line, "n", value);
        ns_trace_seconds(&line, "s", value);
        ns_trace_integer(&line, "i", 250 - i);
        ns_trace_end(&line);
        fflush(line.out);
        assert_string_equal(text + start,
                            text_of("{\"n\":%.2f,\"s\":%.3f,\"i\":%d}\n", value, value, 250 - i));
    }
    const size_t start = size;
    ns_trace_text(&line, "t", "a\"\\\n\x1b é");
    ns_trace_number(&line, "n", NAN);
    ns_trace_end(&line);
    fclose(line.out);
    assert_string_equal(text + start, "{\"t\":\"a\\\"\\\\\\u000a\\u001b é\",\"n\":null}\n");
    free(text);
}

RUN_TESTS(CASE(every_match_of_a_mixed_sweep_is_played_again_from_its_own_map),
          CASE(a_difference_is_exit_1_and_names_the_first_event),
          CASE(a_moved_map_is_found_and_a_changed_one_refused),
          CASE(released_formats_are_played_again), CASE(bad_requests_are_refused_with_the_reason),
          CASE(a_trace_has_every_bot_on_every_tick_and_changes_no_digest),
          CASE(a_narrowed_trace_shows_the_bot_where_its_event_is),
          CASE(numbers_are_written_as_printf_would_and_texts_stay_text))

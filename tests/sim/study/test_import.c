/* navsweep import, through the program. */
#include <glob.h>
#include <string.h>
#include <unistd.h>

#include "nav/base/hash.h"
#include "sim/study/import/log.h"
#include "sim/study/store/results.h"
#include "tests/support/support.h"

#define HEADER "arm,map,spawn,repeat,time_s,bot,kind,x,y,z\n"
#define SEMICOLONS "arm;map;spawn;repeat;time_s;bot;kind;x;y;z\n"
#define END "old,yard,0,0,60,,match_end,,,\n"
#define STUCK "old,yard,0,0,1.5,3,stuck,1200.25,-2,0\n"
#define CLEAN HEADER STUCK "old,yard,0,0,4,3,fell_off,,,\n" END "new,yard,0,0,60,,match_end,,,\n"

static const char EVENTS[] = "SELECT arm, map, time_s, bot, kind, x, y, z FROM event_list";
static const char VALUES[] = "SELECT arm, metric, value FROM metric_list ORDER BY match_id, metric";

static const char *log_file(const char *name, const char *text)
{
    return write_bytes(name, text, strlen(text));
}

#define DB scratch("log.db")
#define import(...) navsweep("import", "-o", DB, "--force", __VA_ARGS__)
#define import_text(text) import(log_file("log.txt", text))

static void assert_imported(Run run)
{
    if (run.status != 0) {
        fail_msg("%s", run.err);
    }
}

static void assert_refused(Run run, const char *message)
{
    assert_contains(run.err, message);
    assert_int_equal(run.status, 2);
}

TEST(every_way_of_saving_gives_the_clean_result)
{
    static const char *const LOGS[] = {
        CLEAN,
        "\xEF\xBB\xBF"
        "Night \"run; 3\r\n\r\nKind;ARM;Map;spawn;repeat;Time (s);bot;z;y;x;ping\r\n"
        "Stuck;old;yard;0;0;1,5;3,0;0;-2;1200,25;9\r\n;;;;\r\nFell off;old;yard;0;0;4;3;;;;\r\n"
        "match_end;old;yard;0;0\r\nMATCH-END;new;yard;0,0;0;60",
        "arm\tmap\tspawn\trepeat\ttime_s\tbot\tkind\tx\ty\tz\rold\tyard\t0\t0\t\t\tmatch_end\r"
        "new\tyard\t0\t0\t\t\tmatch_end\rold\tyard\t0\t0\t4\t3\tfell_off\tNA\tNA\tNA\r"
        " old \t\"yard\"\t0\t0\t15e-1\t3\tstuck\t+1200.25\t\xE2\x88\x92"
        "2\t0\r",
        HEADER "\"old\", \"yard \" ,0.0,0,\"1,5\",3,stuck,\"1200,25\",-2,0\n# restarted\n" END
               "\xEF\xBB\xBFmap,arm,spawn,repeat,time_s,bot,kind\nyard,old,0,0,4,3,fell_off\n"
               "yard,new,0,0,60,,match_end\n",
        "{\"arm\":\"old\",\"map\":\"yard\",\"spawn\":0,\"repeat\":0,\"kind\":\"match_end\"}\n\n"
        "{\"arm\":\"old\",\"map\":\"yard\",\"spawn\":0,\"repeat\":0,\"time_s\":4,\"bot\":3.0,"
        "\"kind\":\"fell_off\",\"x\":null,\"more\":[{}]}\r\n"
        "{\"Arm\":\"old\",\"map\":\"yard\",\"spawn\":\"0\",\"repeat\":0,\"time_s\":1.5,\"bot\":3,"
        "\"kind\":\"stuck\",\"x\":1200.25,\"y\":-2,\"z\":0}\n"
        "{\"arm\":\"new\",\"map\":\"yard\",\"spawn\":0,\"repeat\":0,\"kind\":\"match_end\"}"};
    for (int i = 0; i < NS_COUNT_OF(LOGS); i++) {
        assert_imported(import_text(LOGS[i]));
        assert_string_equal(query(DB, "SELECT count(x), count(*) FROM event_list"), "1|2\n");
        assert_contains(query(DB, EVENTS),
                        "old|yard|1.5|3|stuck|1200.25|-2.0|0.0\nold|yard|4.0|3|fell_off|");
        assert_string_equal(query(DB, VALUES),
                            "old|fell_off|1.0\nold|stuck|1.0\nold|stuck_episodes|1.0\n"
                            "new|fell_off|0.0\nnew|stuck|0.0\nnew|stuck_episodes|0.0\n");
    }
    const char *summary = import_text(LOGS[1]).err;
    assert_contains(summary, "ignored columns: ping");
    assert_contains(summary, "Without stalled_s");
    assert_contains(summary, "Without bot_minutes");
}

TEST(a_bad_log_is_named_and_changes_nothing)
{
    static const char *const CASES[][2] = {
        {HEADER, "line 1: no row follows"},
        {"a,b\n1,2\n", "line 1: expected JSON Lines, or CSV"},
        {"\narm,map,spawn,time_s,bot,kind\n", "line 2: the header has no column named repeat"},
        {"arm,map,spawn,repeat,time_s,bot,kind,ARM\n", "line 1: the header has two columns"},
        {STUCK HEADER END, "line 1: this looks like a row of data"},
        {HEADER STUCK,
         "line 2: this match (arm old, map yard, spawn 0, repeat 0) has no match_end"},
        {HEADER END "\r\n" END, "line 4: this match was already closed"},
        {HEADER END "old,yard,0,0,61,3,stuck,,,\n", "line 3: this event is at 61 s"},
        {HEADER END "old,yard,0,0,1,3,stuk,,,\n", "line 3: unknown kind \"stuk\"; did you mean"},
        {HEADER END "old,yard,0,0,1,3,stcuk,,,\n", "line 3: unknown kind \"stcuk\""},
        {HEADER END "old,yard,0,0,1,3,kills,,,\n", "line 3: unknown kind \"kills\""},
        {HEADER END "Old,yard,0,0,60,,match_end\n", "line 3: the arm \"Old\" looks like"},
        {HEADER END "odl,yard,1,0,60,,match_end\n", "line 3: the arm \"odl\" looks like"},
        {HEADER END "new,yrd,0,0,60,,match_end\n", "line 3: the map \"yrd\" looks like"},
        {HEADER END "old,yard,0,0,1,3,stuck,\"1,234\",0,0\n", "line 3: x \"1,234\" is ambiguous"},
        {SEMICOLONS "old;yard;0;0;1,5;3;stuck;1.234;0;0\n", "line 2: x \"1.234\" is ambiguous"},
        {SEMICOLONS "old;yard;0;1.000;1;3;stuck\n", "line 2: repeat \"1.000\" is ambiguous"},
        {SEMICOLONS "old;yard;0;0;1;3;stuck;1.234,5;0;0\n", "line 2: x \"1.234,5\" is not a plain"},
        {HEADER END "old,yard,0,0,1,3,stuck,1,5,2,\n", "line 3: this row has 11 cells"},
        {HEADER END "old,yard,0,0,1,3,stuck,1,2,\n", "line 3: a position needs all"},
        {HEADER END "old,yard,0,0,1,stuck,1,2,3\n", "line 3: \"1\" cannot be a kind"},
        {HEADER END "old,yard,0.5,0,1,3,stuck\n", "line 3: spawn is 0.5, but must be a whole"},
        {HEADER END "old,yard,0,0,-1,3,stuck\n", "line 3: time_s is -1"},
        {HEADER END "old,yard,0,0,0x10,3,stuck\n", "line 3: time_s \"0x10\" is not"},
        {HEADER END "old,yard,0,0,1,,stuck\n", "line 3: this row has no bot"},
        {HEADER END "old,yard,0,0,1,7.65612E+16,stuck\n", "line 3: bot 7.65612e+16 has lost"},
        {HEADER END "\"old,yard,0,0,1,3,stuck\n" STUCK, "line 3: a quote is not closed"},
        {HEADER END "old,yard,0,0,1,Zo\xEB,stuck\n", "line 3: this is not UTF-8"},
        {"\n{\"arm\": \"old\",\n", "line 2: this is not a whole, valid JSON object"},
        {"{\"arm\": \"old\", \"ARM\": \"new\"}", "line 1: arm is given twice"},
        {"{\"x\": [1]}", "line 1: x must be a text, a number or null"},
    };
    assert_imported(import_text(CLEAN));
    const char *before = query(DB, EVENTS);
    for (int i = 0; i < NS_COUNT_OF(CASES); i++) {
        assert_refused(import_text(CASES[i][0]), text_of("log.txt: %s", CASES[i][1]));
    }
    const char *other = log_file("other.csv", HEADER END);
    assert_refused(import(other, "--map", "yard=absent.nav"), "absent.nav");
    assert_refused(navsweep("import", other, "-o", DB), "add --force");
    assert_string_equal(query(DB, EVENTS), before);
    assert_refused(navsweep("import", other, "-o", other, "--force"), "is not navsweep results");
    assert_string_equal(read_text(other), HEADER END);
    assert_refused(navsweep("import", other, other, "-o", scratch("no.db")), "already closed");
    assert_int_not_equal(access(scratch("no.db"), F_OK), 0);
    glob_t found;
    assert_int_equal(glob(scratch("*.db-*"), 0, NULL, &found), GLOB_NOMATCH);
}

TEST(options_settle_what_is_in_doubt)
{
    const char *path = log_file("doubt.csv", SEMICOLONS "old;yard;0;0;1;3;skill;1,234;0;0\n"
                                                        "old;yard;0;0;;;match_end\n"
                                                        "old;yard;0;1;1;3;skill\n");
    assert_refused(import(path, "--decimal", "point"), "--decimal says");
    const Run run = import(path, "--decimal=comma", "--distinct", "Skill", "--drop-unfinished");
    assert_contains(run.err, "Matches with no match_end left out: 1");
    assert_string_equal(query(DB, "SELECT x FROM event_list"), "1.234\n");
    assert_string_equal(query(DB, VALUES), "old|skill_events|1.0\n");
    assert_imported(import_text(HEADER "v1,dust,0,0,,,match_end\nv2,dust,0,0,,,match_end\n"
                                       "v1,dust2,0,0,,,match_end\n"));
    assert_contains(navsweep("report", DB).out, "unpaired matches left out: 1");
}

TEST(events_are_never_doubled_in_silence)
{
    const char *events = log_file("events.csv", HEADER STUCK);
    const char *ends = log_file("ends.csv", HEADER END);
    assert_imported(import(events, ends));
    assert_refused(import(events, ends, events), "line 2: this event is in another log too");
    assert_contains(import_text(HEADER STUCK STUCK END).err, "position as another: 1");
}

TEST(episodes_are_each_bots_own_whatever_the_order)
{
    assert_imported(import_text(HEADER "old,yard,0,0,28.1,0,stuck\nold,yard,0,1,19,0,stuck\n"
                                       "old,yard,0,0,9,0,stuck\nold,yard,0,0,10,Ada,stuck\n" END
                                       "old,yard,0,0,0,0,stuck\nold,yard,0,0,18.1,0,stuck\n"
                                       "old,yard,0,0,11,10.0.0.7,stuck\nold,yard,0,1,,,match_end\n"
                                       "old,yard,0,0,12,76561198000000001,stuck\n"
                                       "old,yard,0,0,13,76561198000000002,stuck\n"));
    assert_string_equal(query(DB, VALUES), "old|stuck|8.0\nold|stuck_episodes|6.0\n"
                                           "old|stuck|1.0\nold|stuck_episodes|1.0\n");
    assert_string_equal(query(DB, "SELECT group_concat(bot, '') FROM event_list"), "001234000\n");
    assert_contains(query(DB, "SELECT scenario FROM run_list"), "Ada");
}

TEST(only_what_is_known_becomes_a_metric)
{
    const char *path = log_file("known.csv", "arm,map,spawn,repeat,time_s,bot,kind,value,tier,"
                                             "bot_minutes\nold,yard,0,0,1,1,stall,2.5\n"
                                             "old,yard,0,0,9,1,stall,3\nold,yard,0,0,9,1,recheck\n"
                                             "old,yard,0,0,,,match_end,,2,30\n");
    assert_contains(import(path, "--logged", " no_path ,").err,
                    "gated: stuck, fell_off, fall_death.");
    assert_string_equal(query(DB, VALUES), "old|bot_minutes|30.0\nold|no_path|0.0\n"
                                           "old|recheck_actions|1.0\nold|stalled_s|5.5\n"
                                           "old|stalls|2.0\n");
    assert_string_equal(query(DB, "SELECT tier, coalesce(seed, ticks, digest, 'none'), geometry"
                                  " FROM match_list, map_list"),
                        "2|none|game\n");
    assert_refused(import(path, "--logged", "fall_deaths"), "--logged: unknown kind");
    assert_imported(import_text(HEADER "old,yard,0,0,1,1,stall\n" END "new,yard,0,0,,,match_end"));
    assert_string_equal(query(DB, VALUES), "old|stalls|1.0\nnew|stalls|0.0\n");
    assert_refused(navsweep("report", DB, "--gate"), "no gated metric is measured");
    assert_contains(navsweep("report", DB).out, "new has no stall event");
}

/* Thirty pairs, in which the second arm's bots are stuck `times` as often. */
static const char *study(const char *name, const char *arm, int times)
{
    FILE *out = fopen(scratch("study.csv"), "w");
    fputs(HEADER, out);
    for (int match = 0; match < 60; match++) {
        const char *key = text_of("%s,yard,%d,0", match % 2 ? arm : "old", match / 2);
        fprintf(out, "%s,,,match_end\n", key);
        for (int bot = 0; bot < (1 + match / 2 % 3) * (match % 2 ? times : 1); bot++) {
            fprintf(out, "%s,5,%d,stuck,0,0,0\n", key, bot);
        }
    }
    fclose(out);
    assert_imported(navsweep("import", scratch("study.csv"), "-o", scratch(name)));
    return scratch(name);
}

TEST(gates_and_compare_serve_imports)
{
    const char *same = study("same.db", "new", 1);
    const char *worse = study("worse.db", "new", 3);
    assert_contains(navsweep("report", same, "--gate").out,
                    "too few pairs to rule out a rare harm");
    assert_int_equal(navsweep("report", worse, "--gate", "--baseline", "new").status, 0);
    assert_int_equal(navsweep("report", worse, "--gate").status, 1);
    assert_int_equal(navsweep("compare", same, worse, "--gate").status, 1);
    assert_contains(navsweep("compare", worse, same, "--gate", "--full").out,
                    "new, stuck_episodes: pass");
}

TEST(names_stay_text)
{
    const char *db = study("names.db", "\"=cmd(\"\"<b>\"\");'; DROP TABLE arms;--\"", 2);
    assert_string_equal(query(db, "SELECT DISTINCT arm FROM match_list ORDER BY match_id"),
                        "old\n=cmd(\"<b>\");'; DROP TABLE arms;--\n");
    assert_contains(navsweep("report", db, "--format", "csv").out, "'=cmd(");
}

/* Every comparison of `metric` in a JSON report. */
static const char *comparisons_of(const char *report, const char *metric)
{
    cJSON *root = cJSON_Parse(report);
    const char *text = "";
    cJSON *row = NULL;
    cJSON_ArrayForEach(row, cJSON_GetObjectItem(root, "comparisons"))
    {
        if (strcmp(text_at(row, "metric"), metric) == 0) {
            char *printed = cJSON_PrintUnformatted(row);
            text = text_of("%s%s\n", text, printed);
            free(printed);
        }
    }
    cJSON_Delete(root);
    return text;
}

TEST(a_simulated_run_survives_the_round_trip)
{
    const char *run = scratch("run.db");
    assert_imported(navsweep("run", "maps/depot.json", "--set", "seconds=60", "--set", "bots=10",
                             "--set", "sweep.repeats=1", "--set", "props.scatter=30", "--arms",
                             "master,re-check", "-o", run));
    FILE *events = fopen(scratch("events.csv"), "w");
    fputs("arm|map|spawn|repeat|time_s|bot|kind|x|y|z|value\n", events);
    /* In pages, as a query's text is of limited length. */
    const char *page = NULL;
    for (int offset = 0; page == NULL || *page != '\0'; offset += 50) {
        page = query(run, text_of("SELECT e.arm, e.map, spawn, repeat, time_s, bot, kind, x, y, z,"
                                  " value FROM event_list e JOIN match_list USING (match_id)"
                                  " ORDER BY x, event_id LIMIT 50 OFFSET %d",
                                  offset));
        fputs(page, events);
    }
    fclose(events);
    const char *ends =
        query(run, "SELECT json_object('arm', arm, 'map', map, 'spawn', spawn,"
                   " 'repeat', repeat, 'kind', 'match_end', 'bot_minutes',"
                   " json(printf('%!.17g', value)))"
                   " FROM metric_list WHERE metric = 'bot_minutes' ORDER BY match_id");
    assert_imported(import(log_file("ends.jsonl", ends), scratch("events.csv"), "--logged",
                           "fell_off,stuck", "--map", "depot=maps/depot.json"));
    const char *simulated = navsweep("report", run, "--format", "json").out;
    const char *imported = navsweep("report", DB, "--format", "json").out;
    for (const char *const *name = NS_NAMES("stuck", "stuck_episodes", "fell_off", "kills"); *name;
         name++) {
        assert_contains(comparisons_of(simulated, *name), "\"pairs\":10");
        assert_string_equal(comparisons_of(imported, *name), comparisons_of(simulated, *name));
    }
    assert_string_equal(query(DB, "SELECT count(*) > 5, count(*) = count(area) FROM event_list"
                                  " WHERE kind = 'stuck'"),
                        "1|1\n");
    NsResults results;
    NsError error;
    assert_true(ns_results_load(&results, DB, NS_LOAD_GROUND, &error));
    assert_true(results.imported && results.maps.items[0].grounds[1].area_count > 0);
    ns_results_free(&results);
    assert_contains(import(log_file("far.csv", HEADER END "old,yard,0,0,1,3,stuck,9e4,0,0"),
                           "--map", "yard=maps/pit.json")
                        .err,
                    "1 of 1 events are far from the mesh");
}

TEST(damaged_logs_are_read_or_refused_by_line)
{
    static const char *const LOGS[] = {
        CLEAN, "{\"arm\":\"a\",\"map\":\"m\",\"spawn\":0,\"repeat\":0,\"kind\":\"match_end\"}\n"
               "{\"arm\":\"a\",\"map\":\"m\",\"spawn\":0,\"repeat\":0,\"kind\":\"stuck\","
               "\"time_s\":1.5,\"bot\":\"b\"}\n"};
    static const char BYTES[] = ",;\"\n\r\t .-e019#{}[:\xC2\xA0x";
    const char *const none[] = {NULL};
    int read = 0;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        char *text = (char *)text_of("%s", LOGS[seed % 2]);
        const size_t size = strlen(text);
        for (uint64_t i = 0; i <= seed % 3; i++) {
            const uint64_t draw = ns_hash_word(seed, i);
            text[draw % size] = BYTES[(draw >> 32) % sizeof BYTES];
        }
        const char *path = write_bytes("damaged", text, seed % 5 ? size : 1 + seed / 5 % size);
        NsLog log;
        NsError error;
        if (ns_log_read(&log,
                        &(NsLogOptions){.paths = NS_NAMES(path), .logged = none, .distinct = none},
                        &error)) {
            assert_in_range(log.stored.matches.count, 1, 2);
            read++;
        } else {
            assert_contains(error.message, "damaged: line ");
        }
        ns_log_free(&log);
    }
    assert_in_range(read, 30, 1500);
}

RUN_TESTS(CASE(every_way_of_saving_gives_the_clean_result),
          CASE(a_bad_log_is_named_and_changes_nothing), CASE(options_settle_what_is_in_doubt),
          CASE(events_are_never_doubled_in_silence),
          CASE(episodes_are_each_bots_own_whatever_the_order),
          CASE(only_what_is_known_becomes_a_metric), CASE(gates_and_compare_serve_imports),
          CASE(names_stay_text), CASE(a_simulated_run_survives_the_round_trip),
          CASE(damaged_logs_are_read_or_refused_by_line))

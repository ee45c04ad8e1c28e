#include "sim/store/gather.h"

#include <string.h>

#include "sim/store/row.h"
#include "sim/store/schema.h"
#include "sim/sweep/plan.h"

/* Events are numbered through the whole run, so a first pass takes the matches and counts their
 * events, and a second takes those. Only one source is ever open. */
typedef struct Copy {
    NsGathering *gathering;
    NsResults run;
    NsDatabase out;
    long long *first_events; /* by match, and one more; in the first pass, the count of the last */
    NsRow match, value, event;
    sqlite3_stmt *digest;
    NsError *error;
} Copy;

typedef struct Source {
    int number;
    NsResults run;
    NsDatabase db;
    int *arms, *metrics;  /* its own indices, as the new run has them; the other way round */
    sqlite3_stmt *values; /* these take a match's id */
    sqlite3_stmt *events;
} Source;

enum { ID, ARM, EVENT_COUNT, MAP, SPAWN, REPEAT, TIER, SEED, BOTS, TICKS, BOT_TICKS, DIGEST };

static const char MATCHES[] =
    "SELECT match_id, arm_id, (SELECT count(*) FROM events WHERE match_id = matches.match_id),"
    " map_id, spawn, repeat, tier, seed, bots, ticks, bot_ticks, digest FROM matches"
    " ORDER BY match_id";

typedef bool Step(Copy *copy, Source *source, sqlite3_stmt *row, int match);

static bool fail_as_edited(const Copy *copy, const Source *source)
{
    return NS_FAIL(copy->error, "%s: its tables disagree with each other; was it edited?",
                   source->run.path);
}

static bool check_duplicate(Copy *copy, Source *source, sqlite3_stmt *row, int match)
{
    NsGathering *gathering = copy->gathering;
    gathering->duplicates++;
    NsRow same = {copy->digest, 0};
    ns_put_integer(&same, match + 1);
    ns_put_columns(&same, row, DIGEST);
    const bool differs = ns_database_step(&copy->out, copy->digest);
    return !differs ||
           NS_FAIL(copy->error,
                   "%s: match %d has another digest in %s, so one of them was not "
                   "played deterministically",
                   source->run.path, match + 1, gathering->sources[gathering->origins[match] - 1]);
}

/* A metric that the source lacks is a new plug-in's, which counts nothing in its arms. */
static bool take_values(Copy *copy, Source *source, sqlite3_stmt *row, int match)
{
    double values[NS_METRICS_MAX];
    int count = 0;
    sqlite3_bind_int64(source->values, 1, sqlite3_column_int64(row, ID));
    while (ns_database_step(&source->db, source->values) && count < NS_METRICS_MAX) {
        values[count++] = sqlite3_column_double(source->values, 0);
    }
    if (count != source->run.metrics.count) {
        return !source->db.failed && fail_as_edited(copy, source);
    }
    for (int i = 0; i < copy->run.metrics.count; i++) {
        const int own = source->metrics[i];
        ns_put_integer(&copy->value, match + 1);
        ns_put_integer(&copy->value, i + 1);
        ns_put_real_if(&copy->value, true, own >= 0 && own < count ? values[own] : 0);
        ns_row_add(&copy->out, &copy->value);
    }
    return true;
}

static bool take_match(Copy *copy, Source *source, sqlite3_stmt *row, int match)
{
    if (copy->gathering->origins[match] != 0) {
        return check_duplicate(copy, source, row, match);
    }
    copy->gathering->origins[match] = source->number;
    copy->gathering->match_count++;
    copy->first_events[match + 1] = sqlite3_column_int64(row, EVENT_COUNT);
    ns_put_integer(&copy->match, match + 1);
    ns_put_integer(&copy->match, match % copy->run.arms.count + 1);
    ns_put_columns(&copy->match, row, MAP);
    ns_row_add(&copy->out, &copy->match);
    return take_values(copy, source, row, match);
}

static bool take_events(Copy *copy, Source *source, sqlite3_stmt *row, int match)
{
    if (copy->gathering->origins[match] != source->number) {
        return true;
    }
    sqlite3_bind_int64(source->events, 1, sqlite3_column_int64(row, ID));
    for (long long event = copy->first_events[match]; ns_database_step(&source->db, source->events);
         event++) {
        ns_put_integer(&copy->event, event + 1);
        ns_put_integer(&copy->event, match + 1);
        ns_put_columns(&copy->event, source->events, 0);
        ns_row_add(&copy->out, &copy->event);
    }
    return true;
}

static bool open_source(const Copy *copy, Source *source, const char *path)
{
    NsResults *run = &source->run;
    if (!ns_results_load(run, path, NS_LOAD_NO_MATCHES, copy->error)) {
        return false;
    }
    source->arms = NS_ARENA_NEW(&run->arena, int, run->arms.count);
    for (int i = 0; i < run->arms.count; i++) {
        source->arms[i] = ns_results_arm(&copy->run, run->arms.items[i].name);
    }
    source->metrics = NS_ARENA_NEW(&run->arena, int, copy->run.metrics.count);
    for (int i = 0; i < copy->run.metrics.count; i++) {
        source->metrics[i] = ns_results_metric(run, copy->run.metrics.items[i].name);
    }
    ns_schema_open(&source->db, path, copy->error);
    source->values = ns_database_prepare(
        &source->db, "SELECT value FROM match_values WHERE match_id = ? ORDER BY metric_id");
    source->events = ns_database_prepare(
        &source->db, "SELECT time_s, bot, kind, x, y, z, area, cause, blocker, goal_x, goal_y,"
                     " goal_z, value FROM events WHERE match_id = ? ORDER BY event_id");
    return !source->db.failed;
}

/* Its index in the new run, or -1. Arms vary fastest, and the pairs are numbered alike. */
static int place_of(const Copy *copy, const Source *source, sqlite3_stmt *row)
{
    const long long id = sqlite3_column_int64(row, ID);
    const int arms = source->run.arms.count;
    if (id < 1 || id > NS_MATCHES_MAX || source->arms[(id - 1) % arms] < 0) {
        return -1;
    }
    const long long match = (id - 1) / arms * copy->run.arms.count + source->arms[(id - 1) % arms];
    return match < copy->run.planned_matches ? (int)match : -1;
}

static bool go_on(const Copy *copy)
{
    if (*copy->gathering->stop) {
        ns_error_set(copy->error, NS_FAULT_INTERRUPTED, "interrupted while copying matches");
    }
    return !*copy->gathering->stop && !copy->out.failed;
}

static bool pass(Copy *copy, Step *step)
{
    bool ok = true;
    for (int i = 0; ok && copy->gathering->sources[i] != NULL; i++) {
        Source source = {.number = i + 1};
        ok = open_source(copy, &source, copy->gathering->sources[i]);
        sqlite3_stmt *row = ok ? ns_database_prepare(&source.db, MATCHES) : NULL;
        while (ok && ns_database_step(&source.db, row)) {
            const int match = place_of(copy, &source, row);
            ok = (match >= 0 ? step(copy, &source, row, match) : fail_as_edited(copy, &source)) &&
                 go_on(copy);
        }
        ok = ns_database_close(&source.db) && ok;
        ns_results_free(&source.run);
    }
    return ok;
}

static bool copy_all(Copy *copy)
{
    NsDatabase *out = &copy->out;
    const int planned = copy->run.planned_matches;
    copy->gathering->origins = NS_NEW(int, planned);
    copy->first_events = NS_NEW(long long, planned + 1);
    ns_database_execute(out, "PRAGMA journal_mode = MEMORY; BEGIN");
    copy->match.statement =
        ns_database_prepare(out, "INSERT INTO matches VALUES (?,?,?,?,?,?,?,?,?,?,?)");
    copy->value.statement = ns_database_prepare(out, "INSERT INTO match_values VALUES (?, ?, ?)");
    copy->event.statement =
        ns_database_prepare(out, "INSERT INTO events VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)");
    copy->digest =
        ns_database_prepare(out, "SELECT 1 FROM matches WHERE match_id = ? AND digest IS NOT ?");
    if (out->failed || !pass(copy, take_match)) {
        return false;
    }
    for (int match = 0; match < planned; match++) {
        copy->first_events[match + 1] += copy->first_events[match];
    }
    if (!pass(copy, take_events)) {
        return false;
    }
    const long long events = ns_database_integer(out, "SELECT count(*) FROM events");
    ns_database_execute(out, "COMMIT");
    return !out->failed &&
           (events == copy->first_events[planned] ||
            NS_FAIL(copy->error, "a database was replaced while it was being read"));
}

bool ns_gather(const char *draft, NsGathering *gathering, NsError *error)
{
    Copy copy = {.gathering = gathering, .error = error};
    bool ok = ns_results_load(&copy.run, draft, NS_LOAD_NO_MATCHES, error);
    if (ok) {
        ns_database_open(&copy.out, draft, true, error);
        ok = copy_all(&copy);
        ok = ns_database_close(&copy.out) && ok;
    }
    free(copy.first_events);
    ns_results_free(&copy.run);
    return ok;
}

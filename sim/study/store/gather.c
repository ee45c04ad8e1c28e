#include "sim/study/store/gather.h"

#include "sim/study/store/game_values.h"
#include "sim/study/store/matches.h"
#include "sim/study/store/row.h"
#include "sim/study/store/schema.h"

/* Events are numbered through the whole run, so a first pass takes the matches and counts their
 * events, and a second takes those. Only one source is ever open. */
typedef struct Copy {
    NsGathering *gathering;
    NsResults run;
    NsDatabase out;
    long long *first_events; /* by match, and one more; in the first pass, the count of the last */
    sqlite3_stmt *match, *value, *event, *digest;
    NsError *error;
} Copy;

typedef struct Source {
    int number;
    NsResults run;
    NsDatabase db;
    int *arms, *metrics; /* its own indices, as the new run has them; the other way round */
    NsMetric *own_metrics;
    double *own_values;
    sqlite3_stmt *values; /* these take a match's id */
    sqlite3_stmt *events, *event_count, *length;
} Source;

enum { ID, MAP = 2, DIGEST = 10 };

static const char MATCHES[] = "SELECT " NS_MATCH_COLUMNS " FROM matches ORDER BY match_id";

typedef bool Step(Copy *copy, Source *source, sqlite3_stmt *row, int match);

static bool check_duplicate(Copy *copy, Source *source, sqlite3_stmt *row, int match)
{
    NsGathering *gathering = copy->gathering;
    gathering->duplicates++;
    const bool differs =
        NS_STEP(&copy->out, copy->digest, NS_INT(match + 1), NS_COLUMNS(row, DIGEST));
    return !differs ||
           NS_FAIL(copy->error,
                   "%s: match %d has another digest in %s, so one of them was not "
                   "played deterministically",
                   source->run.path, match + 1, gathering->sources[gathering->origins[match] - 1]);
}

static void take_game_values(Copy *copy, Source *source, int id, int match)
{
    ns_game_values_write(&copy->out, match + 1, source->own_metrics, source->own_values,
                         source->run.metrics.count);
    sqlite3_bind_int(source->length, 1, id);
    while (ns_database_step(&source->db, source->length)) {
        NS_EXECUTE(&copy->out, "INSERT INTO match_lengths VALUES (?, ?)", NS_INT(match + 1),
                   NS_COLUMNS(source->length, 0));
    }
}

/* A metric that a simulated source lacks is a new plug-in's, which counts nothing in its arms. */
static void take_values(Copy *copy, Source *source, int id, int match)
{
    ns_match_values_read(&source->db, source->values, &source->run, id, source->own_values);
    if (copy->run.from_game) {
        take_game_values(copy, source, id, match);
        return;
    }
    for (int i = 0; i < copy->run.metrics.count; i++) {
        const int own = source->metrics[i];
        NS_STEP(&copy->out, copy->value, NS_INT(match + 1), NS_INT(i + 1),
                NS_REAL(own >= 0 ? source->own_values[own] : 0));
    }
}

static bool take_match(Copy *copy, Source *source, sqlite3_stmt *row, int match)
{
    if (copy->gathering->origins[match] != 0) {
        return check_duplicate(copy, source, row, match);
    }
    copy->gathering->origins[match] = source->number;
    copy->gathering->match_count++;
    const int id = sqlite3_column_int(row, ID);
    sqlite3_bind_int(source->event_count, 1, id);
    while (ns_database_step(&source->db, source->event_count)) {
        copy->first_events[match + 1] = sqlite3_column_int64(source->event_count, 0);
    }
    NS_STEP(&copy->out, copy->match, NS_INT(match + 1), NS_INT(match % copy->run.arms.count + 1),
            NS_COLUMNS(row, MAP));
    take_values(copy, source, id, match);
    return true;
}

static bool take_events(Copy *copy, Source *source, sqlite3_stmt *row, int match)
{
    if (copy->gathering->origins[match] != source->number) {
        return true;
    }
    sqlite3_bind_int64(source->events, 1, sqlite3_column_int64(row, ID));
    for (long long event = copy->first_events[match]; ns_database_step(&source->db, source->events);
         event++) {
        NS_STEP(&copy->out, copy->event, NS_INT(event + 1), NS_INT(match + 1),
                NS_COLUMNS(source->events, 0));
    }
    return true;
}

static void open_source(const Copy *copy, Source *source, const char *path)
{
    NsResults *run = &source->run;
    ns_schema_open(&source->db, path, copy->error);
    ns_results_read(run, &source->db, NS_LOAD_NO_MATCHES);
    source->arms = NS_ARENA_NEW(&run->arena, int, run->arms.count);
    for (int i = 0; i < run->arms.count; i++) {
        source->arms[i] = ns_results_arm(&copy->run, run->arms.items[i].name);
    }
    source->metrics = NS_ARENA_NEW(&run->arena, int, copy->run.metrics.count);
    for (int i = 0; i < copy->run.metrics.count; i++) {
        source->metrics[i] = ns_results_metric(run, copy->run.metrics.items[i].name);
    }
    source->own_values = NS_ARENA_NEW(&run->arena, double, run->metrics.count);
    source->own_metrics = NS_ARENA_NEW(&run->arena, NsMetric, run->metrics.count);
    for (int i = 0; i < run->metrics.count; i++) {
        source->own_metrics[i] =
            (NsMetric){run->metrics.items[i].name, run->metrics.items[i].sense, NULL};
    }
    source->length =
        ns_database_prepare(&source->db, "SELECT seconds FROM match_lengths WHERE match_id = ?");
    source->values = ns_match_values_prepare(&source->db);
    source->event_count =
        ns_database_prepare(&source->db, "SELECT count(*) FROM events WHERE match_id = ?");
    source->events = ns_database_prepare(
        &source->db, "SELECT time_s, bot, kind, x, y, z, area, cause, blocker, goal_x, goal_y,"
                     " goal_z, value FROM events WHERE match_id = ? ORDER BY event_id");
}

/* Its index in the new run. Arms vary fastest, and the pairs are numbered alike. */
static int place_of(const Copy *copy, Source *source, sqlite3_stmt *row)
{
    const NsMatchRow stored = ns_match_row(&source->db, row, &source->run);
    const int pair = (stored.id - 1) / source->run.arms.count;
    const int match = pair * copy->run.arms.count + source->arms[stored.arm];
    if (source->arms[stored.arm] < 0 || match >= copy->run.planned_matches) {
        ns_database_refuse(&source->db, "match %d is not in the run's plan", stored.id);
    }
    return match;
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
        open_source(copy, &source, copy->gathering->sources[i]);
        sqlite3_stmt *row = ns_database_prepare(&source.db, MATCHES);
        while (ok && ns_database_step(&source.db, row)) {
            const int match = place_of(copy, &source, row);
            ok = !source.db.failed && step(copy, &source, row, match) && go_on(copy);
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
    if (copy->run.from_game) {
        ns_database_execute(out, "DELETE FROM metrics"); /* The matches bring theirs. */
    }
    copy->match = ns_database_prepare(out, "INSERT INTO matches VALUES (?,?,?,?,?,?,?,?,?,?,?)");
    copy->value = ns_database_prepare(out, "INSERT INTO match_values VALUES (?, ?, ?)");
    copy->event =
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

/* Reading the events that reports look into, such as stalls and falls. */
#include "sim/study/store/matches.h"

#include "sim/core/episode.h"

#include <limits.h>
#include <search.h>
#include <string.h>

enum { KIND, EVENT_ID, TIME, BOT, X, Y, Z, AREA, CAUSE, BLOCKER, VALUE };

static const double NUMBER_MAX = 1e18;

/* By kind, the metric that counts it; and then the one that adds up the stalls' lengths. */
static const char *const COUNTED_BY[] = {"stuck",   "stalls",  "fell_off", "fall_deaths",
                                         "crashes", "no_path", "stalled_s"};
enum { STALLED_S = NS_COUNT_OF(COUNTED_BY) - 1 };

/* The kinds are numbered as NsIncidentKind is. The second parameter leaves out those that no
 * example needs: a follower's own counts, where there are stalls to go by. The third, unless it is
 * null, is the kind of the actions. */
static const char QUERY[] =
    "SELECT CASE kind WHEN 'stuck' THEN 0 WHEN 'stall' THEN 1 WHEN 'fell_off' THEN 2"
    " WHEN 'fall_death' THEN 3 WHEN 'crash' THEN 4 WHEN 'no_path' THEN 5"
    " WHEN 'no_progress' THEN 6 WHEN 'death' THEN 7 ELSE 8 END,"
    " event_id, time_s, bot, x, y, z, area, cause, blocker, value FROM events WHERE match_id = ?1"
    " AND (kind = 'stall' OR kind = 'fall_death' OR kind = 'death'"
    " OR (kind = 'no_progress' AND 'lost_s' IN (SELECT name FROM metrics))"
    " OR (kind = 'crash' AND 'crashes' IN (SELECT name FROM metrics))"
    " OR (NOT ?2 AND (kind IN ('stuck', 'fell_off', 'no_path')"
    " OR ifnull(kind = ?3, kind || '_actions' IN (SELECT name FROM metrics)))))";

/* A rule names itself as the cause. A log may give no cause, but an action at the same instant. */
static const char OWN_FALLS_QUERY[] =
    "SELECT count(*) FROM events WHERE match_id = ?1 AND kind = 'fell_off'"
    " AND CASE WHEN cause IS NULL THEN (bot, time_s) IN (SELECT bot, time_s FROM events"
    " WHERE match_id = ?1 AND kind = 'above_path')"
    " ELSE cause || '_actions' IN (SELECT name FROM metrics) END";

typedef struct Texts {
    void *tree;
    NsArena *arena;
} Texts;

static int order_texts(const void *a, const void *b)
{
    return strcmp(a, b);
}

static const char *shared_text(Texts *texts, sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    if (text == NULL) {
        return NULL;
    }
    const char *const *known = tfind(text, &texts->tree, order_texts);
    if (known == NULL) {
        known = ns_allocated(
            tsearch(ns_arena_printf(texts->arena, "%s", text), &texts->tree, order_texts));
    }
    return *known;
}

static double number_at(NsDatabase *db, sqlite3_stmt *row, int column, double low)
{
    return ns_column_is_null(row, column) ? NAN : ns_column_real(db, row, column, low, NUMBER_MAX);
}

static NsIncident read_incident(NsDatabase *db, sqlite3_stmt *row, Texts *texts,
                                const NsResults *results, const NsMatchPlace *place)
{
    NsIncident incident = {.pair = place->pair, .arm = place->match.arm, .area = -1};
    incident.kind = (NsIncidentKind)sqlite3_column_int(row, KIND) & 15u;
    incident.event_id = ns_column_whole(db, row, EVENT_ID, 1, NS_ID_MAX);
    incident.cause = shared_text(texts, row, CAUSE);
    incident.blocker = shared_text(texts, row, BLOCKER);
    incident.time_s = ns_event_time_s(db, row, TIME, results);
    if (!results->from_game || !ns_column_is_null(row, BOT)) {
        incident.bot = ns_column_int(db, row, BOT, 0, place->match.last_bot);
    }
    if (!ns_column_is_null(row, AREA)) {
        incident.area = ns_column_whole(db, row, AREA, 0, UINT32_MAX);
    }
    if (incident.kind == NS_INCIDENT_STALL || incident.kind == NS_INCIDENT_NO_PROGRESS) {
        incident.length_s = fmaxf((float)number_at(db, row, VALUE, 0), 0);
    }
    const double axes[3] = {number_at(db, row, X, -NUMBER_MAX), number_at(db, row, Y, -NUMBER_MAX),
                            number_at(db, row, Z, -NUMBER_MAX)};
    incident.position = ns_frame_locate(results->maps.items[place->match.map].frame, axes);
    /* The void below the world is further out than any map. */
    incident.has_position = ns_in_range(ns_scale(incident.position, 0.5f));
    return incident;
}

void ns_incident_add(NsResults *results, NsIncident incident)
{
    const int count = results->incidents.count;
    if (count == results->incidents.capacity) {
        if (count > INT_MAX / 2) {
            ns_allocated(NULL);
        }
        results->incidents.capacity = count > 0 ? 2 * count : 64;
        results->incidents.items = ns_spill_grow(
            &results->incident_spill, results->incidents.items, (size_t)count * sizeof incident,
            (size_t)results->incidents.capacity * sizeof incident);
    }
    ns_spill_pass(&results->incident_spill, count);
    results->incidents.items[results->incidents.count++] = incident;
}

static int order_incidents(const void *first, const void *second)
{
    const NsIncident *a = first;
    const NsIncident *b = second;
    return a->bot != b->bot         ? NS_ORDER(a->bot, b->bot)
           : a->time_s != b->time_s ? NS_ORDER(a->time_s, b->time_s)
                                    : NS_ORDER(a->event_id, b->event_id);
}

static void mark_episodes(NsIncident *incidents, int count)
{
    const NsIncident *last = NULL;
    for (int i = 0; i < count; i++) {
        NsIncident *incident = &incidents[i];
        if (incident->kind == NS_INCIDENT_STUCK) {
            incident->begins_episode = last == NULL || last->bot != incident->bot ||
                                       ns_begins_episode(incident->time_s - last->time_s);
            last = incident;
        }
    }
}

/* Events that were deleted would show as a spot that is fixed, or pass a region's gate. */
static void check_counts(NsDatabase *db, NsResults *results, const NsMatchPlace *place,
                         const int *metrics, int first, bool must_add_up)
{
    const double *values = results->pairs.items[place->pair].matches[place->match.arm].values;
    double totals[NS_COUNT_OF(COUNTED_BY)] = {0};
    for (int i = first; i < results->incidents.count; i++) {
        const NsIncident *incident = &results->incidents.items[i];
        if (incident->kind < NS_INCIDENT_NO_PROGRESS) {
            totals[incident->kind]++;
            totals[STALLED_S] += incident->length_s;
        }
    }
    for (int i = 0; i < NS_COUNT_OF(COUNTED_BY); i++) {
        if (metrics[i] >= 0 && fabs(totals[i] - values[metrics[i]]) > 1e-6 * (1 + totals[i])) {
            results->has_all_incidents = false;
            if (must_add_up) {
                ns_database_refuse(db, "match %d has %s = %g, but its events come to %g",
                                   place->match.id, COUNTED_BY[i], values[metrics[i]], totals[i]);
            }
        }
    }
}

static double count_actions(const NsResults *results, const NsResultMatch *match)
{
    double count = 0;
    for (int i = 0; i < results->metrics.count; i++) {
        count += ns_metric_counts_actions(&results->metrics.items[i]) ? match->values[i] : 0;
    }
    return count;
}

static NsResultMatch *match_at(const NsResults *results, const NsMatchPlace *place)
{
    return &results->pairs.items[place->pair].matches[place->match.arm];
}

static void count_own_falls(NsResults *results, NsDatabase *db, const NsMatchPlace *places,
                            int count, int fell_off)
{
    sqlite3_stmt *row = ns_database_prepare(db, OWN_FALLS_QUERY);
    for (int i = 0; i < count && fell_off >= 0 && !db->failed; i++) {
        NsResultMatch *match = match_at(results, &places[i]);
        if (match->values[fell_off] > 0 && count_actions(results, match) > 0) {
            sqlite3_bind_int(row, 1, places[i].match.id);
            while (ns_database_step(db, row)) {
                match->own_falls = (int)fmin(sqlite3_column_int(row, 0), match->values[fell_off]);
            }
        }
    }
}

void ns_incidents_load(NsResults *results, NsDatabase *db, const NsMatchPlace *places, int count,
                       unsigned extras)
{
    const bool must_add_up = extras & NS_LOAD_INCIDENTS;
    int metrics[NS_COUNT_OF(COUNTED_BY)];
    for (int i = 0; i < NS_COUNT_OF(COUNTED_BY); i++) {
        metrics[i] = ns_results_metric(results, COUNTED_BY[i]);
    }
    const bool takes_all = must_add_up || metrics[STALLED_S] < 0 || (extras & NS_LOAD_EVERY_KIND);
    results->has_all_incidents = takes_all;
    count_own_falls(results, db, places, count, metrics[NS_INCIDENT_FELL_OFF]);
    Texts texts = {NULL, &results->arena};
    sqlite3_stmt *row = ns_database_prepare(db, QUERY);
    for (int i = 0; i < count && !db->failed; i++) {
        const int first = results->incidents.count;
        sqlite3_bind_int(row, 1, places[i].match.id);
        sqlite3_bind_int(row, 2, !takes_all);
        sqlite3_bind_text(row, 3, results->action_kind, -1, SQLITE_STATIC);
        while (ns_database_step(db, row)) {
            ns_incident_add(results, read_incident(db, row, &texts, results, &places[i]));
        }
        if (takes_all) {
            check_counts(db, results, &places[i], metrics, first, must_add_up);
        }
        const int added = results->incidents.count - first;
        if (added > 0) {
            ns_sort(results->incidents.items + first, added, sizeof(NsIncident), order_incidents);
            mark_episodes(results->incidents.items + first, added);
        }
    }
    while (texts.tree != NULL) {
        tdelete(*(const char *const *)texts.tree, &texts.tree, order_texts);
    }
}

#include "sim/store/incidents.h"

#include <search.h>
#include <string.h>

enum { KIND, EVENT_ID, TIME, BOT, X, Y, Z, AREA, CAUSE, BLOCKER, VALUE };

/* The kinds are numbered as NsIncidentKind is. */
static const char QUERY[] =
    "SELECT CASE kind WHEN 'stuck' THEN 0 WHEN 'stall' THEN 1 WHEN 'fell_off' THEN 2"
    " WHEN 'fall_death' THEN 3 WHEN 'crash' THEN 4 WHEN 'no_path' THEN 5 ELSE 6 END,"
    " event_id, time_s, bot, x, y, z, area, cause, blocker, value FROM events WHERE match_id = ?"
    " AND (kind IN ('stuck', 'stall', 'fell_off', 'fall_death', 'no_path')"
    " OR (kind = 'crash' AND 'crashes' IN (SELECT name FROM metrics))"
    " OR kind || '_actions' IN (SELECT name FROM metrics))";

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

static float number_at(sqlite3_stmt *row, int column)
{
    return (float)fmax(fmin(sqlite3_column_double(row, column), 1e18), -1e18);
}

static bool is_present(sqlite3_stmt *row, int column)
{
    return sqlite3_column_type(row, column) != SQLITE_NULL;
}

static NsIncident read_incident(Texts *texts, sqlite3_stmt *row, NsFrame frame)
{
    NsIncident incident = {.has_position =
                               is_present(row, X) && is_present(row, Y) && is_present(row, Z),
                           .area = is_present(row, AREA) ? sqlite3_column_int64(row, AREA) : -1};
    incident.event_id = sqlite3_column_int64(row, EVENT_ID);
    incident.cause = shared_text(texts, row, CAUSE);
    incident.blocker = shared_text(texts, row, BLOCKER);
    incident.time_s = sqlite3_column_double(row, TIME);
    incident.bot = sqlite3_column_int(row, BOT);
    incident.kind = (NsIncidentKind)sqlite3_column_int(row, KIND) & 7u;
    incident.length_s = incident.kind == NS_INCIDENT_STALL ? ns_max(number_at(row, VALUE), 0) : 0;
    incident.position =
        ns_frame_to_world(frame, ns_vec(number_at(row, X), number_at(row, Y), number_at(row, Z)));
    /* The void below the world is further out than any map. */
    incident.has_position &= ns_in_range(ns_scale(incident.position, 0.5f));
    return incident;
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
                                       incident->time_s - last->time_s > NS_EPISODE_GAP_S - 1e-6;
            last = incident;
        }
    }
}

void ns_incidents_load(NsResults *results, NsDatabase *db, const NsMatchPlace *places, int count)
{
    Texts texts = {NULL, &results->arena};
    sqlite3_stmt *row = ns_database_prepare(db, QUERY);
    for (int i = 0; i < count; i++) {
        const NsFrame frame = results->maps.items[results->pairs.items[places[i].pair].map].frame;
        const int first = results->incidents.count;
        sqlite3_bind_int64(row, 1, places[i].match_id);
        while (ns_database_step(db, row)) {
            NsIncident incident = read_incident(&texts, row, frame);
            incident.pair = places[i].pair;
            incident.arm = places[i].arm;
            NS_PUSH(results->incidents, incident);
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

/* More of those tables, from the events themselves: the busiest cells, and what follows actions. */
#include "nav/base/units.h"
#include "sim/report/runs/derived.h"
#include "sim/report/summary/summary.h"

static const float CELL_SIDES_U[] = {128, 256};
static const double WINDOWS_S[] = {3, 10, 15};

/* An event, in its square of a map seen from above. */
typedef struct Item {
    int map, x, y;
    int pair, arm;
} Item;

typedef NS_LIST(Item) Items;

static int order_cells(const Item *a, const Item *b)
{
    return a->map != b->map ? NS_ORDER(a->map, b->map)
           : a->x != b->x   ? NS_ORDER(a->x, b->x)
                            : NS_ORDER(a->y, b->y);
}

static int order_items(const void *first, const void *second)
{
    const Item *a = first;
    const Item *b = second;
    return order_cells(a, b) != 0 ? order_cells(a, b) : NS_ORDER(a->pair, b->pair);
}

static Items gather(const NsResults *results, NsIncidentKind kind, float side_u)
{
    Items items = {0};
    for (int i = 0; i < results->incidents.count; i++) {
        const NsIncident *incident = ns_incident_at(results, i);
        if (incident->kind == kind && incident->has_position) {
            NS_PUSH(items, ((Item){results->pairs.items[incident->pair].map,
                                   (int)floorf(incident->position.x / side_u),
                                   (int)floorf(incident->position.y / side_u), incident->pair,
                                   incident->arm}));
        }
    }
    ns_sort(items.items, items.count, sizeof(Item), order_items);
    return items;
}

/* The first item of the cell in which the arm has most; -1 if it has none. */
static int find_busiest(const Items *items, int arm)
{
    int busiest = -1;
    for (int i = 0, first = 0, count = 0, most = 0; i < items->count; i++) {
        if (order_cells(&items->items[first], &items->items[i]) != 0) {
            first = i;
            count = 0;
        }
        count += items->items[i].arm == arm;
        if (count > most) {
            most = count;
            busiest = first;
        }
    }
    return busiest;
}

/* "yard, x 128 to 256, y 0 to 128", in the map's own coordinates. */
static const char *name_cell(NsArena *arena, const NsResults *results, const Item *item,
                             float side_u)
{
    const NsResultMap *map = &results->maps.items[item->map];
    const NsVec3 corner = ns_vec((float)item->x * side_u, (float)item->y * side_u, 0);
    const NsCoordinates a = ns_frame_coordinates(map->frame, corner);
    const NsCoordinates b =
        ns_frame_coordinates(map->frame, ns_add(corner, ns_vec(side_u, side_u, 0)));
    const int across = map->frame.y_up ? 2 : 1;
    const int digits = ns_coordinate_digits(map->frame, 6);
    return ns_arena_printf(arena, "%s, x %.*g to %.*g, %c %.*g to %.*g", map->name, digits,
                           a.axes[0], digits, b.axes[0], "xyz"[across], digits,
                           fmin(a.axes[across], b.axes[across]), digits,
                           fmax(a.axes[across], b.axes[across]));
}

static NsDocCell count_in_cell(NsArena *arena, const NsResults *results, const Items *items,
                               int first, int arm)
{
    const Item *cell = &items->items[first];
    int count = 0;
    int matches = 0;
    for (int i = first, last_pair = -1;
         i < items->count && order_cells(cell, &items->items[i]) == 0; i++) {
        const Item *item = &items->items[i];
        if (item->arm == arm) {
            count++;
            matches += item->pair != last_pair;
            last_pair = item->pair;
        }
    }
    return (NsDocCell){.number = ns_arena_printf(arena, "%d", count),
                       .text = ns_summary_share(
                           arena, matches, (int)ns_results_total(results, cell->map, arm, NULL))};
}

static void add_cells(const NsReport *report, NsArena *arena, NsDocGrid *grid, const Items *items,
                      float side_u)
{
    int *firsts = NS_ARENA_NEW(arena, int, grid->column_count);
    ns_grid_add_heading(
        grid, ns_arena_printf(arena, "cells of %s",
                              ns_length_text(ns_results_units(report->results), side_u).text));
    for (int i = 0; i < grid->column_count; i++) {
        firsts[i] = find_busiest(items, ns_summary_arm(report, i));
        bool is_new = firsts[i] >= 0;
        for (int k = 0; k < i; k++) {
            is_new &= firsts[k] != firsts[i];
        }
        NsDocCell *cells = is_new ? ns_grid_add_row(grid, arena,
                                                    name_cell(arena, report->results,
                                                              &items->items[firsts[i]], side_u))
                                  : NULL;
        for (int column = 0; cells != NULL && column < grid->column_count; column++) {
            cells[column] = count_in_cell(arena, report->results, items, firsts[i],
                                          ns_summary_arm(report, column));
        }
    }
}

static void add_busiest_cells(const NsReport *report, NsDocument *document)
{
    const bool has_stuck = ns_results_metric(report->results, "stuck") >= 0;
    NsDocGrid grid = ns_summary_grid(report, &document->arena, "Each arm's busiest cell",
                                     has_stuck ? "Stuck events" : "Stalls");
    grid.remark = "A cell that was picked for being busy flatters the other arms. Test it with "
                  "--box on another seed.";
    for (int i = 0; i < NS_COUNT_OF(CELL_SIDES_U); i++) {
        const Items items = gather(
            report->results, has_stuck ? NS_INCIDENT_STUCK : NS_INCIDENT_STALL, CELL_SIDES_U[i]);
        if (items.count > 0) {
            add_cells(report, &document->arena, &grid, &items, CELL_SIDES_U[i]);
        }
        free(items.items);
    }
    if (grid.rows.count > 0) {
        NS_PUSH(document->counts, grid);
    }
}

/* "5, 12, 14 of 30", or "-" for an arm that never acted. */
static const char *count_after(NsArena *arena, const NsResults *results, int arm,
                               NsIncidentKind kind)
{
    NsActionClock clock = {0};
    int within[NS_COUNT_OF(WINDOWS_S)] = {0};
    int total = 0;
    for (int i = 0; i < results->incidents.count; i++) {
        const NsIncident *incident = ns_incident_at(results, i);
        const double since_s = ns_since_action_s(&clock, incident);
        const bool counts = incident->arm == arm && incident->kind == kind;
        total += counts;
        for (int k = 0; k < NS_COUNT_OF(WINDOWS_S); k++) {
            within[k] += counts && since_s <= WINDOWS_S[k];
        }
    }
    return ns_results_have_actions(results, arm)
               ? ns_arena_printf(arena, "%d, %d, %d of %d", within[0], within[1], within[2], total)
               : "-";
}

static void add_after_actions(const NsReport *report, NsDocument *document)
{
    static const struct {
        const char *metric, *label;
        NsIncidentKind kind;
    } ROWS[] = {{"stuck", "stuck events", NS_INCIDENT_STUCK},
                {"stalled_s", "stalls", NS_INCIDENT_STALL},
                {"fell_off", "falls off the path", NS_INCIDENT_FELL_OFF},
                {"fall_deaths", "fall deaths", NS_INCIDENT_FALL_DEATH},
                {NULL, "further actions", NS_INCIDENT_ACTION}};
    const NsResults *results = report->results;
    NsArena *arena = &document->arena;
    NsDocGrid grid = ns_summary_grid(
        report, arena, "Events soon after the same bot's rule action",
        ns_arena_printf(arena, "Within %g, %g, %g s", WINDOWS_S[0], WINDOWS_S[1], WINDOWS_S[2]));
    grid.remark = "A rule acts where there is trouble, so these do not show a cause; navsweep "
                  "explain --actions does.";
    for (int i = 0; i < NS_COUNT_OF(ROWS); i++) {
        const bool is_measured =
            ROWS[i].metric == NULL || ns_results_metric(results, ROWS[i].metric) >= 0;
        NsDocCell *cells = is_measured ? ns_grid_add_row(&grid, arena, ROWS[i].label) : NULL;
        for (int column = 0; cells != NULL && column < grid.column_count; column++) {
            cells[column].change =
                count_after(arena, results, ns_summary_arm(report, column), ROWS[i].kind);
        }
    }
    NS_PUSH(document->counts, grid);
}

void ns_summary_add_event_counts(const NsReport *report, NsDocument *document)
{
    if (!report->results->has_all_incidents) {
        return;
    }
    add_busiest_cells(report, document);
    if (ns_results_have_actions(report->results, NS_ANY_ARM)) {
        add_after_actions(report, document);
    }
}

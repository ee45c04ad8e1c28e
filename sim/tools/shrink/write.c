/* A shrunk incident, as text and as JSON. */
#include <string.h>

#include "nav/base/units.h"
#include "sim/report/document/document.h"
#include "sim/report/stats/proportion.h"
#include "sim/tools/shrink/shrink.h"

enum { BOTS, ORDERS, PUSHES, FIGHTS, PROPS, DOORS, MOVERS, COSTS, PART_COUNT };

static const struct {
    const char *one, *plural_ending, *key;
} PARTS[PART_COUNT] = {{"bot", "s", "bots"},     {"order", "s", "orders"},
                       {"push", "es", "pushes"}, {"fight", "s", "fights"},
                       {"prop", "s", "props"},   {"door", "s", "doors"},
                       {"mover", "s", "movers"}, {"route cost", "s", "route_costs"}};

static void count_parts(const NsDrill *drill, int counts[PART_COUNT])
{
    counts[BOTS] = drill->bot_count;
    counts[PROPS] = drill->prop_count + drill->moved_prop_count;
    counts[COSTS] = drill->cost_count;
    counts[DOORS] = drill->door_count;
    counts[MOVERS] = drill->mover_count;
    counts[ORDERS] = counts[PUSHES] = counts[FIGHTS] = 0;
    for (int i = 0; i < drill->bot_count; i++) {
        counts[ORDERS] += drill->bots[i].order_count;
        counts[PUSHES] += drill->bots[i].push_count;
        counts[FIGHTS] += drill->bots[i].fight_count;
    }
}

static bool starts_at_spot(const NsDrill *drill)
{
    return ns_within(drill->bots[0].position, drill->spot, drill->radius_u);
}

static void write_arms(FILE *out, NsShrunk *shrunk, int arm_count)
{
    NsArena *arena = &shrunk->arena;
    const char *headings[] = {"fails", "95 % interval", "at the spot", "in the same way"};
    NsDocGrid grid = {.corner = "arm", .headings = headings, .column_count = NS_COUNT_OF(headings)};
    for (int i = 0; i < arm_count; i++) {
        const NsShrunkArm *arm = &shrunk->arms[i];
        const NsInterval range =
            ns_proportion_interval(arm->failures, shrunk->repeats, NS_USUAL_MISS_CHANCE);
        const double repeats = shrunk->repeats;
        NsDocCell *cells = ns_grid_add_row(&grid, arena, arm->name);
        cells[0].number = ns_arena_printf(arena, "%.2f", arm->failures / repeats);
        cells[1].change = ns_arena_printf(arena, "[%.2f, %.2f]", range.low, range.high);
        cells[2].number = ns_arena_printf(arena, "%.2f", arm->spot_failures / repeats);
        cells[3].number = ns_arena_printf(arena, "%.2f", arm->same / repeats);
    }
    ns_grid_write_text(out, &grid);
    free(grid.rows.items);
}

void ns_write_shrunk_text(FILE *out, const NsReplay *replay, NsShrunk *shrunk, const char *command)
{
    NsArena *arena = &shrunk->arena;
    const NsStoredMatch *stored = &replay->stored;
    const NsDrill *drill = &shrunk->drill;
    ns_print_wrapped(out, "", "Event %lld is %s, in the arm %s on %s.", stored->chosen_event->id,
                     ns_describe_event(arena, stored->chosen_event), stored->arm, stored->map);
    int counts[PART_COUNT];
    count_parts(drill, counts);
    const char *parts = "";
    for (int i = 0; i < PART_COUNT; i++) {
        if (counts[i] > 0) {
            parts = ns_arena_printf(arena, "%s, %d %s%s", parts, counts[i], PARTS[i].one,
                                    ns_plural(counts[i], PARTS[i].plural_ending));
        }
    }
    ns_print_wrapped(out, "", "It shrinks to %g s%s.", (double)drill->seconds, parts);
    write_arms(out, shrunk, replay->scenario.arms.count);
    fputc('\n', out);
    ns_print_wrapped(
        out, "  - ",
        "Shares of %d starts, jittered by %s and %g degrees, that the search did not use.",
        shrunk->repeats, ns_length_text(replay->spec.stage->map->frame, drill->jitter_u).text,
        (double)drill->jitter_degrees);
    ns_print_wrapped(
        out, "  - ",
        "The drill was chosen because %s fails it, so it does not rank the arms elsewhere.",
        stored->arm);
    if (starts_at_spot(drill)) {
        ns_write_wrapped(
            out, "  - ",
            "The bot starts at the spot, so this tests getting out, and not keeping out.");
    }
    fputc('\n', out);
    ns_write_command(out, "", command);
}

void ns_write_shrunk_json(FILE *out, const NsReplay *replay, const NsShrunk *shrunk,
                          const char *command, const char *path)
{
    const NsStoredMatch *stored = &replay->stored;
    cJSON *root = ns_allocated(cJSON_CreateObject());
    cJSON_AddNumberToObject(root, "event_id", (double)stored->chosen_event->id);
    cJSON_AddNumberToObject(root, "match_id", (double)stored->id);
    ns_json_add_text(root, "arm", stored->arm);
    ns_json_add_text(root, "map", stored->map);
    ns_json_add_text(root, "failure", NS_DRILL_FAILURES[shrunk->drill.failure]);
    ns_json_add_text(root, "scenario", path);
    ns_json_add_text(root, "command", command);
    cJSON_AddNumberToObject(root, "seconds", shrunk->drill.seconds);
    int counts[PART_COUNT];
    count_parts(&shrunk->drill, counts);
    for (int i = 0; i < PART_COUNT; i++) {
        cJSON_AddNumberToObject(root, PARTS[i].key, counts[i]);
    }
    cJSON_AddNumberToObject(root, "jitter_u", shrunk->drill.jitter_u);
    cJSON_AddBoolToObject(root, "starts_at_spot", starts_at_spot(&shrunk->drill));
    cJSON_AddNumberToObject(root, "repeats", shrunk->repeats);
    cJSON *arms = cJSON_AddArrayToObject(root, "arms");
    for (int i = 0; i < replay->scenario.arms.count; i++) {
        const NsShrunkArm *arm = &shrunk->arms[i];
        const NsInterval range =
            ns_proportion_interval(arm->failures, shrunk->repeats, NS_USUAL_MISS_CHANCE);
        cJSON *object = ns_json_append_object(arms);
        ns_json_add_text(object, "arm", arm->name);
        cJSON_AddNumberToObject(object, "failures", arm->failures);
        cJSON_AddNumberToObject(object, "spot_failures", arm->spot_failures);
        cJSON_AddNumberToObject(object, "same_failures", arm->same);
        cJSON_AddNumberToObject(object, "rate", (double)arm->failures / shrunk->repeats);
        ns_json_add_interval(object, "rate_ci", range);
    }
    ns_write_json(root, out);
}

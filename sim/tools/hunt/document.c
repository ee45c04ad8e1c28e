#include "sim/tools/hunt/document.h"
#include "sim/core/scene/agent_figures.h"

#include "sim/report/spots/words.h"
#include "sim/report/stats/proportion.h"
#include "sim/study/scenario_file.h"
#include "sim/tools/shrink/drill_file.h"

/* The name of the class that its drill is for, or "class 2" if the profile gives none. */
static const char *class_of(NsArena *arena, const NsHunt *hunt, const NsTrap *trap)
{
    const cJSON *classes = ns_json_get(hunt->study->scenario->profile, "classes");
    const int index = trap->try.bot.class_index;
    const char *name =
        cJSON_GetStringValue(ns_json_get(cJSON_GetArrayItem(classes, index), "name"));
    return name != NULL ? name : ns_arena_printf(arena, "class %d", index + 1);
}

/* "a walk", or "a chase with a fight and a shove" */
static const char *drill_of(NsArena *arena, const NsTrap *trap)
{
    const NsDrillBot *bot = &trap->try.bot;
    const char *parts[] = {
        bot->fight_count > 0 ? "a fight" : NULL, bot->order_count > 1 ? "a run for cover" : NULL,
        bot->push_count > 1   ? ns_arena_printf(arena, "%d shoves", bot->push_count)
        : bot->push_count > 0 ? "a shove"
                              : NULL};
    const char *text = trap->try.orders[0].order.chase ? "a chase" : "a walk";
    const char *link = " with ";
    for (int i = 0; i < NS_COUNT_OF(parts); i++) {
        if (parts[i] != NULL) {
            text = ns_arena_printf(arena, "%s%s%s", text, link, parts[i]);
            link = " and ";
        }
    }
    return text;
}

/* "stuck, door leaf (door); cause stale_goal" */
static const char *trouble_of(NsArena *arena, const NsTrap *trap)
{
    const NsIncident *event = trap->spot.typical;
    const char *blame = ns_spot_blame(arena, event);
    const char *text = NS_SPOT_KIND_NAMES[event->kind];
    text = blame != NULL ? ns_arena_printf(arena, "%s, %s", text, blame) : text;
    return trap->cause != NULL ? ns_arena_printf(arena, "%s; cause %s", text, trap->cause) : text;
}

/* "area 12; Recon on a walk with a shove; met in 31 unguided tries" */
static const char *source_of(NsArena *arena, const NsHunt *hunt, const NsTrap *trap)
{
    const long long area = trap->spot.typical->area;
    return ns_arena_printf(arena, "%s%s on %s; met in %d unguided tr%s",
                           area >= 0 ? ns_arena_printf(arena, "area %lld; ", area) : "",
                           class_of(arena, hunt, trap), drill_of(arena, trap), trap->unguided_finds,
                           trap->unguided_finds == 1 ? "y" : "ies");
}

static NsInterval interval_of(const NsHunt *hunt, const NsTrap *trap, int arm)
{
    return ns_proportion_interval(trap->arms[arm].failures, hunt->spec.repeats,
                                  NS_USUAL_MISS_CHANCE);
}

/* "fails 18 of 20, 90 % [70, 97]" */
static const char *rate_of(NsArena *arena, const NsHunt *hunt, const NsTrap *trap, int arm)
{
    const NsTrapArm *tally = &trap->arms[arm];
    const NsInterval interval = interval_of(hunt, trap, arm);
    return ns_arena_printf(
        arena, "fails %d of %d, %.0f %% [%.0f, %.0f]%s", tally->failures, hunt->spec.repeats,
        100.0 * tally->failures / hunt->spec.repeats, 100 * interval.low, 100 * interval.high,
        tally->elsewhere > 0 ? ns_arena_printf(arena, ", and %d elsewhere", tally->elsewhere) : "");
}

static void add_summary(NsDocument *document, const NsHunt *hunt)
{
    NsArena *arena = &document->arena;
    const int count = hunt->traps.count;
    int grave = 0;
    for (int i = 0; i < count; i++) {
        grave += hunt->traps.items[i].trouble >= NS_TROUBLE_HELD;
    }
    if (count == 0) {
        NS_SAY(document, summary, "No spots: no stuck, stall or fall event %s.",
               hunt->unrepeated > 0 ? "could be reproduced" : "was seen");
    } else {
        NS_SAY(document, summary, "%d spot%s%s. At %s the bot gets stuck or dies.", count,
               ns_plural(count, "s"),
               hunt->listed < count ? ns_arena_printf(arena, ", %d listed", hunt->listed) : "",
               grave > 0 ? ns_arena_printf(arena, "%d", grave) : "none");
    }
    for (int map = 0; map < hunt->results.maps.count; map++) {
        const NsCoverage *coverage = &hunt->coverage[map];
        NS_SAY(document, summary,
               "%s: %d tr%s covered %d of the %d reachable areas (%d in the mesh)%s.",
               hunt->results.maps.items[map].name, coverage->tries,
               coverage->tries == 1 ? "y" : "ies", coverage->visited_areas, coverage->areas,
               hunt->study->maps[map].mesh.areas.count,
               coverage->leaps > 0
                   ? ns_arena_printf(arena,
                                     ", and took %d of their %d drops, jumps, ladders and triggers",
                                     coverage->taken_leaps, coverage->leaps)
                   : "");
    }
}

static void add_notes(NsDocument *document, const NsHunt *hunt)
{
    ns_spots_add_map_notes(document, &hunt->frame);
    cJSON *scenario = ns_scenario_resolved(hunt->study->scenario);
    const char *agent = ns_agent_in_words(&document->arena, scenario);
    cJSON_Delete(scenario);
    if (agent != NULL && hunt->study->maps[0].frame.metre_u > 0) {
        NS_PUSH(document->notes, agent);
    }
    if (hunt->traps.count > 0) {
        NS_SAY(
            document, notes,
            "A rate is that of the spot's drill, which was chosen to fail, and not of real play. "
            "It is from %d fresh jittered starts, with a 95 %% interval. To see how often matches "
            "meet a spot, use run and spots.",
            hunt->spec.repeats);
        NS_SAY(
            document, notes,
            "Spots where the bot gets stuck or dies come first, then passing stalls, then "
            "fell_off. Within each they go by the worst arm's rate, weighted by the unguided tries "
            "that met the spot.");
    }
    if (hunt->unrepeated > 0) {
        NS_SAY(document, notes,
               "Left out: %d place%s where a try failed, but fewer than %d fresh starts did.",
               hunt->unrepeated, ns_plural(hunt->unrepeated, "s"), NS_HUNT_FAILURES_MIN);
    }
    NS_SAY(document, notes,
           "Each try is of one bot, so jams between bots are not looked for. More --tries may find "
           "more spots.");
}

static NsDocPlace place_of(NsArena *arena, const NsHunt *hunt, int index)
{
    const NsResults *results = &hunt->results;
    const NsTrap *trap = &hunt->traps.items[index];
    NsDocPlace place = {.rank = index + 1,
                        .map = results->maps.items[trap->spot.map].name,
                        .trouble = trouble_of(arena, trap),
                        .source = source_of(arena, hunt, trap),
                        .file = trap->file,
                        .console_commands = {ns_spot_locator(arena, &hunt->frame, &trap->spot),
                                             ns_spot_setviewpos(arena, &hunt->frame, &trap->spot)},
                        .tallies = NS_ARENA_NEW(arena, NsDocTally, results->arms.count),
                        .tally_count = results->arms.count};
    for (int arm = 0; arm < results->arms.count; arm++) {
        place.tallies[arm] = (NsDocTally){.arm = results->arms.items[arm].label,
                                          .text = rate_of(arena, hunt, trap, arm)};
    }
    return place;
}

static void add_arm(cJSON *object, const NsHunt *hunt, const NsTrap *trap, int arm)
{
    const NsInterval interval = interval_of(hunt, trap, arm);
    const NsTrapArm *tally = &trap->arms[arm];
    ns_json_add_text(object, "arm", hunt->results.arms.items[arm].label);
    cJSON_AddNumberToObject(object, "repeats", hunt->spec.repeats);
    cJSON_AddNumberToObject(object, "failures", tally->failures);
    cJSON_AddNumberToObject(object, "failures_elsewhere", tally->elsewhere);
    cJSON_AddNumberToObject(object, "rate", (double)tally->failures / hunt->spec.repeats);
    ns_json_add_interval(object, "rate_ci", interval);
}

static void add_trap(NsDocument *document, cJSON *object, const NsHunt *hunt, int index)
{
    const NsTrap *trap = &hunt->traps.items[index];
    const NsIncident *event = trap->spot.typical;
    const NsDocPlace *place = &document->places.items[index];
    ns_spot_add_location(object, &hunt->frame, &trap->spot, place->rank);
    ns_json_add_text_or_null(object, "kind", NS_SPOT_KIND_NAMES[event->kind]);
    ns_json_add_text_or_null(object, "blocker", event->blocker);
    ns_json_add_text_or_null(object, "cause", event->cause);
    ns_json_add_text_or_null(object, "diagnosis", trap->cause);
    ns_json_add_text_or_null(object, "class", class_of(&document->arena, hunt, trap));
    ns_json_add_text_or_null(object, "drill", drill_of(&document->arena, trap));
    ns_json_add_text_or_null(object, "setpos",
                             ns_spot_setpos(&document->arena, &hunt->frame, &trap->spot));
    ns_json_add_text_or_null(object, "setviewpos", place->console_commands[1]);
    ns_json_add_text_or_null(object, "scenario", trap->file);
    cJSON_AddBoolToObject(object, "stuck_or_dead", trap->trouble >= NS_TROUBLE_HELD);
    cJSON_AddNumberToObject(object, "unguided_finds", trap->unguided_finds);
    cJSON *arms = cJSON_AddArrayToObject(object, "arms");
    for (int arm = 0; arm < hunt->results.arms.count; arm++) {
        add_arm(ns_json_append_object(arms), hunt, trap, arm);
        add_arm(ns_document_add_record(document, cJSON_CreateObject(), object), hunt, trap, arm);
    }
}

static void add_map(cJSON *object, const NsHunt *hunt, int map)
{
    const NsCoverage *coverage = &hunt->coverage[map];
    ns_json_add_text(object, "map", hunt->results.maps.items[map].name);
    cJSON_AddNumberToObject(object, "tries", coverage->tries);
    cJSON_AddNumberToObject(object, "areas", hunt->study->maps[map].mesh.areas.count);
    cJSON_AddNumberToObject(object, "reachable_areas", coverage->areas);
    cJSON_AddNumberToObject(object, "visited_areas", coverage->visited_areas);
    cJSON_AddNumberToObject(object, "special_links", coverage->leaps);
    cJSON_AddNumberToObject(object, "special_links_taken", coverage->taken_leaps);
}

static void add_data(NsDocument *document, const NsHunt *hunt)
{
    cJSON *root = document->data = cJSON_CreateObject();
    document->record_columns =
        "map,arm,rank,x,y,z,area,stuck_or_dead,unguided_finds,repeats,failures,failures_elsewhere,"
        "rate,rate_low,rate_high,kind,blocker,cause,diagnosis,class,drill,setpos,setviewpos,"
        "scenario";
    cJSON *maps = cJSON_AddArrayToObject(root, "coverage");
    for (int map = 0; map < hunt->results.maps.count; map++) {
        add_map(ns_json_append_object(maps), hunt, map);
    }
    cJSON_AddNumberToObject(root, "spot_count", hunt->traps.count);
    cJSON_AddNumberToObject(root, "not_reproduced", hunt->unrepeated);
    cJSON *list = cJSON_AddArrayToObject(root, "spots");
    for (int i = 0; i < hunt->listed; i++) {
        add_trap(document, ns_json_append_object(list), hunt, i);
    }
    ns_json_add_texts(root, "notes", document->notes.items, document->notes.count);
}

void ns_hunt_write(const NsHunt *hunt, const NsDocWriter *writer, FILE *out)
{
    NsDocument document = {.kind = NS_DOC_PLACES, .source_heading = "Drill"};
    add_summary(&document, hunt);
    for (int i = 0; i < hunt->listed; i++) {
        NS_PUSH(document.places, place_of(&document.arena, hunt, i));
    }
    add_notes(&document, hunt);
    add_data(&document, hunt);
    writer->write(&document, out);
    ns_document_free(&document);
}

void ns_trap_write_scenario(const NsHunt *hunt, const NsTrap *trap, const char *folder, FILE *out)
{
    NsArena arena = {0};
    NsTry try = trap->try;
    char *description =
        ns_arena_printf(&arena, "Found by hunt: %s. %s on %s.", trouble_of(&arena, trap),
                        class_of(&arena, hunt, trap), drill_of(&arena, trap));
    cJSON *scenario = ns_drill_scenario(ns_try_drill(&try), hunt->study, trap->spot.map,
                                        ns_mend_utf8(description));
    cJSON_AddNumberToObject(cJSON_AddObjectToObject(scenario, "sweep"), "repeats",
                            hunt->spec.repeats);
    ns_scenario_print(out, scenario, folder);
    cJSON_Delete(scenario);
    ns_arena_free(&arena);
}

/* What a rule's actions prevent and cause, as text and as JSON. */
#include "sim/report/verdict/cells.h"
#include "sim/tools/explain/effects.h"

static const char *const WITHHELD_KEYS[NS_WITHHELD_COUNT] = {"one_action", "action_and_repeats"};

static const char NOT_MODELLED[] = "not modelled";

static bool is_modelled(const NsEffects *effects, int trouble)
{
    return trouble != NS_TROUBLE_FALL_DEATH || !effects->lacks_hazards;
}

static const char *net_verdict(const NsPaired *net)
{
    return net->direction < 0 ? "prevents" : net->direction > 0 ? "causes" : "inconclusive";
}

static const char *cell_share(NsArena *arena, NsShare share, int sampled)
{
    return ns_arena_printf(arena, "%.1f [%.1f, %.1f]", 100.0 * share.count / sampled,
                           100 * share.interval.low, 100 * share.interval.high);
}

static const char *cell_net(NsArena *arena, const NsPaired *net)
{
    return ns_cell_diff(arena, 100 * net->diff,
                        (NsInterval){100 * net->diff_interval.low, 100 * net->diff_interval.high});
}

static void write_table(FILE *out, const NsEffects *effects, NsWithheld withheld)
{
    enum { PREVENTS, CAUSES, EITHER_WAY, NET, VERDICT, COLUMN_COUNT };
    NsArena arena = {0};
    NsDocGrid grid = {
        .title = withheld == NS_WITHHELD_ONCE
                     ? "Against withholding that one action, after which the rule may act again:"
                     : "Against withholding the action and its repeats on that bot:",
        .corner = "in 100",
        .headings = (const char *[]){"prevents", "causes", "either way", "net", "verdict"},
        .column_count = COLUMN_COUNT};
    for (int i = 0; i < NS_TROUBLE_COUNT; i++) {
        const NsEffect *effect = &effects->troubles[withheld][i];
        NsDocCell *cells = ns_grid_add_row(&grid, &arena, NS_TROUBLE_NAMES[i]);
        cells[VERDICT].text = is_modelled(effects, i) ? net_verdict(&effect->net) : NOT_MODELLED;
        if (is_modelled(effects, i)) {
            cells[PREVENTS].change = cell_share(&arena, effect->prevented, effects->sampled);
            cells[CAUSES].change = cell_share(&arena, effect->caused, effects->sampled);
            cells[EITHER_WAY].number =
                ns_arena_printf(&arena, "%.1f", 100.0 * effect->regardless / effects->sampled);
            cells[NET].change = cell_net(&arena, &effect->net);
        }
    }
    NsDocCell *cells = ns_grid_add_row(&grid, &arena, "stalled_s");
    cells[NET].change = cell_net(&arena, &effects->stalled_s[withheld]);
    cells[VERDICT].text = net_verdict(&effects->stalled_s[withheld]);
    ns_grid_write_text(out, &grid);
    free(grid.rows.items);
    ns_arena_free(&arena);
}

void ns_write_effects_text(FILE *out, const NsResults *results, const NsEffects *arms, int count)
{
    for (const NsEffects *effects = arms; effects < arms + count; effects++) {
        ns_print_wrapped(
            out, "", "%s: %d of %d rule actions, from %d match%s, and that bot's next %g s",
            results->arms.items[effects->arm].name, effects->sampled, effects->actions,
            effects->matches, ns_plural(effects->matches, "es"), (double)NS_AFTERMATH_S);
        write_table(out, effects, NS_WITHHELD_THROUGHOUT);
        write_table(out, effects, NS_WITHHELD_ONCE);
        fputc('\n', out);
    }
    ns_write_wrapped(out, "  - ",
                     "Any change shifts some events by chance, which adds to both \"prevents\" and "
                     "\"causes\". The net is the rule's effect.");
    ns_write_wrapped(
        out, "  - ",
        "Intervals are 95 %, over matches, and each stands alone. Actions can share an "
        "incident, so these do not add up to the report's difference.");
}

static cJSON *add_row(cJSON *rows, int withheld, const char *outcome, const NsPaired *net,
                      const char *verdict)
{
    cJSON *row = ns_json_append_object(rows);
    cJSON_AddStringToObject(row, "withheld", WITHHELD_KEYS[withheld]);
    cJSON_AddStringToObject(row, "outcome", outcome);
    cJSON_AddNumberToObject(row, "net", net->diff);
    ns_json_add_interval(row, "net_ci", net->diff_interval);
    cJSON_AddStringToObject(row, "verdict", verdict);
    return row;
}

static void add_trouble(cJSON *rows, const NsEffects *effects, int withheld, int trouble)
{
    static const NsEffect UNKNOWN = {.prevented.interval = {NAN, NAN},
                                     .caused.interval = {NAN, NAN},
                                     .net = {.diff = NAN, .diff_interval = {NAN, NAN}}};
    const bool is_known = is_modelled(effects, trouble);
    const NsEffect *effect = is_known ? &effects->troubles[withheld][trouble] : &UNKNOWN;
    const double sampled = is_known ? (double)effects->sampled : NAN; /* cJSON writes NaN as null */
    cJSON *row = add_row(rows, withheld, NS_TROUBLE_NAMES[trouble], &effect->net,
                         is_known ? net_verdict(&effect->net) : NOT_MODELLED);
    cJSON_AddNumberToObject(row, "prevents", effect->prevented.count / sampled);
    ns_json_add_interval(row, "prevents_ci", effect->prevented.interval);
    cJSON_AddNumberToObject(row, "causes", effect->caused.count / sampled);
    ns_json_add_interval(row, "causes_ci", effect->caused.interval);
    cJSON_AddNumberToObject(row, "either_way", effect->regardless / sampled);
}

void ns_write_effects_json(FILE *out, const NsResults *results, const NsEffects *arms, int count)
{
    cJSON *root = cJSON_CreateObject();
    cJSON *list = cJSON_AddArrayToObject(root, "arms");
    for (const NsEffects *effects = arms; effects < arms + count; effects++) {
        cJSON *arm = ns_json_append_object(list);
        cJSON_AddStringToObject(arm, "arm", results->arms.items[effects->arm].name);
        cJSON_AddNumberToObject(arm, "actions", effects->actions);
        cJSON_AddNumberToObject(arm, "sampled", effects->sampled);
        cJSON_AddNumberToObject(arm, "matches", effects->matches);
        cJSON *rows = cJSON_AddArrayToObject(arm, "effects");
        for (int withheld = 0; withheld < NS_WITHHELD_COUNT; withheld++) {
            for (int i = 0; i < NS_TROUBLE_COUNT; i++) {
                add_trouble(rows, effects, withheld, i);
            }
            const NsPaired *stalled = &effects->stalled_s[withheld];
            add_row(rows, withheld, "stalled_s", stalled, net_verdict(stalled));
        }
    }
    ns_write_json(root, out);
}

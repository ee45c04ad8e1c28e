/* Counts each match's events under the simulator's metrics, where the logs can tell them. */
#include <string.h>

#include "sim/core/episode.h"
#include "sim/core/rule.h"
#include "sim/study/import/steps.h"

static const struct {
    const char *kind, *metric;
} KINDS[] = {{"stuck", "stuck"},        {"stall", "stalls"},
             {"fell_off", "fell_off"},  {"fall_death", "fall_deaths"},
             {"no_path", "no_path"},    {"stranded", "stranded"},
             {"death", "other_deaths"}, {"kill", "kills"},
             {"shove", "shoves"},       {"pickup", "pickups"},
             {"capture", "captures"},   {"arrival", "arrivals"},
             {"timeout", "timeouts"},   {"juggernaut", "juggernauts"},
             {"item", "items"}};

/* The first of those are the troubles, whose absence is worth a warning. */
enum { TROUBLE_KINDS = 5 };

static const char *const TRACED_METRICS[NS_TRACED_COUNT] = {[NS_TRACED_RECOVERIES] = "recoveries",
                                                            [NS_TRACED_RESETS] = "resets",
                                                            [NS_TRACED_DEVIATION] =
                                                                "mean_deviation_u",
                                                            [NS_TRACED_LAPS] = "laps",
                                                            [NS_TRACED_MEAN_LAP] = "mean_lap_s"};

/* Indices among the stored metrics, or -1. */
typedef struct Tally {
    int *of_kind;
    int episodes, stalled_s, bot_minutes, lost_s, progress;
    int of_figure[NS_TRACED_COUNT];
} Tally;

const char *ns_known_kind(int index, NsArena *arena, const char **metric)
{
    if (index < NS_COUNT_OF(KINDS)) {
        *metric = KINDS[index].metric;
        return KINDS[index].kind;
    }
    const NsRule *rule = ns_rule_at(index - NS_COUNT_OF(KINDS));
    if (rule == NULL) {
        return NULL;
    }
    *metric = ns_arena_printf(arena, "%s_actions", rule->module.name);
    return rule->module.name;
}

static int add_metric(NsLog *log, const char *name)
{
    NsMetric metric = {.name = name, .sense = NS_NEUTRAL};
    for (int i = 0; ns_metric_at(i) != NULL; i++) {
        metric = strcmp(ns_metric_at(i)->name, name) == 0 ? *ns_metric_at(i) : metric;
    }
    NS_PUSH(log->stored.metrics, metric);
    return log->stored.metrics.count - 1;
}

static bool stalls_have_lengths(NsLog *log, const char *stall)
{
    for (int i = 0; i < log->stored.events.count; i++) {
        const NsLoggedEvent *event = &log->stored.events.items[i];
        if (event->kind == stall && isnan(event->value)) {
            NS_LOG_WARN(log,
                        "stalled_s is neither reported nor gated, as a stall has no length in "
                        "seconds under value (%s).",
                        ns_log_where(log, event->place));
            return false;
        }
    }
    return true;
}

static bool minutes_are_known(NsLog *log)
{
    int known = 0;
    for (int i = 0; i < log->stored.matches.count; i++) {
        known += !isnan(log->stored.matches.items[i]->bot_minutes);
    }
    if (known > 0 && known < log->stored.matches.count) {
        NS_LOG_WARN(log, "bot_minutes is left out, as only %d of %d %s give it.", known,
                    log->stored.matches.count,
                    log->form == NS_LOG_TRACE ? "matches" : "match_end rows");
    }
    return known == log->stored.matches.count;
}

static void choose_known_metrics(NsLog *log, Tally *tally)
{
    NsLogNames absent = {0};
    const char *name = NULL;
    const char *metric = NULL;
    for (int i = 0; (name = ns_known_kind(i, &log->arena, &metric)) != NULL; i++) {
        const NsLogName *kind = ns_log_names_find(&log->kinds, name);
        if (kind == NULL) {
            if (i < TROUBLE_KINDS) {
                ns_log_names_add(&absent, name, (NsLogPlace){0});
            }
            continue;
        }
        tally->of_kind[kind->index] = add_metric(log, metric);
        if (strcmp(name, "stuck") == 0) {
            tally->episodes = add_metric(log, "stuck_episodes");
        } else if (strcmp(name, "stall") == 0 && stalls_have_lengths(log, kind->text)) {
            tally->stalled_s = add_metric(log, "stalled_s");
            tally->lost_s = log->is_judged ? add_metric(log, "lost_s") : -1;
            tally->progress = log->has_goals ? add_metric(log, "progress_ratio") : -1;
        }
    }
    if (absent.list.count > 0 && log->form != NS_LOG_TRACE) {
        NS_LOG_WARN(log,
                    "No log has an event of these kinds, so their metrics are neither reported nor "
                    "gated: %s. If the game does log one, import with --logged KIND.",
                    ns_log_names_listed(&absent, &log->arena));
    }
    ns_log_names_free(&absent);
}

/* Reports withhold "better" where these metrics show that fewer events are no gain. */
static void warn_of_missing_checks(NsLog *log, const Tally *tally)
{
    if (tally->episodes >= 0 && tally->stalled_s < 0) {
        NS_LOG_WARN(log, "Without stalled_s, an arm that only raises fewer stuck events cannot be "
                         "told from one that is stuck less.");
    }
    bool has_lengths = true;
    for (int i = 0; i < log->stored.matches.count; i++) {
        const double end_s = log->stored.matches.items[i]->end_s;
        has_lengths &= isfinite(end_s) && end_s > 0;
    }
    if (tally->bot_minutes < 0 && !has_lengths) {
        NS_LOG_WARN(log, "Without bot_minutes, or a time on every match_end, counts are per match "
                         "only, so an arm whose matches are shorter can look better.");
    }
}

static void choose_traced_metrics(NsLog *log, Tally *tally)
{
    const int matches = log->stored.matches.count;
    for (int figure = 0; figure < NS_TRACED_COUNT; figure++) {
        int known = 0;
        for (int i = 0; i < matches && log->form == NS_LOG_TRACE; i++) {
            known += !isnan(log->stored.matches.items[i]->traced[figure]);
        }
        tally->of_figure[figure] = known == matches ? add_metric(log, TRACED_METRICS[figure]) : -1;
        if (known > 0 && known < matches) {
            NS_LOG_WARN(log, "%s is left out, as only %d of %d matches show it.",
                        TRACED_METRICS[figure], known, matches);
        }
    }
    if (log->form == NS_LOG_TRACE) {
        NS_LOG_WARN(log,
                    "A trace shows no crashes, stalls, falls or finishes, so those are neither "
                    "reported nor gated.");
    }
}

static Tally choose_metrics(NsLog *log)
{
    const int kinds = log->kinds.list.count;
    Tally tally = {NS_ARENA_NEW(&log->arena, int, kinds), -1, -1, -1, -1, -1, {0}};
    memset(tally.of_kind, -1, (size_t)kinds * sizeof(int));
    choose_known_metrics(log, &tally);
    choose_traced_metrics(log, &tally);
    NsLogNames others = {0};
    for (int i = 0; i < kinds && log->form != NS_LOG_TRACE; i++) {
        const NsLogName *kind = log->kinds.list.items[i];
        if (tally.of_kind[i] < 0 && !(log->is_judged && strcmp(kind->text, NS_LOOP) == 0)) {
            tally.of_kind[i] =
                add_metric(log, ns_arena_printf(&log->arena, "%s_events", kind->text));
            ns_log_names_add(&others, kind->text, kind->first);
        }
    }
    if (others.list.count > 0) {
        NS_LOG_WARN(log, "Kinds that are counted as KIND_events, and not judged: %s.",
                    ns_log_names_listed(&others, &log->arena));
    }
    ns_log_names_free(&others);
    tally.bot_minutes = minutes_are_known(log) ? add_metric(log, "bot_minutes") : -1;
    warn_of_missing_checks(log, &tally);
    return tally;
}

static void count_events(NsLog *log, const Tally *tally)
{
    /* By bot, as an index among the events, plus one. */
    int *last_stuck = NS_NEW(int, log->highest_bot + 1 + log->bots.list.count);
    const NsLoggedEvent *events = log->stored.events.items;
    for (int i = 0; i < log->stored.events.count; i++) {
        const NsLoggedEvent *event = &events[i];
        double *values = event->match->values;
        if (tally->of_kind[event->kind_index] >= 0) {
            values[tally->of_kind[event->kind_index]]++;
        }
        if (strcmp(event->kind, "stuck") == 0) {
            const int last = last_stuck[event->bot] - 1;
            values[tally->episodes] += last < 0 || events[last].match != event->match ||
                                       ns_begins_episode(event->time_s - events[last].time_s);
            last_stuck[event->bot] = i + 1;
        } else if (tally->stalled_s >= 0 && strcmp(event->kind, "stall") == 0) {
            values[tally->stalled_s] += event->value;
        }
    }
    free(last_stuck);
}

/* Each arm is another build, and one that has stopped logging a kind looks like a cure. */
static void warn_of_silent_arms(NsLog *log, const NsLogName *kind, int metric)
{
    bool *has_some = NS_ARENA_NEW(&log->arena, bool, log->arms.list.count);
    for (int i = 0; i < log->stored.matches.count; i++) {
        const NsLoggedMatch *match = log->stored.matches.items[i];
        has_some[match->arm] |= match->values[metric] > 0;
    }
    for (int arm = 0; arm < log->arms.list.count; arm++) {
        if (!has_some[arm]) {
            NS_LOG_WARN(log,
                        "%s has no %s event, and gets no credit for that, as its build may not log "
                        "them. If it does, import with --logged %s.",
                        log->arms.list.items[arm]->text, kind->text, kind->text);
        }
    }
}

void ns_list_logged_metrics(cJSON *metrics, const char *const *kinds)
{
    NsLogNames names = {0};
    ns_read_kinds(&names, kinds);
    const char *kind = NULL;
    const char *metric = NULL;
    for (int i = 0; (kind = ns_known_kind(i, &names.arena, &metric)) != NULL; i++) {
        const char *second = strcmp(kind, "stuck") == 0   ? "stuck_episodes"
                             : strcmp(kind, "stall") == 0 ? "stalled_s"
                                                          : NULL;
        if (ns_log_names_find(&names, kind) != NULL) {
            cJSON_AddItemToArray(metrics, cJSON_CreateString(metric));
            cJSON_AddItemToArray(metrics, second != NULL ? cJSON_CreateString(second) : NULL);
        }
    }
    ns_log_names_free(&names);
}

/* Reports take a zero in these at its word. A trace shows all that happens. */
static void list_logged_metrics(NsLog *log)
{
    cJSON *logged = cJSON_AddArrayToObject(log->stored.scenario, "logged");
    for (int i = 0; i < log->stored.metrics.count && log->form == NS_LOG_TRACE; i++) {
        cJSON_AddItemToArray(logged, cJSON_CreateString(log->stored.metrics.items[i].name));
    }
    if (log->form != NS_LOG_TRACE) {
        ns_list_logged_metrics(logged, log->options.logged);
    }
}

void ns_count_metrics(NsLog *log)
{
    const Tally tally = choose_metrics(log);
    for (int i = 0; i < log->stored.matches.count; i++) {
        NsLoggedMatch *match = log->stored.matches.items[i];
        match->values = NS_ARENA_NEW(&log->arena, double, log->stored.metrics.count);
        if (tally.bot_minutes >= 0) {
            match->values[tally.bot_minutes] = match->bot_minutes;
        }
        if (tally.lost_s >= 0) {
            match->values[tally.lost_s] = match->lost_s;
        }
        if (tally.progress >= 0) {
            match->values[tally.progress] = match->progress_ratio;
        }
        for (int figure = 0; figure < NS_TRACED_COUNT; figure++) {
            if (tally.of_figure[figure] >= 0) {
                match->values[tally.of_figure[figure]] = match->traced[figure];
            }
        }
    }
    count_events(log, &tally);
    list_logged_metrics(log);
    for (int i = 0; i < log->kinds.list.count && log->form != NS_LOG_TRACE; i++) {
        const NsLogName *kind = log->kinds.list.items[i];
        const int metric = tally.of_kind[i];
        if (metric >= 0 &&
            (log->stored.metrics.items[metric].sense != NS_NEUTRAL ||
             strcmp(kind->text, "stall") == 0) &&
            ns_log_names_find(&log->declared_kinds, kind->text) == NULL) {
            warn_of_silent_arms(log, kind, metric);
        }
    }
}

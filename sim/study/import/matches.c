/* Puts the rows of all the logs in order, and checks that they make whole matches, once each.
 *
 * A match that is closed twice is an error, and so is an event that is in two files or after its
 * match's end. An event that is repeated within one file is counted, with a warning. */
#include "sim/study/import/steps.h"

static int order_match_pointers(const void *a, const void *b)
{
    return ns_order_logged_matches(*(NsLoggedMatch *const *)a, *(NsLoggedMatch *const *)b);
}

static const char *describe(NsLog *log, const NsLoggedMatch *match)
{
    return ns_arena_printf(&log->arena, "arm %.80s, map %.80s, spawn %d, repeat %d",
                           log->arms.list.items[match->arm]->text,
                           log->maps.list.items[match->map]->text, match->spawn, match->repeat);
}

static bool keep_finished(NsLog *log, NsError *error)
{
    const NsLoggedMatch *unfinished = NULL;
    NsImported *stored = &log->stored;
    for (int i = 0; i < log->matches.count; i++) {
        if (log->matches.items[i]->end.line > 0) {
            /* NOLINTNEXTLINE(bugprone-sizeof-expression): a list of pointers */
            NS_PUSH(stored->matches, log->matches.items[i]);
        } else if (unfinished == NULL) {
            unfinished = log->matches.items[i];
        }
    }
    const int count = log->matches.count - stored->matches.count;
    if (unfinished != NULL && (!log->options.drop_unfinished || stored->matches.count == 0)) {
        return NS_LOG_FAIL(log, unfinished->first, error,
                           "this match (%s) has no %s, so its counts may be short. "
                           "Matches without one: %d of %d%s",
                           describe(log, unfinished), ns_closing_of(log), count, log->matches.count,
                           stored->matches.count > 0 ? "; --drop-unfinished leaves them out" : "");
    }
    if (unfinished != NULL) {
        NS_LOG_WARN(log,
                    "Matches with no %s left out: %d, the first with %s. If trouble cuts "
                    "matches short, the rest understate it.",
                    log->form == NS_LOG_SOURCE ? ns_closing_of(log) : NS_MATCH_END, count,
                    describe(log, unfinished));
    }
    ns_sort(stored->matches.items, stored->matches.count, sizeof(NsLoggedMatch *),
            order_match_pointers);
    for (int i = 0; i < stored->matches.count; i++) {
        stored->matches.items[i]->number = i;
    }
    return true;
}

static void check_pairs(NsLog *log)
{
    NsLoggedMatch *const *matches = log->stored.matches.items;
    int unlike = 0;
    for (int first = 0, end = 0; first < log->stored.matches.count; first = end) {
        const NsLoggedMatch *a = matches[first];
        bool differs = false;
        for (; end < log->stored.matches.count && matches[end]->map == a->map &&
               matches[end]->spawn == a->spawn && matches[end]->repeat == a->repeat;
             end++) {
            const NsLoggedMatch *b = matches[end];
            differs |= (a->tier != b->tier && a->tier >= 0 && b->tier >= 0) ||
                       (a->bots != b->bots && a->bots >= 0 && b->bots >= 0);
        }
        unlike += differs;
        log->unpaired_matches += end - first < log->arms.list.count ? end - first : 0;
    }
    if (unlike > 0) {
        NS_LOG_WARN(log,
                    "Pairs whose arms had different tiers or numbers of bots, which is no fair "
                    "comparison: %d.",
                    unlike);
    }
}

/* Zero for two rows that tell of the same thing. */
static int order_happenings(const NsLoggedEvent *a, const NsLoggedEvent *b)
{
    int order = a->match != b->match     ? NS_ORDER(a->match->number, b->match->number)
                : a->time_s != b->time_s ? NS_ORDER(a->time_s, b->time_s)
                : a->bot != b->bot       ? NS_ORDER(a->bot, b->bot)
                                         : NS_ORDER(a->kind_index, b->kind_index);
    for (int axis = 0; axis < 3 && order == 0; axis++) {
        order = NS_ORDER(fmax(a->position[axis], -INFINITY), fmax(b->position[axis], -INFINITY));
    }
    return order;
}

static int order_events(const void *first, const void *second)
{
    const NsLoggedEvent *a = first;
    const NsLoggedEvent *b = second;
    const int order = order_happenings(a, b);
    return order != 0                       ? order
           : a->place.file != b->place.file ? NS_ORDER(a->place.file, b->place.file)
                                            : NS_ORDER(a->place.line, b->place.line);
}

static void sort_events(NsLog *log)
{
    NsImported *stored = &log->stored;
    int kept = 0;
    for (int i = 0; i < stored->events.count; i++) {
        NsLoggedEvent event = stored->events.items[i];
        event.bot = event.bot < -1 ? log->highest_bot - 1 - event.bot : event.bot;
        if (event.match->number >= 0) {
            stored->events.items[kept++] = event;
        }
    }
    stored->events.count = kept;
    ns_sort(stored->events.items, kept, sizeof(NsLoggedEvent), order_events);
}

static bool check_events(NsLog *log, NsError *error)
{
    const NsLoggedEvent *first_twin = NULL;
    int twins = 0;
    int unplaced = 0;
    for (int i = 0; i < log->stored.events.count; i++) {
        const NsLoggedEvent *event = &log->stored.events.items[i];
        if (event->time_s > event->match->end_s) {
            return NS_LOG_FAIL(
                log, event->place, error,
                "this event is at %.15g s, but its match ended at %.15g s (%s); does "
                "a second match need its own repeat?",
                event->time_s, event->match->end_s, ns_log_where(log, event->match->end));
        }
        unplaced += isnan(event->position[0]) != 0;
        if (i == 0 || order_happenings(event - 1, event) != 0) {
            continue;
        }
        if (event[-1].place.file != event->place.file) {
            return NS_LOG_FAIL(log, event->place, error,
                               "this event is in another log too (%s); is a log given twice, or do "
                               "two overlap?",
                               ns_log_where(log, event[-1].place));
        }
        first_twin = twins++ == 0 ? event : first_twin;
    }
    if (first_twin != NULL) {
        NS_LOG_WARN(log,
                    "Events with the same match, time, bot, kind and position as another: %d, the "
                    "first at %s. Each is counted.",
                    twins, ns_log_where(log, first_twin->place));
    }
    if (unplaced > 0) {
        NS_LOG_WARN(log, "Events with no position, which are counted but are in no spot: %d.",
                    unplaced);
    }
    return true;
}

bool ns_gather_matches(NsLog *log, NsError *error)
{
    if (!keep_finished(log, error)) {
        return false;
    }
    check_pairs(log);
    sort_events(log);
    return check_events(log, error);
}

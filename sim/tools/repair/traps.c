#include "sim/tools/repair/traps.h"

static const float TRAP_RADIUS_U = 80.0f;

/* More would not be tried, and each takes a pass over the setbacks. */
enum { TRAPS_MAX = 200, CENTRES_TRIED_MAX = 256 };

/* Setbacks come by chance, so the variance of their total is the sum of their squares. */
static void add_seconds(NsEstimate *total, double seconds)
{
    total->value += seconds;
    total->error = sqrt(total->error * total->error + seconds * seconds);
}

void ns_lost_near(const NsTrial *trial, const NsVec3 *places, int count, float reach_u,
                  NsLocalLoss *losses)
{
    memset(losses, 0, (size_t)count * sizeof *losses);
    for (int i = 0; i < trial->setbacks.count; i++) {
        const NsEvent *event = &trial->setbacks.items[i].event;
        int nearest = -1;
        float nearest_u = reach_u;
        for (int place = 0; place < count; place++) {
            const float distance_u = ns_distance(event->position, places[place]);
            nearest = distance_u < nearest_u ? place : nearest;
            nearest_u = ns_min(distance_u, nearest_u);
        }
        if (nearest >= 0) {
            add_seconds(&losses[nearest].cost_s, trial->setbacks.items[i].cost_s);
            losses[nearest].lost_s += event->value;
        }
    }
}

static bool is_at(const NsSetback *setback, NsVec3 place)
{
    return ns_within(setback->event.position, place, TRAP_RADIUS_U);
}

static const NsSetback *thickest(const NsSetback *setbacks, int count)
{
    const NsSetback *best = setbacks;
    double best_s = 0;
    for (int i = 0; i < count; i += 1 + count / CENTRES_TRIED_MAX) {
        double seconds = 0;
        for (int k = 0; k < count; k++) {
            const float distance_u =
                ns_distance(setbacks[k].event.position, setbacks[i].event.position);
            seconds += setbacks[k].cost_s * ns_max(1.0f - distance_u / TRAP_RADIUS_U, 0.0f);
        }
        best = seconds > best_s ? &setbacks[i] : best;
        best_s = fmax(seconds, best_s);
    }
    return best;
}

static int order_attempts(const void *first, const void *second)
{
    const NsAttempt *a = first;
    const NsAttempt *b = second;
    return a->cost_s != b->cost_s ? NS_ORDER(b->cost_s, a->cost_s)
           : a->link != b->link   ? NS_ORDER(a->link, b->link)
                                  : NS_ORDER(a->led_here, b->led_here);
}

static NsMeshTrap trap_at(const NsTrial *survey, const NsSetback *setbacks, int count,
                          NsArena *arena)
{
    const NsEvent *centre = &thickest(setbacks, count)->event;
    NsMeshTrap trap = {.position = centre->position,
                       .area_id = centre->area_id,
                       .cause = ns_arena_text(arena, centre->cause),
                       .blocker = ns_arena_text(arena, centre->blocker)};
    NS_LIST(NsAttempt) attempts = {0};
    for (const NsSetback *setback = setbacks; setback < setbacks + count; setback++) {
        if (!is_at(setback, trap.position)) {
            continue;
        }
        trap.setbacks++;
        add_seconds(&trap.cost_s, setback->cost_s);
        trap.lost_s += setback->event.value;
        for (int i = 0; i < setback->attempt_count; i++) {
            const NsAttempt *attempt = &survey->attempts.items[setback->first_attempt + i];
            int known = 0;
            while (known < attempts.count &&
                   (attempts.items[known].link != attempt->link ||
                    attempts.items[known].led_here != attempt->led_here)) {
                known++;
            }
            if (known == attempts.count) {
                NS_PUSH(attempts, *attempt);
            } else {
                attempts.items[known].cost_s += attempt->cost_s;
                attempts.items[known].setbacks++;
            }
        }
    }
    ns_sort(attempts.items, attempts.count, sizeof(NsAttempt), order_attempts);
    trap.attempts = ns_arena_keep(arena, attempts.items);
    trap.attempt_count = attempts.count;
    return trap;
}

static int order_traps(const void *first, const void *second)
{
    const NsMeshTrap *a = first;
    const NsMeshTrap *b = second;
    return a->cost_s.value != b->cost_s.value ? NS_ORDER(b->cost_s.value, a->cost_s.value)
           : a->position.x != b->position.x   ? NS_ORDER(a->position.x, b->position.x)
           : a->position.y != b->position.y   ? NS_ORDER(a->position.y, b->position.y)
                                              : NS_ORDER(a->position.z, b->position.z);
}

NsMeshTraps ns_find_traps(const NsTrial *survey, NsArena *arena)
{
    NsMeshTraps traps = {0};
    NS_LIST(NsSetback) left = {0};
    for (int i = 0; i < survey->setbacks.count; i++) {
        NS_PUSH(left, survey->setbacks.items[i]);
    }
    while (left.count > 0 && traps.count < TRAPS_MAX) {
        const NsMeshTrap trap = trap_at(survey, left.items, left.count, arena);
        NS_PUSH(traps, trap);
        NS_KEEP_IF(left, !is_at(&left.items[i], trap.position));
    }
    free(left.items);
    ns_sort(traps.items, traps.count, sizeof(NsMeshTrap), order_traps);
    ns_arena_keep(arena, traps.items);
    return traps;
}

/* Tries are made up, and learnt from, in order on one thread. Only the playing is shared out, a
 * round at a time, so the threads change nothing.
 *
 * Unguided tries send a bot of a random class and weapon to a goal, and favour the starts, goals
 * and links that have been tried least. Half have a fight. Guided tries add the shoves that would
 * leave it facing a wall, or go back to where a bot hesitated or failed. A moving quarry, the
 * ghost's carrier and the Juggernaut are not tried. */
#include "sim/tools/hunt/search.h"

#include "nav/base/parallel.h"
#include "nav/base/units.h"
#include "sim/registry/plugin/guard.h"
#include "sim/tools/hunt/invent.h"

static const float RUN_UP_STEP_S = 0.5f;
static const double FOLLOW_UP_SHARE = 0.15;
static const float WAIT_MAX_S = 2.0f; /* which is a stall */
static const float PROMISE_MIN = 0.02f;
static const float CELL_U = 48.0f;

enum { CELL_SLOTS = 1 << 18 };
enum { ROUND_TRIES = 64, LEAD_CONTENDERS = 6 };

enum { GRAVE_FINDS_ENOUGH = 2 };

/* Each cell of dead ends gets a few tries, and one more whenever they fall below their share. */
static const double DEAD_END_SHARE = 0.3;
enum { FIRST_CELL_TRIES = 6, HELD_COSTS_TRIES = 4 };

/* It bounds memory, and a place with this many has no need of more. */
enum { FINDS_PER_AREA_MAX = 200 };

typedef struct Attempt {
    NsFind find;
    uint64_t seed;
    NsTrail trail;
    NsDeadEnds dead_ends;
} Attempt;

typedef struct Queued {
    NsFind find;
    uint64_t seed;
} Queued;

typedef struct Search {
    const NsHuntingGround *ground;
    NsTrails trails;
    NS_LIST(NsLead) leads;
    int *lead_numbers;     /* by area, from 1 */
    int *find_counts;      /* by area */
    NS_LIST(Queued) queue; /* shoves into dead ends, which go before any new try */
    int queued, cell_tries_max;
    int cell_tries[CELL_SLOTS]; /* by a hash of the cell */
    Attempt attempts[ROUND_TRIES];
} Search;

static void name_for_crash(const NsHuntingGround *ground, const NsTry *try, int arm)
{
    const NsScenario *scenario = ground->study->scenario;
    const NsMap *map = &ground->study->maps[ground->map];
    ns_guard_set_subject(NS_FAULT_SYSTEM, "%s: a try from %s to %s (arm %s, map %s)",
                         scenario->path, ns_point_text(map->frame, try->bot.position).text,
                         ns_point_text(map->frame, try->orders[0].order.destination).text,
                         scenario->arms.items[arm].name, map->name);
}

NsMatchSpec ns_hunting_spec(const NsHuntingGround *ground, const NsTry *try, int arm, int repeat)
{
    if (ns_guard_is_installed()) {
        name_for_crash(ground, try, arm);
    }
    NsStudy study = *ground->study;
    NsSite site = {.map = ground->map};
    study.sites.items = &site;
    study.sites.count = 1;
    return ns_study_match(&study, repeat * study.scenario->arms.count + arm).spec;
}

/* The longer a bot waited there the better, until the place has given enough drills to choose from.
 */
static float promise_of(const NsLead *lead)
{
    return lead->grave_finds >= GRAVE_FINDS_ENOUGH
               ? 0.0f
               : lead->waited_s * lead->waited_s / (float)(lead->follow_ups + 2);
}

static NsLead *choose_lead(Search *search, NsRandom *random)
{
    NsLead *best = NULL;
    for (int i = 0; i < LEAD_CONTENDERS && search->leads.count > 0; i++) {
        NsLead *lead = &search->leads.items[ns_random_below(random, search->leads.count)];
        best = best == NULL || promise_of(lead) > promise_of(best) ? lead : best;
    }
    return best != NULL && promise_of(best) > PROMISE_MIN ? best : NULL;
}

static void prepare(Search *search, Attempt *attempt, int number)
{
    const NsScenario *scenario = search->ground->study->scenario;
    NsInventor inventor = {&search->trails, &scenario->settings,
                           ns_random_stream(search->ground->seed, "try", number, 0)};
    if (search->queue.count > 0) {
        const Queued *next = &search->queue.items[--search->queue.count];
        attempt->find = next->find;
        attempt->seed = next->seed;
        return;
    }
    NsLead *lead = ns_random_chance(&inventor.random, FOLLOW_UP_SHARE)
                       ? choose_lead(search, &inventor.random)
                       : NULL;
    attempt->seed = ns_hash_word(search->ground->seed, (uint64_t)number);
    if (lead != NULL) {
        lead->follow_ups++;
        attempt->find = (NsFind){.try = ns_invent_follow_up(&inventor, lead), .arm = lead->arm};
    } else {
        attempt->find = (NsFind){.try = ns_invent_try(&inventor),
                                 .arm = number % scenario->arms.count,
                                 .is_unguided = true};
    }
}

static void play(void *context, int index)
{
    Search *search = context;
    Attempt *attempt = &search->attempts[index];
    const NsMatchSpec arm =
        ns_hunting_spec(search->ground, &attempt->find.try, attempt->find.arm, 0);
    attempt->dead_ends.count = 0;
    attempt->find.sighting = ns_try_scout(&attempt->find.try, &arm, attempt->seed, &attempt->trail,
                                          attempt->find.is_unguided ? &attempt->dead_ends : NULL);
}

/* The last step up to that tick, or else the first. */
static const NsStep *step_at(const NsTrail *trail, int tick)
{
    int index = trail->count - 1;
    while (index > 0 && trail->steps[index].tick > tick) {
        index--;
    }
    return &trail->steps[index];
}

static void keep_lead(Search *search, const Attempt *attempt, int area)
{
    const NsSighting *sighting = &attempt->find.sighting;
    if (search->lead_numbers[area] == 0) {
        NS_PUSH(search->leads, (NsLead){0});
        search->lead_numbers[area] = search->leads.count;
    }
    NsLead *lead = &search->leads.items[search->lead_numbers[area] - 1];
    const float waited_s =
        sighting->trouble > NS_TROUBLE_HESITATION
            ? WAIT_MAX_S
            : ns_min(WAIT_MAX_S, (float)ns_seconds(&search->trails.stage->profile,
                                                   sighting->known_tick - sighting->began_tick));
    lead->grave_finds += sighting->trouble >= NS_TROUBLE_HELD;
    if (sighting->trouble < lead->trouble || waited_s < lead->waited_s) {
        return;
    }
    *lead = (NsLead){.try = attempt->find.try,
                     .trouble = sighting->trouble,
                     .place = step_at(&attempt->trail, sighting->known_tick)->feet,
                     .arm = attempt->find.arm,
                     .waited_s = waited_s,
                     .grave_finds = lead->grave_finds,
                     .follow_ups = lead->follow_ups};
    const int step_ticks = ns_ticks(&search->trails.stage->profile, RUN_UP_STEP_S);
    for (int i = 0; i < NS_RUN_UP_STEPS; i++) {
        NsStep *step = &lead->run_up[i];
        *step = *step_at(&attempt->trail, sighting->began_tick - (i + 1) * step_ticks);
        if (!ns_trails_is_start(&search->trails, step->area, step->feet, &step->feet)) {
            step->area = NS_NO_AREA;
        }
    }
}

static int *tries_at(Search *search, NsVec3 place)
{
    const NsVec3 cell =
        ns_vec(floorf(place.x / CELL_U), floorf(place.y / CELL_U), floorf(place.z / CELL_U));
    return &search->cell_tries[ns_hash_vec(0, cell) % CELL_SLOTS];
}

static void queue_dead_ends(Search *search, const Attempt *attempt)
{
    const NsInventor inventor = {.trails = &search->trails,
                                 .settings = &search->ground->study->scenario->settings};
    for (int i = 0; i < attempt->dead_ends.count; i++) {
        const NsDeadEnd *dead_end = &attempt->dead_ends.items[i];
        int *tries = tries_at(search, dead_end->place);
        if (*tries < search->cell_tries_max) {
            ++*tries;
            search->queued++;
            const NsFind find = {.try =
                                     ns_invent_shove_into(&inventor, &attempt->find.try, dead_end),
                                 .arm = attempt->find.arm};
            NS_PUSH(search->queue, ((Queued){find, attempt->seed}));
        }
    }
}

static void learn(Search *search, Attempt *attempt, NsFinds *finds)
{
    NsFind *find = &attempt->find;
    const NsTrouble trouble = find->sighting.trouble;
    ns_trails_add(&search->trails, &attempt->trail, trouble <= NS_TROUBLE_HESITATION);
    queue_dead_ends(search, attempt);
    if (trouble == NS_TROUBLE_NONE || attempt->trail.count == 0) {
        return;
    }
    const int area = step_at(&attempt->trail, find->sighting.known_tick)->area;
    keep_lead(search, attempt, area);
    if (trouble == NS_TROUBLE_HELD) {
        *tries_at(search, find->sighting.event.position) += HELD_COSTS_TRIES;
    }
    if (trouble > NS_TROUBLE_HESITATION && search->find_counts[area]++ < FINDS_PER_AREA_MAX) {
        ns_try_aim(&find->try, &find->sighting, &search->trails.stage->profile);
        find->number = finds->count;
        NS_PUSH(*finds, *find);
    }
}

NsCoverage ns_hunt_search(const NsHuntingGround *ground, int tries, NsHuntProgress progress,
                          NsFinds *finds)
{
    const NsStage *stage = &ground->study->stages[ground->map];
    Search *search = NS_NEW(Search, 1);
    search->ground = ground;
    search->cell_tries_max = FIRST_CELL_TRIES;
    search->lead_numbers = NS_NEW(int, stage->map->mesh.areas.count);
    search->find_counts = NS_NEW(int, stage->map->mesh.areas.count);
    ns_trails_begin(&search->trails, stage);
    const bool can_start = search->trails.trodden.count > 0 && search->trails.goals.count > 0;
    for (int done = 0; done < tries && can_start; done += ROUND_TRIES) {
        const int count = tries - done < ROUND_TRIES ? tries - done : ROUND_TRIES;
        for (int i = 0; i < count; i++) {
            prepare(search, &search->attempts[i], done + i);
        }
        ns_in_parallel(ground->threads, count, play, search);
        for (int i = 0; i < count; i++) {
            learn(search, &search->attempts[i], finds);
        }
        search->cell_tries_max += search->queued < DEAD_END_SHARE * done;
        if (progress.advance != NULL) {
            progress.advance(progress.context, count);
        }
    }
    NsCoverage coverage = ns_trails_coverage(&search->trails);
    coverage.tries = can_start ? tries : 0;
    ns_trails_free(&search->trails);
    free(search->leads.items);
    free(search->queue.items);
    free(search->lead_numbers);
    free(search->find_counts);
    free(search);
    return coverage;
}

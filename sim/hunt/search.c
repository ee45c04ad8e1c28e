/* Tries are made up, and learnt from, in order on one thread. Only the playing is shared out, a
 * round at a time, so the threads change nothing. */
#include "sim/hunt/search.h"

#include "sim/hunt/invent.h"
#include "sim/sweep/parallel.h"

static const float RUN_UP_STEP_S = 0.5f;
static const double FOLLOW_UP_SHARE = 0.4;

enum { ROUND_TRIES = 64, LEAD_CONTENDERS = 3 };

/* After this many follow-ups, a place has had its share. */
enum { FOLLOW_UPS_MAX = 60 };

/* It bounds memory, and a place with this many has no need of more. */
enum { FINDS_PER_AREA_MAX = 200 };

typedef struct Attempt {
    NsFind find;
    uint64_t seed;
    NsTrail trail;
} Attempt;

typedef struct Search {
    const NsHuntingGround *ground;
    NsTrails trails;
    NS_LIST(NsLead) leads;
    int *lead_numbers; /* by area, from 1 */
    int *find_counts;  /* by area */
    Attempt attempts[ROUND_TRIES];
} Search;

NsMatchSpec ns_hunting_spec(const NsHuntingGround *ground, int arm, int repeat)
{
    NsPlan plan = *ground->plan;
    NsSite site = {.map = ground->map};
    plan.sites.items = &site;
    plan.sites.count = 1;
    return ns_plan_match(&plan, repeat * plan.scenario->arms.count + arm).spec;
}

static NsLead *choose_lead(Search *search, NsRandom *random)
{
    NsLead *best = NULL;
    for (int i = 0; i < LEAD_CONTENDERS && search->leads.count > 0; i++) {
        NsLead *lead = &search->leads.items[ns_random_below(random, search->leads.count)];
        best = best == NULL || lead->follow_ups < best->follow_ups ? lead : best;
    }
    return best != NULL && best->follow_ups < FOLLOW_UPS_MAX ? best : NULL;
}

static void prepare(Search *search, Attempt *attempt, int number)
{
    const NsScenario *scenario = search->ground->plan->scenario;
    NsInventor inventor = {&search->trails, &scenario->settings,
                           ns_random_stream(search->ground->seed, "try", number, 0)};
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
                                 .is_blind = true};
    }
}

static void play(void *context, int index)
{
    Search *search = context;
    Attempt *attempt = &search->attempts[index];
    const NsMatchSpec arm = ns_hunting_spec(search->ground, attempt->find.arm, 0);
    attempt->find.sighting = ns_try_scout(&attempt->find.try, &arm, attempt->seed, &attempt->trail);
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
    if (sighting->trouble < lead->trouble) {
        return;
    }
    *lead = (NsLead){.try = attempt->find.try,
                     .trouble = sighting->trouble,
                     .place = step_at(&attempt->trail, sighting->known_tick)->feet,
                     .arm = attempt->find.arm,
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

static void learn(Search *search, Attempt *attempt, NsFinds *finds)
{
    NsFind *find = &attempt->find;
    const NsTrouble trouble = find->sighting.trouble;
    ns_trails_add(&search->trails, &attempt->trail, trouble <= NS_TROUBLE_HESITATION);
    if (trouble == NS_TROUBLE_NONE || attempt->trail.count == 0) {
        return;
    }
    const int area = step_at(&attempt->trail, find->sighting.known_tick)->area;
    keep_lead(search, attempt, area);
    if (trouble > NS_TROUBLE_HESITATION && search->find_counts[area]++ < FINDS_PER_AREA_MAX) {
        ns_try_aim(&find->try, &find->sighting, &search->trails.stage->profile);
        NS_PUSH(*finds, *find);
    }
}

NsCoverage ns_hunt_search(const NsHuntingGround *ground, int tries, NsHuntProgress progress,
                          NsFinds *finds)
{
    const NsStage *stage = &ground->plan->stages[ground->map];
    Search *search = NS_NEW(Search, 1);
    search->ground = ground;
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
        if (progress.advance != NULL) {
            progress.advance(progress.context, count);
        }
    }
    NsCoverage coverage = ns_trails_coverage(&search->trails);
    coverage.tries = can_start ? tries : 0;
    ns_trails_free(&search->trails);
    free(search->leads.items);
    free(search->lead_numbers);
    free(search->find_counts);
    free(search);
    return coverage;
}

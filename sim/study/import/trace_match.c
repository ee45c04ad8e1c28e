/* The events and figures that one match's lines show.
 *
 * Each change of recoveryState is a recovery event. Entering stuck_detect is a stuck event, leaving
 * none counts as a recovery, and entering emergency_reset as a reset. Racing time starts at the
 * first line without launchGate. A metric that some match cannot show is left out, and never stored
 * as zero. */
#include <string.h>

#include "sim/study/import/trace.h"

/* A car with no line for this long was out of the race meanwhile. */
static const double ABSENCE_S = 2.0;

static const char NO_RECOVERY[] = "none";

static void add_event(const NsTracedMatch *traced, NsLogReader *in, const NsTraceSample *sample,
                      const char *kind_name, const char *cause, double value)
{
    const NsLogName *kind = ns_log_names_add(&in->log->kinds, kind_name, in->place);
    NsLoggedEvent event = {.match = traced->match,
                           .kind = kind->text,
                           .kind_index = kind->index,
                           .cause = cause,
                           .time_s = sample->time_s,
                           .area = NAN,
                           .value = value,
                           .bot = sample->client,
                           .place = in->place};
    memcpy(event.position, sample->position, sizeof event.position);
    NS_PUSH(in->log->stored.events, event);
}

static void watch_recovery(NsTracedMatch *traced, NsLogReader *in, const char *before,
                           const NsTraceSample *sample)
{
    if (strcmp(before, sample->state) == 0) {
        return;
    }
    double *figures = traced->match->traced;
    figures[NS_TRACED_RECOVERIES] += strcmp(before, NO_RECOVERY) == 0;
    figures[NS_TRACED_RESETS] += strcmp(sample->state, "emergency_reset") == 0;
    add_event(traced, in, sample, "recovery", sample->state, NAN);
    if (strcmp(sample->state, "stuck_detect") == 0) {
        add_event(traced, in, sample, "stuck", NULL, NAN);
    }
}

static void watch_laps(NsTracedMatch *traced, NsLogReader *in, NsTracedCar *car,
                       const NsTraceSample *sample)
{
    const bool is_next_lap = sample->lap > car->last.lap;
    const bool has_checkpoints = !isnan(sample->checkpoint);
    /* From a grid behind the line, that first crossing ends no lap. */
    if (is_next_lap && car->last.lap <= 0 && has_checkpoints && car->checkpoints == 0) {
        return;
    }
    if (is_next_lap || (has_checkpoints && sample->checkpoint > car->last.checkpoint)) {
        car->checkpoints++;
        car->checkpoints_this_lap++;
    }
    if (is_next_lap) {
        const double began_s = car->laps > 0 ? car->lap_began_s : traced->start_s;
        add_event(traced, in, sample, "lap", NULL, round((sample->time_s - began_s) * 1e3) / 1e3);
        car->laps++;
        car->checkpoints_this_lap = 0;
        car->lap_began_s = sample->time_s;
    }
}

void ns_traced_match_begin(NsTracedMatch *traced, NsLoggedMatch *match)
{
    memset(traced, 0, sizeof *traced);
    traced->match = match;
    traced->start_s = NAN;
}

void ns_traced_match_add(NsTracedMatch *traced, NsLogReader *in, const NsTraceSample *sample)
{
    NsTracedCar *car = &traced->cars[sample->client];
    in->log->highest_bot = (int)fmax(in->log->highest_bot, sample->client);
    traced->lines++;
    traced->last_s = fmax(traced->last_s, sample->time_s);
    traced->start_s = isnan(traced->start_s) && !sample->is_held ? sample->time_s : traced->start_s;
    traced->lap_lines += !isnan(sample->lap);
    traced->checkpoint_lines += !isnan(sample->checkpoint);
    traced->highest_checkpoint = fmax(traced->highest_checkpoint, sample->checkpoint);
    if (sample->deviation_u >= 0) {
        traced->deviations++;
        traced->deviation_sum_u += sample->deviation_u;
    }
    watch_recovery(traced, in, car->lines > 0 ? car->last.state : NO_RECOVERY, sample);
    if (car->lines > 0) {
        watch_laps(traced, in, car, sample);
        if (sample->time_s - car->last.time_s < ABSENCE_S) {
            traced->gaps++;
            traced->gap_sum_s += sample->time_s - car->last.time_s;
        }
    }
    car->lines++;
    car->last = *sample;
}

/* As the simulator's: racing time over laps, with an unfinished lap counting by its checkpoints. A
 * car that has just ended as many laps as any may have finished, so its time stops there. */
static double mean_lap_s(const NsTracedMatch *traced, int most_laps)
{
    const bool counts_parts =
        traced->checkpoint_lines == traced->lines && traced->highest_checkpoint >= 1;
    double racing_s = 0;
    double laps = 0;
    for (int i = 0; i < NS_CLIENTS_MAX; i++) {
        const NsTracedCar *car = &traced->cars[i];
        const bool may_have_finished = car->laps == most_laps && car->checkpoints_this_lap == 0;
        if (car->lines > 0 && counts_parts && !may_have_finished) {
            racing_s += fmax(car->last.time_s - traced->start_s, 0);
        } else if (car->laps > 0) {
            racing_s += car->lap_began_s - traced->start_s;
        }
        laps += counts_parts ? car->checkpoints / traced->highest_checkpoint : car->laps;
    }
    return most_laps > 0 && !isnan(traced->start_s) ? racing_s / laps : NAN;
}

void ns_traced_match_end(NsTracedMatch *traced, NsLogPlace place)
{
    NsLoggedMatch *match = traced->match;
    int laps = 0;
    int most_laps = 0;
    match->bots = 0;
    for (int i = 0; i < NS_CLIENTS_MAX; i++) {
        const NsTracedCar *car = &traced->cars[i];
        match->bots += car->lines > 0;
        laps += car->laps;
        most_laps = car->laps > most_laps ? car->laps : most_laps;
    }
    const bool has_laps = traced->lap_lines == traced->lines;
    match->end = place;
    match->end_s = traced->last_s;
    /* Each line stands for one think. */
    match->bot_minutes = traced->gap_sum_s > 0
                             ? (double)traced->lines * traced->gap_sum_s / (double)traced->gaps / 60
                             : NAN;
    match->traced[NS_TRACED_DEVIATION] =
        traced->deviations > 0 ? traced->deviation_sum_u / (double)traced->deviations : NAN;
    match->traced[NS_TRACED_LAPS] = has_laps ? (double)laps : NAN;
    match->traced[NS_TRACED_MEAN_LAP] = has_laps ? mean_lap_s(traced, most_laps) : NAN;
}

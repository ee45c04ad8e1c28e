/* A car that finishes has one last line, on which its lap rises. If a car's trace does not begin at
 * the start of a race, its first line has "writer":"navsweep", so that -o can tell it from the
 * game's. */
#include "sim/tools/replay/tracer.h"

#include <string.h>

#include "sim/parts/bodies/car/cars.h"
#include "sim/registry/plugin/guard.h"

/* Times are given, and written, to the millisecond. */
static const double HALF_MS_S = 0.0005;

static void put_walker(const NsPlay *play, const NsBot *bot, const NsOrder *order,
                       NsTraceLine *line)
{
    ns_trace_point(line, "position", bot->body.position);
    ns_trace_velocity(line, "velocity", bot->body.velocity);
    ns_trace_integer(line, "onGround", bot->body.on_ground);
    if (bot->area != NS_NO_AREA) {
        ns_trace_integer(line, "area", ns_mesh_area(play->mesh, bot->area)->id);
    }
    ns_trace_text(line, "order", !order->go ? "stay" : order->chase ? "chase" : "go");
    if (order->go) {
        ns_trace_point(line, "destination", order->destination);
    }
}

static void put_bot(const NsTracer *tracer, NsMatch *match, const NsBot *bot, double time_s)
{
    const NsPlay *play = ns_match_play(match);
    const bool is_car = play->body_kind->controls == NS_CONTROLS_WHEEL;
    NsTraceLine line = {.out = tracer->out, .frame = play->stage->map->frame};
    ns_trace_seconds(&line, "time", time_s);
    ns_trace_integer(&line, "client", bot->index);
    if (!is_car) {
        put_walker(play, bot, ns_match_order(match, bot), &line);
    }
    ns_match_trace(match, bot, &line);
    const bool has_mode_fields = line.has_origin;
    if (is_car && !has_mode_fields) {
        ns_car_trace_objective(&line, bot);
    }
    /* -o must tell it from the game's own trace, and only the start of a race shows that. */
    if (is_car && tracer->lines == 0 && (time_s > 0 || !has_mode_fields)) {
        ns_trace_text(&line, "writer", "navsweep");
    }
    if (tracer->arm != NULL) {
        ns_trace_text(&line, "arm", tracer->arm);
        ns_trace_text(&line, "map", tracer->map);
        ns_trace_integer(&line, "spawn", tracer->spawn);
        ns_trace_integer(&line, "repeat", tracer->repeat);
    }
    ns_trace_end(&line);
}

/* A car leaves the race as it finishes, and its last lap would not show. */
static bool has_just_finished(const NsPlay *play, int bot)
{
    bool finished = false;
    for (int i = 0; i < play->new_events.count; i++) {
        const NsEvent *event = &play->new_events.items[i];
        finished |= event->bot == bot && strcmp(event->kind, "finish") == 0;
    }
    return finished;
}

bool ns_tracer_observe(void *context, NsMatch *match)
{
    NsTracer *tracer = context;
    const NsPlay *play = ns_match_play(match);
    /* That of the tick just played, which its events carry too. */
    const double time_s = ns_seconds(play->profile, play->scene.tick - 1);
    if (time_s < tracer->from_s - HALF_MS_S || time_s > tracer->to_s + HALF_MS_S) {
        return true;
    }
    for (int i = 0; i < play->bot_count; i++) {
        if ((tracer->bot == NS_NO_BOT || tracer->bot == i) &&
            (play->bots[i].alive || has_just_finished(play, i))) {
            put_bot(tracer, match, &play->bots[i], time_s);
            tracer->lines++;
        }
    }
    return !ferror(tracer->out);
}

void ns_trace_first_matches(const NsStudy *study, FILE *out)
{
    for (int i = 0; i < study->scenario->arms.count; i++) {
        const NsStudyMatch match = ns_study_match(study, i);
        NsTracer tracer = {.out = out,
                           .bot = NS_NO_BOT,
                           .to_s = INFINITY,
                           .arm = study->scenario->arms.items[match.arm].name,
                           .map = match.spec.stage->map->name,
                           .spawn = match.spec.spawn,
                           .repeat = match.repeat};
        NsOutcome outcome;
        ns_guard_set_subject(NS_FAULT_SYSTEM, "tracing match %d (arm %s, map %s)", i + 1,
                             tracer.arm, tracer.map);
        ns_match_observe(&match.spec, ns_tracer_observe, &tracer, &outcome);
        free(outcome.events.items);
    }
}

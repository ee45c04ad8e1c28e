/* A lone car's laps of one variant, played as `run` would play them. */
#include <string.h>

#include "nav/base/units.h"
#include "sim/study/study.h"
#include "sim/tools/check/track.h"

/* Trouble this close to earlier trouble of its kind is the same finding. */
static const float SAME_PLACE_U = 256.0f;

static bool is_known(const NsTrackCheck *check, NsTrackFault kind, int variant, NsVec3 position)
{
    bool known = false;
    for (int i = 0; i < check->findings.count; i++) {
        const NsTrackFinding *finding = &check->findings.items[i];
        known |= finding->kind == kind && finding->variant == variant &&
                 ns_within(finding->position, position, SAME_PLACE_U);
    }
    return known;
}

static const char *whereabouts(NsTrackCheck *check, int variant, NsVec3 position)
{
    const NsCourse *course = &check->variants[variant].course;
    const NsLine *line = &course->lines[NS_LINE_BASE];
    const NsLineNode *node = &line->nodes[line->points[ns_line_nearest(line, position).point].node];
    return course->ghost_path != NULL
               ? ns_arena_printf(&check->arena, "%.1f s into the ghost's lap", (double)node->time_s)
               : ns_arena_printf(&check->arena, "after node %d", node->order);
}

static void note_trouble(NsTrackCheck *check, int variant, NsTrackFault kind, const NsEvent *event,
                         const char *what)
{
    if (!is_known(check, kind, variant, event->position)) {
        NS_TRACK_FIND(check, kind, variant, event->position, "a lone car %s %s, on lap %d", what,
                      whereabouts(check, variant, event->position),
                      check->variants[variant].drive.laps + 1);
    }
}

static void note_event(NsTrackCheck *check, int variant, const NsEvent *event)
{
    NsTestDrive *drive = &check->variants[variant].drive;
    if (strcmp(event->kind, "lap") == 0) {
        drive->laps++;
        drive->lap_s = event->value;
    } else if (strcmp(event->kind, "finish") == 0) {
        drive->finished = true;
    } else if (strcmp(event->kind, "crash") == 0) {
        drive->crashes++;
        note_trouble(check, variant, NS_TRACK_CRASH, event,
                     ns_arena_printf(&check->arena, "hits %s at %s/s",
                                     event->blocker != NULL ? event->blocker : "a solid",
                                     ns_distance_text(check->map->frame, event->value).text));
    } else if (strcmp(event->kind, "stuck") == 0) {
        drive->stuck++;
        note_trouble(check, variant, NS_TRACK_STUCK, event, "gets stuck");
    } else if (strcmp(event->kind, "recovery") == 0 &&
               strcmp(event->cause, "emergency_reset") == 0) {
        drive->resets++;
        note_trouble(check, variant, NS_TRACK_RESET, event, "needs an emergency reset");
    } else if (strcmp(event->kind, "fall_death") == 0) {
        note_trouble(check, variant, NS_TRACK_FALL, event, "falls off the track or into a hazard");
    }
}

static bool note_position(void *position, NsMatch *match)
{
    *(NsVec3 *)position = ns_match_play(match)->bots->last_ground;
    return true;
}

static void play(NsTrackCheck *check, int variant, const NsStudy *study)
{
    NsTestDrive *drive = &check->variants[variant].drive;
    const NsStudyMatch match = ns_study_match(study, 0);
    NsOutcome outcome;
    NsVec3 end = {0};
    ns_match_observe(&match.spec, note_position, &end, &outcome);
    drive->driven = true;
    for (int i = 0; i < outcome.events.count; i++) {
        note_event(check, variant, &outcome.events.items[i]);
    }
    if (!drive->finished) {
        NS_TRACK_FIND(check, NS_TRACK_UNFINISHED, variant, end,
                      "a lone car has not completed lap %d in %.0f s, and ends up %s",
                      drive->laps + 1, ns_seconds(&match.spec.stage->profile, outcome.ticks),
                      whereabouts(check, variant, end));
    }
    free(outcome.events.items);
}

bool ns_track_check_drive(NsTrackCheck *check, int variant, const NsOverrides *overrides,
                          NsError *error)
{
    NsTextList assignments = {0};
    /* The second lap comes to the first corner at full speed. */
    NS_PUSH(assignments, "race.laps=2");
    for (const char *const *given = overrides->assignments; given != NULL && *given != NULL;
         given++) {
        NS_PUSH(assignments, *given);
    }
    NS_PUSH(assignments, "mode=race");
    NS_PUSH(assignments, "bots=1");
    NS_PUSH(assignments,
            ns_arena_printf(&check->arena, "race.variant=%s", NS_VARIANT_NAMES[variant]));
    NS_PUSH(assignments, NULL);
    NsOverrides lone = *overrides;
    lone.assignments = assignments.items;
    NsScenario scenario;
    NsStudy study = {0};
    const bool ok = ns_scenario_load(&scenario, check->map->path, &lone, error);
    NsError refusal;
    if (ok && ns_study_build(&study, &scenario, &refusal)) {
        play(check, variant, &study);
    } else if (ok) {
        check->variants[variant].drive.driven = true;
        NS_TRACK_FIND(check, NS_TRACK_UNFINISHED, variant,
                      check->variants[variant].course.lines->points->position,
                      "a lone car cannot start: %s", refusal.message);
    }
    ns_study_free(&study);
    ns_scenario_free(&scenario);
    free(assignments.items);
    return ok;
}

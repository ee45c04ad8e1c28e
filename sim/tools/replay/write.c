#include "sim/tools/replay/write.h"

#include "sim/core/version.h"
#include "sim/report/document/document.h"

static const char *describe_difference(NsArena *arena, const NsReplayCheck *check)
{
    if (check->same_events) {
        return "The events agree, and only motion differs.";
    }
    if (check->stored.kind == NULL) {
        return ns_arena_printf(arena, "The first event to differ is new: %s.",
                               ns_describe_event(arena, &check->replayed));
    }
    return ns_arena_printf(arena, "The first event to differ is %lld, %s, which %s%s.",
                           check->stored.id, ns_describe_event(arena, &check->stored),
                           check->replayed.kind != NULL ? "is now " : "no longer happens then",
                           check->replayed.kind != NULL ? ns_describe_event(arena, &check->replayed)
                                                        : "");
}

static void say_verdict(FILE *out, NsArena *arena, const NsStoredMatch *stored,
                        const NsReplayCheck *check)
{
    if (stored->chosen_event != NULL) {
        ns_print_wrapped(out, "", "Event %lld is %s.", stored->chosen_event->id,
                         ns_describe_event(arena, stored->chosen_event));
    }
    if (!check->same_digest) {
        return;
    }
    ns_print_wrapped(out, "", "Replayed %s: the digest is the same, %016llx.",
                     ns_describe_match(arena, stored), stored->digest);
    if (!check->same_events) {
        ns_print_wrapped(out, "", "Only what is logged has changed. %s",
                         describe_difference(arena, check));
    }
}

void ns_write_replay_text(FILE *out, NsArena *arena, const NsReplay *replays,
                          const NsReplayCheck *checks, const NsDivergence *divergence)
{
    say_verdict(out, arena, &replays[0].stored, &checks[0]);
    if (divergence != NULL) {
        say_verdict(out, arena, &replays[1].stored, &checks[1]);
        ns_write_wrapped(out, "", divergence->summary);
    }
}

static void add_event(cJSON *parent, const char *key, const NsStoredEvent *event)
{
    if (event == NULL || event->kind == NULL) {
        cJSON_AddNullToObject(parent, key);
        return;
    }
    cJSON *object = cJSON_AddObjectToObject(parent, key);
    if (event->id > 0) {
        cJSON_AddNumberToObject(object, "event_id", (double)event->id);
    }
    cJSON_AddNumberToObject(object, "time_s", event->time_s);
    cJSON_AddNumberToObject(object, "bot", event->bot);
    ns_json_add_text(object, "kind", event->kind);
    ns_json_add_text(object, "cause", *event->cause != '\0' ? event->cause : NULL);
    cJSON_AddItemToObject(object, "position", cJSON_CreateDoubleArray(event->position, 3));
}

static void add_verdict(cJSON *root, const NsStoredMatch *stored, const NsReplayCheck *check)
{
    cJSON_AddNumberToObject(root, "match_id", (double)stored->id);
    ns_json_add_text(root, "arm", stored->arm);
    ns_json_add_text(root, "map", stored->map);
    cJSON_AddNumberToObject(root, "spawn", stored->spawn);
    cJSON_AddNumberToObject(root, "repeat", stored->repeat);
    cJSON_AddBoolToObject(root, "same_digest", check->same_digest);
    cJSON_AddBoolToObject(root, "same_events", check->same_events);
    cJSON_AddBoolToObject(root, "same_build", check->same_build);
    add_event(root, "event", stored->chosen_event);
    add_event(root, "first_stored", &check->stored);
    add_event(root, "first_replayed", &check->replayed);
}

static cJSON *divergence_as_json(const NsDivergence *divergence)
{
    if (divergence->what == NULL) {
        return cJSON_CreateNull();
    }
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "time_s", divergence->time_s);
    cJSON_AddNumberToObject(object, "bot",
                            divergence->bot != NS_NO_BOT ? (double)divergence->bot : NAN);
    ns_json_add_text(object, "what", divergence->what);
    ns_json_add_text(object, "did", divergence->did[0]);
    ns_json_add_text(object, "beside_did", divergence->did[1]);
    return object;
}

void ns_write_replay_json(FILE *out, const NsReplay *replays, const NsReplayCheck *checks,
                          const NsDivergence *divergence)
{
    cJSON *root = cJSON_CreateObject();
    add_verdict(root, &replays[0].stored, &checks[0]);
    if (divergence != NULL) {
        add_verdict(cJSON_AddObjectToObject(root, "beside"), &replays[1].stored, &checks[1]);
        cJSON_AddItemToObject(root, "first_difference", divergence_as_json(divergence));
    }
    ns_write_json(root, out);
}

bool ns_fail_as_different(NsArena *arena, const NsReplay *replay, const NsOutcome *outcome,
                          const NsReplayCheck *check, NsError *error)
{
    const NsStoredMatch *stored = &replay->stored;
    return NS_FAIL_GATE(
        error, "%s: %s: the digest differs, %016llx against the stored %016llx. %s %s%s%s",
        replay->scenario.path, ns_describe_match(arena, stored), outcome->digest, stored->digest,
        describe_difference(arena, check),
        check->same_build ? "The build is the same."
                          : ns_arena_printf(arena, "The build differs: %s then, %s now.",
                                            stored->run.build, ns_build_hash()),
        replay->plugin_doubt != NULL ? " " : "",
        replay->plugin_doubt != NULL ? replay->plugin_doubt : "");
}

bool ns_require_as_stored(NsArena *arena, const NsReplay *replay, const NsOutcome *outcome,
                          NsError *error)
{
    const NsReplayCheck check = ns_replay_check(replay, outcome);
    if (!check.same_digest) {
        return ns_fail_as_different(arena, replay, outcome, &check, error);
    }
    return check.same_events || !check.same_build || replay->plugin_doubt != NULL ||
           NS_FAIL(error, "%s: %s: this build plays it with other events; was it edited? %s",
                   replay->scenario.path, ns_describe_match(arena, &replay->stored),
                   describe_difference(arena, &check));
}

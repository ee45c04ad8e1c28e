#include "nav/base/hash.h"
#include "tests/support/support.h"

static Bed *watched;

static void note_master(const NsRuleCall *call)
{
    if (call->bot->index == 0) {
        watched->master = call->follower;
    }
}

static const NsRule OBSERVER = {.hooks = {[NS_HOOK_AFTER_THINK] = note_master}};

void open_bed_with(Bed *bed, const char *path, const NsOverrides *overrides)
{
    *bed = (Bed){0};
    NsError error = {0};
    if (ns_scenario_load(&bed->scenario, path, overrides, &error)) {
        ns_study_build(&bed->study, &bed->scenario, &error);
    }
    assert_string_equal(error.message, "");
}

void open_bed(Bed *bed, const char *path, const char *arms, const char *const *settings)
{
    open_bed_with(bed, path, &(NsOverrides){.assignments = settings, .arms = arms});
}

static void end_match(Bed *bed)
{
    if (bed->match != NULL) {
        ns_match_destroy(bed->match);
    }
    bed->events.count = 0;
}

void start_match(Bed *bed, int index)
{
    end_match(bed);
    NsMatchSpec spec = ns_study_match(&bed->study, index).spec;
    bed->rules = *spec.rules;
    bed->rules.rules[bed->rules.count++] = &OBSERVER;
    spec.rules = &bed->rules;
    bed->match = ns_match_create(&spec);
    bed->play = ns_match_play(bed->match);
    step_match(bed);
}

bool step_match(Bed *bed)
{
    watched = bed;
    const bool playing = ns_match_step(bed->match);
    for (int i = 0; i < bed->play->new_events.count; i++) {
        NS_PUSH(bed->events, bed->play->new_events.items[i]);
    }
    return playing;
}

void play_seconds(Bed *bed, double seconds)
{
    const int end_tick = ns_play_after(bed->play, (float)seconds);
    while (bed->play->scene.tick < end_tick && step_match(bed)) {
    }
}

void close_bed(Bed *bed)
{
    end_match(bed);
    free(bed->events.items);
    ns_study_free(&bed->study);
    ns_scenario_free(&bed->scenario);
}

double metric(const Bed *bed, const char *name)
{
    int index = 0;
    while (strcmp(ns_metric_at(index)->name, name) != 0) {
        index++;
    }
    return bed->play->metrics[index];
}

int count_events(const Bed *bed, const char *kind)
{
    int count = 0;
    for (int i = 0; i < bed->events.count; i++) {
        count += strcmp(bed->events.items[i].kind, kind) == 0;
    }
    return count;
}

const NsEvent *nth_event(const Bed *bed, const char *kind, int nth)
{
    static const NsEvent NONE = {0};
    for (int i = 0; i < bed->events.count; i++) {
        if (strcmp(bed->events.items[i].kind, kind) == 0 && nth-- == 0) {
            return &bed->events.items[i];
        }
    }
    fail_msg("there are too few %s events", kind);
    return &NONE;
}

double seconds_of(int ticks)
{
    return ns_seconds(&assault, ticks);
}

uint64_t hash_number(uint64_t hash, double number)
{
    return ns_hash_bytes(hash, &number, sizeof number);
}

uint64_t hash_event(uint64_t hash, const NsEvent *event)
{
    hash = ns_hash_text(hash, event->kind);
    hash = ns_hash_text(hash, event->cause != NULL ? event->cause : "");
    hash = ns_hash_text(hash, event->blocker != NULL ? event->blocker : "");
    hash = hash_number(hash_number(hash, event->tick), event->bot);
    hash = ns_hash_word(ns_hash_vec(hash, event->position), event->begins_episode);
    hash = event->has_goal ? ns_hash_vec(hash, event->goal) : hash;
    hash = event->has_area ? ns_hash_word(hash, event->area_id) : hash;
    return event->has_value ? hash_number(hash, event->value) : hash;
}

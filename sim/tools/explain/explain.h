/* One event of a stored match, in a few sentences. */
#ifndef NS_TOOLS_EXPLAIN_EXPLAIN_H
#define NS_TOOLS_EXPLAIN_EXPLAIN_H

#include "sim/tools/explain/counterfactual.h"
#include "sim/tools/explain/history.h"
#include "sim/tools/replay/replay.h"

/* How far a bot may go and still be at one place, as the stuck monitor has it. */
#define NS_PLACE_U 100.0f

typedef enum NsTopic {
    NS_TOPIC_EVENT,
    NS_TOPIC_CAUSE,
    NS_TOPIC_TESTED,
    NS_TOPIC_GOAL,
    NS_TOPIC_DISPLACED,
    NS_TOPIC_FELL,
    NS_TOPIC_BLOCKED,
    NS_TOPIC_TRIED,
    NS_TOPIC_FREED,
    NS_TOPIC_RULE,
    NS_TOPIC_COUNT,
} NsTopic;

typedef struct NsExplanation {
    const char *sentences[NS_TOPIC_COUNT]; /* NULL where there is nothing to say */
    const char *cause;                     /* NULL unless a walker was stuck or stalled */
    const char *fault;                     /* whose an experiment has shown it to be, or NULL */
    const char *action; /* the kind of a rule's action that it followed, or NULL */
    bool still_happens[NS_WITHHELD_COUNT];
    NsArena arena;
} NsExplanation;

/* Plays the match of the replay's chosen event into `outcome`, which the caller releases. If the
 * digest differs, the explanation is empty. Release its arena. */
NsExplanation ns_explain(const NsReplay *replay, NsOutcome *outcome);

void ns_write_explanation_text(FILE *out, const NsExplanation *explanation);
void ns_write_explanation_json(FILE *out, const NsStoredMatch *stored,
                               const NsExplanation *explanation);

/* What the sentences are made from. */
typedef struct NsStory {
    const NsMatchSpec *spec;
    const NsEventList *events;
    const NsEvent *event;
    const NsHistory *history;
    bool is_hold;             /* it was stuck or stalled */
    bool is_pathless;         /* the want of a path is the trouble, whatever its last goal was */
    int held_tick, free_tick; /* when it came to the place, and left it */
    NsExplanation *out;
} NsStory;

#define NS_TELL(story, topic, ...)                                                                 \
    ((story)->out->sentences[topic] = ns_arena_printf(&(story)->out->arena, __VA_ARGS__))

static inline double ns_story_seconds(const NsStory *story, int ticks)
{
    return ns_seconds(&story->spec->stage->profile, ticks);
}

/* In the map file's coordinates. */
const char *ns_story_place(const NsStory *story, NsVec3 point);
const char *ns_story_length(const NsStory *story, double length_u);

/* The bot's last event of a kind from one tick to another, both included; NULL if there is none. A
 * NULL kind stands for a rule's action. */
const NsEvent *ns_story_last(const NsStory *story, const char *kind, int from_tick, int to_tick);

/* On how many ticks of the span, whose end is left out, it was sent somewhere and had no path. */
int ns_story_pathless(const NsStory *story, int from_tick, int end_tick);

void ns_tell_approach(const NsStory *story); /* the goal, and what displaced it */
void ns_tell_hold(const NsStory *story);     /* what blocked it, what it tried, what freed it */
void ns_tell_experiment(const NsStory *story);
void ns_tell_loop(const NsStory *story);
void ns_tell_rule(const NsStory *story);

#endif

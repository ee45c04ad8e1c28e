/* A loop: where the bot was sent, and what kept bringing it back. */
#include "sim/tools/explain/explain.h"

void ns_tell_loop(const NsStory *story)
{
    const NsEvent *event = story->event;
    const NsProfile *profile = &story->spec->stage->profile;
    const NsMoment *moments = story->history->moments.items;
    const int end_tick = event->tick + ns_ticks(profile, (float)event->value);
    NsBox bounds = ns_box_empty();
    int launches = 0;
    int orders = 0;
    for (int tick = event->tick + 1; tick < end_tick && tick < story->history->moments.count;
         tick++) {
        bounds = ns_box_with(bounds, moments[tick].feet);
        launches += moments[tick].was_launched && !moments[tick - 1].was_launched;
        orders += moments[tick].order_id != moments[tick - 1].order_id;
    }
    NS_TELL(story, NS_TOPIC_CAUSE,
            "a loop. It kept moving, but came back to where it had been. It ranged from %s to %s. "
            "Watch it with navsweep replay.",
            ns_story_place(story, bounds.min), ns_story_place(story, bounds.max));
    NS_TELL(story, NS_TOPIC_GOAL, "it was bound for %s%s.", ns_story_place(story, event->goal),
            orders > 1
                ? ns_arena_printf(&story->out->arena, ", one of %d orders in that time", orders)
                : "");
    if (event->blocker != NULL) {
        NS_TELL(story, NS_TOPIC_DISPLACED, "by the %s \"%s\", %d time%s.",
                strcmp(event->cause, "jump_pad") == 0 ? "jump pad" : event->cause, event->blocker,
                launches, launches == 1 ? "" : "s");
    } else if (launches > 0) {
        NS_TELL(story, NS_TOPIC_DISPLACED, "by a jump pad or a teleporter, %d time%s.", launches,
                launches == 1 ? "" : "s");
    }
}

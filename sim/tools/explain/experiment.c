/* Whose fault a hold is, as far as playing on from a snapshot with one thing changed can show. */
#include "sim/core/body_kind.h"
#include "sim/core/bot.h"
#include "sim/tools/explain/explain.h"

/* A bot that is free needs a second or so to leave the place. */
static const float LEAVING_S = 4.0f;

/* The stretch of path that is walked reaches this far from the bot, at each end. */
static const float STRETCH_U = 64.0f;

static const float AT_POINT_U = 6.0f;
static const float LEG_WALKS = 4.0f;
static const float LEG_SPARE_S = 1.0f;

enum { LATER_WALKS = 8 };

typedef struct Lab {
    NsMatch *match;
    NsPlay *play;
    NsBot *bot;
    const NsSnapshot *snapshot;
} Lab;

typedef enum Ending { STAYS, LEAVES, UNDECIDED } Ending;

/* A new order, a death or the end of the match decides nothing. */
static Ending play_on(const Lab *lab, bool alone)
{
    ns_match_restore(lab->match, lab->snapshot);
    for (int i = 0; i < lab->play->bot_count && alone; i++) {
        if (i != lab->bot->index) {
            ns_play_bot(lab->play, i)->alive = false;
            ns_scene_set_body(&lab->play->scene, i, ns_box_empty());
        }
    }
    const NsVec3 place = lab->bot->body.position;
    const NsOrder *order = ns_match_order(lab->match, lab->bot);
    const NsVec3 destination = order->destination;
    const int end_tick = ns_play_after(lab->play, LEAVING_S);
    while (!ns_play_due(lab->play, end_tick)) {
        const bool playing = ns_match_step(lab->match);
        if (order->arrived || !ns_within(lab->bot->body.position, place, NS_PLACE_U)) {
            return LEAVES;
        }
        if (!playing || !lab->bot->alive ||
            !ns_within(order->destination, destination, NS_PLACE_U)) {
            return UNDECIDED;
        }
    }
    return STAYS;
}

/* For a follower that shows only what is left of its path. None unless that is level. */
static NsPath stretch_ahead(const Lab *lab, const NsIntent *intent)
{
    const NsVec3 feet = lab->bot->last_ground;
    NsVec3 ahead[NS_PATH_POINTS_MAX];
    const int count = ns_intent_ahead(intent, ahead);
    NsPath stretch = {1, {{.position = feet, .area = lab->bot->area}}};
    for (int i = 0; i < count && i < NS_PATH_POINTS_MAX - 1; i++) {
        const int area = ns_area_underfoot(lab->play, ahead[i]);
        if (area == NS_NO_AREA || lab->bot->area == NS_NO_AREA ||
            fabsf(ahead[i].z - feet.z) > ns_agent_level_u(&lab->bot->profile.agent)) {
            return (NsPath){0};
        }
        stretch.points[stretch.count++] = (NsPathPoint){.position = ahead[i], .area = area};
        if (ns_distance_2d(ahead[i], feet) >= NS_PLACE_U) {
            return stretch;
        }
    }
    return (NsPath){0};
}

/* Its start. A follower that skips ahead may be several legs short of its goal. */
static int nearest_leg(const NsIntent *intent, NsVec3 feet)
{
    const NsPathPoint *points = intent->path->points;
    int nearest = 0;
    float least_u = INFINITY;
    for (int i = intent->goal_index - 1; i >= 0; i--) {
        const float apart_u = ns_distance(
            ns_nearest_on_segment_2d(points[i].position, points[i + 1].position, feet), feet);
        if (apart_u < least_u) {
            least_u = apart_u;
            nearest = i;
        }
    }
    return nearest;
}

/* Of a follower that shows the points on both sides of its goal. Returns the goal's index. */
static int rebuild_path(const Lab *lab, const NsIntent *intent, NsPath *path)
{
    NsVec3 behind[NS_POINTS_BEHIND];
    NsVec3 ahead[NS_PATH_POINTS_MAX];
    const int behind_count = intent->write_behind(intent->keeper, behind, NS_POINTS_BEHIND);
    const int count = behind_count + ns_intent_ahead(intent, ahead);
    for (int i = 0; i < count && i < NS_PATH_POINTS_MAX; i++) {
        const NsVec3 point =
            i < behind_count ? behind[behind_count - 1 - i] : ahead[i - behind_count];
        path->points[path->count++] =
            (NsPathPoint){.position = point, .area = ns_area_underfoot(lab->play, point)};
    }
    return behind_count;
}

/* The points from before the bot to beyond it. None if they take more than walking. */
static NsPath stretch_of(const Lab *lab)
{
    NsIntent intent = ns_match_intent(lab->match, lab->bot);
    const NsVec3 feet = lab->bot->last_ground;
    NsPath stretch = {0};
    NsPath rebuilt = {0};
    if (intent.write_behind != NULL && intent.activity == NS_ACTIVITY_FOLLOW) {
        intent.goal_index = rebuild_path(lab, &intent, &rebuilt);
        intent.path = &rebuilt;
    }
    if (intent.path == NULL) {
        return stretch_ahead(lab, &intent);
    }
    if (intent.goal_index < 1 || intent.goal_index >= intent.path->count) {
        return stretch;
    }
    const NsPathPoint *points = intent.path->points;
    /* The path's first point is where the bot was, and so none of the mesh's. */
    int first = nearest_leg(&intent, feet);
    while (first > 1 && ns_distance_2d(points[first].position, feet) < STRETCH_U) {
        first--;
    }
    int last = intent.goal_index;
    while (last < intent.path->count - 1 &&
           ns_distance_2d(points[last].position, feet) < STRETCH_U) {
        last++;
    }
    for (int i = first; i <= last; i++) {
        if (points[i].area == NS_NO_AREA || (i < last && points[i].kind != NS_POINT_ON_GROUND)) {
            return (NsPath){0};
        }
        stretch.points[stretch.count++] = points[i];
    }
    const NsArea *area = ns_mesh_area(lab->play->mesh, stretch.points[0].area);
    stretch.points[0].position = ns_area_nearest(area, stretch.points[0].position);
    return stretch;
}

/* Straight at the point on every tick, with no follower. The rest of the match stands still. */
static bool walk_to(const Lab *lab, const NsPathPoint *point, bool crouched)
{
    NsPlay *play = lab->play;
    NsBot *bot = lab->bot;
    const double *settings = ns_settings_of(play->settings, &play->body_kind->module);
    const float walk_s = ns_distance(bot->body.position, point->position) / ns_top_speed(bot);
    for (int left = ns_ticks(play->profile, LEG_WALKS * walk_s + LEG_SPARE_S); left > 0; left--) {
        const NsVec3 feet = bot->body.position;
        if (ns_distance_2d(feet, point->position) <= AT_POINT_U) {
            return fabsf(feet.z - point->position.z) <= 2 * bot->profile.agent.step_u;
        }
        bot->input = (NsInput){.move = ns_heading(feet, point->position),
                               .keys = crouched ? NS_KEY_CROUCH : 0};
        play->body_kind->step(play, bot, settings);
    }
    return false;
}

/* Afterwards the body's `blocker` is what it last met. */
static Ending walk_along(const Lab *lab, const NsPath *stretch, bool crouched)
{
    ns_match_restore(lab->match, lab->snapshot);
    NsVec3 start;
    if (stretch->count < 2 ||
        !ns_stage_stand(lab->play->stage, stretch->points[0].position, crouched, &start)) {
        return UNDECIDED;
    }
    lab->play->scene.bodies_collide = false;
    ns_bot_place(lab->play, lab->bot, start, lab->bot->view.facing);
    lab->bot->body.crouched = crouched;
    for (int i = 1; i < stretch->count; i++) {
        if (!walk_to(lab, &stretch->points[i], crouched)) {
            return STAYS;
        }
    }
    return LEAVES;
}

static bool is_marked_for_crouching(const NsMesh *mesh, const NsPath *stretch)
{
    bool is_marked = false;
    for (int i = 0; i < stretch->count; i++) {
        is_marked |= (ns_mesh_area(mesh, stretch->points[i].area)->flags & NS_AREA_CROUCH) != 0;
    }
    return is_marked;
}

typedef enum Walk { SHOWS_NOTHING, GETS_THROUGH, ONLY_CROUCHED, MEETS_SAME_SOLID } Walk;

/* A stretch that is only ahead starts where the bot is, which may be far off the path. But Detour
 * keeps the way from any point of a corridor within that corridor. */
static bool starts_on_path(const Lab *lab)
{
    const NsIntent intent = ns_match_intent(lab->match, lab->bot);
    const NsBot *bot = lab->bot;
    return intent.path != NULL ||
           (intent.activity == NS_ACTIVITY_FOLLOW && bot->profile.agent.is_cylinder &&
            bot->area != NS_NO_AREA &&
            (intent.write_behind != NULL ||
             ns_area_contains(ns_mesh_area(lab->play->mesh, bot->area), bot->last_ground)));
}

/* `stop` names what the bot itself was against. */
static Walk walk_path(const Lab *lab, NsEvent *stop)
{
    ns_match_restore(lab->match, lab->snapshot);
    const NsPath stretch = stretch_of(lab);
    const bool is_whole = starts_on_path(lab);
    const int contact = ns_play_contact(lab->play, lab->bot);
    const bool is_marked = is_marked_for_crouching(lab->play->mesh, &stretch);
    const Ending ending = walk_along(lab, &stretch, is_marked);
    const bool meets_same = is_whole && contact != NS_NO_SOLID && lab->bot->body.blocker == contact;
    ns_play_blame(lab->play, stop, contact);
    if (ending != STAYS) {
        return ending == LEAVES ? GETS_THROUGH : SHOWS_NOTHING;
    }
    return !is_marked && walk_along(lab, &stretch, true) == LEAVES ? ONLY_CROUCHED
           : meets_same                                            ? MEETS_SAME_SOLID
                                                                   : SHOWS_NOTHING;
}

/* A held bot plans again and again, and a door may open and shut, so one path that can be walked
 * does not clear the others. Returns a later tick at which the walk fails, or 0. */
static int find_failed_walk(const NsStory *story, const Lab *lab)
{
    const int first_tick = story->history->judged_tick;
    Lab later = *lab;
    ns_match_restore(lab->match, lab->snapshot);
    for (int i = 1; i <= LATER_WALKS; i++) {
        const int tick = first_tick + (story->free_tick - first_tick) * i / (LATER_WALKS + 1);
        while (lab->play->scene.tick < tick && ns_match_step(lab->match)) {
        }
        NsSnapshot *snapshot = ns_match_save(lab->match);
        later.snapshot = snapshot;
        const Walk walk = walk_path(&later, &(NsEvent){0});
        ns_match_restore(lab->match, snapshot);
        free(snapshot);
        if (walk == ONLY_CROUCHED || walk == MEETS_SAME_SOLID) {
            return tick;
        }
    }
    return 0;
}

static void try_path(const NsStory *story, const Lab *lab)
{
    NsEvent stop = {0};
    const Walk walk = walk_path(lab, &stop);
    /* After a stale goal, later paths start from where the follower has strayed to. */
    const bool is_in_doubt = walk == GETS_THROUGH && story->history->cause != NS_CAUSE_STALE_GOAL;
    const int failed_tick = is_in_doubt ? find_failed_walk(story, lab) : 0;
    if (failed_tick > 0) {
        NS_TELL(story, NS_TOPIC_TESTED,
                "the same body, steered straight along its path, gets through at %.1f s but not at "
                "%.1f s. So no experiment shows whose fault this is.",
                ns_story_seconds(story, story->history->judged_tick),
                ns_story_seconds(story, failed_tick));
    } else if (walk == GETS_THROUGH) {
        story->out->fault = "follower";
        NS_TELL(story, NS_TOPIC_TESTED,
                "the same body, steered straight along its path from point to point, "
                "gets through. So the path can be walked, and the fault is the follower's.");
    } else if (walk == ONLY_CROUCHED) {
        story->out->fault = "mesh";
        NS_TELL(story, NS_TOPIC_TESTED,
                "the same body, steered straight along its path, gets through only crouched. The "
                "mesh has no crouch mark there, so the fault is the mesh's.");
    } else if (walk == MEETS_SAME_SOLID) {
        NS_TELL(story, NS_TOPIC_TESTED,
                "the same body, steered straight along its path, is stopped by \"%s\" too. So the "
                "path is at odds with the map, however well it is followed.",
                stop.blocker != NULL ? stop.blocker : "a solid");
        story->out->fault = "path";
    }
}

void ns_tell_experiment(const NsStory *story)
{
    NsMatch *match = ns_match_create(story->spec);
    NsPlay *play = ns_match_play(match);
    bool playing = true;
    while (playing && play->scene.tick < story->history->judged_tick) {
        playing = ns_match_step(match);
    }
    NsSnapshot *snapshot = ns_match_save(match);
    const Lab lab = {match, play, ns_play_bot(play, story->event->bot), snapshot};
    const NsCause cause = story->history->cause;
    const bool meets_others =
        play->scene.bodies_collide || ns_match_goal_log(match, lab.bot)->avoids_bots;
    NS_TELL(story, NS_TOPIC_TESTED, "no experiment shows whose fault this is.");
    if (playing && meets_others && play->bot_count > 1 && play_on(&lab, false) == STAYS &&
        play_on(&lab, true) == LEAVES) {
        story->out->fault = "crowd";
        NS_TELL(story, NS_TOPIC_TESTED,
                "with the other bots taken away it leaves within %g s, and with them it does not. "
                "So it is the crowd that holds it.",
                (double)LEAVING_S);
    } else if (playing && !story->is_pathless && (play->body_kind->controls & NS_CONTROLS_KEYS) &&
               cause != NS_CAUSE_NO_PATH && cause != NS_CAUSE_MOVER && cause != NS_CAUSE_WATER &&
               cause != NS_CAUSE_FAILED_JUMP && cause != NS_CAUSE_ANOTHER_BOT) {
        try_path(story, &lab);
    }
    free(snapshot);
    ns_match_destroy(match);
}

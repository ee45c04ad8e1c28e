#include "sim/tools/replay/divergence.h"

#include <string.h>

#include "nav/base/units.h"
#include "sim/core/mode.h"
#include "sim/report/document/document.h"

/* From cause to effect. */
enum { EVENT, ORDER, PATH, GOAL, INPUT, MOTION, ASPECT_COUNT };
enum { DECISIONS = 1 << ORDER | 1 << PATH | 1 << GOAL | 1 << INPUT };

typedef struct Path {
    int count;
    bool is_new; /* on this tick, rather than what was left of the last */
    NsVec3 points[NS_PATH_POINTS_MAX];
} Path;

typedef struct Side {
    NsMatch *match;
    const NsPlay *play;
    Path *paths;
    bool playing;
} Side;

static bool is_same(NsVec3 a, NsVec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool ends_with(const Path *path, const NsVec3 *points, int count)
{
    bool same = count <= path->count;
    for (int i = 0; i < count && same; i++) {
        same = is_same(points[i], path->points[path->count - count + i]);
    }
    return same;
}

/* Paths are read as their bots think, which is when they are planned. */
static void step(Side *side)
{
    const NsPlay *play = side->play;
    side->playing = ns_match_step(side->match);
    for (int i = 0; i < play->bot_count; i++) {
        Path *path = &side->paths[i];
        path->is_new = false;
        if (ns_match_has_thought(side->match, &play->bots[i])) {
            NsVec3 points[NS_PATH_POINTS_MAX];
            const NsIntent intent = ns_match_intent(side->match, &play->bots[i]);
            const int count = ns_intent_ahead(&intent, points);
            path->is_new = !ends_with(path, points, count);
            path->count = count;
            memcpy(path->points, points, (size_t)count * sizeof *points);
        }
    }
}

/* The bot's next event of this tick, from `*index` on; NULL if there is none. */
static const NsEvent *next_event(const NsPlay *play, int bot, int *index)
{
    while (*index < play->new_events.count) {
        const NsEvent *event = &play->new_events.items[(*index)++];
        if (event->bot == bot) {
            return event;
        }
    }
    return NULL;
}

static const char *cause_of(const NsEvent *event)
{
    return event->cause != NULL ? event->cause : "";
}

static bool events_differ(const Side *sides, int bot)
{
    for (int i = 0, k = 0;;) {
        const NsEvent *a = next_event(sides[0].play, bot, &i);
        const NsEvent *b = next_event(sides[1].play, bot, &k);
        if (a == NULL || b == NULL) {
            return a != b;
        }
        if (strcmp(a->kind, b->kind) != 0 || strcmp(cause_of(a), cause_of(b)) != 0) {
            return true;
        }
    }
}

static bool inputs_differ(const NsInput *a, const NsInput *b)
{
    return a->keys != b->keys || !is_same(a->move, b->move) || !is_same(a->leap, b->leap) ||
           a->controls.throttle != b->controls.throttle || a->controls.turbo != b->controls.turbo ||
           !is_same(a->controls.aim, b->controls.aim);
}

/* A bit for each aspect. A follower that shows no goal or path is not taken to differ in it. */
static unsigned differences_of(const Side *sides, int index)
{
    const NsBot *a = &sides[0].play->bots[index];
    const NsBot *b = &sides[1].play->bots[index];
    const NsOrder *orders[] = {ns_match_order(sides[0].match, a),
                               ns_match_order(sides[1].match, b)};
    const NsIntent first = ns_match_intent(sides[0].match, a);
    const NsIntent second = ns_match_intent(sides[1].match, b);
    const Path *path = &sides[0].paths[index];
    const Path *other = &sides[1].paths[index];
    const bool differs[ASPECT_COUNT] = {
        [EVENT] = events_differ(sides, index),
        [ORDER] = orders[0]->go != orders[1]->go ||
                  (orders[0]->go && !is_same(orders[0]->destination, orders[1]->destination)),
        [PATH] = path->count != other->count ||
                 ((path->is_new || other->is_new) && !ends_with(path, other->points, other->count)),
        [GOAL] = first.has_goal != second.has_goal ||
                 (first.has_goal && !is_same(first.goal, second.goal)),
        [INPUT] = inputs_differ(&a->input, &b->input),
        [MOTION] = a->alive != b->alive || !is_same(a->body.position, b->body.position)};
    unsigned bits = 0;
    for (unsigned aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        bits |= (unsigned)differs[aspect] << aspect;
    }
    return bits;
}

/* One bot's decision can give another an event on the same tick, so decisions come first. */
static unsigned find_difference(const Side *sides, int *bot)
{
    unsigned found = 0;
    for (int i = 0; i < sides[0].play->bot_count && i < sides[1].play->bot_count; i++) {
        const unsigned bits = differences_of(sides, i);
        if ((bits & DECISIONS) != 0 || (found == 0 && bits != 0)) {
            found = bits;
            *bot = i;
        }
        if ((found & DECISIONS) != 0) {
            break;
        }
    }
    return found;
}

typedef const char *Wording(NsArena *arena, const Side *side, const NsBot *bot);

static const char *place(NsArena *arena, const Side *side, NsVec3 point)
{
    const NsFrame frame = side->play->stage->map->frame;
    const NsCoordinates at = ns_frame_coordinates(frame, point);
    const int digits = ns_coordinate_digits(frame, 7);
    return ns_arena_printf(arena, "%.*g %.*g %.*g", digits, at.axes[0], digits, at.axes[1], digits,
                           at.axes[2]);
}

static const char *tell_events(NsArena *arena, const Side *side, const NsBot *bot)
{
    const char *text = NULL;
    int index = 0;
    for (const NsEvent *event; (event = next_event(side->play, bot->index, &index)) != NULL;) {
        text = ns_joined(arena, text, " and ",
                         event->cause != NULL
                             ? ns_arena_printf(arena, "%s (%s)", event->kind, event->cause)
                             : event->kind);
    }
    return ns_arena_printf(arena, "logs %s", text != NULL ? text : "nothing");
}

static const char *tell_order(NsArena *arena, const Side *side, const NsBot *bot)
{
    const NsOrder *order = ns_match_order(side->match, bot);
    return order->go ? ns_joined(arena, "is sent to", " ", place(arena, side, order->destination))
                     : "may stay";
}

static const char *tell_path(NsArena *arena, const Side *side, const NsBot *bot)
{
    const Path *path = &side->paths[bot->index];
    return path->count == 0 ? "has no path"
                            : ns_arena_printf(arena, "%s (%d point%s ahead)",
                                              path->is_new ? "has a new path" : "keeps its path",
                                              path->count, ns_plural(path->count, "s"));
}

static const char *tell_goal(NsArena *arena, const Side *side, const NsBot *bot)
{
    const NsIntent intent = ns_match_intent(side->match, bot);
    return intent.has_goal ? ns_joined(arena, "steers at", " ", place(arena, side, intent.goal))
                           : "has no goal";
}

static const char *tell_input(NsArena *arena, const Side *side, const NsBot *bot)
{
    static const char *const KEYS[] = {"forward", "back",   "left",   "right",
                                       "jump",    "crouch", "sprint", "climb"};
    const NsInput *input = &bot->input;
    if (ns_mode_of(side->play->settings)->drives) {
        return ns_arena_printf(
            arena, "gives throttle %.4g%s toward %.5g degrees", (double)input->controls.throttle,
            input->controls.turbo ? " and turbo" : "", (double)ns_degrees_2d(input->controls.aim));
    }
    const char *keys = NULL;
    for (int key = 0; key < NS_COUNT_OF(KEYS); key++) {
        keys = (input->keys >> key & 1u) != 0 ? ns_joined(arena, keys, "+", KEYS[key]) : keys;
    }
    const char *text = keys != NULL ? ns_joined(arena, "presses", " ", keys) : NULL;
    if (ns_length(input->move) > 0.0f) {
        text = ns_joined(arena, text, " and ",
                         ns_arena_printf(arena, "moves toward %.5g degrees%s at %.4g of its speed",
                                         (double)ns_degrees_2d(input->move),
                                         side->play->stage->map->frame.y_up ? " about y" : "",
                                         (double)ns_length(input->move)));
    }
    return text != NULL ? text : "presses nothing";
}

static const char *tell_motion(NsArena *arena, const Side *side, const NsBot *bot)
{
    return bot->alive ? ns_joined(arena, "is at", " ", place(arena, side, bot->body.position))
                      : "is dead";
}

static void put_in_words(NsArena *arena, NsDivergence *divergence, const Side *sides,
                         unsigned aspects)
{
    static const char *const NAMES[ASPECT_COUNT] = {"event", "order", "path",
                                                    "goal",  "input", "motion"};
    static Wording *const WORDINGS[ASPECT_COUNT] = {tell_events, tell_order, tell_path,
                                                    tell_goal,   tell_input, tell_motion};
    /* That a different decision moves the body goes without saying. */
    aspects &= (aspects & DECISIONS) != 0 ? ~(1u << MOTION) : ~0u;
    for (unsigned aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        for (int i = 0; i < 2 && (aspects >> aspect & 1u) != 0; i++) {
            divergence->what = divergence->what != NULL ? divergence->what : NAMES[aspect];
            divergence->did[i] = ns_joined(
                arena, divergence->did[i], ", ",
                WORDINGS[aspect](arena, &sides[i], &sides[i].play->bots[divergence->bot]));
        }
    }
}

static const char *summarise(NsArena *arena, const NsDivergence *divergence,
                             const NsReplay *replays)
{
    const char *first = replays[0].stored.arm;
    const char *second = replays[1].stored.arm;
    if (divergence->what == NULL) {
        return ns_arena_printf(
            arena, "The matches of %s and %s are identical: no decision differs.", first, second);
    }
    const bool has_bot = divergence->bot != NS_NO_BOT;
    return ns_arena_printf(arena,
                           "The arms first differ at %.3f s%s. Under %s it %s. Under %s it %s.%s",
                           divergence->time_s,
                           has_bot ? ns_arena_printf(arena, ", in bot %d", divergence->bot)
                                   : ", in the match's length",
                           first, divergence->did[0], second, divergence->did[1],
                           replays[0].stored.digest == replays[1].stored.digest
                               ? " That moves no body: their stored digests are the same."
                               : "");
}

NsDivergence ns_find_divergence(NsArena *arena, const NsReplay replays[2])
{
    Side sides[2];
    for (int i = 0; i < 2; i++) {
        NsMatch *match = ns_match_create(&replays[i].spec);
        const NsPlay *play = ns_match_play(match);
        sides[i] = (Side){match, play, NS_NEW(Path, play->bot_count), true};
    }
    NsDivergence divergence = {.bot = NS_NO_BOT};
    unsigned aspects = 0;
    while (aspects == 0 && sides[0].playing && sides[1].playing) {
        divergence.tick = sides[0].play->scene.tick;
        step(&sides[0]);
        step(&sides[1]);
        aspects = find_difference(sides, &divergence.bot);
    }
    divergence.time_s = ns_seconds(sides[0].play->profile, divergence.tick);
    put_in_words(arena, &divergence, sides, aspects);
    for (int i = 0; i < 2; i++) {
        if (aspects == 0 && sides[0].playing != sides[1].playing) {
            divergence.what = "end";
            divergence.did[i] = sides[i].playing ? "goes on" : "ends";
        }
        ns_match_destroy(sides[i].match);
        free(sides[i].paths);
    }
    divergence.summary = summarise(arena, &divergence, replays);
    return divergence;
}

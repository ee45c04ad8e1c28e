/* For an .aas, the link is shifted in each of four directions. For a Source mesh, the areas are
 * marked PRECISE, CROUCH or AVOID, or the one beside a corner is trimmed. For any mesh, bots are
 * kept off the link that they fail at, those like it near by, or those that lead them there.
 * Nothing cures a goal that can be reached on the mesh but not in the world, as that would cut
 * ground off. */
#include "sim/tools/repair/candidates.h"

#include "sim/tools/repair/detours.h"

/* Of a trap's time, for a link to have a part in it. */
static const float LINK_SHARE_MIN = 0.1f;
static const float NEAR_U = 64.0f, SAME_WAY_COS = 0.7f;
static const float DELAY_S = 4.0f;

typedef struct Maker {
    const NsMeshTrap *trap;
    const NsMesh *mesh;
    const NsAgent *agent;
    NsArena *arena;
    NsCandidates made;
    NsTextList edits; /* of the candidate in hand */
    NsDetours detours;
} Maker;

#define ADD_EDIT(maker, ...) add_edit(maker, ns_arena_printf((maker)->arena, __VA_ARGS__))

static void add_edit(Maker *maker, const char *edit)
{
    if (edit != NULL) {
        ns_add_text_once(&maker->edits, edit);
    }
}

static bool is_known(const Maker *maker)
{
    for (int i = 0; i < maker->made.count; i++) {
        const char *const *edits = maker->made.items[i].edits;
        int same = 0;
        while (same < maker->edits.count && edits[same] != NULL &&
               strcmp(edits[same], maker->edits.items[same]) == 0) {
            same++;
        }
        if (same == maker->edits.count && edits[same] == NULL) {
            return true;
        }
    }
    return false;
}

static void finish(Maker *maker, bool reroutes, const char *reason)
{
    if (maker->edits.count > 0 && maker->made.count < NS_CANDIDATES_MAX && !is_known(maker)) {
        const char **edits = NS_ARENA_NEW(maker->arena, const char *, maker->edits.count + 1);
        memcpy(edits, maker->edits.items, (size_t)maker->edits.count * sizeof *edits);
        maker->made.items[maker->made.count++] = (NsCandidate){edits, reason, reroutes};
    }
    maker->edits.count = 0;
    ns_detours_reset(&maker->detours);
}

static NsFileLink link_at(const Maker *maker, int index)
{
    return ns_file_link(maker->mesh, index, maker->agent, maker->trap->position);
}

static void keep_off(Maker *maker, int link)
{
    add_edit(maker, ns_detours_add(&maker->detours, link_at(maker, link), DELAY_S, maker->arena));
}

static bool has_part(const NsMeshTrap *trap, const NsAttempt *attempt, bool led_here)
{
    return attempt->led_here == led_here && attempt->cost_s >= LINK_SHARE_MIN * trap->cost_s.value;
}

static const NsAttempt *chief_attempt(const NsMeshTrap *trap, bool led_here)
{
    for (int i = 0; i < trap->attempt_count; i++) {
        if (trap->attempts[i].led_here == led_here) {
            return &trap->attempts[i];
        }
    }
    return NULL;
}

static void keep_off_attempts(Maker *maker, bool led_here)
{
    for (int i = 0; i < maker->trap->attempt_count; i++) {
        if (has_part(maker->trap, &maker->trap->attempts[i], led_here)) {
            keep_off(maker, maker->trap->attempts[i].link);
        }
    }
}

/* Bots that are kept off one link of a ledge take the next, and fail there. */
static void keep_off_the_like(Maker *maker, NsFileLink like)
{
    for (int i = 0; i < ns_file_link_count(maker->mesh); i++) {
        const NsFileLink other = link_at(maker, i);
        if (ns_within(other.start, like.start, NEAR_U) &&
            (other.to == like.to || ns_dot(other.heading, like.heading) > SAME_WAY_COS)) {
            keep_off(maker, i);
        }
    }
}

static void add_detours(Maker *maker)
{
    const NsAttempt *failed = chief_attempt(maker->trap, false);
    const NsAttempt *entry = chief_attempt(maker->trap, true);
    if (failed != NULL) {
        keep_off(maker, failed->link);
        finish(maker, true, "bots keep off the link that they fail at");
        keep_off_attempts(maker, false);
        keep_off_the_like(maker, link_at(maker, failed->link));
        finish(maker, true, "bots keep off the links that they fail at, and those like them");
    }
    if (entry != NULL) {
        keep_off(maker, entry->link);
        finish(maker, true, "bots keep off the link that leads them there");
        keep_off_attempts(maker, false);
        keep_off_attempts(maker, true);
        finish(maker, true, "bots keep off the links that lead them there");
    }
}

/* The chief link alone by half a body's width, and then all that have a part by a whole one. */
static void add_shifts(Maker *maker)
{
    static const struct {
        float ahead, left;
        const char *reason;
    } WAYS[] = {{1, 0, "bots aim further on"},
                {-1, 0, "bots aim less far"},
                {0, 1, "bots aim further left"},
                {0, -1, "bots aim further right"}};
    const NsMeshTrap *trap = maker->trap;
    for (int k = 0; k < 2 * NS_COUNT_OF(WAYS); k++) {
        const bool is_wide = k >= NS_COUNT_OF(WAYS);
        const int way = k % NS_COUNT_OF(WAYS);
        for (const NsAttempt *attempt = trap->attempts;
             attempt < trap->attempts + trap->attempt_count; attempt++) {
            const NsFileLink link = link_at(maker, attempt->link);
            const NsVec3 shift = ns_scale(ns_along(ns_scale(link.heading, WAYS[way].ahead),
                                                   ns_left_of(link.heading), WAYS[way].left),
                                          maker->agent->half_width_u * (is_wide ? 2.0f : 1.0f));
            if (ns_length(shift) > 1.0f && (attempt == chief_attempt(trap, false) ||
                                            (is_wide && has_part(trap, attempt, false)))) {
                ADD_EDIT(maker, "shift:%u:%u:%ld:%ld", link.from, link.to, lroundf(shift.x),
                         lroundf(shift.y));
            }
        }
        finish(maker, false, WAYS[way].reason);
    }
}

static const NsArea *area_with_id(const NsMesh *mesh, uint32_t id)
{
    for (int i = 0; i < mesh->areas.count; i++) {
        if (ns_mesh_area(mesh, i)->id == id) {
            return ns_mesh_area(mesh, i);
        }
    }
    return NULL;
}

static void mark(Maker *maker, uint32_t id, uint32_t flag, const char *name)
{
    const NsArea *area = area_with_id(maker->mesh, id);
    if (area != NULL && !(area->flags & flag)) {
        ADD_EDIT(maker, "mark:%u:%s", id, name);
    }
}

static void mark_attempts(Maker *maker, uint32_t flag, const char *name)
{
    mark(maker, maker->trap->area_id, flag, name);
    for (int i = 0; i < maker->trap->attempt_count; i++) {
        const NsAttempt *attempt = &maker->trap->attempts[i];
        if (has_part(maker->trap, attempt, false)) {
            mark(maker, link_at(maker, attempt->link).from, flag, name);
            mark(maker, link_at(maker, attempt->link).to, flag, name);
        }
    }
}

/* A path hugs the end of a portal, so narrowing the area beyond it keeps bots off a corner. */
static void trim_beside(Maker *maker, NsFileLink failed)
{
    const NsArea *area = area_with_id(maker->mesh, failed.to);
    const NsVec3 offset = ns_sub(maker->trap->position, area->centre);
    const NsVec3 size = ns_sub(area->bounds.max, area->bounds.min);
    const bool along_x = fabsf(failed.heading.x) > fabsf(failed.heading.y);
    const float distance_u = ns_min(maker->agent->half_width_u, (along_x ? size.y : size.x) / 2);
    ADD_EDIT(maker, "trim:%u:%s:%g", area->id,
             along_x           ? offset.y < 0.0f ? "north" : "south"
             : offset.x < 0.0f ? "west"
                               : "east",
             (double)floorf(distance_u));
    finish(maker, false, "paths keep further from the corner");
}

static void add_source_edits(Maker *maker)
{
    const NsAttempt *failed = chief_attempt(maker->trap, false);
    mark(maker, maker->trap->area_id, NS_AREA_PRECISE, "PRECISE");
    finish(maker, false, "bots keep to their path there, and do not steer round what they feel");
    mark_attempts(maker, NS_AREA_PRECISE, "PRECISE");
    finish(maker, false, "bots keep to their path there, and do not steer round what they feel");
    mark_attempts(maker, NS_AREA_CROUCH, "CROUCH");
    finish(maker, false, "bots duck there");
    if (failed != NULL) {
        trim_beside(maker, link_at(maker, failed->link));
    }
    mark(maker, failed != NULL ? link_at(maker, failed->link).to : maker->trap->area_id,
         NS_AREA_AVOID, "AVOID");
    finish(maker, true, "routes go round the area where they can");
}

NsCandidates ns_candidates_for(const NsMeshTrap *trap, const NsStage *stage, const NsMesh *mesh,
                               NsArena *arena)
{
    NsArena scratch = {0};
    Maker maker = {trap, mesh, &stage->profile.agent, arena,
                   .detours = ns_detours_make(stage, mesh, &scratch)};
    if (mesh->aas != NULL) {
        add_shifts(&maker);
    } else if (mesh->is_source_nav) {
        add_source_edits(&maker);
    }
    add_detours(&maker);
    free(maker.edits.items);
    ns_arena_free(&scratch);
    return maker.made;
}

/* The host's functions that only look. */
#include "sim/core/probes.h"
#include "sim/registry/plugin/call.h"

static const double SECONDS_MAX = 1e6;
static const double LENGTH_MAX_U = 1e6;

static int ticks(const NspCall *shown, double seconds)
{
    return ns_ticks(ns_plugin_looking(shown, __func__)->play->profile,
                    (float)ns_plugin_number(seconds, 0, SECONDS_MAX, "time", __func__));
}

static NspHit sweep(const NspCall *shown, NspVec from, NspVec to, float half_width_u,
                    float bottom_u, float top_u)
{
    const NsScene *scene = &ns_plugin_looking(shown, __func__)->play->scene;
    ns_plugin_number(half_width_u, 0, LENGTH_MAX_U, "half width", __func__);
    ns_plugin_number(bottom_u, -LENGTH_MAX_U, LENGTH_MAX_U, "bottom", __func__);
    ns_plugin_number(top_u, bottom_u, LENGTH_MAX_U, "top", __func__);
    const NsHit hit =
        ns_scene_probe(scene, ns_hull(half_width_u, bottom_u, top_u),
                       ns_plugin_point(from, __func__), ns_plugin_point(to, __func__));
    return (NspHit){hit.solid, hit.fraction, ns_plugin_vec(hit.normal),
                    ns_scene_prop_of(scene, hit.solid) != NS_NO_PROP};
}

static bool walkable(const NspCall *shown, NspVec from, NspVec to)
{
    const NsPluginCall *call = ns_plugin_looking(shown, __func__);
    return ns_probe_walkable(&call->play->scene, &call->bot->profile.agent,
                             ns_plugin_point(from, __func__), ns_plugin_point(to, __func__));
}

static bool passable(const NspCall *shown, NspVec from, NspVec to)
{
    const NsPluginCall *call = ns_plugin_looking(shown, __func__);
    const NsAgent *agent = &call->bot->profile.agent;
    return ns_probe_passable(&call->play->scene, agent, ns_probe_box(agent),
                             ns_plugin_point(from, __func__), ns_plugin_point(to, __func__));
}

static int area_count(const NspCall *shown)
{
    return ns_plugin_looking(shown, __func__)->play->mesh->areas.count;
}

static int bot_count(const NspCall *shown)
{
    return ns_plugin_looking(shown, __func__)->play->bot_count;
}

static bool other_bot(const NspCall *shown, int index, NspVec *feet, NspVec *velocity)
{
    const NsPlay *play = ns_plugin_looking(shown, __func__)->play;
    if (index < 0 || index >= play->bot_count || !play->bots[index].alive) {
        return false;
    }
    *feet = ns_plugin_vec(play->bots[index].body.position);
    *velocity = ns_plugin_vec(play->bots[index].body.velocity);
    return true;
}

static int area_at(const NspCall *shown, NspVec point, float below_u, float above_u)
{
    const NsMesh *mesh = ns_plugin_looking(shown, __func__)->play->mesh;
    ns_plugin_number(below_u, 0, LENGTH_MAX_U, "distance below", __func__);
    ns_plugin_number(above_u, 0, LENGTH_MAX_U, "distance above", __func__);
    return ns_mesh_area_between(mesh, ns_plugin_point(point, __func__), point.z - below_u,
                                point.z + above_u);
}

static const NsArea *area_or_null(const NsPluginCall *call, int index)
{
    const NsMesh *mesh = call->play->mesh;
    return index >= 0 && index < mesh->areas.count ? ns_mesh_area(mesh, index) : NULL;
}

static bool area(const NspCall *shown, int index, NspArea *found)
{
    const NsArea *own = area_or_null(ns_plugin_looking(shown, __func__), index);
    if (own != NULL) {
        *found = (NspArea){own->id, ns_plugin_vec(own->centre), own->link_count,
                           (own->flags & NS_AREA_CROUCH) != 0};
    }
    return own != NULL;
}

NspLink ns_plugin_link(const NsLink *link)
{
    return (NspLink){link->from,
                     link->to,
                     link->length_u,
                     link->rise_u,
                     link->gap_u,
                     {ns_plugin_vec(link->portal[0]), ns_plugin_vec(link->portal[1])},
                     link->ladder != NS_NO_LADDER};
}

static bool nth_link(const NspCall *shown, int index, int nth, NspLink *found)
{
    const NsPluginCall *call = ns_plugin_looking(shown, "link");
    const NsArea *own = area_or_null(call, index);
    if (own == NULL || nth < 0 || nth >= own->link_count) {
        return false;
    }
    *found = ns_plugin_link(ns_mesh_link(call->play->mesh, index, nth));
    return true;
}

static bool nearest_in_area(const NspCall *shown, int index, NspVec point, NspVec *found)
{
    const NsArea *own = area_or_null(ns_plugin_looking(shown, __func__), index);
    if (own != NULL) {
        *found = ns_plugin_vec(ns_area_nearest(own, ns_plugin_point(point, __func__)));
    }
    return own != NULL;
}

static int goal(const NspCall *shown)
{
    const NsPluginCall *call = ns_plugin_looking(shown, __func__);
    return ns_plugin_path(call)->count == 0 ? NSP_NONE
           : call->rule != NULL             ? *call->rule->goal
                                            : call->walk->goal;
}

static bool path_point(const NspCall *shown, int index, NspPoint *found)
{
    static const int KINDS[] = {[NS_POINT_ON_GROUND] = NSP_POINT_ON_GROUND,
                                [NS_POINT_DROP_DOWN] = NSP_POINT_DROP_DOWN,
                                [NS_POINT_CLIMB_UP] = NSP_POINT_CLIMB_UP,
                                [NS_POINT_JUMP_OVER_GAP] = NSP_POINT_JUMP_OVER_GAP,
                                [NS_POINT_LADDER] = NSP_POINT_LADDER,
                                [NS_POINT_FLIGHT] = NSP_POINT_FLIGHT};
    const NsPath *path = ns_plugin_path(ns_plugin_looking(shown, "point"));
    if (index < 0 || index >= path->count) {
        return false;
    }
    const NsPathPoint *own = &path->points[index];
    *found = (NspPoint){ns_plugin_vec(own->position), own->area, KINDS[own->kind]};
    return true;
}

static bool nearest_on_path(const NspCall *shown, NspVec point, NspVec *found)
{
    const NsPath *path = ns_plugin_path(ns_plugin_looking(shown, __func__));
    if (path->count > 0) {
        *found = ns_plugin_vec(ns_path_nearest(path, ns_plugin_point(point, __func__)));
    }
    return path->count > 0;
}

void ns_host_add_queries(NspHost *host)
{
    _Static_assert((int)NSP_NONE == (int)NS_NO_AREA && (int)NSP_NONE == (int)NS_NO_SOLID,
                   "areas and solids are passed on as they are");
    host->ticks = ticks;
    host->sweep = sweep;
    host->walkable = walkable;
    host->passable = passable;
    host->other_bot = other_bot;
    host->bot_count = bot_count;
    host->area_count = area_count;
    host->area_at = area_at;
    host->area = area;
    host->link = nth_link;
    host->nearest_in_area = nearest_in_area;
    host->goal = goal;
    host->point = path_point;
    host->nearest_on_path = nearest_on_path;
}

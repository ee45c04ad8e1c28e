/* What the viewer can show from a database alone. */
#include "sim/report/viewer/pages.h"
#include "sim/report/viewer/scenery.h"

/* A game's log may say only that a bot was stuck, and not for how long. */
static bool has_lengths(const NsResults *results, int map)
{
    for (int i = 0; i < results->incidents.count; i++) {
        const NsIncident *event = &results->incidents.items[i];
        if (event->length_s > 0 && results->pairs.items[event->pair].map == map) {
            return true;
        }
    }
    return false;
}

static void add_heat(NsViewer *view, const NsResults *results, int map)
{
    const bool is_timed = has_lengths(results, map);
    NsHeatPoints *losses = NS_NEW(NsHeatPoints, results->arms.count);
    for (int i = 0; i < results->incidents.count; i++) {
        const NsIncident *event = &results->incidents.items[i];
        const float amount = is_timed ? event->length_s : 1.0f;
        if (results->pairs.items[event->pair].map == map && event->has_position && amount > 0 &&
            event->kind != NS_INCIDENT_ACTION && event->kind != NS_INCIDENT_NO_PATH) {
            NS_PUSH(losses[event->arm], ((NsHeatPoint){event->position, amount}));
        }
    }
    for (int arm = 0; arm < results->arms.count; arm++) {
        const float matches = (float)ns_results_total(results, map, arm, NULL);
        for (int i = 0; i < losses[arm].count; i++) {
            losses[arm].items[i].amount /= matches;
        }
        ns_viewer_add_heat(view, map, arm, losses[arm],
                           is_timed ? "s lost a match" : "events a match");
    }
    free(losses);
}

static void add_stored_ground(NsViewer *view, const NsResults *results, int map, int arm)
{
    const NsGround *ground = &results->maps.items[map].grounds[arm];
    ns_viewer_show(view, map, arm, NS_VIEWER_GROUND,
                   ns_viewer_keep(view, ns_scenery_stored_ground(ground)));
    ns_viewer_show(view, map, arm, NS_VIEWER_FEATURES,
                   ns_viewer_keep(view, ns_scenery_stored_features(ground)));
    ns_viewer_add_note(
        view, map,
        ground->area_count + ground->route_count + ground->outline_count > 0
            ? "This is only the ground that the results hold, without the map's solids."
            : "These results hold no ground, so the spots are drawn alone.");
}

void ns_viewer_add_results(NsViewer *view, const NsResults *results,
                           const NsIllustrator *illustrator)
{
    for (int map = 0; map < results->maps.count; map++) {
        const NsResultMap *about = &results->maps.items[map];
        ns_viewer_add_map(view, about->name, about->frame, about->agent_height_u);
        for (int arm = 0; arm < results->arms.count; arm++) {
            ns_viewer_add_arm(view, map, results->arms.items[arm].label);
        }
        add_heat(view, results, map);
    }
    illustrator->add(view, results, illustrator->map_folder);
    for (int map = 0; map < results->maps.count; map++) {
        for (int arm = 0; arm < results->arms.count; arm++) {
            if (!ns_viewer_shows(view, map, arm, NS_VIEWER_GROUND)) {
                add_stored_ground(view, results, map, arm);
            }
        }
    }
}

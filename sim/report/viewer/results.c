/* What the viewer can show from a database alone. */
#include "sim/report/viewer/pages.h"
#include "sim/report/viewer/scenery.h"

/* A game's log may say only that a bot was stuck, and not for how long. */
static bool has_lengths(const NsResults *results)
{
    for (int i = 0; i < results->incidents.count; i++) {
        if (ns_incident_at(results, i)->length_s > 0) {
            return true;
        }
    }
    return false;
}

static void add_heat(NsViewer *view, const NsResults *results)
{
    const bool is_timed = has_lengths(results);
    const int arms = results->arms.count;
    NsHeatPoints *losses = NS_NEW(NsHeatPoints, results->maps.count * arms);
    for (int i = 0; i < results->incidents.count; i++) {
        const NsIncident *event = ns_incident_at(results, i);
        const float amount = is_timed ? event->length_s : 1.0f;
        if (event->has_position && amount > 0 && event->kind != NS_INCIDENT_ACTION &&
            event->kind != NS_INCIDENT_NO_PATH) {
            ns_heat_add(&losses[results->pairs.items[event->pair].map * arms + event->arm],
                        event->position, amount);
        }
    }
    for (int i = 0; i < results->maps.count * arms; i++) {
        const float matches = (float)ns_results_total(results, i / arms, i % arms, NULL);
        for (int k = 0; k < losses[i].count; k++) {
            losses[i].items[k].amount /= matches;
        }
        ns_viewer_add_heat(view, i / arms, i % arms, losses[i],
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
    }
    add_heat(view, results);
    illustrator->add(view, results, illustrator->map_folder);
    for (int map = 0; map < results->maps.count; map++) {
        for (int arm = 0; arm < results->arms.count; arm++) {
            if (!ns_viewer_shows(view, map, arm, NS_VIEWER_GROUND)) {
                add_stored_ground(view, results, map, arm);
            }
        }
    }
}

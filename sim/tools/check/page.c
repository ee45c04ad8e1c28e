#include "sim/tools/check/page.h"

#include <string.h>

#include "nav/base/names.h"
#include "sim/report/document/html.h"
#include "sim/report/viewer/scenery.h"
#include "sim/report/viewer/viewer.h"

static const struct {
    const char *kind, *meaning;
} MEANINGS[] = {
    {"island", "no way leads here from the rest of the mesh, or back"},
    {"trap", "bots can get here, and cannot get back"},
    {"no_way_in", "a way leads out of here, and none in"},
    {"floating", "there is no floor under the area"},
    {"no_fit", "the hull cannot stand here"},
    {"failed_link", "a bot that is sent over the link does not get there"},
    {"closed_link", "the hull cannot follow the link through the inferred walls"},
    {"open_way", "the inferred walls let a bot through where no link does"},
    {"no_floor", "there is no floor"},
    {"shut_door", "a door that nothing opens stands on the area"},
    {"stall", "bots that pass are held up here, or go round in circles"},
    {"fall", "bots that pass fall here"},
    {"long_link", "the link is too long for Detour to connect"},
};

static const char *text_at(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(ns_json_get(object, key));
}

/* "failed_link: a bot that is sent over the link does not get there" */
static const char *trouble_of(NsArena *arena, const char *kind)
{
    for (int i = 0; i < NS_COUNT_OF(MEANINGS); i++) {
        if (strcmp(MEANINGS[i].kind, kind) == 0) {
            return ns_arena_printf(arena, "%s: %s", kind, MEANINGS[i].meaning);
        }
    }
    return kind;
}

/* "area 12, to 14, position 10 20 0, cause solid" */
static const char *fields_of(NsArena *arena, const cJSON *finding)
{
    const char *text = NULL;
    for (const cJSON *field = finding->child->next; field != NULL; field = field->next) {
        const char *value = cJSON_IsNumber(field)
                                ? ns_arena_printf(arena, "%.10g", field->valuedouble)
                                : cJSON_GetStringValue(field);
        for (const cJSON *axis = field->child; axis != NULL; axis = axis->next) {
            value =
                ns_joined(arena, value, " ", ns_arena_printf(arena, "%.10g", axis->valuedouble));
        }
        text = ns_joined(
            arena, text, ", ",
            ns_arena_printf(arena, "%s %s", field->string, value != NULL ? value : "none"));
    }
    return text;
}

static void add_finding(NsDocument *document, NsViewer *view, const NsMap *map,
                        const cJSON *finding, int arm)
{
    NsArena *arena = &document->arena;
    const cJSON *x = ns_json_get(finding, "position")->child;
    const double axes[3] = {x->valuedouble, x->next->valuedouble, x->next->next->valuedouble};
    const char *kind = text_at(finding, "kind");
    const char *blocker = text_at(finding, "blocker");
    NsViewerPlace place = {
        .rank = document->places.count + 1,
        .position = ns_frame_locate(map->frame, axes),
        .title = blocker != NULL ? ns_arena_printf(arena, "%s at %s", kind, blocker) : kind,
        .blocker = blocker,
        .tone = NS_TONE_BAD,
        .arms = {arm, arm}};
    const cJSON *to = ns_json_get(finding, "to");
    for (int i = 0; to != NULL && i < map->mesh.areas.count && !place.has_target; i++) {
        place.has_target = ns_mesh_area(&map->mesh, i)->id == to->valuedouble;
        place.target = ns_mesh_area(&map->mesh, i)->centre;
    }
    NS_PUSH(view->places, place);
    NS_PUSH(document->places, ((NsDocPlace){.rank = place.rank,
                                            .map = map->name,
                                            .trouble = trouble_of(arena, kind),
                                            .source = fields_of(arena, finding)}));
}

/* A track has an arm for each variant with a course of its own. Fills `arms`, by variant. */
static void add_map(NsViewer *view, const NsMap *map, const NsAgent *agent,
                    const NsTrackCheck *track, int *arms)
{
    ns_viewer_add_map(view, map->name, map->frame, agent->height_u);
    int count = 0;
    for (int i = 0; track != NULL && i < NS_VARIANT_COUNT; i++) {
        const NsCourse *course = &track->variants[i].course;
        if (ns_track_check_has_course(track, i) && course->line_count > 0) {
            ns_viewer_add_arm(view, 0, NS_VARIANT_NAMES[i]);
            ns_viewer_show(view, 0, count, NS_VIEWER_GROUND,
                           ns_viewer_keep(view, ns_scenery_course(course)));
            ns_viewer_show(view, 0, count, NS_VIEWER_FEATURES,
                           ns_viewer_keep(view, ns_scenery_features(map, course)));
            arms[i] = count++;
        }
    }
    if (count == 0) {
        ns_viewer_add_arm(view, count++, map->name);
        ns_viewer_show(view, 0, 0, NS_VIEWER_GROUND,
                       ns_viewer_keep(view, ns_scenery_mesh(&map->mesh, agent, NULL, 0)));
        ns_viewer_show(view, 0, 0, NS_VIEWER_FEATURES,
                       ns_viewer_keep(view, ns_scenery_features(map, NULL)));
    }
    const int solids = ns_viewer_keep_solids(view, 0, map, map->cells);
    for (int arm = 0; arm < count; arm++) {
        ns_viewer_show(view, 0, arm, NS_VIEWER_SOLIDS, solids);
    }
}

void ns_write_check_page(FILE *out, const NsMap *map, const NsAgent *agent, const cJSON *data,
                         const NsTrackCheck *track)
{
    NsDocument document = {.title = map->name};
    NsViewer view = ns_viewer_begin();
    int arms[NS_VARIANT_COUNT] = {0};
    add_map(&view, map, agent, track, arms);
    /* Against a baseline, only the new ones are left. */
    const bool are_new = ns_json_get(data, "new_findings") != NULL;
    const cJSON *findings = ns_json_get(data, are_new ? "new_findings" : "findings");
    const int count = cJSON_GetArraySize(findings);
    for (const cJSON *finding = findings->child;
         finding != NULL && document.places.count < NS_VIEWER_PLACES_MAX; finding = finding->next) {
        const char *variant = text_at(finding, "variant");
        add_finding(&document, &view, map, finding,
                    variant != NULL ? arms[ns_name_index(NS_VARIANT_NAMES, variant)] : 0);
    }
    NS_SAY(
        &document, summary, "%d finding%s%s.%s", count, ns_plural(count, "s"),
        are_new ? " that the baseline lacks" : "",
        count > document.places.count
            ? ns_arena_printf(&document.arena,
                              " A page has room for the first %d; the other formats list them all.",
                              document.places.count)
            : "");
    for (int i = 0; i < map->warnings.count; i++) {
        NS_PUSH(document.notes, map->warnings.items[i]);
    }
    ns_viewer_finish(&view, &document);
    ns_html_write_page(out, "navsweep map check", &document);
    ns_document_free(&document);
}

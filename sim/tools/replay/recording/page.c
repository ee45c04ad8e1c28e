#include "sim/tools/replay/recording/page.h"

#include "sim/core/mode.h"
#include "sim/report/document/html.h"
#include "sim/tools/replay/recording/recording.h"

void ns_write_replay_page(FILE *out, const NsReplay *replays, const NsFocus *focus,
                          const NsDivergence *divergence, NsOutcome *outcomes)
{
    const NsStoredMatch *stored = &replays->stored;
    const NsStage *stage = replays->spec.stage;
    NsDocument document = {0};
    document.title = ns_arena_printf(
        &document.arena, "%s, match %lld (%s, spawn %d, repeat %d)", stored->map, stored->id,
        ns_mode_of(replays->spec.settings)->module.name, stored->spawn, stored->repeat);
    NsViewer view = ns_viewer_begin();
    ns_viewer_add_map(&view, stored->map, stage->map->frame, stage->profile.agent.height_u);
    cJSON *recording = ns_recording_begin(replays, focus);
    cJSON_AddItemToObject(view.root, "recording", recording);
    NsMatchSpec specs[2];
    for (int i = 0; i < focus->arms; i++) {
        bool is_true = false;
        specs[i] = replays[i].spec;
        ns_viewer_add_arm(&view, 0, replays[i].stored.arm);
        cJSON_AddItemToArray(cJSON_GetObjectItem(recording, "takes"),
                             ns_record_take(&replays[i], focus, i, &outcomes[i], &is_true));
        if (!is_true) {
            ns_viewer_add_note(
                &view, 0,
                ns_arena_printf(&document.arena,
                                "This is not the stored match: the digest of %s differs.",
                                replays[i].stored.arm));
        }
        NsHeatPoints losses = {0};
        for (int k = 0; k < outcomes[i].events.count; k++) {
            const NsEvent *event = &outcomes[i].events.items[k];
            if (strcmp(event->kind, "stall") == 0 || strcmp(event->kind, "no_progress") == 0) {
                ns_heat_add(&losses, event->position, (float)event->value);
            }
        }
        ns_viewer_add_heat(&view, 0, i, losses, "s lost");
    }
    ns_viewer_show_stage(&view, 0, specs, (const int[]){0, 1}, focus->arms);
    if (divergence != NULL) {
        cJSON *object = cJSON_AddObjectToObject(recording, "divergence");
        cJSON_AddNumberToObject(object, "tick", divergence->what != NULL ? divergence->tick : -1);
        cJSON_AddNumberToObject(object, "bot", divergence->bot);
        ns_json_add_text(object, "words", divergence->summary);
    }
    ns_viewer_finish(&view, &document);
    ns_html_write_page(out, "navsweep replay", &document);
    ns_document_free(&document);
}

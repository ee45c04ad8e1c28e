/* A recording, as page/data.js reads it: a stretch of a pair's matches, with a take for each arm.
 */
#ifndef NS_TOOLS_REPLAY_RECORDING_RECORDING_H
#define NS_TOOLS_REPLAY_RECORDING_RECORDING_H

#include "sim/report/viewer/viewer.h"
#include "sim/tools/replay/recording/recorder.h"

/* It has no takes yet. The caller owns it. */
cJSON *ns_recording_begin(const NsReplay *replay, const NsFocus *focus);

/* Plays the match, which is that of the view's arm with this number. The caller owns the take, and
 * releases the outcome. `*is_true` is whether it went as the stored one did. */
cJSON *ns_record_take(const NsReplay *replay, const NsFocus *focus, int arm, NsOutcome *outcome,
                      bool *is_true);

/* Shows the solids, the features and the mesh or routes of each of `count` arms of one stage.
 * `specs` are their matches', and `arms` their numbers in the view. */
void ns_viewer_show_stage(NsViewer *view, int map, const NsMatchSpec *specs, const int *arms,
                          int count);

#endif

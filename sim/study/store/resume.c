#include "sim/study/store/resume.h"

#include <string.h>

#include "nav/base/json.h"
#include "sim/study/store/additions.h"
#include "sim/study/store/column.h"
#include "sim/study/store/gather.h"
#include "sim/study/store/mismatch.h"
#include "sim/study/store/schema.h"
#include "sim/study/store/writer.h"

static bool draft_description(const NsResumption *resumption, NsError *error)
{
    if (!ns_claim_begin_draft(resumption->claim, error)) {
        return false;
    }
    NsWriter writer;
    ns_writer_begin(&writer, resumption->claim->draft, resumption->study, error);
    ns_writer_resize(&writer, resumption->looks);
    return ns_writer_finish(&writer);
}

static bool move_into_draft(const NsResumption *resumption, NsError *error)
{
    NsClaim *claim = resumption->claim;
    NsGathering gathering = {.sources = NS_NAMES(claim->path), .stop = resumption->stop};
    const bool ok = ns_gather(claim->draft, &gathering, error) &&
                    ns_additions_copy(claim->target, claim->draft, error) &&
                    ns_claim_publish(claim, error);
    free(gathering.origins);
    return ok;
}

static const char *describe_shard(NsArena *arena, NsShard shard)
{
    return shard.count > 1 ? ns_arena_printf(arena, "shard %d/%d", shard.number, shard.count)
                           : "a whole run";
}

static const char *find_obstacle(const NsResults *stored, NsResults *run, const NsStudy *study)
{
    NsArena *arena = &run->arena;
    const char *mismatch = ns_find_mismatch(arena, stored, run, "this run", NS_GROWN_RUN);
    const int repeats = (int)study->scenario->settings.values[NS_SET_REPEATS];
    if (mismatch != NULL) {
        return mismatch;
    }
    if (stored->shard.number != run->shard.number || stored->shard.count != run->shard.count) {
        return ns_arena_printf(arena, "it is %s, and this is %s",
                               describe_shard(arena, stored->shard),
                               describe_shard(arena, run->shard));
    }
    return stored->played_repeats > repeats
               ? ns_arena_printf(arena, "it has played %d repeats, and this run has only %d",
                                 stored->played_repeats, repeats)
               : NULL;
}

/* Then its matches and metrics keep their ids. */
static bool has_same_layout(const NsResults *stored, const NsResults *run)
{
    bool same = stored->arms.count == run->arms.count && stored->plugin_count == run->plugin_count;
    for (int i = 0; i < run->arms.count && same; i++) {
        same = strcmp(stored->arms.items[i].name, run->arms.items[i].name) == 0;
    }
    return same;
}

/* Matches are not to be played in vain into a file that is damaged, or added to the rows that a
 * deleted match has left. Copying the whole matches is rid of those. */
static bool inspect(const char *path, bool *has_strays, NsError *error)
{
    NsDatabase db;
    ns_schema_open(&db, path, error);
    if (!ns_database_integer(&db, "SELECT quick_check = 'ok' FROM pragma_quick_check")) {
        ns_database_refuse(&db, "PRAGMA quick_check finds damage");
    }
    *has_strays = ns_database_integer(
        &db, "SELECT 1 FROM (SELECT DISTINCT match_id FROM match_values UNION ALL SELECT DISTINCT"
             " match_id FROM events UNION ALL SELECT match_id FROM match_lengths)"
             " WHERE match_id NOT IN (SELECT match_id FROM matches)");
    return ns_database_close(&db);
}

bool ns_resume_begin(const NsResumption *resumption, const NsResults *stored, NsError *error)
{
    NsClaim *claim = resumption->claim;
    if (!draft_description(resumption, error)) {
        return false;
    }
    if (stored == NULL) {
        return ns_claim_publish(claim, error);
    }
    NsResults run;
    bool ok = ns_results_load(&run, claim->draft, NS_LOAD_NO_MATCHES, error);
    /* A runner that has never played a match is there to be put right. */
    const bool is_blank = stored->from_game && !stored->imported && stored->played_matches == 0;
    const char *obstacle = ok && !is_blank ? find_obstacle(stored, &run, resumption->study) : NULL;
    if (obstacle != NULL) {
        ok = NS_FAIL(error,
                     "%s: already exists, and cannot be resumed: %s. Choose another -o, or add "
                     "--force to replace it",
                     claim->path, obstacle);
    }
    bool has_strays = false;
    ok = ok && inspect(claim->path, &has_strays, error) &&
         ((has_same_layout(stored, &run) && !has_strays && !is_blank) ||
          move_into_draft(resumption, error));
    ns_results_free(&run);
    return ok;
}

static bool find_disorder(const char *path, bool *found, NsError *error)
{
    NsDatabase db;
    ns_schema_open(&db, path, error);
    sqlite3_stmt *row = ns_database_prepare(
        &db, "SELECT (SELECT min(event_id) FROM events WHERE match_id = matches.match_id)"
             " FROM matches ORDER BY match_id");
    for (long long last = 0; !*found && ns_database_step(&db, row);) {
        const long long first = sqlite3_column_int64(row, 0);
        *found = first != 0 && first < last;
        last = first > last ? first : last;
    }
    return ns_database_close(&db);
}

bool ns_resume_end(const NsResumption *resumption, NsError *error)
{
    bool is_disordered = false;
    return find_disorder(resumption->claim->path, &is_disordered, error) &&
           (!is_disordered ||
            (draft_description(resumption, error) && move_into_draft(resumption, error)));
}

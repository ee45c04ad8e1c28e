/* A match that two inputs hold is kept once, unless the digests differ, which is an error. The
 * merged file keeps the first input's paths to the maps. At the output, a user's own tables and
 * views are kept if it is the same run. */
#include "sim/study/store/merge.h"

#include <string.h>

#include "nav/base/file.h"
#include "nav/base/text.h"
#include "sim/study/store/additions.h"
#include "sim/study/store/mismatch.h"
#include "sim/study/store/row.h"
#include "sim/study/store/schema.h"

enum { RANGES_SHOWN_MAX = 24 };

typedef NS_LIST(NsShard) Shards;

typedef struct Survey {
    Shards given;
    int shard_count; /* the finest split among them */
    int arm_count, looks;
    const char *described_by; /* the source whose scenario and size the merged run has */
    const char *other_run;    /* why the results at the output are of another run, or NULL */
    int held_matches;         /* by those results */
    bool keeps_them;
} Survey;

static bool survey_source(Survey *survey, const char *path, const NsResults *first, NsError *error)
{
    NsResults source;
    bool ok = ns_results_load(&source, path, NS_LOAD_NO_MATCHES, error);
    const char *mismatch =
        ok ? ns_find_mismatch(&source.arena, &source, first, first->path, NS_SAME_RUN) : NULL;
    if (mismatch != NULL) {
        ok = NS_FAIL(error, "%s: cannot be merged: %s", path, mismatch);
    }
    NS_PUSH(survey->given, source.shard);
    survey->shard_count =
        source.shard.count > survey->shard_count ? source.shard.count : survey->shard_count;
    survey->looks = source.looks > survey->looks ? source.looks : survey->looks;
    ns_results_free(&source);
    return ok;
}

static bool count_matches(const char *path, int *count, NsError *error)
{
    NsDatabase db;
    ns_schema_open(&db, path, error);
    *count = (int)ns_database_integer(&db, "SELECT count(*) FROM matches");
    return ns_database_close(&db);
}

static int count_pairs(const NsResults *run)
{
    return run->planned_matches / run->arms.count;
}

static void describe_by(NsMerge *merge, Survey *survey, const NsResults *run, const char *path)
{
    survey->described_by = path;
    survey->arm_count = run->arms.count;
    merge->planned_matches = run->planned_matches;
}

/* Either may have grown since the other was played: `run -o` adds repeats and arms to both. */
static bool weigh_study(NsMerge *merge, Survey *survey, const NsResults *study,
                        const NsResults *shard, NsError *error)
{
    const char *mismatch = ns_find_mismatch(&merge->arena, study, shard, shard->path, NS_GROWN_RUN);
    const bool takes_shards =
        !study->imported && ns_find_mismatch(&merge->arena, shard, study, "", NS_GROWN_RUN) == NULL;
    if (mismatch != NULL && !takes_shards) {
        survey->other_run = mismatch;
        return true;
    }
    survey->keeps_them = true;
    survey->looks = study->looks > survey->looks ? study->looks : survey->looks;
    if (mismatch == NULL && count_pairs(study) <= count_pairs(shard)) {
        NS_PUSH(survey->given, study->shard);
        return true;
    }
    describe_by(merge, survey, study, merge->claim.path);
    survey->shard_count = 1; /* What it lacks is no shard's to play. */
    return (takes_shards && count_pairs(study) >= count_pairs(shard)) ||
           NS_FAIL(error,
                   "%s: not written, as only one of it and %s has all the arms, and only the other "
                   "all the repeats; play the shards with both",
                   study->path, shard->path);
}

static bool survey_study(NsMerge *merge, Survey *survey, const NsResults *shard, NsError *error)
{
    const char *path = merge->claim.path;
    NsResults study;
    bool ok = (ns_results_load(&study, path, NS_LOAD_NO_MATCHES, error) &&
               count_matches(path, &survey->held_matches, error)) ||
              NS_FAIL_WITHIN(error, "to replace results that cannot be read, remove them first");
    ok = ok && weigh_study(merge, survey, &study, shard, error);
    ns_results_free(&study);
    return ok;
}

/* Lists the sources: the inputs, and last the results at the output, if those are to be kept. */
static bool survey_sources(NsMerge *merge, Survey *survey, NsError *error)
{
    const char *path = merge->claim.path;
    const int count = ns_text_count(merge->inputs);
    const char **sources = NS_ARENA_NEW(&merge->arena, const char *, count + 2);
    merge->gathering.sources = sources;
    bool is_input = false;
    int listed = 0;
    for (int i = 0; i < count; i++) {
        const bool is_output = ns_is_same_file(merge->inputs[i], path);
        is_input |= is_output;
        if (!is_output || (listed == 0 && i + 1 == count)) {
            sources[listed++] = merge->inputs[i];
        }
    }
    NsResults first;
    bool ok = ns_results_load(&first, sources[0], NS_LOAD_NO_MATCHES, error);
    describe_by(merge, survey, &first, sources[0]);
    for (int i = 0; ok && i < listed; i++) {
        ok = survey_source(survey, sources[i], &first, error);
    }
    ok = ok && (!ns_database_is_ours(path) || survey_study(merge, survey, &first, error));
    sources[listed] = survey->keeps_them ? path : NULL;
    ns_results_free(&first);
    return ok && (!is_input || survey->keeps_them ||
                  NS_FAIL(error, "%s: cannot be merged: %s", path, survey->other_run));
}

static void copy_table(NsDatabase *out, NsDatabase *in, const char *table)
{
    NsArena scratch = {0};
    sqlite3_stmt *rows = ns_database_prepare(
        in, ns_arena_printf(&scratch, "SELECT * FROM %s ORDER BY rowid", table));
    const char *marks = "?";
    for (int i = 1; i < sqlite3_column_count(rows); i++) {
        marks = ns_arena_printf(&scratch, "%s,?", marks);
    }
    if (!in->failed) {
        sqlite3_stmt *row = ns_database_prepare(
            out, ns_arena_printf(&scratch, "INSERT INTO %s VALUES (%s)", table, marks));
        while (ns_database_step(in, rows)) {
            NS_STEP(out, row, NS_COLUMNS(rows, 0));
        }
    }
    ns_arena_free(&scratch);
}

static bool copy_description(const char *draft, const char *source, int looks, NsError *error)
{
    NsDatabase in;
    NsDatabase out;
    ns_schema_open(&in, source, error);
    ns_schema_create(&out, draft, error);
    sqlite3_stmt *table = ns_database_prepare(
        &out, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN"
              " ('matches', 'match_values', 'events', 'match_lengths', 'shard', 'stopping')");
    while (ns_database_step(&out, table)) {
        copy_table(&out, &in, (const char *)sqlite3_column_text(table, 0));
    }
    NS_EXECUTE(&out, "INSERT INTO stopping VALUES (?)", NS_INT(looks));
    ns_database_execute(&out, "INSERT INTO shard VALUES (1, 1); COMMIT");
    const bool was_read = ns_database_close(&in);
    return ns_database_close(&out) && was_read;
}

typedef enum Standing { WHOLE, ABSENT, UNFINISHED } Standing;

/* As Slurm's --array takes them: "2,5-7". NULL if there are none. */
static const char *list_shards(NsArena *arena, const Standing *shards, int count, Standing wanted)
{
    const char *list = NULL;
    int ranges = 0;
    for (int first = 1; first <= count && ranges <= RANGES_SHOWN_MAX; first++) {
        if (shards[first] != wanted || shards[first - 1] == wanted) {
            continue;
        }
        int last = first;
        while (last < count && shards[last + 1] == wanted) {
            last++;
        }
        const char *range = ++ranges > RANGES_SHOWN_MAX ? "..."
                            : last > first ? ns_arena_printf(arena, "%d-%d", first, last)
                                           : ns_arena_printf(arena, "%d", first);
        list = ns_joined(arena, list, ",", range);
    }
    return list;
}

static const char *name_missing(NsMerge *merge, const Survey *survey)
{
    NsArena *arena = &merge->arena;
    const int count = survey->shard_count;
    const char *text = ns_arena_printf(arena, "only %d of the run's %d matches are there",
                                       merge->gathering.match_count, merge->planned_matches);
    Standing *shards = NS_ARENA_NEW(arena, Standing, count + 1);
    for (int match = 0; match < merge->planned_matches; match++) {
        if (merge->gathering.origins[match] == 0) {
            shards[ns_shard_of_pair(match / survey->arm_count, count)] = ABSENT;
        }
    }
    for (int i = 0; i < survey->given.count; i++) {
        const NsShard given = survey->given.items[i];
        if (given.count == count && shards[given.number] == ABSENT) {
            shards[given.number] = UNFINISHED;
        }
    }
    for (Standing standing = ABSENT; standing <= UNFINISHED && count > 1; standing++) {
        const char *list = list_shards(arena, shards, count, standing);
        if (list != NULL) {
            const bool is_one = strpbrk(list, ",-") == NULL;
            text = ns_arena_printf(arena, "%s; shard%s %s of %d %s %s", text, is_one ? "" : "s",
                                   list, count, is_one ? "is" : "are",
                                   standing == ABSENT ? "missing" : "unfinished");
        }
    }
    return text;
}

/* The results at the output are the last source, so they gave only what no input has. */
static void count_kept(NsMerge *merge, const Survey *survey)
{
    const NsGathering *gathering = &merge->gathering;
    for (int match = 0; match < merge->planned_matches; match++) {
        const int origin = gathering->origins[match];
        merge->kept_matches += origin != 0 && gathering->sources[origin] == NULL;
    }
    merge->gathering.duplicates -= survey->held_matches - merge->kept_matches;
}

bool ns_merge(NsMerge *merge, const char *path, NsError *error)
{
    NsClaim *claim = &merge->claim;
    Survey survey = {.shard_count = 1};
    bool ok = ns_claim_open(claim, path, merge->force ? NS_CLAIM_RESUME : NS_CLAIM_NEW, error) &&
              survey_sources(merge, &survey, error) && ns_claim_begin_draft(claim, error) &&
              copy_description(claim->draft, survey.described_by, survey.looks, error) &&
              ns_gather(claim->draft, &merge->gathering, error);
    if (ok && survey.keeps_them) {
        count_kept(merge, &survey);
        ok = ns_additions_copy(claim->target, claim->draft, error);
    } else if (ok && survey.held_matches > merge->gathering.match_count) {
        ok = NS_FAIL(
            error,
            "%s: not replaced, as it has %d matches and the inputs only %d. It is of another "
            "run: %s. Choose another -o, or remove it first",
            claim->path, survey.held_matches, merge->gathering.match_count, survey.other_run);
    }
    if (ok && merge->gathering.match_count < merge->planned_matches) {
        merge->missing = name_missing(merge, &survey);
        ok = merge->partial ||
             NS_FAIL(error, "%s: not written, as %s. Play the rest, or add --partial", path,
                     merge->missing);
    }
    ok = ok && ns_claim_publish(claim, error);
    ns_claim_close(claim);
    free(survey.given.items);
    return ok;
}

void ns_merge_free(NsMerge *merge)
{
    free(merge->gathering.origins);
    ns_arena_free(&merge->arena);
}

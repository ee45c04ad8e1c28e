#include "sim/store/merge.h"

#include <string.h>

#include "sim/store/mismatch.h"
#include "sim/store/row.h"
#include "sim/store/schema.h"

enum { RANGES_SHOWN_MAX = 24 };

typedef NS_LIST(NsShard) Shards;

typedef struct Survey {
    Shards given;
    int shard_count; /* the finest split among them */
    int arm_count, looks;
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

static bool survey_sources(NsMerge *merge, Survey *survey, NsError *error)
{
    const char *const *sources = merge->gathering.sources;
    NsResults first;
    bool ok = ns_results_load(&first, sources[0], NS_LOAD_NO_MATCHES, error);
    merge->planned_matches = first.planned_matches;
    survey->arm_count = first.arms.count;
    for (int i = 0; ok && sources[i] != NULL; i++) {
        ok = survey_source(survey, sources[i], &first, error);
    }
    ns_results_free(&first);
    return ok;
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
        NsRow row = {
            ns_database_prepare(
                out, ns_arena_printf(&scratch, "INSERT INTO %s VALUES (%s)", table, marks)),
            0};
        while (ns_database_step(in, rows)) {
            ns_put_columns(&row, rows, 0);
            ns_row_add(out, &row);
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
              " ('matches', 'match_values', 'events', 'shard', 'stopping')");
    while (ns_database_step(&out, table)) {
        copy_table(&out, &in, (const char *)sqlite3_column_text(table, 0));
    }
    NsRow row = {ns_database_prepare(&out, "INSERT INTO stopping VALUES (?)"), 0};
    ns_put_integer(&row, looks);
    ns_row_add(&out, &row);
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
        list = list == NULL ? range : ns_arena_printf(arena, "%s,%s", list, range);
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

bool ns_merge(NsMerge *merge, const char *draft, NsError *error)
{
    Survey survey = {.shard_count = 1};
    const bool ok = survey_sources(merge, &survey, error) &&
                    copy_description(draft, merge->gathering.sources[0], survey.looks, error) &&
                    ns_gather(draft, &merge->gathering, error);
    if (ok && merge->gathering.match_count < merge->planned_matches) {
        merge->missing = name_missing(merge, &survey);
    }
    free(survey.given.items);
    return ok;
}

void ns_merge_free(NsMerge *merge)
{
    free(merge->gathering.origins);
    ns_arena_free(&merge->arena);
}

#include "sim/library/changes.h"

#include <string.h>

#include "nav/base/compressed.h"
#include "sim/study/game/scratch.h"
#include "sim/tools/changes/geometry.h"
#include "sim/tools/changes/world.h"
#include "sim/tools/map/diff.h"

/* GitHub refuses a comment of over 65,536 characters. */
enum { LISTED_MAX = 30, FINDINGS_LISTED_MAX = 3, REVISION_CHARACTERS = 12 };

static const char *const OUTCOME_NAMES[] = {"pass", "undecided", "fail", "error"};

typedef struct Finding {
    NsChangesOutcome outcome;
    bool is_judged;
    const char *text; /* NULL if neither the mesh nor its geometry has changed */
} Finding;

typedef struct Job {
    NsRepository *repository;
    const NsChangesSpec *spec;
    NsMeshChanges changes;
    NsDocument *comment;
    NsTextList played_worlds; /* their paths in the repository */
    int runs;
} Job;

static const char *replaced(NsArena *arena, const char *text, const char *from, const char *to)
{
    const char *at = strstr(text, from);
    return at == NULL ? text
                      : ns_arena_printf(arena, "%.*s%s%s", (int)(at - text), text, to,
                                        replaced(arena, at + strlen(from), from, to));
}

static const char *revision_name(NsArena *arena, const NsRevision *revision)
{
    const bool is_id = strspn(revision->name, "0123456789abcdef") == strlen(revision->name);
    return is_id ? ns_arena_printf(arena, "%.*s", REVISION_CHARACTERS, revision->name)
                 : revision->name;
}

/* The copies' folders mean nothing to the reader. */
static const char *without_folders(const Job *job, const char *text)
{
    NsArena *arena = &job->comment->arena;
    const NsRepository *repository = job->repository;
    text = replaced(arena, text, repository->revisions[NS_OLD].folder, "the old ");
    text = replaced(arena, text, repository->revisions[NS_NEW].folder, "");
    return repository->top != NULL && strlen(repository->top) > 1
               ? replaced(arena, text, repository->top, "")
               : text;
}

static const char *describe_gate(NsArena *arena, const NsReport *report)
{
    const NsContrast *contrast = &report->contrasts.items[0];
    const int pairs = contrast->whole.pairs;
    const char *text = ns_arena_printf(arena, "%s. In %d pairs the verdict is %s. %s",
                                       ns_gate_outcome_name(report->gate), pairs,
                                       ns_verdict_name(contrast->verdict), contrast->headline);
    if (report->gate == NS_GATE_PASS) {
        return contrast->verdict == NS_VERDICT_IDENTICAL
                   ? text
                   : ns_arena_printf(arena, "%s At that size, %s.", text,
                                     ns_unseen_harm(arena, pairs));
    }
    /* The headline has told of lost ground already, and of a doubt that withholds its verdict. */
    if (contrast->whole.doubt.level >= NS_DOUBT_NO_CREDIT) {
        return contrast->verdict != NS_VERDICT_IDENTICAL
                   ? text
                   : ns_arena_printf(arena, "%s But %s. %s.", text, contrast->whole.doubt.reason,
                                     contrast->whole.doubt.remedy);
    }
    const char *remedy = NULL;
    for (int i = 0; i < contrast->gates.count; i++) {
        const NsGateResult *gate = &contrast->gates.items[i];
        if (gate->test.outcome == report->gate && gate->metric >= 0 &&
            ns_gate_result_counts(gate)) {
            text = ns_arena_printf(arena, "%s Gate on %s: %s.", text, gate->name, gate->summary);
            remedy = gate->remedy != NULL ? gate->remedy
                     : remedy != NULL     ? remedy
                                          : "Raise --max-pairs to play more";
        }
    }
    return remedy != NULL && report->gate == NS_GATE_UNDECIDED
               ? ns_arena_printf(arena, "%s %s.", text, remedy)
               : text;
}

/* The sentences that map diff begins with; the lines that follow them are indented. */
static const char *describe_diff(NsArena *arena, const NsMeshChange *change,
                                 const NsScenario *scenario)
{
    const NsAgent agent = ns_game_map_agent(&scenario->game);
    NsArena scratch = {0};
    NsMapFile files[NS_SIDES];
    NsMapDiff diff = {0};
    NsError ignored; /* Both have been played, but they may be of two formats. */
    const char *summary = "";
    if (ns_mesh_version_open(&scratch, change->versions[NS_OLD], &files[NS_OLD], &ignored) &&
        ns_mesh_version_open(&scratch, change->versions[NS_NEW], &files[NS_NEW], &ignored) &&
        ns_map_diff(&diff, files, &scenario->maps.items[0].source, &agent, &ignored)) {
        char *text = NULL;
        size_t size = 0;
        FILE *out = ns_allocated(open_memstream(&text, &size));
        cJSON *data = ns_map_diff_data(&diff);
        ns_map_diff_write_text(out, data, diff.either->frame, 0);
        cJSON_Delete(data);
        fclose(out);
        for (const char *line = text; *line != '\0' && *line != ' ';
             line += strcspn(line, "\n") + 1) {
            summary = ns_arena_printf(arena, "%s %.*s", summary, (int)strcspn(line, "\n"), line);
        }
        free(text);
    }
    ns_map_diff_free(&diff);
    ns_arena_free(&scratch);
    return summary;
}

static void add_note(Job *job, const char *note)
{
    if (job->comment->notes.count < LISTED_MAX) {
        ns_add_text_once(&job->comment->notes, note);
    }
}

/* What is amiss with the old mesh is no longer anyone's concern. */
static void add_warnings(Job *job, const NsResults *results, const NsMeshChange *change,
                         const char *copy)
{
    NsArena *arena = &job->comment->arena;
    const char *path = change->versions[NS_NEW]->path;
    for (int i = 0; i < results->warnings.count; i++) {
        const char *warning = results->warnings.items[i];
        const char *lead =
            strstr(warning, copy) != NULL ? "" : ns_arena_printf(arena, "%s: ", path);
        if (strstr(warning, change->versions[NS_OLD]->file) == NULL) {
            add_note(job,
                     ns_arena_printf(arena, "%s%s", lead,
                                     without_folders(job, replaced(arena, warning, copy, path))));
        }
    }
}

static const char *describe_world(Job *job, const char *world)
{
    NsArena *arena = &job->comment->arena;
    if (world == NULL || strcmp(world, NS_GEOMETRY_INFERRED) == 0) {
        return "";
    }
    const char *path = without_folders(job, world);
    bool has_changed = false;
    for (int i = 0; i < job->changes.geometry.count; i++) {
        has_changed |= strcmp(job->changes.geometry.items[i], path) == 0;
    }
    NS_PUSH(job->played_worlds, path);
    return ns_arena_printf(arena,
                           has_changed
                               ? " %s changed too, and both meshes were played in the new one."
                               : " Played in %s.",
                           path);
}

/* An arm is named by its file, so the copy has a name that no other arm has. A scene stays beside
 * the files that it refers to. */
static const char *copy_as_arm(NsArena *arena, const NsMeshVersion *new, const char *stem,
                               NsError *error)
{
    NsArena scratch = {0};
    NsFile file;
    const char *path = ns_arena_printf(arena, "%s-new.mesh", stem);
    if (new->format == &NS_FORMAT_GODOT_MESH) {
        path = ns_path_beside(arena, new->file, ns_path_name(path));
    }
    const bool ok = ns_file_read_uncompressed(&scratch, new->file, &file, error) &&
                    ns_scratch_write(path, file.bytes, file.size, error);
    ns_arena_free(&scratch);
    return ok ? path : NULL;
}

static bool play(Job *job, const NsMeshChange *change, Finding *finding, NsError *error)
{
    NsArena *arena = &job->comment->arena;
    const NsChangesSpec *spec = job->spec;
    const NsMeshVersion *new = change->versions[NS_NEW];
    const char *stem = ns_arena_printf(arena, "%s/%d", job->repository->scratch, ++job->runs);
    const char *const meshes[] = {copy_as_arm(arena, new, stem, error), NULL};
    NsOverrides overrides = spec->overrides;
    const char *world = NULL;
    if (meshes[0] == NULL ||
        !ns_find_world(job->repository, NS_NEW, new, &overrides.map, &world, error)) {
        return false;
    }
    overrides.meshes = meshes;
    overrides.is_for_gate = ns_decision_allows_lone_trips(&spec->decision);
    overrides.map.geometry = world != NULL ? world : overrides.map.geometry;
    NsRun run = {.path = ns_arena_printf(arena, "%s.db", stem), .is_one_off = true};
    NsMadeReport made = {0};
    const bool ok = ns_run_load(&run, change->versions[NS_OLD]->file, &overrides, error) &&
                    ns_run_set_decision(&run, &spec->decision, error) &&
                    spec->play(spec->context, &run, new->path, error) &&
                    ns_make_report(&made, run.path, &spec->decision.request, error);
    if (ok) {
        add_warnings(job, made.report.results, change, meshes[0]);
        *finding = (Finding){made.report.gate == NS_GATE_PASS   ? NS_CHANGES_PASS
                             : made.report.gate == NS_GATE_FAIL ? NS_CHANGES_FAIL
                                                                : NS_CHANGES_UNDECIDED,
                             true,
                             ns_arena_printf(arena, "%s%s%s%s", describe_gate(arena, &made.report),
                                             describe_diff(arena, change, &run.scenario),
                                             describe_world(job, overrides.map.geometry),
                                             spec->is_kept
                                                 ? ns_arena_printf(arena, " Its results are in %s.",
                                                                   ns_path_name(run.path))
                                                 : "")};
    } else {
        const NsError cause = *error;
        ns_error_set(error, cause.fault, "%s",
                     replaced(arena, cause.message, meshes[0], new->path));
    }
    ns_made_report_free(&made);
    ns_run_free(&run);
    return ok;
}

static const char *describe_place(NsArena *arena, const double *axes, const char *blocker)
{
    return ns_arena_printf(arena, "at (%g, %g, %g)%s%s", axes[0], axes[1], axes[2],
                           blocker != NULL ? ", blocked by " : "", blocker != NULL ? blocker : "");
}

/* A link that fails both ways is told once. */
static const char *list_findings(NsArena *arena, const cJSON *entry)
{
    NsTextList told = {0};
    const char *list = NULL;
    for (; entry != NULL && told.count < FINDINGS_LISTED_MAX; entry = entry->next) {
        double axes[3];
        for (int k = 0; k < 3; k++) {
            axes[k] = cJSON_GetNumberValue(cJSON_GetArrayItem(ns_json_get(entry, "position"), k));
        }
        const char *text = ns_arena_printf(
            arena, "%s %s", cJSON_GetStringValue(ns_json_get(entry, "kind")),
            describe_place(arena, axes, cJSON_GetStringValue(ns_json_get(entry, "blocker"))));
        list = ns_add_text_once(&told, text) ? ns_joined(arena, list, "; ", text) : list;
    }
    free((void *)told.items);
    return entry != NULL ? ns_joined(arena, list, "; ", "and more") : list;
}

static Finding describe_check(Job *job, const NsGeometryCheck *check, const NsMeshVersion *mesh,
                              const char *world)
{
    NsArena *arena = &job->comment->arena;
    const cJSON *news = ns_json_get(check->data, "new_findings");
    const int count = cJSON_GetArraySize(news);
    const bool is_apart = strcmp(mesh->path, world) != 0;
    const char *map = mesh->container != NULL ? mesh->container
                      : is_apart ? ns_arena_printf(arena, "%s --geometry %s", mesh->path, world)
                                 : mesh->path;
    NsChangesOutcome outcome = NS_CHANGES_PASS;
    const char *found = "nothing new, and bots can still stand wherever they could on the mesh";
    if (count > 0) {
        outcome = NS_CHANGES_FAIL;
        found =
            ns_arena_printf(arena,
                            "%d new finding%s: %s. Bake the mesh again, or see every finding "
                            "with navsweep map check %s",
                            count, ns_plural(count, "s"), list_findings(arena, news->child), map);
    } else if (check->obstructed_areas > 0) {
        outcome = NS_CHANGES_UNDECIDED;
        found = ns_arena_printf(
            arena,
            "nothing new, but %d area%s ground where bots can no longer stand, as %s. Bake the "
            "mesh again, or see how they fare with navsweep run %s",
            check->obstructed_areas, check->obstructed_areas == 1 ? " has" : "s have",
            describe_place(arena, check->obstructed_at.axes, check->blocker), map);
    }
    return (Finding){
        outcome, true,
        ns_arena_printf(arena,
                        "%s. %s has changed and the mesh has not, so the mesh was checked in both "
                        "revisions, and no matches were played. The check gave %s.",
                        OUTCOME_NAMES[outcome], is_apart ? world : "The geometry", found)};
}

static bool load_version(Job *job, int side, const NsMeshVersion *mesh, NsMapVersion *version,
                         NsError *error)
{
    NsOverrides overrides = job->spec->overrides;
    const char *world = NULL;
    if (!ns_find_world(job->repository, side, mesh, &overrides.map, &world, error)) {
        return false;
    }
    overrides.map.geometry = world != NULL ? world : overrides.map.geometry;
    return ns_map_version_load(version, mesh->file, &overrides, error);
}

/* For a mesh that is the same in both. It leaves `finding` alone if the geometry is too. */
static bool compare_geometry(Job *job, const NsMeshChange *change, const NsMapVersion *versions,
                             Finding *finding, NsError *error)
{
    NsArena *arena = &job->comment->arena;
    const NsMap *old = &versions[NS_OLD].map;
    const NsMap *new = &versions[NS_NEW].map;
    const NsMeshVersion *mesh = change->versions[NS_NEW];
    if (old->inferred) {
        return true;
    }
    if (new->inferred) {
        *finding = (Finding){NS_CHANGES_UNDECIDED, true,
                             "undecided. The mesh is the same, but its geometry is gone. Give "
                             "--game-dir if that is now kept elsewhere."};
        return true;
    }
    const char *world = without_folders(job, ns_arena_text(arena, new->geometry_path));
    NS_PUSH(job->played_worlds, world);
    if (ns_geometry_hash(old) == ns_geometry_hash(new)) {
        return true;
    }
    NsGeometryCheck check;
    const bool ok = ns_check_geometry(&check, versions, error);
    if (ok) {
        *finding = describe_check(job, &check, mesh, world);
        for (int i = 0; i < new->warnings.count; i++) {
            const char *warning = ns_arena_text(arena, new->warnings.items[i]);
            add_note(job, without_folders(job, replaced(arena, warning, mesh->file, mesh->path)));
        }
    }
    cJSON_Delete(check.data);
    return ok;
}

static bool check_geometry(Job *job, const NsMeshChange *change, Finding *finding, NsError *error)
{
    NsMapVersion versions[NS_SIDES] = {0};
    const NsMeshVersion *new = change->versions[NS_NEW];
    bool ok = load_version(job, NS_OLD, change->versions[NS_OLD], &versions[NS_OLD], error);
    if (ok) {
        ok = load_version(job, NS_NEW, new, &versions[NS_NEW], error) &&
             compare_geometry(job, change, versions, finding, error);
    } else if (error->fault == NS_FAULT_INPUT && new->is_untouched) {
        /* A level that we could never read must not hold up every change to its project. */
        add_note(job, without_folders(job, ns_arena_printf(&job->comment->arena,
                                                           "%s was not checked: %s.", new->path,
                                                           error->message)));
        ok = true;
    }
    for (int side = 0; side < NS_SIDES; side++) {
        ns_map_version_free(&versions[side]);
    }
    return ok;
}

/* A fault in one mesh's files is a finding, so that the others are still judged. */
static bool judge(Job *job, const NsMeshChange *change, Finding *finding, NsError *error)
{
    NsArena *arena = &job->comment->arena;
    const NsMeshVersion *old = change->versions[NS_OLD];
    const NsMeshVersion *new = change->versions[NS_NEW];
    const char *fault = new == NULL                         ? NULL
                        : new->fault != NULL || old == NULL ? new->fault
                                                            : old->fault;
    *finding = (Finding){
        .text =
            new == NULL   ? "deleted, so nothing was played."
            : old == NULL ? "added. It can be read, and there is no old mesh to play it against."
            : strcmp(old->path, new->path) == 0 ? NULL
                                                : "its bytes are the same, so nothing was played."};
    if (fault == NULL && old != NULL && new != NULL &&
        !(old->hash != new->hash ? play : check_geometry)(job, change, finding, error)) {
        if (error->fault != NS_FAULT_INPUT) {
            return false;
        }
        fault = error->message;
    }
    if (fault != NULL) {
        *finding = (Finding){NS_CHANGES_ERROR, false, ns_arena_printf(arena, "error. %s.", fault)};
    }
    if (finding->text == NULL) {
        return true;
    }
    const char *name = "";
    for (int side = NS_NEW; side >= NS_OLD; side--) {
        const NsMeshVersion *version = change->versions[side];
        if (version != NULL && strcmp(version->path, name) != 0) {
            name = *name == '\0' ? version->path
                                 : ns_arena_printf(arena, "%s (was %s)", name, version->path);
        }
    }
    finding->text = ns_arena_printf(arena, "%s: %s", name, without_folders(job, finding->text));
    return true;
}

static void note_what_was_not_played(Job *job)
{
    NsArena *arena = &job->comment->arena;
    const NsTextList *submodules = &job->repository->changed_submodules;
    for (int i = 0; i < submodules->count; i++) {
        add_note(job,
                 ns_arena_printf(arena, "The submodule %s has changed, and was not looked into.",
                                 submodules->items[i]));
    }
    for (int i = 0; i < job->changes.geometry.count; i++) {
        if (ns_add_text_once(&job->played_worlds, job->changes.geometry.items[i])) {
            add_note(job,
                     ns_arena_printf(arena,
                                     "%s is new or has changed, and was not checked by itself: "
                                     "that takes a stored mesh for it in both revisions.",
                                     job->changes.geometry.items[i]));
        }
    }
}

static NsChangesOutcome sum_up(NsDocument *comment, const Finding *findings, int count)
{
    NsChangesOutcome worst = NS_CHANGES_PASS;
    int counts[NS_CHANGES_OUTCOMES] = {0};
    int unplayed = 0;
    for (int outcome = NS_CHANGES_ERROR; outcome >= NS_CHANGES_PASS; outcome--) {
        for (int i = 0; i < count; i++) {
            if ((int)findings[i].outcome != outcome) {
                continue;
            }
            worst = findings[i].outcome > worst ? findings[i].outcome : worst;
            ++*(findings[i].is_judged || outcome == NS_CHANGES_ERROR ? &counts[outcome]
                                                                     : &unplayed);
            if (comment->summary.count < LISTED_MAX) {
                NS_PUSH(comment->summary, findings[i].text);
            }
        }
    }
    if (count > LISTED_MAX) {
        NS_SAY(comment, summary, "%d more are not listed, and none of them fared worse than these.",
               count - LISTED_MAX);
    }
    comment->gate =
        count == 0
            ? "pass. No mesh has changed."
            : ns_arena_printf(
                  &comment->arena, "%s (of %d mesh%s, %d failed, %d undecided, %d passed%s%s).",
                  OUTCOME_NAMES[worst], count, ns_plural(count, "es"), counts[NS_CHANGES_FAIL],
                  counts[NS_CHANGES_UNDECIDED], counts[NS_CHANGES_PASS],
                  counts[NS_CHANGES_ERROR] > 0
                      ? ns_arena_printf(&comment->arena, ", %d could not be played",
                                        counts[NS_CHANGES_ERROR])
                      : "",
                  unplayed > 0
                      ? ns_arena_printf(&comment->arena, ", %d had nothing to compare", unplayed)
                      : "");
    return worst;
}

bool ns_judge_changes(NsRepository *repository, const NsChangesSpec *spec, NsDocument *comment,
                      NsChangesOutcome *outcome, NsError *error)
{
    *comment = (NsDocument){.kind = NS_DOC_REPORT};
    NsArena *arena = &comment->arena;
    Job job = {.repository = repository, .spec = spec, .comment = comment};
    comment->title = ns_arena_printf(arena, "mesh changes from %s to %s",
                                     revision_name(arena, &repository->revisions[NS_OLD]),
                                     revision_name(arena, &repository->revisions[NS_NEW]));
    bool ok = ns_mesh_changes_find(&job.changes, repository, spec->overrides.map.excluded, error);
    Finding *findings = NS_ARENA_NEW(arena, Finding, job.changes.list.count);
    int count = 0;
    for (int i = 0; i < job.changes.list.count && ok; i++) {
        ok = judge(&job, &job.changes.list.items[i], &findings[count], error);
        count += findings[count].text != NULL;
    }
    if (ok) {
        *outcome = sum_up(comment, findings, count);
        note_what_was_not_played(&job);
    }
    free((void *)job.played_worlds.items);
    return ok;
}

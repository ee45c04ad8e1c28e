#include "sim/cli/output_kinds.h"

#include <regex.h>
#include <stdio.h>

#include "nav/base/json.h"
#include "nav/formats/format.h"
#include "nav/formats/recast/tiles.h"
#include "sim/report/document/openings.h"
#include "sim/report/document/writers.h"
#include "sim/report/drawing/plot/plot.h"
#include "sim/study/store/database.h"
#include "sim/tools/map/map.h"

enum { OPENING_BYTES_MAX = 4096 };

#define TRACED "\\{\"time\":[0-9.]+,\"client\":[0-9]+,"
#define WALKER                                                                                     \
    "\"position\":[^\"]*\"velocity\":[^\"]*\"onGround\":[01],(\"area\":[0-9]+,)?\"order\":"
#define AUTOBALL "\"manoeuvre\":" LINE "\"ballVelocity\":"
/* A race's trace has the game's own fields, but the game's cars start on lap 0. */
#define RACE "\\{\"time\":0\\.000,\"client\":" LINE ",\"lap\":1,\"nextCheckpoint\":"
#define TRACE RACE "|" TRACED "(" WALKER "|" LINE AUTOBALL "|" LINE "\"writer\":\"navsweep\")"

enum { OPENINGS_MAX = 6 };

/* The openings of documents are with their writers. */
static const struct {
    const char *source;
    const char *openings[OPENINGS_MAX + 1];
} KINDS[] = {
    [NS_OUTPUT_SCENARIO] = {0},
    [NS_OUTPUT_GHOST] = {0},
    [NS_OUTPUT_REPORT] = {.source = "report or compare"},
    [NS_OUTPUT_JUNIT] = {.source = "navsweep's --junit"},
    [NS_OUTPUT_SPOTS] = {.source = "spots"},
    [NS_OUTPUT_REPLAY] = {"replay",
                          {"Replayed match [0-9]+ \\(arm ",
                           "Event [0-9]+ is" LINES "at" GAP "[0-9.]+" GAP "s," GAP "at",
                           "\\{" KEY("match_id") VALUE "(" KEY("[a-z]+") VALUE
                           "){4}" KEY("same_digest"),
                           "<!DOCTYPE html>(" END "<" LINE "){4}: navsweep replay</title>",
                           PAGE_BY("navsweep replay"), TRACE}},
    [NS_OUTPUT_TRACE] = {"navsweep's --trace", {TRACE}},
    [NS_OUTPUT_MAP_INFO] = {.source = "map info"},
    [NS_OUTPUT_MAP_CHECK] = {.source = "map check"},
    [NS_OUTPUT_MAP_PATH] = {.source = "map path"},
    [NS_OUTPUT_MAP_PLOT] = {"map plot",
                            {"<svg " LINE " font-size=\"12\" stroke-linejoin=\"round\">" END
                             "<title>[^<]*</title>" END "<pattern id=\"hatch\" "}},
    [NS_OUTPUT_MAP_BAKE] = {"map bake", {NS_BAKED_OBJ_HEADER}},
    [NS_OUTPUT_MAP_DIFF] = {"map diff",
                            {NS_DIFF_TITLE " from ", "\\{" KEY("same_bytes"),
                             "<svg " LINE END "<title>" NS_DIFF_TITLE "</title>",
                             PAGE_BY("navsweep map diff")}},
    [NS_OUTPUT_REPAIR_PAGE] = {"repair's --html", {PAGE_BY("navsweep repair")}},
    [NS_OUTPUT_MESH] = {0},
    [NS_OUTPUT_ANY_MESH] = {0},
};

static bool begins_with(const char *text, const char *pattern)
{
    regex_t compiled;
    regmatch_t match;
    if (pattern == NULL || regcomp(&compiled, pattern, REG_EXTENDED) != 0) {
        return false;
    }
    const bool found = regexec(&compiled, text, 1, &match, 0) == 0 && match.rm_so == 0;
    regfree(&compiled);
    return found;
}

static const char *opening_in(const NsDocWriter *writer, NsOutputKind kind)
{
    const NsDocOpenings *own = &writer->openings;
    const char *const by_kind[NS_COUNT_OF(KINDS)] = {
        [NS_OUTPUT_REPORT] = own->report,
        [NS_OUTPUT_JUNIT] = writer == ns_writer_named("junit") ? own->report : NULL,
        [NS_OUTPUT_SPOTS] = own->spots,
        [NS_OUTPUT_MAP_INFO] = own->map_info,
        [NS_OUTPUT_MAP_CHECK] = own->map_check,
        [NS_OUTPUT_MAP_PATH] = own->map_path};
    return by_kind[kind];
}

/* An MSET opens as any other tool's does; ours has its mark in the tiles. */
static bool is_our_mset(const char *path)
{
    NsArena scratch = {0};
    NsFile file;
    NsMset mset = {0};
    NsError ignored;
    const bool found =
        ns_file_read(&scratch, path, &file, &ignored) &&
        ns_mset_read(&mset, &file, (NsFrame){.unit_u = (float)NS_SCALE_MIN}, true, &ignored) &&
        mset.ours;
    ns_mset_free(&mset);
    ns_arena_free(&scratch);
    return found;
}

static bool is_mesh(const char *path)
{
    NsArena scratch = {0};
    NsFile file;
    NsError ignored;
    const NsFormat *format =
        ns_file_read(&scratch, path, &file, &ignored) ? ns_format_of(&file, &ignored) : NULL;
    ns_arena_free(&scratch);
    return format != NULL && format->holds_mesh;
}

/* A JSON report lists maps too. */
static bool is_scenario(const NsFile *file)
{
    NsJson json;
    NsError ignored;
    if (!ns_json_open(&json, file, &ignored)) {
        return false;
    }
    const bool found =
        ns_json_get(json.root, "maps") != NULL && ns_json_get(json.root, "comparisons") == NULL;
    ns_json_close(&json);
    return found;
}

static bool refuse(const char *path, const char *source, NsError *error)
{
    NsArena scratch = {0};
    NsFile file;
    const char *content = ns_database_is_ours(path)                     ? "holds results"
                          : !ns_file_read(&scratch, path, &file, error) ? NULL
                          : ns_file_is_map(&file)                       ? "holds a map"
                          : is_scenario(&file)                          ? "holds a scenario"
                                                                        : NULL;
    const char *origin =
        source != NULL ? ns_arena_printf(&scratch, "is not from %s", source) : NULL;
    const char *why = content != NULL && origin != NULL
                          ? ns_arena_printf(&scratch, "%s and %s", content, origin)
                      : content != NULL ? content
                      : origin != NULL  ? origin
                                        : "exists";
    ns_error_set(
        error, NS_FAULT_INPUT,
        "%s: %s, so writing there would destroy it; choose another name, or remove it first", path,
        why);
    ns_arena_free(&scratch);
    return false;
}

bool ns_require_earlier_output(const char *path, NsOutputKind kind, NsError *error)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return NS_FAIL_ERRNO(error, path, "read");
    }
    if ((kind == NS_OUTPUT_MESH || kind == NS_OUTPUT_ANY_MESH) && is_mesh(path)) {
        fclose(file);
        return kind == NS_OUTPUT_ANY_MESH ||
               NS_FAIL(error,
                       "%s: holds a mesh; choose another name, or give --force to replace it",
                       path);
    }
    char opening[OPENING_BYTES_MAX + 1];
    opening[fread(opening, 1, OPENING_BYTES_MAX, file)] = '\0';
    fclose(file);
    const char *text = ns_after_byte_order_mark(opening);
    bool found = false;
    for (const char *const *pattern = KINDS[kind].openings; *pattern != NULL; pattern++) {
        found |= begins_with(text, *pattern);
    }
    for (int i = 0; ns_writer_at(i) != NULL; i++) {
        found |= begins_with(text, opening_in(ns_writer_at(i), kind));
    }
    return found || (kind == NS_OUTPUT_MAP_BAKE && is_our_mset(path)) ||
           refuse(path, KINDS[kind].source, error);
}

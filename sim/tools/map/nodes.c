/* A level's largest nodes, each written as --exclude would take it. */
#include <ctype.h>

#include "nav/base/json.h"
#include "sim/tools/map/map.h"

enum { SHOWN_MAX = 20 };

typedef struct Row {
    const char *name;
    const char *family; /* the same, with a wildcard for each number */
    int nodes, triangles;
} Row;

typedef NS_LIST(Row) Rows;

static const char *pattern_for(NsArena *arena, const char *path, bool any_numbers)
{
    static const char NUMBER[] = "[0-9]*";
    char *pattern = NS_ARENA_NEW(arena, char, strlen(path) * strlen(NUMBER) + 1);
    char *end = pattern;
    for (const char *at = path; *at != '\0'; at++) {
        if (!any_numbers || !isdigit((unsigned char)*at)) {
            end = stpcpy(end, strchr("*?[\\", *at) != NULL ? "\\" : "");
            *end++ = *at;
        } else if (!isdigit((unsigned char)at[1])) {
            end = stpcpy(end, NUMBER);
        }
    }
    return pattern;
}

static int by_family(const void *a, const void *b)
{
    const int order = strcmp(((const Row *)a)->family, ((const Row *)b)->family);
    return order != 0 ? order : strcmp(((const Row *)a)->name, ((const Row *)b)->name);
}

static int largest_first(const void *a, const void *b)
{
    const int order = NS_ORDER(((const Row *)b)->triangles, ((const Row *)a)->triangles);
    return order != 0 ? order : by_family(a, b);
}

/* The rows are sorted by family. */
static void merge(Rows *rows, bool whole_families)
{
    int count = 0;
    for (int i = 0; i < rows->count; i++) {
        const Row row = rows->items[i];
        Row *last = count > 0 ? &rows->items[count - 1] : NULL;
        if (last != NULL && (whole_families ? strcmp(last->family, row.family)
                                            : strcmp(last->name, row.name)) == 0) {
            last->name = whole_families ? row.family : row.name;
            last->nodes += row.nodes;
            last->triangles += row.triangles;
        } else {
            rows->items[count++] = row;
        }
    }
    rows->count = count;
}

void ns_map_info_add_nodes(cJSON *info, const NsMap *map)
{
    NsArena arena = {0};
    Rows rows = {0};
    for (int i = 0; i < map->node_count; i++) {
        const NsMapNode *node = &map->nodes[i];
        if (node->triangles > 0) {
            const Row row = {pattern_for(&arena, node->path, false),
                             pattern_for(&arena, node->path, true), 1, node->triangles};
            NS_PUSH(rows, row);
        }
    }
    ns_sort(rows.items, rows.count, sizeof *rows.items, by_family);
    merge(&rows, false);
    /* Editors number their copies, and a wood would fill the list with trees. */
    if (rows.count > SHOWN_MAX) {
        merge(&rows, true);
    }
    ns_sort(rows.items, rows.count, sizeof *rows.items, largest_first);
    cJSON *list = rows.count > 0 ? cJSON_AddArrayToObject(info, "largest_nodes") : NULL;
    int unlisted = 0;
    for (int i = 0; i < rows.count; i++) {
        if (i < SHOWN_MAX) {
            cJSON *entry = ns_json_append_object(list);
            ns_json_add_text(entry, "name", rows.items[i].name);
            cJSON_AddNumberToObject(entry, "triangles", rows.items[i].triangles);
            cJSON_AddNumberToObject(entry, "nodes", rows.items[i].nodes);
        } else {
            unlisted += rows.items[i].nodes;
        }
    }
    if (unlisted > 0) {
        cJSON_AddNumberToObject(info, "smaller_nodes", unlisted);
    }
    free(rows.items);
    ns_arena_free(&arena);
}

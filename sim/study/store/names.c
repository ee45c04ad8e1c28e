/* Looking up arms, maps and metrics by name. */
#include "nav/base/names.h"
#include "nav/base/unicode.h"
#include "sim/study/store/results.h"

/* A list whose entries each start with their name. */
typedef struct Named {
    const void *items;
    int count;
    size_t item_size;
} Named;

#define NAMED(list) ((Named){(list).items, (list).count, sizeof *(list).items})

static const char *name_at(Named list, int index)
{
    return *(const char *const *)((const char *)list.items + (size_t)index * list.item_size);
}

static int find(Named list, const char *name)
{
    for (int i = 0; i < list.count; i++) {
        if (ns_is_same_name(name_at(list, i), name)) {
            return i;
        }
    }
    return -1;
}

static int require(Named list, const char *name, const char *what, NsError *error)
{
    const char **names = NS_NEW(const char *, list.count + 1);
    for (int i = 0; i < list.count; i++) {
        names[i] = name_at(list, i);
    }
    const int index = ns_name_require(names, name, what, error);
    free(names);
    return index;
}

int ns_results_metric(const NsResults *results, const char *name)
{
    return find(NAMED(results->metrics), name);
}

int ns_results_require_metric(const NsResults *results, const char *name, NsError *error)
{
    return require(NAMED(results->metrics), name, "metric", error);
}

int ns_results_map(const NsResults *results, const char *name)
{
    return find(NAMED(results->maps), name);
}

int ns_results_require_map(const NsResults *results, const char *name, NsError *error)
{
    return require(NAMED(results->maps), name, "map", error);
}

int ns_results_arm(const NsResults *results, const char *name)
{
    return find(NAMED(results->arms), name);
}

int ns_results_require_arm(const NsResults *results, const char *name, NsError *error)
{
    return require(NAMED(results->arms), name, "arm", error);
}

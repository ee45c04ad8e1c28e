/* A mesh diff for people. As in any diff, - is what has gone and + is what has come. */
#include <string.h>

#include "nav/base/json.h"
#include "nav/base/text.h"
#include "nav/base/units.h"
#include "sim/report/document/wrap.h"
#include "sim/tools/map/diff.h"

enum { IDS_A_LINE = 12 };

static int count_of(const cJSON *data, const char *key)
{
    return cJSON_GetArraySize(ns_json_get(data, key));
}

static double number_of(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(ns_json_get(object, key));
}

static const char *text_of(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(ns_json_get(object, key));
}

static void write_span(FILE *out, const cJSON *object, const char *from, const char *to, int digits)
{
    for (int end = 0; end < 2; end++) {
        const cJSON *x = ns_json_get(object, end == 0 ? from : to)->child;
        fprintf(out, "%s%.*g,%.*g,%.*g", end == 0 ? "" : " to ", digits, x->valuedouble, digits,
                x->next->valuedouble, digits, x->next->next->valuedouble);
    }
}

static void write_area(FILE *out, const cJSON *entry, char sign, int digits)
{
    const cJSON *old = ns_json_get(entry, "old");
    const cJSON *area = sign == '-' ? old : ns_json_get(entry, "new");
    const char *attributes = text_of(area, "attributes");
    fprintf(out, "area %.0f", number_of(area, "id"));
    if (sign == '~' && number_of(old, "id") != number_of(area, "id")) {
        fprintf(out, " (was %.0f)", number_of(old, "id"));
    }
    fputs(": ", out);
    write_span(out, area, "min", "max", digits);
    if (cJSON_IsTrue(ns_json_get(entry, "reshaped"))) {
        const bool has_moved =
            !cJSON_Compare(ns_json_get(old, "min"), ns_json_get(area, "min"), true) ||
            !cJSON_Compare(ns_json_get(old, "max"), ns_json_get(area, "max"), true);
        fputs(has_moved ? ", was " : ", with other corners", out);
        if (has_moved) {
            write_span(out, old, "min", "max", digits);
        }
    }
    if (sign == '~' && strcmp(text_of(old, "attributes"), attributes) != 0) {
        fprintf(out, "; %s, was %s", *attributes != '\0' ? attributes : "unmarked",
                *text_of(old, "attributes") != '\0' ? text_of(old, "attributes") : "unmarked");
    } else if (sign != '~' && *attributes != '\0') {
        fprintf(out, "; %s", attributes);
    }
}

static void write_ways(FILE *out, const cJSON *ways, int digits)
{
    for (const cJSON *way = ways->child; way != NULL; way = way->next) {
        const char *kind = text_of(way, "kind");
        fputs(way == ways->child ? "" : " and ", out);
        if (strcmp(kind, "link") != 0) {
            fprintf(out, "%s ", kind);
        }
        write_span(out, way, "start", "end", digits);
        if (ns_json_get(way, "time_s") != NULL) {
            fprintf(out, " in %g s", number_of(way, "time_s"));
        }
    }
}

static void write_link(FILE *out, const cJSON *entry, char sign, int digits)
{
    fprintf(out, "link %.0f:%.0f: ", number_of(entry, "from"), number_of(entry, "to"));
    write_ways(out, ns_json_get(entry, sign == '-' ? "old" : "new"), digits);
    if (sign == '~') {
        fputs(", was ", out);
        write_ways(out, ns_json_get(entry, "old"), digits);
    }
}

static void write_rest(FILE *out, int count, int limit)
{
    if (count > limit) {
        ns_print_wrapped(out, "  ", "and %d more, which --format json lists", count - limit);
    }
}

static void write_entries(FILE *out, const cJSON *entries, int limit, int digits,
                          void (*write)(FILE *, const cJSON *, char, int))
{
    for (const char *sign = "-+~"; *sign != '\0'; sign++) {
        int count = 0;
        for (const cJSON *entry = entries->child; entry != NULL; entry = entry->next) {
            const int own = ns_json_get(entry, "new") == NULL   ? '-'
                            : ns_json_get(entry, "old") == NULL ? '+'
                                                                : '~';
            if (own == *sign && count++ < limit) {
                char *text = NULL;
                size_t size = 0;
                FILE *line = ns_allocated(open_memstream(&text, &size));
                write(line, entry, *sign, digits);
                fclose(line);
                ns_write_wrapped(out, (const char[]){*sign, ' ', '\0'}, text);
                free(text);
            }
        }
        write_rest(out, count, limit);
    }
}

static void write_ids(FILE *out, const char *lead, const cJSON *ids, int limit)
{
    NsArena arena = {0};
    const char *line = NULL;
    int count = 0;
    for (const cJSON *id = ids->child; id != NULL; id = id->next) {
        if (count++ < limit * IDS_A_LINE) {
            line = ns_joined(&arena, line, " ", ns_arena_printf(&arena, "%.0f", id->valuedouble));
        }
        if (line != NULL && (id->next == NULL || count % IDS_A_LINE == 0)) {
            ns_write_wrapped(out, lead, line);
            line = NULL;
        }
    }
    ns_arena_free(&arena);
    write_rest(out, count, limit * IDS_A_LINE);
}

static void write_reach(FILE *out, int count, const char *fate, double share, const char *of)
{
    if (count > 0) {
        fprintf(out, "%d area%s %s.\n", count, ns_plural(count, "s"), fate);
    }
    if (share > 0) {
        ns_print_wrapped(out, "", "%.3g %% of the ground that bots %s.", 100 * share, of);
    }
}

void ns_map_diff_write_text(FILE *out, const cJSON *data, NsFrame frame, int limit)
{
    const int renumbered = count_of(data, "areas_renumbered");
    if (count_of(data, "areas") + count_of(data, "links") + renumbered == 0) {
        ns_write_wrapped(
            out, "",
            cJSON_IsTrue(ns_json_get(data, "same_bytes"))
                ? "The meshes are the same, byte for byte."
                : "The areas and links are the same; the files differ only in other data.");
        return;
    }
    char others[32] = "";
    if (renumbered > 0) {
        snprintf(others, sizeof others, ", %d renumbered", renumbered);
    }
    ns_print_wrapped(
        out, "",
        "Areas: %d added, %d removed, %d changed%s. Links: %d added, %d removed, %d changed.",
        count_of(data, "areas_added"), count_of(data, "areas_removed"),
        count_of(data, "areas_changed"), others, count_of(data, "links_added"),
        count_of(data, "links_removed"), count_of(data, "links_changed"));
    write_reach(out, count_of(data, "areas_cut_off"), "cut off",
                number_of(data, "share_of_ground_lost"), "could reach is lost");
    write_reach(out, count_of(data, "areas_joined"), "joined to the rest",
                number_of(data, "share_of_ground_gained"), "can reach is new");
    write_ids(out, "! cut off: ", ns_json_get(data, "areas_cut_off"), limit);
    write_ids(out, "  joined: ", ns_json_get(data, "areas_joined"), limit);
    write_entries(out, ns_json_get(data, "areas"), limit, ns_coordinate_digits(frame, 6),
                  write_area);
    write_entries(out, ns_json_get(data, "links"), limit, ns_coordinate_digits(frame, 6),
                  write_link);
}

/* The game's own commands for an edit. Those that toggle an attribute are never used. */
#include <inttypes.h>

#include "nav/formats/source_nav/edit.h"

static bool has_edge_link(const NsNavCopy *copy, uint32_t from, uint32_t to)
{
    const NsNavAreaCopy *area = ns_nav_copy_find(copy, from);
    bool found = false;
    for (int side = 0; side < NS_NAV_SIDES && area != NULL; side++) {
        found |= ns_nav_items_find(&area->lists[side], 4, to) != NULL;
    }
    return found;
}

static bool has_ladder_between(const NsNavCopy *copy, uint32_t a, uint32_t b)
{
    for (int i = 0; i < copy->records.ladder_count; i++) {
        const uint32_t *ends = copy->records.ladders[i].areas;
        for (int k = 0; k < NS_NAV_TOP_EXITS; k++) {
            if ((ends[k] == a && ends[NS_NAV_BOTTOM] == b) ||
                (ends[k] == b && ends[NS_NAV_BOTTOM] == a)) {
                return true;
            }
        }
    }
    return false;
}

/* Whether the next edit that comes back the other way, between the same two areas, is its like. */
static bool is_mirrored_later(const NsEdit *edit, const NsEdit *end)
{
    for (const NsEdit *later = edit + 1; later < end; later++) {
        const bool is_link = later->kind == NS_EDIT_LINK || later->kind == NS_EDIT_UNLINK;
        if (is_link && later->area == edit->to && later->to == edit->area) {
            return later->kind == edit->kind;
        }
    }
    return false;
}

/* NULL if the game can make the edit in the mesh as it now is. */
static const char *why_none(const NsNavCopy *copy, const NsEdit *edit, const NsEdit *end,
                            uint32_t highest_id)
{
    if (edit->area > highest_id || edit->to > highest_id) {
        return "it names a half of a split area";
    }
    switch (edit->kind) {
    case NS_EDIT_MARK:
    case NS_EDIT_UNMARK:
    case NS_EDIT_DELETE:
        return NULL;
    case NS_EDIT_LINK:
        return has_edge_link(copy, edit->to, edit->area) || is_mirrored_later(edit, end)
                   ? NULL
                   : "nav_connect would link them both ways";
    case NS_EDIT_UNLINK:
        return has_ladder_between(copy, edit->area, edit->to) ? "a ladder is cut only at the cursor"
               : has_edge_link(copy, edit->to, edit->area) && !is_mirrored_later(edit, end)
                   ? "nav_disconnect would cut the way back too"
                   : NULL;
    case NS_EDIT_BLOCK:
        return "nav_disconnect would cut the ways out too";
    default:
        return "the game does this only at the cursor";
    }
}

static void write_command(FILE *out, const NsEdit *edit)
{
    static const char *const COMMANDS[NS_EDIT_KIND_COUNT] = {[NS_EDIT_MARK] = "nav_mark_attribute",
                                                             [NS_EDIT_UNMARK] =
                                                                 "nav_clear_attribute",
                                                             [NS_EDIT_DELETE] = "nav_delete",
                                                             [NS_EDIT_LINK] = "nav_connect",
                                                             [NS_EDIT_UNLINK] = "nav_disconnect"};
    fprintf(out, "nav_clear_selected_set; nav_add_to_selected_set_by_id %" PRIu32 "; ", edit->area);
    if (edit->kind == NS_EDIT_LINK || edit->kind == NS_EDIT_UNLINK) {
        fprintf(out, "nav_add_to_selected_set_by_id %" PRIu32 "; ", edit->to);
    }
    fputs(COMMANDS[edit->kind], out);
    if (edit->kind == NS_EDIT_MARK || edit->kind == NS_EDIT_UNMARK) {
        NsError ignored;
        fprintf(out, " %s", NS_NAV_ATTRIBUTES[ns_edit_word(edit, NS_NAV_ATTRIBUTES, "", &ignored)]);
    }
    fputc('\n', out);
}

void ns_nav_write_commands(FILE *out, const NsFile *file, const NsEdit *edits, int count)
{
    NsNavCopy copy;
    NsError ignored;
    bool ok = ns_nav_copy_open(&copy, file, &ignored);
    const uint32_t highest_id = copy.highest_id;
    int written = 0;
    bool deletes = false;
    for (const NsEdit *edit = edits; edit < edits + count && ok; edit++) {
        const char *why = why_none(&copy, edit, edits + count, highest_id);
        ok = ns_nav_apply(&copy, edit, &ignored);
        if (ok && edit->kind == NS_EDIT_SPLIT) {
            fprintf(out, "// %s makes areas %" PRIu32 " and %" PRIu32 ".\n", edit->text,
                    copy.highest_id - 1, copy.highest_id);
        }
        if (ok && why != NULL) {
            fprintf(out, "// %s has no command: %s.\n", edit->text, why);
        } else if (ok) {
            fputs(written++ == 0 ? "sv_cheats 1; nav_edit 1\n" : "", out);
            write_command(out, edit);
            deletes |= edit->kind == NS_EDIT_DELETE;
        }
    }
    if (deletes && copy.records.version >= 16) {
        fputs(
            "// nav_delete forgets which areas see each other; nav_analyze works that out again.\n",
            out);
    }
    fputs(written > 0 ? "nav_save\n" : "", out);
    ns_nav_copy_free(&copy);
}

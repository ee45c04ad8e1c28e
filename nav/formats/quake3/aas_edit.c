/* Edits an AAS file. Its areas divide up the map's space, so their shapes cannot change; bots go by
 * its links, and those can.
 *
 *   mark, unmark   DO_NOT_ENTER, which bots shun unless their goal is there, or DISABLED
 *   block          removes the links into the area
 *   delete         removes those out of it too, and it no longer counts as ground
 *   link           adds a walk, a drop or a jump along the line between the areas' middles
 *   cost           changes the time of each link into the area, as if crossing it took that long
 *   unlink, delay, shift   act on every link from the one area to the other */
#include <string.h>
#include <strings.h>

#include "nav/formats/quake3/aas_layout.h"
#include "nav/map/aas.h"

/* The game adds up a route's times in 16 bits, so a few links at this limit still fit. */
enum { TIME_MAX_CS = 10000 };
/* The game's own map compiler makes no more, and its routing has room for no more. */
enum { GAME_LINKS_PER_AREA_MAX = 128 };
enum { TABLE_AT = 12 };

static const float STEP_U = 18.0f, BARRIER_U = 32.0f, GAP_U = 16.0f;

/* The file's own records. Like it, every machine that we build on is little-endian. */
typedef struct Setting {
    uint32_t contents, flags, presence;
    int32_t cluster, number_in_cluster, link_count, first_link;
} Setting;

typedef struct Link {
    int32_t to, face, edge;
    NsVec3 start, end;
    uint32_t travel;
    uint16_t time_cs, padding;
} Link;

_Static_assert(sizeof(Setting) == SETTINGS_BYTES && sizeof(Link) == LINK_BYTES, "as in the file");
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "as in the file");

typedef struct Editor {
    const NsAas *aas; /* as it was */
    Setting *settings;
    Link *links; /* with room for one more for each edit */
    int link_count;
    NsError *error;
} Editor;

static void remove_link(Editor *editor, int area, int index)
{
    memmove(&editor->links[index], &editor->links[index + 1],
            (size_t)(--editor->link_count - index) * sizeof(Link));
    editor->settings[area].link_count--;
    for (int i = 0; i < editor->aas->area_count; i++) {
        editor->settings[i].first_link -= editor->settings[i].first_link > index;
    }
}

static int cut_links(Editor *editor, int from, int to)
{
    const Setting *area = &editor->settings[from];
    const int before = area->link_count;
    for (int i = before; i-- > 0;) {
        if (to == NS_AAS_SOLID || editor->links[area->first_link + i].to == to) {
            remove_link(editor, from, area->first_link + i);
        }
    }
    return before - area->link_count;
}

static bool set_time(const Editor *editor, Link *link, float time_cs)
{
    if (time_cs > TIME_MAX_CS && time_cs > (float)link->time_cs) {
        return NS_FAIL(editor->error, "a link would take %.0f s; the limit is %d s",
                       (double)time_cs / 100, TIME_MAX_CS / 100);
    }
    link->time_cs = (uint16_t)ns_max(roundf(time_cs), 1.0f);
    return true;
}

/* Removes the links from one area to another, or changes them. */
static bool change_links(Editor *editor, const NsEdit *edit)
{
    const Setting *area = &editor->settings[edit->area];
    int found =
        edit->kind == NS_EDIT_UNLINK ? cut_links(editor, (int)edit->area, (int)edit->to) : 0;
    for (int i = 0; i < area->link_count; i++) {
        Link *link = &editor->links[area->first_link + i];
        if (link->to != (int)edit->to) {
            continue;
        }
        found++;
        if (edit->kind == NS_EDIT_SHIFT) {
            const NsVec3 shift = ns_vec(edit->amounts[0], edit->amounts[1], 0.0f);
            link->start = ns_add(link->start, shift);
            link->end = ns_add(link->end, shift);
        } else if (!set_time(editor, link, (float)link->time_cs + 100 * edit->amounts[0])) {
            return false;
        }
    }
    return found > 0 ||
           NS_FAIL(editor->error, "area %u has no link to area %u", edit->area, edit->to);
}

/* From where a link ends to the area's ways out, on average. */
static float crossing_cs(const Editor *editor, const Link *in)
{
    const Setting *area = &editor->settings[in->to];
    float total_cs = 0.0f;
    for (int i = 0; i < area->link_count; i++) {
        total_cs += (float)ns_aas_crossing_cs(&editor->aas->areas[in->to], in->end,
                                              editor->links[area->first_link + i].start);
    }
    return area->link_count > 0 ? total_cs / (float)area->link_count : 0.0f;
}

static bool change_cost(Editor *editor, const NsEdit *edit)
{
    for (int i = 0; i < editor->link_count; i++) {
        Link *link = &editor->links[i];
        if (link->to == (int)edit->area &&
            !set_time(editor, link,
                      edit->amounts[0] * (float)link->time_cs +
                          (edit->amounts[0] - 1.0f) * crossing_cs(editor, link))) {
            return false;
        }
    }
    return true;
}

static bool change_mark(Editor *editor, const NsEdit *edit)
{
    Setting *area = &editor->settings[edit->area];
    const bool is_flag = strcasecmp(edit->word, "DISABLED") == 0;
    if (!is_flag && strcasecmp(edit->word, "DO_NOT_ENTER") != 0) {
        return NS_FAIL(editor->error,
                       "an .aas has no attribute \"%s\", only DO_NOT_ENTER and DISABLED",
                       edit->word);
    }
    uint32_t *bits = is_flag ? &area->flags : &area->contents;
    const uint32_t bit = is_flag ? DISABLED : NS_AAS_DO_NOT_ENTER;
    *bits = edit->kind == NS_EDIT_MARK ? *bits | bit : *bits & ~bit;
    return true;
}

/* The place on an area's floor that is furthest toward `target` from its middle. */
static NsVec3 floor_toward(const NsAas *aas, int area, NsVec3 target)
{
    const NsBox bounds = aas->areas[area].bounds;
    NsVec3 point = ns_box_centre(bounds);
    const NsVec3 step = ns_heading(point, target);
    const int steps = (int)ns_distance_2d(point, target);
    for (int i = 0; i <= steps; i++) {
        const NsVec3 below = ns_vec(point.x, point.y, bounds.min.z);
        const NsAasHit floor = ns_aas_trace(aas, point, below, true);
        point = floor.starts_inside ? point : floor.position;
        const NsVec3 next = ns_raised(ns_add(point, step), 1.0f);
        if (i == steps || ns_aas_area_at(aas, next) != area) {
            break;
        }
        point = next;
    }
    return point;
}

/* The times are what the game's compiler charges for setting out on each type. */
static Link new_link(const NsAas *aas, int from, int to)
{
    const NsVec3 start = floor_toward(aas, from, ns_box_centre(aas->areas[to].bounds));
    const NsVec3 end = floor_toward(aas, to, start);
    const float rise_u = end.z - start.z;
    const bool has_gap = ns_distance_2d(start, end) > GAP_U;
    Link link = {.to = to,
                 .start = ns_raised(start, NS_QUAKE3_ORIGIN_HEIGHT_U),
                 .end = ns_raised(end, NS_QUAKE3_ORIGIN_HEIGHT_U)};
    link.travel = rise_u < -STEP_U                ? NS_TRAVEL_WALK_OFF_LEDGE
                  : has_gap || rise_u > BARRIER_U ? NS_TRAVEL_JUMP
                  : rise_u > STEP_U               ? NS_TRAVEL_BARRIER_JUMP
                                                  : NS_TRAVEL_WALK;
    link.time_cs = link.travel == NS_TRAVEL_JUMP             ? 300
                   : link.travel == NS_TRAVEL_BARRIER_JUMP   ? 100
                   : link.travel == NS_TRAVEL_WALK_OFF_LEDGE ? 70
                                                             : 1;
    return link;
}

static bool share_cluster(const NsAasArea *a, const NsAasArea *b)
{
    return a->clusters[0] == b->clusters[0] || a->clusters[0] == b->clusters[1] ||
           a->clusters[1] == b->clusters[0] || a->clusters[1] == b->clusters[1];
}

static bool add_link(Editor *editor, const NsEdit *edit)
{
    const NsAasArea *from = &editor->aas->areas[edit->area];
    const NsAasArea *to = &editor->aas->areas[edit->to];
    Setting *area = &editor->settings[edit->area];
    for (int i = 0; i < area->link_count; i++) {
        if (editor->links[area->first_link + i].to == (int)edit->to) {
            return NS_FAIL(editor->error, "area %u has a link to area %u already", edit->area,
                           edit->to);
        }
    }
    const char *fault =
        from == to ? "they are the same area"
        : from->links.count == 0 || to->links.count == 0
            ? "the game routes only through areas that were compiled with a link out of them"
        : !share_cluster(from, to) ? "they are in different clusters, which only portals may join"
        : area->link_count >= GAME_LINKS_PER_AREA_MAX ? "the first has all the links that it may"
                                                      : NULL;
    if (fault != NULL) {
        return NS_FAIL(editor->error, "an .aas cannot link these: %s", fault);
    }
    const int index = area->first_link + area->link_count++;
    memmove(&editor->links[index + 1], &editor->links[index],
            (size_t)(editor->link_count++ - index) * sizeof(Link));
    editor->links[index] = new_link(editor->aas, (int)edit->area, (int)edit->to);
    for (int i = 0; i < editor->aas->area_count; i++) {
        Setting *other = &editor->settings[i];
        other->first_link +=
            other != area && other->first_link >= index && other->first_link < editor->link_count;
    }
    return true;
}

static bool check_area(const Editor *editor, uint32_t area)
{
    return (area > 0 && area < (uint32_t)editor->aas->area_count) ||
           NS_FAIL(editor->error, "there is no area %u; they are numbered from 1 to %d", area,
                   editor->aas->area_count - 1);
}

static bool make_edit(Editor *editor, const NsEdit *edit)
{
    if (!check_area(editor, edit->area)) {
        return false;
    }
    switch (edit->kind) {
    case NS_EDIT_MARK:
    case NS_EDIT_UNMARK:
        return change_mark(editor, edit);
    case NS_EDIT_DELETE:
        cut_links(editor, (int)edit->area, NS_AAS_SOLID);
        editor->settings[edit->area].flags &= ~(uint32_t)GROUNDED;
        /* fall through */
    case NS_EDIT_BLOCK:
        for (int from = 1; from < editor->aas->area_count; from++) {
            cut_links(editor, from, (int)edit->area);
        }
        return true;
    case NS_EDIT_LINK:
        return check_area(editor, edit->to) && add_link(editor, edit);
    case NS_EDIT_UNLINK:
    case NS_EDIT_DELAY:
    case NS_EDIT_SHIFT:
        return check_area(editor, edit->to) && change_links(editor, edit);
    case NS_EDIT_COST:
        return change_cost(editor, edit);
    default:
        return NS_FAIL(editor->error, "an .aas cannot change an area's shape; to move where bots "
                                      "leave it, use shift:FROM:TO:X:Y");
    }
}

/* The links stay where they were in the file, and what follows them moves. */
static NsFile write_file(NsArena *arena, const NsFile *file, const NsLump *lumps,
                         const Editor *editor)
{
    const size_t start = lumps[LINKS].count > 0 ? lumps[LINKS].offset : file->size;
    const size_t old_end = start + (size_t)lumps[LINKS].count * sizeof(Link);
    const size_t new_end = start + (size_t)editor->link_count * sizeof(Link);
    const size_t size = file->size - old_end + new_end;
    uint8_t *bytes = NS_ARENA_NEW(arena, uint8_t, size + 1);
    memcpy(bytes, file->bytes, start);
    memcpy(bytes + start, editor->links, new_end - start);
    memcpy(bytes + new_end, file->bytes + old_end, file->size - old_end);
    uint32_t table[LUMP_COUNT][2];
    ns_aas_scramble(bytes, HEADER_BYTES);
    memcpy(table, bytes + TABLE_AT, sizeof table);
    for (int i = 0; i < LUMP_COUNT; i++) {
        table[i][i == LINKS] +=
            i == LINKS || table[i][0] >= old_end ? (uint32_t)(new_end - old_end) : 0;
    }
    memcpy(bytes + TABLE_AT, table, sizeof table);
    ns_aas_scramble(bytes, HEADER_BYTES);
    memcpy(bytes + table[SETTINGS][0], editor->settings, table[SETTINGS][1]);
    return (NsFile){file->path, bytes, size};
}

/* The reader accepts records that overlap, which could not be changed one at a time. */
static bool check_layout(const NsFile *file, const NsLump *lumps, const Editor *editor)
{
    const NsLump *links = &lumps[LINKS];
    const NsLump *settings = &lumps[SETTINGS];
    bool ok = settings->offset >= HEADER_BYTES &&
              (links->count == 0 ||
               (links->offset >= HEADER_BYTES &&
                (links->offset >= settings->offset + (size_t)settings->count * sizeof(Setting) ||
                 settings->offset >= links->offset + (size_t)links->count * sizeof(Link))));
    bool *is_taken = NS_NEW(bool, links->count);
    for (int i = 1; i < settings->count && ok; i++) {
        for (int k = 0; k < editor->settings[i].link_count; k++) {
            ok &= !is_taken[editor->settings[i].first_link + k];
            is_taken[editor->settings[i].first_link + k] = true;
        }
    }
    free(is_taken);
    return ok || NS_FAIL(editor->error, "%s: byte %zu: its records overlap, so it cannot be edited",
                         file->path, settings->offset);
}

static void *copy_of(NsArena *arena, const NsFile *file, const NsLump *lump, int spare_records)
{
    const size_t record_bytes = (size_t)lump->record_bytes;
    return memcpy(
        ns_arena_allocate(arena, (size_t)lump->count + (size_t)spare_records, record_bytes),
        file->bytes + lump->offset, (size_t)lump->count * record_bytes);
}

bool ns_aas_edit(NsArena *arena, const NsFile *file, const NsEdit *edits, int count, NsFile *edited,
                 NsError *error)
{
    NsArena scratch = {0};
    NsAasParser parser;
    bool ok = ns_aas_parse(&parser, file, &scratch, error);
    if (ok) {
        const NsLump *lumps = parser.lumps;
        Editor editor = {parser.aas, copy_of(&scratch, file, &lumps[SETTINGS], 0),
                         copy_of(&scratch, file, &lumps[LINKS], count), lumps[LINKS].count, error};
        ok = check_layout(file, lumps, &editor);
        for (int i = 0; i < count && ok; i++) {
            ok = make_edit(&editor, &edits[i]) ||
                 NS_FAIL_WITHIN(error, "%s: edit \"%s\"", file->path, edits[i].text);
        }
        if (ok) {
            *edited = write_file(arena, file, lumps, &editor);
        }
    }
    ns_aas_free(parser.aas);
    ns_arena_free(&scratch);
    return ok;
}

#include <glob.h>

#include "nav/base/bytes.h"
#include "nav/base/random.h"
#include "nav/formats/source_nav/edit.h"
#include "nav/formats/source_nav/references.h"
#include "tests/support/edits.h"
#include "tests/support/nav_writer.h"

/* A hall with two rooms north of it, a ramp east of it to a pit, and a loft up a ladder. */
static const NavFile HOUSE = {
    .areas = {{0, 0, 200, 100, 0, .north = 5, .east = 2},
              {200, 25, 300, 100, 0, .west = 1, .east = 3, .east_rise = 40},
              {300, 0, 400, 100, -120},
              {0, 110, 200, 200, 150},
              {0, -100, 60, 0, 0, .east = 6, .south = 1},
              {60, -100, 200, 0, 0, .south = 1, .west = 5}},
    .ladder = {{150, 100, 0}, {150, 100, 150}, 0, 1, 4}};

static NsMapFile house(int version, int layout)
{
    NavFile file = HOUSE;
    file.version = version;
    file.layout = file.subversion = layout;
    return opened(write_nav("house.nav", &file));
}

#define EDITED(...) edited(house(16, 0), NS_NAMES(__VA_ARGS__))

static void load(NsMap *map, NsMapFile mesh)
{
    load_map(map, write_bytes("edited.nav", mesh.file.bytes, mesh.file.size));
}

/* As the reader has them, in the file's order. */
static const char *links_of(NsMapFile mesh)
{
    NsMap map;
    load(&map, mesh);
    const char *text = "";
    for (int i = 0; i < map.mesh.links.count; i++) {
        const NsLink *link = &map.mesh.links.items[i];
        text = text_of("%s%s%u>%u", text, i > 0 ? " " : "", ns_mesh_area(&map.mesh, link->from)->id,
                       ns_mesh_area(&map.mesh, link->to)->id);
    }
    ns_map_free(&map);
    return text;
}

static NsNavArea record_of(NsMapFile mesh, uint32_t id)
{
    NsNavCopy copy;
    NsError error;
    assert_true(ns_nav_copy_open(&copy, &mesh.file, &error));
    const NsNavArea record = ns_nav_copy_find(&copy, id)->record;
    ns_nav_copy_free(&copy);
    return record;
}

TEST(each_edit_changes_the_links_that_it_should)
{
    assert_string_equal(links_of(house(16, 0)), "1>5 1>2 1>4 2>3 2>1 4>1 5>6 5>1 6>1 6>5");
    assert_string_equal(links_of(EDITED("block:1")), "1>5 1>2 1>4 2>3 5>6 6>5");
    assert_string_equal(links_of(EDITED("delete:1")), "2>3 5>6 6>5");
    assert_string_equal(links_of(EDITED("unlink:1:4", "unlink:5:6", "link:3:2")),
                        "1>5 1>2 2>3 2>1 3>2 4>1 5>1 6>1 6>5");
    assert_string_equal(links_of(EDITED("unlink:4:1", "link:1:6")),
                        "1>5 1>6 1>2 1>4 2>3 2>1 5>6 5>1 6>1 6>5");
    /* The first trim leaves a stride, and the second takes away all that faced area 5. */
    assert_string_equal(links_of(EDITED("trim:1:east:38", "trim:1:west:60")),
                        "1>2 1>4 2>3 2>1 4>1 5>6 6>1 6>5");
    assert_string_equal(links_of(EDITED("trim:1:east:39")), "1>5 1>4 2>3 4>1 5>6 5>1 6>1 6>5");
    assert_string_equal(links_of(EDITED("split:1:x:100")),
                        "2>3 2>8 4>8 5>6 5>7 6>7 6>8 6>5 7>5 7>8 8>2 8>7 8>4");
    assert_int_equal(record_of(EDITED("link:3:2"), 3).lists[NS_NAV_WEST].count, 1);
}

TEST(new_corners_lie_on_the_old_surface)
{
    const NsNavArea trimmed = record_of(EDITED("trim:2:West:25", "trim:2:south:10"), 2);
    assert_true(trimmed.north_west.x == 225 && trimmed.south_east.y == 90);
    assert_true(trimmed.north_west.z == 10 && trimmed.south_west_z == 10);
    assert_true(trimmed.north_east_z == 40 && trimmed.south_east.z == 40);
    const NsMapFile split = EDITED("mark:2:precise", "split:2:x:275", "mark:8:Stop");
    assert_true(record_of(split, 7).north_east_z == 30 && record_of(split, 8).south_west_z == 30);
    assert_true(record_of(split, 7).flags == 0x4 && record_of(split, 8).flags == 0x14);
    assert_int_equal(record_of(split, 7).lists[NS_NAV_HIDING_SPOTS].count, 1);
    assert_int_equal(record_of(split, 8).lists[NS_NAV_HIDING_SPOTS].count, 0);
}

TEST(says_why_an_edit_cannot_be_made)
{
    const struct {
        int version;
        const char *edit, *why;
    } cases[] = {
        {16, "mark:9:STOP", "house.nav: edit \"mark:9:STOP\": there is no area 9"},
        {16, "mark:1:PRECIS", "did you mean \"PRECISE\""},
        {8, "mark:1:stand", "version 8 cannot store STAND"},
        {16, "link:1:9", "no area 9"},
        {16, "link:1:2", "there already"},
        {16, "link:1:1", "itself"},
        {16, "unlink:3:2", "no such link"},
        {6, "unlink:1:4", "one-way ladder"},
        {16, "cost:1:2", "use mark:AREA:AVOID"},
        {16, "delay:1:2:2", "stores no costs"},
        {16, "shift:1:2:0:0", "use trim or split"},
        {16, "trim:1:up:2", "unknown side"},
        {16, "trim:1:north:99", "only 100 u across"},
        {16, "split:1:y:100", "y runs from 0 to 100"},
    };
    for (int i = 0; i < NS_COUNT_OF(cases); i++) {
        assert_contains(refusal(house(cases[i].version, 0), NS_NAMES(cases[i].edit)), cases[i].why);
    }
    assert_contains(refusal(house(16, 0), NS_NAMES("split:1:x:50", "block:1")), "earlier edit");
    assert_contains(refusal(house(16, 0), NS_NAMES("delete:1", "delete:2", "delete:3", "delete:4",
                                                   "delete:5", "delete:6")),
                    "last area");
}

/* The ids that the file defines, of areas and of hiding spots. */
enum { IDS_MAX = 1 << 20 };
typedef struct Ids {
    bool areas[IDS_MAX], spots[IDS_MAX];
} Ids;

static int dangles(const bool *defined, uint32_t id)
{
    return id != 0 && (id >= IDS_MAX || !defined[id]);
}

static int dangling_in(const NsNavItems *list, size_t size, size_t offset, const bool *defined)
{
    int count = 0;
    for (size_t at = offset; at < list->size; at += size) {
        count += dangles(defined, ns_load_u32(list->bytes + at));
    }
    return count;
}

static int dangling_in_area(const NsNavAreaCopy *area, bool is_old, const Ids *ids)
{
    int count = dangles(ids->areas, area->record.visible_inherited_from) +
                dangling_in(&area->lists[NS_NAV_VISIBLE], 5, 0, ids->areas);
    for (int side = 0; side < NS_NAV_SIDES; side++) {
        count += dangling_in(&area->lists[side], 4, 0, ids->areas);
    }
    for (int k = 0; k < 3; k++) {
        const size_t offset = (const size_t[]){0, 4, 9}[k];
        count += dangling_in(&area->lists[NS_NAV_APPROACHES], 14, offset, ids->areas) +
                 dangling_in(&area->lists[NS_NAV_TRAILING_APPROACHES], 14, offset, ids->areas);
    }
    uint8_t *path = area->lists[NS_NAV_ENCOUNTERS].bytes;
    for (int i = 0; i < area->lists[NS_NAV_ENCOUNTERS].count; i++) {
        const NsNavItems spots = {.bytes = path + 11, .size = is_old ? 0 : 5 * (size_t)path[10]};
        count += dangles(ids->areas, ns_load_u32(path)) +
                 dangles(ids->areas, ns_load_u32(path + 5 - is_old)) +
                 dangling_in(&spots, 5, 0, ids->spots);
        path += is_old ? 33 + 16 * (size_t)path[32] : 11 + spots.size;
    }
    return count;
}

static int count_dangling(const NsNavCopy *copy)
{
    Ids *ids = NS_NEW(Ids, 1);
    for (int i = 0; i < copy->areas.count; i++) {
        const NsNavItems *spots = &copy->areas.items[i]->lists[NS_NAV_HIDING_SPOTS];
        ids->areas[copy->areas.items[i]->record.id % IDS_MAX] = true;
        for (size_t at = 0; at < spots->size; at += 17) {
            ids->spots[ns_load_u32(spots->bytes + at) % IDS_MAX] = true;
        }
    }
    int count = 0;
    for (int i = 0; i < copy->areas.count; i++) {
        count += dangling_in_area(copy->areas.items[i], copy->records.version < 3, ids);
    }
    for (int i = 0; i < copy->records.ladder_count; i++) {
        for (int k = 0; k < NS_NAV_LADDER_AREAS; k++) {
            count += dangles(ids->areas, copy->records.ladders[i].areas[k]);
        }
    }
    free(ids);
    return count;
}

static int sight(const NsNavCopy *copy, const NsNavAreaCopy *area, uint32_t id)
{
    const uint8_t *entry = ns_nav_items_find(&area->lists[NS_NAV_VISIBLE], 5, id);
    const NsNavAreaCopy *parent = ns_nav_copy_find(copy, area->record.visible_inherited_from);
    if (entry == NULL && parent != NULL) {
        entry = ns_nav_items_find(&parent->lists[NS_NAV_VISIBLE], 5, id);
    }
    return entry != NULL ? entry[4] : 0;
}

static const NsNavAreaCopy *any_area(const NsNavCopy *copy, NsRandom *random)
{
    return copy->areas.items[ns_random_below(random, copy->areas.count)];
}

/* The halves of a split area see, and are seen, as it was. */
static void check_sight(const NsNavCopy *before, const NsNavCopy *after, uint32_t edited_id,
                        NsRandom *random)
{
    for (int i = 0; i < after->areas.count; i++) {
        const NsNavAreaCopy *area = after->areas.items[i];
        const NsNavAreaCopy *was = ns_nav_copy_find(before, area->record.id);
        was = was != NULL ? was : ns_nav_copy_find(before, edited_id);
        const int tries = was->record.visible_inherited_from == edited_id ? 200 : 2;
        for (int k = 0; k < tries; k++) {
            const uint32_t id = k == 0 ? after->highest_id : any_area(after, random)->record.id;
            assert_int_equal(sight(after, area, id),
                             sight(before, was, id > before->highest_id ? edited_id : id));
        }
    }
}

static const char *any_edit(const NsNavCopy *copy, const NsNavAreaCopy *area, NsRandom *random)
{
    const uint32_t id = area->record.id;
    const int side = ns_random_below(random, NS_NAV_SIDES);
    const uint32_t other = any_area(copy, random)->record.id;
    const NsVec3 point =
        ns_lerp(area->record.north_west, area->record.south_east, ns_random_between(random, 0, 1));
    const char *const edits[] = {
        text_of("mark:%u:%s", id, NS_NAV_ATTRIBUTES[ns_random_below(random, 16)]),
        text_of("block:%u", id),
        text_of("delete:%u", id),
        text_of("link:%u:%u", id, other),
        text_of("unlink:%u:%u", id,
                area->lists[side].count > 0 ? ns_load_u32(area->lists[side].bytes) : other),
        text_of("trim:%u:%s:%d", id, NS_NAMES("north", "east", "south", "west")[side],
                1 + ns_random_below(random, 80)),
        text_of("split:%u:x:%.1f", id, (double)point.x),
        text_of("split:%u:y:%.1f", id, (double)point.y)};
    return edits[ns_random_below(random, NS_COUNT_OF(edits))];
}

static int count_in(const cJSON *diff, const char *key)
{
    return cJSON_GetArraySize(ns_json_get(diff, key));
}

/* Every link in the list has an end on the edit's area, or on a new one. */
static void check_links(const cJSON *diff, const char *key, const NsEdit *edit)
{
    const cJSON *added = ns_json_get(diff, "areas_added")->child;
    for (const cJSON *link = ns_json_get(diff, key)->child; link != NULL; link = link->next) {
        const double from = link->child->valuedouble;
        const double to = link->child->next->valuedouble;
        assert_true(edit->to != 0 ? from == edit->area && to == edit->to
                                  : from == edit->area || to == edit->area ||
                                        (added != NULL && fmax(from, to) >= added->valuedouble));
    }
}

static void check_diff_shows(NsMapFile before, NsMapFile after, const char *text)
{
    NsEdit edit;
    NsError error;
    assert_true(ns_edit_parse(text, &edit, &error));
    cJSON *diff = mirrored_diff(before, after);
    const bool splits = edit.kind == NS_EDIT_SPLIT;
    const bool marks = edit.kind == NS_EDIT_MARK && !cJSON_IsTrue(ns_json_get(diff, "same_bytes"));
    const char *own = text_of("[%u]", edit.area);
    assert_string_equal(listed(diff, "areas_removed"),
                        splits || edit.kind == NS_EDIT_DELETE ? own : "[]");
    assert_string_equal(listed(diff, "areas_changed"),
                        marks || edit.kind == NS_EDIT_TRIM ? own : "[]");
    assert_int_equal(count_in(diff, "areas_added"), splits ? 2 : 0);
    assert_int_equal(count_in(diff, "areas_renumbered"), 0);
    assert_true(splits || count_in(diff, "links_added") + count_in(diff, "links_changed") ==
                              (edit.kind == NS_EDIT_LINK));
    assert_true(edit.kind != NS_EDIT_UNLINK || count_in(diff, "links_removed") == 1);
    check_links(diff, "links_added", &edit);
    check_links(diff, "links_removed", &edit);
    cJSON_Delete(diff);
}

/* Returns how many of the edits could be made. */
static int edit_at_random(NsMapFile mesh, int tries, uint64_t seed)
{
    NsRandom random = ns_random_seeded(seed);
    NsError error;
    int made = 0;
    assert_same_bytes(mesh, edited(mesh, (const char *const[]){NULL}));
    for (int i = 0; i < tries; i++) {
        NsNavCopy before;
        assert_true(ns_nav_copy_open(&before, &mesh.file, &error));
        const NsNavAreaCopy *area = any_area(&before, &random);
        const NsNavAreaCopy *parent =
            ns_nav_copy_find(&before, area->record.visible_inherited_from);
        area = parent != NULL && i % 2 == 0 ? parent : area;
        const NsMapFile was = mesh;
        const char *edit = any_edit(&before, area, &random);
        if (ns_map_file_edit(&edit_arena, &mesh, NS_NAMES(edit), &error)) {
            check_diff_shows(was, mesh, edit);
            NsNavCopy after;
            assert_true(ns_nav_copy_open(&after, &mesh.file, &error));
            assert_int_equal(count_dangling(&after), 0);
            check_sight(&before, &after, area->record.id, &random);
            ns_nav_copy_free(&after);
            made++;
        }
        ns_nav_copy_free(&before);
    }
    NsMap map;
    load(&map, mesh);
    ns_map_free(&map);
    ns_arena_free(&edit_arena);
    return made;
}

TEST(random_edits_of_every_version_leave_nothing_dangling)
{
    for (int version = 1; version <= 16; version++) {
        int made = 0;
        for (int seed = 0; seed < (version == 16 ? 40 : 8); seed++) {
            const int layout = version >= 10 ? (const int[]){0, 1, 2, 14}[seed % 4] : 0;
            made += edit_at_random(house(version, layout), 12, 100 * version + seed);
        }
        assert_true(made >= 48);
    }
}

TEST(real_meshes_are_copied_exactly_and_edited_soundly)
{
    glob_t found;
    sample("expected.jsonl");
    assert_int_equal(glob("../shared/data/source/*/*.nav", 0, NULL, &found), 0);
    glob("../shared/data/source/*/maps/*.nav", GLOB_APPEND, NULL, &found);
    glob("../shared/data/source/*/maps/nav/*.nav", GLOB_APPEND, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        assert_true(edit_at_random(opened(found.gl_pathv[i]), 10, i) > 0);
    }
    globfree(&found);
}

static const char *commands(const char *const *texts)
{
    NsEdit edits[8];
    NsError error;
    int count = 0;
    for (; texts[count] != NULL; count++) {
        assert_true(ns_edit_parse(texts[count], &edits[count], &error));
    }
    const NsMapFile mesh = house(16, 0);
    FILE *out = fopen(scratch("commands.cfg"), "w");
    ns_nav_write_commands(out, &mesh.file, edits, count);
    fclose(out);
    return read_text(scratch("commands.cfg"));
}

TEST(the_console_is_given_only_commands_that_do_just_the_same)
{
    assert_string_equal(
        commands(NS_NAMES("mark:2:precise", "unlink:2:3")),
        "sv_cheats 1; nav_edit 1\n"
        "nav_clear_selected_set; nav_add_to_selected_set_by_id 2; nav_mark_attribute PRECISE\n"
        "nav_clear_selected_set; nav_add_to_selected_set_by_id 2; nav_add_to_selected_set_by_id 3; "
        "nav_disconnect\n"
        "nav_save\n");
    const char *const lacking[] = {"unlink:1:2", "unlink:1:4", "link:5:2", "block:3",
                                   "trim:1:east:1"};
    for (int i = 0; i < NS_COUNT_OF(lacking); i++) {
        assert_contains(commands(NS_NAMES(lacking[i])),
                        text_of("// %s has no command", lacking[i]));
        assert_null(strstr(commands(NS_NAMES(lacking[i])), "nav_save"));
    }
    assert_null(
        strstr(commands(NS_NAMES("unlink:1:2", "unlink:2:1", "link:5:2", "link:2:5", "link:3:2")),
               "no command"));
    const char *split = commands(NS_NAMES("split:1:x:50", "delete:8"));
    assert_contains(split, "makes areas 7 and 8");
    assert_contains(split, "delete:8 has no command");
}

RUN_TESTS(CASE(the_console_is_given_only_commands_that_do_just_the_same),
          CASE(each_edit_changes_the_links_that_it_should),
          CASE(new_corners_lie_on_the_old_surface), CASE(says_why_an_edit_cannot_be_made),
          CASE(random_edits_of_every_version_leave_nothing_dangling),
          CASE(real_meshes_are_copied_exactly_and_edited_soundly))

/* What becomes of a map's brushes, entities, areas and links. */
#include "tests/support/quake3_writer.h"

static const Q3Mesh ONE_AREA = {.areas = {{-400, 0, 0}}};

#define FLOOR                                                                                      \
    {                                                                                              \
        {                                                                                          \
            {-385, -85, -16},                                                                      \
            {                                                                                      \
                45, 85, 0                                                                          \
            }                                                                                      \
        }                                                                                          \
    }

static float top_at(const NsMap *map, float half_width_u, float x, float y)
{
    const NsVec3 from = {x, y, 500};
    const NsVec3 to = {x, y, -500};
    return ns_hit_position(ns_world_sweep(&map->world, ns_hull(half_width_u, 0, 1), from, to), from,
                           to)
        .z;
}

static int count_of(const NsMap *map, const char *group, const char *key)
{
    for (int i = 0; i < map->facts.counts.count; i++) {
        const NsCount *count = &map->facts.counts.items[i];
        if (strcmp(count->key, key) == 0 &&
            strcmp(count->group != NULL ? count->group : "", group) == 0) {
            return count->value;
        }
    }
    return 0;
}

TEST(contents_decide_what_blocks_and_what_hurts)
{
    const Q3Map file = {.entities =
                            "{'classname' 'trigger_hurt' 'model' '*1' 'dmg' '20' 'spawnflags' '16'}"
                            "{'classname' 'trigger_hurt' 'model' '*1' 'spawnflags' '1'}"
                            "{'classname' 'trigger_hurt' 'model' '*1'}",
                        .brushes = {FLOOR,
                                    {{{-300, 0, 0}, {-280, 20, 50}}, Q3_CLIP},
                                    {{{-200, 0, 0}, {-180, 20, 50}}, Q3_LAVA},
                                    {{{-100, 0, 0}, {-80, 20, 50}}, Q3_WATER},
                                    {{{-50, 0, 0}, {-30, 20, 50}}, .model = 1}},
                        .hump_u = 100};
    NsMap map;
    load_map(&map, write_q3("contents", &file, &ONE_AREA));
    assert_near(top_at(&map, 1, -290, 10), 50, 0.1);
    assert_near(top_at(&map, 0, -290, 10), 0, 0.1);
    assert_near(top_at(&map, 1, -190, 10), 0, 0.1);
    assert_near(top_at(&map, 1, -90, 10), 0, 0.1);
    assert_near(top_at(&map, 1, -40, 10), 0, 0.1);
    assert_near(top_at(&map, 1, 100, 150), 100, 0.1);
    assert_near(top_at(&map, 0, 50, 160), 75, 0.1);
    assert_int_equal(map.hazards.count, 3);
    assert_string_equal(map.hazards.items[0].name, "lava");
    assert_near(map.hazards.items[1].damage_per_s, 20, 0);
    assert_near(map.hazards.items[2].damage_per_s, 50, 0);
    ns_map_free(&map);
}

TEST(brush_entities_are_solids_or_movers)
{
    const Q3Map file = {
        .entities = "{'classname' 'func_static' 'model' '*1' 'origin' '-100 0 0'}"
                    "{'classname' 'func_plat' 'model' '*1' 'origin' '-200 0 0'}"
                    "{'classname' 'func_door' 'model' '*1' 'angle' '-1'}"
                    "{'classname' 'func_rotating' 'model' '*1' 'origin' '-300 0 0'}"
                    "{'classname' 'func_door' 'model' '*2' 'angle' '90' 'targetname' 'trap'}",
        .brushes = {FLOOR,
                    {{{0, -40, 0}, {10, 40, 108}}, .model = 1},
                    {{{100, -40, -8}, {200, 40, 0}}, .model = 2}}};
    NsMap map;
    load_map(&map, write_q3("solids", &file, &ONE_AREA));
    assert_near(top_at(&map, 1, -95, 0), 108, 0.1);
    assert_near(top_at(&map, 1, -295, 0), 108, 0.1);
    assert_contains(map.warnings.items[0], "stand still here; it has 1");
    assert_int_equal(map.movers.count, 3);
    assert_near(map.movers.items[0].rest.z, -102, 0.01);
    const NsMover *door = &map.movers.items[1];
    assert_near(door->end.z, 102, 0.01);
    assert_near(door->travel_s, 102.0 / 400, 0.001);
    assert_near(door->trigger.min.x, -122, 0.01);
    assert_near(door->trigger.min.y, -42, 0.01);
    assert_true(map.movers.items[2].trigger.min.x > map.movers.items[2].trigger.max.x);
    ns_map_free(&map);
}

/* The text goes at the file's end, as the writer has no room for it. */
static const char *write_with_copies(const char *entity, int copies)
{
    const Q3Map file = {.entities = "",
                        .brushes = {FLOOR, {{{0, -40, 0}, {10, 40, 108}}, .model = 1}}};
    const Q3Bytes bsp = q3_bsp_bytes(&file);
    static char bytes[1 << 17];
    memcpy(bytes, bsp.bytes, bsp.size);
    char *end =
        stpcpy(bytes + bsp.size, "{'classname' 'worldspawn'}"
                                 "{'classname' 'func_door' 'model' '*1' 'targetname' 'gate'}");
    for (int i = 0; i < copies; i++) {
        end = stpcpy(end, entity);
    }
    for (char *letter = bytes + bsp.size; letter < end; letter++) {
        *letter = (char)(*letter == '\'' ? '"' : *letter);
    }
    const int32_t lump[] = {(int32_t)bsp.size, (int32_t)(end - bytes) - (int32_t)bsp.size};
    memcpy(bytes + strlen("IBSP") + sizeof(int32_t), lump, sizeof lump);
    write_q3("many", &file, &ONE_AREA);
    return write_bytes("many.bsp", bytes, (size_t)(end - bytes));
}

TEST(too_many_items_or_triggers_are_refused)
{
    const char *const entities[] = {
        "{'classname' 'item_health'}",
        "{'classname' 'trigger_multiple' 'model' '*1' 'target' 'gate'}"};
    const char *const messages[] = {"(item_health): the limit is 1024 items",
                                    "(trigger_multiple): the limit is 1024 triggers"};
    for (int i = 0; i < NS_COUNT_OF(entities); i++) {
        NsMap map;
        load_map(&map, write_with_copies(entities[i], 1024));
        assert_int_equal(map.items.count + map.switches.count, 1024);
        ns_map_free(&map);
        assert_contains(map_error(write_with_copies(entities[i], 1025)), messages[i]);
    }
}

TEST(each_team_scores_at_the_other_flag_with_the_ghost_midway)
{
    const Q3Map file = {.entities = "{'classname' 'team_CTF_redspawn' 'origin' '-350 0 24'}"
                                    "{'classname' 'team_CTF_redflag' 'origin' '-380 0 24'}"
                                    "{'classname' 'team_CTF_blueflag' 'origin' '0 0 24'}"
                                    "{'classname' 'item_quad' 'origin' '-60 0 24'}"
                                    "{'classname' 'ammo_slugs' 'origin' '-200 0 24'}",
                        .brushes = {FLOOR}};
    NsMap map;
    load_map(&map, write_q3("flags", &file, &ONE_AREA));
    const NsMarker *markers = map.markers.items;
    assert_int_equal(map.markers.count, 4);
    assert_true(markers[0].kind == NS_MARKER_SPAWN && markers[0].position.z == 9);
    assert_true(markers[1].kind == NS_MARKER_CAPTURE && markers[1].team == 1 - markers[0].team);
    assert_true(markers[3].kind == NS_MARKER_GHOST && markers[3].position.x == -200);
    ns_map_free(&map);
}

TEST(areas_become_floors_and_links_keep_their_kind)
{
    NsMap map;
    load_map(&map, write_q3("course", &Q3_COURSE, &Q3_COURSE_MESH));
    assert_int_equal(map.mesh.areas.count, 6);
    const NsArea *third = ns_mesh_area(&map.mesh, 2);
    assert_int_equal(third->id, 3);
    assert_memory_equal(&third->bounds, (&(NsBox){{400, -100, 100}, {700, 100, 100}}),
                        sizeof(NsBox));
    const NsLinkKind kinds[] = {NS_LINK_PORTAL, NS_LINK_JUMP_PAD, NS_LINK_JUMP,
                                NS_LINK_FALL,   NS_LINK_PORTAL,   NS_LINK_TELEPORT};
    for (int i = 0; i < 6; i++) {
        assert_int_equal(ns_mesh_area(&map.mesh, i)->link_count, 1);
        assert_int_equal(ns_mesh_link(&map.mesh, i, 0)->kind, kinds[i]);
    }
    assert_near(fabsf(ns_mesh_link(&map.mesh, 0, 0)->lane[0].y), 80, 0.01);
    assert_int_equal(map.facts.links, 7);
    assert_int_equal(map.facts.one_way_links, 5);
    assert_int_equal(count_of(&map, "left_out", "rocket_jump"), 1);
    assert_contains(map.warnings.items[0], "without 1 of its 7 links");
    /* A rise of 225 u takes 0.75 s. */
    assert_near(map.triggers.items[0].velocity.x, 400, 0.01);
    assert_near(map.triggers.items[0].velocity.z, 600, 0.01);
    ns_map_free(&map);
}

TEST(links_into_lava_or_from_a_buried_pad_are_left_out)
{
    Q3Map file = Q3_COURSE;
    Q3Mesh mesh = Q3_COURSE_MESH;
    file.brushes[4].box = ns_box_moved(file.brushes[4].box, ns_vec(0, 0, -12));
    mesh.areas[4].contents = 2;
    mesh.areas[2].crouched = mesh.areas[5].in_air = true;
    NsMap map;
    load_map(&map, write_q3("buried", &file, &mesh));
    assert_int_equal(count_of(&map, "left_out", "jump_pad"), 1);
    assert_int_equal(count_of(&map, "left_out", "walk_off_ledge"), 1);
    assert_int_equal(count_of(&map, "", "links_left_out"), 3);
    assert_int_equal(count_of(&map, "", "grounded_areas"), 5);
    assert_int_equal(ns_mesh_area(&map.mesh, 2)->flags, NS_AREA_CROUCH);
    assert_int_equal(ns_mesh_link(&map.mesh, 5, 0)->kind, NS_LINK_TELEPORT);
    ns_map_free(&map);
}

TEST(the_ghost_is_swept_only_where_teams_play_for_it)
{
    const Q3Map file = {.entities = "{'classname' 'team_CTF_redspawn' 'origin' '-350 0 24'}"
                                    "{'classname' 'team_CTF_redspawn' 'origin' '-300 0 24'}"
                                    "{'classname' 'team_CTF_bluespawn' 'origin' '-50 0 24'}"
                                    "{'classname' 'team_CTF_neutralflag' 'origin' '-200 0 24'}",
                        .brushes = {FLOOR}};
    const char *const modes[] = {"mode=ctg", "mode=trips", "mode=dm"};
    for (int i = 0; i < NS_COUNT_OF(modes); i++) {
        Bed bed;
        open_bed(&bed, write_q3("swept", &file, &ONE_AREA), "master", NS_NAMES(modes[i], "bots=2"));
        assert_int_equal(bed.study.stages[0].spawns.count, i == 0 ? 1 : 3);
        close_bed(&bed);
    }
}

RUN_TESTS(CASE(contents_decide_what_blocks_and_what_hurts),
          CASE(brush_entities_are_solids_or_movers), CASE(too_many_items_or_triggers_are_refused),
          CASE(each_team_scores_at_the_other_flag_with_the_ghost_midway),
          CASE(areas_become_floors_and_links_keep_their_kind),
          CASE(links_into_lava_or_from_a_buried_pad_are_left_out),
          CASE(the_ghost_is_swept_only_where_teams_play_for_it))

/* What a Source map's entities become. */
#include "tests/support/vbsp_writer.h"

/* Brush models 1 to 5: a leaf hinged at its origin, a hatch, a plank, a lift and a crate. */
static const VbspFile PARTS = {.brushes = {{.box = {{0, -2, 0}, {56, 2, 100}}, .model = 1},
                                           {.box = {{-32, -32, 0}, {32, 32, 4}}, .model = 2},
                                           {.box = {{-100, -8, 0}, {100, 8, 1}}, .model = 3},
                                           {.box = {{-40, -40, 0}, {40, 40, 200}}, .model = 4},
                                           {.box = {{-16, -16, 0}, {16, 16, 32}}, .model = 5}}};

static NsMap map;

/* `entities` is what lies between the first brace and the last. */
static void read_entities(const char *entities)
{
    const NsBox leaf = {{-1, 0, 0}, {1, 48, 100}};
    VbspFile file = PARTS;
    file.entities = text_of("{%s}", entities);
    file.pakfile[0] = (NamedBlob){"models/door.phy", phy_blob(&leaf, 1, 30)};
    ns_map_free(&map);
    read_vbsp(&map, write_vbsp("parts.bsp", &file));
}

static int fixed_solids(void)
{
    return map.world.layers[NS_LAYER_REAL].solids.count - 1;
}

static NsBox open_leaf(int way)
{
    assert_int_equal(map.doors.count, 1);
    const int stage = way * map.doors.items[0].last_stage;
    return map.doors.items[0].leaves[stage].bounds;
}

typedef enum Fate { NOTHING, FIXED, OPENS, BREAKS, STAYS_SHUT } Fate;

static Fate fate_of_first(void)
{
    const NsIoEntity *io = map.wiring.entities.items;
    if (map.doors.count + map.movers.count == 0) {
        return (Fate)fixed_solids();
    }
    assert_int_equal(fixed_solids(), 0);
    return !ns_io_acts(io) ? STAYS_SHUT : io->kind == NS_IO_BREAKABLE ? BREAKS : OPENS;
}

#define THEN(class, keys) "}{'classname' '" class "' 'model' '*5' " keys
#define GATE "'targetname' 'gate'"

TEST(each_class_blocks_opens_or_breaks_by_its_keys)
{
    const struct {
        const char *class, *model, *keys;
        Fate fate;
    } cases[] = {
        {"func_wall", "*1", "", FIXED},
        {"FUNC_WALL_TOGGLE", "*1", "'spawnflags' '1'", NOTHING},
        {"func_illusionary", "*1", "", NOTHING},
        {"func_buyzone", "*1", "", NOTHING},
        {"func_brush", "*1", "'Solidity' '0'", FIXED},
        {"func_brush", "*1", "'solidity' '1'", NOTHING},
        {"func_brush", "*1", "'StartDisabled' '1'", NOTHING},
        {"func_brush", "*1", "'StartDisabled' '1' 'Solidity' '2'", FIXED},
        {"func_tracktrain", "*1", "'spawnflags' '8'", NOTHING},
        {"func_door", "*1", "'spawnflags' '256'", STAYS_SHUT},
        {"func_door", "*1", "'spawnflags' '1024'", OPENS},
        {"func_door", "*1", GATE, STAYS_SHUT},
        {"func_door", "*1",
         GATE THEN("trigger_once", "'spawnflags' '1' 'OnTrigger' 'GA*,Open,,0,-1'"), OPENS},
        {"func_door", "*1",
         GATE THEN("trigger_once", "'spawnflags' '4097' 'OnTrigger' 'gate,Open,,0,-1'"),
         STAYS_SHUT},
        {"func_door", "*1", GATE THEN("logic_relay", "'OnTrigger' 'gate,Open,,0,-1'"), STAYS_SHUT},
        {"func_door", "*1", "'spawnflags' '3072'", STAYS_SHUT},
        {"func_door", "*1",
         "'spawnflags' '3072' " GATE THEN("logic_auto", "'OnMapSpawn' 'gate\x1BUnlock\x1B\x1B"
                                                        "0\x1B"
                                                        "1'"),
         OPENS},
        {"func_door", "*1", "'spawnflags' '264'", NOTHING},
        {"func_door", "*2", "'spawnflags' '256'", FIXED},
        {"func_door", "*4", "'spawnflags' '256' 'movedir' '90 0 0'", FIXED},
        {"func_door", "*4", "'spawnflags' '1024' 'movedir' '90 0 0'", OPENS},
        {"func_door", "*3", "'spawnflags' '256' 'movedir' '90 0 0' 'angles' '0 45 90'", STAYS_SHUT},
        {"func_door_rotating", "*1", "'spawnflags' '1024'", OPENS},
        {"func_breakable", "*1", "'health' '20'", BREAKS},
        {"func_breakable", "*5", "'health' '20'", BREAKS},
        {"func_breakable", "*1", "'health' '0'", FIXED},
        {"func_breakable", "*1", "'health' '99999'", BREAKS},
        {"func_breakable", "*1", "'health' '20' 'spawnflags' '1'", FIXED},
        {"func_breakable", "*1", "'health' '20' 'material' '7'", FIXED},
        {"func_breakable", "*3", "'health' '20'", FIXED},
        {"func_breakable_surf", "*1", "", BREAKS},
        {"prop_door_rotating", "models/door.mdl", "'spawnflags' '1024'", STAYS_SHUT},
        {"prop_dynamic_override", "models/door.mdl", "'health' '30'", BREAKS},
        {"prop_dynamic", "models/door.mdl", "'solid' '6'", FIXED},
        {"prop_dynamic", "models/door.mdl", "'solid' '0'", NOTHING},
        {"prop_physics", "models/door.mdl", "'spawnflags' '8'", FIXED},
        {"prop_physics", "models/door.mdl", "'massScale' '10'", FIXED},
        {"prop_physics_multiplayer", "models/door.mdl", "'spawnflags' '4'", NOTHING},
    };
    for (int i = 0; i < NS_COUNT_OF(cases); i++) {
        const char *entity = text_of("'classname' '%s' 'model' '%s' %s", cases[i].class,
                                     cases[i].model, cases[i].keys);
        read_entities(entity);
        assert_string_equal(text_of("%s: %d", entity, fate_of_first()),
                            text_of("%s: %d", entity, cases[i].fate));
        assert_int_equal(map.props.count, 0);
    }
}

TEST(a_brush_entity_is_moved_turned_and_named)
{
    read_entities("'classname' 'func_brush' 'targetname' 'gate\xE9' 'model' '*1' 'origin' '100 0 "
                  "0' 'angles' '0 90 0'");
    assert_string_equal(vbsp_blocker(&map, 0, ns_vec(0, 50, 50), ns_vec(200, 50, 50)),
                        "func_brush gate?");
    assert_string_equal(vbsp_blocker(&map, 0, ns_vec(130, -50, 50), ns_vec(130, 50, 50)), "");
}

TEST(doors_go_where_their_keys_say)
{
    read_entities("'classname' 'func_door' 'model' '*1' 'spawnflags' '256' 'movedir' '-90 0 0' "
                  "'lip' '10' 'speed' '45' 'wait' '4'");
    assert_near(map.movers.items[0].end.z, 90, 0.01);
    assert_near(map.movers.items[0].travel_s, 2, 0.001);
    assert_near(map.movers.items[0].wait_s, 4, 0);
    read_entities(
        "'classname' 'func_door_rotating' 'model' '*1' 'spawnflags' '274' 'distance' '90'");
    assert_near(open_leaf(1).min.y, -56, 0.01);
    assert_false(map.doors.items[0].either_way);
    read_entities("'classname' 'prop_door_rotating' 'model' 'models/door.mdl' 'spawnpos' '1'");
    assert_true(map.doors.items[0].starts_open);
    assert_near(open_leaf(1).max.x, 48, 0.01);
    assert_near(open_leaf(-1).min.x, -48, 0.01);
    read_entities("'classname' 'func_door' 'model' '*1' 'spawnflags' '2048' 'spawnpos' '1'");
    assert_near(map.world.shapes.items[1].bounds.min.x, 56, 0.01);
}

TEST(what_rides_a_door_does_not_stay_in_the_doorway)
{
    const char *detour_bots =
        "'classname' 'prop_dynamic' 'model' 'models/door.mdl' 'parentname' 'pane,top'}"
        "{'classname' 'func_brush' 'model' '*5' 'targetname' 'pane' 'parentname' 'Gate'}"
        "{'classname' 'func_door' 'model' '*1' 'targetname' 'gate'";
    read_entities(detour_bots);
    assert_int_equal(fixed_solids(), 0);
    assert_contains(map.unmodelled.items[1], "func_brush pane at (0, 0, 16): it moves with its");
    read_entities(text_of("%s 'spawnflags' '2048'", detour_bots));
    assert_int_equal(fixed_solids(), 2);
}

TEST(a_loose_prop_is_a_box_with_its_models_mass)
{
    read_entities("'classname' 'prop_physics' 'model' 'models/door.mdl' 'origin' '10 0 5' 'angles' "
                  "'0 90 0' 'massScale' '2'");
    assert_int_equal(map.props.count, 1);
    const NsProp *prop = &map.props.items[0];
    assert_true(prop->from_game && ns_within(prop->position, ns_vec(-14, 0, 5), 0.01f));
    assert_true(ns_within(prop->hull.max, ns_vec(24, 1, 100), 0.01f));
    assert_near(prop->mass_kg, 60, 0.001);
}

TEST(triggers_act_only_where_their_meaning_is_plain)
{
    read_entities("'classname' 'trigger_hurt' 'model' '*5' 'spawnflags' '1' 'damage' '-10' "
                  "'origin' '200 0 0'}"
                  "{'classname' 'trigger_hurt' 'model' '*5' 'spawnflags' '2' 'damage' '9'}"
                  "{'classname' 'trigger_hurt' 'model' '*5' 'spawnflags' '1' 'StartDisabled' '1'}"
                  "{'classname' 'trigger_hurt' 'model' '*5' 'spawnflags' '1' 'filtername' 'red'}"
                  "{'classname' 'filter_activator_name' 'targetname' 'red'}"
                  "{'classname' 'trigger_teleport' 'model' '*5' 'spawnflags' '1' 'target' 'Exit'}"
                  "{'classname' 'trigger_teleport' 'model' '*5' 'spawnflags' '1' 'target' 'exit' "
                  "'landmark' 'exit'}"
                  "{'classname' 'info_teleport_destination' 'targetname' 'exit' 'origin' '1 2 3'");
    assert_int_equal(fixed_solids(), 0);
    assert_int_equal(map.hazards.count, 1);
    assert_near(map.hazards.items[0].damage_per_s, -10, 0);
    assert_near(map.hazards.items[0].volume.bounds.max.x, 216, 0.01);
    assert_int_equal(map.triggers.count, 1);
    assert_true(map.bake.entrance_count == 1 && map.bake.entrances[0].z == 3);
    assert_true(ns_within(map.triggers.items[0].target, ns_vec(1, 2, 3), 0));
    assert_contains(
        vbsp_warnings(&map),
        "not modelled: 1, which map info lists, such as trigger_hurt *5 at (0, 0, 16): its filter");
}

TEST(what_is_not_modelled_is_named_with_its_place)
{
    read_entities(
        "'classname' 'func_door' 'model' '*1' " GATE THEN("func_rotating", "'origin' '100 200 0'")
            THEN(
                "math_counter",
                "'targetname' 'sum' 'OnHitMax' 'gate,Open,,0,-1' 'OnHitMin' 'bell,PlaySound,,0,-1'")
                THEN("logic_auto", "'OnMapSpawn' 'gate' 'OnMapSpawn' 'gate,SetSpeed,5,0,-1' "
                                   "'OnMapSpawn' 'gate,Color,1 2 3,0,-1'"));
    assert_int_equal(map.unmodelled.count, 4);
    assert_contains(map.unmodelled.items[0],
                    "its OnMapSpawn, \"gate\", lacks a target or an input");
    assert_string_equal(
        map.unmodelled.items[1],
        "math_counter sum at (0, 0, 16): its OnHitMax does not send Open to func_door gate");
    assert_contains(map.unmodelled.items[2], "does not send SetSpeed to func_door gate");
    assert_string_equal(map.unmodelled.items[3],
                        "func_rotating *5 at (100, 200, 16): it stays where it was built");
    read_entities("'classname' 'func_door' 'model' '*1' 'spawnflags' '1032'");
    assert_contains(map.unmodelled.items[0], "func_door *1 at (28, 0, 50): it does not move");
}

TEST(drills_number_first_the_doors_that_a_player_could_walk_through)
{
    read_entities("'classname' 'func_door_rotating' 'model' '*1' 'spawnflags' '2048'}"
                  "{'classname' 'func_door' 'model' '*1' 'spawnflags' '256'}"
                  "{'classname' 'func_breakable' 'model' '*1' 'health' '5'");
    assert_int_equal(map.door_numbers.count, 3);
    assert_int_equal(map.door_numbers.items[0].mover, 0);
    assert_int_equal(map.door_numbers.items[1].door, 1);
    assert_int_equal(map.door_numbers.items[2].door, 0);
}

TEST(spawns_and_objectives_keep_their_teams)
{
    const struct {
        const char *keys;
        NsMarkerKind kind;
        int team;
    } cases[] = {{"'info_player_defender'", NS_MARKER_SPAWN, 1},
                 {"'info_player_terrorist'", NS_MARKER_SPAWN, 0},
                 {"'info_player_teamspawn' 'TeamNum' '3'", NS_MARKER_SPAWN, 1},
                 {"'info_player_start'", NS_MARKER_SPAWN, NS_ANY_TEAM},
                 {"'info_player_start'}{'classname' 'info_player_attacker'", NS_MARKER_SPAWN, 0},
                 {"'neo_ghostspawnpoint' 'StartDisabled' '1'}{'classname' 'neo_ghostspawnpoint'",
                  NS_MARKER_GHOST, NS_ANY_TEAM},
                 {"'neo_juggernautspawnpoint'", NS_MARKER_JUGGERNAUT, NS_ANY_TEAM},
                 {"'neo_ghost_retrieval_point' 'team' '2'", NS_MARKER_CAPTURE, NS_ANY_TEAM},
                 {"'neo_ghost_retrieval_point' 'team' '1' 'Radius' '96'", NS_MARKER_CAPTURE, 1}};
    for (int i = 0; i < NS_COUNT_OF(cases); i++) {
        read_entities(text_of("'classname' %s 'origin' '4 5 6'", cases[i].keys));
        assert_int_equal(map.markers.count, 1);
        const NsMarker *marker = &map.markers.items[0];
        assert_int_equal(marker->kind, cases[i].kind);
        assert_int_equal(marker->team, cases[i].team);
        assert_true(marker->from_game && ns_within(marker->position, ns_vec(4, 5, 6), 0));
    }
    assert_near(map.markers.items[0].radius_u, 96, 0);
}

RUN_TESTS(CASE(each_class_blocks_opens_or_breaks_by_its_keys),
          CASE(a_brush_entity_is_moved_turned_and_named), CASE(doors_go_where_their_keys_say),
          CASE(what_rides_a_door_does_not_stay_in_the_doorway),
          CASE(a_loose_prop_is_a_box_with_its_models_mass),
          CASE(triggers_act_only_where_their_meaning_is_plain),
          CASE(what_is_not_modelled_is_named_with_its_place),
          CASE(drills_number_first_the_doors_that_a_player_could_walk_through),
          CASE(spawns_and_objectives_keep_their_teams))

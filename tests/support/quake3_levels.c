#include "tests/support/quake3_levels.h"

enum { MOVER_AREA = 1024, WALK = 2, LEDGE = 7, WATER_JUMP = 9, ELEVATOR = 11 };

const Q3Map Q3_MILL = {
    .entities = "{'classname' 'worldspawn'}"
                "{'classname' 'info_player_deathmatch' 'origin' '-200 0 24'}"
                "{'classname' 'info_player_deathmatch' 'origin' '600 0 224'}"
                "{'classname' 'ammo_rockets' 'origin' '-300 40 24' 'wait' '1'}"
                "{'classname' 'ammo_slugs' 'origin' '650 40 224' 'wait' '1'}"
                "{'classname' 'func_door' 'model' '*1' 'targetname' 'gate' 'angle' '-1' 'wait' '4'}"
                "{'classname' 'func_button' 'model' '*2' 'target' 'gate' 'angle' '180'}"
                "{'classname' 'func_plat' 'model' '*3' 'height' '200'}"
                "{'classname' 'trigger_multiple' 'model' '*4' 'target' 'gate'}",
    .brushes = {{.box = {{-415, -115, -16}, {315, 115, 0}}},
                {.box = {{315, -115, -216}, {415, 115, -200}}},
                {.box = {{415, -115, -16}, {715, 115, 200}}},
                {.box = {{-431, -115, 0}, {-415, 115, 500}}},
                {.box = {{715, -115, 0}, {731, 115, 500}}},
                {.box = {{-415, -131, 0}, {715, -115, 500}}},
                {.box = {{-415, 115, 0}, {715, 131, 500}}},
                {{{22, -115, 0}, {38, 115, 120}}, .model = 1},
                {{{-415, -16, 16}, {-403, 16, 48}}, .model = 2},
                {{{315, -115, 0}, {415, 115, 200}}, .model = 3},
                {{{130, -115, 0}, {150, 115, 60}}, .model = 4}}};

const Q3Mesh Q3_MILL_MESH = {.areas = {{-400, 5, .z = 0},
                                       {5, 55, .z = 0, .contents = MOVER_AREA | 1 << 24},
                                       {55, 300, .z = 0},
                                       {300, 400, .z = 0},
                                       {400, 700, .z = 200}},
                             .links = {{1, 2, WALK, {5, 0, 0}, {10, 0, 0}},
                                       {2, 1, WALK, {5, 0, 0}, {0, 0, 0}},
                                       {2, 3, WALK, {55, 0, 0}, {60, 0, 0}},
                                       {3, 2, WALK, {55, 0, 0}, {50, 0, 0}},
                                       {3, 5, ELEVATOR, {290, 0, 0}, {440, 0, 200}},
                                       {4, 3, WALK, {300, 0, 0}, {295, 0, 0}},
                                       {5, 3, LEDGE, {400, 0, 200}, {250, 0, 0}}},
                             .lift_model = 3};

const Q3Map Q3_POOL = {.entities = "{'classname' 'worldspawn'}"
                                   "{'classname' 'info_player_deathmatch' 'origin' '-200 0 24'}"
                                   "{'classname' 'ammo_rockets' 'origin' '-300 40 24' 'wait' '1'}"
                                   "{'classname' 'ammo_slugs' 'origin' '650 40 24' 'wait' '1'}",
                       .brushes = {{.box = {{-415, -115, -216}, {-15, 115, 0}}},
                                   {.box = {{-15, -115, -216}, {315, 115, -200}}},
                                   {.box = {{315, -115, -216}, {715, 115, 0}}},
                                   {{{-15, -115, -200}, {315, 115, -8}}, .shader = Q3_WATER}}};

const Q3Mesh Q3_POOL_MESH = {.areas = {{-400, 0, .z = 0},
                                       {0, 300, .z = -200, .contents = 1, .liquid = true},
                                       {300, 700, .z = 0}},
                             .links = {{1, 2, LEDGE, {0, 0, 0}, {30, 0, -40}},
                                       {2, 1, WATER_JUMP, {5, 0, -40}, {-10, 0, 0}},
                                       {2, 3, WATER_JUMP, {295, 0, -40}, {310, 0, 0}},
                                       {3, 2, LEDGE, {300, 0, 0}, {270, 0, -40}}}};

void start_level(Bed *bed, Q3Map map, const Q3Mesh *mesh, const char *entities, const char *arms,
                 const char *const *settings)
{
    map.entities = text_of("%s%s", map.entities, entities);
    open_bed(bed, write_q3(mesh != NULL ? "level" : "bare", &map, mesh), arms, settings);
    start_match(bed, 0);
}

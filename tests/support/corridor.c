#include "tests/support/corridor.h"

#include "sim/core/bot.h"
#include "tests/support/nav_writer.h"

void open_corridor(Bed *bed, Corridor corridor)
{
    VbspFile file = {.entities = corridor.entities,
                     .brushes = {{.box = {{-512, -64, 0}, {512, -48, 400}}},
                                 {.box = {{-200, 48, 0}, {200, 64, 400}}}}};
    const NsBox leaf = {{-1, 0, 0}, {1, 96, 100}};
    file.pakfile[0] = (NamedBlob){"models/door.phy", phy_blob(&leaf, 1, 30)};
    for (int i = 0; i < NS_COUNT_OF(corridor.brushes); i++) {
        file.brushes[2 + i] = corridor.brushes[i];
    }
    write_vbsp("corridor.bsp", &file);
    NavFile mesh = {.areas = {{-500, -40, -200, 40, .east = 2},
                              {-200, -40, 200, 40, .east = 3, .west = 1},
                              {200, -40, 500, 40, .west = 2}}};
    if (corridor.has_way_round) {
        mesh.areas[0].south = 4;
        mesh.areas[2].south = 6;
        mesh.areas[3] = (NavArea){-500, 40, -240, 500, .north = 1, .east = 5};
        mesh.areas[4] = (NavArea){-240, 400, 240, 500, .east = 6, .west = 4};
        mesh.areas[5] = (NavArea){240, 40, 500, 500, .north = 3, .west = 5};
    }
    write_nav("corridor.nav", &mesh);
    write_json("ends.json", "{'spawns': [{'position': [-420, 0, 0]}],"
                            "'objectives': [{'type': 'goal', 'position': [420, 0, 0]}]}");
    open_bed(
        bed,
        write_json("corridor.json", "{'maps': [{'file': 'corridor.bsp', 'overlay': 'ends.json'}]}"),
        "master",
        NS_NAMES("mode=trips", "bots=1", "trips.limit=1", "seconds=60", corridor.setting));
    start_match(bed, 0);
}

double seconds_to_arrive(Bed *bed)
{
    play_seconds(bed, 60);
    const double seconds =
        count_events(bed, "arrival") > 0 ? nth_event(bed, "arrival", 0)->value : INFINITY;
    close_bed(bed);
    return seconds;
}

void hold_at(Bed *bed, NsVec3 feet, double seconds)
{
    NsBot *bot = ns_play_bot(bed->play, 0);
    for (int i = ns_ticks(bed->play->profile, (float)seconds); i > 0; i--) {
        ns_bot_place(bed->play, bot, ns_raised(feet, NS_SKIN_U), bot->view.facing);
        bot->input = (NsInput){0};
        step_match(bed);
    }
}

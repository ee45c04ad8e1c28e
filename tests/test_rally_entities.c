/* Q3Rally's entities, from each kind of file. */
#include "tests/support/support.h"

TEST(the_hairpin_has_every_variant)
{
    NsMap map;
    load_source(&map, (NsMapSource){.file = "maps/hairpin.ent", .for_cars = true});
    unsigned variants = 0;
    for (int i = 0; i < map.track.nodes.count; i++) {
        variants |= map.track.nodes.items[i].variants;
    }
    assert_int_equal(variants, NS_EVERY_VARIANT);
    assert_int_equal(ns_map_use(&(NsMapSource){.file = "maps/hairpin.ent"}), NS_USE_RACING);
    ns_map_free(&map);
}

RUN_TESTS(CASE(the_hairpin_has_every_variant))

/* Digests that every compiler and processor must give. A change to how bots behave changes some,
 * and the failure prints the new ones; a change that is only for speed changes none. */
#include <inttypes.h>

#include "nav/base/hash.h"
#include "sim/parts/entities/doors.h"
#include "tests/support/nav_writer.h"
#include "tests/support/quake3_levels.h"
#include "tests/support/vbsp_writer.h"

/* Debian builds Recast and Detour to fuse multiplies with adds on Arm, which rounds differently. */
#ifdef __aarch64__
#define BY_PROCESSOR(x86, arm) (arm)
#else
#define BY_PROCESSOR(x86, arm) (x86)
#endif

#define SHOVED "props.scatter=8", "shoves.per_minute=10", "seconds=30"
#define TRIPS "mode=trips", "bots=4", "seconds=30"
#define SAMPLE_FOLDER "../shared/data/"
#define UNRECORDED 0

/* What a match must meet, or its row guards less than it seems to. */
enum Feature {
    DOOR = 1 << 0, /* every one of the map's, opened or broken */
    JUMP_PAD = 1 << 1,
    TELEPORTER = 1 << 2,
    HAZARD = 1 << 3,
    LADDER = 1 << 4,
    ARM_MESH = 1 << 5,
    ARRIVAL = 1 << 6,
};

typedef struct Row {
    const char *file, *arm;
    const char *const *settings;
    uint64_t digest;
    uint64_t outcome_hash; /* of the events, metrics and health, which the digest leaves out */
    unsigned features;
} Row;

static const Row BUNDLED[] = {
    {"maps/tower.json", "master", NS_NAMES("mode=trips", SHOVED), 0x0ee6f4edfd051cdd,
     0x659d3b1975cccace, 0},
    {"maps/tower.json", "re-check", NS_NAMES("mode=ctg", SHOVED), 0x74c49272119c81d7,
     0xacd2e51b24608490, 0},
    {"maps/tower.json", "detour-condition", NS_NAMES("mode=tdm", SHOVED), 0x86d09f5fbfb7f11b,
     0xa498299267eb0144, 0},
    {"maps/depot.json", "above-path", NS_NAMES("mode=dm", SHOVED), 0xde5243c955eed8e7,
     0x3dab99563cc5eb37, 0},
    {"maps/depot.json", "ledge-walk-off", NS_NAMES("mode=jgr", SHOVED), 0xdbd90f64d2ba1b2e,
     0xc1a8f17f4ad4fac5, 0},
    {"maps/terrain.json", "master", NS_NAMES("mode=trips", "bots=8", "seconds=30"),
     0x8001efd52ec5ee18, 0xce39b3d50eb50a12, 0},
    {"scenarios/sunk-mesh.json", "re-check", NS_NAMES("seconds=20"), 0xd949ba33822796fe,
     0x2dd2383769c86618, 0},
    {"scenarios/door-leaf-drill.json", "master", NULL, 0xe9d191911999f6ba, 0x6d6004f3eae2b8eb, 0},
    {"maps/cloister.json", "funnel-dynamic", NS_NAMES("mode=trips", "body.kind=disc", "seconds=30"),
     0x977c14da47852d83, 0xc2c31ff935e5e327, 0},
    {"maps/tower.json", "detour-corridor", NS_NAMES("mode=trips", "seconds=20"),
     BY_PROCESSOR(0xc6aca313409c9663, 0x033f884103bc0116),
     BY_PROCESSOR(0xbe3fe9fd9ed98317, UNRECORDED), 0},
    {"maps/tower.json", "detour-crowd", NS_NAMES("mode=trips", "seconds=10"),
     BY_PROCESSOR(0x3143368820134727, 0xa7755c9d2deed1fc),
     BY_PROCESSOR(0x5c1a1cc088602a6f, UNRECORDED), 0},
    {"maps/gates.json", "grid-chase", NS_NAMES("mode=chase", "seconds=30"), 0x28f9d2ce768d8636,
     0x4bf99b095c232f86, 0},
    {"maps/gates.json", "grid-round", NS_NAMES("mode=chase", "seconds=30"), 0x25fe9484bdd28228,
     0x30ad75b1119579e0, 0},
    {"maps/hairpin.ent", "master", NS_NAMES("seconds=40"), 0x16370c4c85e92f87, 0xf61c24668dad0c2d,
     0},
    {"maps/oval.map", "master", NS_NAMES("seconds=40"), 0x0b103c74648d7b98, 0x0699f42c16c917ce, 0},
    {"maps/arena.json", "master", NS_NAMES("seconds=60"), 0xb83d3888a661574c, 0x79c4dc71fdaa0a2a,
     0},
};

static const Row WRITTEN[] = {
    {"doors.bsp", "master", NS_NAMES(TRIPS), 0xd500f8b1e026ca11, 0x4ba2dfefe6fc3b14,
     DOOR | HAZARD | ARRIVAL},
    {"doors.bsp", "re-check", NS_NAMES("mode=dm", "bots=4", "seconds=30"), 0x86487a419f5c245e,
     0x4c4d6dbd640249d8, DOOR},
    {"loft.nav", "master", NS_NAMES(TRIPS), 0x7f528a62eec8d793, 0xaefc2564b0113d80,
     LADDER | ARRIVAL},
    {"course.bsp", "master", NS_NAMES(TRIPS), 0x40345715fc8f458b, 0xc2c3d26d68bb0700,
     JUMP_PAD | TELEPORTER | ARRIVAL},
    {"lava.bsp", "master", NS_NAMES(TRIPS), 0xd10a385fb88ca4e9, 0x1d61693a0a7569e1, HAZARD},
    {"course.bsp", "quake3", NS_NAMES(TRIPS), 0xf22f5b1abf8a7155, 0xfcea73b217ec7a4d,
     JUMP_PAD | TELEPORTER | ARRIVAL},
    {"mill.bsp", "quake3", NS_NAMES("mode=items", "seconds=60"), 0xccfe1f8ff4dd8734,
     0x3fbc120c1db3c2a4, 0},
    {"pool.bsp", "quake3", NS_NAMES("mode=items", "seconds=60"), 0x32dc185dd6ced7a4,
     0x9c90d3763648ff30, 0},
    {"meshes.json", "master,narrow", NS_NAMES(TRIPS), 0x006b86d130c94d83, 0x3c00b0fa7aeac88d,
     ARM_MESH | ARRIVAL},
};

static const Row SAMPLES[] = {
    {"source/cstrike/maps/gg_fy_funtimes.bsp", "master", NS_NAMES("mode=tdm", "seconds=20"),
     0xcbb658b10ac5c598, 0x367660614747af16, 0},
    {"source/wet-and-doors/MkZk_House1_v1.bsp", "re-check", NS_NAMES(TRIPS), 0xacbc965b2646ea8a,
     0xeddebd06eb3439c0, ARRIVAL},
    {"source/tf/maps/arena_byre.nav", "master", NS_NAMES(TRIPS), 0xed3c4c0d24f5a352,
     0x80874e3c2634052a, ARRIVAL},
    {"recast/dungeon.obj", "master", NS_NAMES(TRIPS),
     BY_PROCESSOR(0x20ee451f8f79ec1a, 0xa97bea998c39520f),
     BY_PROCESSOR(0x4438465868aca6c8, 0x5541898ac63b1a58), ARRIVAL},
};

static const Row OPENARENA_MAPS[] = {
    {"oa_koth2", "master", NS_NAMES("mode=dm", "seconds=30"), 0xa54c4552312e02d1,
     0x38a8b33168fde121, 0},
    {"am_underworks2", "quake3", NS_NAMES("mode=items", "seconds=120"), 0xa84b2e6f863d4e82,
     0x69a9e7931dc81cec, 0},
    {"am_underworks2", "master", NS_NAMES(TRIPS), 0x3e2644ec068610e3, 0x673e1d027b644de4, ARRIVAL},
};

/* A corridor through a sliding door, a hinged one, a pane and a fire, with a mesh of its own and
 * another for an arm. */
static void write_source_maps(void)
{
    write_vbsp("doors.bsp",
               &(VbspFile){
                   .entities =
                       "{'classname' 'info_player_start' 'origin' '-420 0 1'}"
                       "{'classname' 'info_player_start' 'origin' '420 0 1'}"
                       "{'classname' 'func_door' 'model' '*1' 'spawnflags' '1024' 'movedir' '-90 0 "
                       "0' 'speed' '100' 'wait' '1'}"
                       "{'classname' 'func_door_rotating' 'model' '*2' 'spawnflags' '1024' "
                       "'origin' '0 -48 0' 'distance' '90' 'speed' '100' 'wait' '1'}"
                       "{'classname' 'func_breakable' 'model' '*3' 'health' '20'}"
                       "{'classname' 'trigger_hurt' 'model' '*4' 'spawnflags' '1' 'damage' '10'}",
                   .brushes = {{.box = {{-512, -64, 0}, {512, -48, 128}}},
                               {.box = {{-512, 48, 0}, {512, 64, 128}}},
                               {{{-254, -48, 0}, {-246, 48, 108}}, .model = 1},
                               {{{-2, 0, 0}, {2, 96, 108}}, .model = 2},
                               {{{248, -48, 0}, {252, 48, 108}}, .model = 3},
                               {{{-190, -48, 0}, {-150, 48, 64}}, .model = 4}}});
    NavFile mesh = {.areas = {{-500, -40, -250, 40, .east = 2},
                              {-250, -40, 10, 40, .east = 3, .west = 1},
                              {10, -40, 250, 40, .east = 4, .west = 2},
                              {250, -40, 500, 40, .west = 3}}};
    write_nav("doors.nav", &mesh);
    mesh.areas[1].y0 = mesh.areas[2].y0 = 0;
    write_nav("narrow.nav", &mesh);
    write_json(
        "meshes.json",
        "{'maps': ['doors.bsp'], 'arms': ['master', {'name': 'narrow', 'mesh': 'narrow.nav'}]}");

    /* With no geometry beside it, its world is inferred. */
    write_nav("loft.nav", &(NavFile){.areas = {{20, 0, 200, 200, .west = 3},
                                               {200, 0, 400, 200, .z = 256},
                                               {-400, 0, 20, 200, .east = 1}},
                                     .ladder = {{200, 100, 0}, {200, 100, 256}, 3, 1, 2}});
}

static void write_quake3_maps(void)
{
    write_q3("course", &Q3_COURSE, &Q3_COURSE_MESH);
    write_q3("mill", &Q3_MILL, &Q3_MILL_MESH);
    write_q3("pool", &Q3_POOL, &Q3_POOL_MESH);
    Q3Map lava = Q3_COURSE;
    /* The world's brushes come before those of the triggers. */
    lava.brushes[6] = lava.brushes[5];
    lava.brushes[5] = lava.brushes[4];
    lava.brushes[4] = (Q3Brush){{{-140, -85, 0}, {-80, 85, 40}}, .shader = Q3_LAVA};
    write_q3("lava", &lava, &Q3_COURSE_MESH);
}

static unsigned features_of_bot(const NsPlay *play, const NsBot *bot)
{
    const NsMap *map = play->stage->map;
    unsigned met = bot->body.on_ladder ? LADDER : 0;
    if (bot->alive && bot->body.trigger != NS_NO_TRIGGER && map->triggers.count > 0) {
        met |=
            map->triggers.items[bot->body.trigger].kind == NS_TRIGGER_PUSH ? JUMP_PAD : TELEPORTER;
    }
    for (int i = 0; i < map->hazards.count; i++) {
        if (bot->health < bot->profile.health &&
            ns_box_overlaps(map->hazards.items[i].volume.bounds, ns_body_box(&bot->body))) {
            met |= HAZARD;
        }
    }
    return met;
}

/* Plays to the end, and gives the features that were met. Health is hashed at every tick, as harm
 * that kills nobody shows nowhere else. */
static unsigned play_and_watch(Bed *bed, uint64_t *health_hash)
{
    const NsPlay *play = bed->play;
    bool *moved = ns_allocated(calloc((size_t)play->stage->map->doors.count + 1, sizeof *moved));
    int moved_count = 0;
    unsigned met = play->mesh_index > 0 ? ARM_MESH : 0;
    while (step_match(bed)) {
        for (int i = 0; i < play->bot_count; i++) {
            met |= features_of_bot(play, &play->bots[i]);
            *health_hash = hash_number(*health_hash, play->bots[i].health);
        }
        for (int i = 0; i < play->stage->map->doors.count; i++) {
            moved_count += !moved[i] && ns_doors_of(play)[i].stage != 0;
            moved[i] |= ns_doors_of(play)[i].stage != 0;
        }
    }
    free(moved);
    met |= moved_count > 0 && moved_count == play->stage->map->doors.count ? DOOR : 0;
    return met | (count_events(bed, "arrival") > 0 ? ARRIVAL : 0);
}

/* Metrics are summed by name, so that neither their order nor another mode's new one matters.
 * What bots were doing only divides up the episodes, and test_short_report checks that. */
static uint64_t hash_outcome(const Bed *bed)
{
    uint64_t hash = 0;
    for (int i = 0; ns_metric_at(i) != NULL; i++) {
        if (bed->play->metrics[i] != 0 && !isnan(bed->play->metrics[i]) &&
            strstr(ns_metric_at(i)->name, "stuck_while_") == NULL) {
            hash += hash_number(ns_hash_text(0, ns_metric_at(i)->name), bed->play->metrics[i]);
        }
    }
    for (int i = 0; i < bed->events.count; i++) {
        hash = hash_event(hash, &bed->events.items[i]);
    }
    return hash;
}

/* The last of a row's arms plays. The samples are seeded by a name, and the rest as they come. */
static void check_rows(const char *prefix, const Row *rows, int count)
{
    int changed = 0;
    for (const Row *row = rows; row < rows + count; row++) {
        Bed bed;
        NsArena arena = {0};
        const char *name = rows == SAMPLES ? ns_path_stem(&arena, row->file) : NULL;
        open_bed_with(
            &bed, text_of("%s%s", prefix, row->file),
            &(NsOverrides){.assignments = row->settings, .arms = row->arm, .map.name = name});
        start_match(&bed, strchr(row->arm, ',') != NULL);
        uint64_t health_hash = 0;
        const unsigned missed = row->features & ~play_and_watch(&bed, &health_hash);
        const uint64_t outcome_hash = ns_hash_word(hash_outcome(&bed), health_hash);
        if (missed != 0 || bed.play->digest != row->digest ||
            (row->outcome_hash != UNRECORDED && outcome_hash != row->outcome_hash)) {
            print_message(
                "# row %d, %s on %s: 0x%016" PRIx64 ", 0x%016" PRIx64 ", features missed: %#x\n",
                (int)(row - rows) + 1, row->arm, row->file, bed.play->digest, outcome_hash, missed);
            changed++;
        }
        close_bed(&bed);
        ns_arena_free(&arena);
    }
    assert_int_equal(changed, 0);
}

TEST(every_mode_and_follower_gives_its_golden_digest)
{
    check_rows("", BUNDLED, NS_COUNT_OF(BUNDLED));
}

TEST(game_formats_and_their_entities_give_their_golden_digests)
{
    write_source_maps();
    write_quake3_maps();
    NsMap map;
    load_map(&map, scratch("doors.bsp"));
    assert_int_equal(map.door_numbers.count, 3);
    ns_map_free(&map);
    check_rows(scratch(""), WRITTEN, NS_COUNT_OF(WRITTEN));
}

TEST(real_maps_give_their_golden_digests)
{
    for (int i = 0; i < NS_COUNT_OF(SAMPLES); i++) {
        needed(text_of(SAMPLE_FOLDER "%s", SAMPLES[i].file));
    }
    check_rows(SAMPLE_FOLDER, SAMPLES, NS_COUNT_OF(SAMPLES));
}

TEST(openarena_maps_give_their_golden_digests)
{
    check_rows(text_of("%s:", needed(PATCH_085)), OPENARENA_MAPS, NS_COUNT_OF(OPENARENA_MAPS));
}

RUN_TESTS(CASE(every_mode_and_follower_gives_its_golden_digest),
          CASE(game_formats_and_their_entities_give_their_golden_digests),
          CASE(real_maps_give_their_golden_digests), CASE(openarena_maps_give_their_golden_digests))

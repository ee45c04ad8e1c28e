/* Replays physics steps that were recorded in OpenArena, each by itself, and counts those that the
 * body quake3 reproduces. Usage: steps [--misses] [MAP.csv]... */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "nav/base/file.h"
#include "sim/core/scene/profiles.h"
#include "sim/parts/bodies/quake3/player.h"
#include "sim/parts/entities/movers.h"

#define RECORDINGS "../shared/openarena/traces/*.csv"
#define ARCHIVES "/usr/share/games/openarena/baseoa/*.pk3"

static const float TOLERANCE = 0.01f; /* in u, and in u/s */
enum { CROUCHED = 1, JUMP_HELD = 2, KNOCKED_BACK = 64, WATER_JUMPING = 256, IN_THE_AIR = 1023 };
enum { COLUMNS_MAX = 64, LINE_BYTES = 2048 };

typedef struct Row {
    char header[LINE_BYTES];
    const char *names[COLUMNS_MAX];
    double values[COLUMNS_MAX];
    int count;
} Row;

typedef struct Tally {
    int steps, same;
} Tally;

static float number(const Row *row, const char *name)
{
    for (int i = 0; i < row->count; i++) {
        if (strcmp(row->names[i], name) == 0) {
            return (float)row->values[i];
        }
    }
    fprintf(stderr, "steps: there is no column %s\n", name);
    exit(2);
}

static NsVec3 vector(const Row *row, const char *x, const char *y, const char *z)
{
    return ns_vec(number(row, x), number(row, y), number(row, z));
}

static int16_t angle(const Row *row, const char *own, const char *added)
{
    return (int16_t)(uint16_t)((int)number(row, own) + (int)number(row, added));
}

/* Only the mover that the step met is known, so the others are taken away. */
static void place_movers(NsScene *scene, const NsMap *map, const Row *row)
{
    const int met = ns_map_mover_of_model(map, (int)number(row, "model"));
    for (int i = 0; i < map->movers.count; i++) {
        NsMoverState state = {.mover = &map->movers.items[i], .solid = i};
        ns_mover_put(scene, &state,
                     i == met ? vector(row, "model_x", "model_y", "model_z")
                              : ns_vec(0.0f, 0.0f, 4 * NS_COORDINATE_MAX_U));
    }
}

static bool reproduces(NsScene *scene, NsProfile profile, const Row *row, bool shows_misses)
{
    const unsigned flags = (unsigned)number(row, "pm_flags0");
    profile.gravity_u_per_s2 = number(row, "gravity");
    profile.normal_u_per_s = number(row, "speed");
    NsBody body;
    ns_body_place(&body, scene, &profile, 0,
                  ns_raised(vector(row, "x0", "y0", "z0"), -NS_QUAKE3_ORIGIN_HEIGHT_U));
    body.velocity = vector(row, "vx0", "vy0", "vz0");
    body.on_ground = number(row, "ground0") != IN_THE_AIR;
    body.crouched = flags & CROUCHED;
    body.jump_held = flags & JUMP_HELD;
    body.water_jumping = flags & WATER_JUMPING;
    body.glide_left_s = flags & KNOCKED_BACK ? number(row, "pm_time0") / 1000 : 0.0f;
    NsQ3Player player = {.timer_us = 1000 * (int)number(row, "pm_time0")};
    const NsPlayerCommand command = {(int8_t)number(row, "forward"), (int8_t)number(row, "right"),
                                     (int8_t)number(row, "up"), angle(row, "pitch", "delta_pitch"),
                                     angle(row, "yaw", "delta_yaw")};
    ns_q3_player_step(&body, &player, scene, command, false);
    const float off_u = ns_distance(ns_raised(body.position, NS_QUAKE3_ORIGIN_HEIGHT_U),
                                    vector(row, "x1", "y1", "z1"));
    const float off_u_per_s = ns_distance(body.velocity, vector(row, "vx1", "vy1", "vz1"));
    const bool same = off_u <= TOLERANCE && off_u_per_s <= TOLERANCE / profile.tick_s;
    if (!same && shows_misses) {
        printf("  at %.0f ms, from %.3f %.3f %.3f: off by %.3f u and %.3f u/s\n", number(row, "ms"),
               number(row, "x0"), number(row, "y0"), number(row, "z0"), off_u, off_u_per_s);
    }
    return same;
}

static Tally replay(FILE *in, const NsMap *map, const NsProfile *profile, bool shows_misses)
{
    NsArena arena = {0};
    NsScene scene = ns_scene_make(&arena, &map->world, profile, NULL, 0, 1);
    ns_scene_add_moving(&scene, &arena, map->movers.count);
    ns_scene_add_liquids(&scene, &arena, map->liquids.items, map->liquids.count);
    Row row = {0};
    Tally tally = {0, 0};
    char *rest = fgets(row.header, LINE_BYTES, in);
    for (const char *name; row.count < COLUMNS_MAX && (name = strtok(rest, ",\r\n")) != NULL;
         rest = NULL) {
        row.names[row.count++] = name;
    }
    for (char line[LINE_BYTES]; fgets(line, sizeof line, in) != NULL;) {
        rest = line;
        for (int i = 0; i < row.count; i++) {
            row.values[i] = strtod(rest, &rest);
            rest += *rest == ',';
        }
        if (number(&row, "pm_type") == 0) {
            place_movers(&scene, map, &row);
            tally.steps++;
            tally.same += reproduces(&scene, *profile, &row, shows_misses);
        }
    }
    ns_arena_free(&arena);
    return tally;
}

/* As in the game, the archive that sorts last wins. */
static bool load_stock_map(NsMap *map, const char *name, const NsAgent *agent, NsArena *arena)
{
    glob_t archives = {0};
    glob(ARCHIVES, 0, NULL, &archives);
    bool found = false;
    for (size_t i = archives.gl_pathc; i-- > 0 && !found;) {
        NsError error;
        const NsMapSource source = {
            .file = ns_arena_printf(arena, "%s:%s", archives.gl_pathv[i], name)};
        found = ns_map_load(map, &source, agent, &error);
    }
    globfree(&archives);
    return found;
}

int main(int argc, char **argv)
{
    const bool shows_misses = argc > 1 && strcmp(argv[1], "--misses") == 0;
    glob_t files = {0};
    if (argc == 1 + shows_misses) {
        glob(RECORDINGS, 0, NULL, &files);
    }
    for (int i = 1 + shows_misses; i < argc; i++) {
        glob(argv[i], GLOB_NOCHECK | (files.gl_pathc > 0 ? GLOB_APPEND : 0), NULL, &files);
    }
    NsGame game;
    ns_game_built_in(&game, "quake3");
    NsArena arena = {0};
    Tally total = {0, 0};
    int status = 0;
    for (size_t i = 0; i < files.gl_pathc && status == 0; i++) {
        const char *name = ns_path_stem(&arena, files.gl_pathv[i]);
        FILE *in = fopen(files.gl_pathv[i], "r");
        NsMap map;
        if (in != NULL && load_stock_map(&map, name, &game.classes[0].agent, &arena)) {
            const Tally tally = replay(in, &map, &game.classes[0], shows_misses);
            printf("%-16s %6d of %6d\n", name, tally.same, tally.steps);
            total = (Tally){total.steps + tally.steps, total.same + tally.same};
            ns_map_free(&map);
        } else {
            fprintf(stderr, "steps: cannot read %s, or its map in %s\n", files.gl_pathv[i],
                    ARCHIVES);
            status = 2;
        }
        if (in != NULL) {
            fclose(in);
        }
    }
    printf("%d of %d steps\n", total.same, total.steps);
    ns_arena_free(&arena);
    globfree(&files);
    return status;
}

#include "tests/support/ring.h"

#include <string.h>

#include "nav/base/trig.h"
#include "tests/support/support.h"
#include "tests/support/writing.h"

static const float RADIUS_U = 1500.0f;
static const double TURN_RADIANS = 360.0 * NS_RADIANS_PER_DEGREE;
enum { NODES = 16, FRAME_MS = 16 };

const char RING_CHECKPOINTS[] =
    ", 'checkpoints': [{'number': 2, 'min': [-2000, -8, 0], 'max': [-800, 8, 200]},"
    " {'number': 1, 'min': [-8, 800, 0], 'max': [8, 2000, 200]},"
    " {'type': 'startfinish', 'laps': 4, 'min': [800, -8, 0], 'max': [2000, 8, 200]},"
    " {'number': 3, 'min': [-8, -2000, 0], 'max': [8, -800, 200]}]";

const char *ring_nodes(const char *keys, bool clockwise)
{
    const char *text = "";
    for (int i = 0; i < NODES; i++) {
        const NsVec3 at =
            ns_scale(ns_direction((clockwise ? -i : i) * TURN_RADIANS / NODES), RADIUS_U);
        text = text_of("{'order': %d, 'position': [%.0f, %.0f, 16]%s}%s%s", i, at.x, at.y, keys,
                       i > 0 ? ", " : "", text);
    }
    return text;
}

const char *write_deep(const char *path, const char *text)
{
    make_folders(path);
    return write_bytes(path, text, strlen(text));
}

const char *write_ring(const char *path, const char *solids, const char *keys)
{
    make_folders(path);
    return write_json(
        path, text_of("{'version': 1, 'solids': ["
                      "{'name': 'floor', 'min': [-2000, -2000, -16], 'max': [2000, 2000, 0]},"
                      "{'name': 'island', 'min': [-800, -800, 0], 'max': [800, 800, 200]},"
                      "{'name': 'west', 'min': [-2016, -2016, 0], 'max': [-2000, 2016, 200]},"
                      "{'name': 'east', 'min': [2000, -2016, 0], 'max': [2016, 2016, 200]},"
                      "{'name': 'south', 'min': [-2016, -2016, 0], 'max': [2016, -2000, 200]},"
                      "{'name': 'north', 'min': [-2016, 2000, 0], 'max': [2016, 2016, 200]}%s]%s}",
                      solids, keys));
}

const char *ring_ghost(NsGhost header, int lap_ms, double from, double to)
{
    const int count = 1 + (int)((to - from) * lap_ms / FRAME_MS);
    NsGhostFrame *frames = NS_NEW(NsGhostFrame, count);
    for (int i = 0; i < count; i++) {
        const double share = from + (double)i * FRAME_MS / lap_ms;
        const double radians =
            (ns_variant_is_reversed(header.variant) ? -share : share) * TURN_RADIANS;
        frames[i].time_ms = i * FRAME_MS;
        frames[i].position =
            ns_raised(ns_scale(ns_direction(radians), RADIUS_U), NS_GHOST_HEIGHT_U);
    }
    header.frames = frames;
    header.frame_count = count;
    char *written = NULL;
    size_t size = 0;
    FILE *out = ns_allocated(open_memstream(&written, &size));
    ns_ghost_write(&header, out);
    fclose(out);
    const char *text = text_of("%s", written);
    free(written);
    free(frames);
    return text;
}

void build_course(Built *built, const char *path, int variant, int cars)
{
    *built = (Built){.warnings = ""};
    load_source(&built->map, (NsMapSource){.file = path, .for_cars = true});
    NsTextList warnings = {0};
    NsError error;
    if (!ns_course_build(&built->course, &built->map, (NsCourseSpec){variant, 0, cars},
                         &built->arena, &warnings, &error)) {
        built->error = text_of("%s", error.message);
    }
    for (int i = 0; i < warnings.count; i++) {
        built->warnings = text_of("%s%s\n", built->warnings, warnings.items[i]);
    }
    free(warnings.items);
}

void free_course(Built *built)
{
    ns_arena_free(&built->arena);
    ns_map_free(&built->map);
}

/* Entity text in a file of its own. */
#include "nav/formats/quake3/bsp.h"

static bool refuse_brush(void *context, NsEntityScan *scan)
{
    (void)context;
    return NS_FAIL(scan->error, "%s: line %d: brushes are not supported", scan->path, scan->line);
}

static bool read_text(const NsReading *reading)
{
    NsArena scratch = {0};
    NsQ3Level level = {.map = reading->map, .path = reading->file->path};
    bool ok = ns_entities_read_file(&scratch, reading->file, refuse_brush, NULL, &level.entities,
                                    reading->error);
    level.placings = NS_ARENA_NEW(&scratch, NsQ3Placing, level.entities.count);
    ok = ok &&
         (!reading->source->for_cars || ns_q3_add_rally(&level, reading->role, reading->error));
    ns_arena_free(&scratch);
    return ok;
}

static NsMapUse use_of(const NsFile *file)
{
    NsArena scratch = {0};
    NsError ignored;
    NsEntities entities;
    const NsMapUse use =
        ns_entities_read_file(&scratch, file, refuse_brush, NULL, &entities, &ignored)
            ? ns_q3_use(&entities)
            : NS_USE_WALKING;
    ns_arena_free(&scratch);
    return use;
}

const NsFormat NS_FORMAT_RADIANT = {.name = "radiant",
                                    .profile = "quake3",
                                    .recognise = ns_entities_recognise,
                                    .read = read_text,
                                    .use = use_of};

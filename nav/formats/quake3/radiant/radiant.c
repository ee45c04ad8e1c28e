/* A Radiant .map, or an .ent, which is one with no brushes. Entity N has model N + 1.
 *
 * It reads classic, Valve 220 and brushDef brushes, and patchDef2 and patchDef3 curves.
 * func_group, func_detail and func_wall are part of the world. As an overlay on a .bsp or
 * another .map it gives only its entities, so that no brush is there twice. In an .ent, a model
 * "*N" is that model of the .bsp. */
#include <string.h>

#include "nav/formats/quake3/bsp.h"
#include "nav/formats/quake3/radiant/parts.h"
#include "nav/formats/quake3/solids.h"

/* Patches may have this many triangles more than the file has bytes. */
enum { SPARE_TRIANGLES = 100000 };

typedef struct Source {
    NsQ3Level level;
    NsRadiantParts parts;
    int *firsts; /* where each entity's parts start, and where the last one's end */
    NsQ3Placing *placings;
    long long triangles_left;
    int hollow_count, hollow_line; /* brushes that enclose nothing, and the first of them */
} Source;

/* Compilers melt these into the world. */
static bool is_of_world(const NsEntity *entity)
{
    return ns_entity_is(entity, "worldspawn") || ns_entity_is(entity, "func_group") ||
           ns_entity_is(entity, "func_detail") || ns_entity_is(entity, "func_wall");
}

/* With the planes counted from `origin`. */
static void add_piece(const Source *source, const NsRadiantPart *part, NsVec3 origin,
                      NsShape *shape)
{
    if (part->count == 0) {
        return;
    }
    ns_shape_add_piece(shape, source->parts.planes.items + part->first, part->count);
    for (int i = shape->planes.count - part->count; i < shape->planes.count; i++) {
        shape->planes.items[i].distance_u -= ns_dot(shape->planes.items[i].normal, origin);
    }
}

static NsShape shape_of_model(void *context, int model)
{
    const Source *source = context;
    NsShape shape = {0};
    for (int i = source->firsts[model - 1]; i < source->firsts[model]; i++) {
        const NsRadiantPart *part = &source->parts.list.items[i];
        if (part->width == 0 && part->kind != NS_SHADER_ORIGIN) {
            add_piece(source, part, source->placings[model - 1].origin, &shape);
        }
    }
    return shape;
}

static void add_patch(Source *source, const NsRadiantPart *part, NsVec3 shift, NsSolidInfo info)
{
    const NsQ3Patch patch = {.points = NS_NEW(NsVec3, part->count),
                             .width = part->width,
                             .height = part->height,
                             .layers = ns_q3_layers(ns_shader_contents(part->kind)),
                             .info = info};
    for (int i = 0; i < part->count; i++) {
        patch.points[i % part->height * part->width + i / part->height] =
            ns_add(source->parts.points.items[part->first + i], shift);
    }
    if (patch.layers != 0) {
        ns_q3_add_patch(&source->level.map->world, &patch, &source->triangles_left);
    }
    free(patch.points);
}

static void add_brush(Source *source, const NsRadiantPart *part, NsVec3 shift, NsSolidInfo info)
{
    NsShape shape = {0};
    add_piece(source, part, ns_vec(0.0f, 0.0f, 0.0f), &shape);
    if (!ns_q3_add_brush(source->level.map, &shape, shift, ns_shader_contents(part->kind), info) &&
        source->hollow_count++ == 0) {
        source->hollow_line = part->line;
    }
    ns_shape_free(&shape);
}

static void add_model(void *context, int model, NsVec3 origin, NsSolidInfo whole)
{
    Source *source = context;
    const NsVec3 shift = ns_sub(origin, source->placings[model - 1].origin);
    for (int i = source->firsts[model - 1]; i < source->firsts[model]; i++) {
        const NsRadiantPart *part = &source->parts.list.items[i];
        if (ns_q3_matters(ns_shader_contents(part->kind), whole)) {
            NsSolidInfo info = whole;
            info.is_slick = strstr(part->shader, "slick") != NULL;
            info.is_cushioned = strstr(part->shader, "cushion") != NULL;
            if (info.name == NULL) {
                info.name = ns_arena_printf(&source->level.map->arena, "textures/%s", part->shader);
            }
            (part->width > 0 ? add_patch : add_brush)(source, part, shift, info);
        }
    }
}

static void place_own_models(Source *source, NsArena *scratch)
{
    const NsEntities *entities = &source->level.entities;
    source->firsts = NS_ARENA_NEW(scratch, int, entities->count + 1);
    for (int entity = 0, i = 0; entity < entities->count; entity++) {
        NsQ3Placing *placing = &source->placings[entity];
        for (; i < source->parts.list.count && source->parts.list.items[i].entity == entity; i++) {
            if (is_of_world(&entities->items[entity])) {
                continue;
            }
            placing->model = entity + 1;
            if (source->parts.list.items[i].kind == NS_SHADER_ORIGIN) {
                NsShape shape = {0};
                const NsPose unmoved = ns_pose_at(ns_vec(0.0f, 0.0f, 0.0f));
                add_piece(source, &source->parts.list.items[i], unmoved.origin, &shape);
                const NsVec3 centre = ns_box_centre(ns_shape_bounds(&shape, &unmoved));
                placing->origin = ns_in_range(centre) ? centre : placing->origin;
                ns_shape_free(&shape);
            }
        }
        source->firsts[entity + 1] = i;
    }
    source->level.models = (NsQ3Models){source, add_model, shape_of_model};
}

/* For an .ent on a .bsp. */
static bool borrow_models(Source *source, NsQ3Bsp *bsp, const NsReading *reading)
{
    NsQ3Level *level = &source->level;
    ns_q3_bsp_open(bsp, reading, reading->geometry);
    level->models = ns_q3_bsp_models(bsp);
    for (int i = 0; i < level->entities.count && !bsp->in.failed; i++) {
        const NsEntity *entity = &level->entities.items[i];
        const int model = ns_entity_model(entity);
        if (model >= bsp->lumps[NS_Q3_MODELS].count) {
            return NS_FAIL(reading->error, "%s: \"model\" is *%d, but the last model of %s is *%d",
                           ns_q3_place(level, i), model, reading->geometry->path,
                           bsp->lumps[NS_Q3_MODELS].count - 1);
        }
        source->placings[i] =
            (NsQ3Placing){model > 0 ? model : 0, ns_entity_vector(entity, "origin")};
    }
    return !bsp->in.failed;
}

static bool add_world(Source *source, NsError *error)
{
    enum { MODEL_IS_CLIPPED = 2 };
    const NsQ3Level *level = &source->level;
    NsMap *map = level->map;
    int patches = 0;
    for (int i = 0; i < source->parts.list.count; i++) {
        patches += source->parts.list.items[i].width > 0;
    }
    map->facts.brushes += source->parts.list.count - patches;
    ns_map_add_count(map, NULL, "patches", patches);
    int clipped_models = 0;
    for (int i = 0; i < level->entities.count; i++) {
        const NsEntity *entity = &level->entities.items[i];
        if (is_of_world(entity)) {
            add_model(source, i + 1, ns_vec(0.0f, 0.0f, 0.0f), (NsSolidInfo){.in_mesh = true});
        }
        clipped_models +=
            ns_entity_is(entity, "misc_model") && ns_entity_has_flag(entity, MODEL_IS_CLIPPED);
    }
    if (!ns_q3_add_brush_entities(level, error)) {
        return false;
    }
    if (source->hollow_count > 0) {
        NS_MAP_WARN(map,
                    "%s: line %d: this brush encloses nothing within range, and is left out (%d "
                    "in all).",
                    level->path, source->hollow_line, source->hollow_count);
    }
    if (clipped_models > 0) {
        NS_MAP_WARN(map,
                    "%s: only its .bsp has the solids of a misc_model, so bots pass through %d "
                    "here.",
                    level->path, clipped_models);
    }
    return source->triangles_left >= 0 ||
           NS_FAIL(error, "%s: its patches need far more triangles than the file has bytes",
                   level->path);
}

/* Then the same brushes and spawns are there already. */
static bool lies_on_quake3_map(const NsReading *reading)
{
    return reading->geometry != NULL && reading->map->facts.brushes > 0 &&
           (NS_FORMAT_QUAKE3_BSP.recognise(reading->geometry) ||
            ns_entities_recognise(reading->geometry));
}

static bool add_contents(Source *source, const NsReading *reading)
{
    NsQ3Level *level = &source->level;
    const bool has_parts = source->parts.list.count > 0;
    level->placings = source->placings =
        NS_ARENA_NEW(reading->scratch, NsQ3Placing, level->entities.count);
    place_own_models(source, reading->scratch);
    NsQ3Bsp bsp = {0};
    if (reading->role == NS_ROLE_MAP && !has_parts) {
        level->map->facts.format = "ent";
    }
    if (reading->role == NS_ROLE_OVERLAY && lies_on_quake3_map(reading)) {
        if (!reading->source->for_cars) {
            NS_MAP_WARN(level->map,
                        "%s: on a Quake III map only its rally entities count, and walkers have no "
                        "use for them.",
                        level->path);
        } else if (!has_parts && NS_FORMAT_QUAKE3_BSP.recognise(reading->geometry) &&
                   !borrow_models(source, &bsp, reading)) {
            return false;
        }
    } else if (reading->role != NS_ROLE_ROUTES) {
        if (has_parts && !add_world(source, reading->error)) {
            return false;
        }
        if (has_parts || !reading->source->for_cars) {
            ns_q3_add_markers(level);
        }
    }
    return ns_q3_add_rally(level, reading) && !bsp.in.failed;
}

static bool read_radiant(const NsReading *reading)
{
    Source source = {
        .level = {.map = reading->map, .path = reading->file->path, .source = reading->source},
        .triangles_left = (long long)reading->file->size + SPARE_TRIANGLES};
    return ns_radiant_read(reading->scratch, reading->file, &source.level.entities, &source.parts,
                           reading->error) &&
           add_contents(&source, reading);
}

static NsMapUse use_of(NsArena *scratch, const NsFile *file)
{
    NsEntities entities;
    NsRadiantParts parts;
    NsError ignored;
    return ns_radiant_read(scratch, file, &entities, &parts, &ignored) ? ns_q3_use(&entities)
                                                                       : NS_USE_WALKING;
}

const NsFormat NS_FORMAT_RADIANT = {.name = "radiant-map",
                                    .profile = "quake3",
                                    .may_overlay = true,
                                    .is_editor_file = true,
                                    .recognise = ns_entities_recognise,
                                    .read = read_radiant,
                                    .use = use_of};

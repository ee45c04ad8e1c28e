/* The brushes of the world and of brush entities. */
#include "nav/formats/source_bsp/import.h"

#include "nav/space/brush.h"

enum {
    CONTENTS_SOLID = 0x1,
    CONTENTS_WINDOW = 0x2,
    CONTENTS_GRATE = 0x8,
    CONTENTS_SLIME = 0x10,
    CONTENTS_WATER = 0x20,
    CONTENTS_MOVEABLE = 0x4000,
    CONTENTS_PLAYER_CLIP = 0x10000,
    CONTENTS_MONSTER = 0x2000000,
    CONTENTS_LADDER = 0x20000000,
};

unsigned ns_vbsp_layers(uint32_t contents)
{
    if (contents & (CONTENTS_SOLID | CONTENTS_WINDOW | CONTENTS_MOVEABLE | CONTENTS_MONSTER)) {
        return contents & CONTENTS_LADDER ? NS_BLOCKS_BODIES : NS_BLOCKS_ALL;
    }
    return contents & (CONTENTS_GRATE | CONTENTS_PLAYER_CLIP) ? NS_BLOCKS_BODIES : 0;
}

static void gather_leaf(NsImport *import, int leaf, NsIntList *brushes)
{
    NsVbsp *bsp = &import->bsp;
    NsReader *in = ns_vbsp_seek(bsp, NS_LUMP_LEAVES, leaf, 24);
    const int first = (int)ns_read_uint(in, 2, "first brush");
    const int count = (int)ns_read_uint(in, 2, "brush count");
    ns_vbsp_holds(bsp, NS_LUMP_LEAF_BRUSHES, first, count, 4);
    for (int i = 0; i < count && ns_import_spend(import, 1); i++) {
        ns_vbsp_seek(bsp, NS_LUMP_LEAF_BRUSHES, first + i, 0);
        const int brush = ns_vbsp_read_index(bsp, NS_LUMP_BRUSHES, 2);
        if (!in->failed && import->brush_walks[brush] != import->walk) {
            import->brush_walks[brush] = import->walk;
            NS_PUSH(*brushes, brush);
        }
    }
}

/* Reads a reference to a node, or to leaf -1 - n if it is negative, and queues it. */
static void queue_child(NsImport *import, NsIntList *queue)
{
    NsVbsp *bsp = &import->bsp;
    const int child = ns_read_int(&bsp->in, 4, "child");
    if (child < 0) {
        ns_vbsp_holds(bsp, NS_LUMP_LEAVES, -1 - child, 1, 4);
    } else if (ns_vbsp_holds(bsp, NS_LUMP_NODES, child, 1, 4)) {
        if (import->node_walks[child] == import->walk) {
            ns_reader_fail(&bsp->in, bsp->in.offset - 4, "the tree reaches node %d twice", child);
        }
        import->node_walks[child] = import->walk;
    }
    NS_PUSH(*queue, child);
}

static int order_ints(const void *a, const void *b)
{
    return NS_ORDER(*(const int *)a, *(const int *)b);
}

/* Only a model's tree says whose a brush is: a trigger's brushes have solid contents too. */
static NsIntList model_brushes(NsImport *import, int model)
{
    NsIntList brushes = {0};
    NsIntList queue = {0};
    import->walk++;
    if (ns_vbsp_holds(&import->bsp, NS_LUMP_MODELS, model, 1, 0)) {
        ns_vbsp_seek(&import->bsp, NS_LUMP_MODELS, model, 36);
        queue_child(import, &queue);
    }
    while (queue.count > 0 && ns_import_spend(import, 1)) {
        const int next = queue.items[--queue.count];
        if (next < 0) {
            gather_leaf(import, -1 - next, &brushes);
        } else {
            ns_vbsp_seek(&import->bsp, NS_LUMP_NODES, next, 4);
            queue_child(import, &queue);
            queue_child(import, &queue);
        }
    }
    free(queue.items);
    ns_sort(brushes.items, brushes.count, sizeof(int), order_ints);
    return brushes;
}

static uint32_t brush_contents(NsVbsp *bsp, int brush)
{
    return ns_read_uint(ns_vbsp_seek(bsp, NS_LUMP_BRUSHES, brush, 8), 4, "contents");
}

static NsPlane read_plane(NsVbsp *bsp, int index)
{
    NsReader *in = ns_vbsp_seek(bsp, NS_LUMP_PLANES, index, 0);
    const size_t offset = in->offset;
    const NsVec3 normal = ns_read_position(in, "normal");
    if (fabsf(ns_dot(normal, normal) - 1.0f) >= 0.01f) {
        ns_reader_fail(in, offset, "its normal has length %g, not 1", (double)ns_length(normal));
    }
    return (NsPlane){normal, ns_read_float(in, "distance")};
}

/* The stored bevels are passed over, as they only suit a brush that is not turned. */
static void add_piece(NsImport *import, int brush, NsShape *shape)
{
    NsVbsp *bsp = &import->bsp;
    NsReader *in = ns_vbsp_seek(bsp, NS_LUMP_BRUSHES, brush, 0);
    const int first = ns_read_int(in, 4, "first side");
    const int count = ns_read_int(in, 4, "side count");
    ns_vbsp_holds(bsp, NS_LUMP_BRUSH_SIDES, first, count, 8);
    NsPlane planes[NS_BRUSH_PLANES_MAX];
    int kept = 0;
    for (int i = 0; i < count && kept < NS_BRUSH_PLANES_MAX && ns_import_spend(import, 1); i++) {
        ns_vbsp_seek(bsp, NS_LUMP_BRUSH_SIDES, first + i, 0);
        const int plane = ns_vbsp_read_index(bsp, NS_LUMP_PLANES, 2);
        ns_read_skip(in, 4, "texture");
        const bool is_bevel = ns_read_uint(in, 1, "bevel flag") != 0;
        /* The first six are the bounding box, which holds a sliver that rounding would let run. */
        if (!is_bevel || i < 6) {
            planes[kept++] = read_plane(bsp, plane);
        }
    }
    ns_shape_add_piece(shape, planes, kept);
}

/* Source's slime does no harm of its own. */
static void add_water(NsImport *import, const NsShape *shape, const NsPose *pose, const char *name)
{
    const NsLiquid water = {
        name, NS_WATER,
        ns_world_add_shape(&import->map->world, 0, shape, pose, (NsSolidInfo){.name = name})};
    if (water.volume.solid_count > 0) {
        NS_PUSH(import->map->liquids, water);
    }
}

/* Returns how many block. With no `entity`, each goes by its number. */
static int add_solids(NsImport *import, const NsIntList *brushes, const NsPose *pose,
                      const NsEntity *entity)
{
    const char *entity_name = entity != NULL ? ns_import_entity_name(import, entity) : NULL;
    const bool is_passed_over = entity != NULL && (ns_entity_is(entity, "func_door*") ||
                                                   ns_entity_is(entity, "func_breakable*"));
    int blocking = 0;
    NsShape shape = {0};
    for (int i = 0; i < brushes->count && ns_import_ok(import); i++) {
        const int brush = brushes->items[i];
        const uint32_t contents = brush_contents(&import->bsp, brush);
        const unsigned layers = ns_vbsp_layers(contents);
        if (layers == 0 && !(contents & (CONTENTS_WATER | CONTENTS_SLIME))) {
            continue;
        }
        blocking += layers != 0;
        shape.planes.count = shape.ends.count = 0;
        add_piece(import, brush, &shape);
        if (!ns_import_spend_on_shape(import, &shape, 1)) {
            break;
        }
        const char *name = entity != NULL ? entity_name
                                          : ns_arena_printf(&import->map->arena, "%sbrush %d",
                                                            layers == 0 ? "water " : "", brush);
        const NsSolidInfo info = {
            .in_mesh = true,
            .never_blocks_areas =
                is_passed_over || ns_vbsp_layers(contents & ~(uint32_t)CONTENTS_PLAYER_CLIP) == 0,
            .name = name};
        if (layers != 0) {
            ns_world_add_shape(&import->map->world, layers, &shape, pose, info);
        } else {
            add_water(import, &shape, pose, name);
        }
    }
    ns_shape_free(&shape);
    return blocking;
}

void ns_vbsp_add_world(NsImport *import)
{
    const NsPose pose = ns_pose_at(ns_vec(0.0f, 0.0f, 0.0f));
    NsReader *in = ns_vbsp_seek(&import->bsp, NS_LUMP_MODELS, 0, 0);
    NS_AT_RECORD(in, "the world");
    const NsIntList brushes = model_brushes(import, 0);
    ns_map_add_count(import->map, NULL, "world_brushes", brushes.count);
    ns_map_add_count(import->map, NULL, "blocking_brushes",
                     add_solids(import, &brushes, &pose, NULL));
    free(brushes.items);
}

static NsIntList entity_brushes(NsImport *import, const NsEntity *entity)
{
    const int model = ns_entity_model(entity);
    ns_import_enter(import, entity);
    return model > 0 ? model_brushes(import, model) : (NsIntList){0};
}

void ns_vbsp_add_brushes(NsImport *import, const NsEntity *entity, const NsPose *pose)
{
    const NsIntList brushes = entity_brushes(import, entity);
    add_solids(import, &brushes, pose, entity);
    free(brushes.items);
}

NsShape ns_vbsp_entity_shape(NsImport *import, const NsEntity *entity, bool only_blocking)
{
    const NsIntList brushes = entity_brushes(import, entity);
    NsShape shape = {0};
    for (int i = 0; i < brushes.count && ns_import_ok(import); i++) {
        if (!only_blocking || ns_vbsp_layers(brush_contents(&import->bsp, brushes.items[i])) != 0) {
            add_piece(import, brushes.items[i], &shape);
        }
    }
    free(brushes.items);
    ns_import_enter(import, entity);
    return shape;
}

void ns_vbsp_add_water(NsImport *import, const NsEntity *entity)
{
    const NsPose pose = ns_import_pose(import, entity);
    NsShape shape = ns_vbsp_entity_shape(import, entity, false);
    if (ns_import_spend_on_shape(import, &shape, 1)) {
        add_water(import, &shape, &pose, ns_import_entity_name(import, entity));
    }
    ns_shape_free(&shape);
}

#include "nav/formats/flat/tiling.h"

#include "nav/formats/flat/polygons.h"
#include "nav/plan/cells.h"

static const float FLOOR_THICKNESS_U = 16.0f;
static const float WALL_HEIGHT_BODIES = 3.0f;

/* Goals and spawns are at the centres of areas, so large ones would leave few. */
enum { AREA_SIDE_MAX = 12 };

/* Squares are laid first, or each notch in a wall would start a strip across the whole room. */
enum { FIRST_SQUARE_SIDE = 8 };
enum { NO_TILE = -1 };

typedef struct Tile {
    int x, y, width, height;
} Tile;

typedef struct Tiling {
    const NsCells *cells;
    NS_LIST(Tile) tiles;
    int *owners; /* of each cell */
} Tiling;

static bool is_free(const Tiling *tiling, Tile part, NsCellKind kind)
{
    for (int y = part.y; y < part.y + part.height; y++) {
        for (int x = part.x; x < part.x + part.width; x++) {
            const int cell = ns_cell_number(tiling->cells, x, y);
            if (cell == NS_NO_CELL || tiling->cells->kinds[cell] != kind ||
                tiling->owners[cell] != NO_TILE) {
                return false;
            }
        }
    }
    return true;
}

/* Adds none unless a square of `side_min` fits at the cell. It then grows both ways in turn. */
static void add_tile(Tiling *tiling, int cell, int side_min, int side_max)
{
    const NsCells *cells = tiling->cells;
    const NsCellKind kind = ns_cell_kind(cells, cell);
    Tile tile = {cell % cells->columns, cell / cells->columns, side_min, side_min};
    if (!is_free(tiling, tile, kind)) {
        return;
    }
    for (bool wider = true, taller = true; wider || taller;) {
        wider = wider && tile.width < side_max &&
                is_free(tiling, (Tile){tile.x + tile.width, tile.y, 1, tile.height}, kind);
        tile.width += wider;
        taller = taller && tile.height < side_max &&
                 is_free(tiling, (Tile){tile.x, tile.y + tile.height, tile.width, 1}, kind);
        tile.height += taller;
    }
    for (int y = 0; y < tile.height; y++) {
        for (int x = 0; x < tile.width; x++) {
            tiling->owners[cell + y * cells->columns + x] = tiling->tiles.count;
        }
    }
    NS_PUSH(tiling->tiles, tile);
}

/* Covers the blocked cells, or else the open ones. It stops one past the limit. */
static Tiling cover(const NsCells *cells, bool blocked)
{
    const int limit = blocked ? NS_SOLIDS_MAX : NS_AREAS_MAX;
    Tiling tiling = {.cells = cells, .owners = NS_NEW(int, ns_cell_count(cells))};
    for (int cell = 0; cell < ns_cell_count(cells); cell++) {
        tiling.owners[cell] = NO_TILE;
    }
    for (int side = blocked ? 1 : FIRST_SQUARE_SIDE; side >= 1; side /= 2) {
        for (int cell = 0; cell < ns_cell_count(cells) && tiling.tiles.count <= limit; cell++) {
            if ((cells->kinds[cell] == NS_CELL_BLOCKED) == blocked) {
                add_tile(&tiling, cell, side, blocked ? NS_CELLS_MAX : AREA_SIDE_MAX);
            }
        }
    }
    return tiling;
}

static void add_box(NsMap *map, Tile tile, float low_z, float high_z, const char *name)
{
    const float side_u = map->cells->side_u;
    const NsBox box = ns_box(ns_vec((float)tile.x * side_u, (float)tile.y * side_u, low_z),
                             ns_vec((float)(tile.x + tile.width) * side_u,
                                    (float)(tile.y + tile.height) * side_u, high_z));
    ns_world_add_box(&map->world, box, (NsSolidInfo){.in_mesh = true, .name = name});
}

/* The tops of the walls may be larger than the floor, and a bake would have bots play on them. */
static void keep_bakes_off_walls(NsMap *map, float top_z)
{
    const NsBox all = ns_box_grown(
        ns_box(map->cells->origin, ns_cell_centre(map->cells, ns_cell_count(map->cells) - 1)),
        3 * map->cells->side_u, 0.0f);
    NsBakeVolume *tops = NS_ARENA_NEW(&map->arena, NsBakeVolume, 1);
    *tops = (NsBakeVolume){
        .corner_count = 4,
        .low_z = top_z / 2,
        .high_z = 2 * top_z,
        .corners = {all.min, {all.max.x, all.min.y, 0}, all.max, {all.min.x, all.max.y, 0}}};
    map->bake.volumes = tops;
    map->bake.volume_count = 1;
}

void ns_tile_world(NsMap *map, const NsAgent *agent)
{
    const int columns = map->cells->columns;
    const int rows = map->cells->rows;
    const float top_z = WALL_HEIGHT_BODIES * agent->height_u;
    const Tile rim[] = {{-1, -1, columns + 2, 1},
                        {-1, rows, columns + 2, 1},
                        {-1, 0, 1, rows},
                        {columns, 0, 1, rows}};
    add_box(map, (Tile){0, 0, columns, rows}, -FLOOR_THICKNESS_U, 0.0f, "floor");
    for (int i = 0; i < NS_COUNT_OF(rim); i++) {
        add_box(map, rim[i], -FLOOR_THICKNESS_U, top_z, "edge of the map");
    }
    keep_bakes_off_walls(map, top_z);
    Tiling tiling = cover(map->cells, true);
    for (int i = 0; i < tiling.tiles.count; i++) {
        add_box(map, tiling.tiles.items[i], 0.0f, top_z, "blocked cell");
    }
    free(tiling.tiles.items);
    free(tiling.owners);
}

static NsVec3 corner_at(int x, int y)
{
    return ns_vec((float)x, (float)y, 0.0f);
}

/* One portal for each run of cells beyond this side that belong to one tile. */
static void add_portals(NsFlatMesh *flat, const Tiling *tiling, int index, NsCellStep out)
{
    const NsCells *cells = tiling->cells;
    const Tile tile = tiling->tiles.items[index];
    const NsCellKind kind = ns_cell_kind(cells, ns_cell_number(cells, tile.x, tile.y));
    const NsCellStep along = {out.x == 0, out.y == 0};
    int x = tile.x + (out.x > 0 ? tile.width : 0);
    int y = tile.y + (out.y > 0 ? tile.height : 0);
    int last = NO_TILE;
    for (int left = along.x ? tile.width : tile.height; left > 0; left--) {
        const int beyond = ns_cell_number(cells, x - (out.x < 0), y - (out.y < 0));
        const int owner = ns_cell_kind(cells, beyond) >= kind ? tiling->owners[beyond] : NO_TILE;
        if (owner != NO_TILE && owner != last) {
            NS_PUSH(flat->portals,
                    ((NsFlatPortal){index, owner, {corner_at(x, y)}, NS_GRID_FIRST_LINE + tile.y}));
        }
        x += along.x;
        y += along.y;
        if (owner != NO_TILE) {
            flat->portals.items[flat->portals.count - 1].ends[1] = corner_at(x, y);
        }
        last = owner;
    }
}

bool ns_tiles_are_few_enough(const NsReading *reading)
{
    const Tiling tiling = cover(reading->map->cells, false);
    const bool ok = tiling.tiles.count <= NS_AREAS_MAX ||
                    NS_FAIL(reading->error, "%s: line %d: it is over the limit of %d areas",
                            reading->file->path,
                            NS_GRID_FIRST_LINE + tiling.tiles.items[NS_AREAS_MAX].y, NS_AREAS_MAX);
    free(tiling.tiles.items);
    free(tiling.owners);
    return ok;
}

bool ns_tile_mesh(const NsReading *reading)
{
    Tiling tiling = cover(reading->map->cells, false);
    NsFlatMesh flat = {.in = ns_words_open(reading->file, reading->error)};
    for (int i = 0; i < tiling.tiles.count; i++) {
        const Tile tile = tiling.tiles.items[i];
        NS_PUSH(flat.polygons,
                ((NsFlatPolygon){(uint32_t)i, flat.corners.count, 4, NS_GRID_FIRST_LINE + tile.y}));
        for (int corner = 0; corner < 4; corner++) {
            NS_PUSH(flat.corners, corner_at(tile.x + (corner == 1 || corner == 2) * tile.width,
                                            tile.y + (corner >= 2) * tile.height));
            add_portals(&flat, &tiling, i, NS_STEPS[corner]);
        }
    }
    free(tiling.tiles.items);
    free(tiling.owners);
    return ns_flat_finish(&flat, reading);
}

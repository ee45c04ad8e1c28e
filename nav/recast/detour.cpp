#include "nav/recast/detour.h"

#include <algorithm>

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMesh.h>

#include "nav/recast/tile.h"

using namespace ns;

namespace
{

const int MSET_MAGIC = 0x4D534554;
const int MSET_VERSION = 1;
const unsigned REFERENCE_BITS_MAX = 22;

template <typename T> void put(const T &value, FILE *out)
{
    fwrite(&value, sizeof value, 1, out);
}

const char *save(const TileSource &source, FILE *out)
{
    const NsPolygons *polygons = &source.polygons;
    const NsBakeGrid *grid = &source.grid;
    const LinkInput links = links_of(source);
    std::vector<Tile> tiles;
    unsigned most_polygons = 2;
    for (int first = 0, end = 0; first < polygons->list.count; first = end) {
        while (end < polygons->list.count &&
               polygons->list.items[end].tile == polygons->list.items[first].tile) {
            end++;
        }
        if (!build_tile(source, links, first, end - first, tiles.emplace_back())) {
            return "a tile has too many polygons for Detour; lower bake.tile_size";
        }
        const auto *header = reinterpret_cast<const dtMeshHeader *>(tiles.back().bytes.get());
        most_polygons = std::max(most_polygons, unsigned(header->polyCount));
    }
    dtNavMeshParams params = {};
    dtVcopy(
        params.orig,
        stored(source, ns_vec(grid->bounds.min.x, grid->bounds.max.y, grid->bounds.min.z)).data());
    params.tileWidth = float(grid->tile_width_cells) * grid->cell_u / source.frame.unit_u;
    params.tileHeight = float(grid->tile_depth_cells) * grid->cell_u / source.frame.unit_u;
    params.maxTiles = int(dtNextPow2(unsigned(tiles.size())));
    params.maxPolys = int(dtNextPow2(most_polygons));
    const unsigned polygon_bits = dtIlog2(unsigned(params.maxPolys));
    const unsigned bits = polygon_bits + dtIlog2(unsigned(params.maxTiles));
    if (bits > REFERENCE_BITS_MAX) {
        return "it has too many tiles for Detour's 32-bit references; raise bake.tile_size";
    }
    put(std::array<int, 3>{MSET_MAGIC, MSET_VERSION, int(tiles.size())}, out);
    put(params, out);
    for (unsigned i = 0; i < tiles.size(); i++) {
        /* A reference is a salt, which starts at 1, then a tile's and a polygon's index. */
        put(1U << bits | i << polygon_bits, out);
        put(tiles[i].size, out);
        fwrite(tiles[i].bytes.get(), 1, size_t(tiles[i].size), out);
    }
    return nullptr;
}

} // namespace

const char *ns_detour_save(const NsPolygons *polygons, const NsBakeGrid *grid,
                           const NsBakeSettings *settings, NsFrame frame, FILE *out)
{
    return save({*polygons, *grid, *settings, frame, false}, out);
}

bool ns_detour_save_ready(const NsPolygons *polygons, const NsMesh *mesh, const NsAgent *agent,
                          NsFrame frame, FILE *out)
{
    return save({*polygons, grid_round(*mesh), figures_of(*agent, ns_ready_climb_u(agent)), frame,
                 true},
                out) == nullptr;
}

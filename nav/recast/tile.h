/* Builds one tile of a Detour mesh from our polygons. Only C++ includes this. */
#ifndef NS_RECAST_TILE_H
#define NS_RECAST_TILE_H

#include <array>
#include <memory>
#include <vector>

#include <recastnavigation/DetourAlloc.h>

#include "nav/base/frame.h"
#include "nav/recast/bridge.h"

namespace ns
{

using Point = std::array<float, 3>;

struct TileSource {
    const NsPolygons &polygons;
    const NsBakeGrid &grid;
    const NsBakeSettings &settings;
    NsFrame frame;    /* with y up */
    bool is_off_grid; /* its corners need not lie on whole cells */
};

/* One tile that holds a whole mesh, with cells as fine as Detour can count. */
NsBakeGrid grid_round(const NsMesh &mesh);

/* The settings that a tile records. */
NsBakeSettings figures_of(const NsAgent &agent, float climb_u);

Point stored(const TileSource &source, NsVec3 point);

/* Every tile is offered every link, and keeps those that start in it. */
struct LinkInput {
    std::vector<Point> ends;
    std::vector<float> radii;
    std::vector<unsigned short> flags;
    std::vector<unsigned char> areas, directions;
};

LinkInput links_of(const TileSource &source);

struct Tile {
    std::unique_ptr<unsigned char, void (*)(void *)> bytes{nullptr, dtFree};
    int size = 0;
};

/* Of `count` polygons from `first`. False if they are too many. */
bool build_tile(const TileSource &source, const LinkInput &links, int first, int count,
                Tile &built);

} // namespace ns

#endif

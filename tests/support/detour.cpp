#include "tests/support/detour.h"

#include <cstring>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <recastnavigation/DetourNavMeshQuery.h>

#include "nav/recast/library.h"

namespace
{

const int PATH_MAX_POLYGONS = 1024;

struct Header {
    int magic, version, tile_count;
    dtNavMeshParams params;
};

struct Record {
    dtTileRef reference;
    int size;
};

template <typename T> bool get(std::ifstream &in, T *items, size_t count = 1)
{
    return bool(in.read(reinterpret_cast<char *>(items), std::streamsize(count * sizeof(T))));
}

bool load(const char *path, dtNavMesh &mesh, std::vector<std::vector<unsigned char>> &tiles)
{
    std::ifstream in(path, std::ios::binary);
    Header header = {};
    bool ok = get(in, &header) && header.magic == ('M' << 24 | 'S' << 16 | 'E' << 8 | 'T') &&
              header.version == 1 && dtStatusSucceed(mesh.init(&header.params));
    for (int i = 0; i < header.tile_count && ok; i++) {
        Record record = {};
        ok = get(in, &record);
        auto &bytes = tiles.emplace_back(size_t(record.size));
        ok = ok && get(in, bytes.data(), bytes.size()) &&
             dtStatusSucceed(mesh.addTile(bytes.data(), record.size, 0, record.reference, nullptr));
    }
    return ok;
}

void count(const dtNavMesh &mesh, const dtMeshTile &tile, DetourAnswer &answer)
{
    answer.polygons += tile.header->offMeshBase;
    answer.off_mesh_links += tile.header->offMeshConCount;
    for (int i = 0; i < tile.header->offMeshBase; i++) {
        std::set<dtPolyRef> joined;
        for (unsigned k = tile.polys[i].firstLink; k != DT_NULL_LINK; k = tile.links[k].next) {
            if (mesh.getOffMeshConnectionByRef(tile.links[k].ref) == nullptr) {
                joined.insert(tile.links[k].ref);
            }
        }
        answer.joined_pairs += int(joined.size());
    }
}

std::vector<dtPolyRef> next_from(const dtNavMesh &mesh, dtPolyRef from)
{
    std::vector<dtPolyRef> next;
    const dtMeshTile *tile = nullptr;
    const dtPoly *polygon = nullptr;
    mesh.getTileAndPolyByRefUnsafe(from, &tile, &polygon);
    for (unsigned k = polygon->firstLink; k != DT_NULL_LINK; k = tile->links[k].next) {
        unsigned short flags = 0;
        mesh.getPolyFlags(tile->links[k].ref, &flags);
        if (ns_detour_flags_allow(polygon->flags) && ns_detour_flags_allow(flags)) {
            next.push_back(tile->links[k].ref);
        }
    }
    return next;
}

std::map<dtPolyRef, int> number_ground(const dtNavMesh &mesh)
{
    std::map<std::array<int, 3>, const dtMeshTile *> tiles;
    for (int i = 0; i < mesh.getMaxTiles(); i++) {
        if (const dtMeshHeader *header = mesh.getTile(i)->header) {
            tiles[{header->y, header->x, header->layer}] = mesh.getTile(i);
        }
    }
    std::map<dtPolyRef, int> ids;
    for (const auto &[place, tile] : tiles) {
        for (int i = 0; i < tile->header->offMeshBase; i++) {
            ids.emplace(mesh.getPolyRefBase(tile) + dtPolyRef(i), int(ids.size()) + 1);
        }
    }
    return ids;
}

} // namespace

char *list_detour_steps(const char *path)
{
    std::vector<std::vector<unsigned char>> tiles;
    dtNavMesh mesh;
    if (!load(path, mesh, tiles)) {
        return strdup("it cannot be loaded");
    }
    const std::map<dtPolyRef, int> ids = number_ground(mesh);
    std::set<std::pair<int, int>> steps;
    for (const auto &[from, id] : ids) {
        for (const dtPolyRef next : next_from(mesh, from)) {
            for (const dtPolyRef to :
                 ids.count(next) != 0 ? std::vector{next} : next_from(mesh, next)) {
                steps.emplace(id, ids.at(to));
            }
        }
    }
    std::string text;
    for (const auto &[from, to] : steps) {
        text += from != to ? " " + std::to_string(from) + ":" + std::to_string(to) : "";
    }
    return strdup(text.c_str());
}

DetourAnswer ask_detour(const char *path, const float from[3], const float to[3])
{
    DetourAnswer answer = {};
    std::vector<std::vector<unsigned char>> tiles;
    dtNavMesh loading;
    dtNavMeshQuery query;
    const dtNavMesh &mesh = loading;
    answer.loaded = load(path, loading, tiles) && dtStatusSucceed(query.init(&mesh, 65535));
    if (!answer.loaded) {
        return answer;
    }
    for (int i = 0; i < mesh.getMaxTiles(); i++) {
        if (mesh.getTile(i)->header != nullptr) {
            count(mesh, *mesh.getTile(i), answer);
        }
    }
    const float reach[3] = {2, 4, 2};
    const dtQueryFilter filter;
    dtPolyRef start = 0;
    dtPolyRef end = 0;
    float spot[3] = {};
    query.findNearestPoly(from, reach, &filter, &start, spot);
    query.findNearestPoly(to, reach, &filter, &end, spot);
    answer.end_height = spot[1];
    dtPolyRef corridor[PATH_MAX_POLYGONS];
    int length = 0;
    query.findPath(start, end, from, to, &filter, corridor, &length, PATH_MAX_POLYGONS);
    answer.arrives = length > 0 && corridor[length - 1] == end;
    return answer;
}

DetourPath find_detour_path(const NsDetourMesh *mesh, int from_area, NsVec3 from, int to_area,
                            NsVec3 to)
{
    dtNavMeshQuery query;
    query.init(&mesh->detour, 2048);
    dtQueryFilter filter;
    filter.setExcludeFlags(NS_DETOUR_JUMP);
    const ns::Point start = ns::to_detour(from);
    const ns::Point end = ns::to_detour(to);
    const dtPolyRef last = mesh->polygon_of_area[size_t(to_area)];
    DetourPath path = {};
    dtPolyRef corridor[DETOUR_PATH_MAX];
    query.findPath(mesh->polygon_of_area[size_t(from_area)], last, start.data(), end.data(),
                   &filter, corridor, &path.polygon_count, DETOUR_PATH_MAX);
    path.arrives = corridor[path.polygon_count - 1] == last;
    ns::Point corners[DETOUR_PATH_MAX];
    query.findStraightPath(start.data(), end.data(), corridor, path.polygon_count,
                           corners[0].data(), nullptr, nullptr, &path.corner_count,
                           DETOUR_PATH_MAX);
    for (int i = 0; i < path.polygon_count; i++) {
        path.polygons[i] = int(mesh->detour.decodePolyIdPoly(corridor[i]));
    }
    for (int i = 0; i < path.corner_count; i++) {
        path.corners[i] = ns::from_detour(corners[i].data());
    }
    return path;
}

long count_detour_allocations(void)
{
    static long allocations;
    dtAllocSetCustom(
        [](size_t size, dtAllocHint hint) {
            allocations++;
            return ns::allocate(size, hint);
        },
        ns::release);
    return allocations;
}

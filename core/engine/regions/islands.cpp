#include "core/engine/regions/islands.h"

#include "core/engine/image/mask_pixels.h"
#include "core/engine/image/mask_shapes.h"
#include "core/engine/kernels/features.h"

#include <queue>
#include <set>

namespace swarmseg {
namespace {

/// A class id has 16 bits, and the labels of the vote 15.
constexpr int maxPiecesWithIslands = 32'000;
constexpr int noIsland = -1;

/// Calls `work(y, columns, island)` for each run of counted pixels.
template <typename Work>
void forEachIslandRun(const Components& islands, const Work& work)
{
    for (int y = islands.whole().rows().begin; y < islands.whole().rows().end; ++y) {
        const auto runs = islands.whole().row(y);
        for (std::size_t run = 0; run < runs.size(); ++run) {
            work(y, runs[run], islands.ofRow(y)[run]);
        }
    }
}

/// For each piece, the island that has most of it.
std::vector<int> homesOf(const PieceMap& map, int count, const Components& islands)
{
    std::vector<std::map<int, std::int64_t>> sizes(count + 1);
    forEachIslandRun(islands, [&](int y, Interval columns, int island) {
        const std::uint16_t* end = map.row(y) + columns.end;
        for (const std::uint16_t* first = map.row(y) + columns.begin; first != end;) {
            const std::uint16_t* last =
                std::find_if(first, end, [piece = *first](std::uint16_t other) { return other != piece; });
            sizes[*first][island] += last - first;
            first = last;
        }
    });
    std::vector<int> homes(sizes.size());
    std::ranges::transform(sizes, homes.begin(), [](const auto& onIslands) {
        return onIslands.empty() ? noIsland : std::ranges::max_element(onIslands, {}, [](const auto& size) {
                                                  return size.second;
                                              })->first;
    });
    return homes;
}

/// Gives the counted pixels that have label 0 to the nearest piece that can be reached over counted ones.
void floodStrays(const Photo& photo, PieceMap& map, const std::vector<PixelPlace>& strays)
{
    std::queue<PixelPlace> front;
    const auto forEachNeighbour = [&](PixelPlace at, const auto& work) {
        for (const PixelPlace next :
             {PixelPlace{at.x - 1, at.y}, {at.x + 1, at.y}, {at.x, at.y - 1}, {at.x, at.y + 1}}) {
            if (next.x >= 0 && next.x < map.width() && next.y >= 0 && next.y < map.height() &&
                photo.counts(next.x, next.y)) {
                work(next, map.row(next.y)[next.x]);
            }
        }
    };
    for (const PixelPlace stray : strays) {
        forEachNeighbour(stray, [&](PixelPlace next, std::uint16_t piece) {
            if (piece != 0) {
                front.push(next);
            }
        });
    }
    for (; !front.empty(); front.pop()) {
        const PixelPlace from = front.front();
        forEachNeighbour(from, [&](PixelPlace next, std::uint16_t& piece) {
            if (piece == 0) {
                piece = map.row(from.y)[from.x];
                front.push(next);
            }
        });
    }
}

} // namespace

void separateIslands(const Photo& photo, PieceMap& map, Pieces& onSmall, int shrinking)
{
    const Components islands(countedPixelsOf(photo));
    if (islands.count() < 2 || onSmall.count + islands.count() > maxPiecesWithIslands) {
        return;
    }
    std::vector<int>& homes = onSmall.islands = homesOf(map, onSmall.count, islands);
    const std::set<int> settled(homes.begin(), homes.end());
    std::vector<std::uint16_t> newPieces(islands.count()); // 0 for an island that has some already.
    for (int island = 0; island < islands.count(); ++island) {
        if (!settled.contains(island)) {
            newPieces[island] = static_cast<std::uint16_t>(++onSmall.count);
            homes.push_back(island);
        }
    }
    std::vector<PixelPlace> strays;
    forEachIslandRun(islands, [&](int y, Interval columns, int island) {
        for (int x = columns.begin; x < columns.end; ++x) {
            if (std::uint16_t& piece = map.row(y)[x]; homes[piece] != island) {
                piece = newPieces[island];
                strays.push_back({x, y});
            }
        }
    });
    floodStrays(photo, map, strays);
    // So that a piece touches its new neighbours on the small copy too.
    for (const auto [x, y] : strays) {
        if (x % shrinking == shrinking / 2 && y % shrinking == shrinking / 2) {
            onSmall.map.row(y / shrinking)[x / shrinking] = map.row(y)[x];
        }
    }
}

} // namespace swarmseg

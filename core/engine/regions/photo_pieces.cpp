// Pieces are found on a small copy of the photo. They then grow back to full size, half by half, and at each
// size a vote moves their borders onto the edges that have come into view.
#include "core/engine/regions/photo_pieces.h"

#include "core/engine/cleanup/smoothing.h"
#include "core/engine/cleanup/specks.h"
#include "core/engine/regions/islands.h"

namespace swarmseg {
namespace {

/// The radius of the vote that squares the corners which the flood rounds off.
constexpr int cornerRadius = 2;
/// The radius of the vote at each doubling of the size.
constexpr int doublingRadius = 4;

/// The photo, then halves of it down to the size at which the cues work.
std::vector<Photo> pyramidOf(const Photo& photo)
{
    constexpr std::int64_t mostPixels = 320'000;
    std::vector<Photo> levels{photo};
    // A small part of a large photo keeps more of its detail.
    while (levels.back().countedPixels() > mostPixels ||
           std::ssize(levels.back().colors().pixels()) > 4 * mostPixels) {
        levels.push_back(levels.back().halved());
    }
    return levels;
}

} // namespace

PhotoPieces piecesOf(const Photo& photo, int smoothing, const std::stop_token& cancel)
{
    std::vector<Photo> levels = pyramidOf(photo);
    const int shrinking = 1 << (levels.size() - 1);
    const Photo small = levels.back()
                            .withBands(photo.shrunkBands(shrinking, 4))
                            .withFacts(std::make_shared<ImageFacts>(photo.facts()));
    Cues cues = cuesOf(small);
    Pieces onSmall = watershed(small, cues, MarkerGrid::suiting(small));

    const std::vector<Color> colors = colorsOf(footprintsOf(small, onSmall.map, onSmall.count));
    const int tolerance = edgeTolerance(small, onSmall.map, colors);
    const auto settle = [&](const Photo& level, PieceMap& map, int radius) {
        smooth(level, map, {radius, tolerance}, cancel);
        // A vote can cut crumbs off a piece.
        absorbSpecks(map, {.colors = colors, .allButLargest = true}, cancel);
    };
    PieceMap map = vote(small, onSmall.map, {cornerRadius, tolerance}, cancel);
    settle(small, map, shrinking == 1 ? smoothing : 0);
    std::ranges::copy(map.pixels(), onSmall.map.row(0));

    for (; levels.size() > 1; levels.pop_back()) {
        map = vote(levels[levels.size() - 2], map, {doublingRadius, tolerance, {}, &levels.back()}, cancel);
    }
    if (shrinking > 1) {
        settle(photo, map, smoothing);
    }
    if (!photo.coverage().empty()) {
        separateIslands(photo, map, onSmall, shrinking);
    }
    std::vector<Footprint> footprints = footprintsOf(photo, map, onSmall.count);
    PhotoPieces pieces{small,
                       shrinking,
                       std::move(cues),
                       std::move(onSmall),
                       std::make_shared<PieceMap>(std::move(map)),
                       std::move(footprints)};
    if (const MappedBands* mapped = photo.bands()) {
        pieces.values.emplace(mapped->mapping,
                              bandSumsOf(*mapped->bands, {pieces.map, colorsOf(pieces.footprints)}));
    }
    return pieces;
}

} // namespace swarmseg

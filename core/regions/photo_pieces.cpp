// Pieces are found on a small copy of the photo. They then grow back to full size, half by half, and at each
// size a vote moves their borders onto the edges that have come into view.
#include "core/regions/photo_pieces.h"

#include "core/cleanup/smoothing.h"
#include "core/cleanup/specks.h"

namespace swarmseg {
namespace {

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
    const Photo small = levels.back();
    Cues cues = cuesOf(small);
    Pieces onSmall = watershed(small, cues);

    const std::vector<Color> colors = colorsOf(footprintsOf(small, onSmall.map, onSmall.count));
    const int tolerance = edgeTolerance(small, onSmall.map, colors);
    const auto settle = [&](const Photo& level, PieceMap& map, int radius) {
        smooth(level, map, {radius, tolerance}, cancel);
        // A vote can cut crumbs off a piece.
        absorbSpecks(map, {.colors = colors, .allButLargest = true}, cancel);
    };
    PieceMap map = vote(small, onSmall.map, {2, tolerance}, cancel); // The flood rounds corners off.
    settle(small, map, shrinking == 1 ? smoothing : 0);
    std::ranges::copy(map.pixels(), onSmall.map.row(0));

    for (; levels.size() > 1; levels.pop_back()) {
        map = vote(levels[levels.size() - 2], map, {4, tolerance, {}, &levels.back()}, cancel);
    }
    if (shrinking > 1) {
        settle(photo, map, smoothing);
    }
    std::vector<Footprint> footprints = footprintsOf(photo, map, onSmall.count);
    return {small,
            shrinking,
            std::move(cues),
            std::move(onSmall),
            std::make_shared<PieceMap>(std::move(map)),
            std::move(footprints)};
}

} // namespace swarmseg

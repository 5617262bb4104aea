// Pieces and merges are found on a small copy of the photo. The pieces then grow back to full size, half by
// half, and at each size a vote moves their borders onto the edges that have come into view.
#include "core/regions/hierarchy.h"

#include "core/base/disjoint_sets.h"
#include "core/cleanup/smoothing.h"
#include "core/cleanup/specks.h"
#include "core/kernels/label_pixels.h"
#include "core/regions/merging.h"

#include <cmath>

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

std::vector<Color> colorsOf(const std::vector<Footprint>& footprints)
{
    std::vector<Color> colors(footprints.size());
    std::ranges::transform(footprints, colors.begin(), &Footprint::color);
    return colors;
}

/// The most that a merge may cost. The middle is where regions agree best with those that people draw.
double costLimit(double detail)
{
    const double fineness = detail / 50 - 1;
    return 5.2 / std::exp2(fineness * (6 + 2 * fineness));
}

} // namespace

Hierarchy::Hierarchy(const Photo& photo, PixelFeatures features, std::span<const float> centres,
                     int smoothing, const std::stop_token& cancel)
{
    std::vector<Photo> levels = pyramidOf(photo);
    const int shrinking = 1 << (levels.size() - 1);
    const Photo small = levels.back();
    features.positionScale *= static_cast<float>(shrinking);
    const LabelledPixels classes = labelPixels(small, features, centres, cancel);
    const Cues cues = cuesOf(small);
    Pieces pieces = watershed(small, cues);
    const std::vector<Color> colors = colorsOf(footprintsOf(small, pieces.map, pieces.count));
    const int tolerance = edgeTolerance(small, pieces.map, colors);
    pieces.map = vote(small, pieces.map, {2, tolerance}, cancel);    // The flood rounds corners off.
    const SpeckRule crumbs{.colors = colors, .allButLargest = true}; // A vote can cut them off a piece.
    absorbSpecks(pieces.map, crumbs, cancel);
    merges_ = mergePieces(pieces, cues, classes.labels, static_cast<int>(classes.classes.size()));

    for (; levels.size() > 1; levels.pop_back()) {
        pieces.map = vote(levels[levels.size() - 2], pieces.map, {4, tolerance, {}, &levels.back()}, cancel);
    }
    smooth(photo, pieces.map, {smoothing, tolerance}, cancel);
    if (shrinking > 1 || smoothing > 0) {
        absorbSpecks(pieces.map, crumbs, cancel);
    }
    footprints_ = footprintsOf(photo, pieces.map, pieces.count);
    pieces_ = std::make_shared<PieceMap>(std::move(pieces.map));
}

Hierarchy::~Hierarchy() = default;

Regions Hierarchy::cut(double detail, std::int64_t leastSize) const
{
    const auto count = static_cast<DisjointSets::Index>(footprints_.size());
    DisjointSets sets(count);
    for (DisjointSets::Index piece = 0; piece < count; ++piece) {
        sets.start(piece, footprints_[piece].pixels);
    }
    const double limit = costLimit(detail);
    for (const Merge& merge : merges_) {
        const auto first = sets.find(merge.first - 1);
        const auto second = sets.find(merge.second - 1);
        if (merge.cost <= limit || std::min(sets.size(first), sets.size(second)) < leastSize) {
            sets.unite(first, second);
        }
    }
    sets.flatten();

    std::vector<Footprint> atRoot(count);
    std::vector<DisjointSets::Index> roots;
    for (DisjointSets::Index piece = 0; piece < count; ++piece) {
        atRoot[sets.parent(piece)] += footprints_[piece];
        if (sets.parent(piece) == piece && sets.size(piece) > 0) {
            roots.push_back(piece);
        }
    }
    std::ranges::stable_sort(roots, {}, [&](auto root) { return luminance(atRoot[root].color()); });

    Regions regions;
    std::vector<ClassId> regionOfPiece(count + 1);
    for (const auto root : roots) {
        regions.footprints.push_back(atRoot[root]);
        regionOfPiece[root + 1] = static_cast<ClassId>(regions.footprints.size());
    }
    for (DisjointSets::Index piece = 0; piece < count; ++piece) {
        // A piece that lost all its pixels must not pass for one that is left out.
        regionOfPiece[piece + 1] = std::max<ClassId>(regionOfPiece[sets.parent(piece) + 1], 1);
    }
    regions.map =
        ClassMap(pieces_, std::vector<Color>(count)).regrouped(regionOfPiece, colorsOf(regions.footprints));
    return regions;
}

} // namespace swarmseg

#include "core/engine/regions/hierarchy.h"

#include "core/engine/base/disjoint_sets.h"
#include "core/engine/kernels/label_pixels.h"
#include "core/engine/regions/merging.h"
#include "core/engine/regions/photo_pieces.h"

#include <cmath>

namespace swarmseg {
namespace {

/// The most that a merge may cost.
double costLimit(double detail)
{
    constexpr double middleDetail = 50;
    constexpr double middleCost = 5.2; // Where regions agree best with those that people draw.
    // From there to full detail the limit halves eight times, and to no detail it doubles four times.
    constexpr double halvings = 6;
    constexpr double curvature = 2;
    const double fineness = detail / middleDetail - 1;
    return middleCost / std::exp2(fineness * (halvings + curvature * fineness));
}

} // namespace

Hierarchy::Hierarchy(std::shared_ptr<const PhotoPieces> pieces, const TextureField& texture,
                     const Features& features, std::span<const float> centres)
    : pieces_(std::move(pieces))
{
    const LabelledPixels clusters = labelPixels(pieces_->small, features, centres);
    for (const PartSums& sums : clusters.sums) {
        clusterColors_.push_back(meanColor(sums.color, sums.pixels));
    }
    merges_ =
        mergePieces(pieces_->onSmall, pieces_->cues, clusters.labels, static_cast<int>(clusters.sums.size()),
                    texturesOf(pieces_->onSmall, pieces_->shrinking, texture));
}

Hierarchy::~Hierarchy() = default;

RegionCut Hierarchy::cut(double detail, std::int64_t minimumSize) const
{
    const std::vector<Footprint>& footprints = pieces_->footprints;
    const auto count = static_cast<DisjointSets::Index>(footprints.size());
    DisjointSets sets(count);
    for (DisjointSets::Index piece = 0; piece < count; ++piece) {
        sets.start(piece, footprints[piece].pixels);
    }
    const double limit = costLimit(detail);
    for (const Merge& merge : merges_) {
        const auto first = sets.find(merge.first - 1);
        const auto second = sets.find(merge.second - 1);
        if (merge.cost <= limit || std::min(sets.size(first), sets.size(second)) < minimumSize) {
            sets.unite(first, second);
        }
    }
    sets.flatten();

    std::vector<Footprint> atRoot(count);
    std::vector<DisjointSets::Index> roots;
    for (DisjointSets::Index piece = 0; piece < count; ++piece) {
        atRoot[sets.parent(piece)] += footprints[piece];
        if (sets.parent(piece) == piece && sets.size(piece) > 0) {
            roots.push_back(piece);
        }
    }
    std::ranges::stable_sort(roots, {}, [&](auto root) { return luminance(atRoot[root].color()); });

    RegionCut regions{std::vector<ClassId>(count + 1), {}};
    std::vector<ClassId>& regionOfPiece = regions.regionOfPiece;
    for (const auto root : roots) {
        regions.footprints.push_back(atRoot[root]);
        regionOfPiece[root + 1] = static_cast<ClassId>(regions.footprints.size());
    }
    for (DisjointSets::Index piece = 0; piece < count; ++piece) {
        // A piece that lost all its pixels must not pass for one that is left out.
        regionOfPiece[piece + 1] = std::max<ClassId>(regionOfPiece[sets.parent(piece) + 1], 1);
    }

    return regions;
}

} // namespace swarmseg

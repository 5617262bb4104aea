#include "core/regions/hierarchy.h"

#include "core/base/disjoint_sets.h"
#include "core/kernels/label_pixels.h"
#include "core/regions/merging.h"
#include "core/regions/photo_pieces.h"

#include <cmath>

namespace swarmseg {
namespace {

/// The most that a merge may cost. The middle is where regions agree best with those that people draw.
double costLimit(double detail)
{
    const double fineness = detail / 50 - 1;
    return 5.2 / std::exp2(fineness * (6 + 2 * fineness));
}

} // namespace

Hierarchy::Hierarchy(std::shared_ptr<const PhotoPieces> pieces, PixelFeatures features,
                     std::span<const float> centres)
    : pieces_(std::move(pieces))
{
    features.positionScale *= static_cast<float>(pieces_->shrinking);
    const LabelledPixels classes = labelPixels(pieces_->small, features, centres);
    merges_ = mergePieces(pieces_->onSmall, pieces_->cues, classes.labels,
                          static_cast<int>(classes.classes.size()));
}

Hierarchy::~Hierarchy() = default;

Regions Hierarchy::cut(double detail, std::int64_t leastSize) const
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
        if (merge.cost <= limit || std::min(sets.size(first), sets.size(second)) < leastSize) {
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
    regions.map = ClassMap(pieces_->map, std::vector<Color>(count))
                      .regrouped(regionOfPiece, colorsOf(regions.footprints));
    return regions;
}

} // namespace swarmseg

#include "core/engine/methods/regions.h"

#include "core/engine/base/stopwatch.h"
#include "core/engine/methods/run.h"
#include "core/engine/partition/counting.h"
#include "core/engine/regions/hierarchy.h"
#include "core/engine/regions/photo_pieces.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <tbb/parallel_invoke.h>
#include <variant>
#include <vector>

namespace swarmseg {
namespace {

/// A piece is the same unit at every detail and with any centres, as long as the same pixels are labelled.
Key firstPieceKey(const PhotoPieces& pieces)
{
    KeyBuilder key('r');
    key.add(pieces.onSmall.count).add(pieces.small.countedPixels());
    // Two photos of a project may well have as many pieces.
    const auto colors = pieces.small.colors().pixels();
    key.add(std::transform_reduce(colors.begin(), colors.end(), std::uint64_t{0}, std::plus(), packed));
    if (const int page = pieces.small.facts().page; page > 0) {
        key.add(page);
    }
    return key.key();
}

/// Each region's mean place, with its mean colour or the means of its bands.
std::vector<std::vector<float>> centresOfRegions(const PhotoPieces& pieces, const RegionCut& cut,
                                                 const PixelFeatures& features)
{
    std::vector<std::vector<float>> centres(cut.footprints.size());
    if (!pieces.values) {
        std::ranges::transform(cut.footprints, centres.begin(), [&](const Footprint& region) {
            return features.pointOf(region.color(), region.place(0), region.place(1));
        });
        return centres;
    }
    const auto& [mapping, ofPieces] = *pieces.values;
    BandSums sums = BandSums::Zero(std::ssize(centres), ofPieces.cols());
    for (Eigen::Index piece = 1; piece < ofPieces.rows(); ++piece) {
        sums.row(cut.regionOfPiece[piece] - 1) += ofPieces.row(piece);
    }
    for (Eigen::Index index = 0; index < sums.rows(); ++index) {
        const Footprint& region = cut.footprints[index];
        const Eigen::ArrayXd means = sums.row(index) / static_cast<double>(region.pixels);
        centres[index] = features.pointOf(mapping, {means.data(), static_cast<std::size_t>(means.size())},
                                          region.place(0), region.place(1));
    }
    return centres;
}

/// Its distances are not measured yet.
Partition partitionOf(const Hierarchy& hierarchy, const PixelFeatures& features, double detail,
                      int minimumArea)
{
    const PhotoPieces& pieces = hierarchy.pieces();
    const RegionCut cut = hierarchy.cut(detail, minimumArea);
    Partition partition;
    const auto centres = centresOfRegions(pieces, cut, features);
    for (const Footprint& region : cut.footprints) {
        const std::vector<float>& centre = centres[partition.parts.size()];
        partition.parts.push_back({.size = region.pixels,
                                   .color = region.color(),
                                   .centre = {centre.begin(), centre.end()},
                                   .footprint = region});
    }
    Key key = firstPieceKey(pieces);
    for (std::size_t index = 0; index < pieces.footprints.size(); ++index) {
        const Footprint& piece = pieces.footprints[index];
        partition.units.push_back({key++, cut.regionOfPiece[index + 1] - 1, piece.pixels, false, piece});
    }
    partition.unitLabels = partition.uncroppedUnitLabels = {pieces.map, colorsOf(pieces.footprints)};
    partition.labels = partition.unitLabels.regrouped(cut.regionOfPiece, partition.colors());
    return partition;
}

template <typename Base>
class RegionFindings final : public Findings {
public:
    RegionFindings(RegionsOn<Base> method, int smoothing, FoundCentres centres, const Photo& photo,
                   std::shared_ptr<const Hierarchy> hierarchy)
        : method_(std::move(method)),
          smoothing_(smoothing),
          centres_(std::move(centres)),
          points_(centres_.features.colorFeaturesOf(photo)),
          hierarchy_(std::move(hierarchy))
    {
    }

    std::shared_ptr<const SearchResult> search() const override { return centres_.search; }
    FeatureSpace features() const override { return centres_.features; }

    Method frozen() const override
    {
        return FixedRegions{
            method_.base.frozen(centres_.features, centres_.values, hierarchy_->clusterColors()),
            method_.options};
    }

    std::optional<Partition> glimpse(const Settings& wanted) const override
    {
        const auto* regions = std::get_if<RegionsOn<Base>>(&wanted.method);
        if (regions == nullptr || regions->base != method_.base || wanted.cleanup.smoothing != smoothing_) {
            return std::nullopt;
        }
        return partitionOf(*hierarchy_, points_, regions->options.detail, wanted.cleanup.minimumArea);
    }

    /// Null unless it was built from just these.
    std::shared_ptr<const Hierarchy> hierarchyOf(const PhotoPieces& pieces, const FoundCentres& centres) const
    {
        const bool same = &hierarchy_->pieces() == &pieces && centres.features == centres_.features &&
                          centres.values == centres_.values;
        return same ? hierarchy_ : nullptr;
    }

private:
    RegionsOn<Base> method_;
    int smoothing_;
    FoundCentres centres_;
    PixelFeatures points_;
    std::shared_ptr<const Hierarchy> hierarchy_;
};

std::string noticeOnRegions(const Clusters& search)
{
    if (search.k == 1 && !search.maxK && search.pins.empty()) {
        return "One cluster tells no region from another. Raise k.";
    }
    return search.pins.empty() ? ""
                               : "A pinned colour is a cluster to build on, but need not become a region.";
}

} // namespace

template <typename Base>
Run RegionsOn<Base>::run(const PhotoTask& task) const
{
    const FoundCentres found = base.findCentres(task);
    std::shared_ptr<const PhotoPieces> pieces;
    std::shared_ptr<const TextureField> texture;
    tbb::parallel_invoke([&] { pieces = task.labelled.pieces(task.cleanup.smoothing, task.control.cancel); },
                         [&] { texture = task.labelled.texture(); });
    const Stopwatch labelling; // Without those two, which runs share.
    const Photo& photo = task.labelled.photo();
    const PixelFeatures features = found.features.colorFeaturesOf(photo);
    const auto* earlier = dynamic_cast<const RegionFindings<Base>*>(task.earlier.findings.get());
    auto hierarchy = earlier != nullptr ? earlier->hierarchyOf(*pieces, found) : nullptr;
    if (!hierarchy) {
        hierarchy = std::make_shared<Hierarchy>(
            pieces, *texture, *task.labelled.features(found.features, pieces->shrinking), found.values);
    }
    Run run{{},
            partitionOf(*hierarchy, features, options.detail, task.cleanup.minimumArea),
            std::make_shared<RegionFindings<Base>>(*this, task.cleanup.smoothing, found, photo, hierarchy),
            found.search ? noticeOnRegions(found.search->settings) : found.notice};
    measureParts(run.partition, photo, features, task.control.cancel);
    run.labelMilliseconds = labelling.milliseconds();
    return run;
}

template struct RegionsOn<Clusters>;
template struct RegionsOn<FixedCentres>;

Regions regionsOn(Clusters search)
{
    search.setK("24");
    search.features = {ColorSpace::Lab, 0};
    return {search};
}

} // namespace swarmseg

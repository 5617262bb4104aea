#include "core/segmentation/photo_data.h"

#include "core/base/errors.h"
#include "core/kernels/label_pixels.h"

#include <algorithm>
#include <cmath>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

/// Nearly always the order of the classes' mean colours, which saves renumbering every pixel.
std::vector<PixelPoint> darkToLight(std::span<const float> centres, ColorSpace space)
{
    std::vector<PixelPoint> sorted(centres.size() / pixelDimensions);
    for (std::size_t j = 0; j < sorted.size(); ++j) {
        std::ranges::copy(centres.subspan(j * pixelDimensions, pixelDimensions), sorted[j].begin());
    }
    std::ranges::sort(sorted, {}, [&](const PixelPoint& centre) {
        return std::pair(space == ColorSpace::Rgb ? luminance(centre[2], centre[3], centre[4]) : centre[2],
                         centre);
    });
    return sorted;
}

Cluster describe(const ClassSums& sums, const PixelPoint& centre)
{
    return {sums.pixels,
            meanColor(sums.color, sums.pixels),
            {centre.begin(), centre.end()},
            sums.squaredDistance,
            sums.distance};
}

void renumber(LabelMap& labels, const std::array<std::uint8_t, 256>& newLabels)
{
    tbb::parallel_for(0, labels.height(), [&](int y) {
        for (std::uint8_t& label : std::span(labels.row(y), labels.width())) {
            label = newLabels[label];
        }
    });
}

Segmentation segmentByCentres(const Photo& photo, const PixelFeatures& features,
                              std::span<const float> centres, const std::stop_token& cancel)
{
    const std::vector<PixelPoint> sorted = darkToLight(centres, features.colorSpace);
    LabelledPixels labelled = labelPixels(photo, features, {sorted.front().data(), centres.size()}, cancel);

    std::vector<std::pair<Cluster, std::size_t>> found;
    for (std::size_t j = 0; j < sorted.size(); ++j) {
        if (labelled.classes[j].pixels > 0) {
            found.emplace_back(describe(labelled.classes[j], sorted[j]), j + 1);
        }
    }
    std::ranges::stable_sort(found, {}, [](const auto& each) { return luminance(each.first.color); });

    Segmentation result;
    std::array<std::uint8_t, 256> newLabels{};
    bool inOrder = true;
    for (const auto& [cluster, oldLabel] : found) {
        result.clusters.push_back(cluster);
        newLabels[oldLabel] = static_cast<std::uint8_t>(result.k());
        inOrder = inOrder && newLabels[oldLabel] == oldLabel;
    }
    if (!inOrder) {
        renumber(labelled.labels, newLabels);
    }
    result.labels = std::make_shared<LabelMap>(std::move(labelled.labels));
    return result;
}

} // namespace

std::string PhotoData::notice() const
{
    const auto white = photo_->whiteLevel();
    return white && *white < Photo::fullWhite
               ? "This 16-bit file is stretched: " + std::to_string(*white) + " is taken as white."
               : "";
}

std::shared_ptr<const Summary> PhotoData::summary(const FeatureSpace& space, const SummarySize& size) const
{
    requirePixels();
    return summaries_.summary(space, size);
}

Segmentation PhotoData::assign(const FeatureSpace& space, const CentreList& centres,
                               const std::stop_token& cancel) const
{
    return segmentByCentres(*photo_, space.featuresOf(*photo_), centres.values, cancel);
}

Segmentation PhotoData::assign(const FeatureSpace& space, const FrozenCentres& frozen,
                               const std::stop_token& cancel) const
{
    requirePixels();
    const std::span centres(frozen.centres.front().data(), frozen.centres.size() * pixelDimensions);
    LabelledPixels labelled = labelPixels(*photo_, space.featuresOf(*photo_), centres, cancel);
    Segmentation result{std::make_shared<LabelMap>(std::move(labelled.labels)), {}};
    for (std::size_t j = 0; j < frozen.centres.size(); ++j) {
        result.clusters.push_back(describe(labelled.classes[j], frozen.centres[j]));
        result.clusters.back().color = frozen.colors[j];
    }
    return result;
}

void PhotoData::requirePixels() const
{
    if (photo_->countedPixels() == 0) {
        throw Failure("segment", file_.empty() ? "the picture" : file_,
                      "it is fully transparent, so no pixel counts");
    }
}

ClassMap PhotoData::classMap(const Segmentation& segmentation) const
{
    return {segmentation.labels, segmentation.colors()};
}

ClassMap PhotoData::preview(const FeatureSpace& space, std::span<const float> centres) const
{
    constexpr double previewPixels = 600'000;
    const auto pixels = static_cast<double>(photo_->colors().pixels().size());
    const int step = static_cast<int>(std::ceil(std::sqrt(pixels / previewPixels)));
    std::call_once(thinning_, [&] { thinned_ = std::make_unique<Photo>(photo_->thinned(step)); });

    PixelFeatures features = space.featuresOf(*photo_);
    features.positionScale *= static_cast<float>(step);
    const Segmentation coarse = segmentByCentres(*thinned_, features, centres, {});
    return {coarse.labels, coarse.colors(), step};
}

} // namespace swarmseg

#include "core/engine/partition/nearest_centres.h"

#include "core/engine/kernels/label_pixels.h"

#include <algorithm>
#include <memory>

namespace swarmseg {

NearestCentres nearestCentres(const Photo& photo, const Features& features, std::span<const float> centres,
                              const Cleanup& cleanup, const std::vector<bool>& pinned,
                              const std::stop_token& cancel)
{
    auto [labels, sums] = labelPixels(photo, features, centres, cancel);
    std::vector<Color> colors(sums.size());
    std::ranges::transform(sums, colors.begin(),
                           [](const PartSums& each) { return meanColor(each.color, each.pixels); });
    const auto map = std::make_shared<LabelMap>(std::move(labels));
    NearestCentres result{{map, colors}, {}, {}};

    std::vector<PartSums> cleaned = sums;
    if (cleanup != Cleanup()) {
        std::vector<bool> fixedLabels;
        if (std::ranges::contains(pinned, true)) {
            fixedLabels = pinned;
            fixedLabels.insert(fixedLabels.begin(), false);
        }
        cleanup.applyTo(*map, photo, colors, fixedLabels, cancel);
        cleaned = measurePixels(photo, features, centres, result.labels, cancel);
    }
    for (std::size_t j = 0; j < cleaned.size(); ++j) {
        const PartSums& own = cleaned[j];
        const auto centre = centres.subspan(j * features.dimensions(), features.dimensions());
        result.clusters.push_back({own.pixels,
                                   own.pixels > 0 ? meanColor(own.color, own.pixels) : colors[j],
                                   {centre.begin(), centre.end()},
                                   own.squaredDistance,
                                   own.distance});
        result.emptiedByCleanup.push_back(own.pixels == 0 && sums[j].pixels > 0);
    }
    return result;
}

} // namespace swarmseg

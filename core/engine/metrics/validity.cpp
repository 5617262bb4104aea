#include "core/engine/metrics/validity.h"

#include <algorithm>
#include <cmath>

namespace swarmseg {

std::optional<double> daviesBouldin(std::span<const Part> clusters)
{
    const auto spread = [](const Part& cluster) {
        return cluster.distance / static_cast<double>(cluster.size);
    };
    if (std::ranges::contains(clusters, 0, &Part::size)) {
        return std::nullopt;
    }
    double sum = 0;
    for (const Part& cluster : clusters) {
        double worst = 0;
        for (const Part& rival : clusters) {
            if (&rival != &cluster) {
                worst = std::max(worst, (spread(cluster) + spread(rival)) /
                                            distanceBetween(cluster.centre, rival.centre));
            }
        }
        sum += worst;
    }
    return clusters.size() > 1 ? std::optional(sum / static_cast<double>(clusters.size())) : std::nullopt;
}

std::optional<double> calinskiHarabasz(std::span<const Part> clusters)
{
    double n = 0;
    double within = 0;
    std::vector<double> grandMean(clusters.front().centre.size());
    for (const Part& cluster : clusters) {
        const auto size = static_cast<double>(cluster.size);
        n += size;
        within += cluster.sse;
        for (std::size_t axis = 0; axis < grandMean.size(); ++axis) {
            grandMean[axis] += (cluster.centre[axis] - grandMean[axis]) * size / std::max(n, 1.0);
        }
    }
    double between = 0;
    for (const Part& cluster : clusters) {
        between +=
            static_cast<double>(cluster.size) * std::pow(distanceBetween(cluster.centre, grandMean), 2);
    }
    const auto k = static_cast<double>(clusters.size());
    return k > 1 && within > 0 ? std::optional(varianceRatio(between, within, n, k)) : std::nullopt;
}

} // namespace swarmseg

#pragma once

#include "core/image/class_map.h"
#include "core/image/raster.h"
#include "core/regions/footprint.h"

#include <cmath>
#include <memory>
#include <optional>
#include <vector>

namespace swarmseg {

/// The pixels, or rows, that belong to one centre.
struct Cluster {
    std::int64_t size = 0;
    Color color{}; ///< For pixels, their mean.
    std::vector<double> centre;
    double sse = 0;
    double distance = 0;                               ///< To the centre, summed over the members.
    std::optional<Footprint> footprint = std::nullopt; ///< Of a region.

    /// The root mean square distance to the centre.
    double spread() const { return size > 0 ? std::sqrt(sse / static_cast<double>(size)) : 0; }
};

/// Every pixel with its class, and statistics that cover them all.
struct Segmentation {
    ClassMap labels; ///< In the clusters' colours. A table's are one row.
    /// Dark to light and none empty, unless the centres were frozen. Label 1 is the first.
    std::vector<Cluster> clusters;
    /// Those to which the clean-up left no pixel. A recipe needs them to give the same labels.
    std::vector<Cluster> vanished = {};

    int k() const { return static_cast<int>(clusters.size()); }
    std::vector<Color> colors() const;
    /// How many pixels count.
    std::int64_t size() const;
    double share(const Cluster& cluster) const;
    double sse() const;
    double mse() const;
    /// The mean distance from a pixel to its centre.
    double intra() const;
    /// The mean distance between two centres; none for a single class.
    std::optional<double> inter() const;
};

double distanceBetween(std::span<const double> first, std::span<const double> second);

} // namespace swarmseg

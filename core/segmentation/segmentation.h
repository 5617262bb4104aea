#pragma once

#include "core/image/class_map.h"
#include "core/image/raster.h"
#include "core/metrics/cluster.h"

#include <cmath>
#include <memory>
#include <optional>
#include <vector>

namespace swarmseg {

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

} // namespace swarmseg

#pragma once

#include "core/engine/kernels/point_set.h"

namespace swarmseg {

// `centres` holds them one after another. Ties go to the lowest index, and no result depends on the
// number of threads.

struct Assignment {
    std::vector<int> labels; ///< The index of each point's nearest centre.
    std::vector<float> squaredDistances;
};

Assignment assignPoints(const PointSet& points, std::span<const float> centres);

/// For each cluster a row of `PointSet::momentCount` values: its weighted coordinate sums, then its weight.
using Moments = std::vector<double>;

/// The moments of the points nearest to each centre. Fills `labels` too, unless that is empty.
Moments momentsByNearest(const PointSet& points, std::span<const float> centres, std::span<int> labels = {});

/// The moments of the clusters that `labels`, each below `k`, describe.
Moments momentsByLabel(const PointSet& points, std::span<const int> labels, int k);

} // namespace swarmseg

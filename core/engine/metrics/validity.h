#pragma once

#include "core/engine/metrics/part.h"

#include <limits>

namespace swarmseg {

// Both need at least two clusters.

/// Davies and Bouldin 1979: how much each cluster overlaps its closest rival, on average. Lower is better.
std::optional<double> daviesBouldin(std::span<const Part> clusters);

/// Calinski and Harabasz 1974: the variance between clusters over that within. Higher is better. None also
/// if there is no variance within.
std::optional<double> calinskiHarabasz(std::span<const Part> clusters);

/// The same from sums of squares, for `n` points in `k` clusters.
inline double varianceRatio(double between, double within, double n, double k)
{
    return within > 0 ? between / (k - 1) / (within / (n - k)) : std::numeric_limits<double>::infinity();
}

} // namespace swarmseg

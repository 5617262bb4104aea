#pragma once

#include "core/engine/image/footprint.h"

#include <cmath>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

namespace swarmseg {

/// The pixels, or rows, of one cluster or one region.
struct Part {
    std::int64_t size = 0;
    Color color{}; ///< For pixels, their mean.
    std::vector<double> centre;
    double sse = 0;
    double distance = 0;                               ///< To the centre, summed over the members.
    std::optional<Footprint> footprint = std::nullopt; ///< Of a region.

    /// The root mean square distance to the centre.
    double spread() const { return size > 0 ? std::sqrt(sse / static_cast<double>(size)) : 0; }
};

inline double distanceBetween(std::span<const double> first, std::span<const double> second)
{
    return std::sqrt(std::transform_reduce(first.begin(), first.end(), second.begin(), 0.0, std::plus(),
                                           [](double a, double b) { return (a - b) * (a - b); }));
}

} // namespace swarmseg

#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <optional>

namespace swarmseg {

/// How fine a summary has to be.
struct SummarySize {
    static constexpr std::size_t anyCoordinates = std::numeric_limits<std::size_t>::max();

    int k;
    /// For methods whose cost grows fast with the points. More than any k.
    std::optional<int> maxPoints = std::nullopt;
    /// For methods that measure between points, and so need them as dense as the data is.
    bool keepsDensity = false;
    /// Of all points together, for methods that would take too long on wide data.
    std::size_t maxCoordinates = anyCoordinates;

    /// The most points of that many dimensions. `usual` is the number that suits the data.
    int pointLimit(int usual, std::size_t dimensions) const
    {
        constexpr std::size_t fewestForCluster = 4;
        const std::size_t affordable = std::max(fewestForCluster * k, maxCoordinates / dimensions);
        return static_cast<int>(std::min<std::size_t>(maxPoints.value_or(usual), affordable));
    }
};

} // namespace swarmseg

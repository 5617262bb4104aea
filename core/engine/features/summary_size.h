#pragma once

#include <optional>

namespace swarmseg {

/// How fine a summary has to be.
struct SummarySize {
    int k;
    /// For methods whose cost grows fast with the points. More than any k.
    std::optional<int> maxPoints = std::nullopt;
    /// For methods that measure between points, and so need them as dense as the data is.
    bool keepsDensity = false;
};

} // namespace swarmseg

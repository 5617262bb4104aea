#pragma once

#include <optional>

namespace swarmseg {

/// How fine a summary has to be.
struct SummarySize {
    int k;
    /// For methods whose cost grows fast with the points. More than any k.
    std::optional<int> maxPoints = std::nullopt;
};

} // namespace swarmseg

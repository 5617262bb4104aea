#pragma once

#include <vector>

namespace swarmseg {

struct CentreList {
    std::vector<float> values; ///< One centre after another.
    /// A table multiplies each axis by these before it measures; empty if all count alike.
    std::vector<float> axisScales = {};
};

} // namespace swarmseg

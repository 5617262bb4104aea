#pragma once

#include "core/comparison/comparison.h"
#include "core/io/drawing.h"

namespace swarmseg {

/// The plots that go with an exported comparison.
std::vector<Drawing> comparisonPlots(const Comparison& comparison);

} // namespace swarmseg

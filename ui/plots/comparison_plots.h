#pragma once

#include "core/formats/images/drawing.h"
#include "core/workflows/comparison/chart.h"
#include "core/workflows/comparison/comparison.h"

namespace swarmseg {

/// The plots that go with an exported comparison.
std::vector<Drawing> comparisonPlots(const Comparison& comparison, const PlotLayout& layout);

} // namespace swarmseg

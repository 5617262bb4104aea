#pragma once

#include "core/workflows/comparison/chart.h"
#include "core/workflows/comparison/comparison.h"

#include <array>
#include <string>

namespace swarmseg {

struct ConvergenceOptions {
    bool againstTime = false;
    bool asExcess = false; ///< Percent above the best, which pulls close curves apart.
    bool logarithmic = false;
};

struct ConvergenceChart {
    Chart chart;
    std::vector<std::size_t> contenders; ///< Whose curve each series is, point for point of the trace.
};

/// The curves of the runs whose cost means the same as the selected run's.
ConvergenceChart convergenceChart(const Comparison& comparison, const ConvergenceOptions& options);

Chart distanceChart(const Comparison& comparison);

/// The names of the three coordinates of the selected run's colour space, or of its first three bands.
std::array<std::string, 3> axisNames(const Comparison& comparison);

/// A sample of the pixels and the selected run's centres, along two of the colour coordinates.
Chart colorChart(const Comparison& comparison, int across, int up);

/// One figure of a sweep against k, with the suggestion marked.
Chart sweepChart(const KChoice& choice, const std::string& label, double KChoice::Candidate::* value);

} // namespace swarmseg

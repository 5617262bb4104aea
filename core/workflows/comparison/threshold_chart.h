#pragma once

#include "core/workflows/comparison/chart.h"
#include "core/workflows/comparison/comparison.h"

namespace swarmseg {

/// The levels at which the clusters of a run on grey meet. `centres` holds them one after another.
std::vector<double> greyThresholdsOf(std::span<const float> centres);

/// "[57.50 150.0]"
std::string thresholdsText(const std::vector<double>& levels);
/// Those of the selected run's optimum and its own, a line each. Empty unless it has an optimum.
std::string thresholdsInWords(const Comparison& comparison);

struct RunThresholds {
    std::string title;
    Color color;
    std::vector<double> levels;
};

/// The histogram with the thresholds of the optimum as lines, and above it a row of ticks for each run.
Chart thresholdChart(const GreyHistogram& histogram, const GreyOptimum& optimum,
                     const std::vector<RunThresholds>& runs);
/// Of the runs that share the selected run's optimum. Empty unless it has one.
Chart thresholdChart(const Comparison& comparison);

} // namespace swarmseg

#pragma once

#include "core/engine/thresholds/grey_histogram.h"

namespace swarmseg {

/// The k clusters of grey levels that have the lowest error of all: multilevel Otsu thresholding, solved
/// exactly.
struct GreyOptimum {
    std::vector<double> centres; ///< Rising. Fewer than k only if there are no more levels.
    double mse = 0;

    /// By how much an error lies above it, in percent.
    double gapOf(double otherMse) const;
};

/// The histogram must have a bin.
GreyOptimum greyOptimumOf(const GreyHistogram& histogram, int k);

/// Halfway between each two neighbours among the centres.
std::vector<double> thresholdsBetween(std::vector<double> centres);

} // namespace swarmseg

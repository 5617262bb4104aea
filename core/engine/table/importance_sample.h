#pragma once

#include "core/engine/kernels/point_set.h"

#include <span>
#include <vector>

namespace swarmseg {

/// Some of a set of points, weighted so that they stand for all.
struct WeightedSample {
    std::vector<int> indices;
    std::vector<double> weights;
};

/// How much each point can matter to the error of any clustering: its sensitivity, as Bachem, Lucic and
/// Krause bound it from a rough clustering. They sum to 1.
std::vector<double> importanceOf(const PointSet& points);

/// About `count` points, drawn by importance. Each weighs the more the less likely it was, so a few far rows
/// are all there, and count as few.
WeightedSample sampleByImportance(const PointSet& points, std::span<const double> importance, int count);

/// Every point is as likely as any other, so the sample is as dense as the data.
WeightedSample sampleEvenly(const PointSet& points, int count);

} // namespace swarmseg

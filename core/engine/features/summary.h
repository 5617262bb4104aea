#pragma once

#include "core/engine/kernels/point_set.h"

#include <memory>

namespace swarmseg {

/// Weighted points, all different, that stand for the data while an optimizer searches.
struct Summary {
    PointSet points;
    /// More points for the polish, unless `points` already are the data.
    std::shared_ptr<const PointSet> finer = nullptr;
    /// The error that remains when every point is a centre: the spread of the data behind the points.
    double hiddenScatter = 0;
    /// How many data a unit of weight stands for.
    double dataPerWeight = 1;
    /// The square of the points' unit of length, in the data's.
    double squaredUnit = 1;
    /// How much each axis counts once it is standardised; empty if all count alike.
    std::vector<float> emphasis = {};

    /// Whether `finer` is all of the data, and not a sample.
    bool finerIsData = false;

    const PointSet& finest() const { return finer ? *finer : points; }

    /// Estimates of the data's SSE, from the SSE of `points` and of `finest()`.
    double costOfPoints(double sse) const { return costOfFinest(sse + hiddenScatter); }
    double costOfFinest(double sse) const { return sse * dataPerWeight * squaredUnit; }
};

} // namespace swarmseg

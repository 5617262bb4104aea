#pragma once

#include "core/kernels/point_set.h"

#include <optional>

namespace swarmseg {

/// Weighted points, all different, that stand for the data while an optimizer searches.
struct Summary {
    PointSet points;
    /// More points for the polish, unless `points` already are the data.
    std::optional<PointSet> finer;
    /// The error that remains when every point is a centre: the spread of the data behind the points.
    double hiddenScatter = 0;
    /// How many data a unit of weight stands for.
    double dataPerWeight = 1;

    const PointSet& finest() const { return finer ? *finer : points; }

    /// Estimates of the data's SSE, from the SSE of `points` and of `finest()`.
    double costOfPoints(double sse) const { return (sse + hiddenScatter) * dataPerWeight; }
    double costOfFinest(double sse) const { return finer ? sse * dataPerWeight : costOfPoints(sse); }
};

} // namespace swarmseg

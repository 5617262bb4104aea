#pragma once

#include "core/engine/kernels/assign_points.h"

#include <Eigen/Core>
#include <limits>
#include <span>

namespace swarmseg {

/// A row for each centre.
using Centres = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Centre = Eigen::Array<float, 1, Eigen::Dynamic>;

/// Eigen 3.4 has this as `Eigen::all`, and Eigen 5 only among its placeholders.
inline const auto allIndices = Eigen::indexing::all;

inline std::span<const float> flat(const Centres& centres)
{
    return {centres.data(), static_cast<std::size_t>(centres.size())};
}

inline Eigen::Map<const Centre> asCentre(std::span<const float> point)
{
    return {point.data(), std::ssize(point)};
}

/// An array of the same shape, filled with what `draw` gives.
template <typename Array, typename Draw>
Array drawsLike(const Array& shape, const Draw& draw)
{
    Array values(shape.rows(), shape.cols());
    std::generate_n(values.data(), values.size(), [&] { return static_cast<float>(draw()); });
    return values;
}

/// A candidate solution: a firefly, a nest, a bat. All but the centres comes from its last K-means step.
struct Agent {
    Centres centres;
    double cost = std::numeric_limits<double>::infinity();
    Eigen::ArrayXd weights = {};  ///< Of each cluster.
    bool moved = true;            ///< False once K-means has converged.
    std::vector<int> labels = {}; ///< Kept only if this has room for a label a point.
    int id = 0;                   ///< For watchers. Its first evaluation gives it one, and copies keep it.
};

/// Moves each centre that has points to their mean, and returns the weight of each cluster.
Eigen::ArrayXd moveToMeans(const Moments& moments, Centres& centres);

/// The SSE of the clusters that `moments` describe, one for each of `centres`, about their means.
double sseAboutMeans(const PointSet& points, const Moments& moments, const Centres& centres);

/// Assigns the points, then moves each centre to the mean of its own; the centre of an empty cluster goes to
/// the point farthest from its centre. Sets the cost to the SSE of that assignment about the new means.
void kMeansStep(const PointSet& points, Agent& agent);

/// The SSE of the points about their nearest centres.
double sseOf(const PointSet& points, const Centres& centres);

/// Moves centres that are nearest to no point until none is left. There must be enough distinct points.
void fillEmptyClusters(const PointSet& points, Centres& centres);

} // namespace swarmseg

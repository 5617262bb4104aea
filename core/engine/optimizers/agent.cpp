#include "core/engine/optimizers/agent.h"

#include <algorithm>
#include <vector>

namespace swarmseg {
namespace {

auto momentRows(const Moments& moments, const Centres& centres)
{
    using Rows = Eigen::Array<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    return Eigen::Map<const Rows>(moments.data(), centres.rows(), std::ssize(moments) / centres.rows());
}

/// False if every point already lies on a centre.
bool moveEmptyToFarthest(const PointSet& points, const Centres& assignedTo, const Eigen::ArrayXd& weights,
                         Centres& centres)
{
    std::vector<float> distances = assignPoints(points, flat(assignedTo)).squaredDistances;
    bool moved = false;
    for (Eigen::Index j = 0; j < centres.rows(); ++j) {
        if (weights[j] > 0) {
            continue;
        }
        const auto farthest = std::ranges::max_element(distances);
        if (*farthest > 0) {
            centres.row(j) = asCentre(points.point(static_cast<int>(farthest - distances.begin())));
            *farthest = 0;
            moved = true;
        }
    }
    return moved;
}

/// The SSE by its definition, for when subtracting scatters would leave only rounding.
double summedSse(const PointSet& points, const Moments& moments, const Centres& centres)
{
    Centres means = centres;
    moveToMeans(moments, means);
    const std::vector<int> labels = assignPoints(points, flat(centres)).labels;
    double sse = 0;
    for (int i = 0; i < points.size(); ++i) {
        sse += points.weights()[i] *
               (asCentre(points.point(i)) - means.row(labels[i])).cast<double>().square().sum();
    }
    return sse;
}

} // namespace

Eigen::ArrayXd moveToMeans(const Moments& moments, Centres& centres)
{
    const auto rows = momentRows(moments, centres);
    const Eigen::Index d = centres.cols();
    for (Eigen::Index j = 0; j < centres.rows(); ++j) {
        if (rows(j, d) > 0) {
            centres.row(j) = (rows.row(j).head(d) / rows(j, d)).cast<float>();
        }
    }
    return rows.col(d);
}

/// The scatter within clusters is the total less that between them, so no distance has to be summed.
double sseAboutMeans(const PointSet& points, const Moments& moments, const Centres& centres)
{
    const auto rows = momentRows(moments, centres);
    const Eigen::Index d = centres.cols();
    const Eigen::Map<const Eigen::Array<double, 1, Eigen::Dynamic>> grandMean(points.mean().data(), d);
    double between = 0;
    for (const auto& row : rows.rowwise()) {
        if (row[d] > 0) {
            between += (row.head(d) - row[d] * grandMean).square().sum() / row[d];
        }
    }
    constexpr double trustedShare = 1e-7; // Less remains beside a huge outlier, or of a drawing.
    const double within = points.scatter() - between;
    return within > trustedShare * points.scatter() ? within : summedSse(points, moments, centres);
}

void kMeansStep(const PointSet& points, Agent& agent)
{
    const Centres before = agent.centres;
    const Moments moments = momentsByNearest(points, flat(before), agent.labels);
    agent.weights = moveToMeans(moments, agent.centres);
    agent.cost = sseAboutMeans(points, moments, before);
    if ((agent.weights == 0).any()) {
        moveEmptyToFarthest(points, before, agent.weights, agent.centres);
    }
    agent.moved = (agent.centres != before).any();
}

double sseOf(const PointSet& points, const Centres& centres)
{
    const Moments moments = momentsByNearest(points, flat(centres));
    Centres means = centres;
    const Eigen::ArrayXd weights = moveToMeans(moments, means);
    return sseAboutMeans(points, moments, centres) +
           (weights * (means - centres).cast<double>().square().rowwise().sum()).sum();
}

void fillEmptyClusters(const PointSet& points, Centres& centres)
{
    // Each round brings a point closer to a centre and none farther, so this ends.
    while (true) {
        const Centres before = centres;
        const Moments moments = momentsByNearest(points, flat(before));
        const Eigen::ArrayXd weights = momentRows(moments, before).col(before.cols());
        if ((weights > 0).all() || !moveEmptyToFarthest(points, before, weights, centres)) {
            return;
        }
    }
}

} // namespace swarmseg

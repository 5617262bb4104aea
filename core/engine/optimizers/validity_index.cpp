#include "core/engine/optimizers/validity_index.h"

#include "core/engine/features/summary.h"
#include "core/engine/metrics/validity.h"

#include <numeric>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

Eigen::ArrayXf squaredDistancesTo(const Eigen::ArrayXXf& columns, const Centre& point)
{
    Eigen::ArrayXf squares = Eigen::ArrayXf::Zero(columns.rows());
    for (Eigen::Index axis = 0; axis < columns.cols(); ++axis) {
        squares += (columns.col(axis) - point[axis]).square();
    }
    return squares;
}

} // namespace

ValidityIndex::ValidityIndex(Index index, const Summary& summary)
    : index_(index),
      summary_(summary),
      columns_(summary.points.size(), summary.points.dimensions()),
      weights_(Eigen::Map<const Eigen::ArrayXd>(summary.points.weights().data(), summary.points.size()))
{
    for (int i = 0; i < summary.points.size(); ++i) {
        columns_.row(i) = asCentre(summary.points.point(i));
    }
    if (index == Index::Cs) {
        rankDistances();
    }
}

double ValidityIndex::cost(const ClusterStatistics& partition) const
{
    const PointSet& points = summary_.points;
    const auto k = static_cast<double>(partition.means.rows());
    double value = std::numeric_limits<double>::quiet_NaN();
    if (k < 2 || points.totalWeight() <= k) {
        return std::numeric_limits<double>::infinity();
    }
    switch (index_) {
    case Index::CalinskiHarabasz:
        value = 1 / varianceRatio(points.scatter() - partition.sse, partition.sse + summary_.hiddenScatter,
                                  points.totalWeight() * summary_.dataPerWeight, k);
        break;
    case Index::Cs:
        value = cs(partition);
        break;
    case Index::DaviesBouldin:
        value = daviesBouldinOf(partition);
        break;
    case Index::Silhouette:
        value = 1 - silhouette(partition);
        break;
    }
    return value >= 0 ? value : std::numeric_limits<double>::infinity();
}

/// Chou, Su and Lai 2004: how far points are from the far side of their cluster, over how far each mean is
/// from the nearest other.
double ValidityIndex::cs(const ClusterStatistics& partition) const
{
    const std::size_t n = partition.labels.size();
    const std::vector<std::int16_t> labels(partition.labels.begin(), partition.labels.end());
    double across = 0;
    for (std::size_t i = 0; i < n; ++i) {
        // Ranks fit 16 bits, which lets the compiler do this quadratic part many points at a time.
        const std::int16_t* ranks = &ranks_[i * n];
        std::int16_t farthest = 0;
        for (std::size_t j = 0; j < n; ++j) {
            farthest = std::max(
                farthest, static_cast<std::int16_t>(ranks[j] & -static_cast<int>(labels[j] == labels[i])));
        }
        across +=
            summary_.points.weights()[i] * rankedDistances_[i * n + farthest] / partition.weights[labels[i]];
    }
    double apart = 0;
    const Centres& means = partition.means;
    for (Eigen::Index a = 0; a < means.rows(); ++a) {
        float nearest = std::numeric_limits<float>::infinity();
        for (Eigen::Index b = 0; b < means.rows(); ++b) {
            nearest = a == b ? nearest : std::min(nearest, (means.row(a) - means.row(b)).square().sum());
        }
        apart += std::sqrt(nearest);
    }
    return across / apart;
}

double ValidityIndex::daviesBouldinOf(const ClusterStatistics& partition) const
{
    std::vector<Part> clusters;
    for (const auto& mean : partition.means.rowwise()) {
        clusters.push_back({.size = 1, .centre = {mean.begin(), mean.end()}});
    }
    for (int i = 0; i < summary_.points.size(); ++i) {
        const int own = partition.labels[i];
        const float squared = (asCentre(summary_.points.point(i)) - partition.means.row(own)).square().sum();
        clusters[own].distance += weights_[i] / partition.weights[own] * std::sqrt(squared);
    }
    return daviesBouldin(clusters).value_or(std::numeric_limits<double>::infinity());
}

/// The simplified silhouette, which measures to means rather than to every other point.
double ValidityIndex::silhouette(const ClusterStatistics& partition) const
{
    const Eigen::Map<const Eigen::ArrayXi> labels(partition.labels.data(), columns_.rows());
    Eigen::ArrayXf own(columns_.rows());
    Eigen::ArrayXf rival = Eigen::ArrayXf::Constant(columns_.rows(), std::numeric_limits<float>::infinity());
    for (int j = 0; j < partition.means.rows(); ++j) {
        const Eigen::ArrayXf squares = squaredDistancesTo(columns_, partition.means.row(j));
        own = (labels == j).select(squares, own);
        rival = (labels == j).select(rival, rival.min(squares));
    }
    const Eigen::ArrayXd scores = ((rival.sqrt() - own.sqrt()) / rival.max(own).sqrt()).cast<double>();
    const auto alone = partition.weights(labels) * summary_.dataPerWeight <= 1;
    return (weights_ * alone.select(0, scores)).sum() / weights_.sum();
}

void ValidityIndex::rankDistances()
{
    const std::size_t n = summary_.points.size();
    ranks_.resize(n * n);
    rankedDistances_.resize(n * n);
    tbb::parallel_for(std::size_t{0}, n, [&](std::size_t i) {
        const Eigen::ArrayXf squares =
            squaredDistancesTo(columns_, columns_.row(static_cast<Eigen::Index>(i)));
        std::vector<std::pair<float, std::size_t>> order(n);
        for (std::size_t j = 0; j < n; ++j) {
            order[j] = {squares[static_cast<Eigen::Index>(j)], j};
        }
        std::ranges::sort(order);
        for (std::size_t rank = 0; rank < n; ++rank) {
            ranks_[i * n + order[rank].second] = static_cast<std::int16_t>(rank);
            rankedDistances_[i * n + rank] = std::sqrt(order[rank].first);
        }
    });
}

} // namespace swarmseg

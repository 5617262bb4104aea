#include "core/engine/selection/color_model.h"

#include "core/engine/methods/clustering.h"

#include <tbb/parallel_invoke.h>

namespace swarmseg {
namespace {

using Shares = decltype(PieceGraph::clusterShares);

/// Keeps a side with no pixels from dividing by zero.
constexpr float noMass = 1e-9F;

/// How much each of that many cells in a line counts for each other.
Eigen::MatrixXf falloff(int cells, float reachInCells)
{
    constexpr float farthest = 15; // Beyond this the products would be denormal, and slow.
    return Eigen::MatrixXf::NullaryExpr(cells, cells, [&](Eigen::Index i, Eigen::Index j) {
        return std::exp(-std::min(static_cast<float>(std::abs(i - j)) / reachInCells, farthest));
    });
}

} // namespace

ColorModel::ColorModel(const PieceGraph& graph, const PerPiece& taken, const PerPiece& left,
                       const weights::ColorReach& reach)
    : graph_(graph),
      cellSide_(
          std::max(weights::colorCell * graph.unit,
                   static_cast<float>(std::max(graph.width(), graph.height())) / weights::maxColorCells)),
      columns_(static_cast<int>(std::ceil(static_cast<float>(graph.width()) / cellSide_))),
      rows_(static_cast<int>(std::ceil(static_cast<float>(graph.height()) / cellSide_)))
{
    Eigen::MatrixXf rest;
    tbb::parallel_invoke([&] { logRatios_ = sharesAround(taken, reach); },
                         [&] { rest = sharesAround(left, reach); });
    logRatios_ = (logRatios_.array() / rest.array()).log();
}

int ColorModel::cellOf(int piece) const
{
    return static_cast<int>(graph_.y[piece] / cellSide_) * columns_ +
           static_cast<int>(graph_.x[piece] / cellSide_);
}

Eigen::MatrixXf ColorModel::sharesAround(const PerPiece& counts, const weights::ColorReach& reach) const
{
    const Eigen::Index clusters = graph_.clusterShares.cols();
    Eigen::MatrixXf shares = Eigen::MatrixXf::Zero(clusters, Eigen::Index{columns_} * rows_);
    for (int piece = 1; piece < graph_.size(); ++piece) {
        auto histogram = shares.col(cellOf(piece));
        for (Shares::InnerIterator cluster(graph_.clusterShares, piece); cluster; ++cluster) {
            histogram[cluster.col()] += counts[piece] * graph_.area[piece] * cluster.value();
        }
    }
    shares = graph_.clusterLikeness * shares;
    const Eigen::VectorXf everywhere = shares.rowwise().sum() / (shares.sum() + noMass);

    const float reachInCells = reach.distance * graph_.unit / cellSide_;
    const Eigen::MatrixXf across = falloff(columns_, reachInCells);
    for (Eigen::Index row = 0; row < rows_; ++row) {
        shares.middleCols(row * columns_, columns_) *= across;
    }
    Eigen::Map<Eigen::MatrixXf>(shares.data(), clusters * columns_, rows_) *= falloff(rows_, reachInCells);

    shares.array() += noMass;
    shares.array().rowwise() /= shares.colwise().sum().array().eval();
    shares.colwise() += reach.global * everywhere;
    return shares.array() / (1 + reach.global) + reach.floor / static_cast<float>(clusters);
}

PerPiece ColorModel::ofPieces() const
{
    PerPiece means = PerPiece::Zero(graph_.size());
    for (int piece = 1; piece < graph_.size(); ++piece) {
        means[piece] = graph_.clusterShares.row(piece).dot(logRatios_.col(cellOf(piece)));
    }
    return means;
}

float ColorModel::ofPixel(int x, int y) const
{
    // Bilinear between the centres of the cells.
    const auto between = [&](int pixel, int cells) {
        const float place = std::clamp((static_cast<float>(pixel) + 0.5F) / cellSide_ - 0.5F, 0.0F,
                                       static_cast<float>(cells - 1));
        const auto first = static_cast<int>(place);
        return std::tuple(first, std::min(first + 1, cells - 1), place - static_cast<float>(first));
    };
    const auto [left, right, across] = between(x, columns_);
    const auto [top, bottom, down] = between(y, rows_);
    const auto ratios = logRatios_.row(graph_.clusters.row(y)[x] - 1);
    return std::lerp(std::lerp(ratios[top * columns_ + left], ratios[top * columns_ + right], across),
                     std::lerp(ratios[bottom * columns_ + left], ratios[bottom * columns_ + right], across),
                     down);
}

PerPiece textureLogRatios(const PieceGraph& graph, const PerPiece& taken, const PerPiece& left)
{
    const auto sharesAmong = [&](const PerPiece& counts) -> Eigen::ArrayXf {
        const Eigen::ArrayXf histogram = graph.textureShares.transpose() * (counts * graph.area).matrix();
        return histogram / (histogram.sum() + noMass) + weights::textureFloor;
    };
    return graph.textureShares * (sharesAmong(taken) / sharesAmong(left)).log().matrix();
}

} // namespace swarmseg

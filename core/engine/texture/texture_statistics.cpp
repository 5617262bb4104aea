#include "core/engine/texture/texture_statistics.h"

#include "core/engine/texture/texture_energy.h"

#include <bit>
#include <opencv2/core.hpp>

namespace swarmseg {
namespace {

/// The mean of each row's outer product with itself.
Eigen::MatrixXd meanProductOf(const CellGrid::Rows& rows, const Eigen::VectorXf& shares)
{
    return (rows.transpose() * shares.asDiagonal() * rows).cast<double>();
}

/// Of a symmetric matrix: the eigenvalues, from the largest on, and their vectors as rows.
std::pair<Eigen::VectorXd, Eigen::MatrixXd> eigenOf(Eigen::MatrixXd matrix)
{
    const auto size = static_cast<int>(matrix.rows());
    cv::Mat1d values;
    cv::Mat1d vectors;
    cv::eigen(cv::Mat1d(size, size, matrix.data()), values, vectors);
    return {Eigen::VectorXd::Map(values[0], size), Eigen::MatrixXd::Map(vectors[0], size, size).transpose()};
}

} // namespace

bool TextureAxes::isValid() const
{
    return cellSide > 0 && cellSide <= maxCellSide && std::has_single_bit(static_cast<unsigned>(cellSide)) &&
           std::ssize(weights) == std::ptrdiff_t{count} * energyCount(cellSide);
}

TextureStatistics::TextureStatistics(const CellGrid& energies) : photos_(1)
{
    // Neighbours are much alike, so a quarter of the cells will do, unless those miss all that counts.
    const CellGrid thinned = energies.thinned();
    const bool isThinned = thinned.weightOfRows().sum() > 0;
    const CellGrid& cells = isThinned ? thinned : energies;
    const double step = isThinned ? 2 : 1;

    constexpr double nearExtent = 1.5;
    const CellGrid near = cells.blurred(nearExtent / step);
    const CellGrid wide = cells.blurred(extent / step);
    const Eigen::VectorXf shares = cells.weightOfRows() / cells.weightOfRows().sum();
    const Eigen::RowVectorXf mean = shares.transpose() * wide.rows();
    means_ = mean.transpose().cast<double>();
    products_ = meanProductOf(wide.rows().rowwise() - mean, shares) + means_ * means_.transpose();
    within_ = meanProductOf(near.rows() - wide.rows(), shares);
}

TextureStatistics& TextureStatistics::operator+=(const TextureStatistics& other)
{
    if (photos_ == 0) {
        return *this = other;
    }
    photos_ += other.photos_;
    means_ += other.means_;
    products_ += other.products_;
    within_ += other.within_;
    return *this;
}

TextureAxes TextureStatistics::axes(int cellSide) const
{
    // Or an energy that hardly varies at all would be blown up without end.
    constexpr double minimumVariance = 5e-5;

    const Eigen::VectorXd mean = means_ / photos_;
    const Eigen::MatrixXd between = products_ / photos_ - mean * mean.transpose();
    const auto [variances, directions] = eigenOf(within_ / photos_);
    const Eigen::MatrixXd whitening =
        (variances.array() + minimumVariance).rsqrt().matrix().asDiagonal() * directions;
    CellGrid::Rows weights =
        (eigenOf(whitening * between * whitening.transpose()).second.topRows(TextureAxes::count) * whitening)
            .cast<float>();
    for (auto axis : weights.rowwise()) { // An eigenvector may come out with either sign.
        axis *= axis.maxCoeff() >= -axis.minCoeff() ? 1.0F : -1.0F;
    }
    return {cellSide, {weights.data(), weights.data() + weights.size()}};
}

} // namespace swarmseg

#pragma once

#include "core/engine/base/buffer.h"

#include <span>
#include <vector>

namespace swarmseg {

/// Weighted points in any number of dimensions, laid out for the kernels.
///
/// Points are kept in blocks with a bounding box each. Any order is correct, but when neighbours in the
/// list are neighbours in space, most centres are ruled out for a whole block at once.
class PointSet {
public:
    static constexpr int blockSize = 64;

    /// The length of a row of moments: the coordinates, then the weight, padded to whole vectors.
    static constexpr int momentCount(int dimensions) { return (dimensions + 8) / 8 * 8; }

    /// `coordinates` holds the points one after another. There is at least one, and weights are positive.
    PointSet(int dimensions, std::span<const float> coordinates, std::vector<double> weights);

    int size() const { return static_cast<int>(weights_.size()); }
    int dimensions() const { return dimensions_; }
    std::span<const float> point(int index) const { return {row(index), dimensionCount()}; }
    std::span<const double> weights() const { return weights_; }

    double totalWeight() const { return totalWeight_; }
    std::span<const double> mean() const { return mean_; }
    /// The weighted sum of squared distances to the mean: the SSE of a single cluster.
    double scatter() const { return scatter_; }
    std::span<const float> lowest() const { return lowest_; }
    std::span<const float> highest() const { return highest_; }

    /// The coordinates, then 1, then zeros: times the weight, the point's moments.
    const float* row(int index) const
    {
        return &rows_[static_cast<std::size_t>(index) * momentCount(dimensions_)];
    }

    struct Block {
        int first;
        int size;
        const float* columns; ///< `blockSize` values for each dimension; a short block repeats a point.
        const float* lowest;
        const float* highest;
        const double* moments;
    };

    int blockCount() const { return (size() + blockSize - 1) / blockSize; }
    Block block(int index) const
    {
        const std::size_t offset = index * dimensionCount();
        return {index * blockSize,
                std::min(blockSize, size() - index * blockSize),
                &columns_[offset * blockSize],
                &blockLowest_[offset],
                &blockHighest_[offset],
                &blockMoments_[static_cast<std::size_t>(index) * momentCount(dimensions_)]};
    }

private:
    std::size_t dimensionCount() const { return dimensions_; }
    void fillBlock(int index, std::span<const float> coordinates);
    void measure();

    int dimensions_;
    std::vector<double> weights_;
    Buffer<float> rows_;
    Buffer<float> columns_;
    std::vector<float> blockLowest_;
    std::vector<float> blockHighest_;
    std::vector<double> blockMoments_;
    std::vector<double> blockScatter_;
    std::vector<float> lowest_;
    std::vector<float> highest_;
    std::vector<double> mean_;
    double totalWeight_ = 0;
    double scatter_ = 0;
};

} // namespace swarmseg

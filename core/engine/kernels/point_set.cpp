#include "core/engine/kernels/point_set.h"

#include <algorithm>
#include <tbb/parallel_for.h>

namespace swarmseg {

PointSet::PointSet(int dimensions, std::span<const float> coordinates, std::vector<double> weights)
    : dimensions_(dimensions),
      weights_(std::move(weights)),
      rows_(weights_.size() * momentCount(dimensions)),
      columns_(blockCount() * dimensionCount() * blockSize),
      blockLowest_(blockCount() * dimensionCount()),
      blockHighest_(blockLowest_.size()),
      blockMoments_(static_cast<std::size_t>(blockCount()) * momentCount(dimensions)),
      blockScatter_(blockCount())
{
    tbb::parallel_for(0, blockCount(), [&](int index) { fillBlock(index, coordinates); });
    measure();
}

void PointSet::fillBlock(int index, std::span<const float> coordinates)
{
    const std::size_t d = dimensionCount();
    const std::size_t stride = momentCount(dimensions_);
    const std::size_t first = block(index).first;
    const std::size_t count = block(index).size;
    const double* weights = &weights_[first];
    float* rows = &rows_[first * stride];
    double* moments = &blockMoments_[index * stride];

    std::fill_n(rows, count * stride, 0.0F);
    double weight = 0;
    for (std::size_t i = 0; i < count; ++i) {
        rows[i * stride + d] = 1;
        weight += weights[i];
    }
    moments[d] = weight;

    double scatter = 0;
    for (std::size_t axis = 0; axis < d; ++axis) {
        float* column = &columns_[(index * d + axis) * blockSize];
        const float origin = coordinates[first * d + axis];
        float lowest = origin;
        float highest = origin;
        double sum = 0; // About the first point, so that the squares do not cancel.
        double squares = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const float value = coordinates[(first + i) * d + axis];
            column[i] = rows[i * stride + axis] = value;
            lowest = std::min(lowest, value);
            highest = std::max(highest, value);
            const double offset = static_cast<double>(value) - origin;
            sum += weights[i] * offset;
            squares += weights[i] * offset * offset;
        }
        std::fill(column + count, column + blockSize, origin);
        blockLowest_[index * d + axis] = lowest;
        blockHighest_[index * d + axis] = highest;
        moments[axis] = sum + weight * origin;
        scatter += squares - sum * sum / weight;
    }
    blockScatter_[index] = scatter;
}

void PointSet::measure()
{
    lowest_.assign(point(0).begin(), point(0).end());
    highest_ = lowest_;
    mean_.assign(dimensions_, 0);
    for (int index = 0; index < blockCount(); ++index) {
        const Block part = block(index);
        totalWeight_ += part.moments[dimensions_];
        for (int axis = 0; axis < dimensions_; ++axis) {
            lowest_[axis] = std::min(lowest_[axis], part.lowest[axis]);
            highest_[axis] = std::max(highest_[axis], part.highest[axis]);
            mean_[axis] += part.moments[axis];
        }
    }
    for (double& sum : mean_) {
        sum /= totalWeight_;
    }
    for (int index = 0; index < blockCount(); ++index) {
        const double* moments = block(index).moments;
        const double weight = moments[dimensions_];
        scatter_ += blockScatter_[index];
        for (int axis = 0; axis < dimensions_; ++axis) {
            const double offset = moments[axis] / weight - mean_[axis];
            scatter_ += weight * offset * offset;
        }
    }
}

} // namespace swarmseg

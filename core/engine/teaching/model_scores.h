// What a model says of single pixels.
#pragma once

#include "core/engine/teaching/photo_description.h"
#include "core/engine/teaching/taught_model.h"

namespace swarmseg {

using RowMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

inline std::span<float> entriesOf(RowMatrix& matrix)
{
    return {matrix.data(), matrix.data() + matrix.size()};
}

inline Eigen::Map<const RowMatrix> hiddenLayerOf(const TaughtModel& model)
{
    return {model.hiddenWeights.data(), model.layout().size() + 1, TaughtModel::hiddenUnits};
}

/// A row for each class: the logarithm of its probability, up to a constant.
Eigen::MatrixXf classScores(const TaughtModel& model, const Descriptions& descriptions);
/// For each the index of its best class.
std::vector<int> bestClasses(const TaughtModel& model, const Descriptions& descriptions);
/// See `doubtAtLead`.
double meanDoubt(const TaughtModel& model, const Descriptions& descriptions);

} // namespace swarmseg

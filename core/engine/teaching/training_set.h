#pragma once

#include "core/engine/teaching/example_pool.h"
#include "core/engine/teaching/model_scores.h"

namespace swarmseg {

/// Augmented examples as a network takes them: differences to the smoothed pixel, standardised. The classes
/// take turns.
class TrainingSet {
public:
    static constexpr int size = 32'768;

    TrainingSet(const ExamplePool& pool, bool variesLight);

    DescriptionLayout layout() const { return layout_; }
    int classCount() const { return classCount_; }
    int classOf(int example) const { return example % classCount_; }
    /// A column for each example: a 1 for the bias, and then a number for each of its description.
    const Eigen::MatrixXf& inputs() const { return inputs_; }

    /// From weights for those inputs, the `TaughtModel::hiddenWeights` that do the same to descriptions.
    RowMatrix weightsForDescriptions(const RowMatrix& weights) const;

private:
    void takeDifferences(Eigen::Ref<Eigen::MatrixXf> descriptions) const;
    void chooseScaling(const Eigen::MatrixXf& sample, bool variesLight);

    DescriptionLayout layout_;
    int classCount_;
    Eigen::MatrixXf inputs_;
    Eigen::VectorXf mean_;
    Eigen::VectorXf gain_;
};

} // namespace swarmseg

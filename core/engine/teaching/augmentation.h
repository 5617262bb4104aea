#pragma once

#include "core/engine/teaching/example_pool.h"

namespace swarmseg {

/// Makes of the examples what strokes do not show: the same pixels at a border, and in other light. The
/// channels are logarithms, so this needs no second look at a photo.
class Augmenter {
public:
    Augmenter(const ExamplePool& pool, bool variesLight, std::uint64_t seed)
        : pool_(pool), layout_(pool.layout()), variesLight_(variesLight), random_(seed)
    {
    }

    /// Gives a description of a pixel of the class at that index.
    void draw(int index, Eigen::Ref<Eigen::VectorXf> description);

private:
    float between(float low, float high)
    {
        return low + (high - low) * static_cast<float>(random_.uniform());
    }
    const float* drawAny();
    void moveToBorder(Eigen::Ref<Eigen::VectorXf> description);
    void addHaze(Eigen::Ref<Eigen::VectorXf> description);
    void changeContent(Eigen::Ref<Eigen::VectorXf> description);
    void changeLight(Eigen::Ref<Eigen::VectorXf> description);

    const ExamplePool& pool_;
    DescriptionLayout layout_;
    bool variesLight_;
    Random random_;
};

} // namespace swarmseg
